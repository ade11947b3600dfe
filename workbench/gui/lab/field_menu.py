"""The button that chooses the field."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.gui.state.documents import is_bundled, label_of
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import menu_button, without_mnemonics


class FieldMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("Field", parent)
        self._workspace, self._field = workspace, workspace.lab.field
        self.aboutToShow.connect(self._fill)

    def button(self) -> QToolButton:
        made = menu_button(self, "Choose the opponents")
        made.setObjectName("link")
        made.setText("Field…")
        return made

    def _fill(self) -> None:
        self.clear()
        chosen, offered = self._field.chosen, self._field.offered
        for group in ([path for path in offered if is_bundled(path) == wanted] for wanted in (True, False)):
            for path in group:
                action = self.addAction(without_mnemonics(label_of(path)))
                action.setCheckable(True)
                action.setChecked(path in chosen)
                action.triggered.connect(partial(self._toggle, path))
            self.addSeparator()
        self.addAction("Just the bundled bots").triggered.connect(lambda: self._field.reset())

    def _toggle(self, path: Path, checked: bool = False) -> None:
        with self._workspace.reporting():
            self._field.toggle(path)
