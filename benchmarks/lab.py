"""How soon an edit is judged, and what a tournament costs beyond its matches."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import simcore
from benchmarks.batches import peak_bytes
from benchmarks.desk import opened, seconds_until_painted, settle
from benchmarks.measuring import Figure, best_times
from benchmarks.window import digit_keys
from simcore import registry

VERDICT_SECONDS, VERDICT_MARGIN = 1, 1
LEAST_SHARE, ROUNDS_TIMED = 0.8, 100_000
FEW, MANY, MOST_GROWTH = 1_000_000, 10_000_000, 1.05


def figures() -> Iterator[Figure]:
    median, slowest = np.percentile(_verdicts(), [50, 100])
    work, measured = f"Key to a verdict of ±{VERDICT_MARGIN} point", f"{median:.2f} s; at most {slowest:.2f}"
    yield Figure(work, measured, "", f"≤ {VERDICT_SECONDS} s", slowest <= VERDICT_SECONDS)
    yield _with_its_store()
    with ProcessPoolExecutor(
        1, get_context("spawn"), max_tasks_per_child=1
    ) as pool:  # Each has its own peak.
        few, many = pool.map(_megabytes_for, (FEW, MANY))
    work, ratio = f"Memory for {MANY:,} matches", f"{many / few:.2f}× {FEW:,}"
    yield Figure(
        work, f"{many:.0f} MB; {many - few:+.1f} MB", ratio, f"≤ {MOST_GROWTH}×", many / few <= MOST_GROWTH
    )


def _verdicts() -> list[float]:
    """Headhunter against the default field. No text comes twice, so no result is known beforehand."""
    with opened() as window:
        verdict, seconds = window.workspace.lab.verdict, []

        def is_sharp() -> bool:
            reading = verdict.reading if verdict.is_current else None
            return reading is not None and reading.score.score.margin <= VERDICT_MARGIN

        for press in digit_keys(window, "2345679"):
            seconds.append(seconds_until_painted(press, window.verdict.strip, is_sharp))
            settle(window)
        return seconds


def _with_its_store() -> Figure:
    bots = [simcore.load_bot(name) for name in registry.default_game().opening]
    with tempfile.TemporaryDirectory() as folder:
        paths = (Path(folder, f"{number}.sqlite") for number in count())

        def bare() -> None:
            for pair in (bots, bots[::-1]):
                simcore.play_many(pair, range(ROUNDS_TIMED))

        tournament = partial(simcore.tournament, bots, rounds=ROUNDS_TIMED)
        alone, stored = best_times(bare, lambda: tournament(store=next(paths)), clock=time.perf_counter)
    measured, share = f"{2 * ROUNDS_TIMED / stored:,.0f} matches a second", alone / stored
    return Figure(
        "A tournament with its store",
        measured,
        f"{share:.2f}× play_many",
        f"≥ {LEAST_SHARE}×",
        share >= LEAST_SHARE,
    )


def _megabytes_for(matches: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        simcore.tournament(
            registry.default_game().opening, rounds=matches // 2, store=Path(folder, "a.sqlite")
        )
    return peak_bytes() / 1e6
