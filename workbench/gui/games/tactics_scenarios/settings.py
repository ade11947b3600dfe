"""Beside the field: the scenario's name, its terms, and the AI's settings."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QSpinBox

from simcore.game import MOST_TURNS
from simcore.games.tactics.battle.drafting import Draft
from simcore.games.tactics.battle.tables import MOST_BEAM, MOST_DEPTH, MOST_SAMPLES
from workbench.gui.games.tactics_scenarios import choices
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.look import SMALL_SIZE, UNIT, code_font, text_font
from workbench.gui.narrow_combo import NarrowCombo
from workbench.gui.terrain.controls import switch
from workbench.gui.widgets import STRETCH, Panel, column, label, row, tip

_NUMBERS = {
    "depth": (MOST_DEPTH, "At 2, it also weighs the enemy's reply"),
    "beam": (MOST_BEAM, "How many of its best actions it looks ahead from"),
    "samples": (MOST_SAMPLES, "How many of the nearest enemies may reply"),
}


class Settings(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.density = (
            QLineEdit(placeholderText="Name"),
            QLineEdit(placeholderText="As in A20 B40 T10"),
        )
        self.name.textEdited.connect(lambda text: self._set("name", text or None, "typing name"))
        self.density.setFont(code_font())
        self.density.setToolTip("A number from 0 to 100, or layers as in A20 B40. Return takes it")
        self.density.editingFinished.connect(self._take_density)
        self.sizes, self.terrains, self.lights = map(NarrowCombo, ("Size", "Terrain", "Lighting"))
        self.sizes.textActivated.connect(lambda name: self._vary(size=choices.SIZES[name]))
        self.terrains.textActivated.connect(self._take_terrain)
        self.lights.textActivated.connect(lambda name: self._vary(lighting=choices.LIGHTS[name]))
        self.fixed = switch("Keep this terrain", "For every seed, rather than each its own", self._fix)
        self.mirror = switch("Mirrored forces", "Both sides get one force", lambda on: self._vary(mirror=on))
        self.turns = self._number("max_turns", MOST_TURNS, "The end dice may stop the battle sooner")
        self.numbers = {key: self._number(f"ai.{key}", *rest) for key, rest in _NUMBERS.items()}
        self.minimax = switch(
            "Minimax-lite", "Look ahead before acting", lambda on: self._set("ai.minimax", on)
        )
        self.caches = switch(
            "Caches", "They save time, and never change play", lambda on: self._set("ai.caches", on)
        )
        numbers = QGridLayout()
        numbers.setHorizontalSpacing(UNIT // 2)
        numbers.setVerticalSpacing(0)
        for place, (key, number) in enumerate(self.numbers.items()):
            title = label(key, "muted")
            title.setFont(text_font(SMALL_SIZE))
            numbers.addWidget(title, 0, place)
            numbers.addWidget(number, 1, place)
        battle = (self.name, self.sizes, self.terrains, self.density, self.fixed, self.lights)
        terms = (row(label("Last turn"), self.turns), self.mirror)
        ai = column(label("Built-in AI", "heading"), row(self.minimax, self.caches), spacing=UNIT // 2)
        ai.addLayout(numbers)
        top = column(label("Battle", "heading"), *battle, *terms, spacing=UNIT - 3)
        self.setLayout(column(top, ai, STRETCH, margins=(UNIT + 2, UNIT, UNIT + 2, UNIT), spacing=UNIT + 4))
        desk.changed.connect(self._refresh)

    def _number(self, key: str, most: int, hint: str) -> QSpinBox:
        made = QSpinBox(minimum=1, maximum=most)
        made.setKeyboardTracking(False)
        made.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
        made.setToolTip(tip(hint if most == MOST_TURNS else f"{hint}: 1 to {most}"))
        made.setAccessibleName(key)
        made.valueChanged.connect(lambda value: self._set(key, value, f"turning {key}"))
        return made

    def _refresh(self) -> None:
        self.setEnabled(self._desk.draft is not None)
        if self._desk.draft is None:
            return
        battle = self._desk.draft.battle
        document, ai = battle.document, battle.document.ai
        if self.name.text() != document.name:
            self.name.setText(document.name)
            self.name.setCursorPosition(0)
        if not self.density.isModified():
            layers = (term for term in str(battle.densities).split() if term[1:] != "0")
            self.density.setText("" if battle.field else " ".join(layers))
            self.density.setCursorPosition(0)
        self.sizes.refill(choices.SIZES, choices.name_of(battle.size.name, choices.SIZES))
        self.lights.refill(choices.LIGHTS, choices.name_of(battle.lighting, choices.LIGHTS))
        terrain = choices.terrain_name(battle)
        offered = [*choices.DENSITIES, *choices.LANDSCAPES, *choices.saved_fields(), terrain, choices.OPEN]
        self.terrains.refill(offered, terrain)
        self.fixed.setEnabled(battle.field is None)
        self.fixed.setChecked(battle.field is not None or document.terrain_seed is not None)
        for box, is_on in (
            (self.mirror, document.mirror),
            (self.minimax, ai.minimax),
            (self.caches, ai.caches),
        ):
            box.setChecked(is_on)
        values = {self.turns: battle.max_turns} | {
            each: getattr(ai, key) for key, each in self.numbers.items()
        }
        for number, value in values.items():
            number.setEnabled(number is self.turns or ai.minimax)
            if number.value() != value:
                with QSignalBlocker(number):
                    number.setValue(value)
        self.numbers["samples"].setEnabled(ai.minimax and ai.depth == MOST_DEPTH)

    def _take_terrain(self, name: str) -> None:
        if name == choices.OPEN:
            path = choices.ask_for_field(self)
            self._vary(battlefield=path) if path else self._refresh()
        elif name in (generated := choices.DENSITIES | choices.LANDSCAPES):
            self._vary(density=generated[name])
        elif path := choices.saved_fields().get(name):
            self._vary(battlefield=path)

    def _take_density(self) -> None:
        if self.density.isModified():
            self.density.setModified(False)
            self._vary(density=self.density.text())

    def _fix(self, is_on: bool) -> None:
        def edit(draft: Draft) -> str:
            return draft.with_keys({"terrain_seed": draft.seed if is_on else None})

        self._desk.apply(edit)

    def _vary(self, **variation: Any) -> None:
        self._desk.apply(lambda draft: draft.varied(**variation))

    def _set(self, key: str, value: Any, gesture: str = "") -> None:
        self._desk.apply(lambda draft: draft.with_keys({key: value}), gesture)
