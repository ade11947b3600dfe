"""The built-in AI's options, each scored as a sum of named factors. The best are kept in the world."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.tactics.actions import ACTION_OF, manner_of, target_for
from simcore.games.tactics.appraisal import (
    BEST_SPOT,
    TARGET_FACTORS,
    look_around,
    most_for_a_spot,
    new_outlook,
    spot_score,
)
from simcore.games.tactics.desk import Table
from simcore.games.tactics.masks import ATTACKS, NEAREST, ORDERS, targets_of
from simcore.games.tactics.models import (
    EVERYONE,
    allowance,
    among,
    enemies,
    engagers,
    is_in_play,
    is_loaded,
    is_shooter,
    model_of,
    optimal_range,
    place,
    profile_of,
    put,
    reaches,
    wounds_to_ko,
)
from simcore.games.tactics.modifiers import new_blow, prepare
from simcore.games.tactics.moves import step_away
from simcore.games.tactics.names import Action, Factor, Order
from simcore.games.tactics.odds import chances_of
from simcore.games.tactics.state import MOST_DELAY
from simcore.games.tactics.walking import (
    WAYS,
    end_of,
    length_of,
    new_trail,
    run_at,
    set_out_to_move,
    walk_one_way,
    walk_up_to,
)
from simcore.jit.memory import zero
from simcore.jit.tools import clamp
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.shapes import length

FACTORS = len(Factor)
FOR_AN_ATTACK, PER_WOUND_CHANCE = 6.0, 10.0
FOR_A_SHOOTER_TO_LEAVE, FOR_RELOADING, PER_FEAR, PER_FALLEN_BP = 6.0, 7.0, 3.0, 0.08
FOR_DETECTING, FOR_WAITING, FOR_HIDING = 5.0, 2.0, 1.0
PUSHING_SHARE = 0.5
PATHS_TRIED = 3
PER_VP_VALUE = 2.0
_VP_VALUES = {
    Action.CLOSE_COMBAT: 0.35,
    Action.RANGED_COMBAT: 0.25,
    Action.CHARGE: 0.2,
    Action.PUSHING: 0.15,
    Action.DISENGAGE: 0.1,
    **dict.fromkeys((Action.MOVE, Action.REVIVE, Action.DETECT), 0.08),
    **dict.fromkeys((Action.RELOAD, Action.RALLY), 0.05),
    Action.WAIT: 0.02,
}
_VP_VALUE = np.array([_VP_VALUES.get(action, 0.0) for action in ACTION_OF])
"""By order."""


@kernel
def note(option: Record, factor: int, value: float) -> None:
    option.factors[factor] = value


@kernel
def _vp_value(outlook: Record, order: int) -> float:
    return float(PER_VP_VALUE * _VP_VALUE[order] * outlook.eagerness)


@routine
def _draft(outlook: Record, order: int, target: int, point: complex) -> Record:
    option = outlook.option
    zero(option)
    option.deed, option.target, option.patch, option.x, option.y = (
        order,
        target,
        NOBODY,
        point.real,
        point.imag,
    )
    note(option, Factor.VP_VALUE, _vp_value(outlook, order))
    return option


@routine
def _add_up(option: Record) -> float:
    option.score = 0.0
    for factor in range(FACTORS):
        option.score += option.factors[factor]
    option.final = option.score
    return float(option.score)


@routine
def rank(world: Record, option: Record, last: int) -> None:
    """Put it at that place, or above all before it that have a lower final score."""
    while last > 0 and world.options[last - 1].final < option.final:
        world.options[last] = world.options[last - 1]
        last -= 1
    world.options[last] = option


@routine
def _offer(world: Record, option: Record) -> None:
    score, is_full = _add_up(option), world.option_count == len(world.options)
    if not is_full or score > world.options[world.option_count - 1].final:
        world.option_count += not is_full
        rank(world, option, world.option_count - 1)


@routine
def chances_from(world: Record, table: Table, unit: int, target: int, manner: int, point: complex) -> Record:
    """Of an attack from there, which are none if it is out of sight."""
    start, blow = place(world, unit), new_blow()
    put(world, unit, point)
    is_seen = prepare(world, table, unit, target, manner, blow)
    put(world, unit, start)
    if not is_seen:
        return table.desk.no_chances
    return chances_of(table, blow.hit, blow.damage, wounds_to_ko(world, table, target))


@routine
def _draft_attack(world: Record, table: Table, unit: int, order: int, target: int, outlook: Record) -> Record:
    point, trail = place(world, unit), new_trail()
    if order == Order.CHARGE and run_at(world, table, unit, target, trail):
        point = end_of(trail)
    option = _draft(outlook, order, target, point)
    for factor in range(TARGET_FACTORS if outlook.totals[target] > 0 else 0):
        note(option, factor, outlook.factors[target, factor])
    chances = chances_from(world, table, unit, target, manner_of(world, unit, order), point)
    note(option, Factor.BASE, FOR_AN_ATTACK)
    note(option, Factor.WOUND_CHANCE, PER_WOUND_CHANCE * chances.wound)
    return option


@kernel
def _offer_attacks(world: Record, table: Table, unit: int, order: int, mask: Record, outlook: Record) -> None:
    for enemy in enemies(table, unit):
        if among(targets_of(mask, order), enemy) and is_in_play(world, enemy):
            _offer(world, _draft_attack(world, table, unit, order, enemy, outlook))


@kernel
def _pushed_attack(world: Record, table: Table, unit: int, mask: Record, outlook: Record) -> float:
    """The best score of an attack that a Push would pay for, or 0."""
    best = 0.0
    model_of(world, unit).delay += 1
    for order in (Order.STRIKE.value, Order.SHOOT.value):
        for enemy in enemies(table, unit):
            if world.ap == 0 and among(targets_of(mask, order), enemy) and is_in_play(world, enemy):
                best = max(best, _add_up(_draft_attack(world, table, unit, order, enemy, outlook)))
    model_of(world, unit).delay -= 1
    return best


@kernel
def _bar(world: Record, table: Table) -> float:
    """The score that an option needs to enter the beam."""
    return (
        -math.inf
        if world.option_count < table.rules.beam
        else float(world.options[table.rules.beam - 1].score)
    )


@routine
def _progress(
    world: Record, table: Table, unit: int, target: int, saved: float, is_seen: bool, outlook: Record
) -> float:
    """Of the drafted Move. A shooter that sees its target need only come within its optimal range."""
    was_seen, optimal = among(outlook.seen_by, target), optimal_range(world, table, unit)
    if optimal == 0 or not (is_seen or was_seen):
        return saved
    start, end, goal = place(world, unit), complex(outlook.option.x, outlook.option.y), place(world, target)
    before, after = length(goal - start) - optimal * was_seen, length(goal - end) - optimal * is_seen
    return float(clamp(max(before, 0.0) - max(after, 0.0), -length(end - start), length(end - start)))


@routine
def _offer_move(world: Record, table: Table, unit: int, target: int, saved: float, outlook: Record) -> None:
    """The drafted one, which shortens the way to the target by `saved`.

    Sight is costly, so a spot that could not enter the beam is passed over.
    """
    option, end = outlook.option, complex(outlook.option.x, outlook.option.y)
    if_seen = _progress(world, table, unit, target, saved, True, outlook)
    if_unseen = _progress(world, table, unit, target, saved, False, outlook)
    hope = _add_up(option) + max(if_seen, if_unseen) + most_for_a_spot(world, table, unit, end) - outlook.spot
    if hope >= _bar(world, table):
        score, seen_by = spot_score(world, table, unit, end)
        note(option, Factor.POSITION, score - outlook.spot)
        note(option, Factor.PROGRESS, if_seen if among(seen_by, target) else if_unseen)
        _offer(world, option)


@kernel
def _best_target(world: Record, table: Table, unit: int, allowed: int, outlook: Record) -> int:
    best, most = NOBODY, -math.inf
    for enemy in enemies(table, unit):
        if among(allowed, enemy) and is_in_play(world, enemy) and outlook.totals[enemy] > most:
            best, most = enemy, outlook.totals[enemy]
    return best


@kernel
def _offer_moves(world: Record, table: Table, unit: int, mask: Record, outlook: Record) -> None:
    """The way that a spot saves is measured to a landmark: a point some way along the best target's path."""
    start, trail, search = place(world, unit), new_trail(), table.desk.search
    allowed = engagers(world, table, unit) if mask.is_engaged else EVERYONE
    best, landmark = _best_target(world, table, unit, allowed, outlook), start
    set_out_to_move(world, table, unit, trail)
    for _ in range(PATHS_TRIED):
        target = _best_target(world, table, unit, allowed, outlook)
        if target == NOBODY:
            break
        allowed &= ~(1 << target)
        if not reaches(world, table, unit, target) and walk_up_to(world, table, unit, target, trail):
            landmark = search.route[search.count - 1].at if target == best else landmark
            saved = length(landmark - start) - length(landmark - end_of(trail))
            _draft(outlook, Order.ADVANCE, target, end_of(trail))
            _offer_move(world, table, unit, best, length_of(trail) if target == best else saved, outlook)
    for way in range(0 if mask.is_engaged else WAYS):
        if walk_one_way(table, start, way, 1.0, trail):
            _draft(outlook, Order.MOVE_TO, NOBODY, end_of(trail))
            saved = length(landmark - start) - length(landmark - end_of(trail))
            _offer_move(world, table, unit, best, saved, outlook)


