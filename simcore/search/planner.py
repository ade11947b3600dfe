"""The planners: which units get a table, how many trees there are, and what their roots say."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.search.growing import Growth, Part, blank_findings
from simcore.search.position import Position
from simcore.search.records import NONE, Findings, Policy, Prior
from simcore.search.settings import Settings
from simcore.vocabulary import MOST_ITERATIONS

TREES_APART = 1_000_003
"""In their seeds."""
LAYERED_PUCT = 1.5
FEWEST_TACTIC_ITERATIONS, TACTIC_SHARE, TACTIC_HORIZON = 20, 4, 8
FUTURE_STEPS = 48


class Tried(NamedTuple):
    choice: int
    visits: int
    value: float
    """Its mean, from -1 to 1, for the unit that chooses."""


class Futures(NamedTuple):
    """The last iterations of the first tree."""

    places: NDArray[np.float32]
    """By iteration, step and unit, the two numbers of `Game.floor`. NaN past an iteration's end."""
    choices: NDArray[np.int16]
    """The first searched unit's first."""
    values: NDArray[np.float64]


@dataclass(frozen=True)
class Found:
    tried: Mapping[int, Sequence[Tried]]
    """By searched unit, the best first: the most visited, and of those the highest."""
    iterations: int
    nodes: int
    frames: int
    seconds: float = field(compare=False)
    futures: Futures = field(compare=False, repr=False)
    tactic: int = NONE
    """The choice that a layered search favoured."""

    @property
    def best(self) -> dict[int, int]:
        return {unit: tried[0].choice for unit, tried in self.tried.items()}


