"""Kernels for what a bot reads, and for what a replay only shows."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish import state
from simcore.games.skirmish.choices import mean_health, team_value
from simcore.games.skirmish.combat import DONE, ability_in, can_attack, readiness
from simcore.games.skirmish.geometry import bearing, can_see, length
from simcore.games.skirmish.health import defence
from simcore.games.skirmish.movement import path_distance
from simcore.games.skirmish.navigation import cell_at, clear_between, region_of
from simcore.games.skirmish.observing import write_observation
from simcore.games.skirmish.orders import incoming, slot_named, unit_named
from simcore.games.skirmish.state import FAR, STATS, STATS_FROM, DamageKind, Effect, Event, Reading, Stat, Who
from simcore.games.skirmish.units import (
    allies_of,
    among,
    bearing_of,
    enemies_of,
    fighter_of,
    health_of,
    in_sight,
    lead_yaw,
    nearest_enemy,
    square_between,
    unit_of,
    within,
)
from simcore.jit.memory import scratch
from simcore.jit.tools import bit_count, kernel, quotient, real, routine, signed, unsigned
from simcore.vocabulary import WORDS_FROM

_new_observation = scratch(np.dtype([("values", "f4", (state.OBSERVATION_SIZE,))]))


@routine
def read(world: Record, rules: Record, unit: int, code: int, a: float, b: float) -> float:
    if code >= STATS_FROM:
        return _read_stat(world, rules, unit, code - STATS_FROM, a, b)
    if code <= Reading.CAN_ATTACK:
        other = unit_named(world, rules, unit, a, b)
        return real(other != NOBODY and _stands_so(world, rules, unit, other, code))
    if code <= Reading.COOLDOWN:
        return _read_slot(world, rules, unit, code, slot_named(rules, unit, a))
    return (
        _read_around(world, rules, unit, code, a, b)
        if code <= Reading.CLEAR
        else _read_own(world, rules, unit, code, a)
    )


@kernel
def _read_stat(world: Record, rules: Record, unit: int, code: int, a: float, b: float) -> float:
    who = quotient(code, STATS)
    stat, takes_k = code - who * STATS, who == Who.ENEMY or who == Who.ALLY
    other = unit_named(world, rules, unit, real(WORDS_FROM + who), a if takes_k else 0.0)
    if other == NOBODY:
        return FAR if stat == Stat.DISTANCE or stat == Stat.PATH_DISTANCE else 0.0
    if stat >= Stat.DISTANCE:
        return _relation(world, rules, unit, other, stat, b if takes_k else a)
    return _condition(world, rules, other, stat) if stat <= Stat.AIM else _strength(world, rules, other, stat)


@kernel
def _condition(world: Record, rules: Record, unit: int, stat: int) -> float:
    body = unit_of(world, unit)
    if stat <= Stat.VZ:
        return real(
            (real(body.hp), health_of(world, rules, unit), real(body.mana), body.x, body.z, body.vx, body.vz)[
                stat
            ]
        )
    if stat == Stat.SPEED:
        return length(body.vx, body.vz)
    return math.degrees(bearing(body.ahead_x, body.ahead_z) if stat == Stat.HEADING else body.aim)


@kernel
def _strength(world: Record, rules: Record, unit: int, stat: int) -> float:
    body, fighter = unit_of(world, unit), fighter_of(rules, unit)
    if stat == Stat.RANGE:
        return real(fighter.range)
    if stat == Stat.DAMAGE:
        return real(fighter.damage * body.strengths[Effect.DAMAGE.value])
    if stat <= Stat.RESIST:
        return defence(
            world, rules, unit, DamageKind.PHYSICAL.value if stat == Stat.ARMOR else DamageKind.MAGICAL.value
        )
    return real(body.reload) if stat == Stat.RELOAD else 1.0


@kernel
def _relation(world: Record, rules: Record, unit: int, other: int, stat: int, argument: float) -> float:
    if stat == Stat.DISTANCE:
        return math.sqrt(square_between(world, unit, other))
    if stat == Stat.PATH_DISTANCE:
        distance = path_distance(world, rules, unit, other)
        return distance if distance < math.inf else FAR
    if stat == Stat.EFFECT:
        return _effect_left(world, rules, unit, other, argument)
    yaw = bearing_of(world, unit, other) if stat == Stat.BEARING else lead_yaw(world, unit, other, argument)
    return math.degrees(yaw)


@kernel
def _effect_left(world: Record, rules: Record, unit: int, other: int, word_or_slot: float) -> float:
    """The reader need not have the ability, unless it names it by one of its own slots."""
    body, own, left = (
        unit_of(world, other),
        ability_in(rules, unit, slot_named(rules, unit, word_or_slot)),
        0.0,
    )
    for effect in range(state.EFFECTS):
        source = body.sources[effect]
        if source != NOBODY and (source == own or rules.abilities[unsigned(source)].word == word_or_slot):
            left = max(left, real(body.timers[effect]))
    return left


@kernel
def _stands_so(world: Record, rules: Record, unit: int, other: int, code: int) -> bool:
    if code == Reading.LOS:
        return in_sight(world, rules, unit, other)
    if code == Reading.IN_RANGE:
        return within(world, unit, other, fighter_of(rules, unit).range)
    if code == Reading.CAN_ATTACK:
        return can_attack(world, rules, unit, other)
    body, mark = unit_of(world, unit), unit_of(world, other)
    return can_see(rules, body.x, body.z, mark.x, mark.z, body.aim, state.FIELD_OF_VIEW, state.SIGHT)


@kernel
def _read_slot(world: Record, rules: Record, unit: int, code: int, slot: int) -> float:
    if code == Reading.READY:
        return real(readiness(world, rules, unit, slot) == DONE)
    return (
        FAR
        if ability_in(rules, unit, slot) == NOBODY
        else real(unit_of(world, unit).cooldowns[unsigned(slot)])
    )


@kernel
def _read_around(world: Record, rules: Record, unit: int, code: int, a: float, b: float) -> float:
    body, enemies = unit_of(world, unit), enemies_of(world, rules, unit)
    if code <= Reading.ALLIES:
        return real(bit_count(enemies if code == Reading.ENEMIES else allies_of(world, rules, unit)))
    if code == Reading.ENEMIES_WITHIN:
        near = 0
        for other in range(world.headcount):
            near += among(enemies, other) and a >= 0 and within(world, unit, other, a)
        return real(near)
    if code == Reading.INCOMING:
        number, distance = incoming(world, rules, unit)
        return FAR if number == NOBODY else distance
    if rules.columns == 0:  # An open floor has no grid to be in the way.
        return 1.0
    if code == Reading.WALKABLE:
        return real(region_of(rules, cell_at(rules, a, b)) != 0)
    return real(clear_between(rules, cell_at(rules, body.x, body.z), cell_at(rules, a, b)))


@kernel
def _read_own(world: Record, rules: Record, unit: int, code: int, entry: float) -> float:
    body = unit_of(world, unit)
    if code == Reading.AT_GOAL:
        return real(is_at_goal(body))
    if code == Reading.DEALT:
        return real(body.dealt - body.dealt_before)
    if code == Reading.TAKEN:
        return real(body.taken - body.taken_before)
    if code == Reading.KILLS:
        return real(body.kills - body.kills_before)
    if code == Reading.MOVED:
        return length(body.x - body.x_before, body.z - body.z_before)
    if code == Reading.SCORE:
        return team_value(world, rules, unit)
    return _observed(world, rules, unit, entry) if code == Reading.OBS else _masked(world, rules, unit, entry)


@kernel
def is_at_goal(body: Record) -> bool:
    return bool(body.has_goal and length(body.goal_x - body.x, body.goal_z - body.z) < state.AT_GOAL)


@kernel
def _observed(world: Record, rules: Record, unit: int, entry: float) -> float:
    if not 0 <= entry < state.OBSERVATION_SIZE:
        return 0.0
    values = _new_observation().values
    write_observation(world, rules, unit, values)
    return max(min(real(values[signed(entry)]), 1.0), -1.0)


@kernel
def _masked(world: Record, rules: Record, unit: int, entry: float) -> float:
    if not 0 <= entry < state.MASK_SIZE:
        return 0.0
    if entry >= state.ENEMY_SLOTS:
        return real(readiness(world, rules, unit, signed(entry) - state.ENEMY_SLOTS) == DONE)
    return real(
        can_attack(
            world, rules, unit, unit_named(world, rules, unit, real(WORDS_FROM + Who.ENEMY.value), entry)
        )
    )


@kernel
def show(world: Record, rules: Record, view: Record) -> None:
    """All of the view that follows from the world alone."""
    for unit in range(world.headcount):
        body, fighter, shown = unit_of(world, unit), fighter_of(rules, unit), view.units[unsigned(unit)]
        enemy, shown.alive = nearest_enemy(world, rules, unit), among(world.living, unit)
        shown.yaw, shown.speed = bearing(body.ahead_x, body.ahead_z), length(body.vx, body.vz)
        has_enemy = shown.alive and enemy != NOBODY
        shown.enemy_distance = math.sqrt(square_between(world, unit, enemy)) if has_enemy else math.nan
        shown.max_hp, shown.max_mana = fighter.max_hp, fighter.max_mana
        shown.radius, shown.range = fighter.radius, fighter.range
        for slot in range(state.SLOTS):
            shown.slots[slot] = fighter.slots[slot]
    everyone, first_team = (1 << world.headcount) - 1, fighter_of(rules, 0).team
    red = first_team if rules.sides[0] == 0 else everyone & ~first_team
    view.balance = mean_health(world, rules, red) - mean_health(world, rules, everyone & ~red)


@kernel
def average_damage(world: Record, rules: Record, view: Record) -> None:
    """Once for each tick."""
    seconds = max(state.DPS_SECONDS, real(rules.dt))
    for unit in range(world.headcount):
        view.units[unsigned(unit)].dps *= 1 - rules.dt / seconds
    for number in range(signed(world.event_count)):
        event = world.events[unsigned(number)]
        if event.kind <= Event.DOT and event.unit != NOBODY:
            view.units[unsigned(event.unit)].dps += event.amount / seconds
