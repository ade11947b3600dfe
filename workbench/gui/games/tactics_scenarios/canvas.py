"""The field, with each model where it starts. A model can be dragged to another start."""

import math

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QApplication, QWidget

from simcore.games.tactics.battle.drafting import Draft, Seat
from simcore.games.tactics.call_signs import call_sign_of
from simcore.terrain import Battlefield
from workbench.gui.arena.camera import Camera
from workbench.gui.drawing import CENTRE, Layer, disc, faded, painting, write
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.terrain.scenery import bounds_of, caption, paint_table

MARGINS = QMarginsF(UNIT, UNIT, UNIT, 3 * UNIT)
STEP = 0.5
LEAST_RADIUS, GRIP = 3.5, 9
"""In pixels."""
_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}


class Canvas(QWidget):
    def __init__(self, desk: Desk, look: Look) -> None:
        super().__init__()
        self._desk, self._look, self._layer = desk, look, Layer()
        self._pressed: QPointF | None = None
        self._dragged: tuple[float, float] | None = None
        self.setMinimumSize(160, 160)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The field")
        for signal in (desk.changed, look.changed):
            signal.connect(self._refresh)

    @property
    def to_pixels(self) -> QTransform:
        assert self._desk.field, "there is one for as long as there is a draft"
        view = QRectF(self.rect()).marginsRemoved(MARGINS)
        return Camera().transform(bounds_of(self._desk.field), view, y_down=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        draft, field, theme = self._desk.draft, self._desk.field, self._look.theme
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["stands"])
            words, box = "Mend the scenario on the TOML tab.", QRectF(self.rect())
            if draft and field:
                painter.setTransform(self.to_pixels)
                self._layer.paint(
                    painter, (field, theme), lambda own: self._paint_field(own, field), theme["stands"]
                )
                for seat in sorted(draft.seats(), key=lambda seat: seat == self._desk.selected):
                    self._paint_model(painter, draft, seat)
                painter.resetTransform()
                words = "Drag a model to give it a start of its own."
                box.setTop(box.bottom() - MARGINS.bottom())
            write(painter, box, words, theme["muted"], text_font(SMALL_SIZE), CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (seat := self._seat_at(event.position())):
            self._pressed = event.position()
            self._desk.select(seat)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self._desk.draft is None:
            is_over = self._seat_at(event.position())
            self.setCursor(Qt.CursorShape.OpenHandCursor if is_over else Qt.CursorShape.ArrowCursor)
        elif (
            self._dragged
            or (event.position() - self._pressed).manhattanLength() > QApplication.startDragDistance()
        ):
            at = self.to_pixels.inverted()[0].map(event.position())
            self._dragged = self._kept_on(self._desk.draft, at.x(), at.y())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, self._pressed, self._dragged = self._dragged, None, None
        if at:
            self._desk.apply(lambda draft: draft.placed(self._desk.selected, *at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        draft, seat = self._desk.draft, self._desk.selected
        if draft and (way := _ARROWS.get(_Key(event.key()))):
            x, y = draft.start_of(seat)
            at = self._kept_on(draft, x + STEP * way[0], y + STEP * way[1])
            self._desk.apply(lambda draft: draft.placed(seat, *at), f"nudging {seat}")
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        self.update()

    def _kept_on(self, draft: Draft, x: float, y: float) -> tuple[float, float]:
        margin = math.ceil(draft.fighter(self._desk.selected).radius / STEP) * STEP
        x, y = (
            min(max(round(value / STEP) * STEP, margin), side - margin)
            for value, side in ((x, draft.table.width), (y, draft.table.height))
        )
        return x, y

    def _seat_at(self, pixel: QPointF) -> Seat | None:
        if (draft := self._desk.draft) is None:
            return None
        to_pixels = self.to_pixels
        at = to_pixels.inverted()[0].map(pixel).toTuple()
        distance, seat = min((math.dist(at, draft.start_of(seat)), seat) for seat in draft.seats())
        return seat if distance <= max(draft.fighter(seat).radius, GRIP / to_pixels.m11()) else None

    def _paint_field(self, painter: QPainter, field: Battlefield) -> None:
        paint_table(painter, field, self._look.theme, ())
        for side, (left, top, right, bottom) in enumerate(field.zones):
            painter.fillRect(
                QRectF(left, top, right - left, bottom - top), faded(self._look.theme.side(side), 0.3)
            )

    def _paint_model(self, painter: QPainter, draft: Draft, seat: Seat) -> None:
        theme, pixel, is_selected = (
            self._look.theme,
            1 / painter.transform().m11(),
            seat == self._desk.selected,
        )
        at = QPointF(*((is_selected and self._dragged) or draft.start_of(seat)))
        radius = max(draft.fighter(seat).radius, LEAST_RADIUS * pixel)
        disc(painter, at, radius + pixel * (3.5 if is_selected else 1), theme["ink"])
        if is_selected:
            disc(painter, at, radius + 2.5 * pixel, theme["chalk"])
        disc(painter, at, radius, theme.side(seat[0]))
        if draft.fighter(seat).at:
            disc(painter, at, radius / 2.5, theme["ink"])
        if is_selected:
            rise = math.copysign(radius / pixel + 12, at.y() - draft.table.height / 2)
            caption(painter, at, call_sign_of(*seat), theme, rise)
