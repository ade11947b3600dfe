"""Each modifier and each trait that gives dice: where it applies, and where it just does not."""

import pytest

from tests.games.tactics.staging import (
    AXE,
    BOW,
    CROSSBOW,
    DAGGERS,
    HEAVY,
    KO,
    LIGHT,
    MEDIUM,
    RIFLE,
    SHIELD,
    SPEAR,
    SWORD,
    Table,
    duel,
    model,
    piece,
)

STICK = "Stick"
BEHIND, BESIDE, ACROSS = model(8.75, 10), model(11.25, 11.25), model(12.5, 10)


def crowd(friends=(), foes=(), attacker=(), defender=()):
    return Table([model(10, 10, *attacker), *friends], [model(11.25, 10, *defender), *foes])


def shot(apart=8, *pieces, defender=(), **keys):
    return duel([RIFLE], defender, apart, *pieces, **keys)


def past(*others):
    """A shot from 10 MU, with friends at those places."""
    return Table([model(10, 10, RIFLE), *(model(*each) for each in others)], [model(20, 10)])


def behind_a_corner():
    """Only by leaning does the first see the second."""
    return Table([model(10, 10, RIFLE, mov=4)], [model(20, 10, RIFLE)], piece("Short Wall", 10.8, 7.7))


MELEE = {
    "nothing": (duel, {}, {}),
    "a wound": (lambda: duel().set(0, wounds=2), {"wounded": "-1m"}, {}),
    "fear and delay": (lambda: duel().set(1, fear=1, delay=2), {}, {"afraid": "-1m", "delayed": "-1m"}),
    "suddenness": (lambda: duel().set(0, hidden=True), {"suddenness": "+1m"}, {}),
    "defend": (lambda: duel().set(1, wounds=2), {}, {"wounded": "-1m", "defend": "+1b"}),
    "defend once a turn": (lambda: duel().set(1, wounds=2, defended=True), {}, {"wounded": "-1m"}),
    "no defend if distracted": (
        lambda: duel().set(1, wounds=2, delay=1),
        {},
        {"wounded": "-1m", "delayed": "-1m"},
    ),
    "outnumber": (lambda: crowd([BESIDE]), {"outnumber": "+1w"}, {}),
    "outnumber by two": (
        lambda: crowd([BESIDE, model(11.25, 8.75)]),
        {"outnumber": "+2w"},
        {"flanked": "-1m"},
    ),
    "only the steady outnumber": (lambda: crowd([BESIDE]).set(1, delay=1), {}, {}),
    "numbers that cancel": (lambda: crowd([BESIDE], [model(10, 8.75)]), {}, {}),
    "flanked": (lambda: crowd([], [BEHIND]), {"flanked": "-1m"}, {"outnumber": "+1w"}),
    "the panicked do not flank": (lambda: crowd([], [BEHIND]).set(2, fear=3), {}, {}),
    "smaller": (lambda: duel(theirs={"siz": 5}, apart=1.5), {"size": "+2m"}, {}),
    "larger": (lambda: duel(theirs={"siz": 2}), {}, {"size": "+1m"}),
    "cornered by a tree": (lambda: duel((), (), 1.25, piece("Tree", 13, 10)), {}, {"cornered": "-1m"}),
    "a tree at its side": (lambda: duel((), (), 1.25, piece("Tree", 11.25, 11.8)), {}, {}),
    "cornered by the edge": (lambda: Table([model(0.6, 9)], [model(1.8, 9)]), {"cornered": "-1m"}, {}),
    "lumbering": (
        lambda: crowd([ACROSS], defender=[STICK, HEAVY]),
        {"outnumber": "+1w"},
        {"flanked": "-1b", "deflect": "+1m"},
    ),
    "deflect adds up": (lambda: duel((), [STICK, LIGHT, SHIELD]), {}, {"deflect": "+2m"}),
    "parry": (lambda: duel([SWORD], [SWORD]), {}, {"parry": "+1m"}),
    "hafted": (lambda: duel([AXE], [AXE]), {}, {"hafted": "-1m"}),
    "stub": (lambda: duel([DAGGERS]), {"stub": "-1m"}, {}),
    "stub against stub": (lambda: duel([DAGGERS], [BOW]), {}, {}),
    "unarmed": (lambda: duel([LIGHT]), {"accuracy": "-1m", "stub": "-1m"}, {}),
    "perimeter against a newcomer": (
        lambda: duel((), [SPEAR]).world(has_moved=True),
        {},
        {"perimeter": "+1m"},
    ),
    "perimeter out of contact": (lambda: duel([SPEAR], [SPEAR], 2.2), {}, {"perimeter": "+1m"}),
    "no perimeter in contact": (lambda: duel((), [SPEAR]), {}, {}),
    "no perimeter if distracted": (
        lambda: duel([SPEAR], [SPEAR], 2.2).set(1, delay=1),
        {},
        {"delayed": "-1m"},
    ),
    "fight": (
        lambda: duel(own={"archetype": "Fighter"}).set(0, wounds=1, delay=1),
        {"wounded": "-1m", "delayed": "-1m", "fight": "+1m"},
        {},
    ),
    "fight in defence": (
        lambda: duel((), [AXE], theirs={"archetype": "Fighter"}),
        {},
        {"hafted": "-1m", "fight": "+1m"},
    ),
    "no fight without a penalty": (lambda: duel(own={"archetype": "Fighter"}), {}, {}),
}

