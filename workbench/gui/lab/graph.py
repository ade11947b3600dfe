"""A small plot of scores, with axes."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from simcore.lab.estimates import Estimate
from workbench.gui.drawing import faded
from workbench.gui.look import SMALL_SIZE, Theme, text_font

LEAST_HEIGHT, AXIS_WIDTH = 130, 34


class Graph(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(LEAST_HEIGHT)
        self.sizeHint = self.minimumSize
        self.plotItem.setMouseEnabled(x=False, y=False)
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(0, 6, 10, 0)
        self.plotItem.getAxis("left").setWidth(AXIS_WIDTH)

    def begin(self, theme: Theme) -> None:
        self.plotItem.clear()
        self.setBackground(theme["panel"])
        for axis in map(self.plotItem.getAxis, ("left", "bottom")):
            axis.setPen(theme["border"])
            axis.setTextPen(theme["muted"])
            axis.setStyle(tickFont=text_font(SMALL_SIZE - 1), maxTickLevel=0)

    def add_line(
        self, xs: Sequence[float], ys: Sequence[float], colour: QColor, *, dots: bool = False
    ) -> None:
        marks = {"symbol": "o", "symbolSize": 4, "symbolPen": None, "symbolBrush": colour} if dots else {}
        self.plotItem.plot(
            xs, ys, pen=pg.mkPen(colour, width=1.5 * self.devicePixelRatioF()), antialias=True, **marks
        )

    def add_estimates(self, xs: Sequence[float], scores: Sequence[Estimate], colour: QColor) -> None:
        values, lows, highs = zip(*scores, strict=True)
        edges = (pg.PlotCurveItem(list(xs), list(each)) for each in (lows, highs))
        self.plotItem.addItem(pg.FillBetweenItem(*edges, brush=faded(colour, 0.22)))
        self.add_line(xs, values, colour, dots=True)

    def add_upright(self, x: float, colour: QColor, style: Qt.PenStyle) -> None:
        pen = pg.mkPen(colour, style=style, width=self.devicePixelRatioF())
        self.plotItem.addItem(pg.InfiniteLine(x, pen=pen), ignoreBounds=True)
