"""Keys for the AI's caches. A key covers all that its entry depends on, so a hit never changes play."""

import numpy as np

from simcore.game import Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import model_of
from simcore.jit.streams import next_state, scrambled
from simcore.jit.tools import signed, unsigned
from simcore.jit.wide import kernel, routine


@kernel
def mixed(key: int, number: int) -> int:
    """The key is 0 or a hash. Two small numbers could make up for each other."""
    return scrambled(next_state(key) ^ unsigned(number))


@kernel
def packed(bits: int, small: int) -> int:
    """With one more number, from 0 to 63. Ten fit."""
    return bits << 6 | small


@kernel
def _with_point(key: int, x: float, y: float) -> int:
    return mixed(mixed(key, signed(np.float64(x).view(np.int64))), signed(np.float64(y).view(np.int64)))


@routine
def with_model(key: int, world: Record, unit: int) -> int:
    model = model_of(world, unit)
    flags = signed(model.hidden) | model.waiting << 1 | model.defended << 2 | model.rallied << 3
    bits = packed(packed(packed(unit, flags | model.revived << 4), model.status), model.wounds)
    key = mixed(key, packed(packed(packed(bits, model.fear), model.delay), model.reload))
    if model.leaning:
        key = _with_point(key, model.lean_x, model.lean_y)
    return _with_point(key, model.x, model.y)


@kernel
def entry_for(entries: Record, key: int) -> Record:
    return entries[key & unsigned(len(entries) - 1)]


@kernel
def must_fill(table: Table, entry: Record, counts: Record, key: int) -> bool:
    """It takes the entry for that key, and counts a hit or a miss."""
    is_hit = table.rules.caching and entry.key == key
    counts.hits += is_hit
    counts.misses += table.rules.caching and not is_hit
    entry.key = key if table.rules.caching else unsigned(0)
    return not is_hit
