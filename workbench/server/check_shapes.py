"""The bodies and answers of the checks, under the MEST Tactics simulator's names."""

from typing import Literal

from pydantic import Field

from simcore import terrain
from simcore.terrain import Model, limits
from simcore.terrain.leaping import Grade
from workbench.server.shapes import Number, Posted, Shape, Switch, Whole, Word, example

_FROM, _TO = {"x": 2, "y": 1}, {"x": 16, "y": 23}


class Point(Shape):
    """In MU, from the top left."""

    x: Number
    y: Number

    @classmethod
    def of(cls, place: terrain.Point) -> "Point":
        return cls(x=place.x, y=place.y)

    @property
    def place(self) -> terrain.Point:
        return terrain.Point(self.x, self.y)


class Check(Posted):
    battlefield_id: Word
    """A name from the list, or `latest`."""


class Line(Shape):
    start: Point = Field(serialization_alias="from")
    to: Point
    length: float


# Paths


class PathCheck(Check):
    model_config = example(battlefieldId="latest", start=_FROM, end=_TO, movementAllowance=12)

    start: Point
    end: Point
    footprint_diameter: Number = Field(
        limits.USUAL_FOOTPRINT, ge=limits.FOOTPRINTS[0], le=limits.FOOTPRINTS[1]
    )
    movement_allowance: Number = Field(
        limits.USUAL_ALLOWANCE, ge=limits.ALLOWANCES[0], le=limits.ALLOWANCES[1]
    )


class Vector(Line):
    dx: float
    dy: float
    terrain: str
    """`Clear`, `Rough` or `Difficult`."""


class Way(Shape):
    points: list[Point]
    """All the way to the end, whatever the allowance; none if there is no way."""
    vectors: list[Vector]
    total_length: float
    total_effective_mu: float
    reachable: bool
    """Within the allowance."""
    remaining_mu: float
    """Of the allowance, at the end; 0 if that is not reached."""


class PathFound(Shape):
    success: bool
    path: Way


# Agility


class Character(Shape):
    mov: Number
    siz: Whole
    base_diameter: Number


class AgilityCheck(Check):
    model_config = example(
        battlefieldId="latest", path=[_FROM, _TO], character={"mov": 4, "siz": 3, "baseDiameter": 1}
    )

    path: list[Point] = Field(min_length=2, max_length=limits.MOST_ROUTE_POINTS)
    """It goes straight from each to the next."""
    character: Character


class Marker(Shape):
    type: Grade
    cx: float
    cy: float
    r: float
    color: str
    label: str


class Chance(Shape):
    type: str
    position: Point
    mu_cost: float
    mu_saved: float
    optimal: bool
    description: str
    svg_marker: Marker


class AgilityFound(Shape):
    path_length: int
    """In points."""
    base_mu_cost: float
    agility_mu_cost: float
    mu_saved: float
    optimal_path: bool
    """Nothing blocks it, and no chance is missed."""
    recommendations: list[str]
    opportunities: list[Chance]


# Sight


class Figure(Posted):
    position: Point
    base_diameter: Number = limits.USUAL_FOOTPRINT
    siz: Whole = limits.USUAL_SIZ

    @property
    def model(self) -> Model:
        return Model(*self.position.place, self.siz, diameter=self.base_diameter)


class Viewer(Figure):
    is_leaning: Switch = False


class Target(Figure):
    type: Literal["model", "location"] = "model"


class SightCheck(Check):
    model_config = example(
        battlefieldId="latest", activeModel={"position": _FROM}, target={"position": _TO}, showLofArc=True
    )

    active_model: Viewer
    target: Target
    show_lof_arc: Switch = False


class Los(Shape):
    has_los: bool = Field(serialization_alias="hasLOS")
    blocked_by: str | None = None


class Covered(Shape):
    has_direct_cover: bool
    has_intervening_cover: bool
    direct_cover_type: str | None = None
    intervening_cover_type: str | None = None
    cover_result: str
    """`none`, `soft`, `hard` or `blocking`."""


class Lof(Shape):
    has_lof: bool = Field(serialization_alias="hasLOF")
    arc_degrees: int
    targets_in_arc: int
    """1 if the target is a model within the arc's radius."""


class Arc(Shape):
    center: Point
    direction: float
    """In degrees, from +x toward +y."""
    arc_degrees: int
    radius: float


class Lines(Shape):
    los_vector: Line
    lof_arc: Arc | None = None


class SightFound(Shape):
    success: bool
    los: Los
    cover: Covered
    lof: Lof | None = None
    """With `showLofArc`, as is the arc among the vectors."""
    vectors: Lines
