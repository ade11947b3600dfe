"""The coach: the analysis of the match on show, which stays at hand on that match's branches."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.game import Game
from simcore.lab.coach.report import Analysis, Mistake, first_loser, why_not_analysed
from simcore.replay.queries import unit_called
from simcore.replay.table import Replay
from workbench.gui.state.branches import Branch
from workbench.gui.state.playing import Order
from workbench.gui.state.tasks import Cancelled, Task
from workbench.gui.state.workspace import Workspace

EFFORTS = {"Quick": 0.2, "Normal": 1.0, "Thorough": 4.0, "Deep": 16.0}
MOST_STUDIES = 30


@dataclass(eq=False)
class Study:
    """One analysis, as far as it has come."""

    replay: Replay
    branch: Branch | None
    """Where the replay is not the matchup's own."""
    order: Order
    unit: int
    effort: float
    found: Analysis | None = None
    trouble: str | None = None
    selected: Mistake | None = None

    @property
    def is_finished(self) -> bool:
        return self.found is not None and self.found.progress == 1

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.found.mistakes if self.found else ()


class Coach:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._stage, self._branches = workspace, workspace.stage, workspace.branches
        self._kernels = workspace.search_kernels
        self.effort = EFFORTS["Normal"]
        self.study: Study | None = None
        """Of the replay on show, or else of the nearest that it branches from."""
        self._studies: list[Study] = []
        self._wished: str | None = None
        """The unit that the user chose, which holds for later matches too."""
        self._task: Task | None = None
        self._stage.replay_changed.connect(self._follow)
        self._kernels.changed.connect(self.changed)
        for kernels in (workspace.kernels, self._kernels):
            kernels.failed.connect(self._give_up)

    @property
    def replay(self) -> Replay | None:
        """The one that the coach speaks of."""
        return self.study.replay if self.study else self._stage.replay

    @property
    def unit(self) -> int:
        if self.study:
            return self.study.unit
        return self._unit_in(self._stage.replay) if self._stage.replay else 0

    @property
    def refusal(self) -> str | None:
        """Why the replay on show cannot be analysed."""
        return why_not_analysed(self._stage.replay) if self._stage.replay else None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    @property
    def is_away(self) -> bool:
        """Whether a branch of the analysed match is on show."""
        return self.study is not None and self.study.replay is not self._stage.replay

    @property
    def waiting(self) -> str | None:
        """What must finish before the analysis can start."""
        return self._kernels.activity.get(self.study.replay.game) if self.study and self._task else None

    def analyse(self) -> None:
        """The replay on show, unless that is done or under way."""
        replay, study = self._stage.replay, self.study
        is_in_hand = study and not self.is_away and (study.is_finished or self.is_running)
        if replay and not is_in_hand and not self.refusal:
            self._start(replay, self._branches.current)

    def choose_unit(self, unit: int) -> None:
        if self.replay:
            self._wished = self.replay.roster[unit].name
            self._start_again()

    def choose_effort(self, effort: float) -> None:
        self.effort = effort
        self._start_again()

    def cancel(self) -> None:
        """What has been found so far stays."""
        if self._task:
            self._task.abandon()

    def select(self, mistake: Mistake) -> None:
        """Show that decision in the analysed match, and its line."""
        if self._go_to(mistake) and mistake.line:
            self._workspace.debugger.reveal(mistake.line)

    def select_next(self) -> None:
        if (study := self.study) and study.mistakes:
            place = study.mistakes.index(study.selected) + 1 if study.selected else 0
            self.select(study.mistakes[place % len(study.mistakes)])

    def play_better(self, mistake: Mistake | None = None) -> None:
        """As a branch. By default, for the selected decision or else the costliest."""
        study = self.study
        assert study is not None
        mistake = mistake or study.selected or study.mistakes[0]
        if self._go_to(mistake):
            self._stage.playhead.stop_at(mistake.frame - 1)
            title = f"{mistake.advice} instead of {mistake.command}"
            self._branches.with_orders(self._stage.selected, mistake.orders, title)

    def _go_to(self, mistake: Mistake) -> bool:
        """Returns whether the analysed match could be shown."""
        study = self.study
        assert study is not None
        if self.is_away and study.branch:
            self._branches.show(study.branch)
        elif self.is_away:
            self._workspace.return_to_match()
        if study.replay is not self._stage.replay:
            return False
        study.selected = mistake
        self._stage.select(unit_called(study.replay.roster, mistake.unit or study.unit))
        self._stage.playhead.stop_at(mistake.frame)
        self.changed.emit()
        return True

    def _unit_in(self, replay: Replay) -> int:
        names = [unit.name for unit in replay.roster]
        return names.index(self._wished) if self._wished in names else first_loser(replay)

    def _start_again(self) -> None:
        if (study := self.study) is None:
            self.analyse()
        elif (study.unit, study.effort) != (self._unit_in(study.replay), self.effort):
            self._start(study.replay, study.branch)

    def _start(self, replay: Replay, branch: Branch | None) -> None:
        workspace = self._workspace
        self.cancel()
        study = self.study = Study(
            replay, branch, workspace.matchup.order, self._unit_in(replay), self.effort
        )
        self._studies = [study, *(each for each in self._studies if each.replay is not replay)][:MOST_STUDIES]

        def show(found: Analysis) -> None:
            study.found = found
            self.changed.emit()

        def work(task: Task) -> None:
            from simcore.lab.coach.analysing import analyses  # It loads numba.

            steps = analyses(
                replay, study.unit, effort=study.effort, heartbeat=lambda: task.check(task.fraction)
            )
            with closing(steps):
                for found in steps:
                    task.check(found.progress)
                    task.on_interface(partial(show, found))

        def end(error: RingsideError | None) -> None:
            if task is self._task:
                self._task = None
                study.trouble = None if error is None or isinstance(error, Cancelled) else str(error)
                self.changed.emit()

        def release() -> None:
            if task is self._task:
                workspace.runner.submit(task)

        task = self._task = Task("coach", work, end, end, "Analysing")
        workspace.kernels.once_loaded(replay.game, lambda: self._kernels.once_loaded(replay.game, release))
        self.changed.emit()

    def _follow(self) -> None:
        """After an edit there is no way back to the analysed match, so its study goes."""
        order = self._workspace.matchup.order
        kept = {each.replay: each for each in self._studies if each.order == order}
        study = next((kept[replay] for replay in self._branches.lineage() if replay in kept), None)
        if study is not self.study:
            self.cancel()
        self.study, self._studies = study, list(kept.values())
        self.changed.emit()

    def _give_up(self, game: Game, error: RingsideError) -> None:
        if self._task and self.study and self.study.replay.game is game:
            self._task.abandon(error)
