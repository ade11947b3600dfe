"""Kernels for a world's start and for one tick, whoever gives the orders."""

import math
from typing import Any

from simcore.game import NOBODY, Record
from simcore.games.skirmish.combat import DONE, attack, cast, is_on_self
from simcore.games.skirmish.geometry import line_of_sight, wrapped
from simcore.games.skirmish.health import ZERO, clear_effects, deliver_over_time, wear_buffs
from simcore.games.skirmish.movement import accelerate, in_a_box, move, steer, within_bounds
from simcore.games.skirmish.shots import fly_shots
from simcore.games.skirmish.state import MOST_UNITS, WORLD, Drive, Method
from simcore.games.skirmish.units import among, fighter_of, unit_of
from simcore.jit.memory import copy_record_start, count_down, zero
from simcore.jit.streams import draw, game_stream
from simcore.jit.tools import kernel, likely, lowest_bit, signed, unsigned

_JITTER_TRIES = 16
_BEFORE_UNITS = dict(WORLD.fields or ())["units"][1]
_UNIT_BYTES = WORLD["units"].base.itemsize


@kernel
def lay_out(world: Record, rules: Record, seed: int) -> None:
    """Every unit at its start. The world's counts and clock must be 0."""
    world.dice = game_stream(seed)
    while world.headcount < MOST_UNITS and rules.sides[world.headcount] != NOBODY:
        unit = world.headcount
        x, z = _start_of(world, rules, fighter_of(rules, unit))
        spawn(world, rules, unit, x, z)


@kernel
def _start_of(world: Record, rules: Record, fighter: Record) -> tuple[float, float]:
    """Jitter never puts a unit into a box, or on its other side."""
    if rules.varied and rules.jitter > 0:
        for _ in range(_JITTER_TRIES):
            dx, dz = rules.jitter * (2 * draw(world) - 1), rules.jitter * (2 * draw(world) - 1)
            x, z = within_bounds(rules, fighter.start_x + dx, fighter.start_z + dz, fighter.radius)
            if not in_a_box(rules, x, z, fighter.radius) and line_of_sight(
                rules, fighter.start_x, fighter.start_z, x, z
            ):
                return x, z
    return fighter.start_x, fighter.start_z


@kernel
def spawn(world: Record, rules: Record, unit: int, x: float, z: float) -> None:
    """Put a unit there afresh: whole, at rest, and with no orders."""
    body, fighter = unit_of(world, unit), fighter_of(rules, unit)
    zero(body)
    world.headcount, world.living = max(world.headcount, unit + 1), world.living | 1 << unit
    body.x = body.x_before = x
    body.z = body.z_before = z
    body.ahead_x, body.ahead_z = fighter.start_ahead_x, fighter.start_ahead_z
    body.aim = body.aim_asked = fighter.start_yaw
    body.hp, body.mana, body.deed = fighter.max_hp, fighter.max_mana, NOBODY
    clear_effects(body)
    drop_orders(body)


@kernel
def drop_orders(body: Record) -> None:
    body.drive, body.aim_is_set = Drive.HOLD.value, False
    body.mark = body.target = body.slot = body.slot_target = body.attack_result = body.cast_result = NOBODY


@kernel
def push_stick(body: Record, x: float, z: float) -> None:
    """One that is longer than 1 is cut to that."""
    if not likely(x * x + z * z < math.inf):
        size = max(abs(x), abs(z))
        x, z = x / size, z / size
    share = 1 / math.sqrt(max(x * x + z * z, 1.0))
    body.drive, body.mark, body.drive_x, body.drive_z = Drive.STICK.value, NOBODY, x * share, z * share


@kernel
def take_policy_action(
    body: Record, x: float, z: float, aim: float, pitch: float, target: int, slot: int
) -> None:
    """The policy drive. The target and the slot may be NOBODY."""
    push_stick(body, x, z)
    body.aim_asked, body.aim_is_set, body.pitch = wrapped(aim), True, pitch
    body.target = body.slot_target = target
    body.slot, body.attack_result, body.cast_result = slot, NOBODY, NOBODY


@kernel
def tick(world: Record, rules: Record) -> None:
    """Its events join those that the world already holds."""
    begin_tick(world, rules, world.headcount)
    finish_tick(world, rules, world.headcount)


@kernel
def begin_tick(world: Record, rules: Record, headcount: int) -> None:
    """Each phase covers all units before the next begins. With a constant headcount, the loops unroll."""
    standing = world.living
    for unit in range(headcount):
        if among(standing, unit):
            steer(world, rules, unit)
    for unit in range(headcount):
        if among(standing, unit):
            accelerate(world, rules, unit)


@kernel
def finish_tick(world: Record, rules: Record, headcount: int) -> None:
    standing, casters = world.living, 0
    for unit in range(headcount):
        body = unit_of(world, unit)
        if among(standing, unit):
            move(world, rules, unit)
            casters |= (body.slot != NOBODY) << unit
        else:
            body.vx = body.vz = 0.0
        _recover(body, fighter_of(rules, unit), rules.dt)
    _attack_all(world, rules, standing, headcount)
    if casters:
        _cast_all(world, rules, casters, standing)
    for unit in range(headcount):
        if unit_of(world, unit).affected:
            deliver_over_time(world, rules, unit)
    if world.shot_count:
        fly_shots(world, rules)
    world.turn += 1


@kernel
def _recover(body: Record, fighter: Record, dt: Any) -> None:
    body.reload = max(body.reload - dt, ZERO)
    count_down(body.cooldowns, dt)
    body.mana = min(body.mana + fighter.mana_regen * dt, fighter.max_mana)
    if body.affected:
        wear_buffs(body, dt)


@kernel
def _attack_all(world: Record, rules: Record, standing: int, headcount: int) -> None:
    for unit in range(headcount):
        body = unit_of(world, unit)
        if body.target != NOBODY:
            result = attack(world, rules, unit, signed(body.target), standing)
            if body.attack_result != DONE:  # A success stands until the next order.
                body.attack_result = result


@kernel
def _cast_all(world: Record, rules: Record, casters: int, standing: int) -> None:
    """Those at enemies, and then those on self, which a unit that has just died cannot make."""
    for on_self in (False, True):
        rest, counted = casters, world.living if on_self else standing
        while rest:
            unit = lowest_bit(rest)
            body, rest = unit_of(world, unit), rest & (rest - 1)
            if is_on_self(rules, unit, body.slot) == on_self:
                result = cast(world, rules, unit, signed(body.slot), signed(body.slot_target), counted)
                if body.cast_result != DONE:
                    body.cast_result = result


@kernel
def end_if_over(world: Record, rules: Record) -> None:
    """For a world of two teams."""
    first_team = fighter_of(rules, 0).team
    if world.living & first_team and world.living & ~first_team:
        if world.turn >= rules.max_turns:
            world.ending = Method.TIME_LIMIT.value
    elif world.living:
        world.ending, world.winner = Method.ELIMINATION.value, rules.sides[unsigned(lowest_bit(world.living))]
    else:
        world.ending = Method.NO_SURVIVOR.value


@kernel
def copy_world(target: Record, source: Record) -> None:
    """Snapshot, restore and fork. Most of a world is spare room, so only what is in use is copied."""
    copy_record_start(target, source, _BEFORE_UNITS + source.headcount * _UNIT_BYTES)
    for number in range(signed(source.shot_count)):
        target.shots[unsigned(number)] = source.shots[unsigned(number)]
    for number in range(signed(source.event_count)):
        target.events[unsigned(number)] = source.events[unsigned(number)]
