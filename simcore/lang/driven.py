"""A place in a match that no program fills."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from simcore.game import Game
from simcore.lang.bot import Bot
from simcore.lang.program import Program

Driver: TypeAlias = Callable[[Any], str | None]
"""From a unit's `Senses` to its commands, written as in a bot."""


@dataclass(frozen=True, eq=False)
class DrivenBot(Bot):
    """At each of its decisions, the match pauses and asks."""

    driver: Driver | None = field(default=None, repr=False)
    """None out of a replay, which holds only the orders that were given."""

    @classmethod
    def of(cls, game: Game, name: str, driver: Driver | None = None) -> Self:
        return cls(name, name, "", Program(game, {}), driver)
