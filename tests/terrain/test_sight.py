import math
import random

import numpy as np
import pytest
import shapely

from simcore import RingsideError, terrain
from simcore.terrain import Cover, Model, Piece
from simcore.terrain.models import straddles
from tests.terrain.tables import block, crowded, open_spots, table

VIEWER, TARGET = Model(4, 12), Model(16, 12)


def points_of(model):
    if not isinstance(model, Model):
        return np.array([model])
    count = max(8, math.ceil(2 * math.pi * 2 * model.radius))
    angles = np.arange(count) * math.tau / count
    return model.at + model.radius * np.stack([np.cos(angles), np.sin(angles)], 1)


def by_shapely(field, viewer, target):
    """Which points are seen, the direct cover, and whether any intervenes."""
    is_model = isinstance(target, Model)
    eyes, marks = points_of(viewer), points_of(target)
    here, there = shapely.points([viewer.at, target.at if is_model else target])
    lines = shapely.linestrings([[[eye, mark] for mark in marks] for eye in eyes])
    is_small = viewer.siz <= 1 or (is_model and target.siz <= 1)

    def is_opaque(piece):
        stood_in = piece.polygon.intersects(here) or piece.polygon.intersects(there)
        return piece.kind.height >= 1 or (is_small and piece.kind.height > 0 and not stood_in)

    stops = {piece: shapely.intersects(lines, piece.polygon) for piece in filter(is_opaque, field.pieces)}
    seen = (~np.any(list(stops.values()), 0)).any(0)

    def cover_from(piece):
        if piece.kind.cover is Cover.BLOCKING:
            return Cover.HARD if 1 - seen.mean() >= 0.4 - 1e-9 and stops[piece].any() else Cover.NONE
        can = piece in stops or piece.polygon.distance(there) <= piece.polygon.distance(here)
        return piece.kind.cover if can else Cover.NONE

    covering, radius = list(filter(cover_from, field.pieces)), target.radius if is_model else 0
    touching = [each for each in covering if is_model and each.polygon.distance(there) <= radius + 0.5]
    line = shapely.LineString([here, there])
    short = shapely.LineString([here, line.interpolate(max(line.length - radius, 0))])
    direct = max(map(cover_from, touching), default=Cover.NONE)
    on_line = {each for each in covering if each.polygon.distance(short) <= 0.5}
    givers = [each for each in touching if cover_from(each) is direct] or [None]
    return tuple(seen), direct, any(on_line - {each} for each in givers), stops


@pytest.mark.parametrize("seed", range(4))
def test_sight_and_cover_agree_with_shapely(seed):
    field, dice, results = crowded(seed), random.Random(seed), set()
    spots = open_spots(field, dice, 0.1)
    for _ in range(150):
        viewer, target = (Model(*next(spots), dice.choice([0, 1, 2, 3, 3, 3, 3, 5, 9])) for _ in range(2))
        if math.dist(viewer.at, target.at) < viewer.radius + target.radius:
            continue
        if straddles(field, viewer) or straddles(field, target):
            continue
        target = target.at if dice.random() < 0.2 else target
        found, (seen, direct, intervenes, stops) = (
            terrain.sight(field, viewer, target),
            by_shapely(field, viewer, target),
        )
        assert found.seen == seen and found.has_los == any(seen)
        if found.has_los:
            assert (found.direct, bool(found.intervening)) == (direct, intervenes)
        else:
            assert stops[found.blocker].any()
        results.add(found.result)
    assert results == set(Cover)


@pytest.mark.parametrize(("seed", "siz"), [(0, 3), (1, 1), (2, 9), (3, 0)])
def test_the_map_shows_the_locations_that_are_in_sight(seed, siz):
    field, dice = crowded(seed), random.Random(seed)
    spots, wrong, visible = open_spots(field, dice, 0.5), 0, 0
    for _ in range(4):
        viewer, others = Model(*next(spots), siz), [Model(*next(spots), 6) for _ in range(3)]
        while straddles(field, viewer):
            viewer = Model(*next(spots), siz)
        cells = terrain.view(field, viewer, others=others)
        for row, column in ((dice.randrange(192), dice.randrange(192)) for _ in range(150)):
            found = terrain.sight(field, viewer, ((column + 0.5) / 8, (row + 0.5) / 8), others=others)
            wrong, visible = wrong + (found.has_los != cells[row, column]), visible + found.has_los
    assert wrong <= 3 and visible > 30  # Its rays are a tenth of a degree apart.


