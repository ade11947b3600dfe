"""Playing matches from Python. `simcore` offers these names at its top level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import as_seeds, play_seeds, thread_count
from simcore.engine.lineup import Lineup
from simcore.engine.orders import NO_ORDERS, Orders, as_orders, commands_in, merged
from simcore.engine.simulation import ALL_FRAMES, Simulation, Snapshot
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, NOBODY, whole
from simcore.lab.field import scenario_with
from simcore.lab.players import Player, as_bots, as_bots_or_drivers
from simcore.lang.bot import Bot
from simcore.lang.driven import Driver
from simcore.replay.course import Course, course_of
from simcore.replay.queries import unit_called
from simcore.replay.recording import record
from simcore.replay.resuming import changed, resume
from simcore.replay.situations import Edits
from simcore.replay.table import Replay
from simcore.scenario import ScenarioChoice
from simcore.search.position import Position
from simcore.teams import Teams
from simcore.variations import Variation


@dataclass(frozen=True)
class Result:
    winner: int | None
    """The winning side, from 0; None for a draw."""
    method: str
    turns: int
    _course: Course = field(repr=False, compare=False)

    @cached_property
    def replay(self) -> Replay:
        """The match from its start. It is played again for this, so a result that is not watched is cheap."""
        return record(self._course)


@dataclass(frozen=True, eq=False)
class Results:
    """Arrays with an element for each seed, in the order given."""

    seeds: NDArray[np.uint32]
    winner: NDArray[np.int8]
    """The winning side, from 0; -1 for a draw."""
    turns: NDArray[np.int32]
    ending: NDArray[np.int8]
    """An index into `methods`."""
    methods: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.seeds)

    @property
    def method(self) -> NDArray[np.object_]:
        return np.array(self.methods, dtype=object)[self.ending]


@dataclass(frozen=True, eq=False)
class MatchSnapshot(Snapshot):
    course: Course


class Match:
    """One match, to be played in steps and forked."""

    def __init__(
        self,
        bots: Sequence[Player | Driver],
        seed: int = DEFAULT_SEED,
        *,
        rules: str | None = None,
        max_turns: int | None = None,
        teams: Teams | None = None,
        scenario: ScenarioChoice | None = None,
        game: str | None = None,
        **variation: Unpack[Variation],
    ) -> None:
        players = as_bots_or_drivers(bots, game)
        lineup = Lineup.of(players, rules, max_turns, teams, scenario_with(players, scenario, variation))
        self._simulation = Simulation(lineup, seed)
        self._course = Course(lineup, self._simulation.seed)

    @classmethod
    def from_replay(cls, replay: Replay, frame: int = 0) -> Self:
        """The match as it stood at that frame."""
        match = cls.__new__(cls)
        match._course = course = course_of(replay)
        values, number = replay.frame(frame), int(frame) % len(replay)
        match._simulation = Simulation(course.lineup_after(number), course.seed)
        resume(match._simulation, course, number, values, course.orders)
        return match

    def __repr__(self) -> str:
        lineup = self._simulation.lineup
        names = lineup.setup.title([bot.name for bot in lineup.bots])
        return f"<Match {names}, seed {self._simulation.seed}, at frame {self.frame:,}>"

    @property
    def frame(self) -> int:
        """How many frames have been played."""
        return self._simulation.frame

    @property
    def result(self) -> Result | None:
        """None until the match is over."""
        simulation = self._simulation
        if (outcome := simulation.outcome) is None:
            return None
        return Result(outcome.winner, outcome.method, outcome.turns, self._course_so_far)

    def step(self, frames: int = 1) -> None:
        """Play that many frames, or as many as are left."""
        goal = self.frame + whole("the number of frames", frames, 0, ALL_FRAMES)
        while (due := self._course.next_change(self.frame)) is not None and due <= goal:
            self._simulation.step(due - self.frame)
            for change in self._course.changes:
                if change.frame == due:
                    self._simulation = changed(self._simulation, change)
        self._simulation.step(goal - self.frame)

    def change(
        self,
        *,
        bots: Mapping[str | int, Player | Driver] | None = None,
        seed: int | None = None,
        edits: Edits | None = None,
        orders: Mapping[str | int, Sequence[str]] | None = None,
    ) -> None:
        """Go on differently from here. `bots` and `orders` go by unit; an order is for one decision."""
        before, snapshot = self._course_so_far, self._simulation.snapshot()
        if snapshot.waiting != NOBODY:
            raise RingsideError(
                "a match cannot be changed in the middle of a frame, while a function decides"
            )
        course = before.branched(
            self.frame, bots=self._with(bots), seed=seed, edits=edits, orders=self._as_orders(orders)
        )
        if course is not before:
            simulation = changed(self._simulation, course.changes[-1])
            simulation.restore(replace(simulation.snapshot(), orders=course.orders))
            self._simulation, self._course = simulation, course

    def finish(self) -> Result:
        self.step(ALL_FRAMES)
        result = self.result
        assert result is not None, "a game ends at its turn limit"
        return result

    def position(self) -> Position:
        """Where a search starts."""
        return self._simulation.position()

    def fork(self) -> Self:
        """A copy that plays on by itself."""
        snapshot, copy = self.snapshot(), self.__new__(type(self))
        copy._simulation = Simulation(snapshot.lineup, snapshot.seed)
        copy.restore(snapshot)
        return copy

    def snapshot(self) -> MatchSnapshot:
        return MatchSnapshot(**vars(self._simulation.snapshot()), course=self._course)

    def restore(self, snapshot: MatchSnapshot) -> None:
        """Go back, or on, to a snapshot. One of another match brings its own bots and rules."""
        if not isinstance(snapshot, MatchSnapshot):
            raise RingsideError(f"restore takes what snapshot() returns, not {snapshot!r}")
        if snapshot.lineup is not self._simulation.lineup:
            self._simulation = Simulation(snapshot.lineup, snapshot.seed)
        self._simulation.restore(snapshot)
        self._course = snapshot.course

    @property
    def _course_so_far(self) -> Course:
        return replace(self._course, orders=self._simulation.orders)

    def _with(self, players: Mapping[str | int, Player | Driver] | None) -> list[Bot]:
        lineup = self._simulation.lineup
        bots = list(lineup.bots)
        for unit, player in self._by_unit("bots", players).items():
            bots[lineup.roster[unit].bot] = as_bots_or_drivers([player], lineup.game.name)[0]
        return bots

    def _as_orders(self, texts: Mapping[str | int, Sequence[str]] | None) -> Orders:
        game, parts = self._simulation.lineup.game, [NO_ORDERS]
        for unit, given in self._by_unit("orders", texts).items():
            lines = [given] if isinstance(given, str) else given
            if not isinstance(lines, Sequence) or not all(isinstance(line, str) for line in lines):
                raise RingsideError(
                    f"a unit's orders are a list of texts, one for each decision, not {given!r}"
                )
            first = game.deciding_frame(self.frame + game.window)
            parts += [
                as_orders(first + n * game.window, unit, commands_in(game, line))
                for n, line in enumerate(lines)
            ]
        return merged(parts)

    def _by_unit(self, what: str, given: Mapping[str | int, Any] | None) -> dict[int, Any]:
        roster = self._simulation.lineup.roster
        if not isinstance(given, Mapping | None):
            raise RingsideError(f"give the {what} as a dict by unit, as in {{{roster[0].name!r}: …}}")
        return {unit_called(roster, unit): value for unit, value in (given or {}).items()}


def branch(
    replay: Replay,
    frame: int,
    *,
    bots: Mapping[str | int, Player | Driver] | None = None,
    seed: int | None = None,
    edits: Edits | None = None,
    orders: Mapping[str | int, Sequence[str]] | None = None,
) -> Result:
    """What would have happened from that frame, with the keywords of `Match.change`."""
    match = Match.from_replay(replay, frame)
    match.change(bots=bots, seed=seed, edits=edits, orders=orders)
    return match.finish()


def play(
    bots: Sequence[Player | Driver],
    seed: int = DEFAULT_SEED,
    *,
    rules: str | None = None,
    max_turns: int | None = None,
    teams: Teams | None = None,
    scenario: ScenarioChoice | None = None,
    game: str | None = None,
    **variation: Unpack[Variation],
) -> Result:
    """Play one match. Nothing is written to disk."""
    return Match(
        bots, seed, rules=rules, max_turns=max_turns, teams=teams, scenario=scenario, game=game, **variation
    ).finish()


def play_many(
    bots: Sequence[Player],
    seeds: Iterable[int] | NDArray[Any],
    *,
    threads: int | None = None,
    rules: str | None = None,
    max_turns: int | None = None,
    teams: Teams | None = None,
    scenario: ScenarioChoice | None = None,
    game: str | None = None,
    **variation: Unpack[Variation],
) -> Results:
    """Play a match on each seed, on every processor unless `threads` says otherwise."""
    players, numbers = as_bots(bots, game), _seeds(seeds)
    lineup = Lineup.of(players, rules, max_turns, teams, scenario_with(players, scenario, variation))
    played = play_seeds(lineup, numbers, thread_count(threads))
    methods = tuple(ending.name for ending in lineup.game.endings)
    return Results(numbers, played["winner"], played["turns"], played["ending"], methods)


def _seeds(seeds: Iterable[int] | NDArray[Any]) -> NDArray[np.uint32]:
    if not isinstance(seeds, Iterable):
        raise RingsideError(f"seeds must be a list or a range, such as range(1000), not {seeds!r}")
    try:
        return as_seeds(seeds if isinstance(seeds, Sequence | np.ndarray) else list(seeds))
    except ValueError as error:  # numpy refuses lists of uneven depth.
        raise RingsideError("seeds must be a flat list of whole numbers") from error
