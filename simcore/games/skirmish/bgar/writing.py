"""A skirmish replay as a `.bgar`. The format has no boxes, buffs, casts or programs."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.games.skirmish import GAME
from simcore.games.skirmish.bgar import records
from simcore.games.skirmish.bgar.kept import KeptRecording
from simcore.games.skirmish.bgar.records import Block, Records
from simcore.games.skirmish.state import DamageKind, Mode
from simcore.replay.table import Replay

_HARMING = [kind.name for kind in GAME.events if kind.harms]


def write_bgar(replay: Replay, file: BinaryIO, frames: range) -> None:
    """A replay that was made from a `.bgar` gives that file's own records back."""
    if replay.header.preamble is None:
        _write(file, _preamble(replay), _blocks(replay, frames))
    else:
        kept = KeptRecording(replay)
        _write(file, kept.preamble, kept.blocks(frames))


def _write(file: BinaryIO, preamble: bytes, blocks: Iterable[Block]) -> None:
    offset, index = file.write(preamble), []
    for block in blocks:
        sizes, entries = records.frame_sizes(block.headers), np.zeros(len(block.headers), records.INDEX_ENTRY)
        entries["step"], entries["offset"] = block.headers["step"], offset + np.cumsum(sizes) - sizes
        index.append(entries)
        offset += file.write(block.packed())
    file.writelines(entries.tobytes() for entries in index)
    file.write(np.array((offset, sum(map(len, index)), 0), records.FOOTER).tobytes())


def _preamble(replay: Replay) -> bytes:
    start, stats = replay.glance(0), ("max_hp", "max_mana", "radius", "range")
    header = (records.MAGIC, records.VERSION, 0, replay.header.seed, replay.frame_seconds, b"")
    roster = [
        (id, unit.side, *(start[f"{unit.name}.{stat}"] for stat in stats))
        for id, unit in enumerate(replay.roster, 1)
    ]
    return (
        np.array((*header, len(roster)), records.HEADER).tobytes()
        + np.array(roster, records.ROSTER_ENTRY).tobytes()
    )


def _blocks(replay: Replay, frames: range) -> Iterator[Block]:
    for part in replay.parts(replay.columns, frames):
        events, event_counts = _events(part["events"])
        headers = np.zeros(part.num_rows, records.FRAME_HEADER)
        headers["step"] = part["turn"]
        headers["elapsed"] = headers["step"] * replay.frame_seconds
        headers["units"], headers["events"] = len(replay.roster), event_counts
        headers["projectiles"] = pc.list_value_length(part["shots"])
        yield Block(headers, _units(replay, part), _projectiles(part["shots"].flatten()), events)


def _units(replay: Replay, part: pa.RecordBatch) -> Records:
    units = np.zeros((part.num_rows, len(replay.roster)), records.UNIT)
    for place, unit in enumerate(replay.roster):
        own = units[:, place]
        own["id"], own["flags"] = place + 1, np.asarray(part[f"{unit.name}.alive"]) * records.ALIVE
        for field in records.MEASURES:
            own[field] = part[f"{unit.name}.{field}"]
    return units.ravel()


def _projectiles(shots: pa.StructArray) -> Records:
    projectiles = np.zeros(len(shots), records.PROJECTILE)
    for field in ("id", "team", "x", "z", "vx", "vz"):
        projectiles[field] = shots.field(field)
    projectiles["owner"], projectiles["alive"] = _ids(shots.field("owner")), 1
    projectiles["mode"] = _numbers(shots.field("mode"), Mode)
    return projectiles


def _events(lists: pa.ListArray) -> tuple[Records, NDArray[np.intp]]:
    """The losses of HP, and how many each frame has."""
    every = lists.flatten()
    harming = pc.is_in(every.field("kind"), pa.array(_HARMING))
    losses = every.filter(harming)
    events = np.zeros(len(losses), records.EVENT)
    events["attacker"], events["target"] = _ids(losses.field("unit")), _ids(losses.field("other"))
    events["amount"], events["killed"] = losses.field("amount"), losses.field("killed")
    events["kind"] = _numbers(losses.field("damage_kind"), DamageKind)
    frames = np.repeat(np.arange(len(lists)), pc.list_value_length(lists))
    return events, np.bincount(frames[np.asarray(harming)], minlength=len(lists))


def _ids(places: pa.Array) -> NDArray[Any]:
    numbers = np.asarray(places, np.int32)
    return np.where(numbers == NOBODY, records.ENVIRONMENT, numbers + 1)


def _numbers(labels: pa.Array, kind: type[IntEnum]) -> NDArray[Any]:
    return np.asarray(pc.index_in(labels, pa.array([member.name.lower() for member in kind])))
