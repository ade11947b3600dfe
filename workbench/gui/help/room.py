"""Room for a wide panel beside the editor and the arena, borrowed from the other panels."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import QDockWidget

if TYPE_CHECKING:
    from workbench.gui.window import Window

NARROWEST_ARENA, LOWEST = 280, 520
_Area = Qt.DockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Room(QObject):
    def __init__(self, window: "Window", on_reclaimed: Callable[[], object]) -> None:
        """`on_reclaimed` is called when a panel that made way is asked for again."""
        super().__init__(window)
        self._window, self._on_reclaimed = window, on_reclaimed
        self._sizes: dict[QDockWidget, QSize] = {}
        self._lenders: list[QDockWidget] = []

    def borrow(self, dock: QDockWidget, width: int) -> None:
        """The panels on the right make way; in a small window, so do those on the left and below."""
        window, arena = self._window, self._window.arena.size()
        docked = [
            each for each in window.findChildren(QDockWidget) if each.isVisible() and not each.isFloating()
        ]
        self._sizes = {each: each.size() for each in docked if not each.visibleRegion().isEmpty()}
        staying = [each for each in self._sizes if each.isAncestorOf(window.editor)]
        areas = {each: window.dockWidgetArea(each) for each in docked if each not in staying}
        beside = [each.width() for each, area in areas.items() if area == _Area.RightDockWidgetArea]
        wanted = _Area.RightDockWidgetArea
        if arena.width() + max(beside, default=0) - width < NARROWEST_ARENA:
            wanted |= _Area.LeftDockWidgetArea
        if arena.height() < LOWEST:
            wanted |= _Area.TopDockWidgetArea | _Area.BottomDockWidgetArea
        self._lenders = [each for each, area in areas.items() if area & wanted]
        for lender in self._lenders:
            lender.hide()
            lender.toggleViewAction().toggled.connect(self._reclaim)
        window.addDockWidget(_Area.RightDockWidgetArea, dock, _ACROSS)
        dock.show()
        self._settle()
        window.resizeDocks(
            [*staying, dock], [*(self._sizes[each].width() for each in staying), width], _ACROSS
        )
        self._settle()

    def give_back(self, dock: QDockWidget) -> None:
        dock.hide()  # Or a layout that is saved later would bring it back.
        self._window.removeDockWidget(dock)
        lenders, self._lenders = self._lenders, []
        for lender in lenders:
            lender.toggleViewAction().toggled.disconnect(self._reclaim)
            lender.show()
        self._settle()
        sizes = {
            each: size for each, size in self._sizes.items() if each.isVisible() and not each.isFloating()
        }
        for each in sizes:
            each.raise_()  # Among tabs, it was the one in front.
        self._window.resizeDocks(list(sizes), [size.width() for size in sizes.values()], _ACROSS)
        self._window.resizeDocks(list(sizes), [size.height() for size in sizes.values()], _DOWN)
        self._settle()

    def _reclaim(self, is_shown: bool) -> None:
        if is_shown:
            self._on_reclaimed()

    def _settle(self) -> None:
        if layout := self._window.layout():
            layout.activate()
