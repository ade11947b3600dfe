"""Two texts, with their differences in colour."""

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit
from shiboken6 import isValid

from workbench.gui.drawing import faded
from workbench.gui.editor.text import TAB_SIZE
from workbench.gui.look import Look, code_font
from workbench.gui.state.differences import Row, rows
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace

MOST_ROWS = 1000
LONGEST_ROW = 400
_COLOURS = {"+": "good", "−": "error"}


class Diff(QTextEdit):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__(readOnly=True)
        self._workspace, self._look = workspace, look
        self.setObjectName("page")
        self.setFont(code_font())

    def compare(self, old: str, new: str, if_same: str) -> None:
        def done(found: list[Row]) -> None:
            if isValid(self):  # Its dialog may have closed.
                self.setPlaceholderText(if_same)
                self._show(found)

        self._workspace.runner.submit(Task("diff", lambda _: rows(old, new), done, self._workspace.complain))

    def _show(self, found: list[Row]) -> None:
        theme, cursor = self._look.theme, QTextCursor(self.document())
        if more := len(found[MOST_ROWS:]):
            found = [*found[:MOST_ROWS], Row("…", 0, f"and {more:,} more lines")]
        self.clear()
        cursor.beginEditBlock()
        for place, (mark, number, text) in enumerate(found):
            line, colour = QTextBlockFormat(), _COLOURS.get(mark)
            if colour:
                line.setBackground(faded(theme[colour], 0.16))
            cursor.insertBlock(line) if place else cursor.setBlockFormat(line)
            shown = text[:LONGEST_ROW].expandtabs(TAB_SIZE) + "…" * (len(text) > LONGEST_ROW)
            parts = (f"{number or '':>4} ", f"{mark} ", shown)
            for part, name in zip(
                parts, ("faint", colour or "faint", "text" if colour else "muted"), strict=True
            ):
                style = QTextCharFormat()
                style.setForeground(theme[name])
                cursor.insertText(part, style)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
