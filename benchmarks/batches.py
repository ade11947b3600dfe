"""What many matches cost in memory, and gain from a second thread."""

import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import simcore
from benchmarks.measuring import Figure, best_times
from simcore import registry
from simcore.game import Game

MANY = 1_000_000
MOST_MEGABYTES = 100
TURNS_TIMED, SLOW_MATCHES_TIMED = 4_000_000, 100
LEAST_GAIN = 1.8


def figures() -> Iterator[Figure]:
    yield from map(_second_thread, registry.games().values())
    # A fresh process, whose peak is not that of an earlier benchmark or of numba's compiler.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        grown = pool.submit(_megabytes_for_many).result()
    work = f"{MANY:,} unrecorded {registry.default_game().name} matches"
    yield Figure(
        work, f"{grown:.0f} MB beyond start-up", "", f"< {MOST_MEGABYTES} MB", grown < MOST_MEGABYTES
    )


def _second_thread(game: Game) -> Figure:
    bots = [simcore.load_bot(name, game.name) for name in game.opening]
    turns = simcore.play_many(bots, range(SLOW_MATCHES_TIMED)).turns.mean()
    seeds = range(SLOW_MATCHES_TIMED if game.is_slow else round(TURNS_TIMED / turns))
    works = (partial(simcore.play_many, bots, seeds, threads=threads) for threads in (1, 2))
    one, two = best_times(*works, clock=time.perf_counter)
    measured = f"{len(seeds) / two:,.0f} matches a second"
    gain = one / two
    return Figure(
        f"{game.title} on two threads", measured, f"{gain:.2f}× one", f"≥ {LEAST_GAIN}×", gain >= LEAST_GAIN
    )


def _megabytes_for_many() -> float:
    bots = [simcore.load_bot(name) for name in registry.default_game().opening]
    simcore.play_many(bots, range(2))
    before = peak_bytes()
    simcore.play_many(bots, range(MANY))
    return (peak_bytes() - before) / 1e6


def peak_bytes() -> int:
    if sys.platform == "linux":  # Its getrusage starts from the parent's peak.
        with open("/proc/self/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
