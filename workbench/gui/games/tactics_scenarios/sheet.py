"""The selected model: what it is, what it carries, and what that comes to."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from simcore.games.tactics.battle.armoury import IMPROVISED, MELEE, RANGED, UNARMED
from simcore.games.tactics.battle.tables import Slot
from simcore.games.tactics.call_signs import PER_SIDE, call_sign_of
from simcore.games.tactics.lineages import LINEAGES
from workbench.gui.drawing import disc, painting
from workbench.gui.games.tactics.portraits import paint_face
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.narrow_combo import NarrowCombo
from workbench.gui.terrain.controls import Paragraph
from workbench.gui.widgets import Panel, column, label, row, tip

SLOTS = (MELEE, RANGED, *get_args(Slot))
ACROSS, PORTRAIT = 4, 56


class Portrait(QWidget):
    def __init__(self, desk: Desk, look: Look) -> None:
        super().__init__()
        self._desk, self._look = desk, look
        self.setFixedSize(PORTRAIT, PORTRAIT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if draft := self._desk.draft:
            (side, place), centre = self._desk.selected, QRectF(self.rect()).center()
            with painting(self) as painter:
                disc(painter, centre, PORTRAIT / 2, self._look.theme.side(side))
                lineage = draft.soldiers[side, place].lineage
                paint_face(painter, centre, PORTRAIT / 2 - 2, lineage, side * PER_SIDE + place)


class Sheet(Panel):
    def __init__(self, desk: Desk, look: Look) -> None:
        super().__init__()
        self._desk = desk
        self.archetypes, self.lineages = NarrowCombo("Archetype"), NarrowCombo("Lineage")
        self.archetypes.textActivated.connect(lambda name: self._change(archetype=name))
        self.lineages.textActivated.connect(lambda name: self._change(lineage=name, species=""))
        self.slots = {slot: NarrowCombo(slot.capitalize()) for slot in SLOTS}
        for slot, box in self.slots.items():
            box.activated.connect(partial(self._equip, slot))
        self.heading, self.attributes, self.traits = label(style="strong"), label(style="muted"), Paragraph(1)
        self.attributes.setFont(text_font(SMALL_SIZE + 1))
        grid = QGridLayout()
        grid.setSpacing(UNIT // 2)
        for place, box in enumerate((self.archetypes, self.lineages, *self.slots.values())):
            box.setFont(text_font(SMALL_SIZE + 1))
            grid.addWidget(box, *divmod(place, ACROSS))
        head = row(self.heading, self.attributes)
        head.setStretch(0, 1)
        layout = column(
            head, self.traits, margins=(UNIT + 2, UNIT - 2, UNIT + 2, UNIT - 2), spacing=UNIT // 2
        )
        self.portrait = Portrait(desk, look)
        body = row(self.portrait)
        body.addLayout(grid, 1)
        layout.insertLayout(1, body)
        self.setLayout(layout)
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        draft, seat = self._desk.draft, self._desk.selected
        self.setEnabled(draft is not None)
        self.portrait.update()
        if draft is None:
            return
        armoury, soldier, carried = draft.battle.armoury, draft.soldiers[seat], draft.fighter(seat).items
        self.archetypes.refill([each.name for each in armoury.archetypes.values()], soldier.archetype)
        self.lineages.refill([each.name for each in LINEAGES], soldier.lineage or LINEAGES[0].name)
        for slot, box in self.slots.items():
            names = [each.name for each in armoury.items.values() if each.slot == slot]
            names = [f"No {slot.split()[0]}", *(name for name in names if name not in (UNARMED, IMPROVISED))]
            box.refill(
                names,
                carried[slot].name if slot in carried and carried[slot].name in names else names[0],
            )
        self.heading.setText(f"{call_sign_of(*seat)}, {soldier.bp} BP")
        figures = {**soldier.attributes, "AR": sum(item.ar for item in carried.values())}
        self.attributes.setText("   ".join(f"{name} {value}" for name, value in figures.items()))
        self.traits.setText(", ".join(soldier.traits) or "No traits")
        self.traits.setToolTip(tip(self.traits.text()))

    def _change(self, **keys: str) -> None:
        self._desk.apply(lambda draft: draft.changed(self._desk.selected, **keys))

    def _equip(self, slot: str, place: int) -> None:
        name = self.slots[slot].itemText(place) if place else ""
        self._desk.apply(lambda draft: draft.equipped(self._desk.selected, slot, name))
