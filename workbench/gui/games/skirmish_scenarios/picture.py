"""Drawing a draft: the floor, its blocked cells, the boxes and starts, and the selection's handles."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from simcore.games.skirmish.editing.draft import Draft
from simcore.games.skirmish.editing.sketch import Pick, Rect, Start
from simcore.games.skirmish.grid import grid_of
from workbench.gui.drawing import CENTRE, disc, faded, mixed, ring, saved, slab, stroke, width_of, write
from workbench.gui.games.skirmish_scenarios.desk import Desk
from workbench.gui.look import SMALL_SIZE, Theme, text_font

HANDLE, SMALLEST_START, CLOSEST_LINES = 3.5, 7.0, 12
"""In pixels."""
LINES_TO_A_MAJOR = 4
_DASHED = Qt.PenStyle.DashLine


def area(rect: Rect) -> QRectF:
    return QRectF(QPointF(rect.left, rect.top), QPointF(rect.right, rect.bottom))


def handles(draft: Draft, to_pixels: QTransform) -> dict[tuple[int, int], QPointF]:
    """By the way that each pulls, across and down."""
    if draft.rect is None or draft.selected.kind == "start":
        return {}
    box = to_pixels.mapRect(area(draft.rect))
    return {
        (across, down): box.center() + QPointF(across * box.width() / 2, down * box.height() / 2)
        for across, down in sorted(product((-1, 0, 1), repeat=2), key=lambda way: 0 in way)
        if across or down
    }


def start_radius(start: Start, to_pixels: QTransform) -> float:
    return max(start.radius * to_pixels.m11(), SMALLEST_START)


class Picture:
    def __init__(
        self, painter: QPainter, desk: Desk, draft: Draft, to_pixels: QTransform, theme: Theme
    ) -> None:
        self._painter, self._desk, self._draft = painter, desk, draft
        self._to_pixels, self._theme = to_pixels, theme

    def paint(self, view: QRectF, hovered: Pick | None) -> None:
        painter, theme, draft = self._painter, self._theme, self._draft
        sketch = draft.sketch
        floor = self._pixels(sketch.bounds) if sketch.bounds else view
        painter.fillRect(floor, theme["floor"])
        if self._desk.shows_cells and sketch.bounds:
            self._paint_cells(floor)
        self._paint_lines(floor & view)
        if sketch.bounds:
            self._outline(floor, "fence", 2)
        for number, box in enumerate(sketch.boxes):
            share = 0.75 if Pick("box", number) == hovered else 0.55
            slab(
                painter,
                self._pixels(box.rect),
                mixed(theme["floor"], theme["fence"], share),
                2,
                theme["metal"],
            )
        if draft.mirror:
            centre = self._to_pixels.map(QPointF())
            ring(painter, centre, 5, stroke(theme["accent"], 1.5))
            disc(painter, centre, 1.5, theme["accent"])
        for pick, start in sketch.starts():
            self._paint_start(pick, start, is_hovered=pick == hovered)
        self._paint_selection()

    def _pixels(self, rect: Rect) -> QRectF:
        return self._to_pixels.mapRect(area(rect))

    def _outline(
        self, box: QRectF, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        self._painter.setPen(stroke(self._theme[colour], width, style))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRect(box)

    def _paint_cells(self, floor: QRectF) -> None:
        field = self._draft.sketch.field
        regions = grid_of(field).regions
        pixels = np.where(regions == 0, faded(self._theme["warning"], 0.24).rgba(), 0).astype(np.uint32)
        (rows, columns), size = regions.shape, field.cell * self._to_pixels.m11()
        data = pixels.tobytes()
        image = QImage(data, columns, rows, 4 * columns, QImage.Format.Format_ARGB32)
        with saved(self._painter):
            self._painter.setClipRect(floor)
            self._painter.drawImage(QRectF(floor.left(), floor.top(), columns * size, rows * size), image)

    def _paint_lines(self, box: QRectF) -> None:
        """Those of the snapping grid, thinned out until they are clear of each other."""
        apart, origin = self._draft.sketch.grid.cell * self._to_pixels.m11(), self._to_pixels.map(QPointF())
        apart *= 2 ** max(math.ceil(math.log2(CLOSEST_LINES / apart)), 0)

        def places(low: float, high: float, zero: float, step: float) -> list[float]:
            return [
                zero + n * step
                for n in range(math.ceil((low - zero) / step), math.ceil((high - zero) / step))
            ]

        with saved(self._painter):
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for step, opacity in ((apart, 0.12), (apart * LINES_TO_A_MAJOR, 0.16)):
                xs, ys = (
                    places(box.left(), box.right(), origin.x(), step),
                    places(box.top(), box.bottom(), origin.y(), step),
                )
                self._painter.setPen(stroke(faded(self._theme["fence"], opacity)))
                self._painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
                self._painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in ys])

    def _paint_start(self, pick: Pick, start: Start, *, is_hovered: bool) -> None:
        painter, theme, survey = self._painter, self._theme, self._desk.survey
        centre, radius = self._to_pixels.map(QPointF(*start.at)), start_radius(start, self._to_pixels)
        yaw, colour = math.radians(facing(pick, start)), theme.side(pick.side)
        painter.setPen(stroke(colour, 2.5))
        painter.drawLine(centre, centre + QPointF(math.sin(yaw), -math.cos(yaw)) * (radius + 5))
        disc(painter, centre, radius + is_hovered, colour)
        write(
            painter,
            QRectF(centre.x() - 8, centre.y() - 8, 16, 16),
            str(pick.number + 1),
            theme["on_accent"],
            text_font(SMALL_SIZE - 1, bold=True),
            CENTRE,
        )
        if pick in survey.stuck or pick in survey.cut_off:
            words, tone = ("no room here", "error") if pick in survey.stuck else ("cut off", "warning")
            ring(painter, centre, radius + 2, stroke(theme[tone], 2))
            self._tag(centre - QPointF(0, radius + 16), words, tone)

    def _paint_selection(self) -> None:
        draft, painter, theme = self._draft, self._painter, self._theme
        for pick, style in ((draft.twin, _DASHED), (draft.selected, Qt.PenStyle.SolidLine)):
            if pick and pick.kind == "start":
                start = draft.sketch.teams[pick.side][pick.number]
                radius = start_radius(start, self._to_pixels) + 6
                ring(
                    painter,
                    self._to_pixels.map(QPointF(*start.at)),
                    radius,
                    stroke(theme["accent"], 1.5, style),
                )
            elif pick and pick.kind == "box":
                self._outline(self._pixels(draft.sketch.boxes[pick.number].rect), "accent", 1.5, style)
        for point in handles(draft, self._to_pixels).values():
            box = QRectF(point.x() - HANDLE, point.y() - HANDLE, 2 * HANDLE, 2 * HANDLE)
            slab(painter, box, theme["panel"], 1.5, theme["accent"])
        if (rect := draft.rect) and draft.selected.kind != "start":
            box, size = self._pixels(rect), area(rect).size()
            self._tag(
                QPointF(box.center().x(), box.bottom() + 17),
                f"{size.width():g} × {size.height():g}",
                "accent",
            )

    def _tag(self, centre: QPointF, words: str, colour: str) -> None:
        font = text_font(SMALL_SIZE, bold=True)
        box = QRectF(0, 0, width_of(words, font) + 12, 17)
        box.moveCenter(centre)
        slab(self._painter, box, self._theme[colour], 4)
        write(self._painter, box, words, self._theme["on_accent"], font, CENTRE)


def facing(pick: Pick, start: Start) -> float:
    """In degrees."""
    return (-90.0 if pick.side else 90.0) if start.facing is None else start.facing
