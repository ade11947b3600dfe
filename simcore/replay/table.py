"""A recorded match: a row for each frame, read only when it is asked for."""

import pkgutil
import weakref
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore import registry
from simcore.errors import RingsideError, did_you_mean
from simcore.files import replacing
from simcore.game import DT, Outcome, Row, Unit
from simcore.replay.archive import Archive
from simcore.replay.encoding import ENDING, Encoder
from simcore.replay.events import Events
from simcore.replay.values import BadColumn, Inspector

BATCHES_KEPT = 4
UNFINISHED = "Unfinished: the recording stops before the end"


class Replay:
    def __init__(self, archive: Archive, path: Path | None = None) -> None:
        self.path = path
        self.header = archive.header
        try:
            self.game = registry.game_named(self.header.setup.game)
        except RingsideError as error:
            raise RingsideError(f"cannot open {archive.name}: {error}") from None
        self.outcome: Outcome | None = archive.index.outcome
        """None where the recording was cut off."""
        self._archive = archive
        self._places = {name: place for place, name in enumerate(archive.schema.names)}
        self.is_own = archive.is_own
        """False for a `.replay` file, whose frames are checked as they are read."""
        # With no cycle, its megabytes are freed as soon as it is dropped.
        self._batch = lru_cache(BATCHES_KEPT)(partial(Replay._read, weakref.proxy(self)))
        self._inspector = None if self.is_own else Inspector(self.game, self.header)
        self._inspected: set[int] = set()
        if not self._is_consistent():
            raise RingsideError(f"{archive.name} is damaged: its header does not fit its frames")
        if self._inspector:
            with self._inspecting():
                self._inspector.check_schema(archive.schema)

    def _is_consistent(self) -> bool:
        """The seals find accidents, but not a file that another program has rewritten."""
        outcome, names = self.outcome, {unit.name for unit in self.roster}
        if outcome and not (
            outcome.winner in (None, *self.header.setup.teams) and 0 <= outcome.turns < 2**63
        ):
            return False
        parts = [column.partition(".") for column in self._places if "." in column]
        if self.header.origin or not parts:  # An import may lack any column.
            return True
        owners = {owner for owner, _, _ in parts}
        units = {owner for owner, _, field in parts if field == self.game.command_field}
        channels = self.game.channels.keys() & {*self._places, *(field for _, _, field in parts)}
        is_this_game = 2 * len(channels) >= len(self.game.channels)  # Some may have been renamed since.
        return is_this_game and len(names) == len(self.roster) and units <= names <= owners

    @classmethod
    def from_bytes(cls, data: bytes, path: Path | None = None) -> Self:
        """Of a match that this process has recorded or imported."""
        return cls(Archive(pa.BufferReader(data), str(path or "the replay"), is_own=True), path)

    def __len__(self) -> int:
        """Frame 0 is the start, so this is one more than the frames played."""
        return self._archive.index.frames[-1]

    def __repr__(self) -> str:
        return f"<Replay {self.title}, {len(self):,} frames: {self.verdict}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def roster(self) -> tuple[Unit, ...]:
        return self.header.roster

    @property
    def frame_seconds(self) -> float:
        return dict(self.header.setup.numbers).get(DT, self.game.frame_seconds)

    @cached_property
    def columns(self) -> list[str]:
        return list(self._archive.schema.names)

    @cached_property
    def numeric_columns(self) -> list[str]:
        kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_boolean)
        return [field.name for field in self._archive.schema if any(is_kind(field.type) for is_kind in kinds)]

    @property
    def title(self) -> str:
        return self.header.setup.title([bot.name for bot in self.header.bots])

    @property
    def verdict(self) -> str:
        """The result as a sentence."""
        if self.outcome is None:
            return UNFINISHED
        names = [bot.name for bot in self.header.bots]
        return self.game.verdict(self.outcome, names, self.header.setup, self.roster)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader of another program's recording had to say about it."""
        tellers = (each.notes for each in self.game.foreign if each.name == self.header.origin)
        return tuple(note for teller in tellers if teller for note in pkgutil.resolve_name(teller)(self))

    def crew_of(self, unit: int) -> tuple[int, ...]:
        """Those that are debugged and coached with it: where units take turns, all that have its bot."""
        if not self.game.turn_taking:
            return (unit,)
        return tuple(number for number, each in enumerate(self.roster) if each.bot == self.roster[unit].bot)

    def frame(self, number: int) -> dict[str, Any]:
        """Every column at one frame. A negative number counts from the end."""
        return dict(self.glance(number))

    def glance(self, number: int) -> Row:
        """The same, for a reader of only some columns: each is converted when it is asked for."""
        if not isinstance(number, int | np.integer) or not -len(self) <= number < len(self):
            raise RingsideError(f"this replay has frames 0 to {len(self) - 1}, not {number!r}")
        number = int(number) % len(self)
        frames = self._archive.index.frames
        batch = bisect_right(frames, number)
        return _Glance(self._places, self._batch(batch), number - frames[batch - 1])

    def channel(self, name: str) -> NDArray[Any]:
        """One column at every frame, such as `red.heat`."""
        values: NDArray[Any] = self.table([name]).column(0).to_numpy()
        return values

    def table(self, columns: Sequence[str] | None = None) -> pa.Table:
        """The frames as an Arrow table, with those columns or all."""
        columns = [columns] if isinstance(columns, str) else columns
        table = self._archive.table(self._known(columns or ()) or self.columns)
        if self._inspector and not self._is_inspected:
            with self._inspecting():
                for batch in table.to_batches():
                    self._inspector.check(batch, table.column_names)
        return table

    def _read(self, number: int) -> pa.RecordBatch:
        batch = self._archive.batch(number)
        if self._inspector and number not in self._inspected:
            with self._inspecting():
                self._inspector.check(batch, self._inspector.watched)
            self._inspected.add(number)
        return batch

    @contextmanager
    def _inspecting(self) -> Iterator[None]:
        try:
            yield
        except BadColumn as column:
            cause = f"its column {column} holds what no {self.game.name} match gives"
            raise RingsideError(f"{self._archive.name} is damaged: {cause}") from None

    def _known(self, columns: Sequence[str]) -> list[str]:
        for name in columns:
            if not isinstance(name, str) or name not in self._places:
                advice = did_you_mean(str(name), self.columns)
                raise RingsideError(f"this replay has no channel {name}{advice}")
        return list(columns)

    def batches(self) -> Iterator[pa.RecordBatch]:
        return map(self._read, range(1, len(self._archive.index.frames)))

    def rows(self, columns: Sequence[str], frames: range) -> Iterator[dict[str, Any]]:
        """Those columns of consecutive frames, read a batch at a time."""
        for part in self.parts(columns, frames):
            yield from part.to_pylist()

    def parts(self, columns: Sequence[str], frames: range) -> Iterator[pa.RecordBatch]:
        """The same, as they are stored."""
        starts = self._archive.index.frames
        for number in range(bisect_right(starts, frames.start), len(starts)):
            start = starts[number - 1]
            first, stop = max(start, frames.start), min(starts[number], frames.stop)
            if first >= frames.stop:
                return
            yield self._read(number).select(self._known(columns)).slice(first - start, stop - first)

    @cached_property
    def events(self) -> Events:
        return Events(self.game, self.roster, self.table(["events"]).column(0))

    def verify(self) -> None:
        """Look for damage everywhere now, rather than when a frame is read."""
        self._archive.verify()
        if self._inspector and not self._is_inspected:
            with self._inspecting():
                for batch in self._archive.batches(list(self._inspector.watched)):
                    self._inspector.check(batch, self._inspector.watched)
            self._inspected.update(range(1, len(self._archive.index.frames)))

    @property
    def _is_inspected(self) -> bool:
        return len(self._inspected) == len(self._archive.index.frames) - 1

    def save(self, path: str | PathLike[str]) -> None:
        if not isinstance(path, str | PathLike) or Path(path).suffix.lower() != ENDING:
            raise RingsideError(
                f"cannot write {path}: the name must end in {ENDING}; convert writes other formats"
            )
        encoder = Encoder(self.header, self._archive.schema)
        with replacing(Path(path)) as file:
            file.writelines(map(encoder.batch, self.batches()))
            file.write(encoder.end(self.outcome))

    def close(self) -> None:
        self._archive.close()


class _Glance(Mapping[str, Any]):
    def __init__(self, places: Mapping[str, int], batch: pa.RecordBatch, row: int) -> None:
        self._places, self._batch, self._row = places, batch, row
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            self._read[name] = self._batch.column(self._places[name])[self._row].as_py()
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
