"""The tank arena's records and the numbers that name things in them. y runs down; angles are degrees."""

from enum import IntEnum

import numpy as np

from simcore.game import event_record, world_record

MOST_TANKS = 8
COLOURS = ("red", "blue", "green", "yellow", "pink", "purple", "navy", "grey")
"""The sides, as the window paints them."""

WIDTH, HEIGHT = 800.0, 600.0
RADIUS = 20.0
FULL_ENERGY = 100.0
TOP_SPEED = 4.0
TURN_RATE = 6.0
HELD = 5
"""The ticks that a planner's choice lasts."""
CLASSIC_STARTS = ((100.0, 300.0), (700.0, 300.0))

USUAL_HALF_WIDTH = 5.0
NARROWEST, WIDEST = 0.5, 45.0
NOTHING_SEEN = -1.0


class Order(IntEnum):
    WAIT = 0
    MOVE = 1
    TURN = 2
    TURN_TO = 3
    STOP = 4
    FIRE = 5


class Reading(IntEnum):
    X = 0
    Y = 1
    HEADING = 2
    ENERGY = 3
    SPEED = 4
    RELOAD = 5
    TRAVEL_LEFT = 6
    TURN_LEFT = 7
    HIT = 8
    HIT_BEARING = 9
    TICK = 10
    WALL = 11
    ARENA_WIDTH = 12
    ARENA_HEIGHT = 13
    ENEMIES = 14
    SCANNED_HEADING = 15
    SCANNED_SPEED = 16
    SCANNED_ENERGY = 17
    SCAN = 18
    PEEK = 19


DEEDS = ("WAIT", "MOVE", "TURN", "MOVE+TURN", "FIRE", "RELOAD")
"""What a tank did in a tick. Moving and turning are a bit each, and a shot hides both.

RELOAD is a tick spent only on asking an empty gun to fire.
"""
MOVED, TURNED, FIRED, RELOADED = 1, 2, 4, 5


class Method(IntEnum):
    ELIMINATION = 0
    NO_SURVIVOR = 1
    TIME_LIMIT = 2


class Objection(IntEnum):
    OVERLAP = 0
    DESTROYED = 1


class Event(IntEnum):
    FIRE = 0
    HIT = 1
    RAM = 2
    WALL = 3
    DEATH = 4
    END = 5
    TOO_WEAK = 6
    FIXED_GUN = 7
    FIXED_BEAM = 8


_REALS = (
    *("x", "y", "heading", "energy", "speed", "travel_left", "turn_left", "hit", "hit_bearing"),
    *("scanned_heading", "scanned_speed", "scanned_energy"),
    *("ahead_x", "ahead_y"),  # the heading as a unit vector
    *("last_x", "last_y"),  # before this tick's move
    *("travel_asked", "turn_asked"),  # in this tick
    "gun",  # where the latest FIRE pointed
)
TANK = np.dtype(
    [
        *((name, "f8") for name in _REALS),
        ("reload", "i2"),
        ("enemies", "i2"),
        ("deed", "i1"),
        ("alive", "?"),
        ("fire_asked", "?"),
        ("told", "u2"),  # a bit for each kind of failure that it need not hear of again
    ],
    align=True,
)

BULLET = np.dtype(
    [*((name, "f8") for name in ("x", "y", "vx", "vy")), ("id", "i4"), ("age", "i2"), ("owner", "i1")],
    align=True,
)
MOST_BULLETS = 96
"""More than either rule set can have in flight."""

SCAN = np.dtype([("angle", "f4"), ("half_width", "f4"), ("distance", "f4"), ("unit", "i1")], align=True)
MOST_SCANS = 96
"""That are drawn in one tick. Any more still work."""

EVENT = event_record([("bullet", "i4")])
MOST_EVENTS = 96

WORLD = world_record(
    [("dice", "u8"), ("shots", "i4"), ("tanks", "i4")],
    units=(TANK, MOST_TANKS),
    bullets=(BULLET, MOST_BULLETS),
    scans=(SCAN, MOST_SCANS),
    events=(EVENT, MOST_EVENTS),
)

SWITCHES = ("random_starts", "solid", "turret", "swept_hits", "focused_scans", "exact_quarters")
RULES = np.dtype(
    [
        *((name, "f8") for name in ("shot_cost", "bullet_speed", "damage", "refund", "stray", "drain")),
        *((name, "i4") for name in ("max_turns", "reload", "drain_from")),
        ("sides", "i1", (MOST_TANKS,)),
        *((name, "?") for name in SWITCHES),
    ],
    align=True,
)

VIEW = np.dtype([("units", np.dtype([("wall", "f8"), ("enemy_distance", "f8")]), (MOST_TANKS,))])
