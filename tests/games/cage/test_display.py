"""Worked cases of the crowd and the pose."""

import math

import pytest

import simcore
from simcore.games.cage.pose import in_cage, pose
from simcore.games.cage.state import Part
from tests.games.cage.plain_readings import CROWD
from tests.games.cage.staging import BLOCK, HIT, NO_BLOCK, NO_SHOVE, OPEN, PLAIN_FORCE, RED_FIRST, Stage

FIRST_TURN = "IF TURN = 1 THEN {}".format


def crowd(frame):
    return pytest.approx([frame[f"crowd_{level}"] for level in CROWD])


def points(frame, part, unit=0):
    """From a part's root to its end."""
    capsules = [capsule for capsule in pose(frame, unit) if capsule.part is part]
    return [pytest.approx(point) for point in (capsules[0].a, *(capsule.b for capsule in capsules))]


def start():
    return simcore.play(["headhunter", "headhunter"], max_turns=1).replay.frame(0)


def test_the_crowd_starts_at_rest():
    assert crowd(start()) == [0.15, 0, 0, 0, 0]
    assert start()["chant_side"] == -1


def test_a_heavy_hit_rouses_the_crowd_and_it_settles():
    stage = Stage("GUARD", FIRST_TURN("R_HOOK"), gap=0.2).rig(HIT, (-3, 6, [6]), NO_BLOCK, NO_SHOVE)
    hit, *later = stage.turns(5)
    assert crowd(hit) == [0.15 + 30 / 300, 30 / 200, 0.05, 0.10, 0.10]
    assert crowd(later[0]) == [0.15 + 0.1 * 0.96, 0.15 * 0.70, 0.05 * 0.60, 0.10 * 0.50, 0.10 * 0.80]
    assert [frame["chant_side"] for frame in (hit, *later)] == [1, 1, 1, 1, -1]


def test_a_block_is_clapped():
    frame = Stage("R_HOOK", "GUARD", gap=0.2).rig(HIT, PLAIN_FORCE, BLOCK).turn()
    assert crowd(frame) == [0.15 + 0.01 + 12 / 300, 12 / 200, 0.10 + 0.05, 0, 0]


def test_the_crowd_has_its_limit():
    stage = Stage("L_JAB R_LEG", "GUARD", gap=0.5).blue(l_leg=0, r_leg=1, stability=0)
    frame = stage.rig(HIT, PLAIN_FORCE).turn()
    assert crowd(frame) == [1, 1, 1, 1, 0.20 + 0.30]
    assert frame["chant_side"] == 0


def test_robots_start_facing_along_the_cage_and_then_face_each_other():
    assert (start()["red.facing"], start()["blue.facing"]) == (0, math.pi)
    frame = Stage("GUARD", "GUARD").red(x=0, y=-1).blue(x=0, y=1).turn()
    assert (frame["red.facing"], frame["blue.facing"]) == (math.pi / 2, -math.pi / 2)


def test_the_standing_pose():
    frame = start()
    assert [capsule.radius for capsule in pose(frame, 0)] == [0.15, 0.21, *[0.06] * 4, *[0.07] * 4]
    assert points(frame, Part.HEAD) == [(0.03, 0, 2.20), (0.03, 0, 2.30)]
    assert points(frame, Part.TORSO) == [(0, 0, 1.25), (0, 0, 1.90)]
    assert points(frame, Part.L_ARM) == [(0, 0.24, 1.92), (0.18, 0.26, 1.60), (0.32, 0.16, 1.95)]
    assert points(frame, Part.R_LEG) == [(0, -0.14, 1.20), (0.08, -0.15, 0.65), (0, -0.16, 0.07)]


def test_guarding_and_blocking_raise_both_hands():
    guarding = Stage("GUARD", "GUARD").turn()
    assert points(guarding, Part.L_ARM)[-1] == (0.24, 0.09, 2.20)
    assert points(guarding, Part.R_ARM)[-1] == (0.24, -0.09, 2.20)
    blocking = Stage("L_JAB", "STRAFE_L", gap=0.5).rig(HIT, PLAIN_FORCE, BLOCK).turn()
    assert points(blocking, Part.R_ARM, unit=1)[-1] == (0.24, -0.09, 2.20)


@pytest.mark.parametrize(
    ("command", "own", "down", "limbs", "end"),
    [
        ("L_JAB", {}, False, [Part.L_ARM], (0.47 + 0.95, 0, 2.25)),
        ("R_HOOK TORSO", {}, False, [Part.R_ARM], (0.47 + 0.48, 0, 1.60)),
        ("ELBOW L_ARM", {}, False, [Part.R_ARM], (0.47 + 0.28, 0, 1.60)),
        ("ELBOW", {"r_arm": 0}, False, [Part.L_ARM], (0.47 + 0.28, 0, 2.25)),
        ("LOW_KICK", {}, False, [Part.R_LEG], (0.47 + 0.78, 0, 0.65)),
        ("STOMP", {"r_leg": 0}, True, [Part.L_LEG], (0.47 + 0.28, 0, 0.25)),
        ("CLINCH", {}, False, [Part.L_ARM, Part.R_ARM], (0.47 + 0.18, 0, 1.60)),
    ],
)
def test_an_attack_reaches_out_with_the_limb_that_it_needs(command, own, down, limbs, end):
    frame = Stage(command, "GUARD").red(**own).blue(down=down).turn()
    moved = set(pose(frame, 0)) - set(pose(start(), 0))
    assert sorted({capsule.part for capsule in moved}) == limbs
    for limb in limbs:
        root, joint, tip = points(frame, limb)
        assert tip == end
        assert joint == tuple((a + b) / 2 for a, b in zip(root.expected, end, strict=True))


def test_an_attack_reaches_no_farther_than_the_opponent():
    frame = Stage("L_JAB", "GUARD", gap=0.1).turn()
    assert points(frame, Part.L_ARM)[-1] == (0.47 + 0.1 - 0.03, 0, 2.25)


def test_an_attack_that_never_came_is_not_shown():
    frame = Stage("L_JAB L_ARM", OPEN, gap=0.5).blue(shock=120).rig(*RED_FIRST, HIT).turn()
    assert pose(frame, 1) == pose(start(), 1)


def test_a_fallen_robot_lies_on_its_back_without_its_lost_limbs():
    frame = Stage("STAND", "GUARD").red(down=True, floor_timer=2, l_arm=0).turn()
    assert points(frame, Part.HEAD) == [(-0.50, 0, 0.235), (-0.55, 0, 0.235)]
    assert points(frame, Part.L_LEG)[-1] == (0.565, 0.16, 0.22)
    assert {capsule.part for capsule in pose(frame, 0)} == set(Part) - {Part.L_ARM}


def test_a_pose_is_turned_and_placed():
    forearm = in_cage(pose(start(), 0), 1, 2, math.pi / 2)[3]
    assert forearm.b == pytest.approx((1 - 0.16, 2 + 0.32, 1.95))
