"""Every action, in one table. It feeds the menus, the buttons, the keys and the list of keys."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.gui.actions import (
    coaching,
    debugging,
    editing,
    files,
    learning,
    measuring,
    scenarios,
    terrain,
    watching,
)
from workbench.gui.actions.action import Action, Menu
from workbench.gui.look import THEMES
from workbench.gui.widgets import tip

if TYPE_CHECKING:
    from workbench.gui.window import Window

MENUS: dict[str, Menu] = {
    "&File": files.FILE,
    "&Edit": editing.EDIT,
    "&Match": watching.MATCH,
    "Scenario": scenarios.SCENARIO,
    "&Playback": watching.PLAYBACK,
    "&Debug": debugging.DEBUG,
    "What &if": debugging.WHAT_IF,
    "C&oach": coaching.COACH,
    "&Lab": measuring.LAB,
    "&Terrain": terrain.TERRAIN,
    "&View": watching.VIEW,
    "&Help": learning.HELP,
}
_SUBMENUS = {"Scenario": ("&Match", "add_bot")}
"""With the menu that each is in, and the entry that it follows."""
_OF_THE_FIGHT = {
    action.id for action in (*debugging.DEBUG, *debugging.WHAT_IF, *coaching.COACH) if action
} | {
    "run",
    "draw_seed",
    "swap",
    "open",
    "reset_layout",
    "walkthrough",
}
"""What these do could not be seen from the Lab."""
_OF_THE_MATCH = {"run", "draw_seed", "swap"}
"""These can be seen beside a scenario."""
_OF_THE_BOTS = {"new", "template", "history", "close", "weigh", "ladder"}
"""And these cannot."""
_AWAY_FROM_TERRAIN = {"new", "template", "walkthrough", "reset_layout"}
_BESIDE_TERRAIN = {action.id for action in (*terrain.TERRAIN, *learning.HELP) if action} | {
    *THEMES,
    *_AWAY_FROM_TERRAIN,
    *("fight", "lab", "cancel", "quit", "next_panel", "last_panel"),
}
"""The others are off on that page, unless it has its own use for them."""
_ALL = tuple(action for menu in MENUS.values() for action in menu if action)


def all_actions() -> Iterator[Action]:
    return iter(_ALL)


def _meant_on_terrain(action: Action) -> Action | None:
    return action if action.id in _BESIDE_TERRAIN else terrain.INSTEAD.get(action.id)


class Actions(dict[str, QAction]):
    """The table, alive in one window."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self._states: dict[str, tuple[bool, bool, str]] = {}
        """Enabled, checked and title. Even to ask Qt is slow, and each key refreshes them several times."""
        for action in all_actions():
            made = self[action.id] = QAction(action.title, window)
            made.setShortcuts([QKeySequence(keys) for keys in action.keys])
            made.setCheckable(action.checked is not None)
            made.setIconVisibleInMenu(False)
            if action.short:
                made.setIconText(action.short)
            keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(tip(action.title.rstrip("…") + (f"  ({keys})" if keys else "")))
            made.triggered.connect(partial(self._trigger, action))
            window.addAction(made)
        self.menus = {
            title: QMenu(title, window) if title in _SUBMENUS else window.menuBar().addMenu(title)
            for title in MENUS
        }
        for title, menu in self.menus.items():
            for entry in MENUS[title]:
                if entry:
                    menu.addAction(self[entry.id])
                else:
                    menu.addSeparator()
        for title, (holder, above) in _SUBMENUS.items():
            entries = self.menus[holder].actions()
            self.menus[holder].insertMenu(entries[entries.index(self[above]) + 1], self.menus[title])

    def refresh(self) -> None:
        window, is_on_terrain = self._window, self._window.pages.is_on_terrain
        for action in _ALL:
            meant = _meant_on_terrain(action) if is_on_terrain else action
            enabled = meant is not None and bool(not meant.enabled or meant.enabled(window))
            state = enabled, bool(action.checked and action.checked(window)), (meant or action).title
            if state != self._states.get(action.id):
                self._states[action.id] = state
                self[action.id].setEnabled(enabled)
                self[action.id].setChecked(state[1])
                self[action.id].setText(state[2])

    def restyle(self) -> None:
        for action in all_actions():
            if action.icon:
                colour = "on_accent" if action.id in ("run", "fight_here") else "muted"
                self[action.id].setIcon(self._window.look.theme.icon(action.icon, colour))

    def _trigger(self, action: Action, checked: bool = False) -> None:
        self._states.pop(action.id, None)  # Qt has just ticked or unticked it.
        pages = self._window.pages
        if pages.is_on_terrain:
            meant, unseen = _meant_on_terrain(action), _AWAY_FROM_TERRAIN
        else:
            meant = action
            unseen = _OF_THE_FIGHT - _OF_THE_MATCH | _OF_THE_BOTS if pages.scenario else _OF_THE_FIGHT
        with self._window.workspace.reporting():
            if action.id in unseen:
                pages.show_fight()
            if meant:
                meant.run(self._window)
        self.refresh()
