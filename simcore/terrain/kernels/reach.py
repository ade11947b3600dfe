"""Everywhere that a model can get to, as a fine map."""

import math
from typing import Any

from simcore.game import Record
from simcore.jit.tools import kernel, signed
from simcore.terrain.kernels.frontier import CLOSED, begin, cost_of, expand, place_of, take_best
from simcore.terrain.kernels.grid import block_around
from simcore.terrain.kernels.legs import SLOW_COST, fits, leg_cost, toll
from simcore.terrain.kernels.records import CELL, START
from simcore.terrain.kernels.shapes import direction, length, scaled

MARGIN = 1.5
"""The flood goes this far past the allowance, as a shortcut may yet bring a node within it."""
PROBE = 0.01


@kernel
def flood(ground: Record, crowd: Record, mover: Record, allowance: float, search: Record) -> None:
    """Give each node its cost. As paths are straightened, each tries a leg from its parent's parent."""
    begin(ground, crowd, mover, search, 0.0)
    while search.waiting and search.heap[0].key <= allowance + MARGIN:
        node = take_best(search)
        visit = search.visits[node]
        if visit.parent != START:
            corner = signed(search.visits[visit.parent].parent)
            leg = leg_cost(ground, crowd, mover, place_of(ground, search, corner), ground.nodes[node].at)
            if cost_of(search, corner) + leg <= visit.cost + PROBE:
                visit.parent, visit.cost = corner, cost_of(search, corner) + leg
        expand(ground, crowd, mover, search, node, 0.0, 0.0)


@kernel
def _nearest_reached(ground: Record, search: Record, mover: Record, point: complex) -> int:
    """One with nothing impassable between it and a base at the point; or START."""
    left, right, top, bottom = block_around(ground, point, CELL)
    best, least = signed(START), math.inf
    for row in range(top, bottom):
        for node in range(row * ground.columns + left, row * ground.columns + right):
            if cost_of(search, node) < math.inf and search.visits[node].place == CLOSED:
                distance = length(ground.nodes[node].at - point)
                if distance < min(least, ground.nodes[node].clearance + mover.radius):
                    best, least = node, distance
    return best


@kernel
def _is_within(
    ground: Record, crowd: Record, mover: Record, allowance: float, search: Record, point: complex
) -> bool:
    node = _nearest_reached(ground, search, mover, point)
    if node == START:
        return False
    at, spare = ground.nodes[node].at, allowance - cost_of(search, node)
    corner = place_of(ground, search, signed(search.visits[node].parent))
    further = length(point - corner) - length(at - corner)
    if min(further, further * SLOW_COST) > spare:
        return False
    if max(further, further * SLOW_COST) > spare:  # Only at the rim does the ground underfoot decide.
        rate = toll(ground, crowd, mover, point, point + scaled(direction(point, corner), PROBE)) / PROBE
        if further * rate > spare:
            return False
    return fits(ground, crowd, mover, point)


@kernel
def map_reach(
    ground: Record, crowd: Record, mover: Record, allowance: float, search: Record, scale: float, cells: Any
) -> None:
    """Set the cells, of which there are `scale` to an MU, at whose middle it can stop."""
    flood(ground, crowd, mover, allowance, search)
    rows, columns = cells.shape
    at, reach = scaled(mover.at, scale), allowance * scale + 1
    for row in range(max(int(at.imag - reach), 0), min(int(at.imag + reach), rows)):
        for column in range(max(int(at.real - reach), 0), min(int(at.real + reach), columns)):
            point = complex((column + 0.5) / scale, (row + 0.5) / scale)
            if length(point - mover.at) <= allowance:
                cells[row, column] = _is_within(ground, crowd, mover, allowance, search, point)
