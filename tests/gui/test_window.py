"""The matchup bar, the runs, the layout, and what is remembered."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from psygnal import EmitLoopError, SignalInstance
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QDockWidget, QLabel, QMainWindow, QMessageBox

import simcore
from simcore import folders
from simcore.replay import runs
from workbench.gui.actions import MENUS, all_actions
from workbench.gui.app import fault_words
from workbench.gui.state.settings import settings_path

Button = QMessageBox.StandardButton
SETTINGS_1 = Path(__file__).parent / "samples" / "settings-1.json"


def docks(user):
    """But for those that come when they are first used, or with their game."""
    later = ("Branches", "Coach", "Summary", "Game")
    return {name: dock for name, dock in user.window.docks.items() if name not in later}


def test_the_matchup_bar_sets_bots_seed_and_rules(user):
    bar = user.window.matchup_bar
    user.pick(bar.pickers.combos[1], "Shock Clinch")
    user.pick(bar.rules, "classic")
    user.click(bar.seed)
    user.press("Ctrl+A")
    user.type("7\n")
    user.menu("swap")
    expected = simcore.play(["shock_clinch", "headhunter"], seed=7, rules="classic").replay
    assert (user.replay.header, user.replay.outcome) == (expected.header, expected.outcome)
    user.press("Ctrl+D")
    assert bar.seed.text() == str(user.replay.header.seed) != "7"


def test_run_takes_a_seed_that_is_still_being_typed(user):
    user.click(user.window.matchup_bar.seed)
    user.press("Ctrl+A")
    user.type("8")
    user.click(user.window.matchup_bar.run)
    assert simcore.open_replay(runs.list_runs()[0].path).header.seed == 8


def test_every_run_is_kept_and_can_be_named_or_deleted(user):
    user.press("F5", "F5")
    assert user.window.runs.count() == len(runs.list_runs()) == 2
    with user.answering("The ../good one"):
        user.menu("name_run")
    assert [run.path.name for run in runs.list_runs() if run.named] == ["the_good_one.replay"]
    with user.answering(Button.Yes):
        user.menu("delete_run")
    assert [run.named for run in runs.list_runs()] == [False] and user.window.runs.count() == 1


def test_a_replay_brings_its_bots_and_setup_and_an_edit_plays_it_again(launch, tmp_path):
    stranger = simcore.compile_bot("name: Stranger\nIF GAP > 0.5 THEN ADVANCE\nJAB\nSTAND", "stranger.cfos")
    simcore.play([stranger, "cross_guard"], seed=5, rules="classic", max_turns=9).replay.save(
        tmp_path / "a.replay"
    )
    user = launch(tmp_path / "a.replay")
    assert user.code.toPlainText() == stranger.text
    assert user.window.matchup_bar.rules.currentText() == "classic, 9 turns"
    opened = user.replay.header
    user.rewrite_line("JAB", "KNEE")
    assert (user.replay.header.setup, user.replay.header.seed) == (opened.setup, 5)
    assert "KNEE" in user.replay.header.bots[0].text


def test_a_bots_name_and_file_stay_text(launch, tmp_path):
    path = tmp_path / "<i>R&D.cfos"
    path.write_text("name: <h1>Big</h1>\n<b>bold</b>")
    user = launch(path)
    user.rewrite_line("<b>", "STAND")
    user.press("Ctrl+S", "F5")
    assert user.window.editor.tabs.tabText(0) == "<i>R&&D.cfos"
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText
        for label in user.window.findChildren(QLabel)
        if label.text()
    )
    shown = QTextDocument()
    shown.setHtml(user.window.runs.item(0).toolTip())
    assert shown.toPlainText().startswith("<h1>Big</h1> vs Limb Breaker")


def test_nothing_is_squeezed_out_at_1280_by_720(user):
    window = user.window
    assert window.size().toTuple() == (1280, 720)
    panels = [*docks(user).values(), window.arena, window.timeline, window.matchup_bar]
    boxes = [QRect(panel.mapTo(window, QPoint()), panel.size()) for panel in panels]
    assert all(window.rect().contains(box) for box in boxes)
    assert not [box for box in boxes for other in boxes if box is not other and box.intersects(other)]
    for plot in window.telemetry.plots.values():
        assert window.telemetry.rect().contains(QRect(plot.mapTo(window.telemetry, QPoint()), plot.size()))
    last = window.bots.findItems("Shock Clinch", Qt.MatchFlag.MatchExactly)[0]
    assert window.bots.viewport().rect().contains(window.bots.visualItemRect(last))
    assert window.docks["Why"].height() > 1.5 * window.docks["Events"].height()


def test_the_layout_look_plots_and_matchup_are_remembered_and_the_layout_resets(launch):
    user = launch()
    user.menu("dark")
    theme = user.window.look.theme
    user.menu("system")  # Off screen that is dark too, so nothing is styled again.
    assert user.window.look.theme is theme and user.workspace.settings.theme == "system"
    user.menu("light")
    user.click_channel("shock")
    user.click_bot("Joint Reaper")
    docks(user)["Events"].close()
    user.press("Ctrl+Q")
    user = launch(reset_layout=False)
    assert not user.window.look.theme.dark and not docks(user)["Events"].isVisible()
    assert "shock" in user.window.telemetry.plots
    assert user.replay.title == "Joint Reaper vs Limb Breaker" and user.window.editor.tabs.count() == 2
    docks(user)["Inspector"].setFloating(True)
    user.menu("reset_layout")
    assert all(dock.isVisible() and not dock.isFloating() for dock in docks(user).values())


def test_a_floating_panel_comes_back_after_its_window_so_that_it_is_in_front(launch, qapp):
    shown = []

    class Witness(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QMainWindow | QDockWidget):
                shown.append(watched)
            return False

    user = launch()
    docks(user)["Events"].setFloating(True)
    user.window.close_now()
    witness = Witness()
    qapp.installEventFilter(witness)
    user = launch(reset_layout=False)
    qapp.removeEventFilter(witness)
    events = docks(user)["Events"]
    assert events.isFloating() and events.isVisible() and shown[-2:] == [user.window, events]


@pytest.mark.parametrize(("answer", "kept"), [(Button.Save, True), (Button.Discard, False)])
def test_quitting_asks_about_unsaved_text(launch, answer, kept):
    user = launch()
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN STAND # mine")
    with user.answering(Button.Cancel):
        user.press("Ctrl+Q")
    assert user.window.isVisible()
    with user.answering(answer):
        user.press("Ctrl+Q")
    assert (folders.bots() / "my_headhunter.cfos").exists() == kept
    assert ("# mine" in launch().code.toPlainText()) == kept


def test_unsaved_text_outlives_a_window_that_never_closed(launch):
    user = launch()
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN STAND # mine")
    user.crash()
    after = launch()
    assert after.code.toPlainText() == user.code.toPlainText() and after.code.bot.dirty


def test_settings_of_format_1_open_whole(launch, home):
    home.mkdir()
    shutil.copy(SETTINGS_1, settings_path())
    user = launch(reset_layout=False)
    assert user.notice is None and not user.window.look.theme.dark
    assert not docks(user)["Runs"].isVisible() and user.workspace.settings.editor_zoom == 2
    assert (
        list(user.window.telemetry.plots) == ["heat", "shock"]
        and not user.window.arena.scene.overlays["Crowd"]
    )
    header = user.replay.header
    assert (user.replay.title, header.seed, header.setup.rules) == ("Draft vs Cross Guard", 7, "classic")
    editor, watches = (
        docks(user)["Editor"],
        docks(user)["Watches"],
    )  # Its layout has neither that nor a roster.
    assert (watches.x(), watches.width()) == (editor.x(), editor.width())
    user.pick(user.window.matchup_bar.game, "Tactics")
    assert user.window.game_dock in user.window.tabifiedDockWidgets(docks(user)["Telemetry"])


def test_a_window_that_was_left_small_starts_without_complaint(launch, qtlog):
    user = launch()
    user.window.resize(1280, 300)
    user.window.close_now()
    launch(reset_layout=False)
    assert not [record.message for record in qtlog.records if "resizeDocks" in record.message]


def test_a_fault_is_told_in_one_line_however_it_was_passed_on():
    signal = SignalInstance()
    signal.connect(lambda: {}["long\n" * 100])
    with pytest.raises(EmitLoopError) as caught:
        signal.emit()
    assert fault_words(caught.value).startswith("a fault in Ringside: KeyError:")
    assert len(fault_words(caught.value)) < 250 and "\n" not in fault_words(caught.value)


@pytest.mark.parametrize("content", [b"{", b"\xff\xfe", b'{"plots": 3}', b'{"version": 99}'])
def test_unreadable_settings_are_set_aside(launch, home, content):
    home.mkdir()
    settings_path().write_bytes(content)
    user = launch()
    assert user.replay.finished and "settings" in user.notice
    assert (home / "settings.unread.json").read_bytes() == content


def test_only_the_two_map_editors_share_keys_and_help_lists_them_all(user):
    for other_map in ("Scenario", "&Terrain"):
        keys = Counter(
            key for action in all_actions() if action not in MENUS[other_map] for key in action.keys
        )
        assert max(keys.values()) == 1
    user.window.commands["keys"].trigger()
    text = "".join(label.text() for label in user.dialog.findChildren(QLabel))
    assert all(action.title.rstrip("…") in text for action in all_actions() if action.keys)
