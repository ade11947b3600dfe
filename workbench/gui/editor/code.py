"""One bot's text: squiggles, the lines that fired, and editing by the line."""

import re

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from simcore.lang.completion import explain
from simcore.lang.diagnostics import Diagnostic
from workbench.gui.drawing import faded, width_of
from workbench.gui.editor.completer import Completer
from workbench.gui.editor.fixer import Fixer
from workbench.gui.editor.gutter import Gutter
from workbench.gui.editor.highlighter import Highlighter
from workbench.gui.editor.hover import help_page
from workbench.gui.editor.problems import SEVERITY_COLOURS, foremost
from workbench.gui.editor.text import TAB_SIZE, band, change_to, characters_in, marked, text_of, utf16_length
from workbench.gui.look import CODE_SIZE, Look, code_font
from workbench.gui.state.documents import Document
from workbench.gui.state.workspace import TYPING_PAUSE, Workspace

TYPING_MS = 700
"""For so long after a key, a problem at the cursor is taken for a word that is not finished."""
_COMMENTED = re.compile(r"^(\s*)# ?")
_INDENT = re.compile(rf"^(\t| {{1,{TAB_SIZE}}})")
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_KEEP = QTextCursor.MoveMode.KeepAnchor


class CodeEdit(QPlainTextEdit):
    zoom_asked = Signal(int)
    edited = Signal()
    """By any means. `text` is then up to date."""
    problems_changed = Signal()
    escaped = Signal()
    resized = Signal()

    def __init__(self, bot: Document, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self.bot = bot
        self.problems: list[Diagnostic] = []
        self.unfinished: list[Diagnostic] = []
        """Those among the problems that the next keys may well remove. They get no squiggle yet."""
        self.matches: list[QTextEdit.ExtraSelection] = []
        self._workspace, self._look = workspace, look
        self._typing = QTimer(self, interval=TYPING_MS, singleShot=True)
        self._typing.timeout.connect(self._stop_typing)
        self._typed_line = 0
        self.is_checked = bot.analysis is not None and bot.analysis.text == bot.text
        """Whether the problems are those of the present text."""
        self._is_at_once = False
        self._squiggles: list[QTextEdit.ExtraSelection] = []
        self.gutter = Gutter(self, workspace, look)
        self._highlighter = Highlighter(self.document(), self.bot.game, look.theme)
        self.setPlainText(bot.text)
        self.text = text_of(self.document())
        self._is_reloading = False
        self._is_new = bot.is_draft and not bot.dirty
        self.completer, self.fixer = Completer(self, look), Fixer(self, workspace)
        self.document().contentsChange.connect(self._report_edit)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self._links = (
            (bot.rewritten, self._reload),
            (bot.checked, self._take_analysis),
            (look.changed, self._show_problems),
            (self.gutter.fired_changed, self.decorate),
        )
        for signal, slot in self._links:
            signal.connect(slot)
        self.restyle()
        self._show_problems()
        self.gutter.follow()

    def dispose(self) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)
        self._typing.stop()
        self.gutter.dispose()
        self.completer.dispose()
        self.deleteLater()

    def restyle(self) -> None:
        self.setFont(code_font(CODE_SIZE + self._workspace.settings.editor_zoom))
        self.setTabStopDistance(TAB_SIZE * width_of(" ", self.font()))
        self.gutter.fit()

    @property
    def is_typing(self) -> bool:
        return self._typing.isActive()

    def keep_typing(self) -> None:
        self._typed_line = self.textCursor().blockNumber() + 1
        self._typing.start()

    def place_of(self, cursor: QTextCursor) -> tuple[int, int]:
        """Its line from 1, and the characters before it in that line."""
        return cursor.blockNumber() + 1, characters_in(cursor.block().text(), cursor.positionInBlock())

    def become(self, text: str, *, joined: bool = False) -> None:
        """A tool's edit: one step of undo, or a part of the last if `joined`. The match reruns at once."""
        self._typing.stop()
        self.completer.hide()
        self._is_at_once = True
        change_to(self, text, joined=joined)
        self._is_at_once = False

    def decorate(self) -> None:
        theme = self._look.theme
        bands = [
            band(self._block(line - 1), faded(theme.side(side), 0.16))
            for line, side in self.gutter.fired.items()
        ]
        here = [band(self.textCursor().block(), faded(theme["text"], 0.04))]
        self.setExtraSelections([*here, *bands, *self._squiggles, *self.matches])
        self.gutter.update()

    def explain_at_cursor(self) -> None:
        line, column = self.place_of(self.textCursor())
        self._explain(self.cursorRect().bottomLeft(), line, column, column - 1)

    def go_to(self, problem: Diagnostic) -> None:
        self.setTextCursor(self._cursor_over(problem))
        self.setFocus()

    def start_at(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self._block(line - 1)))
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
        if self.completer.takes(event):
            return
        before = self.text
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")  # With Shift, Qt would insert a separator that is no line end.
            self.ensureCursorVisible()
        elif event.key() == Qt.Key.Key_Backtab or (event.key() == Qt.Key.Key_Tab and self._spans_lines()):
            self._indent(outwards=event.key() == Qt.Key.Key_Backtab)
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
        is_character = bool(event.text()) and event.text().isprintable()
        if self.text != before and (is_character or event.key() in _ERASING):
            self.keep_typing()
            self.completer.follow(may_open=is_character)
        elif self.text != before:
            self.completer.hide()

    def showEvent(self, event: QShowEvent) -> None:
        """A new bot takes the keyboard, or the first letters typed would work the playback."""
        super().showEvent(event)
        if self._is_new:
            self._is_new = False
            lines = self.text.split("\n")
            self.start_at(lines.index("") + 1 if "" in lines else 1)  # Clear of the headers.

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
        cursor = self.cursorForPosition(event.pos())
        (line, column), box = self.place_of(cursor), self.cursorRect(cursor)
        if event.pos().y() > box.bottom():  # Below the last line.
            QToolTip.hideText()
        else:
            self._explain(event.pos(), line, column - (event.pos().x() < box.left()))
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        cursor_was_in_view = 0 <= self.cursorRect().top() < event.oldSize().height()
        super().resizeEvent(event)
        self.gutter.fit()
        self.resized.emit()
        if cursor_was_in_view:  # The list of problems has grown over the line being typed.
            self.ensureCursorVisible()

    @property
    def scenario_words(self) -> tuple[str, ...]:
        return self.bot.analysis.scenario_words if self.bot.analysis else ()

    def _explain(self, at: QPoint, line: int, *columns: int) -> None:
        found = (explain(self.text, line, column, self.bot.game, self.scenario_words) for column in columns)
        entry = next((each[1] for each in found if each), None)
        problems = [problem for problem in self.problems if problem.line == line]
        QToolTip.showText(self.viewport().mapToGlobal(at), help_page(entry, problems, self._look.theme), self)

    def _reload(self) -> None:
        self._is_reloading = True
        self.become(self.bot.text)
        self._is_reloading = False

    def _report_edit(self) -> None:
        if (text := text_of(self.document())) == self.text:
            return
        self.text, self.is_checked = text, False
        if not self._is_reloading:
            self._workspace.edit(self.bot, text, pause=0 if self._is_at_once else TYPING_PAUSE)
        self.edited.emit()

    def _follow_cursor(self) -> None:
        if self.textCursor().blockNumber() + 1 != self._typed_line:
            self._typed_line = 0
            if self.unfinished and self.is_checked:
                self._stop_typing()
        self.decorate()

    def _stop_typing(self) -> None:
        self._typing.stop()
        if self.is_checked:
            self._show_problems()

    def _take_analysis(self) -> None:
        self.is_checked = True
        self._show_problems()
        self.fixer.catch_up()

    def _show_problems(self) -> None:
        analysis, theme = self.bot.analysis, self._look.theme
        self._highlighter.use(analysis.game if analysis else self.bot.game, theme)
        self.problems = foremost(analysis.diagnostics if analysis else ())
        line, column = self.place_of(self.textCursor())
        reached = len(self.textCursor().block().text()[:column].rstrip())
        at_cursor = [each for each in self.problems if each.line == line and each.span.end >= reached]
        self.unfinished = at_cursor if self.is_typing and line == self._typed_line else []
        self._squiggles = []
        for problem in self.problems:
            if problem not in self.unfinished:
                style = QTextCharFormat()
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(theme[SEVERITY_COLOURS[problem.severity]])
                style.setBackground(faded(style.underlineColor(), 0.14))
                self._squiggles.append(marked(self._cursor_over(problem), style))
        self.decorate()
        self.problems_changed.emit()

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

    def _spans_lines(self) -> bool:
        return "\u2029" in self.textCursor().selectedText()

    def _indent(self, *, outwards: bool) -> None:
        """Qt would put one tab in place of the selected lines."""
        first, last = self._selected_lines()
        lines = [self._block(number).text() for number in range(first, last + 1)]
        changed = [_INDENT.sub("", line) if outwards else line and f"\t{line}" for line in lines]
        if changed != lines:
            self._replace_lines(first, changed, first, last)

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
