"""The replay on show, and the user's place in it."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from psygnal import Signal

from simcore.debug.differences import first_difference
from simcore.errors import RingsideError
from simcore.game import NOBODY
from simcore.replay import names
from simcore.replay.table import Replay
from workbench.gui.state.playhead import Playhead
from workbench.gui.state.tasks import Runner, Task
from workbench.gui.state.turns import Turns

FRAMES_KEPT = 64

Frame = Mapping[str, Any]


class Ghost(NamedTuple):
    """A replay that is shown behind the one on the stage."""

    replay: Replay
    title: str
    overlaid: bool = False
    """Whether the user picked it. Otherwise the match on show came from it."""


class Stage:
    replay_changed = Signal()
    game_changed = Signal()
    selection_changed = Signal()
    ghost_changed = Signal()
    """The ghost alone, or what is known of where it differs."""
    unreadable = Signal(RingsideError)

    def __init__(self, runner: Runner) -> None:
        self.replay: Replay | None = None
        self.ghost: Ghost | None = None
        self.difference: int | None = None
        """The first frame in which the ghost differs, once that is known."""
        self.compared = False
        self.turns: Turns | None = None
        """Where the units take turns."""
        self.playhead = Playhead()
        self.selected = 0
        self._runner = runner
        self._frame_at = lru_cache(FRAMES_KEPT)(self._read)
        self._ghost_at = lru_cache(FRAMES_KEPT)(self._read_ghost)
        self._last_good: Frame = {}

    def show(self, replay: Replay, *, rewind: bool, ghost: Ghost | None) -> None:
        previous = self.replay
        self._last_good, self.replay = replay.glance(0), replay
        self.turns = Turns(replay, replay.game.turn_taking) if replay.game.turn_taking else None
        self._compare(ghost)
        self._frame_at.cache_clear()
        self.selected = min(self.selected, len(replay.roster) - 1)
        self.playhead.fit(len(replay) - 1, rewind=rewind)
        if previous and previous.game is not replay.game:
            self.game_changed.emit()
        self.replay_changed.emit()
        self.playhead.announce()

    def overlay(self, ghost: Ghost | None) -> None:
        assert self.replay is not None
        if ghost and ghost.replay.game is not self.replay.game:
            games = f"{ghost.replay.game.name} match cannot be laid over a {self.replay.game.name} match"
            raise RingsideError(f"a {games}")
        self._compare(ghost._replace(overlaid=True) if ghost else None)
        self.ghost_changed.emit()

    def select(self, unit: int) -> None:
        self.selected = unit
        self.selection_changed.emit()

    def select_next(self) -> None:
        self.select((self.selected + 1) % len(self.replay.roster) if self.replay else 0)

    @property
    def decider(self) -> int:
        """Whose decision is on show: that of the unit whose turn it is, or else of the selected one."""
        actor = int(self.turns.actors[self.playhead.frame]) if self.turns else NOBODY
        return self.selected if actor == NOBODY else actor

    @property
    def is_hurrying(self) -> bool:
        """Whether playback is passing over a frame in which nothing happens."""
        return bool(self.playhead.playing and self.turns and self.turns.idle[self.playhead.frame])

    def show_decision_of(self, unit: int) -> None:
        self.select(unit)
        if self.turns and (frame := self.turns.nearest_step_of(unit, self.playhead.frame)) is not None:
            self.playhead.stop_at(frame)

    def crew_of(self, unit: int) -> tuple[int, ...]:
        return self.replay.crew_of(unit) if self.replay else (unit,)

    @property
    def frame(self) -> Frame:
        return self._frame_at(self.playhead.frame)

    @property
    def deciding_frame(self) -> Frame:
        """That of the decisions which are in force at the playhead."""
        assert self.replay is not None
        return self._frame_at(self.replay.game.deciding_frame(self.playhead.frame))

    def frame_at(self, number: int) -> Frame:
        return self._frame_at(number)

    def ghost_at(self, number: int) -> Frame:
        return self._ghost_at(number)

    def units_running(self, text: str) -> list[int]:
        """Those whose program that is at the playhead."""
        if self.replay is None:
            return []
        bots = self.replay.header.bots_in(self.playhead.frame)
        return [number for number, unit in enumerate(self.replay.roster) if bots[unit.bot].text == text]

    def fired_lines(self, text: str) -> dict[int, int]:
        """The lines of that program that acted in the decisions in force, each with the side that ran it."""
        if self.replay is None:
            return {}
        running = sorted(self.units_running(text), key=lambda number: number == self.selected)
        units = [self.replay.roster[number] for number in running]
        return {
            line: unit.side for unit in units for line in self.deciding_frame.get(names.lines(unit)) or ()
        }

    def jump(self, direction: int) -> None:
        """To the next or previous frame that has a mark on the timeline."""
        if self.replay is None:
            return
        events, playhead = self.replay.events, self.playhead
        marked = events.frames[events.of_kinds([kind for kind in self.replay.game.events if kind.mark])]
        changes = (change.frame for change in self.replay.header.changes)
        stops = np.concatenate(
            [marked, [0, playhead.last, *playhead.bookmarks, *changes, self.difference or 0]]
        )
        distances = (stops - playhead.frame) * direction
        if (distances > 0).any():
            playhead.step(direction * int(distances[distances > 0].min()))

    def stride(self, name: str, direction: int) -> None:
        """To where the next of those steps begins; or back to where this one did, and then the one before."""
        if self.turns:
            stops, now = np.array([0, *self.turns.starts[name], self.playhead.last]), self.playhead.frame
            self.playhead.stop_at(
                min(stops[stops > now], default=now)
                if direction > 0
                else max(stops[stops < now], default=now)
            )

    def pass_time(self, seconds: float) -> None:
        """At the playhead's speed, and in its direction."""
        assert self.replay is not None
        playhead, frames = self.playhead, seconds / self.replay.frame_seconds
        if self.turns:
            rate = playhead.speed * (-1 if playhead.backwards else 1)
            frames = self.turns.frames_in(frames * rate, playhead.position) / rate
        playhead.advance(frames)

    def go_to_difference(self) -> None:
        if self.difference is not None:
            self.playhead.stop_at(self.difference)

    def _compare(self, ghost: Ghost | None) -> None:
        replay = self.replay
        self.ghost, self.difference, self.compared = ghost, None, False
        self._ghost_at.cache_clear()

        def done(frame: int | None) -> None:
            if (self.replay, self.ghost) == (replay, ghost):
                self.difference, self.compared = frame, True
                self.ghost_changed.emit()

        if replay and ghost:
            work = partial(first_difference, replay, ghost.replay)
            self._runner.submit(Task("difference", lambda task: work(task.check), done, self.unreadable.emit))

    def _read_ghost(self, number: int) -> Frame:
        assert self.ghost is not None
        try:
            return self.ghost.replay.glance(number)
        except RingsideError as error:
            self.unreadable.emit(error)
            return self._last_good

    def _read(self, number: int) -> Frame:
        assert self.replay is not None
        try:
            self._last_good = self.replay.glance(number)
        except RingsideError as error:  # Its file was overwritten after it was opened.
            self.unreadable.emit(error)
        return self._last_good
