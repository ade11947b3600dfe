"""The debugger, what-if and the Lab, where units decide on every fourth tick and come in teams."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

import simcore
from simcore.lab import limits
from tests.games.skirmish.bgar_samples import DUEL
from tests.gui.skirmishes import bot, opened
from tests.gui.test_lab import lab_tab
from workbench.gui.drawing import width_of
from workbench.gui.look import text_font
from workbench.gui.state import lab

HEALER = """game: skirmish
WHEN SELF HP < 70 AND READY(HEAL) DO CAST HEAL
DO PLOT gap = ENEMY DISTANCE
ATTACK NEAREST
"""


@pytest.fixture
def user(launch, tmp_path):
    return opened(launch, simcore.play([bot(HEALER), "brawler"]).replay, tmp_path)


@pytest.fixture
def crowd(launch, tmp_path):
    replay = simcore.play(["brawler", "marksman"], teams="8v8", scenario="lanes", max_turns=40).replay
    return opened(launch, replay, tmp_path)


def heals(user):
    return [event.frame for event in user.replay.events if (event.kind.name, event.unit) == ("cast", 0)]


def rested(user):
    user.settle()
    user.qtbot.waitUntil(lambda: not user.playhead.playing, timeout=20_000)


def test_why_and_the_fired_marks_stand_until_the_next_decision(user):
    user.scrub(heals(user)[0] - 1)
    assert set(user.code.gutter.fired) == {3, 4}
    for _ in range(4):
        user.press("Right")
        assert user.why[0].startswith("2 ✓ SELF HP [") and user.why[0].endswith("→ CAST HEAL")
        assert "casts HEAL" in user.why and set(user.code.gutter.fired) == {2, 3, 4}
    user.press("Right")
    assert user.why[0].startswith("2 ✗") and set(user.code.gutter.fired) == {3, 4}
    assert user.code.gutter.shares[4] == "100%"


def test_why_names_a_target_that_is_not_the_usual_one(launch, tmp_path):
    rules = "DO CAST POISON WEAKEST\nDO CAST FIREBALL ENEMY(1)\nATTACK"
    user = opened(launch, simcore.play([bot(rules), "brawler"], max_turns=8).replay, tmp_path)
    user.press("Right")
    assert user.why[:2] == ["1 ✓ CAST POISON, WEAKEST", "2 ✓ CAST FIREBALL, ENEMY(1)"]


def test_a_breakpoint_stops_on_the_tick_that_decides(user):
    user.click_gutter(2)
    user.press("F7")
    assert user.playhead.frame == heals(user)[0]
    user.press("Esc", "Home", "]", "]", "]", "Space")
    rested(user)
    assert user.playhead.frame == heals(user)[0]


def test_a_watch_keeps_its_value_between_decisions_and_breaks(user):
    watch = user.watch("SELF HP < 80")
    user.click(watch.breaks)
    user.press("Esc", "F7")
    hurt = int(np.flatnonzero(user.replay.channel("red.hp") < 80)[0])
    assert hurt < user.playhead.frame <= hurt + 4
    for _ in range(4):
        assert watch.reading == "1"
        user.press("Right")


def test_a_plot_that_is_ticked_comes_into_view(user):
    telemetry = user.window.telemetry
    for label in ("speed", "reload", "kills", "gap"):
        user.click_channel(label)
    newest = telemetry.plots["plot.gap"]
    user.qtbot.waitUntil(
        lambda: newest.mapTo(telemetry, QPoint(0, newest.height())).y() <= telemetry.height()
    )
    assert telemetry.plots["hp"].mapTo(telemetry, QPoint()).y() < 0


def test_a_unit_is_dragged_to_a_free_place_but_not_into_a_box(user):
    original, arena = user.replay, user.window.arena
    user.scrub(30)
    user.drag(arena, user.pixel_of(0), arena.scene.to_pixels.map(QPointF(0, 0)).toPoint())
    user.settle()
    assert "would stand in a box" in user.notice and user.replay is original
    user.drag(arena, user.pixel_of(0), arena.scene.to_pixels.map(QPointF(-8, -8)).toPoint())
    user.settle()
    assert (user.stage.frame["red.x"], user.stage.frame["red.z"]) == pytest.approx((-8, -8), abs=0.3)
    assert simcore.first_difference(original, user.replay) == 30


def test_each_order_by_hand_lasts_one_decision(user):
    pad = user.window.pad
    user.scrub(10)
    user.press("Ctrl+G", "S")
    rested(user)
    user.click(pad.keys["CAST HEAL"])
    rested(user)
    user.click(pad.field)
    user.type("move_to 3, 4\n")
    rested(user)
    told = [simcore.why(user.replay, frame).supplied for frame in (12, 13, 16, 17, 21, 25)]
    assert told == [None, "STEP S", "STEP S", "CAST HEAL, ENEMY", "MOVE_TO 3, 4", None]
    assert user.playhead.frame == 24 and heals(user)[0] == 17


def test_a_held_key_orders_every_decision(user):
    pad = user.window.pad
    user.press("Ctrl+G")
    QTest.keyPress(pad, Qt.Key.Key_A)
    user.qtbot.waitUntil(lambda: user.playhead.frame > 30, timeout=20_000)
    QTest.keyRelease(pad, Qt.Key.Key_A)
    rested(user)
    last = user.playhead.frame
    assert {simcore.why(user.replay, frame).supplied for frame in range(1, last + 1)} == {"STEP W"}
    assert simcore.why(user.replay, last + 1).supplied is None


def test_every_key_of_the_pad_has_room_for_its_words(user):
    user.press("Ctrl+G")
    for key in user.window.pad.keys.values():
        assert key.width() > key.fontMetrics().horizontalAdvance(key.text()) + 8, key.text()


def test_two_large_teams_take_a_picker_each(crowd):
    pickers = crowd.window.matchup_bar.pickers
    assert [each.currentText() for each in pickers.combos] == ["8 × Brawler", "8 × Marksman"]
    assert crowd.window.size().toTuple() == (1280, 720)
    crowd.pick(pickers.combos[1], "8 × Survivor")
    assert [each.name for each in crowd.replay.header.bots] == ["Brawler"] * 8 + ["Survivor"] * 8
    menu = pickers.seats[0].options.menu()
    crowd.choose(menu, menu.actions()[1])
    assert [each.currentText() for each in pickers.combos] == ["7 × Brawler", "8 × Survivor"]
    crowd.choose(menu, menu.actions()[2])
    assert [each.name for each in crowd.replay.header.bots] == ["Brawler", "Survivor"]


def test_their_bots_can_still_be_chosen_one_by_one(crowd):
    pickers = crowd.window.matchup_bar.pickers
    menu = pickers.seats[0].options.menu()
    crowd.choose(menu, menu.actions()[0])
    assert len(pickers.combos) == 16 and crowd.window.width() == 1280
    crowd.pick(pickers.combos[1], "Survivor")
    assert [each.name for each in crowd.replay.header.bots[:3]] == ["Brawler", "Survivor", "Brawler"]


def test_the_origin_of_a_recording_is_told_in_full(launch, tmp_path):
    user = launch(DUEL.saved(tmp_path / "duel.bgar"))
    words = user.window.matchup_bar.imported
    assert words.isVisible() and words.width() >= words.sizeHint().width()
    user.press("F5")
    assert not words.isVisible()


def test_the_lab_counts_the_matches_before_its_first_result(user, monkeypatch):
    monkeypatch.setattr(lab, "COUNT_SECONDS", 0)
    tab, said = lab_tab(user, "Tournament"), []
    user.workspace.lab.tournament.counted.connect(lambda: said.append(tab.empty.text()))
    tab.rounds.setValue(10)
    user.click(tab.start)
    assert said[-1] == "Playing… 300 matches so far"


def test_the_gutter_has_room_for_a_wide_margin(user, monkeypatch):
    monkeypatch.setattr(limits, "WORTH_MATCHES", 20)
    user.press("Ctrl+Shift+L")
    column, font = user.code.gutter.worth, text_font(11)
    widest = max(width_of(f"{change:+}", font) for change in column.changes.values() if change)
    assert width_of("−00.0 ± 0.0 ", font) < widest <= column.width(font)
