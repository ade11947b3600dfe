"""The Terrain page: its three columns, its tools in the top bar, and its files."""

import random
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QScrollArea, QSizePolicy, QStackedWidget, QTabBar, QWidget

from simcore import folders
from simcore.files import make_folder, unused_path
from simcore.variations import varying_game
from workbench.gui.actions.terrain import OVERLAY_ACTIONS
from workbench.gui.look import UNIT
from workbench.gui.state import session
from workbench.gui.state.survey import Survey, Tool
from workbench.gui.state.table import Table
from workbench.gui.terrain.box import Box
from workbench.gui.terrain.canvas import Canvas
from workbench.gui.terrain.checks import Others, PathPanel, SightPanel
from workbench.gui.terrain.generator import Generator
from workbench.gui.widgets import TITLE_HEIGHT, Panel, button, column, label, row

if TYPE_CHECKING:
    from workbench.gui.window import Window

GENERATOR_WIDTH, TOOLS_WIDTH = 276, 312
DRAWN_SEEDS = 100_000
SETTINGS_KEY = "terrain"
"""Among the games' overlays."""


class TerrainPage(Panel):
    # What the table of actions works through.
    table: Table
    survey: Survey
    canvas: Canvas

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, workspace, look, actions = window, window.workspace, window.look, window.commands
        self.table = Table(workspace)
        self.survey = Survey(workspace, self.table)
        self.canvas = Canvas(workspace, self.table, self.survey, look)
        self.generator, self.box = Generator(workspace, self.table, actions), Box(self.table, actions)
        self.path, self.sight = PathPanel(self.survey, look), SightPanel(self.survey)
        self.others, self.tabs, self._panels = Others(self.survey, actions), QTabBar(), QStackedWidget()
        self.tabs.setObjectName("experiments")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setFixedHeight(TITLE_HEIGHT)
        for tool, panel in zip(Tool, (self.box, self.path, self.sight), strict=True):
            self.tabs.addTab(tool.value)
            self._panels.addWidget(panel)
        self.tabs.currentChanged.connect(self._take_tool)
        tools = Panel(column(self.tabs, self._panels, self.others))
        tools.setFixedWidth(TOOLS_WIDTH)
        layout = row(_scrolling(self.generator), self.canvas, tools, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.title = label(style="muted")
        self.bar = self._make_bar()
        self._commands_state: object = None
        self.box.list.itemClicked.connect(lambda: self.canvas.setFocus())
        self.box.list.itemActivated.connect(lambda: self.canvas.setFocus())
        self.table.changed.connect(self._keep)
        for signal in (self.table.controls_changed, self.survey.changed):
            signal.connect(self._refresh)
        self._show_overlays()
        self._refresh()
        self.survey.load()

    def use(self, tool: str) -> None:
        self.tabs.setCurrentIndex(list(Tool).index(Tool(tool)))

    def shows(self, overlay: str) -> bool:
        return self._window.workspace.settings.overlays.get(SETTINGS_KEY, {}).get(overlay, False)

    def toggle(self, overlay: str) -> None:
        self._window.workspace.settings.overlays.setdefault(SETTINGS_KEY, {})[overlay] = not self.shows(
            overlay
        )
        self._show_overlays()

    def draw_seed(self) -> None:
        self.table.generate(seed=random.randrange(DRAWN_SEEDS))

    def open(self) -> None:
        folder = self.table.now.path.parent if self.table.now.path else folders.battlefields()
        filters = "Battlefields (*.json *.json.gz);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open a battlefield", str(folder), filters)[0]:
            self.table.open(Path(name))

    def save(self) -> None:
        self.table.save(self.table.now.path) if self.table.now.path else self.save_as()

    def save_as(self) -> None:
        suggestion = self.table.now.path or self._suggestion(".json")
        if path := self._window.files.choose("Save the battlefield", suggestion, {".json": "Battlefield"}):
            self.table.save(path)

    def export(self) -> None:
        kinds = {".png": "PNG picture", ".svg": "SVG picture"}
        if path := self._window.files.choose("Export the map", self._suggestion(".png"), kinds):
            self.canvas.export(path)
            self._window.workspace.tell(f"Saved {path}")

    def fight(self) -> None:
        workspace = self._window.workspace
        self._window.pages.show_fight()
        workspace.switch_game(varying_game())
        with workspace.reporting():
            workspace.scenarios.vary(battlefield=self.table.field)

    def _suggestion(self, ending: str) -> Path:
        if path := self.table.now.path:
            return path.with_suffix(ending)
        make_folder(folders.battlefields())
        return unused_path(folders.battlefields(), self.table.field.stem, ending)

    def _make_bar(self) -> QWidget:
        actions, bar = self._window.commands, QWidget()
        groups = (("open_field", "save_field", "export_field"), ("undo", "redo"), tuple(OVERLAY_ACTIONS))
        rows = [
            row(*(button(actions[name], with_text=name not in groups[1]) for name in group), spacing=2)
            for group in groups
        ]
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(*rows, self.title, spacing=2 * UNIT)
        layout.setStretch(len(rows), 1)
        bar.setLayout(layout)
        return bar

    def _take_tool(self, place: int) -> None:
        self._panels.setCurrentIndex(place)
        self.table.select(None)
        self.survey.model = None
        self.survey.ask(tool=list(Tool)[place])
        self.canvas.setFocus()

    def _show_overlays(self) -> None:
        self.canvas.overlays = tuple(filter(self.shows, OVERLAY_ACTIONS.values()))
        self.canvas.update()

    def _keep(self) -> None:
        session.autosave(self._window.workspace)

    def _refresh(self) -> None:
        table, survey = self.table, self.survey
        state = (
            table.title,
            bool(table.past),
            bool(table.future),
            table.selected,
            survey.question.tool,
            survey.model,
        )
        if state != self._commands_state:  # It is not worth doing at every move of the mouse.
            self._commands_state = state
            self.title.setText(table.title)
            self.others.setVisible(survey.question.tool is not Tool.PIECES)
            self._window.refresh()


def _scrolling(panel: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(panel)
    area.setFixedWidth(GENERATOR_WIDTH)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
