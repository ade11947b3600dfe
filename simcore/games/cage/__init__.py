"""The cage: two robots box, kick and wrestle. The classic rules are those of CageFightingAI."""

from enum import IntEnum
from typing import Any

from simcore.declarations import (
    Channel,
    EventKind,
    ForeignFormat,
    Mark,
    RuleSet,
    Searching,
    endings_of,
    lower_names,
)
from simcore.game import Game, Setup, Unit
from simcore.games.cage import remarks, state
from simcore.games.cage.moves import Move
from simcore.games.cage.state import Event, Method, Part, Stance
from simcore.games.cage.vocabulary import PART_LABELS, VOCABULARY

_STANDARD_ONLY = (
    "win_needs_hit",
    "even_dice",
    "late_stoppages",
    "processor_is_cpu",
    "forced_separation",
    "raised_hands",
)
_RULE_SETS = {
    "standard": RuleSet(
        "Even dice, blocking, and a referee who parts a stalled clinch.",
        max_turns=7500,
        numbers={"contact_passes": 16} | dict.fromkeys(_STANDARD_ONLY, 1),
    ),
    "classic": RuleSet(
        "CageFightingAI 8fc44ed, bout for bout.",
        max_turns=240,
        numbers={"contact_passes": 3} | dict.fromkeys(_STANDARD_ONLY, 0),
    ),
}

_PHRASES = {
    Method.PROCESSOR_KILL: "by processor kill",
    Method.TECHNICAL_KNOCKOUT: "by technical knockout",
    Method.KNOCKOUT: "by knockout",
    Method.MOBILITY_KILL: "by mobility kill",
    Method.DOUBLE_STOPPAGE: "double stoppage",
    Method.DECISION: "by decision",
    Method.TIME_LIMIT: "time limit expired without knockout",
}


def _event(kind: Event, group: str, text: str, mark: Mark | None = None, **more: Any) -> EventKind:
    return EventKind(kind.name.lower(), group, text, mark, **more)


_REACH: dict[str, Any] = {"failed": True, "explain": remarks.out_of_reach}


_EVENTS = (
    _event(Event.HIT, "Hits", "{command} hits {part} for {amount:.0f}", Mark.HIT, harms=True),
    _event(Event.MISS, "Misses", "{command} misses ({amount:.0f}% chance)"),
    _event(Event.TOO_FAR, "Failed actions", "{command} out of reach at {amount:.2f} m", **_REACH),
    _event(Event.TOO_NEAR, "Failed actions", "{command} too close at {amount:.2f} m", **_REACH),
    _event(Event.NO_CLINCH, "Failed actions", "{command} needs a clinch", failed=True),
    _event(Event.BLOCK, "Defence", "blocks {amount:.0f} of the {command}"),
    _event(Event.SHIELD, "Defence", "{command} wears the guard: {part} loses {amount:.0f}", harms=True),
    _event(Event.CLINCH, "Contact", "takes hold"),
    _event(Event.FALL, "Falls and stoppages", "is knocked down", Mark.FALL),
    _event(Event.RISE, "Falls and stoppages", "gets up"),
    _event(Event.STAYS_DOWN, "Falls and stoppages", "fails to get up ({amount:.0f}% chance)", failed=True),
    _event(Event.DETACH, "Falls and stoppages", "loses its {part}", Mark.FALL),
    _event(Event.STOPPAGE, "Falls and stoppages", "is stopped", Mark.DEATH),
    _event(Event.FENCE, "Contact", "hits the fence: {amount:.0f} shock"),
    _event(Event.COLLISION, "Contact", "collides: {amount:.0f} shock each"),
    _event(Event.SEPARATION, "Contact", "the referee parts the robots"),
    _event(Event.FLOORED, "Failed actions", "down: STAND instead of {command}", failed=True),
    _event(Event.CRIPPLED, "Failed actions", "limb lost: GUARD instead of {command}", failed=True),
    _event(Event.OVERHEATED, "Failed actions", "overheated: GUARD instead of {command}", failed=True),
    _event(Event.REMARK, "Commentary", "{text}"),
)

