"""Which lines of a program fired, and when."""

import math
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from simcore.game import NOBODY, Game
from simcore.replay import names
from simcore.replay.table import Replay


class Firings(NamedTuple):
    """Of one unit. `frames` and `lines` have an element for each time that a line acted."""

    frames: NDArray[np.int64]
    lines: NDArray[np.int64]
    decisions: NDArray[np.int64]
    """The frames in which it decided, or was told what to do."""

    def during(self, frames: range) -> "Firings":
        ends = (frames.start, frames.stop)
        acts, decisions = slice(*self.frames.searchsorted(ends)), slice(*self.decisions.searchsorted(ends))
        return Firings(self.frames[acts], self.lines[acts], self.decisions[decisions])

    def last_lines(self, frames: int) -> NDArray[np.int64]:
        """For each frame, the last line that acted, or NOBODY."""
        last = np.full(frames, NOBODY)
        is_last = np.diff(self.frames, append=frames) > 0
        last[self.frames[is_last]] = self.lines[is_last]
        return last


def held(values: NDArray[Any], game: Game, blank: float = math.nan) -> NDArray[Any]:
    """With what each decision gave repeated in the blank frames after it, until the next is due."""
    filled = values.copy()
    for delay in range(1, game.window):
        later = filled[delay:]
        np.copyto(later, values[:-delay], where=np.isnan(later) if math.isnan(blank) else later == blank)
    return filled


def firings(replay: Replay) -> list[Firings]:
    """For each unit. An imported recording has none."""
    if not replay.roster or names.lines(replay.roster[0]) not in replay.columns:
        return []
    pairs = [(names.lines(unit), names.witness(replay.game, unit)) for unit in replay.roster]
    table = replay.table([column for pair in pairs for column in pair])
    found = []
    for lines, seen in pairs:
        lists = table[lines].combine_chunks()
        frames, acted = (
            np.asarray(each, np.int64) for each in (pc.list_parent_indices(lists), lists.flatten())
        )
        found.append(Firings(frames, acted, np.flatnonzero(~np.isnan(table[seen].to_numpy()))))
    return found
