"""The arena on the screen: zoom, pan, follow and select."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QWidget

from workbench.gui.arena.camera import Camera
from workbench.gui.arena.picture import overlays_of, paint_banner, paint_scene, scene_of
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, faded, painting
from workbench.gui.games import painter_for
from workbench.gui.look import UNIT, Look, text_font
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import NOTCH
from workbench.gui.widgets import STRETCH, Panel, button, column, menu_button, row

ZOOM_PER_NOTCH = 1.2
CLICK_SLACK = 4
SELECT_WITHIN = 0.08
"""Of the arena's width."""


class Arena(QWidget):
    def __init__(self, workspace: Workspace, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._look, self._stage = workspace, look, workspace.stage
        self.camera = Camera()
        self._grip: QPointF | None = None
        self._dragged = False
        self.setMinimumSize(280, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.overlay_menu = QMenu("Overlays", self)
        self._overlays = menu_button(self.overlay_menu, "Overlays")
        tools = Panel(row(self._overlays, button(actions["follow"]), button(actions["fit"]), spacing=0))
        tools.setObjectName("tools")
        self.setLayout(column(STRETCH, row(STRETCH, tools), margins=(4, 4, 4, 4)))
        stage = self._stage
        for signal in (
            stage.playhead.moved,
            stage.selection_changed,
            workspace.status_changed,
            self.camera.changed,
        ):
            signal.connect(self._refresh)
        stage.replay_changed.connect(self._offer_overlays)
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
            once = "This happens once, and takes a few moments.\n" * waiting.startswith("Compiling")
            return f"{waiting}…\n{once}The editor works in the meantime."
        return f"No match yet:\n{stale}" if stale else "Starting the match…"

    def fit(self) -> None:
        self.camera.fit()

    def toggle_follow(self) -> None:
        self.camera.follow(not self.camera.following)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._look.theme, QRectF(self.rect())
        with painting(self) as painter:
            if self._stage.replay is None:
                painter.fillRect(box, theme["stands"])
                painter.setPen(theme["muted"])
                painter.setFont(text_font())
                painter.drawText(
                    box.adjusted(UNIT, 0, -UNIT, 0), CENTRE | Qt.TextFlag.TextWordWrap, self.message
                )
                return
            paint_scene(painter, self.scene)
            if self._workspace.waiting or self._workspace.stale:
                self._paint_stale(painter, box, painter_for(self._stage.replay).header_height)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if replay := self._stage.replay:
            factor = ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH)
            self.camera.zoom_about(factor, self._in_arena(event.position()), painter_for(replay).bounds)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stage.replay is None or self._grip is None:
            return
        if self._dragged or QLineF(self._grip, event.position()).length() > CLICK_SLACK:
            by = self._in_arena(self._grip) - self._in_arena(event.position())
            self._grip, self._dragged, self.camera.following = event.position(), True, False
            self.camera.pan(by, painter_for(self._stage.replay).bounds)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        replay, self._grip = self._stage.replay, None
        if replay and not self._dragged:
            game, moment, point = painter_for(replay), self.scene.moment, self._in_arena(event.position())
            distances = [
                QLineF(point, game.place(moment, unit)).length() for unit in range(len(replay.roster))
            ]
            if min(distances) < SELECT_WITHIN * game.bounds.width():
                self._stage.select(distances.index(min(distances)))

    def _in_arena(self, pixel: QPointF) -> QPointF:
        return self.scene.to_pixels.inverted()[0].map(pixel)

    def _paint_stale(self, painter: QPainter, box: QRectF, top: float) -> None:
        theme, waiting = self._look.theme, self._workspace.waiting
        painter.fillRect(box, faded(theme["stands"], 0.45))
        words = f"{waiting}…" if waiting else f"Stale: {self._workspace.stale}"
        paint_banner(painter, box, top + 3 * UNIT, words, theme["text" if waiting else "warning"], theme)

    def _refresh(self) -> None:
        self.update()

    def _offer_overlays(self) -> None:
        replay = self._stage.replay
        self._overlays.setIcon(self._look.theme.icon("layers-outline"))
        self._overlays.setEnabled(replay is not None)
        self.overlay_menu.setEnabled(replay is not None)
        self.overlay_menu.clear()
        for name, is_on in (overlays_of(self._workspace, replay) if replay else {}).items():
            action = self.overlay_menu.addAction(name)
            action.setCheckable(True)
            action.setChecked(is_on)
            action.toggled.connect(partial(self._switch, name))
        self.update()

    def _switch(self, name: str, is_on: bool) -> None:
        assert self._stage.replay is not None
        self._workspace.settings.overlays.setdefault(self._stage.replay.game.name, {})[name] = is_on
        self.update()
