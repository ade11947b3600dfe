"""Who is winning: the points, and each side's bot, models, BP and initiative."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from simcore.games.tactics.names import SIDES
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, LEFT, RIGHT, faded, slab, width_of, write
from workbench.gui.games.tactics.figures import Figure
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.state.stage import Frame

HEIGHT, NAME_HEIGHT, BAR_HEIGHT, FIGURES_HEIGHT = 46, 18, 7, 16
WIDEST, MIDDLE = 340, 64
WIDEST_INITIATIVE = "first · 0 IP"
LEAST_LEAD = 0.05
"""In predicted VP."""


def paint(painter: QPainter, scene: Scene, figures: Sequence[Figure]) -> None:
    box, frame, theme = scene.box, scene.moment.now, scene.theme
    width = min((box.width() - 2 * UNIT - MIDDLE) / 2, WIDEST)
    middle = QRectF(box.center().x() - MIDDLE / 2, box.top() + 3, MIDDLE, NAME_HEIGHT + BAR_HEIGHT)
    for side, left in enumerate((middle.left() - width, middle.right())):
        force = [each for each in figures if each.model.side == side]
        _paint_side(painter, scene, side, force, QRectF(left, middle.top(), width, NAME_HEIGHT))
    turn, small = f"turn {frame['turn']}" if frame["turn"] else "start", text_font(SMALL_SIZE)
    if "alpha_vp" not in frame:
        write(painter, middle, turn, theme["text"], text_font(SMALL_SIZE + 3, bold=True), CENTRE)
        return
    large, half = text_font(SMALL_SIZE + 8, bold=True), MIDDLE / 2 + 10
    write(painter, middle.adjusted(0, 0, -half, 0), str(frame["alpha_vp"]), theme["text"], large, RIGHT)
    write(painter, middle.adjusted(half, 0, 0, 0), str(frame["bravo_vp"]), theme["text"], large, LEFT)
    write(painter, middle, "VP", theme["muted"], text_font(SMALL_SIZE - 2, bold=True), CENTRE)
    write(
        painter,
        QRectF(middle.left(), middle.bottom(), MIDDLE, FIGURES_HEIGHT),
        turn,
        theme["text"],
        small,
        CENTRE,
    )


def _paint_side(painter: QPainter, scene: Scene, side: int, force: Sequence[Figure], line: QRectF) -> None:
    theme, replay, frame = scene.theme, scene.moment.replay, scene.moment.now
    colour, (outer, inner) = theme.side(side), (RIGHT, LEFT) if side else (LEFT, RIGHT)
    room = _paint_lead(painter, scene, side, line, colour)
    bot = replay.header.bots_in(scene.moment.number)[replay.header.setup.teams.index(side)].name
    name = line.adjusted(room, 0, 0, 0) if side else line.adjusted(0, 0, -room, 0)
    write(painter, name, bot, colour, text_font(SMALL_SIZE + 2, bold=True), outer)
    gap = min(2, line.width() / max(len(force), 1) / 4)
    pitch = (line.width() + gap) / max(len(force), 1)
    for place, figure in enumerate(force):
        piece = QRectF(round(line.left() + place * pitch), line.bottom(), round(pitch - gap), BAR_HEIGHT)
        painter.fillRect(piece, faded(colour, 0.3) if figure.tokens.in_play else faded(theme["fence"], 0.2))
        if figure.tokens.in_play:
            lost = min(figure.tokens.wounds / max(figure.model.soldier.siz, 1), 1)
            painter.fillRect(piece.adjusted(0, 0, -piece.width() * lost, 0), colour)
    below = QRectF(line.left(), line.bottom() + BAR_HEIGHT, line.width(), FIGURES_HEIGHT)
    font, initiative = text_font(SMALL_SIZE - 1), _initiative(frame, side)
    write(
        painter, below, initiative, theme["text" if frame.get("initiative") == side else "muted"], font, inner
    )
    standing, bp = sum(each.tokens.in_play for each in force), frame.get(f"{SIDES[side].lower()}_bp")
    strength = f"{standing}/{len(force)}" + ("" if bp is None else f" · {bp:,} BP")
    fits = width_of(f"{SIDES[side]} {strength}  {initiative and WIDEST_INITIATIVE}", font) < line.width()
    room = width_of(initiative, font) + 4
    below = below.adjusted(room, 0, 0, 0) if side else below.adjusted(0, 0, -room, 0)
    write(painter, below, f"{SIDES[side]} {strength}" if fits else strength, theme["muted"], font, outer)


def _initiative(frame: Frame, side: int) -> str:
    if "initiative" not in frame or not frame["turn"]:
        return ""
    return f"{'first · ' * (frame['initiative'] == side)}{frame[f'{SIDES[side].lower()}_ip']} IP"


def _paint_lead(painter: QPainter, scene: Scene, side: int, line: QRectF, colour: QColor) -> float:
    """By predicted points, and at the end by the result. Returns the width that it takes."""
    frame, outcome = scene.moment.now, scene.moment.replay.outcome
    if frame["ending"]:
        word = "wins" if outcome and outcome.winner == side else ""
    else:
        word = "leads" if (frame.get("margin") or 0) * (-1 if side else 1) >= LEAST_LEAD else ""
    if not word:
        return 0
    font = text_font(SMALL_SIZE - 1, bold=True)
    width = width_of(word, font) + 10
    pill = QRectF(line.left() if side else line.right() - width, line.top() + 1, width, line.height() - 4)
    slab(painter, pill, colour, pill.height() / 2)
    write(painter, pill, word, scene.theme["on_accent"], font, CENTRE)
    return width + 4
