"""The table of who hurt whom, and the other panels in a match of teams."""

import pytest
from PySide6.QtCore import QPointF, QRectF

import simcore
from simcore.game import NOBODY
from tests.gui.skirmishes import eight_a_side, foreign, mages, opened, played
from workbench.gui.drawing import brief_number
from workbench.gui.state.harm import Harm


def table(user):
    return {(cell.attacker, cell.target): cell.amount for cell in user.window.harm.sheet.cells()}


def shown(user):
    return {name: dock.height() for name, dock in user.window.docks.items() if dock.isVisible()}


def test_the_tables_totals_are_the_cores_own_going_forward_and_back(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    user.menu("harm")
    for frame in (250, user.playhead.last, 300, 0):
        user.playhead.stop_at(frame)
        sums = table(user)
        for number, unit in enumerate(user.replay.roster):
            assert sums[number, None] == pytest.approx(user.stage.frame[f"{unit.name}.dealt"])
            assert sums[None, number] == pytest.approx(user.stage.frame[f"{unit.name}.taken"])


def test_the_table_serves_another_game_with_a_tip_and_a_click(user):
    user.press("H", "End")
    sheet, harms = user.window.harm.sheet, [event for event in user.replay.events if event.kind.harms]
    dealt = sum(event.amount for event in harms if event.unit == 1)
    cell = next(cell for cell in sheet.cells() if (cell.attacker, cell.target) == (1, 0))
    assert cell.amount == pytest.approx(dealt) and dealt > 0
    assert sheet.words_at(cell.box.center()).startswith(f"blue to red: {dealt:.3g} damage")
    user.click(sheet, cell.box.center().toPoint())
    assert user.stage.selected == 1


def test_sixteen_units_fit_the_table_and_the_panels_that_made_way_come_back(launch, tmp_path):
    user = opened(launch, eight_a_side(tmp_path), tmp_path)
    before, harm = shown(user), user.window.harm
    user.press("H")
    assert len(list(harm.sheet.cells())) == 2 * 9 * 9 and user.window.commands["harm"].isChecked()
    assert all(QRectF(harm.viewport().rect()).contains(cell.box) for cell in harm.sheet.cells())
    user.press("H")
    assert shown(user) == before and user.window.events.isVisible()
    user.press("H")
    user.window.docks["Events"].close()
    assert shown(user).keys() == before.keys() - {"Events"}
    user.press("H")
    assert harm.isVisible() and not harm.verticalScrollBar().maximum()
    user.press("Ctrl+Q")
    assert shown(launch(reset_layout=False)).keys() == before.keys()


@pytest.mark.parametrize("height", [720, 880, 1200])
def test_the_table_takes_the_height_that_it_needs(launch, tmp_path, height):
    user = opened(launch, mages(), tmp_path)
    user.window.resize(1280, height)
    user.menu("reset_layout")
    user.press("H")
    assert user.window.harm.isVisible() and not user.window.harm.verticalScrollBar().maximum()


def test_a_match_without_damage_says_so(launch, tmp_path):
    user = opened(
        launch,
        played(tmp_path, "max_ticks = 9\n[[teams]]\nunits = [{ at = [2, 0] }]", "HOLD", "HOLD"),
        tmp_path,
    )
    user.press("H")
    assert (user.window.harm.sheet.message, table(user)) == ("Nobody is hurt in this match.", {})


def test_many_sides_share_one_block_and_damage_by_nobody_has_a_row():
    assert Harm(foreign([0, 1, 2])).blocks == [([0, 1, 2, NOBODY], [0, 1, 2])]
    melee = Harm(simcore.play(["rammer", "sniper", "dodger"]).replay)
    assert melee.blocks == [([0, 1, 2], [0, 1, 2])]


def test_damage_over_time_is_hidden_in_the_log_until_it_is_asked_for(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    log, ticks = user.window.events, len(user.frames_of("dot"))
    assert ticks > 100 and log.row_count == len(user.replay.events) - ticks
    (hidden,) = [action for action in log.kinds.menu().actions() if not action.isChecked()]
    user.choose(log.kinds.menu(), hidden)
    assert log.row_count == len(user.replay.events)


def test_a_legend_of_teams_shows_every_unit_and_a_click_picks_out_its_line(launch, tmp_path):
    user = opened(launch, eight_a_side(tmp_path), tmp_path)
    user.scrub(200)
    plots = user.window.telemetry.plots
    legend, frame = plots["hp"].legend, user.stage.frame
    assert list(plots) == ["hp", "dps", "mana"]
    assert legend.readings() == [brief_number(frame[f"{unit.name}.hp"]) for unit in user.replay.roster]
    for plot in plots.values():
        seen = QRectF(plot.legend.visibleRegion().boundingRect())
        assert [seen.contains(chip) for chip in plot.legend.chips().values()] == [True] * 16
    before = plots["hp"].view.grab().toImage()
    user.click(legend, legend.chips()[11].center().toPoint())
    assert user.stage.selected == 11 and plots["hp"].view.grab().toImage() != before


def test_a_line_stays_in_its_lane_until_the_next_decision(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    lane = user.window.telemetry.lines
    assert {lane.words_at(0, frame) for frame in range(1, 20)} == {"line 15  ATTACK NEAREST"}


def test_a_gauge_ends_at_the_units_own_maximum_and_a_drag_sets_it(launch, tmp_path):
    scenario = "max_ticks = 50\n[[teams]]\nunits = [{ at = [2, 0], max_hp = 400, max_mana = 0 }]"
    user = opened(launch, played(tmp_path, scenario, "HOLD", "HOLD"), tmp_path)
    cards = user.window.inspector.cards
    health, mana = (gauge for gauge in cards.gauges() if gauge.unit == 0)
    assert (health.high, mana.high) == (400, 0) and not cards.grab().isNull()
    user.drag(cards, health.box.center().toPoint(), QPointF(0, health.box.center().y()).toPoint())
    user.settle()
    assert user.stage.frame["red.hp"] == 1


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (9.54, "9.5"), (77.2, "77"), (999.7, "1k"), (-1234, "-1.2k"), (2e6, "2M")]
)
def test_numbers_for_small_cells(value, text):
    assert brief_number(value) == text
