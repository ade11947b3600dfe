"""The walkthrough's card. It has a row of its own in the window, so it covers nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QPushButton, QSizePolicy, QToolBar, QWidget

from workbench.gui.drawing import painting, slab, stroke
from workbench.gui.look import UNIT, Look, code_font
from workbench.gui.state.lesson import Step
from workbench.gui.widgets import STRETCH, close_button, column, label, row

TITLE_WIDTH, LOWEST = 14 * UNIT, 46
RING_MS = 2500


class Card(QToolBar):
    def __init__(self, window: QMainWindow, look: Look, end: Callable[[], object]) -> None:
        super().__init__("Walkthrough", window, movable=False)
        self.setObjectName("Walkthrough")
        self.title, self.text, self.line = label(style="strong"), label(), label(style="line")
        self.text.setWordWrap(True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.line.setFont(code_font())
        self.line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.line.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.button, self.next = QPushButton(), QPushButton("Next")
        self.next.setObjectName("next")
        self.line.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dismiss = close_button("End the walkthrough. Help ▸ Walkthrough starts it again.", end)
        for widget in (self.button, self.next, self.dismiss):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._progress = _Progress(look)
        self._said: tuple[Step, str] | None = None
        self._frame = QFrame()
        self._frame.setObjectName("card")
        self._frame.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        heading = column(STRETCH, self.title, self._progress, STRETCH, spacing=UNIT // 2)
        parts = (heading, self.text, self.line, self.button, self.next, self.dismiss)
        self._row = layout = row(*parts, margins=(UNIT + 4, 2, UNIT // 2, 2), spacing=UNIT + 4)
        layout.setStretchFactor(self.text, 1)
        self._frame.setLayout(layout)
        self.addWidget(self._frame)
        window.installEventFilter(self)

    def say(self, step: Step, title: str, text: str, button: str, *, line: str, has_next: bool) -> None:
        if (step, text) == self._said:  # Or each key would lay out the whole window.
            return
        self._said = step, text
        self.title.setText(title)
        self.text.setText(text)
        self.line.setText(line)
        self.line.setVisible(bool(line))
        self.button.setText(button)
        self.next.setVisible(has_next)
        self._progress.show_step(step)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        """A tool bar does not ask wrapped text how high it is."""
        self._frame.ensurePolished()
        self._row.invalidate()
        wanted = self._row.totalHeightForWidth(self.window().width())
        self._frame.setFixedHeight(max(wanted, LOWEST))


class _Progress(QWidget):
    """A dash for each step."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._step = look, Step.NEW
        self.setFixedSize(TITLE_WIDTH, 4)

    def show_step(self, step: Step) -> None:
        self._step = step
        self.setToolTip(f"Step {min(step, Step.SAVE):d} of {Step.SAVE:d}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() - UNIT) / Step.SAVE
        with painting(self) as painter:
            for number in range(Step.SAVE):
                colour = "good" if self._step is Step.DONE else "accent" if number < self._step else "faint"
                slab(painter, QRectF(number * pitch, 0, pitch - 3, 4), self._look.theme[colour], 2)


class Ring(QWidget):
    """An outline that points out a panel for a moment."""

    def __init__(self, panel: QWidget, look: Look) -> None:
        super().__init__(panel)
        self._look = look
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(panel.rect())
        panel.installEventFilter(self)
        timer = QTimer(self, interval=RING_MS, singleShot=True)
        timer.timeout.connect(self.deleteLater)
        timer.start()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setPen(stroke(self._look.theme["accent"], 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)