@pytest.mark.parametrize(
    ("pieces", "result", "direct", "intervening"),
    [
        ([], "NONE", "NONE", "NONE"),
        ([Piece.of("Small Rough Patch", (14, 12))], "NONE", "NONE", "NONE"),
        ([Piece.of("Shrub", (14.6, 12))], "SOFT", "SOFT", "NONE"),
        ([Piece.of("Small Rocks", (14.6, 12))], "HARD", "HARD", "NONE"),
        ([Piece.of("Small Rocks", (12, 12))], "SOFT", "NONE", "HARD"),
        ([Piece.of("Small Rocks", (7, 12))], "NONE", "NONE", "NONE"),
        ([Piece.of("Tree", (7, 13.3))], "SOFT", "NONE", "SOFT"),
        ([Piece.of("Tree", (7, 13.6))], "NONE", "NONE", "NONE"),
        ([Piece.of("Shrub", (12, 12)), Piece.of("Small Rocks", (14.6, 12))], "HARD", "HARD", "SOFT"),
        ([block("Short Wall", 14.8, 11.8, 15.3, 18)], "HARD", "HARD", "NONE"),
        ([block("Short Wall", 14.8, 12.2, 15.3, 18)], "NONE", "NONE", "NONE"),
        ([block("Short Wall", 16.6, 9, 17.1, 15)], "NONE", "NONE", "NONE"),
        ([Piece.of("Short Wall", (10, 12))], "BLOCKING", "NONE", "NONE"),
        ([Piece.of("Tree", (10, 12))], "BLOCKING", "NONE", "NONE"),
    ],
)
def test_worked_cover(pieces, result, direct, intervening):
    found = terrain.sight(table(*pieces), VIEWER, TARGET)
    assert (found.result.name, found.direct.name, found.intervening.name) == (result, direct, intervening)


def test_a_location_has_no_direct_cover():
    found = terrain.sight(table(Piece.of("Small Rocks", (14.6, 12))), VIEWER, TARGET.at)
    assert (found.result, found.direct, found.seen) == (Cover.SOFT, Cover.NONE, (True,))


def test_rocks_hide_a_small_model_unless_one_of_the_two_stands_in_them():
    rocks = Piece.of("Medium Rocks", (14, 12))
    assert terrain.sight(table(rocks), VIEWER, Model(16, 12, 1)).blocker is rocks
    assert terrain.sight(table(rocks), VIEWER, Model(16, 12, 2)).has_los
    assert terrain.sight(table(rocks), VIEWER, Model(14.5, 12, 1)).result is Cover.HARD


def test_the_blocker_is_the_nearest_piece_or_larger_model():
    far, near = Piece.of("Short Wall", (13, 12)), Piece.of("Tree", (9, 12))
    assert terrain.sight(table(far, near), VIEWER, TARGET).blocker is near
    for giant, blocker in ((Model(6, 12, 4), None), (Model(11, 12, 4), near)):
        assert terrain.sight(table(far, near), VIEWER, TARGET, others=[giant]).blocker == (blocker or giant)
    assert terrain.sight(table(), VIEWER, Model(16, 12, 4), others=[Model(10, 12, 4)]).has_los


def test_models_obscure_and_a_distracted_one_covers():
    others = [Model(8, 12.9), Model(10, 12.3), Model(12, 13.1)]
    found = terrain.sight(table(), VIEWER, TARGET, others=others)
    assert (found.obscured, found.result) == (2, Cover.NONE)
    distracted = Model(10, 12.3, distracted=True)
    found = terrain.sight(table(), VIEWER, TARGET, others=[distracted])
    assert (found.result, found.intervener) == (Cover.SOFT, distracted)


def test_the_arc_is_sixty_degrees_wide_and_as_long_as_visibility():
    inside, wide, far = Model(10, 15.4), Model(10, 15.5), Model(20.1, 13)
    assert terrain.sight(table(), VIEWER, TARGET, others=[far, wide, inside]).in_arc == (inside, TARGET)
    assert terrain.sight(table(), VIEWER, TARGET, others=[inside], visibility=8).in_arc == (inside,)


def test_leaning_needs_contact_and_goes_as_far_as_agility():
    field = table(block("Short Wall", 4.6, 6, 5.1, 12.7))
    assert not terrain.sight(field, VIEWER, TARGET).has_los
    leaning = terrain.sight(field, VIEWER, TARGET, leaning=True)
    assert leaning.has_los and leaning.leans_to.x == 4 and 12.7 < leaning.leans_to.y <= 13
    assert (
        terrain.view(field, VIEWER, leans_to=leaning.leans_to)[96, 128] > terrain.view(field, VIEWER)[96, 128]
    )
    assert not terrain.sight(field, VIEWER, TARGET, leaning=True, mov=1).has_los
    apart = terrain.sight(field, Model(3.5, 12), TARGET, leaning=True)
    assert not apart.has_los and not apart.can_lean


def test_a_seam_between_two_walls_does_not_leak():
    field = table(block("Short Wall", 10, 6, 10.5, 12), block("Short Wall", 10, 12, 10.5, 18))
    assert not terrain.sight(field, VIEWER, TARGET).has_los


def test_models_that_cannot_be_there_are_refused():
    field = table(Piece.of("Tree", (4, 12)))
    with pytest.raises(RingsideError, match=r"viewer \(4, 12\) is inside the Tree"):
        terrain.sight(field, VIEWER, TARGET)
    with pytest.raises(RingsideError, match="overlap"):
        terrain.sight(field, TARGET, TARGET)
    walled, giant = table(Piece.of("Medium Wall", (8, 12))), Model(7.4, 12, 9)
    for pair in ((giant, TARGET), (TARGET, giant)):
        with pytest.raises(RingsideError, match="base reaches through the Medium Wall"):
            terrain.sight(walled, *pair)
    assert not terrain.sight(walled, Model(7.4, 12), TARGET).has_los
    with pytest.raises(RingsideError, match="SIZ must be a whole number from 0 to 9"):
        Model(1, 1, 10)
