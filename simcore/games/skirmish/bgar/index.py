"""Finding a file's frames, and telling one that was cut off from one that is damaged.

The footer has no mark, so the last bytes of any file can be read as one. It is believed only where the index
before it leads back to the frames.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from simcore.games.skirmish.bgar.records import EVENT, FOOTER, HEADER, INDEX_ENTRY, PROJECTILE, UNIT

# A frame at a time, struct is many times faster than numpy.
_FRAME_HEADER = struct.Struct("<I4xHHHH")
_ENTRY = struct.Struct("<I4xQ")
_FOOTER = struct.Struct("<QI4x")


class Damage(Exception):
    """Its argument says what is wrong with the file."""


class Index(NamedTuple):
    frames: int
    end: int
    """Of the last frame. A whole file's index starts there."""
    rebuilt: bytearray | None = None
    """The entries, where the file was cut off."""


class Finder:
    def __init__(self, read: Callable[[int, int], bytes], start: int, size: int) -> None:
        """`read` takes an offset and a length. The frames begin at `start`."""
        self._read, self._start, self._size = read, start, size

    def index(self) -> Index:
        """In constant time for a whole file."""
        footer_at = self._size - FOOTER.itemsize
        offset, frames = _FOOTER.unpack(self._read(footer_at, FOOTER.itemsize))
        end = self._start if footer_at == self._start == offset else self._whole_index(footer_at)
        if end is None:
            fits = HEADER.itemsize <= offset == footer_at - frames * INDEX_ENTRY.itemsize
            return self._rebuilt(footer_fits=fits)
        if offset != end:
            raise Damage(f"its footer gives the index's offset as {offset:,}, but it is {end:,}")
        if frames != (entries := (footer_at - end) // INDEX_ENTRY.itemsize):
            raise Damage(f"its footer's frame count is {frames:,}, but its index has {entries:,}")
        return Index(frames, end)

    def _whole_index(self, footer_at: int) -> int | None:
        """Its offset, if the last entry names a frame that is followed by the first entry."""
        last_at = footer_at - INDEX_ENTRY.itemsize
        step, offset = _ENTRY.unpack(self._read(last_at, INDEX_ENTRY.itemsize))
        if not self._start <= offset < last_at:
            return None
        own_step, end = self._frame(offset)
        if own_step != step or end > last_at or (last_at - end) % INDEX_ENTRY.itemsize:
            return None
        first = _ENTRY.unpack(self._read(end, INDEX_ENTRY.itemsize))
        return end if first == (self._frame(self._start)[0], self._start) else None

    def _rebuilt(self, *, footer_fits: bool) -> Index:
        """From frame to frame, up to the cut or to what there is of the index."""
        entries, at, frames, first = bytearray(), self._start, 0, b""
        while at + _FRAME_HEADER.size <= self._size:
            data = self._read(at, _FRAME_HEADER.size)
            if data == first:
                closing, left = entries + _FOOTER.pack(at, frames), self._size - at
                if left >= len(closing) or not closing.startswith(self._read(at, left)):
                    raise Damage("the offsets and counts of its index and footer do not match its frames")
                return Index(frames, at, entries)
            step, size, reserved = _measured(data)
            if reserved:
                raise Damage(f"a count or offset is wrong: there is no frame at byte {at:,}")
            if at + size > self._size:
                break
            entries += _ENTRY.pack(step, at)
            at, frames, first = at + size, frames + 1, first or bytes(entries)
        if footer_fits:
            raise Damage("a count or offset is wrong: its roster and frames do not lead to its index")
        return Index(frames, at, entries)

    def _frame(self, offset: int) -> tuple[int, int]:
        """Its step and its end."""
        step, size, _ = _measured(self._read(offset, _FRAME_HEADER.size))
        return step, offset + size


def _measured(header: bytes) -> tuple[int, int, int]:
    """A frame's step, size and reserved field."""
    step, units, projectiles, events, reserved = _FRAME_HEADER.unpack(header)
    lists = units * UNIT.itemsize + projectiles * PROJECTILE.itemsize + events * EVENT.itemsize
    return step, _FRAME_HEADER.size + lists, reserved
