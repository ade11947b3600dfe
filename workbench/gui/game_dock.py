"""A game's own panel and windows, as `workbench.gui.games.<game>_panels` declares them."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from simcore.game import Game
from workbench.gui.look import Look
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import TITLE_HEIGHT, Dock


class Panels(NamedTuple):
    """Classes are given as `module:name`, and imported when first needed."""

    title: str = ""
    panel: str = ""
    """A widget with a `header` widget, from the stage and the look."""
    windows: Mapping[str, str] = {}
    """By title: a dialog, from its parent, the stage and the look."""


def panels_of(game: Game) -> Panels:
    package = f"workbench.gui.games.{game.name}_panels"
    return importlib.import_module(package).PANELS if importlib.util.find_spec(package) else Panels()


def open_window(name: str, parent: QWidget, stage: Stage, look: Look) -> None:
    """Or raise it, if it is open."""
    kind: type[QDialog] = pkgutil.resolve_name(name)
    if (dialog := parent.findChild(kind)) is None:
        dialog = pkgutil.resolve_name(name)(parent, stage, look)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
    dialog.activateWindow()


class GameDock(Dock):
    """It comes and goes with the game on show."""

    def __init__(self, stage: Stage, look: Look) -> None:
        self._pages, self._headers = QStackedWidget(), QStackedWidget()
        self._headers.setFixedHeight(TITLE_HEIGHT)
        super().__init__("Game", self._pages, header=self._headers)
        self._stage, self._look = stage, look
        self._game: Game | None = None
        self._places: dict[Game, int] = {}
        self.toggleViewAction().setVisible(False)

    @property
    def panel(self) -> QWidget | None:
        return self._pages.currentWidget()

    def follow(self) -> None:
        if self._stage.replay and self._stage.replay.game is not self._game:
            self.arrange()

    def arrange(self) -> None:
        self._game = game = self._stage.replay.game if self._stage.replay else None
        title, panel, _ = panels_of(game) if game else Panels()
        self.toggleViewAction().setVisible(bool(panel))
        self.setVisible(bool(panel))
        if not game or not panel:
            return
        if game not in self._places:
            made = pkgutil.resolve_name(panel)(self._stage, self._look)
            self._places[game] = self._pages.addWidget(made)
            self._headers.addWidget(made.header)
        for stack in (self._pages, self._headers):
            stack.setCurrentIndex(self._places[game])
        self.setWindowTitle(title)
        self.raise_()