_CHANNELS = {
    "score": Channel("score", "points"),
    "processor": Channel("processor", "points", (0, state.FULL_PROCESSOR), (1, state.FULL_PROCESSOR)),
    "stability": Channel("stability", "points", (0, state.FULL_STABILITY), (0, state.FULL_STABILITY)),
    "shock": Channel("shock", "points", (0, state.KNOCKOUT_SHOCK), (0, state.KNOCKOUT_SHOCK - 1)),
    "heat": Channel("heat", "points", (0, state.OVERHEATED), (0, state.MOST_HEAT)),
    **{
        part.name.lower(): Channel(
            label, "integrity", settable=(int(part <= Part.TORSO), int(state.FULL_INTEGRITY[part]))
        )
        for part, label in PART_LABELS.items()
    },
    "down": Channel("down", settable=(0, 1)),
    "wall": Channel("room to the fence", "m"),
    "x": Channel("x", "m", settable=(-state.FENCE, state.FENCE)),
    "y": Channel("y", "m", settable=(-state.FENCE, state.FENCE)),
    "vx": Channel("velocity x", "m/step"),
    "vy": Channel("velocity y", "m/step"),
    "facing": Channel("facing", "rad"),
    "gap": Channel("gap", "m"),
    "clinch": Channel("clinch", settable=(0, 1)),
    **{f"crowd_{level}": Channel(f"crowd {level}") for level in state.CROWD_LEVELS},
}


_CONTROLS = {
    "W": Move.ADVANCE, "S": Move.RETREAT, "A": Move.CIRCLE_L, "D": Move.CIRCLE_R,
    "Space": Move.GUARD, "E": Move.STAND, "Q": Move.RESET,
    "J": Move.L_JAB, "K": Move.R_CROSS, "L": Move.R_HOOK, "I": Move.UPPERCUT,
    "N": Move.LOW_KICK, "M": Move.HIGH_KICK, "C": Move.CLINCH, "T": Move.THROW, "X": Move.STOMP,
}  # fmt: skip


def _names(numbered: type[IntEnum]) -> tuple[str, ...]:
    return tuple(member.name for member in numbered)


def _roster(setup: Setup) -> tuple[Unit, ...]:
    return tuple(Unit(corner, side, side) for side, corner in enumerate(state.CORNERS))


def _is_run_log(start: bytes) -> bool:
    return start.decode("utf-8-sig", errors="replace").lower().split()[:3] == ["cfa", "run", "log"]


GAME = Game(
    name="cage",
    title="Cage",
    revision=1,
    default=True,
    kernels="simcore.games.cage.rules",
    world=state.WORLD,
    rules=state.RULES,
    view=state.VIEW,
    rule_sets=_RULE_SETS,
    bots=range(2, 3),
    roster=_roster,
    decisions_per_frame=len(state.CORNERS),
    vocabulary=VOCABULARY,
    search=Searching(
        "simcore.games.cage.choices",
        settings={"rollout": "aggressive", "opponent": "program", "horizon": 12, "uct": 0.5},
    ),
    endings=endings_of(_PHRASES, by_clock={Method.DECISION, Method.TIME_LIMIT}),
    events=_EVENTS,
    labels={
        "chosen": _names(Move),
        "command": _names(Move),
        "target": _names(Part),
        "part": _names(Part),
        "stance": lower_names(Stance),
        "stopped_by": lower_names(Method),
    },
    elements={
        "integrity": lower_names(Part),
        "crowd": tuple(f"crowd_{level}" for level in state.CROWD_LEVELS),
    },
    channels=_CHANNELS,
    default_plots=("score", "heat", "gap"),
    command_field="command",
    remarks=remarks.remarks,
    controls={key: move.name for key, move in _CONTROLS.items()},
    objections=("a robot with no legs has already lost",),
    frame_seconds=state.TURN_SECONDS,
    opening=("headhunter", "limb_breaker"),
    story="simcore.games.cage.story:CageStory",
    foreign=(
        ForeignFormat(
            "CageFightingAI run log",
            ".log",
            _is_run_log,
            'UTF-8 text that starts "CFA run log"',
            "simcore.games.cage.run_log:read_run_log",
        ),
    ),
)
