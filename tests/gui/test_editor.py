import pytest
from PySide6.QtWidgets import QMessageBox, QTabBar

from simcore import folders, registry
from simcore.lang.bot import analyse
from workbench.gui.editor.highlighter import colours_of

Button = QMessageBox.StandardButton


def lines(user):
    return user.code.toPlainText().split("\n")


@pytest.fixture
def bot(tmp_path):
    path = tmp_path / "mine.cfos"
    path.write_text("IF SELF DOWN THEN STAND\nIF DISTANCE > 0.8 THEN ADVANCE\nL_JAB\nR_CROSS\n")
    return path


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "if opp head < 35 then jab head # go",
            "keyword sensor sensor number keyword command command comment",
        ),
        ("IF SELF LAST(L_JAB) THEN GUARD", "keyword sensor sensor command keyword command"),
        ("SET mine = ABS(2); RESET", "keyword sensor number command"),
        ("name: IF GUARD # no code", "keyword comment"),
    ],
)
def test_colours(line, expected):
    assert " ".join(colour for _, _, colour in colours_of(line, registry.default_game())) == expected


def test_the_text_is_coloured_in_the_theme(launch, bot):
    user = launch(bot)
    for name in ("light", "dark"):
        user.menu(name)
        first = user.code.document().firstBlock().layout().formats()[0]
        assert first.format.foreground().color() == user.window.look.theme["keyword"]


def test_problems_appear_while_typing_and_lead_to_their_place(launch, bot):
    user = launch(bot)
    problems = user.window.editor.problems
    assert problems.item(0).text() == "No problems"
    user.code.insertPlainText("VAR 𝓍 = 1\nIF 𝓍 THEN R_CROS\n")  # noqa: RUF001 (two UTF-16 units each)
    user.settle()
    assert problems.item(0).text() == "Line 2: unknown command R_CROS; did you mean R_CROSS?"
    assert "R_CROS" in [each.cursor.selectedText() for each in user.code.extraSelections()]
    user.click_row(problems, problems.item(0))
    assert user.code.textCursor().selectedText() == "R_CROS"
    user.press("Ctrl+End", "F8")
    user.type("R_CROSS")
    assert not user.code.bot.analysis.errors


def test_the_line_that_fired_is_marked(launch, bot):
    user = launch(bot)
    user.press("Home")
    assert user.code.gutter.fired == {}
    user.press("Right")
    assert user.code.gutter.fired == {2: 0}


def test_moving_and_commenting_lines_are_single_steps_of_undo(launch, bot):
    user = launch(bot)
    before = lines(user)
    user.click_in_line("L_JAB")
    user.press("Alt+Down")
    assert lines(user)[2:4] == ["R_CROSS", "L_JAB"]
    assert user.replay.header.bots[0].text == "\n".join(lines(user))
    user.press("Shift+Up", "Shift+Up", "Ctrl+/", "Alt+Up", "Alt+Up")
    assert lines(user)[:3] == ["# IF DISTANCE > 0.8 THEN ADVANCE", "# R_CROSS", before[0]]
    user.press("Ctrl+/")
    assert lines(user)[:2] == [before[1], "R_CROSS"]
    user.press(*["Ctrl+Z"] * 4)
    assert lines(user) == before and not user.code.bot.dirty


def test_playback_keys_type_in_the_editor(launch, bot):
    user = launch(bot)
    user.press("Home")
    user.click_in_line("L_JAB")
    user.type("# b l o [0]")
    user.press("Left", "End", "Shift+Return")
    assert lines(user)[2:4] == ["# b l o [0]L_JAB", ""]
    assert (user.playhead.frame, user.playhead.playing, user.playhead.loop) == (0, False, None)


def test_saving_keeps_line_ends_mark_and_odd_spaces(launch, bot):
    original = "\ufeffname: Zoë\r\nIF SELF\u00a0DOWN\tTHEN STAND\r\nGUARD".encode()
    bot.write_bytes(original)
    user = launch(bot)
    user.click_in_line("GUARD")
    user.type("JAB\n")
    assert user.window.editor.tabs.tabText(0) == "mine.cfos •"
    user.press("Ctrl+S")
    assert bot.read_bytes() == original.replace(b"GUARD", b"JAB\r\nGUARD")
    assert user.window.editor.tabs.tabText(0) == "mine.cfos"


def test_saving_asks_before_it_overwrites_an_outside_change(launch, bot):
    user = launch(bot)
    user.rewrite_line("L_JAB", "KNEE")
    bot.write_text("GUARD")
    with user.answering(Button.Cancel) as asked:
        user.press("Ctrl+S")
    assert "Another program has changed mine.cfos" in asked[0] and bot.read_text() == "GUARD"
    with user.answering(Button.Save):
        user.press("Ctrl+S")
    assert "KNEE" in bot.read_text()


def test_a_new_bot_starts_from_a_clean_template_and_fights(user, tmp_path):
    user.press("Ctrl+N")
    assert analyse(user.code.toPlainText()).diagnostics == ()
    assert user.replay.title == "My Bot vs Limb Breaker"
    with user.answering(tmp_path / "champ"):
        user.press("Ctrl+Shift+S")
    assert (tmp_path / "champ.cfos").read_text() == user.code.toPlainText()
    assert user.window.matchup_bar.pickers.combos[0].currentText() == "champ.cfos"


def test_a_copy_never_takes_the_name_of_a_saved_bot(user):
    folders.bots().mkdir(parents=True)
    (folders.bots() / "my_headhunter.cfos").write_text("GUARD")
    user.rewrite_line("RETREAT", "KNEE")
    user.press("Ctrl+S")
    assert (folders.bots() / "my_headhunter.cfos").read_text() == "GUARD"
    assert "KNEE" in (folders.bots() / "my_headhunter_2.cfos").read_text()


def test_in_a_mirror_match_the_copy_fights_the_original(user):
    user.pick(user.window.matchup_bar.pickers.combos[1], "Headhunter")
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN GUARD")
    assert [bot.file for bot in user.replay.header.bots] == ["my_headhunter.cfos", "headhunter.cfos"]


def test_closing_a_changed_tab_asks_and_discarding_restores_the_match(user):
    original, tabs = user.replay.header, user.window.editor.tabs
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN GUARD")
    with user.answering(Button.Cancel):
        user.press("Ctrl+W")
    assert tabs.count() == 1
    with user.answering(Button.Discard):
        user.click(tabs.tabButton(0, QTabBar.ButtonPosition.RightSide))
    assert tabs.count() == 0 and user.replay.header == original
    assert not user.window.commands["save"].isEnabled()


def test_tabs_keep_their_own_text(user):
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN GUARD")
    user.click_bot("Cross Guard")
    assert user.replay.title == "Headhunter vs Cross Guard" and lines(user)[0] == "name: Cross Guard"
    user.click(user.window.editor.tabs, user.window.editor.tabs.tabRect(0).center())
    assert "IF SELF DOWN THEN GUARD" in lines(user)


def test_zoom(user):
    size = user.code.font().pixelSize()
    user.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    assert user.code.font().pixelSize() == size + 1
