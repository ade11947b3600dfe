"""What A* and the flood of reachable ground share: a heap of nodes, and the steps between them."""

import math

from simcore.game import Record
from simcore.jit.tools import kernel, routine, signed, unsigned
from simcore.terrain.kernels.grid import LINKS, block_around, step_of
from simcore.terrain.kernels.legs import LONGEST_LINK, SLACK, SQUEEZE, leg_cost
from simcore.terrain.kernels.records import CELL, GOAL, NONE, START
from simcore.terrain.kernels.shapes import length

CLOSED = -2
_LAST_ROUND = 2**31 - 1


@kernel
def place_of(ground: Record, search: Record, node: int) -> complex:
    if node < START:
        return complex(ground.nodes[unsigned(node)].at)
    return complex(search.start if node == START else search.goal)


@kernel
def cost_of(search: Record, node: int) -> float:
    visit = search.visits[unsigned(node)]
    return float(visit.cost) if visit.round == search.round else math.inf


@kernel
def _put(search: Record, place: int, node: int, key: float) -> None:
    entry = search.heap[unsigned(place)]
    entry.node, entry.key = node, key
    search.visits[unsigned(node)].place = place


@routine
def _offer(search: Record, node: int, parent: int, cost: float, key: float) -> None:
    visit = search.visits[unsigned(node)]
    place = signed(visit.place)
    if visit.round != search.round:
        place = search.waiting
        search.waiting += 1
    elif place == CLOSED:
        return
    visit.round, visit.cost, visit.parent = search.round, cost, parent
    while place:
        above = search.heap[unsigned((place - 1) >> 1)]
        if above.key <= key:
            break
        _put(search, place, above.node, above.key)
        place = (place - 1) >> 1
    _put(search, place, node, key)


@kernel
def offer(ground: Record, search: Record, node: int, parent: int, cost: float, pull: float) -> None:
    """Take that way to the node if it is the best so far. `pull` weighs the distance left to the goal."""
    if cost < cost_of(search, node):
        left = length(search.goal - place_of(ground, search, node))
        _offer(search, signed(node), signed(parent), cost, cost + pull * left)


@kernel
def take_best(search: Record) -> int:
    best, count = search.heap[0].node, search.waiting - 1
    node, key = search.heap[count].node, search.heap[count].key
    search.waiting, place = count, 0
    while 2 * place + 1 < count:
        below = 2 * place + 1
        below += below + 1 < count and search.heap[unsigned(below + 1)].key < search.heap[unsigned(below)].key
        entry = search.heap[unsigned(below)]
        if entry.key >= key:
            break
        _put(search, place, entry.node, entry.key)
        place = below
    _put(search, place, node, key)
    search.visits[unsigned(best)].place = CLOSED
    return signed(best)


@kernel
def _mark_crowded(ground: Record, crowd: Record, mover: Record, search: Record) -> None:
    for number in range(crowd.count):
        other = crowd.models[number]
        if other.number != mover.number:
            reach = other.radius + mover.radius * SQUEEZE * other.is_enemy + LONGEST_LINK + CELL
            left, right, top, bottom = block_around(ground, other.at, reach)
            for row in range(top, bottom):
                for column in range(left, right):
                    search.visits[row * ground.columns + column].crowded = search.round


@kernel
def link_reach(mover: Record) -> float:
    return float(LONGEST_LINK + mover.radius * SQUEEZE)


@routine
def begin(ground: Record, crowd: Record, mover: Record, search: Record, pull: float) -> None:
    """Forget the last search, and step from the mover onto the grid."""
    if search.round == _LAST_ROUND:
        search.round = 0
        for node in range(GOAL + 1):
            search.visits[node].round = search.visits[node].crowded = 0
    search.round += 1
    search.waiting, search.start, first = 0, mover.at, search.visits[START]
    first.round, first.cost, first.parent, first.place = search.round, 0.0, NONE, CLOSED
    _mark_crowded(ground, crowd, mover, search)
    left, right, top, bottom = block_around(ground, mover.at, link_reach(mover))
    for row in range(top, bottom):
        for node in range(row * ground.columns + left, row * ground.columns + right):
            spot = ground.nodes[node]
            is_open = spot.clearance >= mover.radius * SQUEEZE - SLACK / 2
            if is_open and length(spot.at - mover.at) <= link_reach(mover):
                offer(ground, search, node, START, leg_cost(ground, crowd, mover, mover.at, spot.at), pull)


@routine
def expand(
    ground: Record, crowd: Record, mover: Record, search: Record, node: int, pull: float, turn_cost: float
) -> None:
    """Offer each of its eight neighbours."""
    visit, needed = search.visits[unsigned(node)], mover.radius * SQUEEZE - SLACK / 2
    for way in range(2 * LINKS):
        link = way % LINKS
        other = node + step_of(ground, link) * (1 if way < LINKS else -1)
        holder = ground.nodes[unsigned(min(node, other))]
        if holder.room[link] < needed or cost_of(search, other) <= visit.cost:
            continue
        cost = holder.cost[link] + 0.0
        if visit.crowded == search.round:
            cost = leg_cost(ground, crowd, mover, ground.nodes[node].at, ground.nodes[other].at)
        if visit.parent != START and other - node != node - visit.parent:
            cost += turn_cost
        offer(ground, search, other, node, visit.cost + cost, pull)
