"""The matches on which the peers were timed."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import simcore
from simcore.engine.batch import Chunk, as_seeds, play_chunk
from simcore.engine.lineup import Lineup

TESTS = Path(__file__).parent.parent / "tests"


def reference_pairs(game: str, rules: str) -> list[Lineup]:
    """Every ordered pair of the programs in a game's reference cases."""
    bots = [simcore.load_bot(path) for path in sorted((TESTS / "games" / game / "cases").glob("*.cfos"))]
    return [Lineup.of(pair, rules) for pair in product(bots, repeat=2)]


def turns_played(lineups: Sequence[Lineup], seeds: range) -> int:
    """On this thread, unrecorded."""
    numbers = as_seeds(seeds)
    return sum(int(play_chunk(Chunk(lineup, numbers))["turns"].sum()) for lineup in lineups)
