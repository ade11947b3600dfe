"""The dice of each kind of test."""

import math

import numpy as np

from simcore.game import Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import POOL, UNOPPOSED, give, give_all, hinder, open_pool, steps
from simcore.games.tactics.models import (
    among,
    attribute,
    distance,
    enemies,
    engagers,
    friends,
    helpers,
    is_attentive,
    is_engaged,
    is_in_play,
    lead_in_numbers,
    model_of,
    natural,
    optimal_range,
    place,
    profile_of,
    radius,
    range_multiple,
    trait,
    within_gap,
    wounds_to_ko,
)
from simcore.games.tactics.names import ACTIVE, PASSIVE, B, M, Reason, Trait, W
from simcore.games.tactics.seeing import has_company, is_safe, look
from simcore.games.tactics.state import CCA, FOR, POW, RCA, REF, SIZ
from simcore.jit.memory import scratch
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.nearby import gather, listed, new_list, to_table_edge
from simcore.terrain.kernels.records import CONTACT, MATTERS, SIGHTING, Cover, Movement
from simcore.terrain.kernels.shapes import away_from, direction, dot

SHOT, MELEE, CONCENTRATED, CHARGING, SUDDEN, ARRIVED = 0, 1, 2, 4, 8, 16
"""The manner of an attack is a sum of these. The last is of an attacker that moved in this activation."""
OPPOSITE = math.cos(math.radians(135)) + 1e-9
SIZ_PER_DIE, IMPACT_PER_DIE = 3, 3

new_blow = scratch(
    np.dtype(
        [("hit", POOL), ("damage", POOL), ("sighting", SIGHTING), ("orm", "i8"), ("defends", "?")], align=True
    )
)
"""An attack that is ready to be rolled."""


@kernel
def weapon_of(table: Table, unit: int, manner: int) -> Record:
    return profile_of(table, unit).melee if manner & MELEE else profile_of(table, unit).ranged


@kernel
def _is_flanked(world: Record, table: Table, unit: int) -> bool:
    engaging, at, found = engagers(world, table, unit), place(world, unit), False
    for one in enemies(table, unit):
        for other in range(one if among(engaging, one) else 0):
            if among(engaging, other):
                found |= dot(direction(at, place(world, one)), direction(at, place(world, other))) <= OPPOSITE
    return found


@kernel
def _is_cornered(world: Record, table: Table, unit: int, opponent: int) -> bool:
    """Ground that it stands in is not at its back."""
    at, reach, near = place(world, unit), radius(table, unit) + CONTACT, new_list()
    back = direction(place(world, opponent), at)
    apart, away = to_table_edge(table.ground, at)
    found = apart <= reach and dot(away, back) <= OPPOSITE
    gather(table.ground, MATTERS, at, at, reach, near)
    for number in range(near.count):
        part = listed(table.ground, near, number)
        apart, away = away_from(table.ground, part, at)
        found |= part.movement != Movement.CLEAR and 0 < apart <= reach and dot(away, back) <= OPPOSITE
    return bool(found)


@routine
def _in_melee(world: Record, table: Table, pool: Record, party: int, unit: int, opponent: int) -> None:
    """What either party may have, in a melee hit test or a Disengage."""
    hinder(pool, party, model_of(world, unit))
    give(pool, party, Reason.OUTNUMBER, W, steps(lead_in_numbers(world, table, unit, opponent)))
    give(pool, party, Reason.SIZE, M, steps(natural(table, opponent, SIZ) - natural(table, unit, SIZ)))
    die = B if trait(profile_of(table, unit), Trait.LUMBERING) else M
    give(pool, party, Reason.FLANKED, die, -signed(_is_flanked(world, table, unit)))
    give(pool, party, Reason.CORNERED, die, -signed(_is_cornered(world, table, unit, opponent)))


