"""A thread's working room, and the value that brings it to the kernels. Nothing on a desk changes play."""

import threading
from typing import NamedTuple

import numpy as np

from simcore.game import Fields, Record
from simcore.games.tactics.names import Patch
from simcore.terrain.kernels.records import SEARCH

MASKS, NODES, ODDS = 1024, 2048, 1024
"""The entries of each cache: powers of two."""

_SETS = ("strike", "charge", "shoot", "snipe", "detect", "orders")
_FACTS = [("hiding_cost", "i8"), ("is_engaged", "?"), ("is_outreached", "?")]
MASK = np.dtype([("key", "u8"), *((name, "i8") for name in _SETS), *_FACTS], align=True)
"""The targets in sight and range, and the orders that are legal, as sets of bits."""
NODE = np.dtype([("key", "u8"), ("swing", "f8")])
CHANCES = np.dtype([("key", "u8"), ("wound", "f8"), ("out", "f8"), ("wounds", "f8")])
"""Of an attack: to wound, to put out of play, and the wounds to expect."""
_COUNTS = np.dtype([("hits", "i8"), ("misses", "i8")])

_CACHES: Fields = [
    *((name, _COUNTS) for name in ("mask_counts", "node_counts", "odds_counts")),
    ("nodes_searched", "i8"),
    ("transitions", "i8", (len(Patch), len(Patch))),
    ("masks", MASK, MASKS),
    ("nodes", NODE, NODES),
    ("odds", CHANCES, ODDS),
]
DESK = np.dtype([*_CACHES, ("no_chances", CHANCES), ("search", SEARCH)], align=True)


class Table(NamedTuple):
    """What the kernels get as their rules."""

    rules: Record
    ground: Record
    desk: Record


class CacheUse(NamedTuple):
    hits: int
    misses: int
    size: int


class Usage(NamedTuple):
    """Since the caches were cleared."""

    masks: CacheUse
    transpositions: CacheUse
    odds: CacheUse
    nodes: int
    transitions: dict[str, int]
    """By the patches before and after, as in `solo->scrum`."""


class _Own(threading.local):
    def __init__(self) -> None:
        self.desks = np.zeros(1, DESK)


_own = _Own()


def own_desk() -> Record:
    return _own.desks[0]


def clear_caches() -> None:
    """This thread's, and their counts."""
    for name, *_ in _CACHES:
        _own.desks[name] = 0


def usage() -> Usage:
    """Of this thread's caches."""
    desk, patches = own_desk(), Patch.labels()
    masks, nodes, odds = (
        CacheUse(
            int(desk[counts]["hits"]),
            int(desk[counts]["misses"]),
            int(np.count_nonzero(desk[entries]["key"])),
        )
        for counts, entries in (("mask_counts", "masks"), ("node_counts", "nodes"), ("odds_counts", "odds"))
    )
    transitions = {
        f"{patches[before]}->{patches[after]}": int(count)
        for (before, after), count in np.ndenumerate(desk["transitions"])
        if count
    }
    return Usage(masks, nodes, odds, int(desk["nodes_searched"]), transitions)
