"""One model's statistics, for the inspector: its attributes, kit, traits, tokens and record."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from simcore.games.tactics.explaining.dice import counted
from simcore.games.tactics.state import ATTRIBUTES, DISORDERED, PANICKED
from workbench.gui.drawing import CENTRE, RIGHT, width_of, write
from workbench.gui.games.tactics.battle import Battle, Model, Tokens
from workbench.gui.games.tactics.tokens import paint_token
from workbench.gui.look import SMALL_SIZE, UNIT, Theme, text_font
from workbench.gui.state.stage import Frame

HEIGHT, LINE_HEIGHT, HEAD_HEIGHT, LARGEST_PORTRAIT = 100, 14, 44, 64
WRAPPED = Qt.TextFlag.TextWordWrap


def states_of(tokens: Tokens, frame: Frame, name: str) -> list[str]:
    """In the rulebook's words."""
    if not tokens.in_play:
        return ["KO'd" if tokens.status == "ko" else "Eliminated"]
    held = {
        "Panicked": tokens.fear >= PANICKED,
        "Disordered": tokens.fear == DISORDERED,
        "Engaged": frame.get(f"{name}.engaged"),
        "Distracted": tokens.delay,
        "Hidden": tokens.hidden,
        "Waiting": tokens.waiting,
        "Unloaded": frame.get(f"{name}.reload"),
        "Done": tokens.done,
    }
    return [word for word, holds in held.items() if holds]


def kit_of(model: Model) -> str:
    soldier = model.soldier
    return " · ".join(filter(None, (soldier.melee, soldier.ranged, *soldier.armour)))


def rank_of(model: Model) -> str:
    soldier = model.soldier
    return " · ".join(filter(None, (soldier.archetype, soldier.bp is not None and f"{soldier.bp} BP")))


def record_of(frame: Frame, name: str) -> str:
    hits, dealt, kills = (frame[f"{name}.{field}"] for field in ("hits", "dealt", "kills"))
    return f"{counted(hits, 'hit')} · {counted(dealt, 'wound')} dealt · {kills} put out"


def paint(painter: QPainter, box: QRectF, battle: Battle, frame: Frame, unit: int, theme: Theme) -> None:
    model, tokens, font = battle.models[unit], battle.tokens(frame, unit), text_font(SMALL_SIZE - 1)
    size = min(HEAD_HEIGHT + max(box.height() - HEIGHT - LINE_HEIGHT, 0), LARGEST_PORTRAIT)
    paint_token(
        painter, box.topLeft() + QPointF(size / 2 - 1, size / 2 - 1), size / 2 - 1, model, tokens, theme
    )
    top = box.top() + (size - HEAD_HEIGHT) / 2
    line = QRectF(box.left() + size + UNIT / 2, top, box.width() - size - UNIT / 2, LINE_HEIGHT)
    rank, bold = rank_of(model) or f"SIZ {model.soldier.siz}", text_font(SMALL_SIZE, bold=True)
    write(painter, line, rank, theme["text"], bold)
    states = ", ".join(states_of(tokens, frame, model.name))
    beside = line.adjusted(width_of(rank, bold) + UNIT, 0, 0, 0)
    write(
        painter, beside, states or model.soldier.lineage, theme["warning" if states else "faint"], font, RIGHT
    )
    _paint_attributes(painter, line.translated(0, LINE_HEIGHT + 1), model, theme)
    last = QRectF(box.left(), box.bottom() - LINE_HEIGHT, box.width(), LINE_HEIGHT)
    write(painter, last, record_of(frame, model.name), theme["text"], font)
    room = QRectF(box.left(), box.top() + size + 1, box.width(), last.top() - box.top() - size)
    painter.setFont(font)
    for text, ink in (
        (kit_of(model) or model.soldier.foreign_id, "text"),
        (", ".join(model.soldier.traits), "muted"),
    ):
        height = QFontMetricsF(font).boundingRect(room, WRAPPED, text).height()
        if height <= room.height():
            painter.setPen(theme[ink])
            painter.drawText(room, WRAPPED, text)
        elif room.height() >= LINE_HEIGHT - 2:
            write(painter, QRectF(room.left(), room.top(), room.width(), LINE_HEIGHT), text, theme[ink], font)
            height = LINE_HEIGHT
        room.setTop(room.top() + height + 1)


def _paint_attributes(painter: QPainter, line: QRectF, model: Model, theme: Theme) -> None:
    given, width = model.soldier.attributes, line.width() / len(ATTRIBUTES)
    if not given:
        write(painter, line, "The audit has no attributes.", theme["faint"], text_font(SMALL_SIZE - 1))
        return
    for place, name in enumerate(map(str.upper, ATTRIBUTES)):
        cell = QRectF(line.left() + place * width - 2, line.top(), width + 4, LINE_HEIGHT - 2)
        write(painter, cell, name, theme["muted"], text_font(SMALL_SIZE - 3), CENTRE)
        value = str(given.get(name, "–"))
        write(
            painter,
            cell.translated(0, cell.height()),
            value,
            theme["text"],
            text_font(SMALL_SIZE + 1, bold=True),
            CENTRE,
        )
