"""Writing files so that a failure loses nothing."""

import errno
import os
import re
import shutil
import uuid
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from simcore.errors import explained

LONGEST_STEM = 32
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def make_folder(folder: Path) -> None:
    with explained("create the folder", folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError) as error:
            raise OSError(error.errno, "a file is in the way") from error


@contextmanager
def writing(path: Path, mode: Literal["wb", "ab"]) -> Iterator[BinaryIO]:
    """For a caller that flushes each write, and so has heard of any failure before the file is closed."""
    with explained("write", path):
        file = path.open(mode)
    try:
        yield file
    finally:
        with suppress(OSError):
            file.close()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it has been written whole."""
    make_folder(path.parent)
    with explained("write", path):
        target = Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links.
        refuse_what_must_stay(target)
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        file = draft.open("xb")
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def safe_stem(text: str) -> str:
    """Any text as part of a file name that every system accepts."""
    stem = re.sub(r"\W+", "_", text.lower())[:LONGEST_STEM].strip("_") or "bot"
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def unused_path(folder: Path, stem: str, ending: str, taken: Container[Path] = ()) -> Path:
    """`stem` in `folder`, numbered if that name is in use."""
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(path for path in paths if path not in taken and not os.path.lexists(path))


def refuse_what_must_stay(target: Path) -> None:
    """Renaming over it would succeed, where writing to it would not."""
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
