"""What a tournament found. Its size does not depend on the number of rounds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import MOST_TURNS, NOBODY, Game
from simcore.lab.estimates import POINTS, Estimate
from simcore.lab.ratings import ratings

LENGTHS = np.unique(np.outer(2 ** np.arange(MOST_TURNS.bit_length()), [1, 1.5]).astype(int))
"""The least turns of each band: 1, 2, 3, 4, 6, 8, 12, 16 and so on."""


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


def results_for(side: int, winners: NDArray[np.int8]) -> NDArray[np.intp]:
    """As places in `Result`."""
    return np.where(winners == side, 0, np.where(winners == NOBODY, 1, 2))


@dataclass
class Standing:
    program: str
    wins: int
    loss: int
    draw: int
    stop: int
    """Wins inside the time limit."""
    turns: int
    rating: Estimate

    @property
    def avg_t(self) -> int:
        return self.turns // (self.wins + self.loss + self.draw)

    @property
    def score(self) -> float:
        return POINTS * (self.wins + self.draw / 2) / (self.wins + self.loss + self.draw)


class Record(NamedTuple):
    """Some matches of one bot."""

    endings: dict[tuple[Result, str], int]
    turns: int
    lengths: dict[range, int]
    """How many took so many turns, from the shortest band that has any to the longest."""

    def count_of(self, *results: Result) -> int:
        """All, unless some results are named."""
        return sum(count for (result, _), count in self.endings.items() if result in (results or Result))

    @property
    def score(self) -> float:
        return POINTS * (self.count_of(Result.WIN) + self.count_of(Result.DRAW) / 2) / self.count_of()


class Tally:
    """Each array goes by the bot on side 0 and then the one on side 1."""

    def __init__(self, game: Game, bots: int) -> None:
        self._game = game
        self.ends = np.zeros((bots, bots, len(Result), len(game.endings)), np.int64)
        self.turns = np.zeros((bots, bots), np.int64)
        self.lengths = np.zeros((bots, bots, len(LENGTHS)), np.int64)
        self.fixed = np.zeros((bots, bots), bool)
        """Where the seed changes nothing."""

    def add(self, pair: tuple[int, int], results: NDArray[np.void]) -> None:
        ends, turns = self.ends[pair], results["turns"]
        kinds = results_for(0, results["winner"]) * ends.shape[1] + results["ending"]
        ends += np.bincount(kinds, minlength=ends.size).reshape(ends.shape)
        self.turns[pair] += turns.sum(dtype=np.int64)
        self.lengths[pair] += np.bincount(
            np.searchsorted(LENGTHS[1:], turns, "right"), minlength=len(LENGTHS)
        )

    def looks_fixed(self, pair: tuple[int, int]) -> bool:
        return bool(np.count_nonzero(self.ends[pair]) == np.count_nonzero(self.lengths[pair]) == 1)

    def record(self, bot: int, opponent: int | None = None) -> Record:
        others = slice(None) if opponent is None else slice(opponent, opponent + 1)
        ends = (self.ends[bot, others] + self.ends[others, bot, ::-1]).sum(axis=0)
        lengths = (self.lengths[bot, others] + self.lengths[others, bot]).sum(axis=0)
        edges, used = [*LENGTHS.tolist(), MOST_TURNS + 1], np.flatnonzero(lengths).tolist()
        bands = range(used[0], used[-1] + 1) if used else ()
        return Record(
            {
                (list(Result)[result], self._game.endings[ending].name): int(ends[result, ending])
                for result, ending in np.argwhere(ends).tolist()
            },
            int((self.turns[bot, others] + self.turns[others, bot]).sum()),
            {range(edges[band], edges[band + 1]): int(lengths[band]) for band in bands},
        )

    def standings(self, names: list[str]) -> list[Standing]:
        rows = []
        for bot, (name, rating) in enumerate(zip(names, self._ratings(), strict=True)):
            record = self.record(bot)
            stops = (
                record.endings.get((Result.WIN, each.name), 0) for each in self._game.endings if each.stoppage
            )
            wins, losses, draws = map(record.count_of, (Result.WIN, Result.LOSS, Result.DRAW))
            rows.append(Standing(name, wins, losses, draws, sum(stops), record.turns, rating))
        return rows

    def _ratings(self) -> list[Estimate]:
        """Repeats count once as evidence, but every pairing has the same say in who is ahead."""
        counts = self.ends.sum(axis=3)
        if self.fixed[counts.any(axis=2)].all():
            counts = np.minimum(counts, 1)
        wins, draws, losses = np.moveaxis(counts, 2, 0)
        repeats = np.where(self.fixed, counts.sum(axis=2), 1)
        return ratings(wins + losses.T + (draws + draws.T) / 2, (repeats + repeats.T) / 2)
