"""Playing a recorded match on to its end, many times over, from any of its frames."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.engine.orders import NO_ORDERS
from simcore.engine.simulation import Simulation
from simcore.lab.estimates import POINTS
from simcore.replay.course import course_of
from simcore.replay.resuming import resume
from simcore.replay.table import Replay
from simcore.search.growing import LARGEST_SLICE, Growth, Part, blank_findings
from simcore.search.position import Position
from simcore.search.records import AS_ITS_POLICY, NONE, Policy

NOISE = 0.03
"""The random commands for each choice's length, where a setup needs them."""
PROBES, PROBE_STEPS = 16, 512
FRAMES_BETWEEN_HEARTBEATS = 50_000
_NO_HORIZON = 2**62

Scores = NDArray[np.float64]
"""Of each rollout: 100 for a win, 50 for a draw."""


class Purpose(IntEnum):
    """Each has dice of its own."""

    PROBE = 0
    CURVE = 1
    SEARCH = 2
    CONFIRM = 3


class Job(NamedTuple):
    """Jobs that differ only in `choice` roll the same dice, so their scores can be paired."""

    frame: int
    purpose: Purpose
    numbers: range
    choice: int = AS_ITS_POLICY


class Rollouts:
    """For one unit's crew. A job's scores depend only on the job, so threads change no result."""

    def __init__(
        self, replay: Replay, unit: int, seed: int, threads: int, heartbeat: Callable[[], object]
    ) -> None:
        assert replay.game.search
        self.replay, self.unit, self.seed, self.heartbeat = replay, unit, seed, heartbeat
        self.course, self.held = course_of(replay), replay.game.search.held
        self.noise, self._frame_cost = 0.0, replay.game.frame_cost
        self._actors = replay.game.turn_taking and replay.channel(replay.game.turn_taking.actor).tolist()
        self._length = float(len(replay))
        self._simulations: dict[Lineup, Simulation] = {}
        self._positions: dict[int, Position] = {}
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="ringside")
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()
        self._pool.shutdown(cancel_futures=True)

    def decider(self, frame: int) -> int:
        """Which of the crew made that frame."""
        return self._actors[frame] if self._actors else self.unit

    def position(self, frame: int) -> Position:
        if frame not in self._positions:
            self.heartbeat()
            lineup = self.course.lineup_after(frame)
            if lineup not in self._simulations:
                self._simulations[lineup] = Simulation(lineup, self.course.seed)
            resume(self._simulations[lineup], self.course, frame, self.replay.frame(frame), NO_ORDERS)
            self._positions[frame] = self._simulations[lineup].position()
        return self._positions[frame]

    def probe(self) -> None:
        """Find out whether noise is needed, and how long matches last. Do this before any job."""
        frames = [(len(self.replay) - 1) * quarter // 4 for quarter in range(3)]
        probed = [self._probe(frame) for frame in frames]
        if np.mean([alike for alike, _ in probed]) > 1 / 2:
            self.noise = NOISE * self.replay.game.window / self.held
            probed = [self._probe(frame) for frame in frames]
        self._length = float(np.mean([end for _, end in probed]))

    def frames_left(self, frame: int) -> float:
        """About how many a rollout plays. It does not know that the match is about to end."""
        return max(self._length - frame, self._length / 4, 1.0)

    def play(self, jobs: Iterable[Job]) -> Iterator[Scores]:
        """In the order of the jobs. They start at once."""
        started = [self._pool.submit(self._play, job, self.position(job.frame)) for job in jobs]
        return (each.result() for each in started)

    def _probe(self, frame: int) -> tuple[float, float]:
        """The share of rollouts that go just like the commonest, and the mean frame at which they end."""
        position = self.position(frame)
        growth, futures = self._growth(Job(frame, Purpose.PROBE, range(PROBES)), position), []
        for _ in range(PROBES):
            findings, before = blank_findings(1, 1, PROBE_STEPS, len(position.sides)), growth.frames
            growth.run(position, 1, findings, heartbeat=self.heartbeat)
            futures.append((findings.values[0], growth.frames - before, findings.places.tobytes()))
        return max(Counter(futures).values()) / PROBES, frame + growth.frames / PROBES

    def _play(self, job: Job, position: Position) -> Scores:
        growth, values = self._growth(job, position), np.zeros(len(job.numbers))
        work = self.frames_left(job.frame) * self._frame_cost
        step = min(1 + int(FRAMES_BETWEEN_HEARTBEATS / work), LARGEST_SLICE)
        for part in np.split(values, range(step, len(values), step)):
            if self._closed.is_set():
                break
            findings = blank_findings(len(part))
            growth.run(position, len(part), findings, heartbeat=self.heartbeat)
            part[:] = findings.values
        return (values + 1) * (POINTS / 2)

    def _growth(self, job: Job, position: Position) -> Growth:
        hero = self.unit if job.choice == AS_ITS_POLICY else self.decider(job.frame + 1)
        parts = [
            Part(
                0 if unit == hero else NONE,
                Policy.PROGRAM if has_program else Policy.AGGRESSIVE,
                Policy.AGGRESSIVE,
            )
            for unit, has_program in enumerate(position.has_program)
        ]
        growth = Growth(
            parts,
            to_the_end=True,
            hero=hero,
            side=position.sides[self.unit],
            horizon=_NO_HORIZON,
            held=self.held,
            length=self.held,
            noise=self.noise,
            forced=job.choice,
            seed=(self.seed * 1_000_003 + job.frame) * len(Purpose) + job.purpose,
        )
        growth.iterations = job.numbers.start
        return growth
