"""Where the panels go by default, and how large they are."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt

from workbench.gui.widgets import TITLE_HEIGHT

if TYPE_CHECKING:
    from workbench.gui.window import Window

PREFERRED_SIZE = QSize(1600, 960)
LIBRARY_WIDTH, SIDE_WIDTH, BOTS_HEIGHT = 168, 284, 368
EDITOR_SHARE, WIDEST_EDITOR = 0.54, 540
"""Of the width between the library and the inspector; and in pixels, which is enough for most lines."""
TELEMETRY_SHARE = 0.25
"""Of the window's height."""
BOTS_SHARE, INSPECTOR_SHARE = 0.77, 0.35
"""Of the height above the telemetry."""
WHY_SHARE = 0.67
"""Of what the inspector leaves."""
_Area = Qt.DockWidgetArea
_ACROSS, _DOWN, _TABBED = Qt.Orientation.Horizontal, Qt.Orientation.Vertical, None
_PLACES: dict[str, Qt.DockWidgetArea | tuple[str, Qt.Orientation | None]] = {
    "Bots": _Area.LeftDockWidgetArea,
    "Editor": ("Bots", _ACROSS),
    "Runs": ("Bots", _DOWN),
    "Branches": ("Runs", _DOWN),
    "Watches": ("Editor", _DOWN),
    "Inspector": _Area.RightDockWidgetArea,
    "Why": ("Inspector", _DOWN),
    "Events": ("Why", _DOWN),
    "Telemetry": _Area.BottomDockWidgetArea,
    "Coach": ("Telemetry", _TABBED),
    "Summary": ("Coach", _TABBED),
    "Game": ("Summary", _TABBED),
}
"""An edge of the window, or a panel that is listed earlier."""


def place(window: "Window", names: Collection[str]) -> None:
    """It leaves them hidden."""
    docks = window.docks
    for name in names:
        docks[name].setFloating(False)
        window.removeDockWidget(docks[name])
    for name in (name for name in _PLACES if name in names):
        where = _PLACES[name]
        while isinstance(where, tuple) and docks[where[0]].isFloating():
            where = _PLACES[where[0]]
        match where:
            case (other, None):
                window.tabifyDockWidget(docks[other], docks[name])
            case (other, Qt.Orientation() as direction):
                window.splitDockWidget(docks[other], docks[name], direction)
            case Qt.DockWidgetArea() as edge:
                window.addDockWidget(edge, docks[name])


def share_out(window: "Window") -> None:
    is_about_to_fill = window.isMaximized() and not window.isVisible()
    room = window.screen().availableSize() if is_about_to_fill else window.size()
    editor = min(round((room.width() - LIBRARY_WIDTH - SIDE_WIDTH) * EDITOR_SHARE), WIDEST_EDITOR)
    telemetry = round(room.height() * TELEMETRY_SHARE)
    bars = sum(bar.sizeHint().height() for bar in (window.menuBar(), window.matchup_bar, window.timeline))
    upper = room.height() - telemetry - bars
    roomy, least = window.inspector.sizeHint().height(), window.inspector.minimumSizeHint().height()
    inspector = min(max(round(upper * INSPECTOR_SHARE), least), roomy) + TITLE_HEIGHT
    why = round((upper - inspector) * WHY_SHARE)
    bots = min(BOTS_HEIGHT, round(upper * BOTS_SHARE))
    _size(window, _ACROSS, Bots=LIBRARY_WIDTH, Editor=editor, Inspector=SIDE_WIDTH)
    _size(window, _DOWN, Telemetry=telemetry, Bots=bots, Runs=upper - bots)
    _size(window, _DOWN, Inspector=inspector, Why=why, Events=upper - inspector - why)


def restore(window: "Window", geometry: bytes, state: bytes) -> None:
    newer = [name for name in window.docks if state and name.encode("utf-16-be") not in state]
    if not newer:
        _restore_geometry(window, geometry)
        window.reset_layout()
        window.restoreState(QByteArray(state))
        return
    # Qt would put panels that are newer than the state at the end of an edge, and squeeze the others. They
    # move before the window is maximised: Qt then keeps a copy of the state, which a move leaves dangling.
    window.reset_layout()
    hidden = {name: window.docks[name].isHidden() for name in newer}
    window.restoreState(QByteArray(state))
    place(window, newer)
    for name, is_hidden in hidden.items():
        window.docks[name].setHidden(is_hidden)
    _restore_geometry(window, geometry)
    share_out(window)


def _restore_geometry(window: "Window", geometry: bytes) -> None:
    room = window.screen().availableSize()
    if not window.restoreGeometry(QByteArray(geometry)):
        window.resize(PREFERRED_SIZE.boundedTo(room))
        if PREFERRED_SIZE.height() + TITLE_HEIGHT > room.height():  # The frame would push it off the screen.
            window.setWindowState(Qt.WindowState.WindowMaximized)


def _size(window: "Window", direction: Qt.Orientation, **sizes: int) -> None:
    """In a small window, a panel's share may come to nothing."""
    docks = [window.docks[name] for name in sizes]
    window.resizeDocks(docks, [max(size, 1) for size in sizes.values()], direction)
