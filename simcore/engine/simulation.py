"""One match in progress."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from simcore.engine import driving, loop
from simcore.engine.lineup import Lineup
from simcore.engine.orders import NO_ORDERS, Orders, after, merged, up_to
from simcore.engine.planning import Deliberation, Request, position_of
from simcore.engine.tape import Tape, blank_tape
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, NOBODY, ONGOING, Outcome, whole
from simcore.jit.compiling import call, call_unchecked
from simcore.search.position import Position

ALL_FRAMES = 10**12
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
    before: tuple[bytes, ...] = field(default=(), kw_only=True)
    """The state at the start of that frame, for a planner that has yet to decide in it."""
    request: tuple[float, ...] = field(default=(0, 0, 0), kw_only=True)


class Simulation:
    def __init__(
        self, lineup: Lineup, seed: int, tape: Tape | None = None, orders: Orders = NO_ORDERS
    ) -> None:
        """With a tape, the start is recorded on its first row, and so must every frame be that follows."""
        self.lineup = lineup
        self.seed = whole("a seed", seed, 0, LAST_SEED)
        self.frame = 0
        self._orders, self._waiting = np.ascontiguousarray(orders), NOBODY
        self._answers: list[Orders] = []
        self._before: tuple[bytes, ...] = ()
        self._deliberation: Deliberation | None = None
        self.heartbeat: Callable[[], object] = lambda: None
        """It is called while a planner thinks, and may raise to cancel."""
        self.vet: Callable[[int, Request], object] = lambda unit, request: None
        """It sees each PLAN before its search, and may raise to refuse it."""
        self._world = lineup.new_world()
        self._view = lineup.new_view()
        self._machine = lineup.new_machine(traced=tape is not None)
        self._no_tape = None if tape else blank_tape(lineup, 0)
        tape = tape or self._no_tape
        self._deal = lineup.deal(self.seed)
        call_unchecked(lineup.game, loop.start, *self._state(tape), self.seed)

    @property
    def outcome(self) -> Outcome | None:
        """None until the match is over."""
        world = self._world
        if (ending := world["ending"].item()) == ONGOING:
            return None
        winner, method = world["winner"].item(), self.lineup.game.endings[ending].name
        return Outcome(None if winner == NOBODY else winner, method, world["turn"].item())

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
            before=self._before,
            request=tuple(self._machine.request.tolist()),
        )

    def restore(self, snapshot: Snapshot) -> None:
        assert snapshot.lineup is self.lineup, "the memory of other programs would not fit"
        self.seed, self.frame = snapshot.seed, snapshot.frame
        self._orders, self._answers, self._waiting = snapshot.orders, [], snapshot.waiting
        self._world[:], self._view[:] = snapshot.world, snapshot.view
        self._deal = self.lineup.deal_of(self._world)
        self._before, self._deliberation, self._machine.request[:] = snapshot.before, None, snapshot.request
        self._machine.minds[:] = snapshot.minds
        self._machine.variables[:] = snapshot.variables

    def settle(self) -> None:
        """Bring into line what follows from an edit to the world, or say why the game refuses it."""
        game = self.lineup.game
        objection = call(game, loop.settle, self._world, self._deal.rule_sets(), self._view)
        if objection != NOBODY:
            raise RingsideError(f"that situation cannot arise: {game.objections[objection]}")

    def give(self, orders: Orders) -> None:
        """For frames that are yet to be played."""
        self._orders = merged([self.orders, orders])

    def position(self) -> Position:
        """For a search from here."""
        if self._waiting != NOBODY:
            raise RingsideError("a search cannot start in the middle of a frame, while a function decides")
        return self._position_from(self._state_bytes())

    def _state(self, tape: Tape | None) -> tuple[object, ...]:
        return self._world, self._deal.rule_sets(), self._machine, self._view, tape

    def _state_bytes(self) -> tuple[bytes, ...]:
        return tuple(each.tobytes() for each in (self._world, self._machine.minds, self._machine.variables))

    def _position_from(self, state: tuple[bytes, ...]) -> Position:
        arrays = (self._world, self._machine.minds, self._machine.variables)
        return position_of(
            self.lineup, *(np.frombuffer(each, like.dtype) for each, like in zip(state, arrays, strict=True))
        )

    def _ask(self) -> Orders:
        is_planning, *arguments = self._machine.request.tolist()
        if not is_planning:
            return driving.ask(self.lineup, self._world, self._waiting, self.frame + 1)
        request = Request.of(self.lineup, self._waiting, *arguments)
        self.vet(self._waiting, request)
        if self._deliberation is None:
            self._deliberation = Deliberation(self.lineup, self._position_from(self._before), self.frame + 1)
        return self._deliberation.answer(self._waiting, request, self.heartbeat)

    def _advance(self, tape: Tape, row: int, frames: int) -> int:
        lineup, start = self.lineup, self.frame
        while True:
            done = self.frame - start
            orders, most = after(self._orders, self.frame), frames - done
            if self._waiting == NOBODY and lineup.planning_units:  # A planner starts from between two frames.
                self._deliberation, self._before, most = None, self._state_bytes(), min(most, 1)
            if self._waiting != NOBODY:
                answer = self._ask()
                self._answers.append(answer)
                orders, most = np.concatenate([up_to(orders, self.frame + 1), answer]), 1
            state = self._state(tape)
            played, self._waiting = call_unchecked(
                lineup.game, loop.advance, *state, row + done, most, orders, self.frame + 1, self._waiting
            )
            self.frame += played
            if self._waiting == NOBODY and (played < most or done + played == frames):
                return int(done + played)
