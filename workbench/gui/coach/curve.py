"""The win chance on the timeline's axis, with its interval and a marker at each costly decision."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from simcore.lab.coach.report import Mistake, Point
from simcore.lab.estimates import POINTS, Estimate
from workbench.gui.drawing import (
    CENTRE,
    RIGHT,
    Layer,
    disc,
    faded,
    painting,
    ring,
    slab,
    stroke,
    width_of,
    write,
)
from workbench.gui.look import SMALL_SIZE, UNIT, Look, Theme, text_font
from workbench.gui.state.coach import Coach
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import Axis

BADGE_RADIUS = 7.5
TOP, BOTTOM = 24, 8
"""The room above 100%, which holds the markers, and below 0%."""
LEAST_HEIGHT = 72
BAND_OPACITY, AREA_OPACITY, VEIL_OPACITY = 0.3, 0.08, 0.62


def chance_at(curve: Sequence[Point], frame: float) -> Estimate | None:
    """Between points, it is read off the straight line."""
    if not curve or not curve[0].frame <= frame <= curve[-1].frame:
        return None
    frames, columns = [each.frame for each in curve], zip(*(each.chance for each in curve), strict=True)
    return Estimate(*(float(np.interp(frame, frames, column)) for column in columns))


def chance_text(chance: Estimate) -> str:
    return f"{chance.value:.0f}%" + f"  ({chance.low:.0f}–{chance.high:.0f})" * (chance.high > chance.low)


def paint_badge(painter: QPainter, at: QPointF, rank: int, theme: Theme) -> None:
    """A decision's number, the same on the curve and in the list."""
    disc(painter, at, BADGE_RADIUS, theme["warning"])
    box = QRectF(at.x() - UNIT, at.y() - UNIT, 2 * UNIT, 2 * UNIT)
    write(painter, box, str(rank), theme["panel"], text_font(SMALL_SIZE, bold=True), CENTRE)


