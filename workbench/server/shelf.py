"""The files of the data folder, by id.

An id is only ever looked up among the files that a search found, and never made into a path. The search
follows no link, so nothing outside the folder has an id.
"""

import os
import re
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from simcore import folders
from simcore.errors import RingsideError
from workbench.server.errors import Refusal
from workbench.server.limits import DEEPEST, MOST_NAMES

LATEST = "latest"
JSON_ENDINGS = (".json", ".json.gz")
LONGEST_ID = 250
_UNSERVED = {"bots", "scenarios", "reports", "history"}
_UNNAMED = {"runs", "audits", "battlefields"}
"""Folders whose names are no part of an id."""

Card = TypeVar("Card")


class File(NamedTuple):
    modified: int
    """In nanoseconds."""
    size: int
    path: Path


class Shelf(Generic[Card]):
    """The files of one kind. Each is read once for its card, and again only when it has changed."""

    def __init__(
        self,
        root: Path,
        kind: str,
        endings: tuple[str, ...],
        name: Callable[[list[str]], str],
        read: Callable[[Path], Card],
        reserved: Collection[str] = (),
    ) -> None:
        """`name` makes an id of the folders and the stem. `read` refuses a file of another kind."""
        self.root = Path(os.path.realpath(root))
        self._kind, self._endings, self._name, self._read = kind, endings, name, read
        self._reserved = {LATEST, *reserved}
        self._card = lru_cache(MOST_NAMES)(self._card_or_cause)

    def cards(self) -> Iterator[tuple[str, File, Card]]:
        """The newest first."""
        for id, file in reversed(self.files().items()):
            if not isinstance(card := self._card(file), str):
                yield id, file, card

    def find(self, id: str) -> File:
        if id == LATEST:
            for _, file, _ in self.cards():
                return file
            raise Refusal(404, f"there is no {self._kind} yet, so none is the latest")
        if (found := self.files().get(id)) is None:
            raise Refusal(404, f"no {self._kind} has the id {id}")
        if isinstance(cause := self._card(found), str):
            raise Refusal(404, cause)
        return found

    def files(self) -> dict[str, File]:
        """The oldest first. Of namesakes it keeps the plain id, so that a new file changes no other's."""
        found: dict[str, File] = {}
        for file in sorted(self._search()):
            *above, name = (place := file.path.relative_to(self.root)).parts
            stem = name[: -max(len(ending) for ending in self._endings if name.lower().endswith(ending))]
            parts = [*(part for part in above if part not in _UNNAMED), stem]
            id = re.sub(r"[^\w.-]", "_", self._name(parts))[:LONGEST_ID]
            while id in found or id in self._reserved:
                id += f"-{zlib.crc32(os.fsencode(place)):08x}"
            found[id] = file
        return found

    @contextmanager
    def using(self, status: int = 404) -> Iterator[None]:
        """One file cannot lead to another outside the folder, and a message does not tell where that is."""
        try:
            with folders.confined_to(self.root):
                yield
        except RingsideError as error:
            message = str(error).replace(f"{self.root}{os.sep}", "")
            raise Refusal(status, message.replace(str(self.root), "the data folder")) from None

    def _card_or_cause(self, file: File) -> Card | str:
        try:
            with self.using():
                return self._read(file.path)
        except Refusal as refusal:
            return str(refusal)

    def _search(self) -> Iterator[File]:
        pending, names = deque([(self.root, 0)]), 0
        while pending:
            folder, depth = pending.popleft()
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if (names := names + 1) > MOST_NAMES:
                        return
                    if entry.name.startswith(".") or (not depth and entry.name in _UNSERVED):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        path = Path(entry.path)
                        # A Windows junction is a link that passes for a folder.
                        if depth < DEEPEST and Path(os.path.realpath(path)) == path:
                            pending.append((path, depth + 1))
                    elif entry.name.lower().endswith(self._endings) and entry.is_file(follow_symlinks=False):
                        with suppress(OSError):  # Another process may be pruning.
                            if (status := entry.stat()).st_size:
                                yield File(status.st_mtime_ns, status.st_size, Path(entry.path))
