"""The cage against CageFightingAI 8fc44ed, built with -O3 -march=native and no event text."""

from collections.abc import Iterator

from benchmarks.measuring import Figure, against_peer
from benchmarks.pairs import reference_pairs, turns_played

PEER_YARDS = 37
SEEDS = range(1, 201)


def figures() -> Iterator[Figure]:
    pairs = reference_pairs("cage", "classic")
    yield against_peer("Cage turn, classic", lambda: turns_played(pairs, SEEDS), PEER_YARDS, target=2.5)
