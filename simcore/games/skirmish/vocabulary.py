"""What a unit can read and do."""

from collections.abc import Iterator
from typing import Any

from simcore.games.skirmish import state
from simcore.games.skirmish.parts import STOCK_ABILITIES
from simcore.games.skirmish.state import FAR, Move, Order, Reading, Stat, Tactic, Who, stat_code
from simcore.vocabulary import WORDS_FROM, Advice, Command, Parameter, Sensor, Vocabulary, plan_command

DEGREES, SECONDS, LENGTH, PACE = "°", "s", "m", "m/s"

WHO_WORDS = {who.name: WORDS_FROM + who for who in Who} | {"NEAREST": WORDS_FROM + Who.ENEMY}
ABILITY_WORDS = {each.name: WORDS_FROM + number for number, each in enumerate(STOCK_ABILITIES)}

_K = Parameter("k", default=0, follows=("ENEMY", "ALLY"))
_WHO = Parameter("who", WHO_WORDS, default=WHO_WORDS["ENEMY"]), _K
_ABILITY = Parameter("ability", ABILITY_WORDS, or_number=True, from_scenario=True)
_POINT = Parameter("x"), Parameter("z")

_TRUTH: dict[str, Any] = {"low": 0, "high": 1, "whole": True}
_ANGLE: dict[str, Any] = {"unit": DEGREES, "low": -180, "high": 180}
_LENGTH: dict[str, Any] = {"unit": LENGTH, "low": 0}
_TIMER: dict[str, Any] = {"unit": SECONDS, "low": 0}

_STATS: dict[Stat, tuple[str, dict[str, Any]]] = {
    Stat.HP: ("Its health. At 0 it dies.", {"low": 0}),
    Stat.HP_FRAC: ("Its health as a share of its full health.", {"low": 0, "high": 1}),
    Stat.MANA: ("What it has to spend on casts.", {"low": 0}),
    Stat.X: ("Where it is, from left to right.", {"unit": LENGTH}),
    Stat.Z: ("Where it is, from top to bottom.", {"unit": LENGTH}),
    Stat.VX: ("Its velocity to the right.", {"unit": PACE}),
    Stat.VZ: ("Its velocity downward.", {"unit": PACE}),
    Stat.SPEED: ("How fast it is moving now.", {"unit": PACE, "low": 0}),
    Stat.HEADING: ("The way its body faces: 0 is up and 90 is right.", _ANGLE),
    Stat.AIM: ("The way it aims and looks.", _ANGLE),
    Stat.RANGE: ("How far its attack reaches.", _LENGTH),
    Stat.DAMAGE: ("What its attack does, buffs included.", {"low": 0}),
    Stat.ARMOR: ("Its defence against physical damage, buffs included.", {}),
    Stat.RESIST: ("Its defence against magical damage, buffs included.", {}),
    Stat.RELOAD: ("How long until it can attack; 0 when ready.", _TIMER),
    Stat.ALIVE: ("1 if there is such a unit.", _TRUTH),
    Stat.DISTANCE: (f"From this unit's centre to its centre; {FAR:g} if there is none.", _LENGTH),
    Stat.BEARING: ("The heading that would face it.", _ANGLE),
    Stat.PATH_DISTANCE: (f"The way to it around the boxes; {FAR:g} if there is none.", _LENGTH),
    Stat.LEAD: (
        "The aim at which a shot of that speed meets it.",
        {**_ANGLE, "parameters": (Parameter("speed"),)},
    ),
    Stat.EFFECT: ("How long that ability's effect on it still lasts.", {**_TIMER, "parameters": (_ABILITY,)}),
}
_RECORDED = {
    (Who.ENEMY, Stat.HP),
    (Who.ENEMY, Stat.DISTANCE),
    (Who.ENEMY, Stat.BEARING),
    (Who.WEAKEST, Stat.HP),
    (Who.WEAKEST, Stat.DISTANCE),
    (Who.ALLY, Stat.DISTANCE),
}
"""A unit's own are channels already, and all of them for sixteen units would swamp a replay."""


def _stats() -> Iterator[Sensor]:
    for stat, (text, details) in _STATS.items():
        for who in Who:
            leading = (Parameter("k", default=0),) if who.name in _K.follows else ()
            aliases = (f"NEAREST {stat.name}",) if who is Who.ENEMY else ()
            name, recorded = f"{who.name} {stat.name}", (who, stat) in _RECORDED
            yield Sensor(
                name, stat_code(who, stat), text, aliases, leading=leading, recorded=recorded, **details
            )


def _sensor(reading: Reading, text: str, *parameters: Parameter, **details: Any) -> Sensor:
    return Sensor(reading.name, reading, text, parameters=parameters, **details)


