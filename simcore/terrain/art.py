"""What a table looks like from above, as plain polygons that any device can draw.

The light comes from the top left. A piece's details follow from its shape, so they move and turn with it.
"""

import cmath
import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from simcore.terrain.battlefield import MOST_PIECES, Battlefield
from simcore.terrain.kernels.records import Cover, Movement
from simcore.terrain.kinds import AREA, BUILDING, ROCKS, SHRUB, TREE, WALL
from simcore.terrain.pieces import Piece

Colour = tuple[int, int, int, int]
Outline = Sequence[complex]
Draw = Callable[[], float]

FRAME = 0.6
"""The width of the table's wooden rim, in MU."""
WOOD, WOOD_EDGE, WOOD_LIGHT = (104, 72, 46, 255), (56, 38, 24, 255), (140, 101, 66, 255)
GRASS, LUSH, DRY = (131, 156, 92, 255), (92, 130, 66, 22), (186, 190, 112, 20)
EARTH, EARTH_EDGE, PEBBLE = (181, 157, 112, 255), (140, 117, 78, 255), (133, 110, 76, 255)
TILES, THATCH, SLATE = (181, 92, 66, 255), (168, 110, 70, 255), (150, 84, 76, 255)
STONE, MORTAR = (208, 202, 188, 255), (86, 82, 76, 255)
GRAVEL, BOULDER = (122, 121, 112, 255), (158, 160, 164, 255)
BUSH = (170, 200, 78, 255)
CANOPY = (38, 92, 56, 255)
SHADOW = (14, 26, 14, 78)
UNKNOWN = (150, 130, 180, 255)
SUN = cmath.rect(1, math.radians(-125))
"""Towards it."""
MOST_DETAILS = 120


class Shape(NamedTuple):
    outline: Outline
    fill: Colour | None
    edge: Colour | None = None
    width: float = 0.05


def drawing_order(pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: (piece.kind.layer is not AREA, piece.kind.height))


def table_shapes(field: Battlefield) -> Iterator[Shape]:
    """All of it. The rim comes last, and whatever overhangs that is to be cut off."""
    yield from mat(field.width, field.height)
    for piece in drawing_order(field.pieces):
        yield from shapes_of(piece)
    yield from rim(field.width, field.height)


@lru_cache(8)
def mat(width: float, height: float) -> tuple[Shape, ...]:
    draw, shapes = random.Random(0).random, [Shape(_rectangle(0, 0, width, height), GRASS)]
    for number in range(min(round(width * height / 14), 2 * MOST_DETAILS)):
        centre, radius = complex(draw() * width, draw() * height), 1 + 3 * draw()
        shapes.append(Shape(_blob(centre, radius, draw), LUSH if number % 2 else DRY))
    return tuple(shapes)


def rim(width: float, height: float) -> Iterator[Shape]:
    inner, outer = _rectangle(0, 0, width, height), _rectangle(-FRAME, -FRAME, width + FRAME, height + FRAME)
    for side in range(4):
        board = [inner[side - 1], inner[side], outer[side], outer[side - 1]]
        yield Shape(board, WOOD_LIGHT if side < 2 else WOOD, WOOD_EDGE, 0.04)


@lru_cache(2 * MOST_PIECES)
def shapes_of(piece: Piece) -> tuple[Shape, ...]:
    outline = [complex(vertex) for vertex in piece.vertices]
    draw = random.Random(f"{piece.kind.name} {piece.rotation % 180:.0f}").random
    return tuple(_PAINTERS.get(piece.kind.layer, _other)(piece, outline, draw))


