"""The sensor values for which a condition holds, as boxes: enough to see that one rule covers another."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from simcore.lang.intervals import as_range_test
from simcore.lang.program import Constant, Junction, Not, Reading, Value
from simcore.vocabulary import Sensor

Box: TypeAlias = dict[Sensor, tuple[float, float]]
"""A range for some sensors; the others may have any value."""

MOST_BOXES = 8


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
    if not isinstance(subject, Reading) or not subject.sensor.plain:
        return _UNKNOWN
    outside = [(-math.inf, math.nextafter(low, -math.inf)), (math.nextafter(high, math.inf), math.inf)]
    return Region(list(_boxes(subject.sensor, [(low, high)] if inside == holds else outside)), exact=True)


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
        self._sensors = list(dict.fromkeys(sensor for box in boxes for sensor in box))
        self._claimed = np.empty((2 * len(self._sensors), len(boxes)))
        self._owners: list[int] = []

    def __len__(self) -> int:
        return len(self._owners)

    def claim(self, region: Region, owner: int) -> None:
        for box in region.boxes if region.exact else ():
            self._claimed[:, len(self)] = self._limits(box)
            self._owners.append(owner)

    def keep_first(self, count: int) -> None:
        del self._owners[count:]

    def owner_of(self, region: Region) -> int | None:
        """The first owner that has claimed all of `region`."""
        owners: set[int] | None = None
        for box in region.boxes:
            limits = np.array(self._limits(box))[:, np.newaxis]
            covering = np.flatnonzero((self._claimed[:, : len(self)] >= limits).all(axis=0))
            found = {self._owners[index] for index in covering}
            owners = found if owners is None else owners & found
        return min(owners) if owners else None

    def _limits(self, box: Box) -> list[float]:
        """Lower limits are negated, so that a box which holds another is no less in every place."""
        ranges = [box.get(sensor, (sensor.low, sensor.high)) for sensor in self._sensors]
        return [limit for low, high in ranges for limit in (-low, high)]
