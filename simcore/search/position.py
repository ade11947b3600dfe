"""Where a search starts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY, Game
from simcore.jit.compiling import call
from simcore.lang.bytecode import Machine
from simcore.search import iterating
from simcore.search.records import MOST_CHOICES

Spelling = tuple[tuple[int, float, float, float], ...]
"""Commands, each a code and its arguments."""


@dataclass(frozen=True, eq=False)
class Position:
    """A match between two frames. Nothing in it is written to, so threads share it.

    So a planner knows no more than a bot of the orders that others give in the same frame.
    """

    game: Game
    rule_sets: Callable[[], Any]
    """Gives the kernels' argument of that name, for the thread that calls it."""
    sides: tuple[int, ...]
    world: NDArray[np.void]
    minds: NDArray[np.void]
    variables: NDArray[np.float64]
    new_machine: Callable[[], Machine]
    """With the programs' quiet code."""
    has_program: tuple[bool, ...]
    _within: dict[int, tuple[NDArray[np.void], list[int]]] = field(default_factory=dict, init=False)

    def choices(self, unit: int) -> list[int]:
        """The legal ones; none, if the unit does not decide in the next frame."""
        return self._within_the_frame(unit)[1].copy()

    def decider(self) -> int:
        """The first unit that decides in the next frame, or NOBODY."""
        return next(filter(self.choices, range(len(self.sides))), NOBODY)

    def spelled(self, unit: int, choices: list[int]) -> list[Spelling]:
        world, rows = self._within_the_frame(unit)[0], np.empty((iterating.MOST_PARTS, 4))
        spellings = []
        for choice in choices:
            count = call(self.game, iterating.spell, world, self.rule_sets(), unit, choice, rows)
            spellings.append(tuple((int(code), a, b, c) for code, a, b, c in rows[:count].tolist()))
        return spellings

    def _within_the_frame(self, unit: int) -> tuple[NDArray[np.void], list[int]]:
        if unit not in self._within:
            world, found = copies(self.world, 1), np.empty(MOST_CHOICES, np.int16)
            count = call(self.game, iterating.list_choices, world, self.rule_sets(), unit, found)
            self._within[unit] = world, found[:count].tolist()
        return self._within[unit]


def copies(world: NDArray[np.void], count: int) -> NDArray[np.void]:
    """As bytes, since numpy would copy a record field by field."""
    made = np.empty(count, world.dtype)
    made.view(np.uint8).reshape(count, -1)[:] = world.view(np.uint8)
    return made
