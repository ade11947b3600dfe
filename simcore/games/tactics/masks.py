"""What the model that is acting may do, at whom, and for how many AP."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tactics.caches import entry_for, mixed, must_fill, packed, with_model
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    allowance,
    among,
    distance,
    enemies,
    engagers,
    friends,
    is_attentive,
    is_engaged,
    is_in_play,
    is_loaded,
    is_ordered,
    is_outnumbered,
    is_shooter,
    model_of,
    optimal_range,
    physicality,
    place,
    profile_of,
    put,
    range_multiple,
    reaches,
    trait,
    visibility,
    within_gap,
    wounds_to_ko,
)
from simcore.games.tactics.names import Order, Refusal, Status, Trait, Who
from simcore.games.tactics.routes import has_room
from simcore.games.tactics.seeing import in_cohesion, least_cover, look, new_sighting, sees
from simcore.games.tactics.state import MOST_ORM
from simcore.games.tactics.walking import new_trail, run_at
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.records import CONTACT, Cover
from simcore.vocabulary import WORDS_FROM


def _set_of(*orders: Order) -> int:
    return sum(1 << order for order in orders)


MOVES = _set_of(Order.ADVANCE, Order.RETREAT, Order.TAKE_COVER, Order.MOVE_TO)
ATTACKS = _set_of(Order.STRIKE, Order.SMASH, Order.CHARGE, Order.SHOOT, Order.SNIPE)
SHOTS = _set_of(Order.SHOOT, Order.SNIPE)
FOR_A_FRIEND = _set_of(Order.RALLY, Order.REVIVE, Order.SWAP)
_COSTS_NOTHING = _set_of(Order.HOLD, Order.PUSH)
_COSTS_TWO = _set_of(Order.SMASH, Order.CHARGE, Order.SNIPE, Order.WAIT)
_NEEDS_TO_BE_FREE = MOVES | SHOTS | _set_of(Order.CHARGE, Order.RELOAD, Order.HIDE, Order.DETECT)
_NEEDS_TO_BE_FREE |= _set_of(Order.RALLY, Order.REVIVE)
ORDERS = Order.AUTO.value
"""Those before it are actions."""
NEAREST = float(WORDS_FROM + Who.NEAREST)


@routine
def pick_enemy(world: Record, table: Table, unit: int, who: float, allowed: int) -> int:
    """`who` is a word, or a place in the enemy's force. Only that and DOWNED pick a KO'd model."""
    best, least, nearest, word = NOBODY, math.inf, math.inf, who - WORDS_FROM
    for enemy in enemies(table, unit):
        if among(allowed, enemy) and who == enemy - enemies(table, unit).start:
            return enemy
        if among(allowed, enemy) and word >= 0 and is_in_play(world, enemy) != (word == Who.DOWNED.value):
            rank, apart = 0.0, distance(world, unit, enemy)
            if word == Who.WEAKEST.value:
                rank = wounds_to_ko(world, table, enemy)
            elif word == Who.STRONGEST.value:
                rank = -profile_of(table, enemy).bp
            elif word == Who.FOCUS.value:
                rank = -model_of(world, enemy).commitment
            if rank < least or (rank == least and apart < nearest):
                best, least, nearest = enemy, rank, apart
    return best


@kernel
def _can_swap(world: Record, table: Table, unit: int, friend: int) -> bool:
    """Bases of two sizes may not fit in each other's places."""
    here, there = place(world, unit), place(world, friend)
    put(world, unit, there)
    put(world, friend, here)
    both_fit = has_room(world, table, unit, there) and has_room(world, table, friend, here)
    put(world, unit, here)
    put(world, friend, there)
    return both_fit


@kernel
def _need_of(world: Record, table: Table, unit: int, friend: int, order: int) -> float:
    """Above 0 if it may be the order's target."""
    model = model_of(world, friend)
    if order == Order.RALLY:
        is_due = model.fear > 0 and not model.rallied
        return model.fear if is_due and (friend == unit or in_cohesion(world, table, unit, friend)) else 0.0
    if not within_gap(world, table, unit, friend, CONTACT):
        return 0.0
    if order == Order.REVIVE:
        return 0.0 if model.revived else model.wounds + model.delay / 4
    is_ready = friend != unit and is_in_play(world, friend) and is_attentive(world, friend)
    return 1 / distance(world, unit, friend) if is_ready and _can_swap(world, table, unit, friend) else 0.0


@routine
def pick_friend(world: Record, table: Table, unit: int, order: int) -> int:
    best, most = NOBODY, 0.0
    for friend in friends(table, unit):
        if model_of(world, friend).status != Status.ELIMINATED:
            need = _need_of(world, table, unit, friend, order)
            if need > most and not is_engaged(world, table, friend):
                best, most = friend, need
    return best


@routine
def targets_of(mask: Record, order: int) -> int:
    if order == Order.CHARGE:
        return signed(mask.charge)
    if order == Order.DETECT:
        return signed(mask.detect)
    if among(SHOTS, order):
        return signed(mask.shoot if order == Order.SHOOT else mask.snipe)
    return signed(mask.strike)


@kernel
def _disengage_cost(world: Record, table: Table, unit: int) -> int:
    engaging, is_held, is_matched = engagers(world, table, unit), False, False
    for enemy in enemies(table, unit):
        if among(engaging, enemy) and is_ordered(world, enemy):
            is_held = True
            is_matched |= physicality(table, enemy) >= physicality(table, unit)
    return signed(is_held and (is_matched or world.disengages > 0))


