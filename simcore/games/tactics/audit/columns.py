"""The columns of an imported audit: a played battle's where the file has the facts, and three more."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.game import Unit
from simcore.games.tactics import state
from simcore.games.tactics.muster import Soldier
from simcore.games.tactics.names import SIDES, Key, Status

MODEL = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "commitment", "scrum", "lane")),
        *((name, "i4") for name in ("hits", "dealt", "kills")),
        *((name, "i1") for name in ("status", "wounds", "fear", "delay")),
        *((name, "?") for name in ("done", "hidden", "waiting")),
    ]
)

_TYPES = {
    "place": pa.int8(),
    "whole": pa.int32(),
    "real": pa.float64(),
    "text": pa.string(),
    "flag": pa.bool_(),
}


def _fields(**names: str) -> list[tuple[str, pa.DataType]]:
    return [(name, _TYPES[kind]) for kind, some in names.items() for name in some.split()]


def _list(**names: str) -> pa.DataType:
    return pa.list_(pa.struct(_fields(**names)))


_TRACE = [
    *_fields(real="margin potential rival_potential urgency"),
    ("predicted", pa.list_(pa.float64(), len(Key))),
    *_fields(text="priority potential_directive pressure_directive"),
]
_STEP = _fields(
    real="x y weapon_range effective_range margin",
    place="wounds fear delay",
    flag="hidden waiting passed",
    text="status result_code reason weapon",
)
_SHARED = [
    *_fields(whole="turn activation ap_before ap", place="winner actor target"),
    *_fields(text="ending phase action chooser refusal"),
]
_LISTS = [
    ("waypoints", _list(real="x y")),
    ("sights", _list(real="x y to_x to_y", place="unit other", text="cover", whole="orm")),
    (
        "tests",
        _list(
            text="trial",
            place="unit other",
            whole="attribute other_attribute score other_score armour impact",
        ),
    ),
    ("rolls", _list(whole="test party face", text="die")),
    ("modifiers", _list(whole="test party count", text="reason die")),
    ("options", _list(real="x y score final")),
    ("traces", pa.list_(pa.struct(_TRACE))),
    ("events", _list(text="kind action refusal key", place="unit other", real="amount")),
    # The actor as the step found it, and what else the file says of the step.
    ("step", pa.struct(_STEP)),
    # Those that begin in this frame. One that has no steps has no frame of its own.
    (
        "activations",
        _list(
            whole="number ap_start ap_end delay_at_start delay",
            place="unit",
            real="initiative",
            flag="was_waiting waiting wait_paid",
            text="skipped",
        ),
    ),
    # In a turn's first frame, its `coordinatorDecisions` as JSON.
    ("coordinator", pa.string()),
]


def batch_of(
    rows: Sequence[dict[str, Any]],
    models: NDArray[np.void],
    roster: Sequence[Unit],
    soldiers: Sequence[Soldier],
    extras: Sequence[str],
) -> pa.RecordBatch:
    """`models` is by frame and unit. `extras` are the figures that only some audits give."""

    def taken(fields: Sequence[tuple[str, pa.DataType]]) -> dict[str, pa.Array]:
        blank: dict[str, Any] = {name: [] for name, kind in fields if pa.types.is_list(kind)}
        return {
            name: pa.array([row.get(name, blank.get(name)) for row in rows], kind) for name, kind in fields
        }

    columns = taken([*_SHARED, *((name, _TYPES["real" if name == "margin" else "whole"]) for name in extras)])
    sides, in_play = np.array([unit.side for unit in roster]), models["status"] == Status.IN_PLAY
    if all(each.bp is not None for each in soldiers):
        standing = in_play * np.array([each.bp for each in soldiers])
        for side, name in enumerate(SIDES):
            columns[f"{name.lower()}_bp"] = pa.array(standing[:, sides == side].sum(axis=1))
    spots, statuses = models["x"] + 1j * models["y"], pa.array(Status.labels())
    for number, (unit, soldier) in enumerate(zip(roster, soldiers, strict=True)):
        own = {name: pa.array(np.ascontiguousarray(models[name][:, number])) for name in MODEL.names or ()}
        gaps = np.abs(spots - spots[:, number, None])
        nearest = gaps.min(axis=1, where=in_play & (sides != unit.side), initial=state.FAR)
        own |= {
            "deed": pa.array(
                [row.get("deed") if row["actor"] == number else None for row in rows], pa.string()
            ),
            "status": statuses.take(own["status"]),
            "distance": pa.array(np.where(in_play[:, number] & (nearest < state.FAR), nearest, np.nan)),
            "siz": pa.array(np.full(len(rows), soldier.siz, np.int8)),
        }
        columns |= {f"{unit.name}.{name}": values for name, values in own.items()}
    return pa.record_batch(columns | taken(_LISTS))
