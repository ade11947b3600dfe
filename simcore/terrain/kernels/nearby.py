"""Finding the parts near a point or a segment, without looking at all of them."""

import math

import numpy as np

from simcore.game import Record
from simcore.jit.memory import scratch
from simcore.jit.tools import clamp, kernel, lowest_bit, routine, signed, unsigned
from simcore.terrain.kernels.records import (
    BLOCKS,
    LONGEST_SIDE,
    MATTERS,
    MOST_PARTS,
    SCREENS,
    SLOWS,
    WORD,
    Cover,
    Movement,
)
from simcore.terrain.kernels.shapes import distance_to, gap_to, passes_within

new_list = scratch(np.dtype([("count", "i8"), ("parts", "u2", MOST_PARTS)]))


@kernel
def _strip(coordinate: float) -> int:
    return unsigned(signed(clamp(coordinate, 0.0, float(LONGEST_SIDE))))


@kernel
def index_part(ground: Record, number: int) -> None:
    part, word, bit = ground.parts[number], number // WORD, 1 << number % WORD
    if part.movement != Movement.CLEAR:
        ground.sets[BLOCKS if part.movement == Movement.IMPASSABLE else SLOWS, word] |= bit
    if part.cover != Cover.NONE:
        ground.sets[SCREENS, word] |= bit
    if part.movement != Movement.CLEAR or part.cover != Cover.NONE:
        ground.sets[MATTERS, word] |= bit
    for axis in range(2):
        least, most = math.inf, -math.inf
        for edge in range(part.first, part.past):
            corner = ground.edges[edge].start
            coordinate = corner.imag if axis else corner.real
            least, most = min(least, coordinate), max(most, coordinate)
        for strip in range(signed(_strip(least)), LONGEST_SIDE + 1):
            ground.begun[axis, strip, word] |= bit
        for strip in range(signed(_strip(most)) + 1):
            ground.unended[axis, strip, word] |= bit


@routine
def _gather(ground: Record, kind: int, a: complex, b: complex, reach: float, found: Record) -> None:
    left, right = _strip(min(a.real, b.real) - reach), _strip(max(a.real, b.real) + reach)
    top, bottom = _strip(min(a.imag, b.imag) - reach), _strip(max(a.imag, b.imag) + reach)
    count = 0
    for place in range((ground.count + WORD - 1) // WORD):
        word = unsigned(place)
        bits = (
            ground.sets[unsigned(kind), word] & ground.begun[0, right, word] & ground.unended[0, left, word]
        )
        bits &= ground.begun[1, bottom, word] & ground.unended[1, top, word]
        while bits:
            number = place * WORD + lowest_bit(bits)
            bits &= bits - 1
            part = ground.parts[unsigned(number)]
            if passes_within(part.radius + reach, part.centre, a, b):
                found.parts[unsigned(count)] = number
                count += 1
    found.count = count


@kernel
def gather(ground: Record, kind: int, a: complex, b: complex, reach: float, found: Record) -> None:
    """List all of that set which are within reach of the segment, and perhaps a few more."""
    _gather(ground, signed(kind), a, b, reach, found)


@kernel
def listed(ground: Record, found: Record, place: int) -> Record:
    return ground.parts[found.parts[unsigned(place)]]


@kernel
def to_table_edge(ground: Record, point: complex) -> tuple[float, complex]:
    """As `away_from`."""
    across, down = min(point.real, ground.width - point.real), min(point.imag, ground.height - point.imag)
    if across < down:
        return across, complex(math.copysign(1.0, ground.width / 2 - point.real), 0.0)
    return down, complex(0.0, math.copysign(1.0, ground.height / 2 - point.imag))


@routine
def clearance(ground: Record, point: complex, most: float) -> float:
    """The distance to what is impassable or to the table's edge, up to `most`."""
    found, least = new_list(), min(most, to_table_edge(ground, point)[0])
    gather(ground, BLOCKS, point, point, least, found)
    for place in range(found.count):
        least = min(least, distance_to(ground, listed(ground, found, place), point))
    return least


@routine
def room_along(ground: Record, a: complex, b: complex, most: float) -> float:
    """The least clearance on the way; below 0 if it meets something impassable."""
    found, least = new_list(), min(most, to_table_edge(ground, a)[0], to_table_edge(ground, b)[0])
    gather(ground, BLOCKS, a, b, least, found)
    for place in range(found.count):
        gap = gap_to(ground, listed(ground, found, place), a, b)
        if gap == 0:
            return -1.0
        least = min(least, gap)
    return least
