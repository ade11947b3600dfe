"""The damage that each unit has done to each other by any frame, from the events that harm."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.replay.table import Replay


class Block(NamedTuple):
    """Places in the roster. NOBODY as an attacker stands for all that is no unit."""

    attackers: list[int]
    targets: list[int]


class Harm:
    def __init__(self, replay: Replay) -> None:
        log, self._count = replay.events, len(replay.roster)
        chosen = log.of_kinds([kind for kind in replay.game.events if kind.harms])
        chosen = chosen & (log.others >= 0) & (log.others < self._count) & np.isfinite(log.amounts)
        attackers = np.where((log.units >= 0) & (log.units < self._count), log.units, self._count)
        self._cells = (attackers * self._count + log.others)[chosen]
        self._frames, self._amounts = log.frames[chosen], log.amounts[chosen]
        self._counted = 0
        self._sums: NDArray[np.floating] = np.zeros((self._count + 1) * self._count)
        self.whole = self.until(len(replay))
        self.blocks = _blocks([unit.side for unit in replay.roster], self.whole) if chosen.any() else []

    def until(self, frame: int) -> NDArray[np.float64]:
        """By attacker and target; the last row is NOBODY's. Going forward, only what is new is added."""
        end = int(self._frames.searchsorted(frame, side="right"))
        start, known = (self._counted, self._sums) if end >= self._counted else (0, 0.0)
        self._sums = known + np.bincount(self._cells[start:end], self._amounts[start:end], self._sums.size)
        self._counted = end
        return np.asarray(self._sums, np.float64).reshape(self._count + 1, self._count)


def _blocks(sides: Sequence[int], whole: NDArray[np.float64]) -> list[Block]:
    """Two teams that never hurt their own get a block each, which is half as wide."""
    units = list(range(len(sides)))
    teams = [[unit for unit in units if sides[unit] == side] for side in sorted(set(sides))]
    if len(teams) == 2 < len(units) and not any(whole[np.ix_(team, team)].any() for team in teams):
        blocks = [Block(*teams), Block(*reversed(teams))]
    else:
        blocks = [Block(units, units)]
    return [Block(own + [NOBODY] * bool(whole[NOBODY, others].any()), others) for own, others in blocks]
