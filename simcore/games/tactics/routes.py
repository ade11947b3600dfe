"""The way to somewhere that may be many Moves off."""

import math

from simcore.game import Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import allowance, is_in_play, model_of, side_of
from simcore.games.tactics.names import Status
from simcore.games.tactics.seeing import fill_figure, new_crowd, new_figure
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.frontier import begin, expand, link_reach, place_of, take_best
from simcore.terrain.kernels.legs import SLACK, fits, leg_cost
from simcore.terrain.kernels.paths import go_straight, straighten, trace
from simcore.terrain.kernels.records import GOAL, START, TURN_COST
from simcore.terrain.kernels.shapes import direction, length, scaled

PULL = 1.4
"""A* weighs the distance left by this. It then visits few nodes, for paths a few percent longer."""
PATIENCE, PATIENCE_AT_THE_GOAL = 3000, 120
"""How many nodes it visits without getting nearer, before it makes do with the nearest."""
AT_THE_GOAL = 2.0
STRAIGHTENED = 2.0
"""Allowances. The rest of the route is dropped."""


@routine
def fill_crowd(world: Record, table: Table, unit: int, crowd: Record) -> None:
    """All that are on the field. A KO'd enemy is crossed as a friend is."""
    crowd.count = 0
    for other in range(table.rules.headcount):
        if other != unit and model_of(world, other).status != Status.ELIMINATED:
            figure = crowd.models[crowd.count]
            fill_figure(figure, world, table, other)
            figure.is_enemy = is_in_play(world, other) and side_of(table, other) != side_of(table, unit)
            crowd.count += 1


@routine
def has_room(world: Record, table: Table, unit: int, point: complex) -> bool:
    """For its whole base."""
    crowd, mover = new_crowd(), new_figure()
    fill_crowd(world, table, unit, crowd)
    fill_figure(mover, world, table, unit)
    return fits(table.ground, crowd, mover, point)


@kernel
def short_of(start: complex, goal: complex, near: float) -> complex:
    return goal - scaled(direction(start, goal), min(near, length(goal - start)))


@kernel
def _search(
    ground: Record, crowd: Record, mover: Record, goal: complex, near: float, search: Record
) -> tuple[int, complex]:
    """The last node of the route, and where the route ends."""
    search.goal = goal
    begin(ground, crowd, mover, search, PULL)
    nearest, least, patience = START + 0, length(goal - mover.at), PATIENCE
    while search.waiting and patience:
        node = take_best(search)
        at, patience = ground.nodes[node].at, patience - 1
        left, end = length(goal - at), short_of(at, goal, near)
        is_there = left <= near + link_reach(mover) and fits(ground, crowd, mover, end)
        if is_there and leg_cost(ground, crowd, mover, at, end) < math.inf:
            return node, end
        if left < least and fits(ground, crowd, mover, at):
            nearest, least = node, left
            patience = PATIENCE_AT_THE_GOAL if left <= near + AT_THE_GOAL else PATIENCE
        expand(ground, crowd, mover, search, node, PULL, TURN_COST)
    return nearest, place_of(ground, search, nearest)


@routine
def find_route(world: Record, table: Table, unit: int, goal: complex, near: float) -> None:
    """To within `near` of the goal, or as near as can be. The start of it is left in the desk's search."""
    ground, search, crowd, mover = table.ground, table.desk.search, new_crowd(), new_figure()
    fill_crowd(world, table, unit, crowd)
    fill_figure(mover, world, table, unit)
    end = short_of(mover.at, goal, near)
    cost = leg_cost(ground, crowd, mover, mover.at, end)
    if cost <= length(end - mover.at) + SLACK and fits(ground, crowd, mover, end):
        go_straight(search, mover.at, end, cost)
        return
    search.visits[GOAL].parent, search.goal = _search(ground, crowd, mover, goal, near, search)
    trace(ground, crowd, mover, search)
    enough = STRAIGHTENED * allowance(world, table, unit)
    while search.route[search.count - 2].cost > enough:
        search.count -= 1
    straighten(ground, crowd, mover, search)
