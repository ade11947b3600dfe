"""A bot's history: its versions, how each differs from the text in the editor, and going back to one."""

from datetime import date

from PySide6.QtWidgets import QListWidget
from shiboken6 import isValid

from workbench.gui.editor.code import CodeEdit
from workbench.gui.editor.diff import Diff
from workbench.gui.editor.sheet import Sheet
from workbench.gui.look import Look
from workbench.gui.state import history
from workbench.gui.state.history import Cause, Version
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Tone, Workspace

_CAUSES = {
    Cause.SAVED: "Saved",
    Cause.FOUND: "As it was on disk",
    Cause.OUTSIDE: "Saved by another program",
    Cause.UNSAVED: "Unsaved, and given up",
}


def _when(version: Version) -> str:
    try:
        time = version.time.astimezone()
    except (OverflowError, OSError, ValueError):  # The clock that stamped it was far out.
        time = version.time
    day = "Today" if time.date() == date.today() else f"{time.day} {time:%b %Y}"
    return f"{day}, {time:%H:%M:%S}"


class History(Sheet):
    def __init__(self, code: CodeEdit, workspace: Workspace, look: Look) -> None:
        listing, diff = QListWidget(), Diff(workspace, look)
        super().__init__(code, f"History of {code.bot.file}", diff, listing)
        self.list, self.diff = listing, diff
        self._code, self._workspace = code, workspace
        self._versions: list[Version] = []
        self.add_button("Close")
        self.restore = self.add_button("Restore", self._restore, default=True)
        self.restore.setEnabled(False)
        self.list.currentRowChanged.connect(self._compare)
        if path := code.bot.path:
            workspace.runner.submit(
                Task("history", lambda _: history.versions(path), self._fill, workspace.complain)
            )
        else:
            self._fill(([], 0))

    def _fill(self, found: tuple[list[Version], int]) -> None:
        if not isValid(self):  # It was closed at once.
            return
        self._versions, unread = found
        notes = ["Restoring brings back the green lines and removes the red."] * bool(self._versions)
        self.note.setText(" ".join([*notes, *[f"{unread} more cannot be read."] * bool(unread)]))
        self.diff.setPlaceholderText(
            "" if self._versions else "No versions yet. Each save (Ctrl+S) adds one."
        )
        self.list.addItems([f"{_when(each)}\n{_CAUSES[each.cause]}" for each in self._versions])
        different = (row for row, each in enumerate(self._versions) if each.text != self._code.text)
        self.list.setCurrentRow(next(different, 0))

    def _compare(self, row: int) -> None:
        text = self._versions[row].text
        self.restore.setEnabled(text != self._code.text)
        self.diff.compare(self._code.text, text, "The same as the text in the editor.")

    def _restore(self) -> None:
        version = self._versions[self.list.currentRow()]
        bot = self._code.bot
        if bot.path and bot.is_edited:  # Undo ends with the tab.
            history.keep(bot.path, bot.text, Cause.UNSAVED)
        self._code.become(version.text)
        self._code.setFocus()
        self._workspace.noticed.emit(
            f"Restored the version of {_when(version)}. Undo takes it back.", Tone.NEWS
        )
