"""The sensor values for which a condition holds, as boxes: enough to see that one rule covers another."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.lang.intervals import as_range_test
from simcore.lang.program import Constant, Junction, Not, Reading, Value
from simcore.vocabulary import Sensor

Box: TypeAlias = dict[Sensor, tuple[float, float]]
"""A range for some sensors; the others may have any value."""

MOST_BOXES = 8
MOST_CLAIMS = 5000
"""Later boxes are compared with these but not kept, so the work grows no faster than the program."""


class Region(NamedTuple):
    boxes: list[Box]
    exact: bool
    """If not, the condition may also be false inside the boxes. It is never true outside them."""

    @property
    def always(self) -> bool:
        return self.exact and {} in self.boxes

    @property
    def never(self) -> bool:
        return not self.boxes


_UNKNOWN = Region([{}], exact=False)


def region(condition: Value, holds: bool = True) -> Region:
    """Where `condition` is true, or with `holds` off, where it is false."""
    if isinstance(condition, Not):
        return region(condition.operand, not holds)
    if isinstance(condition, Junction):
        combine = _intersection if condition.needs_all == holds else _union
        result = region(condition.operands[0], holds)
        for operand in condition.operands[1:]:
            result = combine(result, region(operand, holds))
            if len(result.boxes) > MOST_BOXES:
                return _UNKNOWN
        return result
    subject, low, high, inside = as_range_test(condition, with_params=True)
    if isinstance(subject, Constant) and subject is condition:
        return Region([{}] if (subject.value != 0) == holds else [], exact=True)
    if not isinstance(subject, Reading) or not subject.is_usual:
        return _UNKNOWN
    return _range(subject.sensor, low, high, inside == holds)


@lru_cache(maxsize=16_384)  # Every keystroke asks again. Nothing changes a region once it is made.
def _range(sensor: Sensor, low: float, high: float, inside: bool) -> Region:
    outside = [(-math.inf, math.nextafter(low, -math.inf)), (math.nextafter(high, math.inf), math.inf)]
    return Region(list(_boxes(sensor, [(low, high)] if inside else outside)), exact=True)


def _boxes(sensor: Sensor, ranges: Sequence[tuple[float, float]]) -> Iterator[Box]:
    for low, high in ranges:
        low, high = max(low, sensor.low), min(high, sensor.high)
        if sensor.whole:
            low, high = float(np.ceil(low)), float(np.floor(high))
        if (low, high) == (sensor.low, sensor.high):
            yield {}
        elif low <= high and low != math.inf and high != -math.inf:
            yield {sensor: (low, high)}


def _union(first: Region, second: Region) -> Region:
    return Region(first.boxes + second.boxes, first.exact and second.exact)


def _intersection(first: Region, second: Region) -> Region:
    boxes = []
    for one in first.boxes:
        for other in second.boxes:
            box = one | other
            if len(box) == len(one) + len(other):  # They limit different sensors.
                boxes.append(box)
                continue
            for sensor in one.keys() & other.keys():
                box[sensor] = max(one[sensor][0], other[sensor][0]), min(one[sensor][1], other[sensor][1])
            if all(low <= high for low, high in box.values()):
                boxes.append(box)
    return Region(boxes, first.exact and second.exact)


class Coverage:
    """The regions that earlier rules have claimed. Arrays keep thousands of rules quick to compare."""

    def __init__(self, regions: Sequence[Region]) -> None:
        """`regions` are all that will ever be claimed or asked about."""
        boxes = [box for region in regions for box in region.boxes]
        sensors = dict.fromkeys(sensor for box in boxes for sensor in box)
        self._row_of = {sensor: row for row, sensor in enumerate(sensors)}
        room = min(len(boxes), MOST_CLAIMS)
        self._lows, self._highs = np.empty((2, len(sensors), room))
        self._sizes = np.empty(room, np.int16)
        self._owners = np.empty(room, np.int32)
        self._count = 0
        self._fewest = len(sensors) + 1
        """The fewest sensors that any claim limits. A box that limits fewer is inside none."""

    def __len__(self) -> int:
        return self._count

    def claim(self, region: Region, owner: int) -> None:
        for box in region.boxes[: len(self._owners) - self._count] if region.exact else ():
            column = self._count
            self._lows[:, column] = math.nan  # It passes no comparison.
            for sensor, (low, high) in box.items():
                row = self._row_of[sensor]
                self._lows[row, column], self._highs[row, column] = low, high
            self._sizes[column], self._owners[column] = len(box), owner
            self._count, self._fewest = self._count + 1, min(self._fewest, len(box))

    def keep_first(self, count: int) -> None:
        self._count = count

    def owner_of(self, region: Region) -> int | None:
        """The first owner that has claimed all of `region`."""
        owners = None
        for box in region.boxes:
            if len(box) < self._fewest:
                return None
            found = self._owners_of(box)
            owners = found if owners is None else np.intersect1d(owners, found)
            if not len(owners):
                return None
        return None if owners is None else int(owners[0])

    def _owners_of(self, box: Box) -> NDArray[np.int32]:
        """A claim holds a box if the box limits every sensor that the claim does, at least as tightly."""
        used = slice(self._count)
        unmet = self._sizes[used].copy()
        for sensor, (low, high) in box.items():
            row = self._row_of[sensor]
            unmet -= (self._lows[row, used] <= low) & (self._highs[row, used] >= high)
        return self._owners[used].compress(unmet == 0)
