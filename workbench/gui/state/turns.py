"""Where units take turns: who acts when, where longer steps begin, and how long frames take."""

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.replay.table import Replay
from simcore.turns import TurnTaking

_FAR = 1e9


class Turns:
    def __init__(self, replay: Replay, declared: TurnTaking) -> None:
        self.actors: NDArray[np.int64] = replay.channel(declared.actor).astype(np.int64)
        self.counts: dict[str, NDArray[np.int64]] = {name: replay.channel(name) for name in declared.strides}
        self.starts = {name: np.flatnonzero(np.diff(counts)) + 1 for name, counts in self.counts.items()}
        """For each stride, the first frames of its steps."""
        paces, events = np.where(self.actors == NOBODY, 1.0, declared.idle_pace), replay.events
        for group, pace in declared.pace.items():
            kinds = [kind for kind in replay.game.events if kind.group == group]
            np.maximum.at(paces, events.frames[events.of_kinds(kinds)], pace)
        self.idle: NDArray[np.bool_] = paces <= declared.idle_pace
        # Both run on past the ends, so that a loop can wrap round.
        times, frames = np.cumsum(paces) - paces[0], np.arange(len(replay))
        self._times, self._frames = (
            np.concatenate(([-_FAR], each, [each[-1] + _FAR])) for each in (times, frames)
        )

    def frames_in(self, beats: float, position: float) -> float:
        """How far playback goes from there in the time of that many usual frames; backwards below 0."""
        time = np.interp(position, self._frames, self._times) + beats
        return float(np.interp(time, self._times, self._frames)) - position

    def beats_between(self, first: int, last: int) -> float:
        """How long playback takes from one frame to another, in usual frames."""
        return float(np.ptp(np.interp((first, last), self._frames, self._times)))

    def last_actor(self, frame: int) -> int:
        """Up to that frame; before anyone has acted, the first to."""
        acted = np.flatnonzero(self.actors != NOBODY)
        return int(self.actors[_latest(acted, frame)]) if len(acted) else 0

    def nearest_step_of(self, unit: int, frame: int) -> int | None:
        """The latest in which it acted, or else its first."""
        own = np.flatnonzero(self.actors == unit)
        return _latest(own, frame) if len(own) else None


def _latest(frames: NDArray[np.int64], frame: int) -> int:
    return int(frames[max(int(np.searchsorted(frames, frame, side="right")) - 1, 0)])
