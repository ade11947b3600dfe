"""The manual, inside the window."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QDockWidget

from workbench.gui.state import manual

ROOT = Path(__file__).parent.parent.parent


def ask_about(user, text):
    cursor = user.code.document().find(text, 0, user.code.document().FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionEnd() - 1)
    user.code.setTextCursor(cursor)
    user.click(user.code.viewport(), user.code.cursorRect(cursor).center())
    user.press("F1")
    return user.window.help.reader


def marked(reader):
    """The text that begins the marked passage, which must be in view and coloured."""
    view, cursor = reader.view, QTextCursor(reader.view.marked[0])
    assert view.isVisible() and view.viewport().rect().contains(view.cursorRect(cursor))
    table = cursor.currentTable()
    style = table.cellAt(cursor).format() if table else cursor.blockFormat()
    assert style.background().color() == reader.window().look.theme["selection"]
    return cursor.block().text()


def layout(user):
    docks = [dock for dock in user.window.findChildren(QDockWidget) if dock.isVisible()]
    return {dock.objectName(): dock.geometry() for dock in docks} | {"arena": user.window.arena.geometry()}


def click_link(user, view, text):
    cursor = view.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1)
    while not view.viewport().rect().adjusted(0, 0, 0, -8).contains(view.cursorRect(cursor)):
        user.press("Down")
    user.click(view.viewport(), view.cursorRect(cursor).center())


@pytest.fixture
def copied_pages(tmp_path, monkeypatch):
    folder = shutil.copytree(manual.folder(), tmp_path / "manual")
    monkeypatch.setattr(manual, "folder", lambda: folder)
    manual.pages.cache_clear()
    yield folder
    manual.pages.cache_clear()


def test_f1_opens_the_words_row_beside_the_code_and_esc_gives_the_room_back(user):
    before = layout(user)
    assert user.window.help.reader is None
    reader = ask_about(user, "STOMP")
    assert marked(reader) == "STOMP [target]" and reader.pages.currentText() == "The cage"
    during = layout(user)
    assert during["Editor"].width() == before["Editor"].width() and user.window.size().toTuple() == (
        1280,
        720,
    )
    assert not [name for name, box in during.items() if name != "Manual" and box.intersects(during["Manual"])]
    user.press("Esc")
    assert layout(user) == before and user.code.hasFocus()
    assert marked(ask_about(user, "SELF STAB")).splitlines() == ["SELF STABILITY,", "OPP STABILITY"]
    assert marked(ask_about(user, "THEN")).startswith("IF condition")
    user.click(reader.titleBarWidget().findChild(type(reader.back), "close"))
    assert layout(user) == before


def test_f1_uses_the_bots_own_game_and_counts_wide_characters_once(launch, tmp_path):
    (tmp_path / "t.cfos").write_text("game: tank\nVAR 𝐱𝐱𝐱𝐱 = 0\nSET 𝐱𝐱𝐱𝐱 = 1; turn 6\n", encoding="utf-8")  # noqa: RUF001
    reader = ask_about(launch(tmp_path / "t.cfos"), "turn")
    assert marked(reader) == "TURN degrees" and reader.pages.currentText() == "The tank arena"


def test_f1_anywhere_else_opens_the_workbench_page(user):
    user.press("F1")
    assert user.window.help.reader.view.toPlainText().startswith("The workbench")
    user.press("Esc", "Ctrl+W", "F1")
    assert user.window.help.reader.isVisible() and user.notice is None


def test_links_sections_and_the_way_back(user):
    user.press("F1")
    reader = user.window.help.reader
    view, bar = reader.view, reader.view.verticalScrollBar()
    assert not reader.back.isEnabled()
    user.pick(reader.pages, "The bot language")
    click_link(user, view, "the tank arena")
    assert reader.pages.currentText() == "The tank arena"
    user.press("Alt+Left", "PgDown")
    scrolled = bar.value()
    click_link(user, view, "tank takes any")
    assert marked(reader) == "A tick" and not reader.forward.isEnabled()
    user.click(reader.back)
    assert reader.pages.currentText() == "The bot language" and bar.value() >= scrolled > 0
    user.click(reader.forward)
    assert marked(reader) == "A tick"
    menu = reader.contents.menu()
    menu.aboutToShow.emit()
    wanted = [action.text() for action in menu.actions()].index("Teams")
    menu.popup(user.window.mapToGlobal(QPoint()))
    user.click(menu, menu.actionGeometry(menu.actions()[wanted]).center())
    assert marked(reader) == "Teams"


def test_search_finds_headings_first_and_opens_what_is_chosen(user):
    user.press("Shift+F1")
    reader = user.window.help.reader
    user.type("footwork")
    assert reader.results.found[0].note == "The cage ▸ Footwork" and reader.results.count() > 1
    user.press("Return")
    assert marked(reader) == "Footwork"
    user.press("Ctrl+F")
    user.type("hypot")
    user.click_row(reader.results, reader.results.item(0))
    assert marked(reader) == "HYPOT(x, y)"
    user.press("Ctrl+F")
    user.type("<b>(no such [thing\n")
    assert reader.results.isVisible() and reader.results.count() == 0
    user.press("Esc")
    assert marked(reader) == "HYPOT(x, y)"


def test_the_reading_keys_are_the_manuals(user):
    view = ask_about(user, "STOMP").view
    user.press("End")
    assert view.verticalScrollBar().value() == view.verticalScrollBar().maximum() and user.playhead.frame == 0
    user.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text().startswith("The cage")


def test_every_page_fits_and_every_passage_can_be_marked(user):
    user.press("F1")
    reader = user.window.help.reader
    assert {path.stem for path in (ROOT / "docs").glob("*.md")} == set(manual.pages())
    for page in manual.pages().values():
        user.pick(reader.pages, page.title)
        assert reader.view.horizontalScrollBar().maximum() == 0, page.name
        assert "<!--" not in reader.view.toPlainText()
        for passage in page.passages:
            reader.view.places = [passage.place]
            assert reader.view.marked, passage
        for link, anchor in re.findall(r'href="([\w-]*)(?:\.md)?#([^"]+)"', reader.view.toHtml()):
            places = [passage.place for passage in manual.pages()[link or page.name].passages]
            assert (link or page.name, anchor) in places


def test_a_change_of_theme_keeps_the_place(user):
    reader = ask_about(user, "STOMP")
    for theme in ("light", "dark"):
        user.menu(theme)
        assert marked(reader) == "STOMP [target]"
    reader.close()
    user.menu("light")
    user.menu("search_manual")
    assert marked(reader) == "STOMP [target]"


def test_the_panels_that_made_way_come_back_on_reset_on_request_and_at_the_next_launch(launch):
    user = launch()
    before = layout(user)
    user.press("F1")
    user.menu("reset_layout")
    assert layout(user) == before
    user.press("F1")
    user.window.findChild(QDockWidget, "Events").toggleViewAction().trigger()
    user.settle()
    assert layout(user) == before
    user.press("F1", "Ctrl+Q")
    after = layout(launch(reset_layout=False))
    assert after.keys() == before.keys() and QRect(0, 0, 1280, 720).contains(after["Events"])


def test_a_new_page_is_found_and_a_link_out_of_the_manual_is_explained(user, copied_pages):
    (copied_pages / "extra.md").write_text("# Extra\n\nSee [the source](../start.py). ![Lost](lost.png)")
    user.press("F1")
    reader = user.window.help.reader
    user.pick(reader.pages, "Extra")
    click_link(user, reader.view, "the source")
    assert user.notice == "../start.py is not a page of the manual"


def test_missing_pages_are_reported(user, copied_pages):
    shutil.rmtree(copied_pages)
    user.press("F1")
    assert "pages are missing" in user.notice and user.window.help.reader is None


def test_the_wheel_puts_the_pages_where_they_are_looked_for(tmp_path, monkeypatch):
    build = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]
    installed = tmp_path / build["targets"]["wheel"]["force-include"]["docs"]
    installed.mkdir(parents=True)
    monkeypatch.setattr(manual, "files", tmp_path.joinpath)
    assert manual.folder() == installed


def test_a_closed_manual_does_not_come_back_with_the_fight_page(user):
    user.press("F1")
    user.window.help.reader.close()
    user.activate()
    user.press("Ctrl+2", "Ctrl+1")
    assert not user.window.help.reader.isVisible() and user.window.docks["Why"].isVisible()
