"""Worked cases of what a program can read, and the spellings that CageFightingAI's programs use."""

import pytest

import simcore
from simcore.games.cage import GAME
from tests.games.cage.plain_rules import ATTACKS, COMMANDS, MOVES
from tests.games.cage.staging import HIT, NO_BLOCK, OPEN, PLAIN_FORCE, RED_FIRST, Stage

COMMAND_ALIASES = {
    "L_JAB": "JAB",
    "R_CROSS": "CROSS",
    "L_HOOK": "HOOK",
    "LOW_KICK": "KICK",
    "STAND": "GET_UP",
    "STRAFE_L": "LEFT STRAFE_LEFT",
    "STRAFE_R": "RIGHT STRAFE_RIGHT",
    "CIRCLE_L": "CIRCLE_LEFT",
    "CIRCLE_R": "CIRCLE_RIGHT",
}
PART_ALIASES = {
    "HEAD": "CRANIUM",
    "TORSO": "BODY CORE",
    "L_ARM": "LEFT_ARM",
    "R_ARM": "RIGHT_ARM",
    "L_LEG": "LEFT_LEG",
    "R_LEG": "RIGHT_LEG",
}
METRIC_ALIASES = PART_ALIASES | {
    "STABILITY": "BALANCE",
    "DOWN": "FALLEN",
    "GUARD": "GUARDING",
    "GETUP": "GET_UP",
    "GETUP_PRESSURE": "GET_UP_PRESSURE GROUND_PRESSURE",
    "BALANCE_OFFSET": "COM_OFFSET LEAN",
    "WALL_PRESSURE": "CAGE_PRESSURE",
    "CLINCH_PRESSURE": "GRAPPLE_PRESSURE",
    "RECENT_DAMAGE": "DAMAGE_PULSE",
}


def of_blue(stage, metric, turns=1):
    """What both robots read of blue on the next turns."""
    frames = stage.turns(turns)
    own = [frame[f"blue.sees.self_{metric}"] for frame in frames]
    assert own == [frame[f"red.sees.opp_{metric}"] for frame in frames]
    return pytest.approx(own)


def test_guard_tells_of_last_turn_and_bracing_counts():
    assert of_blue(Stage("GUARD", "GUARD\nRETREAT\nSTAND"), "guard", 4) == [0, 1, 0, 1]


def test_a_fallen_robot_is_not_guarding():
    assert of_blue(Stage("GUARD", "GUARD").blue(down=True), "guard", 2) == [0, 0]


