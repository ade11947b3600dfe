"""Room in a crowd. Units pass through each other, so a fight tends to be a pile on one spot."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.gui.games.skirmish.figures import Figure

APART = 1.4
"""Two units are drawn this many times the sum of their radii apart."""
PASSES, STIFFNESS = 8, 0.4
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
NUDGE = 0.3
"""In pixels, and each unit its own way: two on the very same spot would have no way to part."""


def spread(figures: list[Figure], walls: QRectF | None) -> None:
    """Move those that cover each other just far enough for each to be seen. The walls are in pixels."""
    places = np.array([complex(figure.at.x(), figure.at.y()) for figure in figures])
    radii = np.array([figure.radius for figure in figures])
    wanted = (radii[:, None] + radii) * APART
    np.fill_diagonal(wanted, 0)
    if not (piled := (abs(places[:, None] - places) < wanted).any(axis=1)).any():
        return
    places += piled * NUDGE * np.exp(1j * GOLDEN_ANGLE * np.array([figure.number for figure in figures]))
    for _ in range(PASSES):
        ways = places[:, None] - places
        lengths = np.maximum(abs(ways), NUDGE / 2)
        places += STIFFNESS * (ways / lengths * np.maximum(wanted - lengths, 0)).sum(axis=1)
        if walls:
            places = places.real.clip(walls.left(), walls.right()) + 1j * places.imag.clip(
                walls.top(), walls.bottom()
            )
    for figure, place in zip(figures, places.tolist(), strict=True):
        figure.at = QPointF(place.real, place.imag)


class Room:
    """The parts of the picture that captions must not cover: the units, and each other."""

    def __init__(self, figures: list[Figure]) -> None:
        corners = (QPointF(figure.radius, figure.radius) for figure in figures)
        self._taken = [
            QRectF(each.at - corner, each.at + corner) for each, corner in zip(figures, corners, strict=True)
        ]

    def take(self, box: QRectF, across: int, down: int, farthest: float = math.inf) -> QRectF | None:
        """Slide a box along one axis to the first free place. None if that is too far."""
        placed = QRectF(box)
        while other := next(filter(placed.intersects, self._taken), None):
            if across:
                placed.moveLeft(
                    math.ceil(other.right()) + 1 if across > 0 else math.floor(other.left()) - 1 - box.width()
                )
            else:
                placed.moveTop(
                    math.ceil(other.bottom()) + 1 if down > 0 else math.floor(other.top()) - 1 - box.height()
                )
        if (placed.topLeft() - box.topLeft()).manhattanLength() > farthest:
            return None
        self._taken.append(placed)
        return placed
