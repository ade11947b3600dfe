"""A replay as the bytes of an Arrow IPC file, piece by piece.

A piece is the schema or one batch. The last batch has no rows: its metadata is the `Trailer`.
"""

import io
import zlib

import msgspec
import pyarrow as pa

from simcore.game import Outcome
from simcore.replay.header import Header

ENDING = ".replay"
MAGIC = b"ARROW1"
STREAM_START = 8
FRAMES_PER_BATCH = 1000

HEADER_KEY = b"ringside"
TRAILER_KEY = b"ringside.end"
TRAILER_CHECK_KEY = b"ringside.end.crc32"


class Trailer(msgspec.Struct):
    """The result, and for each piece where it ends, how many frames there are by then, and its CRC-32."""

    outcome: Outcome | None = None
    ends: list[int] = []
    frames: list[int] = []
    checks: list[int] = []

    def add(self, piece: bytes, frames: int) -> None:
        self.ends.append(len(piece) + (self.ends[-1] if self.ends else 0))
        self.frames.append(frames + (self.frames[-1] if self.frames else 0))
        self.checks.append(zlib.crc32(piece))


def trailer_check(encoded: bytes) -> bytes:
    return str(zlib.crc32(encoded)).encode()


class Encoder:
    """Each call returns the next bytes of the file."""

    def __init__(self, header: Header, schema: pa.Schema) -> None:
        self._schema = schema.with_metadata({HEADER_KEY: msgspec.json.encode(header)})
        self._spool = io.BytesIO()
        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        self._writer = pa.ipc.new_file(self._spool, self._schema, options=options)
        self._trailer = Trailer()

    def batch(self, batch: pa.RecordBatch) -> bytes:
        self._writer.write_batch(batch)
        written = piece = self._take()
        if not self._trailer.ends:  # Arrow writes the schema along with the first batch.
            head = STREAM_START + self._schema.serialize().size
            self._trailer.add(written[:head], 0)
            piece = written[head:]
        self._trailer.add(piece, batch.num_rows)
        return written

    def end(self, outcome: Outcome | None) -> bytes:
        self._trailer.outcome = outcome
        encoded = msgspec.json.encode(self._trailer)
        metadata = {TRAILER_KEY: encoded, TRAILER_CHECK_KEY: trailer_check(encoded)}
        self._writer.write_batch(pa.RecordBatch.from_pylist([], self._schema), custom_metadata=metadata)
        self._writer.close()
        return self._take()

    def _take(self) -> bytes:
        written = self._spool.getvalue()
        self._spool.seek(0)
        self._spool.truncate()
        return written
