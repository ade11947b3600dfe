"""The curves of one plot. They are drawn once, so that the playhead moves over a picture."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from workbench.gui.drawing import RIGHT, Layer, disc, faded, number_text, painting, write
from workbench.gui.look import SMALL_SIZE, Look, text_font
from workbench.gui.state.playhead import Playhead
from workbench.gui.timeline.axis import END_MARGIN, SCALE_WIDTH, Axis

LEAST_HEIGHT = 32
HEADROOM = 0.16
LARGEST_PLOTTED = 1e30
"""pyqtgraph's arithmetic overflows on ranges much wider."""
GHOST_OPACITY, RANGE_OPACITY = 0.45, 0.2
CROWDED = 2
"""With more values than this to a pixel, a curve shows their mean, over a band from least to greatest."""

Numbers = NDArray[np.float64]


class Curve(NamedTuple):
    frames: Numbers
    values: Numbers
    colour: QColor
    is_ghost: bool


def curve_of(values: Numbers, colour: QColor, *, is_ghost: bool) -> Curve:
    """Frames with no value are bridged, so that a PLOT made now and then still shows."""
    frames = np.flatnonzero(np.isfinite(values))
    kept = values if len(frames) == len(values) else values[frames]
    return Curve(frames.astype(float), np.clip(kept, -LARGEST_PLOTTED, LARGEST_PLOTTED), colour, is_ghost)


class Chart(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, playhead: Playhead, look: Look) -> None:
        super().__init__(background=None)
        self._playhead, self._look = playhead, look
        self.hovered: int | None = None
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self._curves: Sequence[Curve] = ()
        self._items: list[Any] = []
        self._extremes = (0.0, 0.0)
        self._picture = Layer()
        self.axis = Axis(self.viewport(), playhead)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(LEAST_HEIGHT)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())

    def show_curves(self, curves: Sequence[Curve]) -> None:
        self._curves, self._picture = curves, Layer()
        ends = [float(end(each.values)) for each in curves if len(each.values) for end in (np.min, np.max)]
        self._extremes = min(ends, default=0.0), max(ends, default=0.0)
        self.refresh()

    def refresh(self) -> None:
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._look.theme
        with painting(self.viewport()) as painter:
            self._picture.paint(painter, self._playhead.span, self._draw, theme["panel"])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if self.hovered is not None:
                self._paint_upright(painter, self.hovered, QPen(theme["faint"], 1, Qt.PenStyle.DotLine))
            self._paint_upright(painter, self._playhead.position, QPen(theme["text"]))

    def _paint_upright(self, painter: QPainter, frame: float, pen: QPen) -> None:
        x = self.axis.x_of(frame)
        painter.setPen(pen)
        painter.drawLine(QLineF(x, 0, x, self.height()))

    def _draw(self, painter: QPainter) -> None:
        (low, high), theme = self._extremes, self._look.theme
        is_flat = math.isclose(low, high, rel_tol=1e-9, abs_tol=1e-12)
        margin = max(abs(high), 1.0) if is_flat else (high - low) * HEADROOM
        self.box.setGeometry(QRectF(self.viewport().rect()).adjusted(SCALE_WIDTH, 0, -END_MARGIN, 0))
        self.box.setRange(xRange=self._playhead.span, yRange=(low - margin, high + margin), padding=0)
        for value in {low, high}:
            y = self._pixel(0, value).y()
            painter.fillRect(QRectF(SCALE_WIDTH, round(y), self.axis.width, 1), faded(theme["border"], 0.7))
            label = QRectF(0, y - 6, SCALE_WIDTH - 5, 12)
            write(painter, label, number_text(value), theme["faint"], text_font(SMALL_SIZE - 1), RIGHT)
        self._fill_items()
        self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())
        for curve in self._curves:
            if len(curve.frames) == 1:
                disc(painter, self._pixel(curve.frames[0], curve.values[0]), 2.5, curve.colour)

    def _pixel(self, frame: float, value: float) -> QPointF:
        pixel: QPointF = self.box.mapViewToScene(QPointF(frame, value))
        return pixel

    def _fill_items(self) -> None:
        """They are used again, as making one takes longer than drawing it."""
        strokes = sorted((each for curve in self._curves for each in self._strokes(curve)), key=_is_no_band)
        while len(self._items) < len(strokes):
            self._items.append(pg.PlotCurveItem(skipFiniteCheck=True))
            self.box.addItem(self._items[-1], ignoreBounds=True)
        for item, data in zip(self._items, strokes, strict=False):
            item.setData(**data)
            is_wide = data["pen"].widthF() > 1
            item.setSegmentedLineMode("on" if is_wide else "off")  # A wide path is far slower to fill.
        for place, item in enumerate(self._items):
            item.setVisible(place < len(strokes))

    def _strokes(self, curve: Curve) -> list[dict[str, Any]]:
        first, last = np.searchsorted(curve.frames, self._playhead.span)
        frames, values = (each[max(first - 1, 0) : last + 1] for each in (curve.frames, curve.values))
        colour = faded(curve.colour, GHOST_OPACITY) if curve.is_ghost else curve.colour
        style = Qt.PenStyle.DashLine if curve.is_ghost else Qt.PenStyle.SolidLine
        width = self.devicePixelRatioF()  # These pens are measured in the screen's own pixels.
        pen = pg.mkPen(colour, style=style, width=1 if curve.is_ghost else width)  # Wide dashes are slow.
        line, columns = {"pen": pen, "antialias": True, "connect": "all"}, int(self.axis.width)
        if len(frames) <= CROWDED * columns:
            return [{"x": frames, "y": values, **line}]
        edges = np.linspace(*self._playhead.span, columns, endpoint=False)
        starts = np.unique(np.searchsorted(frames[:-1], edges))
        means = np.add.reduceat(values, starts) / np.diff(starts, append=len(values))
        ends = np.column_stack([np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)])
        tint = pg.mkPen(faded(colour, colour.alphaF() * RANGE_OPACITY), width=width)
        band = {"x": frames[starts].repeat(2), "y": ends.ravel(), "pen": tint}
        return [{**band, "antialias": False, "connect": "pairs"}, {"x": frames[starts], "y": means, **line}]


def _is_no_band(stroke: dict[str, Any]) -> bool:
    return bool(stroke["connect"] == "all")
