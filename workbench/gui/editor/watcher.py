"""Hearing from the system that a bot's file has changed."""

import os

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from workbench.gui.state.outside import Lookout
from workbench.gui.state.workspace import Workspace

SETTLE_MS = 80
"""One save is several events."""
SECOND_LOOK_MS = 1000


class Watcher(QObject):
    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._system = QFileSystemWatcher(self)
        self._soon = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._later = QTimer(self, interval=SECOND_LOOK_MS, singleShot=True)
        self._lookout = Lookout(workspace, self._look_later)
        self._soon.timeout.connect(lambda: self._look(is_second=False))
        self._later.timeout.connect(lambda: self._look(is_second=True))
        self._system.fileChanged.connect(self._hear_of_file)
        self._system.directoryChanged.connect(self._look_soon)
        # The last comes when the window is activated, which covers drives that send no events.
        for signal in (workspace.documents.tabs_changed, workspace.matchup_changed, workspace.files_changed):
            signal.connect(self._look_soon)

    @property
    def is_busy(self) -> bool:
        return self._soon.isActive() or self._later.isActive()

    def _hear_of_file(self) -> None:
        self._later.stop()  # Whatever was odd about it has not lasted.
        self._soon.start()

    def _look_soon(self) -> None:
        if not self._soon.isActive():  # A busy folder must not put it off for ever.
            self._soon.start()

    def _look_later(self) -> None:
        if not self._later.isActive():
            self._later.start()

    def _look(self, *, is_second: bool) -> None:
        """A file that was renamed over is a new one to the system, which only its folder tells of."""
        if watched := [*self._system.files(), *self._system.directories()]:
            self._system.removePaths(watched)
        wanted = {str(each) for path in self._lookout.paths.values() for each in (path, path.parent)}
        if present := list(filter(os.path.exists, wanted)):
            self._system.addPaths(present)
        self._lookout.look(is_second=is_second)
