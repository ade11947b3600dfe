"""Which match reaches the stage: the latest that was asked for, or else why it has not."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from simcore.errors import RingsideError
from simcore.game import Game
from simcore.replay.table import Replay
from workbench.gui.state import playing
from workbench.gui.state.main_match import Main
from workbench.gui.state.stage import Ghost
from workbench.gui.state.tasks import Cancelled, Task

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace


class Showing:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage = workspace, workspace.stage
        self.stale: str | None = None
        self.is_awaited = False
        """Whether the latest request has yet to be answered."""
        self._requests = 0
        self._rewind_due = True
        self._main: Main | None = None
        self._editing = False
        """Whether the match on show came of an edit."""
        workspace.kernels.failed.connect(self._give_up)

    def rewind_next(self) -> None:
        """The matchup's next match is to be watched from its start."""
        self._rewind_due = True

    def end_edits(self) -> None:
        """The next edit's ghost is the match on show."""
        self._editing = False

    def play(
        self, *, delay: float = 0.0, keep: bool = False, compare: bool = False, edited: bool = False
    ) -> None:
        """The matchup's own match. With `compare`, the one before it becomes the ghost."""
        workspace, order = self._workspace, self._workspace.matchup.order
        workspace.branches.step_off()

        def done(replay: Replay) -> None:
            main = self._main if compare else None
            self._present(Main(replay, main and main.ghost_for(replay, edited, self._editing), order))
            self._editing = edited

        def failed(error: RingsideError) -> None:
            if keep and not isinstance(error, playing.NotPlayable | Cancelled):
                self.play(compare=compare)  # It can still be watched.
            else:
                self.set_stale(str(error))

        work = partial(playing.play, order, workspace.search_kernels, keep=keep)
        self.request(work, done, failed, delay=delay, keep=keep)

    def request(
        self,
        work: Callable[[Task], Replay],
        done: Callable[[Replay], None],
        failed: Callable[[RingsideError], None],
        *,
        delay: float = 0.0,
        keep: bool = False,
    ) -> None:
        """Play a match for the stage. Only the latest is heard of, but one to `keep` is never dropped."""
        workspace, request = self._workspace, self._new_request()
        self.is_awaited = True

        def finish(outcome: Replay | RingsideError) -> None:
            if keep:
                if isinstance(outcome, RingsideError):
                    workspace.complain(outcome)
                workspace.files_changed.emit()
            if request == self._requests:
                self.is_awaited = False
                if isinstance(outcome, RingsideError):
                    failed(outcome)
                else:
                    done(outcome)

        task = Task(f"run {request}" if keep else "match", work, finish, finish, "Playing", delay)
        workspace.kernels.once_loaded(workspace.matchup.game, partial(workspace.runner.submit, task))

    def show_now(self, replay: Replay, ghost: Ghost | None, *, rewind: bool = False) -> None:
        """In place of whatever has been requested."""
        self._new_request()
        self._stage.show(replay, rewind=rewind, ghost=ghost)
        self.set_stale(None)

    def show_recording(self, replay: Replay) -> None:
        """As the matchup's own match, unless it is a branch."""
        self._rewind_due, self._editing = True, False
        self._present(Main(replay, None, self._workspace.matchup.order))
        if replay.header.changes:
            self._main = None
            self._workspace.branches.adopt(replay)

    def show_main(self) -> None:
        """The matchup's own match, played again if the bots have been edited since."""
        if self._main and self._main.order == self._workspace.matchup.order:
            self._present(self._main)
        else:
            self.play(compare=True, edited=True)

    def set_stale(self, stale: str | None) -> None:
        self.stale = stale
        self._workspace.status_changed.emit()

    def _new_request(self) -> int:
        self._requests, self.is_awaited = self._requests + 1, False
        return self._requests

    def _present(self, main: Main) -> None:
        rewind, self._rewind_due, self._main = self._rewind_due, False, main
        self._workspace.branches.step_off()
        self.show_now(main.replay, main.ghost, rewind=rewind)
        if rewind:
            self._stage.playhead.play()

    def _give_up(self, game: Game, error: RingsideError) -> None:
        if game is self._workspace.matchup.game and self.is_awaited:
            self.is_awaited = False
            self.set_stale(f"{error}; Run starts again")
