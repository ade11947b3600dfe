"""Strikes and shots, and the words that rise from a model when something befalls it. In pixels."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from simcore.game import NOBODY
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, saved, stroke, width_of, write_outlined
from workbench.gui.games.tactics.battle import ATTACKS, phase
from workbench.gui.games.tactics.tokens import DELAY, FEAR, WOUND
from workbench.gui.look import SMALL_SIZE, text_font
from workbench.gui.state.playhead import ARRIVES
from workbench.gui.state.stage import Frame

if TYPE_CHECKING:
    from workbench.gui.games.tactics.figures import Figure

SPARK, HARM, RELIEF, ALERT = map(QColor, ("#fff3b8", "#ff7486", "#7df2b0", "#c4b8ff"))
AT_REST = 1 - ARRIVES
"""The age of a frame's events when the playhead stands on it."""
WORD_HEIGHT, SPARKS = 15, 9
_WORDS = {
    "miss": ("other", "miss", DELAY),
    "hit": ("other", "no wound", DELAY),
    "wound": ("other", "−{amount:g}", HARM),
    "strain": ("unit", "−{amount:g}", HARM),
    "stun": ("other", "stunned", DELAY),
    "ko": ("unit", "KO", HARM),
    "eliminated": ("unit", "eliminated", HARM),
    "broken": ("unit", "broken", FEAR),
    "fled": ("unit", "fled", FEAR),
    "bottled": ("unit", "bottled", FEAR),
    "fear": ("unit", "Fear {amount:g}", FEAR),
    "react": ("unit", "reacts", ALERT),
    "wait": ("unit", "waits", ALERT),
    "hide": ("unit", "hides", ALERT),
    "revealed": ("unit", "revealed", ALERT),
    "pinned": ("unit", "pinned", DELAY),
    "reload": ("unit", "reloads", DELAY),
    "push": ("unit", "+1 AP", DELAY),
    "rally": ("other", "rally", RELIEF),
    "revive": ("other", "tended", RELIEF),
    "stand": ("unit", "revived", RELIEF),
    "refused": ("unit", "failed", HARM),
}
"""By the kind of an event: over which of its models, what, and in which colour."""


class Blow(NamedTuple):
    unit: int
    other: int
    hit: bool
    is_shot: bool


def blows_in(frame: Frame) -> list[Blow]:
    aimed = {(each["unit"], each["other"]) for each in frame["sights"] or ()}
    shooter = frame["actor"] if frame["action"] == "ranged_combat" else NOBODY
    return [
        Blow(unit, other, kind == "hit", (unit, other) in aimed or unit == shooter)
        for kind, unit, other in (
            (each["kind"], each["unit"], each["other"]) for each in frame["events"] or ()
        )
        if kind in ATTACKS and NOBODY not in (unit, other)
    ]


def paint_blows(painter: QPainter, scene: Scene, figures: Sequence["Figure"]) -> None:
    moment = scene.moment
    for blow in blows_in(moment.after):
        own, other = figures[blow.unit], figures[blow.other]
        (_paint_shot if blow.is_shot else _paint_strike)(painter, scene, own, other, blow.hit)
        if blow.hit and moment.blend >= ARRIVES:
            _paint_sparks(painter, other, phase(moment.blend, ARRIVES, 1))
    for event in moment.after["events"] or () if ARRIVES <= moment.blend < 1 else ():
        if event["kind"] in ("ko", "eliminated", "broken") and event["unit"] != NOBODY:
            fallen, age = figures[event["unit"]], phase(moment.blend, ARRIVES, 1)
            ring(painter, fallen.at, fallen.radius * (1 + 2.2 * age), stroke(faded(WOUND, 1 - age), 3))


def _paint_shot(painter: QPainter, scene: Scene, own: "Figure", other: "Figure", hit: bool) -> None:
    """A miss flies past."""
    line, flown = QLineF(own.at, other.at), phase(scene.moment.blend, ARRIVES - 0.25, ARRIVES)
    if not flown or line.length() <= own.radius + other.radius:
        return
    if not hit:
        line.setAngle(line.angle() + math.degrees(math.atan2(other.radius + 4, line.length())))
    line.setLength(line.length() + (-0.6 if hit else 2) * other.radius)
    line.setP1(line.pointAt(own.radius / line.length()))
    tip = line.pointAt(flown)
    painter.setPen(stroke(faded(SPARK, 0.55), 1.2, Qt.PenStyle.DashLine))
    painter.drawLine(line.p1(), tip)
    with saved(painter):
        painter.translate(tip)
        painter.rotate(-line.angle())
        for colour, width in ((scene.theme["ink"], 3.6), (SPARK, 1.6)):
            painter.setPen(stroke(colour, width))
            painter.drawLines([QLineF(-14, 0, 0, 0), QLineF(-4, -2.6, 0, 0), QLineF(-4, 2.6, 0, 0)])


