"""The matchup's scenario, on its game's board and as text, over a list of what is wrong with it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from simcore.game import Game
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.scenario_editor.board import action_id, board_for, tools_of
from workbench.gui.scenario_editor.text import TomlText
from workbench.gui.state import outside
from workbench.gui.state.scenario_file import ScenarioFile
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, TITLE_HEIGHT, Panel, button, column, label, row, tip

FINDINGS_HEIGHT = 52
"""Fixed, so that the board does not shift under a drag."""


class ScenarioEditor(Panel):
    def __init__(self, game: Game, workspace: Workspace, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.game, self._workspace, self._look = game, workspace, look
        self._shown: ScenarioFile | None = None
        self.board, self.toml = board_for(game, look, self._change, workspace), TomlText(look)
        self.toml.textChanged.connect(lambda: self._change(lambda: self.toml.text, "typing"))
        self.tabs, self._pages = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setObjectName("experiments")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setFixedHeight(TITLE_HEIGHT)
        for title, page in {
            "Map": Panel(column(self._tool_bar(actions), self.board.widget)),
            "TOML": self.toml,
        }.items():
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._turn_to)
        self.title = label(style="muted")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.save, self.done = QPushButton("Save"), QPushButton("Done")
        for made, name, hint in (
            (self.save, "save", "Save the scenario"),
            (self.done, "fight", "Back to the bots"),
        ):
            made.setObjectName("compact")
            made.setToolTip(hint)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            made.clicked.connect(actions[name].trigger)
        head = row(self.tabs, self.title, self.save, self.done, margins=(0, 0, UNIT // 2, 0))
        head.setStretch(1, 1)
        self.findings = QListWidget()
        self.findings.setObjectName("problems")
        self.findings.setFont(text_font(SMALL_SIZE + 1))
        self.findings.setFixedHeight(FINDINGS_HEIGHT)
        self.findings.setWordWrap(True)
        self.findings.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.findings.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.findings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.findings.clicked.connect(self._find)
        self.findings.activated.connect(self._find)
        self.setLayout(column(head, self._banner(), self._pages, self.findings))
        for signal in (workspace.matchup_changed, workspace.edited, look.changed):
            signal.connect(self.refresh)
        self.board.changed.connect(self._list_findings)

    @property
    def file(self) -> ScenarioFile:
        assert self._shown is not None, "it is refreshed before it is shown"
        return self._shown

    @property
    def is_on_text(self) -> bool:
        return self._pages.currentWidget() is self.toml

    def toggle_text(self) -> None:
        self.tabs.setCurrentIndex(not self.is_on_text)

    def take_focus(self) -> None:
        (self.toml if self.is_on_text else self.board.widget).setFocus()

    def refresh(self) -> None:
        file = self._workspace.scenarios.current
        if file is None or file.game is not self.game:
            return
        is_another, self._shown = file is not self._shown, file
        self.toml.take(file.text)
        self.board.take(file.text, is_another=is_another)
        note = f"  ·  {file.whereabouts}" * file.borrowed
        self.title.setText(f"{file.label}{' •' * file.dirty}{note}")
        self.title.setToolTip(tip(file.whereabouts))
        self.banner.setVisible(file.theirs is not None)
        self._conflict.setText(f"Another program has changed {file.file}, and so have you.")
        self._list_findings()

    def _tool_bar(self, actions: Mapping[str, QAction]) -> QWidget:
        rows = []
        for group in tools_of(self.game):
            shown = {tool: actions[action_id(self.game, tool)] for tool in group if tool.icon}
            for tool, action in shown.items():
                action.setIconText(tool.label)
            rows.append(
                row(
                    *(button(action, with_text=bool(tool.label)) for tool, action in shown.items()), spacing=2
                )
            )
        history = row(button(actions["undo"]), button(actions["redo"]), spacing=2)
        bar = Panel(row(*rows, STRETCH, history, margins=(UNIT // 2,) * 4, spacing=2 * UNIT))
        bar.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return bar

    def _banner(self) -> QFrame:
        self.banner, self._conflict = QFrame(), label()
        self.banner.setObjectName("banner")
        self._conflict.setWordWrap(True)
        self.keep_mine, self.take_theirs = QPushButton("Keep mine"), QPushButton("Take theirs")
        self.keep_mine.clicked.connect(lambda: outside.keep_mine(self._workspace, self.file))
        self.take_theirs.clicked.connect(lambda: outside.take_theirs(self._workspace, self.file))
        layout = row(self._conflict, self.keep_mine, self.take_theirs, margins=(UNIT + 4, 4, UNIT, 4))
        layout.setStretch(0, 1)
        self.banner.setLayout(layout)
        return self.banner

    def _turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self.take_focus()
        self.board.changed.emit()

    def _change(self, make: Callable[[], str], gesture: str) -> None:
        self._workspace.trying.emit()
        with self._workspace.reporting():
            self._workspace.scenarios.edit(self.file, make(), gesture)
        self.refresh()  # What was refused goes back.

    def _list_findings(self) -> None:
        if self._shown is None:
            return
        prefix = f"{self.file.scenario.file}: error: "
        rows = [(each.removeprefix(prefix), "close-circle", "error") for each in self.file.mistakes]
        rows += [(each, "alert", "warning") for each in self.board.warnings]
        self.findings.clear()
        for text, icon, colour in rows or [("No problems", "check", "good")]:
            self.findings.addItem(QListWidgetItem(self._look.theme.icon(icon, colour), text))

    def _find(self, index: QModelIndex) -> None:
        if index.row() < len(self.file.mistakes):
            self.tabs.setCurrentIndex(self._pages.indexOf(self.toml))
            self.toml.find_mistake(index.data())
