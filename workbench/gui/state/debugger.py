"""What the debugger knows of the replay on show: each decision, the lines that fired, and where to break."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from simcore.debug.decisions import Decision, recorded_decision, standing_decision
from simcore.debug.lines import Firings, firings
from simcore.errors import RingsideError
from simcore.replay.course import why_not_played
from simcore.replay.table import Replay
from workbench.gui.state.breakpoints import Breakpoints
from workbench.gui.state.documents import Document
from workbench.gui.state.matchup import document_of
from workbench.gui.state.tasks import Task
from workbench.gui.state.watches import Watches

if TYPE_CHECKING:
    from simcore.debug.explaining import Explainer
    from workbench.gui.state.workspace import Workspace

_NO_FRAMES = np.zeros(0, np.int64)


class Counts(NamedTuple):
    """How often each line of one program fired."""

    lines: dict[int, int]
    decisions: int


class Debugger:
    changed = Signal()
    """The decision at the playhead can now be told more fully."""
    counted = Signal()
    hits_changed = Signal()
    revealed = Signal(Document, int)

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage = workspace, workspace.stage
        self.firings: list[Firings] = []
        self.explainer: Explainer | None = None
        self.trouble: str | None = None
        """Why the replay on show cannot be explained."""
        self.hits: NDArray[np.int64] = _NO_FRAMES
        """The frames in which a breakpoint is met."""
        self._decision: tuple[object, Decision] | None = None
        self._stage.replay_changed.connect(self._study)
        self.breakpoints, self.watches = Breakpoints(), Watches(workspace)
        for signal in (self.breakpoints.changed, self.watches.changed, self.counted):
            signal.connect(self._find_hits)

    @property
    def has_breakpoints(self) -> bool:
        return bool(self.breakpoints.documents) or any(each.breaks for each in self.watches.listed)

    @property
    def decision(self) -> Decision | None:
        """The decider's, at the playhead. It has no steps until there is an explainer."""
        stage, replay, number = self._stage, self._stage.replay, self._stage.playhead.frame
        if replay is None or not replay.roster:
            return None
        key = (replay, number, stage.decider, self.explainer)
        if self._decision is None or self._decision[0] != key:
            standing = partial(standing_decision, replay, number, stage.decider, stage.frame_at)
            decision = None
            try:
                decision = standing(self.explainer.decision) if self.explainer else None
            except RingsideError as error:
                self.explainer, self.trouble = None, str(error)
            self._decision = key, decision or standing(partial(recorded_decision, replay))
        return self._decision[1]

    def counts(self, text: str) -> Counts | None:
        """None where no unit ran that text."""
        if not (runs := list(self._firings_of(text))):
            return None
        totals = np.bincount(np.concatenate([each.lines for each in runs]))
        return Counts(dict(enumerate(totals.tolist())), sum(len(each.decisions) for each in runs))

    def toggle_breakpoint(self, document: Document, line: int) -> None:
        analysis = document.analysis
        if line not in self.breakpoints.lines(document):
            if (
                analysis
                and analysis.bot
                and analysis.text == document.text
                and line not in analysis.bot.program.rule_lines
            ):
                raise RingsideError(
                    f"line {line} never acts; set a breakpoint on an IF, WHEN, DO or plan line"
                )
            running = self._stage.units_running(document.text)
            if running and self._stage.selected not in running:
                self._stage.select(running[0])
        self._workspace.trying.emit()
        self.breakpoints.toggle(document, line)

    def clear_breakpoints(self) -> None:
        for watch in self.watches.listed:
            self.watches.set_breaks(watch, False)
        self.breakpoints.clear()

    def seek_hit(self, direction: int, frames: NDArray[np.int64] | None = None) -> bool:
        """To the next or previous of those frames, or of the hits. Returns whether there is one."""
        frames, playhead = self.hits if frames is None else frames, self._stage.playhead
        beyond = (
            frames[frames > playhead.frame][:1] if direction > 0 else frames[frames < playhead.frame][-1:]
        )
        for frame in beyond.tolist():
            playhead.stop_at(frame)
        return bool(len(beyond))

    def frames_of(self, text: str, lines: frozenset[int]) -> NDArray[np.int64]:
        """Those in which any of those lines of that program fired."""
        found = (each.frames[np.isin(each.lines, list(lines))] for each in self._firings_of(text))
        return np.unique(np.concatenate([_NO_FRAMES, *found]))

    def reveal(self, line: int) -> None:
        """Show that line of the program that the decider runs at the playhead."""
        workspace, stage = self._workspace, self._stage
        assert stage.replay is not None
        entrant = stage.replay.header.bots_in(stage.playhead.frame)[stage.replay.roster[stage.decider].bot]
        document = document_of(entrant, stage.replay.game, workspace.documents, workspace.matchup.bots)
        workspace.show(document)
        self.revealed.emit(document, line)

    def reveal_fired(self) -> None:
        decision = self.decision
        acted = [step.line for step in decision.steps if step.held] if decision else []
        if not acted:
            raise RingsideError("no line of the selected unit fired in this frame")
        self.reveal(acted[-1])

    def _firings_of(self, text: str) -> Iterator[Firings]:
        """Those of the selected unit's crew, if it runs that text; else of all that do."""
        replay = self._stage.replay
        if replay is None or not self.firings:
            return
        for frames in replay.header.stretches(len(replay)):
            bots = replay.header.bots_in(frames.start)
            running = [number for number, unit in enumerate(replay.roster) if bots[unit.bot].text == text]
            for number in (
                self._stage.crew_of(self._stage.selected) if self._stage.selected in running else running
            ):
                yield self.firings[number].during(frames)

    def _study(self) -> None:
        replay, workspace = self._stage.replay, self._workspace
        assert replay is not None
        self.firings, self.explainer, self.trouble = [], None, why_not_played(replay)

        def counted(found: list[Firings]) -> None:
            if replay is self._stage.replay:
                self.firings = found
                self.counted.emit()

        def prepared(outcome: "Explainer | RingsideError") -> None:
            if replay is self._stage.replay:
                if isinstance(outcome, RingsideError):
                    self.trouble = str(outcome)
                else:
                    self.explainer = outcome
                self.changed.emit()

        workspace.runner.submit(Task("firings", lambda _: firings(replay), counted, workspace.complain))
        if self.trouble is None:
            task = Task("explainer", lambda _: _explainer(replay), prepared, prepared)
            workspace.kernels.once_loaded(replay.game, partial(workspace.runner.submit, task))

    def _find_hits(self) -> None:
        values = self.watches.current
        found = [
            self.frames_of(each.text, self.breakpoints.lines(each)) for each in self.breakpoints.documents
        ]
        found += [
            np.flatnonzero(np.nan_to_num(values[each.expression]))
            for each in self.watches.listed
            if each.breaks and each.expression in values
        ]
        self.hits = np.unique(np.concatenate([_NO_FRAMES, *found]))
        # Playback would crawl if it paused in every frame of a run of hits.
        window = self._stage.replay.game.window if self._stage.replay else 1
        self._stage.playhead.stops = self.hits[np.diff(self.hits, prepend=-window - 1) > window].tolist()
        self.hits_changed.emit()


def _explainer(replay: Replay) -> "Explainer":
    from simcore.debug.explaining import Explainer  # It loads numba.

    return Explainer(replay)
