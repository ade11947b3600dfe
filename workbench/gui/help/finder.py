"""A search field and its list of results, for the manual and the command palette."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from workbench.gui.drawing import CENTRE, saved, slab, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.widgets import Hint

LINE_HEIGHT, NOTE_HEIGHT = 28, 16
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}


class Found(NamedTuple):
    text: str
    letters: Collection[int]
    """Those of the text that were asked for."""
    note: str
    """Where it is from."""
    keys: str = ""
    enabled: bool = True
    ticked: bool = False


class Results(QListWidget):
    """The focus stays in the field. With `two_lines`, each note is under its text and not beside it."""

    def __init__(self, look: Look, nothing: str, choose: Callable[[int], None], *, two_lines: bool) -> None:
        super().__init__()
        self.found: Sequence[Found] = ()
        self._choose = choose
        self.setObjectName("results")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self, look, two_lines))
        self.clicked.connect(self._take)
        Hint(self, nothing)

    def offer(self, found: Sequence[Found]) -> None:
        self.found = found
        self.clear()
        self.addItems([each.text for each in found])
        self.setCurrentRow(0)

    def hear(self, key: Qt.Key) -> bool:
        """Returns whether the key was for the list."""
        if key in _STEPS and self.count():
            goal = self.currentRow() + _STEPS[key]
            wraps = abs(_STEPS[key]) == 1
            self.setCurrentRow(goal % self.count() if wraps else min(max(goal, 0), self.count() - 1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take(self.currentIndex())
        else:
            return False
        return True

    def _take(self, index: QModelIndex) -> None:
        if index.isValid() and self.found[index.row()].enabled:
            self._choose(index.row())


class SearchField(QLineEdit):
    def __init__(self, prompt: str, results: Results) -> None:
        super().__init__(placeholderText=prompt, maxLength=80)
        self._results = results

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._results.isVisible() and self._results.hear(Qt.Key(event.key()))):
            super().keyPressEvent(event)


class _Painter(QStyledItemDelegate):
    def __init__(self, results: Results, look: Look, two_lines: bool) -> None:
        super().__init__(results)
        self._results, self._look, self._two_lines = results, look, two_lines

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, LINE_HEIGHT + NOTE_HEIGHT * self._two_lines)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        found, theme, small = self._results.found[index.row()], self._look.theme, text_font(SMALL_SIZE)
        box, quiet = QRectF(option.rect), theme["muted" if found.enabled else "faint"]
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if option.state & QStyle.StateFlag.State_Selected:
                slab(painter, box, theme["selection" if found.enabled else "raised"], 4)
            elif option.state & QStyle.StateFlag.State_MouseOver:
                slab(painter, box, theme["raised"], 4)
            line = QRectF(box.left() + UNIT, box.top(), box.width() - 2 * UNIT, LINE_HEIGHT)
            if found.keys:
                cap = line.adjusted(line.width() - width_of(found.keys, small) - 1.5 * UNIT, 4.5, 0, -4.5)
                slab(painter, cap, theme["raised"], 4, theme["border"])
                write(painter, cap, found.keys, quiet, small, CENTRE)
                line.setRight(cap.left() - UNIT)
            line = self._write_text(painter, line, found)
            under = QRectF(box.left() + UNIT, box.bottom() - NOTE_HEIGHT - 4, box.width(), NOTE_HEIGHT)
            write(
                painter, under if self._two_lines else line.adjusted(UNIT, 1, 0, 0), found.note, quiet, small
            )

    def _write_text(self, painter: QPainter, line: QRectF, found: Found) -> QRectF:
        """Returns what is left of the line."""
        text = found.text + "  ✓" * found.ticked
        for is_asked, run in groupby(range(len(text)), found.letters.__contains__):
            part, font = "".join(text[place] for place in run), text_font(bold=is_asked)
            colour = "faint" if not found.enabled else "accent" if is_asked else "text"
            if line.width() > 0:
                write(painter, line, part, self._look.theme[colour], font)
                line = line.adjusted(width_of(part, font), 0, 0, 0)
        return line
