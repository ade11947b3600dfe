"""The dice: their exact chances, and that the rolls agree with them."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.games.tactics.staging import LIGHT, duel

SUCCESSES = {"m": (0, 0, 0, 1, 1, 1), "b": (0, 0, 0, 1, 1, 2), "w": (0, 0, 0, 1, 1, 3)}
CARRIES_FROM = {"m": 6, "b": 6, "w": 4}


def custom(accuracy="0", damage="2+2m", impact=0, cca=2, defender=("Stick",)):
    weapon = {"accuracy": accuracy, "damage": damage, "impact": impact}
    return duel(["Custom"], defender, own={"cca": cca}, weapon=weapon)


@pytest.mark.parametrize(
    ("cca", "accuracy", "chance"),
    [
        (2, "0", "91/144"),
        (3, "0", "1091/1296"),
        (1, "0", "53/144"),
        (2, "+1m", "955/1296"),
        (2, "+1b", "2939/3888"),
        (2, "+1w", "2963/3888"),
        (2, "-1m", "1/2"),
        (2, "-1b-1m", "919/2592"),
    ],
)
def test_a_test_passes_with_its_exact_chance(cca, accuracy, chance):
    table = custom(accuracy, "9", cca=cca)  # Every such hit wounds.
    assert table.sense("ODDS") == pytest.approx(float(Fraction(chance)), abs=1e-14)


@pytest.mark.parametrize(
    ("table", "chance"),
    [
        (custom, "10822441/20155392"),
        # The die of accuracy cancels the armour's Deflect, and one point of it is left after Impact.
        (lambda: custom("+1m", impact=1, defender=("Stick", LIGHT)), "5784977/20155392"),
    ],
)
def test_a_whole_attack_wounds_with_its_exact_chance(table, chance):
    exact = float(Fraction(chance))
    assert table().sense("ODDS") == pytest.approx(exact, abs=1e-14)
    wounded = sum("wound" in step.kinds for step in table().tries("STRIKE", 2500))
    assert wounded / 2500 == pytest.approx(exact, abs=0.03)


def test_each_face_scores_by_its_kind_and_all_faces_are_as_likely():
    faces = Counter()
    for step in custom("+2m+1w-1b").tries("STRIKE", 400):
        test = step.rolled("melee_hit")
        assert [each[:2] for each in test.dice] == [(0, die) for die in "mmbbw"] + [(1, "b")] * 3
        own, theirs = (
            sum(SUCCESSES[die][face - 1] for party, die, face in test.dice if party == side)
            for side in (0, 1)
        )
        assert (test.score, test.margin) == (2 + own, own - theirs)
        assert ("hit" in step.kinds) == (own >= theirs) != ("miss" in step.kinds)
        faces.update(face for *_, face in test.dice)
    assert all(faces[face] / faces.total() == pytest.approx(1 / 6, abs=0.025) for face in range(1, 7))


def test_extra_dice_of_a_kind_cancel_but_the_first_two_stay():
    test = custom("+1m-2b", defender=("Stick", LIGHT)).once("STRIKE").rolled("melee_hit")
    assert Counter(each[:2] for each in test.dice) == {(0, "b"): 2, (1, "b"): 4}


def test_the_attackers_dice_carry_over_into_damage_and_cancel_there():
    for step in custom("+1m+1w", "2-1m").where("STRIKE", lambda step: "hit" in step.kinds, 200):
        hit = step.rolled("melee_hit").dice
        carried = Counter(die for party, die, face in hit if party == 0 and face >= CARRIES_FROM[die])
        expected = {
            (0, "b"): 2 + carried["b"],
            (0, "w"): carried["w"],
            (1, "b"): 2,
            (1, "m"): 1 - carried["m"],
        }
        assert Counter(each[:2] for each in step.rolled("damage").dice) == Counter(expected)
