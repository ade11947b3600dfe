"""The units at the playhead: their bodies and gauges."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from simcore.declarations import Channel
from simcore.game import Unit
from simcore.replay.table import Replay
from workbench.gui.drawing import (
    CENTRE,
    RIGHT,
    bar,
    between,
    brief_number,
    faded,
    number_text,
    painting,
    slab,
    width_of,
    write,
)
from workbench.gui.games import painter_for
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.workspace import Workspace

SIDE_BY_SIDE = 2
"""With more units than this, only the selected one is shown."""
NAME_HEIGHT, BAR_ROOM = 22, 5
LEAST_GAUGE, GAUGE_HEIGHT = 17, 21
LEAST_PORTRAIT, PORTRAIT_HEIGHT = 54, 92
USUAL_GAUGES = 4


class _Gauge(NamedTuple):
    unit: int
    field: str
    channel: Channel
    box: QRectF
    low: float
    high: float

    def value_at(self, x: float) -> float:
        value = round(between(self.low, self.high, min(max((x - self.box.left()) / self.box.width(), 0), 1)))
        least, most = self.channel.settable or (self.low, self.high)
        return min(max(value, least), most, self.high)


class Inspector(QScrollArea):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self.cards = Cards(workspace, look)
        self.setWidget(self.cards)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return QSize(0, _height(USUAL_GAUGES * GAUGE_HEIGHT, PORTRAIT_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _height(USUAL_GAUGES * LEAST_GAUGE, LEAST_PORTRAIT))


class Cards(QWidget):
    """A card for each unit. A click selects one, and a drag along a gauge branches the match."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._stage = stage = workspace.stage
        self._workspace, self._look = workspace, look
        self._held: _Gauge | None = None
        self._pressed_at = 0.0
        self._wanted: float | None = None
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (stage.playhead.frame_changed, stage.selection_changed, look.changed):
            signal.connect(self._refresh)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, box in self._boxes():
            if box.contains(event.position()):
                self._stage.select(number)
        self._held, self._pressed_at = self._settable_at(event.position()), event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._held is None:
            is_over = self._settable_at(event.position()) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if is_over else Qt.CursorShape.ArrowCursor)
        elif self._wanted is not None or abs(x - self._pressed_at) > 2:
            self._stage.playhead.pause()
            self._wanted = self._held.value_at(x)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, wanted, self._held, self._wanted = self._held, self._wanted, None, None
        if held and wanted is not None:
            with self._workspace.reporting():
                self._workspace.branches.with_fields(held.unit, **{held.field: wanted})
            self.update()

    def gauges(self) -> Iterator[_Gauge]:
        for number, box in self._boxes():
            channels, height = self._channels(number), self._gauge_height(number)
            top = box.top() + NAME_HEIGHT + self._portrait_height(number) + 2
            for place, (field, channel) in enumerate(channels.items()):
                line = QRectF(box.left() + UNIT, top + place * height, box.width() - 2 * UNIT, height)
                yield _Gauge(number, field, channel, line, *self._range(number, channel))

    def paintEvent(self, event: QPaintEvent) -> None:
        replay, theme = self._stage.replay, self._look.theme
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["panel"])
            if replay is None:
                write(
                    painter,
                    QRectF(self.rect()),
                    "The units appear with the match.",
                    theme["faint"],
                    self.font(),
                    CENTRE,
                )
                return
            for number, box in self._boxes():
                self._paint_card(painter, box, replay, number)
            for gauge in self.gauges():
                self._paint_gauge(painter, gauge, replay.roster[gauge.unit])

    def _refresh(self) -> None:
        gauges = max((len(self._channels(number)) for number, _ in self._boxes()), default=0)
        self.setMinimumHeight(_height(gauges * LEAST_GAUGE, LEAST_PORTRAIT))
        self.update()

    def _channels(self, number: int) -> dict[str, Channel]:
        replay = self._stage.replay
        assert replay is not None
        name, channels = replay.roster[number].name, replay.game.channels
        return {
            field: each
            for field, each in channels.items()
            if each.gauge and f"{name}.{field}" in replay.columns
        }

    def _range(self, number: int, channel: Channel) -> tuple[float, float]:
        assert self._stage.replay is not None and channel.gauge is not None
        low, high = channel.gauge
        return low, self._stage.frame.get(f"{self._stage.replay.roster[number].name}.{channel.full}", high)

    def _portrait_height(self, number: int) -> int:
        gauges = len(self._channels(number)) * self._gauge_height(number)
        return min(self.height() - _height(gauges, 0), 2 * PORTRAIT_HEIGHT)

    def _gauge_height(self, number: int) -> int:
        room = (self.height() - _height(0, PORTRAIT_HEIGHT)) // max(len(self._channels(number)), 1)
        return min(max(room, LEAST_GAUGE), GAUGE_HEIGHT)

    def _settable_at(self, point: QPointF) -> _Gauge | None:
        can_set = self._workspace.branches.can_set
        return next(
            (each for each in self.gauges() if each.box.contains(point) and can_set(each.field)), None
        )

    def _boxes(self) -> Iterator[tuple[int, QRectF]]:
        count = len(self._stage.replay.roster) if self._stage.replay else 0
        shown = range(count) if count <= SIDE_BY_SIDE else [self._stage.selected]
        for place, number in enumerate(shown):
            width = (self.width() - UNIT) / len(shown)
            yield number, QRectF(UNIT / 2 + place * width, 0, width, self.height()).adjusted(2, 1, -2, -4)

    def _paint_card(self, painter: QPainter, box: QRectF, replay: Replay, number: int) -> None:
        theme, frame, unit = self._look.theme, self._stage.frame, replay.roster[number]
        colour = theme.side(unit.side)
        slab(painter, box, theme["raised"], 6, faded(colour, 0.7) if number == self._stage.selected else None)
        line = QRectF(box.left() + UNIT, box.top(), box.width() - 2 * UNIT, NAME_HEIGHT)
        title = replay.header.bots_in(self._stage.playhead.frame)[unit.bot].name
        if len(replay.roster) > SIDE_BY_SIDE and title != unit.name:
            title = f"{unit.name} · {title}"
        write(painter, line, title, colour, text_font(SMALL_SIZE + 1, bold=True), CENTRE)
        portrait = QRectF(line.left(), line.bottom(), line.width(), self._portrait_height(number))
        painter_for(replay).paint_portrait(painter, portrait, frame, number, theme)

    def _paint_gauge(self, painter: QPainter, gauge: _Gauge, unit: Unit) -> None:
        theme, low, high = self._look.theme, gauge.low, gauge.high
        wanted = self._wanted if gauge == self._held else None
        value = self._stage.frame[f"{unit.name}.{gauge.field}"] if wanted is None else wanted
        line = gauge.box.adjusted(0, 0, 0, 1 - BAR_ROOM)
        text = f"{brief_number(value)} / {brief_number(high)}" if gauge.channel.full else number_text(value)
        self._paint_pair(painter, line, gauge.channel.label, text)
        track = QRectF(line.left(), line.bottom(), line.width(), 3)
        bar(painter, track, 1, theme["hover"])
        bar(
            painter,
            track,
            (value - low) / (high - low) if high > low else 0,
            theme.side(unit.side) if wanted is None else theme["accent"],
        )

    def _paint_pair(self, painter: QPainter, line: QRectF, name: str, value: str) -> None:
        theme, font = self._look.theme, text_font(SMALL_SIZE)
        room = max(line.width() - width_of(value, font) - 4, line.width() / 4)
        write(painter, line.adjusted(0, 0, room - line.width(), 0), name, theme["muted"], font)
        write(
            painter,
            line.adjusted(min(room, width_of(name, font)), 0, 0, 0),
            value,
            theme["text"],
            font,
            RIGHT,
        )


def _height(gauges: int, portrait: int) -> int:
    return NAME_HEIGHT + portrait + gauges + UNIT + 2
