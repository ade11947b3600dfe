"""What a `.bgar` holds, whether it is read from the file or from a replay that was made of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Self

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.games.skirmish.bgar.records import HEADER, MAGIC, ROSTER_ENTRY, VERSION, Block, Frame


class Recording(ABC):
    cut_off: bool
    """Whether the file had no footer. Its whole frames are there all the same."""

    def __init__(self, name: str, size: int, read: Callable[[int], bytes]) -> None:
        """`read` gives that many of the first bytes, of which there are `size`."""
        self.name = name
        if size < HEADER.itemsize:
            raise RingsideError(f"{name} is too short: it ends within its header, after {size} bytes")
        header = np.frombuffer(read(HEADER.itemsize), HEADER)[0]
        if header["magic"] != MAGIC:
            raise RingsideError(f"{name} is not a .bgar: it does not start with the magic BGAR")
        if header["version"] != VERSION:
            raise RingsideError(f"{name} is a .bgar of version {header['version']}; Ringside reads {VERSION}")
        end = HEADER.itemsize + int(header["roster"]) * ROSTER_ENTRY.itemsize
        if end > size:
            raise self.damaged(f"its roster count, {header['roster']:,}, is more than the file holds")
        self.episode, self.seed, self.dt = int(header["episode"]), int(header["seed"]), float(header["dt"])
        self.preamble = read(end)
        self.roster = np.frombuffer(self.preamble, ROSTER_ENTRY, offset=HEADER.itemsize)

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def blocks(self, frames: range | None = None) -> Iterator[Block]:
        """Those frames, or all, a few at a time. Each block is checked as it is read."""

    @abstractmethod
    def steps(self) -> Iterator[NDArray[np.uint32]]:
        """Of all frames, many at a time."""

    @abstractmethod
    def verify(self) -> None:
        """Look for damage everywhere now, rather than when a frame is read."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getitem__(self, number: int) -> Frame:
        """One frame, in constant time. A negative number counts from the end."""
        if not isinstance(number, int | np.integer) or not -len(self) <= number < len(self):
            raise self.no_frame(number)
        place = int(number) % len(self)
        (header,), *lists = next(self.blocks(range(place, place + 1)))
        return Frame(int(header["step"]), float(header["elapsed"]), *lists)

    def __iter__(self) -> Iterator[Frame]:
        return (self[number] for number in range(len(self)))

    def find(self, step: int) -> int:
        """The number of the first frame with exactly that step."""
        passed = 0
        for steps in self.steps():
            if len(found := np.flatnonzero(steps == step)):
                return passed + int(found[0])
            passed += len(steps)
        raise RingsideError(f"{self.name} has no frame with step {step}")

    def no_frame(self, number: object) -> RingsideError:
        held = f"frames 0 to {len(self) - 1}, not {number!r}" if len(self) else "no frames"
        return RingsideError(f"{self.name} has {held}")

    def damaged(self, cause: str) -> RingsideError:
        return RingsideError(f"{self.name} is damaged: {cause}")
