"""Flat shapes with inked edges, about the middle of a face. A portrait reaches 50 from there.

An outline is written as its points, such as "0,-30 20,0 0,25!". A smooth curve runs through them, with a
corner wherever there is a "!".
"""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QTransform

from workbench.gui.drawing import mixed, stroke

INK, WHITE = QColor("#1d1420"), QColor("#fbf6ea")
GOLD, IRON, BONE, LEATHER = map(QColor, ("#f0c04a", "#aab4c2", "#efe4c6", "#7a5233"))
EDGE, TENSION = 1.3, 0.18
MIRROR = QTransform.fromScale(-1, 1)
_NO_PEN = QPen(Qt.PenStyle.NoPen)


class Shape(NamedTuple):
    path: QPainterPath
    brush: QBrush
    pen: QPen


def shade(colour: QColor, share: float = 0.25) -> QColor:
    return mixed(colour, INK, share)


def tint(colour: QColor, share: float = 0.25) -> QColor:
    return mixed(colour, WHITE, share)


class Sketch:
    """Shapes in the order of painting. `width` stretches those that are added across."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.width = 1.0

    def whole(self, half: str, fill: QColor, *, inked: bool = True) -> QPainterPath:
        """Symmetrical, from its right half. That begins and ends on the middle line."""
        points = half.split()
        return self.one(" ".join([*points, *map(_mirrored, points[-2:0:-1])]), fill, inked=inked)

    def one(self, outline: str, fill: QColor, *, inked: bool = True) -> QPainterPath:
        return self._fill(_curve(outline, closed=True), fill, inked)

    def pair(self, outline: str, fill: QColor, *, inked: bool = True) -> None:
        for path in _both(_curve(outline, closed=True)):
            self._fill(path, fill, inked)

    def oval(self, x: float, y: float, across: float, down: float, fill: QColor, inked: bool = False) -> None:
        path = QPainterPath()
        path.addEllipse(QPointF(x, y), across, down)
        self._fill(path, fill, inked)

    def ovals(
        self, x: float, y: float, across: float, down: float, fill: QColor, inked: bool = False
    ) -> None:
        for side in (-x, x):
            self.oval(side, y, across, down, fill, inked)

    def line(self, points: str, colour: QColor, width: float = EDGE) -> None:
        self._add(_curve(points, closed=False), QBrush(), stroke(colour, width))

    def lines(self, points: str, colour: QColor, width: float = EDGE) -> None:
        for path in _both(_curve(points, closed=False)):
            self._add(path, QBrush(), stroke(colour, width))

    def shadow(self, path: QPainterPath, colour: QColor) -> None:
        """On the side of that shape which is away from the light."""
        self.shapes.append(Shape(path.subtracted(path.translated(-6, -2.5)), QBrush(colour), _NO_PEN))

    def _fill(self, path: QPainterPath, fill: QColor, inked: bool) -> QPainterPath:
        return self._add(path, QBrush(fill), stroke(shade(fill, 0.72), EDGE) if inked else _NO_PEN)

    def _add(self, path: QPainterPath, brush: QBrush, pen: QPen) -> QPainterPath:
        self.shapes.append(Shape(QTransform.fromScale(self.width, 1).map(path), brush, pen))
        return self.shapes[-1].path


def _both(path: QPainterPath) -> tuple[QPainterPath, QPainterPath]:
    return path, MIRROR.map(path)


def _mirrored(point: str) -> str:
    return point[1:] if point.startswith("-") else f"-{point}"


@cache
def _curve(outline: str, *, closed: bool) -> QPainterPath:
    words = outline.split()
    points = [QPointF(*map(float, word.rstrip("!").split(","))) for word in words]
    count = len(points)

    def slope(at: int) -> QPointF:
        if words[at].endswith("!") or (not closed and at in (0, count - 1)):
            return QPointF()
        return (points[(at + 1) % count] - points[at - 1]) * TENSION

    path = QPainterPath(points[0])
    for start in range(count if closed else count - 1):
        end = (start + 1) % count
        path.cubicTo(points[start] + slope(start), points[end] - slope(end), points[end])
    if closed:
        path.closeSubpath()
    return path
