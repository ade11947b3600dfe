"""A round robin, with CageFightingAI's pairings and seeds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import Chunk, chunk_size, play_chunks, thread_count
from simcore.engine.lineup import Lineup, common_game
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, LAST_SEED, NOBODY, whole
from simcore.lab.players import Player, as_bots
from simcore.teams import Teams, sides_of

DEFAULT_ROUNDS = 3
MOST_ROUNDS = 1_000_000
FEWEST_BOTS, MOST_BOTS = 2, 32
FIRST_STRIDE, SECOND_STRIDE, ROUND_STRIDE, SWAP_STRIDE = 4099, 131, 17, 9001


@dataclass
class Standing:
    program: str
    wins: int = 0
    loss: int = 0
    draw: int = 0
    stop: int = 0
    """Wins inside the time limit."""
    turns: int = 0

    @property
    def avg_t(self) -> int:
        return self.turns // (self.wins + self.loss + self.draw)


def tournament(
    bots: Sequence[Player],
    seed: int = DEFAULT_SEED,
    rules: str | None = None,
    max_turns: int | None = None,
    rounds: int = DEFAULT_ROUNDS,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    game: str | None = None,
    teams: Teams | None = None,
) -> list[Standing]:
    """Each pair meets twice a round, once from each side. Rows keep the bots' order.

    With `teams`, such as 2v2, a bot plays every place on its side. `progress` is told the matches played
    and their total, and may raise to cancel.
    """
    field = as_bots(bots, game)
    if not FEWEST_BOTS <= len(field) <= MOST_BOTS:
        raise RingsideError(f"a tournament takes {FEWEST_BOTS} to {MOST_BOTS} bots, not {len(field)}")
    stoppages = np.array([ending.stoppage for ending in common_game(field).endings])
    sides = (0, 1) if teams is None else sides_of(teams)
    if max(sides) > 1:
        raise RingsideError("a tournament's matches have two sides, so write its teams like 2v2")
    seed = max(whole("a seed", seed, 0, LAST_SEED), 1)
    rounds = whole("the number of rounds", rounds, 1, MOST_ROUNDS)
    threads = thread_count(threads)
    pairings = {
        Lineup.of([field[places[side]] for side in sides], rules, max_turns, sides): (places, first_seed)
        for places, first_seed in _pairings(len(field), seed)
    }
    total, played = len(pairings) * rounds, 0
    chunks = (
        Chunk(lineup, seeds)
        for lineup, (_, first_seed) in pairings.items()
        for seeds in _seeds(first_seed, rounds, chunk_size(lineup, total, threads))
    )
    standings = [Standing(bot.name) for bot in field]
    for chunk, results in play_chunks(chunks, threads):
        for side, place in enumerate(pairings[chunk.lineup][0]):
            _tally(standings[place], side, results, stoppages)
        played += len(results)
        if progress:
            progress(played, total)
    return standings


def _pairings(bots: int, seed: int) -> Iterator[tuple[tuple[int, int], int]]:
    for first, second in combinations(range(bots), 2):
        start = seed + FIRST_STRIDE * first + SECOND_STRIDE * second
        yield (first, second), start
        yield (second, first), start + SWAP_STRIDE


def _seeds(first_seed: int, rounds: int, size: int) -> Iterator[NDArray[np.uint32]]:
    for start in range(0, rounds, size):
        numbers = np.arange(start, min(start + size, rounds), dtype=np.int64)
        yield (first_seed + ROUND_STRIDE * numbers).astype(np.uint32)  # The cast wraps round at 2**32.


def _tally(standing: Standing, side: int, results: NDArray[np.void], stoppages: NDArray[np.bool_]) -> None:
    won, drawn = results["winner"] == side, results["winner"] == NOBODY
    standing.wins += int(won.sum())
    standing.draw += int(drawn.sum())
    standing.loss += int((~won & ~drawn).sum())
    standing.stop += int(stoppages[results["ending"][won]].sum())
    standing.turns += int(results["turns"].sum(dtype=np.int64))
