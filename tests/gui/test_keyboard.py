"""The window by keyboard alone, and Why at its full height."""

import shiboken6
from PySide6.QtWidgets import QApplication

from workbench.gui.keyboard import Ring


def visited(user, key, most=60):
    """The controls that a key goes through, until it comes round."""
    user.press(key)
    found = [QApplication.focusWidget()]
    for _ in range(most):
        user.press(key)
        if QApplication.focusWidget() is found[0]:
            return found
        found.append(QApplication.focusWidget())
    raise AssertionError(f"{key} never came round")


def go_to(user, control, key="F12"):
    for _ in range(60):
        if control.hasFocus():
            return
        user.press(key)
    raise AssertionError(f"{key} never reached {control}")


def rings(user):
    return [each.parentWidget() for each in user.window.findChildren(Ring) if each.isVisible()]


def test_every_panel_is_reached_and_the_editor_is_no_trap(user):
    window, text = user.window, user.code.text
    user.press("S")
    panels = visited(user, "Ctrl+Tab")
    for dock in window.docks.values():
        assert dock.isHidden() or sum(dock.isAncestorOf(each) for each in panels) == 1, dock.objectName()
    controls = visited(user, "Tab")
    in_order = [window.matchup_bar.seed, window.bots, user.code, window.arena, window.why, window.events]
    places = [controls.index(each) for each in in_order]
    assert sum(later < earlier for earlier, later in zip(places, [*places[1:], places[0]], strict=True)) == 1
    assert set(visited(user, "Shift+Tab")) == set(controls) and user.code.text == text

    go_to(user, user.code)
    user.press("Down", "Tab")
    assert user.code.hasFocus() and user.code.text != text
    user.press("Esc", "Tab")
    assert window.verdict.strip.hasFocus()


def test_a_ring_marks_the_focus_and_its_control_takes_its_own_keys(user):
    window = user.window
    assert not rings(user)
    go_to(user, window.events)
    assert rings(user) == [window.events]
    frames = sorted({event.frame for event in user.replay.events})
    user.press("Down", "Down", "Down", "Up")
    assert user.playhead.frame == frames[1]

    go_to(user, window.events_dock.tabs, "Shift+Tab")
    user.press("Right")
    assert window.events_dock.shows_table and user.playhead.frame == frames[1]
    go_to(user, window.telemetry.tree)
    plotted = set(window.telemetry.plots)
    user.press("Down", "Down", "Return")
    assert len(set(window.telemetry.plots) ^ plotted) == 1
    go_to(user, window.verdict.strip, "Tab")
    user.press("Space")
    assert window.verdict.ladder.isVisible() and not user.playhead.playing

    user.click(window.arena)
    assert not rings(user)
    go_to(user, window.inspector)
    window.docks["Inspector"].close()
    assert window.arena.hasFocus()

    user.press("Ctrl+G", "Tab")
    assert window.pad.field.hasFocus()
    user.press("Ctrl+Shift+N")
    user.dialog.activateWindow()
    user.qtbot.waitUntil(lambda: bool(rings(user)) and rings(user)[0].window() is user.dialog)
    shiboken6.delete(user.dialog)  # With the ring still on its list.
    for _ in range(2):
        window.commands["keys"].trigger()
    assert user.dialog.windowTitle() == "Keys and mouse"
    user.dialog.close()


def test_why_takes_its_column_and_gives_it_back_even_to_the_next_start(launch, user):
    window, column = user.window, ("Inspector", "Why", "Events")
    heights = [window.docks[name].height() for name in column]
    user.press("Y")
    assert window.docks["Why"].height() >= sum(heights) and window.why_dock.switch.isChecked()
    user.click(window.why_dock.switch)
    assert [window.docks[name].height() for name in column] == heights
    user.press("S", "S")
    assert [window.docks[name].height() for name in column] == heights
    user.press("Y")
    window.close_now()
    docks = launch(reset_layout=False).window.docks
    assert all(docks[name].isVisible() for name in column)
