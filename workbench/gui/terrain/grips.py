"""What can be taken hold of on the map, and what dragging it does."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QTransform

from simcore.terrain import Piece, Point
from workbench.gui.state.survey import Survey, Tool
from workbench.gui.state.table import Table
from workbench.gui.terrain.chalk import BADGE, badge_places

REACH, KNOB_GAP, LEAST_DRAG = 11, 20, 3
"""In pixels."""
SNAP, SNAP_DEGREES = 0.5, 15
"""With Shift held."""
Drag = Callable[[Point, bool], None]
"""Given the place, and whether to snap."""
_Cursor = Qt.CursorShape


class Grips:
    def __init__(self, table: Table, survey: Survey, to_pixels: Callable[[], QTransform]) -> None:
        self._table, self._survey, self._to_pixels = table, survey, to_pixels
        self.held: Piece | None = None
        """The selected piece, where a drag has taken it so far."""
        self._drag: Drag | None = None
        self._pressed_at: QPointF | None = None
        self._offset = 0j
        """From the pointer to what it holds."""
        self._lifted: Piece | None = None
        """As it lay on the table."""
        table.controls_changed.connect(self._follow_table)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    @property
    def advice(self) -> str:
        asked = self._survey.question
        if self._survey.model is not None:
            return "Drag the model, or move it with the arrow keys. Shift+A removes it, and Esc lets go."
        if asked.tool is Tool.SIGHT:
            return "Drag the viewer or the target. The arrow keys move the target, and with Shift the viewer."
        if asked.tool is Tool.PATH and asked.is_straight:
            return "Drag the start or the end. Double-click to add a corner, or to remove one."
        if asked.tool is Tool.PATH:
            return "Drag the start or the end. The arrow keys move the end, and with Shift the start."
        if self._table.in_hand:
            return "Click to put it down, with Ctrl for several. Esc puts it back."
        return "Drag a piece to move it, and its knob to turn it; Shift snaps. The wheel zooms."

    def place_of(self, pixel: QPointF) -> Point:
        place = self._to_pixels().inverted()[0].map(pixel)
        return self._table.clamped(Point(round(place.x(), 2), round(place.y(), 2)))

    def knob_of(self, piece: Piece) -> QPointF:
        centre, up = complex(piece.centre), cmath.rect(1, math.radians(piece.rotation - 90))
        reach = max(((complex(vertex) - centre) / up).real for vertex in piece.vertices)
        return QPointF(*Point.of(centre + up * (reach + KNOB_GAP / self._to_pixels().m11())))

    def cursor_at(self, pixel: QPointF) -> Qt.CursorShape:
        if self._survey.question.tool is not Tool.PIECES:
            if self._badge_at(pixel) is not None:
                return _Cursor.PointingHandCursor
            return _Cursor.OpenHandCursor if self._model_at(pixel) else _Cursor.ArrowCursor
        if self._table.in_hand:
            return _Cursor.CrossCursor
        is_on = self._is_on_knob(pixel) or self._piece_at(pixel) is not None
        return _Cursor.OpenHandCursor if is_on else _Cursor.ArrowCursor

    def press(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._drag, self._pressed_at, self._offset = None, pixel, 0j
        if self._survey.question.tool is Tool.PIECES:
            self._press_on_pieces(pixel, keep_in_hand=bool(modifiers & Qt.KeyboardModifier.ControlModifier))
        elif grip := self._model_at(pixel):
            at, self._drag, model = grip
            self._offset = complex(at) - self._exactly(pixel)
            self._survey.select(model=model)
        else:
            self._survey.select(opportunity=self._badge_at(pixel))

    def drag(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        """False if nothing is held."""
        if self._drag and (self._pressed_at is None or QLineF(self._pressed_at, pixel).length() > LEAST_DRAG):
            self._pressed_at = None
            place = Point.of(self._exactly(pixel) + self._offset)
            self._drag(place, bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        return self.is_dragging

    def release(self) -> None:
        held, self.held, self._drag, self._lifted = self.held, None, None, None
        if held:
            self._table.change(held)

    def let_go(self) -> None:
        self.held = self._drag = None
        self._table.select(None)
        self._survey.select()

    def nudge(self, by: complex, *, is_shifted: bool) -> None:
        asked, number = self._survey.question, self._survey.model
        if asked.tool is Tool.PIECES:
            if piece := self._table.piece:
                self._table.change(piece.moved(by.real, by.imag), gesture=("nudge", self._table.selected))
        elif number is not None and not is_shifted:
            self._move_model(Point.of(complex(asked.others[number].at) + by), snap=False)
        else:
            name = "start" if is_shifted else "end"
            self._move_end(name, Point.of(complex(getattr(asked, name)) + by), snap=False)

    def toggle_corner(self, pixel: QPointF) -> bool:
        """False if the route can have none."""
        asked = self._survey.question
        if asked.tool is not Tool.PATH or not asked.is_straight:
            return False
        kept = tuple(corner for corner in asked.corners if not self._is_near(pixel, corner, 0))
        self._survey.ask(corners=kept) if kept != asked.corners else self._survey.add_corner(
            self.place_of(pixel)
        )
        return True

    def _follow_table(self) -> None:
        """A key in mid-drag may turn, delete or leave the piece, and the drop must not undo that."""
        if self._lifted and self._lifted is not self._table.piece:
            self.held = self._drag = self._lifted = None

    def _press_on_pieces(self, pixel: QPointF, *, keep_in_hand: bool) -> None:
        table = self._table
        if kind := table.in_hand:
            table.add(kind, self.place_of(pixel))
            table.take(kind) if keep_in_hand else table.select(table.selected)
        elif table.piece and self._is_on_knob(pixel):
            self._drag, self._lifted = partial(self._turn, table.piece), table.piece
            return
        else:
            table.select(self._piece_at(pixel))
        if piece := table.piece:
            self._lifted = piece
            self._drag, self._offset = (
                partial(self._move, piece),
                complex(piece.centre) - self._exactly(pixel),
            )

    def _move(self, piece: Piece, to: Point, snap: bool) -> None:
        x, y = self._settled(to, snap)
        self.held = piece.moved(x - piece.centre.x, y - piece.centre.y)

    def _turn(self, piece: Piece, towards: Point, snap: bool) -> None:
        step = SNAP_DEGREES if snap else 1
        angle = math.degrees(cmath.phase(complex(towards) - complex(piece.centre))) + 90
        self.held = piece.turned(round(angle / step) * step - piece.rotation)

    def _move_end(self, name: str, to: Point, snap: bool) -> None:
        self._survey.ask(**{name: self._settled(to, snap)})

    def _move_corner(self, number: int, to: Point, snap: bool) -> None:
        corners = self._survey.question.corners
        self._survey.ask(corners=(*corners[:number], self._settled(to, snap), *corners[number + 1 :]))

    def _move_model(self, to: Point, snap: bool) -> None:
        self._survey.change_model(**self._settled(to, snap)._asdict())

    def _settled(self, place: Point, snap: bool) -> Point:
        return self._table.clamped(
            Point(*(round(each / SNAP) * SNAP if snap else round(each, 2) for each in place))
        )

    def _handles(self) -> Iterator[tuple[Point, float, Drag, int | None]]:
        asked = self._survey.question
        yield asked.end, asked.radii[1], partial(self._move_end, "end"), None
        yield asked.start, asked.radii[0], partial(self._move_end, "start"), None
        for number, corner in enumerate(
            asked.corners if asked.tool is Tool.PATH and asked.is_straight else ()
        ):
            yield corner, 0, partial(self._move_corner, number), None
        for number, model in enumerate(asked.others):
            yield model.at, model.radius, self._move_model, number

    def _model_at(self, pixel: QPointF) -> tuple[Point, Drag, int | None] | None:
        near = [
            (at, drag, model)
            for at, radius, drag, model in self._handles()
            if self._is_near(pixel, at, radius)
        ]
        return min(near, key=lambda each: abs(complex(each[0]) - self._exactly(pixel)), default=None)

    def _badge_at(self, pixel: QPointF) -> int | None:
        places = enumerate(badge_places(self._survey, self._to_pixels()))
        return next((number for number, at in places if QLineF(at, pixel).length() <= BADGE + 1), None)

    def _piece_at(self, pixel: QPointF) -> int | None:
        return next(reversed(self._table.field.pieces_at(Point.of(self._exactly(pixel)))), None)

    def _is_on_knob(self, pixel: QPointF) -> bool:
        knob = self.knob_of(self._table.piece) if self._table.piece else None
        return knob is not None and self._is_near(pixel, Point(knob.x(), knob.y()), 0)

    def _is_near(self, pixel: QPointF, at: Point, radius: float) -> bool:
        return abs(complex(at) - self._exactly(pixel)) <= max(radius, REACH / self._to_pixels().m11())

    def _exactly(self, pixel: QPointF) -> complex:
        place = self._to_pixels().inverted()[0].map(pixel)
        return complex(place.x(), place.y())
