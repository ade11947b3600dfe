"""The list of keys, and About."""

import html
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QWidget

from simcore import folders
from simcore.version import __version__
from workbench.gui.actions import MENUS
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.widgets import row

_MOUSE = {
    "Select a unit": "Click it",
    "Zoom the arena or timeline": "Wheel",
    "Pan the arena": "Drag",
    "Scrub": "Drag in the timeline or a plot",
    "Loop over a range": "Shift+drag in the timeline",
    "Set a breakpoint": "Click a line's number",
    "Move a unit": "Drag it while paused",
    "Change a gauge": "Drag its bar in the inspector",
}
MOST_LINES, MOST_COLUMNS = 34, 4
"""What a screen of 1280 × 720 has room for. Anything more scrolls."""

Section = tuple[str, dict[str, str]]


def show_keys(window: QWidget, actions: Mapping[str, QAction]) -> None:
    sections = {}
    for title, entries in MENUS.items():
        keyed = (actions[entry.id] for entry in entries if entry and entry.keys)
        sections[title.replace("&", "")] = {action.text().rstrip("…"): _keys(action) for action in keyed}
    sections["Edit"]["Leave the editor"] = "Esc"
    listed = [section for section in (*sections.items(), ("Mouse", _MOUSE)) if section[1]]
    accent = window.palette().link().color().name()
    _show(window, "Keys and mouse", *(_table(part, accent) for part in _columns(listed)))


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


def _columns(sections: Sequence[Section]) -> list[Sequence[Section]]:
    """In as few columns as will do, and as evenly as they go. In order, if that fits."""

    def tallest(columns: Sequence[Sequence[Section]]) -> float:
        return max(sum(len(entries) + 1.5 for _, entries in column) for column in columns)

    for count in range(1, min(MOST_COLUMNS, len(sections)) + 1):
        cuts = combinations(range(1, len(sections)), count - 1)
        ways = ([sections[start:end] for start, end in pairwise((0, *cut, len(sections)))] for cut in cuts)
        if tallest(best := min(ways, key=tallest)) <= MOST_LINES:
            return best
    packed: list[list[Section]] = [[] for _ in best]
    for section in sorted(sections, key=lambda each: -len(each[1])):
        min(packed, key=lambda column: tallest([column])).append(section)
    ordered = (sorted(column, key=sections.index) for column in packed)
    return sorted(ordered, key=lambda column: sections.index(column[0]))


def _table(sections: Sequence[Section], colour: str) -> str:
    rows = []
    for title, entries in sections:
        rows.append(f"<tr><th align=left colspan=2 style='padding-top:8px; color:{colour}'>{title}</th></tr>")
        for entry in entries.items():
            what, how = (html.escape(part, quote=False) for part in entry)
            rows.append(f"<tr><td style='padding-right:10px'>{what}</td><td>{how}</td></tr>")
    return f"<table cellpadding=0>{''.join(rows)}</table>"


def _show(window: QWidget, title: str, *columns: str) -> None:
    for earlier in window.findChildren(QDialog):
        if earlier.windowTitle() == title:
            earlier.close()
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    labels = [QLabel(text, alignment=Qt.AlignmentFlag.AlignTop) for text in columns]
    sheet, area = QWidget(), QScrollArea(widgetResizable=True)
    area.setObjectName("keys")
    sheet.setLayout(row(*labels, margins=(3 * UNIT, UNIT, 3 * UNIT, 2 * UNIT), spacing=3 * UNIT))
    area.setWidget(sheet)
    dialog.setLayout(row(area))
    dialog.ensurePolished()
    room = window.size() - QSize(UNIT, 5 * UNIT)
    while sheet.sizeHint().width() > room.width() and labels[0].font().pixelSize() > SMALL_SIZE:
        for label in labels:
            label.setFont(text_font(label.font().pixelSize() - 1))
    dialog.resize(sheet.sizeHint().boundedTo(room))
    dialog.show()
