"""Text that the window has in hand, and how it stands to its file. Bots and scenarios are both such."""

import hashlib
import os
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.files import replacing
from simcore.lang.source import Source
from workbench.gui.state import history
from workbench.gui.state.history import Cause


def digest(source: Source) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


class TextFile(ABC):
    changed = Signal()
    """Its file, or whether it is saved."""
    rewritten = Signal()
    """Its text changed, but not in the editor."""

    def __init__(
        self, file: str, source: Source, path: Path | None = None, *, borrowed: bool = False
    ) -> None:
        self.file = file
        self.path = path
        """None until a new one or a copy is first saved."""
        self.saved = source
        self.base = digest(source)
        """Of the file as it was when the text in hand was last read or saved, even before a crash."""
        self.text = source.text
        self.borrowed = borrowed
        """Bundled, or out of a replay: editing it makes a copy."""
        self.theirs: Source | None = None
        """What another program wrote while there were unsaved changes, until the user chooses."""
        self.is_missing = False
        """Its file has gone, so the text in hand is all there is."""
        self.is_recovered = False
        """Its unsaved text is from before a crash, and the user has yet to take note."""

    @staticmethod
    @abstractmethod
    def read(path: Path) -> Source: ...

    @property
    def is_edited(self) -> bool:
        return self.text != self.saved.text

    @property
    def dirty(self) -> bool:
        return self.is_edited or self.is_missing

    @property
    def is_draft(self) -> bool:
        """A new one or a copy that was never saved."""
        return self.path is None and not self.borrowed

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

    def write(self, path: Path) -> None:
        """That becomes its file."""
        source = replace(self.saved, text=self.text)
        target = Path(os.path.realpath(path))
        history.keep_file(target)
        with replacing(path) as file:
            file.write(source.encode())
        history.keep(target, source.text, Cause.SAVED)
        self.path, self.file = target, path.name
        self.rest_on(source)

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite what another program wrote."""
        if self.borrowed or self.path is None:
            return False
        try:
            return digest(self.read(self.path)) != self.base
        except RingsideError as error:
            return not isinstance(error.__cause__, OSError)  # It is there, but no longer as text.
