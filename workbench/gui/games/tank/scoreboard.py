"""Who is winning: each tank's name and energy."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simcore.games.tank.state import FULL_ENERGY
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import RIGHT, bar, faded, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, text_font

MOST_IN_A_ROW = 4
ROW_HEIGHT, WIDEST = 28, 300


def height(tanks: int) -> float:
    return _rows(tanks) * ROW_HEIGHT + UNIT


def paint(painter: QPainter, scene: Scene) -> None:
    theme, box, replay, frame = scene.theme, scene.box, scene.moment.replay, scene.moment.now
    count = len(replay.roster)
    painter.fillRect(QRectF(box.left(), box.top(), box.width(), height(count)), faded(theme["stands"], 0.88))
    columns = math.ceil(count / _rows(count))
    pitch = min((box.width() - UNIT) / columns, WIDEST)
    name_font, figure_font = text_font(SMALL_SIZE + 2 * (count <= 2), bold=True), text_font(SMALL_SIZE)
    for place, unit in enumerate(sorted(replay.roster, key=lambda unit: unit.side)):
        left = box.center().x() + (place % columns - columns / 2) * pitch + UNIT * 0.75
        line = QRectF(left, box.top() + 4 + place // columns * ROW_HEIGHT, pitch - UNIT * 1.5, 17)
        energy = max(frame[f"{unit.name}.energy"], 0) * frame[f"{unit.name}.alive"]
        figure, colour = f"{math.ceil(energy)}", theme.side(unit.side)
        name_box = line.adjusted(0, 0, -width_of(figure, figure_font) - 4, 0)
        write(
            painter,
            name_box,
            replay.header.bots_in(scene.moment.number)[unit.bot].name,
            faded(colour, 1 if energy else 0.45),
            name_font,
        )
        write(painter, line, figure, theme["text" if energy else "faint"], figure_font, RIGHT)
        track = QRectF(left, line.bottom() + 1, line.width(), 6)
        bar(painter, track, 1, theme["hover"])
        bar(painter, track, energy / FULL_ENERGY, colour)


def _rows(tanks: int) -> int:
    return math.ceil(tanks / MOST_IN_A_ROW)
