"""An activation: who is next, its upkeep, each of its steps, and the IP spent at its end."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tactics.actions import ACTION_OF, carry_out, check, refuse, target_for
from simcore.games.tactics.desk import Table
from simcore.games.tactics.harm import put_out, test_the_shaken
from simcore.games.tactics.masks import (
    cost_of,
    mask_of,
    most_orm,
)
from simcore.games.tactics.minimax import choose
from simcore.games.tactics.models import (
    EVERYONE,
    among,
    distance,
    enemies,
    force,
    head_count,
    is_engaged,
    is_in_play,
    is_loaded,
    model_of,
    nearest_enemy,
    optimal_range,
    range_multiple,
    reaches,
    side_of,
)
from simcore.games.tactics.moves import SAFETY, is_at_own_edge, step_away, walk_home, walk_to_a_spot
from simcore.games.tactics.names import ALPHA, BRAVO, Chooser, Event, Order
from simcore.games.tactics.reporting import report
from simcore.games.tactics.seeing import look, new_sighting, reveal_if_exposed
from simcore.games.tactics.state import ACTIVATION_AP, DISORDERED, MOST_DECISIONS, MOST_FAILURES, PANICKED
from simcore.games.tactics.walking import new_trail, set_out_to_move
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine


@routine
def next_in_order(world: Record, table: Table, side: int) -> int:
    """Engaged models first, then the nearest to an enemy."""
    best, least, best_is_engaged = NOBODY, math.inf, False
    for unit in force(table, side):
        if is_in_play(world, unit) and not model_of(world, unit).done:
            engaged, apart = is_engaged(world, table, unit), nearest_enemy(world, table, unit, EVERYONE)[1]
            if engaged > best_is_engaged or (engaged == best_is_engaged and apart < least):
                best, least, best_is_engaged = unit, apart, engaged
    return best


@kernel
def is_wipeout(world: Record, table: Table) -> bool:
    return head_count(world, table, ALPHA) == 0 or head_count(world, table, BRAVO) == 0


@kernel
def activate(world: Record, table: Table, unit: int) -> None:
    model = model_of(world, unit)
    world.activation += 1
    world.actor, world.next_side = unit, BRAVO - side_of(table, unit)
    world.decisions = world.failures = world.attacks = world.disengages = world.detects = world.swaps = 0
    world.has_pushed = world.has_moved = world.has_wounded = False
    world.ap, model.delay = ACTIVATION_AP - model.delay, 0
    world.owed = max(0, model.fear - DISORDERED + 1)
    event = report(world, Event.ACTIVATE, unit, NOBODY, 0)
    if model.waiting and is_engaged(world, table, unit):
        model.waiting = world.ap > world.owed
        world.ap -= model.waiting
        report(world, Event.WAIT_PAID if model.waiting else Event.WAIT_LOST, unit, NOBODY, 0)
    event.amount = world.ap


@kernel
def is_compelled(world: Record) -> bool:
    return bool(world.owed > 0 and model_of(world, world.actor).fear >= DISORDERED)


@kernel
def _compulsion(world: Record, table: Table, unit: int, mask: Record, trail: Record) -> int:
    """Its order, with any Move left in the trail. With nothing that applies, it holds."""
    model = model_of(world, unit)
    if world.ap == 0:
        return Order.PUSH if among(mask.orders, Order.PUSH) else Order.HOLD
    if mask.is_engaged:
        is_in_vain = world.disengages > 0 and cost_of(world, table, unit, Order.DISENGAGE, mask) == 0
        return Order.DISENGAGE if step_away(world, table, unit, trail) and not is_in_vain else Order.HOLD
    set_out_to_move(world, table, unit, trail)
    if model.fear >= PANICKED:
        if walk_home(world, table, unit, trail) or is_at_own_edge(world, table, unit):
            return Order.RETREAT
    elif walk_to_a_spot(world, table, unit, SAFETY, trail):
        return Order.RETREAT
    return Order.HOLD if model.rallied else Order.RALLY


@kernel
def _can_attack_in_place(world: Record, table: Table, unit: int) -> bool:
    can_shoot, found = is_loaded(world, table, unit) and not is_engaged(world, table, unit), False
    for enemy in enemies(table, unit):
        if is_in_play(world, enemy) and not model_of(world, enemy).hidden and not found:
            apart = distance(world, unit, enemy)
            in_range = can_shoot and range_multiple(apart, optimal_range(world, table, unit)) <= most_orm(
                table, unit
            )
            if in_range or reaches(world, table, unit, enemy):
                found = look(world, table, unit, enemy, in_range, new_sighting())
    return found and model_of(world, unit).delay < ACTIVATION_AP


@kernel
def _finish(world: Record, table: Table, unit: int) -> None:
    model, side = model_of(world, unit), side_of(table, unit)
    model.done = True
    if world.ip[side] and world.has_wounded and next_in_order(world, table, BRAVO - side) != NOBODY:
        following = next_in_order(world, table, side)
        if following != NOBODY and _can_attack_in_place(world, table, following):
            world.ip[side] -= 1
            world.next_side = side
            report(world, Event.MAINTAIN, unit, following, 0)
    if world.ip[side] and model.delay:
        world.ip[side] -= 1
        model.delay -= 1
        report(world, Event.REFRESH, unit, NOBODY, 0)


@kernel
def _is_spent(world: Record, table: Table, unit: int) -> bool:
    if world.decisions >= MOST_DECISIONS or world.failures >= MOST_FAILURES:
        return True
    if not is_in_play(world, unit) or is_wipeout(world, table):
        return True
    if world.ap > 0 or (not world.has_pushed and model_of(world, unit).delay == 0):
        return False
    return bool(mask_of(world, table, unit).orders == 1 << Order.HOLD.value)


@kernel
def _act(world: Record, table: Table, unit: int) -> None:
    model, mask, trail = model_of(world, unit), mask_of(world, table, unit), new_trail()
    if world.chooser == Chooser.FEAR:
        model.deed = _compulsion(world, table, unit, mask, trail)
        world.target = unit if model.deed == Order.RALLY else NOBODY
    elif model.deed == Order.AUTO:
        best = choose(world, table, unit, mask)
        world.chooser, model.deed, world.target = Chooser.AUTO, best.deed, best.target
        world.goal_x, world.goal_y = best.x, best.y
    else:
        world.target = target_for(world, table, unit, model.deed, world.pick, mask)
    order = signed(model.deed)
    world.action, cost = ACTION_OF[order], cost_of(world, table, unit, order, mask)
    if world.chooser != Chooser.FEAR:
        world.refusal = check(world, table, unit, order, world.target, mask, trail)
    if world.refusal != NOBODY:
        refuse(world, table, unit, order)
        return
    carry_out(world, table, unit, order, cost, trail)
    world.owed = max(0, world.owed - cost)
    is_running = world.chooser == Chooser.FEAR and order == Order.RETREAT and model.fear >= PANICKED
    if is_running and is_at_own_edge(world, table, unit):
        put_out(world, table, unit, Event.FLED, NOBODY)
    test_the_shaken(world, table)
    for other in range(table.rules.headcount):
        if model_of(world, other).hidden:
            reveal_if_exposed(world, table, other)


@routine
def take_step(world: Record, table: Table) -> None:
    unit = signed(world.actor)
    model = model_of(world, unit)
    world.decisions += 1
    if world.chooser == Chooser.BOT and model.deed in (NOBODY, Order.HOLD.value):
        model.deed, world.action = Order.HOLD, ACTION_OF[Order.HOLD.value]
    elif model.deed != Order.THINK:
        _act(world, table, unit)
    if model.deed == Order.HOLD or _is_spent(world, table, unit):
        _finish(world, table, unit)
