"""The skirmish from above. The floor is drawn in the game's lengths, and all that moves in pixels."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.replay.table import Replay
from workbench.gui.arena.beneath import paint_beneath
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import Layer
from workbench.gui.games.skirmish import (
    auras,
    bodies,
    captions,
    crowd,
    effects,
    floor,
    guides,
    plates,
    portrait,
    scoreboard,
    shots,
)
from workbench.gui.games.skirmish.figures import Figure, figures_in, living
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.sight import Sight
from workbench.gui.look import Theme
from workbench.gui.state.stage import Frame

BARS, COOLDOWNS = "Health and mana", "Cooldowns and buffs"
EFFECTS, NUMBERS, SPREAD = "Hits and spells", "Numbers and names", "Spread out piles"
GRID, PATHS, CONES, RANGES, AIM = "Navigation grid", "Paths", "Sight cones", "Ranges", "Aim"
AT_FIRST = (BARS, COOLDOWNS, EFFECTS, NUMBERS, SPREAD, PATHS)
MARGIN = 0.02
"""Of the field's longer side."""


class Painter:
    y_down = True
    footer_height = 0.0

    def __init__(self, replay: Replay) -> None:
        self._history = history = History(replay)
        self._sight, self._area, self._floor = Sight(history.field), floor.extent(history), Layer()
        margin = MARGIN * max(self._area.width(), self._area.height())
        self.bounds = self._area.adjusted(-margin, -margin, margin, margin)
        self.header_height = scoreboard.height(replay.roster)
        fields = {column.rpartition(".")[2] for column in replay.columns}
        can_show = {
            COOLDOWNS: "slots" in fields,
            PATHS: "waypoints" in fields,
            GRID: bool(history.field.bounds),
        }
        every = (*AT_FIRST, GRID, CONES, RANGES, AIM)
        self.overlays = {name: name in AT_FIRST for name in every if can_show.get(name, True)}

    def place(self, moment: Moment, unit: int) -> QPointF:
        return self._history.place(unit, moment.position)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        on, history = {name for name, is_on in scene.overlays.items() if is_on}, self._history
        figures, recent = figures_in(scene, history), history.recent(scene.moment, captions.SECONDS)
        standing = living(figures, scene.selected)
        with scene.in_lengths(painter):
            draw = partial(
                floor.paint_floor, scene=scene, history=history, area=self._area, with_grid=GRID in on
            )
            self._floor.paint(painter, (scene.theme, GRID in on), draw, scene.theme["stands"])
            paint_beneath(painter, scene)
        self._paint_guides(painter, scene, standing, on)
        if SPREAD in on:
            crowd.spread(standing, scene.to_pixels.mapRect(self._area) if history.field.bounds else None)
        self._paint_fight(painter, scene, figures, recent if EFFECTS in on else None, with_rings=BARS in on)
        room = crowd.Room(standing)
        for figure in reversed(standing):
            if plates.has_plate(scene, figure):
                plates.paint_plate(
                    painter, scene, figure, history, room, bars=BARS in on, cooldowns=COOLDOWNS in on
                )
        if NUMBERS in on:
            captions.paint_numbers(painter, scene, figures, history, room)
            captions.paint_casts(painter, scene, standing, history, recent, room)
            captions.paint_feed(painter, scene, history, scene.box.top() + self.header_height)
        scoreboard.paint(painter, scene, figures)

    def paint_units(self, painter: QPainter, scene: Scene) -> None:
        with scene.in_pixels(painter):
            self._paint_fight(painter, scene, figures_in(scene, self._history), None, with_rings=False)

    def paint_portrait(self, painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
        clock = frame["turn"] * self._history.frame_seconds
        portrait.paint(painter, box, Figure(self._history, frame, unit), theme, clock)

    def _paint_guides(self, painter: QPainter, scene: Scene, figures: list[Figure], on: set[str]) -> None:
        if CONES in on:
            guides.paint_cones(painter, scene, figures, self._history, self._sight)
        if RANGES in on:
            guides.paint_ranges(painter, scene, figures)
        if AIM in on:
            guides.paint_aims(painter, scene, figures, self._history, self._sight)
        if PATHS in on:
            guides.paint_paths(painter, scene, figures)

    def _paint_fight(
        self,
        painter: QPainter,
        scene: Scene,
        figures: list[Figure],
        recent: effects.Recent | None,
        *,
        with_rings: bool,
    ) -> None:
        """In layers, so that nothing of one unit hides another."""
        theme, history, standing = scene.theme, self._history, living(figures, scene.selected)
        for figure in figures:
            if not figure.alive:
                bodies.paint_remains(painter, figure, theme)
        for figure in standing:
            auras.paint_auras(painter, figure, theme, scene.moment.position * history.frame_seconds)
        if recent is not None:
            effects.paint_effects(painter, scene, figures, history, recent)
        for figure in standing:
            if with_rings and not plates.has_plate(scene, figure):
                plates.paint_ring(painter, figure, theme)
        flashes = effects.flashes(recent or [])
        for figure in standing:
            bodies.paint_body(painter, figure, theme, flashes.get(figure.number, 0.0))
            if figure.number == scene.selected:
                bodies.paint_selection(painter, figure, theme)
        shots.paint_shots(painter, scene, history)
