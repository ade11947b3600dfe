"""The Help menu."""

from workbench.gui.actions.action import Action, Menu

HELP: Menu = (
    Action("keys", "Keys and mouse", lambda w: w.help.show_keys(), ("Ctrl+K",)),
    Action("about", "About Ringside", lambda w: w.help.show_about()),
)
