"""Why: each rule that the selected unit read at the playhead, and what came of it."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from simcore.debug.decisions import Step
from simcore.debug.noting import Piece
from workbench.gui.debugger.flow import LINE_HEIGHT, Run, flowed, font_of, paint_mark, paint_runs
from workbench.gui.debugger.rows import Note, Row, Scored, Weighed, rows_of
from workbench.gui.drawing import CENTRE, RIGHT, bar, faded, painting, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import ENTER, combo, tip

MARK_ROOM, VISITS_ROOM, VALUE_ROOM = 18, 42, 42
PATIENCE_MS = 200


class _Set(NamedTuple):
    """A row, ready to paint. What a line did comes under its condition."""

    row: Row
    runs: list[Run]
    actions: list[Run]
    is_cut: bool = False

    @property
    def height(self) -> int:
        return LINE_HEIGHT * sum(runs[-1].row + 1 for runs in (self.runs, self.actions) if runs)


class Why(QAbstractScrollArea):
    """It scrolls by rows and sets only those in view, so a decision of a thousand lines costs no more."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._stage, self._look = workspace, workspace.stage, look
        self.rows: list[Row] = []
        self._set: dict[int, _Set] = {}
        self._opened: set[str] = set()
        """The options that were clicked, which show all their factors."""
        self._is_due, self._is_behind, self._margin = True, False, 0.0
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.units = combo("Whose decision  (U)", "flat")
        self.units.activated.connect(self._stage.show_decision_of)
        # After an edit, the old reasons stay for the moment that the new ones take.
        self._patience = QTimer(self, interval=PATIENCE_MS, singleShot=True)
        self._patience.timeout.connect(self._refresh)
        for signal in (self._stage.replay_changed, self._stage.selection_changed, look.changed):
            signal.connect(self._offer_units)
        self._stage.replay_changed.connect(self._wait)
        self._stage.playhead.changed.connect(self._catch_up)
        for signal in (self._stage.playhead.frame_changed, self._stage.selection_changed, look.changed):
            signal.connect(self._follow)
        for signal in (workspace.debugger.changed, workspace.thoughts.changed):
            signal.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 3 * LINE_HEIGHT)

    def boxes(self) -> Iterator[tuple[QRectF, Row]]:
        """Of the rows in view."""
        self._lay_out()
        top = 0
        for place in range(self.verticalScrollBar().value(), len(self.rows)):
            if top < self.viewport().height():
                yield QRectF(0, top, self.viewport().width(), self._row(place).height), self.rows[place]
                top += self._row(place).height
            else:
                return

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if step := self._step_at(event.position()):
            self._workspace.debugger.reveal(step.line)
        for box, row in list(self.boxes()):
            if isinstance(row, Scored) and box.contains(event.position()):
                self._open(self._opened ^ {row.option.order})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            orders = {row.option.order for row in self.rows if isinstance(row, Scored)}
            self._open(set() if orders <= self._opened else orders)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        step, replay = self._step_at(QPointF(event.pos())), self._stage.replay
        text = ""
        if step and replay:
            bot = replay.header.bots_in(self._stage.playhead.frame)[replay.roster[self._stage.decider].bot]
            source = "".join((bot.text or "").split("\n")[step.line - 1 : step.line]).strip()
            text = tip(f"{source[:400]}\nClick to go to line {step.line}")
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), self._look.theme["panel"])
            boxes = list(self.boxes())
            for place, (box, row) in enumerate(boxes, self.verticalScrollBar().value()):
                if isinstance(row, Step):
                    self._paint_step(painter, box, row, self._row(place))
                elif isinstance(row, Weighed):
                    self._paint_weighed(painter, box, row, self._row(place))
                elif isinstance(row, Scored):
                    self._paint_scored(painter, box, row, self._row(place))
                else:
                    self._paint_note(painter, box, row, self._row(place))

    def _paint_step(self, painter: QPainter, box: QRectF, step: Step, laid: _Set) -> None:
        assert self._stage.replay is not None
        theme, side = self._look.theme, self._stage.replay.roster[self._stage.decider].side
        if step.held:
            painter.fillRect(box, faded(theme.side(side), 0.16 if step.decided else 0.06))
        margin = QRectF(0, box.top(), self._margin - MARK_ROOM, LINE_HEIGHT)
        write(
            painter,
            margin,
            str(step.line),
            theme["text" if step.held else "faint"],
            font_of(prose=False),
            RIGHT,
        )
        mark = QRectF(margin.right(), box.top(), MARK_ROOM, LINE_HEIGHT)
        if step.held is None:
            write(painter, mark, "=", theme["faint"], font_of(prose=False), CENTRE)
        else:
            paint_mark(painter, mark.center(), step.held, theme)
        paint_runs(painter, mark.topRight(), laid.runs, theme["text" if step.held else "muted"], theme)
        below = QPointF(0, LINE_HEIGHT * (laid.runs[-1].row + 1) if laid.runs else 0)
        paint_runs(painter, mark.topRight() + below, laid.actions, theme["command"], theme)

    def _paint_weighed(self, painter: QPainter, box: QRectF, row: Weighed, laid: _Set) -> None:
        assert self._stage.replay is not None
        theme, side = self._look.theme, self._stage.replay.roster[self._stage.decider].side
        line, font = box.adjusted(UNIT / 2, 1, -UNIT / 2, -1), font_of(prose=False)
        bar(painter, line, row.share, faded(theme.side(side), 0.3 if row.is_played else 0.16))
        ink = theme["text" if row.is_played else "muted"]
        paint_runs(painter, QPointF(UNIT, box.top()), laid.runs, ink, theme)
        figures = QRectF(0, box.top(), box.width() - UNIT, LINE_HEIGHT)
        write(painter, figures.adjusted(0, 0, -VALUE_ROOM, 0), f"{row.candidate.visits:,}", ink, font, RIGHT)
        write(painter, figures, f"{row.candidate.value:+.2f}", theme["sensor"], font, RIGHT)

    def _paint_scored(self, painter: QPainter, box: QRectF, row: Scored, laid: _Set) -> None:
        assert self._stage.replay is not None
        theme, side = self._look.theme, self._stage.replay.roster[self._stage.decider].side
        line = QRectF(UNIT / 2, box.top() + 1, box.width() - UNIT, LINE_HEIGHT - 2)
        bar(painter, line, row.share, faded(theme.side(side), 0.3 if row.is_played else 0.16))
        paint_runs(
            painter, QPointF(UNIT, box.top()), laid.runs, theme["text" if row.is_played else "muted"], theme
        )
        score = f"{row.option.score:.2f}"
        write(painter, line.adjusted(0, 0, -UNIT / 2, 0), score, theme["sensor"], font_of(prose=False), RIGHT)
        below = QPointF(2 * UNIT, box.top() + LINE_HEIGHT * (laid.runs[-1].row + 1))
        paint_runs(painter, below, laid.actions, theme["muted"], theme, prose=True, signed=True)
        if laid.is_cut:
            write(
                painter,
                line.adjusted(0, 0, -VALUE_ROOM - UNIT, 0),
                "more",
                theme["accent"],
                text_font(SMALL_SIZE),
                RIGHT,
            )

    def _paint_note(self, painter: QPainter, box: QRectF, note: Note, laid: _Set) -> None:
        theme = self._look.theme
        margin = QRectF(0, box.top(), self._margin - UNIT + 2, LINE_HEIGHT)
        write(painter, margin, note.label, theme["faint"], text_font(SMALL_SIZE), RIGHT)
        paint_runs(
            painter, QPointF(self._indent(note), box.top()), laid.runs, theme[note.colour], theme, prose=True
        )

    def _open(self, orders: set[str]) -> None:
        scroll, place = self.verticalScrollBar(), self.verticalScrollBar().value()
        self._opened = orders
        self._refresh()
        scroll.setValue(place)

    def _offer_units(self) -> None:
        replay, theme = self._stage.replay, self._look.theme
        self.units.clear()
        for unit in replay.roster if replay else ():
            self.units.addItem(theme.dot(unit.side), unit.name)
        self.units.setCurrentIndex(self._stage.decider)

    def _wait(self) -> None:
        if self._workspace.debugger.trouble is None:
            self._patience.start()
        else:
            self._patience.stop()

    def _follow(self) -> None:
        self._is_behind = self._stage.is_hurrying  # Its rows would only flicker.
        if self._is_behind:
            return
        self._set = {}
        self.units.setCurrentIndex(self._stage.decider)
        if not self._patience.isActive():
            self._refresh()

    def _catch_up(self) -> None:
        if self._is_behind:
            self._follow()

    def _refresh(self) -> None:
        self._patience.stop()
        self._is_due = True
        if self.isVisible():  # While painting, it would be too late for the scroll bar to come or go.
            self._lay_out()
        self.viewport().update()

    def _lay_out(self) -> None:
        """Scroll as far down as there is room for, but keep the line that decided in view."""
        if not self._is_due:
            return
        self.rows, self._set, self._is_due = rows_of(self._workspace), {}, False
        last_line = max((row.line for row in self.rows if isinstance(row, Step)), default=0)
        self._margin = width_of("0" * max(len(str(last_line)), 2), font_of(prose=False)) + 6 + MARK_ROOM
        first, room = len(self.rows), self.viewport().height()
        while first > 0 and (room := room - self._row(first - 1).height) >= 0:
            first -= 1
        last_step = max((place for place, row in enumerate(self.rows) if isinstance(row, Step)), default=0)
        scroll = self.verticalScrollBar()
        scroll.setRange(0, min(first, max(len(self.rows) - 1, 0)))
        scroll.setPageStep(max(len(self.rows) - first, 1))
        scroll.setValue(min(first, last_step))

    def _row(self, place: int) -> _Set:
        if place not in self._set:
            # The room of the scroll bar is never used, or rows would wrap anew as it came and went.
            row, width = self.rows[place], self.width() - self.verticalScrollBar().sizeHint().width()
            if isinstance(row, Step):
                then = [Piece("→ ")] * bool(row.condition and row.actions)
                condition, actions = (
                    flowed(pieces, width - self._margin) for pieces in (row.condition, [*then, *row.actions])
                )
                self._set[place] = _Set(row, condition, actions)
            elif isinstance(row, Weighed):
                room = width - UNIT - VISITS_ROOM - VALUE_ROOM
                self._set[place] = _Set(row, flowed([Piece(row.candidate.order)], room), [])
            elif isinstance(row, Scored):
                order = flowed([Piece(row.option.order)], width - UNIT - 2 * VALUE_ROOM)
                factors = flowed(row.factors, width - 2 * UNIT, prose=True)
                is_open = row.is_played or row.option.order in self._opened
                shown = [run for run in factors if is_open or run.row == 0]
                self._set[place] = _Set(row, order, shown, len(shown) < len(factors))
            else:
                self._set[place] = _Set(row, flowed(row.pieces, width - self._indent(row), prose=True), [])
        return self._set[place]

    def _indent(self, note: Note) -> float:
        return self._margin if note.label or note.colour in ("text", "error") else UNIT

    def _step_at(self, point: QPointF) -> Step | None:
        return next((row for box, row in self.boxes() if box.contains(point) and isinstance(row, Step)), None)
