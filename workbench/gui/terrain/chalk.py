"""What a check draws on the table. The painter works in MU."""

import cmath
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from simcore.terrain import Battlefield, Cover, Model, Movement, Piece, Point
from simcore.terrain.kinds import VISIBILITY
from simcore.terrain.limits import ARC_DEGREES
from simcore.terrain.routes import Leg
from workbench.gui.drawing import CENTRE, disc, faded, ring, saved, stamp, write
from workbench.gui.look import SMALL_SIZE, Theme, text_font
from workbench.gui.state.survey import Findings, Survey, Tool
from workbench.gui.terrain.scenery import caption, hairline, outline_of

if TYPE_CHECKING:
    from simcore.terrain.seeing import Sight

GROUND_COLOURS = dict(zip(Movement, ("chalk", "on_rough", "on_difficult", "ink"), strict=True))
COVER_COLOURS = dict(zip(Cover, ("optimal", "sub-optimal", "on_rough", "missed"), strict=True))
BADGE, BADGE_GAP = 8, 17
"""In pixels, as are the widths of lines."""
PATH_WIDTH = 4
RECENT_BADGES, FURTHEST_BADGE = 8, 6
_DASH, _DOT = Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


def paint_check(painter: QPainter, field: Battlefield, survey: Survey, theme: Theme) -> None:
    asked, found = survey.question, survey.found
    if asked.tool is Tool.PIECES:
        return
    with saved(painter):
        painter.setClipRect(QRectF(0, 0, field.width, field.height))
        if found.cells is not None:
            _paint_map(painter, found, theme, is_view=asked.tool is Tool.SIGHT)
        if found.sight:
            _paint_sight(painter, survey, found.sight, theme)
    if asked.tool is Tool.PATH:
        _paint_route(painter, survey, theme)
    _paint_models(painter, survey, theme)
    if found.sight:
        _paint_points(painter, survey, found.sight, theme)
    _paint_badges(painter, survey, theme)


def badge_places(survey: Survey, to_pixels: QTransform) -> list[QPointF]:
    """In pixels, beside the route. Where they would crowd each other or an end, they stand further out."""
    asked, agility = survey.question, survey.found.agility
    way, rise = complex(asked.end) - complex(asked.start), _rise(asked.radii[0], to_pixels.m11())
    aside = QPointF(0, BADGE_GAP) if abs(way.real) >= abs(way.imag) else QPointF(BADGE_GAP, 0)
    ends = [to_pixels.map(QPointF(*at)) for at in (asked.start, asked.end)]
    ends += [at - QPointF(across, rise) for at in ends for across in (-BADGE, BADGE)]
    places: list[QPointF] = []
    for each in agility.opportunities if agility else ():
        spot, taken = to_pixels.map(QPointF(*each.position)), ends + places[-RECENT_BADGES:]
        steps = (spot + aside * step * side for step in range(1, FURTHEST_BADGE) for side in (1, -1))
        free = (at for at in steps if all(QLineF(at, other).length() >= BADGE_GAP - 1 for other in taken))
        places.append(next(free, spot))
    return places


def _rise(radius: float, scale: float) -> float:
    """From a base to its name, in pixels."""
    return max(radius * scale, BADGE) + 11


def paint_badge(painter: QPainter, at: QPointF, number: int, grade: str, theme: Theme) -> None:
    """In pixels; the same on the map and in the list."""
    stamp(painter, QPointF(at.toPoint()), QSize(4 * BADGE, 2 * BADGE + 2), _draw_badge, number, grade, theme)


def _draw_badge(painter: QPainter, number: int, grade: str, theme: Theme) -> None:
    disc(painter, QPointF(), BADGE, theme["ink"])
    disc(painter, QPointF(), BADGE - 1, theme[grade])
    box = QRectF(-2 * BADGE, -BADGE, 4 * BADGE, 2 * BADGE)
    write(painter, box, str(number + 1), theme["ink"], text_font(SMALL_SIZE - 1, bold=True), CENTRE)


