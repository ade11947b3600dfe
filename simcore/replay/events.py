"""All that happened in a replay, in order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from simcore.declarations import EventKind
from simcore.game import Game, Unit


@dataclass(frozen=True)
class Event:
    frame: int
    kind: EventKind
    unit: int
    other: int
    amount: float
    fields: Mapping[str, Any]
    other_name: str = ""

    @classmethod
    def of(cls, game: Game, roster: Sequence[Unit], frame: int, fields: Mapping[str, Any]) -> "Event":
        """From an element of a frame's `events`."""
        kind = next((kind for kind in game.events if kind.name == fields["kind"]), None)
        kind = kind or EventKind(fields["kind"], "Other", "{kind}")
        other = fields["other"]
        name = roster[other].name if 0 <= other < len(roster) else ""
        return cls(frame, kind, fields["unit"], other, fields["amount"], fields, name)

    @property
    def text(self) -> str:
        known = {name: _spoken(value) for name, value in self.fields.items() if value is not None}
        return self.kind.text.format_map(defaultdict(str, known, other=self.other_name)).lstrip()


def _spoken(value: object) -> object:
    """A label such as `first_blood` is read as words. One in capitals is a word of the language."""
    return value.replace("_", " ") if isinstance(value, str) and value.islower() else value


class Events:
    """Kept as columns, since a long match has millions; one becomes an `Event` when it is asked for."""

    def __init__(self, game: Game, roster: Sequence[Unit], column: pa.ChunkedArray) -> None:
        self._game, self._roster = game, roster
        lists = column.combine_chunks()
        self._rows = lists.flatten()
        self.frames: NDArray[np.int64] = pc.list_parent_indices(lists).to_numpy()
        self.units: NDArray[np.int64] = self._field("unit", np.int64)
        self.others: NDArray[np.int64] = self._field("other", np.int64)
        self.amounts: NDArray[np.float64] = self._field("amount", np.float64)

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, number: int) -> Event:
        return Event.of(self._game, self._roster, int(self.frames[number]), self._rows[number].as_py())

    def __iter__(self) -> Iterator[Event]:
        return (self[number] for number in range(len(self)))

    def of_kinds(self, kinds: list[EventKind]) -> NDArray[np.bool_]:
        if not len(self):
            return np.zeros(0, np.bool_)
        (names, codes), wanted = self._kinds, {kind.name for kind in kinds}
        return np.array([name in wanted for name in names]).take(codes)

    @cached_property
    def _kinds(self) -> tuple[list[str], NDArray[np.intp]]:
        coded = pc.dictionary_encode(self._rows.field("kind"), null_encoding="encode")
        return coded.dictionary.to_pylist(), np.asarray(coded.indices, np.intp)

    def column(self, name: str) -> pa.Array | None:
        """One of the game's own fields, if this replay has it."""
        return self._rows.field(name) if len(self) and name in self._rows.type.names else None

    def _field(self, name: str, dtype: type) -> NDArray[Any]:
        return np.asarray(self._rows.field(name) if len(self._rows) else [], dtype)
