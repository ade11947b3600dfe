"""A tactics battle in the window: the picture, the roster, the dice, stepping, Why and what-if."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton
from scipy.spatial.distance import pdist

import simcore
from simcore.games.tactics.call_signs import CELLS, call_sign
from simcore.games.tactics.explaining.dice import contests_in
from simcore.games.tactics.lineages import LINEAGES
from simcore.games.tactics.muster import muster_of
from simcore.lab.coach.choices import numbered_target
from workbench.gui.debugger.rows import Scored
from workbench.gui.drawing import painting
from workbench.gui.games import painter_for
from workbench.gui.games.tactics.battle import battle_of, path_in
from workbench.gui.games.tactics.caption import caption_of
from workbench.gui.games.tactics.portraits import paint_face
from workbench.gui.games.tactics_panels.gallery import number_of

FOREIGN = Path(__file__).parents[3] / "shared" / "foreign" / "tactics"
CLUMSY = """game: tactics
name: Clumsy
IF TURN == 1 AND AP == 2 AND SELF X < 4 THEN STRIKE
IF CAN(STRIKE) THEN STRIKE
IF CAN(ADVANCE) THEN ADVANCE
HOLD
"""


@cache
def played():
    return simcore.play(["operative", simcore.compile_bot(CLUMSY, "clumsy.cfos")]).replay


@pytest.fixture
def watcher(launch, tmp_path):
    played().save(tmp_path / "battle.replay")
    user = launch(tmp_path / "battle.replay")
    user.press("Esc", "Home")
    return user


def first_frame(replay, holds):
    return next(number for number in range(len(replay)) if holds(replay.glance(number)))


def caption(user):
    return caption_of(user.replay, battle_of(user.replay), user.stage.frame)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), int).reshape(-1, 4)[:, 2::-1]


def count_of(user, colour):
    return int((abs(pixels(user.window.arena.grab().toImage()) - colour.getRgb()[:3]).sum(axis=1) < 60).sum())


def colour_count(widget, rgb):
    """Of the pixels that are nearly this colour, as the middles of letters are."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    values = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].astype(int)
    return int((np.abs(values - rgb).max(axis=1) < 40).sum())


def face(lineage, number):
    image = QImage(28, 28, QImage.Format.Format_RGB32)
    image.fill(0)
    with painting(image) as painter:
        paint_face(painter, QPointF(14, 14), 14, lineage, number)
    return pixels(image)


def test_portraits_differ_by_sheet_and_call_sign_even_when_small():
    sheets = [np.array([face(each.name, cell) for cell in range(CELLS)], np.int16) for each in LINEAGES]
    for sheet in sheets:
        assert pdist(sheet.reshape(CELLS, -1), "cityblock").min() > 1000
    means = np.array([sheet.mean(axis=0) for sheet in sheets])
    assert abs(means[:, None] - means[None]).mean(axis=(2, 3))[np.triu_indices(len(LINEAGES), 1)].min() > 8
    assert (face("", 9) == sheets[0][9]).all() and (face("", 9 + CELLS) != sheets[0][9]).any()


def test_a_call_sign_is_read_as_it_is_typed():
    assert all(number_of(call_sign(number)) == number for number in (0, 9, 48, 1248, 32447))
    assert [number_of(text) for text in (" aa11 ", "AB 00", "32,447")] == [9, 48, 32447]
    assert [number_of(text) for text in ("", "AA-80", "AA-06", "32448", "-1", "²", "9" * 5000)] == [None] * 7


def test_the_gallery_browses_sheets_and_looks_up_a_call_sign(user):
    user.window.commands["portrait gallery"].trigger()
    gallery = user.dialog
    assert gallery.sheets.count() == len(LINEAGES)
    before = gallery.sheet.grab().toImage()
    user.click_row(gallery.sheets, gallery.sheets.item(8))
    assert "Jhastruj" in gallery.facts.text() and gallery.sheet.grab().toImage() != before
    QTest.keyClicks(gallery.field, "zz-7")
    assert "ZZ-75" in gallery.advice.text()
    QTest.keyClicks(gallery.field, "5")
    assert (gallery.sign.text(), gallery.advice.text()) == ("ZZ-75", "")
    user.click(gallery.later)
    user.click(gallery.sheet, gallery.sheet.boxes()[9].center().toPoint())
    QTest.keyClick(gallery.sheet, Qt.Key.Key_Down)
    assert gallery.sign.text() == "AA-12"
    gallery.close()


def test_stepping_by_action_activation_and_turn(watcher):
    turns, activations = watcher.replay.channel("turn"), watcher.replay.channel("activation")
    watcher.press("PgDown", "PgDown")
    assert watcher.playhead.frame == np.argmax(turns == 2) and caption(watcher).headline == "Turn 2 begins"
    assert watcher.window.timeline.readout.turn.startswith("turn 2 /")
    third = activations[watcher.playhead.frame] + 3
    watcher.press("Ctrl+Right")
    watcher.menu("next activation")
    back, forward = watcher.window.timeline.steppers["activation"].findChildren(QToolButton)
    watcher.click(forward)
    assert watcher.playhead.frame == np.argmax(activations == third)
    watcher.press("Right")
    watcher.click(back)
    assert watcher.playhead.frame == np.argmax(activations == third)
    watcher.press("PgUp", "PgUp")
    assert watcher.playhead.frame == 1
    watcher.press("End", "PgDown")
    assert watcher.playhead.frame == watcher.playhead.last

    watcher.menu("game cage")
    assert not (forward.isVisible() or watcher.window.commands["next turn"].isEnabled())
    assert not watcher.window.game_dock.isVisible()
    watcher.menu("game tactics")
    assert not watcher.window.game_dock.panel.roster.visibleRegion().isEmpty()


