"""Messages that float over the window and never block it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import close_button, label, row

NEWS_MS = 5000
WIDEST = 800
MENUS_WIDTH = 360
BELOW_THE_BARS = 68
TRIMMINGS = 80


class Notice(QFrame):
    """News fades by itself. An error stays until it is dismissed or something else is said."""

    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.text, self._tone = "", Tone.NEWS
        self._window, self._look = window, look
        self._icon = QLabel()
        self._label = label()
        self._label.setWordWrap(True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row = row(self._icon, self._label, close_button("Dismiss", self.hide))
        self._row.setStretch(1, 1)
        self.setLayout(self._row)
        self._timer = QTimer(self, interval=NEWS_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        workspace.noticed.connect(self._say)
        window.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _say(self, text: str, tone: Tone) -> None:
        self.text, self._tone = text, tone
        is_error = tone is Tone.ERROR
        icon = ("alert-circle", "error") if is_error else ("information-outline", "accent")
        self._icon.setPixmap(self._look.theme.icon(*icon).pixmap(18, 18))
        self._label.setText(text)
        self._row.setContentsMargins(UNIT, UNIT * is_error, 4, UNIT * is_error)
        self.setProperty("tone", tone.value)
        self.style().polish(self)
        self._place()
        self.show()
        self.raise_()
        self._timer.stop()
        if not is_error:
            self._timer.start()

    def _place(self) -> None:
        """News fits beside the menus. An error may be long, and must not cover Run."""
        room = min(self._window.width() - MENUS_WIDTH, WIDEST)
        width = min(self._label.fontMetrics().horizontalAdvance(self.text) + TRIMMINGS, room)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        if self._tone is Tone.NEWS:
            self.move(self._window.width() - width - UNIT, 1)
        else:
            self.move((self._window.width() - width) // 2, BELOW_THE_BARS)
