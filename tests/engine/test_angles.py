import math

from hypothesis import example, given
from hypothesis import strategies as st
from numba import njit

from simcore.jit import angles

unit_vector = njit(lambda degrees: angles.unit_vector(degrees))
wrap = njit(lambda degrees: angles.wrap(degrees))
ANGLES = st.floats(-1000, 1000) | st.floats(allow_nan=False, allow_infinity=False)


@given(ANGLES)
def test_a_unit_vector_is_right_to_the_last_digits(degrees):
    radians = math.radians(math.remainder(degrees, 360))
    assert math.dist(unit_vector(degrees), (math.cos(radians), math.sin(radians))) < 1e-15


def test_quarter_turns_are_exact():
    assert [unit_vector(90.0 * n) for n in range(-4, 4)] == [(1, 0), (0, 1), (-1, 0), (0, -1)] * 2


@given(ANGLES)
@example(180.0)
@example(-540.0)
@example(math.nextafter(180, 0))
def test_wrapping_is_exact(degrees):
    rest = math.remainder(degrees, 360)
    assert wrap(degrees) == (-180 if rest == 180 else rest)
