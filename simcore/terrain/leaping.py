"""The Agility analysis: where a route could be bypassed, climbed or jumped, and what that saves."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from simcore.errors import RingsideError
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.ground import Crossing, crossings
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import Movement
from simcore.terrain.kinds import ROCKS, SHRUB, WALL, Kind
from simcore.terrain.limits import MOST_MOV, MOST_ROUTE_POINTS, USUAL_MOV, USUAL_SIZ
from simcore.terrain.models import Model, check_others, in_the_open, on_table, within
from simcore.terrain.moving import across
from simcore.terrain.pieces import Point
from simcore.terrain.routes import Leg, Route, Stretch

MOVE_BONUS = 2
"""A Move goes MOV and this much more."""
RUN_UP_SHARE = 0.25
LEAST_DROP, SAFE_MARGIN = 1.0, 0.5
GRAZE = 0.05
"""So short a stretch of slow ground is not worth listing."""
STRAIGHT = math.radians(1)
_EXIT, _ENTRY, _STRETCH = range(3)
"""The order of choices at one spot."""


class Grade(StrEnum):
    OPTIMAL = "optimal"
    SUB_OPTIMAL = "sub-optimal"
    MISSED = "missed"


class Opportunity(NamedTuple):
    type: str
    position: Point
    cost: float
    """Of the stretch or the height, done this way."""
    saved: float
    grade: Grade
    taken: bool
    description: str

    @property
    def title(self) -> str:
        return self.type.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Agility:
    legs: tuple[Leg, ...]
    base_cost: float
    opportunities: tuple[Opportunity, ...]
    problem: str | None
    """What the route crosses that this model cannot."""

    @property
    def saved(self) -> float:
        return sum((each.saved for each in self.opportunities if each.taken), 0.0)

    @property
    def cost(self) -> float:
        return self.base_cost - self.saved

    @property
    def optimal(self) -> bool:
        return not self.problem and all(each.grade is not Grade.MISSED for each in self.opportunities)

    @property
    def summary(self) -> str:
        if self.problem:
            return f"Blocked: {self.problem}."
        if not self.opportunities:
            return f"It costs {self.base_cost:.1f} MU, and Agility is of no use on it."
        missed = sum(each.grade is Grade.MISSED for each in self.opportunities)
        verdict = f"{missed} {'chance is' if missed == 1 else 'chances are'}" if missed else "Nothing is"
        sums = f"{self.saved:.1f} of {self.base_cost:.1f} MU, leaving {self.cost:.1f}"
        return f"Agility saves {sums}. {verdict} missed."


class _Option(NamedTuple):
    type: str
    cost: float
    saved: float
    needs: float
    """Agility."""
    words: str
    wounds: bool = False


class _Choice(NamedTuple):
    distance: float
    order: int
    leave: float
    options: list[_Option]


def agility(
    field: Battlefield,
    route: Sequence[Sequence[float]],
    mov: float = USUAL_MOV,
    siz: int = USUAL_SIZ,
    diameter: float | None = None,
    *,
    others: Sequence[Model] = (),
) -> Agility:
    """The route goes straight from each point to the next, over whatever lies between."""
    if not 2 <= len(route) <= MOST_ROUTE_POINTS:
        raise RingsideError(f"a route must have 2 to {MOST_ROUTE_POINTS:,} points, not {len(route):,}")
    check_others(field, others)
    start = in_the_open(field, "the start", route[0])
    line = Route([on_table(field, f"point {number}", place) for number, place in enumerate(route, 1)])
    mov, height = within("MOV", mov, 0, MOST_MOV), 2 * Model(*start, siz, diameter=diameter).radius
    walk = _Walk(field, line, mov / 2, height, others)
    choices = sorted([*walk.steps(), *walk.leaps()], key=lambda each: (round(each.distance, 6), each.order))
    legs = tuple(line.legs(walk.ground))
    # A route that ends on a wall does not come down from it.
    heights = sum((1 + (each.leave < line.length - SLACK)) * walk.kind(each).height for each in walk.walls)
    opportunities = tuple(_spend(walk, choices, mov + MOVE_BONUS))
    return Agility(legs, sum(leg.cost for leg in legs) + heights, opportunities, walk.problem())


class _Walk:
    """What one model meets along one route."""

    def __init__(
        self, field: Battlefield, route: Route, agility: float, height: float, others: Sequence[Model]
    ) -> None:
        self._field, self._height, self._others = field, height, others
        self.route, self.agility = route, agility
        self.crossings = crossings(field, route.points)
        self.walls = [each for each in self.crossings if self.kind(each).layer is WALL]
        pieces = (Stretch(*each[:2], self.kind(each).movement) for each in self.crossings)
        self.ground = route.stretches([*pieces, *across(route, [each for each in others if not each.enemy])])

    def kind(self, crossing: Crossing) -> Kind:
        return self._field.pieces[crossing.piece].kind

    def problem(self) -> str | None:
        for each in self.crossings:
            kind, piece = self.kind(each), self._field.pieces[each.piece]
            if kind.movement is Movement.IMPASSABLE and kind.layer is not WALL:
                return f"the route crosses the {piece}"
            if kind.layer is WALL and not any(self._ways_up(kind)):
                return f"the {piece} is too high for this model to climb or jump"
        for number, model in enumerate(self._others, 1):
            if model.enemy and any(across(self.route, [model])):
                return f"the route crosses model {number}, an enemy"
        return None

    def steps(self) -> Iterator[_Choice]:
        for each in self.crossings:
            if each.leave - each.enter < GRAZE and self.kind(each).layer is not WALL:
                continue
            if each.enter > 0:
                yield _Choice(each.enter, _ENTRY, each.enter, list(self._ways_up(self.kind(each))))
            if each.leave < self.route.length - SLACK:
                yield _Choice(each.leave, _EXIT, each.leave, list(self._ways_down(self.kind(each))))

    def leaps(self) -> Iterator[_Choice]:
        """Rough and Difficult ground that join make one stretch."""
        slow = (each for each in self.ground if each.terrain in (Movement.ROUGH, Movement.DIFFICULT))
        for enter, leave, terrain in self.route.stretches(
            each._replace(terrain=Movement.ROUGH) for each in slow
        ):
            if terrain is Movement.ROUGH and leave - enter >= GRAZE:
                yield _Choice(
                    enter, _STRETCH, leave, list(self._ways_across(leave - enter, self._run_up(enter)))
                )

    def _ways_up(self, kind: Kind) -> Iterator[_Option]:
        if kind.layer in (WALL, ROCKS) and kind.height <= self._height:
            yield _climb("climb_up", "onto", kind)
        if kind.layer in (WALL, ROCKS, SHRUB) and kind.height <= self.agility / 2:
            yield _jump("jump_up", "onto", kind, wounds=False)

    def _ways_down(self, kind: Kind) -> Iterator[_Option]:
        if kind.layer in (WALL, ROCKS) and kind.height <= self._height:
            yield _climb("climb_down", "off", kind)
        if LEAST_DROP <= kind.height <= self.agility:
            yield _jump("jump_down", "off", kind, wounds=kind.height >= self.agility - SAFE_MARGIN)

    def _ways_across(self, length: float, run_up: float) -> Iterator[_Option]:
        ground = f"{length:.1f} MU of slow ground"
        if self.agility >= self._height / 2:
            most = min(length, self.agility)
            yield _Option("bypass", 2 * length - most, most, most, f"Pick a way through {ground}")
        if length <= self.agility + SLACK:
            yield _Option("jump_across", length, length, length, f"Jump across {ground}")
        elif length <= self.agility + run_up * RUN_UP_SHARE + SLACK:
            needs = max(length - run_up * RUN_UP_SHARE, 0)
            yield _Option(
                "running_jump", length, length, needs, f"Run {run_up:.1f} MU, and jump across {ground}"
            )

    def _run_up(self, distance: float) -> float:
        """The straight, Clear ground that ends there."""
        clear = (each for each in self.ground if each.terrain is Movement.CLEAR)
        before = [each for each in clear if abs(each.leave - distance) < SLACK]
        legs = list(self.route.legs(before))
        heading, run = complex(self.route.at(distance + SLACK)) - complex(self.route.at(distance)), 0.0
        for leg in reversed(legs):
            if abs(cmath.phase((complex(leg.end) - complex(leg.start)) * heading.conjugate())) > STRAIGHT:
                break
            run += leg.length
        return run


def _climb(type: str, way: str, kind: Kind) -> _Option:
    note = "which ends the action" if kind.layer is WALL else "which its Rough cost already counts"
    return _Option(type, kind.height, 0, 0, f"Climb {way} the {kind.name} for {kind.height:g} MU, {note}")


def _jump(type: str, way: str, kind: Kind, *, wounds: bool) -> _Option:
    """Only a wall's height is in the base cost, so only there does a jump save any, or use Agility."""
    height = kind.height if kind.layer is WALL else 0
    return _Option(
        type, 0, height, height, f"Jump {way} the {kind.name}" + ", and take a wound" * wounds, wounds
    )


