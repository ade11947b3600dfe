"""When each picture of an animation is taken. It loads no Qt."""

import math

from simcore.errors import RingsideError
from simcore.replay.table import Replay
from simcore.replay.wording import duration
from workbench.gui.state.turns import Turns

PICTURE_MS = 40
"""A GIF counts in hundredths of a second, so 25 pictures a second keep exact time."""
FIRST_MS, LAST_MS = 400, 1600
"""The ends are held, so that the eye sees where the loop begins."""
MOST_SECONDS = 300


class Pace:
    """That of playback in the window."""

    def __init__(self, replay: Replay) -> None:
        self._frame_seconds = replay.frame_seconds
        self._turns = Turns(replay, replay.game.turn_taking) if replay.game.turn_taking else None

    def seconds(self, frames: range, speed: float) -> float:
        """How long they take, if a GIF may be that long."""
        usual = self._beats(frames) * self._frame_seconds
        if usual / speed > MOST_SECONDS:
            least = math.ceil(usual / MOST_SECONDS)
            raise RingsideError(
                f"a GIF lasts at most {MOST_SECONDS // 60} minutes, and these frames take "
                f"{duration(usual / speed)}; choose fewer, or a speed of {least} or more"
            )
        return usual / speed

    def positions(self, frames: range, speed: float) -> list[float]:
        """From the first frame to the last, and mostly between two."""
        steps = max(round(self.seconds(frames, speed) * 1000 / PICTURE_MS), len(frames) > 1)
        first, whole = frames[0], self._beats(frames)
        beats = [whole * step / steps for step in range(steps)]
        gone = [self._turns.frames_in(each, first) for each in beats] if self._turns else beats
        return [*(first + round(each, 6) for each in gone), frames[-1]]

    def _beats(self, frames: range) -> float:
        return self._turns.beats_between(frames[0], frames[-1]) if self._turns else len(frames) - 1
