"""The data files, and forces that are drawn or written."""

import math
import shutil
from collections import Counter

import numpy as np
import pytest

from simcore import RingsideError
from simcore.games.tactics.battle import armoury
from simcore.games.tactics.battle.dealing import soldiers_for
from simcore.games.tactics.battle.forces import bp_of
from simcore.games.tactics.battle.scenarios import battle_of
from simcore.games.tactics.battle.sizes import SCALES
from simcore.games.tactics.names import Trait
from simcore.games.tactics.state import PROFILE
from simcore.scenario import Scenario


def battle(text):
    return battle_of(Scenario("mine.toml", text))


def profile(model, more=""):
    (fighter,) = battle(f"[alpha]\nmodels = [{{ {model} }}]\n{more}").written[0]
    return np.frombuffer(fighter.profile, PROFILE)[0]


def traits(record):
    return {Trait(place).name: int(count) for place, count in enumerate(record["traits"]) if count}


def numbers(weapon):
    return weapon["range"], weapon["impact"], weapon["damage"], weapon["damage_dice"].tolist()


@pytest.mark.parametrize(
    ("name", "attributes", "bp", "threat"),
    [
        ("Untrained", "012211223", 7, 0),
        ("Militia", "122221223", 20, 0),
        ("Average", "222222223", 30, 0),
        ("Veteran", "333232223", 61, 3),
        ("Veteran, Wise", "333232223", 72, 3),
        ("Elite", "333333333", 129, 4),
    ],
)
def test_archetypes(name, attributes, bp, threat):
    record = profile(f'archetype = "{name}", items = ["Improvised Melee"]')
    assert ("".join(map(str, record["attributes"])), record["bp"], record["threat"]) == (
        attributes,
        bp,
        threat,
    )


@pytest.mark.parametrize(
    ("name", "slot", "expected", "own", "bp"),
    [
        ("Daggers", "melee", (0, 1, 2, [0, 0, 0]), {"STUB": 1}, 6),
        ("mace", "melee", (0, 1, 2, [0, 1, 0]), {"STUN": 1, "HAFTED": 1}, 9),
        ("AXE", "melee", (0, 1, 2, [0, 0, 1]), {"CLEAVE": 1, "HAFTED": 1}, 15),
        ("broad sword", "melee", (0, 1, 2, [2, 0, 0]), {"CLEAVE": 1, "PARRY": 1}, 17),
        ("Spear, Medium", "melee", (0, 2, 2, [2, 0, 0]), {"REACH": 1, "CHARGE": 1, "PERIMETER": 1}, 30),
        ("bow", "ranged", (6, 2, 2, [1, 0, 0]), {"RELOAD": 1}, 7),
        ("crossbow", "ranged", (10, 3, 3, [0, 1, 0]), {"RELOAD": 2, "IMPALE": 1, "LADEN": 1}, 10),
        ("rifle", "ranged", (12, 3, 4, [0, 0, 0]), {"LOUD": 1}, 20),
    ],
)
def test_weapons(name, slot, expected, own, bp):
    record = profile(f'archetype = "Average", items = ["{name}"]')
    assert (numbers(record[slot]), traits(record[slot]), record["bp"]) == (expected, own, 30 + bp)


def test_a_model_with_no_melee_weapon_improvises_or_is_unarmed():
    bare, archer = profile('archetype = "Elite"'), profile('archetype = "Elite", items = ["bow"]')
    assert (bare["bp"], bare["ranged"]["range"], numbers(bare["melee"])) == (126, 0, (0, 0, 3, [-1, 0, 0]))
    assert bare["melee"]["accuracy_dice"].tolist() == [-1, 0, 0]
    assert traits(bare["melee"]) == {"STUB": 1, "NATURAL": 1}
    assert (numbers(archer["melee"]), traits(archer["melee"])) == ((0, 0, 3, [0, 0, 0]), {"STUB": 1})


def test_armour_and_its_traits_add_up():
    record = profile(
        'archetype = "Veteran", items = ["heavy armour", "shield", "gear", "helmet", "crossbow"]'
    )
    assert (record["armour"], record["armour_concentrated"], record["bp"]) == (
        7,
        3,
        61 + 15 + 10 + 5 + 3 + 10,
    )
    assert traits(record) == {"GRIT": 1, "DEFLECT": 3, "LADEN": 5, "LUMBERING": 1, "PROTECTIVE": 1}


