"""One plot, with its legend beside it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from simcore.game import Unit
from workbench.gui.drawing import disc, faded, number_text, painting, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.channels import Line, Plottable
from workbench.gui.state.playhead import Playhead
from workbench.gui.timeline.axis import END_MARGIN, RIGHT_GUTTER, SCALE_WIDTH, Axis
from workbench.gui.widgets import STRETCH, close_button, column, row

LEAST_HEIGHT = 38
HEADROOM = 0.14
LARGEST_PLOTTED = 1e30
"""pyqtgraph's arithmetic overflows on ranges much wider."""
GHOST_OPACITY = 0.45
LINE_HEIGHT, MOST_NAMED, MOST_COLUMNS = 15, 2, 4


class Plot(QWidget):
    hovered = Signal(object)
    """The frame under the mouse, or None."""

    def __init__(self, playhead: Playhead, look: Look, remove: Callable[[], None]) -> None:
        super().__init__()
        self._playhead, self._look = playhead, look
        self.view: Any = pg.PlotWidget(enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setMinimumHeight(LEAST_HEIGHT)
        self.view.sizeHint = self.view.minimumSize
        self.view.setAntialiasing(True)
        plot = self.view.plotItem
        plot.layout.setContentsMargins(0, 0, END_MARGIN, 0)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        plot.hideAxis("bottom")
        plot.disableAutoRange()
        plot.getAxis("left").setWidth(SCALE_WIDTH)
        plot.getAxis("left").setStyle(
            tickFont=text_font(SMALL_SIZE - 1), tickLength=0, hideOverlappingLabels=False
        )
        self._cursor, self._pointer = pg.InfiniteLine(), pg.InfiniteLine()
        for line in (self._pointer, self._cursor):
            line.setZValue(1)
            plot.addItem(line, ignoreBounds=True)
        self._drawn: list[Any] = []
        self.axis = Axis(self.view.viewport(), playhead)
        self.view.viewport().installEventFilter(self)
        self.legend = Legend(look)
        self.legend.setLayout(
            row(STRETCH, column(close_button("Remove this plot", remove), STRETCH), margins=(0, 2, 4, 0))
        )
        self.setLayout(row(self.view, self.legend, spacing=0))
        self.show_frame(None)

    def draw(
        self, about: Plottable, lines: Sequence[Line], ghosts: Sequence[Line], roster: Sequence[Unit]
    ) -> None:
        theme, plot = self._look.theme, self.view.plotItem
        self.view.setBackground(theme["panel"])
        plot.getAxis("left").setPen(pg.mkPen(None))
        plot.getAxis("left").setTextPen(theme["faint"])
        self._cursor.setPen(pg.mkPen(theme["text"]))
        self._pointer.setPen(pg.mkPen(theme["faint"], style=Qt.PenStyle.DotLine))
        for item in self._drawn:
            plot.removeItem(item)
        self._drawn = []

        def colour_of(line: Line) -> QColor:
            return theme["accent"] if line.unit is None else theme.unit(roster, line.unit % len(roster))

        self._scale([*lines, *ghosts])
        for line in ghosts:
            self._add_curve(line, pg.mkPen(faded(colour_of(line), GHOST_OPACITY), style=Qt.PenStyle.DashLine))
        for line in lines:
            self._add_curve(line, pg.mkPen(colour_of(line)))
        named = [
            ("" if line.unit is None else roster[line.unit].name, colour_of(line), line) for line in lines
        ]
        self.legend.describe(about, named, {ghost.unit: ghost for ghost in ghosts})
        self.show_span()
        self.show_playhead()

    def show_span(self) -> None:
        self.view.plotItem.setXRange(*self._playhead.span, padding=0)

    def show_playhead(self) -> None:
        self._cursor.setPos(self._playhead.position)

    def show_frame(self, hovered: int | None) -> None:
        """The legend gives the values under the mouse, or else at the playhead."""
        self._pointer.setVisible(hovered is not None)
        self._pointer.setPos(hovered or 0)
        self.legend.show_frame(self._playhead.frame if hovered is None else hovered)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        elif isinstance(event, QMouseEvent):
            self.hovered.emit(None if event.buttons() else round(self.axis.frame_at(event.position().x())))
        return False

    def _add(self, item: Any) -> None:
        self.view.plotItem.addItem(item, ignoreBounds=True)
        self._drawn.append(item)

    def _add_curve(self, line: Line, pen: Any) -> None:
        """Frames with no value are bridged, so that a PLOT made now and then still shows."""
        frames = np.flatnonzero(np.isfinite(line.values))
        values = np.clip(line.values[frames], -LARGEST_PLOTTED, LARGEST_PLOTTED)
        curve = pg.PlotDataItem(frames, values, pen=pen, antialias=True, skipFiniteCheck=True)
        if len(frames) == 1:
            curve.setData(frames, values, symbol="o", symbolSize=4, symbolPen=pen, symbolBrush=pen.color())
        self._add(curve)
        curve.setClipToView(True)
        curve.setDownsampling(auto=True, method="peak")

    def _scale(self, lines: Sequence[Line]) -> None:
        values = np.concatenate([np.zeros(0), *(line.values[np.isfinite(line.values)] for line in lines)])
        values = np.clip(values, -LARGEST_PLOTTED, LARGEST_PLOTTED) if len(values) else np.zeros(1)
        low, high = float(values.min()), float(values.max())
        is_flat = math.isclose(low, high, rel_tol=1e-9, abs_tol=1e-12)
        margin = max(abs(high), 1.0) if is_flat else (high - low) * HEADROOM
        self.view.plotItem.setYRange(low - margin, high + margin, padding=0)
        self.view.plotItem.getAxis("left").setTicks([[(value, number_text(value)) for value in {low, high}]])
        for value in {low, high}:
            self._add(pg.InfiniteLine(value, angle=0, pen=pg.mkPen(faded(self._look.theme["border"], 0.7))))


class Legend(QWidget):
    """The plot's name and unit, and each line's value. The ghost's is in brackets."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.about = Plottable("", "", "")
        self._lines: Sequence[tuple[str, QColor, Line]] = ()
        self._ghosts: dict[int | None, Line] = {}
        self._frame = 0
        self.setFixedWidth(RIGHT_GUTTER)

    def describe(
        self, about: Plottable, lines: Sequence[tuple[str, QColor, Line]], ghosts: dict[int | None, Line]
    ) -> None:
        self.about, self._lines, self._ghosts = about, lines, ghosts
        self.setMinimumHeight((1 + math.ceil(len(lines) / self._columns)) * LINE_HEIGHT)
        self.update()

    def show_frame(self, frame: int) -> None:
        self._frame = frame
        self.update()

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
            write(painter, line, self.about.label, theme["text"], strong)
            rest = line.adjusted(width_of(self.about.label, strong) + 6, 0, 0, 0)
            write(
                painter, rest, self.about.unit if self._lines else "not in this match", theme["muted"], font
            )
            width = (self.width() - 2 * UNIT) / self._columns
            for place, (text, (_, colour, _)) in enumerate(zip(self.readings(), self._lines, strict=True)):
                down, across = divmod(place, self._columns)
                box = QRectF(UNIT + across * width, line.bottom() + down * LINE_HEIGHT, width, LINE_HEIGHT)
                disc(painter, QPointF(box.left() + 4, box.center().y()), 3.5, colour)
                write(painter, box.adjusted(12, 0, 0, 0), text, theme["text"], font)

    def _value(self, line: Line) -> str:
        return number_text(line.values[self._frame] if self._frame < len(line.values) else math.nan)
