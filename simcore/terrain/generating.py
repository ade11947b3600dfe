"""Strewing a table with terrain."""

import cmath
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count, product

import numpy as np
import shapely

from simcore.game import LAST_SEED, whole
from simcore.terrain.battlefield import Battlefield, Zone
from simcore.terrain.densities import MOST_DENSITY, USUAL_DENSITY, AnyDensities, Densities, densities_of
from simcore.terrain.kernels.records import Movement
from simcore.terrain.kinds import AREA, LAYERS, SHRUB, TREE, Kind, Layer, Size, kinds_of, size_named
from simcore.terrain.limits import USUAL_SEED, USUAL_SIZE
from simcore.terrain.pieces import DECIMALS, Piece, Point

CENTRE_MARGIN = 1.0
SPACING = 0.5
"""Between buildings, walls and rocks; and from a shrub or a tree to the edge."""
MOST_OVERLAP = 0.2
FAILURES_BEFORE_THINNING, THINNING = 10, 0.9
BASE_RADIUS = 0.5
BUCKET = 4.0
_ROUNDING = 1e-6
_STEPS = 10**DECIMALS


def generate(
    size: str = USUAL_SIZE, densities: AnyDensities = USUAL_DENSITY, seed: int = USUAL_SEED
) -> Battlefield:
    """The same size, densities and seed always give the same field."""
    table, wanted, seed = size_named(size), densities_of(densities), whole("a seed", seed, 0, LAST_SEED)
    for attempt in count():
        share = THINNING ** (attempt // FAILURES_BEFORE_THINNING)
        warnings = (f"thinned to {share:.0%}, to leave a way between the zones",) if share < 1 else ()
        pieces = tuple(_strewn(table, wanted, share, f"{seed} {attempt}"))
        made = Battlefield(table.width, table.height, pieces, seed, wanted, warnings)
        if is_playable(made):
            break
    return made


def is_playable(field: Battlefield) -> bool:
    """Whether one stretch of open ground, a base wide throughout, has room for each side in its zone."""
    solid = [piece.polygon for piece in field.pieces if piece.kind.movement is Movement.IMPASSABLE]
    table = shapely.box(0, 0, field.width, field.height).buffer(-BASE_RADIUS + _ROUNDING)
    taken = shapely.disjoint_subset_union_all(shapely.buffer(solid, BASE_RADIUS, quad_segs=2))
    spots, needed = [_spots_in(zone) for zone in field.zones], field.nearest_size.most_models
    return any(
        all(shapely.contains_xy(ground, zone).sum() >= needed for zone in spots)
        for ground in shapely.get_parts(table.difference(taken))
    )


def _spots_in(zone: Zone) -> np.ndarray:
    across = np.arange(zone.left + BASE_RADIUS, zone.right, 2 * BASE_RADIUS)
    down = np.arange(zone.top + BASE_RADIUS, zone.bottom, 2 * BASE_RADIUS)
    return np.dstack(np.meshgrid(across, down)).reshape(-1, 2)


def _strewn(size: Size, densities: Densities, share: float, seed: str) -> Iterator[Piece]:
    boxes, rough = _Boxes(size), shapely.Polygon()
    for layer, density in zip(LAYERS, densities, strict=True):
        for kind, centre, angle in _tries(size, layer, density * share, seed):
            if layer is AREA:
                piece = Piece.of(kind, centre, angle)
                if piece.polygon.intersection(rough).area <= MOST_OVERLAP * piece.polygon.area:
                    rough = rough.union(piece.polygon)
                    yield piece
                continue
            angles = (
                (angle,) if layer in (SHRUB, TREE) else (angle, angle + 90, angle + 45, angle + 135, 0, 90)
            )
            for each in angles:
                if boxes.take(layer, _box_of(kind, centre, each)):
                    yield _piece(kind, centre, each)
                    break


def _tries(
    size: Size, layer: Layer, density: float, seed: str
) -> Iterator[tuple[Kind, tuple[float, float], int]]:
    """Each layer has its own dice, so a higher density adds to what a lower one placed."""
    draw = random.Random(
        f"{seed} {layer.name}"
    ).random  # Of its methods, only this is promised never to change.
    lots = [kind for kind in kinds_of(layer) for _ in range(kind.weight)]
    tries = math.floor(size.width * size.height * density / (layer.room * MOST_DENSITY))
    for _ in range(max(tries, density > 0 and layer is not AREA)):
        kind = lots[int(draw() * len(lots))]
        x, y = (
            round(CENTRE_MARGIN + draw() * (side - 2 * CENTRE_MARGIN), 3)
            for side in (size.width, size.height)
        )
        angle = int(draw() * 360)
        yield kind, (x, y), 0 if kind.width == kind.length else angle


@cache
def _corners(kind: Kind, angle: int) -> list[tuple[int, int]]:
    return [(round(x * _STEPS), round(y * _STEPS)) for x, y in Piece.of(kind, (0, 0), angle).vertices]


def _piece(kind: Kind, centre: tuple[float, float], angle: int) -> Piece:
    """The same as `Piece.of`, whose rounding would take a third of the generator's time."""
    x, y = round(centre[0] * _STEPS), round(centre[1] * _STEPS)
    vertices = [Point((x + across) / _STEPS, (y + down) / _STEPS) for across, down in _corners(kind, angle)]
    return Piece(kind, tuple(vertices), angle % 360)


@cache
def _half_extent(kind: Kind, angle: int) -> tuple[float, float]:
    turn = cmath.rect(1, math.radians(angle))
    corners = [corner * turn for corner in kind.outline]
    return round(max(each.real for each in corners), 6), round(max(each.imag for each in corners), 6)


def _box_of(kind: Kind, centre: tuple[float, float], angle: int) -> Zone:
    (x, y), (across, down) = centre, _half_extent(kind, angle % 180)
    return Zone(x - across, y - down, x + across, y + down)


class _Boxes:
    """The bounding boxes of what stands on the table, in buckets."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._buckets: defaultdict[tuple[int, int], list[tuple[bool, Zone]]] = defaultdict(list)

    def take(self, layer: Layer, box: Zone) -> bool:
        """Keep the box if it fits."""
        margin, spacing = (SPACING, 0.0) if layer in (SHRUB, TREE) else (0.0, SPACING)
        if min(box.left, box.top, self._size.width - box.right, self._size.height - box.bottom) < margin:
            return False
        left, top, right, bottom = (
            box.left - spacing,
            box.top - spacing,
            box.right + spacing,
            box.bottom + spacing,
        )
        keys = list(product(_strips(left, right), _strips(top, bottom)))
        on_trees = {}
        for key in keys:
            for is_tree, other in self._buckets[key]:
                if other.left < right and left < other.right and other.top < bottom and top < other.bottom:
                    if not is_tree:
                        return False
                    across = min(right, other.right) - max(left, other.left)
                    on_trees[other] = across * (min(bottom, other.bottom) - max(top, other.top))
        if sum(on_trees.values()) > MOST_OVERLAP * (right - left) * (bottom - top):
            return False
        for key in keys:
            self._buckets[key].append((layer is TREE, box))
        return True


def _strips(low: float, high: float) -> range:
    return range(int(low // BUCKET), int(high // BUCKET) + 1)
