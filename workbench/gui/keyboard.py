"""The window without a mouse: going from panel to panel, and showing where the keys go."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDockWidget,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QToolBar,
    QWidget,
)
from shiboken6 import isValid

from workbench.gui.drawing import painting, stroke
from workbench.gui.look import Look

RING_WIDTH = 2
_Key = Qt.Key
_OWN_KEYS = {
    QAbstractButton: {_Key.Key_Space},
    QComboBox: {_Key.Key_Space},
    QTabBar: {_Key.Key_Left, _Key.Key_Right},
}
"""What a control that was reached by keyboard takes from the playback."""


class Ring(QWidget):
    """Just inside the edge of a control, for as long as that has the focus."""

    def __init__(self, control: QWidget, look: Look) -> None:
        super().__init__(control)
        self._control, self._look = control, look
        self._keys = next((keys for kind, keys in _OWN_KEYS.items() if isinstance(control, kind)), set())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        control.installEventFilter(self)
        self._fit()
        self.show()

    def remove(self) -> None:
        if not isValid(self._control):  # It is being destroyed, and this with it.
            return
        self._control.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in self._keys and not event.modifiers())
            return event.isAccepted()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        is_filled = self._control.objectName() in ("start", "next")  # With the accent's colour.
        with painting(self) as painter:
            painter.setPen(stroke(self._look.theme["text" if is_filled else "accent"], RING_WIDTH))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 3, 3)

    def _fit(self) -> None:
        box, edge = self._control.rect(), 2 * RING_WIDTH
        self.setGeometry(box)
        self.setMask(QRegion(box) - QRegion(box.adjusted(edge, edge, -edge, -edge)))


class Keyboard(QObject):
    def __init__(self, window: QMainWindow, look: Look) -> None:
        super().__init__(window)
        self._window, self._look = window, look
        self.ring: Ring | None = None
        self._last: QWidget | None = None
        """Where the focus is, or was before Esc dropped it."""
        self._is_in_use = False
        """Until the mouse moves the focus."""
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._mark)

    def to_panel(self, step: int) -> None:
        """The next or the previous, at its largest control. One that is behind a tab comes forward."""
        panels, focus = self._panels(), self._last if isValid(self._last) else None
        here = next((at for at, each in enumerate(panels) if focus and each.isAncestorOf(focus)), None)
        panel = panels[0 if here is None else (here + step) % len(panels)]
        if isinstance(panel, QDockWidget):
            panel.raise_()
        controls = _controls(panel)
        largest = max(
            controls, key=lambda each: (type(each) is not QScrollArea, each.width() * each.height())
        )
        self._focus(controls[0] if isinstance(panel, QToolBar) else largest)

    def to_control(self, step: int) -> bool:
        """For Tab. Qt's own order is that in which the controls were made."""
        controls = [each for panel in filter(_is_in_front, self._panels()) for each in _controls(panel)]
        focus = QApplication.focusWidget()
        if focus and not (focus.isVisible() and focus.isEnabled()):
            # No key was pressed: the control has gone. Its neighbour might swallow the playback's keys.
            focus.clearFocus()
            for control in _controls(self._centre)[:1]:
                control.setFocus()
        elif self._last in controls:
            self._focus(controls[(controls.index(self._last) + step) % len(controls)])
        elif focus is None:
            self._focus(controls[0])
        else:
            return False
        return True

    def _focus(self, control: QWidget) -> None:
        self._is_in_use = True
        control.activateWindow()
        control.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(control, QPlainTextEdit):  # Tab passes through a text until its cursor is moved.
            control.setTabChangesFocus(True)
            control.cursorPositionChanged.connect(self._keep_tabs, Qt.ConnectionType.SingleShotConnection)
        parent = control.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(control, 0, 0)
            parent = parent.parentWidget()

    def _keep_tabs(self) -> None:
        if isinstance(self._last, QPlainTextEdit) and isValid(self._last):
            self._last.setTabChangesFocus(False)

    @property
    def _centre(self) -> QWidget:
        return self._window.centralWidget() or self._window

    def _panels(self) -> list[QWidget]:
        """The top bars; then down each column, from the left; then what lies along the bottom."""
        window, direct = self._window, Qt.FindChildOption.FindDirectChildrenOnly
        docks = [each for each in window.findChildren(QDockWidget, options=direct) if each.isVisible()]
        bars = [each for each in window.findChildren(QToolBar, options=direct) if each.isVisible()]
        middle = self._centre.geometry()

        def place(panel: QWidget) -> tuple[int, int, int]:
            if isinstance(panel, QDockWidget):
                stack = (panel, *window.tabifiedDockWidgets(panel))
                panel = next(filter(_is_in_front, stack), panel)
            return (panel.y() > middle.bottom()) - (panel.y() < middle.top()), panel.x(), panel.y()

        docks.sort(key=QDockWidget.objectName)  # Raising one changes Qt's order.
        return sorted(filter(_controls, [self._centre, *docks, *bars]), key=place)

    def _mark(self, old: QWidget | None, new: QWidget | None) -> None:
        if self.ring and isValid(self.ring):
            self.ring.remove()
        self.ring = None
        if new is None or self._window not in _windows_of(new):
            return
        if new.window() is self._window or isinstance(new.window(), QDockWidget):
            self._keep_tabs()
            self._last = new
        is_tabbed = new.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # In a dialog.
        self._is_in_use = (self._is_in_use or is_tabbed) and not QApplication.mouseButtons()
        if self._is_in_use and not isinstance(new, QLineEdit | QAbstractSpinBox):  # These have a border.
            self.ring = Ring(new, self._look)


def _is_in_front(panel: QWidget) -> bool:
    """Qt keeps a dock that is behind a tab outside the window."""
    return panel.isWindow() or panel.x() >= 0


def _windows_of(widget: QWidget | None) -> list[QWidget]:
    return [widget.window(), *_windows_of(widget.window().parentWidget())] if widget else []


def _controls(panel: QWidget) -> list[QWidget]:
    """Those that Tab reaches, in reading order: row by row within each group."""
    found = [
        each
        for each in panel.findChildren(QWidget)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and each.isVisibleTo(panel)
        and each.isEnabled()
        and not each.focusProxy()
        and each.window() is panel.window()
        and each.height() > 2 * RING_WIDTH
    ]
    return sorted(found, key=lambda each: _path(each, panel))


def _path(widget: QWidget, panel: QWidget) -> list[tuple[int, int]]:
    """Where it is in its parent, and that in its own, from the panel down."""
    parent = widget.parentWidget()
    if parent is None or widget is panel:
        return []
    beside = [
        each.y()
        for each in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if not each.isHidden() and each.y() <= widget.geometry().center().y() <= each.geometry().bottom()
    ]
    return [*_path(parent, panel), (min(beside, default=widget.y()), widget.x())]