def test_a_move_follows_its_path_and_playback_hurries_over_idle_steps(watcher):
    replay, playhead, arena = watcher.replay, watcher.playhead, watcher.window.arena
    number = first_frame(replay, lambda f: len(f["waypoints"]) > 2 and not f["refusal"])
    legs = [QLineF(*ends) for ends in pairwise(path_in(replay.glance(number)))]
    places = []
    for share in np.linspace(0.05, 1, 20):
        playhead.seek(number - 1 + share)
        at = painter_for(replay).place(arena.scene.moment, replay.glance(number)["actor"])
        assert (
            min(QLineF(leg.p1(), at).length() + QLineF(at, leg.p2()).length() - leg.length() for leg in legs)
            < 1e-6
        )
        places.append(at.toTuple())
    assert len(set(places)) > 5 and at == legs[-1].p2()

    def seconds_for(frame):
        playhead.seek(frame - 1)
        ticks = 0
        while playhead.position < frame:
            watcher.stage.pass_time(0.05)
            ticks += 1
        return ticks * 0.05

    idle = first_frame(replay, lambda f: f["action"] == "hold" and not f["events"])
    assert 5 * seconds_for(idle) <= seconds_for(number) < seconds_for(watcher.frames_of("wound")[0])

    watcher.press("Shift+F")
    playhead.stop_at(number)
    assert abs(watcher.pixel_of(watcher.stage.decider).x() - arena.width() / 2) < 2


def test_every_overlay_changes_the_picture_and_a_failed_step_is_red(watcher):
    arena, replay = watcher.window.arena, watcher.replay
    shot = first_frame(replay, lambda f: f["sights"])
    move = first_frame(replay, lambda f: f["options"] and f["waypoints"])
    assert len(arena.overlay_menu.actions()) == 9
    for action in arena.overlay_menu.actions()[:-1]:  # The last is for MARK, which these bots do not use.
        watcher.playhead.stop_at(shot if action.text() in ("Lines of sight", "Arcs of fire") else move)
        before = arena.grab().toImage()
        action.trigger()
        assert arena.grab().toImage() != before, action.text()
        action.trigger()

    log, red = watcher.window.events, watcher.window.look.theme["error"]
    row = next(row for row in range(log.row_count) if log.event_in(row).kind.failed)
    watcher.playhead.stop_at(log.event_in(row).frame - 1)
    calm = count_of(watcher, red)
    log.verticalScrollBar().setValue(row)
    watcher.click(log.viewport(), log.box_of(row).center().toPoint())
    assert caption(watcher) == ("BA-00 cannot strike", "no revealed enemy is in melee range", True)
    assert count_of(watcher, red) > calm + 100
    assert "refused: no revealed enemy is in melee range" in watcher.why


def test_the_roster_opens_statistics_and_the_tray_holds_the_latest_dice(watcher):
    panel, replay = watcher.window.game_dock.panel, watcher.replay
    wound = next(event for event in replay.events if event.kind.name == "wound")
    watcher.playhead.stop_at(wound.frame)
    assert panel.tray.tests == contests_in(replay.glance(wound.frame))
    assert next(test for test in panel.tray.tests if test.trial == "damage").wounds == wound.amount
    watcher.click(panel.roster, dict(panel.roster.boxes())[wound.unit].center().toPoint())
    soldier = muster_of(replay).soldiers[wound.unit]
    assert panel.who.text() == f"{replay.roster[wound.unit].name} · {soldier.archetype} · {soldier.bp} BP"
    for words in (
        soldier.melee,
        *soldier.traits,
        f"CCA {soldier.attributes['CCA']}",
        f"{wound.amount:g} wound",
    ):
        assert words in panel.profile.words
    watcher.click(watcher.window.arena, watcher.pixel_of(wound.other))
    assert panel.who.text().startswith(replay.roster[wound.other].name)

    watcher.playhead.stop_at(3)
    assert [test.title for test in panel.tray.tests] == ["Initiative"]
    assert panel.subject.text() == "Turn 1 begins, 2 steps ago"
    watcher.press("Home")
    assert panel.tray.message.startswith("No dice yet") and watcher.window.size().toTuple() == (1280, 720)


