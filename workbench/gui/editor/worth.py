"""What each line is worth, as a column of the gutter."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from simcore.lab.estimates import Estimate
from workbench.gui.drawing import RIGHT, width_of, write
from workbench.gui.look import Theme
from workbench.gui.state.breakpoints import moves
from workbench.gui.state.documents import Document
from workbench.gui.state.lab import Lab

_USUAL = "−00.0 ± 0.0 "


class WorthColumn:
    def __init__(self, document: Document, lab: Lab) -> None:
        self._document, self._worth, self._field = document, lab.worth, lab.field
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
        """An early result of a slow game may have a wider margin than usual."""
        if self._worth.document is not self._document:
            return 0.0
        texts = (f"{change:+} " for change in self.changes.values() if change)
        return max(width_of(text, font) for text in (_USUAL, *texts))

    def sentence(self, line: int) -> str:
        if (change := self.changes[line]) is None:
            return "The bot would not compile without this line."
        meaning = {-1: "it helps", 1: "it does harm", 0: "no effect can be told"}[change.sign]
        return (
            f"Without line {line}, the score changes by {change:+} points: {meaning}."
            + " That was before your changes." * self._is_stale
        )

    def paint(self, painter: QPainter, boxes: Mapping[int, QRectF], theme: Theme, font: QFont) -> None:
        changes = self.changes
        painter.setOpacity(0.5 if changes and self._is_stale else 1.0)
        for line, box in boxes.items():
            if change := changes.get(line):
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
        then, now = self._worth.subject, self._field.subject(self._document)
        return bool(
            then
            and (then.program[0], then.setup, then.opponents) != (now.program[0], now.setup, now.opponents)
        )
