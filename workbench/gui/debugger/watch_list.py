"""The watches: a field to add one, and a row for each with its value at the playhead."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea, QToolButton, QWidget

from workbench.gui.drawing import RIGHT, number_text, painting, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, code_font, text_font
from workbench.gui.state import channels
from workbench.gui.state.settings import Watch
from workbench.gui.state.watches import Values
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Panel, close_button, column, label, row, tip

ROW_HEIGHT, MOST_IN_VIEW = 22, 4


class WatchField(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(placeholderText="Type an expression or a condition, and press Enter")
        self._workspace = workspace
        self._changing: Watch | None = None
        self.setObjectName("small")
        self.setFont(text_font(SMALL_SIZE + 1))
        self.setEnabled(False)
        self.returnPressed.connect(self._add)
        workspace.stage.replay_changed.connect(self._enable)

    def begin(self, text: str, changing: Watch | None = None) -> None:
        self.setText(text)
        self.setFocus()
        self._changing = changing

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A change that is left is given up."""
        if self._changing and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._changing = None
            self.clear()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def _enable(self) -> None:
        self.setEnabled(self._workspace.debugger.trouble is None)

    def _add(self) -> None:
        with self._workspace.reporting():
            self._workspace.debugger.watches.add(self.text(), self._changing)
            self.clear()
            self.clearFocus()  # The playback keys then work.


class WatchRow(QWidget):
    """A double click takes it back into the field, to be changed."""

    def __init__(self, workspace: Workspace, look: Look, watch: Watch, field: WatchField) -> None:
        super().__init__()
        self.watch = watch
        self._workspace, self._look, self._field = workspace, look, field
        watches, self._key = workspace.debugger.watches, channels.watch_key(watch.expression)
        self.breaks = _switch("Break wherever this is true", partial(watches.set_breaks, watch))
        self.plots = _switch("Plot it", lambda _: channels.toggle(workspace, self._key))
        self.remove = close_button("Remove this watch", self._remove)
        self.remove.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(ROW_HEIGHT)
        self.setLayout(row(self.breaks, STRETCH, self.plots, self.remove, margins=(4, 0, 4, 0), spacing=0))

    @property
    def reading(self) -> str:
        values, stage = self._values, self._workspace.stage
        frame = stage.replay.game.deciding_frame(stage.playhead.frame) if stage.replay else 0
        if values is None or isinstance(values, str):
            return values or "…"
        return number_text(values[frame]) if frame < len(values) else "…"

    def restyle(self) -> None:
        theme, breaks, plotted = self._look.theme, self.watch.breaks, self._is_plotted
        self.breaks.setChecked(breaks)
        self.breaks.setIcon(theme.icon(*(("circle", "error") if breaks else ("circle-outline", "faint"))))
        self.plots.setChecked(plotted)
        self.plots.setIcon(theme.icon("chart-line", "accent" if plotted else "faint"))
        problem = self._values if isinstance(self._values, str) else "Double-click to change it"
        self.setToolTip(tip(f"{self.watch.expression}\n{problem}"))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._field.begin(self.watch.expression, self.watch)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, is_wrong, reading = self._look.theme, isinstance(self._values, str), self.reading
        font, left = code_font(SMALL_SIZE), self.breaks.geometry().right() + 4
        own = text_font(SMALL_SIZE + 1) if is_wrong else font
        box = QRectF(left, 0, self.plots.x() - left - UNIT, self.height())
        room = min(
            width_of(self.watch.expression, font),
            max(box.width() - width_of(reading, own) - UNIT, box.width() / 3),
        )
        with painting(self) as painter:
            write(painter, QRectF(left, 0, room, self.height()), self.watch.expression, theme["text"], font)
            write(
                painter,
                box.adjusted(room + UNIT, 0, 0, 0),
                reading,
                theme["error" if is_wrong else "sensor"],
                own,
                RIGHT,
            )

    @property
    def _values(self) -> Values | None:
        return self._workspace.debugger.watches.values.get(self.watch.expression)

    @property
    def _is_plotted(self) -> bool:
        replay = self._workspace.stage.replay
        return replay is not None and self._key in channels.chosen(self._workspace.settings, replay.game)

    def _remove(self) -> None:
        if self._is_plotted:
            channels.toggle(self._workspace, self._key)
        self._workspace.debugger.watches.remove(self.watch)


class WatchList(QScrollArea):
    """It is only as high as its rows."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__(widgetResizable=True)
        self._workspace, self._look = workspace, look
        self.rows: list[WatchRow] = []
        self.field = WatchField(workspace)
        self.header = Panel(row(label("Watch", "heading"), self.field, margins=(UNIT, 0, 4, 0)))
        self._column = column()
        self.setWidget(Panel(self._column))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (workspace.debugger.watches.changed, workspace.plots_changed, look.changed):
            signal.connect(self._match)
        workspace.stage.playhead.frame_changed.connect(self._refresh)
        self._match()

    def _match(self) -> None:
        listed = self._workspace.debugger.watches.listed
        if [id(each.watch) for each in self.rows] != list(map(id, listed)):
            for old in self.rows:
                old.hide()
                old.deleteLater()
            self.rows = [WatchRow(self._workspace, self._look, watch, self.field) for watch in listed]
            for new in self.rows:
                self._column.addWidget(new)
        for each in self.rows:
            each.restyle()
        self.setFixedHeight(min(len(self.rows), MOST_IN_VIEW) * ROW_HEIGHT + 1)
        self._refresh()

    def _refresh(self) -> None:
        for each in self.rows:
            each.update()


def _switch(hint: str, on_click: Callable[[bool], None]) -> QToolButton:
    made = QToolButton()
    made.setCheckable(True)
    made.setIconSize(QSize(13, 13))
    made.setObjectName("quiet")
    made.setToolTip(hint)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_click(made.isChecked()))
    return made
