"""Kernels that find units, and measure between them."""

import math

from simcore.game import NOBODY, Record
from simcore.games.skirmish.geometry import bearing, lead_time, line_of_sight
from simcore.games.skirmish.state import Who
from simcore.jit.tools import kernel, lowest_bit, real, signed, unsigned


@kernel
def unit_of(world: Record, unit: int) -> Record:
    return world.units[unsigned(unit)]


@kernel
def fighter_of(rules: Record, unit: int) -> Record:
    return rules.fighters[unsigned(unit)]


@kernel
def among(units: int, unit: int) -> bool:
    """NOBODY is in no set."""
    return bool((signed(units) << 1 >> (unit + 1)) & 1)


@kernel
def without(units: int, unit: int) -> int:
    return units if unit == NOBODY else units & ~(1 << unit)


@kernel
def enemies_of(world: Record, rules: Record, unit: int) -> int:
    """The living ones, as with all such sets."""
    return signed(world.living & ~fighter_of(rules, unit).team)


@kernel
def allies_of(world: Record, rules: Record, unit: int) -> int:
    return without(world.living & fighter_of(rules, unit).team, unit)


@kernel
def offset_to(world: Record, unit: int, other: int) -> tuple[float, float]:
    one, two = unit_of(world, unit), unit_of(world, other)
    return two.x - one.x, two.z - one.z


@kernel
def square_between(world: Record, unit: int, other: int) -> float:
    dx, dz = offset_to(world, unit, other)
    return dx * dx + dz * dz


@kernel
def within(world: Record, unit: int, other: int, reach: float) -> bool:
    return square_between(world, unit, other) <= reach * reach


@kernel
def in_sight(world: Record, rules: Record, unit: int, other: int) -> bool:
    one, two = unit_of(world, unit), unit_of(world, other)
    return line_of_sight(rules, one.x, one.z, two.x, two.z)


@kernel
def bearing_of(world: Record, unit: int, other: int) -> float:
    dx, dz = offset_to(world, unit, other)
    return bearing(dx, dz)


@kernel
def lead_yaw(world: Record, unit: int, other: int, speed: float) -> float:
    (dx, dz), target = offset_to(world, unit, other), unit_of(world, other)
    time = lead_time(dx, 0.0, dz, target.vx, 0.0, target.vz, speed)
    return bearing(dx + target.vx * time, dz + target.vz * time)


@kernel
def nearest(world: Record, unit: int, candidates: int) -> int:
    """Ties go by roster order. NOBODY if there are no candidates."""
    found, least = NOBODY, math.inf
    while candidates:
        other = lowest_bit(candidates)
        square = square_between(world, unit, other)
        if square < least:
            found, least = other, square
        candidates &= candidates - 1
    return found


@kernel
def kth_nearest(world: Record, unit: int, candidates: int, k: int) -> int:
    """The nearest is 0."""
    found = NOBODY
    for _ in range(k + 1):
        found = nearest(world, unit, candidates)
        candidates = without(candidates, found)
    return found


@kernel
def weakest(world: Record, candidates: int) -> int:
    found, least = NOBODY, math.inf
    while candidates:
        other = lowest_bit(candidates)
        if unit_of(world, other).hp < least:
            found, least = other, unit_of(world, other).hp
        candidates &= candidates - 1
    return found


@kernel
def nearest_enemy(world: Record, rules: Record, unit: int) -> int:
    return nearest(world, unit, enemies_of(world, rules, unit))


@kernel
def whom(world: Record, rules: Record, unit: int, who: int, k: float) -> int:
    """The unit that a bot means by `who`, or by `who(k)`; or NOBODY."""
    if who == Who.SELF:
        return unit
    if who == Who.WEAKEST:
        return weakest(world, enemies_of(world, rules, unit))
    if not 0 <= k < world.headcount:
        return NOBODY
    candidates = enemies_of(world, rules, unit) if who == Who.ENEMY else allies_of(world, rules, unit)
    return kth_nearest(world, unit, candidates, signed(k))


@kernel
def health_of(world: Record, rules: Record, unit: int) -> float:
    """As a share of its full health."""
    return real(unit_of(world, unit).hp) / real(fighter_of(rules, unit).max_hp)
