"""The tanks: hulls, guns and energy bars. A hull points along +x, and fits the circle that bullets hit."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from simcore.games.tank.state import FULL_ENERGY, RADIUS
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import bar, disc, faded, mixed, ring, saved, slab, stroke
from workbench.gui.games.tank.history import History
from workbench.gui.look import Theme
from workbench.gui.state.stage import Frame

TRACK = QRectF(-17, 9, 34, 7)
TREAD_PITCH = 5
BODY = tuple(QPointF(x, y) for x, y in ((-15, -11), (10, -11), (18, -5), (18, 5), (10, 11), (-15, 11)))
BARREL = QRectF(0, -2.4, 26, 4.8)
TURRET_RADIUS = 7.5
RECOIL, RECOIL_FRAMES = 5, 4
BAR_HEIGHT, LEAST_BAR_WIDTH = 4, 26
LOW_ENERGY = 25
DIAL_RADIUS, DIAL_MARKS = 36, 12
_ORIGIN = QPointF()


def paint_tanks(painter: QPainter, scene: Scene, history: History) -> None:
    """The dead are a scorch mark, under the living."""
    moment, theme = scene.moment, scene.theme
    shots = {
        event.unit: age for event, age in history.recent(moment, RECOIL_FRAMES) if event.kind.name == "fire"
    }
    alive = [moment.now[f"{unit.name}.alive"] for unit in history.roster]
    for number in sorted(range(len(alive)), key=alive.__getitem__):
        unit, heading = history.roster[number], history.heading(number, moment.position)
        colour = theme.side(unit.side)
        with saved(painter):
            painter.translate(history.place(number, moment.position))
            if not alive[number]:
                _paint_scorch(painter, colour, theme)
                continue
            if number == scene.selected:
                ring(painter, _ORIGIN, RADIUS + 7, stroke(faded(colour, 0.55), 1.2 / scene.scale))
            recoil = RECOIL * (1 - shots.get(number, RECOIL_FRAMES) / RECOIL_FRAMES)
            _paint_tank(painter, heading, _gun(moment.now, history, number, heading), recoil, colour, theme)


def paint_bars(painter: QPainter, scene: Scene, history: History) -> None:
    """In pixels, over each tank; or under one at the top wall."""
    moment, theme = scene.moment, scene.theme
    width, lift = max(2 * RADIUS * scene.scale, LEAST_BAR_WIDTH), (RADIUS + 9) * scene.scale + BAR_HEIGHT
    for number, unit in enumerate(history.roster):
        if moment.now[f"{unit.name}.alive"]:
            place, energy = history.place(number, moment.position), moment.now[f"{unit.name}.energy"]
            at = scene.to_pixels.map(place) + QPointF(0, lift if place.y() < 2 * RADIUS else -lift)
            box = QRectF(at.x() - width / 2, at.y() - BAR_HEIGHT / 2, width, BAR_HEIGHT)
            slab(painter, box.adjusted(-1, -1, 1, 1), theme["hover"], 2)
            bar(painter, box, energy / FULL_ENERGY, theme["error" if energy < LOW_ENERGY else "good"])


def paint_portrait(
    painter: QPainter, box: QRectF, frame: Frame, history: History, number: int, theme: Theme
) -> None:
    """On a dial, with a dot toward its latest damage."""
    unit, heading = history.roster[number], history.heading_in_turn(number, frame["turn"])
    with saved(painter):
        painter.translate(box.center())
        size = min(box.width(), box.height()) / (2 * DIAL_RADIUS + 8)
        painter.scale(size, size)
        ring(painter, _ORIGIN, DIAL_RADIUS, stroke(theme["border"], 1.5))
        painter.setPen(stroke(theme["faint"]))
        for mark in range(DIAL_MARKS):
            spoke = QLineF.fromPolar(DIAL_RADIUS, mark * 360 / DIAL_MARKS).p2()
            painter.drawLine(spoke, spoke * (0.93 if mark % 3 else 0.85))
        if frame[f"{unit.name}.hit"] and (bearing := frame.get(f"{unit.name}.hit_bearing")) is not None:
            disc(painter, QLineF.fromPolar(DIAL_RADIUS, -bearing).p2(), 4, theme["error"])
        colour = theme.side(unit.side) if frame[f"{unit.name}.alive"] else theme["faint"]
        _paint_tank(painter, heading, _gun(frame, history, number, heading), 0, colour, theme)


def _gun(frame: Frame, history: History, number: int, heading: float) -> float:
    return float(frame[f"{history.roster[number].name}.gun"] % 360) if history.has_turret else heading


def _paint_tank(
    painter: QPainter, heading: float, gun: float, recoil: float, colour: QColor, theme: Theme
) -> None:
    outline = theme["outline"]
    painter.rotate(heading)
    for top in (TRACK.top(), -TRACK.bottom()):
        track = QRectF(TRACK.left(), top, TRACK.width(), TRACK.height())
        slab(painter, track, mixed(theme["metal"], outline, 0.5), 2.5, outline)
        treads = range(int(track.left()) + 4, int(track.right()), TREAD_PITCH)
        painter.drawLines([QLineF(x, track.top(), x, track.bottom()) for x in treads])
    painter.setBrush(colour)
    painter.drawPolygon(list(BODY))
    painter.rotate(gun - heading)
    slab(painter, BARREL.adjusted(0, 0, -recoil, 0), theme["metal"], 1.2, outline)
    painter.setBrush(colour.lighter(128))
    painter.drawEllipse(_ORIGIN, TURRET_RADIUS, TURRET_RADIUS)


def _paint_scorch(painter: QPainter, colour: QColor, theme: Theme) -> None:
    for radius in (RADIUS + 4, RADIUS - 5):
        disc(painter, _ORIGIN, radius, faded(theme["outline"], 0.35 if theme.dark else 0.1))
    painter.setPen(stroke(faded(colour, 0.7), 3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawLines([QLineF(-7, -7, 7, 7), QLineF(-7, 7, 7, -7)])
