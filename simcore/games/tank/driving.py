"""Kernels for turning, driving and collisions."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tank.hull import log, point, square_between, tank_of, wound
from simcore.games.tank.state import (
    HEIGHT,
    MOST_TANKS,
    MOVED,
    RADIUS,
    TOP_SPEED,
    TURN_RATE,
    TURNED,
    WIDTH,
    Event,
)
from simcore.jit.tools import clamp, kernel

LONGEST_ORDER = 1e12
"""It outlasts any match, and keeps a sum of orders finite."""
BUMP_COST = 1.0
TOUCHING_SQUARED = (2 * RADIUS) ** 2


@kernel
def drive(world: Record, rules: Record, unit: int) -> None:
    tank = tank_of(world, unit)
    turn, tank.turn_left = _work_off(tank.turn_left + tank.turn_asked, TURN_RATE)
    travel, tank.travel_left = _work_off(tank.travel_left + tank.travel_asked, TOP_SPEED)
    if turn != 0:
        point(rules, tank, tank.heading + turn)
    tank.deed = max(tank.deed, MOVED * (travel != 0) + TURNED * (turn != 0))
    tank.last_x, tank.last_y, tank.speed = tank.x, tank.y, travel
    x, y = tank.x + tank.ahead_x * travel, tank.y + tank.ahead_y * travel
    margin = RADIUS if rules.solid else 0.0
    tank.x, tank.y = clamp(x, margin, WIDTH - margin), clamp(y, margin, HEIGHT - margin)
    if tank.x != x or tank.y != y:
        dx, dy = tank.x - tank.last_x, tank.y - tank.last_y  # It may slide along the wall.
        tank.speed = math.copysign(min(math.sqrt(dx * dx + dy * dy), abs(travel)), travel) + 0.0
        if rules.solid:
            tank.travel_left = 0.0
            wound(tank, BUMP_COST, x - tank.x, y - tank.y)
            log(world, Event.WALL.value, unit, NOBODY, BUMP_COST)


@kernel
def _work_off(outstanding: float, most: float) -> tuple[float, float]:
    """What one tick does of it, and what is left."""
    done = clamp(outstanding, -most, most)
    return done, clamp(outstanding - done, -LONGEST_ORDER, LONGEST_ORDER)


@kernel
def collide(world: Record) -> None:
    """Undo moves until no hulls overlap. Each pass judges all pairs alike, so no tank gains by its number."""
    charged = 0
    while True:
        undone = 0
        for one in range(world.tanks):
            for other in range(one + 1, world.tanks):
                if overlap(tank_of(world, one), tank_of(world, other)):
                    at_fault = _at_fault(world, one, other)
                    undone |= at_fault
                    pair = 1 << (one * MOST_TANKS + other)
                    if not charged & pair:
                        charged |= pair
                        _ram(world, one, other, at_fault)
        if not undone:
            return
        for unit in range(world.tanks):
            if undone & (1 << unit):
                _put_back(tank_of(world, unit))


@kernel
def overlap(tank: Record, other: Record) -> bool:
    return bool(square_between(tank, other) < TOUCHING_SQUARED and tank.alive and other.alive)


@kernel
def _at_fault(world: Record, one: int, other: int) -> int:
    """A bit for each of the two that drove toward the other; failing that, for each that moved at all."""
    first, second = tank_of(world, one), tank_of(world, other)
    closing = _drove_at(first, second) << one | _drove_at(second, first) << other
    return int(closing if closing else _has_moved(first) << one | _has_moved(second) << other)


@kernel
def _drove_at(tank: Record, other: Record) -> int:
    toward_x, toward_y = other.last_x - tank.last_x, other.last_y - tank.last_y
    return int((tank.x - tank.last_x) * toward_x + (tank.y - tank.last_y) * toward_y > 0)


@kernel
def _has_moved(tank: Record) -> int:
    return int(tank.x != tank.last_x or tank.y != tank.last_y)


@kernel
def _ram(world: Record, one: int, other: int, at_fault: int) -> None:
    first, second = tank_of(world, one), tank_of(world, other)
    dx, dy = second.x - first.x, second.y - first.y
    wound(first, BUMP_COST, dx, dy)
    wound(second, BUMP_COST, -dx, -dy)
    if at_fault & (1 << one):
        log(world, Event.RAM.value, one, other, BUMP_COST)
    if at_fault & (1 << other):
        log(world, Event.RAM.value, other, one, BUMP_COST)


@kernel
def _put_back(tank: Record) -> None:
    tank.x, tank.y = tank.last_x, tank.last_y
    tank.speed = tank.travel_left = 0.0
