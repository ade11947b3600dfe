"""Messages that never block the window, nor cover any of its controls."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QMainWindow, QSizePolicy, QToolBar, QWidget

from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import close_button, label, row

NEWS_MS = 5000
MENUS_WIDTH = 540
TRIMMINGS = 80
MOST_ERRORS = 4


class _Message(QFrame):
    def __init__(self, parent: QWidget, look: Look, tone: Tone) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self.setProperty("tone", tone.value)
        self._look, self._icon, self.label = look, QLabel(), label()
        self._symbol = ("alert-circle", "error") if tone is Tone.ERROR else ("information-outline", "accent")
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def lay_out(self, dismiss: QWidget, padding: int) -> None:
        layout = row(self._icon, self.label, dismiss, margins=(UNIT, padding, 4, padding))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def say(self, text: str) -> None:
        self._icon.setPixmap(self._look.theme.icon(*self._symbol).pixmap(18, 18))
        self.label.setText(text)


class News(_Message):
    """Beside the menus, for a few seconds."""

    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        super().__init__(window, look, Tone.NEWS)
        self._window = window
        self.lay_out(close_button("Dismiss", self.hide), 0)
        self._timer = QTimer(self, interval=NEWS_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        workspace.noticed.connect(self._hear)
        window.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _hear(self, text: str, tone: Tone) -> None:
        self.setVisible(tone is Tone.NEWS)
        if tone is Tone.NEWS:
            self.say(text)
            self._place()
            self.raise_()
            self._timer.start()

    def _place(self) -> None:
        wanted = self.label.fontMetrics().horizontalAdvance(self.label.text()) + TRIMMINGS
        self.resize(min(wanted, self._window.width() - MENUS_WIDTH), self.minimumSizeHint().height())
        self.move(self._window.width() - self.width() - UNIT, 1)


class Errors(QToolBar):
    """In a row of their own, until they are dismissed or the user tries something else."""

    def __init__(self, window: QMainWindow, workspace: Workspace, look: Look) -> None:
        super().__init__("Errors", window, movable=False)
        self.setObjectName("Errors")
        self.messages: list[str] = []
        self._message = _Message(self, look, Tone.ERROR)
        self._message.label.setWordWrap(True)
        self._message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._message.lay_out(close_button("Dismiss", self.dismiss), UNIT // 2)
        self.addWidget(self._message)
        window.addToolBarBreak()
        window.addToolBar(self)
        workspace.noticed.connect(self._hear)
        workspace.trying.connect(self.dismiss)
        window.installEventFilter(self)

    def dismiss(self) -> None:
        self.messages.clear()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _hear(self, text: str, tone: Tone) -> None:
        if tone is Tone.ERROR and text not in self.messages:
            self.messages.append(text)
            unshown = len(self.messages) - MOST_ERRORS
            self._message.say(
                "\n".join(self.messages[-MOST_ERRORS:] + [f"and {unshown} more"] * (unshown > 0))
            )
            self._fit()
            self.show()

    def _fit(self) -> None:
        """A tool bar does not ask wrapped text how high it is."""
        if self.messages:
            self._message.setFixedHeight(self._message.heightForWidth(self.window().width() - UNIT))
