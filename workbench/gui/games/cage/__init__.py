"""The cage from above."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.games.cage.state import CAGE_RADIUS, CORNERS, ROBOT_RADIUS
from simcore.replay.table import Replay
from workbench.gui.arena.beneath import paint_beneath
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import Layer
from workbench.gui.games.cage import captions, portrait, robots, scoreboard, venue
from workbench.gui.look import Theme
from workbench.gui.state.stage import Frame

COMMANDS, DAMAGE, CROWD, TRAILS, REACH = (
    "Commands",
    "Hits and damage",
    "Crowd",
    "Trails",
    "Reach of the attack",
)
_CAGE = Layer()
"""It outlasts a replay, as every edit makes a new one."""


class Painter:
    overlays = {COMMANDS: True, DAMAGE: True, CROWD: True, TRAILS: True, REACH: False}  # noqa: RUF012
    header_height = scoreboard.HEIGHT
    y_down = False
    footer_height = 0.0

    def __init__(self, replay: Replay) -> None:
        start = replay.frame(0)
        self._radius: float = start.get("cage_radius") or CAGE_RADIUS
        self._robot_radius: float = start.get("robot_radius") or ROBOT_RADIUS
        half = self._radius + venue.MARGIN
        self.bounds = QRectF(-half, -half, 2 * half, 2 * half)
        self._debris = robots.find_debris(replay)

    def place(self, moment: Moment, unit: int) -> QPointF:
        return robots.place(moment, unit)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        on, units = scene.overlays, range(len(CORNERS))
        with scene.in_lengths(painter):
            cage = partial(venue.paint_cage, scene=scene, radius=self._radius)
            _CAGE.paint(painter, (scene.theme, self._radius), cage, scene.theme["stands"])
        if on[CROWD]:
            venue.paint_crowd(painter, scene, self._radius)
        with scene.in_lengths(painter):
            robots.paint_debris(painter, scene, self._debris)
            for unit in units:
                if on[TRAILS]:
                    robots.paint_trail(painter, scene, unit)
                if on[REACH]:
                    robots.paint_reach(painter, scene, unit, self._robot_radius)
            paint_beneath(painter, scene)
            robots.paint_robots(painter, scene, self._robot_radius)
        if on[COMMANDS]:
            captions.paint_commands(painter, scene)
        if on[DAMAGE]:
            captions.paint_blows(painter, scene)
        scoreboard.paint(painter, scene)

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        robots.paint_robots(painter, scene, self._robot_radius)

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        portrait.paint(painter, box, frame, unit, theme)
