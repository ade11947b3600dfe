"""The toy game's records and numbers."""

from enum import IntEnum

import numpy as np

from simcore.game import event_record, world_record

SQUAD = 3
MOST_SIDES = 3
MOST_UNITS = SQUAD * MOST_SIDES
FULL_HP = 10
FIELD_LENGTH = 20.0
LONGEST_STEP = 3.0
DICE_STREAM = 1000
"""Bots take the streams that are numbered like their units."""


class Deed(IntEnum):
    WAIT = 0
    SHOOT = 1
    HEAL = 2


MOVE = len(Deed)
"""The code of the one command that is not a deed."""


class Pick(IntEnum):
    NEAREST = 0
    WEAKEST = 1


class Reading(IntEnum):
    ROUND = 0
    SELF_HP = 1
    SELF_X = 2
    ENEMIES = 3
    GAP = 4
    WITHIN = 5
    ENEMY_HP = 6
    ENEMY_X = 7


class Event(IntEnum):
    HIT = 0
    MISS = 1
    DEATH = 2
    HEAL = 3


class End(IntEnum):
    WIPEOUT = 0
    TIME_LIMIT = 1


UNIT = np.dtype(
    [("x", "f8"), ("step", "f8"), ("power", "f8"), ("hp", "i2"), ("deed", "i1"), ("pick", "i1")], align=True
)
WORLD = world_record(
    [("dice", "u8"), ("actor", "i1")],
    units=(UNIT, MOST_UNITS),
    events=(event_record([("pick", "i1")]), 4),
)
RULES = np.dtype([("max_turns", "i4"), ("sides", "i1", (MOST_UNITS,)), ("reach", "f8")], align=True)
VIEW = np.dtype([("alive", "i2"), ("units", np.dtype([("health", "f8")]), (MOST_UNITS,))], align=True)
