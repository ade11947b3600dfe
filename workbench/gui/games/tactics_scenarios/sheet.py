"""The selected model: what it is, what it carries, and what that comes to."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QGridLayout

from simcore.games.tactics.battle.armoury import IMPROVISED, MELEE, RANGED, UNARMED
from simcore.games.tactics.battle.tables import Slot
from simcore.games.tactics.call_signs import call_sign_of
from simcore.games.tactics.lineages import LINEAGES
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.games.tactics_scenarios.settings import narrow_combo, refill
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.terrain.controls import Paragraph
from workbench.gui.widgets import Panel, column, label, row, tip

SLOTS = (MELEE, RANGED, *get_args(Slot))
ACROSS = 4


class Sheet(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.archetypes, self.lineages = narrow_combo("Archetype"), narrow_combo("Lineage")
        self.archetypes.textActivated.connect(lambda name: self._change(archetype=name))
        self.lineages.textActivated.connect(lambda name: self._change(lineage=name, species=""))
        self.slots = {slot: narrow_combo(slot.capitalize()) for slot in SLOTS}
        for slot, box in self.slots.items():
            box.activated.connect(partial(self._equip, slot))
        self.heading, self.attributes, self.traits = label(style="strong"), label(style="muted"), Paragraph(1)
        self.attributes.setFont(text_font(SMALL_SIZE + 1))
        grid = QGridLayout()
        grid.setSpacing(UNIT // 2)
        for place, box in enumerate((self.archetypes, self.lineages, *self.slots.values())):
            grid.addWidget(box, *divmod(place, ACROSS))
        head = row(self.heading, self.attributes)
        head.setStretch(0, 1)
        layout = column(
            head, self.traits, margins=(UNIT + 2, UNIT - 2, UNIT + 2, UNIT - 2), spacing=UNIT // 2
        )
        layout.insertLayout(1, grid)
        self.setLayout(layout)
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        draft, seat = self._desk.draft, self._desk.selected
        self.setEnabled(draft is not None)
        if draft is None:
            return
        armoury, soldier, carried = draft.battle.armoury, draft.soldiers[seat], draft.fighter(seat).items
        refill(self.archetypes, [each.name for each in armoury.archetypes.values()], soldier.archetype)
        refill(self.lineages, [each.name for each in LINEAGES], soldier.lineage or LINEAGES[0].name)
        for slot, box in self.slots.items():
            names = [each.name for each in armoury.items.values() if each.slot == slot]
            names = [f"No {slot}", *(name for name in names if name not in (UNARMED, IMPROVISED))]
            refill(
                box,
                names,
                carried[slot].name if slot in carried and carried[slot].name in names else names[0],
            )
            box.setToolTip(tip(box.currentText()))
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
