"""The list of an Agility analysis. A row and its marker on the map select each other."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.drawing import RIGHT, slab, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.survey import Survey
from workbench.gui.terrain.chalk import paint_badge
from workbench.gui.widgets import Hint, tip

if TYPE_CHECKING:
    from simcore.terrain.leaping import Opportunity

ROW_HEIGHT, BADGE_ROOM = 36, 28
Index = QModelIndex | QPersistentModelIndex


class Opportunities(QListView):
    def __init__(self, survey: Survey, look: Look) -> None:
        super().__init__()
        self._survey, self.rows = survey, _Rows(self)
        self.setModel(self.rows)
        self.setItemDelegate(_Row(self, look))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(ROW_HEIGHT)
        self.hint = Hint(
            self, "Lead the route over rough ground, rocks, shrubs or a wall to see what Agility can do."
        )
        self.selectionModel().selectionChanged.connect(self._take)

    def refresh(self) -> None:
        agility, number = self._survey.found.agility, self._survey.opportunity
        self.rows.show(agility.opportunities if agility else ())
        if number is None:
            self.clearSelection()
        else:
            self.setCurrentIndex(self.rows.index(number))

    def _take(self) -> None:
        for index in self.selectedIndexes():
            if index.row() != self._survey.opportunity:
                self._survey.select(opportunity=index.row())


class _Rows(QAbstractListModel):
    listed: "tuple[Opportunity, ...]" = ()

    def show(self, opportunities: "tuple[Opportunity, ...]") -> None:
        if opportunities != self.listed:
            self.beginResetModel()
            self.listed = opportunities
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.listed)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            each = self.listed[index.row()]
            return tip(f"{each.description}.\nAt {each.position}; it costs {each.cost:.1f} MU.")
        return self.listed[index.row()].description if role == Qt.ItemDataRole.AccessibleTextRole else None


class _Row(QStyledItemDelegate):
    def __init__(self, view: Opportunities, look: Look) -> None:
        super().__init__(view)
        self._rows, self._look = view.rows, look

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(UNIT, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        each, theme, box = self._rows.listed[index.row()], self._look.theme, QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            slab(painter, box, theme["selection"], 4)
        paint_badge(
            painter, QPointF(box.left() + BADGE_ROOM / 2, box.center().y()), index.row(), each.grade, theme
        )
        line, small = (
            QRectF(box.left() + BADGE_ROOM, box.top() + 2, box.width() - BADGE_ROOM - 4, 16),
            text_font(SMALL_SIZE),
        )
        write(painter, line, f"{each.title}: {each.grade}", theme["text"], text_font(SMALL_SIZE + 1))
        if each.saved:
            write(
                painter,
                line,
                f"saves {each.saved:.1f}",
                theme["good" if each.taken else "faint"],
                small,
                RIGHT,
            )
        write(painter, line.translated(0, 15), each.description, theme["muted"], small)
