"""A robot from the front, each part coloured by its integrity. Its left is on the viewer's right."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from simcore.games.cage.state import CORNERS, FULL_INTEGRITY, Part
from workbench.gui.drawing import CENTRE, mixed, slab, stroke, write
from workbench.gui.look import SMALL_SIZE, Theme, text_font
from workbench.gui.state.stage import Frame

_HEIGHT = 92
# From the top of the head, about the middle.
_SHAPES = {
    Part.HEAD: QRectF(-13, 1, 26, 18),
    Part.TORSO: QRectF(-19, 21, 38, 33),
    Part.R_ARM: QRectF(-39, 21, 18, 38),
    Part.L_ARM: QRectF(21, 21, 18, 38),
    Part.R_LEG: QRectF(-20, 56, 19, 34),
    Part.L_LEG: QRectF(1, 56, 19, 34),
}


def paint(painter: QPainter, box: QRectF, frame: Frame, unit: int, theme: Theme) -> None:
    corner = CORNERS[unit]
    # Only the height gives way, as the numbers need the width.
    fitted = QTransform.fromTranslate(box.center().x(), box.top()).scale(1, min(box.height() / _HEIGHT, 1))
    for part, shape in _SHAPES.items():
        placed, integrity = fitted.mapRect(shape), frame[f"{corner}.{part.name.lower()}"]
        if part > Part.TORSO and not frame[f"{corner}.limbs"] & (1 << part):
            painter.setPen(stroke(theme["faint"], 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(placed, 6, 6)
            continue
        colour = _colour(integrity / FULL_INTEGRITY[part], theme)
        slab(painter, placed, mixed(theme["raised"], colour, 0.3), 6, colour)
        write(
            painter,
            placed.adjusted(-4, 0, 4, 0),
            str(integrity),
            theme["text"],
            text_font(SMALL_SIZE - 2),
            CENTRE,
        )


def _colour(share: float, theme: Theme) -> QColor:
    if share > 0.6:
        return mixed(theme["warning"], theme["good"], (share - 0.6) / 0.4)
    return mixed(theme["error"], theme["warning"], (share - 0.2) / 0.4)
