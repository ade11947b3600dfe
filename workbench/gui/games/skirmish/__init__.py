"""The skirmish from above."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.games.skirmish.parts import Field
from simcore.games.skirmish.scenarios import layout_of
from simcore.replay.table import Replay
from workbench.gui.arena.ghost import paint_ghost
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import bar, disc, faded, saved, slab, stroke
from workbench.gui.look import Theme
from workbench.gui.state.stage import Frame

BARS = "Health bars"
MARGIN, LEAST_REACH = 0.5, 5.0


class Painter:
    overlays = {BARS: True}  # noqa: RUF012
    y_down = True
    header_height = 0.0

    def __init__(self, replay: Replay) -> None:
        scenario, self._roster = replay.header.setup.scenario, replay.roster
        self._field = layout_of(scenario).field if scenario else Field()
        travels = (replay.channel(f"{unit.name}.{axis}") for unit in self._roster for axis in "xz")
        reach = max([LEAST_REACH, *(float(abs(values).max()) for values in travels)])
        low_x, low_z, high_x, high_z = self._field.bounds or (-reach, -reach, reach, reach)
        self._floor = QRectF(QPointF(low_x, low_z), QPointF(high_x, high_z))
        self.bounds = self._floor.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)

    def place(self, moment: Moment, unit: int) -> QPointF:
        name = self._roster[unit].name
        return QPointF(moment.smooth(f"{name}.x"), moment.smooth(f"{name}.z"))

    def paint(self, painter: QPainter, scene: Scene) -> None:
        with saved(painter):
            painter.setTransform(scene.to_pixels, combine=True)
            painter.fillRect(self._floor, scene.theme["floor"])
            for x, z, half_width, half_depth in self._field.boxes:
                box = QRectF(x - half_width, z - half_depth, 2 * half_width, 2 * half_depth)
                painter.fillRect(box, scene.theme["fence"])
            paint_ghost(painter, scene)
            self.paint_units(painter, scene)
        for number, unit in enumerate(self._roster if scene.overlays[BARS] else ()):
            at, frame = scene.to_pixels.map(self.place(scene.moment, number)), scene.moment.now
            box = QRectF(at.x() - 12, at.y() - 16, 24, 4)
            slab(painter, box, scene.theme["hover"], 2)
            bar(painter, box, frame[f"{unit.name}.hp"] / frame[f"{unit.name}.max_hp"], scene.theme["good"])

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        frame = scene.moment.now
        for number, unit in enumerate(self._roster):
            at, yaw = self.place(scene.moment, number), frame[f"{unit.name}.yaw"]
            colour = faded(scene.theme.side(unit.side), 1 if frame[f"{unit.name}.alive"] else 0.3)
            disc(painter, at, frame[f"{unit.name}.radius"], colour)
            painter.setPen(stroke(colour, 0.15))
            painter.drawLine(at, at + QPointF(math.sin(yaw), -math.cos(yaw)) * 0.8)
        for shot in frame["shots"] or ():
            disc(painter, QPointF(shot["x"], shot["z"]), 0.2, scene.theme["flash"])

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        disc(painter, box.center(), min(box.width(), box.height()) / 3, theme.side(self._roster[unit].side))
