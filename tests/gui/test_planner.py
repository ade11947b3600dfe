"""The planners as players, their candidates in Why, and their futures in the arena."""

import pytest

import simcore
from tests.debug.matches import frames
from workbench.gui.arena.picture import FUTURES
from workbench.gui.debugger.rows import Weighed
from workbench.gui.state.built_in import built_in_path


@pytest.fixture
def planned(user):
    """Headhunter against the quick planner, paused at its third decision."""
    user.pick(user.window.matchup_bar.pickers.combos[1], "mcts:100")
    user.press("Home", "Right", "Right", "Right")
    return user


def weighed(user):
    list(user.window.why.boxes())
    return [row.candidate for row in user.window.why.rows if isinstance(row, Weighed)]


def futures_switch(user):
    return next((each for each in user.window.arena.overlay_menu.actions() if each.text() == FUTURES), None)


def test_a_picked_planner_plays_as_it_does_in_a_terminal(planned):
    assert frames(planned.replay) == frames(simcore.play(["headhunter", "mcts:100"]).replay)


def test_why_lists_the_candidates_of_the_selected_planner(planned):
    assert weighed(planned) == []
    planned.press("U")
    assert "solo, 100 iterations: visits, value" in planned.why
    assert weighed(planned) == list(simcore.why(planned.replay, 3, "blue").candidates[:12])
    planned.press("Home")
    assert weighed(planned) == []


def test_the_futures_are_drawn_until_switched_off(planned):
    arena = planned.window.arena
    with_them = arena.grab().toImage()
    assert (arena.scene.thought.frame, arena.scene.thought.unit) == (3, 1)
    planned.choose(arena.overlay_menu, futures_switch(planned))
    assert arena.scene.thought is None and arena.grab().toImage() != with_them
    planned.pick(planned.window.matchup_bar.pickers.combos[1], "Limb Breaker")
    assert futures_switch(planned) is None


def test_a_tanks_plan_stands_until_its_next(user):
    user.pick(user.window.matchup_bar.game, "Tank")
    user.click_bot("mcts:100")
    user.press("Escape", "Home", *["Right"] * 9)
    assert user.window.arena.scene.thought.frame == 6
    assert weighed(user)[0].order == simcore.why(user.replay, 6).planned


def test_it_is_still_in_the_match_after_a_restart_and_out_of_a_replay(planned, launch, tmp_path):
    planned.replay.save(tmp_path / "bout.replay")
    planned.window.close_now()
    again = launch()
    assert [bot.label for bot in again.workspace.matchup.bots] == ["Headhunter", "mcts:100"]
    again.pick(again.window.matchup_bar.pickers.combos[1], "Limb Breaker")
    again.workspace.open(tmp_path / "bout.replay")
    again.settle()
    assert again.window.matchup_bar.pickers.combos[1].currentText() == "mcts:100"


def test_editing_its_number_makes_a_copy_with_a_verdict(user):
    user.click_bot("mcts:100")
    user.rewrite_line("PLAN 100", "PLAN 30")
    assert user.code.bot.file == "my_mcts_100.cfos" and user.workspace.lab.verdict.reading.score.matches == 14
    user.press("Escape", "Home", "Right")
    assert sum(each.visits for each in weighed(user)) == 30


def test_a_long_search_can_be_cancelled(user):
    before, workspace = user.replay, user.workspace
    workspace.choose(range(1, 2), workspace.documents.load(built_in_path("mcts:2000000", before.game)))
    user.qtbot.waitUntil(lambda: any(task.fraction is not None for task in user.window.jobs.labelled))
    user.press("Ctrl+.")
    assert user.replay is before and "cancelled" in workspace.stale


def test_it_can_join_the_field(user):
    menu = user.window.field_menu
    menu.aboutToShow.emit()
    menu.actions()[[each.text() for each in menu.actions()].index("mcts:100")].trigger()
    user.settle()
    assert "mcts:100" in [rung.opponent for rung in user.workspace.lab.verdict.reading.score.ladder]


def test_a_saved_branch_brings_back_the_hands_orders_and_not_the_planners(planned, tmp_path):
    simcore.branch(planned.replay, 2, orders={"blue": "GUARD"}).replay.save(tmp_path / "branch.replay")
    planned.workspace.open(tmp_path / "branch.replay")
    planned.settle()
    assert planned.workspace.branches.current.departure.by_hand == ((3, 1, "GUARD"),)
