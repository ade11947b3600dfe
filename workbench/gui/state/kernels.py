"""Getting each game's kernels ready, the first time that it is played."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.game import Game
from workbench import warm_up
from workbench.gui.state.tasks import Runner, Task
from workbench.warm_up import POLL_SECONDS, Part


class Progress(NamedTuple):
    share: float = 0.0
    seconds: int = 0


class Kernels:
    changed = Signal()
    advanced = Signal()
    failed = Signal(Game, RingsideError)

    def __init__(self, runner: Runner, part: Part = Part.MATCH) -> None:
        self._runner, self._part = runner, part
        self._loaded: set[Game] = set()
        self._waiting: dict[Game, list[Callable[[], None]]] = {}
        self._listeners: dict[Game, list[threading.Event]] = {}
        self._errors: dict[Game, RingsideError] = {}
        self.activity: dict[Game, str] = {}
        """What is being done for each game that is on its way."""
        self.progress: dict[Game, Progress] = {}
        """Of those that are being compiled."""

    def once_loaded(self, game: Game, action: Callable[[], None]) -> None:
        if game in self._loaded:
            action()
            return
        self._waiting.setdefault(game, []).append(action)
        if game not in self.activity:
            part = self._part
            if not part.is_compiled(game):
                self.progress[game] = Progress()
            verb = "Compiling" if game in self.progress else "Loading"
            self.activity[game] = f"{verb} the {game.name} {'planner' if part is Part.SEARCH else 'game'}"
            self.changed.emit()
            finish = partial(self._finish, game)
            key, label = f"kernels {game.name} {part.name}", self.activity[game] if part is Part.MATCH else ""
            self._runner.submit(Task(key, partial(self._load, game), finish, finish, label))

    def wait_for(self, game: Game, task: Task) -> None:
        """On a task's own thread, once it finds that it needs them. Loading outlasts the task."""
        if game in self._loaded:
            return
        is_over = threading.Event()

        def ask() -> None:
            self._listeners.setdefault(game, []).append(is_over)
            self.once_loaded(game, is_over.set)

        task.on_interface(ask)
        while not is_over.wait(POLL_SECONDS):
            task.check()
        if game not in self._loaded:
            raise self._errors[game]

    def _load(self, game: Game, task: Task) -> None:
        if not self._part.is_compiled(game):
            compile_elsewhere([game.name, self._part.name], task, partial(self._advance, game))
        warm_up.warm_up(game, self._part)

    def _advance(self, game: Game, progress: Progress) -> None:
        self.progress[game] = progress
        self.advanced.emit()

    def _finish(self, game: Game, error: RingsideError | None) -> None:
        actions = self._waiting.pop(game)
        del self.activity[game]
        self.progress.pop(game, None)
        self.changed.emit()
        listeners = self._listeners.pop(game, ())
        if error:
            self._errors[game] = error
            for listener in listeners:
                listener.set()
            self.failed.emit(game, error)
            return
        self._loaded.add(game)
        for action in actions:
            action()


def compile_elsewhere(what: list[str], task: Task, advance: Callable[[Progress], None] | None = None) -> None:
    """Another process fills the cache, since numba's compiler would make the window stutter.

    `advance` is called on the interface thread.
    """
    began, share, told = time.monotonic(), 0.0, Progress()

    def hear(latest: float) -> None:
        nonlocal share
        share = round(latest, 2)

    def wait(seconds: float) -> None:
        nonlocal told
        task.check(share, seconds)
        if advance and (now := Progress(share, int(time.monotonic() - began))) != told:
            told = now
            task.on_interface(partial(advance, now))

    warm_up.in_another_process(what, wait, hear)
