"""What a batch says about itself, read without unpacking it.

Arrow allocates whatever a compressed buffer declares, and pyarrow does not show the declarations. They are
FlatBuffers, laid out in Arrow's `Message.fbs` and `File.fbs`.
"""

import struct
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_MESSAGE_HEADER, _MESSAGE_METADATA = 2, 4
_BATCH_ROWS, _BATCH_NODES, _BATCH_BUFFERS, _BATCH_COMPRESSION = range(4)
_FOOTER_BATCHES = 3
_FOOTER_TAIL = 10
"""A file ends with its footer's length and the magic word."""


class Outline(NamedTuple):
    rows: int
    items: int
    """The values in its lists, where those are more than one a row."""
    size: int
    """In bytes, once unpacked."""
    metadata: dict[bytes, bytes]


class _Table(NamedTuple):
    data: bytes
    start: int

    def number(self, kind: str, place: int) -> int:
        return int(struct.unpack_from(kind, self.data, place)[0])

    def follow(self, place: int) -> "_Table":
        return _Table(self.data, place + self.number("<I", place))

    def field(self, number: int) -> int:
        """Where it is; 0 if it is left out."""
        fields, entry = self.start - self.number("<i", self.start), 4 + 2 * number
        offset = self.number("<H", fields + entry) if entry < self.number("<H", fields) else 0
        return offset and self.start + offset

    def vector(self, number: int, item_size: int) -> range:
        """Where its items are."""
        if not (place := self.field(number)):
            return range(0)
        start = self.follow(place).start
        return range(start + 4, start + 4 + item_size * self.number("<I", start), item_size)

    def bytes_of(self, number: int, item_size: int = 1) -> bytes:
        items = self.vector(number, item_size)
        return self.data[items.start : items.stop]

    def pairs(self, number: int) -> NDArray[np.int64]:
        return np.frombuffer(self.bytes_of(number, 16), "<i8").reshape(-1, 2)


def outline_of(piece: bytes) -> Outline:
    """It raises ValueError, or an error of Arrow's, if that is not one batch."""
    stream = pa.BufferReader(piece)
    message = pa.ipc.read_message(stream)  # This checks that the tables lie within the bytes.
    if message.type != "record batch" or stream.tell() != len(piece):
        raise ValueError("it is not one batch")
    root = _Table(message.metadata.to_pybytes(), 0).follow(0)
    batch = root.follow(root.field(_MESSAGE_HEADER))
    rows = batch.number("<q", place) if (place := batch.field(_BATCH_ROWS)) else 0
    lengths, buffers = batch.pairs(_BATCH_NODES)[:, 0], batch.pairs(_BATCH_BUFFERS)
    body = np.frombuffer(message.body or b"", np.uint8)
    starts = buffers[buffers[:, 1] != 0, 0]
    if len(starts) and not 0 <= starts.min() <= starts.max() <= len(body) - 8:
        raise ValueError("a buffer is outside the batch")
    sizes = np.abs(buffers[:, 1].astype(float))
    if batch.field(_BATCH_COMPRESSION):  # Then each buffer starts with its size.
        sizes = np.append(sizes, body[starts[:, None] + np.arange(8)].view("<i8").clip(0))
    entries = [root.follow(place) for place in root.vector(_MESSAGE_METADATA, 4)]
    metadata = {entry.bytes_of(0): entry.bytes_of(1) for entry in entries[:8]}
    return Outline(rows, int(lengths[lengths > rows].sum(dtype=float)), int(sizes.sum()), metadata)


def last_batch_start(file: pa.NativeFile) -> int:
    """By the footer of a whole file."""
    if not pa.ipc.open_file(file).num_record_batches:  # This checks the footer.
        raise ValueError("there are no batches")
    end = file.size() - _FOOTER_TAIL
    length = int.from_bytes(file.read_at(4, end), "little")
    footer = _Table(file.read_at(length, end - length), 0).follow(0)
    return footer.number("<q", footer.vector(_FOOTER_BATCHES, 24)[-1])
