"""One bot's text: squiggles, the lines that fired, and editing by the line."""

import re

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from simcore.lang.diagnostics import Diagnostic
from workbench.gui.drawing import faded, width_of
from workbench.gui.editor.gutter import Gutter
from workbench.gui.editor.highlighter import Highlighter, utf16_length
from workbench.gui.editor.problems import SEVERITY_COLOURS, foremost
from workbench.gui.look import CODE_SIZE, Look, code_font
from workbench.gui.state.documents import Document
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import tip

_PARAGRAPH = "\u2029"
_COMMENTED = re.compile(r"^(\s*)# ?")
_KEEP = QTextCursor.MoveMode.KeepAnchor


class CodeEdit(QPlainTextEdit):
    zoom_asked = Signal(int)

    def __init__(self, bot: Document, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self.bot = bot
        self.problems: list[Diagnostic] = []
        self._workspace, self._look = workspace, look
        self._squiggles: list[QTextEdit.ExtraSelection] = []
        self.gutter = Gutter(self, workspace, look)
        self._highlighter = Highlighter(self.document(), self.bot.game, look.theme)
        self._load()
        self.document().contentsChange.connect(self._report_edit)
        self.cursorPositionChanged.connect(self._decorate)
        self._links = (
            (bot.rewritten, self._load),
            (bot.checked, self._show_problems),
            (look.changed, self._show_problems),
            (self.gutter.fired_changed, self._decorate),
        )
        for signal, slot in self._links:
            signal.connect(slot)
        self.restyle()
        self._show_problems()
        self.gutter.follow()

    def dispose(self) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)
        self.gutter.dispose()
        self.deleteLater()

    def restyle(self) -> None:
        self.setFont(code_font(CODE_SIZE + self._workspace.settings.editor_zoom))
        self.setTabStopDistance(4 * width_of(" ", self.font()))
        self.gutter.fit()

    def go_to(self, problem: Diagnostic) -> None:
        self.setTextCursor(self._cursor_over(problem))
        self.setFocus()

    def go_to_next_problem(self) -> None:
        here = self.textCursor().selectionStart()
        starts = {self._cursor_over(problem).selectionStart(): problem for problem in self.problems}
        if starts:
            self.go_to(starts[min(starts, key=lambda start: (start <= here, start))])

    def toggle_comment(self) -> None:
        first, last = self._selected_lines()
        lines = [self._block(number).text() for number in range(first, last + 1)]
        if all(_COMMENTED.match(line) for line in lines if line.strip()):
            changed = [_COMMENTED.sub(r"\1", line) for line in lines]
        else:
            changed = [f"# {line}" if line.strip() else line for line in lines]
        self._replace_lines(first, changed, first, last)

    def move_lines(self, by: int) -> None:
        """One line up or down. A rule's place is its priority."""
        first, last = self._selected_lines()
        top, bottom = min(first, first + by), max(last, last + by)
        if top >= 0 and bottom < self.blockCount():
            lines = [self._block(number).text() for number in range(top, bottom + 1)]
            self._replace_lines(top, lines[-by:] + lines[:-by], first + by, last + by)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")  # With Shift, Qt would insert a separator that is no line end.
            self.ensureCursorVisible()
        elif event.key() == Qt.Key.Key_Escape:
            self.clearFocus()  # The playback keys then work.
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_asked.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is for the window to open."""
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        line = self.cursorForPosition(event.pos()).blockNumber() + 1
        messages = "\n".join(problem.message for problem in self.problems if problem.line == line)
        QToolTip.showText(event.globalPos(), messages and tip(messages), self)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        cursor_was_in_view = 0 <= self.cursorRect().top() < event.oldSize().height()
        super().resizeEvent(event)
        self.gutter.fit()
        if cursor_was_in_view:  # The list of problems has grown over the line being typed.
            self.ensureCursorVisible()

    def _load(self) -> None:
        self._loading = True
        self.setPlainText(self.bot.text)
        self._loading = False
        self._shown = self._text()

    def _text(self) -> str:
        """`toPlainText` would turn no-break spaces into spaces."""
        return self.document().toRawText().replace(_PARAGRAPH, "\n")

    def _report_edit(self) -> None:
        if not self._loading and (text := self._text()) != self._shown:
            self._shown = text
            self._workspace.edit(self.bot, text)

    def _show_problems(self) -> None:
        analysis, theme = self.bot.analysis, self._look.theme
        self._highlighter.use(analysis.game if analysis else self.bot.game, theme)
        self.problems = foremost(analysis.diagnostics if analysis else ())
        self._squiggles = []
        for problem in self.problems:
            style = QTextCharFormat()
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(theme[SEVERITY_COLOURS[problem.severity]])
            style.setBackground(faded(style.underlineColor(), 0.14))
            self._squiggles.append(_selection(self._cursor_over(problem), style))
        self._decorate()

    def _decorate(self) -> None:
        theme = self._look.theme
        bands = [
            _band(self._block(line - 1), faded(theme.side(side), 0.16))
            for line, side in self.gutter.fired.items()
        ]
        here = [_band(self.textCursor().block(), faded(theme["text"], 0.04))]
        self.setExtraSelections([*here, *bands, *self._squiggles])
        self.gutter.update()

    def _block(self, number: int) -> QTextBlock:
        return self.document().findBlockByNumber(min(number, self.blockCount() - 1))

    def _cursor_over(self, problem: Diagnostic) -> QTextCursor:
        block = self._block(problem.line - 1)
        line, cursor = block.text(), QTextCursor(block)
        start = min(problem.span.start, max(len(line) - 1, 0))  # Something missing marks the last character.
        cursor.setPosition(block.position() + utf16_length(line[:start]))
        cursor.setPosition(block.position() + utf16_length(line[: max(problem.span.end, start + 1)]), _KEEP)
        return cursor

    def _selected_lines(self) -> tuple[int, int]:
        cursor, find = self.textCursor(), self.document().findBlock
        end = cursor.selectionEnd() - cursor.hasSelection()  # A line that is only touched is not selected.
        return find(cursor.selectionStart()).blockNumber(), find(end).blockNumber()

    def _over_lines(self, first: int, last: int) -> QTextCursor:
        cursor, end = QTextCursor(self._block(first)), self._block(last)
        cursor.setPosition(end.position() + end.length() - 1, _KEEP)
        return cursor

    def _replace_lines(self, top: int, lines: list[str], first: int, last: int) -> None:
        """As one step of undo; the cursor ends on lines `first` to `last`."""
        had_selection, column = self.textCursor().hasSelection(), self.textCursor().positionInBlock()
        cursor = self._over_lines(top, top + len(lines) - 1)
        cursor.beginEditBlock()
        cursor.insertText("\n".join(lines))
        cursor.endEditBlock()
        cursor = self._over_lines(first, last)
        if not had_selection:
            cursor.setPosition(min(cursor.selectionStart() + column, cursor.selectionEnd()))
        self.setTextCursor(cursor)


def _selection(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection


def _band(block: QTextBlock, colour: QColor) -> QTextEdit.ExtraSelection:
    style = QTextCharFormat()
    style.setBackground(colour)
    style.setProperty(QTextFormat.Property.FullWidthSelection, True)
    return _selection(QTextCursor(block), style)
