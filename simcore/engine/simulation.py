"""One match in progress."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcore.engine import driving, loop
from simcore.engine.lineup import Lineup
from simcore.engine.orders import NO_ORDERS, Orders, after, merged, up_to
from simcore.engine.tape import Tape, blank_tape
from simcore.errors import RingsideError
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
    view: NDArray[np.void]
    """Up to date only in a recorded match."""
    orders: Orders
    """Those supplied so far, and any that are known beforehand."""
    waiting: int
    """The unit whose driver is being asked, in the middle of the next frame; or NOBODY."""


class Simulation:
    def __init__(
        self, lineup: Lineup, seed: int, tape: Tape | None = None, orders: Orders = NO_ORDERS
    ) -> None:
        """With a tape, the start is recorded on its first row, and so must every frame be that follows."""
        self.lineup = lineup
        self.seed = whole("a seed", seed, 0, LAST_SEED)
        self.frame = 0
        self._orders, self._waiting = orders, NOBODY
        self._answers: list[Orders] = []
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

    @property
    def orders(self) -> Orders:
        if self._answers:
            self._orders, self._answers = merged([self._orders, *self._answers]), []
        return self._orders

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
        return Snapshot(
            self.lineup,
            self.seed,
            self.frame,
            self._world.copy(),
            minds,
            variables,
            self._view.copy(),
            self.orders,
            self._waiting,
        )

    def restore(self, snapshot: Snapshot) -> None:
        assert snapshot.lineup is self.lineup, "the memory of other programs would not fit"
        self.seed, self.frame = snapshot.seed, snapshot.frame
        self._orders, self._answers, self._waiting = snapshot.orders, [], snapshot.waiting
        self._world[:], self._view[:] = snapshot.world, snapshot.view
        self._machine.minds[:] = snapshot.minds
        self._machine.variables[:] = snapshot.variables

    def settle(self) -> None:
        """Bring into line what follows from an edit to the world, or say why the game refuses it."""
        game = self.lineup.game
        objection = call(game, loop.settle, self._world, self.lineup.rules, self._view)
        if objection != NOBODY:
            raise RingsideError(f"that situation cannot arise: {game.objections[objection]}")

    def _advance(self, tape: Tape, row: int, frames: int) -> int:
        lineup, start = self.lineup, self.frame
        state = (self._world, lineup.rules, self._machine, self._view, tape)
        while True:
            done = self.frame - start
            orders, most = after(self._orders, self.frame), frames - done
            if self._waiting != NOBODY:
                self._answers.append(driving.ask(lineup, self._world, self._waiting, self.frame + 1))
                orders, most = np.concatenate([up_to(orders, self.frame + 1), self._answers[-1]]), 1
            played, self._waiting = call(
                lineup.game, loop.advance, *state, row + done, most, orders, self.frame + 1, self._waiting
            )
            self.frame += played
            if self._waiting == NOBODY and (played < most or done + played == frames):
                return int(done + played)
