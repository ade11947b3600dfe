"""Bradley-Terry ratings, on the Elo scale."""

import math

import numpy as np
from numpy.typing import NDArray

from simcore.lab.estimates import Estimate, Z

MEAN_RATING = 1500
ELO = 400 / math.log(10)
MOST_STEPS, LONGEST_STEP, SETTLED = 200, 1.0, 1e-10


def ratings(won: NDArray[np.float64], repeats: NDArray[np.float64] | float = 1.0) -> list[Estimate]:
    """`won[i, j]` is i's wins over j, with half of their draws. The intervals are relative to the mean.

    Each pair that met is given one more draw, which keeps a bot that never lost finite. `repeats` is how
    often each of a pair's matches has been counted; that widens the intervals, by the sandwich estimate.
    """
    won = won + 0.5 * (won + won.T > 0)
    played, strengths = won + won.T, np.zeros(len(won))
    for _ in range(MOST_STEPS):  # Newton's method; the log-likelihood is concave.
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = played * chances * chances.T
        # The strengths matter only by their differences; the constant fixes their mean at 0.
        level = np.full_like(won, 1 / len(won))
        covariance = np.linalg.inv(_laplacian(weights) + level) - level
        step = covariance @ (won - played * chances).sum(axis=1)
        strengths += step / max(np.abs(step).max() / LONGEST_STEP, 1)
        if np.abs(step).max() < SETTLED:
            break
    covariance = covariance @ _laplacian(weights * repeats) @ covariance
    values, margins = MEAN_RATING + ELO * strengths, ELO * Z * np.sqrt(np.diag(covariance))
    return [
        Estimate(*each)
        for each in zip(
            values.tolist(), (values - margins).tolist(), (values + margins).tolist(), strict=True
        )
    ]


def _laplacian(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    totals: NDArray[np.float64] = np.diag(weights.sum(axis=1))
    return totals - weights
