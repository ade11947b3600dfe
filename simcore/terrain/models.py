"""Models on the table, and their checks."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import shapely

from simcore.errors import RingsideError
from simcore.game import whole
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.kernels.records import MOST_MODELS, Movement
from simcore.terrain.kinds import BASE_DIAMETERS
from simcore.terrain.limits import MOST_SIZ, USUAL_SIZ
from simcore.terrain.pieces import Point


@dataclass(frozen=True)
class Model:
    x: float
    y: float
    siz: int = USUAL_SIZ
    _: KW_ONLY
    diameter: float | None = None
    """Of its base, if that is not the one for its SIZ."""
    enemy: bool = True
    """A path goes round an enemy, and crosses a friend as Rough."""
    distracted: bool = False

    def __post_init__(self) -> None:
        whole("SIZ", self.siz, 0, MOST_SIZ)
        if self.diameter is not None:
            within("a base's diameter", self.diameter, BASE_DIAMETERS[0], BASE_DIAMETERS[-1])

    def __str__(self) -> str:
        return f"SIZ {self.siz} model at {self.at}"

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    @property
    def radius(self) -> float:
        return (self.diameter or BASE_DIAMETERS[self.siz]) / 2


def within(what: str, value: float, low: float, high: float) -> float:
    if not isinstance(value, numbers.Real) or not low <= value <= high:
        raise RingsideError(f"{what} must be from {low:g} to {high:g}, not {value}")
    return float(value)


def on_table(field: Battlefield, what: str, place: Sequence[float]) -> Point:
    try:
        point = Point(*map(float, place))
    except (TypeError, ValueError):
        raise RingsideError(f"{what} must be two numbers, x and y, not {place!r}") from None
    if not field.holds(point):
        raise RingsideError(
            f"{what} {point} is off the table, which is {field.width:g} × {field.height:g} MU"
        )
    return point


def obstacle_at(field: Battlefield, point: Point, radius: float = 0) -> str | None:
    """In words."""
    pieces = (field.pieces[number] for number in field.pieces_at(point, radius))
    return next((f"the {piece}" for piece in pieces if piece.kind.movement is Movement.IMPASSABLE), None)


def has_room(field: Battlefield, point: Point, radius: float, others: Sequence[Model] = ()) -> bool:
    """For a whole base."""
    is_on_table = min(point.x, point.y, field.width - point.x, field.height - point.y) >= radius
    is_apart = all(math.dist(point, other.at) >= radius + other.radius for other in others)
    return is_on_table and is_apart and not obstacle_at(field, point, radius)


def in_the_open(field: Battlefield, what: str, place: Sequence[float]) -> Point:
    point = on_table(field, what, place)
    if obstacle := obstacle_at(field, point):
        raise RingsideError(f"{what} {point} is inside {obstacle}")
    return point


def straddles(field: Battlefield, model: Model) -> bool:
    """Whether its base comes out on the far side of an obstacle. One that only grazes it does not."""
    near = (field.pieces[number] for number in field.pieces_at(model.at, model.radius))
    solid = [piece.polygon for piece in near if piece.kind.movement is Movement.IMPASSABLE]
    if not solid:
        return False
    base = shapely.Point(model.at).buffer(model.radius)
    return bool(shapely.get_num_geometries(base - shapely.union_all(solid)) > 1)


def standing(field: Battlefield, what: str, model: Model) -> Point:
    """Sight is from a base's rim, so a base that is through a wall would see, and be seen, through it."""
    point = in_the_open(field, what, model.at)
    if straddles(field, model):
        obstacle = obstacle_at(field, point, model.radius)
        raise RingsideError(f"{what}'s base reaches through {obstacle}")
    return point


def check_others(field: Battlefield, others: Sequence[Model]) -> None:
    if len(others) > MOST_MODELS:
        raise RingsideError(f"there may be {MOST_MODELS} other models, not {len(others):,}")
    for number, model in enumerate(others, 1):
        on_table(field, f"model {number}", model.at)
