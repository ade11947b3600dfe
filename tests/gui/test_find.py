import random

import pytest

from workbench.gui.state.differences import changes

TEXT = "# 🤖 head\nIF SELF DOWN THEN STAND\nL_JAB HEAD\nR_CROSS HEAD\n# ahead (a+b)\n"


@pytest.fixture
def seeker(launch, tmp_path):
    (tmp_path / "mine.cfos").write_text(TEXT, encoding="utf-8")
    user = launch(tmp_path / "mine.cfos")
    user.click_in_line("IF")
    return user


def marks(user):
    return [each.cursor.selectedText() for each in user.code.extraSelections() if each.cursor.hasSelection()]


def line(user):
    return user.code.textCursor().blockNumber() + 1


def test_finding_marks_counts_and_steps_round(seeker):
    finder = seeker.window.editor.finder
    seeker.press("Ctrl+F")
    seeker.type("head")
    assert marks(seeker) == ["head", "HEAD", "HEAD", "head"] and not finder.replacement.isVisible()
    assert (finder.count.text(), line(seeker)) == ("2 of 4", 3)
    seeker.press("Return", "F3", "F3")
    assert (finder.count.text(), line(seeker)) == ("1 of 4", 1)
    seeker.press("Shift+F3", "Shift+Return")
    assert (finder.count.text(), line(seeker)) == ("3 of 4", 4)
    seeker.click(finder.whole_words)
    assert marks(seeker) == ["head", "HEAD", "HEAD"]
    seeker.click(finder.match_case)
    assert marks(seeker) == ["head"]
    seeker.type("x")
    assert finder.count.text() == "None found" and not finder.next.isEnabled()
    seeker.press("Esc")
    assert not finder.isVisible() and seeker.code.hasFocus() and seeker.code.toPlainText() == TEXT


def test_the_selection_is_sought_and_the_marks_follow_edits_and_tabs(seeker):
    finder = seeker.window.editor.finder
    seeker.click_in_line("L_JAB")
    seeker.press(*["Shift+Right"] * 5, "Ctrl+F")
    assert (finder.sought.text(), finder.count.text()) == ("L_JAB", "1 of 1")
    seeker.click_in_line("R_CROSS")
    seeker.type("L_JAB\n")
    assert finder.count.text() == "2 found"
    seeker.click_bot("Headhunter")
    assert marks(seeker) == ["L_JAB"] * len(marks(seeker)) and finder.count.text() == "2 found"
    seeker.click_in_line("IF")
    seeker.press("Esc")
    assert not finder.isVisible() and not marks(seeker) and seeker.code.hasFocus()


def test_replacing_one_and_then_all_are_a_step_of_undo_each(seeker):
    finder = seeker.window.editor.finder
    seeker.press("Ctrl+H")
    seeker.type("head")
    seeker.click(finder.whole_words)
    seeker.press("Tab")
    seeker.type("TORSO\n")
    once = TEXT.replace("L_JAB HEAD", "L_JAB TORSO")
    assert seeker.code.toPlainText() == once and line(seeker) == 4
    seeker.click(finder.replace_all)
    assert seeker.replay.header.bots[0].text == once.replace("HEAD", "TORSO").replace(" head", " TORSO")
    assert finder.count.text() == "2 replaced"
    seeker.press("Esc", "Ctrl+Z")
    assert seeker.code.toPlainText() == once


def test_neither_field_is_a_pattern(seeker):
    seeker.press("Ctrl+H")
    seeker.type("(a+b)")
    seeker.press("Tab")
    seeker.type("\\1")
    seeker.click(seeker.window.editor.finder.replace_all)
    assert seeker.code.toPlainText() == TEXT.replace("(a+b)", "\\1")


def test_small_changes_make_any_text_into_any_other():
    dice = random.Random(1)
    for _ in range(3000):
        old, new = ("".join(dice.choices("ab\n\n", k=dice.randrange(12))) for _ in range(2))
        text = old
        for start, end, piece in reversed(list(changes(old, new))):
            text = text[:start] + piece + text[end:]
        assert text == new
