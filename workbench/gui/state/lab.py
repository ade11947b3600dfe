"""The Lab: experiments on the bot in the editor, and what they have found."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, Game, Setup
from simcore.lab import limits
from simcore.lab.series import Series
from simcore.lang.bot import Bot
from simcore.lang.dials import dials_of, turned
from simcore.replay.header import Entrant
from workbench.gui.state.documents import Document
from workbench.gui.state.field import FieldChoice, Subject, bot_at
from workbench.gui.state.kernels import Kernels
from workbench.gui.state.matchup import matchup_of
from workbench.gui.state.tasks import Task
from workbench.gui.state.verdict import Verdict
from workbench.warm_up import Part

if TYPE_CHECKING:  # These load numba, which the window does not wait for.
    from simcore.lab.bench import Bench
    from simcore.lab.scoring import Comparison
    from simcore.lab.standings import Result
    from simcore.lab.tournament import Bout, Tournament
    from simcore.lab.trial import Trial
    from simcore.lab.tuning import Tuning
    from simcore.lab.worth import Worth
    from workbench.gui.state.workspace import Workspace

MOST_LISTED = 200
COUNT_SECONDS = 0.25
Found = TypeVar("Found")
Steps: TypeAlias = "Callable[[Bench, Subject], Iterable[Found]]"


class Experiment(Generic[Found]):
    """One kind of experiment, and its latest result. That stays until the next has one."""

    changed = Signal()
    counted = Signal()

    def __init__(
        self, workspace: "Workspace", lab: "Lab", name: str, *, label: str = "", stored: bool = True
    ) -> None:
        self._workspace, self._lab, self._name, self._label, self._stored = (
            workspace,
            lab,
            name,
            label,
            stored,
        )
        self.found: Found | None = None
        self.document: Document | None = None
        self.subject: Subject | None = None
        """What `found` is about, as is `document`."""
        self.is_finished = False
        self.played = 0
        """The matches of the run in hand."""
        self._task: Task | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self, steps: "Steps[Found]") -> None:
        if (document := self._workspace.documents.current) is None:
            raise RingsideError("open a bot first: the Lab measures the one in the editor")
        self._workspace.trying.emit()
        self.run(steps, document, self._lab.field.subject(document), self._workspace.settings.scheduler)

    def run(self, steps: "Steps[Found]", document: Document, subject: Subject, scheduler: str = "") -> None:
        workspace = self._workspace

        def show(found: Found) -> None:
            self.found, self.document, self.subject, self.is_finished = found, document, subject, False
            self.changed.emit()

        def count(done: int) -> None:
            self.played = done
            self.counted.emit()

        def work(task: Task) -> str | None:
            from simcore.lab.bench import Bench

            due = time.monotonic() + COUNT_SECONDS

            def progress(done: int, total: int) -> None:
                nonlocal due
                task.check(done / total if total else None)
                if time.monotonic() >= due:
                    due = time.monotonic() + COUNT_SECONDS
                    task.on_interface(partial(count, done))

            self._lab.prepare_for(subject, task)
            with Bench(None, scheduler or None, self._stored, progress) as bench:
                for found in steps(bench, subject):
                    task.on_interface(partial(show, found))
            return bench.trouble

        def end(trouble: RingsideError | str | None) -> None:
            if task is self._task:
                self._task = None
                self.is_finished |= not isinstance(trouble, RingsideError)
                if trouble:
                    workspace.complain(RingsideError(trouble) if isinstance(trouble, str) else trouble)
                self.changed.emit()

        self.played = 0
        task = self._task = Task(f"lab {self._name}", work, end, end, self._label)
        self._lab.submit(subject.game, task)
        self.changed.emit()

    def stop(self) -> None:
        if self._task:
            self._task.abandon()

    def clear(self) -> None:
        self.stop()
        self.found = self.document = self.subject = None
        self.changed.emit()


class Lab:
    watching = Signal()
    """One of its matches is about to be shown."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.kernels, self.field = Kernels(workspace.runner, Part.BATCH), FieldChoice(workspace)
        self.verdict = Verdict(workspace, self)
        new = partial(Experiment, workspace, self)
        self.tournament: Experiment[Tournament] = new("tournament", label="Playing the tournament")
        self.bouts: Experiment[list[Bout]] = new("bouts")
        self.comparison: Experiment[Comparison] = new("comparison", label="Comparing")
        self.worth: Experiment[Worth] = new("worth", label="Weighing the lines")
        self.tuning: Experiment[Tuning] = new("tuning", label="Tuning", stored=False)
        self._held: list[tuple[Game, Task]] = []
        for kernels in (workspace.kernels, self.kernels):
            kernels.failed.connect(self._give_up)

    def submit(self, game: Game, task: Task) -> None:
        """Once the game is ready; and first for single matches, which a newcomer is waiting for."""

        def release() -> None:
            if (game, task) in self._held:
                self._held.remove((game, task))
                if not task.stop.is_set():
                    self._workspace.runner.submit(task)

        self._held.append((game, task))
        self._workspace.kernels.once_loaded(game, lambda: self.kernels.once_loaded(game, release))

    def prepare_for(self, subject: Subject, task: Task) -> None:
        """On the task's thread."""
        if any(bot.program.plans for bot in (subject.bot(), *subject.field().opponents)):
            self._workspace.search_kernels.wait_for(subject.game, task)

    def play_tournament(self, rounds: int, *, gauntlet: bool) -> None:
        def steps(bench: "Bench", subject: Subject) -> "Iterator[Tournament]":
            from simcore.lab.tournament import Draw

            bot = subject.bot()
            others = (each for each in subject.field().opponents if each.text != bot.text)
            yield Draw((bot, *others), subject.setup, DEFAULT_SEED, rounds, gauntlet).play(bench)

        self.tournament.start(steps)

    def list_bouts(self, bot: int, opponent: int | None, result: "Result | None", *, longest: bool) -> None:
        """They are the tournament's, whatever is in the editor by now."""
        table, document, subject = self.tournament.found, self.tournament.document, self.tournament.subject
        if table and document and subject:
            listing = partial(table.draw.bouts, bot=bot, opponent=opponent, result=result, longest=longest)
            self.bouts.clear()
            self.bouts.run(lambda bench, _: [listing(bench, limit=MOST_LISTED)], document, subject)

    def compare(self, old: Path | None) -> None:
        """With that file, or else with the bot's last save."""

        def steps(bench: "Bench", subject: Subject) -> "Iterable[Comparison]":
            from simcore.lab.scoring import comparisons
            from simcore.lab.trial import scaled

            new, before = _trial(subject), bot_at(old, subject.game) if old else subject.saved_bot()
            if before is None:
                raise RingsideError(
                    "there is no other save of this bot to compare with; edit it, or choose another bot"
                )
            theirs = _trial(subject, before)
            return comparisons(bench, new, theirs, scaled(limits.COMPARE_MATCHES, new, theirs))

        self.comparison.start(steps)

    def weigh(self) -> None:
        def steps(bench: "Bench", subject: Subject) -> "Iterable[Worth]":
            from simcore.lab.trial import scaled
            from simcore.lab.worth import worths

            trial = _trial(subject)
            return worths(bench, trial, scaled(limits.WORTH_MATCHES, trial))

        self.worth.start(steps)
        self._workspace.tell(
            "Beside each line: how the score changes without it. Green lines help; red ones harm."
        )

    def tune(self, matches: int) -> None:
        def steps(bench: "Bench", subject: Subject) -> "Iterable[Tuning]":
            from simcore.lab.tuning import Tuner

            return Tuner(bench, subject.bot(), subject.field(), DEFAULT_SEED, matches).steps()

        self.tuning.start(steps)

    def tuned(self, text: str) -> str:
        """With the tuned numbers. They go by name, as the text may have been edited since."""
        found = self.tuning.found
        changed = [name for name in found.after if found.after[name] != found.before[name]] if found else []
        numbers = {dial.name: dial.written for dial in dials_of(found.text if found else "")}
        for dial in dials_of(text):
            text = turned(text, dial, numbers[dial.name]) if dial.name in changed and dial.written else text
        return text

    def watch(self, bots: Iterable[Bot], setup: Setup, seed: int) -> None:
        """Make that match the matchup."""
        workspace, entrants = self._workspace, [Entrant(bot.name, bot.file, bot.text) for bot in bots]
        matchup = matchup_of(entrants, setup, seed, workspace)
        self.watching.emit()
        workspace.enter(matchup.game)
        workspace.watch(matchup)

    def _give_up(self, game: Game, error: RingsideError) -> None:
        failed = [task for own, task in self._held if own is game]
        self._held = [(own, task) for own, task in self._held if own is not game]
        for task in failed:
            task.failed(error)


def _trial(subject: Subject, bot: Bot | None = None) -> "Trial":
    from simcore.lab.trial import Trial

    return Trial(bot or subject.bot(), subject.field(), Series(DEFAULT_SEED))
