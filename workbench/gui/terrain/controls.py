"""Small controls that the page's panels share."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from workbench.gui.drawing import RIGHT, painting
from workbench.gui.look import UNIT, text_font
from workbench.gui.slider import Slider
from workbench.gui.widgets import combo, label, row, tip

NAME_WIDTH, VALUE_WIDTH = 72, 54


class Dial(QWidget):
    """A name, a slider and its value."""

    def __init__(
        self,
        name: str,
        hint: str,
        ends: tuple[float, float],
        step: float,
        take: Callable[[Any], object],
        unit: str = "",
    ) -> None:
        super().__init__()
        self._step, self._unit = step, unit
        self.slider, self._value, title = (
            slider(name, *(round(end / step) for end in ends)),
            label(),
            label(name),
        )
        self.slider.valueChanged.connect(lambda steps: take(round(steps * step, 3)))
        self._value.setAlignment(RIGHT)
        self._value.setFixedWidth(VALUE_WIDTH)
        title.setFixedWidth(NAME_WIDTH)
        self.setToolTip(tip(hint))
        self.setLayout(row(title, self.slider, self._value, spacing=UNIT // 2))

    def display(self, value: float) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(value / self._step))
        self._value.setText(f"{value:g}{self._unit}")


def slider(name: str, low: int, high: int) -> Slider:
    made = Slider()
    made.setRange(low, high)
    made.setAccessibleName(name)
    return made


def chooser(hint: str, names: Iterable[str], take: Callable[[int], object]) -> QComboBox:
    made = combo(hint)
    made.addItems(list(names))
    made.activated.connect(take)
    return made


def switch(name: str, hint: str, take: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(name)
    made.setObjectName("switch")
    made.setToolTip(tip(hint))
    made.clicked.connect(take)
    return made


class Paragraph(QWidget):
    """Text with room for so many lines. A label would lay out the whole window again at each change."""

    def __init__(self, lines: int, *, bold: bool = False) -> None:
        super().__init__()
        self._font = text_font(bold=bold)
        self.setFixedHeight(lines * QFontMetrics(self._font).lineSpacing() + 2)

    def text(self) -> str:
        return self.accessibleName()

    def setText(self, text: str) -> None:
        if text != self.text():
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setFont(self._font)
            painter.setPen(self.palette().text().color())
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self.text())