def test_getup_counts_the_floor_timer_and_then_stability():
    assert of_blue(Stage("GUARD", "GUARD"), "getup") == [0]
    fallen = Stage("GUARD", "GUARD").blue(down=True, floor_timer=2, stability=50)
    assert of_blue(fallen, "getup", 3) == [1, 2 + 55 // 20, 2 + 60 // 20]


@pytest.mark.parametrize(
    ("gap", "red_down", "blue_down", "pressures"),
    [
        (0.1, False, True, [0.5 * 0.75, 0.3 * 0.75]),
        (0.5, False, True, [0, 0]),
        (0.1, True, True, [0, 0]),
        (0.1, False, False, [0, 0]),
    ],
)
def test_getup_pressure(gap, red_down, blue_down, pressures):
    stage = Stage("GUARD", "GUARD", gap=gap).red(down=red_down).blue(down=blue_down, floor_timer=2)
    assert of_blue(stage, "getup_pressure", 2) == pressures


@pytest.mark.parametrize(("down", "offset"), [(False, 0.2), (True, 0)])
def test_balance_offset(down, offset):
    assert of_blue(Stage("GUARD", "GUARD").blue(stability=56, down=down), "balance_offset") == [offset]


@pytest.mark.parametrize(("command", "pressure"), [("GUARD", 0.3), ("RETREAT", 0), ("RESET", 0)])
def test_wall_pressure_lasts_a_turn_and_spares_a_retreat(command, pressure):
    stage = Stage("GUARD", command).blue(x=2.5, y=0, vx=0.3)
    assert of_blue(stage, "wall_pressure", 3) == [0, pressure, 0]


@pytest.mark.parametrize(("clinch", "pressure"), [(True, 0.25 + 30 / 300), (False, 0)])
def test_clinch_pressure(clinch, pressure):
    stage = Stage("GUARD", "GUARD", gap=0.1).world(clinch=clinch).blue(stability=66)
    assert of_blue(stage, "clinch_pressure") == [pressure]


def test_recent_damage_lasts_three_turns():
    stage = Stage("IF TURN = 1 THEN R_HOOK", "GUARD", gap=0.2).rig(HIT, PLAIN_FORCE, NO_BLOCK)
    assert of_blue(stage, "recent_damage", 5) == [0, 24 + 9, 24 + 9, 24 + 9, 0]


def test_the_scene():
    stage = Stage("GUARD", "GUARD").red(x=0, y=2).blue(x=0, y=1.2).world(clinch=True)
    frame = stage.turns(2)[-1]
    names = ("distance", "center_distance", "wall", "turn", "clinched")
    assert [frame[f"red.sees.{name}"] for name in names] == pytest.approx([0.12, 0.8, 0.66, 2, 1])
    assert frame["blue.sees.wall"] == pytest.approx(1.46)


def test_last_tells_what_was_carried_out_not_what_was_chosen():
    watcher = "DO PLOT jab = OPP LAST(JAB); PLOT cover = OPP LAST(GUARD); PLOT own = SELF LAST(GUARD)\nGUARD"
    frames = Stage(watcher, "L_JAB\nR_CROSS").blue(r_arm=0).turns(3)
    seen = [[frame[f"red.plot.{name}"] for name in ("jab", "cover", "own")] for frame in frames]
    assert seen == [[0, 0, 0], [1, 0, 1], [0, 1, 1]]


def test_a_dropped_attack_was_not_carried_out():
    stage = Stage("DO PLOT threw = OPP LAST(THROW)\nL_JAB", OPEN, gap=0.5).blue(stability=0)
    felled, after = stage.rig(*RED_FIRST, HIT).turns(2)
    assert (felled["blue.command"], after["red.plot.threw"]) == ("THROW", 0)


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_readings_stay_in_the_ranges_that_warnings_rely_on(rules):
    for seed in range(5):
        replay = simcore.play(["shock_clinch", "joint_reaper"], seed, rules=rules).replay
        table = replay.table().slice(1)
        for sensor in GAME.vocabulary.recorded_sensors:
            seen = table[f"red.sees.{sensor.name.lower().replace(' ', '_')}"].to_pylist()
            assert sensor.low <= min(seen) and max(seen) <= sensor.high, sensor.name
            assert not sensor.whole or all(value.is_integer() for value in seen), sensor.name


def test_commands_have_their_numbers_and_figures():
    *commands, last = GAME.vocabulary.commands
    assert last.name == "PLAN"
    assert [(command.code, command.name) for command in commands] == list(enumerate(COMMANDS))
    for command in commands:
        row = COMMANDS[command.name]._asdict()
        stated = {name: value for name, value in row.items() if value is not None and name != "stance"}
        assert stated.items() <= command.facts.items()
        assert command.parameters[0].ignored == (command.name in MOVES or not ATTACKS[command.name].target)


def test_other_spellings_of_commands_and_targets():
    spelled = {name: command.name for name, command in GAME.vocabulary.command_named.items()}
    aliases = {alias: name for name, others in COMMAND_ALIASES.items() for alias in others.split()}
    assert spelled == aliases | {name: name for name in (*COMMANDS, "PLAN")}
    for part, others in PART_ALIASES.items():
        for alias in others.split():
            assert Stage(f"jab {alias}", "GUARD").turn()["red.target"] == part


def test_other_spellings_of_sensors():
    named = GAME.vocabulary.sensor_named
    for owner, others in (("SELF", ("SELF", "ME")), ("OPP", ("OPP", "OPPONENT", "ENEMY"))):
        for metric, aliases in METRIC_ALIASES.items():
            spellings = [f"{other} {alias}" for other in others for alias in (metric, *aliases.split())]
            assert {named[spelling].name for spelling in spellings} == {f"{owner} {metric}"}
    assert {named[word].name for word in ("DIST", "GAP", "RANGE")} == {"DISTANCE"}
    assert {named[words].name for words in ("CAGE", "SELF WALL", "SELF CAGE", "ME WALL")} == {"WALL"}
    assert "OPP WALL" not in named
