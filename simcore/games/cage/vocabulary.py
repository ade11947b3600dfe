"""What a cage bot can read and do, with CageFightingAI's spellings."""

import math
from collections.abc import Iterator
from typing import Any

from simcore.game import NOBODY
from simcore.games.cage import state
from simcore.games.cage.metrics import LAST_EAGER, OPP, SELF, Metric, Scene
from simcore.games.cage.moves import FIRST_ATTACK, NEEDS_OF, TABLE, Move
from simcore.games.cage.state import Part
from simcore.vocabulary import Advice, Command, Parameter, Sensor, Vocabulary, plan_command

_MOVE_HELP = {
    Move.GUARD: "Cover up: harder to hit, and hits hurt less. Cools and steadies.",
    Move.ADVANCE: "Step toward the opponent.",
    Move.RETREAT: "Step back, which spoils the opponent's aim.",
    Move.STRAFE_L: "Sidestep to the left.",
    Move.STRAFE_R: "Sidestep to the right.",
    Move.CIRCLE_L: "Sidestep to the left, closing in a little.",
    Move.CIRCLE_R: "Sidestep to the right, closing in a little.",
    Move.RESET: "Leap back and break a clinch. Works on one leg.",
    Move.STAND: "Try to get up. On its feet, the robot braces, which counts as guarding.",
    Move.L_JAB: "The quickest, longest and surest punch, and the weakest.",
    Move.R_CROSS: "A long, solid punch.",
    Move.L_HOOK: "A hard punch from close by.",
    Move.R_HOOK: "A harder punch from close by.",
    Move.UPPERCUT: "A short, heavy punch with either arm.",
    Move.LOW_KICK: "A kick that unsteadies the opponent.",
    Move.HIGH_KICK: "A slow, tiring and very heavy kick.",
    Move.KNEE: "A heavy blow at close quarters.",
    Move.ELBOW: "A heavy, cheap blow at close quarters.",
    Move.CLINCH: "Take hold of the opponent, draining its stability. THROW needs it.",
    Move.THROW: "From a clinch: the heaviest attack, and a hit always fells.",
    Move.STOMP: "Much surer and heavier on a fallen opponent.",
}
_MOVE_ALIASES = {
    Move.L_JAB: ("JAB",),
    Move.R_CROSS: ("CROSS",),
    Move.L_HOOK: ("HOOK",),
    Move.LOW_KICK: ("KICK",),
    Move.STAND: ("GET_UP",),
    Move.STRAFE_L: ("LEFT", "STRAFE_LEFT"),
    Move.STRAFE_R: ("RIGHT", "STRAFE_RIGHT"),
    Move.CIRCLE_L: ("CIRCLE_LEFT",),
    Move.CIRCLE_R: ("CIRCLE_RIGHT",),
}
_PART_ALIASES = {
    Part.HEAD: ("CRANIUM",),
    Part.TORSO: ("BODY", "CORE"),
    Part.L_ARM: ("LEFT_ARM",),
    Part.R_ARM: ("RIGHT_ARM",),
    Part.L_LEG: ("LEFT_LEG",),
    Part.R_LEG: ("RIGHT_LEG",),
}
PART_LABELS = dict(
    zip(Part, ("head", "torso", "left arm", "right arm", "left leg", "right leg"), strict=True)
)
_OWNERS = ((SELF, ("SELF", "ME")), (OPP, ("OPP", "OPPONENT", "ENEMY")))

_TARGETS = {word: int(part) for part in Part for word in (part.name, *_PART_ALIASES[part])}
_TARGETS["PROCESSOR"] = Part.HEAD
_COMMANDS = {word: int(move) for move in Move for word in (move.name, *_MOVE_ALIASES.get(move, ()))}
_FLAG: dict[str, Any] = {"low": 0, "high": 1, "whole": True}


def _command(move: Move) -> Command:
    row = TABLE[move]
    target = int(row["target"])
    numbers = (
        ("damage", "aim", "speed", "near", "far", "lunge", "knock") if move >= FIRST_ATTACK else ("push",)
    )
    facts = {"needs": NEEDS_OF[move]} | {name: row[name].item() for name in ("cost", "heat", *numbers)}
    if target != NOBODY:
        facts["target"] = Part(target).name
    parameter = Parameter("target", _TARGETS, default=target, ignored=target == NOBODY)
    summary = "reach {near:g} to {far:g} m, damage {damage:g}".format_map(facts) if "far" in facts else ""
    aliases = _MOVE_ALIASES.get(move, ())
    return Command(move.name, move, _MOVE_HELP[move], aliases, (parameter,), "command", facts, summary)


