"""The cage's records and the numbers that name things in them. Lengths are metres."""

from enum import IntEnum

import numpy as np

from simcore.game import event_record, world_record

RED, BLUE = 0, 1
CORNERS = ("red", "blue")

CAGE_RADIUS = 3.0
ROBOT_RADIUS = 0.34
TOUCHING = 0.68
"""The distance between centres at a gap of 0."""
FENCE = 2.66
"""The farthest that a robot's centre can be from the middle."""
TURN_SECONDS = 0.48

FULL_PROCESSOR = 100
LOWEST_PROCESSOR = -100
FULL_STABILITY = 100
MOST_SHOCK = 140
KNOCKOUT_SHOCK = 100
MOST_HEAT = 170
OVERHEATED = 130
HARDEST_BLOW = 80


class Part(IntEnum):
    HEAD = 0
    TORSO = 1
    L_ARM = 2
    R_ARM = 3
    L_LEG = 4
    R_LEG = 5


FULL_INTEGRITY = np.array([100, 160, 90, 90, 110, 110])
ARMOUR = np.array([12, 18, 9, 9, 11, 11])

# Sets of parts, a bit for each, as in a robot's `limbs`.
LEFT_ARM, RIGHT_ARM = 1 << Part.L_ARM, 1 << Part.R_ARM
LEFT_LEG, RIGHT_LEG = 1 << Part.L_LEG, 1 << Part.R_LEG
ARMS, LEGS = LEFT_ARM | RIGHT_ARM, LEFT_LEG | RIGHT_LEG


class Stance(IntEnum):
    OPEN = 0
    GUARDING = 1
    ADVANCING = 2
    RETREATING = 3
    CIRCLING = 4


class Method(IntEnum):
    PROCESSOR_KILL = 0
    TECHNICAL_KNOCKOUT = 1
    KNOCKOUT = 2
    MOBILITY_KILL = 3
    DOUBLE_STOPPAGE = 4
    DECISION = 5
    TIME_LIMIT = 6


class Objection(IntEnum):
    NO_LEGS = 0


class Event(IntEnum):
    HIT = 0
    MISS = 1
    TOO_FAR = 2
    TOO_NEAR = 3
    NO_CLINCH = 4
    BLOCK = 5
    SHIELD = 6
    CLINCH = 7
    FALL = 8
    RISE = 9
    STAYS_DOWN = 10
    DETACH = 11
    STOPPAGE = 12
    FENCE = 13
    COLLISION = 14
    SEPARATION = 15
    FLOORED = 16
    CRIPPLED = 17
    OVERHEATED = 18
    REMARK = 19


ROBOT = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("vx", "f8"),
        ("vy", "f8"),
        ("fence_push", "f8"),  # the fastest that it met the fence this turn
        ("integrity", "i4", (len(Part),)),
        ("processor", "i4"),
        ("stability", "i4"),
        ("shock", "i4"),
        ("heat", "i4"),
        ("cap", "i4"),  # on stability; follows from `limbs` and `down`
        ("floor_timer", "i4"),
        ("last_blow", "i4"),  # force plus net damage of the latest hit that it took
        ("last_blow_turn", "i4"),
        ("limbs", "u1"),  # those still attached
        ("down", "?"),
        ("stance", "i1"),
        ("chosen", "i1"),  # what the program asked for
        ("command", "i1"),  # what the game made of that
        ("target", "i1"),
        ("dropped", "?"),  # the attack never came, because the robot fell first or the bout was stopped
        ("stopped_by", "i1"),
    ],
    align=True,
)

EVENT = event_record([("command", "i1"), ("part", "i1"), ("force", "i2")])
MOST_EVENTS = 24

WORLD = world_record(
    [
        ("distance", "f8"),  # between centres; with n, kept up to date by the physics steps
        ("nx", "f8"),  # from red toward blue
        ("ny", "f8"),
        ("dice", "u4"),
        ("clinch", "?"),
        ("locked_steps", "i1"),
        ("any_hit", "?"),
    ],
    units=(ROBOT, len(CORNERS)),
    events=(EVENT, MOST_EVENTS),
)

RULES = np.dtype(
    [
        ("max_turns", "i4"),
        ("contact_passes", "i4"),  # at most
        ("win_needs_hit", "?"),
        ("even_dice", "?"),
        ("late_stoppages", "?"),
        ("processor_is_cpu", "?"),
        ("forced_separation", "?"),
        ("raised_hands", "?"),
    ],
    align=True,
)

CROWD_LEVELS = ("energy", "cheer", "clap", "gasp", "chant")
ROBOT_VIEW = np.dtype([("facing", "f8"), ("wall", "f8"), ("score", "i4"), ("blocking", "?")], align=True)
VIEW = np.dtype(
    [
        ("gap", "f8"),
        ("crowd", "f8", (len(CROWD_LEVELS),)),
        ("chant_side", "i1"),
        ("units", ROBOT_VIEW, (len(CORNERS),)),
    ],
    align=True,
)
