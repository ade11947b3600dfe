"""The arrays into which the match loop records."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.lang.bytecode import MIND, NOTE, Journal

USUAL_NOTES_PER_FRAME = 16


class Tape(NamedTuple):
    """A row for each frame. With no rows, nothing is recorded."""

    worlds: NDArray[np.void]
    views: NDArray[np.void]
    minds: NDArray[np.void]
    variables: NDArray[np.float64]
    journal: Journal
    notes_per_frame: int
    """The loop stops early rather than start a frame with less room than this in the journal."""


def blank_tape(lineup: Lineup, rows: int) -> Tape:
    game, units = lineup.game, len(lineup.roster)
    image = lineup.traced_image if rows else lineup.quiet_image
    plots = max(len(bot.program.plots) for bot in lineup.bots)
    notes_per_frame = image.most_notes * game.decisions_per_frame
    journal = Journal(
        sensors=np.full((rows, units, game.vocabulary.sensor_slots), np.nan),
        plots=np.full((rows, units, plots), np.nan),
        notes=np.empty(notes_per_frame + rows * USUAL_NOTES_PER_FRAME, NOTE),
        note_count=np.zeros(1, np.int64),
    )
    return Tape(
        worlds=np.zeros(rows, game.world),
        views=np.zeros(rows, game.view),
        minds=np.zeros((rows, units), MIND),
        variables=np.zeros((rows, len(image.registers[image.variables]))),
        journal=journal,
        notes_per_frame=notes_per_frame,
    )
