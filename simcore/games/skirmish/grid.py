"""Laying a navigation grid over a field. `navigation` searches it."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.games.skirmish.parts import Field
from simcore.games.skirmish.state import NEIGHBOURS, ON_THE_LINE


class Grid(NamedTuple):
    """Each array has a row for each z, and a column for each x."""

    regions: NDArray[np.uint16]
    """0 where blocked. Cells that a path can join share a number."""
    exits: NDArray[np.uint8]
    """A bit for each neighbour that a path can step to."""
    symmetric: bool
    """Whether half a turn about the origin leaves it as it is."""


def grid_shape(field: Field) -> tuple[int, int]:
    """Rows and columns."""
    if field.bounds is None:
        return 0, 0
    low_x, low_z, high_x, high_z = field.bounds
    columns, rows = (
        max(math.ceil(span / field.cell - ON_THE_LINE), 1) for span in (high_x - low_x, high_z - low_z)
    )
    return rows, columns


def walkable_cells(field: Field) -> NDArray[np.bool_]:
    free = np.ones(grid_shape(field), np.bool_)
    low_x, low_z, _, _ = field.bounds or (0, 0, 0, 0)
    for x, z, half_width, half_depth in field.boxes:
        free[_covered(field, z - low_z, half_depth), _covered(field, x - low_x, half_width)] = False
    return free


@lru_cache(maxsize=16)
def grid_of(field: Field) -> Grid:
    free = walkable_cells(field)
    rows, columns = free.shape
    covered = (
        -columns * field.cell / 2,
        -rows * field.cell / 2,
        columns * field.cell / 2,
        rows * field.cell / 2,
    )
    return Grid(
        _regions(free), _exits(free), field.bounds == covered and np.array_equal(free, free[::-1, ::-1])
    )


def _covered(field: Field, centre: float, half: float) -> slice:
    first, last = (
        math.floor((centre + way * (half + field.padding)) / field.cell + ON_THE_LINE) for way in (-1, 1)
    )
    return slice(max(first, 0), max(last + 1, 0))


def _exits(free: NDArray[np.bool_]) -> NDArray[np.uint8]:
    rows, columns = free.shape
    fenced = np.pad(free, 1)

    def beside(dx: int, dz: int) -> NDArray[np.bool_]:
        return fenced[1 + dz : 1 + dz + rows, 1 + dx : 1 + dx + columns]

    ways = [free & beside(dx, dz) & beside(dx, 0) & beside(0, dz) for dx, dz in NEIGHBOURS]
    return np.packbits(ways, axis=0, bitorder="little").reshape(free.shape)


def _regions(free: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """A diagonal step needs both sides free, so side steps alone join the same cells."""
    starts = free & ~np.pad(free, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(starts).reshape(free.shape) * free
    leaders = list(range(int(starts.sum()) + 1))

    def leader(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    touching = free[:-1] & free[1:]
    for upper, lower in set(zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True)):
        first, second = sorted((leader(upper), leader(lower)))
        leaders[second] = first
    regions: NDArray[np.uint16] = np.array([leader(run) for run in range(len(leaders))], np.uint16)[runs]
    return regions
