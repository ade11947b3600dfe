"""Initiative, activations, fear, bottling, and how a battle is scored."""

import math

import pytest

from simcore.games.tactics.names import Key, Method, Phase
from tests.games.tactics.staging import ELIMINATED, KO, RIFLE, Table, duel, model, piece


def lines(alpha=2, bravo=2, **keys):
    return Table(
        [model(4 + 5 * place, 2) for place in range(alpha)],
        [model(4 + 5 * place, 38) for place in range(bravo)],
        **keys,
    )


def test_the_initiative_goes_by_the_best_ordered_int_and_gives_ip():
    table = Table([model(5, 2, int=1), model(9, 2, int=3), model(13, 2, int=9)], [model(5, 38, int=3)])
    table.set(2, fear=2).world(phase=Phase.END)
    by_coin = set()
    for step in table.tries(count=400):
        test = step.rolled("initiative")
        faces = [[face for party, _, face in test.dice if party == side] for side in (0, 1)]
        lead, winner = test.margin or sum(faces[0]) - sum(faces[1]), step.initiative
        assert (test.unit, test.attributes, step.turn, step.next_side) == (1, (3, 3), 2, winner)
        assert lead == 0 or winner == (lead < 0)
        assert (step.ip[winner], step.ip[1 - winner]) == (abs(test.margin), faces[1 - winner].count(6))
        by_coin |= {winner} if lead == 0 else set()
    assert by_coin == {0, 1}


def test_the_poorer_side_has_a_die_on_the_first_turn_and_a_disordered_side_scores_nothing():
    table = lines(2, 1).world(phase=Phase.DEPLOYMENT, turn=0)
    assert table.once().rolled("initiative").theirs == {"fewer_bp": "+1b"}
    test = table.world(turn=1).set(2, fear=2).once().rolled("initiative")
    assert (test.theirs, test.score, [party for party, *_ in test.dice]) == ({}, test.margin, [0, 0])


def test_sides_alternate_with_the_engaged_first_and_then_the_nearest():
    alpha = [model(5, 2), model(20, 10), model(30, 10), model(10, 30)]
    table = Table(alpha, [model(20, 12), model(32.4, 10, "Spear, Medium")]).afresh()
    assert [table.do().actor for _ in range(6)] == [2, 4, 1, 5, 0, 3]
    assert [table.do().phase for _ in range(3)] == ["end", "initiative", "action"]


@pytest.mark.parametrize("delay", [0, 1, 2])
def test_delay_is_paid_for_first(delay):
    step = duel().set(0, delay=delay).afresh().do()
    assert (step.ap, step[0].delay, step[0].done) == (2 - delay, 0, True)


def test_an_ip_refreshes_or_keeps_the_initiative_after_a_wound():
    step = duel().set(0, delay=2).world(ip=(2, 1)).do("HOLD")
    assert (step[0].delay, step.ip) == (1, [1, 1])

    def next_after(has_wounded, *items):
        table = Table([model(10, 10), model(10, 20, *items)], [model(11.25, 10)])
        table.world(ip=(1, 0), has_wounded=has_wounded).do("HOLD")
        return table.do().actor, table.now.ip[0]

    assert [next_after(True, RIFLE), next_after(True), next_after(False, RIFLE)] == [(1, 0), (2, 1), (2, 1)]


def test_three_failures_or_twelve_decisions_or_nothing_affordable_end_an_activation():
    def steps_of(program):
        table, steps = duel(apart=20, programs=(program, "HOLD")), []
        while not table.now[0].done:
            steps.append(table.do())
        return steps

    assert [(step.refusal, step.ap) for step in steps_of("STRIKE")] == [("no target", 2)] * 3
    assert [(step.action, step.ap) for step in steps_of("VAR n = 0\nSET n = n + 1")] == [(None, 2)] * 12
    assert [step.action for step in steps_of("STATE a\nGOTO b\nSTATE b\nIF AP < 2 THEN HOLD\nADVANCE")] == [
        None,
        "move",
        "hold",
    ]
    assert [step.action for step in steps_of("VAR n = 0\nIF AP > 9 THEN SET n = 1")] == ["hold"]
    assert [step.ap for step in steps_of("VAR n = 0\nIF CAN(PUSH) THEN PUSH\nADVANCE; SET n = 1")] == [
        3,
        2,
        1,
        0,
    ]


