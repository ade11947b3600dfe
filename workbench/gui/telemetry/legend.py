"""Beside a plot: what it shows, and its values at one frame."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from workbench.gui.drawing import brief_number, disc, number_text, painting, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.channels import Line, Plottable
from workbench.gui.telemetry.squads import Squads
from workbench.gui.timeline.axis import RIGHT_GUTTER

LINE_HEIGHT, MOST_NAMED, MOST_COLUMNS = 15, 2, 4
BUTTON_ROOM = 28


class Legend(QWidget):
    """The plot's name and unit, and each line's value. The ghost's is in brackets."""

    picked = Signal(int)
    """A unit whose value was clicked."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._squads: Squads | None = None
        self._selected = 0
        self._texts: dict[int | None, str] = {}
        self.about = Plottable("", "", "")
        self._lines: Sequence[tuple[str, QColor, Line]] = ()
        self._ghosts: dict[int | None, Line] = {}
        self._frame = 0
        self.setFixedWidth(RIGHT_GUTTER)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def describe(
        self,
        about: Plottable,
        lines: Sequence[tuple[str, QColor, Line]],
        ghosts: dict[int | None, Line],
        squads: Squads | None,
        selected: int,
    ) -> None:
        self.about, self._lines, self._ghosts = about, lines, ghosts
        self._squads, self._selected, self._texts = squads, selected, {}
        values = squads.height if squads else math.ceil(len(lines) / self._columns) * LINE_HEIGHT
        self.setMinimumHeight(LINE_HEIGHT + values)
        self.update()

    def show_frame(self, frame: int) -> None:
        """Only the values are painted again; and of a team's many, only those that change."""
        self._frame = frame
        if not self._squads:
            self.update(0, LINE_HEIGHT + 1, self.width() - BUTTON_ROOM, self.height())
            return
        before, self._texts = self._texts, {line.unit: self._value(line) for _, _, line in self._lines}
        for unit, chip in self.chips().items():
            if self._texts[unit] != before.get(unit):
                self.update(chip.toAlignedRect())

    def chips(self) -> dict[int, QRectF]:
        """In a plot of teams, where each unit's value is."""
        box = QRectF(self.rect()).adjusted(UNIT, LINE_HEIGHT + 1, -2, 0)
        return dict(self._squads.chips(box)) if self._squads else {}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for unit, chip in self.chips().items():
            if chip.contains(event.position()):
                self.picked.emit(unit)

    def readings(self) -> list[str]:
        """With many lines there is room only for the values; the dots say whose they are."""
        readings = []
        for name, _, line in self._lines:
            now, ghost = self._value(line), self._ghosts.get(line.unit)
            before = f" ({self._value(ghost)})" if ghost and self._value(ghost) != now else ""
            readings.append(f"{name} {now}{before}".strip() if len(self._lines) <= MOST_NAMED else now)
        return readings

    @property
    def _columns(self) -> int:
        return min(max(len(self._lines), 1), MOST_COLUMNS)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, strong, font = (
            self._look.theme,
            text_font(SMALL_SIZE + 1, bold=True),
            text_font(SMALL_SIZE + 1),
        )
        line = QRectF(UNIT, 1, self.width() - 4 * UNIT, LINE_HEIGHT)
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["panel"])
            if event.rect().top() < line.bottom():
                write(painter, line, self.about.label, theme["text"], strong)
                rest = line.adjusted(width_of(self.about.label, strong) + 6, 0, 0, 0)
                unit = self.about.unit if self._lines else "not in this match"
                write(painter, rest, unit, theme["muted"], font)
            if self._squads:
                self._paint_squads(painter, self._squads, event.region())
                return
            width = (self.width() - UNIT - BUTTON_ROOM) / self._columns
            for place, (text, (_, colour, _)) in enumerate(zip(self.readings(), self._lines, strict=True)):
                down, across = divmod(place, self._columns)
                box = QRectF(UNIT + across * width, line.bottom() + down * LINE_HEIGHT, width, LINE_HEIGHT)
                disc(painter, QPointF(box.left() + 4, box.center().y()), 3.5, colour)
                write(painter, box.adjusted(12, 0, 0, 0), text, theme["text"], font)

    def _paint_squads(self, painter: QPainter, squads: Squads, exposed: QRegion) -> None:
        lines, theme = {line.unit: line for _, _, line in self._lines}, self._look.theme
        for unit, chip in self.chips().items():
            if exposed.intersects(chip.toAlignedRect()):
                squads.paint_chip(
                    painter, chip, unit, self._value(lines[unit]), theme, selected=unit == self._selected
                )

    def _value(self, line: Line) -> str:
        value = line.values[self._frame] if self._frame < len(line.values) else math.nan
        return brief_number(value) if self._squads else number_text(value)
