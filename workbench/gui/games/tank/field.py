"""The floor, and what is drawn on it under the tanks: their paths and scan beams."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import faded, paint_outside, stroke
from workbench.gui.games.tank.history import History

GRID = 100
MOST_GRID_LINES = 40
PATH_FRAMES, PATH_PIECES, PATH_STRIDE = 240, 4, 2
FOUND_OPACITY, EMPTY_OPACITY = 0.42, 0.2
WIDE = 8
"""Degrees of half-width. A wider beam is drawn fainter."""


def paint_field(painter: QPainter, scene: Scene, field: QRectF) -> None:
    theme = scene.theme
    painter.fillRect(field, theme["floor_edge" if theme.dark else "floor"])
    step = GRID * math.ceil(max(field.width(), field.height()) / GRID / MOST_GRID_LINES)
    lines = [QLineF(x, 0, x, field.height()) for x in range(step, int(field.width()), step)]
    lines += [QLineF(0, y, field.width(), y) for y in range(step, int(field.height()), step)]
    painter.setPen(stroke(faded(theme["fence"], 0.16), 1 / scene.scale))
    painter.drawLines(lines)


def paint_walls(painter: QPainter, scene: Scene, field: QRectF) -> None:
    paint_outside(painter, field, scene.to_pixels.inverted()[0].mapRect(scene.box), scene.theme["stands"])
    painter.setPen(stroke(scene.theme["fence"], 4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(field.adjusted(-2, -2, 2, 2))


def paint_paths(painter: QPainter, scene: Scene, history: History) -> None:
    """In pieces that fade with age."""
    position = scene.moment.position
    ends = np.linspace(position - PATH_FRAMES, position, PATH_PIECES + 1).clip(min=0).tolist()
    for number, unit in enumerate(history.roster):
        for piece in range(PATH_PIECES):
            start, end = ends[piece : piece + 2]
            frames = slice(math.ceil(start / PATH_STRIDE) * PATH_STRIDE, math.ceil(end), PATH_STRIDE)
            points = map(QPointF, history.xs[number][frames].tolist(), history.ys[number][frames].tolist())
            colour = faded(scene.theme.side(unit.side), 0.6 * (piece + 1) / PATH_PIECES)
            painter.setPen(stroke(colour, 1 / scene.scale))
            painter.drawPolyline([history.place(number, start), *points, history.place(number, end)])


def paint_beams(painter: QPainter, scene: Scene, history: History, field: QRectF) -> None:
    """A beam that found a tank is bright, and ends there. One that found nothing fades away."""
    moment = scene.moment
    painter.setPen(Qt.PenStyle.NoPen)
    for scan in moment.now.get("scans") or ():
        if not math.isfinite(scan["angle"]):
            continue
        centre, found = history.place(scan["unit"], moment.position), scan["distance"] > 0
        reach = scan["distance"] if found else field.width() * 0.6
        colour = scene.theme.side(history.roster[scan["unit"]].side)
        opacity = (FOUND_OPACITY if found else EMPTY_OPACITY) * min(math.sqrt(WIDE / scan["half_width"]), 1)
        light = QRadialGradient(centre, reach)
        light.setColorAt(0, faded(colour, opacity))
        light.setColorAt(1, faded(colour, opacity * 0.6 * found))
        painter.setBrush(light)
        start = -(scan["angle"] % 360 + scan["half_width"])  # Qt counts the other way, in sixteenths.
        box = QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)
        painter.drawPie(box, round(start * 16), round(scan["half_width"] * 32))
