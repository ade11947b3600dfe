"""The skirmish's records and the numbers that name things in them.

The floor is the (x, z) plane. Angles are radians: yaw 0 faces -z, and π/2 faces +x. Timers are float32,
because their rounding decides on which tick they end. A set of units is a mask, with a bit for each.
"""

from enum import IntEnum

import numpy as np

from simcore.game import event_record, fields_of, world_record

COLOURS = ("red", "blue")
MOST_UNITS = 16
MOST_IN_A_TEAM = MOST_UNITS // len(COLOURS)
MOST_WAYPOINTS = 16
"""A longer path is searched again when these are used up."""
MOST_SHOTS = 64
MOST_EVENTS = 128
MOST_BOXES = 64
MOST_CELLS = 40_000
MOST_ABILITIES = 64
SLOTS = 8
WINDOW = 4
"""The ticks from one decision to the next."""
USUAL_DT = 0.016

FAR = 999.0
"""The distance of what is not there."""
FIELD_OF_VIEW, SIGHT = np.radians(120.0).item(), 20.0
SLOW_RADIUS = 1.6
AT_GOAL = 0.5
DPS_SECONDS = 2.0
"""The plotted damage per second is a moving average that forgets at this pace."""

OBSERVATION_SIZE = 64
ENEMY_SLOTS, ALLY_SLOTS = 5, 4
MASK_SIZE = ENEMY_SLOTS + SLOTS

NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
"""Of a cell, in the order of the bits of its `exits`."""
ON_THE_LINE = 1e-9
"""In cells. A coordinate that is on a cell's edge but for rounding belongs to the cell that starts there."""


class DamageKind(IntEnum):
    PHYSICAL = 0
    MAGICAL = 1
    TRUE = 2


class Mode(IntEnum):
    SINGLE = 0
    PIERCE = 1
    AOE = 2


class Effect(IntEnum):
    """What lasts for a time. The first six are the buffs."""

    ARMOR = 0
    RESIST = 1
    STEALTH = 2
    DAMAGE = 3
    ATTACK_RATE = 4
    SPEED = 5
    DOT = 6
    HOT = 7


BUFFS, EFFECTS = 6, len(Effect)
NEUTRAL = (0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0)
"""The strength of each effect while a unit does not have it."""


class Reach(IntEnum):
    """Whom an ability is cast at."""

    SELF = 0
    ENEMY = 1
    SHOT = 2


class Drive(IntEnum):
    """How a unit finds its desired velocity. It reads the unit's `drive_x` and `drive_z`, or its `mark`."""

    STICK = 0
    """In the unit's own frame."""
    HOLD = 1
    STEP = 2
    """A stick in the frame that faces the mark."""
    RUN = 3
    """A stick in the world's frame."""
    SEEK = 4
    ARRIVE = 5
    PURSUE = 6
    FLEE = 7
    EVADE = 8
    GOAL = 9
    CHASE = 10
    ENGAGE = 11
    """Chase while the mark is out of reach."""
    KITE = 12


class Result(IntEnum):
    """Of an attack or a cast."""

    DONE = 0
    DEAD = 1
    NO_ABILITY = 2
    COOLING = 3
    NO_MANA = 4
    NO_TARGET = 5
    OUT_OF_RANGE = 6
    BLOCKED = 7
    NO_ROOM = 8


class Move(IntEnum):
    """A planner's moves. N is toward the enemy."""

    HOLD = 0
    N = 1
    NE = 2
    E = 3
    SE = 4
    S = 5
    SW = 6
    W = 7
    NW = 8


class Tactic(IntEnum):
    HOLD = 0
    FOCUS = 1
    SCATTER = 2
    RETREAT = 3


ACTIONS = len(Move) * (1 + ENEMY_SLOTS) * (1 + SLOTS)


class Order(IntEnum):
    HOLD = 0
    ATTACK = 1
    CAST = 2
    MOVE_TO = 3
    CHASE = 4
    SEEK = 5
    ARRIVE = 6
    PURSUE = 7
    FLEE = 8
    EVADE = 9
    STICK = 10
    STEP = 11
    KITE = 12
    DODGE = 13
    TACTIC = 14
    AIM = 15


class Who(IntEnum):
    SELF = 0
    ENEMY = 1
    WEAKEST = 2
    ALLY = 3


class Stat(IntEnum):
    """What can be read of any unit. A sensor's code is `stat_code(who, stat)`."""

    HP = 0
    HP_FRAC = 1
    MANA = 2
    X = 3
    Z = 4
    VX = 5
    VZ = 6
    SPEED = 7
    HEADING = 8
    AIM = 9
    RANGE = 10
    DAMAGE = 11
    ARMOR = 12
    RESIST = 13
    RELOAD = 14
    ALIVE = 15
    DISTANCE = 16
    BEARING = 17
    PATH_DISTANCE = 18
    LEAD = 19
    EFFECT = 20


class Reading(IntEnum):
    TIME = 0
    CAN_SEE = 1
    LOS = 2
    IN_RANGE = 3
    CAN_ATTACK = 4
    READY = 5
    COOLDOWN = 6
    ENEMIES = 7
    ALLIES = 8
    ENEMIES_WITHIN = 9
    INCOMING = 10
    WALKABLE = 11
    CLEAR = 12
    AT_GOAL = 13
    DEALT = 14
    TAKEN = 15
    KILLS = 16
    MOVED = 17
    OBS = 18
    MASK = 19
    SCORE = 20


STATS_FROM, STATS = len(Reading), len(Stat)


def stat_code(who: Who, stat: Stat) -> int:
    return STATS_FROM + who * STATS + stat


