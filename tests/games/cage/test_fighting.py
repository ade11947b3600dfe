"""Worked cases of the rules that both rule sets share, and of classic's quirks."""

import pytest

from simcore.game import Outcome
from tests.games.cage.staging import (
    ANY_FORCE,
    HIT,
    MISS,
    NO_BLOCK,
    NO_SHOVE,
    OPEN,
    PLAIN_FORCE,
    RED_FIRST,
    Stage,
    event,
    kinds,
)
from tests.games.staging import values

both_rule_sets = pytest.mark.parametrize("rules", ["standard", "classic"])


def test_a_jab_to_an_open_head():
    frame = Stage("L_JAB", OPEN, "classic", gap=0.55).rig(*RED_FIRST, HIT, (-3, 6, [0, 1]), NO_SHOVE).turn()
    # Force is 10 + 1 + (97 - 80) ÷ 12, of which armour takes 12 ÷ 3.
    assert (event(frame, "hit")["force"], event(frame, "hit")["amount"]) == (12, 8)
    assert values(frame, "blue", "head", "processor", "shock") == (92, 94, 18)
    assert values(frame, "red", "stability", "heat") == (97, 3)


def test_a_guard_diverts_damage_into_the_sounder_arm():
    stage = Stage("R_HOOK", "GUARD", "classic", gap=0.24).blue(l_arm=50)
    frame = stage.rig((1, 100, [1]), (-3, 6, [2])).turn()
    # Force is 23 + 2 + 1: the head takes 26 * 55 ÷ 100 - 4, and the arm 26 ÷ 5.
    assert values(frame, "blue", "head", "l_arm", "r_arm") == (90, 50, 85)


@pytest.mark.parametrize(
    ("strike", "defender", "state", "chance"),
    [
        ("R_HOOK HEAD", "GUARD", {}, 64 + 6 - 16),
        ("R_HOOK L_ARM", "GUARD", {}, 64 + 6 - 8),
        ("R_HOOK HEAD", "GUARD", {"down": True}, 64 + 6 + 10),
        ("STOMP", "GUARD", {"down": True}, 55 + 3 - 2 + 24),
    ],
)
def test_the_chance_to_hit(strike, defender, state, chance):
    frame = Stage(strike, defender, gap=0.24).blue(**state).rig(MISS).turn()
    assert event(frame, "miss")["amount"] == chance


@both_rule_sets
def test_a_strike_at_a_lost_limb_lands_on_the_torso(rules):
    frame = Stage("L_JAB R_ARM", "GUARD", rules, gap=0.7).blue(r_arm=0).rig(HIT).turn()
    assert frame["red.target"] == event(frame, "hit")["part"] == "TORSO"
    assert frame["blue.r_arm"] == 0


@pytest.mark.parametrize(
    ("command", "gap", "reason"),
    [("L_JAB", 1, "too_far"), ("L_JAB", 0.1, "too_near"), ("THROW", 0.08, "no_clinch")],
)
def test_a_strike_that_cannot_land_is_paid_for_but_not_rolled(command, gap, reason):
    frame = Stage(command, "GUARD", seed=7, gap=gap).turn()
    assert kinds(frame) == [f"red {reason}"]
    assert frame["dice"] == 7
    assert frame["red.heat"] > 0


@pytest.mark.parametrize(
    ("chosen", "state", "command", "reason"),
    [
        ("L_JAB", {"down": True, "l_arm": 0, "heat": 170}, "STAND", ["red floored"]),
        ("L_JAB", {"l_arm": 0, "heat": 170}, "GUARD", ["red crippled"]),
        ("ADVANCE", {"r_leg": 0}, "GUARD", ["red crippled"]),
        ("L_JAB", {"heat": 134}, "GUARD", ["red overheated"]),
        ("L_JAB", {"heat": 133}, "L_JAB", ["red too_far"]),
        ("RESET", {"r_leg": 0}, "RESET", []),
        ("STAND", {"heat": 170}, "STAND", []),
        ("GUARD", {"down": True}, "GUARD", []),
    ],
)
def test_the_first_substitution_that_applies_is_made_and_explained(chosen, state, command, reason):
    frame = Stage(chosen, "GUARD").red(floor_timer=2, **state).turn()
    assert values(frame, "red", "chosen", "command") == (chosen, command)
    assert kinds(frame) == reason


def test_a_substituted_plan_line_is_used_up():
    frames = Stage("L_JAB\nR_CROSS", "GUARD").red(l_arm=0).turns(3)
    assert [frame["red.command"] for frame in frames] == ["GUARD", "R_CROSS", "GUARD"]


