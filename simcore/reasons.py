"""What a game's built-in AI had in mind, for Why."""

from collections.abc import Mapping
from typing import NamedTuple


class Option(NamedTuple):
    """A choice that it scored."""

    order: str
    score: float
    factors: Mapping[str, float]
    """By name. They add up to the score."""

    def __str__(self) -> str:
        factors = ", ".join(f"{name} {value:+.2f}" for name, value in self.factors.items())
        return f"{self.order}: {self.score:.2f}" + (f" ({factors})" if factors else "")


class Reasons(NamedTuple):
    options: tuple[Option, ...] = ()
    """The best first, which was played."""
    directives: Mapping[str, str] = {}
    """What stood over the decision, by name."""
