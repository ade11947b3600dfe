"""Moves, charges, disengaging and swapping."""

import math

import pytest

from tests.games.tactics.staging import ELIMINATED, KO, SPEAR, Table, duel, model, piece

approx = pytest.approx
FAR = 25


def x_after(table, order="MOVE_TO 20, 10"):
    step = table.once(order)
    assert (step.refusal, step[0].y) == (None, approx(10))
    return step[0].x


def lane(*pieces, friends=(), foes=(), **own):
    """Between two long walls, so that the way is straight."""
    walls = [piece("Large Wall", 14, y, 90) for y in (8.4, 11.6)]
    return Table([model(10, 10, **own), *friends], [*foes, model(35, 10)], *walls, *pieces)


def strip(movement, left, right):
    outline = [[left, -1], [right, -1], [right, 41], [left, 41]]
    return {"kind": "Strip", "outline": outline, "movement": movement, "cover": "none"}


def test_a_move_goes_mov_and_two_for_one_ap():
    step = duel(apart=FAR, own={"mov": 3}).once("MOVE_TO 10, 30")
    assert (step.at(0), step.ap, step.action) == ((10, 15), 1, "move")
    assert step.waypoints == [{"x": 10, "y": 10}, {"x": 10, "y": 15}]
    assert duel(apart=FAR).once("MOVE_TO 11, 11").at(0) == approx((11, 11))


def test_rough_ground_costs_double_but_for_what_agility_bypasses():
    rough = strip("rough", 5, 30)
    assert x_after(lane(rough, mov=0)) == approx(11)
    assert x_after(lane(rough)) == approx(10 + 1 + 3 / 2)
    assert x_after(lane(rough, mov=4)) == approx(10 + 2 + 4 / 2)
    assert x_after(duel((), (), FAR, rough, own={"siz": 7}), "MOVE_TO 13, 10") == approx(12, abs=0.1)


def test_entering_difficult_ground_ends_a_move_unless_it_is_bypassed():
    assert x_after(lane(strip("difficult", 11.01, 11.99))) == approx(14)
    assert x_after(lane(strip("difficult", 11.01, 19))) == approx(12.125)
    assert x_after(lane(strip("difficult", 11.01, 19), mov=0)) == approx(11.125)
    assert x_after(lane(strip("difficult", 5, 19), mov=0)) == approx(11)


def test_friends_and_the_fallen_are_crossed_as_rough_and_never_stood_on():
    assert x_after(lane(friends=[model(12, 10)])) == approx(14)
    slow = lane(strip("rough", 10.01, 11.01), friends=[model(12, 10)])
    assert x_after(slow) == approx(13, abs=0.13)
    assert x_after(lane(strip("rough", 10.01, 11.01), foes=[model(12, 10)]).set(1, status=KO)) == x_after(
        slow
    )
    assert x_after(lane(friends=[model(14.5, 10)])) == approx(13.5)
    assert x_after(lane(foes=[model(14.5, 10)]).set(1, status=ELIMINATED)) == approx(14)


def test_a_move_stops_on_engaging_a_steady_enemy_only():
    def passing():
        return Table([model(10, 10)], [model(12, 11.3)])

    assert x_after(passing()) == approx(11.3, abs=0.13)
    assert x_after(passing().set(1, delay=1)) == x_after(passing().set(1, fear=2)) == approx(14)


def test_an_enemy_in_play_is_never_crossed():
    step = lane(foes=[model(12.5, 10)]).set(1, fear=3).once("MOVE_TO 14, 10")
    assert step[0].x < 11.6


def test_a_path_goes_round_a_wall_and_arrives():
    table = duel((), (), 8, piece("Medium Wall", 13, 10))
    for _ in range(4):
        step = table.world(ap=2).do("ADVANCE")
        assert all(abs(each["x"] - 13) >= 0.7 or abs(each["y"] - 10) >= 4.2 for each in step.waypoints)
        if table.sense("ENGAGED"):
            break
    assert math.dist(step.at(0), step.at(1)) <= 1.5


def test_a_move_toward_what_cannot_be_reached_gets_as_near_as_it_can():
    step = duel((), (), FAR, piece("Tree", 13, 10)).once("MOVE_TO 13, 10")
    assert math.dist(step.at(0), (13, 10)) == approx(1.5, abs=0.15)
    assert duel(apart=FAR).set(0, x=2).once("MOVE_TO -1000, 10")[0].x == approx(0.5, abs=0.01)


