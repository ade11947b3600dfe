"""Playing matches from Python. `simcore` offers these names at its top level."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import as_seeds, play_seeds, thread_count
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation, Snapshot
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, whole
from simcore.lab.players import Player, as_bots
from simcore.replay.recording import record
from simcore.replay.resuming import resume
from simcore.replay.table import Replay
from simcore.teams import Teams

ALL_FRAMES = 10**12


@dataclass(frozen=True)
class Result:
    winner: int | None
    """The winning side, from 0; None for a draw."""
    method: str
    turns: int
    _lineup: Lineup = field(repr=False, compare=False)
    _seed: int = field(repr=False, compare=False)

    @cached_property
    def replay(self) -> Replay:
        """The match from its start. It is played again for this, so a result that is not watched is cheap."""
        return record(self._lineup, self._seed)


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


class Match:
    """One match, to be played in steps and forked."""

    def __init__(
        self,
        bots: Sequence[Player],
        seed: int = DEFAULT_SEED,
        *,
        rules: str | None = None,
        max_turns: int | None = None,
        teams: Teams | None = None,
        game: str | None = None,
    ) -> None:
        self._simulation = Simulation(Lineup.of(as_bots(bots, game), rules, max_turns, teams), seed)

    @classmethod
    def from_replay(cls, replay: Replay, frame: int = 0) -> Self:
        """The match as it stood at that frame."""
        if not isinstance(replay, Replay):
            raise RingsideError(f"from_replay takes what open_replay returns, not {replay!r}")
        return cls._of(resume(replay, frame))

    @classmethod
    def _of(cls, simulation: Simulation) -> Self:
        match = cls.__new__(cls)
        match._simulation = simulation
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
        return Result(outcome.winner, outcome.method, outcome.turns, simulation.lineup, simulation.seed)

    def step(self, frames: int = 1) -> None:
        """Play that many frames, or as many as are left."""
        self._simulation.step(whole("the number of frames", frames, 0, ALL_FRAMES))

    def finish(self) -> Result:
        self.step(ALL_FRAMES)
        result = self.result
        assert result is not None, "a game ends at its turn limit"
        return result

    def fork(self) -> Self:
        """A copy that plays on by itself."""
        copy = self._of(Simulation(self._simulation.lineup, self._simulation.seed))
        copy.restore(self.snapshot())
        return copy

    def snapshot(self) -> Snapshot:
        return self._simulation.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or on, to a snapshot. One of another match brings its own bots and rules."""
        if not isinstance(snapshot, Snapshot):
            raise RingsideError(f"restore takes what snapshot() returns, not {snapshot!r}")
        if snapshot.lineup is not self._simulation.lineup:
            self._simulation = Simulation(snapshot.lineup, snapshot.seed)
        self._simulation.restore(snapshot)


def play(
    bots: Sequence[Player],
    seed: int = DEFAULT_SEED,
    *,
    rules: str | None = None,
    max_turns: int | None = None,
    teams: Teams | None = None,
    game: str | None = None,
) -> Result:
    """Play one match. Nothing is written to disk."""
    return Match(bots, seed, rules=rules, max_turns=max_turns, teams=teams, game=game).finish()


def play_many(
    bots: Sequence[Player],
    seeds: Iterable[int] | NDArray[Any],
    *,
    threads: int | None = None,
    rules: str | None = None,
    max_turns: int | None = None,
    teams: Teams | None = None,
    game: str | None = None,
) -> Results:
    """Play a match on each seed, on every processor unless `threads` says otherwise."""
    lineup, numbers = Lineup.of(as_bots(bots, game), rules, max_turns, teams), _seeds(seeds)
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
