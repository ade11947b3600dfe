"""A drop-down list for a narrow place."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from workbench.gui.look import UNIT
from workbench.gui.widgets import tip

TRIMMINGS = 34
"""The arrow and the padding."""


class NarrowCombo(QComboBox):
    """It takes the room that there is, and its list the room that it needs."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=20)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refill(self, names: Iterable[str], current: str) -> None:
        self.clear()
        self.addItems(list(dict.fromkeys((*names, current))))
        self.setCurrentText(current)
        self.setToolTip(tip(f"{self.accessibleName()}: {current}"))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 3 * UNIT)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - TRIMMINGS - option.iconSize.width() * (not option.currentIcon.isNull())
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
