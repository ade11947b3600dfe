"""The Lab menu."""

from typing import TYPE_CHECKING

from workbench.gui import share_commands
from workbench.gui.actions.action import SEPARATOR, Action, Menu, with_tab

if TYPE_CHECKING:
    from workbench.gui.window import Window


def _experiment(id: str, title: str, *keys: str) -> Action:
    return with_tab(id, title, lambda w: w.pages.show_lab().bring_up(id).begin(), *keys)


def _toggle_ladder(w: "Window") -> None:
    w.verdict.strip.toggle()


LAB: Menu = (
    Action(
        "fight",
        "Fight",
        lambda w: w.pages.show_fight(),
        ("Ctrl+1",),
        checked=lambda w: w.pages.fight_layout is None,
    ),
    Action("lab", "Lab", lambda w: w.pages.show_lab(), ("Ctrl+2",), checked=lambda w: w.pages.is_on_lab),
    SEPARATOR,
    _experiment("tournament", "Play a tournament"),
    Action(
        "export_tournament",
        "Export the tournament as HTML…",
        share_commands.export_tournament,
        enabled=lambda w: w.workspace.lab.tournament.found,
        short="Export report…",
    ),
    _experiment("compare", "Compare"),
    _experiment("tune", "Tune"),
    with_tab("weigh", "Weigh the lines", lambda w: w.workspace.lab.weigh(), "Ctrl+Shift+L"),
    Action(
        "no_worth",
        "Hide the lines' worth",
        lambda w: w.workspace.lab.worth.clear(),
        enabled=lambda w: w.workspace.lab.worth.found,
    ),
    SEPARATOR,
    Action(
        "live_verdict",
        "Live verdict",
        lambda w: w.workspace.lab.verdict.toggle(),
        checked=lambda w: w.workspace.lab.verdict.is_on,
    ),
    Action(
        "ladder",
        "Open or close the ladder",
        _toggle_ladder,
        ("Ctrl+L",),
        enabled=lambda w: w.workspace.lab.verdict.is_on and w.workspace.documents.current,
    ),
    Action("cluster", "Play on a cluster…", lambda w: w.pages.choose_cluster()),
)
