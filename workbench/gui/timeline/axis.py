"""What the timeline, the command strip and the plots share: one x axis, and how the mouse works on it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from workbench.gui.state.playhead import Playhead

LEFT_GUTTER, RIGHT_GUTTER = 216, 268
"""The room beside the axis, the same in every row, so that the rows line up."""
SCALE_WIDTH = 44
"""Within a row, for a plot's numbers."""
END_MARGIN = 10
ZOOM_PER_NOTCH = 1.3
NOTCH = 120


class Axis(QObject):
    """Frames as places across a widget. A drag in the widget scrubs, and the wheel zooms."""

    def __init__(self, widget: QWidget, playhead: Playhead) -> None:
        super().__init__(widget)
        self._widget, self._playhead = widget, playhead
        self._loop_start: int | None = None
        widget.installEventFilter(self)

    @property
    def left(self) -> float:
        return SCALE_WIDTH

    @property
    def width(self) -> float:
        return max(self._widget.width() - SCALE_WIDTH - END_MARGIN, 1)

    def x_of(self, frame: float) -> float:
        first, last = self._playhead.span
        return self.left + (frame - first) / (last - first) * self.width

    def frame_at(self, x: float) -> float:
        first, last = self._playhead.span
        return min(max(first + (x - self.left) / self.width * (last - first), first), last)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            factor = ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH)
            self._playhead.zoom(factor, self.frame_at(event.position().x()))
            return True
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            self._drag(event, round(self.frame_at(event.position().x())))
            return True
        return False

    def _drag(self, event: QMouseEvent, frame: int) -> None:
        if event.type() != QEvent.Type.MouseMove:
            self._loop_start = frame if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
            if typing := self._widget.window().focusWidget():
                typing.clearFocus()  # The playback keys then work.
        if self._loop_start is None:
            self._playhead.stop_at(frame)
        else:
            self._playhead.set_loop(self._loop_start, frame)
