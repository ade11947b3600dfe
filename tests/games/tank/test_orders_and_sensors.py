"""The vocabulary, word by word."""

import pytest

import simcore
from tests.games.staging import values
from tests.games.tank.staging import Field, happened, once

IDLE = ("WAIT", 700, 100)
both_rule_sets = pytest.mark.parametrize("rules", ["standard", "classic"])


def read(expression, *others, at=(100, 300), **setup):
    program = f"VAR it = 0\nDO SET it = {expression}\nWAIT"
    frame = Field((program, *at), *(others or [IDLE]), **setup).turn()
    return frame["red1.var.it" if "teams" in setup else "red.var.it"]


@both_rule_sets
def test_orders_add_up_and_carry_over(rules):
    frames = Field(
        (once("MOVE 7; MOVE 3"), 100, 300), (once("TURN -10; TURN -5"), 700, 100), rules=rules
    ).turns(4)
    assert [values(frame, "red", "x", "speed", "travel_left") for frame in frames] == [
        (104, 4, 6), (108, 4, 2), (110, 2, 0), (110, 0, 0)
    ]  # fmt: skip
    assert [frame["blue.heading"] for frame in frames] == [-6, -12, -15, -15]
    assert [frame["red.deed"] for frame in frames] == ["MOVE", "MOVE", "MOVE", "WAIT"]


@both_rule_sets
def test_a_tank_turns_before_it_drives_and_y_runs_down(rules):
    frame = Field(("TURN 6; MOVE -4", 100, 300, 84), IDLE, rules=rules).turn()
    assert values(frame, "red", "x", "y", "speed", "deed") == (pytest.approx(100), 296, -4, "MOVE+TURN")


@pytest.mark.parametrize(
    ("heading", "goal", "turn"), [(0, 30, 30), (0, 330, -30), (725, -10, -15), (170, -170, 20)]
)
def test_turn_to_takes_the_short_way_and_replaces_earlier_turns(heading, goal, turn):
    field = Field((once(f"TURN 100; TURN_TO {goal}"), 100, 300, heading), IDLE).unit(0, turn_left=50)
    assert field.turns(12)[-1]["red.heading"] == heading + turn


def test_stop_drops_what_came_before_it_and_not_what_follows():
    field = Field((once("MOVE 50; TURN 50; STOP; MOVE 1"), 100, 300), IDLE).unit(
        0, travel_left=9, turn_left=9
    )
    assert values(field.turns(3)[-1], "red", "x", "heading") == (101, 0)


@both_rule_sets
def test_huge_orders_and_angles_leave_every_figure_finite(rules):
    wild = "MOVE 1e308; MOVE 1e308; TURN -1e308; TURN -1e308; FIRE 1e308\n"
    wild += "TURN_TO SCAN(1e308, 1e308) * 1e308; MOVE -1e308"
    replay = simcore.play([simcore.compile_bot(wild, game="tank")] * 2, rules=rules, max_turns=200).replay
    for field in ("x", "y", "heading", "travel_left", "turn_left", "energy"):
        assert abs(replay.channel(f"red.{field}")).max() < 1e13


@pytest.mark.parametrize(
    ("sensor", "value"),
    [
        ("SELF X", 130),
        ("SELF Y", 540),
        ("WALL", 60),
        ("SELF ENERGY", 100),
        ("ARENA WIDTH", 800),
        ("ARENA HEIGHT", 600),
        ("ENEMIES", 1),
        ("TICK", 0),
        ("SELF RELOAD", 0),
        ("SELF HIT", 0),
        ("SELF SPEED", 0),
    ],
)
def test_a_sensor_at_the_start(sensor, value):
    assert read(sensor, at=(130, 540)) == value


def test_sensors_follow_the_tank():
    *_, frame = Field((once("MOVE 30; TURN 40; FIRE"), 100, 300), IDLE).turns(3)
    sensors = (
        "self_heading",
        "self_speed",
        "self_travel_left",
        "self_turn_left",
        "self_reload",
        "self_energy",
        "tick",
    )
    assert values(frame, "red.sees", *sensors) == (12, 4, 22, 28, 8, 98, 2)


