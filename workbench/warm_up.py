"""Load a game's kernels, compiling them if need be. Run as a program, it fills their cache."""

import sys

from simcore import library, registry
from simcore.game import Game


def warm_up(game: Game) -> None:
    from simcore.api import play

    bots = [library.load_bot(name, game.name) for name in game.opening]
    len(play(bots, max_turns=1).replay)


if __name__ == "__main__":
    warm_up(registry.game_named(sys.argv[1]))
