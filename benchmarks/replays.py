"""Whether a long replay opens and seeks as quickly as a short one."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import simcore
from benchmarks.measuring import Figure, best_times

SHORT, LONG = 1_000, 1_000_000
MOST_SLOWDOWN = 2
STRIDE = 618_033
"""Each seek lands far from the last."""
DANCER = "IF SELF DOWN THEN STAND\nIF RANDOM() < 0.5 THEN CIRCLE_L\nRETREAT\nGUARD\nSTRAFE_R\nGUARD"
"""It keeps moving at random, so its frames do not compress away, and it never strikes."""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [recorded(Path(folder), frames) for frames in (SHORT, LONG)]
        short, long = best_times(*(partial(_open_and_seek, path, count(STRIDE, STRIDE)) for path in paths))
    yield Figure(
        f"Open and seek, {LONG:,} frames",
        f"{long * 1e3:.2f} ms",
        f"{long / short:.2f}× {SHORT:,} frames",
        f"≤ {MOST_SLOWDOWN}×",
        long / short <= MOST_SLOWDOWN,
    )


def recorded(folder: Path, frames: int) -> Path:
    path = folder / f"{frames}.replay"
    replay = simcore.play([simcore.compile_bot(DANCER)] * 2, max_turns=frames - 1).replay
    assert len(replay) == frames, "the dance ended early"
    replay.save(path)
    return path


def _open_and_seek(path: Path, places: Iterator[int]) -> None:
    with simcore.open_replay(path) as replay:
        replay.frame(next(places) % len(replay))
