"""Laying out the 0.5 MU grid. One grid serves bases of every size."""

import math

from simcore.game import Record
from simcore.jit.tools import kernel, routine
from simcore.terrain.kernels.legs import SLACK, terrain_cost
from simcore.terrain.kernels.nearby import (
    clearance,
    gather,
    index_part,
    listed,
    new_list,
    room_along,
    to_table_edge,
)
from simcore.terrain.kernels.records import BLOCKS, CELL
from simcore.terrain.kernels.shapes import away_from, dot, length, scaled

LINKS = 4
EAST, SOUTH_EAST, SOUTH, SOUTH_WEST = range(LINKS)
MOST_ROOM = 0.8
"""What the largest base needs to squeeze through."""
AMPLE = 1.1
"""Between two nodes with this clearance, there is that room."""
OPPOSED = 0.5
"""Two obstacles form a gap where the cosine between the ways from them is below this."""


@kernel
def step_of(ground: Record, link: int) -> int:
    """From a node's number to its neighbour's."""
    return 1 if link == EAST else int(ground.columns + SOUTH - link)


@routine
def _nearest_obstacle(ground: Record, found: Record, point: complex, but: complex) -> tuple[float, complex]:
    """As `away_from`, leaving out those that lie much the same way as `but`."""
    least, way = to_table_edge(ground, point)
    if dot(way, but) >= OPPOSED:
        least = math.inf
    for place in range(found.count):
        distance, away = away_from(ground, listed(ground, found, place), point)
        if distance < least and dot(away, but) < OPPOSED:
            least, way = distance, away
    return least, way


@kernel
def _centred(ground: Record, point: complex) -> complex:
    """If the middle of a narrow gap runs through its cell, a node moves there; or few gaps would be found."""
    found = new_list()
    gather(ground, BLOCKS, point, point, MOST_ROOM + CELL * 1.5, found)
    if not found.count:
        return point
    near, away = _nearest_obstacle(ground, found, point, 0j)
    if abs(near) >= MOST_ROOM:
        return point
    far, back = _nearest_obstacle(ground, found, point, away)
    across = away - back
    if far - near > CELL / 2 * (abs(across.real) + abs(across.imag)) + SLACK:
        return point
    middle = point + scaled(across, (far - near) / dot(across, across))
    return middle if clearance(ground, middle, AMPLE) > max(near, 0.0) else point


@kernel
def _join(ground: Record, number: int, link: int) -> None:
    """Room is measured along the link itself, so that none cuts a corner or skips a thin wall."""
    node, other = ground.nodes[number], ground.nodes[number + step_of(ground, link)]
    room = min(node.clearance, other.clearance)
    if 0 < room < AMPLE:
        room = room_along(ground, node.at, other.at, min(room, MOST_ROOM))
    node.room[link] = room
    node.cost[link] = terrain_cost(ground, node.at, other.at) if room > 0 else length(other.at - node.at)


@kernel
def lay_out(ground: Record) -> None:
    """From the size, parts and edges. The outermost nodes stay closed, so no search leaves the grid."""
    ground.columns, ground.rows = math.ceil(ground.width / CELL) + 1, math.ceil(ground.height / CELL) + 1
    for number in range(ground.count):
        index_part(ground, number)
    for row in range(1, ground.rows - 1):
        for column in range(1, ground.columns - 1):
            node = ground.nodes[row * ground.columns + column]
            node.at = _centred(ground, complex(column * CELL, row * CELL))
            node.clearance = clearance(ground, node.at, AMPLE)
    for row in range(1, ground.rows - 1):
        for column in range(1, ground.columns - 1):
            for link in range(LINKS):
                _join(ground, row * ground.columns + column, link)


@kernel
def block_around(ground: Record, point: complex, reach: float) -> tuple[int, int, int, int]:
    """The ranges of inner columns and rows whose nodes may be within reach."""
    left, top = math.ceil((point.real - reach) / CELL), math.ceil((point.imag - reach) / CELL)
    right, bottom = math.floor((point.real + reach) / CELL), math.floor((point.imag + reach) / CELL)
    return max(left, 1), min(right + 1, ground.columns - 1), max(top, 1), min(bottom + 1, ground.rows - 1)
