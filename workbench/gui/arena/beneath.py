"""What lies beneath the units in every game: the futures that a planner tried, and another match's ghost."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import disc, faded, mixed, saved, stroke
from workbench.gui.games import painter_for

if TYPE_CHECKING:
    from simcore.debug.thoughts import Thought

GHOST_OPACITY = 0.3
OWN_OPACITY, OTHERS_OPACITY, END_RADIUS = 0.5, 0.16, 1.8
MOST_PATHS = 200
"""With many units, fewer futures are drawn."""


def paint_beneath(painter: QPainter, scene: Scene) -> None:
    """A game's painter calls this just before it paints its units, in its own lengths."""
    if scene.thought:
        with saved(painter):
            _paint_futures(painter, scene, scene.thought)
    if scene.ghost:
        with saved(painter):
            _paint_ghost(painter, scene, scene.ghost)


def _paint_futures(painter: QPainter, scene: Scene, thought: "Thought") -> None:
    """The planner's own side runs from red for its worst future to green for its best."""
    roster, theme, pixel = scene.moment.replay.roster, scene.theme, 1 / scene.scale
    for unit, merit, path in _paths(thought):
        if roster[unit].side == roster[thought.unit].side:
            colour = faded(mixed(theme["error"], theme["good"], merit), OWN_OPACITY)
        else:
            colour = faded(theme.side(roster[unit].side), OTHERS_OPACITY)
        painter.setPen(stroke(colour, 0))  # A hairline, which is several times quicker.
        painter.drawPolyline(path)
        disc(painter, path.last(), END_RADIUS * pixel, colour)


@lru_cache(maxsize=2)
def _paths(thought: "Thought") -> list[tuple[int, float, QPolygonF]]:
    """Each with its unit, and where its future lies between the worst and the best. The best come last."""
    places, _, values = thought.futures
    played = np.flatnonzero(~np.isnan(places[:, 0, 0, 0]))[-max(MOST_PATHS // places.shape[2], 1) :]
    if not len(played):
        return []
    spread = np.ptp(values[played])
    merits = (values - values[played].min()) / spread if spread else (values + 1) / 2

    def paths_in(future: int) -> Iterator[tuple[int, float, QPolygonF]]:
        steps = places[future][~np.isnan(places[future, :, 0, 0])]
        for unit, points in enumerate(steps.swapaxes(0, 1).tolist()):
            yield unit, float(merits[future]), QPolygonF([QPointF(*point) for point in points])

    return [path for future in sorted(played.tolist(), key=values.__getitem__) for path in paths_in(future)]


def _paint_ghost(painter: QPainter, scene: Scene, ghost: Moment) -> None:
    replay, other = scene.moment.replay, painter_for(ghost.replay)
    painter.setOpacity(GHOST_OPACITY)
    other.paint_units(painter, replace(scene, moment=ghost, selected=None, ghost=None))
    for number, unit in enumerate(replay.roster if replay.roster == ghost.replay.roster else ()):
        painter.setPen(stroke(scene.theme.side(unit.side), 1.5 / scene.scale, Qt.PenStyle.DashLine))
        painter.drawLine(other.place(ghost, number), painter_for(replay).place(scene.moment, number))
