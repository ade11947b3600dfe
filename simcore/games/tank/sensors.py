"""Kernels for what a program can read, and for what is only shown."""

import math
from typing import Any

from simcore.game import NOBODY, Record
from simcore.games.tank.hull import direction, is_enemy, square_between, tank_of, tell_once, wall
from simcore.games.tank.state import (
    HEIGHT,
    NARROWEST,
    NOTHING_SEEN,
    USUAL_HALF_WIDTH,
    WIDEST,
    WIDTH,
    Event,
    Reading,
)
from simcore.jit.angles import small_cosine
from simcore.jit.tools import clamp, kernel, unsigned

USUAL_COSINE = math.cos(math.radians(USUAL_HALF_WIDTH))
ON_THE_EDGE = 1e-9
"""A cosine this near the beam's is settled by the arc cosine, whose rounding decides JRobots' matches."""


@kernel
def fill_sensors(world: Record, rules: Record, unit: int, values: Any) -> None:
    tank = tank_of(world, unit)
    values[Reading.X.value] = tank.x
    values[Reading.Y.value] = tank.y
    values[Reading.HEADING.value] = tank.heading
    values[Reading.ENERGY.value] = tank.energy
    values[Reading.SPEED.value] = tank.speed
    values[Reading.RELOAD.value] = tank.reload
    values[Reading.TRAVEL_LEFT.value] = tank.travel_left
    values[Reading.TURN_LEFT.value] = tank.turn_left
    values[Reading.HIT.value] = tank.hit
    values[Reading.HIT_BEARING.value] = tank.hit_bearing
    values[Reading.TICK.value] = world.turn
    values[Reading.WALL.value] = wall(tank)
    values[Reading.ARENA_WIDTH.value] = WIDTH
    values[Reading.ARENA_HEIGHT.value] = HEIGHT
    values[Reading.ENEMIES.value] = tank.enemies


@kernel
def sense(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> float:
    tank = tank_of(world, unit)
    if code >= Reading.SCAN:
        half_width = clamp(b, NARROWEST, WIDEST) if rules.focused_scans else USUAL_HALF_WIDTH
        found, distance = _nearest_in_beam(world, rules, unit, a, half_width)
        if code == Reading.SCAN:
            _note_beam(world, unit, a, half_width, distance)
            if not rules.focused_scans:
                if b != half_width:
                    tell_once(world, Event.FIXED_BEAM.value, unit, 0.0)
            elif found != NOBODY:
                _report(tank, tank_of(world, found))
        return distance
    if code == Reading.SCANNED_HEADING:
        return float(tank.scanned_heading)
    return float(tank.scanned_speed if code == Reading.SCANNED_SPEED else tank.scanned_energy)


@kernel
def _nearest_in_beam(
    world: Record, rules: Record, unit: int, angle: float, half_width: float
) -> tuple[int, float]:
    tank = tank_of(world, unit)
    beam_x, beam_y = (tank.ahead_x, tank.ahead_y) if angle == tank.heading else direction(rules, angle)
    cosine = USUAL_COSINE if half_width == USUAL_HALF_WIDTH else small_cosine(half_width)
    found, nearest = NOBODY, NOTHING_SEEN
    for other in range(world.tanks):
        if is_enemy(world, rules, unit, other):
            dx, dy = tank_of(world, other).x - tank.x, tank_of(world, other).y - tank.y
            distance = math.sqrt(dx * dx + dy * dy)
            inside = beam_x * dx + beam_y * dy - cosine * distance
            if inside > -ON_THE_EDGE * distance and (found == NOBODY or distance < nearest):
                is_clear = inside > ON_THE_EDGE * distance
                if is_clear or _angle_between(beam_x, beam_y, dx / distance, dy / distance) < half_width:
                    found, nearest = other, distance
    return found, nearest


@kernel
def _angle_between(ax: float, ay: float, bx: float, by: float) -> float:
    return math.degrees(math.acos(clamp(ax * bx + ay * by, -1.0, 1.0)))


@kernel
def _note_beam(world: Record, unit: int, angle: float, half_width: float, distance: float) -> None:
    if world.scan_count < len(world.scans):
        scan = world.scans[unsigned(world.scan_count)]
        world.scan_count += 1
        scan.unit, scan.angle, scan.half_width, scan.distance = unit, angle, half_width, distance


@kernel
def _report(tank: Record, found: Record) -> None:
    tank.scanned_heading, tank.scanned_speed, tank.scanned_energy = found.heading, found.speed, found.energy


@kernel
def observe(world: Record, rules: Record, view: Record) -> None:
    for unit in range(world.tanks):
        tank, shown, least = tank_of(world, unit), view.units[unsigned(unit)], math.inf
        for other in range(world.tanks):
            if is_enemy(world, rules, unit, other):
                least = min(least, square_between(tank, tank_of(world, other)))
        shown.wall = wall(tank)
        shown.enemy_distance = math.sqrt(least) if tank.alive and least < math.inf else math.nan
