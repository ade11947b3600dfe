"""Answering a program's PLAN. Each decision gets a fresh tree, so that forks play alike."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.engine.orders import Act, Deed, Orders, as_orders, deed, order_text
from simcore.lang.driven import DrivenBot
from simcore.search.planner import Found, Search, Tried
from simcore.search.position import Position
from simcore.search.settings import Settings
from simcore.vocabulary import (
    MOST_ITERATIONS,
    PLAN_CODE,
    PLAN_METHODS,
    USUAL_ITERATIONS,
    USUAL_METHOD,
)

_METHOD_NAMED = {code: word.lower() for word, code in PLAN_METHODS.items()}


class Request(NamedTuple):
    """PLAN's arguments, with the defaults filled in."""

    method: str
    iterations: int

    @classmethod
    def of(cls, lineup: Lineup, unit: int, first: float, second: float) -> "Request":
        """`first` is a method, or else already the iterations."""
        method, count = (
            (first, second) if first in _METHOD_NAMED or first == USUAL_METHOD else (USUAL_METHOD, first)
        )
        usual = "team" if len(planning_with(lineup, unit)) > 1 else "solo"
        count = USUAL_ITERATIONS if math.isnan(count) else count
        return cls(_METHOD_NAMED.get(int(method), usual), int(min(max(count, 1), MOST_ITERATIONS)))

    @property
    def is_shared(self) -> bool:
        """Whether one search serves the whole team."""
        return self.method not in ("solo", "decoupled")


def planning_with(lineup: Lineup, unit: int) -> list[int]:
    """It and those teammates whose programs can PLAN."""
    side = lineup.roster[unit].side
    return [other for other in lineup.planning_units if lineup.roster[other].side == side]


def position_of(
    lineup: Lineup, world: NDArray[np.void], minds: NDArray[np.void], variables: NDArray[np.float64]
) -> Position:
    new_machine = partial(lineup.new_machine, traced=False)
    sides = tuple(unit.side for unit in lineup.roster)
    has_program = tuple(not isinstance(lineup.bots[unit.bot], DrivenBot) for unit in lineup.roster)
    rule_sets = lineup.deal_of(world).rule_sets
    return Position(lineup.game, rule_sets, sides, world, minds, variables, new_machine, has_program)


def search_for(
    lineup: Lineup,
    position: Position,
    frame: int,
    unit: int,
    request: Request,
    futures: int = 0,
    heartbeat: Callable[[], object] = lambda: None,
) -> Found:
    """Its seed comes from the unit's own random stream, which tells nothing of the game's dice."""
    search = lineup.game.search
    assert search, "else no program could PLAN"
    mates: Sequence[int] = planning_with(lineup, unit) if request.is_shared else [unit]
    heroes = [other for other in mates if other == unit or position.choices(other)]
    seed = int(position.minds["stream"][heroes[0]]) // 4 ^ frame
    chosen: dict[str, Any] = {**search.settings, "method": request.method, "iterations": request.iterations}
    return Search(Settings(seed=seed, **chosen)).run(position, heroes, futures, heartbeat)


def spelled_out(position: Position, unit: int, tried: Sequence[Tried]) -> list[tuple[str, int, float]]:
    """With each choice as the commands of a line."""
    spellings = position.spelled(unit, [each.choice for each in tried])
    return [
        (order_text(position.game, commands), each.visits, each.value)
        for commands, each in zip(spellings, tried, strict=True)
    ]


def orders_for(position: Position, frame: int, unit: int, choice: int, *first: Deed) -> Orders:
    (commands,) = position.spelled(unit, [choice])
    return as_orders(frame, unit, [*first, *(deed(Act.COMMAND, code, rest) for code, *rest in commands)])


class Deliberation:
    """The searches of one frame."""

    def __init__(self, lineup: Lineup, position: Position, frame: int) -> None:
        self._lineup, self._position, self._frame = lineup, position, frame
        self._shared: dict[tuple[int, Request], Found] = {}

    def answer(self, unit: int, request: Request, heartbeat: Callable[[], object]) -> Orders:
        """The PLAN itself, and then the commands that it came to."""
        key = (self._lineup.roster[unit].side if request.is_shared else -1 - unit, request)
        if key not in self._shared:
            self._shared[key] = search_for(
                self._lineup, self._position, self._frame, unit, request, heartbeat=heartbeat
            )
        asked = deed(Act.COMMAND, PLAN_CODE, (PLAN_METHODS[request.method.upper()], request.iterations))
        return orders_for(self._position, self._frame, unit, self._shared[key].best[unit], asked)
