"""The result of a sight check alone, for an AI that asks thousands. It stops as soon as it knows."""

from simcore.game import Record
from simcore.jit.memory import scratch
from simcore.jit.tools import kernel, routine
from simcore.terrain.kernels.cover import (
    HALF_LINE_OF_FIRE,
    count_models,
    cover_from,
    short_of_base,
    sight_and_cover,
)
from simcore.terrain.kernels.nearby import gather, listed, new_list
from simcore.terrain.kernels.records import CONTACT, NONE, SCREENS, SIGHTING, Cover
from simcore.terrain.kernels.shapes import (
    direction,
    distance_to,
    gap_to,
    length,
    meets,
    passes_within,
    quarter_turn,
    scaled,
)
from simcore.terrain.kernels.sight import fill_ring, find_blocking_model, is_opaque, is_stopped, new_ring

_new_sighting = scratch(SIGHTING)


@kernel
def _is_walled_off(ground: Record, opaque: Record, viewer: Record, target: Record) -> bool:
    """A convex part that crosses both sides of the strip between the bases stops every segment."""
    way, width = direction(viewer.at, target.at), max(viewer.radius, target.radius)
    a, b = viewer.at + scaled(way, viewer.radius), target.at - scaled(way, target.radius)
    aside = scaled(quarter_turn(way), width)
    for place in range(opaque.count if length(target.at - viewer.at) > 2 * width else 0):
        part = listed(ground, opaque, place)
        if meets(ground, part, a + aside, b + aside) and meets(ground, part, a - aside, b - aside):
            return True
    return False


@kernel
def _sees_a_point(ground: Record, opaque: Record, viewer: Record, target: Record) -> bool:
    eyes, marks = new_ring(), new_ring()
    fill_ring(viewer, eyes)
    fill_ring(target, marks)
    for turn in range(marks.count):  # Like points come first, as their segments lie furthest apart.
        for eye in range(eyes.count):
            if not is_stopped(ground, opaque, eyes.points[eye], marks.points[(eye + turn) % marks.count]):
                return True
    return False


@kernel
def _is_placed_to_cover(ground: Record, part: Record, viewer: Record, target: Record) -> bool:
    end, reach = short_of_base(viewer, target), target.radius + CONTACT
    if meets(ground, part, viewer.at, end):
        return True
    if (
        length(part.centre - target.at) <= part.radius + reach
        and distance_to(ground, part, target.at) <= reach
    ):
        return True
    is_near = passes_within(part.radius + HALF_LINE_OF_FIRE, part.centre, viewer.at, end)
    return is_near and gap_to(ground, part, viewer.at, end) <= HALF_LINE_OF_FIRE


@routine
def glance(ground: Record, crowd: Record, viewer: Record, target: Record) -> int:
    """Between two models that do not lean: none, blocking, or for any cover soft."""
    near, opaque, out, has_wall = new_list(), new_list(), _new_sighting(), False
    width, opaque.count = max(viewer.radius, target.radius), 0
    gather(ground, SCREENS, viewer.at, target.at, max(width, target.radius + CONTACT), near)
    for place in range(near.count):
        part = listed(ground, near, place)
        opaque.parts[opaque.count] = near.parts[place]
        is_between = passes_within(part.radius + width, part.centre, viewer.at, target.at)
        opaque.count += is_between and is_opaque(ground, part, viewer, target)
        has_wall |= is_between and part.cover == Cover.BLOCKING
    out.blocking_model, out.intervening, out.obscured = NONE, Cover.NONE, 0
    find_blocking_model(crowd, viewer, target, out)
    if out.blocking_model != NONE or _is_walled_off(ground, opaque, viewer, target):
        return Cover.BLOCKING.value
    if opaque.count and not _sees_a_point(ground, opaque, viewer, target):
        return Cover.BLOCKING.value
    for place in range(near.count):
        part = listed(ground, near, place)
        may_cover = part.cover != Cover.BLOCKING and _is_placed_to_cover(ground, part, viewer, target)
        if may_cover and cover_from(ground, part, viewer, target, out) != Cover.NONE:
            return Cover.SOFT.value
    if has_wall:  # It covers by how many points it hides, so they must all be looked at.
        sight_and_cover(ground, crowd, viewer, target, out)
        return int(min(out.result, Cover.SOFT.value))
    count_models(crowd, viewer, target, out)
    return int(out.intervening)
