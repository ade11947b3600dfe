"""A search's records. A node has a table for each searched unit, with an edge for each choice tried."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_UNITS = 62
MOST_CHOICES = 512
"""A game numbers its choices below this."""
LONGEST_PATH = 4096
"""In edges. An iteration that gets so deep rolls out from there."""

NONE = -1
"""No node, edge, table or choice."""
AS_IT_DID, BY_THE_TREE, AS_ITS_POLICY = -3, -2, -1
"""In place of a choice that is forced on the hero. With the first, RANDOM gives what it gave in the match."""


class Policy(IntEnum):
    """How a unit plays where the tree does not say. A game supplies the first three."""

    IDLE = 0
    RANDOM = 1
    AGGRESSIVE = 2
    PROGRAM = 3


class Prior(IntEnum):
    UNIFORM = 0
    ATTACK = 1
    TACTIC = 2


NODE = np.dtype([("key", "u8"), ("parent", "i4"), ("visits", "i4")])
"""`key` is a hash of all the choices that lead to it."""

TABLE = np.dtype([("first", "i4"), ("tried", "i2"), ("legal", "i2"), ("weights", "i2"), ("heaviest", "i2")])
"""`weights` is the sum over the legal choices, and no untried one weighs more than `heaviest`."""

EDGE = np.dtype([("total", "f8"), ("visits", "i4"), ("next", "i4"), ("choice", "i2"), ("weight", "i2")])

SEAT = np.dtype([(name, "i4") for name in ("table", "policy", "fallback", "sign", "due", "choice")])
"""For each unit. `fallback` answers a PLAN in its program. The last two are of the table with this number."""

TERMS = np.dtype(
    [
        *((name, "u8") for name in ("dice", "key")),
        *((name, "f8") for name in ("uct", "puct", "widening", "noise")),
        *((name, "i8") for name in ("seed", "hero", "side", "width", "held", "length", "horizon")),
        *((name, "i8") for name in ("prior", "tactic", "forced")),
        *((name, "i8") for name in ("nodes", "edges", "hashed", "stamp")),  # of the tree
        *(
            (name, "i8") for name in ("node", "depth", "chosen", "steps", "steps_left", "ticks")
        ),  # of the iteration
        *((name, "?") for name in ("solo", "eager", "tactical", "to_the_end", "in_tree")),
        ("seats", SEAT, (MOST_UNITS,)),
        ("legal", "i2", (MOST_CHOICES,)),
        ("marks", "i8", (MOST_CHOICES,)),
        ("path", "i4", (LONGEST_PATH,)),
    ],
    align=True,
)
"""`width` is the tables of a node; `held` the frames of a choice, and `length` those of a step."""


class Tree(NamedTuple):
    """Node 0 is the root, and a parent comes before its children."""

    nodes: NDArray[np.void]
    tables: NDArray[np.void]
    edges: NDArray[np.void]
    slots: NDArray[np.int32]
    """Nodes by key, with open addressing. Its length is a power of two."""


class Findings(NamedTuple):
    """Of the latest iterations, as many as each array has rows."""

    values: NDArray[np.float64]
    firsts: NDArray[np.int16]
    """The hero's first choice."""
    places: NDArray[np.float32]
    """By iteration, step and unit: where it stood. NaN past the end."""
