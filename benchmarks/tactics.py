"""Tactics battles against the MEST Tactics simulator's, and whether the game is even and its AI strong."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

import simcore
from benchmarks.measuring import Figure, against_peer, best_times

PEERS = {"VERY_SMALL": (8e8, 100), "SMALL": (2e10, 1000)}
"""Yards, and the target."""
BATTLES = 8
MOST_SECONDS, MOST_MEGABYTES, LARGE_BATTLES = 2, 500, 20
MIRRORED, RUSHED = 2000, 1000
AUTO = ["auto", "auto"]

_LARGEST = """
import sys, time
import simcore
from benchmarks.batches import peak_bytes

simcore.play(["auto", "auto"], game="tactics", max_turns=1).replay
times = []
for seed in range(int(sys.argv[2])):
    began = time.perf_counter()
    replay = simcore.play(["auto", "auto"], seed, game="tactics", size="VERY_LARGE", density=50).replay
    simcore.convert(replay, sys.argv[1])
    times.append(time.perf_counter() - began)
print(sorted(times)[len(times) // 2], max(times), peak_bytes() / 1e6)
"""


def figures() -> Iterator[Figure]:
    seeds = count()  # None comes twice, so no field is found in a cache.
    with tempfile.TemporaryDirectory() as folder:
        audit = Path(folder) / "audit.json"
        for size, (yards, target) in PEERS.items():
            work = partial(_audited, size, seeds, audit)
            yield against_peer(f"A {size} battle, with its terrain and its audit", work, yards, target)
        yield from _largest(audit)
    batch = partial(simcore.play_many, AUTO, range(100), game="tactics", threads=1)
    (seconds,) = best_times(batch)
    yield Figure("SMALL battles on fields that are kept", f"{100 / seconds:.0f} a second", "", "", True)


def balance() -> Iterator[Figure]:
    alpha = 100 * np.mean(simcore.play_many(AUTO, range(MIRRORED), game="tactics", mirror=True).winner == 0)
    yield Figure(
        f"Alpha's wins in {MIRRORED:,} mirrored battles", f"{alpha:.1f}%", "", "45 to 55%", 45 <= alpha <= 55
    )
    score = simcore.score("auto", ["berserker"], matches=2 * RUSHED, store=False).score
    yield Figure("auto against Berserker", f"{score}", "", "> 60", score.value > 60)


def _audited(size: str, seeds: Iterator[int], audit: Path) -> int:
    for _ in range(BATTLES):
        simcore.convert(simcore.play(AUTO, next(seeds), game="tactics", size=size, density=50).replay, audit)
    return BATTLES


def _largest(audit: Path) -> Iterator[Figure]:
    """In a process of its own, for the sake of the memory."""
    command = [sys.executable, "-c", _LARGEST, str(audit), str(LARGE_BATTLES)]
    median, most, megabytes = map(float, subprocess.check_output(command, text=True).split())
    work = "A VERY_LARGE battle, with its terrain and its audit"
    yield Figure(
        work, f"{median:.2f} s; at most {most:.2f} s", "", f"< {MOST_SECONDS} s", most < MOST_SECONDS
    )
    yield Figure(
        "Its whole process", f"{megabytes:.0f} MB", "", f"< {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES
    )
