"""What a game supplies. Read this page before adding one.

A game is a package in `simcore.games` whose `GAME` is a `Game`. That package imports no kernel, so
checking a bot or reading a replay never loads numba. It has three parts.

**Records**, as numpy dtypes:

- *world*: all that changes in a match, the dice included. Make it with `world_record`. Copying it forks
  the match. Its field `dice` is all that a new seed replaces in a branch.
- *rules*: all that stays fixed. `Game.rule_sets` fills it by field name, and it has a `max_turns`.
  A game with teams gives it an array `sides`: each unit's side, and NOBODY past the roster's end.
  In a game with scenarios, the scenario's `Plan` fills the rest.
- *view*: figures that are only shown. They are worked out for recorded frames alone.

Each field of the world and the view is a column of the replay; a field of `units` becomes `<unit>.<field>`.

**Kernels**, in the module that `Game.kernels` names; `simcore.jit.hooks` gives their signatures. A frame is:

    begin_frame
    while next_unit names a unit:   every unit for real time, one for an activation, none between windows;
                                    but none twice
        fill_sensors, then its program, which calls sense and take_order
    advance                         which sets `ending` and `winner` when the match is over
    observe                         if the frame is recorded

**Declarations**, below and in `simcore.declarations` and `simcore.vocabulary`.
The editor, the plots and the reference read them.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from simcore.declarations import (
    Channel,
    Ending,
    EventKind,
    ForeignFormat,
    Remark,
    RuleSet,
    Searching,
)
from simcore.errors import RingsideError
from simcore.reasons import Reasons
from simcore.scenario import Plan, Scenario, ScenarioChoice, Scenarios, load_scenario
from simcore.teams import Teams, sides_of
from simcore.turns import TurnTaking
from simcore.vocabulary import Vocabulary

Record: TypeAlias = Any
"""One element of a structured array, as a kernel sees it: fields are attributes."""
Fields: TypeAlias = list[tuple[Any, ...]]
Row: TypeAlias = Mapping[str, Any]
"""A frame of a replay, or an element of one of its lists."""

NOBODY = -1
"""No unit; as a winner, a draw; in a labelled field, no label."""
ONGOING = -1
"""The `ending` of a match that is not over."""
NOT_RECORDED = "not recorded"
"""The method of a whole recording that does not say how it ended. It has no winner, but is no draw."""
MOST_TURNS = 10_000_000
LAST_SEED = 2**32 - 1
DEFAULT_SEED = 42
DT = "dt"
"""Among a setup's numbers, the seconds of a frame, where they are not always `Game.frame_seconds`."""


def fields_of(kind: str, *names: str) -> Fields:
    return [(name, kind) for name in names]


def event_record(fields: Fields) -> np.dtype[np.void]:
    """Something that `unit` did or suffered, perhaps with `other`. `kind` indexes `Game.events`."""
    return np.dtype([("kind", "i1"), ("unit", "i1"), ("other", "i1"), *fields, ("amount", "f8")], align=True)


def world_record(
    fields: Fields, *, units: tuple[Any, int], events: tuple[Any, int], **others: tuple[Any, int]
) -> np.dtype[np.void]:
    """A world with the fields that the engine relies on. Each keyword gives (record, capacity).

    `events` and the others are lists: of `bullets`, only the first `bullet_count` are in use and recorded.
    """
    lists = {**others, "events": events}
    common = [
        ("turn", "i4"),
        ("ending", "i1"),
        ("winner", "i1"),
        *((_count_of(name), "u2") for name in lists),
    ]
    arrays = [(name, record, (capacity,)) for name, (record, capacity) in {"units": units, **lists}.items()]
    return np.dtype([*common, *fields, *arrays], align=True)


def lists_among(fields: Collection[str]) -> dict[str, str]:
    """The lists among a world's fields, each with the field that counts it."""
    return {name: _count_of(name) for name in fields if name != "units" and _count_of(name) in fields}


def _count_of(name: str) -> str:
    return f"{name.removesuffix('s')}_count"


