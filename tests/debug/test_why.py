from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import simcore
from simcore import RingsideError, registry
from simcore.debug.explaining import Explainer
from simcore.debug.lines import firings
from simcore.debug.noting import Noting, Role
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, worlds_on
from simcore.game import NOBODY
from simcore.lang.bytecode import VALUE_LINE
from simcore.replay import names
from tests.debug.matches import duel
from tests.lang import probe, programs


def said(replay, frame, unit=0):
    return [str(step) for step in simcore.why(replay, frame, unit).steps]


def outcome(replay, frame):
    return [remark.text for remark in simcore.why(replay, frame).outcome]


def test_every_decision_of_every_game_is_explained_by_the_lines_that_acted(replays):
    for replay in replays:
        explainer, rows = Explainer(replay), list(replay.rows(replay.columns, range(len(replay))))
        for number in Random(0).sample(range(1, len(rows)), min(len(rows) - 1, 25)):
            decisions = [
                explainer.decision(number, unit, *rows[number - 1 : number + 1])
                for unit in range(len(replay.roster))
            ]
            assert sum(decision.made for decision in decisions) <= replay.game.decisions_per_frame
            for unit, decision in zip(replay.roster, decisions, strict=True):
                assert [step.line for step in decision.steps if step.held] == rows[number][names.lines(unit)]
                assert bool(decision.steps) == decision.made
                assert not any(step.decided for step in decision.steps[:-1])
                assert str(decision).startswith(unit.name)


@settings(max_examples=60)
@given(st.integers(0, 2**32 - 1))
def test_noting_its_values_changes_nothing_that_a_program_does(seed):
    random = Random(seed)
    text = programs.Writer(random).program(programs.Author(random).lines)
    note(text)
    bot, script = simcore.compile_bot(text, game="probe"), programs.script(random)
    noting, records = Noting(bot.program), []
    for each in (bot, replace(bot, program=noting.program)):
        lineup = probe.lineup([each, each], script)
        tape = blank_tape(lineup, 400 * probe.FRAMES)
        assert Simulation(lineup, seed, tape).record(tape, 0, probe.FRAMES) == probe.FRAMES
        notes = tape.journal.notes[: tape.journal.note_count[0]]
        arrays = (
            worlds_on(tape, lineup, probe.FRAMES)["units"]["orders"],
            notes[notes["line"] != VALUE_LINE],
        )
        kept = (tape.minds, tape.variables, tape.journal.plots)
        records.append([array.tobytes() for array in (*arrays, *(each[: probe.FRAMES] for each in kept))])
    assert records[0] == records[1]
    for wording in (*noting.valued.values(), *noting.unconditional.values()):
        words = "".join(piece.text for piece in noting.pieces((*wording.condition, *wording.actions), {}))
        assert words.count("(") == words.count(")")


@pytest.fixture(autouse=True, scope="module")
def probing():
    with registry.registered(probe.GAME):
        yield


def test_each_rule_that_was_read_shows_its_operands():
    text = """
        PARAM far = 2 IN 0..3
        VAR n = 3
        LET room = MIN(WALL, 1) * 2
        WHEN NOT SELF DOWN DO SET n = n + 1
        IF OPP DOWN AND DISTANCE < far THEN STOMP
        IF (n < 0 OR OPP LAST(JAB)) OR room >= far THEN KICK; PLOT half = -n / 2
        IF 1 THEN GUARD
    """
    decision = simcore.why(duel(text), 1, "RED")
    assert [str(step) for step in decision.steps] == [
        "4 = LET room = (MIN(WALL [1.49], 1) [1] * 2) [2]",
        "5 ✓ NOT SELF DOWN [0] → SET n = (n [3] + 1) [4]",
        "6 ✗ OPP DOWN [0] ✗ AND DISTANCE < far",
        "7 ✓ (n [4] < 0 ✗ OR OPP LAST(L_JAB) [0] ✗) ✗ OR room [2] >= far [2] ✓"
        " → LOW_KICK L_LEG; PLOT half = (-(n [4]) [-4] / 2) [-2]",
    ]
    assert (decision.line, decision.did, decision.memory) == (7, "LOW_KICK", {"n": (3, 4)})
    unread = [piece.text for piece in decision.steps[2].condition if piece.role is Role.UNREAD]
    assert "".join(unread) == " AND DISTANCE < far"


def test_a_value_has_the_digits_that_its_comparison_turns_on():
    replay = duel("VAR x = 0.850004\nVAR big = 123456\nIF x < 0.85 OR big < 0 THEN JAB\nGUARD")
    assert said(replay, 1)[0] == "3 ✗ x [0.850004] < 0.85 ✗ OR big [123456] < 0 ✗"


def test_chance_falls_as_it_did_in_the_match():
    replay = duel("LET r = RANDOM()\nDO PLOT r = r; PLOT shown = RANDOM()\nGUARD")
    for frame in range(1, len(replay)):
        drawn, shown = (replay.frame(frame)[f"red.plot.{name}"] for name in ("r", "shown"))
        assert said(replay, frame)[1].endswith(f"r [{drawn:.3g}]; PLOT shown = RANDOM() [{shown:.3g}]")


