"""A table with its pieces, and the figures that describe it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely

from simcore.errors import RingsideError
from simcore.terrain.densities import Densities
from simcore.terrain.kernels.records import LONGEST_SIDE, MOST_EDGES, MOST_PARTS
from simcore.terrain.kinds import AREA, LAYERS, SIZES, Size
from simcore.terrain.pieces import Piece, Point

SHORTEST_SIDE, MOST_PIECES = 2, 2000
OVERLAP_PENALTY, OVERHANG_PENALTY, CLOSENESS_PENALTY = 50, 30, 20
CLOSE = 0.5
_SLACK = 1e-5


class Zone(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Mesh(NamedTuple):
    vertices: list[Point]
    triangles: list[tuple[int, int, int]]


@dataclass(frozen=True)
class Battlefield:
    """It never changes; an edit gives another."""

    width: float
    height: float
    pieces: tuple[Piece, ...] = field(default=(), repr=False)
    seed: int | None = None
    densities: Densities | None = None
    """With the seed, what it was generated from, before any edits."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """From reading or generating it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "pieces", tuple(self.pieces))
        check_extent(self.width, self.height, len(self.pieces))

    def __hash__(self) -> int:
        return hash((self.width, self.height, len(self.pieces), self.pieces[-1:]))

    def with_pieces(self, *pieces: Piece) -> "Battlefield":
        """Those as well."""
        return replace(self, pieces=(*self.pieces, *pieces))

    def without(self, number: int) -> "Battlefield":
        pieces = list(self.pieces)
        del pieces[number]
        return replace(self, pieces=tuple(pieces))

    def changed(self, number: int, piece: Piece) -> "Battlefield":
        pieces = list(self.pieces)
        pieces[number] = piece
        return replace(self, pieces=tuple(pieces))

    def check_pieces(self) -> None:
        parts: list[np.ndarray] = []
        for number, piece in enumerate(self.pieces):
            try:
                parts += piece.parts
            except RingsideError as error:
                raise RingsideError(f"piece {number} ({piece.kind.name}): {error}") from None
        if len(parts) > MOST_PARTS or sum(map(len, parts)) > MOST_EDGES:
            limits = f"{MOST_PARTS:,} convex parts and {MOST_EDGES:,} edges"
            raise RingsideError(f"the pieces are too intricate; they may have {limits} in all")

    def holds(self, point: Point) -> bool:
        return 0 <= point.x <= self.width and 0 <= point.y <= self.height

    def pieces_at(self, point: Point, within: float = 0) -> list[int]:
        """Their numbers, from the lowest piece to the tallest."""
        (x, y), (left, top, right, bottom) = point, self._bounds
        near = np.flatnonzero(
            (left <= x + within) & (x - within <= right) & (top <= y + within) & (y - within <= bottom)
        )
        if within:
            found = near[shapely.dwithin(self._shapes[near], shapely.points(point), within)].tolist()
        else:
            found = [n for n in near.tolist() if shapely.intersects_xy(self._shapes[n], x, y)]
        return sorted(found, key=lambda number: (self.pieces[number].kind.height, number))

    @property
    def size(self) -> Size | None:
        """The game size with these dimensions, either way round."""
        sides = sorted((self.width, self.height))
        return next((size for size in SIZES.values() if sorted((size.width, size.height)) == sides), None)

    @property
    def stem(self) -> str:
        """A name for its file."""
        size = self.size.name if self.size else f"{self.width:g}x{self.height:g}"
        origin = "" if self.densities is None else f"_{self.densities}_seed{self.seed}".replace(" ", "-")
        return f"{size}-battlefield{origin}"

    @property
    def nearest_size(self) -> Size:
        return min(SIZES.values(), key=lambda size: abs(size.width * size.height - self.width * self.height))

    @property
    def zones(self) -> tuple[Zone, Zone]:
        """Where Alpha and Bravo deploy: along the long edges."""
        width, height = self.width, self.height
        depth = min(self.nearest_size.zone_depth, width / 2, height / 2)
        if height > width:
            return Zone(0, 0, depth, height), Zone(width - depth, 0, width, height)
        return Zone(0, 0, width, depth), Zone(0, height - depth, width, height)

    @property
    def counts(self) -> dict[str, int]:
        """By layer."""
        found = Counter(piece.kind.layer.name if piece.kind.layer else "other" for piece in self.pieces)
        return {layer.name: 0 for layer in LAYERS} | found

    @cached_property
    def coverage(self) -> float:
        """The pieces' summed area over the table's."""
        return float(shapely.area(self._shapes).sum() / (self.width * self.height))

    @cached_property
    def fitness(self) -> float:
        """100, less for pieces that overlap, overhang or crowd each other. Rough patches do not count."""
        shapes = self._shapes[[piece.kind.layer is not AREA for piece in self.pieces]]
        if not len(shapes):
            return 100.0
        inner = shapely.buffer(shapes, -_SLACK, join_style="mitre")  # To touch is not to overlap.
        overhanging = ~shapely.covers(shapely.box(0, 0, self.width, self.height), inner)
        penalty = (
            OVERLAP_PENALTY * _pairs(inner, "intersects")
            + OVERHANG_PENALTY * int(overhanging.sum())
            + CLOSENESS_PENALTY * _pairs(shapely.extract_unique_points(shapes), "dwithin", CLOSE - _SLACK)
        )
        return max(100 - penalty / len(shapes), 0.0)

    @cached_property
    def mesh(self) -> Mesh:
        """The Delaunay triangles of the pieces' vertices and the table's corners."""
        from scipy.spatial import Delaunay  # It is slow to load, and seldom needed.

        corners = [Point(x, y) for x in (0, self.width) for y in (0, self.height)]
        points = list(dict.fromkeys([*corners, *(each for piece in self.pieces for each in piece.vertices)]))
        return Mesh(points, [(a, b, c) for a, b, c in Delaunay(np.array(points)).simplices.tolist()])

    @cached_property
    def _shapes(self) -> Any:
        return np.array([piece.polygon for piece in self.pieces], object)

    @cached_property
    def _bounds(self) -> Any:
        return shapely.bounds(self._shapes).T.copy()


def check_extent(width: float, height: float, pieces: int) -> None:
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise RingsideError(
            f"a battlefield's sides must be {SHORTEST_SIDE} to {LONGEST_SIDE} MU, not {width:g} × {height:g}"
        )
    if pieces > MOST_PIECES:
        raise RingsideError(f"a battlefield may have {MOST_PIECES:,} pieces, not {pieces:,}")


def _pairs(shapes: Any, predicate: str, distance: float | None = None) -> int:
    one, other = shapely.STRtree(shapes).query(shapes, predicate, distance)
    return int((one < other).sum())
