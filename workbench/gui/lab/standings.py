"""A tournament's table: the standings, with a heat map of who beats whom beside them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from simcore.lab.estimates import POINTS
from workbench.gui.drawing import CENTRE, LEFT, RIGHT, mixed, saved, slab, write
from workbench.gui.lab.marks import paint_interval, scale_of
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.widgets import tip

if TYPE_CHECKING:
    from simcore.lab.tournament import Tournament

NAME, RATING, SPREAD, SCORE, FIRST_CELL = range(5)
_WIDTHS = {NAME: 156, RATING: 84, SPREAD: 96, SCORE: 56}
ROW_HEIGHT, CELL_WIDTH, HEAT = 26, 40, 0.62
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole


class Standings(QTableWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.table: Tournament | None = None
        self.ranking: list[int] = []
        """The bots' places, the best first."""
        self.setItemDelegate(_Cell(self, look))
        self.setShowGrid(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setDefaultSectionSize(CELL_WIDTH)
        header.setFixedHeight(ROW_HEIGHT)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)

    @property
    def chosen(self) -> tuple[int, int | None]:
        """A bot, and an opponent unless it is all of them."""
        bot, column = self.ranking[max(self.currentRow(), 0)], self.currentColumn() - FIRST_CELL
        return bot, self.ranking[column] if column >= 0 and self.ranking[column] != bot else None

    def show_table(self, table: "Tournament") -> None:
        self.table, self.ranking = (
            table,
            sorted(range(len(table)), key=lambda place: -table[place].rating.value),
        )
        self.setRowCount(0)
        self.setRowCount(len(table))
        self.setColumnCount(FIRST_CELL + len(table))
        self.setHorizontalHeaderLabels(
            ["Bot", "Rating", "", "Score", *(str(n + 1) for n in range(len(table)))]
        )
        for column, width in _WIDTHS.items():
            self.setColumnWidth(column, width)
            self.model().setHeaderData(column, Qt.Orientation.Horizontal, _align(column), _ALIGNMENT)
        for row, bot in enumerate(self.ranking):
            own, labels = table[bot], table.labels
            rating = f"{own.rating.value:.0f} ± {own.rating.margin:.0f}"
            for column, text in enumerate((f"{row + 1}  {labels[bot]}", rating, "", f"{own.score:.1f}")):
                self._put(
                    row,
                    column,
                    text,
                    f"{labels[bot]}: {own.wins:,} won, {own.draw:,} drawn, {own.loss:,} lost",
                )
            for column, opponent in enumerate(self.ranking, FIRST_CELL):
                if (record := table.record(bot, opponent)).count_of():
                    words = f"{labels[bot]} scores {record.score:.1f} against {labels[opponent]}"
                    self._put(row, column, f"{record.score:.0f}", words).setData(
                        Qt.ItemDataRole.UserRole, record.score
                    )
                else:
                    self._put(row, column, "", "").setFlags(Qt.ItemFlag.NoItemFlags)
        self.setMaximumHeight((len(table) + 1) * ROW_HEIGHT + 2 * UNIT)
        self.setCurrentCell(self.ranking.index(0), NAME)

    def _put(self, row: int, column: int, text: str, hint: str) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setToolTip(hint and tip(hint))
        self.setItem(row, column, item)
        return item


class _Cell(QStyledItemDelegate):
    def __init__(self, view: Standings, look: Look) -> None:
        super().__init__(view)
        self._view, self._look = view, look

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        view, theme, box, column = self._view, self._look.theme, QRectF(option.rect), index.column()
        assert view.table is not None
        bot, score = view.ranking[index.row()], index.data(Qt.ItemDataRole.UserRole)
        font = text_font(SMALL_SIZE + 1, bold=bot == 0 and column == NAME)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if column < FIRST_CELL and index.row() == view.currentRow():
                painter.fillRect(box, theme["selection" if view.chosen[1] is None else "raised"])
            if score is not None:  # Blue and orange, which colour-blind eyes tell apart.
                lead = 2 * score / POINTS - 1
                fill = mixed(theme["raised"], theme["ahead" if lead > 0 else "behind"], HEAT * abs(lead))
                edge = theme["text"] if option.state & QStyle.StateFlag.State_Selected else None
                slab(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), fill, 3, edge)
            if column == SPREAD:
                ends = [end for row in view.table for end in row.rating]
                x_of = scale_of(box.adjusted(UNIT, 0, -UNIT, 0), min(ends), max(ends))
                paint_interval(painter, x_of, box.center().y(), view.table[bot].rating, theme["accent"])
            write(painter, box.adjusted(6, 0, -6, 0), index.data() or "", theme["text"], font, _align(column))


def _align(column: int) -> Qt.AlignmentFlag:
    return LEFT if column == NAME else RIGHT if column < FIRST_CELL else CENTRE
