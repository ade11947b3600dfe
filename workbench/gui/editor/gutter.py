"""Beside a bot's text: line numbers, and the lines that fired."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from psygnal import Signal
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.gui.drawing import RIGHT, painting, width_of, write
from workbench.gui.editor.problems import SEVERITY_COLOURS
from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Workspace

if TYPE_CHECKING:
    from workbench.gui.editor.code import CodeEdit

MARKER_WIDTH = 14


class Gutter(QWidget):
    fired_changed = Signal()

    def __init__(self, code: "CodeEdit", workspace: Workspace, look: Look) -> None:
        super().__init__(code)
        self.fired: dict[int, int] = {}
        self._code, self._workspace, self._look = code, workspace, look
        self._causes = (
            workspace.stage.playhead.frame_changed,
            workspace.stage.selection_changed,
            code.bot.changed,
        )
        for signal in self._causes:
            signal.connect(self.follow)
        code.blockCountChanged.connect(self.fit)
        code.updateRequest.connect(self._refresh)

    def dispose(self) -> None:
        for signal in self._causes:
            signal.disconnect(self.follow)

    def follow(self) -> None:
        self.fired = self._workspace.stage.fired_lines(self._code.bot.text)
        self.fired_changed.emit()

    def fit(self) -> None:
        code = self._code
        digits = "0" * max(len(str(code.blockCount())), 2)
        width = round(width_of(digits, code.font())) + UNIT + MARKER_WIDTH
        code.setViewportMargins(width, 0, 0, 0)
        self.setGeometry(0, 0, width, code.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        code, theme = self._code, self._look.theme
        worst = {problem.line: problem.severity for problem in reversed(code.problems)}
        here = code.textCursor().blockNumber() + 1
        with painting(self) as painter:
            for line, top in self._visible_lines():
                box = QRectF(0, top, self.width() - MARKER_WIDTH, code.fontMetrics().height())
                colour = (
                    SEVERITY_COLOURS[worst[line]] if line in worst else "text" if line == here else "faint"
                )
                write(painter, box, str(line), theme[colour], code.font(), RIGHT)
                if line in self.fired:
                    x, y = box.right() + 5, box.center().y()
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.side(self.fired[line]))
                    painter.drawPolygon([QPointF(x, y - 4.5), QPointF(x + 7, y), QPointF(x, y + 4.5)])

    def _refresh(self) -> None:
        self.update()

    def _visible_lines(self) -> Iterator[tuple[int, float]]:
        code = self._code
        block = code.firstVisibleBlock()
        while block.isValid():
            top = code.blockBoundingGeometry(block).translated(code.contentOffset()).top()
            if top > self.height():
                return
            yield block.blockNumber() + 1, top
            block = block.next()
