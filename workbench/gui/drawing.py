"""Small strokes that several painters share."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
)
from PySide6.QtWidgets import QWidget

from simcore.cells import one_line, printable
from simcore.game import Unit

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ACROSS = {LEFT: 0.0, CENTRE: 0.5, RIGHT: 1.0}
TEXTS_KEPT, STAMPS_KEPT = 2048, 1024
LARGEST_STAMP = 96 * 96
LONGEST_TAG = 2
_ROUND_CAP, _ROUND_JOIN = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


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


class Film(QImage):
    """For picture after picture of one view, on any thread. It keeps the pixels of its layers itself."""

    def __init__(self, size: QSize, scale: float) -> None:
        super().__init__(size * scale, QImage.Format.Format_RGB32)
        self.setDevicePixelRatio(scale)
        self.layers: dict[Layer, Layer] = {}


class Layer:
    """A part of a picture that is slow to draw and seldom changes. On screen or film it is kept as pixels."""

    def __init__(self) -> None:
        self._key: object = None
        self._pixels = QImage()

    def paint(
        self, painter: QPainter, key: object, draw: Callable[[QPainter], None], ground: QColor | None = None
    ) -> None:
        """`key` is all that it depends on but size and transform. A `ground` makes it quicker."""
        device = painter.device()
        if isinstance(device, QWidget):
            self._paint_kept(painter, device.size() * device.devicePixelRatioF(), key, draw, ground)
        elif isinstance(device, Film):
            device.layers.setdefault(self, Layer())._paint_kept(painter, device.size(), key, draw, ground)
        else:
            draw(painter)

    def _paint_kept(
        self,
        painter: QPainter,
        size: QSize,
        key: object,
        draw: Callable[[QPainter], None],
        ground: QColor | None,
    ) -> None:
        ratio, transform = painter.device().devicePixelRatioF(), painter.transform()
        key = (key, size, ratio, transform)
        if key != self._key:
            kind = QImage.Format.Format_RGB32 if ground else QImage.Format.Format_ARGB32_Premultiplied
            self._key, self._pixels = key, QImage(size, kind)
            self._pixels.setDevicePixelRatio(ratio)
            self._pixels.fill(ground or Qt.GlobalColor.transparent)
            with painting(self._pixels) as own:
                own.setTransform(transform)
                draw(own)
        with saved(painter):
            painter.resetTransform()
            painter.drawImage(0, 0, self._pixels)


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(min(max(opacity, 0.0), 1.0))
    return result


def mixed(start: QColor, end: QColor, share: float) -> QColor:
    share = min(max(share, 0.0), 1.0)
    parts = ((start.redF(), end.redF()), (start.greenF(), end.greenF()), (start.blueF(), end.blueF()))
    return QColor.fromRgbF(*[one + (other - one) * share for one, other in parts])


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def stroke(colour: QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, _ROUND_CAP, _ROUND_JOIN)


def disc(painter: QPainter, centre: QPointF, radius: float, fill: QColor) -> None:
    painter.setPen(_NO_PEN)
    painter.setBrush(fill)
    painter.drawEllipse(centre, radius, radius)


def stamp(painter: QPainter, at: QPointF, size: QSize, draw: Callable[..., None], *details: Hashable) -> None:
    """A small picture about a point, in pixels: `draw(painter, *details)`, which is kept on the screen."""
    device = painter.device()
    if isinstance(device, QWidget) and size.width() * size.height() <= LARGEST_STAMP:
        image = _stamped(size.width(), size.height(), device.devicePixelRatioF(), draw, details)
        painter.drawImage(QPointF(at.x() - size.width() / 2, at.y() - size.height() / 2), image)
        return
    with saved(painter):
        painter.translate(at)
        draw(painter, *details)


@lru_cache(maxsize=STAMPS_KEPT)
def _stamped(
    width: int, height: int, ratio: float, draw: Callable[..., None], details: tuple[Hashable, ...]
) -> QImage:
    image = QImage(QSize(width, height) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with painting(image) as painter:
        painter.translate(width / 2, height / 2)
        draw(painter, *details)
    return image


def ring(painter: QPainter, centre: QPointF, radius: float, pen: QPen) -> None:
    painter.setPen(pen)
    painter.setBrush(_NO_BRUSH)
    painter.drawEllipse(centre, radius, radius)


def slab(
    painter: QPainter, box: QRectF, fill: QColor, radius: float = 3.0, edge: QColor | None = None
) -> None:
    painter.setPen(stroke(edge) if edge else _NO_PEN)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def bar(painter: QPainter, box: QRectF, share: float, fill: QColor, *, from_right: bool = False) -> None:
    width = box.width() * min(max(share, 0.0), 1.0)
    if width > 0:
        left = box.right() - width if from_right else box.left()
        slab(painter, QRectF(left, box.top(), width, box.height()), fill, min(box.height() / 2, 3.0))


def paint_outside(painter: QPainter, inner: QRectF, view: QRectF, fill: QColor) -> None:
    """Cover whatever overhangs `inner`, since a clip would not reach an SVG file."""
    outer = view | inner
    for corners in (
        (outer.topLeft(), QPointF(outer.right(), inner.top())),
        (QPointF(outer.left(), inner.bottom()), outer.bottomRight()),
        (outer.topLeft(), QPointF(inner.left(), outer.bottom())),
        (QPointF(inner.right(), outer.top()), outer.bottomRight()),
    ):
        painter.fillRect(QRectF(*corners), fill)


def write(
    painter: QPainter, box: QRectF, text: str, colour: QColor, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of plain text, shortened to fit."""
    room = box.width()
    shortened, width, baseline = _fitted(text, font, math.floor(room) + 1)
    painter.setFont(font)
    painter.setPen(colour)
    left = box.left() + (room - width) * _ACROSS[align]
    painter.drawText(QPointF(left, box.top() + box.height() / 2 + baseline), shortened)


@lru_cache(maxsize=TEXTS_KEPT)
def _fitted(text: str, font: QFont, room: int) -> tuple[str, float, float]:
    """With its width, and how far its baseline is below its middle. Qt's own alignment is slower."""
    metrics = QFontMetricsF(font)
    shortened = metrics.elidedText(printable(one_line(text)), Qt.TextElideMode.ElideRight, room)
    return shortened, metrics.horizontalAdvance(shortened), (metrics.ascent() - metrics.descent()) / 2


@lru_cache(maxsize=TEXTS_KEPT)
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


def brief_number(value: float) -> str:
    """In about three characters, for the cell of a table."""
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if size - 0.5 <= abs(value) < 1e9:
            return brief_number(value / size) + suffix
    return number_text(round(value, 1 if abs(value) < 10 else 0))


def unit_tags(roster: Sequence[Unit]) -> list[str]:
    """What tells each unit from its teammates: the number that ends its name, or its place in the team."""
    sizes, places, tags = Counter(unit.side for unit in roster), Counter[int](), []
    for unit in roster:
        places[unit.side] += 1
        digits = unit.name[len(unit.name.rstrip("0123456789")) :]
        tag = digits if 0 < len(digits) <= LONGEST_TAG else str(places[unit.side])
        tags.append(tag if sizes[unit.side] > 1 else "")
    return tags
