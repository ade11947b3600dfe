"""A row for each opponent: the score against it, and how that has changed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from simcore.lab.estimates import POINTS
from workbench.gui.drawing import CENTRE, RIGHT, bar, faded, saved, slab, stroke, width_of, write
from workbench.gui.lab.marks import change_text, colour_of, scale_of
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.widgets import tip

if TYPE_CHECKING:
    from simcore.lab.scoring import Rung

SCORE_WIDTH, CHANGE_WIDTH, TAG_WIDTH, WIDEST_NAME = 76, 92, 34, 180


class Ladder(QListWidget):
    def __init__(self, look: Look, row_height: int, hint: str = "") -> None:
        super().__init__()
        self.rungs: Sequence[Rung] = ()
        self.marked: Rung | None = None
        self.row_height, self._hint = row_height, hint
        self.setItemDelegate(_Row(self, look))
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rungs(self, rungs: "Sequence[Rung]", marked: "Rung | None" = None) -> None:
        """Its rows stay, so that neither scrolling nor a click is lost while results come."""
        while self.count() > len(rungs):
            self.takeItem(0)
        self.rungs, self.marked = rungs, marked
        while self.count() < len(rungs):
            self.addItem(QListWidgetItem())
        for place, rung in enumerate(rungs):
            before = f", and was {rung.old}" if rung.old else ""
            self.item(place).setToolTip(
                tip(f"Against {rung.opponent} it scores {rung.score}{before}.\n{self._hint}".strip())
            )
        self.viewport().update()


class _Row(QStyledItemDelegate):
    def __init__(self, view: Ladder, look: Look) -> None:
        super().__init__(view)
        self._view, self._look = view, look

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, self._view.row_height)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        rung, theme, font = self._view.rungs[index.row()], self._look.theme, text_font(SMALL_SIZE + 1)
        box = QRectF(option.rect).adjusted(UNIT + 4, 0, -UNIT, 0)
        name = QRectF(box.left(), box.top(), min(box.width() * 0.34, WIDEST_NAME), box.height())
        rest = box.adjusted(name.width() + UNIT, 0, -CHANGE_WIDTH * (rung.change is not None), 0)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            room = name.width() - TAG_WIDTH * (rung is self._view.marked)
            write(painter, name.adjusted(0, 0, room - name.width(), 0), rung.opponent, theme["text"], font)
            if rung is self._view.marked:
                left = name.left() + min(width_of(rung.opponent, font), room) + 6
                tag = QRectF(left, box.center().y() - 7, TAG_WIDTH - 2, 14)
                slab(painter, tag, theme["accent"], 7)
                write(painter, tag, "next", theme["on_accent"], text_font(SMALL_SIZE - 1, bold=True), CENTRE)
            self._paint_bar(
                painter, QRectF(rest.left(), box.center().y() - 4, rest.width() - SCORE_WIDTH, 8), rung
            )
            write(painter, rest, f"{rung.score}", theme["text"], font, RIGHT)
            if rung.change:
                write(painter, box, change_text(rung.change), colour_of(rung.change, theme), font, RIGHT)

    def _paint_bar(self, painter: QPainter, track: QRectF, rung: "Rung") -> None:
        """A thin line marks even chances, and a tick the old score."""
        theme, x_of = self._look.theme, scale_of(track, 0, POINTS)
        bar(painter, track, 1, theme["hover"])
        bar(
            painter,
            track,
            rung.score.value / POINTS,
            theme["good" if rung.score.low > POINTS / 2 else "faint"],
        )
        marks = [(POINTS / 2, stroke(faded(theme["muted"], 0.6)))]
        for value, pen in marks + ([(rung.old.value, stroke(theme["text"], 2))] if rung.old else []):
            painter.setPen(pen)
            painter.drawLine(QLineF(x_of(value), track.top() - 2, x_of(value), track.bottom() + 2))
