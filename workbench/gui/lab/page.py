"""The Lab page."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QStackedWidget,
    QTabBar,
    QToolButton,
)

from workbench.gui.lab.comparing import CompareTab
from workbench.gui.lab.tournament import TournamentTab
from workbench.gui.lab.tuning import TuneTab
from workbench.gui.look import UNIT
from workbench.gui.widgets import STRETCH, TITLE_HEIGHT, Panel, column, row, tip

if TYPE_CHECKING:
    from workbench.gui.window import Window


class LabPage(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._workspace = workspace = window.workspace
        look = window.look
        self.tournament = TournamentTab(workspace, look, window.commands["export_tournament"])
        self.compare = CompareTab(workspace, look)
        self.tune = TuneTab(workspace, look, lambda text: window.editor.code.become(text))
        self.tabs, self._pages = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setObjectName("experiments")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
