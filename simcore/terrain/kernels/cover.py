"""Direct and intervening cover."""

from simcore.game import Record
from simcore.jit.tools import bit_count, kernel, routine
from simcore.terrain.kernels.nearby import gather, listed, new_list
from simcore.terrain.kernels.records import CONTACT, NONE, SCREENS, Cover
from simcore.terrain.kernels.shapes import direction, distance_to, gap_to, length, passes_within, scaled
from simcore.terrain.kernels.sight import fill_ring, is_opaque, is_third, look, new_ring, stops_some

HALF_LINE_OF_FIRE = 0.5
UNSEEN_PERCENT = 40
"""Of a target's points, for a wall or a building to cover it."""


@routine
def cover_from(ground: Record, part: Record, viewer: Record, target: Record, out: Record) -> int:
    """What it gives, if it is in the right place."""
    if part.cover == Cover.BLOCKING:
        if 100 * (out.points - bit_count(out.seen)) < UNSEEN_PERCENT * out.points:
            return Cover.NONE.value
        eyes, marks = new_ring(), new_ring()
        fill_ring(viewer, eyes)
        fill_ring(target, marks)
        return Cover.HARD.value if stops_some(ground, part, eyes, marks) else Cover.NONE.value
    is_nearer = distance_to(ground, part, target.at) <= distance_to(ground, part, viewer.at)
    return int(part.cover) if is_nearer or is_opaque(ground, part, viewer, target) else Cover.NONE.value


@kernel
def short_of_base(viewer: Record, target: Record) -> complex:
    distance = max(length(target.at - viewer.at) - target.radius, 0.0)
    return complex(viewer.at + scaled(direction(viewer.at, target.at), distance))


@kernel
def _find_direct(ground: Record, viewer: Record, target: Record, out: Record) -> None:
    """The hardest. Of equals, one off the line of fire, which leaves the other to intervene."""
    found, reach, end = new_list(), target.radius + CONTACT, short_of_base(viewer, target)
    gather(ground, SCREENS, target.at, target.at, reach, found)
    for place in range(found.count):
        part = listed(ground, found, place)
        if distance_to(ground, part, target.at) <= reach:
            cover = cover_from(ground, part, viewer, target, out)
            is_equal = cover != Cover.NONE and cover == out.direct
            if cover > out.direct or (is_equal and gap_to(ground, part, viewer.at, end) > HALF_LINE_OF_FIRE):
                out.direct, out.direct_piece = cover, part.piece


@kernel
def _find_intervening(ground: Record, viewer: Record, target: Record, out: Record) -> None:
    found, end = new_list(), short_of_base(viewer, target)
    gather(ground, SCREENS, viewer.at, end, HALF_LINE_OF_FIRE, found)
    for place in range(found.count):
        part = listed(ground, found, place)
        if part.piece != out.direct_piece and gap_to(ground, part, viewer.at, end) <= HALF_LINE_OF_FIRE:
            cover = cover_from(ground, part, viewer, target, out)
            if cover > out.intervening:
                out.intervening, out.intervening_piece = cover, part.piece


@kernel
def count_models(crowd: Record, viewer: Record, target: Record, out: Record) -> None:
    for number in range(crowd.count):
        other = crowd.models[number]
        if is_third(other, viewer, target):
            out.obscured += passes_within(other.radius + HALF_LINE_OF_FIRE, other.at, viewer.at, target.at)
            is_crossed = passes_within(other.radius, other.at, viewer.at, target.at)
            if is_crossed and other.is_distracted and out.intervening == Cover.NONE:
                out.intervening, out.intervening_model = Cover.SOFT, number


@routine
def sight_and_cover(ground: Record, crowd: Record, viewer: Record, target: Record, out: Record) -> None:
    """Fill in the whole sighting."""
    out.direct = out.intervening = Cover.NONE
    out.direct_piece = out.intervening_piece = out.intervening_model = NONE
    out.obscured, out.result = 0, Cover.BLOCKING
    if not look(ground, crowd, viewer, target, out):
        return
    if target.radius:
        _find_direct(ground, viewer, target, out)
    _find_intervening(ground, viewer, target, out)
    count_models(crowd, viewer, target, out)
    out.result = max(out.direct, min(out.intervening, Cover.SOFT.value))
