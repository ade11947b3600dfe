"""The path check."""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.ground import crossings, crowd_of, ground_of, records_of, run
from simcore.terrain.kernels import entries
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import MOST_MODELS, SEARCH, TURN_COST, Movement
from simcore.terrain.kernels.shapes import TINY
from simcore.terrain.limits import ALLOWANCES, FOOTPRINTS, MAP_SCALE, SCALES, USUAL_ALLOWANCE, USUAL_FOOTPRINT
from simcore.terrain.models import Model, check_others, in_the_open, obstacle_at, on_table, within
from simcore.terrain.pieces import Point
from simcore.terrain.routes import Leg, Route, Stretch


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.searches = np.zeros(1, SEARCH)


_scratch = _Scratch()


@dataclass(frozen=True)
class Path:
    points: tuple[Point, ...]
    """All the way to the goal; none if there is no way."""
    legs: tuple[Leg, ...]
    walked: tuple[Leg, ...]
    """As far as the allowance goes, and the whole base fits."""
    stop: Point
    allowance: float
    problem: str | None
    """Why the goal is not reached, whatever the allowance."""

    @property
    def length(self) -> float:
        return sum((leg.length for leg in self.legs), 0.0)

    @property
    def cost(self) -> float:
        return sum((leg.cost for leg in self.legs), 0.0)

    @property
    def reachable(self) -> bool:
        return self.problem is None and self.cost <= self.allowance + SLACK

    @property
    def remaining(self) -> float:
        """Of the allowance, at the stop."""
        return max(round(self.allowance - sum(leg.cost for leg in self.walked), 6), 0.0)

    @property
    def halt(self) -> Point | None:
        """Where it first enters Difficult ground, which ends a Move unless it is bypassed."""
        steps = pairwise(self.walked)
        return next((b.start for a, b in steps if a.terrain < b.terrain == Movement.DIFFICULT), None)

    @property
    def summary(self) -> str:
        if self.problem:
            return f"Not reachable: {self.problem}."
        if self.reachable:
            return f"Reachable: it costs {self.cost:.1f} MU, with {self.remaining:.1f} to spare."
        cost = shown_over(self.cost, self.allowance)
        return f"Too far: it costs {cost} MU. The allowance ends at {self.stop}."


def shown_over(cost: float, allowance: float) -> str:
    """To a tenth, unless that would hide that it is too much."""
    is_hidden = cost > allowance + SLACK and round(cost, 1) <= allowance
    return f"just over {allowance:g}" if is_hidden else f"{cost:.1f}"


def path(
    field: Battlefield,
    start: Sequence[float],
    end: Sequence[float],
    footprint: float = USUAL_FOOTPRINT,
    allowance: float = USUAL_ALLOWANCE,
    *,
    others: Sequence[Model] = (),
) -> Path:
    """The cheapest way for a base of that diameter."""
    mover, allowance = (
        _mover(field, start, footprint, others),
        within("the allowance", allowance, *ALLOWANCES),
    )
    goal, searches, setting = (
        on_table(field, "the end", end),
        _scratch.searches,
        _setting(field, mover, others),
    )
    if obstacle := obstacle_at(field, goal) or _base_at(goal, 0, others):
        return Path((), (), (), mover.at, allowance, f"the end is inside {obstacle}")
    if run(entries.find_path, *setting, complex(goal), TURN_COST, searches) == math.inf:
        return Path((), (), (), mover.at, allowance, f"there is no way through for a {footprint:g} MU base")
    whole = _route_in(searches)
    run(entries.cut_path, *setting, math.inf, searches)
    problem = None if _route_in(searches)[-1] == goal else "the whole base does not fit at the end"
    run(entries.cut_path, *setting, allowance, searches)
    walked = _route_in(searches)
    return Path(
        whole, legs_of(field, whole, others), legs_of(field, walked, others), walked[-1], allowance, problem
    )


def reach(
    field: Battlefield,
    start: Sequence[float],
    footprint: float = USUAL_FOOTPRINT,
    allowance: float = USUAL_ALLOWANCE,
    *,
    others: Sequence[Model] = (),
    scale: float = MAP_SCALE,
) -> NDArray[np.bool_]:
    """Where it can stop within the allowance, by row and column, with `scale` cells to an MU."""
    mover, allowance = (
        _mover(field, start, footprint, others),
        within("the allowance", allowance, *ALLOWANCES),
    )
    cells = blank_map(field, scale)
    run(
        entries.map_reach,
        *_setting(field, mover, others),
        allowance,
        _scratch.searches,
        float(scale),
        cells,
    )
    return cells


def blank_map(field: Battlefield, scale: float) -> NDArray[np.bool_]:
    within("the scale", scale, *SCALES)
    return np.zeros((math.ceil(field.height * scale), math.ceil(field.width * scale)), bool)


def legs_of(field: Battlefield, points: Sequence[Point], others: Sequence[Model] = ()) -> tuple[Leg, ...]:
    route = Route(points)
    pieces = [
        Stretch(enter, leave, field.pieces[piece].kind.movement)
        for enter, leave, piece in crossings(field, points)
    ]
    friends = [other for other in others if not other.enemy]
    return tuple(route.legs(route.stretches([*pieces, *across(route, friends)])))


def across(route: Route, models: Sequence[Model]) -> Iterator[Stretch]:
    """Where it is over their bases, as Rough."""
    for before, (a, b) in zip(route.corners, pairwise(map(complex, route.points)), strict=False):
        for model in models if abs(b - a) > TINY else ():
            place = (complex(model.at) - a) * abs(b - a) / (b - a)
            half = math.sqrt(max(model.radius**2 - place.imag**2, 0))
            enter, leave = max(place.real - half, 0), min(place.real + half, abs(b - a))
            if enter < leave:
                yield Stretch(before + enter, before + leave, Movement.ROUGH)


def _mover(field: Battlefield, start: Sequence[float], footprint: float, others: Sequence[Model]) -> Model:
    check_others(field, others)
    at, diameter = in_the_open(field, "the start", start), within("the footprint", footprint, *FOOTPRINTS)
    if base := _base_at(at, diameter / 2, others):
        raise RingsideError(f"at the start {at}, the base overlaps {base}")
    return Model(*at, diameter=diameter)


def _base_at(point: Point, radius: float, others: Sequence[Model]) -> str | None:
    gaps = (math.dist(point, other.at) - other.radius - radius for other in others)
    return next((f"model {number}" for number, gap in enumerate(gaps, 1) if gap < -SLACK), None)


def _setting(field: Battlefield, mover: Model, others: Sequence[Model]) -> tuple[Any, Any, Any]:
    return ground_of(field), crowd_of(others), records_of([mover], MOST_MODELS)


def _route_in(searches: Any) -> tuple[Point, ...]:
    return tuple(map(Point.of, searches["route"]["at"][0, : searches["count"][0]].tolist()))
