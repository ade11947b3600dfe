"""Attacks and what they do, the other actions, and reactions."""

import pytest

from tests.games.tactics.staging import (
    BOW,
    CROSSBOW,
    ELIMINATED,
    HELMET,
    IN_PLAY,
    KO,
    LIGHT,
    MACE,
    MEDIUM,
    RIFLE,
    SWORD,
    Table,
    duel,
    model,
    piece,
)

SURE = {"cca": 9, "rca": 9}
HARMLESS = {"for": 9}
SHRUB_BY_THE_FIRST, WALL = piece("Shrub", 11, 10), piece("Medium Wall", 14, 10)
CORNER = piece("Short Wall", 10.8, 7.7)


def test_wounds_are_the_cascades_past_the_armour_and_knock_out_at_siz():
    seen = set()
    for step in duel([RIFLE], [MEDIUM], 8, own=SURE).set(1, wounds=1, fear_tested=True).tries("SNIPE", 200):
        margin = step.rolled("damage").margin
        wounds = 1 + (max(1, margin) if margin >= 0 else 0)
        status = IN_PLAY if wounds < 3 else KO if wounds < 6 else ELIMINATED
        assert (step[1].wounds, step[1].status, step[0].dealt) == (wounds, status, wounds - 1)
        seen.add(status)
    assert seen == {IN_PLAY, KO, ELIMINATED}
    for step in duel(["Stick"], [MEDIUM], own=SURE | {"str": 6}).tries("STRIKE"):
        assert step[1].wounds == max(0, step.rolled("damage").margin - 4)


def test_a_model_that_is_knocked_out_loses_its_tokens_and_engages_nobody():
    table = Table([model(10, 10, cca=9, str=3)], [model(11.25, 10), model(30, 30)])
    table.set(1, wounds=2, fear=1, delay=1, commitment=3)
    fallen = table.where("STRIKE", lambda step: step[1].status == KO)[0][1]
    assert (fallen.fear, fallen.delay, fallen.commitment) == (0, 0, 0)
    assert table.set(1, status=KO).sense("ENGAGED") == 0
    assert table.once("STRIKE").refusal == "no target"
    step = table.once("STRIKE DOWNED")
    assert (step[1].status, step.tests, step.ap) == (ELIMINATED, [], 1)


def test_cleave_eliminates_what_it_would_knock_out():
    steps = duel([SWORD], own=SURE).set(1, wounds=2).where("STRIKE", lambda step: 3 <= step[1].wounds < 6)
    assert {step[1].status for step in steps} == {ELIMINATED}


@pytest.mark.parametrize("worn", [[MEDIUM], [MEDIUM, HELMET]])
def test_stun_gives_delay_by_the_score_and_a_helmet_takes_one_off(worn):
    seen = set()
    for step in duel([MACE], worn, own=SURE, theirs={"siz": 4, "for": 3}).tries("STRIKE", 300):
        test = step.rolled("damage")
        excess = test.score + 1 - 4
        tokens = 1 + excess // 3 if test.margin >= -1 and excess >= 0 else 0
        assert step[1].status != IN_PLAY or step[1].delay == min(2, max(0, tokens - (HELMET in worn)))
        seen.add(tokens)
    assert seen >= {0, 1, 2}


def test_a_third_delay_is_a_wound_and_a_waiting_model_loses_its_wait_instead():
    table = duel(theirs=HARMLESS).world(attacks=1)
    step = table.set(0, delay=2, fear_tested=True).once("STRIKE")
    assert (step[0].delay, step[0].wounds) == (2, 1)
    step = table.set(0, delay=0, waiting=True).once("STRIKE")
    assert (step[0].delay, step[0].waiting) == (0, False)


def test_each_attack_after_the_first_delays_unless_unarmed():
    armed, unarmed = duel(theirs=HARMLESS), duel([LIGHT], theirs=HARMLESS)
    assert [armed.do("STRIKE")[0].delay for _ in range(2)] == [0, 1]
    assert [unarmed.do("STRIKE")[0].delay for _ in range(2)] == [0, 0]


def test_defending_costs_a_delay():
    step = duel(theirs=HARMLESS).set(1, wounds=2).once("STRIKE")
    assert (step[1].delay, step[1].defended) == (1, True)


@pytest.mark.parametrize(("weapon", "steps"), [(RIFLE, 0), (BOW, 1), (CROSSBOW, 2)])
def test_a_weapon_starts_loaded_and_needs_its_reloads(weapon, steps):
    table = duel([weapon], (), 8, theirs=HARMLESS)
    assert (table.once("RELOAD").refusal, table.do("SHOOT").ap) == ("already loaded", 1)
    for _ in range(steps):
        assert table.world(ap=2).once("SHOOT").refusal == "not loaded"
        assert table.do("RELOAD").ap == 1
    assert table.once("SHOOT").refusal is None