def _scene_sensors() -> Iterator[Sensor]:
    width = 2 * state.CAGE_RADIUS
    yield Sensor("DISTANCE", Scene.GAP, "The gap between the bodies. An attack reaches from near to far.",
                 ("DIST", "GAP", "RANGE"), "m", 0, width, eager=True)  # fmt: skip
    yield Sensor(
        "CENTER_DISTANCE", Scene.CENTER_DISTANCE, "From centre to centre.", (), "m", 0, width, eager=True
    )
    walls = ("CAGE", "SELF WALL", "SELF CAGE", "ME WALL", "ME CAGE")
    yield Sensor("WALL", Scene.WALL, "The room between this robot and the fence.", walls, "m", 0, state.FENCE)
    yield Sensor("TURN", Scene.TURN, "The turn being chosen, from 1.", low=1, whole=True, eager=True)
    yield Sensor("CLINCHED", Scene.CLINCHED, "1 in a clinch, whoever began it.", eager=True, **_FLAG)


def _whole(high: float, low: float = 0) -> dict[str, Any]:
    return {"low": low, "high": high, "whole": True}


def _metrics() -> Iterator[tuple[Part | Metric, tuple[str, ...], str, dict[str, Any]]]:
    for part in Part:
        at_zero = "the robot is stopped" if part <= Part.TORSO else "it comes off"
        limits = _whole(int(state.FULL_INTEGRITY[part]), -math.inf)
        yield part, _PART_ALIASES[part], f"Integrity of the {PART_LABELS[part]}. At 0 {at_zero}.", limits
    processor = _whole(state.FULL_PROCESSOR, state.LOWEST_PROCESSOR)
    yield from (
        (Metric.CPU, (), "The processor, worn by hits to the head. At 0 the robot is stopped.", processor),
        (Metric.STABILITY, ("BALANCE",), "Spent by effort. When low, aim is poor and falls come easily.",
         _whole(state.FULL_STABILITY)),
        (Metric.SHOCK, (), f"Rises with hits and drains slowly. {state.KNOCKOUT_SHOCK} is a knockout.",
         _whole(state.MOST_SHOCK)),
        (Metric.HEAT, (), f"Rises with effort. From {state.OVERHEATED} the robot can only guard.",
         _whole(state.MOST_HEAT)),
        (Metric.DOWN, ("FALLEN",), "1 on the floor.", _FLAG),
        (Metric.PROCESSOR, (), "CPU under standard rules, HEAD under classic.", processor),
        (Metric.GUARD, ("GUARDING",), "1 if upright, and guarding last turn.", _FLAG),
        (Metric.GETUP, ("GET_UP",), "0 upright, 1 while it cannot yet rise, then 2 + stability ÷ 20.",
         _whole(7)),
        (Metric.GETUP_PRESSURE, ("GET_UP_PRESSURE", "GROUND_PRESSURE"),
         "On the floor: how closely the other robot stands over it.", {"low": 0, "high": 0.5}),
        (Metric.BALANCE_OFFSET, ("COM_OFFSET", "LEAN"), "(100 − stability) / 200 while upright.",
         {"low": 0, "high": 0.5}),
        (Metric.WALL_PRESSURE, ("CAGE_PRESSURE",), "How fast it was driven into the fence last turn.",
         {"low": 0, "unit": "m/step"}),
        (Metric.CLINCH_PRESSURE, ("GRAPPLE_PRESSURE",), "0.25 + (100 − stability) / 300 in a clinch.",
         {"low": 0, "high": 0.25 + 100 / 300}),
        (Metric.RECENT_DAMAGE, ("DAMAGE_PULSE",), "Force plus damage of the last hit taken, for 3 turns.",
         _whole(2 * state.HARDEST_BLOW)),
        (Metric.LAST, (), "1 if it carried out that command last turn.",
         _FLAG | {"parameters": (Parameter("command", _COMMANDS),)}),
    )  # fmt: skip


def _robot_sensors() -> Iterator[Sensor]:
    for first, owners in _OWNERS:
        for metric, aliases, text, details in _metrics():
            name, *others = (f"{owner} {word}" for owner in owners for word in (metric.name, *aliases))
            yield Sensor(name, first + metric, text, tuple(others), eager=metric <= LAST_EAGER, **details)


def _advise(given: frozenset[str], may_idle: bool) -> Iterator[Advice]:
    if Move.STAND.name in given or "PLAN" in given:
        return
    rule = "IF SELF DOWN THEN STAND"
    if may_idle or Move.GUARD.name in given:
        yield Advice("no rule gives STAND, so a fall is for good as long as the bot chooses GUARD", rule)
    else:
        yield Advice(
            "no rule gives STAND; on the floor, the game plays it in place of the bot's commands", rule
        )


VOCABULARY = Vocabulary(
    (*_scene_sensors(), *_robot_sensors()), (*map(_command, Move), plan_command()), _advise
)
