"""The live verdict, what each line is worth, and the Lab page."""

import socket

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import simcore
from simcore import folders, library
from simcore.lab import cluster, limits
from tests.gui.user import LEFT
from tests.lab.dask_cluster import DaskCluster
from tests.lab.test_tuning import MISTUNED
from workbench.gui.lab.standings import FIRST_CELL
from workbench.gui.state import verdict

MATCHES = 3584
ELBOW = "IF DISTANCE < 0.15 THEN ELBOW"


@pytest.fixture
def user(launch, monkeypatch):
    monkeypatch.setattr(limits, "SCORE_MATCHES", MATCHES)
    monkeypatch.setattr(limits, "WORTH_MATCHES", 1400)
    started = launch()
    started.press("Home")
    return started


def in_editor(user):
    return simcore.compile_bot(user.code.toPlainText())


def choose_in_field(user, title):
    menu = user.window.field_menu
    menu.aboutToShow.emit()
    menu.popup(user.window.pos())
    user.click(
        menu, menu.actionGeometry(next(each for each in menu.actions() if each.text() == title)).center()
    )
    user.activate()


def lab_tab(user, title):
    user.click(user.window.matchup_bar.pages["lab"])
    page = user.window.pages.lab
    place = [page.tabs.tabText(each) for each in range(page.tabs.count())].index(title)
    user.click(page.tabs, page.tabs.tabRect(place).center())
    return getattr(page, title.lower())


def test_the_verdict_sharpens_and_shows_the_change_since_the_last_save(user):
    strip, live, margins = user.window.verdict.strip, user.workspace.lab.verdict, []
    before = simcore.score("headhunter", matches=MATCHES).score
    assert strip.words.startswith(f"{before.value:.1f}% ± {before.margin:.1f} against the field")
    user.click_in_line("IF DISTANCE < 0.15")
    user.press("Shift+End")
    live.changed.connect(lambda: live.is_current and margins.append(live.reading.score.score.margin))
    user.code.insertPlainText(ELBOW)
    user.settle()
    after = simcore.score(in_editor(user), matches=MATCHES).score
    assert margins == sorted(margins, reverse=True) and len(set(margins)) == 5 and margins[-1] == after.margin
    assert f"▲ {after.value - before.value:.1f} ±" in strip.words and strip.words.endswith("since saved")
    strip.resize(280, strip.height())
    assert " ".join(run[0] for run in strip.fitted_runs()) == strip.words.replace(" against the field", "")
    user.press("Ctrl+S")
    assert strip.words.startswith(f"{after.value:.1f}%") and "since saved" not in strip.words


def test_an_edit_cancels_the_old_run_and_an_error_keeps_the_last_score(user, qtbot, monkeypatch):
    live = user.workspace.lab.verdict
    for name, value in (("MARGIN", 0), ("LONGEST_SECONDS", 10**6)):
        monkeypatch.setattr(verdict, name, value)
    monkeypatch.setattr(limits, "SCORE_MATCHES", 10**9)
    user.click_in_line("IF DISTANCE < 0.15")
    QTest.keyClicks(user.code, "#")
    qtbot.waitUntil(lambda: live.is_current, timeout=60_000)
    assert live.is_running and user.window.verdict.strip.words.endswith("…")
    QTest.keyClicks(user.code, "\b?")
    user.settle()
    assert (live.is_running, live.is_current) == (False, False) and "% ±" in user.window.verdict.strip.words


def test_a_slow_verdict_settles_for_what_it_has(user, monkeypatch):
    monkeypatch.setattr(verdict, "LONGEST_SECONDS", 0)
    user.rewrite_line("IF DISTANCE < 0.15", ELBOW)
    live = user.workspace.lab.verdict
    assert (live.is_current, live.trouble, live.reading.score.matches) == (True, None, 14 * 16)


def test_the_ladder_leads_to_a_loss_against_each_opponent(user):
    panel = user.window.verdict
    assert not panel.ladder.isVisible()
    user.click(panel.strip)
    names = [rung.opponent for rung in panel.ladder.rungs]
    assert (names[0], names[-1], panel.ladder.marked.opponent) == (
        "Limb Breaker",
        "Shock Clinch",
        "Counter Guard",
    )
    for row in (0, 6):
        user.click_row(panel.ladder, panel.ladder.item(row))
        assert user.replay.verdict.startswith(f"{names[row]} wins") and "Headhunter" in user.replay.title


def test_the_field_can_be_chosen_and_is_remembered(user, launch):
    folders.bots().mkdir(parents=True)
    (folders.bots() / "a&b.cfos").write_text("name: <i>Dummy\nADVANCE\nJAB")
    for title in ("a&&b.cfos", "Joint Reaper"):
        choose_in_field(user, title)
    user.press("Ctrl+L")
    names = [rung.opponent for rung in user.window.verdict.ladder.rungs]
    assert len(names) == 7 and "<i>Dummy" in names and "Joint Reaper" not in names
    user.press("Ctrl+Q")
    (folders.bots() / "a&b.cfos").write_text("JABB")
    user = launch()
    assert user.window.verdict.strip.words == "No score: a&b.cfos has an error on line 1"
    choose_in_field(user, "Just the bundled bots")
    assert "against the field" in user.window.verdict.strip.words


