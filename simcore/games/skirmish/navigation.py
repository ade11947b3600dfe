"""Kernels that search the grid. A cell's number is its row times the columns, plus its column."""

import math

import numpy as np

from simcore.game import Record
from simcore.games.skirmish.state import MOST_CELLS, NEIGHBOURS, ON_THE_LINE
from simcore.jit.memory import fill_bytes, scratch
from simcore.jit.tools import clamp, kernel, quotient, routine, signed, unsigned

NOWHERE = -1
STRAIGHT, DIAGONAL = 985, 1393
"""Whole numbers in the ratio 1 to √2, within a millionth, so that equal routes tie exactly."""

_ACROSS, _DOWN = np.array(NEIGHBOURS).T.copy()
_STRAIGHT_WAYS = 4
_UNSEEN, _SEEN, _CLOSED = 0, 8, 16
"""Beside the way by which the search came to a cell, in its `mark`."""
_WAY = 7
_CELL_BITS, _TIE_BITS, _TIE_COARSENESS = 16, 20, 6

_new_search = scratch(
    np.dtype([("heap", "i8", (MOST_CELLS,)), ("cost", "i4", (MOST_CELLS,)), ("mark", "u1", (MOST_CELLS,))])
)


@kernel
def cell_at(rules: Record, x: float, z: float) -> int:
    """NOWHERE outside the grid."""
    across, down = _in_cells(rules, x, z)
    if not (0 <= across < rules.columns and 0 <= down < rules.rows):
        return NOWHERE
    return signed(signed(down) * rules.columns + signed(across))


@kernel
def _in_cells(rules: Record, x: float, z: float) -> tuple[float, float]:
    return (x - rules.bounds.low_x) / rules.cell + ON_THE_LINE, (
        z - rules.bounds.low_z
    ) / rules.cell + ON_THE_LINE


@kernel
def region_of(rules: Record, cell: int) -> int:
    """0 where it is not walkable."""
    return 0 if cell == NOWHERE else signed(rules.regions[unsigned(cell)])


@kernel
def _place_of(rules: Record, cell: int) -> tuple[int, int]:
    row = quotient(cell, rules.columns)
    return cell - row * rules.columns, row


@kernel
def _centre(rules: Record, column: int, row: int) -> tuple[float, float]:
    return rules.bounds.low_x + (column + 0.5) * rules.cell, rules.bounds.low_z + (row + 0.5) * rules.cell


@routine
def clear_between(rules: Record, start: int, end: int) -> bool:
    """Grid LOS: whether every cell of Bresenham's line is walkable."""
    if region_of(rules, start) == 0 or region_of(rules, end) == 0:
        return False
    (column, row), (to_column, to_row) = _place_of(rules, start), _place_of(rules, end)
    steps, sidesteps = abs(to_column - column), abs(to_row - row)
    step, sidestep = 1 if to_column > column else -1, rules.columns if to_row > row else -rules.columns
    if sidesteps > steps:
        steps, sidesteps, step, sidestep = sidesteps, steps, sidestep, step
    cell, drift = start, 0
    for _ in range(steps):
        cell, drift = cell + step, drift + 2 * sidesteps
        if drift > steps:  # An exact half stays on the start's side.
            cell, drift = cell + sidestep, drift - 2 * steps
        if rules.regions[unsigned(cell)] == 0:
            return False
    return True


@kernel
def on_free_ground(rules: Record, x: float, z: float) -> tuple[float, float]:
    """The point itself, or else the centre of the nearest free cell."""
    if region_of(rules, cell_at(rules, x, z)):
        return x, z
    return _nearest_free(rules, x, z)


@routine
def _nearest_free(rules: Record, x: float, z: float) -> tuple[float, float]:
    bounds = rules.bounds
    x, z = clamp(x, bounds.low_x, bounds.high_x), clamp(z, bounds.low_z, bounds.high_z)
    across, down = _in_cells(rules, x, z)
    column, row = min(signed(across), rules.columns - 1), min(signed(down), rules.rows - 1)
    best, nearest = (x, z), math.inf
    for ring in range(max(rules.columns, rules.rows)):
        if max(ring - 0.5, 0.0) * rules.cell > math.sqrt(nearest):
            break
        for each_row in range(max(row - ring, 0), min(row + ring + 1, rules.rows)):
            stride = 1 if abs(each_row - row) == ring else 2 * ring
            for each in range(column - ring, column + ring + 1, stride):
                if 0 <= each < rules.columns and rules.regions[unsigned(each_row * rules.columns + each)]:
                    centre_x, centre_z = _centre(rules, each, each_row)
                    square = (centre_x - x) ** 2 + (centre_z - z) ** 2
                    if square < nearest:
                        best, nearest = (centre_x, centre_z), square
    return best


