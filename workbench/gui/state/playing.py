"""The window's matches, as work for another thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import RingsideError
from simcore.lang.bot import Bot
from simcore.replay import runs
from simcore.replay.course import Course
from simcore.replay.opening import open_replay
from simcore.replay.table import Replay
from workbench.gui.state.documents import analysed
from workbench.gui.state.tasks import Task

if TYPE_CHECKING:
    from simcore.replay.recording import Recording


class NotPlayable(RingsideError):
    """A bot has an error, of which the editor has the details."""


@dataclass(frozen=True)
class Order:
    """A matchup at one moment, safe to hand to another thread."""

    programs: Sequence[tuple[str, str, str]]
    """The text, file name and assumed game of each bot."""
    seed: int
    rules: str
    max_turns: int | None
    teams: tuple[int, ...] | None


def play(order: Order, task: Task, *, keep: bool) -> Replay:
    """With `keep`, it is written to the runs folder."""
    from simcore.engine.lineup import Lineup  # These load numba, which the window does not wait for.
    from simcore.replay.recording import Recording

    bots = [_compiled(*program) for program in order.programs]
    recording = Recording(Course(Lineup.of(bots, order.rules, order.max_turns, order.teams), order.seed))
    if keep:
        return read(runs.keep(recording.header, _watched(recording, task)))
    return _ready(Replay.from_bytes(b"".join(_watched(recording, task))))


def read(path: Path) -> Replay:
    return _ready(open_replay(path))


def _compiled(text: str, file: str, game: str) -> Bot:
    analysis = analysed(text, file, game)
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
