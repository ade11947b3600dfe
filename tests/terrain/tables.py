"""Small tables for worked cases, and crowded ones for properties."""

import random
from functools import cache

import shapely

from simcore import terrain
from simcore.terrain import Battlefield, Movement, Piece, Point
from simcore.terrain.kinds import KINDS


def table(*pieces):
    return Battlefield(24, 24, pieces)


def block(name, left, top, right, bottom):
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return Piece(KINDS[name], tuple(Point(*corner) for corner in corners))


def outlined(name, *corners):
    return Piece(KINDS[name], tuple(Point(*corner) for corner in corners))


@cache
def crowded(seed):
    """Generated; or, for an odd seed, thrown down anyhow, with a concave building and a thin wall."""
    if seed % 2 == 0:
        return terrain.generate("SMALL", "A60 B30 W40 R50 S30 T40", seed)
    dice = random.Random(seed)
    names = [*KINDS, *["Tree", "Shrub", "Small Rocks"] * 5]
    names = [name for name in names if name not in ("Large Building", "Large Wall", "Medium Building")]
    pieces = [
        Piece.of(name, (dice.uniform(0, 24), dice.uniform(0, 24)), dice.uniform(0, 360)) for name in names
    ]
    corner = outlined("Small Building", (4, 4), (9, 4), (9, 5), (5, 5), (5, 9), (4, 9))
    return table(*pieces, corner.turned(seed * 20), block("Short Wall", 15.2, 8, 15.25, 16))


def union_of(field, *movements):
    return shapely.union_all([piece.polygon for piece in field.pieces if piece.kind.movement in movements])


def open_spots(field, dice, radius):
    solid = union_of(field, Movement.IMPASSABLE)
    while True:
        spot = Point(dice.uniform(radius, field.width - radius), dice.uniform(radius, field.height - radius))
        if solid.distance(shapely.Point(spot)) > radius:
            yield spot
