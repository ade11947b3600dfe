"""A comparison with a number, as the exact range of floats that satisfy it."""

import math
from functools import lru_cache
from typing import NamedTuple

from simcore.lang.bytecode import EQUAL_WITHIN, Op
from simcore.lang.operators import MIRRORED
from simcore.lang.program import Constant, Fold, Kind, Name, Value


class RangeTest(NamedTuple):
    """True when `low <= subject <= high` equals `inside`."""

    subject: Value
    low: float
    high: float
    inside: bool


def as_range_test(condition: Value, *, with_params: bool = False) -> RangeTest:
    """Any condition is one, if only as "is not 0". `with_params` takes each PARAM at its present value."""
    if isinstance(condition, Fold) and len(condition.steps) == 1 and condition.steps[0][0] in MIRRORED:
        left, (op, right) = condition.first, condition.steps[0]
        for subject, comparison, other in ((left, op, right), (right, MIRRORED[op], left)):
            if isinstance(other, Constant) or (
                with_params and isinstance(other, Name) and other.kind is Kind.PARAM
            ):
                return RangeTest(subject, *_bounds(comparison, other.value), comparison != Op.UNEQUAL)
    return RangeTest(condition, 0.0, 0.0, inside=False)


def _bounds(op: Op, number: float) -> tuple[float, float]:
    match op:
        case Op.LESS:
            return -math.inf, math.nextafter(number, -math.inf)
        case Op.AT_MOST:
            return -math.inf, number
        case Op.GREATER:
            return math.nextafter(number, math.inf), math.inf
        case Op.AT_LEAST:
            return number, math.inf
        case _:
            return -_last_equal(-number), _last_equal(number)


@lru_cache(maxsize=4096)
def _last_equal(number: float) -> float:
    """The greatest float that equals `number`. Rounding makes it not quite `number + EQUAL_WITHIN`."""
    equal, unequal = number, number + 2 * EQUAL_WITHIN
    while (middle := equal + (unequal - equal) / 2) not in (equal, unequal):
        if middle - number < EQUAL_WITHIN:
            equal = middle
        else:
            unequal = middle
    return equal
