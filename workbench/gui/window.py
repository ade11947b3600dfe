"""The main window: it makes the panels, and lays them out."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QTabWidget, QToolBar, QWidget

from simcore.errors import RingsideError
from workbench.gui import layout
from workbench.gui.actions import Actions
from workbench.gui.arena.view import Arena
from workbench.gui.claims import claim_settings
from workbench.gui.coach.panel import CoachDock
from workbench.gui.debugger.watch_list import WatchList
from workbench.gui.debugger.why import Why
from workbench.gui.debugger.why_dock import WhyDock
from workbench.gui.editor.tabs import Editor
from workbench.gui.event_log import EventLog
from workbench.gui.events_dock import EventsDock
from workbench.gui.file_commands import FileCommands
from workbench.gui.game_dock import GameDock
from workbench.gui.harm_table import HarmTable
from workbench.gui.help import Help
from workbench.gui.inspector import Inspector
from workbench.gui.jobs import Jobs
from workbench.gui.keyboard import Keyboard
from workbench.gui.lab.field_menu import FieldMenu
from workbench.gui.lab.strip import VerdictPanel
from workbench.gui.library import BotList, RunList
from workbench.gui.look import ICONS, Look
from workbench.gui.matchup_bar import MatchupBar
from workbench.gui.notices import Errors, News
from workbench.gui.pages import Pages
from workbench.gui.state import session
from workbench.gui.state.coach import Coach
from workbench.gui.state.documents import is_battlefield
from workbench.gui.state.hand import Hand
from workbench.gui.state.playhead import Playhead
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.summary_dock import SummaryDock
from workbench.gui.telemetry.panel import Telemetry
from workbench.gui.timeline.transport import Timeline
from workbench.gui.what_if.branch_list import BranchList
from workbench.gui.what_if.pad import Pad
from workbench.gui.what_if.situation import Situation
from workbench.gui.widgets import Dock, Panel, button, column, menu_button

BRANCHES_HEIGHT = 140


class Window(QMainWindow):
    # What the table of actions works through.
    workspace: Workspace
    playhead: Playhead
    jobs: Jobs
    look: Look
    keyboard: Keyboard
    files: FileCommands
    matchup_bar: MatchupBar
    editor: Editor
    arena: Arena
    help: Help
    hand: Hand
    coach: Coach
    watches: WatchList
    situation: Situation
    inspector: Inspector
    timeline: Timeline
    docks: dict[str, Dock]
    events_dock: EventsDock
    why_dock: WhyDock
    summary: SummaryDock
    pages: Pages
    verdict: VerdictPanel
    field_menu: FieldMenu
    centre: QBoxLayout
    fight: tuple[QWidget, ...]
    """What only the Fight page has, apart from docks."""

    def __init__(self, paths: list[Path]) -> None:
        super().__init__()
        settings_file, self._claim = claim_settings()
        settings, trouble = settings_file.load()
        self.jobs = Jobs(self)
        self.workspace = workspace = Workspace(self.jobs, settings_file, settings)
        self.playhead = workspace.stage.playhead
        self.look = Look(self, settings.theme)
        self.keyboard = Keyboard(self, self.look)
        self.files = FileCommands(self, workspace, self.look)
        self.hand, self.coach = Hand(workspace), Coach(workspace)
        self.pages = Pages(self)
        self.commands = Actions(self)
        self._make_panels()
        self.news, self.errors = News(self, workspace, self.look), Errors(self, workspace, self.look)
        self.help = Help(self)
        self._must_close = False
        self.setWindowIcon(QIcon(str(ICONS / "ringside.svg")))
        self.setAcceptDrops(True)
        self._restore_layout()
        self._observe()
        if trouble:
            workspace.noticed.emit(trouble, Tone.ERROR)
        battlefields = list(filter(is_battlefield, paths))
        session.begin(workspace, [path for path in paths if path not in battlefields])
        self.arena.setFocus()
        self._battlefields_due = battlefields

    def reset_layout(self) -> None:
        docks = self.docks
        self.events_dock.show_log()
        self.why_dock.shrink()
        layout.place(self, docks)
        for name, dock in docks.items():
            dock.setVisible(name not in ("Coach", "Summary", "Game"))
        self.game_dock.arrange()
        docks["Branches"].setVisible(bool(self.workspace.branches.listed))
        layout.share_out(self)

    def refresh(self) -> None:
        """Its commands and its title."""
        self.commands.refresh()
        if self.pages.fight_layout is None:
            self.game_dock.follow()
        current, terrain = self.workspace.documents.current, self.pages.terrain
        name = current and f"{current.label}{' •' * current.dirty}"
        name = terrain.table.title if terrain and self.pages.is_on_terrain else name
        self.setWindowTitle(f"{name} – Ringside" if name else "Ringside")

    def show_coach(self) -> None:
        self.coach_dock.show()
        self.coach_dock.raise_()

    def show(self) -> None:
        """A floating panel that is on screen before its window would end up behind it."""
        floating = [dock for dock in self.docks.values() if dock.isFloating() and not dock.isHidden()]
        for dock in floating:
            dock.hide()
        super().show()
        for dock in floating:
            dock.show()
        while self._battlefields_due:  # Only now has the fight a layout to come back to.
            self.workspace.open(self._battlefields_due.pop(0))

    def close_now(self) -> None:
        """Ask nothing. Unsaved text is kept for the next start."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._must_close and not self.files.settle_all():
            event.ignore()
            return
        self._must_close = True
        self.playhead.pause()
        if self.events_dock.lenders or self.why_dock.is_tall:  # Or they would be remembered as closed.
            self.pages.show_fight()
            self.events_dock.show_log()
            self.why_dock.shrink()
        settings = self.workspace.settings
        docks = self.pages.fight_layout or self.saveState()
        settings.geometry, settings.docks = bytes(self.saveGeometry().data()), bytes(docks.data())
        self.hide()
        self.situation.hide()
        self.jobs.close()
        with suppress(RingsideError):  # A home that cannot be written must not keep the window open.
            self.workspace.settings_file.write(session.remember(self.workspace))
        self._claim.unlock()
        event.accept()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workspace.files_changed.emit()  # The user may have been at a terminal.
        super().changeEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self.keyboard.to_control(1 if forwards else -1) or super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.pages.show_fight()
        self.workspace.open(*(Path(url.toLocalFile()) for url in event.mimeData().urls()))

    def _make_panels(self) -> None:
        workspace, look, commands = self.workspace, self.look, self.commands
        self.matchup_bar = MatchupBar(workspace, look, self.jobs, commands)
        self.arena = Arena(workspace, look, commands)
        self.bots, self.runs = BotList(workspace, look), RunList(workspace, look, self.files)
        self.field_menu = FieldMenu(workspace, self)
        commands.menus["&Lab"].insertMenu(commands["cluster"], self.field_menu)
        self.verdict = VerdictPanel(workspace, look, commands, self.field_menu)
        self.editor = Editor(workspace, look, self.files.close, self.verdict)
        self.inspector, self.events = Inspector(workspace, look), EventLog(workspace.stage, look)
        self.harm = HarmTable(workspace.stage, look)
        self.events_dock = EventsDock(self.events, self.harm)
        self.telemetry, self.timeline = Telemetry(workspace, look), Timeline(workspace, look, commands)
        self.why, self.watches = Why(workspace, look), WatchList(workspace, look)
        self.branches, self.pad = BranchList(workspace, look), Pad(workspace, self.hand, look)
        self.situation = Situation(self, workspace, look)
        self.what_if = menu_button(commands.menus["What &if"], "Branch the match from here")
        self.what_if.setText("What if…")
        self.what_if.setObjectName("link")
        self.coach_dock = CoachDock(workspace, self.coach, look, commands)
        self.summary = SummaryDock(workspace, look)
        self.game_dock = GameDock(workspace.stage, look)
        hits = button(commands["previous_hit"]), button(commands["next_hit"])
        self.why_dock = WhyDock(self.why, self.what_if, commands["tall_why"])
        docks = (
            Dock("Bots", self.bots, button(commands["new"]), button(commands["open"])),
            Dock("Runs", self.runs),
            Dock("Editor", self.editor, header=self.editor.tabs),
            Dock("Branches", self.branches, button(commands["keep_branch"])),
            Dock("Watches", self.watches, *hits, header=self.watches.header),
            Dock("Inspector", self.inspector),
            self.why_dock,
            self.events_dock,
            Dock("Telemetry", self.telemetry, header=self.telemetry.header),
            self.coach_dock,
            self.summary,
            self.game_dock,
        )
        self.docks = {dock.objectName(): dock for dock in docks}
        self.centre = column(self.arena, self.pad)
        self.centre.setStretch(0, 1)
        self.setCentralWidget(Panel(self.centre))
        self.setDockNestingEnabled(True)
        self.setTabPosition(Qt.DockWidgetArea.BottomDockWidgetArea, QTabWidget.TabPosition.North)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._add_bar("Matchup", self.matchup_bar, Qt.ToolBarArea.TopToolBarArea)
        self.fight = self.arena, self._add_bar("Timeline", self.timeline, Qt.ToolBarArea.BottomToolBarArea)
        view = commands.menus["&View"]
        view.insertMenu(commands["follow"], self.arena.overlay_menu)
        view.addMenu("Panels").addActions([dock.toggleViewAction() for dock in docks])

    def _add_bar(self, name: str, content: QWidget, area: Qt.ToolBarArea) -> QToolBar:
        bar = QToolBar(name, self, movable=False)
        bar.setObjectName(name)
        bar.addWidget(content)
        bar.layout().setContentsMargins(0, 0, 0, 0)  # type: ignore[union-attr]
        self.addToolBar(area, bar)
        return bar

    def _restore_layout(self) -> None:
        settings = self.workspace.settings
        layout.restore(self, settings.geometry, settings.docks)
        for name in ("Branches", "Coach", "Summary", "Game"):  # What they showed is not kept.
            self.docks[name].hide()
        self.errors.dismiss()

    def _observe(self) -> None:
        workspace = self.workspace
        for signal in (
            workspace.stage.replay_changed,
            workspace.documents.tabs_changed,
            workspace.files_changed,
            workspace.matchup_changed,
            workspace.edited,
            self.playhead.changed,
            self.arena.camera.changed,
            self.hand.changed,
            self.coach.changed,
            workspace.stage.ghost_changed,
            workspace.branches.changed,
            workspace.debugger.hits_changed,
            workspace.debugger.changed,
            workspace.lab.worth.changed,
        ):
            signal.connect(self.refresh)
        self.jobs.changed.connect(self.refresh)
        self.events_dock.tabs.currentChanged.connect(self.refresh)
        self.events_dock.toggleViewAction().toggled.connect(self.refresh)
        workspace.branches.first_made.connect(self._show_branches)
        for signal in (
            workspace.edited,
            workspace.matchup_changed,
            workspace.lab.field.changed,
            self.look.chosen,
        ):
            signal.connect(self._autosave)
        self.look.changed.connect(self._restyle)
        self._restyle()

    def _show_branches(self) -> None:
        self.docks["Branches"].show()
        if not self.docks["Branches"].isFloating():
            self.resizeDocks([self.docks["Branches"]], [BRANCHES_HEIGHT], Qt.Orientation.Vertical)

    def _restyle(self) -> None:
        self.commands.restyle()
        self.timeline.show_playing()

    def _autosave(self) -> None:
        self.workspace.settings.theme = self.look.choice
        session.autosave(self.workspace)
