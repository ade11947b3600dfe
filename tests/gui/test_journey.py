"""The loop that the window is for, from a first launch to a reopened replay."""

import re

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import simcore
from simcore import folders, library
from tests.gui.user import PATIENCE_MS

RULE = "IF DISTANCE > 0.5 THEN ADVANCE"


def test_a_new_user_edits_watches_scrubs_saves_and_comes_back(launch, qtbot):
    bundled = library.find_bot("headhunter")
    bundled_text = bundled.read_text()

    # A fight is on, with one of its bots in the editor and no dialog.
    user = launch()
    assert user.replay.title == "Headhunter vs Limb Breaker"
    assert user.code.toPlainText() == bundled_text
    assert QApplication.activeModalWidget() is None
    start = user.window.arena.grab().toImage()
    qtbot.waitUntil(lambda: user.playhead.frame >= 2)
    assert user.window.arena.grab().toImage() != start
    first = user.replay

    # A changed rule gives the new fight, which is the one that the core plays from that text.
    user.rewrite_line("IF DISTANCE >", RULE)
    text = user.code.toPlainText()
    expected = simcore.play([simcore.compile_bot(text), "limb_breaker"], seed=42)
    assert RULE in user.replay.header.bots[0].text
    assert user.replay.channel("red.x").tolist() == expected.replay.channel("red.x").tolist()
    assert user.replay.channel("red.x").tolist() != first.channel("red.x").tolist()

    # From the end, the timeline is dragged back to a knockdown.
    user.press("Esc", "End")
    knockdown = user.frames_of("fall")[0]
    assert 0 < knockdown < user.playhead.frame
    user.scrub(knockdown)
    assert user.playhead.frame == knockdown and not user.playhead.playing
    assert user.stage.frame["red.down"] or user.stage.frame["blue.down"]
    assert user.window.timeline.readout.turn == f"turn {knockdown} / {expected.turns}"

    # The heat plot reads at the playhead, and under the mouse.
    plot, heat = user.window.telemetry.plots["heat"], expected.replay.channel("red.heat")
    assert plot.legend.readings()[0].split()[:2] == ["red", str(heat[knockdown])]
    QTest.mouseMove(plot.view.viewport(), QPoint(round(plot.axis.x_of(heat.argmax())), 10))
    assert plot.legend.readings()[0].split()[:2] == ["red", str(heat.max())]

    # Save keeps a copy, Run keeps the match, and Quit asks nothing.
    user.press("Ctrl+S")
    user.click(user.window.matchup_bar.run)
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
    assert (folders.bots() / "my_headhunter.cfos").read_text() == text
    assert bundled.read_text() == bundled_text

    # Next time, the run is in the list, and it opens as it was.
    user = launch()
    user.click_bot("Shock Clinch")
    user.click_row(user.window.runs, user.window.runs.item(0))
    assert user.replay.path.parent == folders.runs()
    assert user.replay.channel("red.heat").tolist() == heat.tolist()
    assert [bot.label for bot in user.workspace.matchup.bots] == ["my_headhunter.cfos", "Limb Breaker"]
    assert user.code.toPlainText() == text


def test_an_edit_keeps_the_playhead_the_selection_and_the_plots(user):
    user.scrub(9)
    user.press("U")
    user.click_channel("shock")
    user.click_channel("gap")
    before = user.replay
    user.rewrite_line("IF DISTANCE >", RULE)
    assert user.replay is not before
    assert (user.playhead.frame, user.playhead.playing, user.stage.selected) == (9, False, 1)
    assert list(user.window.telemetry.plots) == ["score", "heat", "shock"]
    assert user.stage.ghost.replay is before
    assert not list(folders.runs().glob("*"))


def test_text_that_does_not_compile_leaves_the_last_match_marked_stale(user):
    good, picture = user.replay, user.window.arena.grab().toImage()
    line = user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN STANDD")
    assert user.replay is good
    assert user.workspace.stale == f"my_headhunter.cfos has an error on line {line}"
    assert user.window.arena.grab().toImage() != picture
    user.press("Backspace")
    assert user.workspace.stale is None
    user.menu("no_ghost")
    assert user.window.arena.grab().toImage() == picture


def test_a_cold_cache_is_filled_by_another_process_while_the_editor_works(
    launch, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setenv("RINGSIDE_CACHE", str(tmp_path / "cold"))
    user = launch(settled=False)
    assert "Compiling the cage game" in user.window.arena.message
    assert not user.window.telemetry.lines.isVisible()
    user.code.setFocus()
    QTest.keyClicks(user.code, "FOO ")
    qtbot.waitUntil(lambda: bool(user.code.problems))
    qtbot.waitUntil(lambda: user.window.arena.progress.share > 0, timeout=PATIENCE_MS)
    assert re.search(
        r"game: [1-9]\d?% after \d+ s\nThis happens only the first time", user.window.arena.message
    )
    assert user.replay is None
    user.press("Ctrl+.")
    assert "cancelled" in user.window.arena.message
    monkeypatch.undo()
    monkeypatch.setenv("RINGSIDE_HOME", str(tmp_path / "home"))
    user.press("Ctrl+Z", "F5")
    assert user.replay.finished
