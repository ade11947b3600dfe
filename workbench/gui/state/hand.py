"""Playing a unit by hand. Each order extends a branch, in which the bot takes over after the last one."""

from dataclasses import replace
from functools import partial

from psygnal import Signal

from simcore.debug.decisions import has_decided
from simcore.engine.orders import commands_in
from simcore.errors import RingsideError
from workbench.gui.state.workspace import Workspace

LONGEST_WAIT = 500
"""The most frames that are searched for a unit's next decision."""


class Hand:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._stage, self._branches = workspace.stage, workspace.branches
        self.active = False
        workspace.matchup_changed.connect(self.let_go)

    def toggle(self) -> None:
        self.active = not self.active
        self._stage.playhead.pause()
        if self.active and self._stage.turns:
            self._stage.playhead.play_to(self._next_wait(self._stage.playhead.frame))
        self.changed.emit()

    def let_go(self) -> None:
        if self.active:
            self.toggle()

    def give(self, text: str, frames: int = 1) -> None:
        """To `unit`, for that many frames from its next decision. Later orders are dropped."""
        stage, latest = self._stage, self._branches.latest
        assert stage.replay is not None
        commands_in(stage.replay.game, text)  # A mistake is refused before it becomes a part of the branch.
        if stage.turns and self._branches.pending:  # Whose turn comes next is not known yet.
            return
        frames += -frames % stage.replay.game.window  # An order stands until the next decision.
        pending = self._branches.pending
        now = (
            pending.by_hand[-1][0]
            if pending and pending.by_hand
            else stage.playhead.goal or stage.playhead.frame
        )
        first = now + 1 if pending else self._next_decision(now)
        goes_on = latest is not None and (
            latest.frame == now or (bool(latest.by_hand) and latest.frame < now)
        )
        departure = latest if latest and goes_on else self._branches.from_here()
        kept = (order for order in departure.by_hand if order[0] <= now)
        if stage.turns:
            departure = replace(departure, by_hand=(*kept, (first, int(stage.turns.actors[first]), text)))
            self._branches.try_out(departure, amend=goes_on, play_to=partial(self._next_wait, first))
            return
        given = ((frame, stage.selected, text) for frame in range(first, first + frames))
        departure = replace(departure, by_hand=(*kept, *given))
        self._branches.try_out(departure, amend=goes_on, play_to=first + frames - 1)

    @property
    def unit(self) -> int:
        """The one that the next order goes to. Where units take turns, the next of its crew to decide."""
        stage = self._stage
        frame = self._find_decision(stage.playhead.goal or stage.playhead.frame) if stage.turns else None
        return int(stage.turns.actors[frame]) if stage.turns and frame else stage.selected

    def _next_wait(self, now: int) -> int:
        """The last frame before an order is needed. The unit that needs it is selected."""
        stage, frame = self._stage, self._find_decision(now)
        if frame is None or stage.turns is None:
            return stage.playhead.last
        stage.select(int(stage.turns.actors[frame]))
        return frame - 1

    def _find_decision(self, now: int) -> int | None:
        stage, replay = self._stage, self._stage.replay
        assert replay is not None
        crew = [replay.roster[each] for each in replay.crew_of(stage.selected)]
        frames = range(now + 1, min(now + LONGEST_WAIT, len(replay)))
        return next(
            (n for n in frames if any(has_decided(replay.game, unit, stage.frame_at(n)) for unit in crew)),
            None,
        )

    def _next_decision(self, now: int) -> int:
        stage, replay = self._stage, self._stage.replay
        assert replay is not None
        unit = replay.roster[stage.selected]
        if (number := self._find_decision(now)) is not None:
            return number
        why = "the match is over" if now >= len(replay) - 1 else f"{unit.name} makes no more decisions"
        raise RingsideError(f"{why}; step back to give other orders")
