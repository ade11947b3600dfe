"""What never moves: the floor, its navigation grid, the starts and the boxes. In the game's lengths."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient

from simcore.games.skirmish.grid import walkable_cells
from simcore.games.skirmish.parts import Box, Field
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import faded, mixed, ring, slab, stroke
from workbench.gui.games.skirmish.history import History

LEAST_SPAN, TRAVEL_MARGIN = 10.0, 2.0
TILE, LEAST_TILE_PIXELS, LEAST_CELL_PIXELS = 2.0, 14, 3.5
START_RADIUS = 0.7
WALL_PIXELS, SHADOW, BEVEL = 2.0, 0.28, 0.16


def extent(history: History) -> QRectF:
    """The field; or of an open floor, the part that has boxes or that units travel over."""
    field = history.field
    if field.bounds:
        return QRectF(QPointF(*field.bounds[:2]), QPointF(*field.bounds[2:]))
    xs, zs = (
        [float(each.min()), float(each.max())] if each.size else [0.0] for each in (history.xs, history.zs)
    )
    for box in map(rect_of, field.boxes):
        xs += box.left(), box.right()
        zs += box.top(), box.bottom()
    across, down = (max(TRAVEL_MARGIN, (LEAST_SPAN - max(each) + min(each)) / 2) for each in (xs, zs))
    return QRectF(QPointF(min(xs) - across, min(zs) - down), QPointF(max(xs) + across, max(zs) + down))


def rect_of(box: Box) -> QRectF:
    x, z, half_width, half_depth = box
    return QRectF(x - half_width, z - half_depth, 2 * half_width, 2 * half_depth)


def paint_floor(painter: QPainter, scene: Scene, history: History, area: QRectF, *, with_grid: bool) -> None:
    theme, field = scene.theme, history.field
    floor = area if field.bounds else scene.to_pixels.inverted()[0].mapRect(scene.box)
    light = QRadialGradient(area.center(), math.hypot(area.width(), area.height()) / 2)
    light.setColorAt(0, mixed(theme["floor"], theme["floor_edge"], 0.45 if theme.dark else 0))
    light.setColorAt(1, mixed(theme["floor"], theme["floor_edge"], 1 if theme.dark else 0.6))
    painter.fillRect(floor, light)
    if with_grid:
        _paint_grid(painter, scene, field, floor)
    else:
        tile = TILE * 2 ** max(math.ceil(math.log2(LEAST_TILE_PIXELS / (TILE * scene.scale))), 0)
        _paint_lines(painter, scene, floor, QPointF(), tile, 0.1)
    for number, unit in enumerate(history.roster):
        pen = stroke(faded(theme.side(unit.side), 0.3), 1 / scene.scale)
        ring(painter, history.place(number, 0), START_RADIUS, pen)
    _paint_boxes(painter, scene, field)
    if field.bounds:
        half = WALL_PIXELS / 2 / scene.scale
        painter.setPen(stroke(theme["fence"], 2 * half))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(floor.adjusted(-half, -half, half, half))


def _paint_lines(
    painter: QPainter, scene: Scene, floor: QRectF, origin: QPointF, step: float, opacity: float
) -> None:
    def places(low: float, high: float, start: float) -> list[float]:
        return [
            start + step * n for n in range(math.ceil((low - start) / step), math.ceil((high - start) / step))
        ]

    lines = [
        QLineF(x, floor.top(), x, floor.bottom()) for x in places(floor.left(), floor.right(), origin.x())
    ]
    lines += [
        QLineF(floor.left(), z, floor.right(), z) for z in places(floor.top(), floor.bottom(), origin.y())
    ]
    painter.setPen(stroke(faded(scene.theme["fence"], opacity), 1 / scene.scale))
    painter.drawLines(lines)


def _paint_grid(painter: QPainter, scene: Scene, field: Field, floor: QRectF) -> None:
    """The blocked cells, a run of them at a time."""
    edges = np.diff(~walkable_cells(field), axis=1, prepend=False, append=False)
    cell, runs = field.cell, np.argwhere(edges).reshape(-1, 4).tolist()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(scene.theme["error"], 0.3))
    for row, first, _, end in runs:
        run = QRectF(first * cell, row * cell, (end - first) * cell, cell)
        painter.drawRect(run.translated(floor.topLeft()).intersected(floor))
    if cell * scene.scale >= LEAST_CELL_PIXELS:
        _paint_lines(painter, scene, floor, floor.topLeft(), cell, 0.2)


def _paint_boxes(painter: QPainter, scene: Scene, field: Field) -> None:
    theme, boxes = scene.theme, list(map(rect_of, field.boxes))
    for box in boxes:
        shadow = box.translated(SHADOW / 2, SHADOW)
        slab(painter, shadow, faded(theme["outline"], 0.45 if theme.dark else 0.14), SHADOW)
    for box in boxes:
        painter.fillRect(box, mixed(theme["floor"], theme["fence"], 0.3 if theme.dark else 0.62))
    for box in boxes:
        bevel = min(BEVEL, box.width() / 4, box.height() / 4)
        top = box.adjusted(bevel / 2, bevel / 2, -bevel / 2, -bevel * 1.5)
        painter.fillRect(top, mixed(theme["floor"], theme["fence"], 0.55 if theme.dark else 0.4))
