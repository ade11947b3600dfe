"""Projectiles, in pixels: a head that tells the ability, and a tail in its side's colour."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from simcore.game import NOBODY, Row
from simcore.games.skirmish.parts import Shot
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, saved, stroke
from workbench.gui.games.skirmish.glyphs import Glyph
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.looks import look_of, shot_look

LEAST_RADIUS = 3.5
TAIL_SECONDS = 0.16
_HEADS = {
    Glyph.BOLT: ((1.7, 0), (-1.2, 1), (-0.5, 0), (-1.2, -1)),
    Glyph.SPEAR: ((2.4, 0), (0.2, 0.85), (0.5, 0.3), (-4.5, 0), (0.5, -0.3), (0.2, -0.85)),
    Glyph.RETICLE: ((1, 0), (0, 0.7), (-1, 0), (0, -0.7)),
}
"""In radii, flying along +x. A bomb is round."""


def paint_shots(painter: QPainter, scene: Scene, history: History) -> None:
    for shot in scene.moment.after.get("shots") or ():
        if all(math.isfinite(shot[key]) for key in ("x", "z", "vx", "vz")):
            _paint_shot(painter, scene, history, shot)


def paint_streak(painter: QPainter, tail: QPointF, head: QPointF, width: float, colour: QColor) -> None:
    """It is that wide at its head, and fades and narrows to its tail."""
    way = head - tail
    if not (length := math.hypot(way.x(), way.y())):
        return
    side = QPointF(-way.y(), way.x()) * (width / 2 / length)
    glow = QLinearGradient(head, tail)
    glow.setColorAt(0, colour)
    glow.setColorAt(1, faded(colour, colour.alphaF() * 0.15))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)  # SVG has gradients for fills, but not for pens.
    painter.drawPolygon([head + side, head - side, tail - side / 4, tail + side / 4])


def _paint_shot(painter: QPainter, scene: Scene, history: History, shot: Row) -> None:
    theme, ability = scene.theme, history.abilities.get(shot.get("ability", ""))
    homing = shot.get("target", NOBODY) != NOBODY
    glyph, name = look_of(ability) if ability else shot_look(shot["mode"], homing=homing)
    velocity, early = QPointF(shot["vx"], shot["vz"]), (1 - scene.moment.blend) * history.frame_seconds
    head = scene.to_pixels.map(QPointF(shot["x"], shot["z"]) - velocity * early)
    radius = max(shot.get("radius", Shot().radius) * scene.scale, LEAST_RADIUS)
    flown = ability.shot.life - shot["life"] - early if ability and ability.shot else TAIL_SECONDS
    tail = head - velocity * scene.scale * min(max(flown, 0), TAIL_SECONDS)
    paint_streak(painter, tail, head, radius * 1.5, faded(theme.side(shot["team"]), 0.85))
    if glyph is Glyph.RETICLE:
        ring(painter, head, radius * 1.5, stroke(theme[name]))
    if glyph not in _HEADS:
        disc(painter, head, radius * 1.3, theme[name])
        disc(painter, head, radius * 0.8, theme["outline"])
        return
    with saved(painter):
        painter.translate(head)
        painter.rotate(math.degrees(math.atan2(shot["vz"], shot["vx"])))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme[name])
        painter.drawPolygon([QPointF(x, y) * radius for x, y in _HEADS[glyph]])
