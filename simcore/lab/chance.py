"""Whether the seed makes any difference to a pairing."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import Chunk, chunk_size, final_world, play_chunk
from simcore.engine.lineup import Lineup
from simcore.lab.series import Series
from simcore.lang.tokens import tokenize

WORLDS_COMPARED = 16
RESULTS_COMPARED = 2000
"""Where a bot calls RANDOM, which might matter only now and then."""
_PROBES = Series(0)


def all_alike(results: NDArray[np.void]) -> bool:
    return bool((results == results[0]).all())


def ignores_the_seed(lineup: Lineup, heartbeat: Callable[[], object] = lambda: None) -> bool:
    """Ask this only where the results so far are alike. `heartbeat` may raise to cancel."""
    if lineup.planning_units:  # Its searches draw on the seed.
        return False
    seeds = _PROBES.seeds(range(RESULTS_COMPARED))
    ends = (_without_dice(final_world(lineup, seed)) for seed in seeds[:WORLDS_COMPARED].tolist())
    if not _agree(ends, heartbeat):
        return False
    if not any(token.key == "RANDOM" for bot in set(lineup.bots) for token in tokenize(bot.text)):
        return True
    parts = np.array_split(seeds, -(-len(seeds) // chunk_size(lineup, len(seeds), 1)))
    return _agree(
        (each for part in parts for each in set(play_chunk(Chunk(lineup, part)).tolist())), heartbeat
    )


def _agree(found: Iterable[object], heartbeat: Callable[[], object]) -> bool:
    distinct = set()
    for each in found:
        heartbeat()
        distinct.add(each)
        if len(distinct) > 1:
            return False
    return True


def _without_dice(world: NDArray[np.void]) -> bytes:
    world["dice"] = 0
    return world.tobytes()
