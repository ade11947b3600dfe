"""A line of straight legs, measured along its length."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from simcore.terrain.kernels.records import Movement
from simcore.terrain.pieces import Point

_ROUNDING = 1e-9


class Stretch(NamedTuple):
    """In MU along a route."""

    enter: float
    leave: float
    terrain: Movement


class Leg(NamedTuple):
    """Straight, and over one kind of ground."""

    start: Point
    end: Point
    length: float
    terrain: Movement

    @property
    def cost(self) -> float:
        return self.length * (2 if self.terrain in (Movement.ROUGH, Movement.DIFFICULT) else 1)


class Route:
    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self.corners = [0.0, *accumulate(abs(complex(b) - complex(a)) for a, b in pairwise(points))]
        """The distance to each point."""
        self.length = self.corners[-1]

    def at(self, distance: float) -> Point:
        place = min(bisect_left(self.corners, distance - _ROUNDING), len(self.points) - 1)
        if self.corners[place] <= distance + _ROUNDING:
            return self.points[place]
        a, b = complex(self.points[place - 1]), complex(self.points[place])
        return Point.of(a + (b - a) * (distance - self.corners[place - 1]) / abs(b - a))

    def stretches(self, slow: Iterable[Stretch]) -> list[Stretch]:
        """From end to end, with no overlaps: where there were some, the worst ground counts."""
        changes = sorted(
            (distance, step, each.terrain)
            for each in slow
            for distance, step in ((each.enter, 1), (each.leave, -1))
        )
        inside, found, last = dict.fromkeys(Movement, 0) | {Movement.CLEAR: 1}, list[Stretch](), 0.0
        for distance, step, terrain in (*changes, (self.length, 0, Movement.CLEAR)):
            if distance > last + _ROUNDING:
                worst = max(each for each, count in inside.items() if count > 0)
                start = found.pop().enter if found and found[-1].terrain is worst else last
                found.append(Stretch(start, distance, worst))
                last = distance
            inside[terrain] += step
        return found

    def legs(self, stretches: Iterable[Stretch]) -> Iterator[Leg]:
        for enter, leave, terrain in stretches:
            first, past = (
                bisect_right(self.corners, enter + _ROUNDING),
                bisect_left(self.corners, leave - _ROUNDING),
            )
            for near, far in pairwise((enter, *self.corners[first:past], leave)):
                if far > near:
                    yield Leg(self.at(near), self.at(far), far - near, terrain)
