"""In the matchup bar: where the match is played."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from simcore.variations import VARIED
from workbench.gui.look import Look
from workbench.gui.state.scenario_file import ScenarioFile, is_bundled_scenario, scenario_label
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import tip

WIDEST, NARROWEST, LIST_WIDTH = 200, 120, 224
TRIMMINGS = 60
"""The icon, the arrow and the padding."""


class ScenarioPicker(QComboBox):
    def __init__(self, workspace: Workspace, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__(maxVisibleItems=24)
        self._workspace, self._look = workspace, look
        self._commands = {
            "Open…": (actions["open_scenario"], "folder-open-outline"),
            "Edit…": (actions["edit_scenario"], "pencil-outline"),
        }
        self._choices: dict[int, ScenarioFile | Path | QAction] = {}
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(NARROWEST)
        self.setIconSize(QSize(16, 16))
        self.view().setMinimumWidth(LIST_WIDTH)
        self.activated.connect(self._take)

    def sizeHint(self) -> QSize:
        """For the one in play, not for the longest on offer."""
        wanted = self.fontMetrics().horizontalAdvance(self.currentText()) + TRIMMINGS
        return QSize(min(max(wanted, NARROWEST), WIDEST), super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long name loses its middle, so that the mark of unsaved changes stays."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - TRIMMINGS + 2
        text, metrics = self.currentText(), self.fontMetrics()
        if metrics.horizontalAdvance(text) > room:
            text = text.removesuffix(VARIED)  # The button beside it says how.
        option.currentText = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def refresh(self) -> None:
        current = self._workspace.scenarios.current
        self.setVisible(current is not None)
        if current is None:
            return
        self.clear()
        self._choices.clear()
        offered = self._workspace.scenarios.offered
        for wanted in (True, False):
            if group := [each for each in offered if _is_bundled(each) == wanted]:
                for choice in group:
                    self._offer(choice, _label(choice), "map-outline")
                self.insertSeparator(self.count())
        for title, (action, icon) in self._commands.items():
            self._offer(action, title, icon)
        self.setCurrentIndex(next((row for row, each in self._choices.items() if each is current), -1))
        self.updateGeometry()
        plan = None if current.mistakes else current.game.plan(current.scenario)
        lines = (plan.title, plan.about) if plan else current.mistakes
        self.setToolTip(tip("\n".join(filter(None, (*lines, current.whereabouts)))))

    def _offer(self, choice: ScenarioFile | Path | QAction, title: str, icon: str) -> None:
        self._choices[self.count()] = choice
        self.addItem(self._look.theme.icon(icon), title)

    def _take(self, row: int) -> None:
        choice, scenarios = self._choices[row], self._workspace.scenarios
        self.refresh()  # After a command or a failure, it shows the scenario in play.
        if isinstance(choice, QAction):
            choice.trigger()
            return
        self._workspace.trying.emit()
        with self._workspace.reporting():
            if isinstance(choice, Path):
                scenarios.open(choice)
            elif choice.path:
                scenarios.open(choice.path)  # Its file may have changed since it was last played.
            else:
                scenarios.choose(choice)


def _is_bundled(choice: ScenarioFile | Path) -> bool:
    path = choice if isinstance(choice, Path) else choice.path
    return path is not None and is_bundled_scenario(path)


def _label(choice: ScenarioFile | Path) -> str:
    if isinstance(choice, Path):
        return scenario_label(choice)
    is_from_replay = choice.borrowed and not choice.path and not choice.is_variant
    return choice.label + " (replay)" * is_from_replay + " •" * choice.dirty
