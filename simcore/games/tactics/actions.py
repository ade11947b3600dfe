"""From a command to an action: whom it is aimed at, whether it can be done, and doing it."""

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.tactics.attacks import attack, draw_reaction, take_aim
from simcore.games.tactics.coordinator import commit
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import UNOPPOSED, cascades, hinder, new_pool, open_pool, roll, roll_unopposed
from simcore.games.tactics.harm import delay
from simcore.games.tactics.masks import (
    ATTACKS,
    FOR_A_FRIEND,
    MOVES,
    NEAREST,
    SHOTS,
    objection,
    pick_enemy,
    pick_friend,
    targets_of,
)
from simcore.games.tactics.models import (
    among,
    attribute,
    best_ordered,
    distance,
    engagers,
    is_in_play,
    is_ordered,
    model_of,
    natural,
    optimal_range,
    place,
    put,
    range_multiple,
    revealed_enemies,
    side_of,
    trait,
    visibility,
)
from simcore.games.tactics.modifiers import (
    ARRIVED,
    CHARGING,
    CONCENTRATED,
    MELEE,
    SHOT,
    SUDDEN,
    at_range,
    new_blow,
    prepare_disengage,
    prepare_nerve,
    weapon_of,
)
from simcore.games.tactics.moves import AWAY, COVER, step_away, travel, walk_to_a_spot
from simcore.games.tactics.names import ACTIVE, BRAVO, Action, Event, Order, Refusal, Status, Trait, Trial
from simcore.games.tactics.reporting import note_sight, note_waypoint, report
from simcore.games.tactics.scoring import note_crossing
from simcore.games.tactics.seeing import look, new_sighting, reveal
from simcore.games.tactics.state import CCA, FOR, MOST_DELAY, REF, SIZ
from simcore.games.tactics.walking import run_at, set_out_to_move, walk_to, walk_up_to
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine

CASCADES_PER_WOUND = 2
HEALED_BY_STANDING = 2


def _action_of(order: Order) -> int:
    if MOVES >> order & 1:
        return Action.MOVE
    if order in (Order.STRIKE, Order.SMASH, Order.PUSH):
        return Action.PUSHING if order is Order.PUSH else Action.CLOSE_COMBAT
    return Action.RANGED_COMBAT if SHOTS >> order & 1 else Action.__members__.get(order.name, NOBODY)


ACTION_OF = np.array([_action_of(order) for order in Order], np.int64)
_MANNERS = {Order.STRIKE: MELEE, Order.SMASH: MELEE | CONCENTRATED, Order.CHARGE: MELEE | CHARGING}
_MANNER_OF = np.array([{**_MANNERS, Order.SNIPE: CONCENTRATED}.get(order, SHOT) for order in Order])


@kernel
def manner_of(world: Record, unit: int, order: int) -> int:
    """Of the actor's attack, if it began now."""
    return signed(_MANNER_OF[order] | SUDDEN * model_of(world, unit).hidden | ARRIVED * world.has_moved)


@routine
def target_for(world: Record, table: Table, unit: int, order: int, who: float, mask: Record) -> int:
    if among(ATTACKS, order) or order == Order.DETECT:
        return pick_enemy(
            world, table, unit, NEAREST if order == Order.DETECT else who, targets_of(mask, order)
        )
    if order == Order.ADVANCE:
        allowed = engagers(world, table, unit) if mask.is_engaged else revealed_enemies(world, table, unit)
        return pick_enemy(world, table, unit, who, allowed)
    return pick_friend(world, table, unit, order) if among(FOR_A_FRIEND, order) else NOBODY


@kernel
def _finds_a_way(world: Record, table: Table, unit: int, order: int, target: int, trail: Record) -> bool:
    set_out_to_move(world, table, unit, trail)
    if order == Order.ADVANCE:
        return walk_up_to(world, table, unit, target, trail)
    if order == Order.MOVE_TO:
        return walk_to(world, table, unit, complex(world.goal_x, world.goal_y), trail)
    return walk_to_a_spot(world, table, unit, AWAY if order == Order.RETREAT else COVER, trail)


@routine
def check(
    world: Record, table: Table, unit: int, order: int, target: int, mask: Record, trail: Record
) -> int:
    """A `Refusal`, or NOBODY. A Move that can be made is left in the trail."""
    if not among(mask.orders, order):
        return objection(world, table, unit, order, mask)
    if target == NOBODY and (among(ATTACKS, order) or order == Order.ADVANCE):
        return Refusal.NO_TARGET.value
    if among(MOVES, order) and not _finds_a_way(world, table, unit, order, target, trail):
        return Refusal.NO_WAY.value
    return NOBODY


@kernel
def refuse(world: Record, table: Table, unit: int, order: int) -> None:
    """It costs nothing. What was meant is shown, and an attack that was meant counts for the coordinator."""
    event, meant = report(world, Event.REFUSED, unit, NOBODY, 0), NOBODY
    event.action, event.refusal = world.action, world.refusal
    world.failures += 1
    if among(ATTACKS, order) or order == Order.ADVANCE:
        meant = pick_enemy(world, table, unit, world.pick, revealed_enemies(world, table, unit))
    world.target = event.other = meant
    if order == Order.MOVE_TO or (meant != NOBODY and order in (Order.ADVANCE.value, Order.CHARGE.value)):
        note_waypoint(world, place(world, unit))
        note_waypoint(world, complex(world.goal_x, world.goal_y) if meant == NOBODY else place(world, meant))
    if meant != NOBODY and among(ATTACKS, order) and is_in_play(world, meant):
        commit(world, unit, meant, world.action, False)
    if meant != NOBODY and among(SHOTS, order) and world.refusal == Refusal.NO_TARGET:
        sighting, orm = (
            new_sighting(),
            range_multiple(distance(world, unit, meant), optimal_range(world, table, unit)),
        )
        look(world, table, unit, meant, True, sighting)
        note_sight(world, unit, meant, sighting, orm)


