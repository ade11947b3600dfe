"""Kernels for a planner's view of the game: its actions, policies, tactics and evaluator.

An action is a `Move`, a unit to attack and a slot to cast; the last two may be NOBODY.
It is held for a window.
"""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish.combat import DONE, can_attack, readiness
from simcore.games.skirmish.state import ENEMY_SLOTS, SLOTS, Drive, Move, Tactic
from simcore.games.skirmish.ticking import drop_orders
from simcore.games.skirmish.units import (
    among,
    bearing_of,
    enemies_of,
    fighter_of,
    health_of,
    kth_nearest,
    nearest,
    nearest_enemy,
    unit_of,
    weakest,
    within,
    without,
)
from simcore.jit.tools import bit_count, kernel, lowest_bit, quotient, signed, unsigned
from simcore.search.records import Policy

MOVES = len(Move)
THREAT_RANGE = 1.5
"""RETREAT is legal while an enemy is within this much of its own range."""
_HOLD, _TOWARD, _AWAY = Move.HOLD.value, Move.N.value, Move.S.value
_D = math.sqrt(0.5)
_STICKS = np.array([(0, 0), (0, -1), (_D, -_D), (1, 0), (_D, _D), (0, 1), (-_D, _D), (-1, 0), (-_D, -_D)])


@kernel
def _attackable(world: Record, rules: Record, unit: int) -> int:
    """The set of enemies that the mask allows."""
    rest, allowed = enemies_of(world, rules, unit), 0
    for _ in range(ENEMY_SLOTS):
        if rest == 0 or unit_of(world, unit).reload > 0:
            break
        other = nearest(world, unit, rest)
        allowed |= can_attack(world, rules, unit, other) << other
        rest = without(rest, other)
    return allowed


@kernel
def castable(world: Record, rules: Record, unit: int) -> int:
    allowed = 0
    for slot in range(SLOTS):
        allowed |= (readiness(world, rules, unit, slot) == DONE) << slot
    return allowed


@kernel
def action_count(world: Record, rules: Record, unit: int) -> int:
    if not among(world.living, unit):
        return 1
    return (
        MOVES
        * (1 + bit_count(_attackable(world, rules, unit)))
        * (1 + bit_count(castable(world, rules, unit)))
    )


@kernel
def legal_action(world: Record, rules: Record, unit: int, number: int) -> tuple[int, int, int]:
    """Of `action_count` in all. The first is the no-op; moves vary fastest, then targets."""
    targets, slots = _attackable(world, rules, unit), castable(world, rules, unit)
    rest, choices = quotient(number, MOVES), 1 + bit_count(targets)
    cast = quotient(rest, choices)
    for _ in range(cast - 1):
        slots &= slots - 1
    target = kth_nearest(world, unit, targets, rest - cast * choices - 1)
    return number - rest * MOVES, target, lowest_bit(slots) if cast else NOBODY


@kernel
def take_action(world: Record, rules: Record, unit: int, move: int, target: int, slot: int) -> None:
    """It aims and casts at its target, or else at the nearest enemy; and N is toward that one."""
    body = unit_of(world, unit)
    drop_orders(body)
    focus = nearest_enemy(world, rules, unit) if target == NOBODY else target
    body.target, body.slot, body.slot_target = target, slot, focus
    step_about(body, move, focus)
    if focus != NOBODY:
        body.aim_asked = bearing_of(world, unit, focus)


@kernel
def step_about(body: Record, move: int, mark: int) -> None:
    body.drive, body.mark = Drive.HOLD.value if move == _HOLD or mark == NOBODY else Drive.STEP.value, mark
    body.drive_x, body.drive_z = _STICKS[unsigned(move), 0], _STICKS[unsigned(move), 1]


@kernel
def policy_action(
    world: Record, rules: Record, unit: int, policy: int, chance: float
) -> tuple[int, int, int]:
    """`chance`, in [0, 1), is the caller's own, so that a policy never moves the match's dice."""
    if policy == Policy.RANDOM:
        return legal_action(world, rules, unit, signed(chance * action_count(world, rules, unit)))
    if policy == Policy.IDLE or not among(world.living, unit):
        return _HOLD, NOBODY, NOBODY
    enemy = nearest_enemy(world, rules, unit)
    return _TOWARD, enemy if can_attack(world, rules, unit, enemy) else NOBODY, NOBODY


@kernel
def tactic_orders(world: Record, rules: Record, unit: int, tactic: int) -> tuple[int, int, int]:
    """A move, the unit that it is about, and the unit to attack. No tactic casts."""
    enemies = enemies_of(world, rules, unit)
    mark = weakest(world, enemies) if tactic == Tactic.FOCUS else nearest(world, unit, enemies)
    if tactic == Tactic.RETREAT:
        return _AWAY, mark, NOBODY
    allowed = _attackable(world, rules, unit)
    if tactic == Tactic.HOLD:
        target = nearest(world, unit, allowed)
        return _HOLD, mark if target == NOBODY else target, target
    return (_HOLD, mark, mark) if among(allowed, mark) else (_TOWARD, mark, NOBODY)


@kernel
def take_tactic(world: Record, rules: Record, unit: int, tactic: int) -> None:
    move, mark, target = tactic_orders(world, rules, unit, tactic)
    take_action(world, rules, unit, move, mark, NOBODY)
    unit_of(world, unit).target = target


@kernel
def is_legal_tactic(world: Record, rules: Record, member: int, tactic: int) -> bool:
    """For the team of that unit."""
    enemies, heroes = (
        enemies_of(world, rules, member),
        world.living & fighter_of(rules, member).team,
    )
    if tactic != Tactic.RETREAT:
        return tactic == Tactic.HOLD or enemies != 0
    while enemies and heroes:
        enemy = lowest_bit(enemies)
        if within(world, enemy, nearest(world, enemy, heroes), THREAT_RANGE * fighter_of(rules, enemy).range):
            return True
        enemies &= enemies - 1
    return False


@kernel
def solo_value(world: Record, rules: Record, hero: int) -> float:
    return _value(world, rules, 1 << hero, hero)


@kernel
def team_value(world: Record, rules: Record, member: int) -> float:
    return _value(world, rules, fighter_of(rules, member).team, member)


@kernel
def _value(world: Record, rules: Record, heroes: int, member: int) -> float:
    enemies = ((1 << world.headcount) - 1) & ~fighter_of(rules, member).team
    if not world.living & heroes:
        return -1.0
    if not world.living & enemies:
        return 1.0
    return mean_health(world, rules, heroes) - mean_health(world, rules, enemies)


@kernel
def mean_health(world: Record, rules: Record, units: int) -> float:
    """The dead count as 0."""
    total = 0.0
    for unit in range(world.headcount):
        if among(units, unit):
            total += health_of(world, rules, unit)
    return total / max(bit_count(units), 1)
