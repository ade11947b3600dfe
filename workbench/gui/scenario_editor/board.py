"""What a game supplies to the scenario editor.

That is a package `workbench.gui.games.<game>_scenarios` with `TOOLS`, whose module `board` has a `Board`.
Where the game can vary a scenario, its module `quick` has a `Quick` for the matchup bar.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from psygnal import SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from simcore.game import Game
from workbench.gui.look import Look
from workbench.gui.state.workspace import Workspace

Change: TypeAlias = Callable[[Callable[[], str], str], None]
"""Given what makes the new text, and a gesture as `ScenarioFile.become` takes it. It tells any error."""


class Tool(NamedTuple):
    """It becomes an entry of the Scenario menu, and with an icon a button as well."""

    id: str
    title: str
    keys: tuple[str, ...] = ()
    icon: str = ""
    label: str = ""
    is_switch: bool = False


class Board(Protocol):
    """It shows a text as shapes, and asks for changes to it. The editor keeps the text and its undo."""

    def __init__(self, look: Look, change: Change, workspace: Workspace) -> None: ...

    @property
    def widget(self) -> QWidget: ...

    @property
    def changed(self) -> SignalInstance:
        """Its warnings, or what its tools can do."""

    @property
    def warnings(self) -> Sequence[str]:
        """Of what can be played, but is unlikely to be meant."""

    def take(self, text: str, *, is_another: bool) -> None: ...

    def use(self, tool: str) -> None: ...

    def can_use(self, tool: str) -> bool: ...

    def is_on(self, tool: str) -> bool: ...


class Quick(Protocol):
    """A widget that shows the keywords of a `Variation`, and changes them through the workspace."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None: ...

    def refresh(self) -> None: ...


def quick_for(game: Game, workspace: Workspace, actions: Mapping[str, QAction]) -> Any:
    return importlib.import_module(f"{_package(game)}.quick").Quick(workspace, actions)


def tools_of(game: Game) -> Sequence[Sequence[Tool]]:
    """In groups."""
    return importlib.import_module(_package(game)).TOOLS if game.scenarios else ()


def board_for(game: Game, look: Look, change: Change, workspace: Workspace) -> Board:
    board: Board = importlib.import_module(f"{_package(game)}.board").Board(look, change, workspace)
    return board


def action_id(game: Game, tool: Tool) -> str:
    return f"{game.name} {tool.id}"


def _package(game: Game) -> str:
    return f"workbench.gui.games.{game.name}_scenarios"
