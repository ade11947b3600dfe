"""What a game's bench is asked, and what it answers. This module imports no kernel."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simcore.search.planner import Found


@dataclass(frozen=True, kw_only=True)
class Bout:
    """The flags of `ringside bench`."""

    mode: str
    episodes: int = 20
    iterations: int = 200
    budget_ms: float = 0.0
    rollout: str = "random"
    opponent: str = "aggressive"
    puct: float = 0.0
    pw: float = 0.0
    seed: int = 0xBEE5CAFE
    max_ticks: int = 400
    heroes: int = 2
    enemies: int = 2
    planner: str = "team"


@dataclass
class Score:
    """Sums over the episodes."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    lead: float = 0.0
    """In shares of health, at the end."""
    searches: int = 0
    iterations: int = 0
    search_seconds: float = 0.0
    seconds: float = 0.0

    def count_search(self, found: "Found") -> None:
        self.searches += 1
        self.iterations += found.iterations
        self.search_seconds += found.seconds

    def count_episode(self, winner: int | None, lead: float) -> None:
        self.wins += winner == 0
        self.losses += winner == 1
        self.draws += winner is None
        self.lead += lead