def _paint_strike(painter: QPainter, scene: Scene, own: "Figure", other: "Figure", hit: bool) -> None:
    """A crescent, swept between the two."""
    line, swept = QLineF(own.at, other.at), phase(scene.moment.blend, ARRIVES - 0.1, ARRIVES + 0.05)
    if not swept:
        return
    reach, half = max(line.length() - other.radius * 0.55, own.radius + 3), other.radius * 1.25 * swept
    crescent = QPainterPath(QPointF(reach - half * 0.6, -half))
    crescent.quadTo(reach + half * 0.75, 0, reach - half * 0.6, half)
    crescent.quadTo(reach + half * 0.1, 0, reach - half * 0.6, -half)
    with saved(painter):
        painter.translate(own.at)
        painter.rotate(-line.angle())
        painter.setPen(stroke(faded(scene.theme["ink"], 0.7), 1))
        painter.setBrush(SPARK if hit else faded(DELAY, 0.7))
        painter.drawPath(crescent)


def _paint_sparks(painter: QPainter, figure: "Figure", age: float) -> None:
    if age < 0.5:
        disc(painter, figure.at, figure.radius, faded(SPARK, 0.85 - 1.7 * age))
    near, far = figure.radius + 2 + 2 * age, figure.radius + 4 + 5 * math.sqrt(age)
    ways = [QLineF.fromPolar(1, 360 * (number + 0.3) / SPARKS).p2() for number in range(SPARKS)]
    painter.setPen(stroke(SPARK, 1.6))
    painter.drawLines([QLineF(figure.at + way * near, figure.at + way * far) for way in ways])


def words_in(frame: Frame) -> dict[int, list[tuple[str, QColor]]]:
    """By unit."""
    words: dict[int, list[tuple[str, QColor]]] = defaultdict(list)
    events = frame["events"] or ()
    harmed = {event["other"] for event in events if event["kind"] == "wound"}
    harmed |= {event["unit"] for event in events if event["kind"] in ("ko", "eliminated")}
    for event in events:
        whose, text, colour = _WORDS.get(event["kind"], ("unit", "", DELAY))
        if text and event[whose] != NOBODY and not (event["kind"] == "hit" and event["other"] in harmed):
            words[event[whose]].append((text.format_map(event), colour))
    return words


def paint_words(painter: QPainter, scene: Scene, figures: Sequence["Figure"], room: QRectF) -> list[QRectF]:
    """Returns the places that they take."""
    age, font, taken = scene.moment.age, text_font(SMALL_SIZE + 2, bold=True), list[QRectF]()
    with saved(painter):
        painter.setOpacity(1 - phase(age, AT_REST + 0.15, 1))
        for unit, words in words_in(scene.moment.now).items():
            figure = figures[unit]
            if not room.intersects(figure.box):
                continue
            widths = [width_of(text, font) + 6 for text, _ in words]
            box = QRectF(0, 0, sum(widths), WORD_HEIGHT)
            box = _clearest(
                box, figure, room, [*taken, *(each.box for each in figures if each.tokens.in_play)], age
            )
            taken.append(box)
            for place, (text, colour) in enumerate(words):
                middle = QPointF(box.left() + sum(widths[:place]) + widths[place] / 2, box.center().y())
                write_outlined(painter, middle, text, colour, scene.theme["ink"], font)
    return taken


def _clearest(box: QRectF, figure: "Figure", room: QRectF, taken: Sequence[QRectF], age: float) -> QRectF:
    """The place beside a model that covers least. The words drift out to it."""
    across, down = figure.radius + box.width() / 2 + 4, figure.radius + box.height() / 2 + 4
    ways = (
        (0, -down),
        (0, down),
        (across, 0),
        (-across, 0),
        (0, -down - WORD_HEIGHT),
        (0, down + WORD_HEIGHT),
    )

    def placed(way: tuple[float, float], share: float = 1) -> QRectF:
        return box.translated(figure.at + QPointF(*way) * share - box.center())

    def covered(way: tuple[float, float]) -> float:
        there = placed(way)
        return sum(map(_area, (there & each for each in taken))) + 4 * (_area(there) - _area(there & room))

    return placed(min(ways, key=lambda way: round(covered(way) / 20)), 0.6 + 0.4 * phase(age, 0, AT_REST))


def _area(box: QRectF) -> float:
    return box.width() * box.height()
