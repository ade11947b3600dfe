"""The command palette: all that the menus hold, found by typing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QMainWindow, QMenu, QWidget
from shiboken6 import isValid

from workbench.gui.help.finder import LINE_HEIGHT, Found, Results, SearchField
from workbench.gui.look import UNIT, Look
from workbench.gui.state import fuzzy
from workbench.gui.widgets import column

WIDTH, MOST_ROWS, FEWEST_ROWS = 560, 12, 2
MOST_RECENT, RECENT_BONUS = 8, 6


class _Entry(NamedTuple):
    action: QAction
    title: str
    menu: str

    @property
    def name(self) -> str:
        """It outlasts the action, which a menu may make afresh."""
        return f"{self.menu} ▸ {self.title}"


class Palette(QFrame):
    """A popup, so a click elsewhere or Esc closes it, and Qt puts the focus back."""

    def __init__(self, window: QMainWindow, look: Look, opener: QAction, recent: list[str]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("palette")
        self._window, self._opener, self._recent = window, opener, recent
        self._entries: list[_Entry] = []
        self._listed: list[_Entry] = []
        self.results = Results(look, "No command has those letters.", self._run, two_lines=False)
        self.field = SearchField("Type a command", self.results)
        self.field.textChanged.connect(self._list)
        self.setLayout(column(self.field, self.results, margins=(UNIT, UNIT, UNIT, UNIT), spacing=UNIT))

    def open(self) -> None:
        window, bar = self._window, self._window.menuBar()
        self._read_menus()
        self.field.clear()
        self._list()
        self.setFixedWidth(min(WIDTH, window.width()))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, bar.height() + UNIT // 2)))
        self.show()
        self.field.setFocus()

    def _read_menus(self) -> None:
        entries = _entries(self._window.menuBar(), ())
        self._entries = [entry for entry in entries if entry.action is not self._opener]

    def _list(self) -> None:
        query = self.field.text().strip()
        if not all(isValid(entry.action) for entry in self._entries):  # A new match has refilled a menu.
            self._read_menus()
        fits = [(entry, fit) for entry in self._entries if (fit := fuzzy.fit(query, entry.title, entry.menu))]

        def rank(pair: tuple[_Entry, fuzzy.Fit]) -> tuple[float, ...]:
            entry, fit = pair
            age = self._recent.index(entry.name) if entry.name in self._recent else MOST_RECENT
            score = fit.score + RECENT_BONUS * (age < MOST_RECENT)
            return not entry.action.isEnabled(), -score, age, len(entry.title) if query else 0

        fits.sort(key=rank)
        self._listed = [entry for entry, _ in fits]
        self.results.offer([self._found(entry, fit) for entry, fit in fits])
        self.results.setFixedHeight(min(max(len(fits), FEWEST_ROWS), MOST_ROWS) * LINE_HEIGHT)
        self.ensurePolished()
        if layout := self.layout():
            layout.activate()
        self.resize(self.width(), self.sizeHint().height())

    def _found(self, entry: _Entry, fit: fuzzy.Fit) -> Found:
        action, notes = entry.action, [entry.menu]
        notes += ["recently used"] * (entry.name in self._recent) + ["not available now"] * (
            not action.isEnabled()
        )
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        return Found(
            entry.title, fit.letters, " · ".join(notes), keys, action.isEnabled(), action.isChecked()
        )

    def _run(self, number: int) -> None:
        entry = self._listed[number]
        if not isValid(entry.action):
            self._list()
            return
        self._recent[:] = list(dict.fromkeys((entry.name, *self._recent)))[:MOST_RECENT]
        self.close()
        entry.action.trigger()


def _entries(holder: QWidget, path: tuple[str, ...]) -> Iterator[_Entry]:
    submenus = {menu.menuAction(): menu for menu in _menus_in(holder)}
    for action in holder.actions():
        title = re.sub("&(.)", r"\1", action.text())
        if action.isSeparator() or not action.isVisible():
            continue
        if action in submenus:
            submenus[action].aboutToShow.emit()  # It may fill itself only then.
            yield from _entries(submenus[action], (*path, title))
        else:
            yield _Entry(action, title, " ▸ ".join(path))


def _menus_in(holder: QWidget) -> list[QMenu]:
    """PySide's `QAction.menu` can hand a menu to Python, which then deletes it."""
    return list(filter(None, map(QMenu.menuInAction, holder.actions())))