RANGED = {
    "nothing": (shot, {}, {}),
    "hindrance": (lambda: shot().set(0, fear=1).set(1, wounds=1), {"afraid": "-1m"}, {"wounded": "-1m"}),
    "suddenness": (lambda: shot().set(0, hidden=True), {"suddenness": "+1m"}, {}),
    "point-blank": (lambda: shot(6), {"point_blank": "+1m"}, {}),
    "at the optimal range": (lambda: shot(12), {}, {}),
    "distance": (lambda: shot(24.5), {"distance": "-2m"}, {}),
    "twilight": (lambda: shot(12, lighting="Twilight, Overcast"), {"distance": "-1m"}, {}),
    "night": (lambda: shot(13, lighting="Night, Clear"), {"distance": "-3m"}, {}),
    "waiting sees further": (lambda: shot(8, lighting="Night, Clear").set(0, waiting=True), {}, {}),
    "obscured": (lambda: past((15, 10.9)), {"obscured": "-1m"}, {}),
    "obscured by three": (lambda: past((13, 10), (15, 10), (17, 10)), {"obscured": "-2m"}, {}),
    "clear of the line": (lambda: past((15, 11.1)), {}, {}),
    "over the fallen": (lambda: past((15, 10)).set(1, status=KO), {}, {}),
    "a distracted model intervenes": (
        lambda: past((15, 10)).set(1, delay=1),
        {"obscured": "-1m", "intervening_cover": "-1m"},
        {},
    ),
    "intervening cover": (lambda: shot(8, piece("Shrub", 15, 10)), {"intervening_cover": "-1m"}, {}),
    "direct cover": (lambda: shot(8, piece("Shrub", 17, 10)), {"direct_cover": "-1b"}, {}),
    "leaning": (behind_a_corner, {"leaning": "-1b"}, {}),
    "a leaning target": (lambda: shot().set(1, leaning=True, lean_x=18, lean_y=11), {"leaning": "-1b"}, {}),
    "a large target": (lambda: shot(13, theirs={"siz": 6}), {"distance": "-1m", "size": "+1m"}, {}),
    "a large shooter": (lambda: shot(13, own={"siz": 6}), {"distance": "-1m"}, {"size": "+1m"}),
    "size counts only at a distance": (lambda: shot(theirs={"siz": 6}), {}, {}),
    "deflect": (lambda: shot(defender=[SWORD, LIGHT]), {}, {"deflect": "+1m"}),
    "no deflect while engaged": (
        lambda: Table([model(10, 10, RIFLE), model(18, 11.25)], [model(18, 10, LIGHT)]),
        {},
        {},
    ),
    "shoot": (lambda: shot(24.5, own={"archetype": "Marksman"}), {"distance": "-2m", "shoot": "+1m"}, {}),
    "no shoot without a penalty": (lambda: shot(own={"archetype": "Marksman"}), {}, {}),
}


@pytest.mark.parametrize("case", MELEE)
def test_a_melee_hit_test(case):
    table, own, theirs = MELEE[case]
    test = table().once("STRIKE 0").rolled("melee_hit")
    assert (test.own, test.theirs) == (own, theirs)


@pytest.mark.parametrize("case", RANGED)
def test_a_ranged_hit_test(case):
    table, own, theirs = RANGED[case]
    test = table().once("SHOOT").rolled("ranged_hit")
    assert (test.own, test.theirs) == (own, theirs)


def test_each_test_takes_its_own_attributes():
    numbers = {"own": {"cca": 4, "rca": 5, "str": 3}, "theirs": {"cca": 1, "ref": 0, "for": 6}}
    assert duel(**numbers).once("STRIKE").rolled("melee_hit").attributes == (4, 1)
    assert damage_test(duel(**numbers), "STRIKE").attributes == (3, 6)
    assert shot(**numbers).once("SHOOT").rolled("ranged_hit").attributes == (5, 0)


def test_concentrating_gives_a_wild_die_doubles_the_range_and_lifts_its_limit():
    assert duel().once("SMASH").rolled("melee_hit").own == {"concentrate": "+1w"}
    assert shot(12).once("SNIPE").rolled("ranged_hit").own == {"concentrate": "+1w", "point_blank": "+1m"}
    far = Table([model(1, 10, RIFLE)], [model(38, 10)], lighting="Night, Clear")
    assert far.once("SHOOT").refusal == "no target"
    assert far.once("SNIPE").rolled("ranged_hit").own == {"concentrate": "+1w", "distance": "-4m"}