@kernel
def _worth(world: Record, table: Table, unit: int, order: int, target: int, outlook: Record) -> float:
    """Of an action that is neither an attack nor a Move."""
    if order == Order.DISENGAGE:
        return float(-outlook.risk + FOR_A_SHOOTER_TO_LEAVE * is_shooter(table, unit))
    if order == Order.RALLY:
        return float(PER_FEAR * model_of(world, target).fear)
    if order == Order.REVIVE:
        return float(PER_FALLEN_BP * profile_of(table, target).bp * (not is_in_play(world, target)))
    if order == Order.WAIT:
        return FOR_WAITING * is_loaded(world, table, unit)
    if order == Order.RELOAD:
        return FOR_RELOADING
    return FOR_DETECTING if order == Order.DETECT else FOR_HIDING if order == Order.HIDE else 0.0


@kernel
def _offer_other(world: Record, table: Table, unit: int, order: int, mask: Record, outlook: Record) -> None:
    target = target_for(world, table, unit, order, NEAREST, mask)
    if order == Order.PUSH:
        worth = PUSHING_SHARE * _pushed_attack(world, table, unit, mask, outlook)
    else:
        worth = _worth(world, table, unit, order, target, outlook)
    point, trail = place(world, unit), new_trail()
    if order == Order.DISENGAGE:
        is_strain = world.disengages > 0 and model_of(world, unit).delay == MOST_DELAY
        if is_strain or not step_away(world, table, unit, trail):
            return
        point = end_of(trail)
    if worth > 0 or order == Order.HOLD:
        option = _draft(outlook, order, target, point)
        note(option, Factor.BASE, worth)
        if order in (Order.HIDE.value, Order.WAIT.value):
            note(option, Factor.IMPATIENCE, outlook.impatience)
        _offer(world, option)


@routine
def list_options(world: Record, table: Table, unit: int, mask: Record) -> None:
    """Only what the mask allows. An action that would gain nothing, such as a Swap, is left out."""
    outlook, world.option_count = new_outlook(), 0
    look_around(world, table, unit, mask.is_engaged, outlook)
    for order in range(ORDERS):
        if not among(mask.orders, order):
            continue
        if among(ATTACKS, order):
            _offer_attacks(world, table, unit, order, mask, outlook)
        elif ACTION_OF[order] != Action.MOVE:
            _offer_other(world, table, unit, order, mask, outlook)
    most = allowance(world, table, unit) + BEST_SPOT - outlook.spot + _vp_value(outlook, Order.MOVE_TO)
    if among(mask.orders, Order.ADVANCE) and most >= _bar(world, table):
        _offer_moves(world, table, unit, mask, outlook)
