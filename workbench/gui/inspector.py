"""The units at the playhead: their bodies and gauges, and what their programs hold."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from simcore.game import Channel, Unit
from simcore.replay import names
from simcore.replay.table import Replay
from workbench.gui.drawing import CENTRE, RIGHT, bar, faded, number_text, painting, slab, width_of, write
from workbench.gui.games import painter_for
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Frame, Stage

SIDE_BY_SIDE = 2
"""With more units than this, only the selected one is shown."""
NAME_HEIGHT, PORTRAIT_HEIGHT, GAUGE_HEIGHT, FACT_HEIGHT = 22, 92, 21, 16
USUAL_GAUGES, USUAL_FACTS = 4, 4


class Inspector(QScrollArea):
    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self.cards = Cards(stage, look)
        self.setWidget(self.cards)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return QSize(0, _height(USUAL_GAUGES, USUAL_FACTS))


class Cards(QWidget):
    """A card for each unit. A click selects one."""

    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        for signal in (stage.playhead.frame_changed, stage.selection_changed, look.changed):
            signal.connect(self._refresh)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, box in self._boxes():
            if box.contains(event.position()):
                self._stage.select(number)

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

    def _refresh(self) -> None:
        if replay := self._stage.replay:
            frame, units = self._stage.frame, [replay.roster[number] for number, _ in self._boxes()]
            gauges = max(len(_gauges(replay, unit)) for unit in units)
            self.setMinimumHeight(_height(gauges, max(len(facts_of(replay, frame, unit)) for unit in units)))
        self.update()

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
        write(
            painter,
            line,
            replay.header.bots[unit.bot].name,
            colour,
            text_font(SMALL_SIZE + 1, bold=True),
            CENTRE,
        )
        portrait = QRectF(line.left(), line.bottom(), line.width(), PORTRAIT_HEIGHT)
        painter_for(replay).paint_portrait(painter, portrait, frame, number, theme)
        line = QRectF(line.left(), portrait.bottom() + 2, line.width(), FACT_HEIGHT)
        for column, channel in _gauges(replay, unit).items():
            low, high = channel.gauge or (0, 1)
            self._paint_pair(painter, line, channel.label, number_text(frame[column]))
            track = QRectF(line.left(), line.bottom(), line.width(), 3)
            bar(painter, track, 1, theme["hover"])
            bar(painter, track, (frame[column] - low) / (high - low), colour)
            line.translate(0, GAUGE_HEIGHT)
        line.translate(0, 2)
        for name, value in facts_of(replay, frame, unit):
            self._paint_pair(painter, line, name, value)
            line.translate(0, FACT_HEIGHT)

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


def facts_of(replay: Replay, frame: Frame, unit: Unit) -> list[tuple[str, str]]:
    """What it did, the line that said so, and its program's state and memory."""
    facts = [("did", frame.get(f"{unit.name}.{replay.game.command_field}") or "–")]
    if names.lines(unit) in frame:
        facts.append(("line", ", ".join(map(str, frame[names.lines(unit)][-3:])) or "–"))
    if state := frame.get(names.state(unit)):
        facts.append(("state", state))
    prefix = names.variable(unit, "")
    memory = (column for column in replay.columns if column.startswith(prefix))
    return facts + [(column.removeprefix(prefix), number_text(frame[column])) for column in memory]


def _gauges(replay: Replay, unit: Unit) -> dict[str, Channel]:
    columns = {
        f"{unit.name}.{key}": channel for key, channel in replay.game.channels.items() if channel.gauge
    }
    return {column: channel for column, channel in columns.items() if column in replay.columns}


def _height(gauges: int, facts: int) -> int:
    return NAME_HEIGHT + PORTRAIT_HEIGHT + gauges * GAUGE_HEIGHT + facts * FACT_HEIGHT + UNIT + 4
