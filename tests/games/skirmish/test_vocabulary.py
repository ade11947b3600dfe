"""Each sensor and command, as a bot meets it."""

import math

import numpy as np
import pytest

import simcore
from simcore.games.skirmish import GAME
from simcore.lang.bot import analyse
from simcore.lang.completion import complete
from tests.games.skirmish.staging import IDLE, bot, events, played, scenario

SHOOTER = ["BOLT", "LANCE", "GRENADE", "SEEKER"]
FIELD = {"bounds": [-20, -20, 20, 20], "boxes": [[0, 5, 2, 1]]}
CROWD = scenario(
    [{"at": (0, 0), "slots": ["HEAL", "", "FURY"], "armor": 7, "resist": 9}, (-3, 0), (-9, 0)],
    [{"at": (2, 0), "max_hp": 80, "damage": 6}, {"at": (0, 10), "max_hp": 30}, (0, -6)],
    field=FIELD,
)
READINGS = {
    **{"SELF HP": 100, "SELF HP_FRAC": 1, "SELF MANA": 100, "SELF HEADING": 90, "SELF AIM": 90},
    **{"SELF ARMOR": 7, "SELF RESIST": 9, "SELF RANGE": 2.5, "SELF DISTANCE": 0, "SELF PATH_DISTANCE": 0},
    **{"ENEMY HP": 80, "NEAREST DAMAGE": 6, "ENEMY X": 2, "ENEMY HEADING": -90, "ENEMY BEARING": 90},
    **{"ENEMY(1) Z": -6, "ENEMY(1) BEARING": 0, "ENEMY(1 + 1) DISTANCE": 10, "ENEMY(1) PATH_DISTANCE": 6},
    **{"ENEMY(3) ALIVE": 0, "ENEMY(3) HP": 0, "ENEMY(3) DISTANCE": 999, "ENEMY(-1) PATH_DISTANCE": 999},
    **{"WEAKEST HP": 30, "WEAKEST ALIVE": 1, "ALLY X": -3, "ALLY(1) X": -9, "ALLY(2) ALIVE": 0},
    **{"ENEMY(1) LEAD(20)": 0, "ENEMY LEAD(20)": 90, "WEAKEST EFFECT(POISON)": 0},
    **{"LOS": 1, "LOS(WEAKEST)": 0, "LOS(ENEMY(1))": 1, "LOS(ENEMY(9))": 0, "LOS(ALLY)": 1},
    **{
        "CAN_SEE": 1,
        "CAN_SEE(ENEMY(1))": 0,
        "IN_RANGE": 1,
        "IN_RANGE(ALLY)": 0,
        "CAN_ATTACK": 1,
        "CAN_ATTACK(SELF)": 0,
    },
    **{
        "READY(HEAL)": 1,
        "READY(FIREBALL)": 0,
        "READY(1)": 0,
        "READY(1 + 1)": 1,
        "READY(8)": 0,
        "READY(-1)": 0,
    },
    **{"COOLDOWN(FURY)": 0, "COOLDOWN(BOLT)": 999, "ENEMIES": 3, "ALLIES": 2, "ENEMIES_WITHIN(6)": 2},
    **{
        "INCOMING": 999,
        "WALKABLE(0, 5)": 0,
        "WALKABLE(0, 0)": 1,
        "WALKABLE(21, 0)": 0,
        "WALKABLE(1e300, 0)": 0,
    },
    **{"CLEAR(0, 10)": 0, "CLEAR(10, 0)": 1, "AT_GOAL": 0, "SCORE": 0, "TIME": 0},
    **{
        "OBS(0)": 1,
        "OBS(17)": 2 / 50,
        "OBS(64)": 0,
        "MASK(0)": 1,
        "MASK(1)": 0,
        "MASK(5)": 1,
        "MASK(6)": 0,
        "MASK(13)": 0,
    },
}


@pytest.fixture(scope="module")
def crowd():
    return played(IDLE, IDLE, CROWD, 1)


@pytest.mark.parametrize(("expression", "value"), READINGS.items())
def test_a_sensor(crowd, expression, value):
    assert simcore.watch(crowd, expression)[1] == pytest.approx(value)


def test_a_path_goes_around_the_box(crowd):
    assert 10.9 < simcore.watch(crowd, "WEAKEST PATH_DISTANCE")[1] < 12.5


def test_sensors_of_what_has_just_happened():
    replay = played("ATTACK; CAST FURY; STEP N", "CAST POISON", scenario([(0, 0)], [(2, 0), (9, 0)]), 9)
    expected = {
        "DEALT": 5,
        "TAKEN": 4 * 0.08,
        "MOVED": 0.1024,
        "SELF SPEED": 2.56,
        "SELF VX": 2.56,
        "TIME": 0.064,
    }
    expected |= {
        "SELF DAMAGE": 7.5,
        "SELF EFFECT(FURY)": 3.952,
        "SELF EFFECT(5)": 3.952,
        "SELF EFFECT(POISON)": 3.936,
    }
    expected |= {"SELF RELOAD": 0.452, "COOLDOWN(FURY)": 7.952, "CAN_ATTACK": 0, "KILLS": 0}
    assert {text: simcore.watch(replay, text)[5] for text in expected} == pytest.approx(expected, abs=1e-4)
    assert simcore.watch(replay, "DEALT")[9] == 0
    killing = played("ATTACK", IDLE, scenario([(0, 0)], [{"at": (2, 0), "max_hp": 1}, (9, 0)]), 5)
    assert simcore.watch(killing, "KILLS")[5] == 1


