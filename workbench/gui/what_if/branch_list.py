"""The branches that have been tried."""

from PySide6.QtCore import QModelIndex

from workbench.gui.library import Summary, SummaryList
from workbench.gui.look import Look
from workbench.gui.state.stage import Ghost
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Hint


class BranchList(SummaryList):
    """A click shows a branch, at the frame where it starts."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        branches = workspace.branches
        commands = {
            "Save it in Runs": branches.keep,
            "Lay it over the match on show": lambda branch: workspace.stage.overlay(
                Ghost(branch.replay, branch.what)
            ),
            "Forget it": branches.forget,
        }
        super().__init__(workspace, look, commands)
        self.clicked.connect(self._visit)
        self.activated.connect(self._visit)
        Hint(self, "Pause, then drag a unit or choose from What if.")
        branches.changed.connect(self._fill)
        workspace.stage.replay_changed.connect(self._fill)

    def _fill(self) -> None:
        branches = self._workspace.branches
        entries = [
            (each, Summary(each.what[:1].upper() + each.what[1:], each.replay.verdict, each.where, True))
            for each in branches.listed
        ]
        self.list_entries(entries, branches.current)

    def _visit(self, index: QModelIndex) -> None:
        self._workspace.branches.visit(self.entries[index.row()][0])
