"""The tank arena from above."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.games.tank.state import HEIGHT, WIDTH
from simcore.replay.table import Replay
from workbench.gui.arena.beneath import paint_beneath
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.games.tank import effects, field, hulls, scoreboard
from workbench.gui.games.tank.history import History
from workbench.gui.look import Theme
from workbench.gui.state.stage import Frame

BEAMS, PATHS, TRAILS, HITS, BARS = (
    "Scan beams",
    "Paths",
    "Bullet trails",
    "Hits and explosions",
    "Energy bars",
)
MARGIN = 14


class Painter:
    overlays = dict.fromkeys((BEAMS, PATHS, TRAILS, HITS, BARS), True)
    y_down = True
    footer_height = 0.0

    def __init__(self, replay: Replay) -> None:
        start = replay.frame(0)
        self._field = QRectF(0, 0, start.get("arena_width", WIDTH), start.get("arena_height", HEIGHT))
        self._history = History(replay)
        self.bounds = self._field.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        self.header_height = scoreboard.height(len(replay.roster))

    def place(self, moment: Moment, unit: int) -> QPointF:
        return self._history.place(unit, moment.position)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        on, history = scene.overlays, self._history
        with scene.in_lengths(painter):
            field.paint_field(painter, scene, self._field)
            if on[PATHS]:
                field.paint_paths(painter, scene, history)
            if on[BEAMS]:
                field.paint_beams(painter, scene, history, self._field)
            field.paint_walls(painter, scene, self._field)
            paint_beneath(painter, scene)
            hulls.paint_tanks(painter, scene, history)
            effects.paint_bullets(painter, scene, with_trails=on[TRAILS])
            if on[HITS]:
                effects.paint_bursts(painter, scene, history)
        if on[BARS]:
            hulls.paint_bars(painter, scene, history)
        if on[HITS]:
            effects.paint_damage(painter, scene, history)
        scoreboard.paint(painter, scene)

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        hulls.paint_tanks(painter, scene, self._history)
        effects.paint_bullets(painter, scene, with_trails=False)

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        hulls.paint_portrait(painter, box, frame, self._history, unit, theme)
