"""Words and numbers over the fight, in pixels: damage, healing, casts, dodges, and who killed whom."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, faded, saved, slab, stamp, width_of, write, write_outlined
from workbench.gui.games.skirmish.crowd import Room
from workbench.gui.games.skirmish.effects import Recent
from workbench.gui.games.skirmish.figures import Figure
from workbench.gui.games.skirmish.glyphs import paint_badge, paint_glyph
from workbench.gui.games.skirmish.history import Death, History
from workbench.gui.games.skirmish.looks import look_of
from workbench.gui.games.skirmish.plates import has_plate
from workbench.gui.games.skirmish.tallies import Change
from workbench.gui.look import SMALL_SIZE, UNIT, Theme, text_font

SECONDS = 1.0
FARTHEST = 44
"""In pixels. A caption that finds no room this near its place is left out."""
SLIGHT, HEAVY = 0.1, 0.15
"""Of a unit's full health. A change of more than the second has a larger number."""
_NUMBERS = {
    Change.HIT: ("−", "flash", -3, -12),
    Change.HEAL: ("+", "life", -17, -12),
    Change.DRAIN: ("−", "venom", 10, 8),
}
"""Each one's sign and colour, and in pixels down from the unit, where it starts and how far it drifts."""
CAST_BADGE = 7
FEED_SECONDS, FEED_ROWS, FEED_HEIGHT, FEED_SIGN = 4.0, 4, 18, 22


def paint_numbers(
    painter: QPainter, scene: Scene, figures: list[Figure], history: History, room: Room
) -> None:
    """Beside each unit, away from the fight. In a crowd the small ones give way."""
    moment, theme = scene.moment, scene.theme
    for tally in sorted(history.tallies(moment, SECONDS), key=lambda tally: tally.change is not Change.HIT):
        share, figure = history.age(moment, tally.start) / SECONDS, figures[tally.unit]
        total, full = round(tally.total_at(moment.number)), figure.read("max_hp")
        is_slight = tally.change is not Change.HIT and total < SLIGHT * full
        if share >= 1 or not total or (is_slight and not has_plate(scene, figure)):
            continue
        sign, colour, start, drift = _NUMBERS[tally.change]
        colour = "error" if colour == "flash" and not theme.dark else colour
        text, size = f"{sign}{total}", SMALL_SIZE + (3 if total >= HEAVY * full else 0)
        box, across = _box_of(text, size), history.outward(tally.unit, tally.start)
        box.moveCenter(
            figure.at + QPointF(across * (figure.radius + 5 + box.width() / 2), start + drift * share)
        )
        if placed := room.take(box, across, 0, FARTHEST):
            _paint_word(painter, placed.center(), text, colour, size, share, theme)


def paint_casts(
    painter: QPainter, scene: Scene, figures: list[Figure], history: History, recent: Recent, room: Room
) -> None:
    """Under each unit, its latest cast or dodge. A crowd has room only for an ability's sign."""
    theme, size = scene.theme, SMALL_SIZE - 1
    latest = {event.unit: (event, age) for event, age in recent if event.kind.name in ("cast", "dodge")}
    for figure in reversed(figures):
        event, age = latest.get(figure.number, (None, SECONDS))
        if event is None or age >= SECONDS:
            continue
        name, is_cast = event.fields.get("ability") or "", event.kind.name == "cast"
        look, sign = look_of(history.abilities.get(name)), (2 * CAST_BADGE + 1) * is_cast
        text = name * has_plate(scene, figure) if is_cast else "dodge"
        box = QRectF(0, 0, sign + (_box_of(text, size).width() if text else 0), 2 * CAST_BADGE)
        box.moveCenter(figure.at + QPointF(0, figure.radius + CAST_BADGE + 5))
        if (placed := room.take(box, 0, 1, FARTHEST / 2)) is None:
            continue
        if text:
            at = placed.center() + QPointF(sign / 2, 0)
            _paint_word(painter, at, text, look.colour if is_cast else "shade", size, age / SECONDS, theme)
        if is_cast:
            with saved(painter):
                painter.setOpacity(_opacity(age / SECONDS))
                paint_badge(
                    painter, *look, placed.topLeft() + QPointF(CAST_BADGE, CAST_BADGE), CAST_BADGE, theme
                )


def paint_feed(painter: QPainter, scene: Scene, history: History, top: float) -> None:
    """The latest deaths, at the top right."""
    moment = scene.moment
    past = [death for death in history.deaths if death.frame <= moment.number][-FEED_ROWS:]
    for row, death in enumerate(reversed(past)):
        if (share := history.age(moment, death.frame) / FEED_SECONDS) < 1:
            with saved(painter):
                painter.setOpacity(_opacity(share))
                corner = QPointF(scene.box.right() - UNIT, top + 2 + row * (FEED_HEIGHT + 2))
                _paint_death(painter, corner, death, history, scene.theme)


def _paint_death(painter: QPainter, corner: QPointF, death: Death, history: History, theme: Theme) -> None:
    font, roster = text_font(SMALL_SIZE, bold=True), history.roster
    killer, victim = roster[death.killer] if 0 <= death.killer < len(roster) else None, roster[death.unit]
    before, after = (width_of(unit.name, font) if unit else 0 for unit in (killer, victim))
    width = before + FEED_SIGN + after + UNIT * 1.5
    box = QRectF(corner.x() - width, corner.y(), width, FEED_HEIGHT)
    slab(painter, box, faded(theme["panel"], 0.88), 4)
    left, look = box.left() + UNIT * 0.75, look_of(history.abilities.get(death.ability or ""))
    paint_glyph(
        painter, look.glyph, QPointF(left + before + FEED_SIGN / 2, box.center().y()), 5.5, theme[look.colour]
    )
    for unit, start, room in ((killer, left, before), (victim, left + before + FEED_SIGN, after)):
        if unit:
            write(
                painter,
                QRectF(start, box.top(), room, FEED_HEIGHT),
                unit.name,
                theme.side(unit.side),
                font,
                CENTRE,
            )


def _box_of(text: str, size: int) -> QRectF:
    return QRectF(0, 0, width_of(text, text_font(size, bold=True)) + 4, size)


def _opacity(share: float) -> float:
    return min(3.5 * (1 - share), 1.0)


def _paint_word(
    painter: QPainter, at: QPointF, text: str, colour: str, size: int, share: float, theme: Theme
) -> None:
    room = QSize(math.ceil(width_of(text, text_font(size, bold=True))) + UNIT, size + UNIT)
    painter.setOpacity(_opacity(share))
    stamp(painter, at, room, _draw_word, text, colour, size, theme)
    painter.setOpacity(1)


def _draw_word(painter: QPainter, text: str, colour: str, size: int, theme: Theme) -> None:
    rim = theme["stands" if theme.dark else "panel"]
    write_outlined(painter, QPointF(), text, theme[colour], rim, text_font(size, bold=True))
