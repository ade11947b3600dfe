"""What is wrong with where the starts are."""

from typing import NamedTuple

import numpy as np

from simcore.games.skirmish.editing.sketch import Pick, Sketch
from simcore.games.skirmish.grid import grid_of
from simcore.games.skirmish.layout import obstacle_at
from simcore.games.skirmish.parts import Field


class Survey(NamedTuple):
    stuck: tuple[Pick, ...]
    """In a box or outside the field, so the scenario cannot be played."""
    cut_off: tuple[Pick, ...]
    """With no path to any enemy."""
    warning: str


def survey(sketch: Sketch) -> Survey:
    field, starts = sketch.field, dict(sketch.starts())
    stuck = tuple(pick for pick, start in starts.items() if obstacle_at(field, start.at, start.radius))
    regions = {pick: _region(field, start.at) for pick, start in starts.items()}
    cut_off = tuple(
        pick
        for pick, region in regions.items()
        if pick not in stuck
        and not any(other.side != pick.side and theirs == region != 0 for other, theirs in regions.items())
    )
    if len(cut_off) == len(starts):
        return Survey(stuck, cut_off, "The teams cannot reach each other.")
    names = ", ".join(map(sketch.name_of, cut_off))
    return Survey(stuck, cut_off, names and f"No path leads from {names} to an enemy.")


def _region(field: Field, at: tuple[float, float]) -> int:
    """That of the nearest free cell, as a unit in a blocked one heads there. An open floor is all one."""
    if field.bounds is None:
        return 1
    regions = grid_of(field).regions
    rows, columns = np.nonzero(regions)
    if not rows.size:
        return 0
    column, row = ((value - low) / field.cell - 0.5 for value, low in zip(at, field.bounds, strict=False))
    nearest = np.argmin((columns - column) ** 2 + (rows - row) ** 2)
    return int(regions[rows[nearest], columns[nearest]])
