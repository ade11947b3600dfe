"""The terrain of each seed. The Lab plays the same seeds again and again, so much of it is kept."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from simcore.games.tactics.battle.scenarios import Battle
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.densities import Densities
from simcore.terrain.generating import generate
from simcore.terrain.ground import Packed, ground_of, laid_out, packed
from simcore.terrain.kinds import Size

KEPT_BYTES = 48 << 20
"""For each size that is played."""
BYTES_PER_SQUARE_MU = 330


class Terrain(NamedTuple):
    ground: Packed
    zone_depth: float
    digest: bytes


def field_for(battle: Battle, seed: int) -> Battlefield:
    return battle.field or _generated(battle.size, battle.densities, _terrain_seed(battle, seed))


def terrain_for(battle: Battle, seed: int) -> Terrain:
    if battle.field:
        return _written(battle.field)
    return _shelf(battle.size)(battle.densities, _terrain_seed(battle, seed))


def _terrain_seed(battle: Battle, seed: int) -> int:
    fixed = battle.document.terrain_seed if any(battle.densities) else battle.document.terrain_seed or 0
    return seed if fixed is None else fixed


@lru_cache(4)
def _generated(size: Size, densities: Densities, seed: int) -> Battlefield:
    return generate(size.name, densities, seed)


@lru_cache(8)
def _written(field: Battlefield) -> Terrain:
    return _terrain(field, ground_of(field))


@cache
def _shelf(size: Size) -> Callable[[Densities, int], Terrain]:
    @lru_cache(int(KEPT_BYTES / (BYTES_PER_SQUARE_MU * size.width * size.height)))
    def terrain(densities: Densities, seed: int) -> Terrain:
        field = _generated(size, densities, seed)
        return _terrain(field, laid_out(field, are_convex=True))

    return terrain


def _terrain(field: Battlefield, grounds: Any) -> Terrain:
    ground, zone, digest = packed(grounds), field.zones[0], hashlib.blake2b()
    for numbers in (
        np.array([field.width, field.height], float),
        ground["edges"]["start"],
        *(ground["parts"][name] for name in ("past", "piece", "movement", "cover", "is_tall")),
    ):
        digest.update(numbers.tobytes())
    return Terrain(ground, min(zone.right - zone.left, zone.bottom - zone.top), digest.digest())
