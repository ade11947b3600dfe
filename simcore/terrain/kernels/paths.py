"""The cheapest path: A* on the grid, then straightened, then cut at an allowance."""

import math

from simcore.game import Record
from simcore.jit.tools import kernel, routine, signed
from simcore.terrain.kernels.frontier import begin, cost_of, expand, link_reach, offer, place_of, take_best
from simcore.terrain.kernels.legs import SLACK, fits, leg_cost, toll
from simcore.terrain.kernels.records import GOAL, NONE
from simcore.terrain.kernels.shapes import direction, length, scaled

BACK_STEP = 0.05
"""In looking for a place where the whole base fits."""
HALVINGS = 36
FIRST_LOOK, LAST_LOOK = 6, 64
"""How far straightening looks past its best leg: in nodes of the grid, and then in corners."""


@routine
def search_grid(
    ground: Record, crowd: Record, mover: Record, goal: complex, turn_cost: float, search: Record
) -> float:
    """The cost with its turns; infinite if there is no way."""
    search.goal = goal
    begin(ground, crowd, mover, search, 1.0)
    while search.waiting:
        node = take_best(search)
        if node == GOAL:
            break
        at = ground.nodes[node].at
        if length(goal - at) <= link_reach(mover):
            last = leg_cost(ground, crowd, mover, at, goal)
            offer(ground, search, GOAL, node, cost_of(search, node) + last, 1.0)
        expand(ground, crowd, mover, search, node, 1.0, turn_cost)
    return cost_of(search, GOAL)


@kernel
def trace(ground: Record, crowd: Record, mover: Record, search: Record) -> None:
    """Write the route, from the goal's parents."""
    search.count, node = 0, signed(GOAL)
    while node != NONE:
        search.count += 1
        node = signed(search.visits[node].parent)
    node, route = signed(GOAL), search.route
    for place in range(search.count - 1, -1, -1):
        route[place].at = place_of(ground, search, node)
        node = signed(search.visits[node].parent)
    route[0].cost = 0.0
    for place in range(1, search.count):
        before = route[place - 1]
        route[place].cost = before.cost + toll(ground, crowd, mover, before.at, route[place].at)


@routine
def _straighten(ground: Record, crowd: Record, mover: Record, search: Record, most_skipped: int) -> bool:
    """From each point that is kept, go straight to the furthest that costs no more so. True if any went."""
    route, count = search.route, search.count
    kept, here, old_cost = 0, 0, 0.0
    while here < count - 1:
        start, best = route[kept].at, here + 1
        cost = route[best].cost - old_cost
        for there in range(here + 2, count):
            if there - best > most_skipped:
                break
            straight = leg_cost(ground, crowd, mover, start, route[there].at)
            if straight <= cost + route[there].cost - route[best].cost + SLACK * SLACK:
                best, cost = there, straight
        kept, here, old_cost = kept + 1, best, route[best].cost
        route[kept].at, route[kept].cost = route[best].at, route[kept - 1].cost + cost
    search.count = kept + 1
    return bool(search.count < count)


@kernel
def straighten(ground: Record, crowd: Record, mover: Record, search: Record) -> None:
    _straighten(ground, crowd, mover, search, signed(FIRST_LOOK))
    while _straighten(ground, crowd, mover, search, signed(LAST_LOOK)):
        pass


@kernel
def go_straight(search: Record, start: complex, goal: complex, cost: float) -> None:
    first, last, search.count = search.route[0], search.route[1], 2
    first.at, first.cost, last.at, last.cost = start, 0.0, goal, cost


@routine
def find_path(
    ground: Record, crowd: Record, mover: Record, goal: complex, turn_cost: float, search: Record
) -> float:
    """Its cost, which is infinite if there is none. The path is left in `search`."""
    straight = leg_cost(ground, crowd, mover, mover.at, goal)
    is_best = straight <= length(goal - mover.at) + SLACK
    if is_best or search_grid(ground, crowd, mover, goal, turn_cost, search) == math.inf:
        go_straight(search, mover.at, goal, straight)
        return straight
    trace(ground, crowd, mover, search)
    straighten(ground, crowd, mover, search)
    return float(search.route[search.count - 1].cost)


@kernel
def _furthest_for(ground: Record, crowd: Record, mover: Record, a: complex, b: complex, left: float) -> float:
    """The distance along the leg that costs that much."""
    way, near, far = direction(a, b), 0.0, length(b - a)
    for _ in range(HALVINGS):
        middle = (near + far) / 2
        if toll(ground, crowd, mover, a, a + scaled(way, middle)) <= left:
            near = middle
        else:
            far = middle
    return near


@routine
def cut_path(ground: Record, crowd: Record, mover: Record, allowance: float, search: Record) -> None:
    """End the path at the last place within the allowance where the whole base fits."""
    route = search.route
    while search.count > 1:
        before, last = route[search.count - 2], route[search.count - 1]
        left, way, distance = (
            allowance - before.cost,
            direction(before.at, last.at),
            length(last.at - before.at),
        )
        if last.cost <= allowance + SLACK:
            if fits(ground, crowd, mover, last.at):
                return
        else:
            distance = _furthest_for(ground, crowd, mover, before.at, last.at, left) if left > 0 else 0.0
        while distance > 0 and not fits(ground, crowd, mover, before.at + scaled(way, distance)):
            distance -= BACK_STEP
        if distance > 0:
            last.at = before.at + scaled(way, distance)
            last.cost = before.cost + toll(ground, crowd, mover, before.at, last.at)
            return
        search.count -= 1
