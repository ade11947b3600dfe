"""Playing chunks on a Dask cluster."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore import registry
from simcore.engine.batch import CHUNKS_PER_THREAD, Chunk, play_chunk
from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError
from simcore.game import Game, Setup
from simcore.jit.cache import source_digest
from simcore.lang.bot import compile_bot
from simcore.version import __version__

CONNECT_SECONDS = 4
WORKER_SECONDS = 20
"""How long the cluster may be without a worker, or silent."""
POLL_SECONDS = 0.25


class Cluster:
    def __init__(self, address: str, game: Game, heartbeat: Callable[[], object]) -> None:
        """`heartbeat` is called while it waits, and may raise to cancel."""
        try:
            from distributed import Client
        except ImportError:
            raise RingsideError(
                "a cluster needs Dask; install Ringside's extra: pip install '.[cluster]'"
            ) from None
        self._address, self._identity, self._heartbeat = address, identity(game.name), heartbeat
        for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own.
            logging.getLogger(name).setLevel(logging.CRITICAL)  # What matters comes as an exception.
        try:
            with ThreadPoolExecutor(1) as pool:  # A notebook's own thread already has an event loop.
                pool.submit(asyncio.run, asyncio.wait_for(_greet(address), CONNECT_SECONDS)).result()
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # A mistyped address raises one of many types.
            cause = "" if isinstance(error, OSError) else f": {error}"
            raise RingsideError(f"cannot reach a Dask scheduler at {address}{cause}") from error
        try:
            with self._explained():
                self.threads = self._wait_for_workers()
                self._check_workers(game)
        except BaseException:
            self.close()
            raise

    def play(self, chunks: Iterable[Chunk]) -> Generator[tuple[Chunk, NDArray[np.void]]]:
        """In order. Dask plays a lost worker's chunks again."""
        running: deque[tuple[Chunk, Any]] = deque()
        with self._explained():
            for chunk in chunks:
                texts = tuple(bot.text for bot in chunk.lineup.bots)
                job = (self._identity, texts, chunk.lineup.setup, chunk.seeds)
                running.append((chunk, self._client.submit(_play, _Job(*job), pure=False)))
                if len(running) > self.threads * CHUNKS_PER_THREAD:
                    yield self._finished(*running.popleft())
            while running:
                yield self._finished(*running.popleft())

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _finished(self, chunk: Chunk, future: Any) -> tuple[Chunk, NDArray[np.void]]:
        while True:
            try:
                return chunk, future.result(timeout=POLL_SECONDS)
            except TimeoutError:
                self.threads = self._wait_for_workers()

    def _wait_for_workers(self) -> int:
        """Returns how many threads they have."""
        deadline = time.monotonic() + WORKER_SECONDS
        while True:
            self._heartbeat()
            if self._client.status != "running":
                raise ConnectionError
            if threads := sum(self._client.nthreads(callback_timeout=WORKER_SECONDS).values()):
                return int(threads)
            if time.monotonic() > deadline:
                raise RingsideError(f"the Dask scheduler at {self._address} has no workers")
            time.sleep(POLL_SECONDS)

    def _check_workers(self, game: Game) -> None:
        answers = self._client.run(identity, game.name, on_error="return", callback_timeout=WORKER_SECONDS)
        for worker, theirs in answers.items():
            if not isinstance(theirs, OSError):  # Else it has just gone, and the others will do.
                _refuse_other(f"the worker at {worker}", theirs, self._identity)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise RingsideError(f"the workers of {self._address} keep dying") from error
        except (OSError, CancelledError) as error:
            raise RingsideError(f"lost the Dask scheduler at {self._address}") from error
        except (ImportError, RuntimeError) as error:
            raise RingsideError(
                f"the cluster at {self._address} cannot run this Ringside: {error}"
            ) from error


async def _greet(address: str) -> None:
    """Dask's client would wait for ever on a port that accepts it and then says nothing."""
    from distributed import rpc

    async with rpc(address, timeout=CONNECT_SECONDS) as scheduler:
        if (kind := (await scheduler.identity())["type"]) != "Scheduler":
            raise RingsideError(f"that is a {kind.lower()}")


def identity(game: str) -> str:
    """All that must agree for two machines to play a match alike."""
    own = registry.game_named(game)
    return f"Ringside {__version__} with {game} rules {own.revision} ({source_digest(own.kernels)[:8]})"


def _refuse_other(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"has {theirs}" if isinstance(theirs, str) else f"cannot load Ringside ({theirs})"
        raise RingsideError(f"{worker} is refused: it {has}, and this is {ours}")


class _Job:
    """Dask would look inside a tuple for the names of other tasks."""

    def __init__(self, sender: str, texts: tuple[str, ...], setup: Setup, seeds: NDArray[np.uint32]) -> None:
        self.sender, self.texts, self.setup, self.seeds = sender, texts, setup, seeds


def _play(job: _Job) -> NDArray[np.void]:
    _refuse_other("a worker", identity(job.setup.game), job.sender)  # It may have joined since the check.
    return play_chunk(Chunk(_lineup(job.texts, job.setup), job.seeds))


@lru_cache(maxsize=256)
def _lineup(texts: tuple[str, ...], setup: Setup) -> Lineup:
    return Lineup(tuple(compile_bot(text, game=setup.game) for text in texts), setup)
