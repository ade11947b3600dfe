"""The numbers that rise from units. Changes of health that come close together share one number."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Change(Enum):
    """Each with the seconds for which one number gathers more."""

    HIT = 0.6
    DRAIN = 1.0
    HEAL = 0.9


class Tally(NamedTuple):
    start: int
    unit: int
    change: Change
    frames: NDArray[np.int64]
    amounts: NDArray[np.float64]

    def total_at(self, frame: int) -> float:
        return float(self.amounts[: self.frames.searchsorted(frame, side="right")].sum())


def gathered(
    unit: int, change: Change, frames: NDArray[np.int64], amounts: NDArray[np.float64], frame_seconds: float
) -> Iterator[Tally]:
    first, span = 0, max(round(change.value / frame_seconds), 1)
    while first < len(frames):
        end = int(frames.searchsorted(frames[first] + span))
        yield Tally(int(frames[first]), unit, change, frames[first:end], amounts[first:end])
        first = end


class Tallies:
    def __init__(self, tallies: list[Tally]) -> None:
        self._tallies = sorted(tallies, key=lambda tally: tally.start)
        self._starts = [tally.start for tally in self._tallies]

    def begun_in(self, first: int, last: int) -> list[Tally]:
        """Of each unit and change, only the latest. The oldest come first."""
        begun = self._tallies[bisect_left(self._starts, first) : bisect_right(self._starts, last)]
        latest = {(tally.unit, tally.change): tally for tally in begun}
        return sorted(latest.values(), key=lambda tally: tally.start)
