"""Means with 95% intervals. A score is in points: 100 for a win, 50 for a draw."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RISK = 0.05
Z = NormalDist().inv_cdf(1 - RISK / 2)
POINTS = 100.0
SAME_WITHIN = 1.0
_BETS = 0.8 / 2.0 ** np.arange(10)
"""As shares of the largest possible. Large ones settle wide gaps early, and small ones narrow gaps late."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def sign(self) -> int:
        """0 unless the interval leaves out 0."""
        return (self.low > 0) - (self.high < 0)

    def __format__(self, spec: str) -> str:
        """With a spec of `+`, as a change."""
        value = f"{round(self.value, 1) + 0.0:{spec}.1f}".replace("-", "−")
        return f"{value} ± {max(self.margin, 0.1):.1f}" if self.margin else value


def fixed_size(values: NDArray[np.float64], spread: float, least: float = 0.0) -> Estimate:
    """For a sample whose size did not depend on its mean. `spread` is the most that two values can differ by.

    As in Wilson's interval, a term for what has not been seen and a lean towards the middle keep a small
    or lopsided sample honest.
    """
    mean = float(values.mean())
    squares = float(np.square(values - mean).sum()) + (Z * spread / 2) ** 2
    margin = Z * math.sqrt(squares) / len(values) if spread else 0.0
    lean = Z**2 * spread * (0.5 - (mean - least) / (POINTS - least)) / len(values)
    return _within(mean, margin, least, lean)


def any_time(values: NDArray[np.float64], spread: float, least: float = 0.0) -> Estimate:
    """It holds at every size of the sample at once, so one may look as often as one likes and stop at will.

    This is the empirical Bernstein bound of Howard, Ramdas, McAuliffe and Sekhon (2021), over a few bets.
    """
    mean = float(values.mean())
    if not spread:
        return Estimate(mean, mean, mean)
    forecasts = np.cumsum(values[:-1]) / np.arange(1, len(values))
    surprise = 1 + float(np.square((values[1:] - forecasts) / spread).sum())  # The first may be all wrong.
    bounds = (math.log(2 * len(_BETS) / RISK) + (-np.log1p(-_BETS) - _BETS) * surprise) / _BETS
    return _within(mean, spread * float(bounds.min()) / len(values), least)


def _within(mean: float, margin: float, least: float, lean: float = 0.0) -> Estimate:
    return Estimate(mean, max(mean - margin + min(lean, 0), least), min(mean + margin + max(lean, 0), POINTS))