def test_reach_engages_from_further_and_its_victim_may_close_in():
    table = duel((), [SPEAR], 5)
    assert table.do("ADVANCE")[0].x == approx(12.6, abs=0.13)
    assert (table.sense("ENGAGED"), table.sense("ENGAGED", unit=1)) == (1, 0)
    assert [table.once(order).refusal for order in ("STRIKE", "RETREAT")] == ["no target", "engaged"]
    assert table.do("ADVANCE")[0].x == approx(13.75)
    assert duel([SPEAR], (), 2.5).once("STRIKE").refusal is None
    assert duel([SPEAR], (), 2.6).once("STRIKE").refusal == "no target"


def test_a_hidden_model_creeps_while_it_is_in_sight():
    shrub = piece("Shrub", 10, 11)
    assert x_after(Table([model(10, 10)], [model(10, 30)], shrub).set(0, hidden=True)) == approx(12)
    wall = piece("Large Wall", 11, 13, 90)
    assert x_after(Table([model(10, 10)], [model(10, 30)], wall).set(0, hidden=True)) == approx(14)


def test_retreating_and_taking_cover():
    assert duel(apart=6).once("RETREAT").at(0) == approx((6, 10))
    table = duel((), (), 15, piece("Medium Wall", 12, 15))
    assert (table.sense("COVERED"), table.do("TAKE_COVER").refusal, table.sense("COVERED")) == (0, None, 1)
    assert duel(apart=15).once("TAKE_COVER").refusal == "no way"


def test_a_charge_runs_straight_into_contact_and_strikes_for_two_ap():
    step = duel(apart=5).once("CHARGE")
    assert (step.at(0), step.ap, step.kinds[0]) == (approx((13.75, 10)), 0, "charge")
    assert step.rolled("melee_hit")


@pytest.mark.parametrize(
    "table",
    [
        lambda: duel(apart=5.6),
        lambda: duel(apart=2.1),
        lambda: duel((), (), 5, piece("Shrub", 12, 10)),
        lambda: duel((), (), 5, piece("Tree", 12.5, 11.1)),
        lambda: duel(apart=5).set(1, hidden=True),
        lambda: Table([model(10, 10), model(12, 10)], [model(15, 10)]),
        lambda: Table([model(10, 10)], [model(15, 10), model(12, 11.4)]),
    ],
    ids=["too far", "too near", "not clear", "blocked", "hidden", "over a friend", "past an enemy"],
)
def test_what_is_no_charge(table):
    assert table().once("CHARGE 0").refusal == "no target"


def test_a_disengage_moves_up_to_mov_on_a_pass():
    assert duel().once("MOVE_TO 1, 1").refusal == "engaged"
    assert duel(apart=5).once("DISENGAGE").refusal == "not engaged"
    steps = duel().set(1, waiting=True).tries("DISENGAGE")
    for step in steps:
        has_passed = step.rolled("disengage").margin >= 0
        assert (step.at(0), step.ap) == (approx((8 if has_passed else 10, 10)), 1)
        assert step.kinds == (["disengage", "move"] if has_passed else ["pinned"])
    assert len({step.at(0) for step in steps}) == 2


def test_a_disengage_is_free_from_the_disordered_and_at_first_from_the_weaker():
    step = duel().set(1, fear=2).once("DISENGAGE")
    assert (step.ap, step.tests, step[0].x) == (2, [], approx(8))
    stronger = duel(own={"str": 4})
    assert (stronger.once("DISENGAGE").ap, stronger.once("DISENGAGE")[0].delay) == (2, 0)
    again = stronger.world(disengages=1).once("DISENGAGE")
    assert (again.ap, again[0].delay) == (1, 1)


def test_a_swap_is_free_once_and_delays_if_either_is_disordered():
    def pair(x=11.25, **numbers):
        return Table([model(10, 10), model(x, 10, **numbers)], [model(8.75, 10)])

    table = pair()
    step = table.do("SWAP")
    assert (step.at(0), step.at(1), step.ap, step[0].delay) == ((11.25, 10), (10, 10), 2, 0)
    assert table.once("SWAP").refusal == "no target"
    assert pair().world(swaps=1).once("SWAP").ap == 1
    assert pair().set(1, fear=2).once("SWAP")[0].delay == 1
    for refused in (pair(11.6), pair().set(1, delay=1), pair(11.75, siz=6)):
        assert refused.once("SWAP").refusal == "no target"
