import numpy as np
import pytest
from numpy.testing import assert_array_equal

import simcore
from simcore import RingsideError
from simcore.debug import watches
from simcore.replay import names
from tests.debug.matches import duel

NAN = np.nan


def test_a_watched_sensor_is_what_the_unit_saw(replays, monkeypatch):
    monkeypatch.setattr(watches, "FRAMES_AT_A_TIME", 7)
    replay = replays[0]
    for number, unit in enumerate(replay.roster):
        for sensor in replay.game.vocabulary.recorded_sensors[::4]:
            assert_array_equal(
                simcore.watch(replay, sensor.name.lower(), number),
                replay.channel(names.sensor(unit, sensor.name)),
            )


def test_a_watch_that_draws_or_scans_leaves_the_match_as_it_was():
    replay = simcore.play(["dodger", "sniper"], max_turns=300).replay
    meddling = "SELF X + 0 * (RANDOM() + SCAN(TICK * 7, 45))"
    assert_array_equal(simcore.watch(replay, meddling), replay.channel("red.sees.self_x"))
    assert np.nanmax(simcore.watch(replay, "SCAN(TICK * 7, 45)")) > 0


def test_it_reads_memory_as_the_decision_ends():
    replay = duel("PARAM step = 2\nVAR n = 0\nIF 1 THEN SET n = n + step; GUARD", turns=3)
    assert_array_equal(simcore.watch(replay, "n / step + SELF INDEX"), [NAN, 1, 2, 3])
    assert_array_equal(simcore.watch(replay, "n > 2 AND NOT SELF DOWN  # hot"), [NAN, 0, 1, 1])


def test_a_let_has_a_value_only_where_it_was_reached():
    text = "STATE a\nLET x = 10 + TURN\nGUARD; GOTO b\n"
    text += "STATE b\nIF TURN == 2 THEN GUARD\nLET x = -TURN\nGUARD; GOTO a"
    assert_array_equal(simcore.watch(duel(text, turns=4), "x"), [NAN, 11, NAN, -3, 14])


def test_it_follows_a_branch_through_its_programs_edits_and_orders():
    counting = simcore.compile_bot("VAR n = 5\nGUARD; SET n = n + 1")
    match = simcore.Match.from_replay(duel("GUARD", turns=5), 1)
    match.change(bots={"red": counting})
    match.step()
    match.change(edits={"red.var.n": 100}, orders={"red": ["RETREAT"]})
    replay = match.finish().replay
    assert_array_equal(simcore.watch(replay, "n"), [NAN, NAN, 6, 100, 101, 102])
    assert_array_equal(simcore.watch(replay, "SELF LAST(RETREAT)"), [NAN, 0, 0, 0, 1, 0])


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("SELF HAET", "did you mean SELF HEAT"),
        ("DISTANCE >", "a value is missing after >"),
        ("1; GUARD", "unexpected"),
        ("GUARD", "whose GUARD"),
        ("if DISTANCE > 1 THEN JAB", "the condition alone"),
        ("0,5", "write decimals with a point"),
        ("", "one expression"),
        ("# nothing", "a value is missing"),
        ("1\n2", "one expression"),
        (None, "one expression"),
        ("1 + " * 300 + "1", "at most 1,000"),
    ],
)
def test_a_mistake_is_explained(bout, expression, message):
    with pytest.raises(RingsideError, match=message):
        simcore.watch(bout, expression)
