"""The dock of what happened: the event log and the table of who hurt whom, as two tabs."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabBar

from workbench.gui.event_log import EventLog
from workbench.gui.harm_table import HarmTable
from workbench.gui.look import UNIT
from workbench.gui.widgets import STRETCH, TITLE_HEIGHT, Dock, Panel, row

LOG, TABLE = range(2)
_DOWN = Qt.Orientation.Vertical


class EventsDock(Dock):
    """The tabs take the title's place. Those of two stacked docks would cost a row, which 720 pixels lack."""

    def __init__(self, log: EventLog, table: HarmTable) -> None:
        tabs, pages = QTabBar(), QStackedWidget()
        super().__init__("Events", pages, log.kinds, log.units, header=Panel(row(tabs, STRETCH, spacing=0)))
        self.tabs, self._pages, self._log, self._table = tabs, pages, log, table
        self._heights: dict[QDockWidget, int] = {}
        self.lenders: list[QDockWidget] = []
        """The panels that are hidden for as long as the table shows."""
        for title, page in (("Events", log), ("Damage", table)):
            tabs.addTab(title)
            pages.addWidget(page)
        tabs.setObjectName("pages")
        tabs.setTabToolTip(TABLE, "Who hurt whom, up to the playhead")
        tabs.setUsesScrollButtons(False)
        tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tabs.currentChanged.connect(self._turn_to)

    @property
    def shows_table(self) -> bool:
        return not self.isHidden() and self.tabs.currentIndex() == TABLE

    def toggle_table(self) -> None:
        wanted = LOG if self.shows_table else TABLE
        self.show()
        self.raise_()
        self._settle()
        self.tabs.setCurrentIndex(wanted)

    def show_log(self) -> None:
        self.tabs.setCurrentIndex(LOG)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.show_log()
        super().closeEvent(event)

    def _turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        for tool in (self._log.kinds, self._log.units):
            tool.setVisible(page == LOG)
        if isinstance(window := self.parentWidget(), QMainWindow):
            (self._borrow if page == TABLE else self._give_back)(window)

    def _borrow(self, window: QMainWindow) -> None:
        """The panels in line with it make way for a tall table: they shrink, or hide, the nearest first."""
        if self.isFloating():
            return
        docks = (
            each for each in window.findChildren(QDockWidget) if each.isVisible() and not each.isFloating()
        )
        in_line = [each for each in docks if (each.x(), each.width()) == (self.x(), self.width())]
        self._heights = {each: each.height() for each in in_line}
        others = sorted(set(in_line) - {self}, key=lambda each: abs(each.y() - self.y()))
        wanted, room = self._table.sheet.minimumHeight() + TITLE_HEIGHT + UNIT, sum(self._heights.values())
        while others and room - sum(each.minimumSizeHint().height() for each in others) < wanted:
            self.lenders.append(others.pop(0))
            self.lenders[-1].hide()
        self._settle()
        if wanted > self._heights.get(self, wanted):
            # Qt shares out the line by these heights, so each panel needs one.
            least = [each.minimumSizeHint().height() for each in others]
            spare = (room - wanted - sum(least)) // max(len(others), 1)
            window.resizeDocks([self, *others], [wanted, *(height + spare for height in least)], _DOWN)

    def _give_back(self, window: QMainWindow) -> None:
        while self.lenders:
            self.lenders.pop().show()
        self._settle()
        heights = {each: height for each, height in self._heights.items() if not each.isFloating()}
        window.resizeDocks(list(heights), list(heights.values()), _DOWN)
        self._heights = {}

    def _settle(self) -> None:
        """A panel that was just shown or hidden has its place only after this."""
        if (window := self.parentWidget()) and (layout := window.layout()):
            layout.activate()
