"""Counting a replay's events, by unit and by side.

Events stay in columns and never become objects, so a match of a million frames is quick.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from simcore.declarations import EventKind, Mark
from simcore.game import NOBODY
from simcore.replay.table import Replay

Numbers: TypeAlias = NDArray[np.int64]
"""Of events, in order."""


class Counts:
    attempts: ClassVar[tuple[str, ...]] = ()
    """The kinds of event that are actions; by default, the hits."""
    blows: ClassVar[tuple[str, ...]] = ()
    """Those that are hits; by default, all that harm."""
    strength: ClassVar[str] = ""
    """The field of a unit whose sum says which side leads."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.game, self.roster, self.log = replay, replay.game, replay.roster, replay.events
        self.outcome, self.last = replay.outcome, replay.glance(-1)
        self.winner = self.outcome.winner if self.outcome else None
        self.sides = sorted({unit.side for unit in self.roster})
        self.turns: int = self.outcome.turns if self.outcome else self.last["turn"]
        self.turn_at = replay.channel("turn")
        self._side_of = np.array([*(unit.side for unit in self.roster), NOBODY])

    def named(self, *names: str) -> Numbers:
        return self._such(lambda kind: kind.name in names)

    def _such(self, test: Callable[[EventKind], bool]) -> Numbers:
        return np.flatnonzero(self.log.of_kinds(list(filter(test, self.game.events))))

    def by_unit(self, units: NDArray[Any], weights: NDArray[Any] | None = None) -> NDArray[Any]:
        """How often each is named, or its sum of the weights."""
        return np.bincount(units + 1, weights, len(self.roster) + 1)[1 : len(self.roster) + 1]

    def count(self, *names: str) -> NDArray[Any]:
        return self.by_unit(self.log.units[self.named(*names)])

    def by_side(self, of_units: NDArray[Any]) -> list[Any]:
        return [of_units[self._side_of[:-1] == side].sum().item() for side in self.sides]

    def commonest(self, field: str, events: Numbers) -> tuple[str, int] | None:
        """The value of that field that does most damage among those events, and how often it comes."""
        values = self.log.column(field)
        if values is None or not len(events):
            return None
        coded = pc.dictionary_encode(values.take(events))
        codes = coded.indices.fill_null(-1).to_numpy() + 1
        damage = np.bincount(codes, self.log.amounts[events])[1:]
        if not len(damage):
            return None
        return coded.dictionary[int(damage.argmax())].as_py(), int((codes == damage.argmax() + 1).sum())

    def _hostile(self, events: Numbers) -> Numbers:
        units, others = self._side_of[self.log.units[events]], self._side_of[self.log.others[events]]
        return events.compress((units != others) & (units != NOBODY) & (others != NOBODY))

    @cached_property
    def harms(self) -> Numbers:
        """Done to enemies, as are `hits`."""
        return self._hostile(self._such(lambda kind: kind.harms))

    @cached_property
    def hits(self) -> Numbers:
        return self._hostile(self.named(*self.blows)) if self.blows else self.harms

    @cached_property
    def deaths(self) -> Numbers:
        return self._such(lambda kind: kind.mark is Mark.DEATH)

    @cached_property
    def falls(self) -> Numbers:
        """And deaths."""
        return self._such(lambda kind: kind.mark in (Mark.FALL, Mark.DEATH))

    @cached_property
    def actions(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The unit and the frame of each."""
        events = self.named(*self.attempts) if self.attempts else self.hits
        return self.log.units[events], self.log.frames[events]

    @cached_property
    def tried(self) -> NDArray[Any]:
        """By unit, as are `landed`, `damage` and `put_out`."""
        return self.by_unit(self.actions[0])

    @cached_property
    def landed(self) -> NDArray[Any]:
        return self.by_unit(self.log.units[self.hits])

    @cached_property
    def damage(self) -> NDArray[Any]:
        return self.by_unit(self.log.units[self.harms], self.log.amounts[self.harms])

    @cached_property
    def put_out(self) -> NDArray[Any]:
        killers, fallen = self.killers, self.log.units[self.deaths]
        return self.by_unit(killers[self._side_of[killers] != self._side_of[fallen]])

    @cached_property
    def killers(self) -> NDArray[Any]:
        """For each death, the unit that it names; else the last enemy to harm the fallen in that frame."""
        log, frames = self.log, self.log.frames[self.harms]
        killers = log.others[self.deaths]
        for place in np.flatnonzero(killers == NOBODY):
            death = self.deaths[place]
            then = self.harms[slice(*frames.searchsorted([log.frames[death], log.frames[death] + 1]))]
            killers[place] = [NOBODY, *log.units[then[log.others[then] == log.units[death]]]][-1]
        return killers

    @cached_property
    def strengths(self) -> NDArray[Any]:
        """By side and frame."""
        sums = np.zeros((len(self.sides), len(self.replay)))
        if self.strength:
            table = self.replay.table([f"{unit.name}.{self.strength}" for unit in self.roster])
            for unit, column in zip(self.roster, table.columns, strict=True):
                sums[self.sides.index(unit.side)] += np.fmax(column.to_numpy(), 0)
        return sums

    def eliminations(self) -> int:
        return len(self.deaths)

    def knockouts(self) -> int:
        return 0

    def longest_turn(self) -> int | None:
        return self.fullest_turn(self.actions[1])

    def fullest_turn(self, frames: NDArray[Any]) -> int | None:
        """The earliest turn that holds most of them."""
        turns, counts = np.unique(self.turn_at[frames], return_counts=True)
        return int(turns[counts.argmax()]) if len(turns) else None
