"""Matches for tests of files, where the fight does not matter."""

from unittest import mock

import simcore
from simcore.engine.lineup import Lineup
from simcore.replay import recording
from simcore.replay.course import Course

IDLE = "IF SELF DOWN THEN STAND\nGUARD\n"


def idle(turns, names=("Red", "Blue")):
    """A recording of exactly that many turns."""
    bots = [simcore.compile_bot(f"name: {name}\n{IDLE}") for name in names]
    return recording.Recording(Course(Lineup.of(bots, max_turns=turns), 42))


def fight_pieces():
    """Batches of 8, 8 and 5 frames, then the end."""
    lineup = Lineup.of([simcore.load_bot(name) for name in ("headhunter", "counter_guard")], max_turns=20)
    with mock.patch.multiple(recording, FRAMES_PER_BATCH=8, SECONDS_PER_BATCH=float("inf")):
        return list(recording.Recording(Course(lineup, 42)).pieces())


def contents(replay):
    """Comparable, as Arrow tables with NaN in them are not."""
    return [batch.serialize().to_pybytes() for batch in replay.batches()]
