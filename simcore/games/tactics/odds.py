"""The exact chances of an attack, without rolling."""

import numpy as np

from simcore.game import Record
from simcore.games.tactics.caches import entry_for, mixed, must_fill
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import CARRIES_FROM, FACES, KINDS, SUCCESSES, cascades, dice_of
from simcore.games.tactics.names import ACTIVE, PASSIVE, B, M, W
from simcore.jit.memory import scratch
from simcore.jit.tools import unsigned
from simcore.jit.wide import kernel, routine

ANY_FACE, KEPT, CARRIED = range(3)
"""What is known of a die: nothing, that it did not carry over, or that it did."""
_SHOWS = np.array(
    [
        [np.bincount(some, minlength=4) / len(some) for some in (row, row[: first - 1], row[first - 1 :])]
        for row, first in zip(SUCCESSES, CARRIES_FROM, strict=True)
    ]
)
"""By kind and by what is known, the chance of each number of successes."""
_TOPS = SUCCESSES.max(axis=1)

new_spread = scratch(np.dtype([("low", "i8"), ("count", "i8"), ("chances", "f8", 96)]))
"""The chance of each margin, from `low` up."""


@routine
def _fold(spread: Record, party: int, die: int, known: int, dice: int) -> None:
    top, chances = _TOPS[die], spread.chances
    for _ in range(dice):
        for margin in range(spread.count + top - 1, -1, -1):
            total = 0.0
            for step in range(max(0, margin - spread.count + 1), min(top, margin) + 1):
                shown = step if party == ACTIVE else top - step
                total += chances[unsigned(margin - step)] * _SHOWS[die, known, unsigned(shown)]
            chances[unsigned(margin)] = total
        spread.count += top
        spread.low -= top * (party == PASSIVE)


@kernel
def _begin(spread: Record, pool: Record) -> None:
    spread.low, spread.count, spread.chances[0] = pool.attributes[ACTIVE] - pool.attributes[PASSIVE], 1, 1.0


@routine
def margins(pool: Record, extra: tuple[int, int, int], spread: Record) -> None:
    """Of a test in which the active party has those dice as well."""
    _begin(spread, pool)
    for die in range(KINDS):
        for party in (ACTIVE, PASSIVE):
            _fold(spread, party, die, ANY_FACE, dice_of(party, die, pool.net[die] + extra[die]))


@kernel
def pass_chance(spread: Record) -> float:
    total = 0.0
    for place in range(max(0, -spread.low), spread.count):
        total += spread.chances[place]
    return total


@kernel
def _binomial(dice: int, some: int, chance: float) -> float:
    product = 1.0
    for number in range(dice):
        product *= chance * (dice - number) / (some - number) if number < some else 1 - chance
    return product


@kernel
def _hit_chance(hit: Record, carried: tuple[int, int, int], spread: Record) -> float:
    """That it hits, and that just those dice carry over."""
    weight = 1.0
    _begin(spread, hit)
    for die in range(KINDS):
        dice = dice_of(ACTIVE, die, hit.net[die])
        weight *= _binomial(dice, carried[die], (FACES + 1 - CARRIES_FROM[die]) / FACES)
        _fold(spread, ACTIVE, die, CARRIED, carried[die])
        _fold(spread, ACTIVE, die, KEPT, dice - carried[die])
        _fold(spread, PASSIVE, die, ANY_FACE, dice_of(PASSIVE, die, hit.net[die]))
    return weight * pass_chance(spread)


@kernel
def wounds_from(damage: Record, margin: int) -> int:
    return int(max(0, cascades(margin) - max(0, damage.armour - damage.impact)))


@routine
def work_out(hit: Record, damage: Record, to_ko: int, found: Record) -> None:
    """Wounds past `to_ko` are not counted."""
    spread = new_spread()
    found.wound = found.out = found.wounds = 0.0
    for m in range(dice_of(ACTIVE, M, hit.net[M]) + 1):
        for b in range(dice_of(ACTIVE, B, hit.net[B]) + 1):
            for w in range(dice_of(ACTIVE, W, hit.net[W]) + 1):
                weight = _hit_chance(hit, (m, b, w), spread)
                margins(damage, (m, b, w), spread)
                for place in range(spread.count):
                    chance, wounds = weight * spread.chances[place], wounds_from(damage, spread.low + place)
                    found.wound += chance * (wounds > 0)
                    found.out += chance * (wounds >= to_ko)
                    found.wounds += chance * min(wounds, to_ko)


@kernel
def _with_pool(key: int, pool: Record) -> int:
    for die in range(KINDS):
        key = mixed(key, pool.net[die])
    return mixed(key, pool.attributes[ACTIVE] - pool.attributes[PASSIVE])


@routine
def chances_of(table: Table, hit: Record, damage: Record, to_ko: int) -> Record:
    """It holds until the next call."""
    key = mixed(mixed(unsigned(0), to_ko), max(0, damage.armour - damage.impact))
    key = _with_pool(_with_pool(key, hit), damage)
    found = entry_for(table.desk.odds, key)
    if must_fill(table, found, table.desk.odds_counts, key):
        work_out(hit, damage, to_ko, found)
    return found