def shot_at(*friends, **target):
    """Model 1 is sure to be hit, and often wounded."""
    return Table([model(10, 10, RIFLE, rca=9)], [model(18, 10, **target), *friends])


def is_wounded(step):
    return step[1].wounds and not step[1].status


@pytest.mark.parametrize(("archetype", "relief"), [("Average", 0), ("Stoic", 1)])
def test_a_wound_tests_fear_and_grit_takes_one_off(archetype, relief):
    seen = set()
    for step in (
        shot_at(archetype=archetype, siz=9, pow=0).set(1, fear=1).where("SHOOT", is_wounded_or_broken, 200)
    ):
        misses = -step.rolled("fear").margin
        fear = max(2, misses) - relief if misses > 0 else 1
        assert (step[1].fear, step[1].status) == ((fear, 0) if fear < 4 else (0, ELIMINATED))
        seen.add(min(fear, 4))
    assert seen == {1, 2, 3, 4}


def is_wounded_or_broken(step):
    return is_wounded(step) or "broken" in step.kinds


def test_who_skips_the_fear_test():
    def tests(table, order="SHOOT"):
        return table.where(order, is_wounded_or_broken)[0].rolled("fear") is not None

    def struck():
        return duel(own={"cca": 9}, theirs={"siz": 4})

    assert not tests(shot_at(siz=9).set(1, fear_tested=True))
    assert [tests(shot_at(siz=9).set(1, fear=2, delay=delay)) for delay in (0, 1)] == [False, True]
    assert [tests(struck().set(1, delay=delay), "STRIKE") for delay in (0, 1)] == [False, True]


def test_a_fall_shakes_friends_in_cohesion_but_not_the_gritty():
    friends = (
        model(18, 13),
        model(18, 5),
        model(21, 10, archetype="Stoic", pow=3),
        model(20, 12, archetype="Stoic", pow=2),
    )
    step = shot_at(*friends, pow=3).set(1, wounds=2).where("SHOOT", lambda step: step[1].status)[0]
    assert [test["unit"] for test in step.tests if test["trial"] == "fear"] == [2, 5]


def afraid(fear, apart, *pieces):
    return duel((), (), apart, *pieces, programs=("WAIT", "HOLD")).set(0, fear=fear).afresh()


def test_the_disordered_must_first_disengage_or_seek_safety_or_rally():
    step = afraid(2, 1.25).do()
    assert (step.action, step.chooser) == ("disengage", "fear")
    table = afraid(2, 6)
    assert (table.do().at(0), table.do().chooser) == (pytest.approx((6, 10)), "bot")
    table = afraid(2, 15, piece("Medium Wall", 12, 15))
    assert (table.do().action, table.sense("COVERED")) == ("move", 1)
    assert afraid(2, 15, piece("Medium Wall", 12, 10)).do().action == "rally"
    table = afraid(2, 6).set(0, delay=2)
    assert [table.do().action for _ in range(2)] == ["pushing", "move"]


def test_the_panicked_run_for_their_own_edge_and_off_it():
    table = afraid(3, 9)
    assert [table.do().at(0) for _ in range(2)] == [pytest.approx((10, 6)), pytest.approx((10, 2))]
    step = table.set(0, done=False).afresh().do()
    assert (step[0].status, "fled" in step.kinds) == (ELIMINATED, True)


@pytest.mark.parametrize(
    ("out", "enemies", "difficulty"), [(1, 4, None), (2, 3, 0), (2, 4, 1), (3, 1, 1), (3, 2, 2)]
)
def test_a_side_at_half_strength_tests_its_bottle(out, enemies, difficulty):
    table = lines(4, enemies).all_done()
    for unit in range(out):
        table.set(unit, status=KO)
    for step in table.tries(count=20):
        test = step.rolled("bottle")
        assert (test and test.attributes[1] - 2) == difficulty
        has_bottled = test is not None and test.margin < 0
        assert (step.ending == Method.BOTTLED, step.bravo_keys[Key.BOTTLED]) == (has_bottled, has_bottled)


def test_with_no_ordered_model_a_side_bottles_and_both_may():
    step = lines().set(0, status=KO).set(1, fear=2).set(2, status=KO).set(3, fear=2).all_done().do()
    assert (step.ending, step.tests, step.kinds.count("bottled"), step.vp) == (Method.BOTTLED, [], 2, [1, 1])


def test_a_wipeout_ends_the_battle_at_once():
    step = lines().set(2, status=KO).set(3, status=ELIMINATED).do()
    assert (step.phase, step.ending, step.winner, step.vp) == ("end", Method.WIPEOUT, 0, [2, 0])


