"""Which part of the arena is in view."""

from psygnal import Signal
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

LEAST_ZOOM, MOST_ZOOM = 0.7, 8.0
FOLLOWING_ZOOM = 2.0


class Camera:
    changed = Signal()

    def __init__(self) -> None:
        self.zoom = 1.0
        self.offset = QPointF()
        """From the middle of the arena, in its own lengths."""
        self.following = False
        self.of_action = False
        """Whether it follows whoever acts, rather than the selected unit."""

    def transform(self, bounds: QRectF, view: QRectF, *, y_down: bool) -> QTransform:
        scale = max(min(view.width() / bounds.width(), view.height() / bounds.height()), 1e-3) * self.zoom
        centre = bounds.center() + self.offset
        transform = QTransform.fromTranslate(view.center().x(), view.center().y())
        return transform.scale(scale, scale if y_down else -scale).translate(-centre.x(), -centre.y())

    def fit(self) -> None:
        self.zoom, self.offset, self.following = 1.0, QPointF(), False
        self.changed.emit()

    def follow(self, following: bool) -> None:
        self.following = following
        if following:
            self.zoom = max(self.zoom, FOLLOWING_ZOOM)
        self.changed.emit()

    def pan(self, by: QPointF, bounds: QRectF) -> None:
        """Never so far that the arena is lost."""
        goal, half_width, half_height = self.offset + by, bounds.width() / 2, bounds.height() / 2
        self.offset = QPointF(
            min(max(goal.x(), -half_width), half_width), min(max(goal.y(), -half_height), half_height)
        )
        self.changed.emit()

    def zoom_about(self, factor: float, point: QPointF, bounds: QRectF) -> None:
        before, self.zoom = self.zoom, min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM)
        self.pan((point - bounds.center() - self.offset) * (1 - before / self.zoom), bounds)