class Method(IntEnum):
    ELIMINATION = 0
    NO_SURVIVOR = 1
    TIME_LIMIT = 2


class Objection(IntEnum):
    IN_A_BOX = 0
    DEAD = 1


class Event(IntEnum):
    """The first four are losses of HP. All others are only there to be seen."""

    ATTACK = 0
    SPELL = 1
    SHOT = 2
    DOT = 3
    CAST = 4
    DODGE = 5
    SPLASH = 6
    BOX = 7
    DEATH = 8


UNIT = np.dtype(
    [
        *fields_of("f8", "x", "z", "vx", "vz"),
        *fields_of("f8", "ahead_x", "ahead_z"),  # the movement yaw as a unit vector, to save trigonometry
        *fields_of("f8", "wish_x", "wish_z"),  # the desired velocity
        *fields_of("f8", "aim", "aim_asked"),
        *fields_of("f8", "drive_x", "drive_z"),
        ("cooldowns", "f4", (SLOTS,)),
        *fields_of("f4", "hp", "mana", "reload", "pitch"),
        *fields_of("i1", "drive", "mark"),  # its orders
        *fields_of("i1", "target", "slot", "slot_target"),  # more orders, which may be NOBODY
        *fields_of("i1", "deed", "attack_result", "cast_result"),
        *fields_of("?", "aim_is_set", "affected", "bumped", "has_goal"),
        *fields_of("i2", "waypoints", "waypoint"),  # how many the whole path has, and the current one
        ("strengths", "f4", (EFFECTS,)),
        ("timers", "f4", (EFFECTS,)),
        ("sources", "i1", (EFFECTS,)),  # the ability behind each effect
        *fields_of("i1", "dot_caster", "dot_kind"),
        *fields_of("f4", "goal_x", "goal_z", "searched_x", "searched_z"),
        ("path_x", "f4", (MOST_WAYPOINTS,)),
        ("path_z", "f4", (MOST_WAYPOINTS,)),
        *fields_of("f8", "dealt", "taken"),
        ("kills", "i4"),
        ("kills_before", "i4"),  # and the following: at the latest decision
        *fields_of("f8", "dealt_before", "taken_before", "x_before", "z_before"),
    ],
    align=True,
)

_LOAD = [
    *fields_of("f4", "speed", "radius", "life", "damage", "splash"),
    *fields_of("i1", "damage_kind", "mode", "max_hits"),
]
SHOT = np.dtype(
    [
        *fields_of("f8", "x", "z", "vx", "vz"),
        ("id", "i4"),
        *_LOAD,
        *fields_of("i1", "owner", "team", "target", "ability", "hits"),
        ("victims", "i4"),
    ],
    align=True,
)

EVENT = event_record(
    [*fields_of("i1", "damage_kind", "ability"), ("killed", "?"), *fields_of("f4", "x", "z")]
)

WORLD = world_record(
    [("dice", "u8"), ("last_shot", "i4"), ("headcount", "i8"), ("living", "i8")],
    units=(UNIT, MOST_UNITS),
    shots=(SHOT, MOST_SHOTS),
    events=(EVENT, MOST_EVENTS),
)

FIGHTER = np.dtype(
    [
        *fields_of("f8", "speed", "radius", "range", "damage", "attack_rate", "armor", "resist"),
        ("boost", "f8"),  # the most that its velocity changes in a tick
        *fields_of("f8", "turn_cos", "turn_sin"),  # of the most that it turns in a tick
        *fields_of("f8", "start_x", "start_z", "start_ahead_x", "start_ahead_z", "start_yaw"),
        *fields_of("f4", "max_hp", "max_mana", "mana_regen"),
        ("team", "i8"),  # the set of units on its side, itself included
        ("damage_kind", "i1"),
        ("slots", "i1", (SLOTS,)),
        ("costs", "f4", (SLOTS,)),  # in mana; infinite for an empty slot
    ],
    align=True,
)
"""What never changes about a unit."""

ABILITY = np.dtype(
    [
        *fields_of("f8", "word", "range"),  # its code in a bot
        *fields_of("f4", "cooldown", "mana", "heal", "duration"),
        ("strengths", "f4", (EFFECTS,)),  # NEUTRAL for an effect that it does not have
        *_LOAD,
        ("reach", "i1"),
        ("homing", "?"),
    ],
    align=True,
)

BOX = np.dtype(fields_of("f8", "low_x", "low_z", "high_x", "high_z"))

RULES = np.dtype(
    [
        ("dt", "f4"),
        *fields_of("i8", "max_turns", "box_count", "columns", "rows"),  # no grid has no columns
        *fields_of("f8", "jitter", "spread", "cell"),
        ("seconds", "f8"),  # dt as it was written, so that the clock reads round numbers
        ("bounds", BOX),
        *fields_of("?", "varied", "symmetric"),
        ("sides", "i1", (MOST_UNITS,)),
        ("fighters", FIGHTER, (MOST_UNITS,)),
        ("abilities", ABILITY, (MOST_ABILITIES,)),
        ("boxes", BOX, (MOST_BOXES,)),
        ("regions", "u2", (MOST_CELLS,)),  # 0 where blocked; connected cells share a number
        ("exits", "u1", (MOST_CELLS,)),
    ],
    align=True,
)

_SHOWN = [
    *fields_of("f4", "yaw", "speed", "dps", "enemy_distance"),
    *fields_of("f4", "max_hp", "max_mana", "radius", "range"),
    ("alive", "?"),
    ("slots", "i1", (SLOTS,)),
]
VIEW = np.dtype([("units", np.dtype(_SHOWN, align=True), (MOST_UNITS,)), ("balance", "f4")], align=True)