@routine
def find_path(
    rules: Record, x: float, z: float, to_x: float, to_z: float, path_x: Record, path_z: Record
) -> tuple[int, float]:
    """Write as much of the smoothed path as there is room for.

    Returns how many waypoints it has in all, 0 if there is none; and its length from the very point.
    """
    start, goal = cell_at(rules, x, z), cell_at(rules, to_x, to_z)
    if region_of(rules, start) == 0 or region_of(rules, start) != region_of(rules, goal):
        return 0, 0.0
    search = _new_search()
    trail = search.heap  # The heap is done with by the time that the trail is written.
    if start == goal:
        trail[0], cells = goal, 1
    elif clear_between(rules, start, goal):  # Smoothing would leave no more of any path.
        trail[0], trail[1], cells = start, goal, 2
    else:
        cells = _smooth(rules, trail, _search(rules, search, start, goal))
    total = 0.0
    for number in range(cells):
        column, row = _place_of(rules, trail[number])
        next_x, next_z = (to_x, to_z) if number == cells - 1 else _centre(rules, column, row)
        if number < len(path_x):
            path_x[number], path_z[number] = next_x, next_z
        if number > 0 or cells == 1:
            total += math.sqrt((next_x - x) ** 2 + (next_z - z) ** 2)
            x, z = next_x, next_z
    return cells, total


@kernel
def _search(rules: Record, search: Record, start: int, goal: int) -> int:
    """A*, backward from the goal. Leaves the cells from the start on in the heap, and returns how many."""
    heap, cost, mark, columns = search.heap, search.cost, search.mark, rules.columns
    fill_bytes(mark, 0, columns * rules.rows, _UNSEEN)
    start_column, start_row = _place_of(rules, start)
    heap[0], cost[goal], mark[goal], size = goal, 0, _SEEN, 1
    while size > 0 and mark[unsigned(start)] < _CLOSED:
        cell = heap[0] & ((1 << _CELL_BITS) - 1)
        size -= 1
        _sink(heap, size, heap[unsigned(size)])
        if mark[unsigned(cell)] >= _CLOSED:
            continue
        mark[unsigned(cell)] |= _CLOSED
        column, row = _place_of(rules, cell)
        for way in range(len(NEIGHBOURS)):
            if not rules.exits[unsigned(cell)] & (1 << way):
                continue
            beside = unsigned(cell + _ACROSS[way] + _DOWN[way] * columns)
            so_far = cost[unsigned(cell)] + (STRAIGHT if way < _STRAIGHT_WAYS else DIAGONAL)
            if (mark[beside] == _UNSEEN or so_far < cost[beside]) and size < MOST_CELLS:
                cost[beside], mark[beside] = so_far, _SEEN | way
                to_go = _octile(column + _ACROSS[way] - start_column, row + _DOWN[way] - start_row)
                _rise(heap, size, _key(so_far, to_go, signed(beside)))
                size += 1
    return _retrace(rules, search, start, goal) if mark[unsigned(start)] >= _CLOSED else 0


@kernel
def _octile(across: int, down: int) -> int:
    return STRAIGHT * max(abs(across), abs(down)) + (DIAGONAL - STRAIGHT) * min(abs(across), abs(down))


@kernel
def _key(so_far: int, to_go: int, cell: int) -> int:
    """Of equally promising cells, the one with less to go comes first, which spares most of the others."""
    return signed((((so_far + to_go) << _TIE_BITS | to_go >> _TIE_COARSENESS) << _CELL_BITS) | cell)


@kernel
def _rise(heap: Record, place: int, key: int) -> None:
    while place > 0 and heap[unsigned((place - 1) >> 1)] > key:
        heap[unsigned(place)] = heap[unsigned((place - 1) >> 1)]
        place = (place - 1) >> 1
    heap[unsigned(place)] = key


@kernel
def _sink(heap: Record, size: int, key: int) -> None:
    place, child = 0, 1
    while child < size:
        child += heap[unsigned(child + 1)] < heap[unsigned(child)]  # Just past the end lies the key itself.
        if key <= heap[unsigned(child)]:
            break
        heap[unsigned(place)] = heap[unsigned(child)]
        place, child = child, 2 * child + 1
    heap[unsigned(place)] = key


@kernel
def _retrace(rules: Record, search: Record, start: int, goal: int) -> int:
    trail, cell, cells = search.heap, start, 1
    trail[0] = start
    while cell != goal:
        way = search.mark[unsigned(cell)] & _WAY
        cell -= _ACROSS[way] + _DOWN[way] * rules.columns
        trail[unsigned(cells)] = cell
        cells += 1
    return cells


@kernel
def _smooth(rules: Record, trail: Record, cells: int) -> int:
    """From each cell that is kept, keep the latest in grid LOS of it. Returns how many are left."""
    kept, here = min(cells, 1), 0
    while here < cells - 1:
        latest = cells - 1
        while latest > here + 1 and not clear_between(rules, trail[here], trail[latest]):
            latest -= 1
        trail[kept], kept, here = trail[latest], kept + 1, latest
    return kept
