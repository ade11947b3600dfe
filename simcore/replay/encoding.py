"""A replay as the bytes of an Arrow IPC file, piece by piece.

A piece is the schema or one batch. The last batch has no rows: its metadata is the `Trailer`. Each batch
carries its own checksum, its seal, so that even a file with no end can be checked.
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
_SEAL_KEY = b"ringside.seal"
_SEAL_START = b"crc32="
_BLANK_SEAL = _SEAL_START + b"00000000"


class Trailer(msgspec.Struct):
    """The result, and for each piece where it ends and how many frames there are by then."""

    outcome: Outcome | None = None
    ends: list[int] = []
    frames: list[int] = []

    def add(self, size: int, frames: int) -> None:
        self.ends.append(size + (self.ends[-1] if self.ends else 0))
        self.frames.append(frames + (self.frames[-1] if self.frames else 0))


def sealed(piece: bytes, head_check: int) -> bytes:
    """The piece with its seal filled in: the CRC-32 of the file's head, then of all the rest of the piece."""
    before, _, rest = piece.partition(_SEAL_START)
    after = rest[len(_BLANK_SEAL) - len(_SEAL_START) :]
    return b"%b%b%08x%b" % (before, _SEAL_START, zlib.crc32(after, zlib.crc32(before, head_check)), after)


class Encoder:
    """Each call returns the next bytes of the file."""

    def __init__(self, header: Header, schema: pa.Schema) -> None:
        self._schema = schema.with_metadata({HEADER_KEY: msgspec.json.encode(header)})
        self._spool = io.BytesIO()
        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        self._writer = pa.ipc.new_file(self._spool, self._schema, options=options)
        self._trailer = Trailer()
        self._head_check = 0

    def batch(self, batch: pa.RecordBatch, metadata: dict[bytes, bytes] | None = None) -> bytes:
        self._writer.write_batch(batch, custom_metadata={**(metadata or {}), _SEAL_KEY: _BLANK_SEAL})
        head, piece = b"", self._take()
        if not self._trailer.ends:  # Arrow writes the schema along with the first batch.
            size = STREAM_START + self._schema.serialize().size
            head, piece = piece[:size], piece[size:]
            self._head_check = zlib.crc32(head)
            self._trailer.add(size, 0)
        self._trailer.add(len(piece), batch.num_rows)
        return head + sealed(piece, self._head_check)

    def end(self, outcome: Outcome | None) -> bytes:
        self._trailer.outcome = outcome
        empty = pa.RecordBatch.from_pylist([], self._schema)
        last = self.batch(empty, {TRAILER_KEY: msgspec.json.encode(self._trailer)})
        self._writer.close()
        return last + self._take()

    def _take(self) -> bytes:
        written = self._spool.getvalue()
        self._spool.seek(0)
        self._spool.truncate()
        return written
