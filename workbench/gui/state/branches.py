"""What if: the branches that have been tried, and the one on show."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from psygnal import Signal

from simcore import folders
from simcore.errors import RingsideError
from simcore.files import safe_stem, unused_path
from simcore.game import Game
from simcore.replay import names
from simcore.replay.course import why_not_played
from simcore.replay.encoding import ENDING
from simcore.replay.header import Segment
from simcore.replay.situations import Edits
from simcore.replay.supplied import is_planned, orders_text
from simcore.replay.table import Replay
from workbench.gui.state import playing
from workbench.gui.state.playing import Departure
from workbench.gui.state.stage import Ghost
from workbench.gui.state.tasks import Cancelled, Task

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace

MOST_BRANCHES = 30


@dataclass(eq=False)
class Branch:
    departure: Departure
    replay: Replay
    bots: object
    """Those in the editor, which it follows."""
    title: str = ""

    @cached_property
    def where(self) -> str:
        return f"From {self.replay.game.turn_word} {self.replay.frame(self.departure.frame)['turn']:,}"

    @property
    def what(self) -> str:
        if self.title:
            return self.title
        changes = self.replay.header.changes
        is_changed = changes and changes[-1].frame == self.departure.frame
        return (is_changed and describe(changes[-1], self.replay.game)) or "nothing changed yet"


def describe(change: Segment, game: Game) -> str:
    edited = dict.fromkeys(_edit_text(column, value, game) for column, value in change.edits.items())
    parts = [*edited, *(f"{unit} by hand" for unit in change.by_hand)]
    return ", ".join(
        ["edited bot"] * bool(change.bots) + [f"seed {change.seed}"] * (change.seed is not None) + parts
    )


def _edit_text(column: str, value: float | str, game: Game) -> str:
    *owner, field = column.split(".")
    words = (
        "moved"
        if field in game.floor and len(owner) == 1  # A bot may have a VAR called x.
        else f"{field} {value if isinstance(value, str) else format(value, '.4g')}"
    )
    return " ".join([*owner[:1], words])


class Branches:
    changed = Signal()
    first_made = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage = workspace, workspace.stage
        self._all: list[Branch] = []
        self.current: Branch | None = None
        self.pending: Departure | None = None
        """What is being played."""
        self._amended: Branch | None = None

    @property
    def listed(self) -> list[Branch]:
        """The newest first. Those of other bots or another setup wait until that is on show again."""
        replay, bots = self._stage.replay, self._workspace.matchup.bots
        fitting = (each for each in self._all if each.bots == bots or each is self.current)
        return [each for each in fitting if replay and each.replay.header.setup == replay.header.setup]

    @property
    def possible(self) -> bool:
        replay = self._stage.replay
        return (
            replay is not None
            and why_not_played(replay) is None
            and replay.game is self._workspace.matchup.game
        )

    @property
    def latest(self) -> Departure | None:
        """That of the branch which is on show, or soon will be."""
        return self.pending or (self.current.departure if self.current else None)

    def lineage(self) -> Iterator[Replay]:
        """The replay on show, and then each that it came from."""
        yield self._replay
        yield from (departure.parent for departure in self._departures())

    def parting_from(self, ancestor: Replay) -> int | None:
        """The last frame that the branch on show shares with it. None if it is no branch of that."""
        frames = []
        for departure in self._departures():
            frames.append(departure.frame)
            if departure.parent is ancestor:
                return min(frames)
        return None

    def with_orders(self, unit: int, texts: Sequence[str], title: str) -> None:
        """One for each of its next decisions. It plays at once, and the same orders make only one branch."""
        departure, game = self.from_here(), self._replay.game
        first = game.deciding_frame(departure.frame + game.window)
        given = tuple((first + place * game.window, unit, text) for place, text in enumerate(texts))
        departure = replace(departure, by_hand=given)
        if known := next((each for each in self.listed if each.departure == departure), None):
            self.visit(known)
            self._stage.playhead.play_to(sys.maxsize)
        else:
            self.try_out(departure, play_to=sys.maxsize, title=title)

    def with_edited_bot(self) -> None:
        """The match from before the edits, up to the playhead; then the bots as they are in the editor."""
        replay, ghost = self._replay, self._stage.ghost
        before = ghost.replay if ghost and not ghost.overlaid and self.current is None else replay
        parent = before if _differs_only_in_bots(before, replay) else replay
        self.try_out(replace(self.from_here(parent), programs=self._workspace.matchup.order.programs))

    def with_another_seed(self) -> None:
        self.try_out(replace(self._here_again() or self.from_here(), seed=playing.drawn_seed()))

    def with_edits(self, edits: Edits) -> None:
        """Edits at one frame add up in one branch."""
        again = self._here_again()
        departure = again or self.from_here()
        self.try_out(replace(departure, edits={**departure.edits, **edits}), amend=again is not None)

    def can_set(self, *fields: str) -> bool:
        channels = self._replay.game.channels if self.possible else {}
        return all(field in channels and channels[field].settable for field in fields)

    @property
    def can_move(self) -> bool:
        return self.possible and self.can_set(*self._replay.game.floor)

    def with_place(self, unit: int, *place: float) -> None:
        self.with_fields(unit, **dict(zip(self._replay.game.floor, place, strict=True)))

    def with_fields(self, unit: int, **values: float) -> None:
        """From the mouse, so each is brought into its range."""
        game, name, edits = self._replay.game, self._replay.roster[unit].name, {}
        for field, value in values.items():
            low, high = game.channels[field].settable or (value, value)
            edits[f"{name}.{field}"] = min(max(value, low), high)
        self.with_edits(edits)

    def take_edit(self, pause: float) -> bool:
        """A branch on show follows the editor. Returns whether there is one."""
        matchup, latest = self._workspace.matchup, self.latest
        if latest is None or latest.parent.game is not matchup.game:
            return False
        self.try_out(replace(latest, programs=matchup.order.programs), amend=True, delay=pause)
        return True

    def from_here(self, parent: Replay | None = None) -> Departure:
        playhead, parent = self._stage.playhead, parent or self._replay
        playhead.pause()
        if playhead.frame >= len(parent) - 1 and (parent.finished or playhead.frame >= len(parent)):
            which = "the match" if parent is self._replay else "the match before the edit"
            raise RingsideError(
                f"{which} is over by now; go back to an earlier {parent.game.turn_word} to branch"
            )
        needs_stand_in = any(bot.text is None for bot in parent.header.bots_in(playhead.frame + 1))
        return Departure(
            parent, playhead.frame, self._workspace.matchup.order.programs if needs_stand_in else ()
        )

    def try_out(
        self,
        departure: Departure,
        *,
        amend: bool = False,
        delay: float = 0.0,
        play_to: int | Callable[[], int] | None = None,
        title: str = "",
    ) -> None:
        """With `amend`, it takes the place of the latest. `play_to` may wait to see the branch."""
        amended = (self._amended if self.pending else self.current) if amend else None
        self.pending, self._amended = departure, amended

        def done(replay: Replay) -> None:
            branch = Branch(departure, replay, self._workspace.matchup.bots, title)
            self._list(branch, amended)
            self.show(branch)
            if play_to is not None:
                self._stage.playhead.play_to(play_to() if callable(play_to) else play_to)

        def failed(error: RingsideError) -> None:
            self.pending = None
            if isinstance(error, playing.NotPlayable) and amend:
                self._workspace.showing.set_stale(str(error))
            elif not isinstance(error, Cancelled):
                self._workspace.complain(error)
            self.changed.emit()

        self._workspace.trying.emit()
        work = partial(playing.play_branch, departure, self._workspace.search_kernels)
        self._workspace.showing.request(work, done, failed, delay=delay)

    def show(self, branch: Branch) -> None:
        self.current, self.pending, parent = branch, None, branch.departure.parent
        self._workspace.showing.show_now(
            branch.replay, None if parent is branch.replay else Ghost(parent, "the original")
        )
        self.changed.emit()

    def visit(self, branch: Branch) -> None:
        self.show(branch)
        self._stage.playhead.stop_at(branch.departure.frame)

    def adopt(self, replay: Replay) -> None:
        """A saved branch has been put on show."""
        change = replay.header.changes[-1]
        departure = Departure(replay, change.frame, by_hand=_given_by_hand(replay, change))
        self.current = Branch(departure, replay, self._workspace.matchup.bots)
        self._list(self.current)
        self.changed.emit()

    def keep(self, branch: Branch) -> None:
        """As a named run, which is never pruned."""
        workspace, replay = self._workspace, branch.replay

        def work(task: Task) -> Path:
            path = unused_path(folders.runs(), safe_stem(f"what if {branch.what}"), ENDING)
            replay.save(path)
            return path

        def done(path: Path) -> None:
            workspace.tell(f"Saved {path}")
            workspace.files_changed.emit()

        workspace.runner.submit(Task(f"keep {id(branch)}", work, done, workspace.complain, "Saving"))

    def forget(self, branch: Branch) -> None:
        self._all.remove(branch)
        if branch is self.current:
            self._workspace.return_to_match()
        self.changed.emit()

    def step_off(self) -> None:
        """The matchup's own match is about to be shown."""
        self.current = self.pending = None
        self.changed.emit()

    def _list(self, branch: Branch, instead_of: Branch | None = None) -> None:
        if not self._all:
            self.first_made.emit()
        self._all = [branch, *(each for each in self._all if each is not instead_of)][:MOST_BRANCHES]

    @property
    def _replay(self) -> Replay:
        assert self._stage.replay is not None
        return self._stage.replay

    def _departures(self) -> Iterator[Departure]:
        """From the branch on show back to the match. One that was opened from a file is its own parent."""
        branch, by_replay = self.current, {each.replay: each for each in self._all}
        while branch and branch.departure.parent is not branch.replay:
            yield branch.departure
            branch = by_replay.get(branch.departure.parent)

    def _here_again(self) -> Departure | None:
        latest = self.latest
        self._stage.playhead.pause()
        return latest if latest and latest.frame == self._stage.playhead.frame else None


def _differs_only_in_bots(one: Replay, other: Replay) -> bool:
    same = (one.header.setup, one.header.seed) == (other.header.setup, other.header.seed)
    return same and one.header.bots != other.header.bots and why_not_played(one) is None


def _given_by_hand(replay: Replay, change: Segment) -> tuple[tuple[int, int, str], ...]:
    """A branch drops its parent's later orders, so one that is played again must bring its own."""
    given = []
    for number, unit in enumerate(replay.roster):
        if unit.name in change.by_hand and (name := names.orders(unit)) in replay.columns:
            column = replay.table([name])[name]
            frames = np.flatnonzero(column.is_valid())
            given += [
                (frame, number, orders_text(replay.game, column[frame].as_py()))
                for frame in frames[frames > change.frame].tolist()
                if not is_planned(column[frame].as_py())
            ]
    return tuple(sorted(given))
