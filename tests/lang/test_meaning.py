"""Worked examples of what programs do. They pin the evaluator's reading of the language as well."""

import math

import pytest

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.lang.bot import compile_bot
from tests.lang import probe
from tests.lang.probe import FRAMES, UNITS


def said(text, unit=0, *, seed=1, other="PING", teams=(0, 1), frames=FRAMES):
    """The first argument of each command that a unit gives, by decision. FAR counts the decisions from 0."""
    script = [[[frame, 0, 0]] * UNITS for frame in range(FRAMES)]
    bots = [compile_bot(program, game="probe") for program in (text, other)]
    simulation = Simulation(probe.lineup(bots, script, teams), seed)
    decisions = []
    for _ in range(frames):
        simulation.step(1)
        decisions.append(
            [order[1] for order in probe.orders_in(simulation.snapshot().world["units"][0, unit])]
        )
    return decisions


VALUES = {
    "1 + 2 * 3": 7, "(1 + 2) * 3": 9, "8 - 3 - 2": 3, "8 / 4 / 2": 1, "7 % 4 * 2": 6, "-2 * -3": 6, "--2": 2,
    "1 + 1 < 3": 1, "NOT 1 < 0": 1, "NOT 0 AND 0": 0, "1 OR 0 AND 0": 1, "5 AND -2": 1, "0 OR 0.00001": 1,
    "1 == 1.00009": 1, "1 = 1.00011": 0, "0 != 0.0001": 1, "1 < 1.00001": 1, "1 >= 1.00001": 0,
    "-7 % 3": 2, "7 % -3": -2, "1 / 0": 0, "1 % 0": 0, "1e308 * 10 + 1": 1, "SQRT(-1)": 0,
    "ABS(-2)": 2, "MIN(3, 1, 2)": 1, "MAX(1, 2)": 2, "CLAMP(5, 0, 3)": 3, "CLAMP(1, 3, 2)": 2,
    "FLOOR(-0.5)": -1, "FLOOR(1e300)": 1e300, "SIGN(-3)": -1, "SIGN(0)": 0, "SQRT(9)": 3,
    "HYPOT(3, 4)": 5, "HYPOT(1e200, 0)": 1e200, "HYPOT(0, 1e-200)": 1e-200, "HYPOT(1.7e308, 1.7e308)": 0,
    "SIN(90)": 1, "COS(180)": -1, "SIN(30) + SIN(-30)": 0, "ATAN2(1, 0)": 90, "ATAN2(-0, -1)": 180,
    "ATAN2(0, 0)": 0, "WRAP(190)": -170, "WRAP(-190)": 170, "WRAP(180)": -180, "WRAP(0.1)": 0.1,
    "WRAP(1e20)": -80, "0x1e+1": 31,
}  # fmt: skip


@pytest.mark.parametrize(("expression", "value"), VALUES.items())
def test_value(expression, value):
    assert said(f"SAY {expression}", frames=1) == [[value]]


@pytest.mark.parametrize("degrees", [-400, -45, 10, 179, 1234.5])
def test_angles_are_degrees(degrees):
    [found] = said(f"SAY SIN({degrees}); SAY COS({degrees})", frames=1)
    assert found == pytest.approx([math.sin(math.radians(degrees)), math.cos(math.radians(degrees))])


def test_a_rule_that_fires_ends_the_decision_and_leaves_the_plan_where_it_was():
    text = "SAY 1\nWHEN FAR < 2 DO SAY 8\nIF FAR == 1 THEN SAY 9\nDO SAY 7\nSAY 2"
    assert said(text, frames=4) == [[8, 7, 1], [8, 9], [7, 2], [7, 1]]


def test_goto_waits_for_the_next_decision_and_restarts_the_plan():
    text = "WHEN FAR == 1 OR FAR == 3 DO GOTO b\nSTATE a\nSAY 1\nSAY 2\nSTATE b\nSAY 3\nSAY 4\nSAY 5"
    assert said(text, frames=7) == [[1], [2], [3], [4], [3], [4], [5]]


def test_states_with_no_plan_share_the_common_one():
    text = "SAY 1; GOTO b\nSAY 2; GOTO a\nSAY 3\nSTATE a\nSTATE b\nDO SAY 9"
    assert said(text, frames=4) == [[1], [9, 2], [3], [1]]


def test_a_let_keeps_the_value_that_it_had_on_its_line():
    assert said("VAR n = 1\nLET was = n\nDO SET n = n + 1\nSAY was; SAY n", frames=2) == [[1, 2], [2, 3]]


def test_a_var_is_a_units_own_and_a_team_var_its_sides():
    text = "VAR a = 0\nTEAM VAR b = 0\nSET a = a + 1; SET b = b + 1; SAY a; SAY b; SAY SELF INDEX"
    assert said(text, 1, other=text, frames=2) == [[1, 2, 1], [2, 4, 1]]
    assert said(text, 2, other=text, frames=2) == [[1, 1, 0], [2, 3, 0]]
    assert said(text, 3, other=text, teams=(0, 0), frames=2) == [[1, 4, 3], [2, 8, 3]]


def test_each_unit_and_seed_has_its_own_draws():
    runs = [said("SAY RANDOM()", unit, seed=seed) for unit in (0, 1) for seed in (1, 2)]
    draws = [draw for run in runs for [draw] in run]
    assert len(set(draws)) == len(draws) and all(0 <= draw < 1 for draw in draws)
    assert said("SAY RANDOM()", other="SAY RANDOM()") == runs[0]


def test_drawing_leaves_the_games_dice_alone():
    worlds = []
    for text in ("SHOOT", "LET a = RANDOM()\nSHOOT"):
        simulation = Simulation(Lineup.of([compile_bot(text, game="toy")] * 2), seed=3)
        simulation.step(30)
        worlds.append(simulation.snapshot().world[0])
    assert worlds[0] == worlds[1] and worlds[0]["units"]["hp"].sum() < 60


def test_a_skipped_operand_draws_nothing():
    text = "LET a = 0 AND RANDOM()\nLET b = 1 OR RANDOM()\nSAY RANDOM()"
    assert said(text) == said("SAY RANDOM()")


def test_a_declared_name_hides_only_a_lone_word_in_an_expression():
    text = "VAR far = 50\nVAR count = 60\nVAR n = 70\nSAY far; SAY SELF COUNT; PAINT N; SAY TONE(N); SAY n"
    assert said(text, frames=1) == [[50, 0, 3, 3, 70]]


def test_plot_and_mark_leave_no_code_in_an_unrecorded_match():
    shown = compile_bot("PING; PLOT a = BLEND(FAR) * 2; MARK RANDOM(), FAR", game="probe")
    assert shown.quiet_code.code.tolist() == compile_bot("PING", game="probe").quiet_code.code.tolist()


def test_the_disassembly_names_source_lines():
    listing = compile_bot("\nIF LEVEL > 1 THEN PING", game="probe").quiet_code.disassemble()
    assert [row.split()[1:4] for row in listing.splitlines()[:2]] == [
        ["line", "2", "IN_RANGE"],
        ["line", "2", "ORDER"],
    ]
