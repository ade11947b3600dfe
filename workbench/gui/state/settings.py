"""What the window remembers from one start to the next."""

from contextlib import suppress
from pathlib import Path

import msgspec

from simcore import folders
from simcore.errors import RingsideError, explained
from simcore.files import replacing, unused_path

FORMAT_VERSION = 1


class Remembered(msgspec.Struct, omit_defaults=True):
    """A bot that was open or fighting."""

    file: str
    path: str | None = None
    bundled: bool = False
    """Then it is found by its file's name, wherever Ringside is installed."""
    unsaved: str | None = None
    has_tab: bool = False


class Session(msgspec.Struct):
    game: str
    rules: str
    seed: int
    documents: list[Remembered]
    matchup: list[int]
    """Places in `documents`, as is `current`."""
    current: int | None
    teams: tuple[int, ...] | None = None


class Settings(msgspec.Struct):
    version: int = FORMAT_VERSION
    theme: str = "system"
    editor_zoom: int = 0
    geometry: bytes = b""
    docks: bytes = b""
    plots: dict[str, list[str]] = {}
    """By game, as are the overlays."""
    overlays: dict[str, dict[str, bool]] = {}
    session: Session | None = None


def settings_path() -> Path:
    return folders.home() / "settings.json"


def load_settings() -> tuple[Settings, str | None]:
    """The settings, and what was wrong if the file had to be set aside."""
    path = settings_path()
    try:
        settings = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
    except OSError:
        return Settings(), None
    except ValueError as error:
        reason = str(error)
    else:
        if settings.version <= FORMAT_VERSION:
            return settings, None
        reason = "they are from a later Ringside"
    aside = unused_path(path.parent, "settings.unread", path.suffix)
    with suppress(RingsideError), explained("rename", path):
        path.rename(aside)
    return Settings(), f"cannot read the settings ({reason}); they are kept as {aside}"


def encode(settings: Settings) -> bytes:
    return msgspec.json.format(msgspec.json.encode(settings))


def write_settings(encoded: bytes) -> None:
    with replacing(settings_path()) as file:
        file.write(encoded)
