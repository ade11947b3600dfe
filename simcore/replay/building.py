"""A replay from frames that another program recorded."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from simcore.game import NOBODY, Outcome
from simcore.replay.encoding import FRAMES_PER_BATCH, Encoder
from simcore.replay.header import Header
from simcore.replay.table import Replay


def outcome_columns(outcome: Outcome | None) -> dict[str, Any]:
    """A row's `ending` and `winner`. Every row but the last has no outcome."""
    winner = NOBODY if outcome is None or outcome.winner is None else outcome.winner
    return {"ending": outcome and outcome.method, "winner": winner}


def replay_of_rows(
    header: Header, rows: Iterable[Mapping[str, Any]], outcome: Outcome | None, path: Path
) -> Replay:
    """`rows` holds at least one frame, and all have the same keys; a column's type follows its values.

    Each has `turn`, and `events`: a list of mappings with `kind` (a name from `Game.events`), `unit` and
    `other` (places in the roster, or NOBODY), `amount`, and whatever the kind's text names.
    """
    remaining = iter(rows)
    tables = []
    while some := list(islice(remaining, FRAMES_PER_BATCH)):
        tables.append(pa.Table.from_pylist(some))
    table = pa.concat_tables(tables, promote_options="permissive")
    return replay_of_batches(header, table.to_batches(), outcome, path)


def replay_of_batches(
    header: Header, batches: Iterable[pa.RecordBatch], outcome: Outcome | None, path: Path
) -> Replay:
    """The same from columns. Each batch is compressed before the next is asked for."""
    remaining = iter(batches)
    first = next(remaining)
    encoder = Encoder(header, first.schema)
    pieces = [*map(encoder.batch, chain([first], remaining)), encoder.end(outcome)]
    return Replay.from_bytes(b"".join(pieces), path)