def _spend(walk: _Walk, choices: Sequence[_Choice], move: float) -> Iterator[Opportunity]:
    left, moves = walk.agility, 0
    extra = 0.0  # The cost so far, less the distance so far.
    walls = {(each.enter, _ENTRY): walk.kind(each).height for each in walk.walls}
    walls |= {(each.leave, _EXIT): walk.kind(each).height for each in walk.walls}
    for distance, order, leave, options in choices:
        if (now := int((distance + extra + SLACK) // move)) > moves:
            left, moves = walk.agility, now
        offered = [_limited(option, left) for option in options]
        affordable = [option for option in offered if option.needs <= left + SLACK]
        best = max(affordable, key=lambda each: (round(each.saved, 6), -round(each.cost, 6)), default=None)
        for option in offered:
            grade = Grade.OPTIMAL if option is best and not option.wounds else Grade.SUB_OPTIMAL
            grade, note = (
                (grade, "") if option in affordable else (Grade.MISSED, ", but the Agility is spent")
            )
            at = walk.route.at(distance)
            yield Opportunity(
                option.type, at, option.cost, option.saved, grade, option is best, option.words + note
            )
        extra += leave - distance + walls.get((distance, order), 0) - (best.saved if best else 0)
        left -= best.needs if best else 0


def _limited(option: _Option, left: float) -> _Option:
    """A bypass can use whatever Agility is left."""
    if option.type != "bypass" or not SLACK < left < option.needs:
        return option
    return option._replace(cost=option.cost + option.needs - left, saved=left, needs=left)