@routine
def _guard(world: Record, table: Table, pool: Record, party: int, unit: int, is_held_off: bool) -> None:
    """A melee defender's traits."""
    profile = profile_of(table, unit)
    give(pool, party, Reason.DEFLECT, M, trait(profile, Trait.DEFLECT))
    give(pool, party, Reason.PARRY, M, trait(profile.melee, Trait.PARRY))
    give(pool, party, Reason.HAFTED, M, -trait(profile.melee, Trait.HAFTED))
    if is_held_off and is_attentive(world, unit):
        give(pool, party, Reason.PERIMETER, M, trait(profile.melee, Trait.PERIMETER))


@kernel
def _fight(table: Table, pool: Record, party: int, unit: int) -> None:
    give(
        pool, party, Reason.FIGHT, M, min(trait(profile_of(table, unit), Trait.FIGHT), pool.penalties[party])
    )


@kernel
def _is_outreached(world: Record, table: Table, unit: int) -> bool:
    """Whether an enemy in contact has more than a Stub weapon."""
    found = False
    for enemy in enemies(table, unit):
        is_near = is_in_play(world, enemy) and within_gap(world, table, unit, enemy, CONTACT)
        found |= is_near and not trait(profile_of(table, enemy).melee, Trait.STUB)
    return found


@kernel
def _melee_hit(world: Record, table: Table, unit: int, target: int, manner: int, blow: Record) -> None:
    pool, defender = blow.hit, model_of(world, target)
    open_pool(pool, attribute(world, table, unit, CCA), attribute(world, table, target, CCA))
    _in_melee(world, table, pool, ACTIVE, unit, target)
    _in_melee(world, table, pool, PASSIVE, target, unit)
    give(pool, ACTIVE, Reason.CHARGE, M, signed(manner & CHARGING != 0))
    if trait(profile_of(table, unit).melee, Trait.STUB) and _is_outreached(world, table, unit):
        give(pool, ACTIVE, Reason.STUB, M, -1)
    is_held_off = manner & (ARRIVED | CHARGING) != 0 or not within_gap(world, table, unit, target, CONTACT)
    _guard(world, table, pool, PASSIVE, target, is_held_off)
    is_desperate = wounds_to_ko(world, table, target) == 1
    blow.defends = is_desperate and is_attentive(world, target) and not defender.defended
    give(pool, PASSIVE, Reason.DEFEND, B, signed(blow.defends))
    _fight(table, pool, PASSIVE, target)


@routine
def at_range(world: Record, unit: int, target: int, optimal: float, blow: Record) -> None:
    """What a ranged hit test and a Detect share."""
    pool, sighting, apart = blow.hit, blow.sighting, distance(world, unit, target)
    blow.orm = range_multiple(apart, optimal)
    hinder(pool, ACTIVE, model_of(world, unit))
    hinder(pool, PASSIVE, model_of(world, target))
    give(pool, ACTIVE, Reason.POINT_BLANK, M, signed(apart <= optimal / 2))
    give(pool, ACTIVE, Reason.DISTANCE, M, -blow.orm)
    give(pool, ACTIVE, Reason.OBSCURED, M, -steps(sighting.obscured))
    give(pool, ACTIVE, Reason.INTERVENING_COVER, M, -signed(sighting.intervening != Cover.NONE))
    give(pool, ACTIVE, Reason.DIRECT_COVER, B, -signed(sighting.direct != Cover.NONE))
    leans = sighting.eye != place(world, unit) or model_of(world, target).leaning
    give(pool, ACTIVE, Reason.LEANING, B, -signed(leans))