@dataclass(frozen=True)
class Setup:
    """All that names a match, apart from its programs and seed."""

    game: str
    rules: str
    numbers: tuple[tuple[str, float], ...]
    max_turns: int
    teams: tuple[int, ...]
    """The side of each bot."""
    scenario: Scenario | None = None

    @property
    def terms(self) -> str:
        """As in "standard rules"."""
        return f"{self.scenario.stem}, {self.rules} rules" if self.scenario else f"{self.rules} rules"

    def title(self, names: Sequence[str]) -> str:
        """Who plays whom, from the names of the bots."""
        return " vs ".join(_crew(self.members(side, names)) for side in sorted(set(self.teams)))

    def members(self, side: int, names: Sequence[str]) -> list[str]:
        return [name for name, own in zip(names, self.teams, strict=True) if own == side]


def _crew(names: Sequence[str]) -> str:
    return f"{len(names)} × {names[0]}" if len(names) > 2 and len(set(names)) == 1 else " & ".join(names)


@dataclass(frozen=True)
class Unit:
    """One fighter of a match. Its place in the roster is its number in the kernels."""

    name: str
    side: int
    bot: int


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    """The winning side, from 0; None for a draw."""
    method: str
    turns: int


def _no_remarks(before: Row, after: Row, unit: str) -> Iterable[Remark]:
    return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: str
    revision: int
    """Raised whenever the same match would play differently."""
    default: bool = False
    """Whether a bot with no `game:` header plays this game."""
    kernels: str
    world: np.dtype[np.void]
    rules: np.dtype[np.void]
    view: np.dtype[np.void]
    rule_sets: Mapping[str, RuleSet]
    """The first is the default."""
    bots: range
    """How many bots a match may have."""
    most_sides: int | None = None
    """Where the bots cannot each be their own side."""
    scenarios: Scenarios | None = None
    dealer: str | None = None
    """`module:function`, from a `Setup`, its rules and a seed to a `Deal` (`simcore.engine.dealing`)."""
    players: Mapping[str, str] = field(default_factory=dict)
    """Its own built-in players: each one's name, and its program from the `about:` line on."""
    validator: str | None = None  # `module:object`: a `Validator` (`simcore.validation`).
    roster: Callable[[Setup], tuple[Unit, ...]]
    decisions_per_frame: int
    """The most that one frame can hold."""
    frame_cost: int = 1
    """About how many times dearer than usual a unit's frame is to play. Budgets shrink to match."""
    window: int = 1
    """The frames from one decision to the next, where all units decide together and keep their orders."""
    turn_taking: TurnTaking | None = None
    vocabulary: Vocabulary
    search: Searching | None = None
    endings: tuple[Ending, ...]
    events: tuple[EventKind, ...]
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Fields that number something named. A replay holds the names."""
    elements: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Array fields whose elements each get a named column."""
    channels: Mapping[str, Channel]
    default_plots: tuple[str, ...]
    command_field: str
    """The labelled field of a unit that says what it did in a frame."""
    remarks: Callable[[Row, Row, str], Iterable[Remark]] = _no_remarks
    """What became of a unit's commands and left no event, from the frames before and after, and its name."""
    reasons: Callable[[Any, int, int], Reasons] | None = None
    """Those of its built-in AI, from a `Replay`, a frame's number and a unit's place."""
    controls: Mapping[str, str] = field(default_factory=dict)
    """For playing by hand: a letter or Space, and the order that it gives."""
    floor: tuple[str, str] = ("x", "y")
    """The fields that place a unit in the picture. If both are settable, units can be dragged."""
    objections: tuple[str, ...] = ()
    """What `settle` may have against an edited situation."""
    side_names: tuple[str, ...] = ()
    turn_word: str = "turn"
    frame_seconds: float
    """How long a frame is shown at normal speed."""
    opening: tuple[str, ...] = ()
    """The bundled bots that a newcomer sees first."""
    foreign: tuple[ForeignFormat, ...] = ()
    story: str = "simcore.replay.story:Story"
    """`module:class`: the `Story` that words its summaries."""

    @property
    def has_teams(self) -> bool:
        return "sides" in (self.rules.names or ())

    @property
    def is_slow(self) -> bool:
        """A match takes milliseconds rather than microseconds."""
        return self.frame_cost > 1

    def bots_under(self, rules: str) -> range:
        return self.rule_sets[rules].bots or self.bots

    def setup(
        self,
        bots: int,
        rules: str | None = None,
        max_turns: int | None = None,
        teams: Teams | None = None,
        scenario: ScenarioChoice | None = None,
    ) -> Setup:
        """The setup of a match between that many bots."""
        name = next(iter(self.rule_sets)) if rules is None else str(rules).lower()
        if name not in self.rule_sets:
            raise RingsideError(
                f"the {self.name} game has no rules {rules}; use {' or '.join(self.rule_sets)}"
            )
        chosen, allowed = self.rule_sets[name], self.bots_under(name)
        if bots not in allowed:
            wanted = str(allowed[0]) if len(allowed) == 1 else f"{allowed[0]} to {allowed[-1]}"
            kind = f"{name} {self.name}" if chosen.bots else self.name
            raise RingsideError(f"a {kind} match takes {wanted} bots, not {bots}")
        played = self.scenario(scenario)
        plan = self.plan(played)
        numbers = {**chosen.numbers, **(plan.numbers if plan else {})}
        limit = (plan or chosen).max_turns if max_turns is None else max_turns
        limit = whole("the turn limit", limit, 1, MOST_TURNS)
        return Setup(self.name, name, tuple(numbers.items()), limit, self._sides(bots, teams), played)

    def scenario(self, choice: ScenarioChoice | None = None) -> Scenario | None:
        """That one, or the usual one; None in a game that has none."""
        if self.scenarios:
            return load_scenario(self.scenarios.usual if choice is None else choice, self.name)
        if choice is not None:
            raise RingsideError(f"the {self.name} game has no scenarios")
        return None

    def plan(self, scenario: Scenario | None) -> Plan | None:
        return self.scenarios.read(scenario) if self.scenarios and scenario else None

    def usual_sides(self, bots: int) -> tuple[int, ...]:
        """Each bot is its own side. Where the game has too few sides for that, neighbours share one."""
        sides = min(bots, self.most_sides or bots)
        return tuple(place * sides // bots for place in range(bots))

    def _sides(self, bots: int, teams: Teams | None) -> tuple[int, ...]:
        sides = self.usual_sides(bots) if teams is None else sides_of(teams)
        if sides != tuple(range(bots)) and not self.has_teams:
            raise RingsideError(f"the {self.name} game has no teams")
        if self.most_sides and max(sides) >= self.most_sides:
            raise RingsideError(f"a {self.name} match has {self.most_sides} sides, not {max(sides) + 1}")
        if self.most_sides and max(map(sides.count, sides)) > (most := self.bots[-1] // self.most_sides):
            raise RingsideError(f"a side of a {self.name} match has at most {most} places")
        if len(sides) != bots:
            raise RingsideError(f"the teams have places for {len(sides)} bots, but there are {bots}")
        return sides

    def deciding_frame(self, frame: int) -> int:
        """The frame whose decisions are in force in that one."""
        return frame - (frame - 1) % self.window if frame else 0

    def ending_named(self, name: str) -> Ending:
        """A foreign recording may end in a way that these rules lack; it is shown by its name."""
        return next((ending for ending in self.endings if ending.name == name), Ending(name, f"by {name}"))

    def verdict(self, outcome: Outcome, names: Sequence[str], setup: Setup, roster: Sequence[Unit]) -> str:
        """The result as a sentence, from the names of the bots."""
        if outcome.method == NOT_RECORDED:
            return "Winner not recorded"
        phrase = self.ending_named(outcome.method).phrase
        if outcome.winner is None:
            return f"Draw: {phrase}"
        winners = setup.members(outcome.winner, names)
        who = " and ".join(dict.fromkeys(winners))
        if sum(name in winners for name in names) > len(winners):  # A namesake lost.
            units = (unit.name for unit in roster if unit.side == outcome.winner)
            who += f" ({self.side_names[outcome.winner] if self.side_names else ', '.join(units)})"
        return f"{who} {'win' if len(set(winners)) > 1 else 'wins'} {phrase}"


def whole(what: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number in that range."""
    if not isinstance(value, (int, np.integer)) or not low <= value <= high:
        raise RingsideError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return operator.index(value)
