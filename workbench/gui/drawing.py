"""Small strokes that several painters share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintDevice, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QWidget

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        yield painter


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


class Layer:
    """A part of a picture that is slow to draw and seldom changes. On the screen it is kept as pixels."""

    def __init__(self) -> None:
        self._key: object = None
        self._pixels = QPixmap()

    def paint(self, painter: QPainter, key: object, draw: Callable[[QPainter], None]) -> None:
        """`key` is all that the drawing depends on, but for the painter's size and transform."""
        device, transform = painter.device(), painter.transform()
        if not isinstance(device, QWidget):
            draw(painter)
            return
        key = (key, device.size(), device.devicePixelRatioF(), transform)
        if key != self._key:
            self._key, self._pixels = key, QPixmap(device.size() * device.devicePixelRatioF())
            self._pixels.setDevicePixelRatio(device.devicePixelRatioF())
            self._pixels.fill(Qt.GlobalColor.transparent)
            with painting(self._pixels) as own:
                own.setTransform(transform)
                draw(own)
        with saved(painter):
            painter.resetTransform()
            painter.drawPixmap(0, 0, self._pixels)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor.fromRgbF(colour.redF(), colour.greenF(), colour.blueF(), min(max(opacity, 0.0), 1.0))


def mixed(start: QColor, end: QColor, share: float) -> QColor:
    share = min(max(share, 0.0), 1.0)
    parts = ((start.redF(), end.redF()), (start.greenF(), end.greenF()), (start.blueF(), end.blueF()))
    red, green, blue = (between(one, other, share) for one, other in parts)
    return QColor.fromRgbF(red, green, blue)


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def stroke(colour: QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def disc(painter: QPainter, centre: QPointF, radius: float, fill: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawEllipse(centre, radius, radius)


def ring(painter: QPainter, centre: QPointF, radius: float, pen: QPen) -> None:
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(centre, radius, radius)


def slab(
    painter: QPainter, box: QRectF, fill: QColor, radius: float = 3.0, edge: QColor | None = None
) -> None:
    painter.setPen(stroke(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def bar(painter: QPainter, box: QRectF, share: float, fill: QColor, *, from_right: bool = False) -> None:
    width = box.width() * min(max(share, 0.0), 1.0)
    if width > 0:
        left = box.right() - width if from_right else box.left()
        slab(painter, QRectF(left, box.top(), width, box.height()), fill, min(box.height() / 2, 3.0))


def write(
    painter: QPainter, box: QRectF, text: str, colour: QColor, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of plain text, shortened to fit."""
    painter.setFont(font)
    painter.setPen(colour)
    shortened = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, shortened)


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def write_outlined(
    painter: QPainter, centre: QPointF, text: str, colour: QColor, rim: QColor, font: QFont
) -> None:
    """Text that can be read over anything."""
    path = _outline(text, font).translated(centre)
    painter.strokePath(path, stroke(rim, 3.5))
    painter.fillPath(path, colour)


@lru_cache(maxsize=512)
def _outline(text: str, font: QFont) -> QPainterPath:
    """About its middle. Qt shapes the same text a little differently from one time to the next."""
    path = QPainterPath()
    path.addText(0, 0, font, text)
    return path.translated(-path.boundingRect().center())


def number_text(value: float) -> str:
    """Short enough to read at a glance."""
    if value != value:
        return "–"
    value = round(value, 9) + 0.0  # Neither rounding dust nor -0.
    return f"{value:.0f}" if 1000 <= abs(value) < 1e7 else f"{value:.3g}"
