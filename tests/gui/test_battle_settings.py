"""Choosing a battle's terms and forces with the mouse and the keys."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF

from simcore import folders, terrain
from simcore.games.tactics import GAME
from simcore.games.tactics.muster import muster_of


@pytest.fixture
def general(launch):
    """Someone who has opened a small scenario of their own, with the live verdict off."""
    folders.scenarios().mkdir(parents=True)
    (folders.home() / "settings.json").write_text('{"live_verdict": false}')
    (folders.scenarios() / "mine.toml").write_text('# Mine\nsize = "VERY_SMALL"\nmax_turns = 1\n')
    return launch(folders.scenarios() / "mine.toml")


def choose(user, text):
    menu = user.window.matchup_bar.quick[GAME].menu()
    menu.aboutToShow.emit()
    place = [each.text() for each in menu.actions()].index(text)
    menu.blockSignals(True)  # Or showing it would replace the entry.
    user.choose(menu, menu.actions()[place])
    menu.blockSignals(False)


def test_the_bar_varies_a_bundled_scenario_and_leaves_nothing_to_save(general):
    bar = general.window.matchup_bar
    general.pick(bar.scenario, "Clash")
    for text in ("Very small, 18 × 24", "Open ground", "Twilight, sight 8 MU"):
        choose(general, text)
    muster = muster_of(general.replay)
    assert (muster.field.width, muster.field.pieces, muster.visibility) == (18, (), 8)
    assert (bar.scenario.currentText(), bar.quick[GAME].text()) == (
        "Clash (varied)",
        "Very small · Open · Twilight",
    )
    assert general.workspace.scenarios.unsaved == [] and general.window.width() == 1280
    general.pick(bar.game, "Skirmish")
    assert (
        bar.scenario.findText("mine.toml") < 0 and bar.rules.isVisible() and not bar.quick[GAME].isVisible()
    )


def test_the_editor_changes_the_forces_and_the_ai(general):
    general.press("Ctrl+4")
    board = general.window.pages.scenario.board
    drawn = [each.bp for each in muster_of(general.replay).soldiers]
    assert [int(row.text(2)) for row in board.forces.rows.values()] == drawn
    general.click_row(board.forces, board.forces.rows[1, 1])
    general.pick(board.sheet.archetypes, "Untrained")
    general.pick(board.sheet.slots["suit"], "Armor, Heavy")
    pixel = board.canvas.to_pixels.map
    general.drag(board.canvas, pixel(QPointF(17, 12)).toPoint(), pixel(QPointF(9, 12)).toPoint())
    general.click(board.settings.minimax, board.settings.minimax.rect().topLeft() + QPointF(6, 8).toPoint())
    soldiers = muster_of(general.replay).soldiers
    assert (soldiers[4].archetype, "Armor, Heavy" in soldiers[4].armour) == ("Untrained", True)
    assert [each.bp for each in soldiers[:4]] == drawn[:4]
    assert general.replay.frame(0)["BA-10.x"] == pytest.approx(9, abs=1.5)
    text = general.replay.header.setup.scenario.text
    assert (
        text.startswith("# Mine\n")
        and "minimax = false" in text
        and not board.settings.numbers["beam"].isEnabled()
    )
    general.menu("tactics copy")
    assert len(general.replay.roster) == 7
    general.press("Ctrl+Z")
    assert general.replay.header.setup.scenario.text == text
    general.click(board.settings.density)
    general.press("Ctrl+A")
    general.type("X20\n")
    assert "no layer is called X" in general.notice and board.settings.density.text() == "R50 S50 T50"


def test_the_terrain_page_fights_on_its_field(general):
    general.pick(general.window.matchup_bar.game, "Cage")
    general.press("Ctrl+3")
    page = general.window.pages.terrain
    general.pick(page.generator.sizes, "Very small, 18 × 24")
    general.click(page.generator.fight)
    assert general.window.arena.isVisible() and general.replay.game is GAME
    assert muster_of(general.replay).field == replace(page.table.field, seed=None, densities=None)
    assert page.table.field != terrain.load("VERY_SMALL")


def test_the_built_in_ai_is_among_the_bots(general):
    general.click_bot("auto")
    assert "auto" in [bot.name for bot in general.replay.header.bots]
