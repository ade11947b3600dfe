"""Branches: the edited bot, another seed, an edited situation and play by hand; and ghosts."""

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtTest import QTest

import simcore
from simcore import registry
from simcore.replay import runs
from simcore.replay.header import Segment
from tests.debug.matches import frames
from workbench.gui.inspector import NAME_HEIGHT
from workbench.gui.state.branches import describe

RUSH = "IF DISTANCE > 0.2 THEN ADVANCE"


def listed(user):
    return [summary.title for _, summary in user.window.branches.entries]


def rested(user):
    user.qtbot.waitUntil(lambda: not user.playhead.playing, timeout=20_000)


def right_click(user, view, place, title):
    view.customContextMenuRequested.emit(view.visualItemRect(view.item(place)).center())
    user.choose(view.menu, next(action for action in view.menu.actions() if action.text().startswith(title)))


def test_an_edit_marks_where_the_match_leaves_the_old_one(user):
    before = user.replay
    user.rewrite_line("IF DISTANCE >", "IF DISTANCE > 0.3 THEN ADVANCE")
    user.rewrite_line("IF DISTANCE >", RUSH)
    difference = simcore.first_difference(before, user.replay)
    assert user.stage.ghost.replay is before and difference > 0
    assert user.window.arena.banner.words.text() == f"Differs from turn {difference} on"
    assert user.window.arena.scene.ghost is None
    user.click(user.window.arena.banner.difference)
    assert user.playhead.frame == difference and user.window.arena.scene.ghost.replay is before
    saved = user.replay
    user.press("Ctrl+S")
    user.rewrite_line("# Stamp", "# Only a comment")
    assert user.stage.ghost.replay is saved
    assert user.window.arena.banner.words.text() == "Same as before the edit"


@pytest.mark.parametrize("edit_first", [True, False])
def test_the_edited_bot_takes_over_at_the_playhead(user, edit_first):
    original = user.replay
    user.scrub(20)
    if not edit_first:
        user.press("Ctrl+E")
        assert frames(user.replay) == frames(original) and listed(user) == ["Nothing changed yet"]
        assert user.window.arena.banner.words.text() == "Branch from turn 20: no difference"
    user.rewrite_line("IF DISTANCE >", RUSH)
    if edit_first:
        user.press("Ctrl+E")
    edited = simcore.compile_bot(user.code.toPlainText(), user.code.bot.file)
    assert frames(user.replay) == frames(simcore.branch(original, 20, bots={"red": edited}).replay)
    assert listed(user) == ["Edited bot"] and user.stage.ghost.replay is original
    user.press("F4")
    assert user.playhead.frame > 20 and "> 0.2 → ADVANCE" in "".join(user.why)
    user.press("Ctrl+T")
    assert frames(user.replay) == frames(simcore.play([edited, "limb_breaker"]).replay)


def test_other_seeds_are_listed_visited_overlaid_and_forgotten(user):
    original, view = user.replay, user.window.branches
    assert not view.isVisible()
    user.scrub(12)
    user.press("Ctrl+Shift+D")
    first = user.replay
    user.press("Ctrl+Shift+D", "End")
    second = user.replay
    assert listed(user) == [f"Seed {each.header.changes[0].seed}" for each in (second, first)]
    user.click_row(view, view.item(1))
    assert (user.replay, user.playhead.frame, user.stage.ghost.replay) == (first, 12, original)
    right_click(user, view, 0, "Lay it over")
    assert user.stage.ghost.replay is second and user.stage.difference > 12
    right_click(user, view, 1, "Forget")
    assert user.replay is original and len(listed(user)) == 1


def test_a_branch_is_listed_only_with_its_own_bots(user):
    user.scrub(12)
    user.press("Ctrl+Shift+D")
    user.pick(user.window.matchup_bar.pickers.combos[1], "Cross Guard")
    assert listed(user) == []
    user.pick(user.window.matchup_bar.pickers.combos[1], "Limb Breaker")
    assert len(listed(user)) == 1


