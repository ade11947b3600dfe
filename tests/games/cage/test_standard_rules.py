"""Worked cases of each thing that the standard rules add to classic."""

import pytest

import simcore
from simcore.game import Outcome
from tests.games.cage.staging import (
    BLOCK,
    HIT,
    NO_BLOCK,
    OPEN,
    PLAIN_FORCE,
    RED_FIRST,
    Stage,
    event,
    kinds,
)
from tests.games.staging import values


def test_standard_is_the_default_and_lasts_an_hour():
    idle = simcore.compile_bot("GUARD")
    result = simcore.play([idle, idle])
    assert (result.winner, result.method, result.turns) == (None, "time_limit", 7500)
    assert result.turns * idle.game.frame_seconds == 3600
    assert result.replay.verdict == "Draw: time limit expired without knockout"


def test_a_lead_on_points_counts_only_once_a_strike_has_hit():
    untouched = Stage("GUARD", "L_JAB", max_turns=1).red(torso=100)
    untouched.turn()
    assert untouched.outcome == Outcome(None, "time_limit", 1)
    struck = Stage("GUARD", "L_JAB", max_turns=1, gap=0.5).red(torso=100)
    struck.rig(HIT).turn()
    assert struck.outcome == Outcome(1, "decision", 1)


def test_a_clinch_is_not_a_strike():
    stage = Stage("CLINCH", "GUARD", max_turns=1, gap=0.1)
    assert kinds(stage.rig(HIT).turn()) == ["red clinch"]
    assert stage.outcome == Outcome(None, "time_limit", 1)


def test_equal_scores_are_a_draw_even_after_hits():
    stage = Stage("GUARD", "GUARD", max_turns=1).world(any_hit=True)
    stage.turn()
    assert stage.outcome == Outcome(None, "time_limit", 1)


@pytest.mark.parametrize(("rules", "crush"), [("standard", 2 + 15496 % 5), ("classic", 2 + 1015568748 % 5)])
def test_standard_rolls_use_the_generators_high_bits(rules, crush):
    # Two steps on from this state comes 1015568748, which is 15496 in its high half.
    before_1 = (1 - 1013904223) * pow(1664525, -1, 2**32) % 2**32
    frame = Stage("CLINCH", "GUARD", rules, seed=before_1, gap=0.1).turn()
    assert (frame["dice"], event(frame, "clinch")["amount"]) == (1015568748, crush)


@pytest.mark.parametrize(("toss", "first"), [(0, "red"), (1, "blue")])
def test_tied_initiative_is_tossed_for(toss, first):
    frame = Stage("L_JAB", "L_JAB").rig((0, 3, [2]), (0, 3, [2]), (0, 1, [toss])).turn()
    assert kinds(frame)[0] == f"{first} too_far"


@pytest.mark.parametrize(("rules", "low", "high"), [("classic", 0.75, 0.75), ("standard", 0.46, 0.54)])
def test_how_often_red_strikes_first_from_equal_footing(rules, low, high):
    frames = [frame for seed in range(1, 9) for frame in Stage(OPEN, OPEN, rules, seed=seed).turns(240)]
    firsts = [kinds(frame)[0] for frame in frames if frame["red.command"] == OPEN]
    assert low <= firsts.count("red too_far") / len(firsts) <= high


def test_the_fence_can_stop_a_robot():
    stage = Stage("GUARD", "GUARD").blue(x=2.5, y=0, vx=0.5, shock=91)
    assert kinds(stage.turn()) == ["blue fence", "blue stoppage"]
    assert stage.outcome == Outcome(0, "knockout", 1)


def test_a_collision_can_stop_both():
    stage = Stage("ADVANCE", "ADVANCE", gap=0.2).red(shock=99).blue(shock=99)
    assert kinds(stage.turn()) == ["red collision", "red stoppage", "blue stoppage"]
    assert stage.outcome == Outcome(None, "double_stoppage", 1)


@pytest.mark.parametrize(("rules", "reading"), [("standard", 70), ("classic", 40)])
def test_processor_as_a_sensor_and_as_a_target(rules, reading):
    frame = Stage("L_JAB PROCESSOR", "GUARD", rules).blue(head=40, processor=70).turn()
    assert values(frame, "red", "sees.opp_processor", "sees.opp_cpu", "target") == (reading, 70, "HEAD")


@pytest.mark.parametrize(("rules", "passes"), [("classic", 3 + 3), ("standard", 7 + 3)])
def test_standard_adds_contact_passes_until_the_overlap_is_under_a_millimetre(rules, passes):
    # Against the fence, each pass halves the overlap. A turn has two steps.
    frame = Stage("GUARD", "GUARD", rules).red(x=2.66 - 0.68 + 0.08, y=0).blue(x=2.66, y=0).turn()
    assert 0.68 - frame["distance"] == pytest.approx(0.08 / 2**passes)