@pytest.mark.parametrize(
    ("command", "way"),
    [
        *[("HOLD", (0, 0)), ("STICK 1, 0", (0, 1)), ("STICK 0, -1e300", (1, 0)), ("SEEK -5, 0", (-1, 0))],
        *[
            ("ARRIVE 0, 0.8", (0, 0.5)),
            ("MOVE_TO 0, -9", (0, -1)),
            ("CHASE ALLY", (-1, 0)),
            ("CHASE ALLY(1)", (0, 0)),
        ],
        *[("PURSUE", (1, 0)), ("FLEE", (-1, 0)), ("EVADE WEAKEST", (0, -1)), ("DODGE", (0, 0))],
        *[("STEP N", (1, 0)), ("STEP E", (0, 1)), ("STEP SW", (-(0.5**0.5), -(0.5**0.5)))],
        *[
            ("STEP N; ATTACK WEAKEST", (0, 1)),
            ("ATTACK WEAKEST", (0, 1)),
            ("ATTACK ALLY", (0, 0)),
            ("KITE", (1, 0)),
        ],
        *[("FLEE; ATTACK", (-1, 0)), ("ATTACK; HOLD", (0, 0)), ("DODGE; ATTACK", (1, 0))],
        *[
            ("TACTIC HOLD", (0, 0)),
            ("TACTIC FOCUS", (0, 1)),
            ("TACTIC SCATTER", (1, 0)),
            ("TACTIC RETREAT", (-1, 0)),
        ],
    ],
)
def test_the_way_that_a_command_moves(command, way):
    where = scenario([(0, 0), (-9, 0)], [(5, 0), {"at": (0, 8), "max_hp": 50}], stats={"max_accel": 0})
    frame = played(command, IDLE, where, 1).frame(1)
    assert (frame["red1.vx"] / 6, frame["red1.vz"] / 6) == pytest.approx(way)


@pytest.mark.parametrize(
    ("command", "degrees"),
    [
        ("HOLD", 90),
        ("AIM 30", 30),
        ("AIM 390", 30),
        ("AIM ALLY", -90),
        ("AIM ENEMY(1)", 0),
        ("AIM ALLY BEARING + 5", -85),
        ("AIM ENEMY(5)", 90),
    ],
)
def test_aim(command, degrees):
    assert math.degrees(played(command, IDLE, CROWD, 1).frame(1)["red1.aim"]) == pytest.approx(degrees)


def test_units_decide_every_fourth_tick_and_keep_their_orders_between():
    replay = played("STEP N\nHOLD", IDLE, scenario([(0, 0)], [(9, 0)], stats={"max_accel": 0}), 12)
    assert replay.channel("red.vx").tolist() == [0] + [6] * 4 + [0] * 4 + [6] * 4
    assert np.flatnonzero(~np.isnan(simcore.watch(replay, "1"))).tolist() == [1, 5, 9]


def test_kiting_backs_off_while_reloading_where_attacking_stands():
    where = scenario([(0, 0)], [(1, 0)])
    kiting, standing = (played(text, IDLE, where, 60) for text in ("KITE", "ATTACK"))
    assert kiting.channel("red.x").min() < -1 and not standing.channel("red.x").any()
    assert len(events(kiting, "attack")) == len(events(standing, "attack")) == 2


def test_a_unit_reaches_a_goal_behind_a_box_and_knows_it():
    replay = played("MOVE_TO 0, 9", IDLE, scenario([(0, 0)], [(15, 0)], field=FIELD), 200)
    assert simcore.watch(replay, "AT_GOAL")[[1, 97, 197]].tolist() == [0, 0, 1]


def test_a_shot_leads_its_target_unless_aimed_and_can_be_dodged():
    where = scenario([{"at": (0, 0), "slots": SHOOTER}], [(10, 0)], stats={"max_accel": 0})
    shoot, run = "WHEN TIME > 0 DO CAST BOLT", "SEEK 10, 99"
    hits = [
        len(events(played(red, blue, where, 60), "shot"))
        for red, blue in ((shoot, run), (f"{shoot}; AIM ENEMY", run), (shoot, IDLE), (shoot, "DODGE"))
    ]
    assert hits == [1, 0, 1, 0]
    assert simcore.watch(played(shoot, IDLE, where, 9), "INCOMING", "blue")[9] == pytest.approx(10 - 4 * 0.32)


