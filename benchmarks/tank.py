"""The tank arena against JRobots on Java 17, and against Robocode 1.9.3.9 with no display."""

from collections.abc import Iterator

from benchmarks.measuring import Figure, against_peer
from benchmarks.pairs import bundled_pairs, reference_pairs, turns_encoded, turns_played, turns_taped

JROBOTS_YARDS = 157
ROBOCODE_YARDS = 2900
SIMPLE = {"Spinner", "Scanner"}


def figures() -> Iterator[Figure]:
    classic, standard = reference_pairs("tank", "classic"), bundled_pairs("tank", "standard")
    name = "Tank tick, classic"
    yield against_peer(name, lambda: turns_played(classic, range(50)), JROBOTS_YARDS, target=8)
    yield against_peer(f"{name}, recording", lambda: turns_taped(classic, range(50)), JROBOTS_YARDS, target=4)
    yield against_peer(f"{name}, recording and encoding", lambda: turns_encoded(classic), JROBOTS_YARDS)
    yield against_peer(
        "Tank tick, standard", lambda: turns_played(standard, range(50)), ROBOCODE_YARDS, target=100
    )
    clever = [lineup for lineup in standard if not {bot.name for bot in lineup.bots} & SIMPLE]
    yield against_peer(
        "Tank tick, standard, best four bots", lambda: turns_played(clever, range(200)), ROBOCODE_YARDS
    )
