"""Going between the fight, the Lab, the Terrain page and the scenario editor."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QInputDialog, QToolBar, QWidget

from simcore.game import Game
from workbench.gui.scenario_editor.panel import ScenarioEditor

if TYPE_CHECKING:  # Their libraries are not worth their time at start-up.
    from workbench.gui.lab.page import LabPage
    from workbench.gui.terrain.page import TerrainPage
    from workbench.gui.window import Window

SCENARIO_SHARE = 0.64
"""Of the window's width."""
_ASKING = """The address of a Dask scheduler that you trust, such as tcp://host:8786.
Leave it empty to play on this computer."""


class Pages:
    """The Lab takes the room of all but the editor, a scenario that of all but the match, and Terrain all."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.lab: LabPage | None = None
        self.terrain: TerrainPage | None = None
        self.is_on_terrain: bool = False
        self.fight_layout: QByteArray | None = None
        """While another page is on show."""
        self.scenario: ScenarioEditor | None = None
        """While it is on show."""
        self._scenario_docks: dict[Game, tuple[QDockWidget, ScenarioEditor]] = {}
        window.workspace.matchup_changed.connect(self._follow_game)
        window.workspace.lab.watching.connect(self.show_fight)
        window.workspace.battlefield_asked.connect(self._open_battlefield)

    @property
    def is_on_lab(self) -> bool:
        return self.fight_layout is not None and self.scenario is None and not self.is_on_terrain

    def show_terrain(self) -> "TerrainPage":
        from workbench.gui.terrain.page import TerrainPage

        window = self._window
        if self.terrain is None:
            self.terrain = TerrainPage(window)
            self.terrain.hide()
            window.centre.addWidget(self.terrain, 1)
        if not self.is_on_terrain:
            self.show_fight()
            self._leave_fight(*window.docks.values(), *window.fight)
            self.is_on_terrain = True
            window.matchup_bar.show_instead(self.terrain.bar)
            self.terrain.show()
            self.terrain.canvas.setFocus()
            self._announce()
        return self.terrain

    def _open_battlefield(self, path: Path) -> None:
        self.show_terrain().table.open(path)

    def _leave_fight(self, *hidden: QWidget) -> None:
        window = self._window
        window.help.close_manual()
        window.playhead.pause()
        window.hand.let_go()
        self.fight_layout = window.saveState()
        for part in hidden:
            part.hide()

    def show_scenario(self) -> None:
        window, game = self._window, self._window.workspace.matchup.game
        if self.scenario or not game.scenarios:
            return
        self.show_fight()
        window.help.close_manual()
        window.hand.let_go()
        self.fight_layout = window.saveState()
        dock, self.scenario = self._scenario_docks.get(game) or self._make_scenario_dock(game)
        for other in window.docks.values():
            other.hide()
        self.scenario.refresh()
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
        dock.show()
        window.resizeDocks([dock], [round(window.width() * SCENARIO_SHARE)], Qt.Orientation.Horizontal)
        self.scenario.take_focus()
        window.commands.refresh()

    def _make_scenario_dock(self, game: Game) -> tuple[QDockWidget, ScenarioEditor]:
        window = self._window
        dock, editor = (
            QDockWidget(window),
            ScenarioEditor(game, window.workspace, window.look, window.commands),
        )
        dock.setObjectName("Scenario")
        dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(editor)
        editor.board.changed.connect(self._refresh_commands)
        self._scenario_docks[game] = dock, editor
        return dock, editor

    def _refresh_commands(self) -> None:
        self._window.commands.refresh()

    def _follow_game(self) -> None:
        if self.scenario and self.scenario.game is not self._window.workspace.matchup.game:
            self.show_fight()

    def show_lab(self) -> "LabPage":
        from workbench.gui.lab.page import LabPage

        if not self.is_on_lab:
            self.show_fight()
        window, editor = self._window, self._window.docks["Editor"]
        if self.lab is None:
            self.lab = LabPage(window)
            window.centre.addWidget(self.lab, 1)
        if not self.is_on_lab:
            window.help.close_manual()
            width = editor.width()
            self._leave_fight(*(dock for dock in window.docks.values() if dock is not editor), *window.fight)
            # Showing lays the window out, and an editor that is wide for a moment cuts its problems short.
            window.resizeDocks([editor], [width], Qt.Orientation.Horizontal)
            self.lab.show()
            window.commands.refresh()
        return self.lab

    def show_fight(self) -> None:
        window, layout, self.fight_layout = self._window, self.fight_layout, None
        if layout is not None:
            window.help.close_manual()
            if self.scenario:
                window.removeDockWidget(self._scenario_docks[self.scenario.game][0])
                self.scenario = None
                window.arena.setFocus()
            if self.lab:
                self.lab.hide()
            if self.terrain and self.is_on_terrain:
                self.is_on_terrain = False
                self.terrain.hide()
                window.matchup_bar.show_instead(None)
                window.arena.setFocus()
            window.arena.show()
            window.centre.activate()  # Or the Lab's least width would squeeze the docks.
            bars = {bar: bar.isHidden() for bar in window.findChildren(QToolBar) if bar not in window.fight}
            window.restoreState(layout)
            for part, is_hidden in (dict.fromkeys(window.fight, False) | bars).items():
                part.setHidden(is_hidden)  # A message or the walkthrough may have come or gone since.
            self._announce()

    def _announce(self) -> None:
        if guide := self._window.help.guide:
            guide.refresh()
        self._window.refresh()

    def choose_cluster(self) -> None:
        workspace = self._window.workspace
        address, given = QInputDialog.getText(
            self._window, "Cluster", _ASKING, text=workspace.settings.scheduler
        )
        if given:
            workspace.settings.scheduler = address.strip()
            workspace.lab.field.changed.emit()
