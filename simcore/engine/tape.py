"""The arrays into which the match loop records.

Most of a world is spare room, so only the parts in use are copied, as bytes.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.game import Game, lists_among
from simcore.lang.bytecode import MIND, NOTE, Journal

USUAL_PER_FRAME = 16
"""Notes, or elements of one list. Frames with more fill a tape before its last row."""

REEL = np.dtype([(name, "i8") for name in ("count_at", "first_at", "width", "start", "end", "last_start")])
"""One of the world's lists, in bytes: where the world has it, an element's width, and its part of `elements`.

A frame that begins past `last_start` might not fit.
"""


class Tape(NamedTuple):
    """A row for each frame. With no rows, nothing is recorded."""

    heads: NDArray[np.uint8]
    """Of each world, all up to the end of the roster's units."""
    reels: NDArray[np.void]
    elements: NDArray[np.uint8]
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
    reels, room = _reels(game, rows)
    journal = Journal(
        sensors=np.empty((rows, units, game.vocabulary.sensor_slots)),
        plots=np.empty((rows, units, plots)),
        notes=np.empty(notes_per_frame + rows * units * USUAL_PER_FRAME, NOTE),
        note_count=np.zeros(1, np.int64),
    )
    return Tape(
        heads=np.empty((rows, _head(game, units).itemsize), np.uint8),
        reels=reels.copy(),
        elements=np.empty(room, np.uint8),
        views=np.empty(rows, game.view),
        minds=np.empty((rows, units), MIND),
        variables=np.empty((rows, len(image.registers[image.variables]))),
        journal=journal,
        notes_per_frame=notes_per_frame,
    )


def rewind(tape: Tape) -> None:
    """Make it as good as blank. Fresh memory would cost more than the frames written on it."""
    tape.reels["end"] = tape.reels["start"]
    tape.journal.note_count[0] = 0


def worlds_on(tape: Tape, lineup: Lineup, rows: int) -> NDArray[Any]:
    """Without their lists."""
    return tape.heads[:rows].view(_head(lineup.game, len(lineup.roster)))[:, 0]


def lists_on(tape: Tape, game: Game) -> Iterator[tuple[str, str, NDArray[Any]]]:
    """Each list's name, the field that counts it, and the elements of all the frames in a row."""
    for (name, count), reel in zip(lists_among(game.world.names or ()).items(), tape.reels, strict=True):
        yield name, count, tape.elements[reel["start"] : reel["end"]].view(game.world[name].base)


@cache
def _head(game: Game, units: int) -> np.dtype[np.void]:
    lists, unit = lists_among(game.world.names or ()), game.world["units"].base
    names = [name for name in game.world.names or () if name not in lists]
    formats = [(unit, (units,)) if name == "units" else game.world[name] for name in names]
    return np.dtype({"names": names, "formats": formats, "offsets": [_offset(game, name) for name in names]})


@cache
def _reels(game: Game, rows: int) -> tuple[NDArray[np.void], int]:
    """And the bytes that they take together."""
    reels, start = [], 0
    for name, count in lists_among(game.world.names or ()).items():
        size, whole = game.world[name].base.itemsize, game.world[name].itemsize
        last_start = start + rows * min(USUAL_PER_FRAME * size, whole)
        reels.append((_offset(game, count), _offset(game, name), size, start, start, last_start))
        start = last_start + whole
    return np.array(reels, REEL), start


def _offset(game: Game, field: str) -> int:
    assert game.world.fields is not None
    return game.world.fields[field][1]
