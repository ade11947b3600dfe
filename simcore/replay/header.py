"""What a replay says about its match, apart from the frames."""

import math
from itertools import pairwise

import msgspec

from simcore.game import DT, Setup, Unit

FORMAT_VERSION = 2


class Entrant(msgspec.Struct, frozen=True):
    name: str
    file: str = ""
    text: str | None = None
    """The whole program. Other programs' recordings do not hold it, and a Python function has none."""


class Segment(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a branch changed at one frame. That frame holds the state after the change."""

    frame: int
    bots: tuple[Entrant, ...] | None = None
    seed: int | None = None
    edits: dict[str, float | str] = {}
    by_hand: tuple[str, ...] = ()
    """The units that are given orders from here on."""


class Header(msgspec.Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    setup: Setup
    revision: int
    """Of the game's rules."""
    seed: int
    bots: tuple[Entrant, ...]
    """In a branch, those that end the match."""
    roster: tuple[Unit, ...]
    origin: str | None = None
    """The foreign format that it was read from. Such a match can be shown, but not played on."""
    preamble: bytes | None = None
    """What the seed dealt; or what that file held before its frames, to be written back unchanged."""
    segments: tuple[Segment, ...] = ()
    """Only a branch has any. The first gives the bots that began the match."""

    def __post_init__(self) -> None:
        teams = self.setup.teams
        if len(teams) != len(self.bots) or not all(0 <= unit.bot < len(teams) for unit in self.roster):
            raise ValueError("the roster does not fit the bots")
        sides = {unit.side for unit in self.roster}
        if not (sides or self.origin) or not sides <= set(teams) <= set(range(len(teams))):
            raise ValueError("the roster does not fit the sides")
        if not 0 < dict(self.setup.numbers).get(DT, 1) < math.inf:
            raise ValueError("a frame takes no time")
        frames = [0, *(segment.frame for segment in self.segments)]
        if any(earlier > later for earlier, later in pairwise(frames)) or any(
            segment.bots is not None and len(segment.bots) != len(teams) for segment in self.segments
        ):
            raise ValueError("the segments do not fit the match")

    @property
    def changes(self) -> tuple[Segment, ...]:
        return self.segments[1:]

    def bots_in(self, frame: int) -> tuple[Entrant, ...]:
        """Those whose decisions made that frame."""
        begun = (*self.segments[:1], *(change for change in self.changes if change.frame < frame))
        return next((segment.bots for segment in reversed(begun) if segment.bots), self.bots)

    def stretches(self, frames: int) -> list[range]:
        """Frames 1 to the last, cut at each change."""
        cuts = sorted({0, frames - 1, *(change.frame for change in self.changes if change.frame < frames)})
        return [range(start + 1, end + 1) for start, end in pairwise(cuts)]
