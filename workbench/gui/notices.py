"""Messages that float over the window and never block it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import close_button, label, row

NEWS_MS = 5000
WIDEST = 720
TRIMMINGS = 96


class Notice(QFrame):
    """News fades by itself. An error stays until it is dismissed or something else is said."""

    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.text = ""
        self._window, self._look = window, look
        self._icon = QLabel()
        self._label = label()
        self._label.setWordWrap(True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(
            self._icon, self._label, close_button("Dismiss", self.hide), margins=(12, UNIT, UNIT, UNIT)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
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
        self.text = text
        is_error = tone is Tone.ERROR
        icon = ("alert-circle", "error") if is_error else ("information-outline", "accent")
        self._icon.setPixmap(self._look.theme.icon(*icon).pixmap(18, 18))
        self._label.setText(text)
        self.setProperty("tone", tone.value)
        self.style().polish(self)
        self._place()
        self.show()
        self.raise_()
        self._timer.stop()
        if not is_error:
            self._timer.start()

    def _place(self) -> None:
        width = min(self._label.fontMetrics().horizontalAdvance(self.text) + TRIMMINGS, WIDEST)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.move(self._window.width() - width - 2 * UNIT, UNIT + 2)
