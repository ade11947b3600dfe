"""The robots from above, in metres."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from simcore.games.cage.moves import FIRST_ATTACK, TABLE, Move
from simcore.games.cage.pose import Capsule, Point, in_cage, pose
from simcore.games.cage.state import CORNERS, Part
from simcore.replay.table import Replay
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import between, disc, faded, mixed, ring, stroke
from workbench.gui.look import Theme
from workbench.gui.state.playhead import ARRIVES

WINDS_UP = 0.3
"""The part of a turn in which the last blow is drawn back; the next lands at `ARRIVES`."""
TRAIL_TURNS = 10
RIM = 0.035
BULK = 1.25
"""Limbs are drawn thicker than they are, so that they read at a small size."""
FIST = 0.105
SHOULDER = 0.115
_ARMS = (Part.L_ARM, Part.R_ARM)
_LEGS = (Part.L_LEG, Part.R_LEG)


class Debris(NamedTuple):
    frame: int
    unit: int
    line: QLineF


def place(moment: Moment, unit: int) -> QPointF:
    return QPointF(moment.smooth(f"{CORNERS[unit]}.x"), moment.smooth(f"{CORNERS[unit]}.y"))


def facing(moment: Moment, unit: int) -> float:
    before, after = (frame[f"{CORNERS[unit]}.facing"] for frame in (moment.before, moment.after))
    return float(before + math.remainder(after - before, math.tau) * moment.blend)


def capsules_of(moment: Moment, unit: int) -> list[Capsule]:
    """In the cage's coordinates. A log brings its own; otherwise they come from the pose."""
    column, blend = f"{CORNERS[unit]}.capsules", moment.blend
    if moment.after.get(column):
        before, after = (
            [_recorded(each) for each in frame[column]] for frame in (moment.before, moment.after)
        )
        return _blended(before, after, blend)
    rest = pose(moment.before, unit, striking=False)
    if blend < WINDS_UP:
        own = _blended(pose(moment.before, unit), rest, blend / WINDS_UP)
    else:
        own = _blended(rest, pose(moment.after, unit), min((blend - WINDS_UP) / (ARRIVES - WINDS_UP), 1.0))
    at = place(moment, unit)
    return in_cage(own, at.x(), at.y(), facing(moment, unit))


def paint_robots(painter: QPainter, scene: Scene, radius: float) -> None:
    moment, theme, units = scene.moment, scene.theme, range(len(CORNERS))
    if moment.now["clinch"]:
        for width, colour in ((0.2, theme["warning"]), (0.13, mixed(theme["floor"], theme["warning"], 0.2))):
            painter.setPen(stroke(colour, 2 * radius + width))
            painter.drawLine(place(moment, 0), place(moment, 1))
    for unit in units:
        disc(painter, place(moment, unit), radius, faded(theme.side(unit), 0.2))
        if unit == scene.selected:
            ring(painter, place(moment, unit), radius + 0.03, stroke(faded(theme.side(unit), 0.9), 0.022))
    pieces = [(capsule, unit) for unit in units for capsule in _with_hands(capsules_of(moment, unit))]
    stopped = [moment.now.get(f"{corner}.stopped_by") is not None for corner in CORNERS]
    for capsule, unit in sorted(pieces, key=lambda piece: _height(piece[0])):
        _paint_capsule(painter, capsule, _colour_of(theme, unit, capsule.part, stopped[unit]), theme)
        if capsule.part == Part.HEAD:
            _paint_visor(
                painter, capsule, facing(moment, unit), theme["outline" if stopped[unit] else "flash"]
            )


def paint_trail(painter: QPainter, scene: Scene, unit: int) -> None:
    moment, corner = scene.moment, CORNERS[unit]
    newest, head = math.floor(moment.position), place(moment, unit)
    moved = [each.frame for each in moment.replay.header.changes if each.edits and each.frame <= newest]
    oldest = max(newest - TRAIL_TURNS + 1, 0, *moved)  # A robot that was dragged did not walk there.
    for age, number in enumerate(range(newest, oldest - 1, -1)):
        frame = moment.frame_at(number)
        tail = QPointF(frame[f"{corner}.x"], frame[f"{corner}.y"])
        colour = mixed(scene.theme["floor"], scene.theme.side(unit), 0.45 * (1 - age / TRAIL_TURNS))
        painter.setPen(stroke(colour, 0.035))
        painter.drawLine(head, tail)
        head = tail


def paint_reach(painter: QPainter, scene: Scene, unit: int, radius: float) -> None:
    """The band in which the attack just made can touch the other robot."""
    move = Move.__members__.get(scene.moment.now[f"{CORNERS[unit]}.command"], Move.GUARD)
    if move >= FIRST_ATTACK:
        near, far = float(TABLE[move]["near"]), float(TABLE[move]["far"])
        band = stroke(faded(scene.theme.side(unit), 0.14), far - near)
        ring(painter, place(scene.moment, unit), radius + (near + far) / 2, band)


