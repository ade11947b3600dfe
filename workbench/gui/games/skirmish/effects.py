"""Blows, spells, splashes and deaths, in pixels. Each follows from its age alone, so it scrubs both ways."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from simcore.game import NOBODY
from simcore.replay.events import Event
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import disc, faded, ring, stroke
from workbench.gui.games.skirmish.auras import paint_glow
from workbench.gui.games.skirmish.figures import LEAST_RADIUS, Figure, heading
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.looks import look_of
from workbench.gui.games.skirmish.shots import paint_streak

FLASH_SECONDS, DEATH_SECONDS = 0.18, 0.9
DEATH_RADII = 4.5
SPARKS = 6

Recent = list[tuple[Event, float]]


class _Happening(NamedTuple):
    scene: Scene
    event: Event
    share: float
    """Of its time, that has passed."""
    at: QPointF
    unit: Figure | None
    other: Figure | None
    colour: QColor
    """Its ability's."""
    is_ranged: bool

    @property
    def opacity(self) -> float:
        return 1 - self.share**2

    @property
    def growth(self) -> float:
        """It starts at a half, since what ends a match is seen only at its first frame."""
        return 0.5 + 0.5 * math.sqrt(self.share)


def flashes(recent: Recent) -> dict[int, float]:
    return {
        event.other: 1 - age / FLASH_SECONDS
        for event, age in recent
        if event.kind.harms and age < FLASH_SECONDS
    }


def paint_effects(
    painter: QPainter, scene: Scene, figures: list[Figure], history: History, recent: Recent
) -> None:
    known = dict(enumerate(figures))
    for event, age in {_spot_of(event): (event, age) for event, age in recent}.values():
        seconds, paint = _KINDS.get(event.kind.name, (0.0, None))
        if paint and age < seconds:
            fields, ability = event.fields, history.abilities.get(event.fields.get("ability", ""))
            at = scene.to_pixels.map(QPointF(fields.get("x") or 0, fields.get("z") or 0))
            units, colour = (
                (known.get(event.unit), known.get(event.other)),
                scene.theme[look_of(ability).colour],
            )
            paint(
                painter,
                _Happening(scene, event, age / seconds, at, *units, colour, bool(ability and ability.range)),
            )
    for death in history.deaths:
        if (
            death.frame <= scene.moment.number
            and (age := history.age(scene.moment, death.frame)) < DEATH_SECONDS
        ):
            _paint_death(painter, scene, figures[death.unit], age / DEATH_SECONDS)


def _spot_of(event: Event) -> tuple[str, int, int]:
    """Of the events that share one, the latest would hide the rest."""
    is_on_the_target = event.kind.name in ("spell", "shot", "splash")
    return event.kind.name, NOBODY if is_on_the_target else event.unit, event.other


def _paint_attack(painter: QPainter, hit: _Happening) -> None:
    if hit.other:
        if hit.unit:
            _paint_blow(painter, hit, hit.unit, hit.other.at)
        spark = faded(hit.scene.theme["flash"], hit.opacity)
        _paint_sparks(painter, hit.other.at, hit.other.radius * 2 * hit.growth, spark, hit.event.frame)


def _paint_dodge(painter: QPainter, dodge: _Happening) -> None:
    """The blow goes wide."""
    if dodge.unit and dodge.other:
        aside = heading(dodge.other.read("aim") + math.pi / 2) * dodge.unit.radius * 1.8
        _paint_blow(painter, dodge, dodge.other, dodge.unit.at + aside)


def _paint_blow(painter: QPainter, blow: _Happening, attacker: Figure, end: QPointF) -> None:
    colour = faded(blow.scene.theme.side(attacker.side), blow.opacity)
    paint_streak(
        painter, attacker.at + (end - attacker.at) * blow.share * 0.8, end, attacker.radius * 0.6, colour
    )


def _paint_cast(painter: QPainter, cast: _Happening) -> None:
    if cast.unit is None:
        return
    colour = faded(cast.colour, cast.opacity)
    if cast.is_ranged and cast.other:
        start, end = cast.unit.at, cast.other.at
        paint_streak(painter, start + (end - start) * cast.share**2, end, cast.other.radius * 1.1, colour)
    else:
        ring(painter, cast.unit.at, cast.unit.radius * (1.2 + 1.6 * cast.share), stroke(colour))


def _paint_impact(painter: QPainter, hit: _Happening) -> None:
    if hit.other:
        radius = hit.other.radius * 2.8 * hit.growth
        paint_glow(painter, hit.other.at, radius, hit.colour, hit.opacity * 0.8)
        _paint_sparks(painter, hit.other.at, radius * 1.1, faded(hit.colour, hit.opacity), hit.event.frame)


def _paint_splash(painter: QPainter, splash: _Happening) -> None:
    """Its ring is just as far as it reached."""
    reach = splash.event.amount * splash.scene.scale
    disc(painter, splash.at, reach * splash.growth, faded(splash.colour, splash.opacity * 0.2))
    ring(painter, splash.at, reach, stroke(faded(splash.colour, splash.opacity)))


def _paint_ricochet(painter: QPainter, stop: _Happening) -> None:
    _paint_sparks(
        painter, stop.at, LEAST_RADIUS * 1.4 * stop.growth, faded(stop.colour, stop.opacity), stop.event.frame
    )


def _paint_death(painter: QPainter, scene: Scene, figure: Figure, share: float) -> None:
    colour, radius = (
        scene.theme.side(figure.side),
        figure.radius * DEATH_RADII * (0.5 + 0.5 * math.sqrt(share)),
    )
    paint_glow(painter, figure.at, radius, colour, 0.7 * (1 - share))
    ring(painter, figure.at, radius, stroke(faded(colour, 1 - share)))
    _paint_sparks(painter, figure.at, radius * 1.25, faded(colour, 1 - share), figure.number)


def _paint_sparks(painter: QPainter, at: QPointF, radius: float, colour: QColor, twist: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for spark in range(SPARKS):
        spoke = heading(twist + math.tau * spark / SPARKS) * radius * (1 if spark % 2 else 0.8)
        root, side = at + spoke * 0.6, QPointF(-spoke.y(), spoke.x()) * 0.09
        painter.drawPolygon([at + spoke, root + side, root - side])


_KINDS: dict[str, tuple[float, Callable[[QPainter, _Happening], None]]] = {
    "attack": (0.28, _paint_attack),
    "dodge": (0.28, _paint_dodge),
    "cast": (0.5, _paint_cast),
    "spell": (0.5, _paint_impact),
    "shot": (0.4, _paint_impact),
    "splash": (0.7, _paint_splash),
    "box": (0.4, _paint_ricochet),
}
"""For each kind of event, the seconds that it lasts."""
