"""The kernels that the engine calls: one tick of a match, from the orders to the last tank standing."""

import math

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.tank.driving import collide, drive
from simcore.games.tank.gunnery import fly, shoot
from simcore.games.tank.hull import is_enemy, log, point, side_of, square_between, tank_of
from simcore.games.tank.sensors import fill_sensors, observe, sense
from simcore.games.tank.situations import settle
from simcore.games.tank.state import (
    CLASSIC_STARTS,
    FULL_ENERGY,
    HEIGHT,
    RELOADED,
    WIDTH,
    Event,
    Method,
    Order,
)
from simcore.jit.angles import FULL_TURN, wrap
from simcore.jit.streams import draw, game_stream
from simcore.jit.tools import kernel

__all__ = [
    "advance",
    "begin_frame",
    "fill_sensors",
    "next_unit",
    "observe",
    "reset",
    "sense",
    "settle",
    "take_order",
]

START_MARGIN = 50.0
STARTS_APART = 150.0


@kernel
def reset(world: Record, rules: Record, seed: int) -> None:
    world.dice = game_stream(seed)
    for side in rules.sides:
        world.tanks += side != NOBODY
    if rules.random_starts:
        while not _scatter(world):
            pass
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        if not rules.random_starts:
            tank.x, tank.y = CLASSIC_STARTS[unit]
        point(rules, tank, draw(world) * FULL_TURN if rules.random_starts else 0.0)
        tank.last_x, tank.last_y, tank.gun = tank.x, tank.y, tank.heading
        tank.energy, tank.alive, tank.deed = FULL_ENERGY, True, NOBODY
    _count_enemies(world, rules)


@kernel
def _scatter(world: Record) -> bool:
    """Whether all are far enough apart. Drawing all afresh after a failure gives each the same odds."""
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        tank.x = START_MARGIN + draw(world) * (WIDTH - 2 * START_MARGIN)
        tank.y = START_MARGIN + draw(world) * (HEIGHT - 2 * START_MARGIN)
        for other in range(unit):
            if square_between(tank, tank_of(world, other)) < STARTS_APART * STARTS_APART:
                return False
    return True


@kernel
def begin_frame(world: Record, rules: Record) -> None:
    world.scan_count = 0
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        tank.travel_asked, tank.turn_asked, tank.fire_asked = 0.0, 0.0, False


@kernel
def next_unit(world: Record, rules: Record, previous: int) -> int:
    for unit in range(previous + 1, world.tanks):
        if tank_of(world, unit).alive:
            return unit
    return NOBODY


@kernel
def take_order(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> None:
    tank = tank_of(world, unit)
    if code == Order.MOVE:
        tank.travel_asked += a
    elif code == Order.TURN:
        tank.turn_asked += a
    elif code == Order.FIRE:
        tank.fire_asked, tank.gun = True, tank.heading if math.isnan(a) else a
    elif code == Order.TURN_TO:
        tank.turn_left, tank.turn_asked = 0.0, wrap(a - tank.heading)
    elif code == Order.STOP:
        tank.travel_left = tank.travel_asked = tank.turn_left = tank.turn_asked = 0.0


@kernel
def advance(world: Record, rules: Record) -> None:
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        tank.hit, tank.deed = 0.0, 0 if tank.alive else NOBODY
        if tank.alive:
            if tank.fire_asked and tank.reload == 0:
                shoot(world, rules, unit)
            drive(world, rules, unit)
            if tank.deed == 0 and tank.fire_asked and tank.reload > 0:
                tank.deed = RELOADED
    if rules.solid:
        collide(world)
    fly(world, rules)
    if _count_the_cost(world, rules):
        _count_enemies(world, rules)
        _end_if_one_side_is_left(world, rules)
    world.turn += 1
    if world.ending == ONGOING and world.turn >= rules.max_turns:
        _end(world, Method.TIME_LIMIT.value, NOBODY)


@kernel
def _count_the_cost(world: Record, rules: Record) -> bool:
    """Whether any tank died."""
    drain, died = rules.drain if world.turn >= rules.drain_from else 0.0, False
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        if tank.alive:
            tank.reload = max(tank.reload - 1, 0)
            tank.energy = min(tank.energy, FULL_ENERGY) - drain
            if tank.energy <= 0:
                tank.alive, tank.speed, died = False, 0.0, True
                log(world, Event.DEATH.value, unit, NOBODY, 0.0)
    return died


@kernel
def _count_enemies(world: Record, rules: Record) -> None:
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        tank.enemies = 0
        for other in range(world.tanks):
            tank.enemies += is_enemy(world, rules, unit, other)


@kernel
def _end_if_one_side_is_left(world: Record, rules: Record) -> None:
    survivor = next_unit(world, rules, NOBODY)
    if survivor == NOBODY:
        _end(world, Method.NO_SURVIVOR.value, NOBODY)
    elif tank_of(world, survivor).enemies == 0:
        world.winner = side_of(rules, survivor)
        _end(world, Method.ELIMINATION.value, survivor)


@kernel
def _end(world: Record, method: int, survivor: int) -> None:
    world.ending = method
    log(world, Event.END.value, survivor, NOBODY, 0.0)
