"""Nothing that the user made is lost, or taken for something else."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

import simcore
from simcore import folders
from simcore.replay import runs
from tests.gui.user import PATIENCE_MS
from workbench.gui.state import session
from workbench.gui.state.settings import settings_path

Button = QMessageBox.StandardButton


@pytest.fixture(autouse=True)
def quick_autosave(monkeypatch):
    monkeypatch.setattr(session, "AUTOSAVE_PAUSE", 0.01)


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.cfos").write_text("STAND\n")
    return tmp_path / "mine.cfos"


def test_a_runs_menu_acts_on_that_run_and_not_on_the_one_on_show(user):
    folders.runs().mkdir()
    (folders.runs() / "broken.replay").write_text("junk")
    user.press("F5")
    listing = user.window.runs
    row = [run.path.stem for run in listing.summaries].index("broken")
    listing.customContextMenuRequested.emit(listing.visualItemRect(listing.item(row)).center())
    with user.answering(Button.Yes) as asked:
        user.choose(listing.menu, listing.menu.actions()[1])
    assert asked == ["Delete broken.replay?"]
    assert [run.path for run in runs.list_runs()] == [user.replay.path]


def test_text_recovered_after_a_crash_does_not_silently_overwrite_an_outside_edit(launch, mine):
    user = launch(mine)
    user.rewrite_line("STAND", "GUARD")
    user.menu("light")
    user.crash()
    mine.write_text("STAND\n# outside\n")
    user = launch()
    assert user.code.toPlainText() == "GUARD\n" and not user.window.look.theme.dark
    with user.answering(Button.Cancel) as asked:
        user.press("Ctrl+S")
    assert "Another program has changed" in asked[0] and "# outside" in mine.read_text()


def test_a_process_killed_in_steady_typing_has_kept_it_and_the_next_start_says_so(launch, mine, qtbot):
    mine.write_text("STAND\n# ")
    typed = "# " + "0123456789" * 4  # More than one autosave's worth.
    command = [sys.executable, "-m", "tests.gui.endless_typist", str(mine)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as child:
        try:
            path = settings_path()
            qtbot.waitUntil(lambda: path.exists() and typed in path.read_text(), timeout=PATIENCE_MS)
        finally:
            child.kill()
    user = launch()
    banner = user.window.editor.banner
    assert typed in user.code.toPlainText() and user.code.bot.dirty and mine.read_text() == "STAND\n# "
    assert banner.isVisible() and banner.message.text() == "Recovered unsaved text in mine.cfos."
    user.click(banner.dismiss)
    assert not banner.isVisible() and user.code.bot.dirty


def test_a_save_that_fails_leaves_the_old_file_whole_and_the_text_in_the_editor(launch, mine, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    user = launch(mine)
    user.rewrite_line("STAND", "GUARD")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        user.press("Ctrl+S")
        assert "no space left" in user.notice and mine.read_text() == "STAND\n"
        with user.answering(Button.Save):
            user.press("Ctrl+Q")
    assert user.window.isVisible() and user.code.toPlainText() == "GUARD\n" and user.code.bot.dirty
    assert not list(mine.parent.glob("*.part"))
    user.press("Ctrl+S")
    assert mine.read_text() == "GUARD\n"


def test_a_second_window_leaves_the_unsaved_text_of_the_first_alone(launch, mine):
    first = launch(mine)
    first.rewrite_line("STAND", "GUARD")
    first.menu("light")
    first.qtbot.waitUntil(lambda: not first.window.jobs.keys)
    second = launch()
    assert not any(tab.dirty for tab in second.workspace.documents.tabs) and not second.window.look.theme.dark
    second.window.close_now()
    assert b"GUARD" in first.workspace.settings_file.path.read_bytes()


def test_run_plays_what_another_editor_saved(launch, mine):
    user = launch(mine)
    mine.write_text("name: Outsider\nSTAND\n")
    user.press("F5")
    assert user.replay.title == "Outsider vs Limb Breaker" and "Outsider" in user.code.toPlainText()


def test_every_faulty_file_is_told_of_until_the_user_moves_on(launch, tmp_path, mine):
    paths = [tmp_path / name for name in ("binary.cfos", "one.replay", "two.replay")]
    for path in paths:
        path.write_bytes(b"\xff\x00")
    user = launch(*paths)
    assert all(path.name in user.notice for path in paths)
    assert user.window.errors.geometry().bottom() < user.window.centralWidget().geometry().top()
    with user.answering(mine):
        user.press("Ctrl+O")
    assert user.notice is None


def test_a_replays_turn_limit_is_remembered(launch, tmp_path):
    simcore.play(["headhunter", "limb_breaker"], max_turns=10).replay.save(tmp_path / "short.replay")
    launch(tmp_path / "short.replay").window.close_now()
    assert len(launch().replay) == 11


def test_recovered_text_whose_file_has_gone_says_that_it_is_a_new_bot(launch, mine):
    user = launch(mine)
    user.click(user.code.viewport())
    user.type("# kept")
    user.crash()
    mine.unlink()
    user = launch()
    assert "# kept" in user.code.text and mine.name in user.notice and "now a new bot" in user.notice
