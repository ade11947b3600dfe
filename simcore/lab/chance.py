"""Whether the seed makes any difference to a pairing."""

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import Chunk, final_world, play_chunk
from simcore.engine.lineup import Lineup
from simcore.lab.series import Series
from simcore.lang.tokens import tokenize

WORLDS_COMPARED = 16
RESULTS_COMPARED = 2000
"""Where a bot calls RANDOM, which might matter only now and then."""
_PROBES = Series(0)


def all_alike(results: NDArray[np.void]) -> bool:
    return bool((results == results[0]).all())


def ignores_the_seed(lineup: Lineup) -> bool:
    """Ask this only where the results so far are alike."""
    seeds = _PROBES.seeds(range(RESULTS_COMPARED))
    ends = (_without_dice(final_world(lineup, seed)) for seed in seeds[:WORLDS_COMPARED].tolist())
    first = next(ends)
    if any(end != first for end in ends):
        return False
    words = {token.key for bot in set(lineup.bots) for token in tokenize(bot.text)}
    return "RANDOM" not in words or all_alike(play_chunk(Chunk(lineup, seeds)))


def _without_dice(world: NDArray[np.void]) -> bytes:
    world["dice"] = 0
    return world.tobytes()
