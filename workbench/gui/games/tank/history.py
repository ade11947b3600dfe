"""Where each tank was at any time, and what has just happened. Paths and effects outlast a frame."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF

from simcore.replay.events import Event
from simcore.replay.table import Replay
from workbench.gui.arena.scene import Moment, value_at

EVENTS_KEPT = 512


class History:
    def __init__(self, replay: Replay) -> None:
        self.roster = replay.roster
        self.has_turret = bool(dict(replay.header.setup.numbers).get("turret"))
        table = replay.table(
            [f"{unit.name}.{field}" for unit in self.roster for field in ("x", "y", "heading")]
        )
        self.xs, self.ys, headings = (
            [column.to_numpy() for column in table.columns[at::3]] for at in range(3)
        )
        self._headings = list(map(_known_or_driven, headings, self.xs, self.ys))
        self._first_turn: int = replay.frame(0)["turn"]
        self._event_frames = replay.events.frames
        self._event = lru_cache(EVENTS_KEPT)(replay.events.__getitem__)

    def place(self, unit: int, position: float) -> QPointF:
        return QPointF(value_at(self.xs[unit], position), value_at(self.ys[unit], position))

    def heading(self, unit: int, position: float) -> float:
        return value_at(self._headings[unit], position)

    def heading_in_turn(self, unit: int, turn: int) -> float:
        return self.heading(unit, min(turn - self._first_turn, len(self.xs[unit]) - 1))

    def recent(self, moment: Moment, frames: int) -> Iterator[tuple[Event, float]]:
        """The events of that many frames, each with how many frames old it is."""
        first, last = np.searchsorted(
            self._event_frames, (moment.number - frames, moment.number), side="right"
        )
        for event in map(self._event, range(max(first, last - EVENTS_KEPT), last)):
            yield event, moment.number - event.frame + moment.age


def _known_or_driven(
    headings: NDArray[np.float64], xs: NDArray[np.float64], ys: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Older JRobots files have no heading. Such a tank points the way that it last drove."""
    if not np.isnan(headings).any():
        return headings
    dx, dy = np.diff(xs, prepend=xs[0]), np.diff(ys, prepend=ys[0])
    latest_move = np.maximum.accumulate(np.where((dx != 0) | (dy != 0), np.arange(len(xs)), 0))
    driven = np.degrees(np.unwrap(np.arctan2(dy, dx)[latest_move]))
    return np.where(np.isnan(headings), driven, headings)