def test_a_shot_needs_a_weapon_freedom_sight_and_range():
    night = {"lighting": "Night, Clear"}
    assert duel(apart=8).once("SHOOT").refusal == "no ranged weapon"
    assert duel([RIFLE]).once("SHOOT").refusal == "engaged"
    assert duel([RIFLE], (), 8).set(1, hidden=True).once("SHOOT").refusal == "no target"
    blocked = duel([RIFLE], (), 8, WALL).once("SHOOT")
    assert (blocked.refusal, blocked.sights[0]["cover"], blocked.ap) == ("no target", "blocking", 2)
    assert [duel([RIFLE], (), apart, **night).sense("CAN", "SHOOT") for apart in (16, 16.1)] == [1, 0]
    skilled = [duel([RIFLE], (), apart, own={"archetype": "Marksman"}, **night) for apart in (20, 20.1)]
    assert [table.sense("CAN", "SHOOT") for table in skilled] == [1, 0]


def test_a_shooter_that_leans_can_be_shot_there_until_the_next_action_against_it():
    table = Table([model(10, 10, RIFLE, mov=4, **HARMLESS)], [model(20, 10, RIFLE, **HARMLESS)], CORNER)
    assert table.sense("SEES", unit=1) == 0
    assert table.do("SHOOT")[0].leaning and table.do("HOLD")[0].leaning
    step = table.do("SHOOT", unit=1)
    assert (step.rolled("ranged_hit").own, step[0].leaning) == ({"leaning": "-1b"}, False)
    assert table.do("SHOOT", unit=1).refusal == "no target"


def test_hiding_needs_cover_and_is_free_when_unseen():
    assert duel(apart=8).once("HIDE").refusal == "in the open"
    for screen, ap in ((SHRUB_BY_THE_FIRST, 1), (WALL, 2)):
        step = duel((), (), 8, screen).once("HIDE")
        assert (step[0].hidden, step.ap) == (True, ap)


def test_a_rifle_reveals_and_a_bow_does_not():
    for weapon, stays in ((RIFLE, False), (BOW, True)):
        table = duel([weapon], (), 8, SHRUB_BY_THE_FIRST).set(0, hidden=True)
        assert table.once("SHOOT")[0].hidden == stays


def test_the_hidden_are_revealed_in_the_open_within_three_times_visibility_or_in_melee():
    def stays_hidden(apart, *pieces, **watcher):
        table = duel((), (), apart, *pieces, lighting="Night, Clear").set(0, hidden=True).set(1, **watcher)
        return table.once("PUSH")[0].hidden

    assert [stays_hidden(12), stays_hidden(12.1), stays_hidden(28, waiting=True)] == [False, True, False]
    assert [stays_hidden(apart, piece("Shrub", 10, 10)) for apart in (3, 1.25)] == [True, False]


def test_a_detect_is_free_once_and_reveals_on_a_pass():
    table = duel((), (), 8, piece("Shrub", 17, 10))
    assert table.once("DETECT").refusal == "no target"
    steps = table.set(1, hidden=True).tries("DETECT")
    assert {(step.rolled("detect").margin >= 0, step[1].hidden, step.ap) for step in steps} == {
        (True, False, 2),
        (False, True, 2),
    }
    assert table.world(detects=1).once("DETECT").ap == 1
    assert duel((), (), 8, WALL).set(1, hidden=True).once("DETECT").refusal == "no target"


def test_pushing_trades_a_delay_for_an_ap_once():
    table = duel()
    step = table.do("PUSH")
    assert (step.ap, step[0].delay) == (3, 1)
    assert table.set(0, delay=0).once("PUSH").refusal == "already pushed"
    assert duel().set(0, delay=1).once("PUSH").refusal == "distracted"


def test_a_rally_removes_a_fear_for_each_cascade_once_a_turn():
    def pair(y=13):
        return Table([model(10, 10), model(10, y, pow=4)], [model(30, 10)]).set(0, fear=1).set(1, fear=3)

    for step in pair().tries("RALLY"):
        margin = step.rolled("rally").margin
        assert (step.target, step.ap, step[1].fear) == (
            1,
            1,
            max(0, 3 - (max(1, margin) if margin >= 0 else 0)),
        )
    assert pair(15).once("RALLY").target == pair().set(1, rallied=True).once("RALLY").target == 0
    assert duel(apart=9).once("RALLY").refusal == "no target"


