"""What a model can read and do."""

from collections.abc import Iterator
from enum import auto
from typing import Any

from simcore.games.tactics.names import Numbered, Order, Who
from simcore.games.tactics.state import ACTIVATION_AP, ATTRIBUTES, FAR, MOST_DELAY, MOST_IN_A_FORCE, PANICKED
from simcore.vocabulary import WORDS_FROM, Advice, Command, Parameter, Sensor, Vocabulary, plan_command

MU = "MU"


class Reading(Numbered):
    """Those before ENGAGED are eager. The attributes follow the last."""

    AP = auto()
    SELF_X = auto()
    SELF_Y = auto()
    SELF_WOUNDS = auto()
    SELF_FEAR = auto()
    SELF_DELAY = auto()
    SELF_BP = auto()
    SELF_RANGE = auto()
    HIDDEN = auto()
    WAITING = auto()
    LOADED = auto()
    TURN = auto()
    END_CHANCE = auto()
    SIDE_LEFT = auto()
    OPP_LEFT = auto()
    FIELD_WIDTH = auto()
    FIELD_HEIGHT = auto()
    ENGAGED = auto()
    COVERED = auto()
    OUTNUMBERED = auto()
    CAN = auto()
    DISTANCE = auto()
    RANGE = auto()
    SEES = auto()
    COVER = auto()
    WOUNDS = auto()
    ODDS = auto()
    EXPOSURE = auto()
    FRIENDS = auto()
    ENEMIES = auto()
    FALLEN = auto()
    VP_MARGIN = auto()
    URGENCY = auto()


FIRST_ATTRIBUTE = len(Reading)

_WHO = Parameter("who", {who.name: WORDS_FROM + who for who in Who}, WORDS_FROM + Who.NEAREST, or_number=True)
_COMMAND = Parameter("command", {order.name: order.value for order in Order if order != Order.THINK})
_RADIUS = Parameter("radius")
_TRUTH: dict[str, Any] = {"low": 0, "high": 1, "whole": True}
_SHARE: dict[str, Any] = {"low": 0, "high": 1}
_LENGTH: dict[str, Any] = {"unit": MU, "low": 0}
_ATTRIBUTE_HELP = (
    "Skill in melee.",
    "Skill at shooting.",
    "Reflexes.",
    "Initiative.",
    "Nerve.",
    "Strength.",
    "Toughness.",
    "Speed: a Move goes this far and 2 MU more.",
    "Size: this many wounds knock it out.",
)


def _count(high: int, low: int = 0) -> dict[str, Any]:
    return {"low": low, "high": high, "whole": True}


def _sensor(reading: Reading, text: str, *parameters: Parameter, **details: Any) -> Sensor:
    name = reading.name.replace("_", " ")
    return Sensor(name, reading, text, parameters=parameters, eager=reading < Reading.ENGAGED, **details)


