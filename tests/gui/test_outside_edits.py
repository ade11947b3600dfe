"""Another program changes a bot's file."""

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.gui.user import PATIENCE_MS
from workbench.gui.editor.diff import Diff
from workbench.gui.state import history

TEXT = "IF SELF DOWN THEN STAND\n" + "".join(f"L_JAB # {number}.\n" for number in range(80))


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "mine.cfos").write_text(TEXT)
    return tmp_path / "bots" / "mine.cfos"


def rest(user):
    """Until the watcher has nothing more to look at, so that only the system can wake it."""
    QApplication.processEvents()
    window = user.window
    user.qtbot.waitUntil(lambda: not window.files.watcher.is_busy and not window.jobs.keys - {"autosave"})


def until(user, condition):
    user.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS // 4)
    rest(user)


@pytest.fixture
def owner(launch, mine):
    user = launch(mine)
    rest(user)
    return user


def rename_over(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def played(user):
    return user.replay.header.bots[0].text


def test_each_save_of_another_editor_reloads_and_reruns_in_place(owner, mine):
    owner.click_in_line("L_JAB # 60.")
    owner.press("Right", "Right")
    top = owner.code.firstVisibleBlock().text()
    texts = [f"name: {'🤖' * number}\n{TEXT}KNEE\n" for number in (1, 2, 3)]
    for text, write in zip(texts, (rename_over, rename_over, type(mine).write_text), strict=True):
        write(mine, text)
        until(owner, lambda text=text: played(owner) == text)
    cursor = owner.code.textCursor()
    assert (cursor.block().text(), cursor.positionInBlock()) == ("L_JAB # 60.", 2)
    assert owner.code.firstVisibleBlock().text() == top and not owner.code.bot.dirty
    owner.press("Ctrl+Z")
    assert played(owner) == texts[1] and owner.code.bot.dirty


def test_a_fighting_bot_with_no_tab_is_watched_too(owner, mine):
    owner.press("Ctrl+W")
    rest(owner)
    rename_over(mine, "name: Outsider\nSTAND\n")
    until(owner, lambda: owner.replay.title.startswith("Outsider"))


def test_new_line_ends_are_taken_and_mixed_ones_are_no_change(owner, mine):
    mine.write_bytes(b"\xef\xbb\xbfSTAND\r\nJAB\nKNEE\r\n")
    until(owner, lambda: played(owner) == "STAND\nJAB\nKNEE\n")
    owner.rewrite_line("JAB", "GUARD")
    owner.press("Ctrl+S")
    rest(owner)
    assert mine.read_bytes() == b"\xef\xbb\xbfSTAND\r\nGUARD\r\nKNEE\r\n" and "Saved" in owner.notice


@pytest.mark.parametrize("vanish", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_a_file_that_is_briefly_empty_or_gone_is_never_shown_so(owner, mine, vanish, monkeypatch):
    watcher, shown = owner.window.files.watcher, []
    watcher._later.setInterval(PATIENCE_MS)
    owner.code.bot.changed.connect(lambda: shown.append((owner.code.bot.text, owner.code.bot.dirty)))
    vanish(mine)
    owner.qtbot.waitUntil(watcher._later.isActive)
    mine.write_text("STAND\n")
    owner.qtbot.waitUntil(lambda: played(owner) == "STAND\n")
    assert shown == [("STAND\n", False)]


def test_a_file_that_stays_empty_is_reloaded(owner, mine):
    mine.write_text("")
    until(owner, lambda: owner.code.toPlainText() == "")


def test_the_text_of_a_deleted_file_is_kept_and_can_be_saved_again(owner, mine):
    banner = owner.window.editor.banner
    mine.unlink()
    mine.parent.rmdir()
    until(owner, banner.isVisible)
    assert "deleted" in banner.message.text() and owner.window.editor.tabs.tabText(0) == "mine.cfos •"
    owner.click(banner.save)
    rest(owner)
    assert mine.read_text() == TEXT and not banner.isVisible()
    mine.write_text("STAND\n")
    until(owner, lambda: played(owner) == "STAND\n")


def test_a_file_that_is_no_longer_text_is_told_of(owner, mine):
    mine.write_bytes(b"STAND\n\xff")
    until(owner, lambda: "line 2 is not UTF-8" in (owner.notice or ""))
    assert owner.code.toPlainText() == TEXT and owner.code.bot.changed_on_disk()


@pytest.fixture
def rival(owner, mine):
    """Both have changed the bot."""
    owner.rewrite_line("L_JAB # 0.", "KNEE")
    rename_over(mine, TEXT + "ELBOW\n")
    until(owner, owner.window.editor.banner.isVisible)
    assert "KNEE" in owner.code.toPlainText() and owner.code.hasFocus()
    return owner


def test_when_both_changed_mine_can_be_kept_and_theirs_is_in_the_history(rival, mine):
    rival.click(rival.window.editor.banner.keep)
    assert not rival.window.editor.banner.isVisible() and rival.code.bot.dirty
    rival.press("Ctrl+S")
    kept = [version.text for version in history.versions(mine)[0]]
    assert kept == [mine.read_text(), TEXT + "ELBOW\n", TEXT] and "KNEE" in kept[0]


def test_when_both_changed_they_can_be_compared_and_theirs_taken(rival, mine):
    own = rival.code.toPlainText()
    rival.click(rival.window.editor.banner.compare)
    sheet = QApplication.activeModalWidget()
    assert all(row in sheet.findChild(Diff).toPlainText() for row in ("+ KNEE", "− ELBOW"))
    rival.click(next(each for each in sheet.findChildren(QPushButton) if each.text() == "Take theirs"))
    rival.activate()
    assert played(rival) == TEXT + "ELBOW\n" and not rival.code.bot.dirty
    assert history.versions(mine)[0][0].text == own
    rival.press("Ctrl+Z")
    assert played(rival) == own