class Search:
    """It keeps its trees from one position to the next, if it is told what was played in between."""

    def __init__(self, settings: Settings, threads: int = 1) -> None:
        self.settings, self._threads = settings, threads
        self._growths: list[Growth] = []
        self._parts: list[Part] = []
        self._position: Position | None = None
        self._is_advanced = False
        self._tactic, self._tactic_left = NONE, 0
        self._searches = 0

    def run(
        self,
        position: Position,
        heroes: Sequence[int],
        futures: int = 0,
        heartbeat: Callable[[], object] = lambda: None,
    ) -> Found:
        """`heroes` are units of one side that decide in the next frame. Solo and decoupled take just one."""
        began, settings = time.perf_counter(), self.settings
        self._check(position)
        iterations = frames = 0
        if settings.method == "layered" and self._tactic_left <= 0:
            upper = Search(_tactic_settings(settings, self._searches)).run(
                position, heroes, heartbeat=heartbeat
            )
            self._tactic, self._tactic_left = upper.best[heroes[0]], settings.tactic_length
            iterations, frames = upper.iterations, upper.frames
        self._plant(position, heroes)
        frames -= sum(each.frames for each in self._growths)
        findings = blank_findings(0, futures, FUTURE_STEPS, len(position.sides))
        iterations += self._grow(position, findings, began, heartbeat)
        self._position, self._is_advanced, self._searches = position, False, self._searches + 1
        tried = {unit: self._tried(part) for unit, part in enumerate(self._parts) if part.table != NONE}
        return Found(
            tried={unit: each for unit, each in tried.items() if each},
            iterations=iterations,
            nodes=sum(each.nodes for each in self._growths),
            frames=frames + sum(each.frames for each in self._growths),
            seconds=time.perf_counter() - began,
            futures=Futures(findings.places, findings.firsts, findings.values),
            tactic=self._tactic,
        )

    def advance(self, played: Mapping[int, int]) -> None:
        """By unit, the choices of one step. Their child becomes the root; with none, the tree is dropped."""
        self._tactic_left -= 1
        if self._position is None or self._is_advanced or self.settings.method == "layered":
            self._growths = []
            return
        by_table = {
            part.table: played[unit]
            for unit, part in enumerate(self._parts)
            if unit in played and part.table != NONE
        }
        game = self._position.game
        self._is_advanced = all(each.advance(game, by_table) for each in self._growths)

    def _check(self, position: Position) -> None:
        search = position.game.search
        if search is None:
            raise RingsideError(f"the {position.game.name} game has no planner")
        if self.settings.method in ("tactic", "layered") and not search.has_tactics:
            raise RingsideError(
                f"the {position.game.name} game has no tactics, so no {self.settings.method} search"
            )

    def _plant(self, position: Position, heroes: Sequence[int]) -> None:
        """Unless the trees that it has still fit."""
        settings, parts = self.settings, _parts(position, heroes, self.settings)
        if self._is_advanced and parts == self._parts and self._roots_are_legal(position):
            return
        assert position.game.search
        held, method = position.game.search.held, settings.method
        puct = 0.0 if method == "tactic" else settings.puct or LAYERED_PUCT * (method == "layered")
        prior = Prior.TACTIC if method == "layered" else Prior[settings.prior.upper()]
        terms = {
            **{"hero": heroes[0], "side": position.sides[heroes[0]], "horizon": settings.horizon},
            **{"held": held, "length": held * (settings.tactic_length if method == "tactic" else 1)},
            **{"uct": settings.uct, "puct": puct, "widening": settings.widening},
            **{"prior": Prior.UNIFORM if method == "tactic" else prior, "tactic": self._tactic},
            **{"solo": method in ("solo", "decoupled"), "tactical": method == "tactic"},
            "eager": method == "solo" or not puct,
        }
        seed, self._parts = settings.seed + self._searches, parts
        self._growths = [
            Growth(parts, seed=seed + TREES_APART * number, **terms) for number in range(settings.trees)
        ]

    def _roots_are_legal(self, position: Position) -> bool:
        """A root that was grown on other dice may have had other choices than the match now offers."""
        if self.settings.method == "tactic":
            return False
        searched = [(unit, part.table) for unit, part in enumerate(self._parts) if part.table != NONE]
        return all(
            each.has_just(table, position.choices(unit)) for unit, table in searched for each in self._growths
        )

    def _grow(
        self, position: Position, findings: Findings, began: float, heartbeat: Callable[[], object]
    ) -> int:
        count, budget = self.settings.iterations or MOST_ITERATIONS, self.settings.budget_ms / 1000
        threads = min(self._threads, len(self._growths))
        rounds = -(-len(self._growths) // threads)

        def grow(number: int) -> int:
            # With more trees than threads, they share the time in turns.
            deadline = began + budget * (number // threads + 1) / rounds if budget else None
            own = blank_findings() if number else findings
            return self._growths[number].run(position, count, own, deadline, heartbeat)

        if threads == 1:
            return sum(map(grow, range(len(self._growths))))
        with ThreadPoolExecutor(threads, thread_name_prefix="ringside") as pool:
            return sum(pool.map(grow, range(len(self._growths))))

    def _tried(self, part: Part) -> list[Tried]:
        sums: dict[int, tuple[int, float]] = {}
        for growth in self._growths:
            for choice, (visits, total) in growth.root(part.table).items():
                before = sums.get(choice, (0, 0.0))
                sums[choice] = before[0] + visits, before[1] + total
        tried = (
            Tried(choice, visits, part.sign * total / visits) for choice, (visits, total) in sums.items()
        )
        return sorted(tried, key=lambda each: (-each.visits, -each.value))


def _tactic_settings(settings: Settings, searches: int) -> Settings:
    iterations = max(FEWEST_TACTIC_ITERATIONS, settings.iterations // TACTIC_SHARE)
    return replace(
        settings,
        method="tactic",
        iterations=iterations,
        budget_ms=0,
        horizon=TACTIC_HORIZON,
        trees=1,
        seed=settings.seed + searches,
    )


def _parts(position: Position, heroes: Sequence[int], settings: Settings) -> list[Part]:
    """A unit with no program to follow plays aggressively."""
    side, parts, tables = position.sides[heroes[0]], [], 0
    for unit, has_program in enumerate(position.has_program):
        is_rival = settings.method == "decoupled" and position.sides[unit] != side
        searched = unit in heroes or is_rival
        policy = Policy[(settings.rollout if searched else settings.opponent).upper()]
        policy = Policy.AGGRESSIVE if policy == Policy.PROGRAM and not has_program else policy
        parts.append(Part(tables if searched else NONE, policy, Policy.AGGRESSIVE, -1 if is_rival else 1))
        tables += searched and settings.method != "tactic"
    return parts
