"""The bots that the window has in hand, and which of them have a tab."""

import hashlib
import os
import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from psygnal import Signal

from simcore import folders, library, registry
from simcore.errors import RingsideError
from simcore.files import replacing, safe_stem, unused_path
from simcore.game import Game
from simcore.lang.bot import Analysis, analyse, declared_game
from simcore.lang.source import ENDING, Source, read_source
from workbench.gui.state import history, templates
from workbench.gui.state.history import Cause

NEW_STEM = "my_bot"

_analyses, _analysing = lru_cache(maxsize=16)(analyse), threading.Lock()


def analysed(text: str, file: str, game: str) -> Analysis:
    """The check and the match that follows it read the same text, so the second waits for the first."""
    with _analysing:
        return _analyses(text, file, game)


def is_recording(path: Path) -> bool:
    """Or else it is taken for a bot, which some editors will have saved as plain text."""
    return path.suffix.lower() not in (ENDING, ".txt", "")


def is_bundled(path: Path) -> bool:
    return any(path in library.bundled_bots(game).values() for game in registry.games().values())


def label_of(path: Path) -> str:
    return path.stem.replace("_", " ").title() if is_bundled(path) else path.name


def digest(source: Source) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


class Document:
    changed = Signal()
    """Its file, or whether it is saved."""
    checked = Signal()
    rewritten = Signal()
    """Its text changed, but not in the editor."""

    def __init__(
        self, file: str, source: Source, path: Path | None = None, *, borrowed: bool = False
    ) -> None:
        self.file = file
        self.path = path
        """None until a new bot or a copy is first saved."""
        self.saved = source
        self.base = digest(source)
        """Of the file as it was when the text in hand was last read or saved, even before a crash."""
        self.text = source.text
        self.borrowed = borrowed
        """Bundled, or out of a replay: editing it makes a copy."""
        self.original: Document | None = None
        self.analysis: Analysis | None = None
        self.assumed_game = registry.default_game()
        """For a text with no header. A replay may have played it as another."""
        self.theirs: Source | None = None
        """What another program wrote while there were unsaved changes, until the user chooses."""
        self.is_missing = False
        """Its file has gone, so the text in hand is all there is."""
        self.is_recovered = False
        """Its unsaved text is from before a crash, and the user has yet to take note."""

    @property
    def game(self) -> Game:
        return declared_game(self.text) or self.assumed_game

    @property
    def is_edited(self) -> bool:
        return self.text != self.saved.text

    @property
    def dirty(self) -> bool:
        return self.is_edited or self.is_missing

    @property
    def is_draft(self) -> bool:
        """A new bot or a copy that was never saved: it is gone once its tab closes."""
        return self.path is None and not self.borrowed

    @property
    def label(self) -> str:
        return label_of(self.path) if self.path else self.file

    @property
    def whereabouts(self) -> str:
        if self.borrowed:
            return f"{'Bundled' if self.path else 'From a replay'}. Editing it makes a copy."
        return str(self.path) if self.path else "Not saved yet."

    def rewrite(self, source: Source) -> None:
        self.text = source.text
        self.rest_on(source)
        self.rewritten.emit()
        self.changed.emit()

    def reload(self, source: Source) -> None:
        """Take what another program wrote. Whatever that replaces goes into the history."""
        self.note(source)
        if self.path and self.is_edited and self.text != source.text:
            history.keep(self.path, self.text, Cause.UNSAVED)
        self.rewrite(source)

    def note(self, theirs: Source) -> None:
        """Put another program's version into the history, after the one that it replaced."""
        if self.path and not self.borrowed:
            history.keep(self.path, self.saved.text, Cause.FOUND)
            history.keep(self.path, theirs.text, Cause.OUTSIDE)

    def rest_on(self, source: Source) -> None:
        """That is what its file holds."""
        self.saved, self.base = source, digest(source)
        self.theirs, self.is_missing, self.is_recovered = None, False, False

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite what another program wrote."""
        if self.borrowed or self.path is None:
            return False
        try:
            return digest(read_source(self.path)) != self.base
        except RingsideError as error:
            return not isinstance(error.__cause__, OSError)  # It is there, but no longer as text.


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
        source = read_source(path)
        if known is None:
            known = Document(path.name, source, path, borrowed=is_bundled(path))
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
        path = path or document.path or unused_path(folders.bots(), Path(document.file).stem, ENDING)
        source = replace(document.saved, text=document.text)
        target = Path(os.path.realpath(path))
        history.keep_file(target)
        with replacing(path) as file:
            file.write(source.encode())
        history.keep(target, source.text, Cause.SAVED)
        document.path, document.file = target, path.name
        document.rest_on(source)
        self._without_tabs = [each for each in self._without_tabs if each.path != document.path]
        document.changed.emit()

    def _unused(self, stem: str) -> Path:
        return unused_path(folders.bots(), stem, ENDING, {folders.bots() / each.file for each in self.tabs})
