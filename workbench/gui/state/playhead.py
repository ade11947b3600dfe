"""Where in the replay the window is, and how that moves."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from psygnal import Signal

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
ARRIVES = 0.6
"""How far through its animation a frame's results appear."""
FEWEST_IN_VIEW = 8


class Playhead:
    moved = Signal()
    """On any movement, even within a frame."""
    frame_changed = Signal()
    changed = Signal()
    """Anything else: playing, speed, loop, bookmarks."""
    span_changed = Signal()

    def __init__(self) -> None:
        self.position = 0.0
        """In frames. A whole number is the moment at which that frame is complete."""
        self.last = 0
        self.playing = False
        self.backwards = False
        self.speed = 1.0
        self.loop: tuple[int, int] | None = None
        self.bookmarks: set[int] = set()
        self.stops: Sequence[int] = ()
        """The frames, in order, at which playback pauses."""
        self.goal: int | None = None
        """Where playback is bound for, if not for the end."""
        self._zoom: tuple[float, float] | None = None
        self._wanted = 0.0

    @property
    def frame(self) -> int:
        return math.floor(self.position + 1 - ARRIVES)

    @property
    def span(self) -> tuple[float, float]:
        """The frames that the timeline and the plots show."""
        return self._zoom or (0.0, float(max(self.last, 1)))

    def fit(self, last: int, *, rewind: bool) -> None:
        """Go over to another replay. Its place is kept even through one that is too short for it."""
        self.last, self.stops = last, ()
        if rewind:
            self.goal = None
            self._wanted, self.backwards, self.bookmarks = 0.0, False, set()
            self._zoom = self.loop = None
        self.position = min(self._wanted, last)

    def announce(self) -> None:
        """Tell everyone, once they have the replay that `fit` was for."""
        self._show(*self.span)
        for signal in (self.changed, self.frame_changed, self.moved):
            signal.emit()

    def seek(self, frame: float) -> None:
        before = self.frame
        self.position = self._wanted = min(max(frame, 0.0), self.last)
        first, last = self.span
        if not first <= self.position <= last:
            start = self.position - (0 if self.position > last else last - first)
            self._show(start, start + last - first)
        if self.frame != before:
            self.frame_changed.emit()
        self.moved.emit()

    def stop_at(self, frame: float) -> None:
        self.pause()
        self.seek(round(frame))

    def step(self, frames: int) -> None:
        self.stop_at(self.frame + frames)

    def play(self, *, backwards: bool = False) -> None:
        self.goal = None
        first, last = self._bounds()
        if not (first < self.position <= last if backwards else first <= self.position < last):
            self.seek(last if backwards else first)
        self.playing, self.backwards = last > first, backwards
        self.changed.emit()

    def play_to(self, frame: int) -> None:
        self.goal, self.playing, self.backwards = min(frame, self.last), True, False
        self.changed.emit()

    def pause(self) -> None:
        self.goal = None
        if self.playing:
            self.playing = False
            self.seek(self.frame)
            self.changed.emit()

    def toggle(self, *, backwards: bool = False) -> None:
        if self.playing and (self.backwards or not backwards):
            self.pause()
        else:
            self.play(backwards=backwards)

    def advance(self, frames: float) -> None:
        """Let time pass: as much as that many frames take at normal speed."""
        first, last = self._bounds()
        goal = self.position + frames * self.speed * (-1 if self.backwards else 1)
        looping = self.loop and self.goal is None
        if (stop := self._stop_before(goal)) is not None and first <= stop <= last:
            self.stop_at(stop)
            return
        if looping and last > first and not first <= goal <= last:
            goal = first + (goal - first) % (last - first)
        self.seek(min(goal, last))
        if not looping and not first < goal < last and frames > 0:
            self.pause()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    def set_loop(self, one_end: int, other_end: int) -> None:
        first, last = sorted(min(max(end, 0), self.last) for end in (one_end, other_end))
        self.loop = (first, last) if last > first else None
        self.changed.emit()

    def toggle_loop(self) -> None:
        self.set_loop(0, 0 if self.loop else self.last)

    def loop_from_here(self) -> None:
        self.set_loop(self.frame, self.loop[1] if self.loop and self.loop[1] > self.frame else self.last)

    def loop_to_here(self) -> None:
        self.set_loop(self.loop[0] if self.loop and self.loop[0] < self.frame else 0, self.frame)

    def toggle_bookmark(self) -> None:
        self.bookmarks ^= {self.frame}
        self.changed.emit()

    def zoom(self, factor: float, about: float) -> None:
        """Above 1 shows fewer frames."""
        first, last = self.span
        factor = min(factor, max((last - first) / FEWEST_IN_VIEW, 1.0))
        self._show(about - (about - first) / factor, about + (last - about) / factor)

    def _show(self, first: float, last: float) -> None:
        width = last - first
        first = min(max(first, 0.0), self.last - width)
        is_all = width >= self.last or (self._zoom is None and (first, last) == self.span)
        self._zoom = None if is_all else (first, first + width)
        self.span_changed.emit()

    def _stop_before(self, goal: float) -> int | None:
        """The first that is passed on the way there."""
        if self.goal is not None:
            return None
        if self.backwards:
            passed = self.stops[bisect_left(self.stops, goal) : bisect_left(self.stops, self.position)][-1:]
        else:
            passed = self.stops[bisect_right(self.stops, self.position) : bisect_right(self.stops, goal)][:1]
        return passed[0] if passed else None

    def _bounds(self) -> tuple[int, int]:
        if self.goal is not None:
            return 0, min(self.goal, self.last)
        first, last = self.loop or (0, self.last)
        return (first, min(last, self.last)) if first < self.last else (0, self.last)
