"""Where the lab's matches come from: the store if it has them, or else threads or a cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore import folders
from simcore.engine.batch import LARGEST_CHUNK, Chunk, chunk_size, play_chunks, thread_count
from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError
from simcore.lab.cluster import Cluster
from simcore.lab.series import Series
from simcore.lab.store import Store

Progress: TypeAlias = Callable[[int, int], object]
"""It is told the matches so far and the most that there will be, and may raise to cancel."""
Keeping: TypeAlias = bool | str | os.PathLike[str]
"""Whether to use the user's results store, or the path of another."""


class Request(NamedTuple):
    lineup: Lineup
    series: Series
    rounds: range


class Piece(NamedTuple):
    request: int
    """Its place among those asked for."""
    start: int
    """The round of its first result."""
    results: NDArray[np.void]


class Bench:
    """For one experiment, on one thread. Use it in a `with`."""

    def __init__(
        self,
        threads: int | None = None,
        scheduler: str | None = None,
        store: Keeping = False,
        progress: Progress | None = None,
        largest_chunk: int = LARGEST_CHUNK,
    ) -> None:
        if not isinstance(scheduler, str | None) or (scheduler is not None and not scheduler.strip()):
            raise RingsideError(f"a scheduler is an address such as tcp://host:8786, not {scheduler!r}")
        if not isinstance(store, bool | str | os.PathLike):
            raise RingsideError(f"store must be True, False or a path, not {store!r}")
        self._threads, self._scheduler = thread_count(threads), scheduler
        self._progress, self._largest_chunk = progress, largest_chunk
        self._cluster: Cluster | None = None
        self._closing = ExitStack()
        self._store = Store(folders.results() if store is True else Path(store)) if store else None
        self.played = self.recalled = 0
        self.expected = 0
        """The most matches that the experiment will ask for."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._store:
            self._closing.callback(self._store.close)
        self._closing.close()

    @property
    def trouble(self) -> str | None:
        """Why the store is out of use."""
        return self._store.trouble if self._store else None

    def play(self, requests: Sequence[Request]) -> Iterator[Piece]:
        """Every round of each request once, in pieces and in no set order."""
        if self._scheduler and not self._cluster and requests:  # A wrong address is told even with no work.
            self._cluster = Cluster(self._scheduler.strip(), requests[0].lineup.game, self.report)
            self._closing.callback(self._cluster.close)
        missing: list[tuple[int, range]] = []
        for number, (lineup, series, rounds) in enumerate(requests):
            reached = rounds.start
            for start, results in self._store.pieces(lineup, series, rounds) if self._store else ():
                missing += [(number, range(reached, start))] * (reached < start)
                reached, self.recalled = start + len(results), self.recalled + len(results)
                yield Piece(number, start, results)
                self.report()
            missing += [(number, range(reached, rounds.stop))] * (reached < rounds.stop)
        yield from self._play(requests, missing)

    def report(self) -> None:
        done = self.played + self.recalled
        if self._progress:
            self._progress(done, max(self.expected, done))

    def _play(self, requests: Sequence[Request], missing: Sequence[tuple[int, range]]) -> Iterator[Piece]:
        threads = self._cluster.threads if self._cluster else self._threads
        total, places = sum(len(rounds) for _, rounds in missing), deque[tuple[int, int]]()

        def chunks() -> Iterator[Chunk]:
            for number, rounds in missing:
                lineup, series, _ = requests[number]
                size = min(chunk_size(lineup, total, threads), self._largest_chunk)
                for offset in range(0, len(rounds), size):
                    places.append((number, rounds[offset]))
                    yield Chunk(lineup, series.seeds(rounds[offset : offset + size]), self.report)

        played = self._cluster.play(chunks()) if self._cluster else play_chunks(chunks(), threads)
        with closing(played):
            for chunk, results in played:
                number, start = places.popleft()
                if self._store:
                    self._store.keep(chunk.lineup, requests[number].series, start, results)
                self.played += len(results)
                yield Piece(number, start, results)
                self.report()