def test_a_throw_fells_and_the_victim_loses_a_turn_before_it_may_rise():
    stage = Stage("IF CLINCHED THEN THROW", "STAND", gap=0.05).world(clinch=True)
    thrown = stage.rig(HIT, ANY_FORCE, NO_SHOVE).turn()
    assert (thrown["blue.down"], thrown["clinch"]) == (True, False)
    assert kinds(stage.rig(HIT).turn()) == []
    assert kinds(stage.rig(MISS).turn()) == ["blue stays_down"]
    assert kinds(stage.rig(HIT).turn()) == ["blue rise"]


def test_an_attacker_felled_first_pays_nothing():
    frame = Stage("L_JAB", OPEN, gap=0.5).blue(stability=0).rig(*RED_FIRST, HIT).turn()
    assert values(frame, "blue", "down", "dropped", "heat") == (True, True, 0)


def test_stability_stays_above_a_lowered_cap_until_it_next_changes():
    stage = Stage("IF TURN = 1 THEN L_JAB L_LEG", "GUARD", gap=0.55).blue(l_leg=1)
    lamed, after = stage.rig(HIT, PLAIN_FORCE).turns(2)
    assert values(lamed, "blue", "stability", "cap", "shock") == (100 - 9 - 24, 62, 2 + 14)
    assert values(after, "blue", "sees.self_stability", "stability") == (67, 62)


@both_rule_sets
def test_an_arm_lost_earlier_in_the_turn_still_strikes(rules):
    stage = Stage("L_JAB R_ARM", "R_HOOK L_ARM", rules, gap=0.3).blue(r_arm=1)
    frame = stage.rig(*RED_FIRST, HIT, ANY_FORCE, (0, 38, range(39)), HIT).turn()
    assert kinds(frame) == ["red hit", "blue detach", "blue hit"]


def test_classic_shock_stops_nobody_until_a_hit_or_an_attempt_to_clinch():
    stage = Stage("GUARD\nL_JAB\nCLINCH", "GUARD", "classic").blue(x=2.5, y=0, vx=0.5, shock=99)
    assert values(stage.turn(), "blue", "shock", "stopped_by") == (99 - 3 + 12, None)
    assert values(stage.turn(), "blue", "shock", "stopped_by") == (105, None)
    assert kinds(stage.turn()) == ["red too_far", "blue stoppage"]
    assert stage.outcome == Outcome(0, "knockout", 3)


@both_rule_sets
@pytest.mark.parametrize(
    ("state", "method"),
    [
        ({"processor": 0, "torso": 0, "shock": 120}, "processor_kill"),
        ({"head": 0, "torso": 0, "shock": 120}, "processor_kill"),
        ({"torso": 0, "shock": 120}, "technical_knockout"),
        ({"shock": 120}, "knockout"),
        ({}, "mobility_kill"),
    ],
)
def test_a_stoppage_is_named_for_the_gravest_cause(rules, state, method):
    stage = Stage("GUARD", "L_JAB R_LEG", rules, gap=0.5).red(l_leg=0, r_leg=1, **state)
    assert stage.rig(HIT).turn()["red.stopped_by"] == method
    assert stage.outcome == Outcome(1, method, 1)


def test_robots_still_move_after_a_stoppage():
    stage = Stage("R_CROSS", "GUARD", gap=0.5).blue(head=1)
    assert stage.rig(HIT, ANY_FORCE, NO_BLOCK).turn()["blue.x"] > (0.68 + 0.5) / 2
    assert stage.outcome == Outcome(0, "processor_kill", 1)


def test_the_score():
    stage = Stage("GUARD", "GUARD").red(head=50, l_arm=-9, processor=70, shock=31, heat=29, down=True)
    assert stage.red(stability=40).turn()["red.score"] == 520 + 2 * 70 + 45 - 30 - 21 // 2 - 45


@pytest.mark.parametrize(("blue", "outcome"), [("GUARD", (None, "time_limit")), ("THROW", (0, "decision"))])
def test_classic_goes_to_the_scores_after_240_turns(blue, outcome):
    stage = Stage("GUARD", blue, "classic")
    assert len(stage.turns(300)) == 240
    assert stage.outcome == Outcome(*outcome, 240)


def test_seed_0_plays_as_seed_1():
    assert Stage("GUARD", "GUARD", seed=0).turn()["dice"] == 1
