"""Numbered seeds, so that a stretch of matches can be named without listing them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ROUND_STRIDE = 17


class Series(NamedTuple):
    """No seed comes twice in 2**32 rounds."""

    first: int
    mixed: bool = True
    """Neighbouring seeds start some games' dice alike, which statistics must avoid."""

    def seeds(self, rounds: range | NDArray[np.int64]) -> NDArray[np.uint32]:
        numbers = np.arange(rounds.start, rounds.stop) if isinstance(rounds, range) else rounds
        if self.mixed:
            return _mixed(_mixed(np.array([self.first], np.uint32)) + numbers.astype(np.uint32))
        return (self.first + ROUND_STRIDE * numbers).astype(np.uint32)  # The cast wraps round at 2**32.

    def __str__(self) -> str:
        return f"{'mixed' if self.mixed else 'stepped'} {self.first}"


def _mixed(numbers: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """MurmurHash3's finalizer, which is one to one."""
    numbers = (numbers ^ (numbers >> 16)) * np.uint32(0x85EBCA6B)
    numbers = (numbers ^ (numbers >> 13)) * np.uint32(0xC2B2AE35)
    return (numbers ^ (numbers >> 16)).astype(np.uint32)