def test_down_at_the_fence(user):
    original, arena = user.replay, user.window.arena
    user.scrub(10)
    user.drag(arena, user.pixel_of(0), arena.scene.to_pixels.map(QPointF(0, 3.2)).toPoint())
    user.settle()
    heat = next(
        each.box for each in user.window.inspector.cards.gauges() if (each.unit, each.field) == (0, "heat")
    )
    user.drag(
        user.window.inspector.cards, heat.center().toPoint(), heat.bottomRight().toPoint() + QPoint(30, 0)
    )
    user.settle()
    user.press("Ctrl+Shift+E")
    fields = user.window.situation.fields
    user.click(fields["red.down"], QPoint(6, fields["red.down"].height() // 2))
    fields["red.shock"].selectAll()
    QTest.keyClicks(fields["red.shock"], "60\r")
    user.settle()
    now = user.stage.frame
    assert (now["red.down"], now["red.heat"], now["red.shock"]) == (True, 130, 60)
    assert now["red.wall"] < 0.01 and now["red.y"] > 2.6
    assert listed(user) == ["Red moved, red heat 130, red down 1, red shock 60"]
    assert simcore.first_difference(original, user.replay) == 10 == user.stage.difference
    assert user.replay.frame(11)["red.command"] == "STAND"


def test_a_situation_that_cannot_be_is_refused_and_nothing_is_lost(user):
    user.pick(user.window.matchup_bar.game, "Tank")
    user.press("Home")
    before = user.replay
    user.drag(user.window.arena, user.pixel_of(0), user.pixel_of(1))
    user.settle()
    assert "two hulls would overlap" in user.notice and user.replay is before and not listed(user)
    user.press("End", "Ctrl+Shift+D")
    assert "the match is over by now; go back to an earlier tick" in user.notice


def test_play_by_hand_with_keys_clicks_and_typed_commands(user):
    pad = user.window.pad
    user.scrub(5)
    user.press("]", "]", "]", "]", "Ctrl+G", "W", "L", "Space")
    user.click(pad.keys["CLINCH"])
    user.click(pad.field)
    user.type("kick head\n")
    rested(user)
    assert user.replay.channel("red.chosen")[6:11].tolist() == [
        "ADVANCE",
        "R_HOOK",
        "GUARD",
        "CLINCH",
        "LOW_KICK",
    ]
    assert user.playhead.frame == 10 and user.playhead.loop is None
    assert user.why[0] == "LOW_KICK HEAD, in place of the bot"
    user.type("JABB\n")
    assert "did you mean JAB" in user.notice
    pad.setFocus()
    user.press("Left", "Left", "Left", "S")
    rested(user)
    told = [simcore.why(user.replay, frame).supplied for frame in range(5, 10)]
    assert told == [None, "ADVANCE", "R_HOOK HEAD", "RETREAT", None]
    assert listed(user) == ["Red by hand"]
    user.press("Esc", "L")
    assert not pad.isVisible() and user.playhead.loop


def test_a_tank_drives_for_as_long_as_its_keys_are_held(user, qtbot):
    user.pick(user.window.matchup_bar.game, "Tank")
    user.press("Home", "U", "Ctrl+G")
    pad = user.window.pad
    for key in (Qt.Key.Key_W, Qt.Key.Key_D):
        QTest.keyPress(pad, key)
    qtbot.waitUntil(lambda: user.playhead.frame > 8, timeout=20_000)
    for key in (Qt.Key.Key_W, Qt.Key.Key_D):
        QTest.keyRelease(pad, key)
    user.settle()
    rested(user)
    last = user.playhead.frame
    told = [simcore.why(user.replay, frame, "blue").supplied for frame in range(1, last + 2)]
    assert told == ["MOVE 4", *["MOVE 4; TURN 6"] * (last - 1), None]


def test_a_branch_is_saved_and_opens_as_a_branch(user, launch):
    user.scrub(8)
    user.press("Ctrl+G", "K", "Esc")
    branch = user.replay
    user.menu("keep_branch")
    (run,) = runs.list_runs()
    assert run.named
    user.window.close_now()
    user = launch(run.path)
    user.scrub(9)
    assert frames(user.replay) == frames(branch) and listed(user) == ["Red by hand"]
    assert user.why[0] == "R_CROSS HEAD, in place of the bot"
    user.press("Ctrl+T")
    assert not user.replay.header.changes


def test_any_two_runs_can_be_overlaid(user, tmp_path):
    user.press("F5")
    kept = user.replay
    user.click_bot("Cross Guard")
    assert user.stage.ghost is None
    right_click(user, user.window.runs, 0, "Lay it over")
    user.press("D")
    assert user.playhead.frame == simcore.first_difference(kept, user.replay)
    user.press("End")
    assert "(" in "".join(user.window.telemetry.plots["score"].legend.readings())
    with_ghost = user.window.arena.grab().toImage()
    user.menu("no_ghost")
    assert user.window.arena.grab().toImage() != with_ghost and not user.window.arena.banner.isVisible()
    simcore.play(["rammer", "spinner"]).replay.save(tmp_path / "tank.replay")
    with user.answering(tmp_path / "tank.replay"):
        user.menu("overlay")
    assert user.notice == "a tank match cannot be laid over a cage match"


def test_a_match_that_a_function_drove_opens_and_branches_with_a_stand_in(launch, tmp_path):
    simcore.play([lambda see: "ADVANCE", "cross_guard"]).replay.save(tmp_path / "driven.replay")
    user = launch(tmp_path / "driven.replay")
    user.scrub(3)
    assert user.why[0] == "ADVANCE, in place of the bot"
    user.press("Ctrl+Shift+D")
    assert user.replay.finished and user.replay.title == "Headhunter vs Cross Guard"


def test_a_reopened_branch_keeps_its_orders_through_an_edit_and_takes_more(launch, tmp_path):
    bout, orders = simcore.play(["headhunter", "limb_breaker"]).replay, ["RETREAT", "", "R_HOOK TORSO"]
    simcore.branch(bout, 8, orders={"red": orders}).replay.save(tmp_path / "a.replay")
    user = launch(tmp_path / "a.replay")
    saved = user.replay
    user.rewrite_line("# Stamp", "# Only a comment")
    assert user.replay is not saved and simcore.first_difference(saved, user.replay) is None
    user.scrub(11)
    user.press("Ctrl+G", "W")
    assert [simcore.why(user.replay, frame).supplied for frame in range(9, 14)] == [*orders, "ADVANCE", None]
    assert listed(user) == ["Edited bot, red by hand"]


def test_a_branch_leaves_the_match_on_show_and_not_its_overlay(user):
    user.press("F5")
    user.click_bot("Cross Guard")
    shown = user.replay
    right_click(user, user.window.runs, 0, "Lay it over")
    user.scrub(20)
    user.press("Ctrl+E")
    assert simcore.first_difference(shown, user.replay) is None


def test_the_situation_shows_a_heading_that_has_wound_past_a_full_turn(launch, tmp_path):
    replay = simcore.play([simcore.compile_bot("game: tank\nTURN 6")] * 2, max_turns=150).replay
    replay.save(tmp_path / "a.replay")
    user = launch(tmp_path / "a.replay")
    user.scrub(100)
    user.press("Ctrl+Shift+E")
    heading = user.stage.frame["red.heading"]
    assert heading > 360
    assert user.window.situation.fields["red.heading"].value() == pytest.approx(heading % 360, abs=0.01)


@pytest.mark.parametrize(
    "bots", [("headhunter", "limb_breaker", "cross_guard"), ("rammer", "spinner", "sniper")]
)
def test_a_unit_bears_the_name_of_the_bot_that_it_runs_at_the_playhead(launch, tmp_path, bots):
    match = simcore.play(bots[:2]).replay
    simcore.branch(match, 10, bots={"red": bots[2]}).replay.save(tmp_path / "a.replay")
    user = launch(tmp_path / "a.replay")
    cards = []
    for frame, bot in ((5, bots[0]), (15, bots[2])):
        user.scrub(frame)
        with user.answering(tmp_path / f"{frame}.svg"):
            user.menu("export_picture")
        assert simcore.load_bot(bot).name in (tmp_path / f"{frame}.svg").read_text()
        cards.append(user.window.inspector.cards.grab(QRect(0, 0, 120, NAME_HEIGHT)).toImage())
    assert cards[0] != cards[1]


def test_a_var_called_x_is_not_taken_for_a_move():
    assert (
        describe(Segment(3, edits={"red.var.x": 2.0, "blue.x": 1.0}), registry.default_game())
        == "red x 2, blue moved"
    )
