"""The instruction set, and the records that the machine works on.

The machine has one array of float64 registers. It holds the sensors, every unit's variables, and each
program's constants and working values, so no instruction loads or stores.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

EQUAL_WITHIN = 0.0001
END = 0
"""The address that ends a decision."""


class Op(IntEnum):
    """Each goes on at `next`. A test that fails goes on at `otherwise`."""

    IN_RANGE = 0  # low <= a <= high: any comparison with a number, in one step
    BELOW = 1  # a < b
    ORDER = 2  # command `number`, with a, b, c
    COMMON_PLAN = 3  # on to one of the `number` ENTRYs that follow, each in turn
    STATE_PLAN = 4
    IN_STATE = 5  # on to the ENTRY of the unit's state
    ENTRY = 6  # a row of a jump table; never run
    GOTO = 7  # state `number`, from the next decision
    SENSE = 8  # out = sensor `number`, with a, b, c

    # Only in the code of a recorded match.
    NOTE_SENSORS = 9
    NOTE_LINE = 10
    PLOT = 11  # channel `number` = a
    MARK = 12  # at a, b
    SHOWN_RANDOM = 13  # as RANDOM, but leaves the unit's stream alone

    RANDOM = 14
    # out = f(a, b, c)
    COPY = 15
    ADD = 16
    SUBTRACT = 17
    MULTIPLY = 18
    DIVIDE = 19
    REMAINDER = 20
    NEGATE = 21
    LESS = 22
    AT_MOST = 23
    GREATER = 24
    AT_LEAST = 25
    EQUAL = 26
    UNEQUAL = 27
    ABS = 28
    MIN = 29
    MAX = 30
    CLAMP = 31
    FLOOR = 32
    SIGN = 33
    SQRT = 34
    HYPOT = 35
    SIN = 36
    COS = 37
    ATAN2 = 38
    WRAP = 39


REGISTER_FIELDS = ("out", "a", "b", "c")
ADDRESS_FIELDS = ("next", "otherwise")
INSTRUCTION = np.dtype(
    [(name, "u4") for name in ("op", "number", *REGISTER_FIELDS, *ADDRESS_FIELDS)]
    + [("low", "f8"), ("high", "f8")]
)

MIND = np.dtype([("stream", "u8"), ("state", "u4"), ("state_step", "u2"), ("common_step", "u2")])
"""What a unit remembers besides its variables."""

NOTE = np.dtype([("row", "u4"), ("unit", "u2"), ("line", "u2"), ("x", "f8"), ("y", "f8")])
"""A line that acted, or with `MARK_LINE` for its line, a MARK."""
MARK_LINE = 0


class Machine(NamedTuple):
    code: NDArray[np.void]
    entries: NDArray[np.uint32]
    """Where each unit's code starts."""
    registers: NDArray[np.float64]
    minds: NDArray[np.void]
    variables: NDArray[np.float64]
    """The part of `registers` that lasts from one decision to the next."""
    starting_values: NDArray[np.float64]


class Journal(NamedTuple):
    """What the machine writes down in a recorded match, a row for each frame."""

    sensors: NDArray[np.float64]
    plots: NDArray[np.float64]
    notes: NDArray[np.void]
    note_count: NDArray[np.int64]