def test_a_revive_stands_a_model_up_and_then_removes_delay_and_wounds():
    def pair(y=11.25, x=30):
        table = Table([model(10, 10), model(10, y, **{"for": 5})], [model(x, 11.9)])
        return table.set(1, status=KO, wounds=4)

    by_cascades = {
        0: (KO, 0, 4),
        1: (IN_PLAY, 2, 1),
        2: (IN_PLAY, 1, 1),
        3: (IN_PLAY, 0, 1),
        4: (IN_PLAY, 0, 1),
    }
    seen = set()
    for step in pair().tries("REVIVE", 300):
        margin = step.rolled("revive").margin
        cascades = max(1, margin) if margin >= 0 else 0
        assert (step[1].status, step[1].delay, step[1].wounds) == by_cascades.get(cascades, (IN_PLAY, 0, 0))
        assert step[1].done == (cascades > 0)
        seen.add(cascades)
    assert seen >= {0, 1, 2, 3, 4, 5}
    for refused in (pair(11.6), pair().set(1, revived=True), pair(x=11.2)):
        assert refused.once("REVIVE").refusal == "no target"


def test_waiting_costs_two_ap_and_is_not_for_the_outnumbered():
    step = duel().once("WAIT")
    assert (step[0].waiting, step.ap) == (True, 0)
    assert Table([model(10, 10)], [model(11.25, 10), model(10, 11.25)]).once("WAIT").refusal == "outnumbered"


def test_a_wait_is_kept_for_nothing_when_free_and_else_for_an_ap():
    for apart, ap in ((9, 2), (1.25, 1)):
        step = duel(apart=apart).set(0, waiting=True).afresh().do()
        assert (step[0].waiting, step.ap) == (True, ap)
    assert not duel().set(0, waiting=True, delay=2).afresh().do()[0].waiting


def watched(apart, *items, own=None, **theirs):
    return duel([BOW], items, apart, own=HARMLESS | (own or {}), theirs=theirs).set(
        1, waiting=True, done=True
    )


def test_a_move_is_interrupted_at_the_first_half_step_in_range_and_goes_on():
    step = watched(13.8, BOW, ref=0).once("ADVANCE")
    assert (step.kinds[:2], step.sights[0]["to_x"], step[0].x) == (["move", "react"], 12, 14)
    assert (step[1].waiting, step[1].reload, step[1].delay) == (False, 1, 0)
    assert "react" not in watched(17, BOW).once("ADVANCE").kinds
    assert watched(9, BOW).set(1, reactions=1).once("ADVANCE")[1].delay == 1


def test_a_mover_that_is_put_out_stays_where_it_fell():
    table = Table([model(10, 10), model(1, 1)], [model(23.8, 10, BOW, rca=9, str=2)]).set(2, waiting=True)
    for step in table.set(0, wounds=2).where("ADVANCE", lambda step: step[0].status):
        assert (step[0].x, step.waypoints[-1]["x"], step[0].done) == (12, 12, True)


@pytest.mark.parametrize(
    ("order", "table", "reacts"),
    [
        ("ADVANCE", lambda: watched(4, own={"mov": 2}, ref=2), True),
        ("ADVANCE", lambda: watched(4, own={"mov": 3}, ref=2), False),
        ("SHOOT", lambda: watched(8, RIFLE, own={"ref": 3}, ref=2), True),
        ("SHOOT", lambda: watched(8, RIFLE, own={"ref": 4}, ref=2), False),
        ("PUSH", lambda: watched(8, RIFLE), False),
        ("SHOOT", lambda: watched(8, BOW).set(1, reload=1), False),
    ],
)
def test_who_may_react(order, table, reacts):
    step = table().once(order)
    assert ("react" in step.kinds) == reacts
    assert not reacts or step.tests[0]["unit"] == 1


def test_only_the_quickest_reacts():
    table = Table([model(10, 10, **HARMLESS)], [model(18, y, RIFLE, ref=ref) for y, ref in ((5, 2), (15, 3))])
    step = table.set(1, waiting=True).set(2, waiting=True).once("ADVANCE")
    assert [each.unit for each in step.happenings if each.kind == "react"] == [2]
    assert step[1].waiting


def test_a_hidden_model_is_revealed_by_what_it_passes_through():
    walls = [piece("Medium Wall", 12, y) for y in (5.9, 17.1)]
    table = Table([model(10.5, 8.5, mov=4)], [model(25, 11.5)], *walls).set(0, hidden=True)
    step = table.do("MOVE_TO 10.5, 14.5")
    assert (step.at(0), table.sense("EXPOSURE"), step[0].hidden) == ((10.5, 14.5), 0, False)
