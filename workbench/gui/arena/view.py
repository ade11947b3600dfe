"""The arena on the screen: zoom, pan, follow, select, and drag a unit."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QWidget

from workbench.gui.arena.camera import Camera
from workbench.gui.arena.picture import overlays_of, paint_banner, paint_scene, scene_of
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, bar, disc, faded, painting, ring, stroke
from workbench.gui.games import painter_for
from workbench.gui.look import UNIT, Look, text_font
from workbench.gui.state.kernels import Progress
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import NOTCH
from workbench.gui.what_if.banner import Banner
from workbench.gui.widgets import STRETCH, Panel, button, column, menu_button, row

ZOOM_PER_NOTCH = 1.2
CLICK_SLACK = 4
SELECT_WITHIN, GRIP_WITHIN = 0.08, 0.045
"""Of the arena's width."""
PROGRESS_WIDTH = 240
ONCE = "This happens only the first time."


class Arena(QWidget):
    def __init__(self, workspace: Workspace, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._look, self._stage = workspace, look, workspace.stage
        self.camera = Camera()
        self._grip: QPointF | None = None
        self._dragged = False
        self._status: object = None
        self._carried: int | None = None
        """The unit that was under the mouse when it was pressed."""
        self.setMouseTracking(True)
        self.setMinimumSize(280, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.overlay_menu = QMenu("Overlays", self)
        self._overlays = menu_button(self.overlay_menu, "Overlays")
        tools = Panel(row(self._overlays, button(actions["follow"]), button(actions["fit"]), spacing=0))
        tools.setObjectName("tools")
        self.banner = Banner(workspace, actions)
        self.setLayout(column(STRETCH, row(self.banner, STRETCH, tools, spacing=2), margins=(4, 4, 4, 4)))
        stage = self._stage
        for signal in (stage.playhead.moved, stage.selection_changed, self.camera.changed):
            signal.connect(self._refresh)
        workspace.status_changed.connect(self._follow_status)
        for kernels in (workspace.kernels, workspace.search_kernels):
            kernels.advanced.connect(self._refresh)
        stage.replay_changed.connect(self._offer_overlays)
        stage.ghost_changed.connect(self._offer_overlays)
        workspace.thoughts.changed.connect(self._offer_overlays)
        stage.game_changed.connect(self.fit)
        look.changed.connect(self._offer_overlays)
        self._offer_overlays()

    @property
    def scene(self) -> Scene:
        return scene_of(
            self._workspace, self._look.theme, QRectF(self.rect()), self.camera, self._stage.selected
        )

    @property
    def message(self) -> str:
        """What the arena says while it has no match to show."""
        waiting, stale = self._workspace.waiting, self._workspace.stale
        if waiting:
            once = f"{ONCE}\n" if self.progress else ""
            return f"{self._activity}\n{once}The editor works in the meantime."
        return f"No match yet:\n{stale}" if stale else "Starting the match…"

    @property
    def progress(self) -> Progress | None:
        """Of the compiling that the match waits for."""
        workspace = self._workspace
        under_way = workspace.search_kernels.progress | workspace.kernels.progress
        return under_way.get(workspace.matchup.game) if workspace.waiting else None

    @property
    def _activity(self) -> str:
        progress, waiting = self.progress, self._workspace.waiting
        return f"{waiting}: {progress.share:.0%} after {progress.seconds} s" if progress else f"{waiting}…"

    def fit(self) -> None:
        self.camera.fit()

    def toggle_follow(self, *, of_action: bool = False) -> None:
        is_on = self.camera.following and self.camera.of_action == of_action
        self.camera.of_action = of_action
        self.camera.follow(not is_on)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._look.theme, QRectF(self.rect())
        with painting(self) as painter:
            if self._stage.replay is None:
                painter.fillRect(box, theme["stands"])
                self._paint_message(painter, box)
                return
            paint_scene(painter, self.scene)
            if self._carried is not None and self._dragged and self._grip is not None:
                self._paint_carried(painter, self._carried, self._grip)
            if self._workspace.waiting or self._workspace.stale:
                self._paint_stale(painter, box, painter_for(self._stage.replay).header_height)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if replay := self._stage.replay:
            factor = ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH)
            self.camera.zoom_about(factor, self._in_arena(event.position()), painter_for(replay).bounds)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged, self._carried = event.position(), False, self._movable_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stage.replay is None:
            return
        if self._grip is None:
            is_over = self._movable_at(event.position()) is not None
            self.setCursor(Qt.CursorShape.OpenHandCursor if is_over else Qt.CursorShape.ArrowCursor)
        elif self._dragged or QLineF(self._grip, event.position()).length() > CLICK_SLACK:
            by = self._in_arena(self._grip) - self._in_arena(event.position())
            self._grip, self._dragged = event.position(), True
            if self._carried is None:
                self.camera.following = False
                self.camera.pan(by, painter_for(self._stage.replay).bounds)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        carried, self._carried, self._grip = self._carried, None, None
        if not self._dragged and (unit := self._unit_at(event.position(), SELECT_WITHIN)) is not None:
            self._stage.select(unit)
        elif self._dragged and carried is not None:
            self._stage.select(carried)
            point = self._in_arena(event.position())
            with self._workspace.reporting():
                self._workspace.branches.with_place(carried, point.x(), point.y())

    def _unit_at(self, pixel: QPointF, within: float) -> int | None:
        if (replay := self._stage.replay) is None:
            return None
        game, moment, point = painter_for(replay), self.scene.moment, self._in_arena(pixel)
        distances = [QLineF(point, game.place(moment, unit)).length() for unit in range(len(replay.roster))]
        return distances.index(min(distances)) if min(distances) < within * game.bounds.width() else None

    def _movable_at(self, pixel: QPointF) -> int | None:
        can_move = not self._stage.playhead.playing and self._workspace.branches.can_move
        return self._unit_at(pixel, self._grip_within) if can_move else None

    @property
    def _grip_within(self) -> float:
        """Less when zoomed in, or a crowd would leave nowhere to pan by."""
        return GRIP_WITHIN / math.sqrt(max(self.camera.zoom, 1))

    def _paint_carried(self, painter: QPainter, unit: int, pixel: QPointF) -> None:
        scene = self.scene
        game, colour = painter_for(scene.moment.replay), scene.theme.unit(scene.moment.replay.roster, unit)
        radius = self._grip_within * game.bounds.width() * scene.scale
        disc(painter, pixel, radius, faded(colour, 0.3))
        ring(painter, pixel, radius, stroke(colour, 1.5))
        painter.setPen(stroke(colour, 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(scene.to_pixels.map(game.place(scene.moment, unit)), pixel)

    def _in_arena(self, pixel: QPointF) -> QPointF:
        return self.scene.to_pixels.inverted()[0].map(pixel)

    def _paint_message(self, painter: QPainter, box: QRectF) -> None:
        theme, progress = self._look.theme, self.progress
        room, flags = box.adjusted(UNIT, 0, -UNIT, 0), CENTRE | Qt.TextFlag.TextWordWrap
        painter.setPen(theme["text" if progress else "muted"])
        painter.setFont(text_font())
        painter.drawText(room, flags, self.message)
        if progress:
            top = painter.boundingRect(room, flags, self.message).bottom() + 2 * UNIT
            track = QRectF(box.center().x() - PROGRESS_WIDTH / 2, top, PROGRESS_WIDTH, UNIT / 2)
            bar(painter, track, 1, theme["hover"])
            bar(painter, track, progress.share, theme["accent"])

    def _paint_stale(self, painter: QPainter, box: QRectF, top: float) -> None:
        theme, waiting = self._look.theme, self._workspace.waiting
        painter.fillRect(box, faded(theme["stands"], 0.45))
        if self.progress:
            painter.fillRect(box, faded(theme["stands"], 0.85))
            self._paint_message(painter, box)
            return
        words = self._activity if waiting else f"Stale: {self._workspace.stale}"
        paint_banner(painter, box, top + 3 * UNIT, words, theme["text" if waiting else "warning"], theme)

    def _refresh(self) -> None:
        self.update()

    def _follow_status(self) -> None:
        if (status := (self._workspace.waiting, self._workspace.stale)) != self._status:
            self._status = status
            self.update()

    def _offer_overlays(self) -> None:
        replay = self._stage.replay
        self._overlays.setIcon(self._look.theme.icon("layers-outline"))
        self._overlays.setEnabled(replay is not None)
        self.overlay_menu.setEnabled(replay is not None)
        self.update()
        offered = overlays_of(self._workspace, replay) if replay else {}
        if offered == {action.text(): action.isChecked() for action in self.overlay_menu.actions()}:
            return
        self.overlay_menu.clear()
        for name, is_on in offered.items():
            action = self.overlay_menu.addAction(name)
            action.setCheckable(True)
            action.setChecked(is_on)
            action.toggled.connect(partial(self._switch, name))

    def _switch(self, name: str, is_on: bool) -> None:
        assert self._stage.replay is not None
        self._workspace.settings.overlays.setdefault(self._stage.replay.game.name, {})[name] = is_on
        self.update()
