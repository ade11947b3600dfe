"""The box of pieces, and the one that is selected."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from simcore.terrain.kinds import KINDS
from workbench.gui.look import UNIT
from workbench.gui.state.table import Table
from workbench.gui.terrain.controls import Paragraph
from workbench.gui.terrain.scenery import icon_of
from workbench.gui.widgets import STRETCH, Panel, button, column, label, row, tip

ICON = 26


class Box(Panel):
    def __init__(self, table: Table, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._table, self._kinds = table, list(KINDS.values())
        self.list = QListWidget()
        self.list.setIconSize(QSize(ICON, ICON))
        for kind in self._kinds:
            item = QListWidgetItem(icon_of(kind), f"{kind.name}, {kind.width:g} × {kind.length:g}", self.list)
            item.setToolTip(tip(kind.rules))
            item.setSizeHint(QSize(ICON, ICON + 4))
        self.list.itemSelectionChanged.connect(self._take)
        self.name, self.details = Paragraph(1, bold=True), Paragraph(2)
        tools = (button(actions[name]) for name in ("turn_left", "turn_right", "delete_piece"))
        head = row(label("Selected", "heading"), STRETCH, *tools, spacing=2)
        parts = (head, self.name, self.details, label("Add a piece", "heading"), self.list)
        self.setLayout(column(*parts, margins=(12, UNIT, 12, UNIT), spacing=UNIT // 2))
        table.controls_changed.connect(self._refresh)
        self._refresh()

    def _take(self) -> None:
        self._table.take(self._kinds[self.list.currentRow()] if self.list.selectedItems() else None)

    def _refresh(self) -> None:
        piece, kind = self._table.piece, self._table.in_hand
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(self._kinds.index(kind)) if kind else self.list.clearSelection()
        self.list.viewport().update()
        if piece:
            self.name.setText(piece.kind.name)
            self.details.setText(f"At {piece.centre}, turned {piece.rotation % 360:.0f}°\n{piece.kind.rules}")
        else:
            self.name.setText(kind.name if kind else "Nothing")
            self.details.setText(
                f"Click the table to put it down.\n{kind.rules}" if kind else "Click a piece on the table."
            )
