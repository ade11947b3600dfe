"""The Terrain page."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from simcore import terrain
from simcore.terrain import Cover, Piece
from tests.gui.user import LEFT, PLAIN
from tests.terrain.tables import table
from workbench.gui.terrain.chalk import badge_places

WALL = Piece.of("Medium Wall", (12, 12))


@pytest.fixture
def player(launch, tmp_path):
    """At a table with a wall and some rocks, which was named on the command line."""
    terrain.save(table(WALL, Piece.of("Small Rocks", (18.6, 4))), tmp_path / "wall.json")
    user = launch(tmp_path / "wall.json", reset_layout=False)
    user.page = user.window.pages.terrain
    return user


def pixel(user, at):
    return user.page.canvas.to_pixels.map(QPointF(*at)).toPoint()


def drag(user, start, end):
    user.drag(user.page.canvas, pixel(user, start), pixel(user, end))


def place(user, start, end):
    drag(user, user.page.survey.question.start, start)
    drag(user, user.page.survey.question.end, end)


def test_the_generators_controls_make_the_field_that_python_does_and_a_drag_is_one_step(user):
    user.click(user.window.matchup_bar.pages["terrain"])
    page = user.window.pages.terrain
    panel, first = page.generator, page.table.field
    assert not user.window.timeline.isVisible() and not user.window.matchup_bar.game.isVisible()
    slider, seen = panel.rows["tree"].slider, []
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(slider.width() // 2, 5))
    for x in (slider.width() * 3 // 4, slider.width()):
        QTest.mouseMove(slider, QPoint(x, 5))
        user.settle()
        seen.append(page.table.field.counts["tree"])
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(slider.width(), 5))
    assert first.counts["tree"] < seen[0] < seen[1] and panel.spelling.text().endswith("T100")
    user.press("Ctrl+Z")
    assert page.table.field is first and slider.value() == first.densities.tree
    user.pick(panel.sizes, "Small, 24 × 24")
    user.pick(panel.landscapes, "Forest")
    user.click(panel.rows["wall"].presets[80])
    for field, text in ((panel.seed, "7"), (panel.spelling, "T140")):
        user.click(field)
        user.press("Ctrl+A")
        user.type(f"{text}\n")
    field = terrain.generate("SMALL", "A20 W80 R20 S20 T100", 7)
    assert page.table.field == field and "not 140" in user.notice
    assert [each.text() for each in panel.figures.values()][:2] == [
        str(len(field.pieces)),
        f"{field.coverage:.0%}",
    ]
    user.press("Ctrl+1")
    assert user.window.arena.isVisible() and user.window.editor.isVisible() and not page.bar.isVisible()


def test_pieces_are_added_moved_turned_and_deleted_with_undo_and_saved(player, tmp_path):
    page, opened = player.page, player.page.table.field
    QTest.mousePress(page.canvas, LEFT, PLAIN, pixel(player, WALL.centre))
    QTest.mouseMove(page.canvas, pixel(player, (5, 5)))
    player.press("N")
    QTest.mouseRelease(page.canvas, LEFT, PLAIN, pixel(player, (5, 5)))
    assert page.table.field is opened
    player.click_row(page.box.list, page.box.list.item(3))
    player.click(page.canvas, pixel(player, (5, 5)))
    drag(player, (5, 5), (6, 18))
    drag(player, page.canvas.grips.knob_of(page.table.piece).toTuple(), (12, 18))
    player.press("R", "Right")
    piece = page.table.field.pieces[-1]
    assert piece.kind.name == "Small Building" and piece.rotation == pytest.approx(105, abs=1)
    assert piece.centre == pytest.approx((6.25, 18), abs=0.1) and player.window.windowTitle().startswith(
        "wall.json •"
    )
    player.click(page.canvas, pixel(player, WALL.centre))
    player.press("Del", "Ctrl+S")
    assert terrain.load(tmp_path / "wall.json").pieces == (opened.pieces[1], piece)
    player.press(*["Ctrl+Z"] * 6)
    assert page.table.field is opened and page.table.title == "wall.json •"
    player.press("Ctrl+Shift+Z")
    assert len(page.table.field.pieces) == 3
    player.press("Ctrl+D")
    assert len(page.table.field.pieces) > 3


def test_unsaved_pieces_come_back_after_a_crash_and_a_bad_file_loses_none(player, launch, tmp_path):
    drag(player, WALL.centre, (5, 12))
    edited = player.page.table.field
    (tmp_path / "huge.json").write_text(
        '{"dimensions": {"width": 9999, "height": 9}, "terrainInstances": []}'
    )
    with player.answering(tmp_path / "huge.json"):
        player.press("Ctrl+O")
    assert "2 to 100 MU" in player.notice and player.page.table.field is edited
    player.crash()
    again = launch()
    again.press("Ctrl+3")
    assert again.window.pages.terrain.table.field == edited
    again.press("Ctrl+D")
    again.window.close_now()
    last = launch()
    last.press("Ctrl+3", "Ctrl+Z")
    assert last.window.pages.terrain.table.field == edited


def test_the_path_follows_its_ends_and_markers_and_rows_select_each_other(player):
    page, survey = player.page, player.page.survey
    player.press("2")
    place(player, (9, 12), (15, 12))
    asked = survey.question
    assert survey.found.path == terrain.path(page.table.field, asked.start, asked.end)
    assert page.path.answer.text().startswith("Too far") and asked.end == pytest.approx((15, 12), abs=0.1)
    allowance, shaded = page.path.dials["allowance"].slider, survey.found.cells.sum()
    player.click(allowance, QPoint(allowance.width() - 2, 5))
    assert page.path.answer.text().startswith("Reachable") and survey.found.cells.sum() > 2 * shaded
    player.pick(page.path.route, "Straight, over walls")
    rows = page.path.list
    player.click(page.canvas, badge_places(survey, page.canvas.to_pixels)[1].toPoint())
    assert rows.currentIndex().row() == 1 and rows.rows.listed[1].type == "jump_up"
    before = page.canvas.grab().toImage()
    player.click(rows.viewport(), rows.visualRect(rows.rows.index(2)).center())
    assert survey.opportunity == 2 and page.canvas.grab().toImage() != before
    QTest.mouseDClick(page.canvas, LEFT, PLAIN, pixel(player, (12, 22)))
    assert len(survey.question.corners) == 1 and not rows.rows.listed
    drag(player, asked.start, WALL.centre)
    assert "is inside the Medium Wall" in page.path.answer.text()


def test_the_sight_check_heeds_cover_leaning_and_other_models(player):
    page, survey = player.page, player.page.survey
    player.press("3")
    place(player, (10.9, 15.3), (20, 15.3))
    assert "Blocked by: Medium Wall" in page.sight.details.text()
    player.click(page.sight.leaning, QPoint(6, 8))
    assert survey.found.sight.leans_to and page.sight.answer.text().startswith("In sight")
    place(player, (8, 4), (20, 4))
    assert "Direct cover: hard, Small Rocks" in page.sight.details.text()
    player.pick(page.sight.kind, "At a location")
    assert survey.found.sight.result is Cover.SOFT
    player.pick(page.sight.lighting, "Twilight, Overcast")
    player.press("A")
    assert "arc: model 1" in page.sight.details.text()
    player.click(page.others.siz.slider, QPoint(page.others.siz.slider.width() - 2, 5))
    assert "Blocked by: model 1" in page.sight.details.text()
    player.press("Shift+A")
    assert survey.found.sight.has_los


def test_each_overlay_shows_and_is_exported(player, tmp_path):
    pictures = [player.page.canvas.grab().toImage()]
    for key in "MGZ":
        player.press(key)
        pictures.append(player.page.canvas.grab().toImage())
        assert pictures[-1] not in pictures[:-1]
    player.press("3")
    for name in ("map.png", "map.svg"):
        with player.answering(tmp_path / name):
            player.menu("export_field")
    assert QImage(str(tmp_path / "map.png")).width() == 1800
    assert len(list(ElementTree.parse(tmp_path / "map.svg").iter())) > 100
    assert (player.window.width(), player.window.height()) == (1280, 720)
