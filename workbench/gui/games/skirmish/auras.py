"""What surrounds a unit while an effect lasts, in pixels. Each aura repeats, so its pictures can be kept."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from workbench.gui.drawing import disc, faded, stamp, stroke
from workbench.gui.games.skirmish.figures import Figure, heading
from workbench.gui.games.skirmish.glyphs import Glyph, paint_glyph
from workbench.gui.games.skirmish.looks import Look
from workbench.gui.look import Theme

AURA_SECONDS, AURA_PHASES = 1.0, 24
AURA_REACH = 2.4
"""In radii, as are the sizes below."""
MOTES, SPIKES, WISPS = 4, 9, 10
WAKE = ((-0.7, 2.6), (0, 3.4), (0.7, 2.6))
"""Each streak's place across the unit, and its length."""


def paint_auras(painter: QPainter, figure: Figure, theme: Theme, clock: float) -> None:
    radius, phase = round(figure.radius), round(clock / AURA_SECONDS * AURA_PHASES) % AURA_PHASES
    for look in dict.fromkeys(each.look for each in figure.lasting):
        if look.glyph is Glyph.CHEVRONS:
            _paint_wake(painter, figure, theme[look.colour], clock)
        else:
            size = 2 * math.ceil(radius * AURA_REACH)
            stamp(painter, figure.at, QSize(size, size), _draw_aura, look, radius, phase, theme)


def paint_glow(painter: QPainter, at: QPointF, radius: float, colour: QColor, opacity: float) -> None:
    light = QRadialGradient(at, radius)
    light.setColorAt(0.4, faded(colour, opacity))
    light.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawEllipse(at, radius, radius)


def _paint_wake(painter: QPainter, figure: Figure, colour: QColor, clock: float) -> None:
    back = heading(figure.read("yaw")) * -figure.radius
    side = QPointF(back.y(), -back.x())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colour, 0.8))
    for across, length in WAKE:
        root, tip = figure.at + side * across, back * (length + 0.3 * math.sin(clock * 14 + across * 5))
        painter.drawPolygon([root - side * 0.25, root + side * 0.25, root + tip])


def _draw_aura(painter: QPainter, look: Look, radius: int, phase: int, theme: Theme) -> None:
    painter.scale(radius, radius)
    _AURAS[look.glyph](painter, theme[look.colour], phase / AURA_PHASES)


def _motes(phase: float, way: int) -> list[tuple[QPointF, float]]:
    """Where each is as it goes down or up, and its opacity."""
    shares = enumerate((phase + mote / MOTES) % 1 for mote in range(MOTES))
    return [
        (QPointF(1.7 if mote % 2 else -1.7, way * (2.8 * share - 1.4)), math.sin(math.pi * share))
        for mote, share in shares
    ]


def _bubbles(painter: QPainter, colour: QColor, phase: float) -> None:
    paint_glow(painter, QPointF(), 2.2, colour, 0.7)
    for at, opacity in _motes((phase + 0.5 / MOTES) % 1, -1):
        disc(painter, at, 0.26, faded(colour, opacity))


def _crosses(painter: QPainter, colour: QColor, phase: float) -> None:
    for at, opacity in _motes(phase, -1):
        paint_glyph(painter, Glyph.CROSS, at, 0.45, faded(colour, opacity))


def _sinking(painter: QPainter, colour: QColor, phase: float) -> None:
    for at, opacity in _motes(phase, 1):
        paint_glyph(painter, Glyph.SINKING, at, 0.45, faded(colour, opacity))


def _shell(painter: QPainter, colour: QColor, phase: float) -> None:
    painter.setPen(stroke(colour, 0.14))
    painter.setBrush(faded(colour, 0.2))
    painter.drawPolygon([heading(math.tau * corner / 6) * 2 for corner in range(6)])


def _spikes(painter: QPainter, colour: QColor, phase: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colour, 0.85))
    turns = enumerate(math.tau * (point / 2 + phase) / SPIKES for point in range(2 * SPIKES))
    painter.drawPolygon([heading(turn) * (1.2 if point % 2 else 2.15) for point, turn in turns])


def _mist(painter: QPainter, colour: QColor, phase: float) -> None:
    for wisp in range(WISPS):
        disc(painter, heading(math.tau * (wisp - phase) / WISPS) * 1.85, 0.17, colour)


_AURAS: dict[Glyph, Callable[[QPainter, QColor, float], None]] = {
    Glyph.DROP: _bubbles,
    Glyph.HEART: _crosses,
    Glyph.SINKING: _sinking,
    Glyph.SHIELD: _shell,
    Glyph.CLAWS: _spikes,
    Glyph.SWORD: _spikes,
    Glyph.MOON: _mist,
}
