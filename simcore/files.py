"""Writing files so that a failure loses nothing."""

import os
import re
import shutil
import uuid
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from simcore.errors import explained

LONGEST_STEM = 32


def make_folder(folder: Path) -> None:
    with explained("create the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it has been written whole."""
    make_folder(path.parent)
    with explained("write", path):
        target = path.resolve()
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
    return re.sub(r"\W+", "_", text.lower())[:LONGEST_STEM].strip("_") or "bot"


def unused_path(folder: Path, stem: str, ending: str, taken: Container[Path] = ()) -> Path:
    """`stem` in `folder`, numbered if that name is in use."""
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(path for path in paths if path not in taken and not os.path.lexists(path))
