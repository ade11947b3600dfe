"""A model as a token: its portrait on a base of its side's colour, with a badge for all that it holds."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from workbench.gui.drawing import CENTRE, disc, faded, mixed, ring, saved, stamp, stroke, write
from workbench.gui.games.tactics.battle import Model, Tokens
from workbench.gui.games.tactics.portraits import paint_face
from workbench.gui.look import Theme, text_font

WOUND, FEAR, DELAY, WAIT, ASH = map(QColor, ("#e5304a", "#ffd23f", "#d9dee8", "#8f7bff", "#5b6068"))
LEAST_LEGIBLE_BADGE, LARGEST_BADGE = 4.4, 8.0
LEAST_FACE = 5.5


def paint_token(
    painter: QPainter, at: QPointF, radius: float, model: Model, tokens: Tokens, theme: Theme
) -> None:
    """In pixels."""
    radius = round(radius * 2) / 2
    size = 2 * math.ceil(radius + 5)
    stamp(
        painter,
        at,
        QSize(size, size),
        _draw,
        radius,
        model.soldier.lineage,
        model.sign,
        model.side,
        tokens,
        theme,
    )


def _draw(
    painter: QPainter, radius: float, lineage: str, sign: int, side: int, tokens: Tokens, theme: Theme
) -> None:
    middle, ink, rim = QPointF(), theme["ink"], min(max(radius * 0.2, 2.2), 4.5)
    colour = theme.side(side) if tokens.in_play else mixed(theme.side(side), ASH, 0.6)
    disc(painter, QPointF(0.8, 1.5), radius + 0.8, faded(ink, 0.15 if tokens.hidden else 0.4))
    disc(painter, middle, radius + 0.7, faded(ink, 0.4 if tokens.hidden else 0.85))
    if tokens.hidden:
        disc(painter, middle, radius, faded(colour, 0.35))
        ring(painter, middle, radius - rim / 2, stroke(colour, rim * 0.8, Qt.PenStyle.DotLine))
    else:
        disc(painter, middle, radius, colour)
    if radius >= LEAST_FACE:
        with saved(painter):
            painter.rotate(0 if tokens.in_play else -65)
            paint_face(painter, middle, radius - rim, lineage, sign)
    if not tokens.in_play:
        disc(painter, middle, radius - rim, faded(ASH, 0.72 if tokens.status == "ko" else 0.85))
        _paint_fate(painter, radius, tokens, theme)
        return
    if tokens.hidden or tokens.done:
        disc(painter, middle, radius - rim, faded(ink, 0.6 if tokens.hidden else 0.3))
    _paint_badges(painter, radius, tokens, theme)


def _paint_fate(painter: QPainter, radius: float, tokens: Tokens, theme: Theme) -> None:
    if tokens.status == "ko":
        font = text_font(max(radius * 0.8, 6), bold=True)
        write(
            painter, QRectF(-2 * radius, -radius, 4 * radius, 2 * radius), "KO", theme["chalk"], font, CENTRE
        )
    else:
        paint_cross(painter, QPointF(), radius * 0.42, WOUND, max(radius * 0.18, 1.5))


def paint_cross(painter: QPainter, at: QPointF, reach: float, colour: QColor, width: float) -> None:
    painter.setPen(stroke(colour, width))
    painter.drawLines([QLineF(-reach, way, reach, -way).translated(at) for way in (reach, -reach)])


def _paint_badges(painter: QPainter, radius: float, tokens: Tokens, theme: Theme) -> None:
    size = min(max(radius * 0.36, LEAST_LEGIBLE_BADGE if radius >= 8 else 2.6), LARGEST_BADGE)
    out = (radius + 1) * math.sqrt(0.5) + (1 if radius < 14 else 0)
    for count, colour, x, y in (
        (tokens.wounds, WOUND, out, -out),
        (tokens.fear, FEAR, -out, -out),
        (tokens.delay, DELAY, -out, out),
        (tokens.waiting, WAIT, out, out),
    ):
        if count:
            paint_badge(painter, QPointF(x, y), size, colour, count, theme)


def paint_badge(
    painter: QPainter, at: QPointF, size: float, colour: QColor, count: int, theme: Theme
) -> None:
    """Wounds are a number, Fear that many marks, Delay an hourglass or two, and Waiting an eye."""
    ink = theme["ink"]
    disc(painter, at, size + 0.8, ink)
    disc(painter, at, size, colour)
    if size < LEAST_LEGIBLE_BADGE:
        return
    if colour in (WOUND, FEAR):
        text, ink = (str(count), theme["chalk"]) if colour == WOUND else ("!" * min(count, 3), ink)
        box = QRectF(at.x() - 3 * size, at.y() - size, 6 * size, 2 * size)
        write(painter, box, text, ink, text_font(size * 1.7, bold=True), CENTRE)
        return
    shape = QPainterPath()
    if colour == WAIT:
        shape.moveTo(-0.85, 0)
        shape.quadTo(0, -1.1, 0.85, 0)
        shape.quadTo(0, 1.1, -0.85, 0)
        shape.addEllipse(QPointF(), 0.3, 0.3)
    else:
        half = 0.45 if count == 1 else 0.3
        for x in (0,) if count == 1 else (-0.36, 0.36):
            shape.addPolygon(
                [QPointF(x + way * half, y) for way, y in ((-1, -0.6), (1, -0.6), (-1, 0.6), (1, 0.6))]
            )
            shape.closeSubpath()
    with saved(painter):
        painter.translate(at)
        painter.scale(size, size)
        painter.fillPath(shape, theme["chalk"] if colour == WAIT else ink)
