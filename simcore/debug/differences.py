"""Where two matches part."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from simcore.errors import RingsideError
from simcore.replay.table import Replay

FRAMES_AT_A_TIME = 8000


def first_difference(
    one: Replay, other: Replay, progress: Callable[[float], None] | None = None
) -> int | None:
    """The first frame in which the units stand or act differently, or one match has ended. None if none does.

    Only what shows in the match counts: not the bots' lines, memory or PLOTs, nor dice that are yet to fall.
    """
    if not isinstance(one, Replay) or not isinstance(other, Replay):
        raise RingsideError("first_difference takes two replays")
    if one.game is not other.game or one.roster != other.roster:
        return 0
    columns, shared = _shown_columns(one, other), min(len(one), len(other))
    for start in range(0, shared, FRAMES_AT_A_TIME):
        frames = range(start, min(start + FRAMES_AT_A_TIME, shared))
        left, right = (pa.Table.from_batches(each.parts(columns, frames)) for each in (one, other))
        if rows := [row for name in columns if (row := _first_unequal(left[name], right[name])) is not None]:
            return start + min(rows)
        if progress:
            progress(frames.stop / shared)
    return None if len(one) == len(other) else shared


def _shown_columns(one: Replay, other: Replay) -> list[str]:
    fields = (*one.game.channels, one.game.command_field)
    owned = (f"{unit.name}.{field}" for unit in one.roster for field in fields)
    events = ["events"] * (one.header.origin == other.header.origin)  # Each format words them its own way.
    return [
        name for name in ("ending", *events, *fields, *owned) if name in one.columns and name in other.columns
    ]


def _first_unequal(left: pa.ChunkedArray, right: pa.ChunkedArray) -> int | None:
    if left.equals(right):
        return None
    if pa.types.is_floating(left.type) and pa.types.is_floating(
        right.type
    ):  # To Arrow, NaN is unlike itself.
        rows = np.flatnonzero(~np.isclose(left, right, rtol=0, atol=0, equal_nan=True))
        return int(rows[0]) if len(rows) else None
    pairs = zip(left, right, strict=True)
    return next((row for row, (one, other) in enumerate(pairs) if one.as_py() != other.as_py()), None)