def _patch(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    yield Shape(outline, EARTH, EARTH_EDGE, 0.09)
    draw = random.Random(piece.kind.name).random
    for number, spot in enumerate(_scattered(piece, 0.6, 0.45, draw)):
        if number % 3:
            yield Shape(_ring(spot, 0.07 + 0.1 * draw(), 5, draw()), _shaded(PEBBLE, draw() - 0.3))
        else:
            blades = (
                -0.2 - 0.2j,
                -0.04 - 0.04j,
                -0.3j,
                0.04 - 0.04j,
                0.2 - 0.2j,
                0.08 + 0.08j,
                -0.08 + 0.08j,
            )
            yield Shape([spot + blade for blade in blades], _shaded(GRASS, -0.35))


def _building(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    roof = (TILES, THATCH, SLATE)[int(draw() * 3)]
    yield _shadow(outline, 0.55)
    if not _is_convex(piece):
        yield Shape(outline, roof, _shaded(roof, -1), 0.1)
        return
    centre, along, length, width = _axes(piece)
    half = along * max(length - width, 0) / 2
    ridge = [min(centre - half, centre + half, key=lambda end: abs(end - corner)) for corner in outline]
    for (a, top_a), (b, top_b) in pairwise([*zip(outline, ridge, strict=True), (outline[0], ridge[0])]):
        facing = (a + b - top_a - top_b) / (abs(a + b - top_a - top_b) or 1)
        colour = _shaded(roof, 0.55 * (facing * SUN.conjugate()).real)
        yield Shape([a, b, top_b, top_a], colour, _shaded(roof, -0.9), 0.06)
        courses = min(round(width), 8)
        for course in range(1, courses):
            ends = [low + (high - low) * course / courses for low, high in ((a, top_a), (b, top_b))]
            yield Shape(ends, None, _shaded(colour, -0.35), 0.04)
    yield Shape(outline, None, _shaded(roof, -1.3), 0.1)
    chimney = centre + half * 0.6 + along * 1j * width * 0.18
    for share, colour in ((0.09, STONE), (0.045, WOOD_EDGE)):
        yield Shape(
            [chimney + along * 1j**side * (1 + 1j) * width * share for side in range(4)], colour, MORTAR, 0.03
        )


def _wall(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    yield _shadow(outline, 0.25)
    yield Shape(outline, STONE, MORTAR, 0.08)
    if len(outline) != 4 or not _is_convex(piece):
        return
    a, b, c, d = (
        outline if abs(outline[1] - outline[0]) > abs(outline[2] - outline[1]) else [*outline[1:], outline[0]]
    )
    rows, count = min(max(round(abs(d - a) / 0.5), 1), 4), min(max(round(abs(b - a) / 0.8), 1), 30)

    def at(block: float, row: int) -> complex:
        share = min(max(block / count, 0), 1)
        near, far = a + (b - a) * share, d + (c - d) * share
        return near + (far - near) * row / rows

    for row in range(rows):
        for number in range(count + row % 2):
            block = number - row % 2 / 2
            corners = [at(block, row), at(block + 1, row), at(block + 1, row + 1), at(block, row + 1)]
            yield Shape(corners, _shaded(STONE, 0.5 * draw() - 0.35), MORTAR, 0.04)


def _rocks(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    yield Shape(outline, GRAVEL, _shaded(GRAVEL, -0.5), 0.04)
    centre, along, length, width = _axes(piece)
    draw = random.Random(piece.kind.name).random
    for place, size in (
        (-0.3 + 0.06j, 0.27),
        (0.31 - 0.08j, 0.25),
        (0.12 + 0.28j, 0.16),
        (-0.01 - 0.06j, 0.36),
    ):
        middle = centre + along * complex(place.real * length, place.imag * width)
        stone = [
            middle + (corner - middle) * (0.8 + 0.35 * draw()) * along
            for corner in _ring(middle, size * width, 6)
        ]
        yield Shape(stone, BOULDER, _shaded(BOULDER, -1.4), 0.04)
        top = middle + SUN * size * width * 0.45
        yield Shape([top + (corner - top) * 0.6 for corner in stone], _shaded(BOULDER, 0.7))


def _shrub(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    centre = complex(piece.centre)
    leaves = _scalloped(centre, outline, 0.74)
    yield Shape(leaves, _shaded(BUSH, -0.25), _shaded(BUSH, -1.4), 0.05)
    yield Shape(_shrunk(leaves, centre + SUN * abs(outline[0] - centre) * 0.25, 0.55), _shaded(BUSH, 0.45))


def _tree(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    centre = complex(piece.centre)
    crown, radius = _scalloped(centre, outline, 0.9), abs(outline[0] - centre)
    yield Shape([corner - SUN * 0.42 for corner in crown], SHADOW)
    yield Shape(crown, CANOPY, _shaded(CANOPY, -1), 0.06)
    for share, light in ((0.72, 0.3), (0.4, 0.62)):
        yield Shape(_shrunk(crown, centre + SUN * radius * 0.5, share), _lit(CANOPY, light))


def _other(piece: Piece, outline: Outline, draw: Draw) -> Iterator[Shape]:
    """The more it hinders, the more solid it looks."""
    is_solid = piece.kind.movement is Movement.IMPASSABLE or piece.kind.cover is Cover.BLOCKING
    is_clear = piece.kind.movement is Movement.CLEAR and piece.kind.cover is Cover.NONE
    if is_solid:
        yield _shadow(outline, 0.25)
    yield Shape(
        outline, (*UNKNOWN[:3], 255 if is_solid else 50 if is_clear else 150), _shaded(UNKNOWN, -1), 0.06
    )


_PAINTERS = {
    None: _other,
    AREA: _patch,
    BUILDING: _building,
    WALL: _wall,
    ROCKS: _rocks,
    SHRUB: _shrub,
    TREE: _tree,
}


def _axes(piece: Piece) -> tuple[complex, complex, float, float]:
    """Its centre, the direction of its length, its length and its width."""
    corners = [complex(vertex) for vertex in piece.vertices]
    if len(corners) == 4:
        long = max(corners[1] - corners[0], corners[2] - corners[1], key=lambda side: round(abs(side), 3))
    else:
        long = max((corner - complex(piece.centre) for corner in corners), key=lambda way: round(abs(way), 3))
    along = long / (abs(long) or 1) or 1
    turned = [corner / along for corner in corners]
    across, down = [each.real for each in turned], [each.imag for each in turned]
    return complex(piece.centre), along, max(across) - min(across), max(down) - min(down)


def _is_convex(piece: Piece) -> bool:
    return len(piece.parts) == 1


def _scattered(piece: Piece, each_square_mu: float, margin: float, draw: Draw) -> list[complex]:
    centre, along, length, width = _axes(piece)
    count, inner = min(round(length * width * each_square_mu), MOST_DETAILS), piece.polygon.buffer(-margin)
    spots = (centre + along * complex((draw() - 0.5) * length, (draw() - 0.5) * width) for _ in range(count))
    return [spot for spot in spots if shapely.contains_xy(inner, spot.real, spot.imag)]


def _shadow(outline: Outline, length: float) -> Shape:
    return Shape([corner - SUN * length for corner in outline], SHADOW)


def _scalloped(centre: complex, outline: Outline, depth: float) -> list[complex]:
    """Each pair of sides bulges, and dips to that share of the radius between."""
    points = []
    for number, (a, b) in enumerate(pairwise([*outline, outline[0]])):
        points += [a if number % 2 else centre + (a - centre) * depth, (a + b) / 2]
    return points


def _shrunk(outline: Outline, towards: complex, share: float) -> list[complex]:
    return [towards + (corner - towards) * share for corner in outline]


def _rectangle(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def _ring(centre: complex, radius: float, count: int, phase: float = 0) -> list[complex]:
    return [centre + cmath.rect(radius, math.tau * (step + phase) / count) for step in range(count)]


def _blob(centre: complex, radius: float, draw: Draw) -> list[complex]:
    one, other = draw() * math.tau, draw() * math.tau
    angles = (math.tau * step / 24 for step in range(24))
    return [
        centre + cmath.rect(radius * (1 + 0.22 * math.sin(2 * a + one) + 0.14 * math.sin(3 * a + other)), a)
        for a in angles
    ]


def _shaded(colour: Colour, light: float) -> Colour:
    """Towards black below 0, and towards white above."""
    red, green, blue = (
        round(part + (255 - part) * light * 0.4 if light > 0 else part * (1 + light * 0.4))
        for part in colour[:3]
    )
    return red, green, blue, colour[3]


def _lit(colour: Colour, light: float) -> Colour:
    """Brighter, and no paler."""
    red, green, blue = (
        min(round(part * (1 + light * warmth)), 255)
        for part, warmth in zip(colour, (1.8, 1, 0.5), strict=False)
    )
    return red, green, blue, colour[3]
