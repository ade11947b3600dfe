"""The replay on show, and the user's place in it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from psygnal import Signal

from simcore.errors import RingsideError
from simcore.replay import names
from simcore.replay.table import Replay
from workbench.gui.state.playhead import Playhead

FRAMES_KEPT = 64

Frame = Mapping[str, Any]


class Stage:
    replay_changed = Signal()
    game_changed = Signal()
    selection_changed = Signal()
    unreadable = Signal(RingsideError)

    def __init__(self) -> None:
        self.replay: Replay | None = None
        self.ghost: Replay | None = None
        """The run before this one."""
        self.playhead = Playhead()
        self.selected = 0
        self._frame_at = lru_cache(FRAMES_KEPT)(self._read)
        self._last_good: Frame = {}

    def show(self, replay: Replay, *, rewind: bool, compare: bool) -> None:
        """With `compare`, the replay that was on show becomes the ghost."""
        previous = self.replay
        if not compare or previous is None or previous.game is not replay.game:
            self.ghost = None
        elif previous.header != replay.header:
            self.ghost = previous
        self._last_good, self.replay = replay.frame(0), replay
        self._frame_at.cache_clear()
        self.selected = min(self.selected, len(replay.roster) - 1)
        self.playhead.fit(len(replay) - 1, rewind=rewind)
        if previous and previous.game is not replay.game:
            self.game_changed.emit()
        self.replay_changed.emit()
        self.playhead.announce()

    def select(self, unit: int) -> None:
        self.selected = unit
        self.selection_changed.emit()

    def select_next(self) -> None:
        self.select((self.selected + 1) % len(self.replay.roster) if self.replay else 0)

    @property
    def frame(self) -> Frame:
        return self._frame_at(self.playhead.frame)

    def frame_at(self, number: int) -> Frame:
        return self._frame_at(number)

    def fired_lines(self, text: str) -> dict[int, int]:
        """The lines of that program that acted in this frame, each with the side that ran it."""
        if self.replay is None:
            return {}
        roster, bots = self.replay.roster, self.replay.header.bots
        units = [unit for unit in (*roster, roster[self.selected]) if bots[unit.bot].text == text]
        return {line: unit.side for unit in units for line in self.frame.get(names.lines(unit)) or ()}

    def jump(self, direction: int) -> None:
        """To the next or previous frame that has a mark on the timeline."""
        if self.replay is None:
            return
        events, playhead = self.replay.events, self.playhead
        marked = events.frames[events.of_kinds([kind for kind in self.replay.game.events if kind.mark])]
        stops = np.concatenate([marked, [0, playhead.last, *playhead.bookmarks]])
        distances = (stops - playhead.frame) * direction
        if (distances > 0).any():
            playhead.step(direction * int(distances[distances > 0].min()))

    def _read(self, number: int) -> Frame:
        assert self.replay is not None
        try:
            self._last_good = self.replay.frame(number)
        except RingsideError as error:  # Its file was overwritten after it was opened.
            self.unreadable.emit(error)
        return self._last_good
