"""The planner's searches around the playhead, made again in the background."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.replay import names
from simcore.replay.supplied import is_planned
from workbench.gui.state.tasks import Task

if TYPE_CHECKING:
    from simcore.debug.thoughts import Thought
    from workbench.gui.state.workspace import Workspace

FUTURES, MOST_KEPT = 80, 64
DECISIONS_AHEAD = 4
"""They are searched during playback, so that each is ready when it comes."""


class Plan(NamedTuple):
    """A decision that was handed to the planner."""

    frame: int
    unit: int


class Thoughts:
    changed = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage = workspace, workspace.stage
        self.planners: list[int] = []
        """The units of the replay on show whose programs can PLAN."""
        self._known: dict[Plan, Thought | RingsideError] = {}
        self._running: tuple[Plan, Task] | None = None
        self._stage.replay_changed.connect(self._forget)
        workspace.debugger.changed.connect(self._begin)
        for signal in (self._stage.playhead.frame_changed, self._stage.selection_changed):
            signal.connect(self._follow)

    @property
    def plan(self) -> Plan | None:
        """In force at the playhead: the selected unit's if it is a planner, or else another's."""
        return self._in_force(self._stage.playhead.frame)

    @property
    def current(self) -> "Thought | RingsideError | None":
        """None until that plan's search is done."""
        plan = self.plan
        return self._known.get(plan) if plan else None

    def _in_force(self, number: int) -> Plan | None:
        replay, selected = self._stage.replay, self._stage.selected
        alone = selected in self.planners and not self._stage.turns
        if not self.planners or not replay or not replay.game.search:
            return None
        for unit in [selected] if alone else self.planners:
            for frame in range(number, max(number - replay.game.search.held, 0), -1):
                if is_planned(self._stage.frame_at(frame).get(names.orders(replay.roster[unit]))):
                    return Plan(frame, unit)
        return None

    def _wanted(self) -> list[Plan]:
        replay, playhead = self._stage.replay, self._stage.playhead
        if not self.planners or not replay or not replay.game.search:
            return []
        frames = range(playhead.frame, len(replay), replay.game.search.held)
        return list(filter(None, map(self._in_force, islice(frames, 1 + DECISIONS_AHEAD * playhead.playing))))

    def _forget(self) -> None:
        self.planners, self._known = [], {}
        self._follow()

    def _begin(self) -> None:
        if explainer := self._workspace.debugger.explainer:
            self.planners = explainer.planning_units
            self._follow()
            self.changed.emit()

    def _follow(self) -> None:
        wanted = [plan for plan in self._wanted() if plan not in self._known]
        if self._running and self._running[0] not in wanted:
            self._running[1].stop.set()
            self._running = None
        if wanted and not self._running:
            self._search(wanted[0])

    def _search(self, plan: Plan) -> None:
        workspace, explainer = self._workspace, self._workspace.debugger.explainer
        if explainer is None:
            return
        before, after = self._stage.frame_at(plan.frame - 1), self._stage.frame_at(plan.frame)

        def work(task: Task) -> "Thought":
            from simcore.debug.thoughts import thought_behind  # It loads numba.

            workspace.search_kernels.wait_for(explainer.course.lineup.game, task)
            return thought_behind(explainer.course, *plan, before, after, FUTURES, task.check)

        def finish(outcome: "Thought | RingsideError") -> None:
            if self._running and self._running[1] is task:
                self._running = None
                self._known = dict([*self._known.items(), (plan, outcome)][-MOST_KEPT:])
                self._follow()
                if plan == self.plan:
                    self.changed.emit()

        task = Task("thought", work, finish, finish)
        self._running = plan, task
        workspace.runner.submit(task)
