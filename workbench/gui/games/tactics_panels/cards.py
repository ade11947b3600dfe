"""One test as a card: both parties' attributes, dice, modifiers and scores, and what came of them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from simcore.game import NOBODY, Unit
from simcore.games.tactics.explaining.dice import Contest, Die, Party
from simcore.games.tactics.state import LAST_ENDING_FACE
from workbench.gui.drawing import CENTRE, RIGHT, disc, faded, mixed, slab, stamp, stroke, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Theme, text_font

TITLE_HEIGHT, DICE_HEIGHT, WORDS_HEIGHT = 17, 22, 13
LEAST_HEIGHT = TITLE_HEIGHT + 2 * (DICE_HEIGHT + WORDS_HEIGHT) + WORDS_HEIGHT + 3
NAME_WIDTH, ATTRIBUTE_WIDTH, SCORE_WIDTH, DIE, DIE_PITCH = 42, 48, 30, 17, 26
NARROWEST, TALLEST = 204, LEAST_HEIGHT + 5 * UNIT
_BODIES = {"b": QColor("#f4f1e8"), "m": QColor("#d9434f"), "w": QColor("#f5c033"), None: QColor("#aab4c2")}
_PAIRS = ((1, 1), (1, -1), (1, 0))
"""Each is a pip, and the one opposite."""


def paint_die(
    painter: QPainter, at: QPointF, size: int, die: Die, theme: Theme, *, carries: bool = False
) -> None:
    stamp(painter, QPointF(at.toPoint()), QSize(size + 8, size + 8), _draw_die, size, die, carries, theme)


def _draw_die(painter: QPainter, size: int, die: Die, carries: bool, theme: Theme) -> None:
    """One that scores nothing is faint."""
    box, body = QRectF(-size / 2, -size / 2, size, size), _BODIES.get(die.kind, _BODIES[None])
    if carries:
        painter.setPen(stroke(theme["accent"], 1.5))
        painter.drawRoundedRect(box.adjusted(-2.2, -2.2, 2.2, 2.2), size * 0.3, size * 0.3)
    pips = theme["chalk" if die.kind == "m" else "ink"]
    edge = mixed(body, theme["ink"], 0.45)
    if die.kind and not die.successes:
        body, pips, edge = (mixed(each, theme["raised"], 0.42) for each in (body, pips, edge))
    slab(painter, box, body, size * 0.2, edge)
    spots = [QPointF(x, y) * way for x, y in _PAIRS[: die.face // 2] for way in (1, -1)]
    for spot in spots + [QPointF()] * (die.face % 2):
        disc(painter, spot * size * 0.26, size * 0.095, pips)


def footnote(test: Contest) -> str:
    if test.trial == "end":
        return f"Any die of 1 to {LAST_ENDING_FACE} ends it."
    cancelled = " ".join(f"{count}{kind}" for kind, count in test.cancelled.items())
    penalties = any(each.dice < 0 for party in (test.active, test.passive) for each in party.modifiers)
    words = (
        f"{cancelled} cancelled on both sides" if cancelled else "the other party rolls a penalty" * penalties
    )
    return " · ".join(filter(None, (test.armour_text, words if cancelled or not test.armour_text else "")))


def width_for(test: Contest) -> float:
    font, parties = text_font(SMALL_SIZE - 1), (test.active, test.passive)
    dice = NAME_WIDTH + ATTRIBUTE_WIDTH + DIE_PITCH * max(len(each.dice) for each in parties) + SCORE_WIDTH
    words = max(
        sum(width_of(f"{each.size} {each.name}", font) + UNIT for each in party.modifiers)
        for party in parties
    )
    return round(max(NARROWEST, dice, words, width_of(footnote(test), font) + 2) + 2 * UNIT)


def paint_card(painter: QPainter, box: QRectF, test: Contest, roster: Sequence[Unit], theme: Theme) -> None:
    slab(painter, box, theme["raised"], 6)
    line = QRectF(box.left() + UNIT, box.top() + 2, box.width() - 2 * UNIT, TITLE_HEIGHT)
    bold, is_contest = text_font(SMALL_SIZE + 1, bold=True), test.trial not in ("initiative", "end")
    write(painter, line, test.title, theme["text"], bold)
    ink = ("good" if test.passed else "error") if is_contest else "text"
    write(painter, line, test.verdict, theme[ink], text_font(SMALL_SIZE, bold=True), RIGHT)
    slack = (box.height() - LEAST_HEIGHT) / 3
    line = QRectF(line.left(), line.bottom() + slack, line.width(), DICE_HEIGHT)
    for party in (test.active,) if test.trial == "end" else (test.active, test.passive):
        _paint_party(painter, line, test, party, roster, theme)
        line.translate(0, DICE_HEIGHT + WORDS_HEIGHT + slack)
    line.setHeight(WORDS_HEIGHT)
    ink = "text" if test.armour_text else "muted"
    write(painter, line, footnote(test), theme[ink], text_font(SMALL_SIZE - 1))


def _paint_party(
    painter: QPainter, line: QRectF, test: Contest, party: Party, roster: Sequence[Unit], theme: Theme
) -> None:
    small, left = text_font(SMALL_SIZE - 1), line.left()
    if test.trial != "end":
        _paint_standing(painter, line, test, party, roster, theme)
        left += NAME_WIDTH + ATTRIBUTE_WIDTH
    for place, die in enumerate(party.dice):
        at = QPointF(left + place * DIE_PITCH + DIE / 2 + 2, line.center().y())
        carries = die.carries and party is test.active and test.passed and test.trial.endswith("_hit")
        paint_die(painter, at, DIE, die, theme, carries=carries)
        if die.successes:
            corner = at + QPointF(DIE / 2 + 2, DIE / 2 - 2)
            disc(painter, corner, 4.8, theme["good"])
            figure = QRectF(corner.x() - 6, corner.y() - 6, 12, 12)
            write(
                painter,
                figure,
                str(die.successes),
                theme["panel"],
                text_font(SMALL_SIZE - 2, bold=True),
                CENTRE,
            )
    words = QRectF(line.left(), line.bottom(), line.width() + UNIT, WORDS_HEIGHT)
    for each in party.modifiers:
        write(painter, words, each.size, theme["good" if each.dice > 0 else "error"], small)
        write(
            painter,
            words.adjusted(width_of(f"{each.size} ", small), 0, 0, 0),
            each.name,
            theme["muted"],
            small,
        )
        words.setLeft(words.left() + width_of(f"{each.size} {each.name}", small) + UNIT)


def _paint_standing(
    painter: QPainter, line: QRectF, test: Contest, party: Party, roster: Sequence[Unit], theme: Theme
) -> None:
    """Who it is, its attribute and its score."""
    bold = text_font(SMALL_SIZE, bold=True)
    if party.unit == NOBODY:
        write(
            painter, line, "unopposed" if not party.label else "nobody", theme["muted"], text_font(SMALL_SIZE)
        )
    else:
        write(painter, line, roster[party.unit].name, theme.side(roster[party.unit].side), bold)
    if party.attribute is not None:
        box = QRectF(line.left() + NAME_WIDTH - 4, line.top(), ATTRIBUTE_WIDTH, line.height())
        write(painter, box, f"{party.label} {party.attribute} +", theme["text"], text_font(SMALL_SIZE), RIGHT)
    is_tied = test.trial == "initiative" and not test.margin
    is_ahead = (party is test.active) == test.passed and not is_tied
    colour = theme["text"] if is_ahead else faded(theme["muted"], 0.9)
    write(painter, line, f"= {party.score}", colour, text_font(SMALL_SIZE + 3, bold=is_ahead), RIGHT)
