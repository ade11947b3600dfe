"""The table in the battle's light."""

import math
from collections.abc import Collection
from functools import lru_cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from simcore.terrain import Battlefield
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import Layer, paint_outside, painting
from workbench.gui.terrain.scenery import bounds_of, paint_table

SLACK = 0.4
"""Of the view's size, on each side of it."""
HAZE = QColor(20, 26, 30, 34)
"""Even by day the table is dulled a little, so that the models stand out."""
_DARKNESS = ((4, QColor(8, 14, 52, 150)), (8, QColor(52, 32, 78, 96)))
"""Up to each Visibility."""


class Ground:
    """Its pixels reach past the view, so that a camera can pan over thousands of shapes."""

    def __init__(self, field: Battlefield, visibility: float) -> None:
        self._field = field
        self._light = next((colour for most, colour in _DARKNESS if visibility <= most), HAZE)
        self.bounds = bounds_of(field)
        self._key: object = None
        self._kept = QRectF()
        """What the pixels show, in MU."""
        self._pixels = QImage()
        self._on_film = Layer()

    def paint(self, painter: QPainter, scene: Scene, overlays: Collection[str]) -> None:
        device, view = painter.device(), scene.to_pixels.inverted()[0].mapRect(scene.box)
        if not isinstance(device, QWidget):
            with scene.in_lengths(painter):
                draw = partial(self._draw, scene=scene, overlays=overlays, view=view)
                self._on_film.paint(painter, (scene.theme, frozenset(overlays)), draw, scene.theme["stands"])
            return
        key = (scene.theme, scene.scale, device.devicePixelRatioF(), frozenset(overlays))
        if key != self._key or not self._kept.contains(view & self.bounds):
            across, down = SLACK * view.width(), SLACK * view.height()
            self._key, self._kept = key, view.adjusted(-across, -down, across, down) & self.bounds
            self._render(scene, overlays, device.devicePixelRatioF())
        painter.drawImage(scene.to_pixels.map(self._kept.topLeft()), self._pixels)

    def _render(self, scene: Scene, overlays: Collection[str], ratio: float) -> None:
        size = self._kept.size() * scene.scale * ratio
        self._pixels = QImage(
            math.ceil(size.width()) + 1, math.ceil(size.height()) + 1, QImage.Format.Format_RGB32
        )
        self._pixels.setDevicePixelRatio(ratio)
        self._pixels.fill(scene.theme["stands"])
        corner = self._kept.topLeft()
        with painting(self._pixels) as own:
            own.setTransform(
                QTransform.fromScale(scene.scale, scene.scale).translate(-corner.x(), -corner.y())
            )
            self._draw(own, scene, overlays, self._kept)

    def _draw(self, painter: QPainter, scene: Scene, overlays: Collection[str], view: QRectF) -> None:
        paint_table(painter, self._field, scene.theme, overlays, light=self._light)
        paint_outside(painter, self.bounds, view, scene.theme["stands"])


@lru_cache(maxsize=2)
def ground_of(field: Battlefield, visibility: float) -> Ground:
    """An edit of a bot gives another replay, but the same ground."""
    return Ground(field, visibility)
