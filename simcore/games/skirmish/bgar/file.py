"""Reading a `.bgar` where it lies. No offset or count is used before it has been checked."""

import os
import stat
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError, explained
from simcore.games.skirmish.bgar.index import Damage, Finder
from simcore.games.skirmish.bgar.recording import Recording
from simcore.games.skirmish.bgar.records import FRAME_HEADER, INDEX_ENTRY, Block, Records, frame_sizes
from simcore.replay.encoding import FRAMES_PER_BATCH

BLOCK_BYTES = 2**21
"""A block is larger only when one frame is."""
STEPS_AT_ONCE = 2**16


class BgarFile(Recording):
    """Opening a whole file reads only its ends. One that was cut off is walked once, to find its frames."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise RingsideError(f"a .bgar to open must be a path, not {path!r}")
        self.name, self._lock = str(path), threading.Lock()
        with explained("read", path):
            status = Path(path).stat()
            if not stat.S_ISREG(status.st_mode):
                raise RingsideError(f"cannot read {path}: a .bgar must be a file, not a pipe or a folder")
            self._file = Path(path).open("rb")  # noqa: SIM115
        try:
            super().__init__(self.name, status.st_size, partial(self._read, 0))
            self._index = Finder(self._read, len(self.preamble), status.st_size).index()
        except BaseException as error:
            self.close()
            if isinstance(error, Damage):
                raise self.damaged(str(error)) from None
            raise
        self.cut_off = self._index.rebuilt is not None

    def __len__(self) -> int:
        return self._index.frames

    def blocks(self, frames: range | None = None) -> Iterator[Block]:
        return (Block.unpacked(*part) for part in self._parts(range(len(self)) if frames is None else frames))

    def steps(self) -> Iterator[NDArray[np.uint32]]:
        for first in range(0, len(self), STEPS_AT_ONCE):
            yield self._entries(first, first + STEPS_AT_ONCE)["step"]

    def verify(self) -> None:
        for _ in self._parts(range(len(self))):
            pass

    def close(self) -> None:
        self._file.close()

    def _parts(self, frames: range) -> Iterator[tuple[Records, bytes]]:
        """The headers and the bytes of a few frames at a time."""
        first = frames.start
        while first < frames.stop:
            steps, edges = self._bounds(first, min(first + FRAMES_PER_BATCH, frames.stop))
            # Before a frame's bytes are read, its own counts must vouch for how many they are.
            count = int(np.searchsorted(edges, edges[0] + BLOCK_BYTES, "right")) - 1
            if not count:
                count, header = 1, self._read(int(edges[0]), FRAME_HEADER.itemsize)
                self._check(first, np.frombuffer(header, FRAME_HEADER), steps[:1], edges[:2])
            data = self._read(int(edges[0]), int(edges[count] - edges[0]))
            places = (edges[:count] - edges[0])[:, None] + np.arange(FRAME_HEADER.itemsize)
            headers = np.frombuffer(data, np.uint8)[places].ravel().view(FRAME_HEADER)
            self._check(first, headers, steps[:count], edges[: count + 1])
            yield headers, data
            first += count

    def _bounds(self, first: int, stop: int) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        """By the index: those frames' steps, and where each starts and the last one ends."""
        entries, end = self._entries(first, stop + 1), self._index.end
        offsets = entries["offset"]
        wrong = (offsets < len(self.preamble)) | (offsets > end - FRAME_HEADER.itemsize)
        edges = np.append(offsets.astype(np.int64), end)[: stop - first + 1]
        if not wrong.any():
            wrong = np.append(False, np.diff(edges) < FRAME_HEADER.itemsize)
        if wrong.any():
            place = int(wrong.argmax())
            raise self.damaged(f"the offset of frame {first + place:,}, {offsets[place]:,}, is out of place")
        return entries["step"], edges

    def _check(
        self, first: int, headers: Records, steps: NDArray[np.uint32], edges: NDArray[np.int64]
    ) -> None:
        wrong = (frame_sizes(headers) != np.diff(edges)) | (headers["step"] != steps)
        if wrong.any():
            number = first + int(wrong.argmax())
            raise self.damaged(f"the counts and step of frame {number:,} do not fit the index's offsets")

    def _entries(self, first: int, stop: int) -> Records:
        start, end = first * INDEX_ENTRY.itemsize, min(stop, len(self)) * INDEX_ENTRY.itemsize
        if self._index.rebuilt is not None:
            return np.frombuffer(self._index.rebuilt[start:end], INDEX_ENTRY)
        return np.frombuffer(self._read(self._index.end + start, end - start), INDEX_ENTRY)

    def _read(self, offset: int, size: int) -> bytes:
        """Not through a memory map, with which a file that shrinks would kill the process."""
        try:
            with self._lock:
                self._file.seek(offset)
                data = self._file.read(size)
        except ValueError:
            raise RingsideError(f"{self.name} has been closed") from None
        except OSError:
            with explained("read", self.name):  # Too slow to enter for every frame.
                raise
        if len(data) < size:
            raise RingsideError(f"{self.name} has shrunk since it was opened")
        return data
