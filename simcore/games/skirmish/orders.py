"""Kernels that turn a bot's commands into the orders that a unit holds for a window."""

import math

from simcore.game import NOBODY, Record
from simcore.games.skirmish.choices import step_about, tactic_orders
from simcore.games.skirmish.combat import ability_in
from simcore.games.skirmish.geometry import seek, wrapped
from simcore.games.skirmish.parts import FARTHEST
from simcore.games.skirmish.state import SLOTS, Drive, Order
from simcore.games.skirmish.ticking import drop_orders, push_stick
from simcore.games.skirmish.units import among, bearing_of, enemies_of, nearest_enemy, unit_of, whom
from simcore.jit.angles import wrap
from simcore.jit.tools import clamp, kernel, routine, signed, unsigned
from simcore.vocabulary import WORDS_FROM

NO_SUCH_SLOT = SLOTS
"""Unlike NOBODY, it is cast, and fails."""
_UNSET = -1
_ON_ITS_LINE = 1e-6
_FARTHEST_GOAL = 100.0 * FARTHEST


@kernel
def open_decision(body: Record) -> None:
    drop_orders(body)
    body.drive, body.deed = _UNSET, Order.HOLD.value


@routine
def note_order(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> None:
    body = unit_of(world, unit)
    if code == Order.AIM:
        _aim(world, rules, unit, a, b)
    elif code == Order.CAST:
        body.slot, body.slot_target = slot_named(rules, unit, a), unit_named(world, rules, unit, b, c)
    elif code == Order.ATTACK or code == Order.KITE:
        _attack(world, rules, unit, unit_named(world, rules, unit, a, b), code == Order.KITE)
    elif code == Order.DODGE:
        if not _dodge(world, rules, unit):
            return
    else:
        _move(world, rules, unit, code, a, b)
    if code != Order.AIM and body.deed != Order.CAST:
        body.deed = code


@routine
def unit_named(world: Record, rules: Record, unit: int, word: float, k: float) -> int:
    return whom(world, rules, unit, signed(word - WORDS_FROM), k)


@kernel
def slot_named(rules: Record, unit: int, word_or_number: float) -> int:
    """The first slot with that ability; NO_SUCH_SLOT if the unit lacks it."""
    if 0 <= word_or_number < SLOTS:
        return signed(word_or_number)
    for slot in range(SLOTS):
        number = ability_in(rules, unit, slot)
        if number != NOBODY and rules.abilities[unsigned(number)].word == word_or_number:
            return slot
    return NO_SUCH_SLOT


@kernel
def _aim(world: Record, rules: Record, unit: int, word_or_angle: float, k: float) -> None:
    body = unit_of(world, unit)
    if not WORDS_FROM <= word_or_angle < 2 * WORDS_FROM:
        body.aim_asked, body.aim_is_set = wrapped(math.radians(wrap(word_or_angle))), True
        return
    other = unit_named(world, rules, unit, word_or_angle, k)
    if other != NOBODY and other != unit:
        body.aim_asked, body.aim_is_set = bearing_of(world, unit, other), True


@kernel
def _attack(world: Record, rules: Record, unit: int, target: int, kiting: bool) -> None:
    """Its own way of moving yields to any move that is given, before it or after."""
    body = unit_of(world, unit)
    body.target = target
    if body.drive == _UNSET or body.drive >= Drive.ENGAGE:
        is_enemy = among(enemies_of(world, rules, unit), target)
        body.drive = _UNSET if not is_enemy else Drive.KITE.value if kiting else Drive.ENGAGE.value
        body.mark = target


@kernel
def _move(world: Record, rules: Record, unit: int, code: int, a: float, b: float) -> None:
    body = unit_of(world, unit)
    if code == Order.HOLD:
        body.drive = Drive.HOLD.value
    elif code == Order.STICK:
        push_stick(body, a, b)
    elif code == Order.STEP:
        step_about(body, signed(a), unit)
        body.mark = NOBODY  # It follows from the attack, which may be yet to come.
    elif code == Order.TACTIC:
        move, mark, body.target = tactic_orders(world, rules, unit, signed(a))
        step_about(body, move, mark)
    elif code == Order.MOVE_TO or code == Order.SEEK or code == Order.ARRIVE:
        body.drive, body.mark = _drive_for(code), NOBODY
        body.drive_x = clamp(a, -_FARTHEST_GOAL, _FARTHEST_GOAL)
        body.drive_z = clamp(b, -_FARTHEST_GOAL, _FARTHEST_GOAL)
    else:
        body.mark = unit_named(world, rules, unit, a, b)
        body.drive = Drive.HOLD.value if body.mark == NOBODY else _drive_for(code)


@kernel
def _drive_for(code: int) -> int:
    if code == Order.MOVE_TO:
        return Drive.GOAL.value
    # From SEEK to EVADE, the orders and the drives are in step.
    return Drive.CHASE.value if code == Order.CHASE else code - Order.SEEK.value + Drive.SEEK.value


@kernel
def incoming(world: Record, rules: Record, unit: int) -> tuple[int, float]:
    """The nearest hostile shot that is closing, or NOBODY; and its distance."""
    body, found, least = unit_of(world, unit), NOBODY, math.inf
    for number in range(signed(world.shot_count)):
        shot = world.shots[unsigned(number)]
        dx, dz = body.x - shot.x, body.z - shot.z
        is_a_threat = shot.team != rules.sides[unsigned(unit)] and dx * shot.vx + dz * shot.vz > 0
        if is_a_threat and dx * dx + dz * dz < least:
            found, least = number, dx * dx + dz * dz
    return found, math.sqrt(least)


@kernel
def _dodge(world: Record, rules: Record, unit: int) -> bool:
    number, _ = incoming(world, rules, unit)
    if number == NOBODY:
        return False
    body, shot = unit_of(world, unit), world.shots[unsigned(number)]
    x, z = seek(-shot.vz, shot.vx)
    side = -1.0 if (body.x - shot.x) * x + (body.z - shot.z) * z < -_ON_ITS_LINE else 1.0
    body.drive, body.mark, body.drive_x, body.drive_z = Drive.RUN.value, NOBODY, side * x, side * z
    return True


@kernel
def close_decision(world: Record, rules: Record, unit: int) -> None:
    """Fill in what the bot left unset, and start counting afresh for its next decision."""
    body = unit_of(world, unit)
    if body.drive == Drive.STEP and body.mark == NOBODY:
        has_target = among(enemies_of(world, rules, unit), body.target)
        body.mark = body.target if has_target else nearest_enemy(world, rules, unit)
    if body.drive == _UNSET:
        body.drive = Drive.HOLD.value
    if not body.aim_is_set and body.deed != NOBODY:  # In a search, nobody looks.
        body.aim_asked = bearing_of(world, unit, nearest_enemy(world, rules, unit))
    body.dealt_before, body.taken_before, body.kills_before = body.dealt, body.taken, body.kills
    body.x_before, body.z_before = body.x, body.z
