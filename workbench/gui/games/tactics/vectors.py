"""The overlays of a step: paths, lines of sight, arcs of fire and the AI's candidates. In pixels."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from simcore.games.tactics.explaining.reasons import MOVES
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, stroke, write_outlined
from workbench.gui.games.tactics.battle import Battle, actor_in, along, path_in, travelled
from workbench.gui.games.tactics.tokens import paint_cross
from workbench.gui.look import SMALL_SIZE, text_font
from workbench.gui.state.stage import Frame

SEEN, ARC = QColor("#4aa8ff"), QColor("#a64dff")
ARC_DEGREES, LOF_WIDTH = 60, 1.0
FAINT = 0.4


def _steps(scene: Scene, battle: Battle) -> Iterator[tuple[Frame, bool]]:
    """Those of the activation so far, and whether each is the one on show."""
    moment = scene.moment
    latest = math.ceil(moment.position)
    if moment.after["phase"] == "action":
        yield from ((moment.frame_at(each), each == latest) for each in battle.activation_so_far(latest))


def paint_paths(painter: QPainter, scene: Scene, battle: Battle) -> None:
    """Those of earlier activations stay as thin trails until the turn ends."""
    theme, latest = scene.theme, math.ceil(scene.moment.position)
    first = battle.activation_so_far(latest).start if scene.moment.after["phase"] == "action" else latest
    with scene.in_lengths(painter):
        painter.setPen(stroke(faded(theme["optimal"], 0.6), 0))  # A hairline, which is several times quicker.
        for number in range(battle.turn_so_far(latest).start, first):
            if trail := battle.trails.get(number):
                painter.drawPolyline(trail)
    for frame, is_latest in _steps(scene, battle):
        path = [scene.to_pixels.map(point) for point in path_in(frame)]
        if len(path) < 2:
            continue
        failed = bool(frame["refusal"])
        path = along(path, travelled(scene.moment)) if is_latest and not failed else path
        colour = theme["missed" if failed else "optimal"]
        _paint_line(
            painter, scene, path, colour, 2.2, Qt.PenStyle.DotLine if failed else Qt.PenStyle.SolidLine
        )
        disc(painter, path[0], 3, colour)
        if failed:
            paint_cross(painter, path[-1], 4, colour, 2.4)


def paint_sights(painter: QPainter, scene: Scene, battle: Battle) -> None:
    for frame, is_latest in _steps(scene, battle):
        for sight in frame["sights"] or ():
            line, is_blocked = _line_of(scene, sight), sight["cover"] == "blocking"
            colour = faded(scene.theme["missed"] if is_blocked else SEEN, 1 if is_latest else FAINT)
            _paint_line(painter, scene, [line.p1(), line.p2()], colour, 2)
            if is_blocked:
                paint_cross(painter, line.center(), 4, colour, 2.4)


def paint_arcs(painter: QPainter, scene: Scene, battle: Battle) -> None:
    """The cone as far as Visibility, and in it the line of fire."""
    reach, field = battle.muster.visibility * scene.scale, battle.muster.field
    table = QPainterPath()
    table.addRect(scene.to_pixels.mapRect(QRectF(0, 0, field.width, field.height)))
    for sight in scene.moment.after["sights"] or ():
        line = _line_of(scene, sight)
        cone = QPainterPath(line.p1())
        box = QRectF(line.x1() - reach, line.y1() - reach, 2 * reach, 2 * reach)
        cone.arcTo(box, line.angle() - ARC_DEGREES / 2, ARC_DEGREES)
        cone.closeSubpath()
        painter.setPen(stroke(scene.theme["arc"], 1))
        painter.setBrush(faded(ARC, 0.26))
        painter.drawPath(cone.intersected(table))
        strip = stroke(faded(ARC, 0.35), LOF_WIDTH * scene.scale)
        strip.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(strip)
        painter.drawLine(line)


def paint_candidates(painter: QPainter, scene: Scene, battle: Battle) -> None:
    """Where the built-in AI thought of going, each spot with its score."""
    moment, theme = scene.moment, scene.theme
    options, font = moment.after["options"] or [], text_font(SMALL_SIZE - 1, bold=True)
    for option in reversed(options):
        if option["deed"] in MOVES:
            start = scene.to_pixels.map(battle.spot(moment.before, actor_in(moment.after)))
            spot = scene.to_pixels.map(QPointF(option["x"], option["y"]))
            colour = theme["sub-optimal" if option is options[0] else "chalk"]
            painter.setPen(stroke(faded(colour, 0.7), 1, Qt.PenStyle.DotLine))
            painter.drawLine(start, spot)
            ring(painter, spot, 3.5, stroke(colour, 1.6))
            away = QLineF(start, spot)
            away.setLength(away.length() + 16)
            write_outlined(painter, away.p2(), f"{option['final']:.1f}", colour, theme["ink"], font)


def _line_of(scene: Scene, sight: Frame) -> QLineF:
    return scene.to_pixels.map(QLineF(sight["x"], sight["y"], sight["to_x"], sight["to_y"]))


def _paint_line(
    painter: QPainter,
    scene: Scene,
    points: list[QPointF],
    colour: QColor,
    width: float,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """With a dark edge, since green alone is lost on grass."""
    for pen in (
        stroke(faded(scene.theme["ink"], 0.55 * colour.alphaF()), width + 2),
        stroke(colour, width, style),
    ):
        painter.setPen(pen)
        painter.drawPolyline(points)
