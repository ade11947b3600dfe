"""The routes that check paths, Agility and sight."""

import math
from itertools import pairwise, starmap

from fastapi import APIRouter

from simcore import terrain
from simcore.errors import RingsideError
from simcore.terrain import Cover, limits
from simcore.terrain.leaping import Agility, Grade, Opportunity
from simcore.terrain.routes import Leg
from workbench.server import check_shapes as shapes
from workbench.server.battlefields import BAD, PREFIX, UNKNOWN, Battlefields
from workbench.server.kernels import Kernels
from workbench.server.limits import LONGEST_ROUTE

MARKER_RADIUS = 0.3
_COLOURS = {Grade.OPTIMAL: "#4be38f", Grade.SUB_OPTIMAL: "#ffe14d", Grade.MISSED: "#ff5f6d"}


def routes(fields: Battlefields, kernels: Kernels) -> APIRouter:
    router = APIRouter(prefix=PREFIX, tags=["Battlefields"], responses=BAD | UNKNOWN)

    def field_for(check: shapes.Check) -> terrain.Battlefield:
        field = fields.field(check.battlefield_id)
        kernels.load_terrain()
        return field

    @router.post("/pathfind")
    def pathfind(check: shapes.PathCheck) -> shapes.PathFound:
        """The cheapest path. An end that cannot be reached is an answer; a start in a wall is an error."""
        field, ends = field_for(check), (check.start.place, check.end.place)
        found = terrain.path(field, *ends, check.footprint_diameter, check.movement_allowance)
        way = shapes.Way(
            points=list(map(shapes.Point.of, found.points)),
            vectors=list(map(_vector, found.legs)),
            total_length=found.length,
            total_effective_mu=found.cost,
            reachable=found.reachable,
            remaining_mu=found.remaining if found.reachable else 0,
        )
        return shapes.PathFound(success=True, path=way)

    @router.post("/analyze-agility")
    def analyze_agility(check: shapes.AgilityCheck) -> shapes.AgilityFound:
        """Where a route can be bypassed, climbed or jumped, and what that saves."""
        route, who = [point.place for point in check.path], check.character
        if sum(starmap(math.dist, pairwise(route))) > LONGEST_ROUTE:
            raise RingsideError(f"a path on this server may be {LONGEST_ROUTE:,} MU long")
        found = terrain.agility(field_for(check), route, who.mov, who.siz, who.base_diameter)
        return shapes.AgilityFound(
            path_length=len(route),
            base_mu_cost=found.base_cost,
            agility_mu_cost=found.cost,
            mu_saved=found.saved,
            optimal_path=found.optimal,
            recommendations=_recommendations(found),
            opportunities=list(map(_chance, found.opportunities)),
        )

    @router.post("/los-check", response_model_exclude_none=True)
    def los_check(check: shapes.SightCheck) -> shapes.SightFound:
        """Line of sight and cover, from a model to a model or a location."""
        viewer, target = check.active_model, check.target
        aim = target.model if target.type == "model" else target.position.place
        found = terrain.sight(field_for(check), viewer.model, aim, leaning=viewer.is_leaning)
        answer = shapes.SightFound(
            success=True,
            los=shapes.Los(has_los=found.has_los, blocked_by=str(found.blocker) if found.blocker else None),
            cover=shapes.Covered(
                has_direct_cover=found.direct is not Cover.NONE,
                has_intervening_cover=found.intervening is not Cover.NONE,
                direct_cover_type=_cover_type(found.direct),
                intervening_cover_type=_cover_type(found.intervening),
                cover_result=found.result.name.lower(),
            ),
            vectors=shapes.Lines(
                los_vector=shapes.Line(start=viewer.position, to=target.position, length=found.distance)
            ),
        )
        if check.show_lof_arc:
            degrees, way = limits.ARC_DEGREES, complex(target.position.place) - complex(viewer.position.place)
            answer.lof = shapes.Lof(
                has_lof=found.has_los, arc_degrees=degrees, targets_in_arc=len(found.in_arc)
            )
            answer.vectors.lof_arc = shapes.Arc(
                center=viewer.position,
                direction=math.degrees(math.atan2(way.imag, way.real)),
                arc_degrees=degrees,
                radius=limits.USUAL_VISIBILITY,
            )
        return answer

    return router


def _vector(leg: Leg) -> shapes.Vector:
    return shapes.Vector(
        start=shapes.Point.of(leg.start),
        to=shapes.Point.of(leg.end),
        dx=leg.end.x - leg.start.x,
        dy=leg.end.y - leg.start.y,
        length=leg.length,
        terrain=leg.terrain.name.title(),
    )


def _chance(chance: Opportunity) -> shapes.Chance:
    (x, y), grade = chance.position, chance.grade
    return shapes.Chance(
        type=chance.type,
        position=shapes.Point.of(chance.position),
        mu_cost=chance.cost,
        mu_saved=chance.saved,
        optimal=grade is Grade.OPTIMAL,
        description=chance.description,
        svg_marker=shapes.Marker(
            type=grade, cx=x, cy=y, r=MARKER_RADIUS, color=_COLOURS[grade], label=chance.title
        ),
    )


def _recommendations(found: Agility) -> list[str]:
    taken = (each for each in found.opportunities if each.taken and not found.problem)
    return [found.summary, *(f"At {each.position}: {each.description}." for each in taken)]


def _cover_type(cover: Cover) -> str | None:
    return None if cover is Cover.NONE else cover.name.lower()
