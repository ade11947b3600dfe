"""How far one Move gets along a route. Nothing here changes the world."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    agility,
    allowance,
    among,
    distance,
    engagers,
    is_in_play,
    is_steady,
    melee_range,
    model_of,
    place,
    radius,
    side_of,
)
from simcore.games.tactics.names import Status
from simcore.games.tactics.routes import find_route, short_of
from simcore.games.tactics.seeing import least_cover
from simcore.games.tactics.state import MOST_UNITS
from simcore.jit.memory import scratch
from simcore.jit.tools import signed, unsigned
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK, SLOW_COST, SQUEEZE
from simcore.terrain.kernels.nearby import clearance, gather, listed, new_list, to_table_edge
from simcore.terrain.kernels.paths import go_straight
from simcore.terrain.kernels.records import CONTACT, MATTERS, Cover, Movement
from simcore.terrain.kernels.shapes import away_from, direction, dot, length, scaled

STEP = 0.125
"""The ground is felt this often."""
SHORTEST_MOVE = 0.1
INSIDE_RANGE = 0.25
"""A model that closes in aims this far inside the range that it needs."""
GIVE = 0.01
"""A route is found for a base that just squeezes through."""
WAYS = 16
_WAYS = np.exp(2j * np.pi * np.arange(WAYS) / WAYS).round(12)

_STOP = np.dtype([("at", "c16"), ("walked", "f8"), ("is_corner", "?")], align=True)
_BYSTANDER = np.dtype([("at", "c16"), *((name, "f8") for name in ("radius", "bars", "engages"))], align=True)
"""The last two are distances from its centre: that a mover may not pass within, and that ends a Move."""
TRAIL = np.dtype(
    [
        *((name, "f8") for name in ("radius", "allowance", "agility", "clear_cost", "clear_for")),
        *((name, "i8") for name in ("count", "bystander_count")),
        ("stops", _STOP, 160),
        ("bystanders", _BYSTANDER, MOST_UNITS),
    ],
    align=True,
)
"""What a mover has to spend and who is near; then the steps that it took, and how far they were Clear."""
new_trail = scratch(TRAIL)


@routine
def set_out(world: Record, table: Table, unit: int, budget: float, charged: int, trail: Record) -> None:
    """Neither the enemy that it charges nor one that engages it already will stop it."""
    trail.radius, trail.allowance, trail.bystander_count = radius(table, unit), budget, 0
    trail.agility = agility(world, table, unit) * (agility(world, table, unit) >= trail.radius)
    is_creeping = model_of(world, unit).hidden and least_cover(world, table, unit) != Cover.BLOCKING
    trail.clear_cost, engaging = SLOW_COST if is_creeping else 1.0, engagers(world, table, unit)
    for other in range(table.rules.headcount):
        range_of_it = trail.radius + radius(table, other) + melee_range(table, other)
        is_near = distance(world, unit, other) <= budget + range_of_it + STEP
        if other != unit and model_of(world, other).status != Status.ELIMINATED and is_near:
            bystander = trail.bystanders[trail.bystander_count]
            is_enemy = is_in_play(world, other) and side_of(table, other) != side_of(table, unit)
            stops = is_enemy and is_steady(world, other) and other != charged and not among(engaging, other)
            bystander.at, bystander.radius = place(world, other), radius(table, other)
            bystander.bars = (bystander.radius + trail.radius * SQUEEZE - GIVE) * is_enemy
            bystander.engages = range_of_it * stops
            trail.bystander_count += 1


@kernel
def _underfoot(ground: Record, parts: Record, trail: Record, point: complex) -> tuple[int, bool]:
    """The worst ground there, and whether an enemy engages the mover there."""
    needed, worst, is_caught = trail.radius * SQUEEZE - GIVE, Movement.CLEAR.value, False
    if to_table_edge(ground, point)[0] < needed:
        worst = Movement.IMPASSABLE.value
    for number in range(parts.count):
        part = listed(ground, parts, number)
        reach = needed if part.movement == Movement.IMPASSABLE else 0.0
        is_near = dot(point - part.centre, point - part.centre) < (part.radius + reach) ** 2
        if is_near and part.movement > worst and away_from(ground, part, point)[0] < reach:
            worst = signed(part.movement)
    for number in range(trail.bystander_count):
        other = trail.bystanders[unsigned(number)]
        square = dot(point - other.at, point - other.at)
        if square < other.bars**2:
            worst = Movement.IMPASSABLE.value
        elif square < other.radius**2:
            worst = max(worst, Movement.ROUGH.value)
        is_caught |= square < other.engages**2
    return worst, is_caught


@routine
def can_stop(ground: Record, trail: Record, point: complex) -> bool:
    for number in range(trail.bystander_count):
        other = trail.bystanders[number]
        if length(point - other.at) < other.radius + trail.radius - SLACK:
            return False
    return bool(clearance(ground, point, trail.radius) >= trail.radius - SLACK)


@kernel
def _add_stop(trail: Record, point: complex, walked: float, is_corner: bool) -> None:
    stop = trail.stops[unsigned(trail.count)]
    stop.at, stop.walked, stop.is_corner = point, walked, is_corner
    trail.count += 1


@kernel
def _take_steps(ground: Record, search: Record, trail: Record) -> None:
    """Agility is spent on the first slow ground. Without it, to enter Difficult ground ends the Move."""
    parts, left, bypass, walked = new_list(), trail.allowance, trail.agility, 0.0
    start = search.route[0].at
    gather(ground, MATTERS, start, start, 0.0, parts)
    began_in_difficult = _underfoot(ground, parts, trail, start)[0] == Movement.DIFFICULT
    for leg in range(1, search.count):
        at, corner = search.route[leg - 1].at, search.route[leg].at
        way, to_go = direction(at, corner), length(corner - at)
        gather(ground, MATTERS, at, at + scaled(way, min(to_go, left + STEP)), trail.radius, parts)
        while to_go > SLACK:
            step = min(STEP, to_go)
            footing, is_caught = _underfoot(ground, parts, trail, at + scaled(way, step))
            if footing == Movement.IMPASSABLE or left < SLACK or trail.count == len(trail.stops):
                return
            is_bypassed = footing != Movement.CLEAR and bypass >= step - SLACK
            rate = trail.clear_cost if footing == Movement.CLEAR or is_bypassed else SLOW_COST
            step = min(step, left / rate)
            left, bypass, to_go = left - step * rate, bypass - step * is_bypassed, to_go - step
            if footing != Movement.CLEAR:
                trail.clear_for = min(trail.clear_for, walked)
            at, walked = at + scaled(way, step), walked + step
            _add_stop(trail, at, walked, to_go <= SLACK)
            began_in_difficult &= footing == Movement.DIFFICULT
            if is_caught or (footing == Movement.DIFFICULT and not is_bypassed and not began_in_difficult):
                return


@routine
def _walk(table: Table, trail: Record) -> bool:
    """Along the desk's route, and back to where the whole base fits. Returns whether it got anywhere."""
    trail.count, trail.clear_for = 0, math.inf
    _add_stop(trail, table.desk.search.route[0].at, 0.0, True)
    _take_steps(table.ground, table.desk.search, trail)
    while trail.count > 1 and not can_stop(table.ground, trail, end_of(trail)):
        trail.count -= 1
    return length_of(trail) >= SHORTEST_MOVE


