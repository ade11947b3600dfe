"""How to search."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from simcore.schemas import Fault, converted
from simcore.vocabulary import MOST_ITERATIONS

MOST_TREES = 256
PolicyName: TypeAlias = Literal["idle", "random", "aggressive", "program"]
_Constant: TypeAlias = Annotated[float, Meta(ge=0, le=1000)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    method: Literal["solo", "decoupled", "team", "tactic", "layered"] = "solo"
    iterations: Annotated[int, Meta(ge=0, le=MOST_ITERATIONS)] = 1000
    budget_ms: Annotated[float, Meta(ge=0, le=3_600_000)] = 0.0
    """Of this and the iterations, the first reached stops the search; 0 is off."""
    horizon: Annotated[int, Meta(ge=0, le=100_000)] = 32
    """The steps that are rolled out past the new node."""
    uct: _Constant = 2**0.5
    puct: _Constant = 0.0
    """Above 0, PUCT takes the place of UCT."""
    prior: Literal["uniform", "attack"] = "uniform"
    widening: Annotated[float, Meta(ge=0, le=1)] = 0.0
    tactic_length: Annotated[int, Meta(ge=1, le=1000)] = 4
    trees: Annotated[int, Meta(ge=1, le=MOST_TREES)] = 1
    """Independent ones, each with the whole budget. Their roots' statistics are summed."""
    rollout: PolicyName = "random"
    opponent: PolicyName = "idle"
    seed: Annotated[int, Meta(ge=0, le=2**62)] = 0xC0FFEE

    @classmethod
    def of(cls, **keywords: Any) -> "Settings":
        """Checked, unlike one that is made directly."""
        settings, _ = converted(keywords, cls)
        if not settings.iterations and not settings.budget_ms:
            raise Fault("iterations", "without a time budget, a search needs at least one")
        return settings
