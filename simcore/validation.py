"""What a game's validator is asked, and the report that it gives. This module imports no kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Protocol, TypeAlias

import msgspec
from msgspec import Meta

FORMAT, FORMAT_VERSION = "ringside validation", 1
MOST_RUNS = 100_000
USUAL_HORIZON = 0.85
"""Under this share of a full battle's turns, a batch says little about how it is fought."""

Bound: TypeAlias = Literal[">=", "<="]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]


@dataclass(frozen=True)
class Batch:
    """The arguments of `ringside validate`."""

    size: str
    density: int | str
    runs: int
    seed: int
    lighting: str | None = None
    max_turns: int | None = None
    thresholds: Mapping[str, float] = field(default_factory=dict)
    """By gate, in place of its own."""


class _Part(msgspec.Struct, frozen=True, kw_only=True, rename="camel"):
    pass


class Gate(_Part, frozen=True, kw_only=True):
    name: str
    measure: str
    value: Share
    bound: Bound
    threshold: Share
    verdict: Literal["pass", "fail", "skipped"]
    note: str = ""


class CacheUse(_Part, frozen=True, kw_only=True):
    hits: Count
    misses: Count
    size: int
    """The most entries that any one battle left in it."""


class Run(_Part, frozen=True, kw_only=True):
    seed: int
    winner: str
    method: str
    turns: int
    actions: int
    attacks: int


class Report(_Part, frozen=True, kw_only=True):
    format: str
    version: int
    created: str
    revision: int
    """Of the game's rules."""
    mission_id: str
    game_size: str
    density: int | str
    lighting: str
    runs: Count
    seed: Count
    max_turns: int
    horizon: float
    """The turn limit, over the size's last turn."""
    passed: bool
    gates: list[Gate]
    wins: dict[str, int]
    endings: dict[str, int]
    turns: Count
    actions: dict[str, int]
    """The steps that were carried out."""
    failed_actions: int
    caches: dict[str, CacheUse]
    minimax_nodes: int
    patch_transitions: dict[str, int]
    side_strategies: dict[str, Any]
    battles: list[Run]


class Validator(Protocol):
    def __call__(self, batch: Batch, threads: int | None, progress: Callable[[int, int], object]) -> Report:
        """`progress` is told how many runs are done, of how many, on the caller's thread."""
