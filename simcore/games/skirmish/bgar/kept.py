"""The file's own records, kept in an imported replay beside the columns that the window shows.

Those have a fixed cast and only finite numbers, so they alone could not give the same file back.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.games.skirmish.bgar.recording import Recording
from simcore.games.skirmish.bgar.records import FRAME_HEADER, LISTS, Block, Records
from simcore.replay.table import Replay

FRAME = "bgar.frame"
"""Null in the one row that stands in for a file with no frames, since a replay cannot be empty."""
_LISTS = {name: f"bgar.{name}" for name in LISTS}


def kept_columns(block: Block, *, stand_in: bool) -> dict[str, pa.Array]:
    headers = pa.StructArray.from_arrays(
        list(_fields(block.headers).values()),
        FRAME_HEADER.names,
        mask=pa.array(np.full(len(block.headers), stand_in)),
    )
    return {FRAME: headers} | {
        column: list_column(block.headers[name], _fields(getattr(block, name)))
        for name, column in _LISTS.items()
    }


def list_column(lengths: NDArray[Any], fields: Mapping[str, Any]) -> pa.Array:
    offsets = np.append(0, np.cumsum(lengths, dtype=np.int64)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(list(fields.values()), list(fields)))


def _fields(records: Records) -> dict[str, Records]:
    return {name: records[name].copy() for name in records.dtype.names or ()}


def _records(structs: pa.StructArray, kind: np.dtype[np.void]) -> Records:
    records = np.empty(len(structs), kind)
    for name in kind.names or ():
        records[name] = structs.field(name).to_numpy()
    return records


class KeptRecording(Recording):
    def __init__(self, replay: Replay) -> None:
        name, preamble = str(replay.path or "the replay"), replay.header.preamble
        if preamble is None or not {FRAME, *_LISTS.values()} <= set(replay.columns):
            raise RingsideError(f"{name} lacks the records of the .bgar that it was made from")
        super().__init__(name, len(preamble), lambda size: preamble[:size])
        self._replay, self.cut_off = replay, not replay.finished
        self._frames = 0 if len(replay) == 1 and replay.glance(0)[FRAME] is None else len(replay)

    def __len__(self) -> int:
        return self._frames

    def blocks(self, frames: range | None = None) -> Iterator[Block]:
        frames = range(len(self)) if frames is None else range(frames.start, min(frames.stop, len(self)))
        for part in self._replay.parts([FRAME, *_LISTS.values()], frames):
            lists = (_records(part[_LISTS[name]].flatten(), kind) for name, kind in LISTS.items())
            yield Block(_records(part[FRAME], FRAME_HEADER), *lists)

    def steps(self) -> Iterator[NDArray[np.uint32]]:
        yield self._replay.channel("turn")[: len(self)]

    def verify(self) -> None:
        self._replay.verify()

    def close(self) -> None:
        self._replay.close()
