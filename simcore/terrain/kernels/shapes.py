"""Points, segments, circles and convex parts. Whatever touches a shape counts as meeting it."""

import math

from simcore.game import Record
from simcore.jit.tools import clamp, kernel, routine, unsigned

TINY = 1e-12


@kernel
def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@kernel
def cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


@kernel
def length(a: complex) -> float:
    """`abs` is several times slower."""
    return math.sqrt(dot(a, a))


@kernel
def scaled(a: complex, factor: float) -> complex:
    return complex(a.real * factor, a.imag * factor)


@kernel
def quarter_turn(a: complex) -> complex:
    return complex(-a.imag, a.real)


@kernel
def direction(a: complex, b: complex) -> complex:
    return scaled(b - a, 1 / max(length(b - a), TINY))


@kernel
def square_to_segment(point: complex, a: complex, b: complex) -> float:
    share = clamp(dot(point - a, b - a) / max(dot(b - a, b - a), TINY), 0.0, 1.0)
    away = point - a - scaled(b - a, share)
    return dot(away, away)


@kernel
def passes_within(reach: float, point: complex, a: complex, b: complex) -> bool:
    return square_to_segment(point, a, b) <= reach * reach


@kernel
def circle_span(centre: complex, radius: float, a: complex, b: complex) -> tuple[float, float]:
    """As `span`."""
    square = max(dot(b - a, b - a), TINY)
    middle, aside = dot(centre - a, b - a) / square, cross(centre - a, b - a)
    inside = radius * radius - aside * aside / square
    if inside < 0:
        return 1.0, 0.0
    half = math.sqrt(inside / square)
    return max(middle - half, 0.0), min(middle + half, 1.0)


@routine
def span(ground: Record, part: Record, a: complex, b: complex) -> tuple[float, float]:
    """The shares of the way from a to b at which it enters and leaves. If it misses, the first is greater."""
    enter, leave = 0.0, 1.0
    for number in range(part.first, part.past):
        edge = ground.edges[unsigned(number)]
        before, after = dot(a - edge.start, edge.normal), dot(b - edge.start, edge.normal)
        if before > 0:
            if after > 0:
                return 1.0, 0.0
            enter = max(enter, before / (before - after))
        elif after > 0:
            leave = min(leave, before / (before - after))
    return enter, leave


@kernel
def meets(ground: Record, part: Record, a: complex, b: complex) -> bool:
    if not passes_within(part.radius, part.centre, a, b):
        return False
    enter, leave = span(ground, part, a, b)
    return enter <= leave


@routine
def away_from(ground: Record, part: Record, point: complex) -> tuple[float, complex]:
    """The distance, which is below 0 inside, and the direction in which it grows."""
    most, facing = -math.inf, 0
    for number in range(part.first, part.past):
        edge = ground.edges[unsigned(number)]
        outside = dot(point - edge.start, edge.normal)
        if outside > most:
            most, facing = outside, number
    edge = ground.edges[unsigned(facing)]
    if most <= TINY:
        return most, edge.normal
    along = quarter_turn(edge.normal)
    nearest = edge.start + scaled(along, clamp(dot(point - edge.start, along), 0.0, edge.length))
    return length(point - nearest), direction(nearest, point)


@kernel
def distance_to(ground: Record, part: Record, point: complex) -> float:
    return max(away_from(ground, part, point)[0], 0.0)


@routine
def gap_to(ground: Record, part: Record, a: complex, b: complex) -> float:
    """From the segment."""
    if meets(ground, part, a, b):
        return 0.0
    square = math.inf
    for number in range(part.first, part.past):
        square = min(square, square_to_segment(ground.edges[unsigned(number)].start, a, b))
    return min(math.sqrt(square), distance_to(ground, part, a), distance_to(ground, part, b))
