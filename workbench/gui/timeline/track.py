"""The track: the frames, their marks, the loop and the playhead."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from simcore.declarations import Mark
from workbench.gui.drawing import CENTRE, Layer, bar, disc, faded, painting, slab, stroke, width_of, write
from workbench.gui.look import SMALL_SIZE, Look, text_font
from workbench.gui.state.branches import describe
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import Axis
from workbench.gui.widgets import tip

HEIGHT = 48
RAIL_Y = 18
MARK_OFFSET = 10
"""Even sides are marked above the rail, and odd sides below."""
LEAST_LABEL_ROOM, LEAST_TURN_ROOM = 64, 16
PIXELS_PER_MARK = 3
FLAG_SIZE = 15


class Track(QWidget):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._stage = stage = workspace.stage
        self._debugger, self._look = workspace.debugger, look
        self.axis = Axis(self, stage.playhead)
        self._marks: dict[tuple[Mark, int], NDArray[np.int64]] = {}
        self._labels = Layer()
        self.setFixedHeight(HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        stage.replay_changed.connect(self._find_marks)
        for signal in (stage.ghost_changed, self._debugger.hits_changed):
            signal.connect(self._redraw)
        for signal in (
            stage.playhead.moved,
            stage.playhead.changed,
            stage.playhead.span_changed,
            look.changed,
        ):
            signal.connect(self._refresh)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, playhead, axis = self._look.theme, self._stage.playhead, self.axis
        rail = QRectF(axis.left, RAIL_Y - 2, axis.width, 4)
        with painting(self) as painter:
            bar(painter, rail, 1, theme["hover"])
            if self._stage.replay is None:
                return
            self._clip(painter)
            if playhead.loop:
                left, right = map(axis.x_of, playhead.loop)
                slab(painter, QRectF(left, 2, right - left, 2 * RAIL_Y - 4), faded(theme["accent"], 0.18))
            here = axis.x_of(playhead.position)
            bar(painter, rail, (here - axis.left) / axis.width, theme["accent"])
            painter.setClipping(False)
            self._labels.paint(painter, (theme, playhead.span, self._stage.replay), self._paint_labels)
            self._clip(painter)
            for frame in playhead.bookmarks:
                _paint_diamond(painter, QPointF(axis.x_of(frame), RAIL_Y), theme["warning"])
            disc(painter, QPointF(here, RAIL_Y), 7, theme["window"])
            disc(painter, QPointF(here, RAIL_Y), 5.5, theme["text"])

    def _clip(self, painter: QPainter) -> None:
        painter.setClipRect(QRectF(self.axis.left - 8, 0, self.axis.width + 16, HEIGHT))

    def _paint_labels(self, painter: QPainter) -> None:
        if not self._paint_turns(painter):
            self._paint_numbers(painter)
        self._clip(painter)
        for (mark, side), frames in self._marks.items():
            y = RAIL_Y + (MARK_OFFSET if side % 2 else -MARK_OFFSET)
            for x in self._places(frames):
                _paint_mark(painter, mark, QPointF(x, y), self._look.theme.side(side))
        theme, replay, difference = self._look.theme, self._stage.replay, self._stage.difference
        for x in self._places(self._debugger.hits):
            disc(painter, QPointF(x, RAIL_Y), 3.2, theme["error"])
        for change in replay.header.changes if replay else ():
            _paint_flag(
                painter,
                self.axis.x_of(change.frame),
                theme.icon("source-branch", "on_accent"),
                theme["accent"],
            )
        if difference is not None and difference not in (
            each.frame for each in (replay.header.changes if replay else ())
        ):
            _paint_flag(
                painter,
                self.axis.x_of(difference),
                theme.icon("not-equal-variant", "panel"),
                theme["warning"],
            )

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._stage.replay is None:
            return super().event(event)
        flags = [
            (change.frame, f"Branch: {describe(change, self._stage.replay.game)}")
            for change in self._stage.replay.header.changes
        ]
        if self._stage.ghost and self._stage.difference is not None:
            flags.append((self._stage.difference, f"First difference from {self._stage.ghost.title}  (D)"))
        near = "\n".join(
            text for frame, text in flags if abs(self.axis.x_of(frame) - event.pos().x()) < FLAG_SIZE
        )
        QToolTip.showText(event.globalPos(), near and tip(near), self)
        return True

    def _redraw(self) -> None:
        self._labels = Layer()
        self.update()

    def _refresh(self) -> None:
        self.update()

    def _find_marks(self) -> None:
        replay = self._stage.replay
        assert replay is not None
        events, self._marks = replay.events, {}
        for mark in Mark:
            marked = events.of_kinds([kind for kind in replay.game.events if kind.mark is mark])
            for side in sorted({unit.side for unit in replay.roster}):
                units = [number for number, unit in enumerate(replay.roster) if unit.side == side]
                self._marks[mark, side] = events.frames[marked & np.isin(events.units, units)]

    def _places(self, frames: NDArray[np.int64]) -> list[float]:
        """Where marks go: at most one in each few pixels, however long the match is."""
        first, last = self._stage.playhead.span
        edges = np.ceil(np.linspace(first, last + 0.5, int(self.axis.width / PIXELS_PER_MARK) + 2))
        found = np.searchsorted(frames, edges.astype(np.int64))
        return [self.axis.x_of(frame) for frame in frames[found[:-1][np.diff(found) > 0]].tolist()]

    def _paint_turns(self, painter: QPainter) -> bool:
        """The longest stride, where there is one and there is room to mark each of its steps."""
        turns, (first, last), theme = self._stage.turns, self._stage.playhead.span, self._look.theme
        if not turns or not turns.starts:
            return False
        name, starts = list(turns.starts.items())[-1]
        shown = starts[
            max(np.searchsorted(starts, first, side="right") - 1, 0) : np.searchsorted(starts, last, "right")
        ]
        if not 0 < len(shown) <= self.axis.width / LEAST_TURN_ROOM:
            return False
        font, edges = (
            text_font(SMALL_SIZE - 1),
            [*(self.axis.x_of(max(each, first)) for each in shown), self.width()],
        )
        for frame, (left, right) in zip(shown.tolist(), pairwise(edges), strict=True):
            if frame >= first:
                painter.fillRect(QRectF(round(left), 4, 1, HEIGHT - 6), faded(theme["faint"], 0.7))
            box, count = QRectF(left + 4, HEIGHT - 14, right - left - 4, 12), turns.counts[name][frame]
            spellings = (
                text for text in (f"{name} {count}", str(count)) if width_of(text, font) < box.width()
            )
            write(painter, box, next(spellings, ""), theme["muted"], font)
        return True

    def _paint_numbers(self, painter: QPainter) -> None:
        first, last = self._stage.playhead.span
        least = max((last - first) * LEAST_LABEL_ROOM / self.axis.width, 1)
        decade = 10 ** math.floor(math.log10(least))
        step = next(decade * multiple for multiple in (1, 2, 5, 10) if decade * multiple >= least)
        for frame in range(math.ceil(first / step) * step, math.floor(last) + 1, step):
            text, font = f"{frame:,}", text_font(SMALL_SIZE - 1)
            middle = min(self.axis.x_of(frame), self.width() - width_of(text, font) / 2 - 1)
            write(
                painter,
                QRectF(middle - 32, HEIGHT - 14, 64, 12),
                text,
                self._look.theme["faint"],
                font,
                CENTRE,
            )


def _paint_mark(painter: QPainter, mark: Mark, at: QPointF, colour: QColor) -> None:
    if mark is Mark.HIT:
        painter.setPen(stroke(faded(colour, 0.8), 2))
        painter.drawLine(at - QPointF(0, 2), at + QPointF(0, 2))
    elif mark is Mark.FALL:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([at + QPointF(-6, -5), at + QPointF(6, -5), at + QPointF(0, 5)])
    else:
        painter.setPen(stroke(colour, 2.5))
        painter.drawLines([QLineF(-4, -4, 4, 4).translated(at), QLineF(-4, 4, 4, -4).translated(at)])


def _paint_flag(painter: QPainter, x: float, icon: QIcon, colour: QColor) -> None:
    box = QRectF(x - FLAG_SIZE / 2, HEIGHT - FLAG_SIZE - 1, FLAG_SIZE, FLAG_SIZE)
    painter.setPen(stroke(colour, 1.5))
    painter.drawLine(QLineF(x, 2, x, box.top()))
    slab(painter, box, colour, 4)
    icon.paint(painter, box.adjusted(1, 1, -1, -1).toRect())


def _paint_diamond(painter: QPainter, at: QPointF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([at + QPointF(x, y) for x, y in ((-6, 0), (0, -10), (6, 0), (0, 10))])
