"""Portraits, drawn from a lineage and the number of a call sign."""

import random
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QRadialGradient

from simcore.games.tactics.call_signs import CELLS, COLUMNS, ROWS
from simcore.games.tactics.lineages import LINEAGES
from workbench.gui.drawing import faded, saved
from workbench.gui.games.tactics.portraits.looks import Looks
from workbench.gui.games.tactics.portraits.peoples import PEOPLES, People
from workbench.gui.games.tactics.portraits.sketch import Shape, Sketch, shade, tint

REACH, CLOSE_REACH = 50, 40
CLOSE_UP_BELOW = 17
"""A portrait with a radius of fewer pixels shows only the face."""
_CLOTHS = "a83a3a 2f5f9e 3d7a4e 6b4a8f b8792e 3b4252 2a8088 8a4a2e"
_PAINTS = "e0402e 2f8fe0 f2f0e6 f0b62e 38c2a4 c2479a"


def paint_face(painter: QPainter, centre: QPointF, radius: float, lineage: str, number: int) -> None:
    """A round portrait, in pixels. A lineage that has no sheet gets the usual one."""
    reach = CLOSE_REACH if radius < CLOSE_UP_BELOW else REACH
    with saved(painter):
        painter.translate(centre)
        painter.scale(radius / reach, radius / reach)
        for path, brush, pen in _shapes(lineage if lineage in PEOPLES else LINEAGES[0].name, number, reach):
            painter.setBrush(brush)
            painter.setPen(pen)
            painter.drawPath(path)


@lru_cache(maxsize=256)
def _shapes(lineage: str, number: int, reach: int) -> list[Shape]:
    """Each is cut to the disc, since an SVG has no clipping."""
    people, dice = PEOPLES[lineage], random.Random(f"{lineage} {number}")
    backdrop, disc = QColor(f"#{people.backdrop}"), QPainterPath()
    disc.addEllipse(QPointF(), reach, reach)
    glow = QRadialGradient(QPointF(-12, -18), 70)
    glow.setColorAt(0, tint(backdrop, 0.35))
    glow.setColorAt(1, shade(backdrop, 0.3))
    cut = (
        shape._replace(path=shape.path.intersected(disc)) if _overhangs(shape, disc) else shape
        for shape in _sketch(people, number, dice).shapes
        if shape.brush.style() != Qt.BrushStyle.NoBrush or disc.contains(shape.path.pointAtPercent(1))
    )
    return [Shape(disc, QBrush(glow), QPen(Qt.PenStyle.NoPen)), *cut]


def _overhangs(shape: Shape, disc: QPainterPath) -> bool:
    return shape.brush.style() != Qt.BrushStyle.NoBrush and not disc.contains(shape.path.boundingRect())


def _sketch(people: People, number: int, dice: random.Random) -> Sketch:
    def pick(colours: str) -> QColor:
        return QColor(f"#{dice.choice(colours.split())}")

    colours = map(pick, (people.skins, people.hairs, people.eyes, _CLOTHS, _PAINTS))
    skin, hair, eyes, cloth, paint = colours
    looks = Looks(skin, hair, eyes, cloth, paint, dice.randrange(4), dice.choice((-1.1, 0, 0, 1.1)))
    # Every cell of a sheet has its own pair, and neighbours in a force share neither.
    letters, cell = divmod(number, CELLS)
    row, column = divmod(cell, COLUMNS)
    crown, mark = (
        people.crowns[(column + letters * 3 // 2) % COLUMNS],
        people.marks[(row + column + letters) % ROWS],
    )
    sketch, neck = Sketch(), people.neck
    sketch.width = dice.uniform(0.95, 1.07)
    crown.back(sketch, looks)
    sketch.whole(f"0,30 {neck + 4},29 {neck + 24},36 {neck + 34},56! 0,56!", cloth)
    sketch.whole(f"0,10! {neck},10! {neck + 1},30! 0,40", shade(skin, 0.22))
    people.collar(sketch, looks)
    people.ears(sketch, looks)
    sketch.shadow(sketch.whole(people.head, skin), faded(shade(skin, 0.6), 0.25))
    for part in (people.face, mark, crown.front):
        part(sketch, looks)
    return sketch