def test_the_four_shots():
    where = scenario([{"at": (0, 0), "slots": SHOOTER}], [(5, 0), (6, 0), (9, 0), (12, 0), (5, 2)])
    texts = {name: f"CAST {name}" for name in SHOOTER} | {"SEEKER": "CAST SEEKER ENEMY(1); AIM -90"}
    hits = {
        name: [(each.other, each.amount) for each in events(played(text, IDLE, where, 60), "shot")]
        for name, text in texts.items()
    }
    assert hits == {
        "BOLT": [(1, 18)],
        "LANCE": [(1, 20), (2, 20), (3, 20)],
        "GRENADE": [(1, 20), (2, 20), (5, 20)],
        "SEEKER": [(5, 15)],
    }


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("CAST BOLT", "no cast: the unit has no such ability"),
        ("CAST FIREBALL ALLY", "no cast: its target is no living enemy"),
        ("CAST FIREBALL WEAKEST", "no cast: out of range"),
        ("ATTACK ENEMY(1)", "ATTACK ENEMY(1)"),
        ("ATTACK ENEMY(TIME + 1)", "ATTACK ENEMY(("),
        ("ATTACK", "hits blue1 for 5"),
        ("CAST 2", "casts HEAL"),
    ],
)
def test_why_tells_the_decision_in_force_and_what_came_of_it(command, words):
    replay = played(command, IDLE, scenario([(0, 0), (-2, 0)], [(2, 0), {"at": (9, 0), "max_hp": 5}]), 8)
    decision = simcore.why(replay, 3)
    assert (decision.frame, decision.line) == (1, 1)
    assert words in str(decision)


def test_orders_by_hand_and_from_python_are_for_each_decision():
    where = scenario([(0, 0)], [(9, 0)], stats={"max_accel": 0})
    match = simcore.Match([bot(IDLE), bot(IDLE)], scenario=where, max_turns=16)
    match.step(2)
    match.change(orders={"red": ["STEP N", "CHASE ENEMY(0); CAST HASTE"]})
    assert match.finish().replay.channel("red.vx").tolist() == [0] * 5 + [6] * 5 + [9] * 3 + [0] * 4

    def driver(see):
        return "ATTACK; CAST 0" if see("READY", "FIREBALL") and see("READY", 1) and see("LOS") else "ATTACK"

    assert simcore.play([driver, bot(IDLE)]).winner == 0


def test_a_branch_moves_a_unit_but_not_into_a_box():
    replay = played("ATTACK", IDLE, CROWD, 20)
    assert simcore.branch(replay, 2, edits={"red1.z": -99}).replay.frame(2)["red1.z"] == -19.6
    assert simcore.branch(replay, 2, edits={"blue1.hp": 500}).replay.frame(2)["blue1.hp"] == 80
    with pytest.raises(simcore.RingsideError, match="in a box"):
        simcore.branch(replay, 2, edits={"red1.z": 5})


def test_damage_per_second_settles_near_the_true_rate():
    replay = played("ATTACK", IDLE, scenario([(0, 0)], [{"at": (2, 0), "max_hp": 999}]), 1200)
    assert replay.channel("red.dps")[-320:].mean() == pytest.approx(5 / (32 * 0.016), rel=0.01)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("CAST FIREBAL", "unknown ability FIREBAL; did you mean FIREBALL?"),
        ("CAST", "CAST needs its ability"),
        ("ATTACK WEAKEST(1)", "write WEAKEST alone, or else ENEMY(k) or ALLY(k)"),
        ("ATTACK ENEMY, 1", "stray 1: ATTACK takes only its who"),
        ("ATTACK; FLEE; HOLD", "FLEE and HOLD cannot share a line: a decision takes one move"),
        ("IF HP > 3 THEN ATTACK", "whose HP? Write SELF HP or ENEMY HP or WEAKEST HP or ALLY HP"),
        ("IF ENEMY HP_FRAC > 50 THEN ATTACK", "never"),
        ("FLEE", "no rule attacks or casts, so this bot cannot win"),
    ],
)
def test_diagnostics(line, message):
    assert any(message in each.message for each in analyse(line, game="skirmish").diagnostics)


def test_a_declared_name_is_a_number_unless_it_is_one_of_the_words():
    replay = played(
        "VAR n = 5\nVAR heal = 0\nCAST n WEAKEST\nCAST heal", IDLE, scenario([(0, 0)], [(2, 0)]), 8
    )
    assert [each.fields["ability"] for each in events(replay, "cast")] == ["FURY", "HEAL"]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("CAST FI", "FIREBALL"),
        ("CAST HEAL WE", "WEAKEST"),
        ("CAST Z", "ZAP"),
        ("AIM WEA", "WEAKEST"),
        ("AIM ENEMY BEA", "BEARING"),
        ("scenario: la", "lanes"),
    ],
)
def test_completion(typed, word):
    assert complete(typed, 1, len(typed), GAME, ["ZAP"]).suggestions[0].word == word
