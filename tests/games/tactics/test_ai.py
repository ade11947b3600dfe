"""The built-in AI's scores, its look ahead, and the coordinator."""

import pytest

from simcore.games.tactics.names import Factor, Key, Phase
from tests.games.tactics.staging import BOW, KO, RIFLE, SWORD, Table, duel, model, piece

approx = pytest.approx
HARMLESS = {"for": 9}


def options(table):
    """With the factors that are not 0, by name."""
    found = table.once("AUTO").options
    for option in found:
        named = zip(Factor.labels(), option["factors"], strict=True)
        option["factors"] = {name: value for name, value in named if value}
    return found


def option(table, deed, target=None):
    return next(each for each in options(table) if each["deed"] == deed and target in (None, each["target"]))


def test_an_attacks_score_is_the_sum_of_its_named_factors():
    table = Table([model(10, 10), model(10, 20)], [model(11.25, 10, archetype="Veteran")])
    table.set(0, wounds=1).set(2, wounds=2, commitment=2, scrum=5, lane=1)
    strike, chance = option(table, "STRIKE"), table.sense("ODDS")
    expected = {
        "health": 1.0,
        "threat": 3,
        "distance": 1 - 1.25 / 24,
        "focus_fire": 1.5,
        "finish_off": 5,
        "target_commitment": 2.5,
        "scrum_continuity": 4.5,
        "lane_pressure": 0.95,
        "out_of_play_pressure": 61 * (0.16 * 2 / 3 + 0.08),
        "vp_pressure": 2.1
        * (0.7 * 2 / 3 + 0.3)
        * (1 + 0.3 * 2)
        * (0.45 + 0.28 * 2),  # Outnumbering is 2 VP behind.
        "self_out_of_play_risk": -3 * (0.2 + 0.3 + 0.25),
        "base": 6,
        "wound_chance": 10 * chance,
        "vp_value": 2 * 0.35 * 2,
    }
    assert {name: strike["factors"][name] for name in expected} == approx(expected)
    assert (strike["score"], strike["final"]) == approx(
        (sum(expected.values()), sum(strike["factors"].values()))
    )


def test_minimax_adds_the_swing_the_follow_up_and_the_reply():
    table = duel(theirs={"siz": 1}, apart=1).world(anyone_fallen=True, alpha_keys=(0, 0, 0, 0, 1, 0))
    chance, factors = table.sense("ODDS"), option(table, "STRIKE")["factors"]
    swing = (0.24 + 0.15) * 30 * chance
    assert factors["swing"] == approx(0.35 * 0.8 * swing)
    assert factors["follow_up"] == approx(0.35 * 0.5 * swing * (1 - chance))
    assert -0.35 * 14 < factors["reply"] < 0


def test_the_settings_of_minimax():
    def looked_at(**ai):
        found = options(duel((), [RIFLE], 12, ai=ai))
        return sum(each["patch"] is not None for each in found), any(
            "reply" in each["factors"] for each in found
        )

    settings = [{}, {"beam": 5}, {"depth": 1}, {"minimax": False}]
    assert [looked_at(**each) for each in settings] == [(3, True), (5, True), (3, False), (0, False)]

    def reply(samples):
        table = Table(
            [model(10, 10)], [model(10, 19), model(35, 10, RIFLE, rca=5)], ai={"samples": samples, "beam": 8}
        )
        return options(table.set(1, delay=2))[0]["factors"].get("reply", 0)

    assert reply(2) < reply(1) == 0


def test_a_shooter_shoots_reloads_and_pushes_for_a_shot():
    table = duel([BOW], (), 5, theirs=HARMLESS, ai={"minimax": False}).world(ap=1)
    assert [table.do("AUTO").action for _ in range(2)] == ["ranged_combat", "hold"]
    table.set(0, done=False).world(ap=1)
    assert [table.do("AUTO").action for _ in range(3)] == ["reload", "pushing", "ranged_combat"]


def test_a_fighter_takes_the_path_round_a_wall_to_its_target():
    table = duel([SWORD], (), 8, piece("Medium Wall", 13, 10), theirs=HARMLESS)
    actions = [table.world(ap=2).do("AUTO").action for _ in range(4)]
    assert actions[0] == "move" and {"charge", "close_combat"} & set(actions)