class Curve(QWidget):
    def __init__(self, workspace: Workspace, coach: Coach, look: Look) -> None:
        super().__init__()
        self._workspace, self._coach, self._look = workspace, coach, look
        self._playhead = playhead = workspace.stage.playhead
        self._pointer: QPointF | None = None
        self._pressed: Mistake | None = None
        self._picture = Layer()
        self.axis = Axis(self, playhead)
        self.installEventFilter(self)  # After the axis, so that it sees a click on a marker first.
        self.setMouseTracking(True)
        self.setMinimumHeight(LEAST_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (playhead.moved, playhead.span_changed, coach.changed, look.changed):
            signal.connect(self._refresh)

    @property
    def markers(self) -> dict[Mistake, QPointF]:
        """Those in view, in the order of the list. Where they crowd, they are pushed apart."""
        study, (first, last) = self._coach.study, self._playhead.span
        shown = [each for each in (study.mistakes if study else ()) if first <= each.frame <= last]
        in_time, gap = sorted(shown, key=lambda each: each.frame), 2 * BADGE_RADIUS + 2
        places, edge = {}, self.axis.left - gap
        for later, mistake in zip(reversed(range(len(in_time))), in_time, strict=True):
            furthest = self.axis.left + self.axis.width - later * gap
            edge = places[mistake] = min(max(self.axis.x_of(mistake.frame), edge + gap), furthest)
        return {each: QPointF(places[each], BADGE_RADIUS + 3) for each in shown}

    @property
    def hover_text(self) -> str:
        study = self._coach.study
        if self._pointer is None or study is None or study.found is None:
            return ""
        if mistake := self._marker_at(self._pointer):
            return str(mistake)
        frame = round(self.axis.frame_at(self._pointer.x()))
        chance = chance_at(study.found.curve, frame)
        return f"frame {frame:,}: {chance_text(chance)}" if chance else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Leave:
            self._pointer = None
            self.update()
        if not isinstance(event, QMouseEvent):
            return False
        self._pointer = None if event.buttons() else event.position()
        self.update()
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            is_left = event.button() == Qt.MouseButton.LeftButton
            self._pressed = self._marker_at(event.position()) if is_left else None
            if self._pressed:
                with self._workspace.reporting():
                    self._coach.select(self._pressed)
        return self._pressed is not None and bool(event.buttons())

    def paintEvent(self, event: QPaintEvent) -> None:
        study, theme = self._coach.study, self._look.theme
        if study is None:
            return
        key = (study.found, study.selected, self._playhead.span, self._parting, theme)
        with painting(self) as painter:
            self._picture.paint(painter, key, self._draw, theme["panel"])
            self._paint_upright(painter, self._playhead.position, QPen(theme["text"]))
            if self._pointer is not None and (words := self.hover_text):
                if not self._marker_at(self._pointer):
                    frame = round(self.axis.frame_at(self._pointer.x()))
                    self._paint_upright(painter, frame, QPen(theme["faint"], 1, Qt.PenStyle.DotLine))
                self._paint_words(painter, self._pointer.x(), words)

    @property
    def _parting(self) -> int | None:
        """The frame from which the branch on show is not the analysed match."""
        study = self._coach.study
        return self._workspace.branches.parting_from(study.replay) if study else None

    def _refresh(self) -> None:
        self.update()

    def _marker_at(self, place: QPointF) -> Mistake | None:
        near = (each for each, at in self.markers.items() if QLineF(at, place).length() <= BADGE_RADIUS + 1)
        return next(near, None)

    def _pixel(self, frame: float, chance: float) -> QPointF:
        return QPointF(self.axis.x_of(frame), TOP + (self.height() - TOP - BOTTOM) * (1 - chance / POINTS))

    def _paint_upright(self, painter: QPainter, frame: float, pen: QPen) -> None:
        x = round(self.axis.x_of(frame)) + 0.5
        painter.setPen(pen)
        painter.drawLine(QLineF(x, TOP - 4, x, self.height()))

    def _paint_words(self, painter: QPainter, x: float, words: str) -> None:
        theme, font = self._look.theme, text_font(SMALL_SIZE + 1)
        width = min(width_of(words, font) + 2 * UNIT, self.axis.width)
        left = x + UNIT if x + UNIT + width < self.width() else max(x - UNIT - width, 0)
        box = QRectF(left, TOP + 4, width, 22)
        slab(painter, box, theme["raised"], 4, theme["border"])
        write(painter, box.adjusted(4, 0, -4, 0), words, theme["text"], font, CENTRE)

    def _draw(self, painter: QPainter) -> None:
        study, theme, axis = self._coach.study, self._look.theme, self.axis
        assert study is not None
        for chance in (0, POINTS / 2, POINTS):
            y = round(self._pixel(0, chance).y())
            painter.fillRect(QRectF(axis.left, y, axis.width, 1), theme["border"])
            label = QRectF(0, y - 6, axis.left - 5, 12)
            write(painter, label, f"{chance:.0f}%", theme["faint"], text_font(SMALL_SIZE - 1), RIGHT)
        if study.found is None or not study.found.curve:
            return
        painter.setClipRect(QRectF(axis.left - 1, 0, axis.width + 2, self.height()))
        self._draw_chances(painter, study.found.curve, theme.side(study.replay.roster[study.unit].side))
        if (parting := self._parting) is not None:
            veil = QRectF(QPointF(axis.x_of(parting), 0), QPointF(self.width(), self.height()))
            painter.fillRect(veil, faded(theme["panel"], VEIL_OPACITY))
        painter.setClipping(False)
        for mistake, at in self.markers.items():
            self._draw_gain(painter, mistake, at, is_selected=mistake == study.selected)
            paint_badge(painter, at, study.mistakes.index(mistake) + 1, theme)

    def _draw_chances(self, painter: QPainter, curve: Sequence[Point], colour: QColor) -> None:
        values, lows, highs = (
            [self._pixel(each.frame, each.chance[part]) for each in curve] for part in range(3)
        )
        floor = [self._pixel(each.frame, 0) for each in (curve[-1], curve[0])]
        painter.setPen(Qt.PenStyle.NoPen)
        for outline, opacity in ((values + floor, AREA_OPACITY), (highs + lows[::-1], BAND_OPACITY)):
            painter.setBrush(faded(colour, opacity))
            painter.drawPolygon(QPolygonF(outline))
        painter.setPen(stroke(colour, 1.8))
        painter.drawPolyline(QPolygonF(values))

    def _draw_gain(self, painter: QPainter, mistake: Mistake, badge: QPointF, *, is_selected: bool) -> None:
        """From the chance after the command that was given, up to that after the better one."""
        theme = self._look.theme
        given, better = (self._pixel(mistake.frame, each) for each in (mistake.chance, mistake.better_chance))
        painter.setPen(stroke(faded(theme["warning"], 0.5), 1, Qt.PenStyle.DotLine))
        painter.drawPolyline(QPolygonF([badge, QPointF(better.x(), TOP), better]))
        painter.setPen(stroke(theme["good"], 2.5 if is_selected else 1.2))
        painter.drawLine(given, better)
        disc(painter, better, 3.5 if is_selected else 2.5, theme["good"])
        disc(painter, given, 3.5 if is_selected else 2.5, theme["warning"])
        if is_selected:
            ring(painter, badge, BADGE_RADIUS + 1, stroke(theme["text"], 1.5))
