"""The summary of the replay on show. It is worked out only while somebody looks at it."""

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.replay.summary import Summary, summarise
from simcore.replay.table import Replay
from workbench.gui.state.stage import Stage
from workbench.gui.state.tasks import Runner, Task


class Recap:
    changed = Signal()

    def __init__(self, stage: Stage, runner: Runner) -> None:
        self.summary: Summary | None = None
        self.trouble = ""
        self._stage, self._runner = stage, runner
        self._is_wanted = False
        self._asked: Replay | None = None
        stage.replay_changed.connect(self._follow)

    def want(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._follow()

    def _follow(self) -> None:
        replay = self._stage.replay
        if replay is None or replay is self._asked:
            return
        self._asked = replay if self._is_wanted else None
        self._show(None)

        def done(found: Summary | RingsideError) -> None:
            if replay is self._asked:
                self._show(found)

        if self._is_wanted:
            self._runner.submit(Task("summary", lambda _: summarise(replay), done, done))

    def _show(self, found: Summary | RingsideError | None) -> None:
        self.summary = found if isinstance(found, Summary) else None
        self.trouble = str(found) if isinstance(found, RingsideError) else ""
        self.changed.emit()