@kernel
def _ranged_hit(world: Record, table: Table, unit: int, target: int, manner: int, blow: Record) -> None:
    pool = blow.hit
    open_pool(pool, attribute(world, table, unit, RCA), attribute(world, table, target, REF))
    at_range(
        world, unit, target, optimal_range(world, table, unit) * (2 if manner & CONCENTRATED else 1), blow
    )
    larger_by = natural(table, unit, SIZ) - natural(table, target, SIZ)
    if blow.orm >= 1:
        give(pool, PASSIVE if larger_by > 0 else ACTIVE, Reason.SIZE, M, abs(larger_by) // SIZ_PER_DIE)
    if not is_engaged(world, table, target):
        give(pool, PASSIVE, Reason.DEFLECT, M, trait(profile_of(table, target), Trait.DEFLECT))


@kernel
def _damage(world: Record, table: Table, unit: int, target: int, manner: int, blow: Record) -> None:
    """But for the dice that carry over."""
    pool, weapon, worn = blow.damage, weapon_of(table, unit, manner), profile_of(table, target)
    open_pool(pool, weapon.damage, natural(table, target, FOR))
    give_all(pool, ACTIVE, Reason.WEAPON, weapon.damage_dice)
    pool.armour, pool.impact = (
        worn.armour_concentrated if manner & CONCENTRATED else worn.armour,
        weapon.impact,
    )
    if manner & MELEE:
        pool.impact += helpers(world, table, unit, target)
    elif blow.sighting.direct == Cover.HARD:
        give(pool, ACTIVE, Reason.HARD_COVER, W, -1)
    if manner & CHARGING and trait(weapon, Trait.CHARGE) and is_attentive(world, unit):
        give(pool, ACTIVE, Reason.CHARGE, W, 1)
        pool.impact += 1
    if trait(weapon, Trait.IMPALE) and not is_attentive(world, target):
        give(pool, PASSIVE, Reason.IMPALE, B, -1 - max(0, pool.impact - pool.armour) // IMPACT_PER_DIE)


@routine
def prepare(world: Record, table: Table, unit: int, target: int, manner: int, blow: Record) -> bool:
    """Returns whether the target is in sight. Range is not checked."""
    pool, is_seen = blow.hit, look(world, table, unit, target, not manner & MELEE, blow.sighting)
    blow.orm, blow.defends = 0, False
    if manner & MELEE:
        _melee_hit(world, table, unit, target, manner, blow)
    else:
        _ranged_hit(world, table, unit, target, manner, blow)
    give_all(pool, ACTIVE, Reason.ACCURACY, weapon_of(table, unit, manner).accuracy_dice)
    give(pool, ACTIVE, Reason.CONCENTRATE, W, signed(manner & CONCENTRATED != 0))
    give(pool, ACTIVE, Reason.SUDDENNESS, M, signed(manner & SUDDEN != 0))
    if manner & MELEE:
        _fight(table, pool, ACTIVE, unit)
    else:
        skill = trait(profile_of(table, unit), Trait.SHOOT)
        give(pool, ACTIVE, Reason.SHOOT, M, min(skill, pool.penalties[ACTIVE]))
    _damage(world, table, unit, target, manner, blow)
    return is_seen


@kernel
def prepare_disengage(world: Record, table: Table, unit: int, enemy: int, pool: Record) -> None:
    open_pool(pool, attribute(world, table, unit, REF), attribute(world, table, enemy, CCA))
    give(pool, ACTIVE, Reason.LEAVING, B, 1)
    give_all(pool, PASSIVE, Reason.ACCURACY, profile_of(table, enemy).melee.accuracy_dice)
    _in_melee(world, table, pool, ACTIVE, unit, enemy)
    _in_melee(world, table, pool, PASSIVE, enemy, unit)
    _guard(world, table, pool, ACTIVE, unit, not within_gap(world, table, unit, enemy, CONTACT))
    _fight(table, pool, ACTIVE, unit)


@kernel
def _is_led(world: Record, table: Table, unit: int) -> bool:
    found = False
    for friend in friends(table, unit):
        leads = (
            friend != unit
            and is_in_play(world, friend)
            and trait(profile_of(table, friend), Trait.LEADERSHIP) > 0
        )
        found |= leads and distance(world, unit, friend) <= table.rules.visibility
    return found


@routine
def prepare_nerve(world: Record, table: Table, unit: int, difficulty: int, pool: Record) -> None:
    """A Fear, Rally or bottle test."""
    open_pool(pool, natural(table, unit, POW), UNOPPOSED + difficulty)
    hinder(pool, ACTIVE, model_of(world, unit))
    give(pool, ACTIVE, Reason.FRIENDLY, M, signed(has_company(world, table, unit)))
    give(pool, ACTIVE, Reason.SAFETY, W, signed(is_safe(world, table, unit)))
    give(pool, ACTIVE, Reason.LEADERSHIP, B, signed(_is_led(world, table, unit)))
