import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from simcore import folders
from workbench.gui.state import history
from workbench.gui.state.history import Cause

SAMPLE = Path(__file__).parent / "samples" / "history-1.json"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.cfos").write_text("STAND\nJAB # <b>\n")
    return tmp_path / "mine.cfos"


def opened(user):
    user.press("Ctrl+Shift+H")
    sheet = QApplication.activeModalWidget()
    return sheet, [sheet.list.item(row).text().split("\n")[1] for row in range(sheet.list.count())]


def test_a_version_is_compared_in_colour_and_restored_as_one_edit(launch, mine):
    user, first = launch(mine), mine.read_text()
    for old, new in (("JAB", "KNEE"), ("KNEE", "ELBOW")):
        user.rewrite_line(old, new)
        user.press("Ctrl+S", "Ctrl+S")
    user.window.close_now()
    user = launch()
    sheet, causes = opened(user)
    assert causes == ["Saved", "Saved", "As it was on disk"] and sheet.list.currentRow() == 1
    user.click_row(sheet.list, sheet.list.item(0))
    assert sheet.diff.toPlainText() == "" and not sheet.restore.isEnabled()
    user.click_row(sheet.list, sheet.list.item(2))
    for row, colour in (("2 − ELBOW", "error"), ("2 + JAB # <b>", "good")):
        band = sheet.diff.document().find(row).blockFormat().background().color()
        assert band.name() == user.window.look.theme[colour].name()
    user.click(sheet.restore)
    user.activate()
    assert user.replay.header.bots[0].text == first and mine.read_text() == "STAND\nELBOW\n"
    user.press("Ctrl+Z")
    assert not user.code.bot.dirty


def test_a_bot_that_was_never_saved_says_how_to_begin(user):
    sheet, causes = opened(user)
    assert not causes and "Ctrl+S" in sheet.diff.placeholderText() and not sheet.restore.isEnabled()
    sheet.close()


def test_format_1_opens_and_what_cannot_be_read_is_counted(launch, mine):
    folder = history.folder_of(mine)
    folder.mkdir(parents=True)
    shutil.copy(SAMPLE, folder / "000001-aa.json")
    (folder / "000002-bb.json").write_bytes(b"\xff{")
    (folder / "000003-cc.json").write_text(SAMPLE.read_text().replace('"version": 1', '"version": 99'))
    sheet, causes = opened(launch(mine))
    assert causes == ["Saved"] and "+ R_CROSS HEAD" in sheet.diff.toPlainText()
    assert "2 more cannot be read" in sheet.note.text()
    sheet.close()


def test_a_history_that_cannot_be_written_does_not_fail_a_save(launch, mine):
    user = launch(mine)
    folders.history().write_text("in the way")
    user.rewrite_line("JAB", "KNEE")
    user.press("Ctrl+S")
    assert mine.read_text() == "STAND\nKNEE\n" and user.notice.startswith("Saved")


def test_only_the_newest_are_kept_and_each_file_has_its_own(mine):
    for number in range(history.MOST_VERSIONS + 5):
        history.keep(mine, str(number), Cause.SAVED)
    texts = [version.text for version in history.versions(mine)[0]]
    assert texts == [str(number) for number in range(history.MOST_VERSIONS + 4, 4, -1)]
    assert history.versions(mine.parent / "other" / mine.name) == ([], 0)


def test_unsaved_text_that_a_restore_replaces_can_be_restored_in_turn(launch, mine):
    user = launch(mine)
    user.press("Ctrl+S")
    user.rewrite_line("JAB", "KNEE\t# new")
    user.click(opened(user)[0].restore)
    user.activate()
    sheet, causes = opened(user)
    assert causes[0] == "Unsaved, and given up" and "KNEE    # new" in sheet.diff.toPlainText()
    user.click(sheet.restore)
    assert user.code.text == "STAND\nKNEE\t# new\n"
