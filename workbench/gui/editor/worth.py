"""What each line is worth, as a column of the gutter."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from simcore.lab.estimates import Estimate
from workbench.gui.drawing import RIGHT, width_of, write
from workbench.gui.look import Theme
from workbench.gui.state.breakpoints import moves
from workbench.gui.state.documents import Document
from workbench.gui.state.lab import Lab

_WIDEST = "−00.0 ± 0.0 "


class WorthColumn:
    def __init__(self, document: Document, lab: Lab) -> None:
        self._document, self._worth = document, lab.worth
        self._known: tuple[object, dict[int, Estimate | None]] = (None, {})

    @property
    def changes(self) -> dict[int, Estimate | None]:
        """By line. After an edit, they stay with the lines that are as they were."""
        found, subject, text = self._worth.found, self._worth.subject, self._document.text
        if not (found and subject and self._worth.document is self._document):
            return {}
        if self._known[0] != (found, text):
            places, lines = moves(subject.program[0], text), text.split("\n")
            moved = ((places[each.line], each) for each in found.lines if each.line in places)
            self._known = (
                (found, text),
                {line: each.change for line, each in moved if lines[line - 1].strip() == each.text},
            )
        return self._known[1]

    def width(self, font: QFont) -> float:
        return width_of(_WIDEST, font) if self._worth.document is self._document else 0.0

    def sentence(self, line: int) -> str:
        if (change := self.changes[line]) is None:
            return "The bot would not compile without this line."
        meaning = {-1: "it helps", 1: "it does harm", 0: "no effect can be told"}[change.sign]
        return (
            f"Without line {line}, the score changes by {change:+} points: {meaning}."
            + " That was before your edits." * self._is_stale
        )

    def paint(self, painter: QPainter, box: QRectF, line: int, theme: Theme, font: QFont) -> None:
        if change := self.changes.get(line):
            painter.setOpacity(0.5 if self._is_stale else 1.0)
            write(
                painter,
                box,
                f"{change:+}",
                theme[{-1: "good", 1: "error", 0: "faint"}[change.sign]],
                font,
                RIGHT,
            )
            painter.setOpacity(1.0)

    @property
    def _is_stale(self) -> bool:
        return bool(self._worth.subject and self._worth.subject.program[0] != self._document.text)
