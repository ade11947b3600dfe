"""Line of sight: which of a target's points a viewer sees, and what is in the way."""

import math

import numpy as np

from simcore.game import Record
from simcore.jit.memory import scratch
from simcore.jit.tools import bit_count, kernel, routine
from simcore.terrain.kernels.nearby import gather, listed, new_list
from simcore.terrain.kernels.records import CONTACT, MATTERS, NONE, SCREENS
from simcore.terrain.kernels.shapes import (
    circle_span,
    direction,
    distance_to,
    length,
    meets,
    quarter_turn,
    scaled,
    span,
)

SMALL_SIZ = 1
"""Rocks and shrubs hide such a model, and blind it."""
FEWEST_POINTS, MOST_POINTS = 8, 32
LEAN_STEPS = 4
_ROUND = np.exp(2j * np.pi * np.arange(MOST_POINTS) / np.maximum(np.arange(MOST_POINTS + 1), 1)[:, None])
"""By the number of points, the direction of each."""

new_ring = scratch(np.dtype([("count", "i8"), ("points", "c16", MOST_POINTS + 1)]))


@kernel
def fill_ring(model: Record, ring: Record) -> None:
    ring.count = max(FEWEST_POINTS, math.ceil(2 * math.pi * 2 * model.radius)) if model.radius else 1
    for number in range(ring.count):
        ring.points[number] = model.at + scaled(_ROUND[ring.count, number], model.radius)


@kernel
def is_small(model: Record) -> bool:
    return bool(model.radius > 0 and model.siz <= SMALL_SIZ)


@routine
def stands_in(ground: Record, piece: int, point: complex) -> bool:
    found = new_list()
    gather(ground, SCREENS, point, point, 0.0, found)
    for place in range(found.count):
        part = listed(ground, found, place)
        if part.piece == piece and distance_to(ground, part, point) == 0:
            return True
    return False


@kernel
def is_opaque(ground: Record, part: Record, viewer: Record, target: Record) -> bool:
    if part.is_tall or not (is_small(viewer) or is_small(target)):
        return bool(part.is_tall)
    return not (stands_in(ground, part.piece, viewer.at) or stands_in(ground, part.piece, target.at))


@kernel
def _gather_opaque(ground: Record, viewer: Record, target: Record, found: Record) -> None:
    gather(ground, SCREENS, viewer.at, target.at, max(viewer.radius, viewer.lean, target.radius), found)
    count, found.count = found.count, 0
    for place in range(count):
        if is_opaque(ground, listed(ground, found, place), viewer, target):
            found.parts[found.count] = found.parts[place]
            found.count += 1


@kernel
def is_stopped(ground: Record, opaque: Record, a: complex, b: complex) -> bool:
    for place in range(opaque.count):
        if meets(ground, listed(ground, opaque, place), a, b):
            # It is the likeliest to stop the next segment too.
            opaque.parts[0], opaque.parts[place] = opaque.parts[place], opaque.parts[0]
            return True
    return False


@routine
def _seen_from(ground: Record, opaque: Record, eye: complex, marks: Record, seen: int) -> int:
    """Those bits, and one for each further mark that the eye sees."""
    for mark in range(marks.count):
        if not seen >> mark & 1 and not is_stopped(ground, opaque, eye, marks.points[mark]):
            seen |= 1 << mark
    return seen


@routine
def stops_some(ground: Record, part: Record, eyes: Record, marks: Record) -> bool:
    for eye in range(eyes.count):
        for mark in range(marks.count):
            if meets(ground, part, eyes.points[eye], marks.points[mark]):
                return True
    return False


@routine
def touches_terrain(ground: Record, model: Record) -> bool:
    found, reach = new_list(), model.radius + CONTACT
    gather(ground, MATTERS, model.at, model.at, reach, found)
    for place in range(found.count):
        if distance_to(ground, listed(ground, found, place), model.at) <= reach:
            return True
    return False


@kernel
def _lean(ground: Record, opaque: Record, viewer: Record, target: Record, marks: Record, out: Record) -> None:
    """To the nearest point that shows the most, if any shows more."""
    side, upright = quarter_turn(direction(viewer.at, target.at)), out.seen
    for step in range(1, LEAN_STEPS + 1):
        for sign in (1.0, -1.0):
            eye = viewer.at + scaled(side, sign * viewer.lean * step / LEAN_STEPS)
            if not is_stopped(ground, opaque, viewer.at, eye):
                seen = _seen_from(ground, opaque, eye, marks, upright)
                if bit_count(seen) > bit_count(out.seen):
                    out.eye, out.seen = eye, seen


@kernel
def is_third(other: Record, viewer: Record, target: Record) -> bool:
    return bool(other.number != viewer.number and other.number != target.number)


@kernel
def find_blocking_model(crowd: Record, viewer: Record, target: Record, out: Record) -> float:
    """Returns the share of the centre line before it."""
    nearest, siz = math.inf, max(viewer.siz, target.siz if target.radius else 0)
    for number in range(crowd.count):
        other = crowd.models[number]
        if other.siz > siz and is_third(other, viewer, target):
            enter, leave = circle_span(other.at, other.radius, viewer.at, target.at)
            if enter <= leave and enter < nearest:
                nearest, out.blocking_model = enter, number
    return nearest


@kernel
def _find_blocking_piece(
    ground: Record, opaque: Record, viewer: Record, target: Record, eyes: Record, marks: Record
) -> tuple[int, float]:
    """The first on the centre line; or else the nearest that stops any segment. With its share, likewise."""
    piece, nearest = NONE, math.inf
    for place in range(opaque.count):
        part = listed(ground, opaque, place)
        enter, leave = span(ground, part, viewer.at, target.at)
        if enter <= leave and enter < nearest:
            piece, nearest = part.piece, enter
    for place in range(opaque.count if piece == NONE else 0):
        part = listed(ground, opaque, place)
        share = distance_to(ground, part, viewer.at) / length(target.at - viewer.at)
        if share < nearest and stops_some(ground, part, eyes, marks):
            piece, nearest = part.piece, share
    return piece, nearest


@routine
def look(ground: Record, crowd: Record, viewer: Record, target: Record, out: Record) -> bool:
    """Whether there is line of sight. It fills in the sighting's points and its blocker."""
    opaque, eyes, marks = new_list(), new_ring(), new_ring()
    _gather_opaque(ground, viewer, target, opaque)
    fill_ring(viewer, eyes)
    fill_ring(target, marks)
    out.eye, out.seen, out.points = viewer.at, 0, marks.count
    out.blocking_piece = out.blocking_model = NONE
    everything = (1 << marks.count) - 1
    for eye in range(eyes.count):
        if out.seen != everything:
            out.seen = _seen_from(ground, opaque, eyes.points[eye], marks, out.seen)
    if viewer.lean > 0 and out.seen != everything and touches_terrain(ground, viewer):
        _lean(ground, opaque, viewer, target, marks, out)
    before_model = find_blocking_model(crowd, viewer, target, out)
    if not out.seen:
        piece, before_piece = _find_blocking_piece(ground, opaque, viewer, target, eyes, marks)
        if before_piece <= before_model:
            out.blocking_piece, out.blocking_model = piece, NONE
    return bool(out.seen != 0 and out.blocking_model == NONE)
