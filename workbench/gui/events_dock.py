"""The dock of what happened: the event log and the table of who hurt whom, as two tabs."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar

from workbench.gui.event_log import EventLog
from workbench.gui.harm_table import HarmTable
from workbench.gui.loan import Loan
from workbench.gui.look import UNIT
from workbench.gui.widgets import STRETCH, TITLE_HEIGHT, Dock, Panel, row

LOG, TABLE = range(2)


class EventsDock(Dock):
    """The tabs take the title's place. Those of two stacked docks would cost a row, which 720 pixels lack."""

    def __init__(self, log: EventLog, table: HarmTable) -> None:
        tabs, pages = QTabBar(), QStackedWidget()
        super().__init__("Events", pages, log.kinds, log.units, header=Panel(row(tabs, STRETCH, spacing=0)))
        self.tabs, self._pages, self._log, self._table = tabs, pages, log, table
        self._loan = Loan(self)
        self.lenders = self._loan.lenders
        """The panels that are hidden for as long as the table shows."""
        for title, page in (("Events", log), ("Damage", table)):
            tabs.addTab(title)
            pages.addWidget(page)
        tabs.setObjectName("pages")
        tabs.setTabToolTip(TABLE, "Who hurt whom, up to the playhead")
        tabs.setUsesScrollButtons(False)
        tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tabs.currentChanged.connect(self._turn_to)

    @property
    def shows_table(self) -> bool:
        return not self.isHidden() and self.tabs.currentIndex() == TABLE

    def toggle_table(self) -> None:
        wanted = LOG if self.shows_table else TABLE
        self.show()
        self.raise_()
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
        if page == TABLE:
            self._loan.borrow(self._table.sheet.minimumHeight() + TITLE_HEIGHT + UNIT)
        else:
            self._loan.give_back()
