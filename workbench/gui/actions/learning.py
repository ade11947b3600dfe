"""The Help menu."""

from workbench.gui.actions.action import SEPARATOR, Action, Menu


def _turn(id: str, title: str, step: int, keys: str, icon: str) -> Action:
    return Action(id, title, lambda w: w.help.turn(step), (keys,), icon, lambda w: w.help.can_turn(step))


HELP: Menu = (
    Action("palette", "Command palette…", lambda w: w.help.show_palette(), ("Ctrl+Shift+P",)),
    SEPARATOR,
    Action("manual", "Manual, at this word", lambda w: w.help.explain(), ("F1",)),
    Action("search_manual", "Search the manual…", lambda w: w.help.search_manual(), ("Shift+F1",)),
    _turn("manual_back", "Back in the manual", -1, "Alt+Left", "arrow-left"),
    _turn("manual_forward", "Forward in the manual", 1, "Alt+Right", "arrow-right"),
    SEPARATOR,
    Action("walkthrough", "Walkthrough: a first win", lambda w: w.help.start_walkthrough()),
    Action("keys", "Keys and mouse", lambda w: w.help.show_keys(), ("Ctrl+K",)),
    Action("about", "About Ringside", lambda w: w.help.show_about()),
)
