"""In the matchup bar: the battle's size, terrain and light, each two clicks away."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QMenu, QToolButton

from simcore.games.tactics.battle.scenarios import Battle, battle_of, density_written
from workbench.gui.games.tactics_scenarios import choices
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import tip, without_mnemonics

WIDEST_WORDS = 176
_ASKING = """A number from 0 to 100 sets rocks, shrubs and trees.
Or give layers: A (rough areas), B (buildings), W (walls), R, S and T, as in A20 B40."""


class Quick(QToolButton):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._workspace, self._edit = workspace, actions["edit_scenario"]
        self.setObjectName("variation")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Size, terrain and lighting")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)
        self._landscapes, self._fields = QMenu("Landscape", self), QMenu("Saved battlefield", self)

    @property
    def _battle(self) -> Battle | None:
        file = self._workspace.scenarios.current
        return battle_of(file.scenario) if file and not file.mistakes else None

    def refresh(self) -> None:
        battle = self._battle
        self.setEnabled(battle is not None)
        if battle is None:
            self.setText("Battle")
            self.setToolTip("The scenario has a mistake")
            return
        size, terrain, light = (
            choices.size_word(battle.size.name),
            choices.terrain_name(battle),
            battle.lighting,
        )
        short = "saved" if battle.field else "custom" if terrain == battle.facts["density"] else terrain
        words = " · ".join(
            (size, short.removeprefix("Density ").removesuffix(" ground"), light.partition(",")[0])
        )
        self.setText(self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, WIDEST_WORDS))
        self.setToolTip(tip("\n".join((size, terrain, light, *["Mirrored forces"] * battle.document.mirror))))

    def _fill(self) -> None:
        battle, menu = self._battle, self._menu
        assert battle, "it is disabled without one"
        for each in (menu, self._landscapes, self._fields):
            each.clear()
        terrain = None if battle.field else battle.densities
        self._offer(menu, "size", choices.SIZES, battle.size.name)
        menu.addSeparator()
        self._offer(menu, "density", choices.DENSITIES, terrain)
        self._offer(self._landscapes, "density", choices.LANDSCAPES, terrain)
        self._landscapes.addSeparator()
        self._landscapes.addAction("Other densities…", partial(self._ask_for_densities, battle))
        saved = choices.saved_fields()
        self._offer(self._fields, "battlefield", saved, saved.get(battle.facts.get("battlefield", "")))
        self._fields.addSeparator()
        self._fields.addAction(choices.OPEN, lambda: self._vary(battlefield=choices.ask_for_field(self)))
        menu.addMenu(self._landscapes)
        menu.addMenu(self._fields)
        menu.addSeparator()
        self._offer(menu, "lighting", choices.LIGHTS, battle.lighting)
        menu.addSeparator()
        mirror = menu.addAction("Mirrored forces", partial(self._vary, mirror=not battle.document.mirror))
        mirror.setCheckable(True)
        mirror.setChecked(battle.document.mirror)
        menu.addAction("Forces and the AI…", self._edit.trigger)

    def _offer(self, menu: QMenu, keyword: str, offered: Mapping[str, Any], current: Any) -> None:
        for name, value in offered.items():
            action = menu.addAction(without_mnemonics(name), partial(self._vary, **{keyword: value}))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _ask_for_densities(self, battle: Battle) -> None:
        now = str(density_written(battle.densities))
        typed, is_given = QInputDialog.getText(self, "Densities", _ASKING, text=now)
        if is_given:
            self._vary(density=typed)

    def _vary(self, **variation: Any) -> None:
        with self._workspace.reporting():
            self._workspace.scenarios.vary(**variation)
