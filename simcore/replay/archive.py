"""Reading the batches of a `.replay` file, whole or cut off. No frame is decoded before it is checked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
import pyarrow as pa

from simcore.errors import RingsideError
from simcore.replay.encoding import HEADER_KEY, MAGIC, STREAM_START, TRAILER_KEY, Trailer, sealed
from simcore.replay.header import FORMAT_VERSION, Header

# What Arrow and msgspec raise on bytes that make no sense.
_UNREADABLE = (pa.ArrowException, OSError, ValueError, EOFError, OverflowError)


class _Versioned(msgspec.Struct):
    version: int


class Archive:
    """Batches count from 1; piece 0 is the schema. Reads are positional, so threads can share it."""

    def __init__(self, file: pa.NativeFile, name: str) -> None:
        self.name = name
        self._file = file
        self._size: int = file.size()
        self._checked: set[int] = set()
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

    def verify(self) -> None:
        for number in range(1, len(self.index.ends)):
            if number not in self._checked:
                self._piece(number)

    def close(self) -> None:
        self._file.close()

    def _piece(self, number: int) -> bytes:
        with self._reading(self._part(number)):
            piece = self._sealed_bytes(self.index.ends[number - 1], self.index.ends[number])
        self._checked.add(number)
        return piece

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
        reader = pa.ipc.open_file(self._file, options=_only([0]))
        _, metadata = reader.get_batch_with_custom_metadata(reader.num_record_batches - 1)
        encoded = (metadata or {}).get(TRAILER_KEY, b"")
        index = msgspec.json.decode(encoded, type=Trailer)
        start = max(index.ends, default=0)
        if encoded not in self._sealed_bytes(start, self._message_end(start)):
            raise ValueError("the trailer is not where it says")
        return index

    def _recover_index(self, head_end: int) -> Trailer:
        """A file that was cut off is still a stream of batches, up to the first that is not whole."""
        sizes, end = [], head_end
        with suppress(*_UNREADABLE):
            while True:
                sizes.append(len(self._sealed_bytes(end, self._message_end(end))))
                end += sizes[-1]
        index = Trailer(ends=[head_end], frames=[0])
        self._checked.update(range(1, len(sizes) + 1))
        if sizes:  # Else nothing vouches for the schema.
            reader = pa.ipc.open_stream(self._stream(end), options=_only([0]))
            for size, (batch, metadata) in zip(
                sizes, reader.iter_batches_with_custom_metadata(), strict=True
            ):
                if TRAILER_KEY in metadata:
                    return msgspec.json.decode(metadata[TRAILER_KEY], type=Trailer)
                index.add(size, batch.num_rows)
        return index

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
