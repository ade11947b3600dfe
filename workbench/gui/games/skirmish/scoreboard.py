"""Who is winning: each side's name and health, in a bar with a piece for each of its units."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simcore.game import Unit
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, LEFT, RIGHT, faded, slab, width_of, write
from workbench.gui.games.skirmish.figures import Figure
from workbench.gui.look import SMALL_SIZE, UNIT, text_font

MOST_IN_A_ROW, MOST_ROWS = 3, 3
NAME_HEIGHT, BAR_HEIGHT, ROW_HEIGHT = 19, 13, 36
WIDEST, MIDDLE = 340, 56
LEAST_TAGGED = 12
"""The width of a piece that has room for its unit's number."""


def height(roster: Sequence[Unit]) -> float:
    rows = min(math.ceil(len({unit.side for unit in roster}) / MOST_IN_A_ROW), MOST_ROWS)
    return rows * ROW_HEIGHT + UNIT


def paint(painter: QPainter, scene: Scene, figures: list[Figure]) -> None:
    box, sides = scene.box, sorted({figure.side for figure in figures})[: MOST_IN_A_ROW * MOST_ROWS]
    teams = [[figure for figure in figures if figure.side == side] for side in sides]
    whole = QRectF(box.left(), box.top(), box.width(), height(scene.moment.replay.roster))
    painter.fillRect(whole, faded(scene.theme["stands"], 0.88))
    is_two_sided, top = len(teams) == 2, box.top() + 4
    columns, gap = min(max(len(teams), 1), MOST_IN_A_ROW), MIDDLE if is_two_sided else UNIT * 1.5
    width = min((box.width() - 2 * UNIT - gap * (columns - 1)) / columns, WIDEST)
    left = box.center().x() - (width * columns + gap * (columns - 1)) / 2
    for place, team in enumerate(teams):
        row, column = divmod(place, columns)
        line = QRectF(left + column * (width + gap), top + row * ROW_HEIGHT, width, NAME_HEIGHT)
        _paint_team(painter, scene, team, line, mirrored=is_two_sided and place == 1)
    if is_two_sided:
        _paint_middle(painter, scene, teams, QRectF(left + width, top, gap, NAME_HEIGHT))


def _paint_middle(painter: QPainter, scene: Scene, teams: list[list[Figure]], line: QRectF) -> None:
    """How many stand on each side, and the clock."""
    theme, moment = scene.theme, scene.moment
    if max(map(len, teams)) > 1:
        standing = " : ".join(str(sum(figure.alive for figure in team)) for team in teams)
        write(painter, line, standing, theme["text"], text_font(SMALL_SIZE + 3, bold=True), CENTRE)
    clock = f"{moment.number * moment.replay.frame_seconds:.1f} s"
    below = QRectF(line.left(), line.bottom(), line.width(), BAR_HEIGHT)
    write(painter, below, clock, theme["muted"], text_font(SMALL_SIZE), CENTRE)


def _paint_team(painter: QPainter, scene: Scene, team: list[Figure], line: QRectF, *, mirrored: bool) -> None:
    theme, replay = scene.theme, scene.moment.replay
    bots, stands = replay.header.bots_in(scene.moment.number), any(figure.alive for figure in team)
    name = " & ".join(dict.fromkeys(bots[replay.roster[figure.number].bot].name for figure in team))
    health, font = (
        f"{max(round(sum(figure.read('hp') for figure in team)), stands):,d}",
        text_font(SMALL_SIZE + 1),
    )
    room, colour = width_of(health, font) + UNIT, faded(theme.side(team[0].side), 1 if stands else 0.45)
    name_box = line.adjusted(room, 0, 0, 0) if mirrored else line.adjusted(0, 0, -room, 0)
    write(painter, name_box, name, colour, text_font(SMALL_SIZE + 2, bold=True), RIGHT if mirrored else LEFT)
    write(painter, line, health, theme["text" if stands else "faint"], font, LEFT if mirrored else RIGHT)
    gap = min(2, line.width() / len(team) / 4)
    pitch = (line.width() + gap) / len(team)
    for place, figure in enumerate(team):
        piece = QRectF(round(line.left() + place * pitch), line.bottom(), round(pitch - gap), BAR_HEIGHT)
        _paint_piece(painter, scene, figure, piece, mirrored=mirrored)


def _paint_piece(painter: QPainter, scene: Scene, figure: Figure, piece: QRectF, *, mirrored: bool) -> None:
    theme, colour = scene.theme, scene.theme.side(figure.side)
    painter.fillRect(piece, faded(colour, 0.25) if figure.alive else faded(theme["fence"], 0.15))
    share = min(max(figure.share("hp"), 0), 1)
    lost = piece.width() * (1 - share)
    painter.fillRect(piece.adjusted(lost, 0, 0, 0) if mirrored else piece.adjusted(0, 0, -lost, 0), colour)
    if figure.tag and piece.width() >= LEAST_TAGGED:
        ink = "faint" if not figure.alive else "on_accent" if share > 0.55 else "text"
        write(painter, piece, figure.tag, theme[ink], text_font(SMALL_SIZE - 1, bold=True), CENTRE)
    if figure.tag and figure.number == scene.selected:
        slab(painter, QRectF(piece.left(), piece.bottom() + 2, piece.width(), 2), theme["text"], 1)
