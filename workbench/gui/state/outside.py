"""What to do when another program changes a bot's file."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from simcore.errors import RingsideError
from simcore.lang.source import Source, read_source
from workbench.gui.state.documents import Document, digest
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Tone, Workspace

Reading: TypeAlias = Source | str | None
"""A file's text; or why it cannot be read; or None where there is no file."""


def keep_mine(workspace: Workspace, document: Document) -> None:
    """The text stays unsaved, and Save will no longer ask."""
    if document.theirs:
        document.rest_on(document.theirs)
        document.changed.emit()
        workspace.edited.emit()


def take_theirs(workspace: Workspace, document: Document) -> None:
    if document.theirs:
        document.reload(document.theirs)
        workspace.take_up(document)


class Lookout:
    """Compares the bots in hand with their files."""

    def __init__(self, workspace: Workspace, look_later: Callable[[], None]) -> None:
        self._workspace, self._look_later = workspace, look_later
        self._troubles: dict[Document, Reading] = {}
        """What was last found in place of a bot's text, so that it is told only once."""

    @property
    def paths(self) -> dict[Document, Path]:
        documents = (*self._workspace.documents.tabs, *self._workspace.matchup.bots)
        return {each: each.path for each in documents if each.path and not each.borrowed}

    def look(self, *, is_second: bool = False) -> None:
        """A file may be missing, empty or unreadable while it is saved, so that takes a second look."""
        paths = self.paths
        bases = {document: (path, document.base) for document, path in paths.items()}

        def done(readings: dict[Document, Reading]) -> None:
            for document, reading in readings.items():
                if bases[document] != (self.paths.get(document), document.base):  # It was saved meanwhile.
                    self._look_later()
                elif isinstance(reading, Source) and (reading.text or digest(reading) == document.base):
                    self._take(document, reading)
                elif document in self._troubles and self._troubles[document] == reading:
                    continue
                elif is_second:
                    self._believe(document, reading)
                else:
                    self._look_later()

        def work(_: Task) -> dict[Document, Reading]:
            return {document: _read(path) for document, path in paths.items()}

        if paths:
            self._workspace.runner.submit(Task("outside", work, done, self._workspace.complain))

    def _believe(self, document: Document, reading: Reading) -> None:
        workspace = self._workspace
        if isinstance(reading, Source):
            self._take(document, reading)
            return
        self._troubles[document] = reading
        if reading:
            workspace.noticed.emit(f"{reading}; Ringside keeps the text that it had", Tone.ERROR)
            return
        workspace.noticed.emit(f"{document.file} has been deleted or moved.", Tone.NEWS)
        if document in workspace.documents.tabs:
            document.theirs, document.is_missing = None, True
            self._announce(document)

    def _take(self, document: Document, source: Source) -> None:
        workspace = self._workspace
        self._troubles.pop(document, None)
        if digest(source) == document.base:
            if document.theirs or document.is_missing:  # It is back as it was.
                document.theirs, document.is_missing = None, False
                self._announce(document)
        elif not document.is_edited or document.text == source.text:
            document.reload(source)
            workspace.take_up(document)
            workspace.noticed.emit(f"Reloaded {document.file}, which another program changed.", Tone.NEWS)
        elif source != document.theirs:
            document.note(source)
            document.theirs, document.is_missing = source, False
            self._announce(document)
            if document is not workspace.documents.current:
                workspace.noticed.emit(
                    f"Another program has changed {document.file}; see its tab.", Tone.NEWS
                )

    def _announce(self, document: Document) -> None:
        document.changed.emit()
        self._workspace.edited.emit()


def _read(path: Path) -> Reading:
    try:
        return read_source(path)
    except RingsideError as error:
        return None if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError) else str(error)
