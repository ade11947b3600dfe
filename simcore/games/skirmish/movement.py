"""Kernels for driving: from a unit's orders to its desired velocity, and from that to its new place."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish.geometry import (
    SAME_PLACE,
    arrive,
    follow_path,
    from_local,
    length,
    pursue,
    seek,
)
from simcore.games.skirmish.navigation import find_path, on_free_ground
from simcore.games.skirmish.state import MOST_WAYPOINTS, SLOW_RADIUS, WINDOW, Drive, Effect
from simcore.games.skirmish.units import among, fighter_of, in_sight, offset_to, unit_of, within
from simcore.jit.memory import scratch
from simcore.jit.tools import clamp, kernel, likely, real, routine, signed, unsigned

SEARCH_AGAIN = 2.0
"""A goal that moves farther than this from the last one searched gets a new path."""
KITING_RANGE = 0.9
_STUCK = 0.25
"""Of its speed."""
_DEAD_ASTERN = 1e-9

_new_path = scratch(np.dtype([("x", "f4", (MOST_WAYPOINTS,)), ("z", "f4", (MOST_WAYPOINTS,))]))


@kernel
def speed_of(world: Record, rules: Record, unit: int) -> float:
    return real(fighter_of(rules, unit).speed * unit_of(world, unit).strengths[Effect.SPEED.value])


@kernel
def steer(world: Record, rules: Record, unit: int) -> None:
    """Work out its desired velocity. No unit moves until all have done so."""
    body = unit_of(world, unit)
    if likely(body.drive == Drive.STICK):
        body.waypoints = 0
        x, z = from_local(body.ahead_x, body.ahead_z, body.drive_x, body.drive_z)
    else:
        x, z = _way(world, rules, unit)
    speed = speed_of(world, rules, unit)
    body.wish_x, body.wish_z = x * speed, z * speed


@kernel
def _way(world: Record, rules: Record, unit: int) -> tuple[float, float]:
    body, drive = unit_of(world, unit), _drive_now(world, rules, unit)
    if drive == Drive.GOAL:
        return _along_the_path(world, rules, unit, body.drive_x, body.drive_z)
    if drive == Drive.CHASE:
        mark = unit_of(world, body.mark)
        return _along_the_path(world, rules, unit, mark.x, mark.z)
    body.waypoints = 0  # It is leaving its path, which would be stale by the time that it came back.
    if drive == Drive.HOLD:
        return 0.0, 0.0
    if drive == Drive.RUN:
        return body.drive_x, body.drive_z
    if drive == Drive.SEEK or drive == Drive.ARRIVE:
        return arrive(body.drive_x - body.x, body.drive_z - body.z, SLOW_RADIUS * (drive == Drive.ARRIVE))
    return _about_the_mark(world, rules, unit, drive)


@kernel
def _drive_now(world: Record, rules: Record, unit: int) -> int:
    """ENGAGE and KITE are other drives by turns, and one that has lost its mark is HOLD."""
    body, reach = unit_of(world, unit), fighter_of(rules, unit).range
    if body.mark != NOBODY and not among(world.living, body.mark):
        return Drive.HOLD.value
    if body.drive < Drive.ENGAGE:
        return signed(body.drive)
    if body.drive == Drive.KITE and body.reload > 0 and within(world, unit, body.mark, KITING_RANGE * reach):
        return Drive.FLEE.value
    in_reach = within(world, unit, body.mark, reach) and in_sight(world, rules, unit, body.mark)
    return Drive.HOLD.value if in_reach else Drive.CHASE.value


@kernel
def _about_the_mark(world: Record, rules: Record, unit: int, drive: int) -> tuple[float, float]:
    body = unit_of(world, unit)
    (dx, dz), mark = offset_to(world, unit, body.mark), unit_of(world, body.mark)
    if drive == Drive.STEP or drive == Drive.FLEE:
        x, z = seek(dx, dz)
        return (-x, -z) if drive == Drive.FLEE else from_local(x, z, body.drive_x, body.drive_z)
    x, z = pursue(dx, dz, mark.vx, mark.vz, speed_of(world, rules, unit))
    return (x, z) if drive == Drive.PURSUE else (-x, -z)


@routine
def _along_the_path(world: Record, rules: Record, unit: int, x: float, z: float) -> tuple[float, float]:
    """The scripted drive."""
    body = unit_of(world, unit)
    body.goal_x, body.goal_z, body.has_goal = x, z, True
    hand = _handedness(world, rules, unit, x, z)
    if _needs_a_path(world, rules, unit):
        body.searched_x, body.searched_z, body.waypoint = x, z, 0
        body.waypoints = min(
            _route(rules, hand, body.x, body.z, x, z, body.path_x, body.path_z)[0], MOST_WAYPOINTS + 1
        )
    elif body.waypoints <= MOST_WAYPOINTS:
        last = unsigned(body.waypoints - 1)
        body.path_x[last], body.path_z[last] = _standing_room(rules, hand, x, z)
    if body.waypoints == 0:
        return 0.0, 0.0
    way_x, way_z, body.waypoint = follow_path(
        body.x,
        body.z,
        body.path_x,
        body.path_z,
        body.waypoints,
        signed(body.waypoint),
        2 * fighter_of(rules, unit).radius,
    )
    return way_x, way_z


@kernel
def _needs_a_path(world: Record, rules: Record, unit: int) -> bool:
    body = unit_of(world, unit)
    dx, dz = body.goal_x - body.searched_x, body.goal_z - body.searched_z
    is_used_up = body.waypoints > MOST_WAYPOINTS and body.waypoint == MOST_WAYPOINTS - 1
    if body.waypoints == 0 or is_used_up or dx * dx + dz * dz > SEARCH_AGAIN * SEARCH_AGAIN:
        return True
    # A goal can slip behind a box without moving far, and the old path then leads into that box for good.
    is_due = body.bumped and world.turn % WINDOW == 0
    return bool(is_due and length(body.vx, body.vz) < _STUCK * speed_of(world, rules, unit))


@kernel
def _handedness(world: Record, rules: Record, unit: int, to_x: float, to_z: float) -> float:
    """On a symmetric field one side plans half a turn round, so that the grid's ties favour neither.

    But two duellists who mirror each other exactly would then circle a central box for ever.
    """
    body = unit_of(world, unit)
    would_circle = world.headcount == 2 and body.x == -to_x and body.z == -to_z
    return -1.0 if rules.symmetric and rules.sides[unsigned(unit)] & 1 and not would_circle else 1.0


@kernel
def _standing_room(rules: Record, hand: float, x: float, z: float) -> tuple[float, float]:
    if rules.columns == 0:
        return x, z
    x, z = on_free_ground(rules, hand * x, hand * z)
    return hand * x, hand * z


@routine
def _route(
    rules: Record, hand: float, x: float, z: float, to_x: float, to_z: float, path_x: Record, path_z: Record
) -> tuple[int, float]:
    """As `find_path`, but a blocked end gives way to the nearest free cell, and no grid is needed."""
    if rules.columns == 0:
        path_x[0], path_z[0] = to_x, to_z
        return 1, length(to_x - x, to_z - z)
    from_x, from_z = on_free_ground(rules, hand * x, hand * z)
    end_x, end_z = on_free_ground(rules, hand * to_x, hand * to_z)
    count, total = find_path(rules, from_x, from_z, end_x, end_z, path_x, path_z)
    for number in range(min(count, MOST_WAYPOINTS)):
        path_x[number] *= hand
        path_z[number] *= hand
    return count, total + length(from_x - hand * x, from_z - hand * z) + length(
        end_x - hand * to_x, end_z - hand * to_z
    )


@kernel
def path_distance(world: Record, rules: Record, unit: int, other: int) -> float:
    """Infinite where there is no path."""
    body, mark, path = unit_of(world, unit), unit_of(world, other), _new_path()
    hand = _handedness(world, rules, unit, mark.x, mark.z)
    count, total = _route(rules, hand, body.x, body.z, mark.x, mark.z, path.x, path.z)
    return math.inf if count == 0 else 0.0 if other == unit else total


@kernel
def accelerate(world: Record, rules: Record, unit: int) -> None:
    """With `move`, the one integrator, whatever the drive."""
    body, fighter = unit_of(world, unit), fighter_of(rules, unit)
    vx, vz = body.wish_x, body.wish_z
    dx, dz = vx - body.vx, vz - body.vz
    if dx * dx + dz * dz > fighter.boost * fighter.boost:
        share = fighter.boost / length(dx, dz)
        vx, vz = body.vx + dx * share, body.vz + dz * share
    body.vx, body.vz = vx, vz


@kernel
def move(world: Record, rules: Record, unit: int) -> None:
    body, fighter = unit_of(world, unit), fighter_of(rules, unit)
    vx, vz = body.vx, body.vz
    if vx * vx + vz * vz > SAME_PLACE * SAME_PLACE:
        _turn(body, fighter, vx, vz)
    body.aim = body.aim_asked
    x, z, bounds, radius = body.x + vx * rules.dt, body.z + vz * rules.dt, rules.bounds, fighter.radius
    is_inside = (bounds.low_x + radius <= x) & (x <= bounds.high_x - radius)
    is_inside &= (bounds.low_z + radius <= z) & (z <= bounds.high_z - radius)
    if is_inside & (rules.box_count == 0):
        body.x, body.z, body.bumped = x, z, False
    else:
        _step_among_walls(rules, body, radius, x, z)


@kernel
def _turn(body: Record, fighter: Record, vx: float, vz: float) -> None:
    """Both ways are worked out, since a branch on which applies would often be mispredicted."""
    share, x, z = 1 / length(vx, vz), body.ahead_x, body.ahead_z
    sine = math.copysign(fighter.turn_sin, vz * x - vx * z - _DEAD_ASTERN)
    turned_x, turned_z = x * fighter.turn_cos - z * sine, z * fighter.turn_cos + x * sine
    cosine, least = (vx * x + vz * z) * share, fighter.turn_cos
    # One test for both would be compiled to that branch.
    body.ahead_x = vx * share if cosine >= least else turned_x
    body.ahead_z = turned_z if cosine < least else vz * share


@routine
def _step_among_walls(rules: Record, body: Record, radius: float, free_x: float, free_z: float) -> None:
    bounds = rules.bounds
    x = clamp(free_x, bounds.low_x + radius, bounds.high_x - radius)
    for number in range(rules.box_count):
        box = rules.boxes[unsigned(number)]
        if box.low_z - radius < body.z < box.high_z + radius:
            x = _short_of(body.x, x, box.low_x - radius, box.high_x + radius)
    z = clamp(free_z, bounds.low_z + radius, bounds.high_z - radius)
    for number in range(rules.box_count):
        box = rules.boxes[unsigned(number)]
        if box.low_x - radius < x < box.high_x + radius:
            z = _short_of(body.z, z, box.low_z - radius, box.high_z + radius)
    body.x, body.z, body.bumped = x, z, x != free_x or z != free_z
    if x != free_x:
        body.vx = 0.0
    if z != free_z:
        body.vz = 0.0


@kernel
def _short_of(start: float, end: float, low: float, high: float) -> float:
    """Where a step ends that may not enter that span."""
    return min(end, low) if start <= low else max(end, high) if start >= high else end


@kernel
def in_a_box(rules: Record, x: float, z: float, radius: float) -> bool:
    for number in range(rules.box_count):
        box = rules.boxes[unsigned(number)]
        if box.low_x - radius < x < box.high_x + radius and box.low_z - radius < z < box.high_z + radius:
            return True
    return False


@kernel
def within_bounds(rules: Record, x: float, z: float, radius: float) -> tuple[float, float]:
    bounds = rules.bounds
    return clamp(x, bounds.low_x + radius, bounds.high_x - radius), clamp(
        z, bounds.low_z + radius, bounds.high_z - radius
    )
