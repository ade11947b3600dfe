"""The Scenario menu."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from simcore import registry
from simcore.game import Game
from workbench.gui.actions.action import SEPARATOR, Action, Menu
from workbench.gui.scenario_editor.board import Board, Tool, action_id, tools_of
from workbench.gui.state.scenario_file import ScenarioFile

if TYPE_CHECKING:
    from workbench.gui.window import Window


def _with_file(
    id: str, title: str, run: "Callable[[Window, ScenarioFile], object]", *, if_edited: bool = False
) -> Action:
    def enabled(w: "Window") -> bool:
        file = w.workspace.scenarios.current
        return file is not None and (file.is_edited or not if_edited)

    return Action(
        id, title, lambda w: (file := w.workspace.scenarios.current) and run(w, file), enabled=enabled
    )


def _tool(game: Game, tool: Tool) -> Action:
    def board(w: "Window") -> Board | None:
        editor = w.pages.scenario
        return editor.board if editor and editor.game is game and not editor.is_on_text else None

    return Action(
        action_id(game, tool),
        tool.title,
        lambda w: found.use(tool.id) if (found := board(w)) else None,
        tool.keys,
        tool.icon,
        lambda w: (found := board(w)) and found.can_use(tool.id),
        (lambda w: (found := board(w)) and found.is_on(tool.id)) if tool.is_switch else None,
    )


def _tools() -> Iterator[Action | None]:
    for game in registry.games().values():
        for group in tools_of(game):
            yield SEPARATOR
            yield from (_tool(game, tool) for tool in group)


SCENARIO: Menu = (
    Action("open_scenario", "Open a scenario…", lambda w: w.files.open_scenario()),
    Action(
        "edit_scenario",
        "Edit the scenario",
        lambda w: w.pages.show_scenario(),
        ("Ctrl+4",),
        enabled=lambda w: w.workspace.scenarios.current,
    ),
    Action(
        "scenario_text",
        "Switch map and TOML",
        lambda w: w.pages.scenario.toggle_text() if w.pages.scenario else None,
        ("Ctrl+U",),
        enabled=lambda w: w.pages.scenario,
    ),
    _with_file("save_scenario", "Save the scenario", lambda w, file: w.files.save_scenario(file)),
    _with_file("save_scenario_as", "Save the scenario as…", lambda w, file: w.files.save_scenario_as(file)),
    _with_file(
        "revert_scenario",
        "Revert the scenario",
        lambda w, file: w.workspace.scenarios.revert(file),
        if_edited=True,
    ),
    *_tools(),
)
