"""A round robin or a gauntlet, with CageFightingAI's pairings and seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, Setup, whole
from simcore.lab.bench import Bench, Keeping, Request
from simcore.lab.chance import ignores_the_seed
from simcore.lab.field import pairing
from simcore.lab.limits import MOST_ROUNDS
from simcore.lab.players import labels_of
from simcore.lab.series import Series
from simcore.lab.standings import Record, Result, Standing, Tally, results_for
from simcore.lang.bot import Bot

DEFAULT_ROUNDS = 3
FEWEST_BOTS, MOST_BOTS = 2, 32
FIRST_STRIDE, SECOND_STRIDE, SWAP_STRIDE = 4099, 131, 9001
DEFAULT_LISTED, MOST_LISTED = 100, 1_000_000
_LISTED = np.dtype([(name, "i8") for name in ("key", "round", "request", "turns", "result", "ending")])


class Bout(NamedTuple):
    """One match of a tournament, from one bot's point of view."""

    result: Result
    method: str
    turns: int
    seed: int
    side: int
    lineup: Lineup
    against: int
    """The opponent's place in the tournament."""

    @property
    def opponent(self) -> Bot:
        return self.lineup.bots[self.lineup.setup.teams.index(1 - self.side)]


@dataclass(frozen=True)
class Draw:
    """Who meets whom, and on which seeds. In a gauntlet, the first bot meets each of the others."""

    bots: tuple[Bot, ...]
    setup: Setup
    seed: int
    rounds: int
    gauntlet: bool

    def __post_init__(self) -> None:
        check_size(self.bots)
        whole("a seed", self.seed, 0, LAST_SEED)
        whole("the number of rounds", self.rounds, 1, MOST_ROUNDS)

    @cached_property
    def requests(self) -> dict[tuple[int, int], Request]:
        """By the places of the bots on sides 0 and 1."""
        return {
            (one, other): Request(
                pairing(self.bots[one], self.bots[other], self.setup), Series(seed, False), range(self.rounds)
            )
            for one, other, seed in self._meetings()
        }

    def play(self, bench: Bench, store: Keeping = False) -> "Tournament":
        """`store` is where the result will look for its matches."""
        pairs, tally = list(self.requests), Tally(self.bots[0].game, len(self.bots))
        bench.expected = len(pairs) * self.rounds
        for number, _, results in bench.play(list(self.requests.values())):
            tally.add(pairs[number], results)
        for pair in filter(tally.looks_fixed, pairs):
            tally.fixed[pair] = ignores_the_seed(self.requests[pair].lineup, bench.report)
        return Tournament(self, tally, bench, store)

    def bouts(
        self,
        bench: Bench,
        bot: int,
        opponent: int | None,
        result: Result | None,
        *,
        longest: bool,
        limit: int,
    ) -> list[Bout]:
        pairs = [pair for pair in self.requests if bot in pair and opponent in (None, sum(pair) - bot)]
        requests, best = [self.requests[pair] for pair in pairs], np.zeros(0, _LISTED)
        bench.expected = len(pairs) * self.rounds
        for number, start, results in bench.play(requests):
            rows = np.zeros(len(results), _LISTED)
            rows["request"], rows["round"] = number, np.arange(start, start + len(rows))
            rows["turns"], rows["ending"] = results["turns"], results["ending"]
            rows["result"] = results_for(pairs[number].index(bot), results["winner"])
            rows["key"] = -rows["turns"] if longest else rows["turns"]
            wanted = rows["result"] == list(Result).index(result) if result else np.ones(len(rows), bool)
            best = np.concatenate([best, rows[wanted]])
            best = _foremost(best, limit) if len(best) > 2 * limit else best
        endings = self.bots[0].game.endings
        return [
            Bout(
                list(Result)[outcome],
                endings[ending].name,
                turns,
                int(requests[number].series.seeds(range(round, round + 1))[0]),
                pairs[number].index(bot),
                requests[number].lineup,
                sum(pairs[number]) - bot,
            )
            for _, round, number, turns, outcome, ending in _foremost(best, limit).tolist()
        ]

    def _meetings(self) -> Iterator[tuple[int, int, int]]:
        for first, second in combinations(range(len(self.bots)), 2):
            if first == 0 or not self.gauntlet:
                start = max(int(self.seed), 1) + FIRST_STRIDE * first + SECOND_STRIDE * second
                yield first, second, start
                yield second, first, start + SWAP_STRIDE


class Tournament(list[Standing]):
    """The standings, in the order of the bots. A bot is named by its place, from 0, or by its name."""

    def __init__(self, draw: Draw, tally: Tally, bench: Bench, store: Keeping) -> None:
        self.labels = labels_of(draw.bots)
        super().__init__(tally.standings([bot.name for bot in draw.bots]))
        self.draw, self._tally, self._store = draw, tally, store
        self.played, self.recalled = bench.played, bench.recalled
        fixed, pairings = int(tally.fixed.sum()), len(draw.requests)
        found = f"The seed changes nothing in {fixed} of {pairings} pairings"
        self.note = f"{found}, so in the ratings their repeats count once." if fixed else ""

    def record(self, bot: int | str, opponent: int | str | None = None) -> Record:
        """Its results, endings and lengths against one opponent, or against all."""
        return self._tally.record(self.place(bot), None if opponent is None else self.place(opponent))

    def matches(
        self,
        bot: int | str,
        opponent: int | str | None = None,
        result: str | None = None,
        *,
        longest: bool = False,
        limit: int = DEFAULT_LISTED,
    ) -> list[Bout]:
        """The quickest first. They are read from the store, or else played again."""
        if result is not None and str(result).lower() not in list(Result):
            raise RingsideError(f"a result is win, draw or loss, not {result!r}")
        places = self.place(bot), None if opponent is None else self.place(opponent)
        limit = whole("the limit", limit, 1, MOST_LISTED)
        with Bench(store=self._store) as bench:
            wanted = Result(result.lower()) if result else None
            return self.draw.bouts(bench, *places, wanted, longest=longest, limit=limit)

    def place(self, bot: int | str) -> int:
        if not isinstance(bot, str):
            return whole("a bot's place", bot, 0, len(self) - 1)
        spellings = [
            {label, each.name, each.file, each.file.rpartition(".")[0]}
            for label, each in zip(self.labels, self.draw.bots, strict=True)
        ]
        found = [place for place, own in enumerate(spellings) if bot.lower() in map(str.lower, own)]
        if len(found) != 1:
            raise RingsideError(f"{len(found) or 'none'} of the tournament's bots are called {bot}")
        return found[0]


def check_size(bots: Sequence[Bot]) -> None:
    if not FEWEST_BOTS <= len(bots) <= MOST_BOTS:
        raise RingsideError(f"a tournament takes {FEWEST_BOTS} to {MOST_BOTS} bots, not {len(bots)}")


def _foremost(rows: NDArray[np.void], limit: int) -> NDArray[np.void]:
    return rows[np.lexsort((rows["request"], rows["round"], rows["key"]))[:limit]]
