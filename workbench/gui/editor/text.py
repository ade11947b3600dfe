"""Between Python's text and Qt's."""

from PySide6.QtGui import QColor, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from workbench.gui.state.differences import changes

TAB_SIZE = 4
_PARAGRAPH = "\u2029"


def utf16_length(text: str) -> int:
    """Qt counts a character beyond U+FFFF as two."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2


def characters_in(text: str, units: int) -> int:
    """How many characters of `text` Qt counts as so many."""
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * units].decode("utf-16-le", "surrogatepass"))


def text_of(document: QTextDocument) -> str:
    """`toPlainText` would turn no-break spaces into spaces."""
    return document.toRawText().replace(_PARAGRAPH, "\n")


def cursor_over(document: QTextDocument, start: int, end: int) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def change_to(edit: QPlainTextEdit, text: str, *, joined: bool = False) -> None:
    """As one step of undo. Only what differs is touched, so the cursor and the view stay with their lines."""
    document, bar = edit.document(), edit.verticalScrollBar()
    old, found, reached, units = text_of(document), [], 0, 0
    if old == text:
        return
    for start, end, new in changes(old, text):
        units, reached = units + utf16_length(old[reached:start]), start
        found.append((units, units + utf16_length(old[start:end]), new))
    top = QTextCursor(edit.firstVisibleBlock()) if bar.value() else None
    wrapped = bar.value() - edit.firstVisibleBlock().firstLineNumber()
    whole = edit.textCursor()
    document.setModified(False)  # Or Qt would merge an insertion with the typing before and after it.
    whole.joinPreviousEditBlock() if joined else whole.beginEditBlock()
    for start, end, new in reversed(found):
        cursor_over(document, start, end).insertText(new)
    whole.endEditBlock()
    document.setModified(False)
    bar.setValue(top.block().firstLineNumber() + wrapped if top else 0)


def marked(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection


def band(block: QTextBlock, colour: QColor) -> QTextEdit.ExtraSelection:
    style = QTextCharFormat()
    style.setBackground(colour)
    style.setProperty(QTextFormat.Property.FullWidthSelection, True)
    return marked(QTextCursor(block), style)
