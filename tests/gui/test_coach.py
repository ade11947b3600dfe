"""The coach's panel."""

import pytest
from PySide6.QtTest import QTest

import simcore
from tests.debug.matches import frames
from tests.gui.user import LEFT
from workbench.gui.state.coach import EFFORTS


@pytest.fixture
def coached(user):
    user.window.coach.effort = EFFORTS["Quick"]
    user.click(user.window.timeline.readout)
    return user


def test_one_click_on_the_result_gives_the_same_analysis_as_python(coached):
    dock, found = coached.window.coach_dock, simcore.analyse(coached.replay, effort=EFFORTS["Quick"])
    assert dock.isVisible() and dock.list.mistakes == found.mistakes and found.mistakes
    assert dock.status.text() == found.summary and not dock.start.isVisible()
    coached.press("Right", "Right")
    assert f"{found.curve[2].chance.value:.0f}%" in dock.chance.text()


def test_a_row_or_a_marker_shows_its_decision_and_its_line(coached):
    dock = coached.window.coach_dock
    worst, second = dock.list.mistakes[:2]
    coached.click_row(dock.list, dock.list.item(0))
    assert coached.playhead.frame == worst.frame
    assert coached.code.textCursor().blockNumber() + 1 == worst.line
    coached.click(dock.curve, dock.curve.markers[second].toPoint())
    assert (coached.playhead.frame, dock.list.currentRow()) == (second.frame, 1)
    dock.list.setFocus()
    coached.press("Up")
    assert coached.playhead.frame == worst.frame
    coached.press("Return")
    assert coached.workspace.branches.current.what.startswith(f"{worst.better} instead")


def test_the_arrow_plays_the_better_move_as_one_branch(coached):
    dock, original = coached.window.coach_dock, coached.replay
    worst, unit = dock.list.mistakes[0], coached.window.coach.study.found.unit
    for _ in range(2):
        coached.click(dock.list.viewport(), dock.list.play_box(0).center())
    expected = simcore.branch(original, worst.frame - 1, orders={unit: worst.orders}).replay
    assert frames(coached.replay) == frames(expected) and len(coached.workspace.branches.listed) == 1
    assert dock.start.text() == "Analyse this branch" and dock.list.mistakes[0] == worst
    coached.press("Ctrl+J")
    assert coached.replay is original and coached.playhead.frame == dock.list.mistakes[1].frame


def test_another_unit_is_analysed_and_an_edit_drops_the_analysis(coached):
    dock, coach = coached.window.coach_dock, coached.window.coach
    other = 1 - coach.unit
    coached.pick(dock.units, dock.units.itemText(other))
    assert coach.study.found.unit == coached.replay.roster[other].name and coach.study.is_finished
    coached.rewrite_line("IF DISTANCE >", "IF DISTANCE > 0.3 THEN ADVANCE")
    assert coach.study is None and not dock.curve.isVisible() and dock.start.isVisible()


def test_it_fills_in_and_keeps_what_it_has_when_cancelled(user):
    dock, coach = user.window.coach_dock, user.window.coach
    coach.effort = EFFORTS["Deep"]
    QTest.mouseClick(user.window.timeline.readout, LEFT)
    user.qtbot.waitUntil(lambda: bool(coach.study.found and coach.study.found.curve), timeout=60_000)
    assert dock.start.text() == "Cancel"
    user.click(dock.start)
    assert dock.status.text().startswith("Stopped at") and dock.curve.isVisible()
    assert not coach.is_running and not coach.study.is_finished and user.notice is None


@pytest.mark.parametrize("game", ["Tank", "Skirmish"])
def test_every_game_has_a_curve_that_ends_with_its_match(user, game):
    user.pick(user.window.matchup_bar.game, game)
    user.window.coach.effort = 0.02
    user.press("Ctrl+Shift+A")
    study = user.window.coach.study
    assert study.is_finished and study.found.curve[-1].frame == len(user.replay) - 1


def test_another_programs_recording_is_refused_with_the_reason(launch, tmp_path):
    simcore.play(["brawler", "survivor"], max_turns=20).replay.save(tmp_path / "ours.replay")
    simcore.convert(tmp_path / "ours.replay", tmp_path / "theirs.bgar")
    user = launch(tmp_path / "theirs.bgar")
    user.press("Ctrl+Shift+A")
    assert "holds no programs" in user.window.coach_dock.empty.text()
    assert not user.window.coach_dock.start.isVisible()
