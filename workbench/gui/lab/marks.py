"""Estimates, drawn."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from simcore.lab.estimates import Estimate
from workbench.gui.drawing import between, disc, stroke
from workbench.gui.look import Theme


def colour_of(change: Estimate, theme: Theme) -> QColor:
    return theme[{1: "good", -1: "error", 0: "muted"}[change.sign]]


def change_text(change: Estimate) -> str:
    """With an arrow only where the interval leaves out 0, so that colour is not the only sign."""
    if not change.sign:
        return f"{change:+}"
    return f"{'▲' if change.sign > 0 else '▼'} {format(change, '+')[1:]}"


def scale_of(box: QRectF, low: float, high: float) -> Callable[[float], float]:
    return lambda value: between(box.left(), box.right(), min(max((value - low) / ((high - low) or 1), 0), 1))


def paint_interval(
    painter: QPainter, x_of: Callable[[float], float], y: float, estimate: Estimate, colour: QColor
) -> None:
    painter.setPen(stroke(colour, 2))
    painter.drawLine(QLineF(x_of(estimate.low), y, x_of(estimate.high), y))
    disc(painter, QPointF(x_of(estimate.value), y), 3.5, colour)
