"""Minimax-lite: a second look at the best options, with what they lead to and the enemy's reply."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.actions import manner_of
from simcore.games.tactics.caches import entry_for, mixed, must_fill, packed, with_model
from simcore.games.tactics.desk import Table
from simcore.games.tactics.masks import ATTACKS, MOVES, SHOTS, cost_of, most_orm
from simcore.games.tactics.models import (
    EVERYONE,
    allowance,
    among,
    distance,
    is_engaged,
    is_in_play,
    is_loaded,
    is_shooter,
    melee_range,
    model_of,
    natural,
    nearest_enemy,
    optimal_range,
    place,
    profile_of,
    put,
    radius,
    range_multiple,
    reaches,
    side_of,
    trait,
    within_gap,
)
from simcore.games.tactics.modifiers import ARRIVED, MELEE, SHOT
from simcore.games.tactics.names import Factor, Order, Patch, Trait
from simcore.games.tactics.routes import short_of
from simcore.games.tactics.scoring import earns_aggression, is_blood_drawn, is_crossing, vp_margin
from simcore.games.tactics.state import ACTIVATION_AP, OPTION, SIZ
from simcore.games.tactics.utility import chances_from, list_options, note, rank
from simcore.games.tactics.walking import INSIDE_RANGE
from simcore.jit.memory import copy_record_start, scratch
from simcore.jit.tools import clamp, signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.shapes import passes_within

PER_BP_OUT, PER_BP_WOUNDED, PER_VP, PER_RP, MOST_SWING = 0.24, 0.15, 3.1, 1.7, 14.0
SWING_SHARE, FOLLOW_UP_SHARE, MOST_PATCH_GAIN = 0.8, 0.5, 2.5
NODE_SHARE = 0.35
SCRUM_WITHIN, PATCH_RADIUS, LANES_WITHIN, DOMINANCE = 1.75, 6.0, 12.0, 1.25
REPLIES_FROM_DEPTH = 2

_new_option, _OPTION_BYTES = scratch(OPTION), OPTION.itemsize


@routine
def _attack_swing(world: Record, table: Table, target: int, manner: int, chances: Record) -> float:
    bp = profile_of(table, target).bp
    swing = PER_BP_OUT * bp * chances.out + PER_BP_WOUNDED * bp * chances.wounds / natural(table, target, SIZ)
    swing += PER_VP * (chances.wound if manner & MELEE else chances.out) * (not is_blood_drawn(world))
    return float(clamp(swing + PER_RP * chances.out * (not world.anyone_fallen), -MOST_SWING, MOST_SWING))


@routine
def _swing_from(world: Record, table: Table, unit: int, target: int, manner: int, point: complex) -> float:
    return _attack_swing(
        world, table, target, manner, chances_from(world, table, unit, target, manner, point)
    )


@kernel
def _work_out_threat(world: Record, table: Table, unit: int, target: int, ap: int) -> float:
    """The ground between the two does not slow a model that would close in."""
    start, best, reach = place(world, unit), 0.0, melee_range(table, unit)
    if reaches(world, table, unit, target):
        return _swing_from(world, table, unit, target, MELEE, start)
    if is_engaged(world, table, unit):
        return 0.0
    if is_loaded(world, table, unit):
        orm = range_multiple(distance(world, unit, target), optimal_range(world, table, unit))
        best = _swing_from(world, table, unit, target, SHOT, start) if orm <= most_orm(table, unit) else 0.0
    if ap > 1 and within_gap(world, table, unit, target, allowance(world, table, unit) + reach):
        near = radius(table, unit) + radius(table, target) + reach - INSIDE_RANGE
        point = short_of(start, place(world, target), near)
        best = max(best, _swing_from(world, table, unit, target, MELEE | ARRIVED, point))
    return best


@routine
def _threat(world: Record, table: Table, unit: int, target: int, ap: int) -> float:
    """The best swing of one attack. The key has each model that is near enough to the line to matter."""
    if ap < 1 or model_of(world, target).hidden:
        return 0.0
    stakes = signed(is_blood_drawn(world)) + 2 * world.anyone_fallen + 4 * (ap > 1)
    key, a, b = (
        mixed(table.rules.version, packed(packed(unit, target), stakes)),
        place(world, unit),
        place(world, target),
    )
    margin = 2 * max(radius(table, unit), radius(table, target)) + INSIDE_RANGE
    for other in range(table.rules.headcount):
        reach = margin + radius(table, other) + melee_range(table, other)
        if is_in_play(world, other) and passes_within(reach, place(world, other), a, b):
            key = with_model(key, world, other)
    node = entry_for(table.desk.nodes, key)
    table.desk.nodes_searched += 1
    if must_fill(table, node, table.desk.node_counts, key):
        node.swing = _work_out_threat(world, table, unit, target, ap)
    return float(node.swing)


@routine
def _patch_of(world: Record, table: Table, unit: int) -> int:
    own = theirs = lanes = 0
    for other in range(table.rules.headcount):
        apart, bp = distance(world, unit, other), max(profile_of(table, other).bp, 1)
        if other == unit or not is_in_play(world, other):
            continue
        if side_of(table, other) == side_of(table, unit):
            own += bp * (apart <= PATCH_RADIUS)
        elif apart <= SCRUM_WITHIN:
            return Patch.SCRUM
        else:
            theirs += bp * (apart <= PATCH_RADIUS)
            lanes += apart <= LANES_WITHIN and is_shooter(table, other)
    if own > DOMINANCE * theirs or theirs > DOMINANCE * own:
        return Patch.FRIENDLY_DOMINANT if own > theirs else Patch.ENEMY_DOMINANT
    return Patch.CONTESTED if own else Patch.LANE_DOMINANT if lanes >= 2 else Patch.SOLO


@routine
def _patch_value(patch: int, order: int, is_leading: bool) -> float:
    if patch == Patch.SCRUM:
        return 0.65 if among(ATTACKS & ~SHOTS, order) else -0.1
    if patch == Patch.FRIENDLY_DOMINANT:
        return 0.7 if is_leading else 0.35
    if patch == Patch.ENEMY_DOMINANT:
        return -0.2 if among(ATTACKS, order) and not is_leading else -0.85
    if patch == Patch.CONTESTED:
        return 0.2 if is_leading else 0.55
    if patch == Patch.LANE_DOMINANT:
        return 0.5 if among(SHOTS | MOVES, order) else 0.15
    return 0.0


@kernel
def _own_swing(world: Record, table: Table, unit: int, option: Record) -> tuple[float, float]:
    """With the chance that its target is put out."""
    swing = out = 0.0
    if among(ATTACKS, option.deed):
        manner = manner_of(world, unit, option.deed)
        chances = chances_from(world, table, unit, option.target, manner, place(world, unit))
        swing, out = _attack_swing(world, table, option.target, manner, chances), chances.out
    if is_crossing(world, table, unit):
        swing += PER_VP * earns_aggression(world, table, side_of(table, unit))
        swing += PER_RP * (not world.anyone_crossed)
    return min(swing, MOST_SWING), out


@kernel
def _what_follows(
    world: Record, table: Table, unit: int, option: Record, ap: int, out: float
) -> tuple[float, float]:
    """The best follow-up and the best reply, among the nearest enemies."""
    follow_up, reply, allowed = 0.0, 0.0, EVERYONE
    for _ in range(table.rules.samples):
        enemy = nearest_enemy(world, table, unit, allowed)[0]
        if enemy == NOBODY:
            break
        allowed &= ~(1 << enemy)
        stands = 1 - out * (enemy == option.target)
        follow_up = max(follow_up, stands * _threat(world, table, unit, enemy, ap))
        if table.rules.depth >= REPLIES_FROM_DEPTH:
            enemy_ap = ACTIVATION_AP - model_of(world, enemy).delay
            reply = max(reply, stands * _threat(world, table, enemy, unit, enemy_ap))
    return follow_up, reply


@kernel
def _look_ahead(
    world: Record, table: Table, unit: int, option: Record, mask: Record, is_leading: bool
) -> None:
    """The model is put where the option leaves it, and then put back."""
    model, order, start, before = (
        model_of(world, unit),
        option.deed,
        place(world, unit),
        _patch_of(world, table, unit),
    )
    ap = (
        0
        if order == Order.HOLD
        else world.ap - cost_of(world, table, unit, order, mask) + (order == Order.PUSH)
    )
    put(world, unit, complex(option.x, option.y))
    swing, out = _own_swing(world, table, unit, option)
    option.patch, as_it_is = _patch_of(world, table, unit), (model.reload, model.delay, model.hidden)
    _imagine(table, unit, order, model)
    follow_up, reply = _what_follows(world, table, unit, option, ap, out)
    model.reload, model.delay, model.hidden = as_it_is
    put(world, unit, start)
    gain = _patch_value(option.patch, order, is_leading) - _patch_value(before, order, is_leading)
    note(option, Factor.SWING, NODE_SHARE * SWING_SHARE * swing)
    note(option, Factor.FOLLOW_UP, NODE_SHARE * FOLLOW_UP_SHARE * follow_up)
    note(option, Factor.PATCH, NODE_SHARE * clamp(gain, -MOST_PATCH_GAIN, MOST_PATCH_GAIN))
    note(option, Factor.REPLY, 0.0 - NODE_SHARE * reply)
    for factor in range(Factor.SWING.value, len(option.factors)):
        option.final += option.factors[factor]
    table.desk.transitions[before, option.patch] += 1


@kernel
def _imagine(table: Table, unit: int, order: int, model: Record) -> None:
    """What the order does to its own model for certain."""
    weapon = profile_of(table, unit).ranged
    if among(SHOTS, order):
        model.reload, model.hidden = (
            trait(weapon, Trait.RELOAD),
            model.hidden and not trait(weapon, Trait.LOUD),
        )
    model.reload -= order == Order.RELOAD
    model.delay += order == Order.PUSH
    model.hidden |= order == Order.HIDE


@routine
def choose(world: Record, table: Table, unit: int, mask: Record) -> Record:
    """The best option. An only one needs no second look."""
    list_options(world, table, unit, mask)
    option, is_leading = _new_option(), vp_margin(world, table, side_of(table, unit)) > 0
    for number in range(
        min(table.rules.beam, world.option_count) if table.rules.depth and world.option_count > 1 else 0
    ):
        copy_record_start(option, world.options[number], _OPTION_BYTES)
        _look_ahead(world, table, unit, option, mask, is_leading)
        rank(world, option, number)
    return world.options[0]
