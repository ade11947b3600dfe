"""What happened in a world. It stays as the kernel logged it until somebody looks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np

from simcore.game import NOBODY
from simcore.games.skirmish import state
from simcore.games.skirmish.sandbox.checks import Point
from simcore.games.skirmish.sandbox_entries import LOGGED

KINDS = tuple(kind.name.lower() for kind in state.DamageKind)
_CAUSES = tuple(kind.name.lower() for kind in state.Event)


def id_of(place: int) -> int:
    """Ids count from 1, and -1 is nobody."""
    return NOBODY if place == NOBODY else int(place) + 1


class Event(NamedTuple):
    """A loss of HP."""

    tick: int
    attacker: int
    """-1 for the environment."""
    target: int
    amount: float
    kind: str
    killed: bool
    cause: str
    """attack, spell, shot or dot."""
    ability: str | None


class Note(NamedTuple):
    """Something else: a cast, dodge, splash, box or death."""

    tick: int
    what: str
    unit: int
    other: int
    ability: str | None
    position: Point


class Events(Sequence[Event]):
    """The losses of HP in order, with all else in `notes`."""

    def __init__(self, log: bytes, abilities: Sequence[str]) -> None:
        self._log, self._abilities = log, abilities

    def __len__(self) -> int:
        return len(self._losses)

    @overload
    def __getitem__(self, place: int) -> Event: ...
    @overload
    def __getitem__(self, place: slice) -> list[Event]: ...
    def __getitem__(self, place: int | slice) -> Event | list[Event]:
        return self._losses[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._losses == list(other)

    def __repr__(self) -> str:
        return repr(self._losses)

    @cached_property
    def notes(self) -> list[Note]:
        fields = self._fields("x", "z", losses=False)
        return [
            Note(tick, what, unit, other, ability, (x, z))
            for tick, what, unit, other, ability, x, z in fields
        ]

    @cached_property
    def _losses(self) -> list[Event]:
        fields = self._fields("amount", "damage_kind", "killed", losses=True)
        return [
            Event(tick, attacker, target, amount, KINDS[kind], killed, cause, ability)
            for tick, cause, attacker, target, ability, amount, kind, killed in fields
        ]

    def _fields(self, *others: str, losses: bool) -> Iterator[tuple[Any, ...]]:
        log = np.frombuffer(self._log, LOGGED)
        log = log[(log["event"]["kind"] <= state.Event.DOT) == losses]
        rows = log["event"][["kind", "unit", "other", "ability", *others]].tolist()
        for tick, (kind, unit, other, ability, *rest) in zip(log["tick"].tolist(), rows, strict=True):
            name = None if ability == NOBODY else self._abilities[ability]
            yield tick, _CAUSES[kind], id_of(unit), id_of(other), name, *rest