@pytest.mark.parametrize(
    ("scan", "standard", "classic"),
    [("0", 300, 300), ("4.99", 300, 300), ("-5.01", -1, -1), ("724", 300, 300), ("180", -1, -1),
     ("30, 31", 300, -1), ("2, 1", -1, 300), ("0.4, 0", 300, 300), ("0.6, -9", -1, 300), ("44, 90", 300, -1),
     ("46, 90", -1, -1)],
)  # fmt: skip
def test_a_scan_sees_within_its_half_width(scan, standard, classic):
    for rules, distance in (("standard", standard), ("classic", classic)):
        assert read(f"SCAN({scan})", ("WAIT", 400, 300), rules=rules) == distance


def test_a_scan_finds_the_nearest_enemy_through_allies_and_not_one_on_the_same_spot():
    others = ("WAIT", 200, 300), ("WAIT", 600, 300), ("WAIT", 400, 300)
    assert read("SCAN(0)", *others) == 100
    assert read("SCAN(0)", *others, teams="2v2") == 300
    assert read("ENEMIES", *others, teams="2v2") == 2
    assert read("SCAN(0)", ("WAIT", 100, 300), rules="classic") == -1


@pytest.mark.parametrize(("rules", "report"), [("standard", (77, -3, 55)), ("classic", (0, 0, 0))])
def test_a_scan_reports_at_once_on_the_tank_last_found(rules, report):
    program = "VAR h = 0\nVAR s = 0\nVAR e = 0\nWHEN SCAN(0) + SCAN(180) DO WAIT\n"
    program += "SET h = SCANNED HEADING; SET s = SCANNED SPEED; SET e = SCANNED ENERGY"
    frame = (
        Field((program, 100, 300), ("WAIT", 400, 300, 77), rules=rules).unit(1, speed=-3, energy=55).turn()
    )
    assert values(frame, "red.var", "h", "s", "e") == report
    assert [(scan["unit"], scan["angle"], scan["distance"]) for scan in frame["scans"]] == [
        (0, 0, 300),
        (0, 180, -1),
    ]


def test_a_scan_in_a_plot_leaves_no_trace():
    frame = Field(("PLOT far = SCAN(0); MARK SCAN(0), 1", 100, 300), ("WAIT", 400, 300)).turn()
    assert (frame["red.plot.far"], frame["red.marks"]) == (300, [{"x": 300, "y": 1}])
    assert (frame["red.scanned_energy"], frame["scans"]) == (0, [])


def test_scans_past_those_that_are_drawn_still_work():
    program = "VAR sum = 0\n" + "DO SET sum = sum + SCAN(0)\n" * 150 + "WAIT"
    frame = Field((program, 100, 300), ("WAIT", 400, 300)).turn()
    assert (frame["red.var.sum"], len(frame["scans"])) == (150 * 300, 96)


def test_classic_rules_say_once_what_they_ignore():
    frames = Field(("FIRE 90 + SCAN(0, 20)", 100, 300), IDLE, rules="classic").turns(2)
    assert [kind for kind, _, _ in happened(*frames)] == ["fixed_beam", "fire", "fixed_gun", "fire"]
    assert [(bullet["x"], bullet["y"]) for bullet in frames[0]["bullets"]] == [(128, 300)]


@pytest.mark.parametrize(("rules", "y"), [("standard", 580), ("classic", 600)])
def test_a_tank_that_slides_along_a_wall_shows_its_real_speed(rules, y):
    frame = Field(("MOVE -4", 100, y, -60), IDLE, rules=rules).turn()
    assert values(frame, "red", "x", "y", "speed") == pytest.approx((98, y, -2))


def test_tank_words_in_a_bot_with_no_header_name_their_game():
    with pytest.raises(simcore.BotError, match='SCAN belongs to the tank game; add "game: tank"'):
        simcore.compile_bot("IF SCAN(0) > 0 THEN STAND")