@pytest.mark.parametrize(("turn", "dice"), [(5, 0), (6, 1), (8, 3)])
def test_from_the_trigger_turn_dice_may_end_the_battle(turn, dice):
    table = lines().all_done().world(turn=turn, ip=(2, 2))
    assert table.sense("END CHANCE") == 1 - 0.5**dice
    for step in table.tries(count=30):
        faces = [each["face"] for each in step.rolls]
        assert (len(faces), step.ending == Method.END_DICE) == (dice, min(faces, default=6) <= 3)
        assert step.ip == [0, 0]
    assert table.world(turn=10).do().ending == Method.TIME_LIMIT


def ended(table, **fields):
    return table.all_done().world(turn=10, **fields).do()


def test_more_vp_win_then_more_rp_then_the_last_initiative():
    step = ended(lines(3, 3).set(0, status=KO))
    assert (step.bravo_keys[Key.ELIMINATION], step.vp, step.winner) == (1, [0, 1], 1)
    assert [ended(lines(), rp=rp).vp for rp in ((1, 0), (3, 2), (1, 4), (4, 7))] == [
        [1, 0],
        [1, 0],
        [0, 2],
        [0, 1],
    ]
    assert ended(lines(), rp=(0, 1), vp=(1, 0)).winner == 1
    assert [ended(lines(), initiative=side).winner for side in (0, 1)] == [0, 1]
    assert ended(lines().set(2, fear=2).set(3, fear=2)).alpha_keys[Key.BOTTLED] == 1


def test_the_outnumbered_start_with_points():
    assert [lines(*counts).now.vp for counts in ((3, 4), (2, 3), (4, 2))] == [[0, 0], [1, 0], [0, 2]]


def test_crossing_the_midline_earns_an_rp_and_with_half_the_side_a_vp():
    table = Table([model(x, 19) for x in (5, 10, 15, 20)], [model(35, 38)])
    assert table.do("MOVE_TO 5, 20").rp == [0, 0]
    assert (table.do("MOVE_TO 5, 21").rp, table.now.vp[0]) == ([1, 0], 0)
    step = table.world(actor=1, ap=2).do("MOVE_TO 10, 21", unit=1)
    assert (step.rp, step.vp[0], step.alpha_keys[Key.AGGRESSION]) == ([1, 0], 1, 1)


def test_first_blood_is_a_wound_in_melee_or_a_fall_by_a_shot():
    for step in duel(own={"cca": 9}).tries("STRIKE"):
        assert (step.vp[0], step.rp[0]) == (step[1].wounds > 0, step[1].status > 0)
    for step in shot_at().tries("SHOOT"):
        assert (step.vp[0], step.rp[0]) == (step[1].wounds >= 3, step[1].status > 0)
    taken = duel(own={"cca": 9, "str": 9}).world(bravo_keys=(0, 0, 0, 0, 1, 0), anyone_fallen=True)
    assert (taken.do("STRIKE").vp[0], taken.now.rp[0]) == (0, 0)


def test_models_are_spaced_along_their_zones_and_moved_off_terrain():
    unplaced = [{"archetype": "Average", "count": 4}]
    step = Table(unplaced, unplaced, piece("Tree", 15, 2)).now
    assert [step.at(unit) for unit in (0, 2, 3, 4, 5)] == [(5, 2), (25, 2), (35, 2), (5, 38), (15, 38)]
    assert math.dist(step.at(1), (15, 2)) == pytest.approx(1.5, abs=0.1)


def test_a_model_with_no_room_on_the_field_stays_away_and_the_log_says_so():
    trees = [piece("Tree", x, y) for x in range(1, 41, 3) for y in range(1, 41, 3)]
    step = Table([model(2.5, 2.5), model(20, 20, siz=9)], [model(38.5, 38.5)], *trees).now
    assert (step[1].status, step.happenings[0]) == (ELIMINATED, ("absent", 1, -1, 0))


@pytest.mark.parametrize("fear", [0, 2])
def test_a_model_that_cannot_step_away_does_not_keep_disengaging(fear):
    table = duel(["Bow, Medium"], own={"mov": 0}, theirs={"for": 9}, programs=("AUTO", "HOLD"))
    table.set(0, fear=fear).set(1, fear=2).afresh()
    while not table.now[0].done:
        assert table.do().action != "disengage"
    assert table.now[0].wounds == 0
