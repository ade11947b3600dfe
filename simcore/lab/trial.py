"""One bot's results against a field, round by round."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.lab.bench import Bench, Request
from simcore.lab.chance import all_alike, ignores_the_seed
from simcore.lab.estimates import POINTS, Estimate, fixed_size
from simcore.lab.field import Field
from simcore.lab.limits import PLANNER_DIVISOR
from simcore.lab.series import Series
from simcore.lang.bot import Bot

FIRST_ROUNDS = 16
"""After these, a pairing that ignores the seed is played no more."""
EVERYONE = slice(None)


class Sample(NamedTuple):
    values: NDArray[np.float64]
    """One for each round. Rounds are independent, though the matches within one share a seed."""
    spread: float
    least: float

    @property
    def estimate(self) -> Estimate:
        return fixed_size(*self)


class Trial:
    def __init__(self, bot: Bot, field: Field, series: Series, first_round: int = 0) -> None:
        self.bot, self.field, self.series, self.first_round = bot, field, series, first_round
        self.lineups = field.pairings(bot)
        self.halves = np.zeros((field.round, 0), np.int8)
        """For each pairing and round: 2 for a win, 1 for a draw."""
        self.fixed = np.zeros(field.round, bool)
        """The pairings in which the seed changes nothing."""

    @property
    def rounds(self) -> int:
        return int(self.halves.shape[1])

    @property
    def is_slow(self) -> bool:
        return any(lineup.planning_units or lineup.game.is_slow for lineup in self.lineups)

    def matches(self, rounds: int | None = None) -> int:
        """Repeats count once."""
        return int(np.where(self.fixed, 1, rounds or self.rounds).sum())

    def sample(self, pairings: slice = EVERYONE, rounds: int | None = None) -> Sample:
        scores = self.halves[pairings, :rounds].mean(axis=0) * (POINTS / 2)
        return Sample(scores, POINTS * float(1 - self.fixed[pairings].mean()), 0.0)

    def gain_on(self, other: "Trial", pairings: slice = EVERYONE) -> Sample:
        """Seed by seed, so that the luck which both share cancels."""
        rounds = min(self.rounds, other.rounds)
        own, theirs = self.sample(pairings, rounds), other.sample(pairings, rounds)
        is_itself = self.bot.text == other.bot.text
        return Sample(own.values - theirs.values, 0.0 if is_itself else own.spread + theirs.spread, -POINTS)

    def worst_match(self, opponent: int) -> tuple[int, int]:
        """The side and seed of its first loss to that opponent; or else of a draw, or a win."""
        number, side = divmod(int(self.halves[against(opponent)].T.argmin()), 2)
        return side, int(self.series.seeds(np.array([self.first_round + number]))[0])


def scaled(count: int, *trials: Trial | None) -> int:
    """A usual number of matches or rounds; fewer with a planner or a deal, which are so much slower."""
    is_slow = any(trial.is_slow for trial in trials if trial)
    return max(count // PLANNER_DIVISOR, 1) if is_slow else count


def against(opponent: int) -> slice:
    return slice(2 * opponent, 2 * opponent + 2)


def extend(bench: Bench, trials: Iterable[Trial], rounds: int) -> None:
    """Play until each has that many rounds. If this is cancelled, each keeps whole rounds only."""
    trials = list(dict.fromkeys(trials))
    for goal in (min(rounds, FIRST_ROUNDS), rounds):
        _play(bench, [trial for trial in trials if trial.rounds < goal], goal)


def growing(first: int, last: int, factor: float = 2) -> Iterator[int]:
    while first < last:
        yield first
        first = round(first * factor)
    yield last


def _play(bench: Bench, trials: list[Trial], goal: int) -> None:
    grown = {trial: np.empty((len(trial.lineups), goal), np.int8) for trial in trials}
    places = [(trial, place) for trial in trials for place in np.flatnonzero(~trial.fixed).tolist()]
    requests = [
        Request(
            each.lineups[place], each.series, range(each.first_round + each.rounds, each.first_round + goal)
        )
        for each, place in places
    ]
    varied = set()
    for number, start, results in bench.play(requests):
        (trial, place), winners = places[number], results["winner"]
        rounds = slice(start - trial.first_round, start - trial.first_round + len(results))
        grown[trial][place, rounds] = 2 * (winners == place % 2) + (winners == NOBODY)
        if trial.rounds or not all_alike(results):
            varied.add(number)
    for trial, halves in grown.items():
        halves[:, : trial.rounds] = trial.halves
        halves[trial.fixed] = halves[trial.fixed, :1]
    found = []
    for number in sorted(set(range(len(places))) - varied):
        found += [places[number]] * ignores_the_seed(requests[number].lineup, bench.report)
    for trial, place in found:
        trial.fixed[place] = True
    for trial, halves in grown.items():
        trial.halves = halves