@kernel
def _attack(world: Record, table: Table, unit: int, target: int, manner: int) -> None:
    if is_in_play(world, target):
        commit(world, unit, target, world.action, True)
    attack(world, table, unit, target, manner)
    world.attacks += 1
    is_tiring = world.attacks > 1 and not trait(weapon_of(table, unit, manner), Trait.NATURAL)
    delay(world, table, unit, signed(is_tiring), NOBODY)


@kernel
def _disengage(world: Record, table: Table, unit: int, trail: Record) -> None:
    enemy = best_ordered(world, table, BRAVO - side_of(table, unit), CCA, engagers(world, table, unit))
    pool, margin, world.target = new_pool(), 0, enemy
    if enemy != NOBODY:
        prepare_disengage(world, table, unit, enemy, pool)
        margin = roll(world, pool, Trial.DISENGAGE, unit, enemy)
    report(world, Event.DISENGAGE if margin >= 0 else Event.PINNED, unit, enemy, 0)
    if margin >= 0 and step_away(world, table, unit, trail):
        travel(world, table, unit, trail)
    world.disengages += 1
    delay(world, table, unit, signed(world.disengages > 1), NOBODY)


@kernel
def _detect(world: Record, table: Table, unit: int, target: int) -> None:
    blow = new_blow()
    look(world, table, unit, target, True, blow.sighting)
    open_pool(blow.hit, attribute(world, table, unit, REF), attribute(world, table, target, REF))
    at_range(world, unit, target, visibility(world, table, unit), blow)
    take_aim(world, unit, target, blow)
    if roll(world, blow.hit, Trial.DETECT, unit, target) >= 0:
        reveal(world, target, unit)
    else:
        report(world, Event.UNDETECTED, unit, target, 0)
    world.detects += 1


@kernel
def _rally(world: Record, table: Table, unit: int, target: int) -> None:
    model, pool = model_of(world, target), new_pool()
    prepare_nerve(world, table, target, 0, pool)
    lost = min(cascades(roll_unopposed(world, pool, Trial.RALLY, target)), model.fear)
    model.fear, model.rallied = model.fear - lost, True
    report(world, Event.RALLY, unit, target, lost)


@kernel
def _revive(world: Record, table: Table, unit: int, target: int) -> None:
    model, pool = model_of(world, target), new_pool()
    open_pool(pool, natural(table, target, FOR), UNOPPOSED)
    hinder(pool, ACTIVE, model)
    left, model.revived = cascades(roll_unopposed(world, pool, Trial.REVIVE, target)), True
    report(world, Event.REVIVE, unit, target, left)
    if left and model.status == Status.KO:
        model.status, model.done, model.delay, left = Status.IN_PLAY, True, MOST_DELAY, left - 1
        model.wounds = max(0, natural(table, target, SIZ) - HEALED_BY_STANDING)
        report(world, Event.STAND, target, unit, 0)
    eased = min(left, model.delay)
    model.delay -= eased
    model.wounds = max(0, model.wounds - (left - eased) // CASCADES_PER_WOUND)


@kernel
def _swap(world: Record, table: Table, unit: int, friend: int) -> None:
    here, there = place(world, unit), place(world, friend)
    report(world, Event.SWAP, unit, friend, 0)
    for mover, end in ((signed(friend), here), (signed(unit), there)):
        note_waypoint(world, end)
        put(world, mover, end)
        note_crossing(world, table, mover)
    world.swaps, world.has_moved, model_of(world, friend).leaning = world.swaps + 1, True, False
    delay(world, table, unit, signed(not (is_ordered(world, unit) and is_ordered(world, friend))), NOBODY)


@kernel
def _act_alone(world: Record, unit: int, order: int) -> None:
    model = model_of(world, unit)
    if order == Order.RELOAD:
        model.reload -= 1
        report(world, Event.RELOAD, unit, NOBODY, model.reload)
    elif order == Order.HIDE:
        model.hidden = True
        report(world, Event.HIDE, unit, NOBODY, 0)
    elif order == Order.WAIT:
        model.waiting = True
        report(world, Event.WAIT, unit, NOBODY, 0)
    elif order == Order.PUSH:
        world.ap, world.has_pushed, model.delay = world.ap + 1, True, model.delay + 1
        report(world, Event.PUSH, unit, NOBODY, 0)


@routine
def carry_out(world: Record, table: Table, unit: int, order: int, cost: int, trail: Record) -> None:
    """At `world.target`. A reaction comes first, and may be the end of it."""
    target, manner = signed(world.target), manner_of(world, unit, order)
    world.ap -= cost
    model_of(world, unit).leaning &= order in (Order.HOLD.value, Order.PUSH.value)
    if among(MOVES, order) or (order == Order.CHARGE and run_at(world, table, unit, target, trail)):
        travel(world, table, unit, trail)
    elif cost > 0 and order != Order.DISENGAGE:
        draw_reaction(world, table, unit, place(world, unit))
    if not is_in_play(world, unit):
        return
    if among(ATTACKS, order):
        _attack(world, table, unit, target, manner)
    elif order == Order.DISENGAGE:
        _disengage(world, table, unit, trail)
    elif order == Order.DETECT:
        _detect(world, table, unit, target)
    elif order == Order.RALLY:
        _rally(world, table, unit, target)
    elif order == Order.REVIVE:
        _revive(world, table, unit, target)
    elif order == Order.SWAP:
        _swap(world, table, unit, target)
    else:
        _act_alone(world, unit, order)
