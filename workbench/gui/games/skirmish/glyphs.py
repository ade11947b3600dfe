"""The signs of the abilities. Each fills the square from -1 to 1."""

from enum import Enum, auto
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from workbench.gui.drawing import saved, stamp, stroke
from workbench.gui.look import Theme

BADGE_FILL = 0.66
"""How much of a badge its sign takes."""


class Glyph(Enum):
    FLAME = auto()
    DROP = auto()
    CROSS = auto()
    HEART = auto()
    SHIELD = auto()
    CLAWS = auto()
    CHEVRONS = auto()
    MOON = auto()
    BOLT = auto()
    SPEAR = auto()
    BOMB = auto()
    RETICLE = auto()
    SINKING = auto()
    SWORD = auto()


def paint_glyph(painter: QPainter, glyph: Glyph, at: QPointF, reach: float, colour: QColor) -> None:
    with saved(painter):
        painter.translate(at)
        painter.scale(reach, reach)
        painter.fillPath(_paths()[glyph], colour)


def paint_badge(painter: QPainter, glyph: Glyph, colour: str, at: QPointF, radius: int, theme: Theme) -> None:
    """The sign on a disc, so that it can be read over anything."""
    stamp(painter, at, QSize(2 * radius + 2, 2 * radius + 2), _draw_badge, glyph, colour, radius, theme)


def _draw_badge(painter: QPainter, glyph: Glyph, colour: str, radius: int, theme: Theme) -> None:
    painter.setPen(stroke(theme[colour]))
    painter.setBrush(theme["stands" if theme.dark else "panel"])
    painter.drawEllipse(QPointF(), radius, radius)
    paint_glyph(painter, glyph, QPointF(), radius * BADGE_FILL, theme[colour])


def _polygons(*outlines: tuple[float, ...]) -> QPainterPath:
    """Each is x, y, x, y and so on."""
    path = QPainterPath()
    for outline in outlines:
        path.addPolygon(QPolygonF(list(map(QPointF, outline[::2], outline[1::2]))))
        path.closeSubpath()
    return path


def _curves(
    start: tuple[float, float], *curves: tuple[float, float, float, float, float, float]
) -> QPainterPath:
    path = QPainterPath(QPointF(*start))
    for curve in curves:
        path.cubicTo(*curve)
    path.closeSubpath()
    return path


def _circle(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def _together(*parts: QPainterPath) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for part in parts:
        path.addPath(part)
    return path


def _bar(left: float, top: float, width: float, height: float) -> QPainterPath:
    path = QPainterPath()
    path.addRect(QRectF(left, top, width, height))
    return path


def _turned(path: QPainterPath, degrees: float) -> QPainterPath:
    return QTransform().rotate(degrees).map(path)


@cache
def _paths() -> dict[Glyph, QPainterPath]:
    chevron = _polygons((-0.95, -0.8, -0.5, -0.8, 0.15, 0, -0.5, 0.8, -0.95, 0.8, -0.3, 0))
    chevrons = _together(chevron, chevron.translated(0.85, 0))
    claw = _polygons((0, -1.1, 0.2, 0, 0, 1.1, -0.2, 0))
    reticle = QPainterPath()  # Where two of its parts overlap there is a hole.
    for radius in (0.78, 0.56, 0.22):
        reticle.addEllipse(QPointF(), radius, radius)
    for degrees in range(0, 360, 90):
        reticle.addPath(_turned(_bar(0.78, -0.12, 0.34, 0.24), degrees))
    blade = _polygons((1.3, 0, 0.9, 0.22, -0.5, 0.22, -0.5, -0.22, 0.9, -0.22))
    return {
        Glyph.FLAME: _curves(
            (0.1, -1.05),
            (0.2, -0.5, 0.8, -0.25, 0.8, 0.3),
            (0.8, 1.2, -0.8, 1.2, -0.8, 0.3),
            (-0.8, 0, -0.65, -0.25, -0.5, -0.45),
            (-0.45, -0.2, -0.35, -0.1, -0.25, -0.05),
            (-0.35, -0.5, -0.2, -0.8, 0.1, -1.05),
        ),
        Glyph.DROP: _curves(
            (0, -1.05),
            (0.3, -0.5, 0.7, -0.1, 0.7, 0.3),
            (0.7, 1.22, -0.7, 1.22, -0.7, 0.3),
            (-0.7, -0.1, -0.3, -0.5, 0, -1.05),
        ),
        Glyph.CROSS: _together(_bar(-0.9, -0.3, 1.8, 0.6), _bar(-0.3, -0.9, 0.6, 1.8)),
        Glyph.HEART: _curves(
            (0, 0.95), (-1.8, -0.3, -0.6, -1.35, 0, -0.45), (0.6, -1.35, 1.8, -0.3, 0, 0.95)
        ),
        Glyph.SHIELD: _curves(
            (0, -1),
            (0.3, -0.8, 0.55, -0.72, 0.85, -0.7),
            (0.9, 0.2, 0.6, 0.7, 0, 1.05),
            (-0.6, 0.7, -0.9, 0.2, -0.85, -0.7),
            (-0.55, -0.72, -0.3, -0.8, 0, -1),
        ),
        Glyph.CLAWS: _turned(_together(*(claw.translated(across, 0) for across in (-0.55, 0, 0.55))), 30),
        Glyph.CHEVRONS: chevrons,
        Glyph.MOON: _curves((0, -0.95), (-1.6, -0.6, -0.7, 1.75, 0.9, 0.5), (0, 0.6, -0.45, -0.3, 0, -0.95)),
        Glyph.BOLT: _polygons((0.4, -1.1, -0.7, 0.2, -0.08, 0.2, -0.4, 1.1, 0.7, -0.25, 0.08, -0.25)),
        Glyph.SPEAR: _turned(
            _polygons((1.4, 0, 0.3, 0.5, 0.45, 0.13, -1.3, 0.13, -1.3, -0.13, 0.45, -0.13, 0.3, -0.5)), -45
        ),
        Glyph.BOMB: _together(
            _circle(-0.15, 0.2, 0.78), _turned(_bar(0.3, -0.2, 0.5, 0.4), -48), _circle(0.75, -0.8, 0.2)
        ),
        Glyph.RETICLE: reticle,
        Glyph.SINKING: _turned(chevrons, 90),
        Glyph.SWORD: _turned(
            _together(blade, _bar(-0.65, -0.55, 0.25, 1.1), _bar(-1.2, -0.13, 0.6, 0.26)), -45
        ),
    }