def _paint_map(painter: QPainter, found: Findings, theme: Theme, *, is_view: bool) -> None:
    cells, left, top = found.cells, 0, 0
    if not is_view:  # Only a small part is set.
        rows, columns = np.flatnonzero(cells.any(1)), np.flatnonzero(cells.any(0))
        if not len(rows):
            return
        left, top = max(columns[0] - 1, 0), max(rows[0] - 1, 0)
        cells = _with_rim(cells[top : rows[-1] + 2, left : columns[-1] + 2])
    height, width = cells.shape
    image = QImage(cells.view(np.uint8).data, width, height, width, QImage.Format.Format_Indexed8)
    clear = faded(theme["ink"], 0)
    reached = (clear, faded(theme["reached"], 0.9), faded(theme["reached"], 0.4))
    colours = (faded(theme["ink"], 0.52), clear) if is_view else reached
    image.setColorTable([colour.rgba() for colour in colours])
    is_quick = is_view and isinstance(painter.device(), QWidget)  # To smooth a whole table takes 9 ms.
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not is_quick)
    box = QRectF(*(each / found.scale for each in (left, top, width, height)))
    painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


def _with_rim(cells: np.ndarray) -> np.ndarray:
    """0 outside, 1 on the rim and 2 inside."""
    levels = cells.astype(np.uint8)
    levels[1:-1, 1:-1] += (
        cells[1:-1, 1:-1] & cells[:-2, 1:-1] & cells[2:, 1:-1] & cells[1:-1, :-2] & cells[1:-1, 2:]
    )
    return levels


def _paint_legs(painter: QPainter, legs: Iterable[Leg], theme: Theme, width: float) -> None:
    lines = [(QLineF(*leg.start, *leg.end), leg.terrain) for leg in legs]
    painter.setPen(hairline(faded(theme["ink"], 0.8), width + 2))
    painter.drawLines([line for line, _ in lines])
    for terrain, colour in GROUND_COLOURS.items():
        painter.setPen(hairline(theme["missed" if terrain is Movement.IMPASSABLE else colour], width))
        painter.drawLines([line for line, each in lines if each is terrain])


def _paint_route(painter: QPainter, survey: Survey, theme: Theme) -> None:
    asked, path, agility = survey.question, survey.found.path, survey.found.agility
    if path and path.points:
        _paint_legs(painter, path.legs, theme, 1.2)
        _paint_legs(painter, path.walked, theme, PATH_WIDTH)
        if path.stop != asked.end:
            _paint_base(
                painter, path.stop, asked.footprint / 2, faded(theme.side(0), 0.45), theme, style=_DASH
            )
    elif agility:
        _paint_legs(painter, agility.legs, theme, PATH_WIDTH)
    else:
        painter.setPen(hairline(theme["missed"], 2, _DOT))
        painter.drawLine(QLineF(*asked.start, *asked.end))
    for corner in asked.corners if asked.is_straight else ():
        _paint_base(painter, corner, 5 / painter.transform().m11(), theme["ink"], theme)


def _paint_badges(painter: QPainter, survey: Survey, theme: Theme) -> None:
    to_pixels, agility = painter.transform(), survey.found.agility
    places = badge_places(survey, to_pixels)
    with saved(painter):
        painter.resetTransform()
        painter.setPen(hairline(faded(theme["ink"], 0.7)))
        marked = list(zip(agility.opportunities if agility else (), places, strict=True))
        painter.drawLines([QLineF(to_pixels.map(QPointF(*each.position)), at) for each, at in marked])
        for number, (each, at) in enumerate(marked):
            paint_badge(painter, at, number, each.grade, theme)
        if survey.opportunity is not None:
            ring(painter, places[survey.opportunity], BADGE + 2.5, hairline(theme["chalk"], 3))


