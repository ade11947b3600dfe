"""Where models stand to each other, and the terms that describe them."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.names import ALPHA, BRAVO, Status, Trait
from simcore.games.tactics.state import CCA, DISORDERED, MOV, PANICKED, REF, SIZ, STR
from simcore.jit.tools import real, signed, unsigned
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import CONTACT
from simcore.terrain.kernels.shapes import dot, length

MOVE_BONUS = 2
EVERYONE = -1
"""As a set of models, which has a bit for each."""


@kernel
def model_of(world: Record, unit: int) -> Record:
    return world.units[unsigned(unit)]


@kernel
def profile_of(table: Table, unit: int) -> Record:
    return table.rules.profiles[unsigned(unit)]


@kernel
def trait(holder: Record, which: int) -> int:
    """How many times a profile or a weapon has it."""
    return signed(holder.traits[unsigned(which)])


@kernel
def among(models: int, unit: int) -> bool:
    return models >> unit & 1 != 0


@kernel
def side_of(table: Table, unit: int) -> int:
    return signed(unit >= table.rules.first_bravo)


@kernel
def force(table: Table, side: int) -> range:
    first_bravo = signed(table.rules.first_bravo)
    return range(first_bravo * side, signed(table.rules.headcount) if side == BRAVO else first_bravo)


@kernel
def friends(table: Table, unit: int) -> range:
    """With the unit itself."""
    return force(table, side_of(table, unit))


@kernel
def enemies(table: Table, unit: int) -> range:
    return force(table, BRAVO - side_of(table, unit))


@kernel
def place(world: Record, unit: int) -> complex:
    return complex(model_of(world, unit).x, model_of(world, unit).y)


@kernel
def put(world: Record, unit: int, point: complex) -> None:
    model_of(world, unit).x, model_of(world, unit).y = point.real, point.imag


@kernel
def radius(table: Table, unit: int) -> float:
    return real(profile_of(table, unit).radius)


@kernel
def distance(world: Record, unit: int, other: int) -> float:
    return length(place(world, unit) - place(world, other))


@kernel
def within_gap(world: Record, table: Table, unit: int, other: int, gap: float) -> bool:
    apart, most = place(world, unit) - place(world, other), radius(table, unit) + radius(table, other) + gap
    return dot(apart, apart) <= (most + SLACK) ** 2


@kernel
def is_in_play(world: Record, unit: int) -> bool:
    return bool(model_of(world, unit).status == Status.IN_PLAY)


@kernel
def is_ordered(world: Record, unit: int) -> bool:
    """And in play."""
    return is_in_play(world, unit) and model_of(world, unit).fear < DISORDERED


@kernel
def is_attentive(world: Record, unit: int) -> bool:
    return bool(model_of(world, unit).delay == 0)


@kernel
def is_steady(world: Record, unit: int) -> bool:
    return is_ordered(world, unit) and is_attentive(world, unit)


@kernel
def natural(table: Table, unit: int, which: int) -> int:
    """An attribute, with no burden."""
    return signed(profile_of(table, unit).attributes[unsigned(which)])


@kernel
def physicality(table: Table, unit: int) -> int:
    return max(natural(table, unit, STR), natural(table, unit, SIZ))


@routine
def attribute(world: Record, table: Table, unit: int, which: int) -> int:
    burden = max(0, 1 + trait(profile_of(table, unit), Trait.LADEN) - physicality(table, unit))
    is_burdened = which == MOV or (which in (REF, CCA) and not is_steady(world, unit))
    return max(0, natural(table, unit, which) - burden * is_burdened)


@kernel
def allowance(world: Record, table: Table, unit: int) -> float:
    return real(attribute(world, table, unit, MOV) + MOVE_BONUS)


@kernel
def agility(world: Record, table: Table, unit: int) -> float:
    return attribute(world, table, unit, MOV) / 2


@kernel
def wounds_to_ko(world: Record, table: Table, unit: int) -> int:
    return natural(table, unit, SIZ) - signed(model_of(world, unit).wounds)


@kernel
def is_shooter(table: Table, unit: int) -> bool:
    return bool(profile_of(table, unit).ranged.range > 0)


@kernel
def is_loaded(world: Record, table: Table, unit: int) -> bool:
    return is_shooter(table, unit) and model_of(world, unit).reload == 0


@kernel
def visibility(world: Record, table: Table, unit: int) -> float:
    return real(table.rules.visibility * (2 if model_of(world, unit).waiting else 1))


@kernel
def optimal_range(world: Record, table: Table, unit: int) -> float:
    return min(real(profile_of(table, unit).ranged.range), visibility(world, table, unit))


@kernel
def range_multiple(apart: float, optimal: float) -> int:
    return max(0, math.ceil(apart / optimal - SLACK) - 1)


@kernel
def melee_range(table: Table, unit: int) -> float:
    return CONTACT + trait(profile_of(table, unit).melee, Trait.REACH)


@routine
def reaches(world: Record, table: Table, unit: int, other: int) -> bool:
    """Whether the other is in its melee range."""
    return within_gap(world, table, unit, other, melee_range(table, unit))


@routine
def engagers(world: Record, table: Table, unit: int) -> int:
    """The set of enemies that engage it."""
    found = 0
    for enemy in enemies(table, unit):
        may_engage = is_in_play(world, enemy) and model_of(world, enemy).fear < PANICKED
        found |= signed(may_engage and reaches(world, table, enemy, unit)) << enemy
    return found


@kernel
def is_engaged(world: Record, table: Table, unit: int) -> bool:
    return engagers(world, table, unit) != 0


@routine
def helpers(world: Record, table: Table, unit: int, opponent: int) -> int:
    """How many of its Steady friends have the opponent in melee range."""
    count = 0
    for friend in friends(table, unit):
        count += friend != unit and is_steady(world, friend) and reaches(world, table, friend, opponent)
    return count


@routine
def lead_in_numbers(world: Record, table: Table, unit: int, opponent: int) -> int:
    return helpers(world, table, unit, opponent) - helpers(world, table, opponent, unit)


@routine
def is_outnumbered(world: Record, table: Table, unit: int) -> bool:
    engaging, found = engagers(world, table, unit), False
    for enemy in enemies(table, unit):
        found |= among(engaging, enemy) and lead_in_numbers(world, table, unit, enemy) < 0
    return found


@routine
def nearest_enemy(world: Record, table: Table, unit: int, allowed: int) -> tuple[int, float]:
    """Of those in play and in that set, with its distance; or NOBODY and infinity."""
    best, least = NOBODY, math.inf
    for enemy in enemies(table, unit):
        apart = place(world, unit) - place(world, enemy)
        if among(allowed, enemy) and is_in_play(world, enemy) and dot(apart, apart) < least:
            best, least = enemy, dot(apart, apart)
    return best, math.sqrt(least)


@routine
def revealed_enemies(world: Record, table: Table, unit: int) -> int:
    """The set of those that are on the field and not Hidden."""
    found = 0
    for enemy in enemies(table, unit):
        model = model_of(world, enemy)
        found |= signed(model.status != Status.ELIMINATED and not model.hidden) << enemy
    return found


@routine
def head_count(world: Record, table: Table, side: int) -> int:
    count = 0
    for unit in force(table, side):
        count += is_in_play(world, unit)
    return count


@routine
def best_ordered(world: Record, table: Table, side: int, which: int, allowed: int) -> int:
    """By that attribute, of those in that set; or NOBODY."""
    best, most = NOBODY, -1
    for unit in force(table, side):
        if among(allowed, unit) and is_ordered(world, unit) and attribute(world, table, unit, which) > most:
            best, most = unit, attribute(world, table, unit, which)
    return best


@kernel
def forward(table: Table, side: int) -> complex:
    """From a side's own edge toward the enemy's."""
    sign = 1.0 if side == ALPHA else -1.0
    return complex(sign, 0.0) if table.ground.height > table.ground.width else complex(0.0, sign)


@kernel
def half_depth(table: Table) -> float:
    return real(min(table.ground.width, table.ground.height) / 2)


@kernel
def centre(table: Table) -> complex:
    return complex(table.ground.width / 2, table.ground.height / 2)


@kernel
def from_own_edge(table: Table, side: int, point: complex) -> float:
    return half_depth(table) + dot(point - centre(table), forward(table, side))
