"""The records that terrain kernels read and write. This module does not import numba."""

from enum import IntEnum

import numpy as np

from simcore.jit.cache import Package, is_cached

TERRAIN = Package("terrain", "simcore.terrain.kernels.entries")

LONGEST_SIDE = 100
MOST_PARTS, MOST_EDGES, MOST_MODELS = 4096, 65_536, 64
CELL = 0.5
"""Between the nodes of the grid."""
MOST_NODES = (round(LONGEST_SIDE / CELL) + 1) ** 2
START, GOAL = MOST_NODES, MOST_NODES + 1
"""A search's two nodes that are not on the grid."""
NONE = -1
WORD = 64
CONTACT = 0.5
TURN_COST = 0.1
RAYS = 4096
"""Round an eye, for a map of what it sees."""


class Movement(IntEnum):
    CLEAR = 0
    ROUGH = 1
    DIFFICULT = 2
    IMPASSABLE = 3


class Cover(IntEnum):
    """What a piece does to sight, and the result of a check."""

    NONE = 0
    SOFT = 1
    HARD = 2
    BLOCKING = 3


BLOCKS, SLOWS, SCREENS, MATTERS = range(4)
"""The sets of parts: impassable; Rough or Difficult; other than clear to sight; any of those."""

EDGE = np.dtype([("start", "c16"), ("normal", "c16"), ("length", "f8")], align=True)
"""The normal points outwards, and the edge runs a quarter turn on from it."""
PART = np.dtype(
    [
        ("centre", "c16"),
        ("radius", "f8"),
        ("first", "i4"),
        ("past", "i4"),
        ("piece", "i4"),
        ("movement", "i1"),
        ("cover", "i1"),
        ("is_tall", "?"),
    ],
    align=True,
)
"""A convex piece, or a triangle of another, with a circle round it and its range of edges."""
NODE = np.dtype([("at", "c16"), ("clearance", "f8"), ("room", "f4", 4), ("cost", "f4", 4)], align=True)
"""With its links east, south-east, south and south-west. Room is the least clearance along one."""
_SET = (MOST_PARTS // WORD,)
GROUND = np.dtype(
    [
        ("width", "f8"),
        ("height", "f8"),
        ("columns", "i8"),
        ("rows", "i8"),
        ("count", "i8"),
        ("sets", "i8", (4, *_SET)),
        # By axis and whole MU, the parts that begin no later, and those that end no sooner.
        ("begun", "i8", (2, LONGEST_SIDE + 1, *_SET)),
        ("unended", "i8", (2, LONGEST_SIDE + 1, *_SET)),
        ("parts", PART, MOST_PARTS),
        ("edges", EDGE, MOST_EDGES),
        ("nodes", NODE, MOST_NODES),
    ],
    align=True,
)
"""A battlefield. Once laid out, it is only read."""

MODEL = np.dtype(
    [
        ("at", "c16"),
        ("radius", "f8"),
        ("lean", "f8"),
        ("siz", "i4"),
        ("number", "i4"),
        ("is_enemy", "?"),
        ("is_distracted", "?"),
    ],
    align=True,
)
"""A location has no radius. The number tells a model from its own place in the crowd."""
CROWD = np.dtype([("count", "i8"), ("models", MODEL, MOST_MODELS)], align=True)

_VISIT = np.dtype(
    [("cost", "f8"), ("parent", "i4"), ("place", "i4"), ("round", "i4"), ("crowded", "i4")], align=True
)
"""`place` is in the heap. `round` and `crowded` hold the number of the last search that set them."""
_ENTRY = np.dtype([("key", "f8"), ("node", "i8")], align=True)
_STOP = np.dtype([("at", "c16"), ("cost", "f8")], align=True)
SEARCH = np.dtype(
    [
        ("round", "i8"),
        ("waiting", "i8"),
        ("count", "i8"),
        ("start", "c16"),
        ("goal", "c16"),
        ("visits", _VISIT, GOAL + 1),
        ("heap", _ENTRY, GOAL + 1),
        ("route", _STOP, GOAL + 1),
    ],
    align=True,
)
"""A worker's scratch. The first `count` of `route` are the path found, each with the cost so far."""

CROSSING = np.dtype([("piece", "i8"), ("enter", "f8"), ("leave", "f8")], align=True)
SIGHTING = np.dtype(
    [
        ("eye", "c16"),
        ("seen", "i8"),
        ("points", "i4"),
        ("blocking_piece", "i4"),
        ("blocking_model", "i4"),
        ("direct_piece", "i4"),
        ("intervening_piece", "i4"),
        ("intervening_model", "i4"),
        ("obscured", "i4"),
        ("direct", "i1"),
        ("intervening", "i1"),
        ("result", "i1"),
    ],
    align=True,
)
"""`seen` has a bit for each of the target's points. `eye` is where the viewer leans to, or its centre."""


def is_compiled() -> bool:
    return is_cached(TERRAIN, "map_view")  # It is the last to be.
