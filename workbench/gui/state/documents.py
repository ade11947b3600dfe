"""The bots that the window has in hand, and which of them have a tab."""

import gzip
import os
import re
import threading
import zlib
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from psygnal import Signal

from simcore import folders, library, registry, scenario
from simcore.files import safe_stem, unused_path
from simcore.game import Game
from simcore.lang.bot import Analysis, analyse, declared_game
from simcore.lang.limits import MAX_LINES
from simcore.lang.source import ENDING, Source
from simcore.lang.tokens import HEADER
from workbench.gui.state import templates
from workbench.gui.state.built_in import file_name, is_built_in, source_at
from workbench.gui.state.text_file import TextFile

NEW_STEM = "my_bot"
SNIFFED_BYTES = 4096
_TELLING_KEY = re.compile(
    rb'"(?:(?P<battlefield>dimensions|terrainTypes|terrainInstances)|terrain)"\s*:', re.IGNORECASE
)
"""A recording may have a `terrain`, whose pieces have dimensions too."""

Program: TypeAlias = tuple[str, str, str, Path | None]
"""A bot's text, file name, assumed game and folder."""

_analyses, _analysing = lru_cache(maxsize=16)(analyse), threading.Lock()


def analysed(text: str, file: str, game: str, folder: Path | None = None) -> Analysis:
    """The check and the match that follows it read the same text, so the second waits for the first."""
    with _analysing:
        return _analyses(text, file, game, folder)


def forget_analyses() -> None:
    _analyses.cache_clear()


def is_recording(path: Path) -> bool:
    """Or else it is a scenario, or taken for a bot, which some editors will have saved as plain text."""
    return path.suffix.lower() not in (ENDING, scenario.ENDING, ".txt", "")


def is_battlefield(path: Path) -> bool:
    """Some recordings are JSON too. Only a battlefield begins by giving its dimensions or its terrain."""
    if not path.name.lower().endswith((".json", ".json.gz")):
        return False
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            found = _TELLING_KEY.search(file.read(SNIFFED_BYTES).replace(b"\0", b""))
            return bool(found and found["battlefield"])
    except (OSError, EOFError, zlib.error):
        return False


def is_bundled(path: Path) -> bool:
    """Or built in."""
    return any(
        path in library.bundled_bots(game).values() for game in registry.games().values()
    ) or is_built_in(path)


@lru_cache(maxsize=1024)
def label_of(path: Path) -> str:
    return path.stem.replace("_", " ").title() if is_bundled(path) and not is_built_in(path) else path.name


@lru_cache(maxsize=16)
def wish_in(text: str) -> str:
    """The scenario that its header names, found without checking the rest."""
    headers = filter(None, map(HEADER.match, text.split("\n", MAX_LINES)))
    named = (header["value"].strip() for header in headers if header["key"].lower() == "scenario")
    return ["", *filter(None, named)][-1]


class Document(TextFile):
    """A bot. One that was never saved is gone once its tab closes."""

    checked = Signal()

    def __init__(
        self, file: str, source: Source, path: Path | None = None, *, borrowed: bool = False
    ) -> None:
        super().__init__(file, source, path, borrowed=borrowed)
        self.original: Document | None = None
        self.analysis: Analysis | None = None
        self.assumed_game = registry.default_game()
        """For a text with no header. A replay may have played it as another."""

    @staticmethod
    def read(path: Path) -> Source:
        return source_at(path)

    @property
    def game(self) -> Game:
        return declared_game(self.text) or self.assumed_game

    @property
    def wish(self) -> str:
        return wish_in(self.text)

    @property
    def folder(self) -> Path | None:
        """The first place to look for its scenario."""
        return self.path.parent if self.path else None

    @property
    def program(self) -> Program:
        return self.text, self.file, self.assumed_game.name, self.folder

    @property
    def label(self) -> str:
        return label_of(self.path) if self.path else self.file


class Documents:
    tabs_changed = Signal()

    def __init__(self) -> None:
        self.tabs: list[Document] = []
        self.current: Document | None = None
        self._without_tabs: list[Document] = []

    def load(self, path: Path) -> Document:
        """The document of a file. One with no unsaved changes is read afresh."""
        path = path if is_bundled(path) else Path(os.path.realpath(path))
        known = next((each for each in (*self.tabs, *self._without_tabs) if each.path == path), None)
        if known and known.dirty:
            return known
        source = source_at(path)
        if known is None:
            known = Document(file_name(path), source, path, borrowed=is_bundled(path))
            self._without_tabs.append(known)
        elif source != known.saved:
            known.reload(source)
        return known

    def new(self, game: Game, template: templates.Template | None = None) -> Document:
        text = (template or templates.for_game(game)[0]).text
        return Document(self._unused(NEW_STEM).name, Source(text))

    def show(self, document: Document) -> None:
        if document not in self.tabs:
            self.tabs.append(document)
        self.current = document
        self.tabs_changed.emit()

    def close(self, document: Document) -> None:
        place = self.tabs.index(document)
        self.tabs.remove(document)
        if document.path and document not in self._without_tabs:
            self._without_tabs.append(document)
        if self.current is document:
            self.current = self.tabs[min(place, len(self.tabs) - 1)] if self.tabs else None
        self.tabs_changed.emit()

    def make_own(self, document: Document) -> None:
        """Turn a borrowed document into a copy, where it stands, so that the editor carries on."""
        original = Document(document.file, document.saved, document.path, borrowed=True)
        self._without_tabs = [original if each is document else each for each in self._without_tabs]
        stem = safe_stem(Path(document.file).stem).removeprefix("my_")
        document.file = self._unused(f"my_{stem}").name
        document.path, document.borrowed, document.original = None, False, original

    def save(self, document: Document, path: Path | None = None) -> None:
        """Write it to `path`, to its own file, or else among the user's bots."""
        document.write(path or document.path or unused_path(folders.bots(), Path(document.file).stem, ENDING))
        self._without_tabs = [each for each in self._without_tabs if each.path != document.path]
        document.changed.emit()

    def _unused(self, stem: str) -> Path:
        return unused_path(folders.bots(), stem, ENDING, {folders.bots() / each.file for each in self.tabs})
