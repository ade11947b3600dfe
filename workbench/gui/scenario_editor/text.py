"""A scenario as TOML."""

import re

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence, QSyntaxHighlighter, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from workbench.gui.look import UNIT, Look, code_font

_PIECES = re.compile(
    r"""(?P<comment>\#.*) | (?P<command>"(?:\\.|[^"\\])*"|'[^']*') | (?P<keyword>^\s*\[\[?[A-Za-z][\w.]*\]\]?)
    | (?P<sensor>[\w.]+(?=\s*=)) | (?P<number>-?\b\d[\d_.eE]*|\btrue\b|\bfalse\b)""",
    re.VERBOSE,
)
"""Each group is named after its colour."""
_UNDOING = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, look: Look) -> None:
        super().__init__(document)
        self._look = look

    def highlightBlock(self, text: str) -> None:
        for piece in _PIECES.finditer(text):
            colour = self._look.theme[piece.lastgroup or "text"]
            self.setFormat(_units(text[: piece.start()]), _units(piece[0]), colour)


class TomlText(QPlainTextEdit):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.setFont(code_font())
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setUndoRedoEnabled(False)  # Typing and dragging share the scenario's own steps.
        self.document().setDocumentMargin(UNIT)
        self._highlighter = _Highlighter(self.document(), look)
        look.changed.connect(self._restyle)

    @property
    def text(self) -> str:
        """`toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n")

    def take(self, text: str) -> None:
        if text != self.text:
            cursor, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            self._go_to(min(cursor, _units(text)))
            self.verticalScrollBar().setValue(scrolled)

    def find_mistake(self, message: str) -> None:
        """Go to the line that it names, or else to where the last word of its key is first written."""
        text = self.text
        if line := re.search(r"\(at line (\d+)", message):
            self._go_to(self.document().findBlockByNumber(int(line[1]) - 1).position())
        elif key := re.match(r"(?:\S*\.)?(\w+)[\d\[\]]*:", message):
            found = re.search(rf"(?im)^[^#\n]*?\b({key[1]})\s*[=\]]", text)
            self._go_to(_units(text[: found.start(1)]) if found else 0)
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        is_asking = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_asking and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDOING)):
            event.ignore()
            return False
        return super().event(event)

    def _go_to(self, position: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        self.setTextCursor(cursor)

    def _restyle(self) -> None:
        self.blockSignals(True)
        self._highlighter.rehighlight()
        self.blockSignals(False)
