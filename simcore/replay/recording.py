"""Recording a match as it is played."""

import time
from collections.abc import Iterator
from dataclasses import replace

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import Tape, blank_tape
from simcore.replay.columns import batch_of
from simcore.replay.encoding import FRAMES_PER_BATCH, Encoder
from simcore.replay.header import Entrant, Header
from simcore.replay.table import Replay

SECONDS_PER_BATCH = 1.0
FRAMES_PER_SLICE = 50
"""The clock is read between slices."""


class Recording:
    """A match that is played as its file's bytes are drawn from `pieces`. Stop drawing, and it is cut off."""

    def __init__(self, lineup: Lineup, seed: int) -> None:
        self.simulation = Simulation(lineup, seed, traced=True)
        numbers = tuple((name, float(value)) for name, value in lineup.setup.numbers)  # As they read back.
        self.header = Header(
            setup=replace(lineup.setup, numbers=numbers),
            revision=lineup.game.revision,
            seed=self.simulation.seed,
            bots=tuple(Entrant(bot.name, bot.file, bot.text) for bot in lineup.bots),
            roster=lineup.roster,
        )
        # Compile now. On the first batch's clock, it would end that batch early and change the file's bytes.
        self.simulation.record(blank_tape(lineup, 1), 0, 0)

    def pieces(self) -> Iterator[bytes]:
        lineup = self.simulation.lineup
        tape = blank_tape(lineup, FRAMES_PER_BATCH)
        self.simulation.record_start(tape)
        first = batch_of(lineup, tape, self._fill(tape, 1))
        encoder = Encoder(self.header, first.schema)
        yield encoder.batch(first)
        while self.simulation.outcome is None:
            tape = blank_tape(lineup, FRAMES_PER_BATCH)
            yield encoder.batch(batch_of(lineup, tape, self._fill(tape, 0)))
        yield encoder.end(self.simulation.outcome)

    def _fill(self, tape: Tape, row: int) -> int:
        """Record from `row` until the tape is full, the match is over or the batch is due."""
        due = time.monotonic() + SECONDS_PER_BATCH
        while played := self.simulation.record(tape, row, FRAMES_PER_SLICE):
            row += played
            if time.monotonic() >= due:
                break
        return row


def record(lineup: Lineup, seed: int) -> Replay:
    """The whole match, in memory."""
    return Replay.from_bytes(b"".join(Recording(lineup, seed).pieces()))
