"""What a game's painter is given, and what it must do."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from simcore.replay.events import Event
from simcore.replay.table import Replay
from workbench.gui.drawing import between, saved
from workbench.gui.look import Theme
from workbench.gui.state.playhead import ARRIVES
from workbench.gui.state.stage import Frame

if TYPE_CHECKING:
    from simcore.debug.thoughts import Thought


@dataclass(frozen=True)
class Moment:
    """A time in a replay, which may lie between two frames."""

    replay: Replay
    frame_at: Callable[[int], Frame]
    position: float

    @cached_property
    def before(self) -> Frame:
        return self.frame_at(max(math.ceil(self.position) - 1, 0))

    @cached_property
    def after(self) -> Frame:
        return self.frame_at(math.ceil(self.position))

    @property
    def blend(self) -> float:
        """How far it is from `before` to `after`: 1 at a frame itself."""
        return 1 - (math.ceil(self.position) - self.position)

    @property
    def number(self) -> int:
        """That of the latest frame whose results have arrived."""
        return math.floor(self.position + 1 - ARRIVES)

    @property
    def now(self) -> Frame:
        return self.frame_at(self.number)

    def smooth(self, column: str) -> float:
        return between(self.before[column], self.after[column], self.blend)

    def events(self) -> Iterator[Event]:
        game, roster = self.replay.game, self.replay.roster
        return (Event.of(game, roster, self.number, fields) for fields in self.now["events"] or ())

    @property
    def age(self) -> float:
        """Of those events, from 0 to 1."""
        return self.position + 1 - ARRIVES - self.number


def value_at(by_frame: NDArray[Any], position: float) -> float:
    """At a `Moment`'s position."""
    return between(by_frame.item(math.floor(position)), by_frame.item(math.ceil(position)), position % 1)


@dataclass(frozen=True)
class Scene:
    moment: Moment
    theme: Theme
    box: QRectF
    """The whole picture, in pixels."""
    to_pixels: QTransform
    """From the game's own lengths."""
    selected: int | None
    overlays: Mapping[str, bool]
    ghost: Moment | None = None
    """The same time in another match."""
    thought: "Thought | None" = None
    """The planner's, whose futures are to be drawn."""
    calm: bool = False
    """Mere decoration should hold still between frames. A GIF pays for every pixel that changes."""

    @property
    def scale(self) -> float:
        return self.to_pixels.m11()

    @contextmanager
    def in_lengths(self, painter: QPainter) -> Iterator[None]:
        """Draw in the game's own lengths for a while."""
        with saved(painter):
            painter.setTransform(self.to_pixels, combine=True)
            yield

    @contextmanager
    def in_pixels(self, painter: QPainter) -> Iterator[None]:
        """From those lengths, back to pixels for a while."""
        with saved(painter):
            painter.setTransform(self.to_pixels.inverted()[0], combine=True)
            yield


class GamePainter(Protocol):
    """Made for one replay. It draws with QPainter alone, so the same code serves the screen, PNG and SVG."""

    overlays: Mapping[str, bool]
    """What can be switched, and whether each starts on."""
    header_height: float
    """Pixels at the top that it fills with a scoreboard."""
    footer_height: float
    """Pixels at the bottom that the whole arena leaves free."""
    bounds: QRectF
    """All that there is to see, in the game's lengths."""
    y_down: bool
    """Whether the game's y grows down the picture."""

    def __init__(self, replay: Replay) -> None: ...

    def place(self, moment: Moment, unit: int) -> QPointF: ...

    def paint(self, painter: QPainter, scene: Scene) -> None: ...

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        """Them alone, in the game's lengths, as the ghost of another match."""

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        """For the inspector."""
