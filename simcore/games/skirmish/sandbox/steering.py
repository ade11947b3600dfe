"""Steering and aim, which need no world. A steering is (x, z) in the world's frame, no longer than 1."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import whole
from simcore.games.skirmish import GAME, sandbox_entries
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.checks import Point, Vector
from simcore.games.skirmish.state import SLOW_RADIUS
from simcore.jit.compiling import call

_STILL = (0.0, 0.0)


class Aim(NamedTuple):
    yaw: float
    pitch: float
    time: float
    """Until the shot meets its target."""
    valid: bool
    """If not, it never can: the time is 0, and the aim is direct."""


def seek(at: Vector, target: Vector) -> Point:
    return _toward(at, target)


def flee(at: Vector, threat: Vector) -> Point:
    return _opposite(_toward(at, threat))


def arrive(at: Vector, target: Vector, slow_radius: float = SLOW_RADIUS) -> Point:
    return _toward(at, target, slow_radius=checks.number("the slow radius", slow_radius, 0))


def pursue(at: Vector, target: Vector, velocity: Vector, own_speed: float) -> Point:
    """Toward where a target with that velocity is going."""
    return _toward(at, target, checks.point("a velocity", velocity), checks.number("a speed", own_speed, 0))


def evade(at: Vector, threat: Vector, velocity: Vector, own_speed: float) -> Point:
    return _opposite(pursue(at, threat, velocity, own_speed))


def follow_path(
    at: Vector, path: Sequence[Vector] | NDArray[Any], waypoint: int = 0, advance_radius: float = 0.8
) -> tuple[Point, int]:
    """The steering, and the waypoint to give next time. An empty path steers nowhere."""
    x, z = checks.point("a position", at)
    if not isinstance(path, Sequence | np.ndarray):
        raise RingsideError(f"a path must be a list of points, not {path!r}")
    points = [checks.point("a waypoint", each) for each in path]
    waypoint = whole("the waypoint", waypoint, 0, max(len(points) - 1, 0))
    radius = checks.number("the advance radius", advance_radius, 0)
    if not points:
        return _STILL, 0
    path_x, path_z = np.array(points).T.copy()
    way_x, way_z, waypoint = call(GAME, sandbox_entries.steer_along, x, z, path_x, path_z, waypoint, radius)
    return (way_x, way_z), waypoint


def aim(at: Vector, target: Vector) -> tuple[float, float]:
    """The yaw and pitch. A point is (x, y, z), or (x, z) on the floor."""
    return lead_aim(at, target, _STILL, 0)[:2]


def lead_aim(at: Vector, target: Vector, velocity: Vector, speed: float) -> Aim:
    """Where a shot at that speed must go to meet a moving target. Each vector is (x, y, z) or (x, z)."""
    start, end = _in_space("a position", at), _in_space("a target", target)
    offset = [there - here for here, there in zip(start, end, strict=True)]
    motion = *_in_space("a velocity", velocity), checks.number("a speed", speed, 0)
    yaw, pitch, time = call(GAME, sandbox_entries.lead, *offset, *motion)
    return Aim(yaw, pitch, time, time > 0)


def _toward(
    at: Vector, target: Vector, velocity: Point = _STILL, own_speed: float = 0.0, slow_radius: float = 0.0
) -> Point:
    (x, z), (to_x, to_z) = checks.point("a position", at), checks.point("a target", target)
    way: Point = call(
        GAME, sandbox_entries.steer_toward, to_x - x, to_z - z, *velocity, own_speed, slow_radius
    )
    return way


def _opposite(way: Point) -> Point:
    return 0.0 - way[0], 0.0 - way[1]


def _in_space(what: str, value: Any) -> tuple[float, ...]:
    if np.iterable(value) and len(list(value)) == len(_STILL):
        x, z = checks.point(what, value)
        return x, 0.0, z
    return checks.numbers(what, value, 3)
