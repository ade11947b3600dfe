"""The kernels that the engine calls. A turn's first frame is its initiative, and its last is its end."""

from simcore.game import NOBODY, Record
from simcore.games.tactics import sensors
from simcore.games.tactics.activations import activate, is_compelled, is_wipeout, next_in_order, take_step
from simcore.games.tactics.desk import Table
from simcore.games.tactics.harm import drop_tokens
from simcore.games.tactics.models import (
    EVERYONE,
    is_engaged,
    is_in_play,
    model_of,
    natural,
    nearest_enemy,
    place,
    radius,
    wounds_to_ko,
)
from simcore.games.tactics.names import ALPHA, BRAVO, Chooser, Order, Phase, Status
from simcore.games.tactics.routes import has_room
from simcore.games.tactics.scoring import award_the_outnumbered, battle_points, predicted_total
from simcore.games.tactics.state import ELIMINATED_PAST_SIZ, SIZ
from simcore.games.tactics.turns import begin_turn, deploy, end_turn
from simcore.jit.streams import game_stream
from simcore.jit.tools import clamp, signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.shapes import length

NO_ROOM = 0
"""In `Game.objections`."""


@kernel
def _clear_step(world: Record) -> None:
    world.action = world.chooser = world.target = world.refusal = NOBODY
    world.goal_x = world.goal_y = world.pick = 0.0
    world.waypoint_count = world.sight_count = world.option_count = 0
    world.test_count = world.roll_count = world.modifier_count = 0


@kernel
def reset(world: Record, table: Table, seed: int) -> None:
    world.dice, world.deal = game_stream(seed), seed
    world.actor = world.initiative = NOBODY
    _clear_step(world)
    deploy(world, table)
    award_the_outnumbered(world, table)


@routine
def _begin_frame(world: Record, table: Table) -> None:
    _clear_step(world)
    actor, world.actor = world.actor + 0, NOBODY
    if actor != NOBODY:
        model_of(world, actor).deed = NOBODY
    if world.phase in (Phase.DEPLOYMENT.value, Phase.END.value):
        world.phase = Phase.INITIATIVE
        return
    if not is_wipeout(world, table):
        _find_actor(world, table, actor)
    world.phase = Phase.END if world.actor == NOBODY else Phase.ACTION
    if world.actor != NOBODY:
        world.chooser, world.ap_before = Chooser.FEAR if is_compelled(world) else Chooser.BOT, world.ap


@kernel
def _find_actor(world: Record, table: Table, last: int) -> None:
    if last != NOBODY and is_in_play(world, last) and not model_of(world, last).done:
        world.actor = last
        return
    unit = next_in_order(world, table, world.next_side)
    unit = next_in_order(world, table, BRAVO - world.next_side) if unit == NOBODY else unit
    if unit != NOBODY:
        activate(world, table, unit)


@kernel
def begin_frame(world: Record, table: Table) -> None:
    """It rolls no dice, so who decides next is the same in every future that a planner tries."""
    _begin_frame(world, table)


@kernel
def next_unit(world: Record, table: Table, previous: int) -> int:
    return world.actor + 0 if previous == NOBODY and world.chooser == Chooser.BOT else NOBODY


@kernel
def fill_sensors(world: Record, table: Table, unit: int, values: Record) -> None:
    sensors.fill(world, table, unit, values)


@kernel
def sense(world: Record, table: Table, unit: int, code: int, a: float, b: float, c: float) -> float:
    return sensors.read(world, table, signed(unit), signed(code), a)


@kernel
def take_order(world: Record, table: Table, unit: int, code: int, a: float, b: float, c: float) -> None:
    model = model_of(world, signed(unit))
    if code != Order.THINK or model.deed == NOBODY:
        model.deed, world.pick = code, a
    if code == Order.MOVE_TO:
        world.goal_x, world.goal_y = clamp(a, 0.0, table.ground.width), clamp(b, 0.0, table.ground.height)


@kernel
def advance(world: Record, table: Table) -> None:
    if world.phase == Phase.ACTION:
        take_step(world, table)
    elif world.phase == Phase.INITIATIVE:
        begin_turn(world, table)
    else:
        end_turn(world, table)


@routine
def _show(world: Record, table: Table, view: Record) -> None:
    for side in (ALPHA, BRAVO):
        out, total = battle_points(world, table, side)
        view.bp[side], view.predicted_vp[side] = total - out, predicted_total(world, table, side)
    view.margin = view.predicted_vp[ALPHA] - view.predicted_vp[BRAVO]
    for unit in range(table.rules.headcount):
        shown, (enemy, apart) = view.units[unit], nearest_enemy(world, table, unit, EVERYONE)
        shown.siz, shown.engaged = (
            natural(table, unit, SIZ),
            is_in_play(world, unit) and is_engaged(world, table, unit),
        )
        if is_in_play(world, unit) and enemy != NOBODY:
            shown.distance = apart


@kernel
def observe(world: Record, table: Table, view: Record) -> None:
    _show(world, table, view)


@kernel
def settle(world: Record, table: Table, view: Record) -> int:
    """Wounds knock a model out or stand it up, but the eliminated are gone."""
    for unit in range(table.rules.headcount):
        model, past_siz = model_of(world, unit), -wounds_to_ko(world, table, unit)
        if model.status != Status.ELIMINATED:
            if not has_room(world, table, unit, place(world, unit)):
                return NO_ROOM
            lean = length(complex(model.lean_x, model.lean_y) - place(world, unit))
            model.leaning &= lean <= 2 * radius(table, unit) + SLACK
            is_gone = past_siz >= ELIMINATED_PAST_SIZ
            model.status = Status.IN_PLAY if past_siz < 0 else Status.ELIMINATED if is_gone else Status.KO
        if not is_in_play(world, unit):
            drop_tokens(model)
    _show(world, table, view)
    return NOBODY
