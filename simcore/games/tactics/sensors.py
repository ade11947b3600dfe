"""What a model reads as it decides."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.actions import check, manner_of, target_for
from simcore.games.tactics.coordinator import new_trace, take_stock
from simcore.games.tactics.desk import Table
from simcore.games.tactics.masks import ATTACKS, MOVES, NEAREST, mask_of, pick_enemy, usual_cost
from simcore.games.tactics.models import (
    among,
    attribute,
    distance,
    head_count,
    is_engaged,
    is_loaded,
    is_outnumbered,
    model_of,
    optimal_range,
    place,
    profile_of,
    revealed_enemies,
    side_of,
)
from simcore.games.tactics.names import BRAVO, Order, Status
from simcore.games.tactics.scoring import end_chance
from simcore.games.tactics.seeing import least_cover, look, new_sighting, watchers
from simcore.games.tactics.state import FAR
from simcore.games.tactics.utility import chances_from
from simcore.games.tactics.vocabulary import FIRST_ATTRIBUTE, Reading
from simcore.games.tactics.walking import new_trail
from simcore.jit.tools import bit_count, real, signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.records import Cover


@routine
def fill(world: Record, table: Table, unit: int, values: Record) -> None:
    model, side = model_of(world, unit), side_of(table, unit)
    values[Reading.AP.value] = world.ap
    values[Reading.SELF_X.value], values[Reading.SELF_Y.value] = model.x, model.y
    values[Reading.SELF_WOUNDS.value] = model.wounds
    values[Reading.SELF_FEAR.value] = model.fear
    values[Reading.SELF_DELAY.value] = model.delay
    values[Reading.SELF_BP.value] = profile_of(table, unit).bp
    values[Reading.SELF_RANGE.value] = optimal_range(world, table, unit)
    values[Reading.HIDDEN.value] = model.hidden
    values[Reading.WAITING.value] = model.waiting
    values[Reading.LOADED.value] = is_loaded(world, table, unit)
    values[Reading.TURN.value] = world.turn
    values[Reading.END_CHANCE.value] = end_chance(world, table)
    values[Reading.SIDE_LEFT.value] = head_count(world, table, side)
    values[Reading.OPP_LEFT.value] = head_count(world, table, BRAVO - side)
    values[Reading.FIELD_WIDTH.value] = table.ground.width
    values[Reading.FIELD_HEIGHT.value] = table.ground.height


@routine
def can(world: Record, table: Table, unit: int, order: int) -> bool:
    """For the nearest target. MOVE_TO has no point here, so it is only asked whether a Move is allowed."""
    if order in (Order.HOLD.value, Order.AUTO.value):
        return True
    if among(MOVES | ATTACKS, order) and usual_cost(order) > world.ap:
        return False
    mask = mask_of(world, table, unit)
    if order == Order.MOVE_TO or not among(mask.orders, order):
        return among(mask.orders, order)
    target = target_for(world, table, unit, order, NEAREST, mask)
    return check(world, table, unit, order, target, mask, new_trail()) == NOBODY


@kernel
def _odds(world: Record, table: Table, unit: int, who: float) -> float:
    mask = mask_of(world, table, unit)
    for order in (Order.STRIKE.value, Order.SHOOT.value):
        target = target_for(world, table, unit, order, who, mask)
        if target != NOBODY and among(mask.orders, order):
            if model_of(world, target).status == Status.KO:
                return 1.0
            manner = manner_of(world, unit, order)
            return min(real(chances_from(world, table, unit, target, manner, place(world, unit)).wound), 1.0)
    return 0.0


@kernel
def _of_an_enemy(world: Record, table: Table, unit: int, code: int, who: float) -> float:
    enemy, sighting = (
        pick_enemy(world, table, unit, who, revealed_enemies(world, table, unit)),
        new_sighting(),
    )
    if code in (Reading.DISTANCE.value, Reading.RANGE.value):
        return FAR if enemy == NOBODY else distance(world, unit, enemy)
    if enemy == NOBODY:
        return 0.0
    if code == Reading.WOUNDS:
        return real(model_of(world, enemy).wounds)
    is_seen = look(world, table, unit, enemy, True, sighting)
    return real(signed(is_seen) if code == Reading.SEES else sighting.result)


@kernel
def _count_near(world: Record, table: Table, unit: int, code: int, most: float) -> float:
    count, status = 0, Status.KO if code == Reading.FALLEN else Status.IN_PLAY
    for other in range(table.rules.headcount):
        model, is_enemy = model_of(world, other), side_of(table, other) != side_of(table, unit)
        if other != unit and is_enemy == (code == Reading.ENEMIES) and not (is_enemy and model.hidden):
            count += model.status == status and distance(world, unit, other) <= most
    return real(count)


@kernel
def _flag(world: Record, table: Table, unit: int, code: int, argument: float) -> bool:
    if code == Reading.ENGAGED:
        return is_engaged(world, table, unit)
    if code == Reading.COVERED:
        return least_cover(world, table, unit) != Cover.NONE
    if code == Reading.OUTNUMBERED:
        return is_outnumbered(world, table, unit)
    return can(world, table, unit, signed(argument))


@routine
def read(world: Record, table: Table, unit: int, code: int, argument: float) -> float:
    side, stock = side_of(table, unit), new_trace()
    if code >= FIRST_ATTRIBUTE:
        return real(attribute(world, table, unit, code - FIRST_ATTRIBUTE))
    if code <= Reading.CAN:
        return real(signed(_flag(world, table, unit, code, argument)))
    if code <= Reading.WOUNDS:
        return _of_an_enemy(world, table, unit, code, NEAREST if code == Reading.DISTANCE else argument)
    if code == Reading.ODDS:
        return _odds(world, table, unit, argument)
    if code == Reading.EXPOSURE:
        return bit_count(watchers(world, table, unit)[0]) / head_count(world, table, BRAVO - side)
    if code <= Reading.FALLEN:
        return _count_near(world, table, unit, code, argument)
    take_stock(world, table, side, stock)
    return real(stock.margin if code == Reading.VP_MARGIN else stock.urgency)
