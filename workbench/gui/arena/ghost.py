"""The units of another match, behind those of the one on show."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import saved, stroke
from workbench.gui.games import painter_for

OPACITY = 0.3


def paint_ghost(painter: QPainter, scene: Scene) -> None:
    """A game's painter calls this just before it paints its units, in its own lengths."""
    if (ghost := scene.ghost) is None:
        return
    replay, other = scene.moment.replay, painter_for(ghost.replay)
    with saved(painter):
        painter.setOpacity(OPACITY)
        other.paint_units(painter, replace(scene, moment=ghost, selected=None, ghost=None))
        for number, unit in enumerate(replay.roster if replay.roster == ghost.replay.roster else ()):
            painter.setPen(stroke(scene.theme.side(unit.side), 1.5 / scene.scale, Qt.PenStyle.DashLine))
            painter.drawLine(other.place(ghost, number), painter_for(replay).place(scene.moment, number))
