"""The live verdict: the score of the bot in the editor, worked out in the background after each edit."""

import os
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED
from simcore.lab import limits
from simcore.lab.field import Field
from simcore.lab.series import Series
from simcore.lang.bot import Bot
from workbench.gui.state.documents import Document
from workbench.gui.state.field import Subject
from workbench.gui.state.tasks import Task

if TYPE_CHECKING:
    from simcore.lab.scoring import Score
    from simcore.lab.trial import Trial
    from workbench.gui.state.lab import Lab
    from workbench.gui.state.workspace import Workspace

PAUSE = 0.2
"""Seconds. The edit's own match comes first, and steady typing starts nothing."""
MARGIN, LONGEST_SECONDS = 0.5, 5
"""It stops at whichever comes first; or at as many matches as `score` plays."""
LONGEST_IF_SLOW = 30
"""Such a game plays only some hundred matches a second."""
LARGEST_CHUNK = 256
"""Small, so that a new edit need not wait."""
TRIALS_KEPT = 4


class Reading(NamedTuple):
    document: Document
    bot: Bot
    field: Field
    score: "Score"
    worst: tuple[tuple[int, int], ...]
    """For each opponent, the side and seed of a match to watch."""


class Verdict:
    changed = Signal()

    def __init__(self, workspace: "Workspace", lab: "Lab") -> None:
        self._workspace, self._lab = workspace, lab
        self.reading: Reading | None = None
        self.is_current = self.is_running = False
        self.trouble: str | None = None
        self._asked: tuple[Document, Subject] | None = None
        self._task: Task | None = None
        self._trials: dict[tuple[str, Field], Trial] = {}
        """Only the one task at a time touches these."""
        for signal in (
            workspace.edited,
            workspace.documents.tabs_changed,
            workspace.matchup_changed,
            lab.field.changed,
        ):
            signal.connect(self._follow)
        workspace.files_changed.connect(self._follow_files)

    @property
    def is_on(self) -> bool:
        return self._workspace.settings.live_verdict

    def toggle(self) -> None:
        self._workspace.settings.live_verdict = not self.is_on
        self._lab.field.changed.emit()
        self.changed.emit()

    def _follow_files(self) -> None:
        if self._workspace.settings.fields.get(self._lab.field.game.name):  # An opponent may have been saved.
            self._asked = None
        self._follow()

    def _follow(self) -> None:
        document = self._workspace.documents.current if self.is_on else None
        asked = (document, self._lab.field.subject(document)) if document else None
        if asked == self._asked:
            return
        if self._task:
            self._task.stop.set()
        self._asked, self._task, self.trouble = asked, None, None
        self.is_current, self.is_running = False, asked is not None
        if self.reading and self.reading.document is not document:
            self.reading = None
        if asked:
            work = partial(self._play, *asked)
            task = self._task = Task(
                "verdict", work, lambda _: self._end(task), lambda why: self._end(task, why), delay=PAUSE
            )
            self._lab.submit(asked[1].game, task)
        self.changed.emit()

    def _play(self, document: Document, subject: Subject, task: Task) -> None:
        from simcore.lab.bench import Bench  # These load numba.
        from simcore.lab.scoring import scores

        self._lab.prepare_for(subject, task)
        bot, saved, field = subject.bot(), subject.saved_bot(), subject.field()
        old, new = self._trial(saved, field) if saved else None, self._trial(bot, field)
        spare, began = max((os.cpu_count() or 1) - 1, 1), time.monotonic()
        has_shown, longest = False, LONGEST_IF_SLOW if bot.game.is_slow else LONGEST_SECONDS

        def progress(done: int, total: int) -> None:
            task.check()
            if has_shown and time.monotonic() - began > longest:
                raise TimeoutError

        with suppress(TimeoutError), Bench(spare, progress=progress, largest_chunk=LARGEST_CHUNK) as bench:
            for score in scores(bench, new, old, MARGIN, field.rounds_in(limits.SCORE_MATCHES)):
                worst = tuple(map(new.worst_match, range(len(field.opponents))))
                task.on_interface(partial(self._show, Reading(document, bot, field, score, worst)))
                has_shown = True

    def _trial(self, bot: Bot, field: Field) -> "Trial":
        """The saved bot's results serve every edit, and an undo finds its own again."""
        from simcore.lab.trial import Trial

        key = bot.text, field
        trial = self._trials.pop(key) if key in self._trials else Trial(bot, field, Series(DEFAULT_SEED))
        self._trials[key] = trial
        self._trials = dict(list(self._trials.items())[-TRIALS_KEPT:])
        return trial

    def _show(self, reading: Reading) -> None:
        self.reading, self.is_current = reading, True
        self.changed.emit()

    def _end(self, task: Task, trouble: RingsideError | None = None) -> None:
        if task is self._task:
            self.is_running, self.trouble = False, str(trouble) if trouble else None
            self.changed.emit()