_SENSORS = (
    _sensor(Reading.AP, "The action points left in this activation.", **_count(ACTIVATION_AP + 1)),
    _sensor(Reading.SELF_X, "Where it stands, from the left.", recorded=False, **_LENGTH),
    _sensor(Reading.SELF_Y, "Where it stands, from the top.", recorded=False, **_LENGTH),
    _sensor(Reading.SELF_WOUNDS, "At SIZ of them it is knocked out.", recorded=False, **_count(8)),
    _sensor(
        Reading.SELF_FEAR, "At 2 it is Disordered, and at 3 Panicked.", recorded=False, **_count(PANICKED)
    ),
    _sensor(
        Reading.SELF_DELAY, "Each costs 1 AP at its next activation.", recorded=False, **_count(MOST_DELAY)
    ),
    _sensor(Reading.SELF_BP, "What it and its kit are worth.", unit="BP", whole=True, recorded=False),
    _sensor(Reading.SELF_RANGE, "Its weapon's optimal range in this light, or 0.", recorded=False, **_LENGTH),
    *(
        Sensor(f"SELF {name.upper()}", FIRST_ATTRIBUTE + place, text, recorded=False, **_count(9))
        for place, (name, text) in enumerate(zip(ATTRIBUTES, _ATTRIBUTE_HELP, strict=True))
    ),
    _sensor(Reading.ENGAGED, "1 in the melee range of an enemy that is not Panicked.", **_TRUTH),
    _sensor(Reading.HIDDEN, "1 while it cannot be attacked.", recorded=False, **_TRUTH),
    _sensor(Reading.WAITING, "1 while it is ready to react.", recorded=False, **_TRUTH),
    _sensor(Reading.LOADED, "1 if it has a ranged weapon that is ready.", **_TRUTH),
    _sensor(Reading.COVERED, "1 if it is covered or unseen from every enemy.", **_TRUTH),
    _sensor(Reading.OUTNUMBERED, "1 if an enemy in melee with it has more help than it has.", **_TRUTH),
    _sensor(Reading.CAN, "1 if that command is legal and affordable now.", _COMMAND, **_TRUTH),
    _sensor(Reading.DISTANCE, f"To the nearest enemy that is not Hidden; {FAR:g} with none.", **_LENGTH),
    _sensor(Reading.RANGE, f"The distance to that enemy; {FAR:g} with none.", _WHO, **_LENGTH),
    _sensor(
        Reading.SEES, "1 if there is line of sight to that enemy, by leaning if need be.", _WHO, **_TRUTH
    ),
    _sensor(Reading.COVER, "That enemy's cover: 0 none, 1 soft, 2 hard, 3 out of sight.", _WHO, **_count(3)),
    _sensor(Reading.WOUNDS, "That enemy's wounds.", _WHO, **_count(11)),
    _sensor(
        Reading.ODDS,
        "The exact chance that a strike, or else a shot, wounds it now. It picks among legal targets.",
        _WHO,
        recorded=True,
        **_SHARE,
    ),
    _sensor(Reading.EXPOSURE, "The share of the enemies that see it.", **_SHARE),
    _sensor(
        Reading.FRIENDS, "How many friends in play are that near.", _RADIUS, **_count(MOST_IN_A_FORCE - 1)
    ),
    _sensor(Reading.ENEMIES, "The same for enemies that are not Hidden.", _RADIUS, **_count(MOST_IN_A_FORCE)),
    _sensor(Reading.FALLEN, "The same for friends that are KO'd.", _RADIUS, **_count(MOST_IN_A_FORCE - 1)),
    _sensor(Reading.TURN, "The turn being played, from 1.", low=1, whole=True, recorded=False),
    _sensor(Reading.END_CHANCE, "The chance that the clock or the dice end the game this turn.", **_SHARE),
    _sensor(Reading.VP_MARGIN, "This side's predicted victory points, less the enemy's.", unit="VP"),
    _sensor(Reading.URGENCY, "How hard the coordinator presses.", low=0.6, high=3),
    _sensor(Reading.SIDE_LEFT, "This side's models in play.", recorded=False, **_count(MOST_IN_A_FORCE, 1)),
    _sensor(Reading.OPP_LEFT, "The enemy's models in play.", recorded=False, **_count(MOST_IN_A_FORCE, 1)),
    _sensor(Reading.FIELD_WIDTH, "From left to right.", recorded=False, **_LENGTH),
    _sensor(Reading.FIELD_HEIGHT, "From top to bottom.", recorded=False, **_LENGTH),
)


def _command(order: Order, ap: str, text: str, *parameters: Parameter) -> Command:
    summary = f"{ap} AP" if ap else ""
    return Command(order.name, order, text, (), parameters, "action", {"AP": ap}, summary)


_COMMANDS = (
    _command(Order.ADVANCE, "1", "One Move along the path to that enemy.", _WHO),
    _command(Order.RETREAT, "1", "One Move away from the nearest enemy."),
    _command(Order.TAKE_COVER, "1", "One Move to the spot that is covered from the most enemies."),
    _command(Order.MOVE_TO, "1", "One Move along the path to there.", Parameter("x"), Parameter("y")),
    _command(Order.STRIKE, "1", "Close combat against an enemy in melee range.", _WHO),
    _command(Order.SMASH, "2", "The same with Concentrate: a Wild die more, and less armour to meet.", _WHO),
    _command(
        Order.CHARGE, "2", "Run straight over Clear ground into contact, and strike with a bonus.", _WHO
    ),
    _command(Order.SHOOT, "1", "A ranged attack on an enemy in sight and in range.", _WHO),
    _command(Order.SNIPE, "2", "The same with Concentrate, which also doubles the range.", _WHO),
    _command(Order.DISENGAGE, "1", "Test to get out of melee, and step away."),
    _command(Order.RELOAD, "1", "One step of reloading."),
    _command(Order.HIDE, "1", "Become Hidden, if covered or unseen from every enemy. Unseen, it is free."),
    _command(Order.DETECT, "0, then 1", "Test to reveal the nearest Hidden enemy in sight."),
    _command(Order.WAIT, "2", "Get ready to react to an enemy's action with an attack."),
    _command(Order.PUSH, "0", "Gain 1 AP and a Delay, once in an activation."),
    _command(Order.RALLY, "1", "Test to remove Fear, from itself or a friend in cohesion: whoever has most."),
    _command(Order.REVIVE, "1", "Test to heal itself or a friend in contact: whoever has most wounds."),
    _command(Order.SWAP, "0, then 1", "Change places with the nearest friend in contact."),
    _command(Order.HOLD, "0", "End the activation. It is also what no command comes to."),
    _command(Order.AUTO, "", "Let the built-in AI choose this action. Why shows its scores."),
)


def _advise(given: frozenset[str], may_idle: bool) -> Iterator[Advice]:
    if given.isdisjoint({"STRIKE", "SMASH", "CHARGE", "SHOOT", "SNIPE", "WAIT", "AUTO", "PLAN"}):
        yield Advice("no rule attacks, so this bot never puts an enemy out", "IF CAN(STRIKE) THEN STRIKE")


VOCABULARY = Vocabulary(_SENSORS, (*_COMMANDS, plan_command()), _advise, Order.THINK)
