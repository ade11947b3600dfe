"""A planner's actions, and what becomes of an attack or a cast."""

from enum import Enum
from typing import NamedTuple

from simcore.games.skirmish.state import ENEMY_SLOTS, MOST_SHOTS, SLOTS, Move, Result, Tactic
from simcore.search.records import Policy

POLICIES = tuple(policy.name.lower() for policy in Policy if policy is not Policy.PROGRAM)
TACTICS = tuple(tactic.name.lower() for tactic in Tactic)
ACTION_SHAPE = (1 + SLOTS, 1 + ENEMY_SLOTS, len(Move))
"""The casts, attacks and moves that there can be, each with none first."""


class Action(NamedTuple):
    """N is toward the unit attacked, or else the nearest enemy. `Action()` is the no-op."""

    move: Move = Move.HOLD
    attack: int | None = None
    """An enemy's id."""
    cast: int | None = None
    """A slot."""


class Attempt(Enum):
    """True if it was done. Its value says why not."""

    DONE = "done"
    DEAD = "the unit is dead"
    NO_ABILITY = "the unit has no such ability"
    COOLING = "it is still cooling down"
    NO_MANA = "the unit has too little mana"
    NO_TARGET = "the target is no living enemy"
    OUT_OF_RANGE = "the target is out of range"
    BLOCKED = "a box is in the way"
    NO_ROOM = f"{MOST_SHOTS} shots are in flight already"

    def __bool__(self) -> bool:
        return self is Attempt.DONE

    def __str__(self) -> str:
        return self.value

    @classmethod
    def of(cls, result: float) -> "Attempt":
        return cls[Result(int(result)).name]
