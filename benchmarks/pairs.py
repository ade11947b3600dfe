"""The matches on which the peers were timed."""

from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from simcore import library, registry
from simcore.engine.batch import Chunk, as_seeds, play_chunk
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind
from simcore.replay.course import Course
from simcore.replay.recording import record

TESTS = Path(__file__).parent.parent / "tests"


def reference_pairs(game: str, rules: str) -> list[Lineup]:
    """Every ordered pair of the programs in a game's reference cases."""
    return _pairs(sorted((TESTS / "games" / game / "cases").glob("*.cfos")), rules)


def bundled_pairs(game: str, rules: str) -> list[Lineup]:
    return _pairs(library.sparring_partners(registry.game_named(game)).values(), rules)


def _pairs(paths: Iterable[Path], rules: str) -> list[Lineup]:
    return [Lineup.of(pair, rules) for pair in product(map(library.load_bot, paths), repeat=2)]


def turns_played(lineups: Sequence[Lineup], seeds: range) -> int:
    """On this thread, unrecorded."""
    numbers = as_seeds(seeds)
    return sum(int(play_chunk(Chunk(lineup, numbers))["turns"].sum()) for lineup in lineups)


def turns_taped(lineups: Sequence[Lineup], seeds: range) -> int:
    """With all that a replay holds of each frame kept in memory. As in a long match, the tape is reused."""
    turns = 0
    for lineup in lineups:
        tape = blank_tape(lineup, lineup.setup.max_turns + 1)
        for seed in seeds:
            rewind(tape)
            simulation = Simulation(lineup, seed, tape)
            turns += simulation.record(tape, 1, lineup.setup.max_turns)
            assert simulation.outcome, "the tape was too short"
    return turns


def turns_encoded(lineups: Sequence[Lineup]) -> int:
    """The same, and then turned into the compressed bytes of a file."""
    return sum(len(record(Course(lineup, 0))) for lineup in lineups)
