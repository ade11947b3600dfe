"""Kernels for one tank: which it is, where it points, and its wounds."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tank.state import HEIGHT, WIDTH
from simcore.jit.angles import unit_vector
from simcore.jit.events import add_event
from simcore.jit.tools import kernel, unsigned


@kernel
def tank_of(world: Record, unit: int) -> Record:
    return world.units[unsigned(unit)]


@kernel
def side_of(rules: Record, unit: int) -> int:
    return int(rules.sides[unsigned(unit)])


@kernel
def is_enemy(world: Record, rules: Record, unit: int, other: int) -> bool:
    """Of `unit`, and still on the field."""
    return bool(side_of(rules, other) != side_of(rules, unit) and tank_of(world, other).alive)


@kernel
def direction(rules: Record, degrees: float) -> tuple[float, float]:
    """JRobots' matches can turn on the last digit, so classic rules work it out as JRobots does."""
    if rules.exact_quarters:
        return unit_vector(degrees)
    radians = math.radians(degrees)
    return math.cos(radians), math.sin(radians)


@kernel
def point(rules: Record, tank: Record, heading: float) -> None:
    tank.heading = heading
    tank.ahead_x, tank.ahead_y = direction(rules, heading)


@kernel
def square_between(tank: Record, other: Record) -> float:
    """Of the distance between their centres."""
    dx, dy = other.x - tank.x, other.y - tank.y
    return float(dx * dx + dy * dy)


@kernel
def wall(tank: Record) -> float:
    return float(min(min(tank.x, WIDTH - tank.x), min(tank.y, HEIGHT - tank.y)))


@kernel
def wound(tank: Record, damage: float, from_x: float, from_y: float) -> None:
    """(from_x, from_y) points from the tank toward the cause."""
    tank.energy -= damage
    tank.hit += damage
    tank.hit_bearing = math.degrees(math.atan2(from_y + 0.0, from_x))  # Adding 0 turns -0 into 0.


@kernel
def log(world: Record, kind: int, unit: int, other: int, amount: float, bullet: int = 0) -> None:
    add_event(world, kind, unit, other, amount).bullet = bullet


@kernel
def tell_once(world: Record, kind: int, unit: int, amount: float) -> None:
    """Of a failure that would otherwise fill the log."""
    tank = tank_of(world, unit)
    if not tank.told & (1 << kind):
        tank.told |= 1 << kind
        log(world, kind, unit, NOBODY, amount)