@kernel
def usual_cost(order: int) -> int:
    return 0 if among(_COSTS_NOTHING, order) else 2 if among(_COSTS_TWO, order) else 1


@routine
def cost_of(world: Record, table: Table, unit: int, order: int, mask: Record) -> int:
    if order == Order.DISENGAGE:
        return _disengage_cost(world, table, unit)
    if order == Order.HIDE:
        return signed(mask.hiding_cost)
    if order == Order.DETECT:
        return signed(world.detects > 0)
    return signed(world.swaps > 0) if order == Order.SWAP else usual_cost(order)


@kernel
def _own_objection(world: Record, table: Table, unit: int, order: int, mask: Record) -> int:
    """To an order with no target."""
    model = model_of(world, unit)
    if order == Order.RELOAD and model.reload == 0:
        return Refusal.ALREADY_LOADED.value
    if order == Order.HIDE and (model.hidden or mask.hiding_cost == NOBODY):
        return Refusal.ALREADY_HIDDEN.value if model.hidden else Refusal.IN_THE_OPEN.value
    if order == Order.WAIT and (model.waiting or is_outnumbered(world, table, unit)):
        return Refusal.ALREADY_WAITING.value if model.waiting else Refusal.OUTNUMBERED.value
    if order == Order.PUSH and (world.has_pushed or model.delay > 0):
        return Refusal.ALREADY_PUSHED.value if world.has_pushed else Refusal.DISTRACTED.value
    return NOBODY


@routine
def objection(world: Record, table: Table, unit: int, order: int, mask: Record) -> int:
    """A `Refusal`, or NOBODY. One that is Engaged only from beyond its own range may ADVANCE to close in."""
    is_closing_in = order == Order.ADVANCE and mask.is_outreached
    if mask.is_engaged and among(_NEEDS_TO_BE_FREE, order) and not is_closing_in:
        return Refusal.ENGAGED.value
    if order == Order.DISENGAGE and not mask.is_engaged:
        return Refusal.NOT_ENGAGED.value
    if (among(SHOTS, order) or order == Order.RELOAD) and not is_shooter(table, unit):
        return Refusal.NO_RANGED_WEAPON.value
    if among(SHOTS, order) and not is_loaded(world, table, unit):
        return Refusal.NOT_LOADED.value
    if cost_of(world, table, unit, order, mask) > world.ap:
        return Refusal.NO_AP.value
    if among(ATTACKS, order) or order == Order.DETECT:
        return NOBODY if targets_of(mask, order) else Refusal.NO_TARGET.value
    if among(FOR_A_FRIEND, order) and pick_friend(world, table, unit, order) == NOBODY:
        return Refusal.NO_TARGET.value
    return _own_objection(world, table, unit, order, mask)


@kernel
def most_orm(table: Table, unit: int) -> int:
    return MOST_ORM + trait(profile_of(table, unit), Trait.SHOOT)


@kernel
def _add_target(world: Record, table: Table, unit: int, enemy: int, mask: Record) -> None:
    apart, bit, sighting = distance(world, unit, enemy), 1 << enemy, new_sighting()
    if model_of(world, enemy).hidden:
        is_near = range_multiple(apart, visibility(world, table, unit)) <= MOST_ORM
        mask.detect |= bit * (is_near and look(world, table, unit, enemy, True, sighting))
        return
    if reaches(world, table, unit, enemy) and sees(world, table, unit, enemy):
        mask.strike |= bit
        mask.is_outreached &= not is_in_play(world, enemy)
    if mask.is_engaged:
        return
    if world.ap >= usual_cost(Order.CHARGE):
        is_near = within_gap(world, table, unit, enemy, allowance(world, table, unit) + CONTACT)
        if is_near and run_at(world, table, unit, enemy, new_trail()) and sees(world, table, unit, enemy):
            mask.charge |= bit
    if is_loaded(world, table, unit) and look(world, table, unit, enemy, True, sighting):
        mask.snipe |= bit
        mask.shoot |= bit * (
            range_multiple(apart, optimal_range(world, table, unit)) <= most_orm(table, unit)
        )


@kernel
def _fill(world: Record, table: Table, unit: int, mask: Record) -> None:
    mask.strike = mask.charge = mask.shoot = mask.snipe = mask.detect = mask.orders = 0
    mask.is_engaged = mask.is_outreached = is_engaged(world, table, unit)
    for enemy in enemies(table, unit):
        if model_of(world, enemy).status != Status.ELIMINATED:
            _add_target(world, table, unit, enemy, mask)
    mask.hiding_cost = NOBODY
    if not mask.is_engaged and not model_of(world, unit).hidden:
        cover = least_cover(world, table, unit)
        mask.hiding_cost = NOBODY if cover == Cover.NONE else signed(cover != Cover.BLOCKING)
    for order in range(ORDERS):
        mask.orders |= signed(objection(world, table, unit, order, mask) == NOBODY) << order


@routine
def mask_of(world: Record, table: Table, unit: int) -> Record:
    """It holds until the next call."""
    spent = packed(packed(packed(world.disengages, world.detects), world.swaps), signed(world.has_pushed))
    key = mixed(table.rules.version, packed(packed(spent, world.ap), unit))
    for other in range(table.rules.headcount):
        key = with_model(key, world, other)
    mask = entry_for(table.desk.masks, key)
    if must_fill(table, mask, table.desk.mask_counts, key):
        _fill(world, table, unit, mask)
    return mask
