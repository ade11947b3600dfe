"""For the planner. A choice is an order with its target's place in the enemy force, or its way."""

import math

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.tactics.actions import target_for
from simcore.games.tactics.desk import Table
from simcore.games.tactics.masks import ATTACKS, MOVES, NEAREST, ORDERS, mask_of
from simcore.games.tactics.minimax import choose
from simcore.games.tactics.models import (
    among,
    enemies,
    force,
    is_in_play,
    model_of,
    natural,
    place,
    profile_of,
    side_of,
)
from simcore.games.tactics.names import BRAVO, Order
from simcore.games.tactics.rules import take_order
from simcore.games.tactics.scoring import vp_margin
from simcore.games.tactics.state import MOST_IN_A_FORCE, SIZ
from simcore.games.tactics.walking import end_of, new_trail, set_out_to_move, walk_one_way, way_of
from simcore.jit.streams import draw
from simcore.jit.tools import clamp, real, signed
from simcore.jit.wide import kernel, routine
from simcore.search.records import NONE, Policy

PER_ORDER = MOST_IN_A_FORCE
BIAS_BY_RANK = (24, 10, 6, 4, 3, 2, 2, 2)
"""The planner's prior follows the built-in AI."""
CLEAR_LEAD = 4.0
"""In VP."""
BP_SHARE = 0.6
"""Of the score. The rest is the predicted VP margin."""
WOUNDS_COUNT = 0.5
"""A model that is nearly knocked out has lost this share of its BP."""
_AIMED = ATTACKS | 1 << Order.ADVANCE
_PRESSING = tuple(
    each.value for each in (Order.STRIKE, Order.CHARGE, Order.SHOOT, Order.RELOAD, Order.ADVANCE)
)


@kernel
def _detail_of(world: Record, table: Table, unit: int, option: Record) -> int:
    """NOBODY for a Move toward a Hidden enemy, which no program could name."""
    if option.deed == Order.MOVE_TO:
        return way_of(complex(option.x, option.y) - place(world, unit))
    if not among(_AIMED, option.deed):
        return 0
    return (
        NOBODY
        if model_of(world, option.target).hidden
        else signed(option.target - enemies(table, unit).start)
    )


@routine
def _list(world: Record, table: Table, unit: int, choices: Record) -> int:
    """The built-in AI's options, and each other legal action that needs no spot, at the nearest target.

    The options stay in the world for `choice_bias`, each with its choice's detail for a target.
    """
    mask, count, listed = mask_of(world, table, unit), 0, MOVES & ~_AIMED
    choose(world, table, unit, mask)
    for number in range(world.option_count):
        option = world.options[number]
        option.target = _detail_of(world, table, unit, option)
        choices[count] = option.deed * PER_ORDER + option.target
        count, listed = count + (option.target != NOBODY), listed | 1 << signed(option.deed)
    for order in range(ORDERS):
        if among(mask.orders & ~listed, order):
            choices[count] = _at_the_nearest(world, table, unit, order, mask)
            count += choices[count] != NOBODY
    return count


@routine
def _at_the_nearest(world: Record, table: Table, unit: int, order: int, mask: Record) -> int:
    if not among(_AIMED, order):
        return order * PER_ORDER
    target = target_for(world, table, unit, order, NEAREST, mask)
    return NOBODY if target == NOBODY else order * PER_ORDER + target - enemies(table, unit).start


@kernel
def legal_choices(world: Record, table: Table, unit: int, choices: Record) -> int:
    return _list(world, table, signed(unit), choices)


@routine
def _pressing_choice(world: Record, table: Table, unit: int) -> int:
    """It attacks the nearest that it can, and otherwise makes ready to."""
    if world.ap > 0 and world.failures == 0:
        mask = mask_of(world, table, unit)
        for order in _PRESSING:
            choice = _at_the_nearest(world, table, unit, order, mask) if among(mask.orders, order) else NOBODY
            if choice != NOBODY:
                return choice
    return Order.HOLD.value * PER_ORDER


@kernel
def policy_choice(world: Record, table: Table, unit: int, policy: int, terms: Record) -> int:
    if policy == Policy.RANDOM:
        return signed(terms.legal[signed(draw(terms) * _list(world, table, signed(unit), terms.legal))])
    return _pressing_choice(world, table, signed(unit)) if policy == Policy.AGGRESSIVE else Order.HOLD.value


@routine
def _spell(world: Record, table: Table, unit: int, choice: int) -> tuple[int, float, float, float]:
    """A spot is given to a hundredth, as a person would write it."""
    order, detail, trail = choice // PER_ORDER, choice % PER_ORDER, new_trail()
    if order != Order.MOVE_TO:
        return order, real(detail), 0.0, 0.0
    set_out_to_move(world, table, unit, trail)
    walk_one_way(table, place(world, unit), detail, 1.0, trail)
    end = end_of(trail)
    return order, math.floor(end.real * 100 + 0.5) / 100, math.floor(end.imag * 100 + 0.5) / 100, 0.0


@kernel
def spell_choice(
    world: Record, table: Table, unit: int, choice: int, part: int
) -> tuple[int, float, float, float]:
    return _spell(world, table, signed(unit), signed(choice)) if part == 0 else (signed(NONE), 0.0, 0.0, 0.0)


@kernel
def take_choice(world: Record, table: Table, unit: int, choice: int) -> None:
    code, a, b, c = _spell(world, table, signed(unit), signed(choice))
    take_order(world, table, unit, code, a, b, c)


@kernel
def choice_bias(world: Record, choice: int) -> int:
    for number in range(world.option_count):
        option = world.options[number]
        if option.target != NOBODY and option.deed * PER_ORDER + option.target == choice:
            return BIAS_BY_RANK[number]
    return 1


@routine
def _strength(world: Record, table: Table, side: int) -> float:
    """The share of its BP that it has left."""
    left = total = 0.0
    for unit in force(table, side):
        bp, hurt = (
            max(profile_of(table, unit).bp, 1),
            model_of(world, unit).wounds / natural(table, unit, SIZ),
        )
        left, total = left + bp * (1 - WOUNDS_COUNT * hurt) * is_in_play(world, unit), total + bp
    return left / total


@kernel
def evaluate(world: Record, table: Table, unit: int, solo: bool) -> float:
    """Always for its side: a model has no score of its own."""
    side = side_of(table, signed(unit))
    if world.ending != ONGOING:
        return 1.0 if world.winner == side else -1.0
    lead = clamp(vp_margin(world, table, side) / CLEAR_LEAD, -1.0, 1.0)
    strength = _strength(world, table, side) - _strength(world, table, BRAVO - side)
    return real(BP_SHARE * strength + (1 - BP_SHARE) * lead)


@kernel
def in_play(world: Record, table: Table, unit: int) -> bool:
    return is_in_play(world, signed(unit))


@kernel
def place_of(world: Record, unit: int) -> tuple[float, float]:
    return model_of(world, signed(unit)).x, model_of(world, signed(unit)).y
