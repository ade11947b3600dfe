"""The manual's panel: its pages, its search, and the way back."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QAction, QCloseEvent, QDesktopServices, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QDockWidget, QMenu, QStackedWidget, QWidget
from shiboken6 import isValid

from simcore.errors import RingsideError
from workbench.gui.help.finder import Found, Results, SearchField
from workbench.gui.help.page_view import PageView
from workbench.gui.help.room import Room
from workbench.gui.look import UNIT
from workbench.gui.state import manual
from workbench.gui.state.manual import Passage, Place
from workbench.gui.widgets import Dock, Panel, button, column, combo, menu_button, row, without_mnemonics

if TYPE_CHECKING:
    from workbench.gui.window import Window

WIDTH_SHARE, NARROWEST, WIDEST = 0.36, 520, 720
LEAD_IN = 24
"""Characters of a search result before the word that was found."""


class _Visit(NamedTuple):
    places: Sequence[Place]
    reading_at: int | None = None


class Reader(Dock):
    def __init__(self, window: "Window") -> None:
        titles = {name: page.title for name, page in manual.pages().items()}
        body = Panel()
        super().__init__("Manual", body)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self._window = window
        self._room = Room(window, self.close)
        self._width = min(max(round(window.width() * WIDTH_SHARE), NARROWEST), WIDEST)
        self._is_open = False
        self._came_from: QWidget | None = None
        self._history: list[_Visit] = []
        self._at = -1
        self._hits: list[Passage] = []
        self.view = PageView(window.look)
        self.view.anchorClicked.connect(self._follow_link)
        self.results = Results(window.look, "No page has all of those words.", self._open_hit, two_lines=True)
        self.search = SearchField("Search the manual", self.results)
        self.search.textChanged.connect(self._search)
        self.pages = combo("Page")
        self.pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pages.view().setTextElideMode(Qt.TextElideMode.ElideRight)
        for name, title in titles.items():
            self.pages.addItem(title, name)
        self.pages.activated.connect(self._open_page)
        self.contents = menu_button(QMenu(self), "Sections of this page")
        self.contents.menu().aboutToShow.connect(self._list_sections)
        self.contents.menu().triggered.connect(self._open_section)
        self._lay_out(body)
        window.look.changed.connect(self._restyle)
        self._restyle()

    def can_go(self, step: int) -> bool:
        return self._is_open and 0 <= self._at + step < len(self._history)

    def go(self, step: int) -> None:
        """Back or forward."""
        if self.can_go(step):
            self._note_place()
            self._at += step
            self._present()

    def visit(self, places: Sequence[Place]) -> None:
        self._open()
        self._note_place()
        if self._history and self._history[self._at].places == places:
            self._history[self._at] = _Visit(places)
        else:
            self._at += 1
            self._history[self._at :] = [_Visit(places)]
        self._present()

    def start_search(self) -> None:
        if self._history:
            self._open()
        else:
            self.visit([Place(manual.WORKBENCH)])
        self.search.setFocus()
        self.search.selectAll()
        self._search()
        self._window.commands.refresh()

    def event(self, event: QEvent) -> bool:
        """While the focus is in here, Esc and Find are the manual's and not the window's."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            finds, escapes = event.matches(QKeySequence.StandardKey.Find), event.key() == Qt.Key.Key_Escape
            if finds or escapes:
                if event.type() == QEvent.Type.KeyPress:
                    (self.start_search if finds else self._escape)()
                event.accept()
                return True
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_open:
            self._is_open, self._width = False, self.width()
            had_focus = self.isAncestorOf(self._window.focusWidget() or self._window)
            self._room.give_back(self)
            if had_focus:
                earlier = self._came_from
                is_there = earlier is not None and isValid(earlier) and earlier.isVisible()
                (earlier if earlier and is_there else self._window.arena).setFocus()
            self._window.commands.refresh()
        event.accept()

    def _lay_out(self, body: QWidget) -> None:
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.results)
        commands = self._window.commands
        self.back, self.forward = button(commands["manual_back"]), button(commands["manual_forward"])
        parts = (self.back, self.forward, self.pages, self.contents, self.search)
        tools = row(*parts, margins=(UNIT // 2, 0, UNIT, UNIT), spacing=UNIT // 2)
        tools.setStretchFactor(self.pages, 5)
        tools.setStretchFactor(self.search, 4)
        body.setLayout(column(tools, self._stack))

    def _open(self) -> None:
        focused = QApplication.focusWidget()
        if not (focused and self.isAncestorOf(focused)):
            self._came_from = focused
        if not self._is_open:
            self._is_open = True
            self._room.borrow(self, self._width)
        self._window.activateWindow()  # The editor may be floating.

    def _escape(self) -> None:
        if self._stack.currentWidget() is self.results:
            self.search.clear()
            self.view.setFocus()
        else:
            self.close()

    def _note_place(self) -> None:
        if self._history:
            self._history[self._at] = _Visit(self.view.places, self.view.reading_at)

    def _present(self) -> None:
        visit = self._history[self._at]
        self._stack.setCurrentWidget(self.view)
        self.view.go(*visit)
        self.view.setFocus()
        self.pages.setCurrentIndex(self.pages.findData(visit.places[0].page))
        self._window.commands.refresh()

    def _open_page(self, number: int) -> None:
        self.visit([Place(self.pages.itemData(number))])

    def _list_sections(self) -> None:
        menu = self.contents.menu()
        menu.clear()
        for passage in manual.pages()[self.view.places[0].page].passages:
            if passage.kind == "heading":
                menu.addAction(without_mnemonics(passage.text)).setData(passage.place.anchor)

    def _open_section(self, action: QAction) -> None:
        self.visit([Place(self.view.places[0].page, action.data())])

    def _follow_link(self, link: QUrl) -> None:
        page = PurePosixPath(link.path()).stem or self.view.places[0].page
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif page in manual.pages():
            self.visit([Place(page, link.fragment())])
        else:
            self._window.workspace.complain(RingsideError(f"{link.path()} is not a page of the manual"))

    def _search(self) -> None:
        query = self.search.text()
        self._hits = manual.search(query)
        self.results.offer([_found(hit, query) for hit in self._hits])
        self._stack.setCurrentWidget(self.results if query.strip() else self.view)

    def _open_hit(self, number: int) -> None:
        self.visit([self._hits[number].place])

    def _restyle(self) -> None:
        self.contents.setIcon(self._window.look.theme.icon("format-list-bulleted"))


def _found(hit: Passage, query: str) -> Found:
    words = re.compile("|".join(map(re.escape, query.split())), re.IGNORECASE)
    first, text = words.search(hit.text), hit.text
    if first and first.start() > 2 * LEAD_IN:
        text = "…" + text[text.find(" ", first.start() - LEAD_IN, first.start()) + 1 or first.start() :]
    letters = {place for match in words.finditer(text) for place in range(*match.span())}
    title = manual.pages()[hit.place.page].title
    return Found(text, letters, title if hit.section == title else f"{title} ▸ {hit.section}")
