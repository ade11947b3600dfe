"""What the window remembers from one start to the next."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from simcore import folders
from simcore.errors import RingsideError, explained
from simcore.files import replacing, unused_path

FORMAT_VERSION = 1
SMALLEST_ZOOM, LARGEST_ZOOM = -4, 20


class Remembered(msgspec.Struct, omit_defaults=True):
    """A bot that was open or fighting, or a scenario."""

    file: str
    path: str | None = None
    bundled: bool = False
    """Then it is found by its file's name, wherever Ringside is installed."""
    unsaved: str | None = None
    has_tab: bool = False
    base: str | None = None
    """The digest of the file from which the unsaved text came."""


class RememberedScenario(Remembered, kw_only=True):
    game: str
    text: str | None = None
    """Of one with no file: as its replay had it, or as it was before it became a copy."""
    from_replay: bool = False


class Session(msgspec.Struct):
    game: str
    rules: str
    seed: int
    documents: list[Remembered]
    matchup: list[int]
    """Places in `documents`, as is `current`."""
    current: int | None
    teams: tuple[int, ...] | None = None
    max_turns: int | None = None
    scenarios: list[RememberedScenario] = []
    """The matchup's, and any with unsaved changes."""
    scenario: int | None = None
    """The place of the matchup's among them."""


class Watch(msgspec.Struct, omit_defaults=True):
    expression: str
    breaks: bool = False
    """Whether it is also a breakpoint, wherever it is true."""


class RememberedTable(msgspec.Struct, omit_defaults=True):
    """The Terrain page's battlefield: its unsaved JSON, or else its file, or else what generates it."""

    size: str
    densities: str
    seed: int
    path: str | None = None
    unsaved: str | None = None
    replaced: str | None = None
    """The JSON of the last unsaved one that another took the place of."""


class Settings(msgspec.Struct):
    version: int = FORMAT_VERSION
    theme: str = "system"
    editor_zoom: int = 0
    geometry: bytes = b""
    docks: bytes = b""
    plots: dict[str, list[str]] = {}
    """By game, as are the overlays and the watches."""
    overlays: dict[str, dict[str, bool]] = {}
    watches: dict[str, list[Watch]] = {}
    fields: dict[str, list[str]] = {}
    """By game: the opponents, as bundled bots' names or as paths. Without one, they are the bundled bots."""
    live_verdict: bool = True
    scheduler: str = ""
    session: Session | None = None
    table: RememberedTable | None = None
    walkthrough: int | None = 0
    """The step that a newcomer has reached; None once it is finished or dismissed."""


def settings_path(window: int = 1) -> Path:
    """Windows that are open at once each have their own, so that none takes another's unsaved text."""
    return folders.home() / ("settings.json" if window == 1 else f"settings-{window}.json")


class SettingsFile(NamedTuple):
    path: Path

    def load(self) -> tuple[Settings, str | None]:
        """The settings, and what was wrong if the file had to be set aside."""
        try:
            settings = _read(self.path)
        except OSError:
            # A further window starts with the looks of the first.
            with suppress(OSError, ValueError, RecursionError):
                return msgspec.structs.replace(
                    _read(settings_path()), geometry=b"", session=None, table=None
                ), None
            return Settings(), None
        except (ValueError, RecursionError) as error:
            aside = unused_path(self.path.parent, f"{self.path.stem}.unread", self.path.suffix)
            with suppress(RingsideError), explained("rename", self.path):
                self.path.rename(aside)
            return Settings(), f"cannot read the settings ({error}); they are kept as {aside}"
        return settings, None

    def write(self, encoded: bytes) -> None:
        with replacing(self.path) as file:
            file.write(encoded)


def encode(settings: Settings) -> bytes:
    return msgspec.json.format(msgspec.json.encode(settings))


def _read(path: Path) -> Settings:
    settings = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
    if settings.version > FORMAT_VERSION:
        raise ValueError("they are from a later Ringside")
    settings.editor_zoom = min(max(settings.editor_zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
    return settings