def test_the_verdict_follows_the_game_and_rules_and_can_be_switched_off(user):
    bar, strip = user.window.matchup_bar, user.window.verdict.strip
    user.pick(bar.game, "Tank")
    user.pick(bar.rules, "classic")
    found = user.workspace.lab.verdict.reading.score.score
    assert found.low < simcore.score("rammer", rules="classic").score.value < found.high
    assert strip.words.startswith(f"{found.value:.1f}%") and "repeats count once" in strip.toolTip()
    user.menu("live_verdict")
    user.pick(bar.rules, "standard")
    assert not strip.isVisible() and user.workspace.lab.verdict.reading is None


def test_the_gutter_shows_what_each_line_is_worth(user):
    gutter = user.code.gutter
    narrow, expected = gutter.width(), simcore.worth("headhunter", matches=1400)
    user.press("Ctrl+L")
    user.click(user.window.verdict.links["weigh"])
    assert gutter.worth.changes == {each.line: each.change for each in expected.lines}
    assert gutter.width() > narrow and gutter.worth.sentence(25).endswith("it helps.")
    for rules, ending in (("classic", "before your changes."), ("standard", "it helps.")):
        user.pick(user.window.matchup_bar.rules, rules)
        assert gutter.worth.sentence(25).endswith(ending)
    user.rewrite_line("IF DISTANCE < 0.15", f"{ELBOW}\n")
    assert 15 not in gutter.worth.changes and gutter.worth.sentence(26).endswith("before your changes.")
    user.menu("no_worth")
    assert gutter.width() == narrow and not gutter.worth.changes


def test_a_cell_of_a_tournament_leads_to_the_quickest_loss(user):
    layout = {name: dock.geometry() for name, dock in user.window.docks.items() if dock.isVisible()}
    tab = lab_tab(user, "Tournament")
    assert not user.window.arena.isVisible() and user.code.isVisible() and user.window.width() == 1280
    user.click(tab.rounds)
    user.press("Ctrl+A")
    user.type("40")
    user.click(tab.start)
    table, view = user.workspace.lab.tournament.found, tab.standings
    assert table == simcore.tournament(table.draw.bots, rounds=40, store=False) and len(table) == 7
    assert view.horizontalScrollBar().maximum() == view.verticalScrollBar().maximum() == 0
    opponent = table.place("Cross Guard")
    user.click_row(view, view.item(view.ranking.index(0), FIRST_CELL + view.ranking.index(opponent)))
    assert tab.title.text() == "Headhunter against Cross Guard" and tab.record.record == table.record(
        0, opponent
    )
    user.pick(tab.result, "Losses")
    quickest = table.matches(0, opponent, "loss")[0]
    assert tab.bouts.count() == table.record(0, opponent).count_of("loss")
    user.click_row(tab.bouts, tab.bouts.item(0))
    assert (user.replay.header.seed, user.replay.outcome.turns) == (quickest.seed, quickest.turns)
    assert user.replay.verdict.startswith("Cross Guard wins") and user.window.timeline.isVisible()
    assert layout == {name: dock.geometry() for name, dock in user.window.docks.items() if dock.isVisible()}


def test_a_stopped_gauntlet_resumes(user, qtbot):
    tab = lab_tab(user, "Tournament")
    user.pick(tab.kind, "Gauntlet")
    tab.rounds.setValue(10**7)
    QTest.mouseClick(tab.start, LEFT)
    qtbot.waitUntil(lambda: any(task.fraction for task in user.window.jobs.labelled), timeout=60_000)
    assert tab.start.text() == "Stop"
    user.click(tab.start)
    assert tab.start.text() == "Play" and user.notice is None
    tab.rounds.setValue(100)
    user.click(tab.start)
    table = user.workspace.lab.tournament.found
    assert table.recalled >= 100 and table.recalled + table.played == 1200


def test_closing_from_the_lab_keeps_the_fights_layout(user, launch):
    user.press("Ctrl+2", "Right")
    assert user.playhead.frame == 0
    user.press("Ctrl+Q")
    window = launch(reset_layout=False).window
    assert window.docks["Why"].isVisible() and window.timeline.isVisible()


def test_compare_with_the_last_save_or_another_bot(user):
    tab = lab_tab(user, "Compare")
    user.click(tab.start)
    assert "no other save" in user.notice
    user.rewrite_line("IF DISTANCE < 0.15", ELBOW)
    user.click(tab.start)
    assert tab.headline.text() == simcore.compare(in_editor(user), "headhunter").headline
    assert "better" in tab.headline.text() and len(tab.ladder.rungs) == 7
    user.pick(tab.old, "Joint Reaper")
    user.click(tab.start)
    assert tab.headline.text() == simcore.compare(in_editor(user), "joint_reaper").headline
    assert "edited since" not in tab.about.text()
    user.rewrite_line("# Stamp", "# Only a comment")
    assert "edited since" in tab.about.text()


