"""From the first launch to a first win."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QDockWidget, QMessageBox

import simcore
from simcore import folders
from workbench.gui.event_log import ROW_HEIGHT
from workbench.gui.help.card import Ring
from workbench.gui.state.lesson import Step, lesson
from workbench.gui.state.settings import settings_path
from workbench.gui.state.walkthrough import Detour

SETTINGS_1 = Path(__file__).parent / "samples" / "settings-1.json"


def card(user):
    return user.window.help.guide.card


def where(user):
    """The step and the detour, which the card must be showing in whole."""
    walkthrough, text = user.window.help.guide.walkthrough, card(user).text
    assert card(user).isVisible() and card(user).title.text() == lesson().words(walkthrough.step).title
    assert text.heightForWidth(text.width()) <= text.height() and "None" not in text.text()
    return walkthrough.detour or walkthrough.step


def help_until(user, step):
    for _ in Step:
        if where(user) is not step:
            user.click(card(user).next if card(user).next.isVisible() else card(user).button)
    assert where(user) is step


def type_rule(user, text):
    user.click_in_line("IF DISTANCE > 0.8")
    user.press("Down")
    user.type(text)


def test_the_line_wins_over_many_seeds_and_not_by_luck(user):
    walkthrough = user.window.help.guide.walkthrough
    texts = walkthrough.template, walkthrough.with_line(walkthrough.template)
    played = [
        simcore.play_many([simcore.compile_bot(text), lesson().opponent], range(4000)) for text in texts
    ]
    before, after = (100 * (results.winner == 0).mean() for results in played)
    assert "about 3 wins in 100 to about 70" in lesson().words(Step.SAVE).text
    assert before == pytest.approx(3, abs=1.5) and after == pytest.approx(70, abs=4)


def test_a_newcomer_does_each_step(user):
    assert where(user) is Step.NEW and "Ctrl+N" in card(user).text.text()
    user.press("Ctrl+N")
    assert where(user) is Step.OPPOSE
    user.pick(user.window.matchup_bar.pickers.combos[1], "Shock Clinch")
    user.playhead.advance(user.playhead.last)
    assert where(user) is Step.FIND and user.replay.outcome.winner == 1
    events = user.window.events
    row = max(at for at, event in enumerate(user.replay.events) if event.kind.name == lesson().symptom)
    user.click(events.viewport(), QPoint(80, (row - events.verticalScrollBar().value()) * ROW_HEIGHT + 4))
    assert where(user) is Step.READ
    type_rule(user, "IF DIST")
    assert where(user) is Step.FIX and card(user).line.text() == lesson().line
    user.type(lesson().line.removeprefix("IF DIST"))
    assert where(user) is Step.SAVE and user.replay.outcome.winner == 0
    user.press("Ctrl+S")
    assert where(user) is Step.DONE and user.workspace.settings.walkthrough is None
    user.click(card(user).dismiss)
    assert not card(user).isVisible()


def test_the_buttons_do_each_step(user):
    window = user.window
    if not (why := window.findChild(QDockWidget, lesson().words(Step.READ).panel)):
        why = QDockWidget(window)
        why.setObjectName(lesson().words(Step.READ).panel)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, why)
    help_until(user, Step.READ)
    why.close()
    user.press("Esc", "U", "Home")
    user.click(card(user).button)
    assert why.isVisible() and why.findChild(Ring) and user.stage.selected == 0
    assert user.playhead.frame in user.frames_of(lesson().symptom)
    help_until(user, Step.DONE)
    saved = (folders.bots() / "my_bot.cfos").read_text()
    assert f"THEN ADVANCE\n{lesson().line}\n" in saved and user.replay.outcome.winner == 0
    user.click(card(user).button)
    assert window.help.reader.pages.currentText() == "The bot language"


def test_the_card_covers_nothing_even_beside_an_error_in_a_narrow_window(user, tmp_path):
    window = user.window
    help_until(user, Step.FIX)
    user.workspace.open(tmp_path / "missing.cfos")
    window.resize(1024, 720)
    user.settle()
    assert where(user) is Step.FIX and window.errors.isVisible()
    box = card(user).geometry()
    docks = [each for each in window.findChildren(QDockWidget) if each.isVisible()]
    others = (*docks, window.arena, window.matchup_bar, window.errors)
    assert not [each for each in others if box.intersects(QRect(each.mapTo(window, QPoint()), each.size()))]
    assert box.width() == window.width() and box.height() < 100


def test_it_resumes_after_a_restart_until_it_is_dismissed_and_help_starts_it_again(launch):
    launch().press("Ctrl+Q")
    user = launch(reset_layout=False)
    help_until(user, Step.FIX)
    type_rule(user, "IF DIST")
    user.crash()
    user = launch(reset_layout=False)
    assert where(user) is Step.FIX
    user.click(card(user).button)
    assert where(user) is Step.SAVE and "# IF DIST\n" in user.code.toPlainText()
    user.click(card(user).dismiss)
    user.press("Ctrl+S", "Ctrl+Q")
    user = launch(reset_layout=False)
    assert user.window.help.guide is None
    user.menu("walkthrough")
    assert where(user) is Step.NEW
    help_until(user, Step.DONE)


def test_a_template_that_was_never_edited_is_made_again_after_a_restart(launch):
    user = launch()
    help_until(user, Step.FIND)
    user.press("Ctrl+Q")
    user = launch(reset_layout=False)
    assert where(user) is Detour.NO_BOT
    user.click(card(user).button)
    assert where(user) is Step.FIND


@pytest.mark.parametrize("step", [{}, {"walkthrough": 0}, {"walkthrough": 99}, {"walkthrough": -1}])
def test_a_returning_user_is_left_in_peace(launch, home, step):
    home.mkdir()
    settings_path().write_text(json.dumps(json.loads(SETTINGS_1.read_text()) | step))
    user = launch()
    assert user.window.help.guide is None and user.workspace.settings.walkthrough is None


def test_it_waits_for_a_user_in_another_game_or_against_another_bot(user):
    user.menu("game tank")
    user.press("Ctrl+N")
    assert where(user) is Detour.OTHER_GAME
    help_until(user, Step.FIND)
    for wander in (lambda: user.menu("game tank"), lambda: user.click_bot("Cross Guard")):
        wander()
        assert where(user) is Detour.ELSEWHERE
        user.click(card(user).button)
        assert where(user) is Step.FIND and user.code.bot.file.startswith("my_bot")


def test_a_lucky_seed_is_no_first_win_and_an_unlucky_one_is_explained(user):
    help_until(user, Step.FIND)
    walkthrough = user.window.help.guide.walkthrough

    def go_to_a_seed(text, winner):
        played = simcore.play_many([simcore.compile_bot(text), lesson().opponent], range(500))
        user.click(user.window.matchup_bar.seed)
        user.press("Ctrl+A")
        user.type(f"{played.seeds[played.winner == winner][0]}\n")

    go_to_a_seed(walkthrough.template, winner=0)
    assert where(user) is Detour.OTHER_BOUT
    help_until(user, Step.FIX)
    go_to_a_seed(walkthrough.with_line(walkthrough.template), winner=1)
    user.click(card(user).button)
    assert where(user) is Detour.OTHER_BOUT
    user.click(card(user).button)
    assert where(user) is Step.SAVE


def test_errors_other_edits_and_a_closed_tab(user):
    help_until(user, Step.FIND)
    user.rewrite_line("L_JAB", "<b>")
    assert where(user) is Detour.ERROR and "Line 14" in card(user).text.text()
    user.press("Ctrl+Home")
    user.click(card(user).button)
    assert user.code.textCursor().blockNumber() == 13
    with user.answering(QMessageBox.StandardButton.Discard):
        user.press("Ctrl+W")
    assert where(user) is Detour.NO_BOT
    help_until(user, Step.FIX)
    user.rewrite_line("IF SELF DOWN", "IF TURN > 0 THEN GUARD")
    user.click(card(user).button)
    assert where(user) is Detour.CHANGED
    user.click(card(user).button)
    assert where(user) is Step.SAVE
    user.press("Ctrl+Z")
    assert "IF TURN > 0" in user.code.toPlainText()


def test_a_winning_rule_of_the_users_own_skips_ahead(user):
    help_until(user, Step.FIND)
    user.click_in_line("# IF DISTANCE < 0.4")
    user.press("Ctrl+/")
    assert where(user) is Step.SAVE


def test_show_me_leaves_the_end_of_the_bout_and_next_puts_the_cursor_where_the_rule_goes(user):
    help_until(user, Step.FIND)
    user.playhead.advance(user.playhead.last)
    user.click(card(user).button)
    assert user.playhead.frame == user.frames_of(lesson().symptom)[0]
    user.click(card(user).next)
    user.type(lesson().line)
    assert where(user) is Step.SAVE and f"THEN ADVANCE\n{lesson().line}\n" in user.code.text


@pytest.mark.parametrize("still_wins", [True, False])
def test_a_win_is_claimed_after_a_restart_only_if_it_is_one(launch, still_wins):
    user = launch()
    help_until(user, Step.SAVE)
    if not still_wins:
        user.rewrite_line(lesson().line, "# No elbow.")
    user.crash()
    assert where(launch()) is (Step.SAVE if still_wins else Step.FIX)
