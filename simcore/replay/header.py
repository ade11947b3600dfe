"""What a replay says about its match, apart from the frames."""

import msgspec

from simcore.game import Setup, Unit

FORMAT_VERSION = 1


class Entrant(msgspec.Struct, frozen=True):
    name: str
    file: str = ""
    text: str | None = None
    """The whole program. Other programs' recordings do not hold it."""


class Header(msgspec.Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    setup: Setup
    revision: int
    """Of the game's rules."""
    seed: int
    bots: tuple[Entrant, ...]
    roster: tuple[Unit, ...]
    origin: str | None = None
    """The foreign format that it was read from. Such a match can be shown, but not played on."""

    def __post_init__(self) -> None:
        teams = self.setup.teams
        if len(teams) != len(self.bots) or not all(0 <= unit.bot < len(teams) for unit in self.roster):
            raise ValueError("the roster does not fit the bots")
