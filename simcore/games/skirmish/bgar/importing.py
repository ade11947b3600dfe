"""A `.bgar` as a replay."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from simcore.game import DT, NOBODY, Outcome, Setup
from simcore.games.skirmish import GAME
from simcore.games.skirmish.bgar.cast import Cast
from simcore.games.skirmish.bgar.file import BgarFile
from simcore.games.skirmish.bgar.kept import kept_columns
from simcore.games.skirmish.bgar.records import ALIVE, FRAME_HEADER, Block
from simcore.games.skirmish.bgar.showing import Shower
from simcore.games.skirmish.state import USUAL_DT, Method
from simcore.replay.building import outcome_columns, replay_of_batches
from simcore.replay.header import Entrant, Header
from simcore.replay.table import Replay

FORMAT = GAME.foreign[0].name
RULES = "brogameagent"
UNDECIDED = "end of recording"
SHORTEST_DT, LONGEST_DT = 1e-6, 3600.0


def read_bgar(path: Path) -> Replay:
    with BgarFile(path) as file:
        cast, seconds = Cast(file), _frame_seconds(file)
        outcome = None if file.cut_off else _outcome(file, cast)
        last_step = file[-1].step if len(file) else 0
        header = Header(
            setup=Setup(
                GAME.name, RULES, ((DT, seconds),), max(last_step, 1), tuple(range(len(cast.titles)))
            ),
            revision=GAME.revision,
            seed=file.seed,
            bots=tuple(map(Entrant, cast.titles)),
            roster=cast.roster,
            origin=FORMAT,
            preamble=file.preamble,
        )
        return replay_of_batches(header, _batches(file, Shower(cast, seconds), outcome), outcome, path)


def _frame_seconds(file: BgarFile) -> float:
    """The usual stride from step to step, times dt as it was written."""
    dt = float(str(np.float32(file.dt))) if SHORTEST_DT <= file.dt <= LONGEST_DT else USUAL_DT
    strides = np.diff(np.concatenate([np.empty(0, np.int64), *file.steps()]))
    return dt * float(np.median(strides[strides > 0])) if (strides > 0).any() else dt


def _outcome(file: BgarFile, cast: Cast) -> Outcome:
    """The file holds no result, so it is read from who lives in the last frame."""
    if not len(file):
        return Outcome(None, UNDECIDED, 0)
    last = file[-1]
    if cast.complete and len(last.units):
        living = set(cast.sides[cast.places(last.units["id"][last.units["flags"] & ALIVE != 0])].tolist())
        if not living:
            return Outcome(None, Method.NO_SURVIVOR.name.lower(), last.step)
        if len(living) == 1 < len(cast.titles):
            return Outcome(living.pop(), Method.ELIMINATION.name.lower(), last.step)
    return Outcome(None, UNDECIDED, last.step)


def _batches(file: BgarFile, shower: Shower, outcome: Outcome | None) -> Iterator[pa.RecordBatch]:
    stand_in = Block.unpacked(np.zeros(1, FRAME_HEADER), bytes(FRAME_HEADER.itemsize))
    left = max(len(file), 1)
    for block in file.blocks() if len(file) else [stand_in]:
        earlier = len(block.headers) - 1
        left -= earlier + 1
        last = outcome_columns(None if left else outcome)
        result = {
            "ending": pa.array([None] * earlier + [last["ending"]], pa.string()),
            "winner": pa.array([NOBODY] * earlier + [last["winner"]], pa.int16()),
        }
        shown = shower.columns(block)
        yield pa.record_batch(
            {"turn": shown["turn"]} | result | shown | kept_columns(block, stand_in=not len(file))
        )
