"""Making a scenario with the mouse and the keys."""

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from simcore import folders
from simcore.scenario import load_scenario
from tests.gui.user import LEFT, PLAIN

PILLARS = load_scenario("pillars", "skirmish").text
Answer = QMessageBox.StandardButton


class Maker:
    def __init__(self, user):
        self.user = user
        user.pick(user.window.matchup_bar.scenario, "Edit…")
        self.editor = user.window.pages.scenario
        self.canvas, self.properties = self.editor.board.canvas, self.editor.board.properties

    @property
    def played(self):
        replay = self.user.replay
        return replay.game.plan(replay.header.setup.scenario)

    @property
    def starts(self):
        return [[fighter.at for fighter in team] for team in self.played.teams]

    @property
    def findings(self):
        return [self.editor.findings.item(row).text() for row in range(self.editor.findings.count())]

    def pixel(self, at):
        return self.canvas.to_pixels.map(QPointF(*at)).toPoint()

    def drag(self, start, end):
        self.user.drag(self.canvas, self.pixel(start), self.pixel(end))
        self.user.settle()

    def click(self, at):
        self.user.click(self.canvas, self.pixel(at))

    def fill(self, field, text):
        self.user.click(field)
        self.user.press("Ctrl+A")
        self.user.type(text)


@pytest.fixture
def maker(launch):
    user = launch()
    user.menu("live_verdict")
    user.menu("game skirmish")
    return Maker(user)


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(PILLARS.replace("\n", "\r\n").encode("utf-8-sig"))
    return path


def test_a_dragged_box_snaps_takes_its_twin_along_and_is_one_step_of_undo(maker):
    maker.drag((-5, 5), (-2.9, 7.1))
    assert maker.played.field.boxes[1:] == ((-3, 7, 1.5, 1), (3, -7, 1.5, 1))
    assert maker.user.window.matchup_bar.scenario.currentText() == "my_pillars.toml •"
    maker.user.press("Ctrl+Z")
    assert maker.user.replay.header.setup.scenario.text == PILLARS
    maker.user.press("Ctrl+Y")
    assert maker.played.field.boxes[1] == (-3, 7, 1.5, 1)


def test_boxes_are_drawn_resized_nudged_numbered_and_deleted(maker):
    maker.user.press("R")
    maker.drag((3, 4), (6, 8))
    assert maker.played.field.boxes[3:] == ((4.5, 6, 1.5, 2), (-4.5, -6, 1.5, 2))
    maker.drag((6, 8), (7, 10))
    maker.user.press("Left", "Shift+Up")
    assert maker.played.field.boxes[3] == (4.5, 5, 2, 3)
    maker.fill(maker.properties.numbers["width"], "1.25\n")
    assert maker.played.field.boxes[4] == (-4.5, -5, 0.625, 3)
    maker.click((4.5, 5))
    maker.user.press("Del")
    assert maker.editor.file.text == PILLARS


def test_the_field_is_resized_about_its_centre_while_it_is_mirrored(maker):
    maker.drag((12, 0), (14, 0))
    assert maker.played.field.bounds == (-14, -12, 14, 12)
    maker.user.press("M")
    maker.drag((0, 12), (0, 10))
    assert maker.played.field.bounds == (-14, -12, 14, 10)


def test_starts_are_added_moved_apart_mirrored_again_and_removed(maker):
    maker.user.press("2")
    maker.click((9, 4))
    assert (maker.starts, len(maker.user.replay.roster)) == ([[(-9, 0), (-9, -4)], [(9, 0), (9, 4)]], 4)
    maker.user.press("M")
    maker.drag((9, 4), (7, 8))
    assert maker.starts == [[(-9, 0), (-9, -4)], [(9, 0), (7, 8)]]
    maker.user.press("M")
    maker.click((9, 0))
    maker.user.press("Del")
    assert maker.starts == [[(-9, -4)], [(9, 4)]]
    maker.click((9, 4))
    maker.user.press("Del")
    assert maker.user.notice == "a team needs at least one unit"


def test_escape_gives_up_a_drag(maker):
    QTest.mousePress(maker.canvas, LEFT, PLAIN, maker.pixel((-5, 5)))
    QTest.mouseMove(maker.canvas, maker.pixel((-5, 9)))
    maker.user.press("Esc")
    QTest.mouseRelease(maker.canvas, LEFT, PLAIN, maker.pixel((-5, 9)))
    assert (maker.editor.file.text, maker.editor.board.desk.draft.rect.top) == (PILLARS, 4)


def test_mistakes_are_told_and_the_last_good_match_stays(maker):
    maker.drag((-9, 0), (-5, 5))
    assert maker.findings == [
        "teams[0].units[0].at: a unit of radius 0.4 at (-5, 5) is in the box at (-5, 5)"
    ]
    assert maker.user.workspace.stale
    assert maker.starts[0] == [(-9, 0)]
    maker.drag((-5, 5), (-9, 2))
    assert (maker.findings, maker.user.workspace.stale) == (["No problems"], None)
    maker.click((0, 0))
    maker.drag((0, 2), (0, 12))
    assert maker.findings == ["The teams cannot reach each other."]


