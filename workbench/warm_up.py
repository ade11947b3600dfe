"""Load a game's kernels, compiling them if need be. Run as a program, it fills their cache."""

import sys

from simcore import library, registry
from simcore.game import Game


def warm_up(game: Game) -> None:
    from simcore.engine.lineup import Lineup
    from simcore.engine.simulation import Simulation
    from simcore.replay.course import Course
    from simcore.replay.recording import record

    lineup = Lineup.of([library.load_bot(name, game.name) for name in game.opening], max_turns=1)
    Simulation(lineup, 0).settle()
    record(Course(lineup, 0))


if __name__ == "__main__":
    warm_up(registry.game_named(sys.argv[1]))
