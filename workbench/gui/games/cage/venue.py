"""The mat and the fence, in metres; and the crowd, in pixels."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient
from PySide6.QtWidgets import QWidget

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, mixed, painting, ring, stroke

MARGIN = 0.42
"""Beyond the fence, always in view. The rest of the crowd fills whatever room there is."""
POSTS = 16
CORNER_DEGREES = 45
ROWS, FIRST_ROW, ROW_DEPTH, SEAT_WIDTH = 5, 0.3, 0.24, 0.25
HEAD_RADIUS, HEADS_KEPT = 0.062, 128
JUMP = 0.07
_ORIGIN = QPointF()


def paint_cage(painter: QPainter, scene: Scene, radius: float) -> None:
    theme = scene.theme
    light = QRadialGradient(_ORIGIN, radius)
    light.setColorAt(0.25, theme["floor"])
    light.setColorAt(1, theme["floor_edge"])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawEllipse(_ORIGIN, radius, radius)
    for share in (0.27, 0.3, 0.72):
        ring(painter, _ORIGIN, radius * share, stroke(faded(theme["fence"], 0.17), 0.025))
    ring(painter, _ORIGIN, radius + 0.04, stroke(theme["fence"], 0.035))
    for side, middle in enumerate((180, 0)):
        painter.setPen(stroke(theme.side(side), 0.085))
        box = QRectF(-radius, -radius, 2 * radius, 2 * radius).adjusted(-0.04, -0.04, 0.04, 0.04)
        painter.drawArc(box, round((middle - CORNER_DEGREES / 2) * 16), CORNER_DEGREES * 16)
    for post in range(POSTS):
        angle = post * math.tau / POSTS
        disc(painter, QPointF(math.cos(angle), math.sin(angle)) * (radius + 0.04), 0.06, theme["fence"])


def paint_crowd(painter: QPainter, scene: Scene, radius: float) -> None:
    """Energy lights the stands, cheers and claps move them, a gasp draws them back, a chant colours them."""
    moment, theme = scene.moment, scene.theme
    if scene.calm:
        moment = replace(moment, position=moment.number)
    energy, cheer, clap, gasp, chant = (
        moment.smooth(f"crowd_{level}") for level in ("energy", "cheer", "clap", "gasp", "chant")
    )
    rows, angles, keenness = _seats(radius)
    beat = np.sin((moment.position + keenness * 7) * math.tau)
    distances = (
        radius + FIRST_ROW + rows * ROW_DEPTH + JUMP * (beat * min(cheer + clap, 1.0) + 2 * gasp * keenness)
    )
    xs = scene.to_pixels.dx() + scene.to_pixels.m11() * distances * np.cos(angles)
    ys = scene.to_pixels.dy() + scene.to_pixels.m22() * distances * np.sin(angles)
    chanting = keenness < (chant * 1.2 if moment.now["chant_side"] >= 0 else 0)
    roused = ~chanting & (keenness > 1 - cheer)
    quiet = mixed(theme["border"], theme["muted"], energy * 0.6)
    colours = quiet, theme["muted"], theme.side(moment.now["chant_side"])
    head = HEAD_RADIUS * scene.scale
    view = scene.box.adjusted(-head, -head, head, head)
    in_view = (view.left() < xs) & (xs < view.right()) & (view.top() < ys) & (ys < view.bottom())
    groups, centres = ((roused + 2 * chanting) * ROWS + rows)[in_view], np.column_stack((xs, ys))[in_view]
    for group in np.flatnonzero(np.bincount(groups)).tolist():
        mood, row = divmod(group, ROWS)
        shade = mixed(colours[mood], theme["stands"], 0.3 + 0.7 * row / ROWS)
        _paint_heads(painter, centres[groups == group], head, shade)


def _paint_heads(painter: QPainter, centres: NDArray[np.float64], radius: float, fill: QColor) -> None:
    """On the screen one is drawn and then copied, which is quickest to whole pixels."""
    device = painter.device()
    if not isinstance(device, QWidget):
        for x, y in centres.tolist():
            disc(painter, QPointF(x, y), radius, fill)
        return
    head = _head(radius, fill.rgba(), device.devicePixelRatioF())
    for x, y in np.rint(centres - math.ceil(radius)).astype(int).tolist():
        painter.drawImage(x, y, head)


@lru_cache(HEADS_KEPT)
def _head(radius: float, rgba: int, ratio: float) -> QImage:
    reach = math.ceil(radius)
    image = QImage(QSize(2 * reach, 2 * reach) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with painting(image) as painter:
        disc(painter, QPointF(reach, reach), radius, QColor.fromRgba(rgba))
    return image


@cache
def _seats(radius: float) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """Each spectator's row, angle, and a number of their own from 0 to 1."""
    counts = [int(math.tau * (radius + FIRST_ROW + row * ROW_DEPTH) / SEAT_WIDTH) for row in range(ROWS)]
    rows = np.repeat(np.arange(ROWS), counts)
    angles = np.concatenate([np.linspace(0, math.tau, count, endpoint=False) for count in counts])
    random = np.random.default_rng(0)
    return rows, angles + rows * 0.37 + random.uniform(-0.008, 0.008, len(rows)), random.random(len(rows))