def test_why_follows_the_actor_and_breakpoints_and_watches_serve_its_whole_side(watcher):
    replay, why, debugger = watcher.replay, watcher.window.why, watcher.workspace.debugger
    actors = replay.channel("actor")
    watcher.pick(why.units, "AA-20")
    assert watcher.playhead.frame == np.argmax(actors == 2)
    assert any("priority" in row and "urgency" in row for row in watcher.why)
    scores = [row.option.score for row in why.rows if isinstance(row, Scored)]
    assert scores == [option["final"] for option in watcher.stage.frame["options"]] != []
    why.verticalScrollBar().setValue(2)
    box, rejected = next(why.boxes())
    watcher.click(why.viewport(), box.center().toPoint())
    assert next(why.boxes())[1] == rejected and next(why.boxes())[0].height() > box.height()
    watcher.press("Y")
    why.setFocus()
    watcher.press("Return")
    factors = [value for row in why.rows if isinstance(row, Scored) for value in row.option.factors.values()]
    red = watcher.window.look.theme["error"].getRgb()[:3]
    assert min(factors) < 0 and colour_count(why, red) > 0
    watcher.press("Y", "Ctrl+Right")
    assert why.units.currentText().startswith("BA-") and not any(isinstance(row, Scored) for row in why.rows)

    watcher.click_gutter(watcher.code.text.splitlines().index("AUTO") + 1)
    assert set(actors[debugger.hits]) == set(range(6))
    watcher.watch("SELF BP")
    values, soldiers = debugger.watches.current["SELF BP"], muster_of(replay).soldiers
    assert values[debugger.hits].tolist() == [soldiers[unit].bp for unit in actors[debugger.hits]]


def test_a_model_is_dragged_and_a_side_is_played_by_hand(watcher, qtbot):
    arena, pad = watcher.window.arena, watcher.window.pad
    watcher.drag(arena, watcher.pixel_of(0), watcher.pixel_of(0) + QPoint(0, 9))
    watcher.settle()
    assert watcher.stage.frame["AA-00.y"] > played().frame(0)["AA-00.y"] + 0.4
    watcher.press("Ctrl+T", "]", "]", "]", "]", "Ctrl+G")
    given = []
    for key, deed in (("W", "ADVANCE"), ("H", "HOLD"), ("H", "HOLD"), ("W", "ADVANCE")):
        qtbot.waitUntil(lambda: not watcher.playhead.playing)
        given.append((watcher.playhead.frame + 1, watcher.replay.roster[watcher.stage.selected].name, deed))
        assert pad.title.text() == f"You are {given[-1][1]}"
        watcher.press(key)
    assert len({name for _, name, _ in given}) == 3
    assert all(watcher.replay.frame(number)[f"{name}.deed"] == deed for number, name, deed in given)


def test_the_coach_takes_a_side_as_one(watcher):
    coach, dock = watcher.window.coach, watcher.window.coach_dock
    coach.effort = 0.02
    watcher.press("Ctrl+Shift+A")
    assert [dock.units.itemText(place) for place in range(dock.units.count())] == [
        "AA-00 to AA-50 (Operative)",
        "BA-00 to BA-50 (Clumsy)",
    ]
    crew = watcher.replay.crew_of(coach.study.unit)
    acted = np.isin(watcher.replay.channel("actor"), crew) & (watcher.replay.channel("chooser") != "fear")
    assert coach.study.is_finished and coach.study.found.decisions == acted.sum()


def test_the_longest_result_gets_a_second_line(watcher):
    readout, ink = watcher.window.timeline.readout, watcher.window.look.theme.result(watcher.replay.outcome)
    counts = []
    for ending in ("", " that ended the game"):
        readout.result = f"Operative wins on points, with a throw of the dice{ending}"
        counts.append(colour_count(readout, ink.getRgb()[:3]))
    assert readout.is_long and counts[1] > 1.2 * counts[0]


def test_a_numbered_target_is_named_and_labels_read_as_words():
    replay = played()
    advance = replay.game.vocabulary.command_named["ADVANCE"]
    nearest = advance.parameters[0].default
    assert numbered_target(replay, 0, [(advance.code, 2, 0, 0)]) == "BA-20"
    assert numbered_target(replay, 7, [(advance.code, 2, 0, 0)]) == "AA-20"
    assert numbered_target(replay, 0, [(advance.code, nearest, 0, 0)]) == ""
    told = " ".join(event.text for event in replay.events)
    assert "first blood" in told and "close combat failed" in told and "_" not in told


@pytest.mark.skipif(not FOREIGN.is_dir(), reason="the simulator's own audits are not on this machine")
def test_an_audit_scrubs_with_what_it_has(launch, tmp_path):
    audit = json.loads((FOREIGN / "audit-scrub.json").read_bytes()) | {"terrain": None}
    (tmp_path / "audit.json").write_text(json.dumps(audit))
    user = launch(tmp_path / "audit.json")
    user.press("Esc", "Home")
    panel, notes = user.window.game_dock.panel, muster_of(user.replay).notes
    assert notes and all(note in panel.tray.message for note in notes)
    for number in range(1, len(user.replay), 4):
        user.playhead.seek(number - 0.3)
        for widget in (user.window.arena, user.window.inspector, panel):
            widget.grab()
        assert caption(user).failed == bool(user.stage.frame["refusal"])
    user.press("Home", "PgDown", "PgDown")
    assert user.stage.frame["turn"] == 2
