"""Recording a match as it is played."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind
from simcore.lang.driven import DrivenBot
from simcore.replay import names, supplied
from simcore.replay.columns import batch_of, columns_of, state_slots
from simcore.replay.course import Course
from simcore.replay.encoding import FRAMES_PER_BATCH, Encoder
from simcore.replay.resuming import changed
from simcore.replay.table import Replay

SECONDS_PER_BATCH = 1.0
FIRST_SLICE = 50
"""Frames. The clock is read between slices, and each is as long as the time left seems to allow."""


class Recording:
    """A match that is played as its file's bytes are drawn from `pieces`. Stop drawing, and it is cut off."""

    def __init__(self, course: Course) -> None:
        self._course, self._changes = course, list(course.changes)
        self._tape = blank_tape(course.lineup, FRAMES_PER_BATCH)
        self.simulation = Simulation(course.lineup, course.seed, self._tape, course.orders)
        self.header = replace(course, seed=self.simulation.seed).header()
        # Compile now. On the first batch's clock, it would end that batch early and change the file's bytes.
        self.simulation.record(self._tape, 1, 0)

    def pieces(self) -> Iterator[bytes]:
        first = self._batch(1)
        schema = self._schema(first)
        encoder = Encoder(self.header, schema)
        yield encoder.batch(self._changed(first, schema))
        while self.simulation.outcome is None:
            rewind(self._tape)
            yield encoder.batch(self._changed(self._batch(0), schema))
        yield encoder.end(self.simulation.outcome)

    def _schema(self, first: pa.RecordBatch) -> pa.Schema:
        """A branch has the columns of all its programs."""
        later = dict.fromkeys(change.lineup for change in self._changes)
        return pa.unify_schemas(
            [first.schema, *(batch_of(each, blank_tape(each, 1), 0).schema for each in later)]
        )

    def _batch(self, row: int) -> pa.RecordBatch:
        simulation, rows = self.simulation, self._fill(row)
        lineup, frames = simulation.lineup, range(simulation.frame + 1 - rows, simulation.frame + 1)
        batch = batch_of(lineup, self._tape, rows)
        for unit in self._supplied_units:
            column = supplied.column_of(lineup.game, simulation.orders, unit, frames)
            batch = batch.append_column(names.orders(lineup.roster[unit]), column)
        return batch

    @cached_property
    def _supplied_units(self) -> list[int]:
        course = self._course
        lineups = (course.lineup, *(change.lineup for change in course.changes))
        driven = {number for lineup in lineups for number in _driven(lineup)}
        return sorted(driven | set(course.orders["unit"].tolist()))

    def _changed(self, batch: pa.RecordBatch, schema: pa.Schema) -> pa.RecordBatch:
        """Make the changes that are due at its last frame, which then holds the state after them."""
        if not self._course.changes:
            return batch
        last = _columns(batch.slice(batch.num_rows - 1))
        while self._changes and self._changes[0].frame == self.simulation.frame:
            change = self._changes.pop(0)
            self._tape = blank_tape(change.lineup, FRAMES_PER_BATCH)
            self.simulation = changed(self.simulation, change, self._tape)
            last |= columns_of(state_slots(self.simulation.snapshot()))
        earlier = _columns(batch.slice(0, batch.num_rows - 1))
        return pa.concat_batches([_widened(earlier, schema), _widened(last, schema)])

    def _fill(self, row: int) -> int:
        """Record from `row` until the tape is full, the match is over, or the batch or a change is due."""
        began, first, frames = time.monotonic(), row, FIRST_SLICE
        while True:
            to_go = self._changes[0].frame - self.simulation.frame if self._changes else frames
            played = self.simulation.record(self._tape, row, min(frames, to_go))
            row, spent = row + played, time.monotonic() - began
            if played < frames or spent >= SECONDS_PER_BATCH:
                return row
            fitting = (row - first) * (SECONDS_PER_BATCH - spent) / max(spent, 1e-9)
            frames = 1 + int(min(fitting / 2, FRAMES_PER_BATCH))


def record(course: Course) -> Replay:
    """The whole match, in memory."""
    return Replay.from_bytes(b"".join(Recording(course).pieces()))


def _driven(lineup: Lineup) -> list[int]:
    """By a function or a planner."""
    bots = (lineup.bots[unit.bot] for unit in lineup.roster)
    return [number for number, bot in enumerate(bots) if isinstance(bot, DrivenBot)] + lineup.planning_units


def _columns(batch: pa.RecordBatch) -> dict[str, pa.Array]:
    return dict(zip(batch.schema.names, batch.columns, strict=True))


def _widened(columns: Mapping[str, pa.Array], schema: pa.Schema) -> pa.RecordBatch:
    """What another segment's program has is NaN here, or null."""
    rows = len(columns["turn"])

    def blank(kind: pa.DataType) -> pa.Array:
        return pa.array(np.full(rows, np.nan)) if pa.types.is_floating(kind) else pa.nulls(rows, kind)

    return pa.record_batch(
        [columns[each.name] if each.name in columns else blank(each.type) for each in schema], schema
    )