_SENSORS = (
    *_stats(),
    _sensor(
        Reading.CAN_SEE,
        f"1 if that unit is within {state.SIGHT:g} m and 60° of the aim, with no box between.",
        *_WHO,
        **_TRUTH,
    ),
    _sensor(Reading.LOS, "1 if no box is in the way to that unit.", *_WHO, recorded=True, **_TRUTH),
    _sensor(Reading.IN_RANGE, "1 if that unit is within attack range.", *_WHO, recorded=True, **_TRUTH),
    _sensor(Reading.CAN_ATTACK, "1 if an attack on that unit would be made now.", *_WHO, **_TRUTH),
    _sensor(
        Reading.READY,
        "1 if the unit has it, it has cooled down, and there is mana for it.",
        _ABILITY,
        **_TRUTH,
    ),
    _sensor(
        Reading.COOLDOWN,
        f"How long until it has cooled down; {FAR:g} if the unit lacks it.",
        _ABILITY,
        **_TIMER,
    ),
    _sensor(Reading.ENEMIES, "How many enemies are alive.", low=1, high=state.MOST_IN_A_TEAM, whole=True),
    _sensor(
        Reading.ALLIES,
        "How many others on this side are alive.",
        low=0,
        high=state.MOST_IN_A_TEAM - 1,
        whole=True,
    ),
    _sensor(
        Reading.ENEMIES_WITHIN,
        "How many living enemies are that near.",
        Parameter("distance"),
        low=0,
        high=state.MOST_IN_A_TEAM,
        whole=True,
    ),
    _sensor(
        Reading.INCOMING, f"The distance of the nearest hostile shot that is closing, or {FAR:g}.", **_LENGTH
    ),
    _sensor(Reading.WALKABLE, "1 if the grid's cell there is free.", *_POINT, **_TRUTH),
    _sensor(Reading.CLEAR, "1 if every cell on the line from this unit to there is free.", *_POINT, **_TRUTH),
    _sensor(
        Reading.AT_GOAL, f"1 within {state.AT_GOAL:g} m of where it was last sent or chased to.", **_TRUTH
    ),
    _sensor(Reading.DEALT, "The damage that it did since its last decision.", low=0),
    _sensor(Reading.TAKEN, "The damage that it took since then.", low=0),
    _sensor(Reading.KILLS, "How many it killed since then.", low=0, whole=True),
    _sensor(Reading.MOVED, "How far it is from where it was then.", **_LENGTH),
    _sensor(
        Reading.OBS,
        f"Entry i of the observation, 0 to {state.OBSERVATION_SIZE - 1}.",
        Parameter("i"),
        low=-1,
        high=1,
    ),
    _sensor(
        Reading.MASK, f"Entry i of the action mask, 0 to {state.MASK_SIZE - 1}.", Parameter("i"), **_TRUTH
    ),
    _sensor(Reading.SCORE, "This side's mean share of health, less the other's.", low=-1, high=1),
    _sensor(Reading.TIME, "Since the match began.", eager=True, **_TIMER),
)


def _command(order: Order, kind: str, text: str, *parameters: Parameter) -> Command:
    return Command(order.name, order, text, parameters=parameters, kind=kind)


_COMMANDS = (
    _command(
        Order.ATTACK, "attack", "Attack it. Unless a move is given, chase it while it is out of reach.", *_WHO
    ),
    _command(
        Order.KITE, "attack", "As ATTACK, but flee while reloading and nearer than 0.9 of the range.", *_WHO
    ),
    _command(
        Order.CAST,
        "cast",
        "Use an ability, by its name or its slot. Unless AIM is given, a shot leads its target.",
        _ABILITY,
        *_WHO,
    ),
    _command(Order.MOVE_TO, "move", "Take the path to there, around the boxes.", *_POINT),
    _command(Order.CHASE, "move", "Take the path to that unit.", *_WHO),
    _command(Order.SEEK, "move", "Run straight at that point.", *_POINT),
    _command(Order.ARRIVE, "move", f"The same, slowing over the last {state.SLOW_RADIUS:g} m.", *_POINT),
    _command(Order.PURSUE, "move", "Run straight at where that unit is going.", *_WHO),
    _command(Order.FLEE, "move", "Run straight away from that unit.", *_WHO),
    _command(Order.EVADE, "move", "Run straight away from where it is going.", *_WHO),
    _command(
        Order.DODGE, "move", "Run sideways off the line of the INCOMING shot. With none, no move is given."
    ),
    _command(
        Order.STICK, "move", "Push a stick, in the unit's own frame: x is right, and −z is ahead.", *_POINT
    ),
    _command(
        Order.STEP,
        "move",
        "Run that way. N is toward the attack's target, or else the nearest enemy, and E is to the right.",
        Parameter("direction", {move.name: move for move in Move if move is not Move.HOLD}),
    ),
    _command(Order.HOLD, "move", "Stand."),
    _command(
        Order.TACTIC,
        "move",
        "Take that tactic's move and attack.",
        Parameter("tactic", {tactic.name: tactic for tactic in Tactic}),
    ),
    _command(
        Order.AIM,
        "aim",
        "Look at that unit, or along an angle. Otherwise a unit looks at the nearest enemy.",
        Parameter("target", WHO_WORDS, or_number=True),
        _K,
    ),
)


def _advise(given: frozenset[str], may_idle: bool) -> Iterator[Advice]:
    if given.isdisjoint({"ATTACK", "KITE", "CAST", "TACTIC", "PLAN"}):
        yield Advice("no rule attacks or casts, so this bot cannot win", "DO ATTACK NEAREST")


VOCABULARY = Vocabulary(_SENSORS, (*_COMMANDS, plan_command(has_tactics=True)), _advise)
