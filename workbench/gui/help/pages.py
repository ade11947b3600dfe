"""The Help menu's two pages."""

import html
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from simcore import folders
from simcore.version import __version__
from workbench.gui.actions import MENUS
from workbench.gui.look import UNIT
from workbench.gui.widgets import row

_MOUSE = {
    "Select a unit": "Click it",
    "Zoom the arena or timeline": "Wheel",
    "Pan the arena": "Drag",
    "Scrub": "Drag in the timeline or a plot",
    "Loop over a range": "Shift+drag in the timeline",
}
_COLUMNS = (("&File", "&Edit", "&Match"), ("&Playback", "&Help"), ("&View", "Mouse"))


def show_keys(window: QWidget, actions: Mapping[str, QAction]) -> None:
    sections = {"Mouse": _MOUSE}
    for title, entries in MENUS.items():
        keyed = (actions[entry.id] for entry in entries if entry and entry.keys)
        sections[title] = {action.text().rstrip("…"): _keys(action) for action in keyed}
    sections["&Edit"]["Leave the editor"] = "Esc"
    _show(
        window, "Keys and mouse", *(_table({title: sections[title] for title in part}) for part in _COLUMNS)
    )


def show_about(window: QWidget) -> None:
    _show(
        window,
        "About Ringside",
        f"<h3>Ringside {__version__}</h3><p>A workbench for writing fighting bots. MIT licence.</p>"
        "<p>Its rules and formats follow CageFightingAI, JRobots,<br>"
        "brogameagent and the MEST Tactics simulator.</p>"
        f"<p>Your bots, runs and settings are in<br>{html.escape(str(folders.home()))}</p>",
    )


def _keys(action: QAction) -> str:
    return ", ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts())


def _table(sections: Mapping[str, Mapping[str, str]]) -> str:
    rows = []
    for title, entries in sections.items():
        rows.append(f"<tr><th align=left colspan=2 style='padding-top:8px'>{title.lstrip('&')}</th></tr>")
        rows += [
            f"<tr><td>{what}&emsp;</td><td>{html.escape(how)}</td></tr>" for what, how in entries.items()
        ]
    return f"<table cellpadding=1>{''.join(rows)}</table>"


def _show(window: QWidget, title: str, *columns: str) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    labels = [QLabel(text, alignment=Qt.AlignmentFlag.AlignTop) for text in columns]
    dialog.setLayout(row(*labels, margins=(3 * UNIT, 2 * UNIT, 3 * UNIT, 3 * UNIT), spacing=4 * UNIT))
    dialog.show()
