"""Random streams whose whole state is one uint64 (the SplitMix64 generator)."""

import numpy as np

from simcore.game import Record
from simcore.jit.tools import kernel, unsigned

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)
_FRACTION_BITS = 53
_GAME_STREAM = 1 << 16
"""Past the number of any unit."""


@kernel
def scrambled(state: int) -> int:
    state = unsigned((state ^ (state >> unsigned(30))) * _FIRST_MIX)
    state = unsigned((state ^ (state >> unsigned(27))) * _SECOND_MIX)
    return state ^ (state >> unsigned(31))


@kernel
def start_stream(seed: int, number: int) -> int:
    """Stream `number` of a 32-bit seed. No two pairs start alike."""
    return scrambled(unsigned(seed) | (unsigned(number + 1) << unsigned(32)))


@kernel
def game_stream(seed: int) -> int:
    """The start of a world's `dice`, for a game whose rules name no generator."""
    return start_stream(seed, _GAME_STREAM)


@kernel
def draw(world: Record) -> float:
    """The next number in [0, 1) from a world's `dice`."""
    world.dice = next_state(world.dice)
    return fraction(world.dice)


@kernel
def next_state(state: int) -> int:
    return unsigned(state + _STEP)


@kernel
def fraction(state: int) -> float:
    """The draw in [0, 1) that a state stands for."""
    return (scrambled(state) >> unsigned(64 - _FRACTION_BITS)) / (1 << _FRACTION_BITS)
