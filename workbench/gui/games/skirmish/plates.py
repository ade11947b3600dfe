"""A unit's health, in pixels: a ring in a crowd, or a plate that adds mana, cooldowns and effects."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, faded, ring, stamp, stroke, width_of, write
from workbench.gui.games.skirmish.bodies import NOSE
from workbench.gui.games.skirmish.crowd import Room
from workbench.gui.games.skirmish.figures import DUEL, Figure, Slot
from workbench.gui.games.skirmish.glyphs import paint_badge
from workbench.gui.games.skirmish.history import History
from workbench.gui.look import SMALL_SIZE, Theme, text_font

WIDTH, HEALTH, MANA, PIP = 41, 5, 2, 3
NEAR = 10
"""A plate that is farther than this from its unit has a line to it."""
LOSS_SECONDS = 0.6
"""For how long lost health stays in the bar, as a pale piece."""
BADGE, BADGES_IN_A_ROW = 6, 4
ROOMY_SCALE = 28
"""With that many pixels to a metre, or in a duel, every unit has a plate."""
RING_WIDTH, RING_STEPS = 2.2, 24
HURT, DYING = 0.55, 0.28
WHOLE_TURN = 360 * 16


def has_plate(scene: Scene, figure: Figure) -> bool:
    return (
        figure.number == scene.selected
        or len(scene.moment.replay.roster) <= DUEL
        or scene.scale >= ROOMY_SCALE
    )


def paint_ring(painter: QPainter, figure: Figure, theme: Theme) -> None:
    radius, steps = round(figure.radius + RING_WIDTH), math.ceil(_within(figure.share("hp")) * RING_STEPS)
    size = 2 * math.ceil(radius + RING_WIDTH)
    stamp(painter, figure.at, QSize(size, size), _draw_ring, radius, steps, theme)


def paint_plate(
    painter: QPainter,
    scene: Scene,
    figure: Figure,
    history: History,
    room: Room,
    *,
    bars: bool,
    cooldowns: bool,
) -> None:
    slots, effects = (figure.slots(), figure.lasting) if cooldowns else ([], [])
    mana = MANA if figure.read("max_mana") > 0 else 0
    if not (height := (HEALTH + mana + 1) * bars + (PIP + 1) * bool(slots)):
        return
    pitch, font = 2 * BADGE + 1, text_font(SMALL_SIZE - 2, bold=True)
    above, label = math.ceil(len(effects) / BADGES_IN_A_ROW) * pitch, round(width_of(figure.tag, font)) + 3
    box = _place(figure, QSizeF(label + WIDTH, height + 1 + above), room).adjusted(label, above, 0, 0)
    end = QPointF(box.center().x(), box.bottom() if box.top() < figure.at.y() else box.top() - above)
    if abs(way := end.y() - figure.at.y()) > figure.radius * NOSE + NEAR:
        painter.setPen(stroke(faded(scene.theme["text"], 0.6)))
        painter.drawLine(end, figure.at + QPointF(0, math.copysign(figure.radius, way)))
    tab = QRectF(box.left() - label, box.top(), label, box.height())
    painter.fillRect(tab, scene.theme.side(figure.side))
    write(painter, tab, figure.tag, scene.theme["on_accent"], font, CENTRE)
    painter.fillRect(box, scene.theme["outline"])
    if bars:
        _paint_bars(painter, scene, figure, history, box, mana)
    _paint_pips(painter, scene.theme, slots, QRectF(box.left() + 1, box.bottom() - PIP - 1, WIDTH - 1, PIP))
    for place, lasting in enumerate(effects):
        row, column = divmod(place, BADGES_IN_A_ROW)
        across = column - (min(len(effects) - row * BADGES_IN_A_ROW, BADGES_IN_A_ROW) - 1) / 2
        at = QPointF(box.center().x() + across * pitch, box.top() - (row + 0.5) * pitch - 1)
        paint_badge(painter, *lasting.look, at, BADGE, scene.theme)


def _place(figure: Figure, size: QSizeF, room: Room) -> QRectF:
    """Over the unit; or if others stand there, under it; or else as far above as it takes."""
    left, clear = round(figure.at.x() - size.width() / 2), figure.radius * NOSE + 3
    over = QRectF(QPointF(left, round(figure.at.y() - clear) - size.height()), size)
    under = QRectF(QPointF(left, round(figure.at.y() + clear)), size)
    return room.take(over, 0, -1, NEAR) or room.take(under, 0, 1, 3 * NEAR) or room.take(over, 0, -1) or over


def _within(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def _health_colour(share: float) -> str:
    return "error" if share < DYING else "fire" if share < HURT else "good"


def _draw_ring(painter: QPainter, radius: int, steps: int, theme: Theme) -> None:
    ring(painter, QPointF(), radius, stroke(theme["outline" if theme.dark else "panel"], RING_WIDTH + 1.5))
    ring(painter, QPointF(), radius, stroke(faded(theme["fence"], 0.35), RING_WIDTH))
    colour = theme[_health_colour(steps / RING_STEPS)]
    painter.setPen(QPen(colour, RING_WIDTH, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
    box = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    painter.drawArc(box, WHOLE_TURN // 4, WHOLE_TURN * steps // RING_STEPS)


def _paint_bars(
    painter: QPainter, scene: Scene, figure: Figure, history: History, box: QRectF, mana: int
) -> None:
    theme, full, health = scene.theme, figure.read("max_hp"), figure.share("hp")
    had = history.best_health(figure.number, scene.moment.number, LOSS_SECONDS) / full if full > 0 else 0
    for share, top, height, colour in (
        (had, 1, HEALTH, "flash" if theme.dark else "panel"),
        (health, 1, HEALTH, _health_colour(health)),
        (figure.share("mana"), 1 + HEALTH, mana, "mana"),
    ):
        painter.fillRect(
            QRectF(box.left() + 1, box.top() + top, (WIDTH - 2) * _within(share), height), theme[colour]
        )


def _paint_pips(painter: QPainter, theme: Theme, slots: list[Slot], row: QRectF) -> None:
    """One for each slot. It is lit when the ability is ready, and fills in grey while it cools."""
    for place, slot in enumerate(slots):
        pitch = row.width() // len(slots)
        pip = QRectF(row.left() + place * pitch, row.top(), (pitch - 1) * (1 - slot.share), row.height())
        ready = theme["flash" if theme.dark else "panel"]
        painter.fillRect(pip, ready if slot.affordable and not slot.seconds else faded(theme["faint"], 0.7))
