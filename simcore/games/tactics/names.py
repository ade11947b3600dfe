"""The things that tactics numbers. A replay holds their names."""

from enum import IntEnum, auto

from simcore.declarations import lower_names

SIDES = ("Alpha", "Bravo")
ALPHA, BRAVO = range(2)
ACTIVE, PASSIVE = range(2)
"""The parties to a test."""
M, B, W = range(3)
DICE = ("m", "b", "w")
"""Modifier, Base and Wild."""


class Numbered(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @classmethod
    def labels(cls) -> tuple[str, ...]:
        return lower_names(cls)


class Phase(Numbered):
    """What a frame holds."""

    DEPLOYMENT = auto()
    INITIATIVE = auto()
    ACTION = auto()
    END = auto()


class Status(Numbered):
    IN_PLAY = auto()
    KO = auto()
    ELIMINATED = auto()


class Order(Numbered):
    """A command. THINK stands for a decision that only did SET or GOTO."""

    HOLD = auto()
    ADVANCE = auto()
    RETREAT = auto()
    TAKE_COVER = auto()
    MOVE_TO = auto()
    STRIKE = auto()
    SMASH = auto()
    CHARGE = auto()
    SHOOT = auto()
    SNIPE = auto()
    DISENGAGE = auto()
    RELOAD = auto()
    HIDE = auto()
    DETECT = auto()
    WAIT = auto()
    PUSH = auto()
    RALLY = auto()
    REVIVE = auto()
    SWAP = auto()
    AUTO = auto()
    THINK = auto()


class Action(Numbered):
    """What a command comes to, under the names of audit.json."""

    HOLD = auto()
    MOVE = auto()
    CLOSE_COMBAT = auto()
    CHARGE = auto()
    RANGED_COMBAT = auto()
    DISENGAGE = auto()
    RELOAD = auto()
    HIDE = auto()
    DETECT = auto()
    WAIT = auto()
    PUSHING = auto()
    RALLY = auto()
    REVIVE = auto()
    SWAP = auto()


class Chooser(Numbered):
    BOT = auto()
    AUTO = auto()
    FEAR = auto()


class Who(Numbered):
    NEAREST = auto()
    WEAKEST = auto()
    STRONGEST = auto()
    FOCUS = auto()
    DOWNED = auto()


class Refusal(Numbered):
    NO_AP = auto()
    ENGAGED = auto()
    NOT_ENGAGED = auto()
    NO_TARGET = auto()
    NO_WAY = auto()
    NO_RANGED_WEAPON = auto()
    NOT_LOADED = auto()
    ALREADY_LOADED = auto()
    ALREADY_HIDDEN = auto()
    IN_THE_OPEN = auto()
    ALREADY_WAITING = auto()
    OUTNUMBERED = auto()
    DISTRACTED = auto()
    ALREADY_PUSHED = auto()


class Trait(Numbered):
    """Loud marks a rifle, and Natural marks bare hands."""

    CHARGE = auto()
    CLEAVE = auto()
    DEFLECT = auto()
    FIGHT = auto()
    SHOOT = auto()
    GRIT = auto()
    HAFTED = auto()
    IMPALE = auto()
    LADEN = auto()
    LEADERSHIP = auto()
    LUMBERING = auto()
    PARRY = auto()
    PERIMETER = auto()
    PROTECTIVE = auto()
    REACH = auto()
    RELOAD = auto()
    STUB = auto()
    STUN = auto()
    LOUD = auto()
    NATURAL = auto()


class Trial(Numbered):
    """What dice were rolled for. The end dice are no test: each is a plain die."""

    INITIATIVE = auto()
    MELEE_HIT = auto()
    RANGED_HIT = auto()
    DAMAGE = auto()
    DISENGAGE = auto()
    DETECT = auto()
    FEAR = auto()
    RALLY = auto()
    REVIVE = auto()
    BOTTLE = auto()
    END = auto()


class Reason(Numbered):
    """Why a party has extra dice, or a penalty."""

    FEWER_BP = auto()
    WOUNDED = auto()
    AFRAID = auto()
    DELAYED = auto()
    ACCURACY = auto()
    CONCENTRATE = auto()
    SUDDENNESS = auto()
    CHARGE = auto()
    DEFEND = auto()
    OUTNUMBER = auto()
    SIZE = auto()
    FLANKED = auto()
    CORNERED = auto()
    LEAVING = auto()
    POINT_BLANK = auto()
    DISTANCE = auto()
    OBSCURED = auto()
    INTERVENING_COVER = auto()
    DIRECT_COVER = auto()
    LEANING = auto()
    HARD_COVER = auto()
    WEAPON = auto()
    CARRY_OVER = auto()
    FRIENDLY = auto()
    SAFETY = auto()
    DEFLECT = auto()
    FIGHT = auto()
    SHOOT = auto()
    HAFTED = auto()
    IMPALE = auto()
    LEADERSHIP = auto()
    PARRY = auto()
    PERIMETER = auto()
    STUB = auto()


class Key(Numbered):
    """A way to earn victory points."""

    ELIMINATION = auto()
    BOTTLED = auto()
    OUTNUMBERED = auto()
    AGGRESSION = auto()
    FIRST_BLOOD = auto()
    MOST_RP = auto()


class Priority(Numbered):
    PRESS_ADVANTAGE = auto()
    RECOVER_DEFICIT = auto()
    CONTEST_KEYS = auto()
    STABILIZE = auto()
    NEUTRAL = auto()


class PotentialDirective(Numbered):
    PROTECT_CURRENT_LEAD = auto()
    DENY_OPPONENT_POTENTIAL = auto()
    EXPAND_POTENTIAL = auto()
    BALANCED_POTENTIAL = auto()


class PressureDirective(Numbered):
    NO_PRESSURE_LOCK = auto()
    MAINTAIN_SCRUM_PRESSURE = auto()
    MAINTAIN_LANE_PRESSURE = auto()
    MIXED_PRESSURE = auto()


class Patch(Numbered):
    """The kind of ground round a spot, by who is near. No mission here has an objective."""

    SCRUM = auto()
    FRIENDLY_DOMINANT = auto()
    ENEMY_DOMINANT = auto()
    CONTESTED = auto()
    LANE_DOMINANT = auto()
    SOLO = auto()


class Factor(Numbered):
    """The parts of an option's score: its target's, its own, and from SWING on those of minimax-lite."""

    HEALTH = auto()
    THREAT = auto()
    DISTANCE = auto()
    FOCUS_FIRE = auto()
    FINISH_OFF = auto()
    TARGET_COMMITMENT = auto()
    SCRUM_CONTINUITY = auto()
    LANE_PRESSURE = auto()
    OUT_OF_PLAY_PRESSURE = auto()
    VP_PRESSURE = auto()
    SELF_OUT_OF_PLAY_RISK = auto()
    BASE = auto()
    WOUND_CHANCE = auto()
    POSITION = auto()
    PROGRESS = auto()
    VP_VALUE = auto()
    IMPATIENCE = auto()
    SWING = auto()
    FOLLOW_UP = auto()
    PATCH = auto()
    REPLY = auto()


class Event(Numbered):
    INITIATIVE = auto()
    ACTIVATE = auto()
    MOVE = auto()
    CHARGE = auto()
    REACT = auto()
    HIT = auto()
    MISS = auto()
    WOUND = auto()
    STRAIN = auto()
    STUN = auto()
    KO = auto()
    ELIMINATED = auto()
    FEAR = auto()
    BROKEN = auto()
    FLED = auto()
    DISENGAGE = auto()
    PINNED = auto()
    RELOAD = auto()
    HIDE = auto()
    REVEALED = auto()
    UNDETECTED = auto()
    WAIT = auto()
    WAIT_PAID = auto()
    WAIT_LOST = auto()
    RALLY = auto()
    REVIVE = auto()
    STAND = auto()
    SWAP = auto()
    PUSH = auto()
    REFRESH = auto()
    MAINTAIN = auto()
    REFUSED = auto()
    BOTTLED = auto()
    VP = auto()
    RP = auto()
    ABSENT = auto()


class Method(Numbered):
    WIPEOUT = auto()
    BOTTLED = auto()
    END_DICE = auto()
    TIME_LIMIT = auto()
