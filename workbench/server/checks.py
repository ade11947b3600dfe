"""The checks of paths, Agility and sight, under the MEST Tactics simulator's names."""

import math
from itertools import pairwise, starmap
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from simcore import terrain
from simcore.errors import RingsideError
from simcore.terrain import Cover, Model, limits
from simcore.terrain.leaping import Agility, Grade, Opportunity
from simcore.terrain.routes import Leg
from workbench.server.battlefields import BAD, PREFIX, UNKNOWN, Battlefields
from workbench.server.kernels import Kernels
from workbench.server.limits import LONGEST_ROUTE
from workbench.server.shapes import Number, Posted, Shape, Switch, Whole, Word, example

MARKER_RADIUS = 0.3
_COLOURS = {Grade.OPTIMAL: "#4be38f", Grade.SUB_OPTIMAL: "#ffe14d", Grade.MISSED: "#ff5f6d"}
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


def routes(fields: Battlefields, kernels: Kernels) -> APIRouter:
    router = APIRouter(prefix=PREFIX, tags=["Battlefields"], responses=BAD | UNKNOWN)

    def field_for(check: Check) -> terrain.Battlefield:
        field = fields.field(check.battlefield_id)
        kernels.load_terrain()
        return field

    @router.post("/pathfind")
    def pathfind(check: PathCheck) -> PathFound:
        """The cheapest path. An end that cannot be reached is an answer; a start in a wall is an error."""
        field, ends = field_for(check), (check.start.place, check.end.place)
        found = terrain.path(field, *ends, check.footprint_diameter, check.movement_allowance)
        way = Way(
            points=list(map(Point.of, found.points)),
            vectors=list(map(_vector, found.legs)),
            total_length=found.length,
            total_effective_mu=found.cost,
            reachable=found.reachable,
            remaining_mu=found.remaining if found.reachable else 0,
        )
        return PathFound(success=True, path=way)

    @router.post("/analyze-agility")
    def analyze_agility(check: AgilityCheck) -> AgilityFound:
        """Where a route can be bypassed, climbed or jumped, and what that saves."""
        route, who = [point.place for point in check.path], check.character
        if sum(starmap(math.dist, pairwise(route))) > LONGEST_ROUTE:
            raise RingsideError(f"a path on this server may be {LONGEST_ROUTE:,} MU long")
        found = terrain.agility(field_for(check), route, who.mov, who.siz, who.base_diameter)
        return AgilityFound(
            path_length=len(route),
            base_mu_cost=found.base_cost,
            agility_mu_cost=found.cost,
            mu_saved=found.saved,
            optimal_path=found.optimal,
            recommendations=_recommendations(found),
            opportunities=list(map(_chance, found.opportunities)),
        )

    @router.post("/los-check", response_model_exclude_none=True)
    def los_check(check: SightCheck) -> SightFound:
        """Line of sight and cover, from a model to a model or a location."""
        viewer, target = check.active_model, check.target
        aim = target.model if target.type == "model" else target.position.place
        found = terrain.sight(field_for(check), viewer.model, aim, leaning=viewer.is_leaning)
        answer = SightFound(
            success=True,
            los=Los(has_los=found.has_los, blocked_by=str(found.blocker) if found.blocker else None),
            cover=Covered(
                has_direct_cover=found.direct is not Cover.NONE,
                has_intervening_cover=found.intervening is not Cover.NONE,
                direct_cover_type=_cover_type(found.direct),
                intervening_cover_type=_cover_type(found.intervening),
                cover_result=found.result.name.lower(),
            ),
            vectors=Lines(los_vector=Line(start=viewer.position, to=target.position, length=found.distance)),
        )
        if check.show_lof_arc:
            degrees, way = limits.ARC_DEGREES, complex(target.position.place) - complex(viewer.position.place)
            answer.lof = Lof(has_lof=found.has_los, arc_degrees=degrees, targets_in_arc=len(found.in_arc))
            answer.vectors.lof_arc = Arc(
                center=viewer.position,
                direction=math.degrees(math.atan2(way.imag, way.real)),
                arc_degrees=degrees,
                radius=limits.USUAL_VISIBILITY,
            )
        return answer

    return router


def _vector(leg: Leg) -> Vector:
    return Vector(
        start=Point.of(leg.start),
        to=Point.of(leg.end),
        dx=leg.end.x - leg.start.x,
        dy=leg.end.y - leg.start.y,
        length=leg.length,
        terrain=leg.terrain.name.title(),
    )


def _chance(chance: Opportunity) -> Chance:
    (x, y), grade = chance.position, chance.grade
    return Chance(
        type=chance.type,
        position=Point.of(chance.position),
        mu_cost=chance.cost,
        mu_saved=chance.saved,
        optimal=grade is Grade.OPTIMAL,
        description=chance.description,
        svg_marker=Marker(type=grade, cx=x, cy=y, r=MARKER_RADIUS, color=_COLOURS[grade], label=chance.title),
    )


def _recommendations(found: Agility) -> list[str]:
    taken = (each for each in found.opportunities if each.taken and not found.problem)
    return [found.summary, *(f"At {each.position}: {each.description}." for each in taken)]


def _cover_type(cover: Cover) -> str | None:
    return None if cover is Cover.NONE else cover.name.lower()
