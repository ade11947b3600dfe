"""Reading the batches of a `.replay` file, whole or cut off. Nothing is decoded before it is checked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
import pyarrow as pa

from simcore.errors import RingsideError
from simcore.replay.encoding import (
    HEADER_KEY,
    MAGIC,
    STREAM_START,
    TRAILER_CHECK_KEY,
    TRAILER_KEY,
    Trailer,
    trailer_check,
)
from simcore.replay.header import FORMAT_VERSION, Header

# What Arrow and msgspec raise on bytes that make no sense.
_UNREADABLE = (pa.ArrowException, OSError, ValueError, EOFError)
_ONE_THREAD = pa.ipc.IpcReadOptions(use_threads=False)


class _Versioned(msgspec.Struct):
    version: int


class Archive:
    """Batches count from 1; piece 0 is the schema. Reads are positional, so threads can share it."""

    def __init__(self, file: pa.NativeFile, name: str) -> None:
        self.name = name
        self._file = file
        self._size: int = file.size()
        self._checked: set[int] = set()
        whole = self._size > STREAM_START and file.read_at(len(MAGIC), self._size - len(MAGIC)) == MAGIC
        try:
            self.schema: pa.Schema = pa.ipc.open_stream(self._stream()).schema
        except _UNREADABLE:
            raise (self._damaged("header") if whole else self._empty()) from None
        with self._reading("header"):
            self.header = self._read_header()
        with self._reading("index"):
            self.index = self._read_index() if whole else self._recover_index()
        if not self.index.frames or not self.index.frames[-1]:
            raise self._empty()
        self._piece(0)

    def batch(self, number: int) -> pa.RecordBatch:
        with self._reading(self._part(number)):
            batch = pa.ipc.read_record_batch(pa.ipc.read_message(self._piece(number)), self.schema)
            batch.validate(full=True)
        return batch

    def table(self, columns: Sequence[str]) -> pa.Table:
        """Those columns of every frame. The others are not decompressed."""
        self.verify()
        wanted = [self.schema.get_field_index(name) for name in columns]
        options = pa.ipc.IpcReadOptions(use_threads=False, included_fields=wanted)
        with self._reading("frames"):
            reader = pa.ipc.open_stream(self._stream(self.index.ends[-1]), options=options)
            table = reader.read_all().select(columns)
            table.validate(full=True)
        return table

    def verify(self) -> None:
        for number in range(len(self.index.ends)):
            if number not in self._checked:
                self._piece(number)

    def close(self) -> None:
        self._file.close()

    def _piece(self, number: int) -> bytes:
        start = self.index.ends[number - 1] if number else 0
        with self._reading(self._part(number)):
            piece: bytes = self._file.read_at(self.index.ends[number] - start, start)
        if zlib.crc32(piece) != self.index.checks[number]:
            raise self._damaged(self._part(number))
        self._checked.add(number)
        return piece

    def _stream(self, end: int | None = None) -> pa.NativeFile:
        return self._file.get_stream(STREAM_START, max((end or self._size) - STREAM_START, 0))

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
        reader = pa.ipc.open_file(self._file, options=_ONE_THREAD)
        if not reader.schema.equals(self.schema):
            raise self._damaged("header")
        _, metadata = reader.get_batch_with_custom_metadata(reader.num_record_batches - 1)
        return self._trailer_in(metadata)

    def _recover_index(self) -> Trailer:
        """A file that was cut off is still a stream of batches, up to the cut."""
        self._file.seek(STREAM_START)
        reader = pa.ipc.open_stream(self._file, options=_ONE_THREAD)
        pieces = [(self._file.tell(), 0)]
        with suppress(StopIteration, *_UNREADABLE):
            while True:
                batch, metadata = reader.read_next_batch_with_custom_metadata()
                if metadata:
                    return self._trailer_in(metadata)
                pieces.append((self._file.tell(), batch.num_rows))
        index, start = Trailer(), 0
        for end, frames in pieces:
            index.add(self._file.read_at(end - start, start), frames)
            start = end
        return index

    def _trailer_in(self, metadata: pa.KeyValueMetadata | None) -> Trailer:
        found = dict(metadata.items()) if metadata else {}
        encoded = found.get(TRAILER_KEY, b"")
        if found.get(TRAILER_CHECK_KEY) != trailer_check(encoded):
            raise self._damaged("index")
        trailer = msgspec.json.decode(encoded, type=Trailer)
        if not len(trailer.ends) == len(trailer.frames) == len(trailer.checks):
            raise self._damaged("index")
        return trailer

    def _part(self, number: int) -> str:
        frames = self.index.frames
        return f"frames {frames[number - 1]:,} to {frames[number] - 1:,}" if number else "header"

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
