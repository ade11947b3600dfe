"""The records of a `.bgar`: header, roster, frames, an index entry for each frame, footer."""

from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[Any]

MAGIC, VERSION = 0x52414742, 1
ALIVE = 1
"""The bit of a unit's flags."""
ENVIRONMENT = -1
"""As an attacker's id."""


def _record(*groups: str) -> np.dtype[np.void]:
    """Each group is a type, then the fields that have it."""
    return np.dtype([(name, f"<{kind}") for kind, *names in map(str.split, groups) for name in names])


HEADER = _record("u4 magic version", "u8 episode seed", "f4 dt", "V12 reserved", "u4 roster")
ROSTER_ENTRY = _record("i4 id team", "f4 max_hp max_mana radius range")
FRAME_HEADER = _record("u4 step", "f4 elapsed", "u2 units projectiles events reserved")
UNIT = _record("i4 id", "f4 x z vx vz yaw aim hp mana reload", "u4 flags")
PROJECTILE = _record("i4 id owner team", "f4 x z vx vz", "u1 mode alive", "u2 reserved")
EVENT = _record("i4 attacker target", "f4 amount", "u1 kind killed", "u2 reserved")
INDEX_ENTRY = _record("u4 step reserved", "u8 offset")
FOOTER = _record("u8 offset", "u4 frames reserved")

MEASURES = ("x", "z", "vx", "vz", "yaw", "aim", "hp", "mana", "reload")
"""The fields of a unit that a played match has as columns of the same name."""
LISTS = {"units": UNIT, "projectiles": PROJECTILE, "events": EVENT}
"""What follows a frame's header, by the field that counts it."""
WORD = np.dtype("<u4")
"""Every record is a whole number of these."""


class Frame(NamedTuple):
    """The three lists are numpy record arrays, in the file's order."""

    step: int
    elapsed: float
    units: Records
    projectiles: Records
    events: Records


class Block(NamedTuple):
    """Consecutive frames, with each kind of record in one array."""

    headers: Records
    units: Records
    projectiles: Records
    events: Records

    @classmethod
    def unpacked(cls, headers: Records, data: bytes) -> Self:
        """`data` is the frames that have those headers."""
        words, kinds = np.frombuffer(data, WORD), _kinds_of_words(headers)
        lists = (words[kinds == kind].view(record) for kind, record in enumerate(LISTS.values(), 1))
        return cls(headers, *lists)

    def packed(self) -> bytes:
        kinds = _kinds_of_words(self.headers)
        words = np.empty(len(kinds), WORD)
        for kind, records in enumerate(self):
            words[kinds == kind] = records.view(WORD)
        return words.tobytes()

    def frames_of(self, name: str) -> NDArray[np.intp]:
        """For each record of a list, its frame's place in the block."""
        return np.repeat(np.arange(len(self.headers)), self.headers[name])


def frame_sizes(headers: Records) -> NDArray[np.int64]:
    sizes: NDArray[np.int64] = _part_sizes(headers).sum(axis=1)
    return sizes


def _part_sizes(headers: Records) -> NDArray[np.int64]:
    lists = (headers[name].astype(np.int64) * record.itemsize for name, record in LISTS.items())
    return np.stack([np.full(len(headers), FRAME_HEADER.itemsize, np.int64), *lists], axis=1)


def _kinds_of_words(headers: Records) -> NDArray[np.int8]:
    """For each word of those frames, the field of a `Block` that it belongs to."""
    kinds = np.tile(np.arange(len(Block._fields), dtype=np.int8), len(headers))
    return np.repeat(kinds, _part_sizes(headers).ravel() // WORD.itemsize)
