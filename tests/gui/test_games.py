"""More than one game in one window, and matches of more than two."""

import json

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMessageBox

import simcore
from simcore import folders, registry
from tests.games.tank.test_jrobots import FOREIGN, needs_foreign, small
from tests.gui.pictures import svg_against_png
from tests.test_tutorial import STEPS
from workbench.gui.games import painter_for


def names(user):
    return [picker.currentText() for picker in user.window.matchup_bar.pickers.combos]


def choose_for(user, place, title):
    menu = user.window.matchup_bar.pickers.seats[place].options.menu()
    user.choose(menu, next(action for action in menu.actions() if action.text() == title))


@pytest.fixture
def tanker(user):
    user.pick(user.window.matchup_bar.game, "Tank")
    user.press("Esc", "Home")
    return user


def test_each_game_keeps_its_matchup_bots_and_plots(user):
    bar = user.window.matchup_bar
    user.pick(bar.pickers.combos[1], "Shock Clinch")
    assert not bar.add.isVisible()
    user.pick(bar.game, "Tank")
    assert (user.replay.title, user.code.bot.file) == ("Rammer vs Wall Hugger", "rammer.cfos")
    assert list(user.window.telemetry.plots) == ["energy", "enemy_distance", "speed"]
    assert bar.pickers.combos[0].findText("Headhunter") < 0 <= bar.pickers.combos[0].findText("Dodger")
    assert user.playhead.playing and user.stage.ghost is None
    user.menu("game cage")
    assert (bar.game.currentText(), user.replay.title) == ("Cage", "Headhunter vs Shock Clinch")


def test_opening_a_bot_switches_to_its_game(user, tmp_path):
    (tmp_path / "mine.cfos").write_text("GAME: Tank  # mine\nFIRE")
    (tmp_path / "boxer.cfos").write_text("STAND")
    for name, title in (("mine", "mine.cfos vs Wall Hugger"), ("boxer", "boxer.cfos vs Limb Breaker")):
        with user.answering(tmp_path / f"{name}.cfos"):
            user.press("Ctrl+O")
        assert (user.replay.title, user.workspace.stale) == (title, None)
        assert user.window.matchup_bar.game.currentText() == user.replay.game.title


def test_typing_a_header_switches_but_losing_it_half_way_does_not(user):
    user.press("Ctrl+N")
    user.click(user.code.viewport())
    user.press("Ctrl+A")
    user.type("game: tank\nFIRE")
    assert user.replay.title == "my_bot.cfos vs Wall Hugger"
    user.press("Ctrl+A", "Backspace")
    assert user.workspace.matchup.game.name == "tank" and "error on line 1" in user.workspace.stale
    user.type("STAND")
    assert user.replay.title == "my_bot.cfos vs Limb Breaker"
    user.pick(user.window.matchup_bar.game, "Tank")
    assert user.replay.title == "Rammer vs Wall Hugger"


@pytest.mark.parametrize("saved", [False, True])
def test_giving_up_a_change_of_header_leaves_a_match_that_can_be_played(user, saved):
    user.click(user.code.viewport())
    if saved:
        user.press("Ctrl+S")
    user.press("Ctrl+A")
    user.type("game: tank\nFIRE")
    with user.answering(QMessageBox.StandardButton.Discard):
        user.press("Ctrl+W")
    assert (user.replay.title, user.workspace.stale) == ("Rammer vs Wall Hugger", None)


def test_the_tutorial_can_be_followed(tanker):
    tanker.press("Ctrl+N")
    tanker.pick(tanker.window.matchup_bar.pickers.combos[1], "Spinner")
    tanker.click(tanker.code.viewport())
    for text, ending, _ in STEPS:
        tanker.press("Ctrl+A")
        tanker.type(text)
        assert ending.endswith(f"tick {tanker.replay.outcome.turns:,}")
    tanker.press("Esc", "Home")
    tanker.click_channel("spin")
    assert tanker.window.telemetry.plots["var.spin"].legend.readings() == ["red 6"]
    tanker.press("Ctrl+S")
    assert simcore.load_bot("my_bot").name == "Rookie"


def test_bots_are_added_teamed_and_removed_and_all_fit(tanker, launch):
    bar = tanker.window.matchup_bar
    for _ in range(7):
        tanker.click(bar.add)
    assert len(tanker.replay.roster) == 8 and not bar.add.isEnabled()
    assert tanker.window.width() == 1280
    for seat in bar.pickers.seats:
        assert bar.rect().contains(seat.mapTo(bar, seat.rect().bottomRight())) and seat.width() > 130
    for _ in range(4):
        choose_for(tanker, 4, "Remove from the match")
    choose_for(tanker, 2, "Team up with Rammer")
    choose_for(tanker, 3, "Team up with Wall Hugger")
    assert tanker.replay.title == "Rammer & Dodger vs Wall Hugger & Scanner"
    expected = simcore.play(["rammer", "wall_hugger", "dodger", "scanner"], teams="0,1,0,1")
    assert tanker.replay.outcome == expected.replay.outcome
    tanker.window.close_now()
    again = launch()
    assert again.replay.header == expected.replay.header
    choose_for(again, 3, "Fight alone")
    assert again.replay.header.setup.teams == (0, 1, 0, 2)


