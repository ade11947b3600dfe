"""The list of completions at the cursor."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from simcore.lang.completion import Completions, Suggestion, complete
from simcore.lang.diagnostics import Span
from workbench.gui.drawing import RIGHT, saved, slab, width_of, write
from workbench.gui.editor.hover import SORT_COLOURS
from workbench.gui.editor.text import cursor_over, utf16_length
from workbench.gui.look import SMALL_SIZE, UNIT, Look, code_font, text_font
from workbench.gui.widgets import column, label

if TYPE_CHECKING:
    from workbench.gui.editor.code import CodeEdit

WIDTH, ROW_HEIGHT, MOST_ROWS, PADDING = 360, 22, 7, 4
_Key = Qt.Key
_STEPS: dict[int, int] = {_Key.Key_Up: -1, _Key.Key_Down: 1}
_PAGES: dict[int, int] = {_Key.Key_PageUp: -MOST_ROWS, _Key.Key_PageDown: MOST_ROWS}
_DISMISSING = (QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)


class _Row(QStyledItemDelegate):
    def __init__(self, popup: "Popup", look: Look) -> None:
        super().__init__(popup)
        self._popup, self._look = popup, look

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        (word, entry), theme, font = self._popup.suggestions[index.row()], self._look.theme, code_font()
        box = QRectF(option.rect).adjusted(UNIT, 0, -UNIT, 0)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if option.state & QStyle.StateFlag.State_Selected:
                slab(painter, QRectF(option.rect), theme["selection"], 4)
            write(painter, box, word, theme[SORT_COLOURS[entry.sort]], font)
            rest = box.adjusted(width_of(word, font) + 2 * UNIT, 0, 0, 0)
            write(painter, rest, entry.summary or entry.sort, theme["muted"], text_font(SMALL_SIZE), RIGHT)


class Popup(QFrame):
    """It lies over the window rather than being one, so it never takes the keyboard."""

    def __init__(self, code: "CodeEdit", look: Look) -> None:
        super().__init__(code)
        self.suggestions: list[Suggestion] = []
        self.setObjectName("completions")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_Row(self, look))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._describe)
        self.help, self.keys = label(style="meaning"), label(style="keys")
        self.help.setWordWrap(True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setFont(text_font(SMALL_SIZE + 1))
        self.keys.setFont(text_font(SMALL_SIZE))
        self.setLayout(column(self.list, self.help, self.keys, margins=(PADDING,) * 4))
        self.hide()

    def fill(self, suggestions: list[Suggestion]) -> None:
        self.list.clear()
        self.suggestions = suggestions
        self.list.addItems([suggestion.word for suggestion in suggestions])
        self.list.setFixedHeight(min(len(suggestions), MOST_ROWS) * ROW_HEIGHT)
        self.list.setCurrentRow(0)

    def _describe(self, row: int) -> None:
        if row >= 0:
            self.help.setText(self.suggestions[row].entry.help)


class Completer(QObject):
    """Tab takes a suggestion. Return does so only for someone who has asked for the list or moved in it."""

    def __init__(self, code: "CodeEdit", look: Look) -> None:
        super().__init__(code)
        self._code = code
        self.popup = Popup(code, look)
        self.popup.list.clicked.connect(self._accept)
        self.popup.list.currentRowChanged.connect(self._place)
        self._span = Span(0, 0)
        self._is_asked = self._is_chosen = False
        code.installEventFilter(self)
        code.viewport().installEventFilter(self)

    def dispose(self) -> None:
        self.hide()
        self.popup.deleteLater()

    def ask(self) -> None:
        self._code.setFocus()
        self._is_asked = True
        self.follow(may_open=True)

    def follow(self, *, may_open: bool) -> None:
        """The text at the cursor has changed."""
        code, was_open = self._code, self.popup.isVisible()
        if not (may_open or was_open) or code.textCursor().hasSelection():
            self.hide()
            return
        found = complete(code.text, *code.place_of(code.textCursor()), code.bot.game, code.scenario_words)
        if was_open and found.span.start != self._span.start:  # That word is over.
            self._is_asked = False
        if found.is_wanted or (self._is_asked and found.suggestions):
            self._show(found)
        else:
            self.hide()

    def hide(self) -> None:
        self._is_asked = self._is_chosen = False
        self.popup.hide()

    def takes(self, event: QKeyEvent) -> bool:
        """Whether the key was for the list."""
        key, rows = event.key(), self.popup.list
        if not self.popup.isVisible():
            return False
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        is_return = key in (_Key.Key_Return, _Key.Key_Enter)
        if key == _Key.Key_Escape:
            self.hide()
        elif is_plain and key in _STEPS:
            self._choose((rows.currentRow() + _STEPS[key]) % rows.count())
        elif is_plain and key in _PAGES:
            self._choose(min(max(rows.currentRow() + _PAGES[key], 0), rows.count() - 1))
        elif is_plain and (key == _Key.Key_Tab or (is_return and self._is_chosen and not self._is_typed())):
            self._accept()
        else:
            if not event.text() and key not in (_Key.Key_Shift, _Key.Key_AltGr, _Key.Key_CapsLock):
                self.hide()
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _DISMISSING:
            self.hide()
        return False

    def _choose(self, row: int) -> None:
        self._is_chosen = True
        self.popup.list.setCurrentRow(row)
        self._place()

    def _show(self, found: Completions) -> None:
        self._span, self._is_chosen = found.span, self._is_asked
        if self.popup.parent() is not self._code.window():  # The editor may have been floated.
            self.popup.setParent(self._code.window())
        self.popup.fill(list(found.suggestions))
        self.popup.show()
        self.popup.raise_()

    def _place(self) -> None:
        """Under the start of the word, or above it where there is no room."""
        popup, code = self.popup, self._code
        popup.keys.setText("Tab or Return inserts" if self._is_chosen else "Tab inserts")
        start = self._word()
        start.setPosition(start.selectionStart())
        window, line = code.window(), code.cursorRect(start)
        corner = code.viewport().mapTo(window, line.topLeft())
        width = min(WIDTH, window.width())
        popup.ensurePolished()
        popup.layout().activate()  # type: ignore[union-attr]
        popup.setFixedSize(width, popup.heightForWidth(width))  # Or the window is laid out for each key.
        below = corner.y() + line.height() + 2
        top = below if below + popup.height() <= window.height() else max(corner.y() - popup.height() - 2, 0)
        popup.move(QPoint(max(min(corner.x() - UNIT - PADDING - 1, window.width() - width), 0), top))

    def _word(self) -> QTextCursor:
        block = self._code.textCursor().block()
        start, end = (block.position() + utf16_length(block.text()[:edge]) for edge in self._span)
        return cursor_over(self._code.document(), start, end)

    @property
    def _current(self) -> Suggestion:
        return self.popup.suggestions[self.popup.list.currentRow()]

    def _is_typed(self) -> bool:
        return self._word().selectedText().upper() == self._current.word.upper()

    def _accept(self) -> None:
        cursor = self._word()
        before, after = self._current.written(cursor.block().text()[self._span.end :])
        self.hide()
        cursor.beginEditBlock()
        cursor.insertText(before + after)
        cursor.endEditBlock()
        cursor.setPosition(cursor.position() - utf16_length(after))
        self._code.setTextCursor(cursor)
        self._code.keep_typing()
        self.follow(may_open=True)
