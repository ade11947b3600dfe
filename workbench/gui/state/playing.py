"""The window's matches, as work for another thread."""

import random
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.engine.lineup import Lineup
from simcore.engine.orders import as_orders, commands_in, merged
from simcore.errors import RingsideError
from simcore.lang.bot import Bot
from simcore.replay import runs
from simcore.replay.course import Course, course_of
from simcore.replay.opening import open_replay
from simcore.replay.situations import Edits
from simcore.replay.table import Replay
from simcore.scenario import Scenario
from workbench.gui.state.documents import Program, analysed
from workbench.gui.state.kernels import Kernels
from workbench.gui.state.tasks import Task

if TYPE_CHECKING:
    from simcore.replay.recording import Recording

LARGEST_DRAWN_SEED = 999_999


class NotPlayable(RingsideError):
    """A bot has an error, of which the editor has the details."""


@dataclass(frozen=True)
class Order:
    """A matchup at one moment, safe to hand to another thread."""

    programs: tuple[Program, ...]
    seed: int
    rules: str
    max_turns: int | None
    teams: tuple[int, ...] | None
    scenario: Scenario | None


@dataclass(frozen=True)
class Departure:
    """How a branch leaves a replay."""

    parent: Replay
    frame: int
    programs: tuple[Program, ...] = ()
    """Empty where the bots stay."""
    seed: int | None = None
    edits: Edits = field(default_factory=dict)
    by_hand: tuple[tuple[int, int, str], ...] = ()
    """The frame, unit and text of each order."""


def drawn_seed() -> int:
    return random.randint(1, LARGEST_DRAWN_SEED)


def play(order: Order, search: Kernels, task: Task, *, keep: bool) -> Replay:
    """With `keep`, it is written to the runs folder."""
    bots = [compiled(*program) for program in order.programs]
    lineup = Lineup.of(bots, order.rules, order.max_turns, order.teams, order.scenario)
    recording = _recording(Course(lineup, order.seed), search, task)
    if keep:
        return read(runs.keep(recording.header, _watched(recording, task)))
    return _in_memory(recording, task)


def play_branch(departure: Departure, search: Kernels, task: Task) -> Replay:
    game, bots = departure.parent.game, [compiled(*program) for program in departure.programs]
    orders = merged(
        as_orders(frame, unit, commands_in(game, text)) for frame, unit, text in departure.by_hand
    )
    course = course_of(departure.parent).branched(
        departure.frame, bots=bots, seed=departure.seed, edits=departure.edits, orders=orders
    )
    return _in_memory(_recording(course, search, task), task)


def read(path: Path) -> Replay:
    return _ready(open_replay(path))


def _recording(course: Course, search: Kernels, task: Task) -> "Recording":
    from simcore.replay.recording import Recording  # It loads numba, which the window does not wait for.

    if any(each.planning_units for each in (course.lineup, *(change.lineup for change in course.changes))):
        search.wait_for(course.lineup.game, task)
    recording = Recording(course)
    recording.simulation.heartbeat = partial(_report, weakref.proxy(recording), task)
    return recording


def _in_memory(recording: "Recording", task: Task) -> Replay:
    return _ready(Replay.from_bytes(b"".join(_watched(recording, task))))


def compiled(text: str, file: str, game: str, folder: Path | None) -> Bot:
    analysis = analysed(text, file, game, folder)
    if analysis.bot is None:
        raise NotPlayable(f"{file} has an error on line {analysis.errors[0].line}")
    return analysis.bot


def _watched(recording: "Recording", task: Task) -> Iterator[bytes]:
    for piece in recording.pieces():
        yield piece
        _report(recording, task)


def _report(recording: "Recording", task: Task) -> None:
    task.check(min(recording.simulation.frame / recording.header.setup.max_turns, 1.0))


def _ready(replay: Replay) -> Replay:
    """Do the slow reading now, and find any damage before a panel does."""
    replay.verify()
    len(replay.events)
    return replay