def test_a_spot_is_scored_by_cover_exposure_and_company():
    table = Table([model(10, 10), model(14, 13)], [model(35, 10)])
    assert option(table, "ADVANCE")["factors"]["position"] == approx(1)
    assert option(table, "ADVANCE")["factors"]["progress"] == approx(4)
    covered = duel((), (), 25, piece("Shrub", 14, 11.2))
    assert options(covered)[0]["factors"]["position"] == approx(2)


def test_it_grows_impatient_with_hiding():
    def hiding(turn):
        table = duel((), (), 8, piece("Medium Wall", 14, 10)).world(turn=turn, ap=0)
        return option(table, "HIDE")["score"], table.once("AUTO").action

    assert [hiding(2), hiding(3), hiding(5)] == [(1, "hide"), (approx(0.2), "hide"), (-3.5, "hold")]


def test_it_revives_a_friend_and_detects_a_foe():
    table = Table([model(10, 10), model(10, 11.25, archetype="Elite")], [model(35, 10)])
    assert table.set(1, status=KO, wounds=3).once("AUTO").action == "revive"
    hidden = duel((), (), 8, piece("Shrub", 17, 10)).set(1, hidden=True).world(ap=0)
    assert hidden.once("AUTO").action == "detect"


@pytest.mark.parametrize(
    ("table", "order", "scores"),
    [
        (duel, "STRIKE", (1, 1, 0)),
        (lambda **keys: duel(apart=4, **keys), "CHARGE", (1.2, 1.2, 0)),
        (lambda **keys: duel([BOW], (), 8, **keys), "SHOOT", (0.9, 0, 0.9)),
        (lambda **keys: duel(apart=8, **keys), "STRIKE", (0.2, 0.2, 0)),
        (lambda **keys: duel(**keys).set(1, commitment=1, attackers=4), "STRIKE", (2.2, 1, 0)),
        (lambda **keys: duel(**keys).set(1, commitment=7.5, scrum=9.5, attackers=1), "STRIKE", (8, 10, 0)),
    ],
)
def test_an_attack_commits_its_side(table, order, scores):
    target = table(theirs=HARMLESS).once(order)[1]
    assert (target.commitment, target.scrum, target.lane) == approx(scores)


def test_commitments_fade_and_are_dropped():
    def next_turn(turn=1, **scores):
        target = duel().set(1, **scores).world(phase=Phase.END, turn=turn).do()[1]
        return target.commitment, target.scrum, target.lane

    assert next_turn(commitment=2, scrum=1, lane=0.24) == approx((1.5, 0.82, 0))
    assert next_turn(commitment=0.19) == (0, 0, 0)
    assert next_turn(4, commitment=8, scrum=10) == approx((0, 8.2, 0))


def test_each_turn_traces_how_the_sides_stand():
    table = Table([model(x, 2) for x in (5, 10, 15, 20)], [model(x, 38) for x in (5, 10, 15, 20)])
    assert [each["priority"] for each in table.world(phase=Phase.END).once().traces] == ["neutral"] * 2
    table.set(4, status=KO).set(0, crossed=True).set(5, scrum=2, lane=1).set(1, scrum=1, lane=1)
    alpha, bravo = table.world(alpha_keys=(0, 0, 0, 0, 1, 0), vp=(1, 0), turn=2).once().traces
    predicted = {Key.ELIMINATION: 0.25, Key.BOTTLED: 0.5, Key.AGGRESSION: 0.5, Key.FIRST_BLOOD: 1}
    assert list(alpha["predicted"]) == [predicted.get(key, 0) for key in Key]
    assert (alpha["margin"], alpha["potential"], bravo["rival_potential"]) == (2.25, 1.25, 1.25)
    time = 0.2 * 0.6 * 2 / 5
    assert (alpha["urgency"], bravo["urgency"]) == approx((1 + time, 1 + 0.3 * 2.25 + 0.25 * 1.25 + time))
    directives = [
        [each[name] for name in each if name.endswith(("priority", "directive"))] for each in (alpha, bravo)
    ]
    assert directives == [
        ["press_advantage", "protect_current_lead", "maintain_scrum_pressure"],
        ["recover_deficit", "deny_opponent_potential", "mixed_pressure"],
    ]
