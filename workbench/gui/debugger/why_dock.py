"""The dock of Why, which can take the whole height of its column."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QWidget

from workbench.gui.debugger.why import Why
from workbench.gui.loan import Loan
from workbench.gui.widgets import Dock, button


class WhyDock(Dock):
    def __init__(self, why: Why, what_if: QWidget, enlarge: QAction) -> None:
        self.switch = button(enlarge)
        self.switch.setIconSize(QSize(14, 14))
        super().__init__("Why", why, why.units, what_if, self.switch)
        self._loan = Loan(self)

    @property
    def is_tall(self) -> bool:
        return bool(self._loan.lenders)

    def toggle_height(self) -> None:
        if self.is_tall:
            self.shrink()
        else:
            self.show()
            self.raise_()
            self._loan.borrow(self.window().height())

    def shrink(self) -> None:
        self._loan.give_back()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shrink()
        super().closeEvent(event)
