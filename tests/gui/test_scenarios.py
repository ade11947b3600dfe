"""Choosing a scenario in the window, and all that it reaches."""

from collections import Counter

import pytest
from PySide6.QtCore import QPoint

from simcore import folders
from simcore.scenario import load_scenario

CROSSING = load_scenario("crossing", "skirmish").text
ZAP = '\n[[abilities]]\nname = "ZAP"\ncooldown = 1\nrange = 9\ndamage = 4\n'


@pytest.fixture
def user(launch):
    started = launch()
    started.menu("game skirmish")
    return started


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(CROSSING.replace("5000", "300"))
    return path


def played(user):
    return user.replay.header.setup.scenario


def test_a_key_that_the_two_map_editors_share_is_never_live_in_both(user):
    for page, owners in (("Ctrl+4", 1), ("Ctrl+3", 1), ("Ctrl+2", 0), ("Ctrl+1", 0)):
        user.press(page)
        live = (action for action in user.window.commands.values() if action.isEnabled())
        keys = Counter(key.toString() for action in live for key in action.shortcuts())
        assert max(keys.values()) == 1 and keys["G"] == owners, page


def test_the_picker_is_only_for_games_with_scenarios(user):
    picker = user.window.matchup_bar.scenario
    assert (picker.isVisible(), picker.currentText()) == (True, "Pillars")
    user.menu("game cage")
    assert not picker.isVisible()
    assert not user.window.commands["edit_scenario"].isEnabled()


def test_a_picked_scenario_reaches_the_match_the_verdict_and_the_lab(user):
    user.pick(user.window.matchup_bar.scenario, "Crossing")
    lab = user.workspace.lab
    assert (played(user).text, len(user.replay.roster)) == (CROSSING, 6)
    assert lab.verdict.reading.field.setup.scenario == played(user)
    user.menu("lab")
    tab = user.window.pages.lab.tournament
    tab.rounds.setValue(1)
    user.click(tab.start)
    assert "crossing, standard rules" in tab.about.text()
    user.pick(user.window.matchup_bar.scenario, "Lanes")
    assert "The scenario has changed since." in tab.about.text()
    user.click_row(tab.bouts, tab.bouts.item(0))
    assert (played(user).text, user.workspace.matchup.max_turns) == (CROSSING, None)
    assert user.window.matchup_bar.scenario.currentText() == "Crossing"


def test_a_file_named_at_the_start_is_played_and_remembered(launch, mine):
    user = launch(mine)
    assert (played(user).file, user.workspace.documents.current.game.name) == ("mine.toml", "skirmish")
    user.window.close()
    assert played(launch()).file == "mine.toml"


def test_a_replay_brings_its_scenario_when_the_file_has_gone(launch, mine):
    user = launch(mine)
    user.press("F5")
    run, scenario = user.replay.path, played(user)
    user.window.close()
    mine.unlink()
    user = launch(run)
    user.press("Ctrl+D")
    assert (played(user), user.window.matchup_bar.scenario.currentText()) == (scenario, "mine.toml (replay)")
    user.window.close()
    assert played(launch()) == scenario


def test_a_bots_header_chooses_the_scenario_beside_it(user, mine):
    mine.write_text(mine.read_text() + ZAP)
    bot = mine.with_name("zapper.cfos")
    bot.write_text("game: skirmish\nscenario: mine.toml\nIF READY(ZAP) THEN CAST ZAP\nATTACK NEAREST\n")
    with user.answering(bot):
        user.press("Ctrl+O")
    assert played(user).file == "mine.toml"
    assert not user.workspace.documents.current.analysis.diagnostics
    user.rewrite_line("scenario:", "scenario: crossing")
    assert user.workspace.matchup.scenario.file == "crossing.toml"


def test_another_editors_change_is_played_and_its_mistake_is_told(launch, qtbot, mine):
    user = launch(mine)
    mine.write_text(CROSSING.replace("5000", "200"))
    qtbot.waitUntil(lambda: user.replay.header.setup.max_turns == 200, timeout=20_000)
    mine.write_text(CROSSING.replace("bounds", "bonds"))
    qtbot.waitUntil(lambda: bool(user.workspace.stale), timeout=20_000)
    user.settle()
    assert "mine.toml: error: field.bonds: unknown key" in user.notice
    assert "field.bonds" in user.workspace.lab.verdict.trouble
    assert user.replay.header.setup.max_turns == 200
    mine.write_text(CROSSING.replace("5000", "100"))
    qtbot.waitUntil(lambda: user.replay.header.setup.max_turns == 100, timeout=20_000)
    assert not user.workspace.stale
    assert not user.window.errors.isVisible()


def test_the_users_own_are_offered(user):
    folders.scenarios().mkdir(parents=True)
    (folders.scenarios() / "b&b.toml").write_text(CROSSING)
    user.workspace.files_changed.emit()
    user.pick(user.window.matchup_bar.scenario, "b&b.toml")
    assert played(user).file == "b&b.toml"


def test_bots_come_and_go_on_two_sides(user):
    def teams():
        return user.replay.header.setup.teams

    def option(place, start):
        menu = user.window.matchup_bar.pickers.seats[place].options.menu()
        user.choose(menu, next(each for each in menu.actions() if each.text().startswith(start)))

    user.press("Ctrl+B")
    names = [bot.name for bot in user.replay.header.bots]
    assert (teams(), [unit.name for unit in user.replay.roster]) == ((0, 0, 1), ["red1", "red2", "blue"])
    assert not any(user.workspace.matchup.can_join(2, side) for side in range(3))
    user.menu("swap")
    assert (teams(), [bot.name for bot in user.replay.header.bots]) == ((0, 1, 1), [names[2], *names[:2]])
    option(2, "Team up")
    assert teams() == (0, 0, 1)
    option(2, "Remove")
    assert teams() == (0, 1)


def test_sixteen_bots_and_a_progress_bar_fit_the_window(user):
    bar = user.window.matchup_bar
    bar.activity.show()
    assert bar.minimumSizeHint().width() <= 1280
    user.menu("live_verdict")
    user.press(*["Ctrl+B"] * 15)
    assert user.replay.header.setup.teams == (0,) * 8 + (1,) * 8
    assert not user.workspace.matchup.can_join(0, 1)
    corners = [seat.mapTo(user.window, QPoint(seat.width(), 0)) for seat in bar.pickers.seats]
    assert len({corner.y() for corner in corners}) == 2
    assert max(corner.x() for corner in corners) <= user.window.width() == 1280
