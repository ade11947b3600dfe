"""The versions of each bot's file: a folder for the bot, and in it a file for each version."""

import hashlib
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec

from simcore import folders
from simcore.errors import RingsideError
from simcore.files import replacing, safe_stem
from simcore.lang.source import read_source

FORMAT_VERSION = 1
MOST_VERSIONS = 100
"""Of one bot. The oldest go first."""
RECENT = 3
"""A text that was only found is not kept again if it is among so many of the latest."""
_NAME = re.compile(r"(?P<number>[0-9]+)-(?P<digest>[0-9a-f]+)\.json")


class Cause(StrEnum):
    SAVED = "saved"
    FOUND = "found"
    """It was on disk before something replaced it."""
    OUTSIDE = "outside"
    UNSAVED = "unsaved"
    """Given up for another program's version, or for an older one."""


class Version(msgspec.Struct, frozen=True):
    version: int
    path: str
    """Only for someone who looks through the folder."""
    time: Annotated[datetime, msgspec.Meta(tz=True)]
    cause: Cause
    text: str


def folder_of(path: Path) -> Path:
    return folders.history() / f"{safe_stem(path.stem)}-{_digest(os.fsencode(path))}"


def keep(path: Path, text: str, cause: Cause, time: datetime | None = None) -> None:
    """It fails quietly: the history must never stand in the way of a save."""
    with suppress(RingsideError, OSError, UnicodeError):
        kept, digest = _files(path), _digest(text.encode())
        if digest in [name["digest"] for name in kept[-(1 if cause is Cause.SAVED else RECENT) :]]:
            return
        number = int(kept[-1]["number"]) + 1 if kept else 1
        shown = str(path).encode(errors="replace").decode()
        version = Version(FORMAT_VERSION, shown, time or datetime.now(UTC), cause, text)
        with replacing(folder_of(path) / f"{number:06}-{digest}.json") as file:
            file.write(msgspec.json.format(msgspec.json.encode(version)) + b"\n")
        for name in kept[: max(len(kept) + 1 - MOST_VERSIONS, 0)]:
            (folder_of(path) / name[0]).unlink()


def keep_file(path: Path) -> None:
    """What is on disk, before it is overwritten."""
    with suppress(RingsideError, OSError, OverflowError, ValueError):
        if path.is_file():
            keep(path, read_source(path).text, Cause.FOUND, datetime.fromtimestamp(path.stat().st_mtime, UTC))


def versions(path: Path) -> tuple[list[Version], int]:
    """The newest first; and how many more are damaged, or from a later Ringside."""
    kept, found = _files(path), []
    for name in reversed(kept):
        with suppress(OSError, ValueError, RecursionError):
            version = msgspec.json.decode((folder_of(path) / name[0]).read_bytes(), type=Version)
            if version.version <= FORMAT_VERSION:
                found.append(version)
    return found, len(kept) - len(found)


def _files(path: Path) -> list[re.Match[str]]:
    """The oldest first."""
    try:
        names = [_NAME.fullmatch(file.name) for file in folder_of(path).iterdir()]
    except OSError:
        return []
    return sorted(filter(None, names), key=lambda name: int(name["number"]))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
