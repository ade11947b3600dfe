"""A battle from above. The table is drawn in MU, and all that stands on it in pixels."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.replay.table import Replay
from workbench.gui.arena.beneath import paint_beneath
from workbench.gui.arena.picture import FUTURES
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import faded, write
from workbench.gui.games.tactics import caption, effects, scoreboard, statistics, vectors
from workbench.gui.games.tactics.battle import battle_of
from workbench.gui.games.tactics.figures import figures_in, paint_call_signs, paint_figures
from workbench.gui.games.tactics.ground import ground_of
from workbench.gui.look import SMALL_SIZE, UNIT, Theme, text_font
from workbench.gui.state.stage import Frame
from workbench.gui.terrain.scenery import GRID, MESH, ZONES

PATHS, SIGHTS, ARCS = "Paths", "Lines of sight", "Arcs of fire"
SIGNS, CANDIDATES = "Call signs", "The AI's candidate spots"
AT_FIRST = (PATHS, SIGHTS, SIGNS)
TOOLS_WIDTH = 96
"""The arena's own buttons lie over the end of the footer."""
_OF_STEPS = {
    ARCS: vectors.paint_arcs,
    PATHS: vectors.paint_paths,
    SIGHTS: vectors.paint_sights,
    CANDIDATES: vectors.paint_candidates,
}


class Painter:
    y_down = True
    header_height: float = scoreboard.HEIGHT + caption.HEIGHT
    footer_height: float = 32

    def __init__(self, replay: Replay) -> None:
        self._battle = battle_of(replay)
        self._ground = ground_of(self._battle.muster.field, self._battle.muster.visibility)
        self.bounds = self._ground.bounds
        every = (PATHS, SIGHTS, ARCS, MESH, GRID, ZONES, SIGNS, *[CANDIDATES] * (not replay.header.origin))
        self.overlays = {name: name in AT_FIRST for name in every}

    def place(self, moment: Moment, unit: int) -> QPointF:
        return self._battle.place(moment, unit)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        on, battle, box = {name for name, is_on in scene.overlays.items() if is_on}, self._battle, scene.box
        self._ground.paint(painter, scene, on & {MESH, GRID, ZONES})
        if FUTURES in on:  # Their red and green are lost on bright grass.
            painter.fillRect(box, faded(scene.theme["stands"], 0.35))
        for name, paint in _OF_STEPS.items():
            if name in on:
                paint(painter, scene, battle)
        with scene.in_lengths(painter):
            paint_beneath(painter, scene)
        figures = figures_in(scene, battle)
        paint_figures(painter, scene, figures)
        effects.paint_blows(painter, scene, figures)
        header = QRectF(box.left(), box.top(), box.width(), self.header_height)
        taken = effects.paint_words(painter, scene, figures, box.adjusted(0, header.height(), 0, 0))
        if SIGNS in on:
            tools = QRectF(box.bottomRight() - QPointF(TOOLS_WIDTH, self.footer_height), box.bottomRight())
            paint_call_signs(painter, scene, figures, [*taken, header, tools])
        painter.fillRect(header, faded(scene.theme["stands"], 0.92))
        scoreboard.paint(painter, scene, figures)
        caption.paint(painter, scene, battle, header.adjusted(0, scoreboard.HEIGHT, 0, 0))
        self._paint_footer(painter, scene)

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        with scene.in_pixels(painter):
            paint_figures(painter, scene, figures_in(scene, self._battle))

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        statistics.paint(painter, box, self._battle, frame, unit, theme)

    def _paint_footer(self, painter: QPainter, scene: Scene) -> None:
        """Only while the table leaves it free."""
        muster, box, font = self._battle.muster, scene.box, text_font(SMALL_SIZE)
        top = box.bottom() - self.footer_height
        if scene.to_pixels.mapRect(self.bounds).bottom() > top + 1:
            return
        lines = [(f"{muster.lighting} · Visibility {muster.visibility:g} MU", "muted")]
        lines += [(" ".join(muster.notes), "warning")] * bool(muster.notes)
        height = self.footer_height / len(lines)
        for place, (text, ink) in enumerate(lines):
            line = QRectF(box.left() + UNIT, top + place * height, box.width() - UNIT - TOOLS_WIDTH, height)
            write(painter, line, text, scene.theme[ink], font)
