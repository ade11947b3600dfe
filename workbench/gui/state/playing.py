"""The window's matches, as work for another thread."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import RingsideError
from simcore.game import Game
from simcore.jit.cache import is_cached
from simcore.lang.bot import Bot
from simcore.replay import runs
from simcore.replay.opening import open_replay
from simcore.replay.table import Replay
from workbench import warm_up
from workbench.gui.state.documents import analysed
from workbench.gui.state.tasks import Task

if TYPE_CHECKING:
    from simcore.replay.recording import Recording

POLL_SECONDS = 0.05


class NotPlayable(RingsideError):
    """A bot has an error, of which the editor has the details."""


@dataclass(frozen=True)
class Order:
    """A matchup at one moment, safe to hand to another thread."""

    game: Game
    programs: Sequence[tuple[str, str]]
    """The text and file name of each bot."""
    seed: int
    rules: str
    max_turns: int | None


def needs_compiling(game: Game) -> bool:
    return not is_cached(game, "advance")


def load_kernels(game: Game, task: Task) -> None:
    """Another process fills the cache, since numba's compiler would make the window stutter."""
    if needs_compiling(game):
        command = [sys.executable, "-P", "-m", warm_up.__name__, game.name]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None:
                    task.check(wait=POLL_SECONDS)
            finally:
                process.terminate()
    warm_up.warm_up(game)


def play(order: Order, task: Task, *, keep: bool) -> Replay:
    """With `keep`, it is written to the runs folder."""
    from simcore.engine.lineup import Lineup  # These load numba, which the window does not wait for.
    from simcore.replay.recording import Recording

    bots = [_compiled(text, file, order.game) for text, file in order.programs]
    recording = Recording(Lineup.of(bots, order.rules, order.max_turns), order.seed)
    if keep:
        return read(runs.keep(recording.header, _watched(recording, task)))
    return _ready(Replay.from_bytes(b"".join(_watched(recording, task))))


def read(path: Path) -> Replay:
    return _ready(open_replay(path))


def _compiled(text: str, file: str, game: Game) -> Bot:
    analysis = analysed(text, file, game.name)
    if analysis.bot is None:
        raise NotPlayable(f"{file} has an error on line {analysis.errors[0].line}")
    return analysis.bot


def _watched(recording: "Recording", task: Task) -> Iterator[bytes]:
    for piece in recording.pieces():
        yield piece
        task.check(min(recording.simulation.frame / recording.header.setup.max_turns, 1.0))


def _ready(replay: Replay) -> Replay:
    """Do the slow reading now, and find any damage before a panel does."""
    replay.verify()
    len(replay.events)
    return replay
