"""How far a unit can look, among the boxes."""

import math

import numpy as np
from numpy.typing import NDArray

from simcore.games.skirmish.parts import Field
from simcore.games.skirmish.state import FIELD_OF_VIEW, SIGHT

ARC_RAYS = 25
PAST_A_CORNER = 1e-4
"""In radians. A ray goes on each side of every corner, so that shadows have straight edges."""
_NEVER_ZERO = 1e-12

Numbers = NDArray[np.float64]


class Sight:
    def __init__(self, field: Field) -> None:
        boxes = np.array(field.boxes, float).reshape(-1, 4)
        self._lows, self._highs = boxes[:, :2] - boxes[:, 2:], boxes[:, :2] + boxes[:, 2:]
        self._bounds = np.array(field.bounds, float).reshape(2, 2) if field.bounds else None
        spans = np.hstack([self._lows, self._highs]).tolist() + ([field.bounds] if field.bounds else [])
        corners = [(x, z) for span in spans for x in span[::2] for z in span[1::2]]
        self._corners = np.array(corners).reshape(-1, 2)
        self._arc = np.linspace(-FIELD_OF_VIEW / 2, FIELD_OF_VIEW / 2, ARC_RAYS)

    def cone(self, x: float, z: float, aim: float) -> Numbers:
        """The far edge of what it sees, as points from its left to its right."""
        dx, dz = (self._corners - (x, z)).T
        turns = (np.arctan2(dx, -dz) - aim + math.pi) % math.tau - math.pi
        turns = turns[abs(turns) < FIELD_OF_VIEW / 2]
        rays = np.sort(np.concatenate([self._arc, turns - PAST_A_CORNER, turns + PAST_A_CORNER]))
        return self.ends(np.array([[x, z]]), aim + rays, SIGHT)

    def ends(self, starts: Numbers, yaws: Numbers, reach: float) -> Numbers:
        """Where rays stop: at a box, at the wall, or after that far. They may share one start."""
        ways = np.column_stack([np.sin(yaws), -np.cos(yaws)])
        ways[ways == 0] = _NEVER_ZERO
        one, other = ((edge - starts[:, None]) / ways[:, None] for edge in (self._lows, self._highs))
        enters, leaves = np.minimum(one, other).max(axis=2), np.maximum(one, other).min(axis=2)
        lengths = np.where((enters <= leaves) & (leaves >= 0), enters, reach).min(axis=1, initial=reach)
        if self._bounds is not None:
            walls = np.where(ways > 0, self._bounds[1], self._bounds[0])
            lengths = np.minimum(lengths, ((walls - starts) / ways).min(axis=1))
        ends: Numbers = starts + ways * lengths.clip(min=0)[:, None]
        return ends
