"""One match in progress."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcore.engine import loop
from simcore.engine.lineup import Lineup
from simcore.engine.tape import Tape, blank_tape
from simcore.game import LAST_SEED, NOBODY, ONGOING, Outcome, whole
from simcore.jit.compiling import call

FRAMES_BETWEEN_INTERRUPTS = 100_000
"""Python sees Ctrl+C only between kernel calls."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that changes in a match, at one frame."""

    lineup: Lineup
    seed: int
    frame: int
    world: NDArray[np.void]
    minds: NDArray[np.void]
    variables: NDArray[np.float64]


class Simulation:
    def __init__(self, lineup: Lineup, seed: int, tape: Tape | None = None) -> None:
        """With a tape, the start is recorded on its first row, and so must every frame be that follows."""
        self.lineup = lineup
        self.seed = whole("a seed", seed, 0, LAST_SEED)
        self.frame = 0
        self._world = lineup.new_world()
        self._view = np.zeros(1, lineup.game.view)
        self._machine = lineup.new_machine(traced=tape is not None)
        self._no_tape = None if tape else blank_tape(lineup, 0)
        tape = tape or self._no_tape
        call(lineup.game, loop.start, self._world, lineup.rules, self._machine, self._view, tape, self.seed)

    @property
    def outcome(self) -> Outcome | None:
        """None until the match is over."""
        world = self._world[0]
        if world["ending"] == ONGOING:
            return None
        winner = None if world["winner"] == NOBODY else int(world["winner"])
        return Outcome(winner, self.lineup.game.endings[world["ending"]].name, int(world["turn"]))

    def step(self, frames: int) -> None:
        """Play that many frames, or as many as are left."""
        assert self._no_tape, "traced code needs a tape to write on"
        goal = self.frame + frames
        while self.frame < goal and self.outcome is None:
            self._advance(self._no_tape, 0, min(goal - self.frame, FRAMES_BETWEEN_INTERRUPTS))

    def record(self, tape: Tape, row: int, frames: int) -> int:
        """Play up to `frames` frames onto the tape from `row`, and return how many there was room for."""
        assert not self._no_tape, "quiet code notes nothing"
        return self._advance(tape, row, min(frames, len(tape.heads) - row))

    def snapshot(self) -> Snapshot:
        minds, variables = self._machine.minds.copy(), self._machine.variables.copy()
        return Snapshot(self.lineup, self.seed, self.frame, self._world.copy(), minds, variables)

    def restore(self, snapshot: Snapshot) -> None:
        assert snapshot.lineup is self.lineup, "the memory of other programs would not fit"
        self.seed, self.frame = snapshot.seed, snapshot.frame
        self._world[:] = snapshot.world
        self._machine.minds[:] = snapshot.minds
        self._machine.variables[:] = snapshot.variables

    def _advance(self, tape: Tape, row: int, frames: int) -> int:
        game, rules = self.lineup.game, self.lineup.rules
        played: int = call(
            game, loop.advance, self._world, rules, self._machine, self._view, tape, row, frames
        )
        self.frame += played
        return played
