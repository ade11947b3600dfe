"""The command palette, and the list of keys."""

import pytest
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QScrollArea

from simcore import registry
from workbench.gui.actions import MENUS, all_actions


def find(user, query=""):
    user.press("Ctrl+Shift+P")
    user.type(query)
    return user.window.help.palette.results


def test_it_lists_all_that_the_menus_hold_with_their_keys(user):
    later = user.window.menuBar().addMenu("La&ter").addMenu("Deeper")
    later.addAction("<b>R&&D")
    found = {each.text: each for each in find(user).found}
    assert {action.title for action in all_actions() if action.id != "palette"} <= found.keys()
    assert (found["Save"].note, found["Save"].keys) == ("File", "Ctrl+S")
    assert (found["Events"].note, found["Events"].ticked) == ("View ▸ Panels", True)
    assert found["Crowd"].note == "View ▸ Overlays" and found["<b>R&D"].note == "Later ▸ Deeper"
    user.workspace.switch_game(registry.game_named("tank"))  # As if its match had been slow to come.
    user.settle()
    user.type("overlays")
    assert "Crowd" not in [each.text for each in user.window.help.palette.results.found]
    user.press("Esc")
    assert not user.window.help.palette.isVisible() and user.window.arena.hasFocus()


def test_the_best_fit_is_first(user):
    best = {
        "save": "Save",
        "SAVE AS": "Save as…",
        "tc": "Toggle comment",
        "rstlay": "Reset layout",
        "theme light": "Light theme",
        "csv": "Export plots as CSV…",
        "panels ev": "Events",
        "seed": "Another seed",
    }
    for query, title in best.items():
        assert find(user, query).found[0].text == title
        user.press("Esc")


def test_a_command_acts_where_the_focus_was(user):
    user.click_in_line("IF SELF DOWN")
    find(user, "toggle comment\n")
    assert "# IF SELF DOWN" in user.code.toPlainText() and user.code.hasFocus()
    user.click_in_line("RETREAT")
    find(user, "manual at this word\n")
    assert user.window.help.reader.view.marked[0].text().startswith("IF condition")


def test_arrows_and_clicks_choose_and_recent_commands_come_first(user):
    results = find(user, "step")
    user.press("Down", "Down", "Up")
    assert results.currentItem().text() == "Step forward"
    user.press("Return")
    assert user.playhead.frame == 1
    user.click_row(find(user, "panels runs"), results.item(0))
    assert not user.window.findChild(QDockWidget, "Runs").isVisible()
    assert [each.text for each in find(user).found[:3]] == ["Runs", "Step forward", "New bot"]
    user.press("Up")
    assert results.currentRow() == results.count() - 1
    user.press("Esc")


@pytest.mark.parametrize("query", ["delete this run", "zzzz"])
def test_what_cannot_be_done_is_not(user, query):
    results = find(user, query)
    assert [each.enabled for each in results.found] == [False] * (query != "zzzz")
    user.press("Return")
    user.click(results.viewport(), results.visualItemRect(results.item(0)).center())
    assert results.isVisible() and QApplication.activeModalWidget() is None
    user.press("Esc")
    assert not any("recently" in each.note for each in find(user).found)
    user.press("Esc")


def test_the_list_of_keys_has_every_menu_and_fits_the_window(user):
    user.press("Ctrl+K")
    dialog = user.dialog
    text = "".join(label.text() for label in dialog.findChildren(QLabel))
    keyed = [title for title, menu in MENUS.items() if any(entry and entry.keys for entry in menu)]
    assert all(f">{title.replace('&', '')}<" in text for title in keyed) and "Set a breakpoint" in text
    area = dialog.findChild(QScrollArea)
    assert area.horizontalScrollBar().maximum() == area.verticalScrollBar().maximum() == 0
    assert dialog.width() <= 1280 and dialog.height() <= 680
