"""One tree, and the arrays that it grows in."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from simcore.game import Game
from simcore.jit.compiling import call
from simcore.search import iterating
from simcore.search.position import Position, copies
from simcore.search.records import (
    BY_THE_TREE,
    EDGE,
    NODE,
    NONE,
    TABLE,
    TERMS,
    Findings,
    Policy,
    Tree,
)

FIRST_SLICE, LARGEST_SLICE = 16, 4096
"""Iterations. The clock and Ctrl+C are heeded between slices."""
SLOW_SLICE_SECONDS = 0.1
_SEED_BITS = 2**32 - 1


class Part(NamedTuple):
    """What a unit does in a search."""

    table: int
    """NONE for a unit that is not searched."""
    policy: Policy
    fallback: Policy
    sign: int = 1


class Growth:
    def __init__(self, parts: Sequence[Part], **terms: Any) -> None:
        """`terms` are fields of TERMS."""
        self._terms = np.zeros(1, TERMS)
        self._own = self._terms[0]
        self._own["seats"][: len(parts)] = [(*part, 0, 0) for part in parts]
        self._width = 1 + max(part.table for part in parts)
        self.set(**{"width": self._width, "forced": BY_THE_TREE} | terms)
        self._tree = _empty_tree(0, 0, self._width)
        self.iterations = 0
        """In all. Each has its own dice, which follow from its number."""

    def set(self, **terms: Any) -> None:
        for name, value in terms.items():
            self._own[name] = value & _SEED_BITS if name == "seed" else value

    @property
    def nodes(self) -> int:
        return int(self._own["nodes"])

    @property
    def frames(self) -> int:
        """That all its iterations played."""
        return int(self._own["ticks"])

    def run(
        self,
        position: Position,
        count: int,
        findings: Findings,
        deadline: float | None = None,
        heartbeat: Callable[[], object] = lambda: None,
    ) -> int:
        """Returns how many iterations there was time for, which is at least one.

        `findings` may have up to LARGEST_SLICE rows.
        """
        machine, worlds = position.new_machine(), copies(position.world, 2)
        root = (worlds, position.rule_sets(), machine, position.minds, position.variables)
        began, done = time.perf_counter(), 0
        while done < count:
            largest = max(_largest_slice(position.game, done, began), len(findings.values))
            if not (step := _next_slice(done, count, largest, began, deadline)):
                break
            self._make_room(step, count - done if deadline is None else max(step, done))
            findings.places.fill(np.nan)
            numbers = self.iterations, self.iterations + step
            call(position.game, iterating.iterate, *root, self._tree, self._terms, findings, *numbers)
            self.iterations, done = self.iterations + step, done + step
            heartbeat()
        return done

    def root(self, table: int) -> dict[int, tuple[int, float]]:
        """The visits and the total value of each choice that was tried."""
        tried, number = {}, self._tree.tables["first"][table] if self.nodes else NONE
        while number != NONE:
            total, visits, number, choice, _ = self._tree.edges[number].item()
            tried[choice] = visits, total
        return dict(reversed(tried.items()))

    def has_just(self, table: int, choices: Sequence[int]) -> bool:
        """Whether those are the root's legal choices, as far as it has looked."""
        tried = self.root(table)
        return not tried or (set(tried) <= set(choices) and self._tree.tables["legal"][table] == len(choices))

    def advance(self, game: Game, choices: Mapping[int, int]) -> bool:
        """Make the child for those choices, by table, the root. Returns whether there is one."""
        taken, numbers = np.array(list(choices.items()), np.int64), np.empty(self._own["edges"], np.int32)
        return bool(call(game, iterating.move_root, self._tree, self._terms, taken.reshape(-1, 2), numbers))

    def _make_room(self, needed: int, wanted: int) -> None:
        """For so many iterations. Each adds at most a node, and an edge for each of its tables."""
        if self._own["forced"] != BY_THE_TREE:
            needed = wanted = 0
        old, nodes, edges, width = self._tree, self.nodes, int(self._own["edges"]), self._width
        if max(nodes, 1) + needed <= len(old.nodes) and edges + needed * width <= len(old.edges):
            return
        new = self._tree = _empty_tree(max(nodes, 1) + wanted, edges + wanted * width, width)
        new.nodes[:nodes], new.edges[:edges] = old.nodes[:nodes], old.edges[:edges]
        new.tables[: nodes * width] = old.tables[: nodes * width]
        self.set(hashed=0)


def _largest_slice(game: Game, done: int, began: float) -> int:
    """In a slow game an iteration's cost varies widely with the scenario, so go by the pace so far."""
    if not game.is_slow:
        return LARGEST_SLICE
    fitting = done * SLOW_SLICE_SECONDS / max(time.perf_counter() - began, 1e-9) if done else FIRST_SLICE
    return min(1 + int(fitting), LARGEST_SLICE)


def _next_slice(done: int, count: int, largest: int, began: float, deadline: float | None) -> int:
    """The short one comes first, so that the last can fill the findings. 0 once time is up."""
    if deadline is None:
        return (count - done) % largest or largest
    if not done:
        return min(FIRST_SLICE, count)
    now = time.perf_counter()
    fitting = done * (deadline - now) / max(now - began, 1e-9)
    return 0 if now >= deadline else min(1 + int(fitting / 2), largest, count - done)


def blank_findings(iterations: int = 0, futures: int = 0, steps: int = 0, units: int = 0) -> Findings:
    rows = max(iterations, futures)
    return Findings(
        np.zeros(rows), np.full(rows, NONE, np.int16), np.full((futures, steps, units, 2), np.nan, np.float32)
    )


def _empty_tree(nodes: int, edges: int, width: int) -> Tree:
    slots = np.empty(2 << nodes.bit_length(), np.int32)
    return Tree(np.empty(nodes, NODE), np.empty(nodes * width, TABLE), np.empty(edges, EDGE), slots)