def test_the_text_is_played_as_it_is_typed_and_shares_the_undo(maker):
    user, bot = maker.user, maker.user.code.toPlainText()
    user.press("Ctrl+U", "Ctrl+End")
    user.type("stats = { max_hp = 7")
    assert maker.findings[0].startswith("this is not TOML")
    user.type(" }")
    assert maker.played.teams[1][0].max_hp == 7
    user.press("Ctrl+/", "Ctrl+Z")
    assert (maker.editor.toml.text, user.code.toPlainText()) == (PILLARS, bot)


@pytest.mark.parametrize(("name", "file"), [("../A <b>", "a_b.toml"), ("Lanes", "my_lanes.toml")])
def test_a_copy_is_saved_in_the_users_folder_under_a_safe_name(maker, name, file):
    maker.fill(maker.properties.words["name"], name)
    maker.user.press("Ctrl+S")
    assert (folders.scenarios() / file).read_text() == PILLARS.replace("Pillars", name)
    assert maker.user.replay.header.setup.scenario.file == file
    maker.user.pick(maker.user.window.matchup_bar.scenario, "Pillars")
    assert maker.editor.toml.text == PILLARS


def test_saving_keeps_line_ends_and_asks_before_overwriting_another_program(launch, qtbot, mine):
    maker, before = Maker(launch(mine)), mine.read_bytes()
    maker.drag((-9, 0), (-8, 1))
    maker.user.click(maker.editor.save)
    assert mine.read_bytes() == before.replace(b"[-9, 0]", b"[-8, 1]")
    maker.drag((-8, 1), (-7, 1))
    mine.write_bytes(before)
    qtbot.waitUntil(maker.editor.banner.isVisible, timeout=20_000)
    with maker.user.answering(Answer.Cancel):
        maker.user.press("Ctrl+S")
    assert mine.read_bytes() == before
    maker.user.click(maker.editor.take_theirs)
    assert (maker.starts[0], maker.editor.banner.isVisible()) == ([(-9, 0)], False)
    maker.user.press("Ctrl+Z")
    assert maker.starts[0] == [(-7, 1)]


def test_unsaved_work_outlasts_another_choice_and_a_crash_and_is_asked_about(launch, maker):
    maker.drag((-9, 0), (-8, 1))
    maker.user.pick(maker.user.window.matchup_bar.scenario, "Crossing")
    maker.user.crash()
    user = launch()
    assert user.notice == "Recovered unsaved changes to my_pillars.toml."
    with user.answering(Answer.Save) as asked:
        user.window.close()
    assert asked == ["Save the changes to my_pillars.toml?"]
    assert "[-8, 1]" in (folders.scenarios() / "my_pillars.toml").read_text()


def test_done_and_another_game_both_bring_the_panels_back(maker):
    user, window = maker.user, maker.user.window
    assert (window.docks["Editor"].isVisible(), window.arena.isVisible(), window.width()) == (
        False,
        True,
        1280,
    )
    user.click(maker.editor.done)
    assert (window.docks["Editor"].isVisible(), maker.editor.isVisible()) == (True, False)
    user.press("Ctrl+4", "Ctrl+2")
    assert (window.pages.lab.isVisible(), maker.editor.isVisible()) == (True, False)
    user.press("Ctrl+4")
    assert (window.pages.lab.isVisible(), maker.editor.isVisible()) == (False, True)
    user.menu("game cage")
    assert (window.docks["Why"].isVisible(), maker.editor.isVisible()) == (True, False)


def test_a_discarded_copy_is_its_original_at_the_next_start(launch, maker):
    maker.drag((-9, 0), (-8, 1))
    with maker.user.answering(Answer.Discard):
        maker.user.window.close()
    user = launch()
    assert (user.window.matchup_bar.scenario.currentText(), folders.scenarios().exists()) == (
        "Pillars",
        False,
    )
    assert user.window.docks["Editor"].isVisible()


def test_keys_typed_into_a_field_are_not_taken_for_tools(maker):
    maker.click((-5, 5))
    maker.fill(maker.properties.numbers["depth"], "219")
    maker.user.press("Backspace", "Left", "Del", "Return")
    maker.fill(maker.properties.words["name"], "rmg 12")
    assert (maker.played.title, maker.played.field.boxes[1]) == ("rmg 12", (-5, 5, 1.5, 1))
    assert maker.editor.board.is_on("select")


def test_without_snapping_or_walls_and_from_the_menu(maker):
    maker.user.menu("skirmish snap")
    for _ in range(4):
        maker.user.menu("skirmish next")
    maker.user.menu("skirmish down")
    assert maker.starts == [[(-9, 0.1)], [(9, -0.1)]]
    maker.fill(maker.properties.numbers["facing"], "30\n")
    assert [team[0].facing for team in maker.played.teams] == [30, 210]
    maker.click((8, 8))
    maker.user.click(maker.properties.walls, QPoint(6, maker.properties.walls.height() // 2))
    assert maker.played.field.bounds is None
    maker.user.menu("revert_scenario")
    assert maker.user.replay.header.setup.scenario.text == PILLARS


def test_a_click_on_a_mistake_goes_to_its_key(launch, mine):
    mine.write_text(PILLARS.replace("max_ticks = 3750", "max_ticks = 0"))
    maker = Maker(launch(mine))
    maker.user.click_row(maker.editor.findings, maker.editor.findings.item(0))
    assert maker.editor.toml.textCursor().block().text() == "max_ticks = 0"
    assert maker.editor.toml.hasFocus()
