"""In a corner of the arena: that a branch is on show, or that the match differs from its ghost."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, button, label, row, tip


class Banner(Panel):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        self.words = label()
        self.difference, self.leave = button(actions["difference"]), button(actions["leave_branch"])
        super().__init__(row(self.words, self.difference, self.leave, margins=(UNIT, 0, 0, 0), spacing=0))
        self._workspace = workspace
        self.setObjectName("tools")
        self.words.setFont(text_font(SMALL_SIZE + 1))
        self.words.setMinimumSize(1, self.leave.sizeHint().height())
        self.words.setContentsMargins(0, 0, UNIT // 2, 0)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        stage = workspace.stage
        for signal in (workspace.branches.changed, stage.ghost_changed, stage.replay_changed):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        stage, branch = self._workspace.stage, self._workspace.branches.current
        if stage.ghost and not stage.compared:
            return  # It says what it did until the comparison is in.
        parts = [f"Branch {branch.where.lower()}"] if branch else []
        if stage.ghost and stage.difference is None:
            parts.append("no difference" if branch else f"Same as {stage.ghost.title}")
        elif stage.ghost and stage.replay and stage.difference is not None and not branch:
            turn = stage.frame_at(min(stage.difference, len(stage.replay) - 1))["turn"]
            parts.append(f"Differs from {stage.replay.game.turn_word} {turn:,} on")
        self.words.setText(": ".join(parts))
        self.words.setToolTip(
            tip(branch.what if branch else f"The ghost is {stage.ghost.title}" if stage.ghost else "")
        )
        self.difference.setVisible(stage.difference is not None)
        self.leave.setVisible(branch is not None)
        self.setVisible(bool(parts))
