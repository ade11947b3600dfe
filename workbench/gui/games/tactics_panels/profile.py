"""The selected model's statistics: its attributes, kit, traits, tokens and record."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from simcore.games.tactics.state import ATTRIBUTES
from workbench.gui.drawing import CENTRE, painting, slab, width_of, write
from workbench.gui.games.tactics.battle import Battle, Model, Tokens, battle_on
from workbench.gui.games.tactics.statistics import kit_of, rank_of, record_of, states_of
from workbench.gui.games.tactics.tokens import DELAY, FEAR, WAIT, WOUND, paint_badge
from workbench.gui.games.tactics_panels.cards import TALLEST
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Frame, Stage
from workbench.gui.widgets import tip

WIDTH, LINE_HEIGHT = 268, 14
_WRAPPED = Qt.TextFlag.TextWordWrap


def words_for(battle: Battle, frame: Frame, unit: int) -> str:
    """All of it, for a tooltip."""
    model, tokens = battle.models[unit], battle.tokens(frame, unit)
    counts = {"Wounds": tokens.wounds, "Fear": tokens.fear, "Delay": tokens.delay}
    lines = (
        f"{model.name} · {rank_of(model)}",
        model.soldier.foreign_id,
        "  ".join(f"{name} {value}" for name, value in model.soldier.attributes.items()),
        kit_of(model),
        ", ".join(model.soldier.traits),
        ", ".join(
            [
                *(f"{name} {count}" for name, count in counts.items() if count),
                *states_of(tokens, frame, model.name),
            ]
        ),
        record_of(frame, model.name),
    )
    return "\n".join(filter(None, lines))


class Profile(QWidget):
    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self.setFixedWidth(WIDTH)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (stage.playhead.frame_changed, stage.selection_changed, look.changed):
            signal.connect(self._refresh)

    @property
    def words(self) -> str:
        battle = battle_on(self._stage)
        return words_for(battle, self._stage.frame, self._stage.selected) if battle else ""

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), tip(self.words), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame, battle = self._look.theme, self._stage.frame, battle_on(self._stage)
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["panel"])
            if battle is None:
                return
            model, card = (
                battle.models[self._stage.selected],
                QRectF(2, 0, WIDTH - UNIT, min(self.height() - 2, TALLEST)),
            )
            slab(painter, card, theme["raised"], 6)
            top = QRectF(card.left() + UNIT, 4, card.width() - 2 * UNIT, 2 * LINE_HEIGHT - 2)
            last = QRectF(top.left(), card.bottom() - LINE_HEIGHT - 3, top.width(), LINE_HEIGHT)
            self._paint_attributes(painter, top, model)
            self._paint_kit(painter, QRectF(top.bottomLeft() + QPointF(0, 2), last.topRight()), model)
            self._paint_record(
                painter, last, record_of(frame, model.name), battle.tokens(frame, self._stage.selected)
            )

    def _paint_attributes(self, painter: QPainter, box: QRectF, model: Model) -> None:
        theme, given = self._look.theme, {"SIZ": model.soldier.siz} | model.soldier.attributes
        width = (box.width() + UNIT) / len(ATTRIBUTES)
        for place, name in enumerate(map(str.upper, ATTRIBUTES)):
            cell = QRectF(box.left() - UNIT / 2 + place * width, box.top(), width, box.height() / 2)
            write(painter, cell, name, theme["muted"], text_font(SMALL_SIZE - 2), CENTRE)
            value, ink = str(given.get(name, "–")), theme["text" if name in given else "faint"]
            write(
                painter,
                cell.translated(0, cell.height()),
                value,
                ink,
                text_font(SMALL_SIZE + 2, bold=True),
                CENTRE,
            )

    def _paint_kit(self, painter: QPainter, room: QRectF, model: Model) -> None:
        """Wrapped as far as there is room. An audit may have only the model's id."""
        theme, font = self._look.theme, text_font(SMALL_SIZE - 1 + (room.height() > 5 * LINE_HEIGHT))
        for text, ink in (
            (kit_of(model) or model.soldier.foreign_id, "text"),
            (", ".join(model.soldier.traits), "muted"),
        ):
            height = QFontMetricsF(font).boundingRect(room, _WRAPPED, text).height()
            if height <= room.height() + 1:
                painter.setFont(font)
                painter.setPen(theme[ink])
                painter.drawText(room.adjusted(0, 0, 0, 2), _WRAPPED, text)
            elif room.height() >= LINE_HEIGHT - 2:
                height = LINE_HEIGHT
                write(painter, QRectF(room.left(), room.top(), room.width(), height), text, theme[ink], font)
            room.setTop(room.top() + height + 1)

    def _paint_record(self, painter: QPainter, line: QRectF, record: str, tokens: Tokens) -> None:
        theme, font = self._look.theme, text_font(SMALL_SIZE - 1)
        write(painter, line, record, theme["text"], font)
        held = ((tokens.waiting, WAIT), (tokens.delay, DELAY), (tokens.fear, FEAR), (tokens.wounds, WOUND))
        for place, (count, colour) in enumerate(each for each in held if each[0]):
            x = line.right() - 5 - 15 * place
            if x - UNIT > line.left() + width_of(record, font):
                paint_badge(painter, QPointF(x, line.center().y()), 6, colour, count, theme)

    def _refresh(self) -> None:
        self.update()
