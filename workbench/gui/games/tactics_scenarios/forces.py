"""Both forces, a row for each model."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from simcore.games.tactics.battle.drafting import Draft, Seat
from simcore.games.tactics.battle.forces import bp_of
from simcore.games.tactics.call_signs import call_sign_of
from simcore.games.tactics.muster import Soldier
from simcore.games.tactics.names import SIDES
from workbench.gui.drawing import RIGHT
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.look import SMALL_SIZE, Look, text_font
from workbench.gui.widgets import tip

SIGN, MODEL, BP = range(3)


class Forces(QTreeWidget):
    def __init__(self, desk: Desk, look: Look) -> None:
        super().__init__()
        self._desk, self._look = desk, look
        self._shown: object = None
        self.rows: dict[Seat, QTreeWidgetItem] = {}
        self.setObjectName("forces")
        self.setAccessibleName("Forces")
        self.setColumnCount(BP + 1)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFont(text_font(SMALL_SIZE + 1))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(MODEL, QHeaderView.ResizeMode.Stretch)
        self.currentItemChanged.connect(self._take_row)
        for signal in (desk.changed, look.changed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        draft = self._desk.draft
        self.setEnabled(draft is not None)
        with QSignalBlocker(self):
            if draft and (draft, self._look.theme) != self._shown:
                self._shown, scrolled = (draft, self._look.theme), self.verticalScrollBar().value()
                self._fill(draft)
                self.verticalScrollBar().setValue(scrolled)
            if draft and self.currentItem() is not self.rows[self._desk.selected]:
                self.setCurrentItem(self.rows[self._desk.selected])

    def _fill(self, draft: Draft) -> None:
        self.rows = {}
        self.clear()
        for side, force in enumerate(draft.forces):
            colour = self._look.theme.side(side)
            heading = QTreeWidgetItem(self, [SIDES[side], _origin(draft, side), f"{bp_of(force):,} BP"])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setForeground(SIGN, colour)
            heading.setForeground(MODEL, self._look.theme["muted"])
            heading.setTextAlignment(BP, RIGHT)
            for place in (SIGN, BP):
                heading.setFont(place, text_font(SMALL_SIZE + 1, bold=True))
            for place in range(len(force)):
                soldier = draft.soldiers[side, place]
                cells = [call_sign_of(side, place), _in_short(soldier), str(soldier.bp)]
                item = self.rows[side, place] = QTreeWidgetItem(self, cells)
                item.setForeground(SIGN, colour)
                item.setTextAlignment(BP, RIGHT)
                item.setToolTip(MODEL, tip("\n".join(filter(None, (soldier.archetype, *_kit(soldier))))))

    def _take_row(self, item: QTreeWidgetItem | None) -> None:
        if seat := next((seat for seat, each in self.rows.items() if each is item), None):
            self._desk.select(seat)


def _origin(draft: Draft, side: int) -> str:
    count = draft.battle.counts[side]
    if draft.owner(side) != side:
        return f"{count}, as {SIDES[draft.owner(side)]}'s"
    return f"{count} for all seeds" if draft.battle.written[side] else f"{count} for this seed"


def _kit(soldier: Soldier) -> tuple[str, ...]:
    return soldier.ranged, soldier.melee, *soldier.armour


def _in_short(soldier: Soldier) -> str:
    return f"{soldier.archetype} · {(soldier.ranged or soldier.melee).partition(',')[0]}"
