"""Beside a bot's text: line numbers, breakpoints, how often each line fired, and which did just now."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from psygnal import Signal
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.gui.debugger.flow import paint_mark
from workbench.gui.drawing import RIGHT, faded, painting, slab, width_of, write
from workbench.gui.editor.problems import SEVERITY_COLOURS
from workbench.gui.editor.worth import WorthColumn
from workbench.gui.look import UNIT, Look, text_font
from workbench.gui.state.debugger import Counts
from workbench.gui.state.documents import Document
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import tip

if TYPE_CHECKING:
    from workbench.gui.editor.code import CodeEdit

MARKER_WIDTH = 13
SHARE_SHRINKS = 2
"""By this many pixels, from the code's font."""


class Gutter(QWidget):
    """A click on a number sets a breakpoint; one on a share goes to that line's next firing."""

    fired_changed = Signal()

    def __init__(self, code: "CodeEdit", workspace: Workspace, look: Look) -> None:
        super().__init__(code)
        self.fired: dict[int, int] = {}
        self.shares: dict[int, str] = {}
        """For each line that can act."""
        self._code, self._workspace, self._look = code, workspace, look
        self._counts = Counts({}, 0)
        self._counted_text = ""
        self._numbers_end = self._worth_width = 0.0
        self.worth = WorthColumn(code.bot, workspace.lab)
        stage, debugger = workspace.stage, workspace.debugger
        self._links = (
            (stage.playhead.frame_changed, self.follow),
            (stage.playhead.changed, self._refresh),
            (stage.selection_changed, self._count),
            (code.bot.changed, self.follow),
            (code.bot.checked, self._count),
            (debugger.counted, self._count),
            (debugger.changed, self._refresh),
            (debugger.breakpoints.changed, self._refresh),
            (debugger.revealed, self._reveal),
            (workspace.lab.worth.changed, self.fit),
            (workspace.lab.field.changed, self._refresh),
        )
        for signal, slot in self._links:
            signal.connect(slot)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        code.blockCountChanged.connect(self.fit)
        code.updateRequest.connect(self._follow_text)

    def dispose(self) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)

    def follow(self) -> None:
        fired, before = self._workspace.stage.fired_lines(self._code.bot.text), self.fired
        self.fired = fired
        if fired != before:
            self.fired_changed.emit()
        self.update()

    def fit(self) -> None:
        code = self._code
        self._numbers_end = width_of("0" * max(len(str(code.blockCount())), 2), code.font()) + UNIT
        self._worth_width = self.worth.width(self._small)
        width = round(
            self._numbers_end + self._worth_width + width_of("100%", self._small) + UNIT + MARKER_WIDTH
        )
        code.setViewportMargins(width, 0, 0, 0)
        self.setGeometry(0, 0, width, code.height())
        self.update()

    def boxes(self) -> Iterator[tuple[int, QRectF]]:
        """Each line in view, with its first row."""
        code = self._code
        block, height = code.firstVisibleBlock(), code.fontMetrics().height()
        while block.isValid():
            top = code.blockBoundingGeometry(block).translated(code.contentOffset()).top()
            if top > self.height():
                return
            yield block.blockNumber() + 1, QRectF(0, top, self.width(), height)
            block = block.next()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line, debugger, bot = self._line_at(event.position().y()), self._workspace.debugger, self._code.bot
        if line is None:
            return
        with self._workspace.reporting():
            if event.position().x() > self._numbers_end + 2 and line in self.shares:
                frames = debugger.frames_of(bot.text, frozenset({line}))
                if not debugger.seek_hit(1, frames) and len(frames):
                    self._workspace.stage.playhead.stop_at(int(frames[0]))
            else:
                debugger.toggle_breakpoint(bot, line)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        line = self._line_at(event.pos().y())
        words = [self.worth.sentence(line)] if line and line in self.worth.changes else []
        words += [self.sentence(line)] if line in self.shares else []
        QToolTip.showText(event.globalPos(), tip("\n".join(words)) if words else "", self)
        return True

    def sentence(self, line: int | None) -> str:
        times = self._counts.lines.get(line or 0, 0)
        hint = "Click its number for a breakpoint" + ", or its share for the next time" * bool(times)
        return f"Line {line} fired in {times:,} of {self._counts.decisions:,} decisions.\n{hint}."

    def paintEvent(self, event: QPaintEvent) -> None:
        code, theme, debugger = self._code, self._look.theme, self._workspace.debugger
        worst = {problem.line: problem.severity for problem in reversed(code.problems)}
        here, breakpoints = code.textCursor().blockNumber() + 1, debugger.breakpoints.lines(code.bot)
        stage = self._workspace.stage
        is_its_own = stage.decider in stage.units_running(code.bot.text) and not stage.is_hurrying
        decision = debugger.decision if is_its_own else None
        failed = {step.line for step in decision.steps if step.held is False} if decision else set()
        with painting(self) as painter:
            boxes, left, right = dict(self.boxes()), self._numbers_end, self._numbers_end + self._worth_width
            column = {
                line: QRectF(left, box.top(), right - left, box.height()) for line, box in boxes.items()
            }
            self.worth.paint(painter, column, theme, self._small)
            for line, box in boxes.items():
                number = QRectF(0, box.top(), self._numbers_end, box.height())
                colour = (
                    SEVERITY_COLOURS[worst[line]] if line in worst else "text" if line == here else "faint"
                )
                if line in breakpoints:
                    slab(painter, number.adjusted(3, 0.5, 3, -0.5), theme["error"], 4)
                    colour = "panel"
                write(painter, number, str(line), theme[colour], code.font(), RIGHT)
                self._paint_share(painter, box.adjusted(right + 4, 0, -MARKER_WIDTH, 0), line)
                marker = QPointF(box.right() - MARKER_WIDTH / 2 + 1, box.center().y())
                if line in self.fired:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.side(self.fired[line]))
                    painter.drawPolygon([marker + QPointF(x, y) for x, y in ((-3, -4.5), (4, 0), (-3, 4.5))])
                elif line in failed:
                    paint_mark(painter, marker, False, theme, size=2)

    def _paint_share(self, painter: QPainter, box: QRectF, line: int) -> None:
        if line in self.shares:
            theme, share = self._look.theme, self._counts.lines.get(line, 0) / self._counts.decisions
            painter.setOpacity(1.0 if self._counted_text == self._code.bot.text else 0.5)
            if share:
                slab(painter, box.adjusted(1, 1, 2, -1), faded(theme["accent"], 0.07 + 0.4 * share))
            write(painter, box, self.shares[line], theme["text" if share else "faint"], self._small, RIGHT)
            painter.setOpacity(1.0)

    @property
    def _small(self) -> QFont:
        return text_font(max(self._code.font().pixelSize() - SHARE_SHRINKS, 6))

    def _count(self) -> None:
        """While a line is being typed, the last shares stay, faded."""
        bot, analysis = self._code.bot, self._code.bot.analysis
        counts, replay = self._workspace.debugger.counts(bot.text), self._workspace.stage.replay
        if counts and counts.decisions and analysis and analysis.bot and analysis.text == bot.text:
            self._counts, self._counted_text = counts, bot.text
            lines = analysis.bot.program.rule_lines
            self.shares = {line: _share_text(counts.lines.get(line, 0), counts.decisions) for line in lines}
        elif (
            bot not in self._workspace.matchup.bots
            or bool(replay and replay.header.origin)
            or bot.text.count("\n") != self._counted_text.count("\n")
            or (bot.text == self._counted_text and not counts)
        ):
            self.shares = {}
        self.follow()

    def _reveal(self, document: Document, line: int) -> None:
        code = self._code
        if document is code.bot:
            code.setTextCursor(QTextCursor(code.document().findBlockByNumber(line - 1)))
            code.centerCursor()

    def _follow_text(self, changed: QRect, scrolled: int) -> None:
        if scrolled or changed.width() > self._code.viewport().width() // 2:  # Or only the cursor blinked.
            self.update()

    def _refresh(self) -> None:
        self.update()

    def _line_at(self, y: float) -> int | None:
        return next((line for line, box in self.boxes() if box.top() <= y < box.bottom() + 1), None)


def _share_text(times: int, decisions: int) -> str:
    """Only never is 0%, and only always is 100%."""
    percent = 100 * times / decisions
    return "<1%" if 0 < percent < 1 else f"{min(round(percent), 99 + (times >= decisions))}%"
