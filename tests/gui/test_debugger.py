"""Why, the gutter, the lane of lines, breakpoints and watches."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import simcore
from simcore import registry
from simcore.debug.decisions import Step
from tests.games.cage import sample_logs
from tests.gui.user import LEFT
from tests.replay.test_file import rewritten
from workbench.gui.state.breakpoints import followed

STRANGER = "name: Stranger\nVAR n = 0\nSTATE only\nIF DISTANCE > 1 THEN ADVANCE\nR_HOOK; SET n = n + 1"


def frames_where(user, line, unit="red"):
    return [number for number, lines in enumerate(user.replay.channel(f"{unit}.lines")) if line in lines]


def cursor_line(user):
    return user.code.textCursor().blockNumber() + 1


def test_why_follows_the_playhead_and_the_selection(user):
    assert user.why[0].startswith("Nothing has been decided yet")
    user.press("Right")
    assert user.why[-2:] == ["14 ✓ DISTANCE [1.65] > 0.85 → ADVANCE", "ADVANCE"]
    failed = user.frames_of("too_near")[0]
    user.scrub(failed)
    unit = next(event.unit for event in user.replay.events if event.kind.name == "too_near")
    user.pick(user.window.why.units, user.replay.roster[unit].name)
    decision = simcore.why(user.replay, failed, unit)
    assert user.why[: len(decision.steps)] == list(map(str, decision.steps))
    assert any("too close: 0." in row for row in user.why)


def test_a_row_of_why_leads_to_its_line_even_in_a_bot_with_no_tab(user):
    user.press("Right", "U")
    box, step = [(box, row) for box, row in user.window.why.boxes() if isinstance(row, Step)][-1]
    user.click(user.window.why.viewport(), box.center().toPoint())
    assert (user.code.bot.file, cursor_line(user)) == ("limb_breaker.cfos", step.line)
    user.press("U", "F2")
    assert (user.code.bot.file, cursor_line(user)) == ("headhunter.cfos", 14)


def test_the_line_that_decided_is_in_view_however_many_were_read(launch, tmp_path):
    (tmp_path / "long.cfos").write_text(
        "".join(f"IF TURN == {n + 100} THEN STAND\n" for n in range(300)) + "GUARD"
    )
    user = launch(tmp_path / "long.cfos")
    user.press("Home", "Right")
    in_view = [row for box, row in user.window.why.boxes() if box.bottom() <= user.window.why.height()]
    assert len(in_view) < 20 and 301 in [row.line for row in in_view if isinstance(row, Step)]


def test_a_replay_shows_its_bots_text_and_why_with_no_other_file(launch, tmp_path):
    simcore.play([simcore.compile_bot(STRANGER, "gone.cfos"), "cross_guard"]).replay.save(
        tmp_path / "a.replay"
    )
    user = launch(tmp_path / "a.replay")
    user.scrub(frames_where(user, 5)[1])
    assert user.code.toPlainText() == STRANGER
    assert "5 ✓ R_HOOK HEAD; SET n = (n [1] + 1) [2]" in user.why
    assert user.why[-1] == "STATEonly  n1 → 2"


@pytest.mark.parametrize("game", ["cage", "tank"])
def test_an_imported_log_says_which_tools_it_cannot_offer(launch, tmp_path, game):
    path = tmp_path / ("a.log" if game == "cage" else "a.json")
    if game == "cage":
        path.write_text(sample_logs.BOUT, encoding="utf-8")
    else:
        simcore.convert(simcore.play(["rammer", "spinner"]).replay, path)
    user = launch(path)
    user.press("Home", "Right", "Ctrl+Shift+D", "Ctrl+G")
    assert "holds no programs, so it has no Why, line counts, breakpoints, watches or what-if" in user.why[0]
    assert not user.window.watches.field.isEnabled() and not user.window.telemetry.lines.isVisible()
    assert user.replay.path == path and not user.window.pad.isVisible()


def test_a_replay_of_older_rules_keeps_what_was_recorded(launch, tmp_path):
    (tmp_path / "old.replay").write_bytes(rewritten(simcore.play(["headhunter"] * 2).replay, revision=0))
    user = launch(tmp_path / "old.replay")
    user.press("Home", "Right")
    assert "rules have changed" in user.why[0] and user.why[1] == "14"
    user.click_gutter(14)
    user.press("F7")
    assert user.playhead.frame == frames_where(user, 14)[1]


def test_the_gutter_counts_each_line_and_a_share_leads_to_the_next_firing(user):
    fired, decisions, gutter = frames_where(user, 7), len(user.replay) - 1, user.code.gutter
    assert gutter.shares[7] == f"{len(fired) / decisions:.0%}" and gutter.shares[10] == "0%"
    assert 6 not in gutter.shares
    assert gutter.sentence(7).startswith(f"Line 7 fired in {len(fired)} of {decisions} decisions.")
    user.click_gutter(7, across=gutter.width() - 20)
    assert user.playhead.frame == fired[0] and not user.workspace.debugger.has_breakpoints
    user.rewrite_line("IF SELF DOWN", "IF 1 THEN STAND")
    assert (gutter.shares[7], gutter.shares[14]) == ("100%", "0%")


def test_a_band_of_the_lane_leads_to_its_line(user):
    lane, frame = user.window.telemetry.lines, frames_where(user, 25)[0]
    assert lane.words_at(0, frame) == "line 25  R_CROSS HEAD"
    user.click(lane, QPoint(round(lane.axis.x_of(frame)), 6))
    assert (user.playhead.frame, cursor_line(user)) == (frame, 25)


def test_a_breakpoint_is_found_forwards_and_backwards(user):
    hits, replay = frames_where(user, 15), user.replay
    user.click_gutter(15)
    visited = []
    for key in ["F7"] * len(hits) + ["Shift+F7"]:
        user.press(key)
        visited.append(user.playhead.frame)
    assert visited == [*hits, hits[-2]] and user.replay is replay
    user.press("Esc", "End", "F7")
    assert user.notice == "No breakpoint is hit after this frame"
    user.click_gutter(6)
    assert user.notice.startswith("line 6 never acts")
    user.press("Shift+F9")
    assert not len(user.workspace.debugger.hits)


def test_playback_pauses_at_a_breakpoint_either_way(user, qtbot):
    first = frames_where(user, 7)[0]
    user.click_in_line("IF SELF DOWN")
    user.press("F9", "Esc", "]", "]", "]", "]", "Space")
    qtbot.waitUntil(lambda: not user.playhead.playing, timeout=20_000)
    assert user.playhead.position == first
    user.press("Right", "Right", "Shift+Space")
    qtbot.waitUntil(lambda: not user.playhead.playing, timeout=20_000)
    assert user.playhead.position == first


def test_a_breakpoint_moves_with_its_line(user):
    user.click_gutter(15)
    user.click_in_line("IF DISTANCE < 0.15")
    user.press("Alt+Up", "Ctrl+Home")
    user.type("\n")
    assert user.workspace.debugger.breakpoints.lines(user.code.bot) == {15}
    assert user.code.document().findBlockByNumber(14).text().startswith("IF DISTANCE < 0.15")
    assert user.workspace.debugger.hits.tolist() == frames_where(user, 15)


@pytest.mark.parametrize(
    ("after", "expected"),
    [("a\nbx\nc", {2}), ("\n\na\nb\nc", {4}), ("b\na\nc", {1}), ("a\nc\nb", {3}), ("a\nc", set())],
)
def test_where_a_breakpoint_goes_in_an_edit(after, expected):
    assert followed(frozenset({2}), "a\nb\nc", after) == expected


def test_a_watch_shows_plots_and_breaks(user):
    replay, stability = user.replay, user.replay.channel("red.sees.self_stability")
    user.watch("SELF STABILITY * 2")
    user.watch("self stability < 30")
    doubled, tired = user.window.watches.rows
    assert doubled.reading == "–"
    user.click(tired.breaks)
    user.press("F7")
    frame = int(np.flatnonzero(stability < 30)[0])
    assert (user.playhead.frame, tired.reading, doubled.reading) == (
        frame,
        "1",
        f"{2 * stability[frame]:.0f}",
    )
    user.click(doubled.plots)
    assert user.window.telemetry.plots["watch SELF STABILITY * 2"].legend.readings() == [
        f"red {doubled.reading}"
    ]
    user.press("U")
    assert doubled.reading == f"{2 * replay.frame(frame)['blue.sees.self_stability']:.0f}"
    user.click(doubled.remove)
    assert "watch SELF STABILITY * 2" not in user.window.telemetry.plots and user.replay is replay


def test_a_watch_follows_edits_explains_its_mistake_and_is_remembered(user, launch):
    row = user.watch("jabs + 1")
    assert row.reading.startswith("unknown name jabs")
    user.rewrite_line("# Stamp", "VAR jabs = 4")
    user.press("Esc", "Right")
    assert row.reading == "5"
    QTest.mouseDClick(row, LEFT)
    user.type("0\n")
    assert [(each.watch.expression, each.reading) for each in user.window.watches.rows] == [
        ("jabs + 10", "14")
    ]
    user.press("Ctrl+S", "Ctrl+Q")
    assert [each.watch.expression for each in launch().window.watches.rows] == ["jabs + 10"]


def test_selected_text_becomes_a_watch(user):
    user.code.setFocus()
    user.code.find("SELF HEAT > 70")
    user.press("Ctrl+Shift+W", "Return")
    assert user.window.watches.rows[0].watch.expression == "SELF HEAT > 70"


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_fifty_steps_forward_and_back_return_to_the_same_picture(user, game):
    user.pick(user.window.matchup_bar.game, game.title)
    user.workspace.change(
        seed=next(seed for seed in range(99) if len(simcore.play(game.opening, seed).replay) > 61)
    )
    user.watch("RANDOM() + WALL")
    user.press("Home", "Right", "Right", "Right")
    before = user.window.grab().toImage()
    user.press(*["Right"] * 50)
    assert user.window.grab().toImage() != before
    user.press(*["Left"] * 50)
    assert user.window.grab().toImage() == before


def test_a_changed_watch_keeps_its_place_breakpoint_and_plot_and_escape_keeps_the_old_one(user):
    row, watches = user.watch("SELF HEAT > 1"), user.window.watches
    user.click(row.breaks)
    user.click(row.plots)
    user.watch("WALL")
    QTest.mouseDClick(watches.rows[0], LEFT)
    user.press("Esc")
    assert [each.watch.expression for each in watches.rows] == ["SELF HEAT > 1", "WALL"]
    QTest.mouseDClick(watches.rows[0], LEFT)
    user.type("0\n")
    assert [each.watch.expression for each in watches.rows] == ["SELF HEAT > 10", "WALL"]
    hot = np.flatnonzero(user.replay.channel("red.sees.self_heat") > 10)
    assert user.workspace.debugger.hits.tolist() == hot.tolist()
    assert [key for key in user.window.telemetry.plots if "watch" in key] == ["watch SELF HEAT > 10"]


def test_a_plotted_watch_can_be_written_with_the_other_plots(user, tmp_path):
    user.click(user.watch("TURN * 2").plots)
    user.watch("WALL")
    with user.answering(tmp_path / "a.csv"):
        user.menu("export_csv")
    ends = [line.rpartition(",")[2] for line in (tmp_path / "a.csv").read_text().splitlines()]
    assert ends[:4] == ["watch TURN * 2", "", "2.0", "4.0"]
