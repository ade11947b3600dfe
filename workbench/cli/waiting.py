"""Progress on standard error, and stopping cleanly."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from simcore.game import Game
from workbench.warm_up import is_ready


def activity(game: Game, entry: str) -> str:
    return "Playing" if is_ready(game, entry) else f"Compiling the {game.name} game (only the first time)"


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Stop as Ctrl+C does, so that a run's crash note names the cause and the cursor comes back."""

    def stop(number: int, frame: object) -> NoReturn:
        raise KeyboardInterrupt(f"ended by the signal {signal.Signals(number).name}")

    ending = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    caught = [number for number in ending if signal.getsignal(number) is signal.SIG_DFL]  # nohup is obeyed.
    for number in caught:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def progress_bar(first_words: str) -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(first_words, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, description="Playing")
