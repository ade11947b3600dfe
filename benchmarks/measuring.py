"""Timing on a machine whose speed varies from one minute to the next."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from numba import njit

ATTEMPTS = 15
YARD_ROUNDS = 2_000_000


class Figure(NamedTuple):
    work: str
    measured: str
    ratio: str
    target: str
    met: bool


def best_times(*works: Callable[[], object], clock: Callable[[], float] = time.thread_time) -> list[float]:
    """The least seconds that each takes. They take turns, so that all meet the same weather."""
    best = [math.inf] * len(works)
    for work in works:
        work()
    for _ in range(ATTEMPTS):
        for place, work in enumerate(works):
            start = clock()
            work()
            best[place] = min(best[place], clock() - start)
    return best


def against_peer(name: str, work: Callable[[], int], peer_yards: float, target: float = 0) -> Figure:
    """`work` returns how many steps it took. A yard is one round of `_yardstick`."""
    seconds, yardstick = best_times(work, lambda: _yardstick(YARD_ROUNDS))
    step, yard = seconds / work(), yardstick / YARD_ROUNDS
    ratio = peer_yards / (step / yard)
    measured = f"{step * 1e9:,.0f} ns = {step / yard:,.1f} yards of {yard * 1e9:.1f} ns"
    return Figure(
        name, measured, f"{ratio:.2f}× the peer", f"≥ {target:g}×" if target else "", ratio >= target
    )


@njit  # type: ignore[untyped-decorator]
def _yardstick(rounds: int) -> float:
    """Integer, floating-point and unpredictable branching work. The peers were timed against this loop."""
    state, x, y = 1, 0.3, 0.7
    for _ in range(rounds):
        state = (state * 1664525 + 1013904223) & 0xFFFFFFFF
        if state & 0x10000:
            x = x * 0.5 + math.sqrt(x * x + y * y) * 0.25 + 0.1
        else:
            y = (y + (state >> 24) % 7) / (x + 3.0)
    return x + y
