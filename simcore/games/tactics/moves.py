"""Choosing a spot nearby, and making a Move."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.attacks import draw_reaction
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    EVERYONE,
    attribute,
    enemies,
    forward,
    from_own_edge,
    is_in_play,
    model_of,
    nearest_enemy,
    place,
    put,
    radius,
    side_of,
)
from simcore.games.tactics.names import Action, Event
from simcore.games.tactics.reporting import note_waypoint, report
from simcore.games.tactics.scoring import note_crossing
from simcore.games.tactics.seeing import is_safe, reveal_if_exposed, watchers
from simcore.games.tactics.state import MOV
from simcore.games.tactics.walking import (
    STEP,
    WAYS,
    can_stop,
    end_of,
    length_of,
    set_out,
    walk_one_way,
    walk_to,
)
from simcore.jit.tools import bit_count, real
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import CONTACT
from simcore.terrain.kernels.shapes import scaled

AWAY, COVER, SAFETY = range(3)
"""What a spot is sought for."""
SHARES = (1.0, 0.5)
"""Of the allowance, at which the spots lie."""
SAFE = 1000.0
"""It outweighs any distance."""
SLIGHT = 0.001
STEPS_BETWEEN_REACTIONS = round(0.5 / STEP)


@routine
def _worth(world: Record, table: Table, unit: int, purpose: int, walked: float) -> float:
    """Of the spot where it stands. Between equals, the nearer is worth more."""
    if purpose == COVER:
        seeing, clearly = watchers(world, table, unit)
        return -bit_count(clearly) - SLIGHT * (bit_count(seeing) + SLIGHT * walked)
    if purpose == SAFETY and is_safe(world, table, unit):
        return SAFE - walked
    return nearest_enemy(world, table, unit, EVERYONE)[1]


@routine
def walk_to_a_spot(world: Record, table: Table, unit: int, purpose: int, trail: Record) -> bool:
    """The best one. Returns whether any is better than staying."""
    start, best, best_share = place(world, unit), NOBODY, 0.0
    most = _worth(world, table, unit, purpose, 0.0)
    for share in SHARES:
        for way in range(WAYS):
            if walk_one_way(table, start, way, share, trail):
                put(world, unit, end_of(trail))
                worth = _worth(world, table, unit, purpose, length_of(trail))
                if worth > most:
                    best, best_share, most = way, share, worth
    put(world, unit, start)
    return best != NOBODY and walk_one_way(table, start, best, best_share, trail)


@routine
def step_away(world: Record, table: Table, unit: int, trail: Record) -> bool:
    """The Move of a Disengage."""
    set_out(world, table, unit, real(attribute(world, table, unit, MOV)), NOBODY, trail)
    return walk_to_a_spot(world, table, unit, AWAY, trail)


@kernel
def walk_home(world: Record, table: Table, unit: int, trail: Record) -> bool:
    side, at = side_of(table, unit), place(world, unit)
    to_go = from_own_edge(table, side, at) - radius(table, unit) - SLACK
    return walk_to(world, table, unit, at - scaled(forward(table, side), to_go), trail)


@kernel
def is_at_own_edge(world: Record, table: Table, unit: int) -> bool:
    return from_own_edge(table, side_of(table, unit), place(world, unit)) <= radius(table, unit) + CONTACT


@kernel
def _is_watched(world: Record, table: Table, unit: int) -> bool:
    found = False
    for enemy in enemies(table, unit):
        found |= model_of(world, enemy).waiting
    return found


@kernel
def _run_the_gauntlet(world: Record, table: Table, unit: int, trail: Record) -> None:
    """It may be seen on the way, and attacked once: only where its base fits, since it may fall there."""
    is_spared = world.action == Action.DISENGAGE
    for number in range(trail.count):
        at = trail.stops[number].at
        if number % STEPS_BETWEEN_REACTIONS == 0 or number == trail.count - 1:
            put(world, unit, at)
            reveal_if_exposed(world, table, unit)
            if not is_spared and can_stop(table.ground, trail, at):
                is_spared = draw_reaction(world, table, unit, end_of(trail))
            if not is_in_play(world, unit):
                trail.count = number + 1
                return


@routine
def travel(world: Record, table: Table, unit: int, trail: Record) -> None:
    is_charge = world.action == Action.CHARGE
    event = report(world, Event.CHARGE if is_charge else Event.MOVE, unit, world.target, 0)
    if model_of(world, unit).hidden or _is_watched(world, table, unit):
        _run_the_gauntlet(world, table, unit, trail)
    for number in range(trail.count):
        if trail.stops[number].is_corner or number == trail.count - 1:
            note_waypoint(world, trail.stops[number].at)
    put(world, unit, end_of(trail))
    event.amount, world.has_moved = length_of(trail), True
    if is_in_play(world, unit):
        note_crossing(world, table, unit)