def find_debris(replay: Replay) -> list[Debris]:
    """A lost limb lies beside the place where it came off."""
    events = replay.events
    found: list[Debris] = []
    for number in events.of_kinds([kind for kind in replay.game.events if kind.name == "detach"]).nonzero()[
        0
    ]:
        event = events[int(number)]
        frame, corner = replay.frame(event.frame), CORNERS[event.unit]
        side = 1 if str(event.fields.get("part")).startswith("L") else -1
        at = QPointF(frame[f"{corner}.x"], frame[f"{corner}.y"]) * 0.85
        across = frame[f"{corner}.facing"] + side * math.pi / 2
        start = at + QPointF(math.cos(across), math.sin(across)) * 0.4
        lies = across + 1 + len(found)
        found.append(
            Debris(
                event.frame, event.unit, QLineF(start, start + QPointF(math.cos(lies), math.sin(lies)) * 0.4)
            )
        )
    return found


def paint_debris(painter: QPainter, scene: Scene, debris: list[Debris]) -> None:
    theme = scene.theme
    for piece in debris:
        if piece.frame <= scene.moment.number:
            for width, colour in (
                (0.14 + RIM, theme["outline"]),
                (0.14, mixed(theme["metal"], theme["floor"], 0.5)),
            ):
                painter.setPen(stroke(colour, width))
                painter.drawLine(piece.line)
            disc(painter, piece.line.p2(), 0.09, mixed(theme.side(piece.unit), theme["floor"], 0.35))


def _recorded(fields: dict[str, Any]) -> Capsule:
    part = Part.__members__.get(fields["part"], Part.TORSO)
    return Capsule(part, tuple(fields["a"]), tuple(fields["b"]), fields["radius"])


def _blended(start: list[Capsule], end: list[Capsule], share: float) -> list[Capsule]:
    if [each.part for each in start] != [each.part for each in end]:  # A limb has come off.
        return end if share >= 1 else start

    def point(one: Point, other: Point) -> Point:
        x, y, z = (between(a, b, share) for a, b in zip(one, other, strict=True))
        return x, y, z

    return [
        new._replace(a=point(old.a, new.a), b=point(old.b, new.b))
        for old, new in zip(start, end, strict=True)
    ]


def _with_hands(capsules: list[Capsule]) -> Iterator[Capsule]:
    """With a plate on each shoulder and a glove at the end of each limb, in the torso's colour."""
    yield from capsules
    for limb in (*_ARMS, *_LEGS):
        own = [capsule for capsule in capsules if capsule.part == limb]
        if own:
            yield Capsule(
                Part.TORSO, _lifted(own[-1].b), _lifted(own[-1].b), FIST if limb in _ARMS else FIST * 0.9
            )
        if own and limb in _ARMS:
            yield Capsule(Part.TORSO, _lifted(own[0].a), _lifted(own[0].a), SHOULDER)


def _lifted(point: Point) -> Point:
    return point[0], point[1], point[2] + 0.01


def _height(capsule: Capsule) -> float:
    return max(capsule.a[2], capsule.b[2])


@lru_cache(maxsize=64)
def _colour_of(theme: Theme, unit: int, part: Part, stopped: bool) -> QColor:
    if part in (*_ARMS, *_LEGS):
        return mixed(theme["metal"], theme["outline"], 0.35 * (part in _LEGS))
    side = mixed(theme.side(unit), theme["faint"], 0.55 * stopped)
    return side if part == Part.TORSO else mixed(side, theme["outline"], 0.4)


def _paint_capsule(painter: QPainter, capsule: Capsule, colour: QColor, theme: Theme) -> None:
    width = 2 * capsule.radius * (BULK if capsule.part in (*_ARMS, *_LEGS) else 1)
    line = QLineF(*capsule.a[:2], *capsule.b[:2])
    for thickness, fill in ((width + RIM, theme["outline"]), (width, colour)):
        if line.length() < RIM / 4:
            disc(painter, line.p1(), thickness / 2, fill)
        else:
            painter.setPen(stroke(fill, thickness))
            painter.drawLine(line)


def _paint_visor(painter: QPainter, head: Capsule, angle: float, colour: QColor) -> None:
    centre = QPointF(*head.b[:2])
    eyes = [
        centre + QPointF(math.cos(angle + turn), math.sin(angle + turn)) * head.radius * 0.66
        for turn in (-0.7, 0, 0.7)
    ]
    painter.setPen(stroke(colour, 0.045))
    painter.drawPolyline(eyes)
