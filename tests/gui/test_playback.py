"""The timeline, the event log, the plots, the arena and the inspector, all on one playhead."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage

import simcore

REMEMBERS = """\
name: <b>A & B</b>
VAR jabs = 0
DO PLOT room = WALL; MARK 0, 1
STATE boxing
IF DISTANCE > 0.8 THEN ADVANCE
L_JAB; SET jabs = jabs + 1
STAND
"""
SAMPLE_LOG = Path(__file__).parents[3] / "shared" / "foreign" / "cage" / "eel-vs-cinder-42.log"


@pytest.fixture
def remembering(launch, tmp_path):
    (tmp_path / "mind.cfos").write_text(REMEMBERS)
    user = launch(tmp_path / "mind.cfos")
    user.press("End")
    return user


def picture(user):
    return user.window.arena.grab().toImage()


def test_keys_step_and_jump(user):
    marked = sorted({event.frame for event in user.replay.events if event.kind.mark})
    user.press("Right", "Right", "Left")
    assert user.playhead.frame == 1
    user.press("Shift+Right", "Shift+Right")
    assert user.playhead.frame == marked[1]
    user.press("Shift+Left")
    assert user.playhead.frame == marked[0]
    user.press("Home", "Right", "B", "End", "Right")
    assert user.playhead.frame == len(user.replay) - 1
    user.scrub(marked[0])
    user.press("Shift+Left")
    assert user.playhead.frame == 1


def test_playing_runs_to_either_end_and_no_timer_runs_while_paused(user, qtbot):
    timeline = user.window.timeline
    assert not timeline.timer.isActive()
    user.pick(timeline.speed, "16×")
    user.click(timeline.buttons["play"])
    assert timeline.timer.isActive()
    qtbot.waitUntil(lambda: not user.playhead.playing, timeout=60_000)
    assert user.playhead.frame == user.playhead.last and not timeline.timer.isActive()
    user.press("Shift+Space")
    qtbot.waitUntil(lambda: not user.playhead.playing, timeout=60_000)
    assert user.playhead.frame == 0
    user.press("[")
    assert timeline.speed.currentText() == "8×"


def test_a_shift_drag_sets_the_loop(user):
    track = user.window.timeline.track
    user.drag(track, user.on_track(12), user.on_track(5), Qt.KeyboardModifier.ShiftModifier)
    assert user.playhead.loop == (5, 12) and user.window.commands["loop"].isChecked()
    user.click(user.window.timeline.buttons["loop"])
    assert user.playhead.loop is None


def test_plots_strip_and_track_share_one_axis_at_any_zoom(user):
    telemetry, track = user.window.telemetry, user.window.timeline.track
    user.wheel(track, user.on_track(20), 3)
    assert user.playhead.span[0] > 0
    user.window.grab()

    def across(widget, x):
        return widget.mapTo(user.window, QPointF(x, 0)).x()

    expected = pytest.approx(across(track, track.axis.x_of(22)), abs=2)
    assert across(telemetry.strip, telemetry.strip.axis.x_of(22)) == expected
    for plot in telemetry.plots.values():
        drawn_at = plot.view.mapFromScene(plot.view.box.mapViewToScene(QPointF(22, 0))).x()
        assert across(plot.view.viewport(), drawn_at) == expected
    user.click(plot.view.viewport(), QPoint(drawn_at, 10))
    assert user.playhead.frame == 22
    assert telemetry.strip.words_at(1, 22) == user.stage.frame["blue.command"]


def test_the_log_filters_and_a_click_seeks(user):
    log, events = user.window.events, list(user.replay.events)
    assert log.row_count == len(events)
    user.pick(log.units, "blue")
    menu = log.kinds.menu()
    user.choose(menu, next(action for action in menu.actions() if action.text() == "Misses"))
    expected = [event for event in events if event.unit == 1 and event.kind.group != "Misses"]
    assert [log.event_in(row) for row in range(log.row_count)] == expected
    user.click(log.viewport(), log.box_of(2).center().toPoint())
    assert user.playhead.frame == expected[2].frame
    user.press("End")
    assert log.viewport().rect().contains(log.box_of(log.row_count - 1).center().toPoint())


def test_memory_plots_and_sensors_can_be_found_and_plotted(remembering):
    user, telemetry = remembering, remembering.window.telemetry
    user.click(telemetry.search)
    user.type("opp heat")
    assert [item.text(0) for item in telemetry.tree.channel_items() if not item.isHidden()] == ["OPP HEAT"]
    user.click_channel("OPP HEAT")
    user.click(telemetry.search)
    user.press("Ctrl+A", "Backspace")
    user.click_channel("jabs")
    user.click_channel("room")
    frame = user.stage.frame
    assert telemetry.plots["var.jabs"].legend.readings() == [f"red {frame['red.var.jabs']:.0f}"]
    assert telemetry.plots["sees.opp_heat"].legend.readings()[1] == f"blue {frame['blue.sees.opp_heat']:.0f}"
    assert telemetry.plots["plot.room"].legend.readings() == [f"red {frame['red.sees.wall']:.3g}"]
    decision = user.workspace.debugger.decision
    assert decision.state[1] == "boxing" and decision.memory["jabs"][1] == frame["red.var.jabs"]
    user.pick(user.window.matchup_bar.pickers.combos[0], "Headhunter")
    assert telemetry.plots["var.jabs"].legend.readings() == []


def test_the_ghost_reads_the_run_before(user):
    before = user.replay.channel("gap")
    user.scrub(6)
    user.rewrite_line("IF DISTANCE >", "IF DISTANCE > 0.1 THEN ADVANCE")
    assert user.window.telemetry.plots["gap"].legend.readings()[0].endswith(f"({before[6]:.3g})")


def test_the_arena_selects_zooms_pans_and_follows(user):
    arena, whole = user.window.arena, picture(user)

    def pixel_of(corner):
        return arena.scene.to_pixels.map(
            QPointF(user.stage.frame[f"{corner}.x"], user.stage.frame[f"{corner}.y"])
        )

    blue = pixel_of("blue")
    user.click(arena, blue.toPoint())
    assert user.stage.selected == 1
    user.wheel(arena, blue, 3)
    assert arena.camera.zoom > 1 and (pixel_of("blue") - blue).manhattanLength() < 1
    user.drag(arena, QPoint(100, 200), QPoint(140, 180))
    assert (pixel_of("blue") - blue - QPointF(40, -20)).manhattanLength() < 1
    user.press("F", "End")
    assert pixel_of("blue").x() == pytest.approx(arena.width() / 2)
    user.click(user.window.inspector.cards, QPoint(20, 20))
    user.press("0", "Home")
    assert picture(user) == whole


def test_every_overlay_changes_the_picture(remembering):
    user, menu = remembering, remembering.window.arena.overlay_menu
    user.scrub(next(event.frame for event in user.replay.events if event.kind.name == "hit"))
    for action in menu.actions():
        before = picture(user)
        user.choose(menu, action)
        assert picture(user) != before, action.text()


def test_the_arena_moves_between_frames_and_a_frame_always_looks_the_same(user):
    user.scrub(7)
    at_seven, seen = picture(user), []
    for position in (7.2, 7.5, 7.8, 8):
        user.playhead.seek(position)
        assert picture(user) not in [at_seven, *seen]
        seen.append(picture(user))
    user.press("End")
    user.scrub(7)
    assert picture(user) == at_seven


def test_a_lost_limb_is_drawn_through_its_whole_turn(launch, tmp_path):
    (tmp_path / "a.cfos").write_text("IF DISTANCE > 0.6 THEN ADVANCE\nR_CROSS L_ARM\nSTAND")
    (tmp_path / "b.cfos").write_text("STAND")
    user = launch(tmp_path / "a.cfos", tmp_path / "b.cfos")
    user.press("Home")
    lost, pictures = user.frames_of("detach")[0], []
    for tenth in range(-9, 10, 2):
        user.playhead.seek(lost + tenth / 10)
        user.window.inspector.grab()
        assert picture(user) not in pictures
        pictures.append(picture(user))


def test_exports(remembering, tmp_path):
    user = remembering
    for name, action in (
        ("a.png", "export_picture"),
        ("a.svg", "export_picture"),
        ("a", "export_csv"),
        ("a", "save_replay"),
    ):
        with user.answering(tmp_path / name):
            user.menu(action)
    assert QImage(str(tmp_path / "a.png")).width() == 1440
    texts = [element.text for element in ElementTree.parse(tmp_path / "a.svg").iter()]
    assert "<b>A & B</b>" in [text.strip() for text in texts if text]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[0]) == ["frame", "turn", "red.score", "blue.score", "red.heat", "blue.heat", "gap"]
    assert [float(row["gap"]) for row in rows] == user.replay.channel("gap").tolist()
    assert simcore.open_replay(tmp_path / "a.replay").header == user.replay.header


@pytest.mark.skipif(not SAMPLE_LOG.exists(), reason="CageFightingAI's own log is not part of the project")
def test_a_log_that_cagefightingai_wrote_scrubs_and_plots(launch):
    user = launch(SAMPLE_LOG)
    user.press("Home")
    start = picture(user)
    user.playhead.seek(user.frames_of("hit")[0] - 0.2)
    assert picture(user) != start
    assert user.window.telemetry.plots["heat"].legend.readings()[0] == f"red {user.stage.frame['red.heat']}"
