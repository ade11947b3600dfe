"""A unit as it is drawn: all that a frame says of it, whatever columns the replay has."""

import math
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF

from simcore.games.skirmish.parts import Ability
from simcore.games.skirmish.state import Effect
from workbench.gui.arena.scene import Scene
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.looks import Look, effect_look, look_of
from workbench.gui.state.stage import Frame

DUEL = 2
LEAST_RADIUS, LEAST_IN_A_DUEL = 6.5, 8.5
"""In pixels. On a large field a unit is drawn bigger than it is, so that it can be read."""


class Lasting(NamedTuple):
    """A buff, or damage or healing over time."""

    name: str
    look: Look
    seconds: float
    share: float
    """Of its duration, that is left."""


class Slot(NamedTuple):
    name: str
    look: Look
    seconds: float
    share: float
    """Of its cooldown, that is left."""
    affordable: bool


class Figure:
    def __init__(self, history: History, frame: Frame, number: int) -> None:
        self._history, self._frame, self.number = history, frame, number
        unit = history.roster[number]
        self.name, self.side, self.tag = unit.name, unit.side, history.tags[number]
        self.alive = bool(self.read("alive"))
        self.at, self.radius = QPointF(), LEAST_RADIUS
        """In pixels."""

    def read(self, field: str) -> float:
        """0 for what is missing or not a number."""
        value = self._frame.get(f"{self.name}.{field}")
        return value if value and math.isfinite(value) else 0.0

    def share(self, field: str) -> float:
        """Of its full health or mana."""
        full = self.read(f"max_{field}")
        return self.read(field) / full if full > 0 else 0.0

    def abilities(self) -> dict[int, Ability]:
        """By slot."""
        names, known = self._frame.get(f"{self.name}.slots") or (), self._history.abilities
        return {slot: known[name] for slot, name in enumerate(names) if name in known}

    def slots(self) -> list[Slot]:
        slots, mana = [], self.read("mana")
        for slot, ability in self.abilities().items():
            left = self.read(f"cooldown_{slot}")
            share = left / max(ability.cooldown, left) if left else 0.0
            slots.append(Slot(ability.name, look_of(ability), left, share, mana >= ability.mana))
        return slots

    @cached_property
    def lasting(self) -> list[Lasting]:
        """Effects that came from one ability and look alike are given once."""
        if not (self.alive and self.read("affected")):
            return []
        timers, strengths, sources = (
            self._frame[f"{self.name}.{key}"] for key in ("timers", "strengths", "sources")
        )
        found = {}
        for effect, left, strength, source in zip(Effect, timers, strengths, sources, strict=True):
            if left > 0:
                ability, look = self._history.abilities.get(source), effect_look(effect, strength)
                name, share = source or effect.name, left / max(ability.duration if ability else 0, left)
                found[name, look] = Lasting(name, look, left, share)
        return list(found.values())

    def waypoints(self) -> list[QPointF]:
        """Those that are still ahead."""
        ahead = slice(int(self.read("waypoint")), int(self.read("waypoints")))
        if ahead.start >= ahead.stop:
            return []
        return list(
            map(QPointF, self._frame[f"{self.name}.path_x"][ahead], self._frame[f"{self.name}.path_z"][ahead])
        )


def figures_in(scene: Scene, history: History) -> list[Figure]:
    moment = scene.moment
    figures = [Figure(history, moment.now, number) for number in range(len(history.roster))]
    least = LEAST_IN_A_DUEL if len(figures) <= DUEL else LEAST_RADIUS
    for figure in figures:
        figure.at = scene.to_pixels.map(history.place(figure.number, moment.position))
        figure.radius = max(figure.read("radius") * scene.scale, least)
    return figures


def living(figures: list[Figure], selected: int | None) -> list[Figure]:
    """In the order of painting: the selected one is on top."""
    return sorted((each for each in figures if each.alive), key=lambda each: each.number == selected)


def heading(yaw: float) -> QPointF:
    return QPointF(math.sin(yaw), -math.cos(yaw))