def test_tuning_is_one_undoable_edit_or_a_copy(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TUNE_MATCHES", 50_000)
    text = MISTUNED.replace("2.5", "0.0")
    (tmp_path / "mine.cfos").write_text(text)
    user = launch(tmp_path / "mine.cfos")
    tab = lab_tab(user, "Tune")
    user.pick(tab.effort, "Quick: 10,000 matches")
    user.click(tab.start)
    found = user.workspace.lab.tuning.found
    assert tab.headline.text().startswith("Tuning gains") and list(tab.sweeps) == ["reach", "unused"]
    assert tab.progress.plotItem.listDataItems()[-1].yData.tolist() == [each.mean for each in found.history]
    user.click(tab.copy)
    assert (tmp_path / "mine_tuned.cfos").read_text() == found.text != text
    user.rewrite_line("# Keep", "# Two\n# lines")
    edited = user.code.toPlainText()
    user.click(tab.apply)
    assert (
        user.code.toPlainText() == found.text.replace("# Keep  this.", "# Two\n# lines")
        and not tab.apply.isEnabled()
    )
    user.press("Ctrl+Z")
    assert user.code.toPlainText() == edited


def test_the_window_can_use_a_cluster(user, tmp_path, monkeypatch):
    tab = lab_tab(user, "Tournament")
    tab.rounds.setValue(5)
    with DaskCluster(tmp_path) as dask:
        dask.start().add_workers(1)
        with user.answering(dask.address):
            user.click(user.window.pages.lab.cluster)
        user.click(tab.start)
    table = user.workspace.lab.tournament.found
    assert table == simcore.tournament(table.draw.bots, rounds=5, store=False)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        with user.answering(f"127.0.0.1:{own.getsockname()[1]}"):
            user.menu("cluster")
        user.click(tab.start)
    assert "cannot reach a Dask scheduler" in user.notice and user.workspace.lab.tournament.found is table


def test_a_stopped_search_does_not_claim_to_be_searching(user, qtbot, monkeypatch):
    monkeypatch.setattr(limits, "TUNE_MATCHES", 10_000)
    monkeypatch.setattr("simcore.lab.tuning.GENERATIONS", 10**6)
    user.rewrite_line("# Stamp", "PARAM reach = 1 IN 0..3")
    tab = lab_tab(user, "Tune")
    QTest.mouseClick(tab.start, LEFT)
    qtbot.waitUntil(lambda: tab.headline.text().startswith("Searching"), timeout=60_000)
    user.click(tab.start)
    assert tab.headline.text().startswith("Stopped") and not tab.apply.isVisible()


def test_a_tournaments_matches_are_listed_with_every_tab_closed(user):
    tab = lab_tab(user, "Tournament")
    tab.rounds.setValue(5)
    user.click(tab.start)
    user.press(*["Ctrl+W"] * len(user.workspace.documents.tabs))
    assert user.workspace.documents.current is None
    user.click_row(tab.standings, tab.standings.item(0, FIRST_CELL + 1))
    assert tab.bouts.count() == 10 and user.notice is None


def test_the_old_bot_stays_chosen_when_another_file_has_its_name(launch, tmp_path):
    paths = [tmp_path / folder / "mine.cfos" for folder in ("new", "old")]
    for path in paths:
        path.parent.mkdir()
        path.write_text(MISTUNED)
    user = launch(*paths)
    tab = lab_tab(user, "Compare")
    QTest.keyClick(tab.old, Qt.Key.Key_End)
    lab_tab(user, "Tune")
    lab_tab(user, "Compare")
    assert tab.old.currentIndex() == tab.old.count() - 1


def test_a_result_names_the_teams_that_played_it(launch):
    user = launch(*map(library.find_bot, ("rammer", "spinner", "sniper")))
    user.workspace.watch(user.workspace.matchup.joining(2, 0))
    tab = lab_tab(user, "Tournament")
    tab.rounds.setValue(2)
    user.click(tab.start)
    assert "standard rules, 2v1, a field" in tab.about.text()
    user.click_row(tab.bouts, tab.bouts.item(0))
    assert user.replay.header.setup.teams == (0, 1, 0)


def test_each_sweep_is_plotted_once(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TUNE_MATCHES", 5000)
    (tmp_path / "mine.cfos").write_text(MISTUNED)
    user, plots = launch(tmp_path / "mine.cfos"), []
    user.workspace.settings.fields["cage"] = ["headhunter"]
    tab = lab_tab(user, "Tune")
    user.workspace.lab.tuning.changed.connect(lambda: plots.extend(tab.sweeps.values()))
    user.click(tab.start)
    assert len(set(plots)) == len(tab.sweeps) == 2
    user.click(tab.start)
    assert len(set(plots)) == 4


def test_a_problem_of_two_lines_is_whole_on_the_lab_page(launch, tmp_path):
    (tmp_path / "mine.cfos").write_text(MISTUNED)
    user = launch(tmp_path / "mine.cfos")
    problems = user.window.editor.problems
    height = problems.viewport().height()
    user.press("Ctrl+2")
    assert problems.viewport().height() == height
