"""Height that a panel borrows from those in line with it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

_DOWN = Qt.Orientation.Vertical


class Loan:
    def __init__(self, dock: QDockWidget) -> None:
        self._dock = dock
        self._heights: dict[QDockWidget, int] = {}
        self.lenders: list[QDockWidget] = []
        """The panels that are hidden until the height is given back."""

    def borrow(self, wanted: int) -> None:
        """The others shrink, or hide, the nearest first."""
        dock, window = self._dock, self._dock.parentWidget()
        if dock.isFloating() or not isinstance(window, QMainWindow):
            return
        self.settle()
        docks = (
            each for each in window.findChildren(QDockWidget) if each.isVisible() and not each.isFloating()
        )
        in_line = [each for each in docks if (each.x(), each.width()) == (dock.x(), dock.width())]
        self._heights = {each: each.height() for each in in_line}
        others = sorted(set(in_line) - {dock}, key=lambda each: abs(each.y() - dock.y()))
        room = sum(self._heights.values())
        while others and room - sum(each.minimumSizeHint().height() for each in others) < wanted:
            self.lenders.append(others.pop(0))
            self.lenders[-1].hide()
        self.settle()
        if others and wanted > self._heights.get(dock, wanted):
            # Qt shares out the line by these heights, so each panel needs one.
            least = [each.minimumSizeHint().height() for each in others]
            spare = (room - wanted - sum(least)) // len(others)
            window.resizeDocks([dock, *others], [wanted, *(height + spare for height in least)], _DOWN)

    def give_back(self) -> None:
        while self.lenders:
            self.lenders.pop().show()
        self.settle()
        heights = {each: height for each, height in self._heights.items() if not each.isFloating()}
        self._heights = {}
        if heights and isinstance(window := self._dock.parentWidget(), QMainWindow):
            window.resizeDocks(list(heights), list(heights.values()), _DOWN)

    def settle(self) -> None:
        """A panel that was just shown or hidden has its place only after this."""
        if (window := self._dock.parentWidget()) and (layout := window.layout()):
            layout.activate()
