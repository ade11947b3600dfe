"""Reading the batches of a `.replay` file, whole or cut off. No frame is decoded before it is checked."""

import struct
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise

import msgspec
import pyarrow as pa

from simcore.errors import RingsideError
from simcore.replay.encoding import (
    FRAMES_PER_BATCH,
    HEADER_KEY,
    MAGIC,
    STREAM_START,
    TRAILER_KEY,
    Trailer,
    sealed,
)
from simcore.replay.header import FORMAT_VERSION, Header
from simcore.replay.outline import last_batch_start, outline_of

# What Arrow and msgspec raise on bytes that make no sense.
_UNREADABLE = (pa.ArrowException, OSError, ValueError, EOFError, OverflowError, struct.error)

MOST_BATCH_BYTES, MOST_BATCH_ITEMS = 256_000_000, 8_000_000
FREE_BYTES, MOST_RATIO = 100_000_000, 300
"""A file may unpack to that many bytes, and that many times its size besides."""


class _Versioned(msgspec.Struct):
    version: int


class Archive:
    """Batches count from 1; piece 0 is the schema. Reads are positional, so threads can share it."""

    def __init__(self, file: pa.NativeFile, name: str, *, is_own: bool = False) -> None:
        self.name = name
        self.is_own = is_own
        """Whether this process wrote the bytes. A file's seals find accidents, but anyone can make them."""
        self._file = file
        self._size: int = file.size()
        self._checked: set[int] = set()
        self._unpacked, self._lock = 0, threading.Lock()
        whole = self._size > STREAM_START and self._bytes(self._size - len(MAGIC), self._size) == MAGIC
        try:
            head_end = self._message_end(STREAM_START)
            self.schema: pa.Schema = pa.ipc.open_stream(self._stream(head_end)).schema
        except _UNREADABLE:
            raise (self._damaged("header") if whole else self._empty()) from None
        with self._reading("header"):
            self.header = self._read_header()
            self._head_check = zlib.crc32(self._bytes(0, head_end))
        with self._reading("header or index"):
            self.index = self._read_index() if whole else self._recover_index(head_end)
            self._check_index(head_end)
        if not self.index.frames[-1]:
            raise self._empty()

    def batch(self, number: int) -> pa.RecordBatch:
        with self._reading(self._part(number)):
            batch = pa.ipc.read_record_batch(pa.ipc.read_message(self._piece(number)), self.schema)
            batch.validate(full=True)
        return batch

    def table(self, columns: Sequence[str]) -> pa.Table:
        """Those columns of every frame. The others are not decompressed."""
        self.verify()
        options = _only([self.schema.get_field_index(name) for name in columns])
        with self._reading("frames"):
            reader = pa.ipc.open_stream(self._stream(self.index.ends[-1]), options=options)
            table = reader.read_all().select(columns)
            table.validate(full=True)
        return table

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """The same, a batch at a time."""
        self.verify()
        options = _only([self.schema.get_field_index(name) for name in columns])
        with self._reading("frames"):
            for batch in pa.ipc.open_stream(self._stream(self.index.ends[-1]), options=options):
                batch.validate(full=True)
                yield batch

    def verify(self) -> None:
        for number in range(1, len(self.index.ends)):
            if number not in self._checked:
                self._piece(number)

    def close(self) -> None:
        self._file.close()

    def _piece(self, number: int) -> bytes:
        with self._reading(self._part(number)):
            piece = self._sealed_bytes(self.index.ends[number - 1], self.index.ends[number])
            with self._lock:
                if not self.is_own and number not in self._checked:
                    self._weigh(number, piece)
                self._checked.add(number)
        return piece

    def _weigh(self, number: int, piece: bytes) -> None:
        rows, items, size, _ = outline_of(piece)
        if rows != self.index.frames[number] - self.index.frames[number - 1]:
            raise ValueError("the index does not fit the batch")
        if size > MOST_BATCH_BYTES or items > MOST_BATCH_ITEMS:
            most = f"{MOST_BATCH_BYTES // 10**6} MB, or {MOST_BATCH_ITEMS:,} values in lists"
            raise RingsideError(f"{self.name} is damaged: its {self._part(number)} unpack to over {most}")
        if self._unpacked + size + items > FREE_BYTES + MOST_RATIO * self._size:
            raise RingsideError(f"{self.name} is damaged: it unpacks to over {MOST_RATIO} times its size")
        self._unpacked += size + items

    def _sealed_bytes(self, start: int, end: int) -> bytes:
        piece = self._bytes(start, end)
        if piece != sealed(piece, self._head_check):
            raise ValueError("the seal is broken")
        return piece

    def _bytes(self, start: int, end: int) -> bytes:
        found: bytes = self._file.read_at(end - start, start)
        return found

    def _stream(self, end: int) -> pa.NativeFile:
        return self._file.get_stream(STREAM_START, end - STREAM_START)

    def _message_end(self, start: int) -> int:
        """It moves the file's position, so it is only for opening."""
        self._file.seek(start)
        pa.ipc.read_message(self._file)
        return int(self._file.tell())

    def _read_header(self) -> Header:
        encoded = (self.schema.metadata or {}).get(HEADER_KEY)
        if encoded is None:
            raise RingsideError(f"{self.name} is an Arrow file, but not a replay: it has no Ringside header")
        version = msgspec.json.decode(encoded, type=_Versioned).version
        if version > FORMAT_VERSION:
            known = f"this Ringside reads up to version {FORMAT_VERSION}"
            raise RingsideError(f"{self.name} is a replay of format version {version}; {known}")
        return msgspec.json.decode(encoded, type=Header)

    def _read_index(self) -> Trailer:
        start = last_batch_start(self._file)
        metadata = outline_of(self._sealed_bytes(start, self._message_end(start))).metadata
        index = msgspec.json.decode(metadata.get(TRAILER_KEY, b""), type=Trailer)
        if index.ends[-1:] != [start]:
            raise ValueError("the trailer is not where it says")
        return index

    def _recover_index(self, head_end: int) -> Trailer:
        """A file that was cut off is still a stream of batches, up to the first that is not whole."""
        index = Trailer(ends=[head_end], frames=[0])
        with suppress(*_UNREADABLE):
            while True:
                piece = self._sealed_bytes(index.ends[-1], self._message_end(index.ends[-1]))
                outline = outline_of(piece)
                if TRAILER_KEY in outline.metadata:
                    return msgspec.json.decode(outline.metadata[TRAILER_KEY], type=Trailer)
                index.add(len(piece), outline.rows)
        return index

    def _check_index(self, head_end: int) -> None:
        ends, frames = self.index.ends, self.index.frames
        if len(ends) != len(frames) or (ends[:1], frames[:1]) != ([head_end], [0]):
            raise ValueError("the index does not start with the schema")
        if any(start >= end for start, end in pairwise([*ends, self._size + 1])):
            raise ValueError("the batches are out of place")
        if any(not 0 <= stop - first <= FRAMES_PER_BATCH for first, stop in pairwise(frames)):
            raise ValueError("a batch has too many frames")

    def _part(self, number: int) -> str:
        return f"frames {self.index.frames[number - 1]:,} to {self.index.frames[number] - 1:,}"

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        if self._file.closed:
            raise RingsideError(f"{self.name} has been closed")
        try:
            yield
        except _UNREADABLE as error:
            raise self._damaged(part) from error

    def _damaged(self, part: str) -> RingsideError:
        return RingsideError(f"{self.name} is damaged: its {part} cannot be read")

    def _empty(self) -> RingsideError:
        return RingsideError(f"{self.name} was cut off before its first batch of frames was complete")


def _only(fields: list[int]) -> pa.ipc.IpcReadOptions:
    return pa.ipc.IpcReadOptions(use_threads=False, included_fields=fields)
