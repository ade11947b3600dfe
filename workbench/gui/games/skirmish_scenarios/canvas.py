"""The field under the mouse and the arrow keys."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from simcore.errors import RingsideError
from simcore.games.skirmish.editing.draft import ROOM, Draft
from simcore.games.skirmish.editing.sketch import FIELD, Pick, Rect, tidy
from simcore.games.skirmish.state import COLOURS
from workbench.gui.arena.camera import Camera
from workbench.gui.drawing import CENTRE, painting
from workbench.gui.games.skirmish_scenarios import NUDGES
from workbench.gui.games.skirmish_scenarios.desk import Desk, moved
from workbench.gui.games.skirmish_scenarios.picture import Picture, area, handles, start_radius
from workbench.gui.look import Look

MARGIN, REACH = 32, 6
"""In pixels: around the field, and from which a handle can be caught."""
SMALLEST, CLICKED_HALF = 0.1, 1.0
"""The least side of a box; and half that of one made by a click."""
ZOOM_PER_NOTCH, NOTCH, LONG_NUDGE = 1.2, 120, 4
_Key, _Cursor = Qt.Key, Qt.CursorShape
_ARROWS: dict[int, tuple[int, int]] = {getattr(_Key, f"Key_{way.title()}"): by for way, by in NUDGES.items()}
_UNDRAWABLE = "The text has a mistake, so the field cannot be drawn.\nUndo, or mend it on the TOML tab."


class Canvas(QWidget):
    def __init__(self, desk: Desk, look: Look) -> None:
        super().__init__()
        self._desk, self._look, self.camera = desk, look, Camera()
        self._framed = QRectF(-1, -1, 2, 2)
        """What the view is fitted to. It holds still during a drag."""
        self._hovered: Pick | None = None
        self._grip: QPointF | None = None
        self._drag: Callable[[QPointF], Draft] | None = None
        """From the place of the mouse, on the field. Without one, a drag pans."""
        self._has_moved = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(4 * MARGIN, 4 * MARGIN)
        for signal in (desk.changed, self.camera.changed, look.changed):
            signal.connect(self._refresh)

    @property
    def to_pixels(self) -> QTransform:
        view = QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        return self.camera.transform(self._framed, view, y_down=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, view = self._look.theme, QRectF(self.rect())
        with painting(self) as painter:
            painter.fillRect(view, theme["stands"])
            if draft := self._desk.draft:
                Picture(painter, self._desk, draft, self.to_pixels, theme).paint(view, self._hovered)
            else:
                painter.setPen(theme["muted"])
                painter.drawText(view, CENTRE, _UNDRAWABLE)

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH)
        self.camera.zoom_about(factor, self._on_field(event.position()), self._framed)
        if self.camera.zoom <= 1:
            self.camera.pan(-self.camera.offset, self._framed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        desk, pixel = self._desk, event.position()
        if desk.draft is None or self._grip is not None:
            return
        self._grip, self._has_moved, self._drag = pixel, False, None
        if event.button() != Qt.MouseButton.LeftButton:
            return
        at = self._on_field(pixel)
        if desk.tool == "box":
            self._drag = partial(self._drawn, desk.draft, at)
        elif desk.tool in COLOURS:
            self._drag = partial(self._started, desk.draft, COLOURS.index(desk.tool))
        elif way := self._handle_at(desk.draft, pixel):
            self._drag = partial(self._pulled, desk.draft, way)
        else:
            desk.select(self._pick_at(desk.draft, pixel))
            if desk.draft.selected != FIELD:
                self._drag = partial(self._carried, desk.draft, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._grip is None:
            self._hover(pixel)
            return
        self._has_moved |= QLineF(self._grip, pixel).length() >= QApplication.startDragDistance() / 3
        if self._drag is None:
            if self.camera.zoom > 1:  # Or a drag that just misses a start would push the field out of view.
                self.camera.pan(self._on_field(self._grip) - self._on_field(pixel), self._framed)
            self._grip = pixel
        elif self._has_moved:
            with suppress(RingsideError):  # It stays where it last could be, and says why when let go.
                self._desk.show(self._drag(self._on_field(pixel)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        desk, drag, at = self._desk, self._drag, self._on_field(event.position())
        self._grip = self._drag = None
        if drag and desk.draft and (self._has_moved or desk.tool != "select"):
            desk.apply(lambda _: drag(at))
            if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                desk.hold("select")
        self._hover(event.position())

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._wants(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        desk = self._desk
        if not self._wants(event):
            super().keyPressEvent(event)
        elif event.key() == _Key.Key_Escape:
            was_dragging, self._grip, self._drag = self._drag is not None, None, None
            desk.go_back() if was_dragging or desk.tool != "select" else desk.select(FIELD)
            desk.hold("select")
        elif self._grip is None:
            times = LONG_NUDGE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            across, down = _ARROWS[event.key()]
            desk.nudge(across * times, down * times)

    def _wants(self, event: QKeyEvent) -> bool:
        """With nothing selected, the arrows step through the match as usual."""
        draft = self._desk.draft
        return draft is not None and (
            event.key() == _Key.Key_Escape or (event.key() in _ARROWS and draft.selected != FIELD)
        )

    def _refresh(self) -> None:
        if (draft := self._desk.draft) and self._drag is None:
            bounds, extent = draft.sketch.bounds, area(draft.extent)
            self._framed = area(bounds) | extent.adjusted(ROOM, ROOM, -ROOM, -ROOM) if bounds else extent
        if self._desk.tool != "select":
            self.setCursor(_Cursor.CrossCursor)
        self.update()

    def _hover(self, pixel: QPointF) -> None:
        draft = self._desk.draft
        if draft is None or self._desk.tool != "select":
            return
        pick, way = self._pick_at(draft, pixel), self._handle_at(draft, pixel)
        if way and 0 in way:
            self.setCursor(_Cursor.SizeHorCursor if way[0] else _Cursor.SizeVerCursor)
        elif way:
            self.setCursor(_Cursor.SizeFDiagCursor if way[0] == way[1] else _Cursor.SizeBDiagCursor)
        else:
            self.setCursor(_Cursor.ArrowCursor if pick == FIELD else _Cursor.SizeAllCursor)
        if pick != self._hovered:
            self._hovered = pick
            self.update()

    def _on_field(self, pixel: QPointF) -> QPointF:
        return self.to_pixels.inverted()[0].map(pixel)

    def _handle_at(self, draft: Draft, pixel: QPointF) -> tuple[int, int] | None:
        """The middle of a thin box is left for carrying it."""
        points = handles(draft, self.to_pixels)
        distances = {way: QLineF(point, pixel).length() for way, point in points.items()}
        way = min(distances, key=distances.__getitem__, default=None)
        if way is None or distances[way] > REACH:
            return None
        middle = (points[-1, -1] + points[1, 1]) / 2
        return way if distances[way] < QLineF(middle, pixel).length() else None

    def _pick_at(self, draft: Draft, pixel: QPointF) -> Pick:
        """A start before a box, and a small box before a large one, so that nothing can be buried."""
        to_pixels = self.to_pixels
        for pick, start in reversed(list(draft.sketch.starts())):
            if (
                QLineF(to_pixels.map(QPointF(*start.at)), pixel).length()
                <= start_radius(start, to_pixels) + 2
            ):
                return pick
        boxes = (to_pixels.mapRect(area(box.rect)).adjusted(-2, -2, 2, 2) for box in draft.sketch.boxes)
        hits = [
            (box.width() * box.height(), number) for number, box in enumerate(boxes) if box.contains(pixel)
        ]
        return Pick("box", min(hits)[1]) if hits else FIELD

    def _snapped(self, at: QPointF) -> tuple[float, float]:
        return self._desk.snapped(at.x()), self._desk.snapped(at.y())

    def _drawn(self, draft: Draft, start: QPointF, at: QPointF) -> Draft:
        if not self._has_moved:
            return draft.with_box(Rect.about(*self._snapped(at), CLICKED_HALF, CLICKED_HALF))
        box, least = QRectF(start, at).normalized(), max(self._desk.step, SMALLEST)
        (left, top), (right, bottom) = self._snapped(box.topLeft()), self._snapped(box.bottomRight())
        return draft.with_box(Rect(left, top, max(right, tidy(left + least)), max(bottom, tidy(top + least))))

    def _started(self, draft: Draft, side: int, at: QPointF) -> Draft:
        return draft.with_start(side, self._snapped(at))

    def _carried(self, draft: Draft, start: QPointF, at: QPointF) -> Draft:
        rect = draft.rect
        assert rect is not None
        left, top = self._snapped(QPointF(rect.left, rect.top) + at - start)
        return draft.placed(moved(rect, left - rect.left, top - rect.top))

    def _pulled(self, draft: Draft, way: tuple[int, int], at: QPointF) -> Draft:
        """What is its own image stays so: the far edge moves as well."""
        assert draft.rect is not None
        edges, least = list(draft.rect), max(self._desk.step, SMALLEST)
        for axis, (pull, to) in enumerate(zip(way, self._snapped(at), strict=True)):
            if pull and draft.twin == draft.selected:
                half = max(pull * to, least)
                edges[axis], edges[axis + 2] = -half, half
            elif pull < 0:
                edges[axis] = min(to, edges[axis + 2] - least)
            elif pull > 0:
                edges[axis + 2] = max(to, edges[axis] + least)
        return draft.placed(Rect(*map(tidy, edges)))