@kernel
def end_of(trail: Record) -> complex:
    return complex(trail.stops[unsigned(trail.count - 1)].at)


@kernel
def length_of(trail: Record) -> float:
    return float(trail.stops[unsigned(trail.count - 1)].walked)


@routine
def walk_straight(table: Table, start: complex, goal: complex, trail: Record) -> bool:
    go_straight(table.desk.search, start, goal, 0.0)
    return _walk(table, trail)


@kernel
def walk_one_way(table: Table, start: complex, way: int, share: float, trail: Record) -> bool:
    """In one of the sixteen directions, for that share of the allowance."""
    return walk_straight(table, start, start + scaled(_WAYS[way], trail.allowance * share), trail)


@kernel
def way_of(step: complex) -> int:
    return math.floor(math.atan2(step.imag, step.real) / math.tau * WAYS + 0.5) % WAYS


@routine
def walk_to(world: Record, table: Table, unit: int, goal: complex, trail: Record) -> bool:
    """Straight, if that gets there."""
    walk_straight(table, place(world, unit), goal, trail)
    if length(end_of(trail) - goal) < SHORTEST_MOVE:
        return length_of(trail) >= SHORTEST_MOVE
    find_route(world, table, unit, goal, 0.0)
    return _walk(table, trail)


@routine
def walk_up_to(world: Record, table: Table, unit: int, target: int, trail: Record) -> bool:
    near = radius(table, unit) + radius(table, target) + melee_range(table, unit) - INSIDE_RANGE
    find_route(world, table, unit, place(world, target), near)
    return _walk(table, trail)


@routine
def run_at(world: Record, table: Table, unit: int, target: int, trail: Record) -> bool:
    """Whether it is a charge."""
    start, goal, touching = (
        place(world, unit),
        place(world, target),
        radius(table, unit) + radius(table, target),
    )
    set_out(world, table, unit, allowance(world, table, unit), target, trail)
    walk_straight(table, start, short_of(start, goal, touching + CONTACT - INSIDE_RANGE), trail)
    is_in_contact = length(end_of(trail) - goal) <= touching + CONTACT
    return is_in_contact and 2 * trail.radius - SLACK <= length_of(trail) <= trail.clear_for + SLACK


@kernel
def set_out_to_move(world: Record, table: Table, unit: int, trail: Record) -> None:
    set_out(world, table, unit, allowance(world, table, unit), NOBODY, trail)
