"""The matchup's own match, which stays at hand while a branch is on show."""

from typing import NamedTuple

from simcore.replay.table import Replay
from workbench.gui.state.playing import Order
from workbench.gui.state.stage import Ghost


class Main(NamedTuple):
    replay: Replay
    ghost: Ghost | None
    order: Order

    def ghost_for(self, successor: Replay, edited: bool, was_edited: bool) -> Ghost | None:
        """While edits follow one another, it stays the match from before the first."""
        old, new = self.replay.header, successor.header
        if (old.setup.game, old.setup.scenario) != (new.setup.game, new.setup.scenario):
            return None
        if old == new or (edited and was_edited and self.ghost):
            return self.ghost if self.ghost and self.ghost.replay.header != new else None
        return Ghost(self.replay, "before the edit" if edited else "the run before")