def _paint_sight(painter: QPainter, survey: Survey, sight: "Sight", theme: Theme) -> None:
    asked = survey.question
    radius, (x, y) = VISIBILITY[asked.lighting], asked.start
    heading = -math.degrees(cmath.phase(complex(asked.end) - complex(asked.start)))
    painter.setBrush(faded(theme["arc"], 0.16))
    painter.setPen(hairline(theme["arc"], 1))
    box = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
    painter.drawPie(box, round((heading - ARC_DEGREES / 2) * 16), ARC_DEGREES * 16)
    marked: list[tuple[Any, str]] = [(sight.blocker, "missed")]
    marked += [(sight.direct_piece, COVER_COLOURS[sight.direct]), (sight.intervener, "sub-optimal")]
    for thing, colour in marked:
        painter.setPen(hairline(theme[colour], 3))
        painter.setBrush(faded(theme[colour], 0.25))
        if isinstance(thing, Piece):
            painter.drawPolygon(outline_of(thing))
        elif thing:
            painter.drawEllipse(QPointF(*thing.at), thing.radius + 0.2, thing.radius + 0.2)
    line = QLineF(*(sight.leans_to or asked.start), *asked.end)
    painter.setPen(hairline(faded(theme["ink"], 0.8), 4.5))
    painter.drawLine(line)
    painter.setPen(hairline(theme[COVER_COLOURS[sight.result]], 2.5))
    painter.drawLine(line)
    if sight.leans_to:
        painter.setPen(hairline(theme["chalk"], 2, _DOT))
        painter.drawLine(QLineF(*asked.start, *sight.leans_to))
        _paint_base(painter, sight.leans_to, 4 / painter.transform().m11(), theme.side(0), theme)


def _paint_points(painter: QPainter, survey: Survey, sight: "Sight", theme: Theme) -> None:
    """Which of the target's points are seen."""
    radius, scale = survey.question.radii[1], painter.transform().m11()
    for number, is_seen in enumerate(sight.seen if radius else ()):
        at = Point.of(complex(survey.question.end) + cmath.rect(radius, math.tau * number / len(sight.seen)))
        disc(painter, QPointF(*at), 2.8 / scale, theme["ink"])
        disc(painter, QPointF(*at), 2 / scale, theme["optimal" if is_seen else "missed"])


def _paint_models(painter: QPainter, survey: Survey, theme: Theme) -> None:
    asked, sight, scale = survey.question, survey.found.sight, painter.transform().m11()
    for number, model in enumerate(asked.others):
        if sight and model in sight.in_arc:
            ring(painter, QPointF(*model.at), model.radius + 3 / scale, hairline(theme["arc"], 3))
        _paint_other(painter, model, number, theme, is_selected=number == survey.model)
    names = ("Viewer", "Target") if asked.tool is Tool.SIGHT else ("Start", "End")
    for side, (at, radius, name) in enumerate(zip((asked.start, asked.end), asked.radii, names, strict=True)):
        if not radius:
            painter.setPen(hairline(theme["chalk"], 2))
            arm = 8 / scale
            painter.drawLines(
                [QLineF(at.x - arm, at.y, at.x + arm, at.y), QLineF(at.x, at.y - arm, at.x, at.y + arm)]
            )
        _paint_base(painter, at, radius or 3.5 / scale, theme.side(side), theme)
        caption(painter, QPointF(*at), name, theme, rise=_rise(radius, scale))


def _paint_other(painter: QPainter, model: Model, number: int, theme: Theme, *, is_selected: bool) -> None:
    style = _DOT if model.distracted else Qt.PenStyle.SolidLine
    _paint_base(painter, model.at, model.radius, theme.side(int(model.enemy)).darker(150), theme, style=style)
    if is_selected:
        ring(
            painter,
            QPointF(*model.at),
            model.radius + 6 / painter.transform().m11(),
            hairline(theme["chalk"], 1.5, _DASH),
        )
    caption(painter, QPointF(*model.at), str(number + 1), theme)


def _paint_base(
    painter: QPainter,
    at: Point,
    radius: float,
    fill: QColor,
    theme: Theme,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    ring(painter, QPointF(*at), radius, hairline(faded(theme["ink"], 0.7), 3.5))
    painter.setBrush(fill)
    painter.setPen(hairline(theme["chalk"], 1.5, style))
    painter.drawEllipse(QPointF(*at), radius, radius)
