"""Sight and cover between models, and the terms that rest on them."""

from simcore.game import Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    agility,
    allowance,
    distance,
    enemies,
    friends,
    is_attentive,
    is_in_play,
    is_steady,
    melee_range,
    model_of,
    natural,
    place,
    radius,
    reaches,
    visibility,
    within_gap,
)
from simcore.games.tactics.names import Event
from simcore.games.tactics.reporting import report
from simcore.games.tactics.state import SIZ
from simcore.jit.memory import scratch
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.cover import HALF_LINE_OF_FIRE, sight_and_cover
from simcore.terrain.kernels.glancing import glance
from simcore.terrain.kernels.records import CROWD, MODEL, SIGHTING, Cover
from simcore.terrain.kernels.shapes import passes_within
from simcore.terrain.kernels.sight import touches_terrain

LEAST_COHESION = 4
REVEALED_WITHIN = 3
"""Times Visibility."""
MOVES_TO_SAFETY = 2

new_crowd, new_figure = scratch(CROWD), scratch(MODEL)
new_sighting = scratch(SIGHTING)


@kernel
def fill_figure(figure: Record, world: Record, table: Table, unit: int) -> None:
    """The model, as the terrain's kernels take one."""
    figure.at, figure.radius, figure.lean = place(world, unit), radius(table, unit), 0.0
    figure.siz, figure.number = natural(table, unit, SIZ), unit
    figure.is_enemy, figure.is_distracted = False, not is_attentive(world, unit)


@routine
def _in_the_way(world: Record, table: Table, viewer: Record, target: Record, crowd: Record) -> Record:
    """The models that touch the line of fire."""
    crowd.count = 0
    for unit in range(table.rules.headcount):
        reach = radius(table, unit) + HALF_LINE_OF_FIRE
        if is_in_play(world, unit) and passes_within(reach, place(world, unit), viewer.at, target.at):
            fill_figure(crowd.models[crowd.count], world, table, unit)
            crowd.count += 1
    return crowd


@routine
def _sight(world: Record, table: Table, viewer: Record, target: Record, out: Record) -> bool:
    sight_and_cover(table.ground, _in_the_way(world, table, viewer, target, new_crowd()), viewer, target, out)
    return bool(out.result != Cover.BLOCKING)


@routine
def look(world: Record, table: Table, unit: int, other: int, may_lean: bool, out: Record) -> bool:
    """Whether there is line of sight. It leans only for want of one. A leaning model is seen there too."""
    viewer, target, model = new_figure(), new_figure(), model_of(world, other)
    fill_figure(viewer, world, table, unit)
    fill_figure(target, world, table, other)
    if _sight(world, table, viewer, target, out):
        return True
    if may_lean:
        viewer.lean = min(agility(world, table, unit), 2 * viewer.radius)
        if touches_terrain(table.ground, viewer) and _sight(world, table, viewer, target, out):
            return True
    if not model.leaning:
        return False
    viewer.lean, target.at, target.radius = 0.0, complex(model.lean_x, model.lean_y), 0.0
    return _sight(world, table, viewer, target, out)


@routine
def cover_of(world: Record, table: Table, unit: int, viewer: int) -> int:
    """Hard cover may be given as soft."""
    eye, target, out = new_figure(), new_figure(), new_sighting()
    fill_figure(eye, world, table, viewer)
    fill_figure(target, world, table, unit)
    cover = glance(table.ground, _in_the_way(world, table, eye, target, new_crowd()), eye, target)
    if cover == Cover.BLOCKING and model_of(world, unit).leaning:
        look(world, table, viewer, unit, False, out)
        return int(out.result)
    return cover


@kernel
def sees(world: Record, table: Table, unit: int, other: int) -> bool:
    return cover_of(world, table, other, unit) != Cover.BLOCKING


@routine
def least_cover(world: Record, table: Table, unit: int) -> int:
    """From any enemy in play."""
    least = Cover.BLOCKING.value
    for enemy in enemies(table, unit):
        if is_in_play(world, enemy) and least != Cover.NONE:
            least = min(least, cover_of(world, table, unit, enemy))
    return least


@routine
def watchers(world: Record, table: Table, unit: int) -> tuple[int, int]:
    """Of the enemies in play, the set that sees it, and the set that sees it without cover."""
    seeing = clearly = 0
    for enemy in enemies(table, unit):
        if is_in_play(world, enemy):
            cover = cover_of(world, table, unit, enemy)
            seeing |= int(cover != Cover.BLOCKING) << enemy
            clearly |= int(cover == Cover.NONE) << enemy
    return seeing, clearly


@kernel
def is_close(world: Record, table: Table, unit: int, other: int) -> bool:
    """Enough for cohesion."""
    most = max(LEAST_COHESION, natural(table, unit, SIZ), natural(table, other, SIZ))
    return bool(distance(world, unit, other) <= min(table.rules.visibility / 2, most))


@routine
def in_cohesion(world: Record, table: Table, unit: int, other: int) -> bool:
    return is_close(world, table, unit, other) and sees(world, table, unit, other)


@routine
def has_company(world: Record, table: Table, unit: int) -> bool:
    """Whether a Steady friend is in cohesion."""
    found = False
    for friend in friends(table, unit):
        found = found or (
            friend != unit and is_steady(world, friend) and in_cohesion(world, table, unit, friend)
        )
    return found


@routine
def is_safe(world: Record, table: Table, unit: int) -> bool:
    """An enemy's two Moves are measured in a straight line."""
    for enemy in enemies(table, unit):
        reach = MOVES_TO_SAFETY * allowance(world, table, enemy) + melee_range(table, enemy)
        if is_in_play(world, enemy) and within_gap(world, table, unit, enemy, reach):
            return False
    return least_cover(world, table, unit) != Cover.NONE


@routine
def reveal(world: Record, unit: int, by: int) -> None:
    if model_of(world, unit).hidden:
        model_of(world, unit).hidden = False
        report(world, Event.REVEALED, unit, by, 0)


@routine
def reveal_if_exposed(world: Record, table: Table, unit: int) -> None:
    """Melee reveals too, or a model in a shrub could fight where nobody may attack it or Detect it."""
    for enemy in enemies(table, unit):
        if model_of(world, unit).hidden and is_in_play(world, enemy):
            is_near = distance(world, unit, enemy) <= REVEALED_WITHIN * visibility(world, table, enemy)
            is_watched = is_near or model_of(world, enemy).waiting
            in_melee = reaches(world, table, unit, enemy) or reaches(world, table, enemy, unit)
            if in_melee or (is_watched and cover_of(world, table, unit, enemy) == Cover.NONE):
                reveal(world, unit, enemy)