def test_rules_that_take_fewer_bots_wait_until_one_is_removed(tanker, launch):
    bar = tanker.window.matchup_bar
    tanker.press("Ctrl+B")
    assert not bar.rules.model().item(bar.rules.findText("classic")).isEnabled()
    choose_for(tanker, 0, "Remove from the match")
    tanker.pick(bar.rules, "classic")
    assert tanker.replay.header.setup.rules == "classic"
    assert names(tanker) == ["Wall Hugger", "Dodger"] and not bar.add.isEnabled()
    tanker.window.close_now()
    user = launch(*map(simcore.library.find_bot, ("sniper", "dodger", "headhunter", "spinner")))
    assert (user.replay.title, user.replay.header.setup.rules) == ("Sniper vs Dodger vs Spinner", "standard")
    assert "not in this tank match: headhunter.cfos" in user.notice


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_the_svg_of_a_frame_looks_like_its_png(user, game, tmp_path):
    user.menu(f"game {game.name}")
    user.playhead.stop_at(user.playhead.last * 0.6)
    assert svg_against_png(user, tmp_path) < 0.004


def test_a_replay_brings_its_game_teams_and_headerless_bots(launch, tmp_path):
    bots = [simcore.compile_bot("TURN 3\nFIRE", "plain.cfos", "tank"), "sniper", "dodger"]
    original = simcore.play(bots, seed=5, teams="1,1,0").replay
    original.save(tmp_path / "melee.replay")
    user = launch(tmp_path / "melee.replay")
    assert names(user) == ["plain.cfos", "Sniper", "Dodger"]
    user.press("F5")
    assert user.replay.path.parent == folders.runs() and user.replay.header == original.header


def test_a_click_selects_a_tank_where_it_is_drawn_with_y_down(tanker):
    arena, frame = tanker.window.arena, tanker.stage.frame
    to_pixels = arena.scene.to_pixels
    assert to_pixels.map(QPointF(0, 0)).y() < to_pixels.map(QPointF(0, 600)).y()
    tanker.click(arena, to_pixels.map(QPointF(frame["blue.x"], frame["blue.y"])).toPoint())
    assert tanker.stage.selected == 1


def test_every_overlay_changes_the_picture(tanker):
    tanker.pick(tanker.window.matchup_bar.pickers.combos[1], "Dodger")
    tanker.scrub(tanker.frames_of("hit")[1] + 1)
    arena = tanker.window.arena
    assert len(arena.overlay_menu.actions()) == 6
    for action in arena.overlay_menu.actions():
        before = arena.grab().toImage()
        tanker.choose(arena.overlay_menu, action)
        assert arena.grab().toImage() != before, action.text()


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_every_moment_of_every_game_paints(user, game, theme):
    user.menu(theme)
    user.menu(f"game {game.name}")
    user.playhead.pause()
    pictures = set()
    for step in range(31):
        user.playhead.seek(user.playhead.last * step / 30)
        image = user.window.arena.grab().toImage()  # Its bits are gone once it is.
        pictures.add(bytes(image.constBits()))
        user.window.inspector.grab()
        assert painter_for(user.replay).bounds.contains(
            painter_for(user.replay).place(user.window.arena.scene.moment, 0)
        )
    assert len(pictures) == 31


def scrubs_and_plots(user, frame):
    assert user.window.matchup_bar.game.currentText() == "Tank"
    assert user.window.matchup_bar.imported.text().startswith("Showing a JRobots replay,")
    user.press("Esc", "Home")
    before = user.window.arena.grab().toImage()
    user.scrub(frame)
    assert user.playhead.frame == frame and user.window.arena.grab().toImage() != before
    energies = [f"{name} {user.replay.frame(frame)[f'{name}.energy']:g}" for name in ("red", "blue")]
    assert user.window.telemetry.plots["energy"].legend.readings() == energies


def test_jrobots_json_with_no_headings_scrubs_plots_and_saves_as_csv(launch, tmp_path):
    text = json.dumps(small()["replay"]).replace("bodyAngleDeg", "somethingElse")
    (tmp_path / "old.json").write_text(text)
    user = launch(tmp_path / "old.json")
    scrubs_and_plots(user, 3)
    with user.answering(tmp_path / "old.csv"):
        user.menu("save_replay")
    assert len((tmp_path / "old.csv").read_text().splitlines()) == 5


@needs_foreign
@pytest.mark.parametrize("name", ["charger-sentry", "whirl-patrol-200"])
def test_the_files_of_jrobots_itself_scrub_and_plot(launch, name):
    scrubs_and_plots(launch(FOREIGN / f"{name}.json"), 120)


def test_faulty_json_gets_its_message_and_leaves_the_match(user, tmp_path):
    (tmp_path / "cut.json").write_text(json.dumps(small())[:200])
    shown = user.replay
    with user.answering(tmp_path / "cut.json"):
        user.press("Ctrl+O")
    assert "cut.json:1:" in user.notice and "cut short" in user.notice and user.replay is shown
