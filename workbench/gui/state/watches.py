"""The expressions that the user watches, with their values for the selected unit's crew."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from simcore.errors import RingsideError
from simcore.replay.course import course_of, why_not_played
from simcore.replay.table import Replay
from workbench.gui.state.channels import chosen, watch_key
from workbench.gui.state.settings import Watch
from workbench.gui.state.tasks import Cancelled, Task

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace

MOST_WATCHES = 16
Values: TypeAlias = NDArray[np.float64] | str
"""One for each frame, or why there are none."""


class Watches:
    changed = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage = workspace, workspace.stage
        self.values: dict[str, Values] = {}
        """Those of the replay before stay until the new ones are known."""
        self._subject: tuple[Replay | None, tuple[int, ...]] = (None, ())
        """The replay and units that `values` are of."""
        self._stage.replay_changed.connect(self._work_out)
        self._stage.selection_changed.connect(self._work_out)

    @property
    def listed(self) -> list[Watch]:
        """The list is the settings' own."""
        replay = self._stage.replay
        return self._workspace.settings.watches.setdefault(replay.game.name, []) if replay else []

    @property
    def current(self) -> dict[str, NDArray[np.float64]]:
        """The values that are of the replay on show."""
        is_current = self._subject == (self._stage.replay, self._stage.crew_of(self._stage.selected))
        return {text: each for text, each in self.values.items() if is_current and not isinstance(each, str)}

    def add(self, expression: str, instead_of: Watch | None = None) -> None:
        """One that replaces another keeps its place, breakpoint and plot."""
        expression = " ".join(expression.split())
        if not expression or any(each.expression == expression for each in self.listed):
            return
        if instead_of and instead_of in self.listed and (replay := self._stage.replay):
            self.listed[self.listed.index(instead_of)] = Watch(expression, instead_of.breaks)
            keys, old = chosen(self._workspace.settings, replay.game), watch_key(instead_of.expression)
            keys[:] = [watch_key(expression) if key == old else key for key in keys]
        elif len(self.listed) < MOST_WATCHES:
            self.listed.append(Watch(expression))
        else:
            raise RingsideError(f"there is room for {MOST_WATCHES} watches; remove one first")
        self._work_out()

    def remove(self, watch: Watch) -> None:
        self.listed.remove(watch)
        self.changed.emit()

    def set_breaks(self, watch: Watch, breaks: bool) -> None:
        watch.breaks = breaks
        self.changed.emit()

    def _work_out(self) -> None:
        replay, units = subject = self._stage.replay, self._stage.crew_of(self._stage.selected)
        known = self.values if subject == self._subject else {}
        wanted = [each.expression for each in self.listed]

        def done(values: dict[str, Values]) -> None:
            self.values, self._subject = values, subject
            self.changed.emit()

        def failed(error: RingsideError) -> None:
            done({text: known.get(text, str(error)) for text in wanted})
            self._subject = (None, ()) if isinstance(error, Cancelled) else subject

        if replay is None or not wanted or why_not_played(replay):
            done(dict.fromkeys(wanted, "needs the bots' programs"))
            return
        self.changed.emit()
        task = Task(
            "watches", lambda task: _evaluate(replay, units, wanted, known, task), done, failed, "Watching"
        )
        self._workspace.kernels.once_loaded(replay.game, lambda: self._workspace.runner.submit(task))


def _evaluate(
    replay: Replay, units: tuple[int, ...], wanted: list[str], known: dict[str, Values], task: Task
) -> dict[str, Values]:
    from simcore.debug.watches import watched  # It loads numba.

    course, values = course_of(replay), dict(known)
    for expression in wanted:
        try:
            if expression not in values:
                values[expression] = watched(replay, course, expression, units, task.check)
        except Cancelled:
            raise
        except RingsideError as error:
            values[expression] = str(error)
    return {expression: values[expression] for expression in wanted}
