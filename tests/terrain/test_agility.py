import random

import pytest

from simcore import RingsideError, terrain
from simcore.terrain import Model, Piece
from tests.terrain.tables import block, crowded, open_spots, table

ACROSS = [(2, 12), (14, 12)]
WALL = Piece.of("Medium Wall", (6, 12))


def rough(left, right):
    return block("Small Rough Patch", left, 0, right, 24)


def listed(found):
    return [(each.type, each.grade.value, round(each.saved, 6)) for each in found.opportunities]


def test_bypass_takes_up_to_agility_off_a_stretch_and_needs_half_a_base():
    found = terrain.agility(table(rough(3, 9)), ACROSS, mov=4)
    assert listed(found) == [("bypass", "optimal", 2)] and found.opportunities[0].position == (3, 12)
    assert (found.base_cost, found.cost, found.optimal) == (18, 16, True)
    assert listed(terrain.agility(table(rough(3, 9)), ACROSS, mov=2, siz=7)) == []


def test_a_wall_is_climbed_for_its_height_each_way():
    found = terrain.agility(table(WALL), ACROSS, mov=1)
    assert listed(found) == [("climb_up", "optimal", 0), ("climb_down", "optimal", 0)]
    assert [each.cost for each in found.opportunities] == [1, 1] and found.base_cost == found.cost == 14
    assert "ends the action" in found.opportunities[0].description
    assert terrain.agility(table(WALL), [(2, 12), (6, 12)], mov=1).cost == 5


def test_an_agile_model_jumps_up_and_down_for_nothing():
    found = terrain.agility(table(WALL), ACROSS, mov=4)
    assert listed(found) == [
        ("climb_up", "sub-optimal", 0),
        ("jump_up", "optimal", 1),
        ("climb_down", "sub-optimal", 0),
        ("jump_down", "optimal", 1),
    ]
    assert found.cost == 12


def test_a_jump_down_of_nearly_all_its_agility_wounds():
    (jump,) = [
        each for each in terrain.agility(table(WALL), ACROSS, mov=3).opportunities if "jump" in each.type
    ]
    assert (jump.type, jump.grade, jump.taken) == (
        "jump_down",
        "sub-optimal",
        True,
    ) and "wound" in jump.description


def test_a_short_stretch_is_jumped_by_a_model_too_wide_to_bypass_it():
    assert listed(terrain.agility(table(rough(4, 5)), ACROSS, mov=2, siz=7)) == [
        ("jump_across", "optimal", 1)
    ]


def test_a_running_jump_needs_a_straight_run_up():
    field, found = table(rough(10, 13)), [("bypass", "sub-optimal", 1), ("running_jump", "optimal", 3)]
    assert listed(terrain.agility(field, ACROSS, mov=2)) == found
    assert listed(terrain.agility(field, [(2, 12), (5, 12), (14, 12)], mov=2)) == found
    assert listed(terrain.agility(field, [(2, 6), (5, 12), (14, 12)], mov=2)) == [("bypass", "optimal", 1)]


def test_spent_agility_is_missed_until_the_next_move():
    found = terrain.agility(table(rough(2.5, 5), rough(5.5, 8.5), rough(9, 13)), ACROSS, mov=4)
    assert listed(found) == [("bypass", "optimal", 2), ("bypass", "missed", 2), ("bypass", "optimal", 2)]
    assert not found.optimal and found.saved == 4


def test_on_rocks_and_shrubs_a_height_saves_nothing_more():
    found = terrain.agility(
        table(Piece.of("Small Rocks", (6, 12)), Piece.of("Shrub", (10, 12))), ACROSS, mov=6
    )
    assert {"climb_up", "jump_up", "climb_down"} <= {each.type for each in found.opportunities}
    assert (found.base_cost, found.cost) == pytest.approx((14, 12))


def test_what_cannot_be_crossed_is_named():
    assert "crosses the Tree" in terrain.agility(table(Piece.of("Tree", (6, 12))), ACROSS).summary
    assert "too high" in terrain.agility(table(WALL), ACROSS, siz=2).summary
    assert "crosses model 1" in terrain.agility(table(), ACROSS, others=[Model(6, 12)]).summary
    assert terrain.agility(table(), ACROSS, others=[Model(6, 12, enemy=False)]).base_cost == 13
    with pytest.raises(RingsideError, match="2 to 1,000 points"):
        terrain.agility(table(), [(1, 1)])


def test_on_a_found_path_the_base_cost_is_the_paths_and_agility_never_beats_open_ground():
    field = crowded(1)
    spots, savings = open_spots(field, random.Random(1), 0.5), 0
    for mov in list(range(8)) * 5:
        if (path := terrain.path(field, next(spots), next(spots))).points:
            found = terrain.agility(field, path.points, mov)
            assert found.base_cost == pytest.approx(path.cost) and not found.problem
            assert path.length - 1e-6 <= found.cost <= found.base_cost
            savings += found.saved
    assert savings > 10
