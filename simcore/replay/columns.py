"""The engine's records as named columns, and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.engine.tape import Tape, lists_on, worlds_on
from simcore.game import NOBODY, Game, Unit, lists_among
from simcore.lang.bytecode import MARK_LINE
from simcore.replay import names

if TYPE_CHECKING:
    from simcore.engine.simulation import Snapshot


class Slot(NamedTuple):
    """A column, as a view into the records that it comes from."""

    name: str
    values: NDArray[Any]
    labels: Sequence[str] | None = None


def batch_of(lineup: Lineup, tape: Tape, rows: int) -> pa.RecordBatch:
    """The first `rows` rows of a tape."""
    worlds = worlds_on(tape, lineup, rows)
    slots = (
        *_record_slots(lineup, worlds),
        *_record_slots(lineup, tape.views[:rows]),
        *_memory_slots(lineup, tape.minds[:rows], tape.variables[:rows]),
        *_journal_slots(lineup, tape, rows),
    )
    columns = columns_of(slots)
    return pa.record_batch(
        columns | dict(_notes(lineup, tape, rows)) | dict(_world_lists(lineup, tape, worlds))
    )


def columns_of(slots: Iterable[Slot]) -> dict[str, pa.Array]:
    return {slot.name: _as_arrow(slot.values, slot.labels) for slot in slots}


def state_slots(snapshot: "Snapshot") -> Iterator[Slot]:
    """One row of each column that a snapshot fills, but for the world's lists."""
    lineup = snapshot.lineup
    yield from _record_slots(lineup, snapshot.world)
    yield from _record_slots(lineup, snapshot.view)
    yield from _memory_slots(lineup, snapshot.minds[None], snapshot.variables[None])


def fill_from(frame: Mapping[str, Any], snapshot: "Snapshot") -> None:
    """Put the state that a frame holds back into the engine's arrays."""
    lineup, world = snapshot.lineup, snapshot.world
    for slot in state_slots(snapshot):
        slot.values[0] = _as_numpy(frame[slot.name], slot.labels)
    labels = _element_labels(lineup)
    for name, count in lists_among(world.dtype.names or ()).items():
        world[count] = len(frame[name])
        for record, element in zip(world[name][0], frame[name], strict=False):
            for field in record.dtype.names:
                record[field] = _as_numpy(element[field], labels.get(field))


def _record_slots(lineup: Lineup, records: NDArray[Any]) -> Iterator[Slot]:
    return record_slots(lineup.game, lineup.roster, lineup.labels, records)


def record_slots(
    game: Game,
    roster: Sequence[Unit],
    labels: Mapping[str, Sequence[str]],
    records: NDArray[Any],
    prefix: str = "",
) -> Iterator[Slot]:
    """The columns of worlds or views, but for the lists."""
    lists = {} if prefix else lists_among(game.world.names or ())
    for field in records.dtype.names or ():
        values = records[field]
        if field == "units":
            for number, unit in enumerate(roster):
                yield from record_slots(game, roster, labels, values[:, number], f"{unit.name}.")
        elif field in game.elements:
            for number, element in enumerate(game.elements[field]):
                yield Slot(prefix + element, values[:, number])
        elif field == "ending":
            yield Slot(field, values, [ending.name for ending in game.endings])
        elif field not in (*lists, *lists.values()):
            yield Slot(prefix + field, values, labels.get(field))


def _memory_slots(lineup: Lineup, minds: NDArray[Any], variables: NDArray[Any]) -> Iterator[Slot]:
    for number, unit in enumerate(lineup.roster):
        states = [state.name for state in lineup.bots[unit.bot].program.states]
        for field in minds.dtype.names or ():
            if field != "state":
                yield Slot(names.mind(unit, field), minds[field][:, number])
            elif states:
                yield Slot(names.state(unit), minds[field][:, number], states)
        for name, slot in lineup.traced_image.slots[number].items():
            yield Slot(names.variable(unit, name), variables[:, slot])


def _journal_slots(lineup: Lineup, tape: Tape, rows: int) -> Iterator[Slot]:
    for number, unit in enumerate(lineup.roster):
        for channel, name in enumerate(lineup.bots[unit.bot].program.plots):
            yield Slot(names.plot(unit, name), tape.journal.plots[:rows, number, channel])
        for sensor in lineup.game.vocabulary.recorded_sensors:
            yield Slot(names.sensor(unit, sensor.name), tape.journal.sensors[:rows, number, sensor.code])


def _notes(lineup: Lineup, tape: Tape, rows: int) -> Iterator[tuple[str, pa.Array]]:
    notes = tape.journal.notes[: tape.journal.note_count[0]]
    for number, unit in enumerate(lineup.roster):
        own = notes[notes["unit"] == number]
        lines, marks = own[own["line"] != MARK_LINE], own[own["line"] == MARK_LINE]
        yield names.lines(unit), _lists(np.bincount(lines["row"], minlength=rows), _as_arrow(lines["line"]))
        yield (
            names.marks(unit),
            _lists(np.bincount(marks["row"], minlength=rows), _as_arrow(marks[["x", "y"]])),
        )


def _world_lists(lineup: Lineup, tape: Tape, worlds: NDArray[Any]) -> Iterator[tuple[str, pa.Array]]:
    labels = _element_labels(lineup)
    for name, count, used in lists_on(tape, lineup.game):
        fields = used.dtype.names or ()
        arrays = [_as_arrow(used[field], labels.get(field)) for field in fields]
        yield name, _lists(worlds[count], pa.StructArray.from_arrays(arrays, fields))


def _element_labels(lineup: Lineup) -> dict[str, tuple[str, ...]]:
    return {**lineup.labels, "kind": tuple(kind.name for kind in lineup.game.events)}


def _lists(lengths: NDArray[Any], values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(np.concatenate(([0], np.cumsum(lengths))).astype(np.int32), values)


def _as_arrow(values: NDArray[Any], labels: Sequence[str] | None = None) -> pa.Array:
    if values.ndim > 1:
        elements = _as_arrow(values.reshape(-1, *values.shape[2:]), labels)
        return pa.FixedSizeListArray.from_arrays(elements, values.shape[1])
    if fields := values.dtype.names:
        return pa.StructArray.from_arrays([_as_arrow(values[field]) for field in fields], fields)
    values = np.ascontiguousarray(values)
    if labels is None:
        return pa.array(values)
    return pa.array(labels, pa.string()).take(pa.array(values, mask=values == NOBODY))


def _as_numpy(value: Any, labels: Sequence[str] | None = None) -> Any:
    if isinstance(value, list):
        return [_as_numpy(element, labels) for element in value]
    if isinstance(value, dict):
        return tuple(map(_as_numpy, value.values()))
    if labels is None:
        return value
    return NOBODY if value is None else labels.index(value)
