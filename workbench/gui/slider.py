"""The window's one kind of slider."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

HANDLE = 12
_Key = Qt.Key
_OWN_KEYS = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)


class Slider(QSlider):
    """It jumps to a click, and keeps the arrow keys from the playhead while it has the focus."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setObjectName("dial")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() in _OWN_KEYS)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            handle = QStyle.sliderPositionFromValue(
                self.minimum(), self.maximum(), self.value(), self.width() - HANDLE
            )
            if not handle <= event.position().x() <= handle + HANDLE:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            along = round(event.position().x()) - HANDLE // 2
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - HANDLE)
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must change nothing.
