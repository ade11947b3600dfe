"""Many unrecorded matches, in short chunks on a pool of threads."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine import loop
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import ALL_FRAMES, Simulation
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, whole
from simcore.jit.compiling import call

RESULT = np.dtype([("turns", "i4"), ("winner", "i1"), ("ending", "i1")], align=True)
MOST_THREADS = 1024
LARGEST_CHUNK, LARGEST_SLOW_CHUNK = 2048, 8
TURNS_PER_CHUNK = 8_000_000
"""If every match runs to its limit. That bounds the wait for progress, or for Ctrl+C, near a second."""
CHUNKS_PER_THREAD = 4
POLL_SECONDS = 0.05


class Chunk(NamedTuple):
    lineup: Lineup
    seeds: NDArray[np.uint32]
    heartbeat: Callable[[], object] = lambda: None
    """It is called while a planner thinks, and may raise to cancel."""


def thread_count(threads: int | None) -> int:
    """Every processor, unless a number is given."""
    return (
        (os.cpu_count() or 1) if threads is None else whole("the number of threads", threads, 1, MOST_THREADS)
    )


def chunk_size(lineup: Lineup, matches: int, threads: int) -> int:
    if lineup.planning_units:
        return 1
    fair_share = -(-matches // (threads * CHUNKS_PER_THREAD))
    largest = LARGEST_SLOW_CHUNK if lineup.game.is_slow else LARGEST_CHUNK
    return max(1, min(largest, TURNS_PER_CHUNK // lineup.setup.max_turns, fair_share))


def as_seeds(seeds: Sequence[int] | NDArray[Any]) -> NDArray[np.uint32]:
    if isinstance(seeds, range) and seeds:
        for end in (seeds[0], seeds[-1]):
            whole("a seed", end, 0, LAST_SEED)
        return np.arange(seeds.start, seeds.stop, seeds.step).astype(np.uint32)
    given = np.asarray(seeds)
    if given.size and (
        given.ndim != 1 or given.dtype.kind not in "iu" or given.min() < 0 or given.max() > LAST_SEED
    ):
        raise RingsideError(f"seeds must be whole numbers from 0 to {LAST_SEED:,}")
    return given.astype(np.uint32)


def _plays_one_by_one(lineup: Lineup) -> bool:
    """Python must deal each seed, or answer a planner. Such matches are long enough to bear that."""
    return bool(lineup.game.dealer or lineup.planning_units)


def play_chunk(chunk: Chunk) -> NDArray[np.void]:
    lineup, seeds, heartbeat = chunk
    results = np.zeros(len(seeds), RESULT)
    if _plays_one_by_one(lineup):
        for result, seed in zip(results, seeds.tolist(), strict=True):
            world = final_world(lineup, seed, heartbeat)[0]
            result["turns"], result["winner"], result["ending"] = (
                world["turn"],
                world["winner"],
                world["ending"],
            )
        return results
    machine = lineup.new_machine(traced=False)
    call(lineup.game, loop.play_seeds, lineup.new_world(), lineup.rules, machine, seeds, results)
    return results


def final_world(
    lineup: Lineup, seed: int, heartbeat: Callable[[], object] = lambda: None
) -> NDArray[np.void]:
    if _plays_one_by_one(lineup):
        simulation = Simulation(lineup, seed)
        simulation.heartbeat = heartbeat
        simulation.step(ALL_FRAMES)
        return simulation.snapshot().world
    world, machine = lineup.new_world(), lineup.new_machine(traced=False)
    call(lineup.game, loop.play_seeds, world, lineup.rules, machine, as_seeds([seed]), np.zeros(1, RESULT))
    return world


def play_chunks(chunks: Iterable[Chunk], threads: int) -> Generator[tuple[Chunk, NDArray[np.void]]]:
    """Each chunk with its results, in order. Only a few are made ahead, so memory stays flat."""
    if threads == 1:
        yield from ((chunk, play_chunk(chunk)) for chunk in chunks)
        return
    pool, is_over = ThreadPoolExecutor(threads, thread_name_prefix="ringside"), threading.Event()

    def give_up_if_over() -> None:
        if is_over.is_set():
            raise CancelledError

    running: deque[tuple[Chunk, Future[NDArray[np.void]]]] = deque()
    try:
        for chunk in chunks:
            if not running:
                _compile_for(chunk)  # Here, where Ctrl+C is heard.
            running.append((chunk, pool.submit(play_chunk, chunk._replace(heartbeat=give_up_if_over))))
            if len(running) > threads * CHUNKS_PER_THREAD:
                yield _finished(*running.popleft())
        yield from (_finished(*each) for each in running)
    finally:
        is_over.set()
        pool.shutdown(cancel_futures=True)


def _compile_for(chunk: Chunk) -> None:
    if chunk.lineup.game.dealer and len(chunk.seeds) and not chunk.lineup.planning_units:
        Simulation(chunk.lineup, int(chunk.seeds[0])).step(1)
    play_chunk(Chunk(chunk.lineup, chunk.seeds[:0]))


def _finished(chunk: Chunk, future: Future[NDArray[np.void]]) -> tuple[Chunk, NDArray[np.void]]:
    """The chunk's own heartbeat is called only here, on the caller's thread."""
    while chunk.lineup.planning_units and not wait([future], POLL_SECONDS).done:
        chunk.heartbeat()
    return chunk, future.result()


def play_seeds(lineup: Lineup, seeds: NDArray[np.uint32], threads: int) -> NDArray[np.void]:
    size = chunk_size(lineup, len(seeds), threads)
    starts = range(0, len(seeds), size)
    results = np.empty(len(seeds), RESULT)
    chunks = (Chunk(lineup, seeds[start : start + size]) for start in starts)
    for start, (_, played) in zip(starts, play_chunks(chunks, threads), strict=True):
        results[start : start + size] = played
    return results
