"""Words and flashes beside the robots. They are drawn in pixels, so they keep their size."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from simcore.games.cage.state import CORNERS
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, faded, slab, width_of, write, write_outlined
from workbench.gui.games.cage import scoreboard
from workbench.gui.games.cage.robots import place
from workbench.gui.look import SMALL_SIZE, text_font

CLEARANCE = 0.52
"""Metres from a robot's centre."""
PILL_HEIGHT = 18
LINE_HEIGHT = 17
FLASH_SPIKES = 9
HEAVY = 20
_FAILURES = {
    "too_far": "too far",
    "too_near": "too close",
    "no_clinch": "no clinch",
    "overheated": "overheated",
}
_ABOUT_SELF = {
    "fall": "DOWN!",
    "detach": "LIMB OFF!",
    "block": "blocked",
    "stoppage": "STOPPED!",
    "rise": "up",
}


def paint_commands(painter: QPainter, scene: Scene) -> None:
    """Each robot's last command, on one side of the line between them. Blows are told on the other side."""
    moment, theme, font = scene.moment, scene.theme, text_font(SMALL_SIZE, bold=True)
    for unit, corner in enumerate(CORNERS):
        if not (text := moment.now[f"{corner}.command"]):
            continue
        failures = [_FAILURES.get(event.kind.name) for event in moment.events() if event.unit == unit]
        failure = next(filter(None, failures), None)
        text += f" · {failure}" if failure else ""
        box = _beside(scene, unit, width_of(text, font) + 14, PILL_HEIGHT, 1)
        slab(painter, box, faded(theme["panel"], 0.88), PILL_HEIGHT / 2, faded(theme.side(unit), 0.7))
        write(painter, box, text, theme["error" if failure else "text"], font, CENTRE)


def paint_blows(painter: QPainter, scene: Scene) -> None:
    theme, age = scene.theme, scene.moment.age
    lines: list[list[tuple[str, str, int]]] = [[] for _ in CORNERS]
    for event in scene.moment.events():
        if event.kind.name == "hit":
            _paint_flash(painter, scene, event.other, event.amount)
            lines[event.other].append(
                (
                    f"−{event.amount:.0f}" if event.amount else "absorbed",
                    "flash" if theme.dark else "error",
                    19 if event.amount >= HEAVY else 15,
                )
            )
        elif event.kind.name == "miss":
            lines[event.other].append(("miss", "muted", 12))
        elif event.kind.name == "clinch":
            lines[event.other].append(("held", "warning", 13))
        elif words := _ABOUT_SELF.get(event.kind.name):
            lines[event.unit].append((words, "text", 14) if words.isupper() else (words, "muted", 12))
    painter.setOpacity(min(1.0, 4 * (1 - age)))
    for unit, own in enumerate(lines):
        width = max((width_of(text, text_font(size, bold=True)) for text, _, size in own), default=0)
        box = _beside(scene, unit, width, LINE_HEIGHT * len(own), -1).translated(0, -8 * age)
        for row, (text, colour, size) in enumerate(own):
            centre = QPointF(box.center().x(), box.top() + (row + 0.5) * LINE_HEIGHT)
            write_outlined(
                painter, centre, text, theme[colour], theme["floor_edge"], text_font(size, bold=True)
            )
    painter.setOpacity(1.0)


def _toward_opponent(scene: Scene, unit: int) -> QPointF:
    """In pixels, of length 1."""
    apart = scene.to_pixels.map(place(scene.moment, 1 - unit)) - scene.to_pixels.map(
        place(scene.moment, unit)
    )
    length = math.hypot(apart.x(), apart.y())
    return apart / length if length else QPointF(1 - 2 * unit, 0)


def _beside(scene: Scene, unit: int, width: float, height: float, side: int) -> QRectF:
    """A box to one side of a robot, leaning away from the other, so that no two overlap."""
    ahead = _toward_opponent(scene, unit)
    across = QPointF(-ahead.y(), ahead.x()) * side * (1 - 2 * unit)
    reach_across = abs(across.x()) * width / 2 + abs(across.y()) * height / 2
    reach_along = abs(ahead.x()) * width / 2 + abs(ahead.y()) * height / 2
    lean = max(reach_along + 2 - 0.3 * scene.scale, 0.0)
    centre = scene.to_pixels.map(place(scene.moment, unit))
    centre += across * (CLEARANCE * scene.scale + reach_across) - ahead * lean
    room = scene.box.adjusted(2, scoreboard.HEIGHT, -2 - width, -2 - height)
    left = min(max(centre.x() - width / 2, room.left()), room.right())
    return QRectF(left, min(max(centre.y() - height / 2, room.top()), room.bottom()), width, height)


def _paint_flash(painter: QPainter, scene: Scene, victim: int, damage: float) -> None:
    age = scene.moment.age
    centre = (
        scene.to_pixels.map(place(scene.moment, victim)) + _toward_opponent(scene, victim) * 0.2 * scene.scale
    )
    radius = (0.17 + min(damage, 40) / 180) * (0.7 + 0.6 * age) * scene.scale
    corners = []
    for number in range(2 * FLASH_SPIKES):
        angle, length = number * math.pi / FLASH_SPIKES + damage, radius * (0.42 if number % 2 else 1.0)
        corners.append(centre + QPointF(math.cos(angle), math.sin(angle)) * length)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(scene.theme["flash"], 1.45 * (1 - age)))
    painter.drawPolygon(corners)
