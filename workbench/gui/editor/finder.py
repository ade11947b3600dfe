"""Find and replace, in a bar above the code."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QToolButton

from workbench.gui.drawing import CENTRE, faded
from workbench.gui.editor.code import CodeEdit
from workbench.gui.editor.text import characters_in, cursor_over, marked, utf16_length
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.widgets import STRETCH, close_button, label, row

MOST_MATCHES = 9999
"""That are counted and stepped through. Replace all has no limit."""
MOST_MARKS = 500
COUNT_WIDTH = 72


class Finder(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._code: CodeEdit | None = None
        self._matches: list[tuple[int, int]] = []
        """As Qt counts."""
        self._icons: dict[QToolButton, str] = {}
        self.setObjectName("finder")
        self.sought, self.replacement = (
            QLineEdit(placeholderText="Find"),
            QLineEdit(placeholderText="Replace"),
        )
        self.count = label(style="muted")
        self.count.setFont(text_font(SMALL_SIZE + 1))
        self.count.setAlignment(CENTRE)
        self.count.setMinimumWidth(COUNT_WIDTH)
        self.match_case = self._button("Match case", self._seek, icon="format-letter-case")
        self.whole_words = self._button("Whole words only", self._seek, icon="format-letter-matches")
        self.match_case.setCheckable(True)
        self.whole_words.setCheckable(True)
        self.previous = self._button("Previous  (Shift+F3)", lambda: self.step(-1), icon="arrow-up")
        self.next = self._button("Next  (F3)", lambda: self.step(1), icon="arrow-down")
        self.replace_one = self._button("Replace this one  (Return)", self._replace_one, text="Replace")
        self.replace_all = self._button("As one step of undo", self._replace_all, text="Replace all")
        self._lay_out()
        self.sought.textEdited.connect(self._seek)
        look.changed.connect(self._restyle)
        self._restyle()
        self.hide()

    def serve(self, code: CodeEdit | None) -> None:
        """The current tab has changed."""
        if code is self._code:
            return
        if self._code:
            self._unmark()
            for signal, slot in self._links(self._code):
                signal.disconnect(slot)
        self._code = code
        if code is None:
            self.hide()
            return
        for signal, slot in self._links(code):
            signal.connect(slot)
        self._search()

    def begin(self, *, replacing: bool = False) -> None:
        assert self._code is not None
        selected = self._code.textCursor().selectedText()
        if selected and "\u2029" not in selected and self._current() is None:
            self.sought.setText(selected)
        for part in (self.replacement, self.replace_one, self.replace_all):
            part.setVisible(replacing)
        self.show()
        self._search()
        self.sought.setFocus()
        self.sought.selectAll()

    def step(self, by: int) -> None:
        """To the next match or the previous, round the ends."""
        assert self._code is not None
        if not self.sought.text():
            self.begin()
            return
        if self.isHidden():
            self.show()
            self._search()
        cursor = self._code.textCursor()
        start = cursor.selectionEnd() if by > 0 else cursor.selectionStart()
        self._select(bisect_left(self._matches, (start, 0)) - (by < 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape:
            self._end()
        elif is_return and self.replacement.hasFocus():
            self._replace_one()
        elif is_return:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _links(self, code: CodeEdit) -> tuple[tuple[SignalInstance, Callable[[], None]], ...]:
        return (
            (code.edited, self._search),
            (code.escaped, self._escape),
            (code.resized, self._mark),
            (code.selectionChanged, self._tell),
            (code.verticalScrollBar().valueChanged, self._mark),
        )

    def _button(self, hint: str, act: Callable[[], None], *, icon: str = "", text: str = "") -> QToolButton:
        made = QToolButton()
        made.setText(text)
        made.setIconSize(QSize(16, 16))
        made.setToolTip(hint)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.clicked.connect(lambda: act())
        if icon:
            self._icons[made] = icon
        return made

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(UNIT, UNIT // 2, UNIT // 2, UNIT // 2)
        grid.setSpacing(UNIT // 2)
        tools = (self.match_case, self.whole_words, self.count, self.previous, self.next)
        grid.addWidget(self.sought, 0, 0)
        grid.addLayout(row(*tools, close_button("Close  (Esc)", self._end), spacing=0), 0, 1)
        grid.addWidget(self.replacement, 1, 0)
        grid.addLayout(row(self.replace_one, self.replace_all, STRETCH, spacing=0), 1, 1)
        grid.setColumnStretch(0, 1)
        for field in (self.sought, self.replacement):
            field.setObjectName("small")

    def _restyle(self) -> None:
        for button, icon in self._icons.items():
            button.setIcon(self._look.theme.icon(icon))
        self._mark()

    def _escape(self) -> None:
        """With no bar to close, Esc leaves the editor, so that the playback keys work."""
        if not self.isHidden():
            self._end()
        elif self._code:
            self._code.clearFocus()

    def _end(self) -> None:
        if self._code:
            self._code.setFocus()
        self.hide()
        self._unmark()

    def _pattern(self) -> re.Pattern[str]:
        pattern = re.escape(self.sought.text())
        if self.whole_words.isChecked():
            pattern = rf"(?<!\w){pattern}(?!\w)"
        return re.compile(pattern, re.NOFLAG if self.match_case.isChecked() else re.IGNORECASE)

    def _search(self) -> None:
        if self._code is None or self.isHidden():
            return
        text, reached, units = self._code.text, 0, 0
        self._matches = []
        for found in islice(self._pattern().finditer(text), MOST_MATCHES if self.sought.text() else 0):
            units, reached = units + utf16_length(text[reached : found.start()]), found.start()
            self._matches.append((units, units + utf16_length(found[0])))
        self._mark()
        self._tell()

    def _seek(self) -> None:
        """What is sought has changed: go to the first match from here."""
        assert self._code is not None
        self._search()
        self._select(bisect_left(self._matches, (self._code.textCursor().selectionStart(), 0)))

    def _select(self, number: int) -> None:
        if self._code and self._matches:
            match = self._matches[number % len(self._matches)]
            self._code.setTextCursor(cursor_over(self._code.document(), *match))

    def _current(self) -> int | None:
        """The number of the match that is selected."""
        assert self._code is not None
        cursor = self._code.textCursor()
        selected = (cursor.selectionStart(), cursor.selectionEnd())
        number = bisect_left(self._matches, selected)
        return number if self._matches[number : number + 1] == [selected] else None

    def _tell(self) -> None:
        total, current = len(self._matches), self._current()
        shown = f"{total:,}{'+' * (total == MOST_MATCHES)}"
        told = f"{shown} found" if current is None else f"{current + 1:,} of {shown}"
        self.count.setText(told if total else "None found" if self.sought.text() else "")
        for button in (self.previous, self.next, self.replace_one, self.replace_all):
            button.setEnabled(bool(total))

    def _mark(self) -> None:
        """Only those in view: the editor goes through every mark at every frame of a match."""
        code = self._code
        if code is None or self.isHidden():
            return
        # Counted, since during an edit the layout is still that of the old text.
        first, rows = code.firstVisibleBlock(), code.viewport().height() // code.fontMetrics().height() + 1
        last = code.document().findBlockByNumber(min(first.blockNumber() + rows, code.blockCount() - 1))
        edges = (first.position(), last.position() + last.length())
        start, end = (bisect_left(self._matches, (edge, 0)) for edge in edges)
        style = QTextCharFormat()
        style.setBackground(faded(self._look.theme["warning"], 0.3))
        shown = self._matches[start:end][:MOST_MARKS]
        code.matches = [marked(cursor_over(code.document(), *match), style) for match in shown]
        code.decorate()

    def _unmark(self) -> None:
        self._matches = []
        if self._code:
            self._code.matches = []
            self._code.decorate()

    def _replace_one(self) -> None:
        """The first press only shows the match, if none is selected."""
        code = self._code
        assert code is not None
        if (current := self._current()) is not None:
            (start, end), text, new = self._matches[current], code.text, self.replacement.text()
            code.become(text[: characters_in(text, start)] + new + text[characters_in(text, end) :])
            after = start + utf16_length(new)
            code.setTextCursor(cursor_over(code.document(), after, after))
        self.step(1)

    def _replace_all(self) -> None:
        assert self._code is not None
        text, count = self._pattern().subn(lambda _: self.replacement.text(), self._code.text)
        self._code.become(text)
        self.count.setText(f"{count:,} replaced")
