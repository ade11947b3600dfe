"""What to do when another program changes the file of a bot or a scenario."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from simcore.errors import RingsideError
from simcore.lang.source import Source
from workbench.gui.state.documents import Document
from workbench.gui.state.scenario_file import ScenarioFile
from workbench.gui.state.tasks import Task
from workbench.gui.state.text_file import TextFile, digest
from workbench.gui.state.workspace import Tone, Workspace

Reading: TypeAlias = Source | str | None
"""A file's text; or why it cannot be read; or None where there is no file."""


def keep_mine(workspace: Workspace, document: TextFile) -> None:
    """The text stays unsaved, and Save will no longer ask."""
    if document.theirs:
        document.rest_on(document.theirs)
        document.changed.emit()
        workspace.edited.emit()


def take_theirs(workspace: Workspace, document: TextFile) -> None:
    if document.theirs:
        document.reload(document.theirs)
        _take_up(workspace, document)


def _take_up(workspace: Workspace, document: TextFile) -> None:
    if isinstance(document, Document):
        workspace.take_up(document)
    elif isinstance(document, ScenarioFile):
        workspace.scenarios.take_up(document)


class Lookout:
    """Compares the bots and scenarios in hand with their files."""

    def __init__(self, workspace: Workspace, look_later: Callable[[], None]) -> None:
        self._workspace, self._look_later = workspace, look_later
        self._troubles: dict[TextFile, Reading] = {}
        """What was last found in place of a file's text, so that it is told only once."""

    @property
    def paths(self) -> dict[TextFile, Path]:
        workspace, matchup = self._workspace, self._workspace.matchup
        documents = (*workspace.documents.tabs, *matchup.bots, matchup.scenario, *workspace.scenarios.unsaved)
        return {each: each.path for each in documents if each and each.path and not each.borrowed}

    def look(self, *, is_second: bool = False) -> None:
        """A file may be missing, empty or unreadable while it is saved, so that takes a second look."""
        paths = self.paths
        bases = {document: (path, document.base) for document, path in paths.items()}

        def done(readings: dict[TextFile, Reading]) -> None:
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

        def work(_: Task) -> dict[TextFile, Reading]:
            return {document: _read(document, path) for document, path in paths.items()}

        if paths:
            self._workspace.runner.submit(Task("outside", work, done, self._workspace.complain))

    def _believe(self, document: TextFile, reading: Reading) -> None:
        workspace = self._workspace
        if isinstance(reading, Source):
            self._take(document, reading)
            return
        self._troubles[document] = reading
        if reading:
            workspace.noticed.emit(f"{reading}; Ringside keeps the text that it had", Tone.ERROR)
            return
        workspace.noticed.emit(f"{document.file} has been deleted or moved.", Tone.NEWS)
        if document in workspace.documents.tabs or isinstance(document, ScenarioFile):
            document.theirs, document.is_missing = None, True
            self._announce(document)

    def _take(self, document: TextFile, source: Source) -> None:
        workspace = self._workspace
        self._troubles.pop(document, None)
        if digest(source) == document.base:
            if document.theirs or document.is_missing:  # It is back as it was.
                document.theirs, document.is_missing = None, False
                self._announce(document)
        elif not document.is_edited or document.text == source.text:
            document.reload(source)
            _take_up(workspace, document)
            workspace.noticed.emit(f"Reloaded {document.file}, which another program changed.", Tone.NEWS)
        elif source != document.theirs:
            document.note(source)
            document.theirs, document.is_missing = source, False
            self._announce(document)
            if document is not workspace.documents.current:
                where = "its tab" if isinstance(document, Document) else "the scenario editor"
                workspace.tell(f"Another program has changed {document.file}; see {where}.")

    def _announce(self, document: TextFile) -> None:
        document.changed.emit()
        self._workspace.edited.emit()


def _read(document: TextFile, path: Path) -> Reading:
    try:
        return document.read(path)
    except RingsideError as error:
        return None if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError) else str(error)
