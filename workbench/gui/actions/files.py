"""The File menu."""

from typing import TYPE_CHECKING

from workbench.gui import share_commands
from workbench.gui.actions.action import SEPARATOR, Action, Menu, with_replay, with_tab
from workbench.gui.actions.editing import has_text

if TYPE_CHECKING:
    from workbench.gui.window import Window


def _save(w: "Window") -> None:
    w.files.save_scenario(w.pages.scenario.file) if w.pages.scenario else w.files.save()


def _save_as(w: "Window") -> None:
    w.files.save_scenario_as(w.pages.scenario.file) if w.pages.scenario else w.files.save_as()


FILE: Menu = (
    Action("new", "New bot", lambda w: w.workspace.new_bot(), ("Ctrl+N",), "plus"),
    Action("template", "New from a template…", lambda w: w.files.new_from_template(), ("Ctrl+Shift+N",)),
    Action("open", "Open a bot or replay…", lambda w: w.files.open(), ("Ctrl+O",), "folder-open-outline"),
    Action("save", "Save", _save, ("Ctrl+S",), enabled=has_text),
    Action("save_as", "Save as…", _save_as, ("Ctrl+Shift+S",), enabled=has_text),
    with_tab("history", "History of this bot…", lambda w: w.editor.show_history(), "Ctrl+Shift+H"),
    with_tab("close", "Close tab", lambda w: w.files.close(), "Ctrl+W"),
    SEPARATOR,
    with_replay("save_replay", "Save replay as…", lambda w: w.files.save_replay()),
    with_replay("export_picture", "Export frame as PNG or SVG…", lambda w: w.files.export_picture()),
    with_replay("export_gif", "Export an animated GIF…", share_commands.export_gif),
    with_replay("export_report", "Export a report as HTML…", share_commands.export_report),
    with_replay("export_csv", "Export plots as CSV…", lambda w: w.files.export_csv()),
    SEPARATOR,
    Action(
        "name_run",
        "Name this run, to keep it…",
        lambda w: w.files.name_run(w.files.run),
        enabled=lambda w: w.files.run,
    ),
    Action(
        "delete_run",
        "Delete this run…",
        lambda w: w.files.delete_run(w.files.run),
        enabled=lambda w: w.files.run,
    ),
    SEPARATOR,
    Action("quit", "Quit", lambda w: w.close(), ("Ctrl+Q",)),
)
