"""Completion, hover help, fixes and templates."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from simcore import library, registry
from simcore.lang.bot import analyse
from workbench.gui.editor import code
from workbench.gui.editor.problems import fix_button
from workbench.gui.state import templates

START = "IF SELF DOWN THEN STAND\n"


@pytest.fixture
def typist(launch, tmp_path):
    """At the end of a bot of one line."""
    (tmp_path / "mine.cfos").write_text(START)
    user = launch(tmp_path / "mine.cfos")
    user.click_in_line("IF")
    user.press("Ctrl+End")
    return user


def added(user):
    return user.code.toPlainText().removeprefix(START)


def offered(user):
    popup = user.code.completer.popup
    return [each.word for each in popup.suggestions] if popup.isVisible() else []


def squiggled(user):
    return [each.cursor.selectedText() for each in user.code.extraSelections() if each.cursor.hasSelection()]


def tooltip():
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().replace("\xa0", " ")


def hover(user, word):
    cursor = user.code.document().find(word)
    cursor.setPosition(cursor.selectionStart())
    at, viewport = user.code.cursorRect(cursor).center() + QPoint(3, 0), user.code.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, at, viewport.mapToGlobal(at)))
    return tooltip()


@pytest.fixture(autouse=True)
def no_tooltip_left(launch, qtbot):
    yield
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_a_rule_is_written_by_tab_arrows_and_a_click(typist):
    popup = typist.code.completer.popup
    typist.type("IF dis")
    assert offered(typist) == ["DISTANCE", "CENTER_DISTANCE"] and "The gap" in popup.help.text()
    assert typist.window.rect().contains(QRect(popup.pos(), popup.size()))
    typist.press("Tab")
    typist.type(" < 1 AND OPP ")
    assert "HEAT" in offered(typist) and "DISTANCE" not in offered(typist)
    typist.type("he")
    typist.press("Down", "Return")
    typist.type(" > 9 th")
    typist.press("Tab")
    typist.type("hoo")
    typist.click_row(popup.list, popup.list.item(1))
    assert added(typist) == "IF DISTANCE < 1 AND OPP HEAT > 9 THEN R_HOOK" and not offered(typist)
    assert typist.code.hasFocus() and "R_HOOK" in typist.replay.header.bots[0].text
    typist.press("Ctrl+Z")
    assert added(typist).endswith("THEN hoo")


def test_someone_who_ignores_the_list_gets_what_they_typed(typist):
    text = library.find_bot("counter_guard").read_text() + "R_CR\nIF SELF \nGUARD\t# di\nGOTO \n"
    typist.type(text)
    assert added(typist) == text


def test_the_list_opens_on_request_and_closes_without_a_trace(typist):
    typist.type("JAB ")
    assert not offered(typist)
    typist.press("Ctrl+Space")
    assert offered(typist)[:2] == ["HEAD", "TORSO"]
    typist.press("Esc")
    assert not offered(typist) and typist.code.hasFocus()
    typist.press("Ctrl+Space", "Left")
    assert not offered(typist)
    typist.press("Ctrl+Space", "Return")
    assert added(typist) == "JAB\n "


def test_completion_counts_wide_characters_rightly(typist):
    typist.code.insertPlainText("VAR 𝓍 = 1\nIF 𝓍 THEN ")  # noqa: RUF001 (two UTF-16 units each)
    typist.type("upp")
    typist.press("Tab")
    assert added(typist).endswith(" THEN UPPERCUT") and not typist.code.problems


def test_hovering_tells_units_ranges_facts_and_problems(typist):
    typist.type("PARAM far = 0.5 IN 0..2\nIF GAP > far THEN R_CROSS\nJAB <b>\n")
    assert all(part in hover(typist, "GAP") for part in ("DISTANCE", "range 0 to", "unit m", "DIST, GAP"))
    assert all(part in hover(typist, "R_CROSS") for part in ("R_CROSS [target]", "reach", "damage", "TORSO"))
    assert all(part in hover(typist, "far THEN") for part in ("value 0.5", "range 0 to 2", "line 2"))
    assert typist.code.problems[0].message in hover(typist, "JAB") and "L_JAB" in tooltip()
    typist.click_in_line("PARAM")
    typist.press("Ctrl+I")
    assert "A constant with a slider" in tooltip()


def test_one_key_fixes_a_line_as_one_step_of_undo(typist):
    QTest.keyClicks(typist.code, "R_CROS")
    typist.press("Alt+Return")  # Before the check of the last key is back.
    assert added(typist) == "R_CROSS" and typist.workspace.stale is None
    typist.type(" HEAD")
    typist.press("Ctrl+Z")
    assert added(typist) == "R_CROSS"
    typist.press("Ctrl+Z")
    assert added(typist) == "R_CROS"


def test_a_fix_on_another_line_is_shown_before_it_is_made(typist):
    typist.type("SET hits = hits + 1\nGUARD")
    typist.press("Alt+Return")
    assert typist.code.textCursor().selectedText() == "hits" and "Add VAR hits = 0" in typist.notice
    typist.press("Alt+Return")
    assert typist.code.toPlainText().startswith("VAR hits = 0\n") and not typist.code.problems
    typist.press("Alt+Return")
    assert "nothing" in typist.notice


def test_the_list_of_problems_offers_the_fix_and_a_choice_gets_a_menu(typist):
    typist.type("IF HEAT > 9 THEN GUARD\n")
    problems = typist.window.editor.problems
    typist.click(problems.viewport(), fix_button(problems.visualItemRect(problems.item(0))).center())
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["Write SELF HEAT", "Write OPP HEAT"]
    typist.click(menu, menu.actionGeometry(menu.actions()[1]).center())
    assert added(typist) == "IF OPP HEAT > 9 THEN GUARD\n"


def test_a_half_typed_word_is_listed_but_not_underlined_and_nothing_moves(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(code, "TYPING_MS", 600_000)
    user = launch()
    user.press("Ctrl+N")
    user.click_in_line("GUARD")
    height = user.code.height()
    user.press("End")
    user.type("\nIF what AND ever THEN R_CR")
    assert user.window.editor.problems.count() == 3 and user.code.height() == height
    assert squiggled(user) == ["what", "ever"]
    user.press("Home", "Up")
    assert squiggled(user) == ["what", "ever", "R_CR"] and user.code.height() < height


def test_a_pause_underlines_the_word_at_the_cursor(typist, qtbot):
    typist.type("R_CR")
    qtbot.waitUntil(lambda: squiggled(typist) == ["R_CR"])


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_every_template_is_clean_and_commented_and_one_has_sliders(game):
    found = templates.for_game(game)
    assert len({each.title for each in found}) >= 3 and any("PARAM" in each.text for each in found)
    for each in found:
        analysis = analyse(each.text)
        assert (analysis.game, analysis.diagnostics) == (game, ())
        assert "#" in each.text and max(map(len, each.text.splitlines())) <= 64


def test_a_new_bot_from_a_template_fights_at_once(user):
    user.press("Ctrl+Shift+N")
    gallery = QApplication.activeModalWidget()
    user.click_row(gallery.list, gallery.list.item(2))
    previewed = gallery.preview.toPlainText()
    user.click(gallery.start)
    assert user.code.toPlainText() == previewed and user.replay.title == "My Tuner vs Limb Breaker"
    assert user.window.editor.sliders.isVisible()


@pytest.mark.parametrize("from_gallery", [False, True])
def test_a_new_bot_takes_what_is_typed_next(user, from_gallery):
    user.press("Ctrl+Shift+N" if from_gallery else "Ctrl+N")
    if from_gallery:
        user.click(user.dialog.start)
    user.activate()
    user.type("IF SELF HEAT > 90 THEN GUARD")
    assert user.code.text.startswith("name: My Bot\nIF SELF HEAT > 90 THEN GUARD\n")


def test_an_error_is_fixed_before_a_nearer_warning_removes_a_line(typist):
    typist.type("R_CROS\nVAR spare = 0\n")
    typist.press("Alt+Return", "Alt+Return")
    assert added(typist) == "R_CROSS\nVAR spare = 0\n"


def test_tab_indents_selected_lines_rather_than_replacing_them(typist):
    typist.type("GUARD")
    typist.press("Ctrl+A", "Tab")
    assert typist.code.text == f"\t{START}\tGUARD"
    typist.press("Shift+Backtab")
    assert typist.code.text == f"{START}GUARD"
