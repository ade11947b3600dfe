"""What a straight leg costs, and where a base can stand."""

import math

import numpy as np

from simcore.game import Record
from simcore.jit.memory import scratch
from simcore.jit.tools import kernel, routine
from simcore.terrain.kernels.nearby import clearance, gather, listed, new_list, room_along
from simcore.terrain.kernels.records import MOST_MODELS, MOST_PARTS, SLOWS
from simcore.terrain.kernels.shapes import circle_span, length, passes_within, span

SQUEEZE = 0.5
"""The share of its width that a base needs on the way."""
SLACK = 1e-5
"""So that what fits exactly is not refused for a rounding error."""
SLOW_COST = 2.0
LONGEST_LINK = 1.0
"""From a start or a goal to the grid."""

_MOST_SPANS = MOST_PARTS + MOST_MODELS
_new_spans = scratch(np.dtype([("count", "i8"), ("enter", "f8", _MOST_SPANS), ("leave", "f8", _MOST_SPANS)]))


@kernel
def _add(spans: Record, enter: float, leave: float) -> None:
    """They stay in order of entering."""
    if enter >= leave:
        return
    place = spans.count
    while place and spans.enter[place - 1] > enter:
        spans.enter[place], spans.leave[place] = spans.enter[place - 1], spans.leave[place - 1]
        place -= 1
    spans.enter[place], spans.leave[place] = enter, leave
    spans.count += 1


@routine
def _find_slow_spans(ground: Record, a: complex, b: complex, spans: Record) -> None:
    found, spans.count = new_list(), 0
    gather(ground, SLOWS, a, b, 0.0, found)
    for place in range(found.count):
        enter, leave = span(ground, listed(ground, found, place), a, b)
        _add(spans, enter, leave)
        if leave - enter == 1:
            break


@kernel
def _cost_of(spans: Record, distance: float) -> float:
    """Where spans overlap, they count once."""
    share = reached = 0.0
    for place in range(spans.count):
        share += max(spans.leave[place] - max(spans.enter[place], reached), 0.0)
        reached = max(reached, spans.leave[place])
    return distance * (1 + share * (SLOW_COST - 1))


@routine
def terrain_cost(ground: Record, a: complex, b: complex) -> float:
    spans = _new_spans()
    _find_slow_spans(ground, a, b, spans)
    return _cost_of(spans, length(b - a))


@routine
def toll(ground: Record, crowd: Record, mover: Record, a: complex, b: complex) -> float:
    """The same, with friends' bases as Rough."""
    spans = _new_spans()
    _find_slow_spans(ground, a, b, spans)
    for number in range(crowd.count):
        other = crowd.models[number]
        if not other.is_enemy and other.number != mover.number:
            enter, leave = circle_span(other.at, other.radius, a, b)
            _add(spans, enter, leave)
    return _cost_of(spans, length(b - a))


@kernel
def _meets_an_enemy(crowd: Record, a: complex, b: complex, margin: float) -> bool:
    for number in range(crowd.count):
        other = crowd.models[number]
        if other.is_enemy and passes_within(other.radius + margin, other.at, a, b):
            return True
    return False


@routine
def leg_cost(ground: Record, crowd: Record, mover: Record, a: complex, b: complex) -> float:
    """Infinite if the mover cannot squeeze through. A short leg may leave or reach a tighter spot."""
    needed = mover.radius * SQUEEZE
    room = room_along(ground, a, b, needed)
    if room < 0 or _meets_an_enemy(crowd, a, b, needed - SLACK):
        return math.inf
    if room < needed - SLACK and (
        length(b - a) > needed + LONGEST_LINK
        or room < min(clearance(ground, a, needed), clearance(ground, b, needed)) - SLACK
    ):
        return math.inf
    return toll(ground, crowd, mover, a, b)


@routine
def fits(ground: Record, crowd: Record, mover: Record, point: complex) -> bool:
    for number in range(crowd.count):
        other = crowd.models[number]
        if other.number != mover.number and length(other.at - point) < other.radius + mover.radius - SLACK:
            return False
    return bool(clearance(ground, point, mover.radius) >= mover.radius - SLACK)
