"""A painter for each game: a package of the game's name, whose `Painter` fits `GamePainter`."""

import importlib
from functools import lru_cache

from simcore.replay.table import Replay
from workbench.gui.arena.scene import GamePainter


@lru_cache(maxsize=4)
def painter_for(replay: Replay) -> GamePainter:
    painter: GamePainter = importlib.import_module(f"{__name__}.{replay.game.name}").Painter(replay)
    return painter
