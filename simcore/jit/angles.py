"""Kernels for angles in degrees."""

import math

import numpy as np

from simcore.jit.tools import kernel

FULL_TURN = 360.0
HALF_TURN = 180.0
QUARTER_TURN = 90.0
_COUNTABLE = 2.0**44
"""Below this, taking whole turns or quarters off an angle is exact."""
# Taylor's series in the angle's square. Within 45 degrees, the next terms would be lost in rounding.
_SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(1, 9))
_COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in range(1, 9))


@kernel
def wrap(degrees: float) -> float:
    """From -180 up to 180. No step rounds, so an angle that is in range comes back unchanged."""
    degrees = _countable(degrees)
    rest = float(degrees - FULL_TURN * np.rint(degrees * (1 / FULL_TURN)))
    if rest >= HALF_TURN:
        return rest - FULL_TURN
    return rest + FULL_TURN if rest < -HALF_TURN else rest


@kernel
def unit_vector(degrees: float) -> tuple[float, float]:
    """The cosine and sine. Unlike a library's, they are quick, and the same on every platform."""
    degrees = _countable(degrees)
    quarters = np.rint(degrees * (1 / QUARTER_TURN))
    rest = degrees - QUARTER_TURN * quarters
    radians = math.radians(rest)
    square = radians * radians
    x, y = small_cosine(rest), radians + radians * square * _series(_SINE, square)
    if int(quarters) & 1:
        x, y = -y, x
    return (-x, -y) if int(quarters) & 2 else (x, y)


@kernel
def small_cosine(degrees: float) -> float:
    """Of an angle within 45 degrees."""
    radians = math.radians(degrees)
    return 1 + radians * radians * _series(_COSINE, radians * radians)


@kernel
def _countable(degrees: float) -> float:
    return degrees if abs(degrees) < _COUNTABLE else float(np.fmod(degrees, FULL_TURN))


@kernel
def _series(terms: tuple[float, ...], x: float) -> float:
    """A polynomial of eight terms, in parts that the processor can work on at once."""
    square = x * x
    low = terms[0] + terms[1] * x + (terms[2] + terms[3] * x) * square
    high = terms[4] + terms[5] * x + (terms[6] + terms[7] * x) * square
    return low + high * (square * square)