def test_states_and_plans():
    replay = duel("STATE a\nGUARD\nJAB; GOTO b\nSTATE b\nIF TURN > 99 THEN GOTO a\nRETREAT")
    assert [simcore.why(replay, frame).state for frame in (1, 2, 3)] == [("a", "a"), ("a", "b"), ("b", "b")]
    assert said(replay, 2) == ["3 ✓ L_JAB HEAD; GOTO b"]
    assert said(replay, 3) == ["5 ✗ TURN [3] > 99", "6 ✓ RETREAT"]


def test_what_the_cage_made_of_a_command():
    replay = duel("R_CROSS")
    assert outcome(replay, 1) == ["R_CROSS out of range: 1.65 > 0.88 m"]
    for edits, words in {
        (("red.heat", 170),): "overheated: GUARD instead of R_CROSS",
        (("red.down", 1),): "down: STAND instead of R_CROSS",
        (("red.r_arm", 0),): "limb lost: GUARD instead of R_CROSS",
        (("red.x", 0.5), ("red.y", 0.2)): "R_CROSS too close: 0.00 < 0.12 m",
    }.items():
        assert words in outcome(simcore.branch(replay, 0, edits=dict(edits)).replay, 1)


def test_what_the_cage_does_without_an_event(bout):
    fall = next(event.frame for event in bout.events if (event.kind.name, event.unit) == ("fall", 0))
    assert outcome(bout, fall + 1) == ["still too dazed to get up"]
    guarding = simcore.branch(bout, fall, orders={"red": ["GUARD"]}).replay
    assert outcome(guarding, fall + 1) == ["GUARD covers nothing on the floor; STAND gets up"]
    assert outcome(duel("STAND"), 1) == ["already up, so it braces"]
    brawl = duel(
        "IF DISTANCE > 0.4 THEN ADVANCE\nHIGH_KICK", "IF DISTANCE > 0.4 THEN ADVANCE\nR_HOOK", turns=200
    )
    dropped = int(np.flatnonzero(brawl.channel("red.dropped"))[0])
    assert outcome(brawl, dropped)[0].startswith("HIGH_KICK never came")


def test_what_the_tank_game_made_of_its_orders():
    replay = duel("FIRE; MOVE 10; TURN -8", "WAIT", "tank")
    assert outcome(replay, 1) == [
        "drives 4 px, with 6 px still to go",
        "turns -6°, with -2° still to go",
        "fires",
    ]
    assert outcome(replay, 2)[0] == "no shot: reloading for 9 more ticks"
    assert said(replay, 1) == ["1 ✓ FIRE; MOVE 10; TURN -8"]
    weak = simcore.branch(replay, 0, edits={"red.energy": 1}).replay
    assert outcome(weak, 11)[0] == "no shot: too little energy"


def test_the_start_has_no_decision(bout):
    decision = simcore.why(bout, 0)
    assert (decision.made, decision.steps, decision.line, decision.outcome) == (False, (), None, ())
    assert simcore.why(bout, -1).frame == len(bout) - 1


@pytest.mark.parametrize("game", ["replay", "games/tank"])
def test_a_replay_of_the_first_format_is_explained_with_no_other_file(game):
    with simcore.open_replay(Path(__file__).parents[1] / game / "samples" / "version-1.replay") as replay:
        assert simcore.why(replay, 3).line == replay.frame(3)["red.lines"][-1]


def test_the_deepest_nesting_is_explained():
    nested = "(" * 60 + "TURN" + " + 1)" * 60
    assert said(duel(f"IF {nested} > 0 THEN GUARD"), 1)[0].endswith("[61] > 0 → GUARD")


def test_mistakes_are_explained(bout, tmp_path):
    simcore.convert(duel("FIRE", "WAIT", "tank"), tmp_path / "log.json")
    for call, message in (
        (lambda: simcore.why(bout, 10**6), "the frame must be a whole number"),
        (lambda: simcore.why(bout, 1, "green"), "no unit green"),
        (lambda: simcore.why("bout.replay", 1), "what open_replay returns"),
        (lambda: simcore.why(simcore.open_replay(tmp_path / "log.json"), 1), "holds no programs"),
    ):
        with pytest.raises(RingsideError, match=message):
            call()


def test_firings_count_and_place_the_lines():
    (own, _) = firings(duel("WHEN TURN > 2 DO MARK 0, 0\nIF TURN % 2 THEN GUARD", turns=4))
    assert list(zip(own.frames.tolist(), own.lines.tolist(), strict=True)) == [(1, 2), (3, 1), (3, 2), (4, 1)]
    assert own.last_lines(5).tolist() == [NOBODY, 2, NOBODY, 2, 1]
    assert [each.tolist() for each in own.during(range(2, 4))] == [[3, 3], [1, 2], [2, 3]]
