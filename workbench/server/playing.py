"""Playing a posted match within the limits."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec

from simcore.engine.lineup import Lineup
from simcore.engine.planning import Request
from simcore.engine.simulation import Simulation
from simcore.errors import RingsideError
from simcore.game import Game
from simcore.library import BUILT_IN_ITERATIONS
from simcore.replay.course import Course
from simcore.replay.recording import Recording
from simcore.replay.table import Replay
from workbench.server.errors import Refusal
from workbench.server.formats import as_columns, as_foreign, json_format
from workbench.server.kernels import Kernels
from workbench.server.limits import Limits
from workbench.warm_up import Part

FRAMES_BETWEEN_CHECKS = 8
"""A bot of thousands of costly lines can make each frame slow."""


class Budget:
    """What one match may still spend. Each check raises once that is gone."""

    def __init__(self, limits: Limits, stops: Sequence[threading.Event]) -> None:
        self.limits, self._stops = limits, stops
        self._deadline = time.monotonic() + limits.match_seconds

    def check_time(self) -> None:
        if any(stop.is_set() for stop in self._stops):
            raise Refusal(503, "the match was stopped, as the server is closing")
        if time.monotonic() > self._deadline:
            raise RingsideError(
                f"the match took over {self.limits.match_seconds:g} seconds, this server's limit; "
                "play fewer turns, or PLAN with fewer iterations"
            )

    def check_size(self, size: int) -> None:
        """Of the replay so far."""
        self.check_time()
        if size > self.limits.replay_bytes:
            raise RingsideError(
                f"the replay is over {self.limits.replay_bytes:,} bytes, this server's limit; "
                'play fewer turns, or set replay to "file" or "none"'
            )

    @contextmanager
    def paused(self) -> Iterator[None]:
        left, self._deadline = self._deadline - time.monotonic(), math.inf
        yield
        self._deadline = time.monotonic() + left


def most_iterations(game: Game, limits: Limits) -> int:
    """Fewer where they are dear, but always enough for `mcts`."""
    return max(limits.iterations // game.frame_cost, BUILT_IN_ITERATIONS)


def _vet(lineup: Lineup, limits: Limits, unit: int, request: Request) -> None:
    """PLAN's iterations may be an expression, so only the running match can tell them."""
    if request.iterations > (most := most_iterations(lineup.game, limits)):
        name = lineup.bots[lineup.roster[unit].bot].name
        raise RingsideError(
            f"{name} asks PLAN for {request.iterations:,} iterations; this server allows {most:,}"
        )


def play(lineup: Lineup, seed: int, budget: Budget, kernels: Kernels) -> Simulation:
    """To the end, unrecorded."""
    with budget.paused():  # The first match of a game may have to compile it.
        kernels.load_game(lineup.game, Part.MATCH)
        if lineup.planning_units:
            kernels.load_game(lineup.game, Part.SEARCH)
    simulation = Simulation(lineup, seed)
    simulation.heartbeat, simulation.vet = budget.check_time, partial(_vet, lineup, budget.limits)
    while simulation.outcome is None:
        budget.check_time()
        simulation.step(FRAMES_BETWEEN_CHECKS)
    return simulation


def replay_of(simulation: Simulation, form: str, budget: Budget) -> tuple[str, bytes]:
    """The name of its format, and its JSON. It is played again, with the planners' answers already known."""
    if form == "none":
        return form, b"null"
    lineup, file = simulation.lineup, bytearray()
    for piece in Recording(Course(lineup, simulation.seed, orders=simulation.orders)).pieces():
        file += piece
        budget.check_size(len(file) * 4 // 3 if form == "file" else len(file))
    if form == "file":
        return form, msgspec.json.encode(file)
    with Replay.from_bytes(bytes(file)) as replay:
        if form == "json" and (foreign := json_format(lineup.game)):
            return foreign.name, as_foreign(replay, watch=budget.check_size)
        return "columns", as_columns(replay, budget.check_size)