@pytest.mark.parametrize(("gap", "clinch"), [(0.05, False), (0.2, True)])
def test_the_ninth_locked_step_parts_the_robots(gap, clinch):
    frames = Stage("GUARD", "GUARD", gap=gap).world(clinch=clinch).turns(5)
    assert [kinds(frame) for frame in frames] == [[], [], [], [], ["red separation"]]
    parted = frames[-1]
    assert parted["distance"] == pytest.approx(0.98 + 2 * 0.06 * 0.72)  # The tenth step has followed.
    assert parted["red.x"] == -parted["blue.x"]
    assert not parted["clinch"]


def test_a_step_apart_restarts_the_count_of_locked_steps():
    stage = Stage("GUARD", "GUARD", gap=0.05)
    stage.turns(4)
    stage.blue(x=1).turn()
    assert [kinds(frame) for frame in stage.blue(x=0.365).turns(4)] == [[]] * 4


@pytest.mark.parametrize(("rules", "gap"), [("classic", 0.05), ("standard", 0.07)])
def test_robots_that_are_left_alone(rules, gap):
    assert Stage("GUARD", "GUARD", rules, gap=gap).turns(20)[-1]["gap"] == pytest.approx(gap)


def test_separation_keeps_both_inside_the_fence():
    stage = Stage("GUARD", "GUARD").red(x=1.95, y=0).blue(x=2.66, y=0).world(locked_steps=7)
    frame = stage.turn()
    assert kinds(frame) == ["red separation"]
    assert (frame["red.x"], frame["blue.x"]) == pytest.approx((1.95 - (0.98 - 0.71) / 2, 2.66))


FRESH = 100 // 10 + 90 // 15 - 7
"""What a fresh defender adds to its base against a hook."""


@pytest.mark.parametrize(
    ("target", "defender", "state", "clinch", "chance", "passed"),
    [
        ("HEAD", OPEN, {}, False, 24 + FRESH, 12),
        ("HEAD", "GUARD", {}, False, 54 + FRESH, 12),
        ("TORSO", OPEN, {}, False, 12 + FRESH, 16),
        ("TORSO", "GUARD", {}, False, 32 + FRESH, 16),
        ("HEAD", "GUARD", {}, True, 54 + FRESH - 8, 12),
        ("HEAD", "GUARD", {"heat": 48, "shock": 33}, False, 54 + FRESH - 4 - 3, 12),
        ("HEAD", "GUARD", {"stability": 41, "l_arm": 0, "r_arm": 44}, False, 54 + 5 + 2 - 7, 12),
        ("TORSO", OPEN, {"heat": 124, "shock": 63}, False, 5, 16),
    ],
)
def test_the_chance_to_block_and_the_force_that_passes(target, defender, state, clinch, chance, passed):
    def force(roll):
        stage = Stage(f"R_HOOK {target}", defender, gap=0.15).blue(**state).world(clinch=clinch)
        initiative = RED_FIRST if defender == OPEN else ()
        frame = stage.rig(*initiative, HIT, PLAIN_FORCE, (1, 100, [roll])).turn()
        return event(frame, "hit")["force"], frame["blue.blocking"]

    assert force(chance) == (passed, True)
    assert force(chance + 1) == (24, False)


@pytest.mark.parametrize(
    ("strike", "gap", "state", "blocked"),
    [
        ("L_JAB HEAD", 0.9, {}, True),
        ("ELBOW HEAD", 0.01, {}, True),
        ("L_JAB TORSO", 0.59, {}, True),
        ("L_JAB TORSO", 0.61, {}, False),
        ("KNEE", 0.051, {}, True),
        ("KNEE", 0.049, {}, False),
        ("KNEE L_LEG", 0.1, {}, False),
        ("KNEE R_ARM", 0.1, {}, False),
        ("KNEE R_ARM", 0.1, {"r_arm": 0}, True),
        ("THROW HEAD", 0.08, {}, False),
        ("ELBOW HEAD", 0.1, {"down": True}, False),
        ("ELBOW HEAD", 0.1, {"l_arm": 0, "r_arm": 0}, False),
    ],
)
def test_what_can_be_blocked(strike, gap, state, blocked):
    stage = Stage(strike, "GUARD", gap=gap).blue(**state).world(clinch=True)
    assert ("blue block" in kinds(stage.rig(HIT, PLAIN_FORCE, BLOCK).turn())) == blocked


@pytest.mark.parametrize(("roll", "head", "shield"), [(BLOCK, 98, 88), (NO_BLOCK, 91, 86)])
def test_a_block_and_a_guard_add_up(roll, head, shield):
    frame = Stage("R_HOOK", "GUARD", gap=0.2).rig(HIT, PLAIN_FORCE, roll).turn()
    assert values(frame, "blue", "head", "l_arm") == (head, shield)
