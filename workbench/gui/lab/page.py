"""The Lab page, and going between it, the scenario editor and the fight."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import (
    QDockWidget,
    QInputDialog,
    QStackedWidget,
    QTabBar,
    QToolBar,
    QToolButton,
    QWidget,
)

from simcore.game import Game
from workbench.gui.lab.comparing import CompareTab
from workbench.gui.lab.tournament import TournamentTab
from workbench.gui.lab.tuning import TuneTab
from workbench.gui.look import UNIT
from workbench.gui.scenario_editor.panel import ScenarioEditor
from workbench.gui.widgets import STRETCH, TITLE_HEIGHT, Panel, column, row, tip

if TYPE_CHECKING:
    from workbench.gui.window import Window

SCENARIO_SHARE = 0.64
"""Of the window's width."""
_ASKING = """The address of a Dask scheduler that you trust, such as tcp://host:8786.
Leave it empty to play on this computer."""


class LabPage(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._workspace = workspace = window.workspace
        look = window.look
        self.tournament, self.compare = TournamentTab(workspace, look), CompareTab(workspace, look)
        self.tune = TuneTab(workspace, look, lambda text: window.editor.code.become(text))
        self.tabs, self._pages = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setObjectName("experiments")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setFixedHeight(TITLE_HEIGHT)
        for title, tab in {"Tournament": self.tournament, "Compare": self.compare, "Tune": self.tune}.items():
            self.tabs.addTab(title)
            self._pages.addWidget(tab)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.cluster, self.field = QToolButton(), window.field_menu.button()
        self.cluster.setObjectName("link")
        self.cluster.clicked.connect(window.commands["cluster"].trigger)
        head = row(self.tabs, STRETCH, self.field, self.cluster, margins=(0, 0, UNIT, 0), spacing=0)
        self.setLayout(column(head, self._pages))
        workspace.lab.field.changed.connect(self._name_cluster)
        self._name_cluster()

    def bring_up(self, name: str) -> CompareTab | TournamentTab | TuneTab:
        tab: CompareTab | TournamentTab | TuneTab = getattr(self, name)
        self.tabs.setCurrentIndex(self._pages.indexOf(tab))
        return tab

    def _name_cluster(self) -> None:
        address = self._workspace.settings.scheduler
        self.cluster.setText("On a cluster…" if address else "On this computer…")
        self.cluster.setToolTip(tip(address or "Where the matches are played"))


class Pages:
    """The Lab takes the room of all but the editor, and a scenario that of all but the match."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.lab: LabPage | None = None
        self.fight_layout: QByteArray | None = None
        """While another page is on show."""
        self.scenario: ScenarioEditor | None = None
        """While it is on show."""
        self._scenario_docks: dict[Game, tuple[QDockWidget, ScenarioEditor]] = {}
        window.workspace.matchup_changed.connect(self._follow_game)
        window.workspace.lab.watching.connect(self.show_fight)

    @property
    def is_on_lab(self) -> bool:
        return self.fight_layout is not None and self.scenario is None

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

    def show_lab(self) -> LabPage:
        if self.scenario:
            self.show_fight()
        window, editor = self._window, self._window.docks["Editor"]
        if self.lab is None:
            self.lab = LabPage(window)
            window.centre.addWidget(self.lab, 1)
        if not self.is_on_lab:
            window.help.close_manual()
            window.playhead.pause()
            window.hand.let_go()
            self.fight_layout, width = window.saveState(), editor.width()
            for part in (*(dock for dock in window.docks.values() if dock is not editor), *window.fight):
                part.hide()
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
            window.arena.show()
            window.centre.activate()  # Or the Lab's least width would squeeze the docks.
            bars = {bar: bar.isHidden() for bar in window.findChildren(QToolBar) if bar not in window.fight}
            window.restoreState(layout)
            for part, is_hidden in (dict.fromkeys(window.fight, False) | bars).items():
                part.setHidden(is_hidden)  # A message or the walkthrough may have come or gone since.
            window.commands.refresh()

    def choose_cluster(self) -> None:
        workspace = self._window.workspace
        address, given = QInputDialog.getText(
            self._window, "Cluster", _ASKING, text=workspace.settings.scheduler
        )
        if given:
            workspace.settings.scheduler = address.strip()
            workspace.lab.field.changed.emit()
