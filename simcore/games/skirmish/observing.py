"""Kernels for what a learner is shown: the observation and the action mask."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish.combat import can_attack
from simcore.games.skirmish.geometry import forward, length, to_local
from simcore.games.skirmish.state import ALLY_SLOTS, ENEMY_SLOTS, OBSERVATION_SIZE, SLOTS
from simcore.games.skirmish.units import (
    allies_of,
    among,
    enemies_of,
    fighter_of,
    nearest,
    offset_to,
    unit_of,
    within,
    without,
)
from simcore.jit.memory import fill_bytes
from simcore.jit.tools import clamp, kernel, unsigned

PER_SECOND, PER_METRE = 1 / 10, 1 / 50
_HP, _MANA, _RELOAD, _COOLDOWNS, _SPEED, _AIM_SINE, _AIM_COSINE = 0, 1, 2, 3, 11, 12, 13
_ENEMIES, _ENEMY_SIZE, _ALLIES, _ALLY_SIZE = 14, 6, 44, 5


@kernel
def _ratio(part: float, whole: float) -> float:
    return min(part / whole, 1.0) if whole > 0 else 0.0


@kernel
def write_observation(world: Record, rules: Record, unit: int, out: Record) -> None:
    body, fighter = unit_of(world, unit), fighter_of(rules, unit)
    fill_bytes(out, 0, OBSERVATION_SIZE * out.itemsize, 0)
    out[_HP], out[_MANA] = _ratio(body.hp, fighter.max_hp), _ratio(body.mana, fighter.max_mana)
    out[_RELOAD] = min(body.reload * PER_SECOND, 1.0)
    for slot in range(SLOTS):
        out[_COOLDOWNS + slot] = min(body.cooldowns[slot] * PER_SECOND, 1.0)
    out[_SPEED] = _ratio(length(body.vx, body.vz), fighter.speed)
    aim_x, aim_z = forward(body.aim)
    right, behind = to_local(body.ahead_x, body.ahead_z, aim_x, aim_z)
    out[_AIM_SINE], out[_AIM_COSINE] = right, -behind
    rest, place = enemies_of(world, rules, unit), _ENEMIES
    while rest and place < _ENEMIES + ENEMY_SLOTS * _ENEMY_SIZE:
        other = nearest(world, unit, rest)
        _write_other(world, rules, unit, other, out, place)
        out[unsigned(place + _ALLY_SIZE)] = within(world, unit, other, fighter.range)
        rest, place = without(rest, other), place + _ENEMY_SIZE
    rest, place = allies_of(world, rules, unit), _ALLIES
    while rest and place < _ALLIES + ALLY_SLOTS * _ALLY_SIZE:
        other = nearest(world, unit, rest)
        _write_other(world, rules, unit, other, out, place)
        rest, place = without(rest, other), place + _ALLY_SIZE


@kernel
def _write_other(world: Record, rules: Record, unit: int, other: int, out: Record, place: int) -> None:
    body, (dx, dz) = unit_of(world, unit), offset_to(world, unit, other)
    x, z = to_local(body.ahead_x, body.ahead_z, dx, dz)
    out[unsigned(place)] = 1
    out[unsigned(place + 1)] = clamp(x * PER_METRE, -1.0, 1.0)
    out[unsigned(place + 2)] = clamp(z * PER_METRE, -1.0, 1.0)
    out[unsigned(place + 3)] = min(math.sqrt(dx * dx + dz * dz) * PER_METRE, 1.0)
    out[unsigned(place + 4)] = _ratio(unit_of(world, other).hp, fighter_of(rules, other).max_hp)


@kernel
def write_mask(world: Record, rules: Record, unit: int, mask: Record, enemies: Record) -> None:
    """And into `enemies`, the unit in each enemy slot, or NOBODY."""
    rest = enemies_of(world, rules, unit)
    for slot in range(ENEMY_SLOTS):
        other = nearest(world, unit, rest)
        enemies[slot], mask[slot] = other, other != NOBODY and can_attack(world, rules, unit, other)
        rest = without(rest, other)
    body, costs = unit_of(world, unit), fighter_of(rules, unit).costs
    mana = body.mana if among(world.living, unit) else np.float32(-1)
    for slot in range(SLOTS):
        mask[ENEMY_SLOTS + slot] = (body.cooldowns[slot] <= 0) & (costs[slot] <= mana)
