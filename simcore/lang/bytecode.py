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
    PLAN = 9  # ask for the planner, with a, b

    # Only in the code of a recorded match.
    NOTE_SENSORS = 10
    NOTE_LINE = 11
    NOTE_VALUE = 12  # a, under `number`
    PLOT = 13  # channel `number` = a
    MARK = 14  # at a, b
    SHOWN_RANDOM = 15  # as RANDOM, but leaves the unit's stream alone

    RANDOM = 16
    # out = f(a, b, c)
    COPY = 17
    ADD = 18
    SUBTRACT = 19
    MULTIPLY = 20
    DIVIDE = 21
    REMAINDER = 22
    NEGATE = 23
    LESS = 24
    AT_MOST = 25
    GREATER = 26
    AT_LEAST = 27
    EQUAL = 28
    UNEQUAL = 29
    ABS = 30
    MIN = 31
    MAX = 32
    CLAMP = 33
    FLOOR = 34
    SIGN = 35
    SQRT = 36
    HYPOT = 37
    SIN = 38
    COS = 39
    ATAN2 = 40
    WRAP = 41


REGISTER_FIELDS = ("out", "a", "b", "c")
ADDRESS_FIELDS = ("next", "otherwise")
INSTRUCTION = np.dtype(
    [(name, "u4") for name in ("op", "number", *REGISTER_FIELDS, *ADDRESS_FIELDS)]
    + [("low", "f8"), ("high", "f8")]
)
STEP_BYTES = INSTRUCTION.itemsize
"""A machine's addresses count bytes: each step waits for the last one's, so a multiplication would tell."""

MIND = np.dtype([("stream", "u8"), ("state", "u4"), ("state_step", "u2"), ("common_step", "u2")])
"""What a unit remembers besides its variables."""

NOTE = np.dtype([("row", "u4"), ("unit", "u2"), ("line", "u2"), ("x", "f8"), ("y", "f8")])
"""A line that acted. With `MARK_LINE` for its line, a MARK; with `VALUE_LINE`, x is value number y."""
MARK_LINE, VALUE_LINE = 0, 2**16 - 1

SEAT = np.dtype([("entry", "u4"), ("listening", "u4"), ("driven", "?")], align=True)
"""Where a unit's code starts; where it starts if its orders are supplied; and whether they always are."""

REQUEST_SIZE = 3


class Machine(NamedTuple):
    code: NDArray[np.void]
    seats: NDArray[np.void]
    registers: NDArray[np.float64]
    minds: NDArray[np.void]
    variables: NDArray[np.float64]
    """The part of `registers` that lasts from one decision to the next."""
    starting_values: NDArray[np.float64]
    request: NDArray[np.float64]
    """1 and PLAN's two arguments, from when a program gives it until the planner has answered."""


class Journal(NamedTuple):
    """What the machine writes down in a recorded match, a row for each frame."""

    sensors: NDArray[np.float64]
    plots: NDArray[np.float64]
    notes: NDArray[np.void]
    note_count: NDArray[np.int64]