def test_a_written_model_may_differ_from_its_archetype():
    record = profile(
        'archetype = "Militia", items = ["bow"], species = "Gorblun", STR = 5, cca = 0, at = [3, 4]'
    )
    assert record["attributes"].tolist() == [0, 2, 2, 2, 2, 5, 2, 2, 2]
    assert (record["radius"], record["start_x"], record["start_y"], record["ranged"]["range"]) == (
        0.4,
        3,
        4,
        9,
    )
    assert math.isnan(profile('archetype = "Militia"')["start_x"])


def test_a_scenarios_own_item_takes_the_place_of_a_stock_one():
    own = '[[weapons]]\nname = "axe"\ndamage = "str − 1 + 2W"\nbp = 1\ntraits = ["reach", "Reach"]'
    record = profile('archetype = "Average", items = ["Axe"]', own)
    assert (numbers(record["melee"]), traits(record["melee"])) == ((0, 0, 1, [0, 0, 2]), {"REACH": 2})


@pytest.mark.parametrize("size", SCALES)
def test_drawn_forces_fit_their_size_and_each_other(size):
    drawn, scale = battle(f'size = "{size}"'), SCALES[size]
    for seed in range(60):
        alpha, bravo = forces = drawn.forces(seed)
        assert len(alpha) == len(bravo) == scale.models
        assert all(scale.least_bp <= bp_of(force) <= scale.most_bp for force in forces)
        assert abs(bp_of(alpha) - bp_of(bravo)) <= 25


def test_the_draw_goes_by_the_weights():
    recruits, chance = battle("").recruits, np.random.default_rng(1).random
    drawn = recruits.draw(9000, 0, 10**9, chance)
    counts = Counter(each.archetype.name for each in drawn)
    assert {name: round(count / 1000) for name, count in counts.items()} == {
        "Militia": 2,
        "Average": 3,
        "Veteran": 3,
        "Elite": 1,
    }
    kits = Counter(tuple(item.name for item in each.items.values()) for each in drawn)
    assert len(kits) == 8 and all(1000 < count < 1250 for count in kits.values())


def test_a_seed_draws_the_same_force_for_good():
    drawn = [(each.archetype, each.bp) for each in soldiers_for(battle(""), 42)[:3]]
    assert drawn == [("Elite", 167), ("Militia", 41), ("Militia", 50)]


def test_drawing_ends_where_no_force_can_fit():
    giants = "".join(f'[[archetypes]]\nname = "{n}"\nbp = 400\nweight = 1\n' for n in ("Militia", "Average"))
    alpha, bravo = battle(
        f'size = "VERY_SMALL"\n{giants}[[kits]]\nitems = ["spear", "heavy", "rifle", "shield"]'
    ).forces(0)
    assert bp_of(alpha) == bp_of(bravo) == 3 * (61 + 75)


def test_a_drawn_side_matches_a_written_one():
    lopsided = battle('[bravo]\nmodels = [{ archetype = "Elite", items = ["sword"], count = 2 }]')
    assert lopsided.counts == (4, 2)
    assert all(abs(bp_of(lopsided.forces(seed)[0]) - 292) <= 25 for seed in range(20))


def test_a_mirror_gives_both_one_force_and_opposite_starts():
    alpha, bravo = battle("mirror = true").forces(5)
    assert alpha == bravo
    alpha, bravo = battle('mirror = true\nalpha.models = [{ archetype = "Elite", at = [3, 1] }]').forces(5)
    assert (alpha[0].bp, alpha[0].at, bravo[0].bp, bravo[0].at) == (126, (3, 1), 126, (21, 23))


def test_a_mistake_in_a_data_file_names_it(tmp_path, monkeypatch):
    folder = shutil.copytree(armoury.FOLDER, tmp_path / "data")
    weapons = folder / "weapons.toml"
    weapons.write_text(weapons.read_text(encoding="utf-8").replace("STR+1w", "STR+5w"), encoding="utf-8")
    monkeypatch.setattr(armoury, "FOLDER", folder)
    with pytest.raises(RingsideError, match=r"weapons.toml: error: weapons\[4\].damage: .* at most 4 dice"):
        armoury.stock.__wrapped__()
