"""What a replay says over time: where units were, and what has just happened. Effects outlast a frame."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF

from simcore.game import NOBODY
from simcore.games.skirmish.parts import STOCK_ABILITIES, Field
from simcore.games.skirmish.scenarios import layout_of
from simcore.replay.events import Event
from simcore.replay.table import Replay
from workbench.gui.arena.scene import Moment, value_at
from workbench.gui.drawing import unit_tags
from workbench.gui.games.skirmish.tallies import Change, Tallies, Tally, gathered

EVENTS_KEPT, MOST_RECENT = 512, 128
LEAST_BLOW = 0.5
"""A smaller loss is drawn as damage over time, which other programs' recordings do not tell apart."""
LEAST_GAIN = 0.005
"""Any less is the rounding of health."""


class Death(NamedTuple):
    frame: int
    unit: int
    killer: int
    ability: str | None


class History:
    def __init__(self, replay: Replay) -> None:
        scenario = replay.header.setup.scenario
        layout = layout_of(scenario) if scenario else None
        self.field = layout.field if layout else Field()
        self.abilities = {each.name: each for each in (layout.abilities if layout else STOCK_ABILITIES)}
        self.roster, self.frame_seconds = replay.roster, replay.frame_seconds
        self._sides = np.array([unit.side for unit in self.roster])
        self.tags = unit_tags(self.roster)
        self.xs, self.zs, self.healths, alive = _tracks(replay, ("x", "z", "hp", "alive"))
        self._log = log = replay.events
        self._event = lru_cache(EVENTS_KEPT)(log.__getitem__)
        kinds = replay.game.events
        self._harms = log.of_kinds([kind for kind in kinds if kind.harms])
        self._drains = log.of_kinds([kind for kind in kinds if kind.floods])
        self._drains = self._drains | (self._harms & (log.amounts < LEAST_BLOW))
        self._sudden = np.flatnonzero(~self._drains)
        self._sudden_frames = log.frames[self._sudden]
        self._tallies = Tallies([each for unit in range(len(self.roster)) for each in self._tallied(unit)])
        falls = np.argwhere(np.diff(alive, axis=1).T < 0).tolist()
        self.deaths = [self._death(before + 1, unit) for before, unit in falls]

    def place(self, unit: int, position: float) -> QPointF:
        return QPointF(value_at(self.xs[unit], position), value_at(self.zs[unit], position))

    def frames_in(self, seconds: float) -> int:
        return math.ceil(seconds / self.frame_seconds)

    def age(self, moment: Moment, frame: int) -> float:
        """In seconds, of what happened in that frame."""
        return (moment.number - frame + moment.age) * self.frame_seconds

    def recent(self, moment: Moment, seconds: float) -> list[tuple[Event, float]]:
        """The events of that long, each with its age. Damage over time is left out."""
        span = moment.number - self.frames_in(seconds), moment.number
        first, last = self._sudden_frames.searchsorted(span, side="right")
        events = map(self._event, self._sudden[max(first, last - MOST_RECENT) : last].tolist())
        return [(event, self.age(moment, event.frame)) for event in events]

    def tallies(self, moment: Moment, seconds: float) -> list[Tally]:
        return self._tallies.begun_in(moment.number - self.frames_in(seconds), moment.number)

    def outward(self, unit: int, frame: int) -> int:
        """1 if its nearest enemy was to its left in that frame, and otherwise -1."""
        dx, dz = (each[:, frame] - each[unit, frame] for each in (self.xs, self.zs))
        is_enemy = (self._sides != self._sides[unit]) & (self.healths[:, max(frame - 1, 0)] > 0)
        return 1 if dx[np.where(is_enemy, np.hypot(dx, dz), np.inf).argmin()] <= 0 else -1

    def best_health(self, unit: int, frame: int, seconds: float) -> float:
        """The most that it has had in the last while."""
        return float(self.healths[unit, max(frame - self.frames_in(seconds), 0) : frame + 1].max())

    def _tallied(self, unit: int) -> Iterator[Tally]:
        log, health = self._log, self.healths[unit]
        hurt = self._harms & (log.others == unit)
        for change, chosen in ((Change.HIT, hurt & ~self._drains), (Change.DRAIN, hurt & self._drains)):
            yield from gathered(unit, change, log.frames[chosen], log.amounts[chosen], self.frame_seconds)
        # Healing logs nothing: it is what the losses do not account for.
        gains = np.diff(health, prepend=health[0]) + np.bincount(
            log.frames[hurt], log.amounts[hurt], len(health)
        )
        healed = np.flatnonzero(gains[1:] > LEAST_GAIN) + 1
        yield from gathered(unit, Change.HEAL, healed, gains[healed], self.frame_seconds)

    def _death(self, frame: int, unit: int) -> Death:
        first, last = self._log.frames.searchsorted((frame, frame + 1))
        blows = np.flatnonzero(self._harms[first:last] & (self._log.others[first:last] == unit))
        if not len(blows):
            return Death(frame, unit, NOBODY, None)
        blow = self._log[first + int(blows[-1])]
        return Death(frame, unit, blow.unit, blow.fields.get("ability"))


def _tracks(replay: Replay, fields: tuple[str, ...]) -> NDArray[np.float32]:
    """By field, unit and frame."""
    names = [f"{unit.name}.{field}" for field in fields for unit in replay.roster]
    columns = replay.table(names).columns if names else []
    values = np.array([np.asarray(column, np.float32) for column in columns], np.float32)
    return np.nan_to_num(values, posinf=0, neginf=0).reshape(len(fields), len(replay.roster), len(replay))
