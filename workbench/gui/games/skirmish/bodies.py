"""The units, in pixels: a disc with a nose where it faces, and a bead where it aims."""

import math
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from workbench.gui.drawing import CENTRE, disc, faded, mixed, stamp, stroke, write
from workbench.gui.games.skirmish.figures import Figure, heading
from workbench.gui.games.skirmish.glyphs import Glyph
from workbench.gui.look import Theme, text_font

NOSE = 1.6
"""In radii."""
_NOSE_WIDTH = math.sqrt(1 - NOSE**-2)
"""Where its sides touch the disc."""
SHROUDING, FLASHING = 0.35, 0.6
LARGEST_TAG, LEAST_BEADED = 28, 8


def paint_body(painter: QPainter, figure: Figure, theme: Theme, flash: float = 0.0) -> None:
    """`flash` says how freshly it was hit, from 1 to 0."""
    radius, colour = figure.radius, theme.side(figure.side)
    if any(each.look.glyph is Glyph.MOON for each in figure.lasting):
        colour = mixed(colour, theme["floor"], SHROUDING)
    rim, nose, bead = max(radius / 9, 1.0), heading(figure.read("yaw")), heading(figure.read("aim")) * radius
    light = theme["flash" if theme.dark else "panel"]
    colour = mixed(colour, light, flash * FLASHING) if flash else colour
    # A larger shape behind makes the outline, which is quicker than a wide pen.
    for reach, fill in ((radius + rim, theme["outline"]), (radius, colour)):
        disc(painter, figure.at, reach, fill)
        root, side = figure.at + nose * (reach / NOSE), QPointF(-nose.y(), nose.x()) * (reach * _NOSE_WIDTH)
        painter.drawPolygon([figure.at + nose * (reach * NOSE), root + side, root - side])
    if radius >= LEAST_BEADED:
        disc(painter, figure.at + bead, radius * 0.18 + rim * 0.8, theme["outline"])
        disc(painter, figure.at + bead, radius * 0.18, light)
    if figure.tag:
        size = min(round(radius * (1.5 if len(figure.tag) == 1 else 1.2)), LARGEST_TAG)
        stamp(painter, figure.at, QSize(2 * size, 2 * size), _draw_tag, figure.tag, size, theme)
    else:
        disc(painter, figure.at, radius * 0.38, faded(theme["outline"], 0.35))


def paint_selection(painter: QPainter, figure: Figure, theme: Theme) -> None:
    """Four corners around it."""
    reach, lines = figure.radius * NOSE + 2, []
    for across, down in product((-reach, reach), repeat=2):
        corner = figure.at + QPointF(across, down)
        lines += [QLineF(corner, corner - way * 0.4) for way in (QPointF(across, 0), QPointF(0, down))]
    painter.setPen(stroke(theme["text"]))
    painter.drawLines(lines)


def paint_remains(painter: QPainter, figure: Figure, theme: Theme) -> None:
    disc(painter, figure.at, figure.radius, faded(theme["outline"], 0.35 if theme.dark else 0.08))
    arm = figure.radius * 0.5
    painter.setPen(stroke(faded(theme.side(figure.side), 0.6), figure.radius / 4))
    painter.drawLines([QLineF(-arm, way * arm, arm, -way * arm).translated(figure.at) for way in (-1, 1)])


def _draw_tag(painter: QPainter, tag: str, size: int, theme: Theme) -> None:
    box = QRectF(-size, -size, 2 * size, 2 * size)
    write(painter, box, tag, theme["on_accent"], text_font(size, bold=True), CENTRE)
