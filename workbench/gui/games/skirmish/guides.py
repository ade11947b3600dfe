"""The overlays under the units: paths, sight cones, ranges and aim. The selected unit's are stronger."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from simcore.games.skirmish.state import SIGHT
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, saved, stroke
from workbench.gui.games.skirmish.figures import Figure
from workbench.gui.games.skirmish.glyphs import paint_badge
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.looks import look_of
from workbench.gui.games.skirmish.sight import Sight

STRONG, FAINT = 0.85, 0.35
CONE_OPACITY = 0.1
RANGE_BADGE = 7


def paint_paths(painter: QPainter, scene: Scene, figures: list[Figure]) -> None:
    for figure in figures:
        if points := [scene.to_pixels.map(point) for point in figure.waypoints()]:
            colour = _colour(scene, figure)
            painter.setPen(stroke(colour))
            painter.drawPolyline([figure.at, *points])
            ring(painter, points[-1], 3, stroke(colour))
            for corner in points[:-1]:
                disc(painter, corner, 1.8, colour)


def paint_cones(
    painter: QPainter, scene: Scene, figures: list[Figure], history: History, sight: Sight
) -> None:
    """A side's are filled as one, so that the floor still shows where many overlap."""
    seen: dict[int, QPainterPath] = {}
    for figure in figures:
        eye = history.place(figure.number, scene.moment.position)
        xs, zs = sight.cone(eye.x(), eye.y(), figure.read("aim")).T.tolist()
        cone = scene.to_pixels.map(QPolygonF([eye, *map(QPointF, xs, zs)]))
        seen.setdefault(figure.side, QPainterPath()).addPolygon(cone)
        if figure.number == scene.selected:
            colour = scene.theme.side(figure.side)
            painter.setPen(stroke(faded(colour, 0.6)))
            painter.setBrush(faded(colour, CONE_OPACITY))
            painter.drawPolygon(cone)
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Too faint for it to show, and slow.
        for side, path in seen.items():
            path.setFillRule(Qt.FillRule.WindingFill)
            painter.fillPath(path, faded(scene.theme.side(side), CONE_OPACITY))


def paint_ranges(painter: QPainter, scene: Scene, figures: list[Figure]) -> None:
    """Of attacks; and for the selected unit, of its abilities too."""
    for figure in figures:
        ring(painter, figure.at, figure.read("range") * scene.scale, stroke(_colour(scene, figure)))
        for ability in figure.abilities().values() if figure.number == scene.selected else ():
            if ability.range:
                look, radius = look_of(ability), ability.range * scene.scale
                pen = stroke(faded(scene.theme[look.colour], STRONG), 1, Qt.PenStyle.DashLine)
                ring(painter, figure.at, radius, pen)
                paint_badge(painter, *look, figure.at + QPointF(0, radius), RANGE_BADGE, scene.theme)


def paint_aims(
    painter: QPainter, scene: Scene, figures: list[Figure], history: History, sight: Sight
) -> None:
    eyes = [history.place(figure.number, scene.moment.position) for figure in figures]
    starts = np.array([(eye.x(), eye.y()) for eye in eyes]).reshape(-1, 2)
    ends = sight.ends(starts, np.array([figure.read("aim") for figure in figures]), SIGHT)
    for figure, (x, z) in zip(figures, ends.tolist(), strict=True):
        colour, end = _colour(scene, figure), scene.to_pixels.map(QPointF(x, z))
        painter.setPen(stroke(colour, 1, Qt.PenStyle.DashLine))
        painter.drawLine(figure.at, end)
        disc(painter, end, 2, colour)


def _colour(scene: Scene, figure: Figure) -> QColor:
    return faded(scene.theme.side(figure.side), STRONG if figure.number == scene.selected else FAINT)
