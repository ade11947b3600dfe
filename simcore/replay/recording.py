"""Recording a match as it is played."""

import time
from collections.abc import Iterator
from dataclasses import replace

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind
from simcore.replay.columns import batch_of
from simcore.replay.encoding import FRAMES_PER_BATCH, Encoder
from simcore.replay.header import Entrant, Header
from simcore.replay.table import Replay

SECONDS_PER_BATCH = 1.0
FIRST_SLICE = 50
"""Frames. The clock is read between slices, and each is as long as the time left seems to allow."""


class Recording:
    """A match that is played as its file's bytes are drawn from `pieces`. Stop drawing, and it is cut off."""

    def __init__(self, lineup: Lineup, seed: int) -> None:
        self._tape = blank_tape(lineup, FRAMES_PER_BATCH)
        self.simulation = Simulation(lineup, seed, self._tape)
        numbers = tuple((name, float(value)) for name, value in lineup.setup.numbers)  # As they read back.
        self.header = Header(
            setup=replace(lineup.setup, numbers=numbers),
            revision=lineup.game.revision,
            seed=self.simulation.seed,
            bots=tuple(Entrant(bot.name, bot.file, bot.text) for bot in lineup.bots),
            roster=lineup.roster,
        )
        # Compile now. On the first batch's clock, it would end that batch early and change the file's bytes.
        self.simulation.record(self._tape, 1, 0)

    def pieces(self) -> Iterator[bytes]:
        lineup, tape = self.simulation.lineup, self._tape
        first = batch_of(lineup, tape, self._fill(1))
        encoder = Encoder(self.header, first.schema)
        yield encoder.batch(first)
        while self.simulation.outcome is None:
            rewind(tape)
            yield encoder.batch(batch_of(lineup, tape, self._fill(0)))
        yield encoder.end(self.simulation.outcome)

    def _fill(self, row: int) -> int:
        """Record from `row` until the tape is full, the match is over or the batch is due."""
        began, first, frames = time.monotonic(), row, FIRST_SLICE
        while True:
            played = self.simulation.record(self._tape, row, frames)
            row, spent = row + played, time.monotonic() - began
            if played < frames or spent >= SECONDS_PER_BATCH:
                return row
            fitting = (row - first) * (SECONDS_PER_BATCH - spent) / max(spent, 1e-9)
            frames = 1 + int(min(fitting / 2, FRAMES_PER_BATCH))


def record(lineup: Lineup, seed: int) -> Replay:
    """The whole match, in memory."""
    return Replay.from_bytes(b"".join(Recording(lineup, seed).pieces()))
