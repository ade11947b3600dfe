import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.gui.user import LEFT, PLAIN

TEXT = """\
PARAM far = 0.8 IN 0.2..1.2  # 0.8 was good
PARAM hot = 70
IF SELF DOWN THEN STAND
IF DISTANCE > far THEN ADVANCE
IF SELF HEAT > hot OR SELF STABILITY < 30 THEN GUARD
L_JAB
"""


@pytest.fixture
def tuner(launch, tmp_path):
    (tmp_path / "mine.cfos").write_text(TEXT)
    return launch(tmp_path / "mine.cfos")


def cells(user):
    return user.window.editor.sliders.cells


def along(slider, share):
    return QPoint(round(6 + (slider.width() - 12) * share), slider.height() // 2)


def played(user):
    return user.replay.header.bots[0].text


def test_a_drag_reruns_as_it_goes_and_is_one_step_of_undo(tuner, qtbot):
    slider = cells(tuner)[0].slider
    QTest.mousePress(slider, LEFT, PLAIN, along(slider, 0.6))
    for share, number in ((0.5, "0.70"), (0.1, "0.30"), (-1, "0.20")):
        QTest.mouseMove(slider, along(slider, share))
        expected = TEXT.replace("= 0.8", f"= {number}")
        qtbot.waitUntil(lambda expected=expected: played(tuner) == expected)
    QTest.mouseRelease(slider, LEFT, PLAIN, along(slider, -1))
    tuner.drag(slider, along(slider, 0.5), along(slider, 1))
    tuner.settle()
    assert played(tuner) == TEXT.replace("= 0.8", "= 1.20")
    tuner.press("Ctrl+Z")
    assert played(tuner) == expected
    tuner.press("Ctrl+Z")
    assert played(tuner) == TEXT and cells(tuner)[0].value.text() == "0.8" and slider.value() == 60


def test_a_hand_that_never_rests_still_sees_matches(tuner, qtbot):
    slider, seen, moves = cells(tuner)[0].slider, set(), iter(range(10**9))

    def move():
        QTest.mouseMove(slider, along(slider, next(moves) % 97 / 100))
        seen.add(played(tuner))
        return len(seen) > 4

    QTest.mousePress(slider, LEFT, PLAIN, along(slider, 0.6))
    qtbot.waitUntil(move, timeout=60_000)
    QTest.mouseRelease(slider, LEFT)


def test_a_param_with_no_range_gets_one_that_stands_still_and_keys_nudge_it(tuner):
    tuner.press("Home")
    slider = cells(tuner)[1].slider
    tuner.click(slider, along(slider, 1))
    assert "PARAM hot = 140\n" in played(tuner)
    tuner.press("Left", "Left")
    assert "PARAM hot = 138\n" in played(tuner) and (slider.maximum(), tuner.playhead.frame) == (140, 0)


def test_typing_moves_the_slider_and_a_half_typed_line_keeps_its_place(tuner):
    sliders = tuner.window.editor.sliders
    height = sliders.height()
    tuner.rewrite_line("PARAM far", "PARAM far = ")
    assert sliders.height() == height and not cells(tuner)[0].isEnabled()
    tuner.type("0.25 IN 0..1")
    assert (cells(tuner)[0].slider.value(), cells(tuner)[0].value.text()) == (25, "0.25")
    tuner.click_bot("Headhunter")
    assert not sliders.isVisible()


def test_many_sliders_take_no_more_room_than_four(tuner):
    tuner.rewrite_line("PARAM hot", "PARAM hot = 1\nPARAM a = 1\nPARAM b = 1")
    height = tuner.window.editor.sliders.height()
    tuner.type("".join(f"\nPARAM a{number} = 1" for number in range(9)))
    assert len(cells(tuner)) == 13 and tuner.window.editor.sliders.height() == height


def test_a_number_in_a_bundled_bot_gets_a_slider(user):
    before = user.replay.channel("red.x").tolist()
    user.click_in_line("IF DISTANCE >")
    user.press("Ctrl+M")
    assert "number" in user.notice and not user.code.bot.dirty
    user.press(*["Right"] * 15, "Ctrl+M")
    assert "PARAM distance_limit = 0.85 IN 0.00..1.70\n" in played(user)
    assert "IF DISTANCE > distance_limit THEN" in played(user)
    assert user.replay.channel("red.x").tolist() == before
    user.click(cells(user)[0].slider, along(cells(user)[0].slider, 0.2))
    assert user.replay.channel("red.x").tolist() != before


@pytest.mark.parametrize("count", [4, 7])
def test_a_long_name_leaves_the_sliders_long_enough_to_set(launch, tmp_path, count):
    params = "".join(f"PARAM stability_limit_{number} = 30 IN 0..60\n" for number in range(count))
    (tmp_path / "many.cfos").write_text(f"{params}GUARD\n")
    cells = launch(tmp_path / "many.cfos").window.editor.sliders.cells
    assert len(cells) == count and min(cell.slider.width() for cell in cells) >= 80
