"""What stays fixed through a match. In a game with a `dealer`, it differs from seed to seed."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

DEAL = "deal"
"""The world's field in which such a game's `reset` keeps the seed. A branch's new seed leaves it alone."""


class Deal(Protocol):
    def rule_sets(self) -> Any:
        """The kernels' argument of that name. It may hold the thread's working room, so ask at each call."""

    def preamble(self) -> bytes | None:
        """For a replay's header, so that it can be shown without dealing again."""


class SameForAll(NamedTuple):
    rules: NDArray[np.void]

    def rule_sets(self) -> Any:
        return self.rules

    def preamble(self) -> None:
        return None
