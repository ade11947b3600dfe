"""Bullets, hits and explosions. Each is worked out from the replay's time, so it scrubs both ways."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QRadialGradient

from simcore.games.tank.state import RADIUS
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, stroke, write_outlined
from workbench.gui.games.tank.history import History
from workbench.gui.look import Theme, text_font

BULLET_RADIUS, LEAST_BULLET_PIXELS = 3.5, 2.2
TRAIL_FRAMES = 6
BURSTS = {"hit": (7, 26), "ram": (5, 16), "wall": (5, 16), "death": (24, 76)}
"""For each kind of event, the frames that its burst lasts and the radius that it reaches."""
LONGEST_BURST = max(frames for frames, _ in BURSTS.values())
SPARKS, SPARK_TWIST = 9, 47
NUMBER_FRAMES, NUMBER_RISE = 10, 14


def paint_bullets(painter: QPainter, scene: Scene, *, with_trails: bool) -> None:
    moment, theme = scene.moment, scene.theme
    radius = max(BULLET_RADIUS, LEAST_BULLET_PIXELS / scene.scale)
    for bullet in moment.after["bullets"] or ():
        colour, velocity = (
            theme.side(moment.replay.roster[bullet["owner"]].side),
            QPointF(bullet["vx"], bullet["vy"]),
        )
        head = QPointF(bullet["x"], bullet["y"]) - velocity * (1 - moment.blend)
        if with_trails and not velocity.isNull():
            tail = head - velocity * min(bullet["age"] - 1 + moment.blend, TRAIL_FRAMES)
            glow = QLinearGradient(head, tail)
            glow.setColorAt(0, faded(colour, 0.8))
            glow.setColorAt(1, faded(colour, 0))
            side = QPointF(-velocity.y(), velocity.x()) * (
                radius * 0.8 / math.hypot(bullet["vx"], bullet["vy"])
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(glow)  # SVG has gradients for fills, but not for pens.
            painter.drawPolygon([head + side, head - side, tail - side / 2, tail + side / 2])
        disc(painter, head, radius, colour)
        disc(painter, head, radius / 2, theme["flash"])


def paint_bursts(painter: QPainter, scene: Scene, history: History) -> None:
    for event, age in history.recent(scene.moment, LONGEST_BURST):
        frames, radius = BURSTS.get(event.kind.name, (0, 0))
        if age < frames:
            victim = event.other if event.kind.harms else event.unit
            centre = history.place(victim, event.frame)
            colour = scene.theme.side(history.roster[event.unit].side)
            _paint_burst(
                painter, centre, radius, age / frames, colour, event.frame * SPARK_TWIST, scene.theme
            )


def paint_damage(painter: QPainter, scene: Scene, history: History) -> None:
    """In pixels, so that the numbers keep their size."""
    theme, font = scene.theme, text_font(bold=True)
    for event, age in history.recent(scene.moment, NUMBER_FRAMES):
        if event.kind.name == "hit":
            place = history.place(event.other, event.frame)
            inward = 1 if scene.to_pixels.map(place).x() < scene.box.center().x() else -1
            at = scene.to_pixels.map(place + QPointF(RADIUS * inward, 0))
            opacity = min(3 * (1 - age / NUMBER_FRAMES), 1)
            colour, rim = (
                faded(theme[name], opacity) for name in ("flash" if theme.dark else "error", "stands")
            )
            rise = QPointF(NUMBER_RISE * inward, -NUMBER_RISE * age / NUMBER_FRAMES)
            write_outlined(painter, at + rise, f"−{event.amount:g}", colour, rim, font)


def _paint_burst(
    painter: QPainter,
    centre: QPointF,
    widest: float,
    share: float,
    colour: QColor,
    twist: float,
    theme: Theme,
) -> None:
    """It starts large, since a match's last burst is seen only at its first frame."""
    radius, opacity = widest * (0.55 + 0.45 * share**0.5), 1 - share
    fire = QRadialGradient(centre, radius)
    fire.setColorAt(0, faded(theme["flash"], opacity))
    fire.setColorAt(0.45, faded(theme["warning"], opacity * 0.7))
    fire.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fire)
    painter.drawEllipse(centre, radius, radius)
    ring(painter, centre, radius, stroke(faded(colour, opacity * 0.6), widest / 24))
    painter.setPen(stroke(faded(theme["flash"], opacity), widest / 20))
    for spark in range(SPARKS):
        spoke = QLineF.fromPolar(radius * (1.25 if spark % 2 else 1.05), twist + spark * 360 / SPARKS).p2()
        painter.drawLine(centre + spoke * (0.6 + 0.35 * share), centre + spoke)