def test_a_charge_gives_a_die_and_meets_a_perimeter():
    test = duel((), [SPEAR], 4).once("CHARGE").rolled("melee_hit")
    assert (test.own, test.theirs) == ({"charge": "+1m"}, {"perimeter": "+1m"})


def damage_test(table, order):
    test = table.where(order, lambda step: "hit" in step.kinds, 30)[0].rolled("damage")
    test.own.pop("carry_over", None)
    return test


@pytest.mark.parametrize(
    ("table", "order", "own", "theirs", "armour", "impact"),
    [
        (lambda: duel([SWORD], [MEDIUM, SHIELD]).set(0, wounds=1), "STRIKE", {"weapon": "+2m"}, {}, 5, 1),
        (lambda: duel((), [MEDIUM, SHIELD]), "SMASH", {}, {}, 1, 0),
        (lambda: shot(defender=[HEAVY]), "SNIPE", {}, {}, 3, 3),
        (lambda: crowd([BESIDE, ACROSS]), "STRIKE", {}, {}, 0, 2),
        (lambda: shot(8, piece("Small Rocks", 17, 10)), "SHOOT", {"hard_cover": "-1w"}, {}, 0, 3),
        (lambda: shot(8, piece("Small Rocks", 15, 10)), "SHOOT", {}, {}, 0, 3),
        (lambda: duel([SPEAR], (), 4), "CHARGE", {"weapon": "+2m", "charge": "+1w"}, {}, 0, 3),
        (lambda: duel([SPEAR], (), 4).set(0, delay=1), "CHARGE", {"weapon": "+2m"}, {}, 0, 2),
        (lambda: duel((), (), 4), "CHARGE", {}, {}, 0, 0),
        (lambda: duel([CROSSBOW], (), 8), "SHOOT", {"weapon": "+1b"}, {}, 0, 3),
        (
            lambda: duel([CROSSBOW], (), 8).set(1, delay=1),
            "SHOOT",
            {"weapon": "+1b"},
            {"impale": "-2b"},
            0,
            3,
        ),
        (
            lambda: duel([CROSSBOW], [LIGHT], 8).set(1, delay=1),
            "SHOOT",
            {"weapon": "+1b"},
            {"impale": "-1b"},
            2,
            3,
        ),
    ],
)
def test_a_damage_test(table, order, own, theirs, armour, impact):
    test = damage_test(table(), order)
    assert (test.own, test.theirs, test.armour, test.impact) == (own, theirs, armour, impact)


def test_a_disengage_has_a_base_die_and_defends_as_in_melee():
    table = Table([model(10, 10, SWORD, LIGHT, ref=4)], [model(11.25, 10), model(8.75, 10, LIGHT, cca=3)])
    test = table.once("DISENGAGE").rolled("disengage")
    assert (test.other, test.attributes) == (2, (4, 3))
    assert test.own == {"leaving": "+1b", "parry": "+1m", "deflect": "+1m", "flanked": "-1m"}
    assert test.theirs == {"accuracy": "-1m", "outnumber": "+1w"}


def test_a_detect_is_modified_as_a_shot_with_visibility_for_its_range():
    table = duel((), (), 17, piece("Shrub", 26, 10), own={"ref": 3}).set(1, hidden=True)
    test = table.once("DETECT").rolled("detect")
    assert (test.attributes, test.own) == ((3, 2), {"distance": "-1m", "direct_cover": "-1b"})


WALL = piece("Medium Wall", 14, 10)


@pytest.mark.parametrize(
    ("friends", "enemy_x", "pieces", "expected"),
    [
        ([], 30, [], {}),
        ([model(10, 14)], 30, [], {"friendly": "+1m"}),
        ([model(10, 14.1)], 30, [], {}),
        ([], 30, [WALL], {"safety": "+1w"}),
        ([], 19, [WALL], {}),
        (
            [model(10, 25, archetype="Leader"), model(8, 25, archetype="Leader")],
            30,
            [],
            {"leadership": "+1b"},
        ),
        ([model(10, 27, archetype="Leader")], 30, [], {}),
    ],
)
def test_a_test_of_nerve(friends, enemy_x, pieces, expected):
    table = Table([model(10, 10, pow=4), *friends], [model(enemy_x, 10)], *pieces).set(0, fear=1)
    test = table.once("RALLY").rolled("rally")
    assert (test.attributes, test.own) == ((4, 2), {"afraid": "-1m"} | expected)


def test_a_burden_slows_always_and_hampers_unless_steady():
    table = duel([STICK, HEAVY, SHIELD], own={"mov": 3, "cca": 3})
    assert [table.sense(f"SELF {name}") for name in ("MOV", "CCA", "REF", "RCA")] == [1, 3, 2, 2]
    table.set(0, delay=1)
    assert [table.sense(f"SELF {name}") for name in ("MOV", "CCA", "REF", "RCA")] == [1, 1, 0, 2]
    assert table.once("STRIKE").rolled("melee_hit").attributes == (1, 2)
    assert duel([STICK, HEAVY, SHIELD], own={"str": 5}).sense("SELF MOV") == 2
