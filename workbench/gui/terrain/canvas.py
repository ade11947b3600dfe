"""The map: its picture, zooming and panning. What a drag does is up to the grips."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from simcore.terrain import Piece, Point
from simcore.terrain.pictures import LONGEST_SIDE
from workbench.gui.arena.camera import Camera
from workbench.gui.drawing import LEFT, Layer, disc, painting, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.picture_files import write_drawing
from workbench.gui.state.survey import Survey, Tool
from workbench.gui.state.table import Table
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace
from workbench.gui.terrain.chalk import paint_check
from workbench.gui.terrain.grips import Grips
from workbench.gui.terrain.scenery import MESH, bounds_of, hairline, outline_of, paint_piece, paint_table

MARGINS = QMarginsF(12, 12, 12, 30)
"""The last holds a line of advice."""
ZOOM_PER_NOTCH, NOTCH = 1.25, 120
NUDGE = 0.25
_Key = Qt.Key
_ARROWS = {_Key.Key_Left: -1 + 0j, _Key.Key_Right: 1 + 0j, _Key.Key_Up: -1j, _Key.Key_Down: 1j}


class Canvas(QWidget):
    camera: Camera

    def __init__(self, workspace: Workspace, table: Table, survey: Survey, look: Look) -> None:
        super().__init__()
        self._workspace, self._table, self._survey, self._look = workspace, table, survey, look
        self.camera, self.grips = Camera(), Grips(table, survey, lambda: self.to_pixels)
        self._overlays: Collection[str] = ()
        self._can_mesh = False
        self._layer = Layer()
        self._pointer: QPointF | None = None
        self._extent = bounds_of(table.field)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 240)
        for signal in (table.controls_changed, survey.changed, look.changed, self.camera.changed):
            signal.connect(self._refresh)

    @property
    def overlays(self) -> Collection[str]:
        return self._overlays

    @overlays.setter
    def overlays(self, names: Collection[str]) -> None:
        """The first mesh loads a library, which would stall the window."""
        self._overlays, workspace, field = names, self._workspace, self._table.field
        if MESH in names and not self._can_mesh:
            workspace.runner.submit(Task("mesh", lambda _: field.mesh, self._take_mesh, workspace.complain))

    def _take_mesh(self, mesh: object) -> None:
        self._can_mesh = True
        self.update()

    @property
    def to_pixels(self) -> QTransform:
        view = QRectF(self.rect()).marginsRemoved(MARGINS)
        return self.camera.transform(bounds_of(self._table.field), view, y_down=True)

    def export(self, path: Path) -> None:
        """The whole table, with the overlays and the check that are on show."""
        field, theme = self._table.field, self._look.theme
        bounds = bounds_of(field)
        scale = LONGEST_SIDE / 2 / max(bounds.width(), bounds.height())

        def draw(painter: QPainter) -> None:
            painter.scale(scale, scale)
            painter.translate(-bounds.topLeft())
            paint_table(painter, field, theme, self.overlays)
            paint_check(painter, field, self._survey, theme)

        write_drawing(path, QSize(round(bounds.width() * scale), round(bounds.height() * scale)), draw)

    def paintEvent(self, event: QPaintEvent) -> None:
        field, theme, held = self._table.field, self._look.theme, self.grips.held
        lifted = self._table.piece if held else None
        overlays = [name for name in self.overlays if name != MESH or self._can_mesh]
        with painting(self) as painter:
            painter.setTransform(self.to_pixels)
            self._layer.paint(
                painter,
                (field, lifted, theme, overlays),
                lambda own: paint_table(own, field, theme, overlays, lifted),
                theme["stands"],
            )
            paint_check(painter, field, self._survey, theme)
            if self._survey.question.tool is Tool.PIECES:
                self._paint_editing(painter, held)
            painter.resetTransform()
            self._paint_advice(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        with self._workspace.reporting():
            if event.button() == Qt.MouseButton.LeftButton:
                self.grips.press(event.position(), event.modifiers())
            elif event.button() == Qt.MouseButton.RightButton:
                self._table.take(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.grips.toggle_corner(event.position()):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._pointer = self._pointer, event.position()
        if not event.buttons():
            self.setCursor(self.grips.cursor_at(event.position()))
        elif not self.grips.drag(event.position(), event.modifiers()) and before is not None:
            self.camera.pan((before - event.position()) / self.to_pixels.m11(), self._extent)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.grips.release()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        about = self.to_pixels.inverted()[0].map(event.position())
        self.camera.zoom_about(ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH), about, self._extent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := _Key(event.key())) in _ARROWS:
            is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.grips.nudge(_ARROWS[key] * NUDGE, is_shifted=is_shifted)
        elif key == _Key.Key_Escape:
            self.grips.let_go()
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self._table.in_hand:
            with self._workspace.reporting():
                self.grips.press(
                    self.to_pixels.map(self._extent.center() + self.camera.offset), event.modifiers()
                )
                self.grips.release()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if bounds_of(self._table.field) != self._extent:
            self._extent = bounds_of(self._table.field)
            self.camera.fit()
        self.update()

    def _paint_editing(self, painter: QPainter, held: Piece | None) -> None:
        theme, kind = self._look.theme, self._table.in_hand
        if kind and self._pointer is not None:
            painter.setOpacity(0.7)
            paint_piece(painter, Piece.of(kind, self.grips.place_of(self._pointer)))
            painter.setOpacity(1)
        if held:
            paint_piece(painter, held)
        if piece := held or self._table.piece:
            knob = self.grips.knob_of(piece)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for pen in (hairline(theme["ink"], 3.5), hairline(theme["chalk"], 1.5)):
                painter.setPen(pen)
                painter.drawPolygon(outline_of(piece))
                painter.drawLine(QPointF(*piece.centre), knob)
            for radius, colour in ((7, "ink"), (6, "chalk"), (3.5, "accent")):
                disc(painter, knob, radius / painter.transform().m11(), theme[colour])

    def _paint_advice(self, painter: QPainter) -> None:
        theme, font = self._look.theme, text_font(SMALL_SIZE + 1)
        strip = QRectF(0, self.height() - 3 * UNIT, self.width(), 3 * UNIT)
        painter.fillRect(strip, theme["stands"])
        write(painter, strip.adjusted(12, 0, -12, 0), self.words, theme["muted"], font, LEFT)

    @property
    def words(self) -> str:
        """What is under the pointer, or else what can be done."""
        field = self._table.field
        if self._pointer is not None and not self.grips.is_dragging:
            at = Point(*self.to_pixels.inverted()[0].map(self._pointer).toTuple())
            if field.holds(at):
                under = [field.pieces[number].kind for number in field.pieces_at(at)[-1:]]
                return f"{at.x:.1f}, {at.y:.1f}" + "".join(f"   {kind.name}: {kind.rules}" for kind in under)
        return self.grips.advice
