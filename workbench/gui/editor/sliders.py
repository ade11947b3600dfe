"""A slider for each PARAM, under the code."""

import math
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from simcore.lang.dials import Dial, Scale, dials_of, turned
from workbench.gui.drawing import RIGHT
from workbench.gui.editor.code import CodeEdit
from workbench.gui.look import UNIT, code_font
from workbench.gui.slider import Slider
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, label, row, tip

ROW_HEIGHT, MOST_ROWS, SHORTEST_SLIDER = 22, 4, 80
NAME_CHARACTERS, VALUE_CHARACTERS = 14, 5
MOST_SLIDERS = 48
LONGEST_WAIT_MS = 1500
"""For the match of one value, before the next value is written all the same."""


class Cell(QWidget):
    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self.dial = dial
        self.scale: Scale | None = None
        self.own_text = ""
        """The number that the slider last wrote."""
        self.name, self.slider, self.value = label(), Slider(), label(style="number")
        for part in (self.name, self.value):
            part.setFont(code_font())
        self.value.setAlignment(RIGHT)
        self.setFixedHeight(ROW_HEIGHT)
        self.setLayout(row(self.name, self.slider, self.value))

    def show_dial(self, dial: Dial, name_characters: int) -> None:
        # A scale that is made from the value must stand still while the slider changes that value.
        if (
            dial.has_range
            or self.dial.has_range
            or (dial.name, dial.written) != (self.dial.name, self.own_text)
        ):
            self.scale, self.own_text = dial.scale, ""
        self.dial, scale = dial, self.scale
        cut = len(dial.name) > NAME_CHARACTERS
        self.name.setText(dial.name[: NAME_CHARACTERS - 1] + "…" if cut else dial.name)
        character = self.name.fontMetrics().horizontalAdvance("0" * 10) / 10
        self.name.setFixedWidth(math.ceil(character * name_characters) + 1)
        self.value.setMinimumWidth(math.ceil(character * VALUE_CHARACTERS))
        self.setEnabled(scale is not None)
        if self.slider.isSliderDown():
            return
        self.value.setText(dial.written[:NAME_CHARACTERS])
        if scale:
            ends = f"{scale.text_at(0)} to {scale.text_at(scale.notches)}"
            self.setToolTip(
                tip(f"{dial.name}: {ends}" + ". IN low..high sets the range." * (not dial.has_range))
            )
            self.slider.blockSignals(True)
            self.slider.setRange(0, scale.notches)
            self.slider.setValue(scale.notch_of(dial.value))
            self.slider.blockSignals(False)


class Sliders(QScrollArea):
    """A new match cancels the one before, so in a drag each value waits until the last has been played."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.cells: list[Cell] = []
        self._workspace = workspace
        self._code: CodeEdit | None = None
        self._due: tuple[Cell, str] | None = None
        self._drag_left: str | None = None
        """The text as this drag last left it."""
        self._arranged = (0, 0)
        self._playing = QTimer(self, singleShot=True)
        self._playing.timeout.connect(self._write)
        self._grid = QGridLayout()
        self._grid.setContentsMargins(UNIT + UNIT // 2, UNIT // 2, UNIT + UNIT // 2, UNIT // 2)
        self._grid.setHorizontalSpacing(3 * UNIT)
        self._grid.setVerticalSpacing(0)
        content = Panel()
        content.setLayout(self._grid)
        self.setWidget(content)
        self.setObjectName("sliders")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        workspace.status_changed.connect(self._hear_of_match)
        self.hide()

    def serve(self, code: CodeEdit | None) -> None:
        """The current tab has changed."""
        if code is self._code:
            return
        if self._code:
            self._code.edited.disconnect(self._follow)
        self._code, self._due = code, None
        for cell in self.cells:
            cell.own_text = ""
        if code:
            code.edited.connect(self._follow)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _follow(self) -> None:
        dials = dials_of(self._code.text)[:MOST_SLIDERS] if self._code else []
        while len(self.cells) > len(dials):
            gone = self.cells.pop()
            gone.hide()
            gone.deleteLater()
            self._due = None
        for dial in dials[len(self.cells) :]:
            cell = Cell(dial)
            cell.slider.valueChanged.connect(partial(self._slide, cell))
            cell.slider.sliderReleased.connect(self._release)
            self.cells.append(cell)
        longest = min(max((len(dial.name) for dial in dials), default=0), NAME_CHARACTERS)
        for cell, dial in zip(self.cells, dials, strict=True):
            cell.show_dial(dial, longest)
        self._arrange()
        self.setVisible(bool(dials))

    def _arrange(self) -> None:
        """More columns only where one would need scrolling: a long slider is the easier to set."""
        count = len(self.cells)
        labels = max((cell.name.width() + cell.value.minimumWidth() for cell in self.cells), default=0)
        narrowest = labels + SHORTEST_SLIDER + 5 * UNIT
        columns = max(min(self.width() // narrowest, math.ceil(count / MOST_ROWS)), 1)
        if (count, columns) == self._arranged:
            return
        self._arranged = count, columns
        for place, cell in enumerate(self.cells):
            self._grid.removeWidget(cell)
            self._grid.addWidget(cell, *divmod(place, columns))
        self.setFixedHeight(min(math.ceil(count / columns), MOST_ROWS) * ROW_HEIGHT + UNIT + 1)

    def _slide(self, cell: Cell, notch: int) -> None:
        if cell.scale:
            self._due = cell, cell.scale.text_at(notch)
            cell.value.setText(self._due[1])
            if not (cell.slider.isSliderDown() and self._playing.isActive()):
                self._write()

    def _hear_of_match(self) -> None:
        if self._playing.isActive():
            self._playing.start(0)  # After the panels have drawn it.

    def _release(self) -> None:
        self._write()
        self._drag_left = None

    def _write(self) -> None:
        code, due, self._due = self._code, self._due, None
        if code is None or due is None or due[1] == due[0].dial.written:
            return
        cell = due[0]
        cell.own_text = due[1]
        code.become(turned(code.text, cell.dial, cell.own_text), joined=code.text == self._drag_left)
        self._drag_left = code.text if cell.slider.isSliderDown() else None
        if not self._workspace.waiting:
            self._playing.start(LONGEST_WAIT_MS)
