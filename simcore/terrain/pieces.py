"""One piece of terrain."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely

from simcore.errors import RingsideError
from simcore.terrain.kinds import Kind, kind_named

MOST_VERTICES = 64
FARTHEST = 1000
"""A piece may overhang the table, but not by any amount."""
DECIMALS = 6
"""Of the vertices that we make. It keeps files short, and alike on every machine."""
_NEGLIGIBLE = 1e-7


class Point(NamedTuple):
    """In MU from the top left; y grows downwards."""

    x: float
    y: float

    @staticmethod
    def of(number: complex) -> "Point":
        return Point(float(number.real), float(number.imag))

    def __complex__(self) -> complex:
        return complex(self.x, self.y)

    def __str__(self) -> str:
        return f"({round(self.x, 2):g}, {round(self.y, 2):g})"


@dataclass(frozen=True)
class Piece:
    kind: Kind
    vertices: tuple[Point, ...]
    rotation: float = 0
    """In degrees, clockwise on the map. The vertices are already turned."""

    @staticmethod
    def of(kind: Kind | str, at: Sequence[float], rotation: float = 0) -> "Piece":
        """In its nominal shape, about that centre."""
        kind = kind_named(kind) if isinstance(kind, str) else kind
        turn = cmath.rect(1, math.radians(rotation))
        return Piece(kind, _rounded(complex(*at) + corner * turn for corner in kind.outline), rotation % 360)

    def __hash__(self) -> int:
        return hash(self.vertices[:2])

    def __str__(self) -> str:
        return f"{self.kind.name} at {self.centre}"

    def moved(self, x: float, y: float) -> "Piece":
        """By that much."""
        corners = (complex(vertex) + complex(x, y) for vertex in self.vertices)
        return Piece(self.kind, _rounded(corners), self.rotation)

    def turned(self, degrees: float) -> "Piece":
        centre, turn = complex(self.centre), cmath.rect(1, math.radians(degrees))
        corners = (centre + (complex(vertex) - centre) * turn for vertex in self.vertices)
        return Piece(self.kind, _rounded(corners), (self.rotation + degrees) % 360)

    @cached_property
    def polygon(self) -> Any:
        """Shapely's."""
        return shapely.polygons(np.array(self.vertices, float))

    @cached_property
    def centre(self) -> Point:
        return Point(*(round(each, DECIMALS - 1) for each in self.polygon.centroid.coords[0]))

    @cached_property
    def parts(self) -> tuple[Any, ...]:
        """Convex outlines that make it up, as complex arrays that run clockwise on the map."""
        if not 3 <= len(self.vertices) <= MOST_VERTICES:
            raise RingsideError(f"it must have 3 to {MOST_VERTICES} vertices, not {len(self.vertices):,}")
        if not all(abs(x) <= FARTHEST >= abs(y) for x, y in self.vertices):
            raise RingsideError(f"its vertices must be numbers between {-FARTHEST} and {FARTHEST}")
        hull = self.polygon.convex_hull
        if hull.area < _NEGLIGIBLE:
            raise RingsideError("it has no area")
        if not self.polygon.is_valid:
            where = shapely.is_valid_reason(self.polygon).partition("[")[2].rstrip("]").split()
            raise RingsideError(f"its outline crosses itself at {Point(*map(float, where[:2]))}")
        is_convex = hull.area - self.polygon.area < _NEGLIGIBLE
        shapes = [hull] if is_convex else shapely.constrained_delaunay_triangles(self.polygon).geoms
        rings = map(shapely.get_coordinates, shapely.orient_polygons(shapes))
        return tuple(ring[:-1].view(np.complex128).ravel() for ring in rings)


def _rounded(corners: Iterable[complex]) -> tuple[Point, ...]:
    return tuple(Point(round(each.real, DECIMALS), round(each.imag, DECIMALS)) for each in corners)
