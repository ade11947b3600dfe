"""The bar along the bottom: playback buttons, the track, the turn and the result."""

from collections.abc import Mapping

from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from workbench.gui.actions.watching import STRIDES, stride_id
from workbench.gui.drawing import RIGHT, painting, slab, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.playhead import SPEEDS
from workbench.gui.state.stage import Stage
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import LEFT_GUTTER, RIGHT_GUTTER
from workbench.gui.timeline.track import Track
from workbench.gui.widgets import STRETCH, button, column, combo, label, row, tip

CONTROLS_OVERHANG = 32
"""Into the room that a plot keeps for its numbers."""
STEPPER_HEIGHT = 18
LINK = "Analyse"
TICK_MS = 16
LONGEST_TICK_MS = 100
"""After a stall, playback goes on from where it was."""


class Timeline(QWidget):
    def __init__(self, workspace: Workspace, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        stage = workspace.stage
        self._stage, self._look, self._play = stage, look, actions["play"]
        self.track, self.readout = Track(workspace, look), Readout(stage, look, actions)
        self.speed = combo("Speed  ([ and ])", "flat")
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.activated.connect(lambda place: stage.playhead.set_speed(SPEEDS[place]))
        self.buttons = {
            name: button(actions[name]) for name in ("start", "back", "play", "forward", "end", "loop")
        }
        controls = QWidget()
        controls.setFixedWidth(LEFT_GUTTER + CONTROLS_OVERHANG)
        self.steppers = {name: _stepper(name, actions) for name in STRIDES}
        usual = row(*self.buttons.values(), self.speed, STRETCH, spacing=0)
        controls.setLayout(column(usual, row(*self.steppers.values(), STRETCH), margins=(4, 0, 0, 0)))
        self.setLayout(row(self.track, self.readout, margins=(LEFT_GUTTER, 0, 0, 0), spacing=0))
        controls.setParent(self)
        controls.setFixedHeight(self.track.height())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._clock = QElapsedTimer()
        self.timer = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._tick)
        stage.playhead.changed.connect(self.show_playing)
        stage.replay_changed.connect(self._offer_strides)
        self._offer_strides()

    def show_playing(self) -> None:
        playhead = self._stage.playhead
        self._play.setIcon(self._look.theme.icon("pause" if playhead.playing else "play", "text"))
        self.speed.setCurrentIndex(SPEEDS.index(playhead.speed))
        if not playhead.playing:
            self.timer.stop()
        elif not self.timer.isActive():
            self._clock.start()
            self.timer.start()

    def _tick(self) -> None:
        self._stage.pass_time(min(self._clock.restart(), LONGEST_TICK_MS) / 1000)

    def _offer_strides(self) -> None:
        offered = self._stage.turns.starts if self._stage.turns else ()
        for name, stepper in self.steppers.items():
            stepper.setVisible(name in offered)


def _stepper(stride: str, actions: Mapping[str, QAction]) -> QWidget:
    back, forward = (button(actions[stride_id(stride, direction)]) for direction in (-1, 1))
    for each in (back, forward):
        each.setObjectName("quiet")
        each.setFixedSize(26, STEPPER_HEIGHT)
    name, made = label(stride, "muted"), QWidget()
    name.setFont(text_font(SMALL_SIZE))
    made.setLayout(row(back, name, forward, spacing=0))
    return made


class Readout(QWidget):
    """The turn, and the result. A click has the coach analyse the match, or on its link shows the summary."""

    def __init__(self, stage: Stage, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._stage, self._look, self._analyse = stage, look, actions["analyse"]
        self.turn = self.result = ""
        self._last_turn = 0
        self.setFixedWidth(RIGHT_GUTTER)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.summary = QToolButton(self)
        self.summary.setText("Summary")
        self.summary.setObjectName("link")
        self.summary.setFont(text_font(SMALL_SIZE + 1, bold=True))
        self.summary.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.summary.setToolTip(actions["summary"].toolTip())
        self.summary.clicked.connect(actions["summary"].trigger)
        self.summary.hide()
        stage.replay_changed.connect(self._read_result)
        stage.playhead.frame_changed.connect(self._refresh)

    @property
    def is_long(self) -> bool:
        """Whether the result needs a second line."""
        return width_of(self.result, text_font(SMALL_SIZE + 1, bold=True)) > self.width() - 2 * UNIT

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, replay = self._look.theme, self._stage.replay
        if replay is None:
            return
        colour = theme.result(replay.outcome)
        line, is_long = QRectF(UNIT, self.summary.y() + 1, self.width() - 2 * UNIT, 18), self.is_long
        bold = text_font(SMALL_SIZE + 1, bold=True)
        beside_link = QRectF(line.topLeft(), QPointF(self.summary.x(), line.bottom()))
        with painting(self) as painter:
            if self.underMouse():
                slab(painter, QRectF(self.rect()).adjusted(2, 3, -2, -3), theme["hover"], 4)
            write(painter, beside_link, self.turn, theme["text"], text_font(SMALL_SIZE + 1))
            write(painter, line, LINK, theme["accent"], bold, RIGHT)
            if is_long:
                painter.setPen(colour)
                painter.setFont(text_font(SMALL_SIZE, bold=True))
                below = QRectF(line.bottomLeft(), QPointF(line.right(), self.height()))
                painter.drawText(below, Qt.TextFlag.TextWordWrap, self.result)
            else:
                write(painter, line.translated(0, 18), self.result, colour, bold)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._analyse.trigger()

    def _read_result(self) -> None:
        assert self._stage.replay is not None
        self.result = self._stage.replay.verdict
        self._last_turn = self._stage.frame_at(self._stage.playhead.last)["turn"]
        self.summary.resize(self.summary.sizeHint().width(), 20)
        link = round(width_of(LINK, text_font(SMALL_SIZE + 1, bold=True)))
        left = self.width() - UNIT - link - UNIT // 2 - self.summary.width()
        self.summary.move(left, 0 if self.is_long else 5)
        self.summary.show()
        keys = self._analyse.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setToolTip(tip(f"{self.result}\nClick to analyse the match  ({keys})"))

    def _refresh(self) -> None:
        if replay := self._stage.replay:
            self.turn = f"{replay.game.turn_word} {self._stage.frame['turn']:,} / {self._last_turn:,}"
            longer, font = f"{self.turn} · frame ", text_font(SMALL_SIZE + 1)
            widest = longer + "0" * len(str(self._stage.playhead.last))
            if self._stage.turns and width_of(widest, font) < self.summary.x() - UNIT:
                self.turn = f"{longer}{self._stage.playhead.frame}"
            self.update()
