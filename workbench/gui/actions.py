"""Every action, in one table. It feeds the menus, the buttons, the keys and the list of keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtGui import QAction, QKeySequence

from simcore import registry
from simcore.game import Game
from workbench.gui.look import THEMES
from workbench.gui.widgets import tip

if TYPE_CHECKING:
    from workbench.gui.window import Window

Test: TypeAlias = "Callable[[Window], object]"


@dataclass(frozen=True)
class Action:
    id: str
    title: str
    run: "Callable[[Window], object]"
    keys: tuple[str, ...] = ()
    icon: str = ""
    enabled: "Test | None" = None
    checked: "Test | None" = None


def _has_replay(w: "Window") -> bool:
    return w.workspace.stage.replay is not None


def _has_tab(w: "Window") -> bool:
    return w.workspace.documents.current is not None


def _with_tab(id: str, title: str, run: "Callable[[Window], object]", *keys: str) -> Action:
    return Action(id, title, run, keys, enabled=_has_tab)


def _with_replay(
    id: str,
    title: str,
    run: "Callable[[Window], object]",
    *keys: str,
    icon: str = "",
    checked: "Test | None" = None,
) -> Action:
    return Action(id, title, run, keys, icon, _has_replay, checked)


def _run(w: "Window") -> None:
    w.matchup_bar.take_seed()  # It may still be being typed.
    w.workspace.run()


def _theme(name: str) -> Action:
    title = "Follow the system's theme" if name == THEMES[0] else f"{name.title()} theme"
    return Action(name, title, lambda w: w.look.choose(name), checked=lambda w: w.look.choice == name)


def _game(game: Game) -> Action:
    return Action(
        f"game {game.name}",
        f"{game.title} game",
        lambda w: w.workspace.switch_game(game),
        checked=lambda w: w.workspace.matchup.game is game,
    )


SEPARATOR = None
MENUS: dict[str, tuple[Action | None, ...]] = {
    "&File": (
        Action("new", "New bot", lambda w: w.workspace.new_bot(), ("Ctrl+N",), "plus"),
        Action("open", "Open a bot or replay…", lambda w: w.files.open(), ("Ctrl+O",), "folder-open-outline"),
        _with_tab("save", "Save", lambda w: w.files.save(), "Ctrl+S"),
        _with_tab("save_as", "Save as…", lambda w: w.files.save_as(), "Ctrl+Shift+S"),
        _with_tab("close", "Close tab", lambda w: w.files.close(), "Ctrl+W"),
        SEPARATOR,
        _with_replay("save_replay", "Save replay as…", lambda w: w.files.save_replay()),
        _with_replay("export_picture", "Export frame as PNG or SVG…", lambda w: w.files.export_picture()),
        _with_replay("export_csv", "Export plots as CSV…", lambda w: w.files.export_csv()),
        SEPARATOR,
        Action(
            "name_run",
            "Name this run, to keep it…",
            lambda w: w.files.name_run(w.files.run),
            enabled=lambda w: w.files.run,
        ),
        Action(
            "delete_run",
            "Delete this run…",
            lambda w: w.files.delete_run(w.files.run),
            enabled=lambda w: w.files.run,
        ),
        SEPARATOR,
        Action("quit", "Quit", lambda w: w.close(), ("Ctrl+Q",)),
    ),
    "&Edit": (
        _with_tab("undo", "Undo", lambda w: w.editor.code.undo(), "Ctrl+Z"),
        _with_tab("redo", "Redo", lambda w: w.editor.code.redo(), "Ctrl+Shift+Z", "Ctrl+Y"),
        SEPARATOR,
        _with_tab("cut", "Cut", lambda w: w.editor.code.cut(), "Ctrl+X"),
        _with_tab("copy", "Copy", lambda w: w.editor.code.copy(), "Ctrl+C"),
        _with_tab("paste", "Paste", lambda w: w.editor.code.paste(), "Ctrl+V"),
        SEPARATOR,
        _with_tab("comment", "Toggle comment", lambda w: w.editor.code.toggle_comment(), "Ctrl+/"),
        _with_tab("line_up", "Move line up", lambda w: w.editor.code.move_lines(-1), "Alt+Up"),
        _with_tab("line_down", "Move line down", lambda w: w.editor.code.move_lines(1), "Alt+Down"),
        _with_tab("next_problem", "Go to next problem", lambda w: w.editor.code.go_to_next_problem(), "F8"),
    ),
    "&Match": (
        Action("run", "Run", _run, ("F5", "Ctrl+Return"), "play"),
        Action("draw_seed", "Another seed", lambda w: w.workspace.draw_seed(), ("Ctrl+D",), "dice-5-outline"),
        Action("swap", "Swap sides", lambda w: w.workspace.swap_sides(), icon="swap-horizontal"),
        Action(
            "add_bot",
            "Add a bot",
            lambda w: w.workspace.add_bot(),
            ("Ctrl+B",),
            "plus",
            lambda w: w.workspace.matchup.can_grow,
        ),
        SEPARATOR,
        *map(_game, registry.games().values()),
        SEPARATOR,
        Action(
            "cancel",
            "Cancel",
            lambda w: w.jobs.cancel_labelled(),
            ("Ctrl+.",),
            "close",
            lambda w: w.jobs.labelled,
        ),
    ),
    "&Playback": (
        _with_replay("play", "Play or pause", lambda w: w.playhead.toggle(), "Space", "F6", icon="play"),
        _with_replay("reverse", "Play backwards", lambda w: w.playhead.toggle(backwards=True), "Shift+Space"),
        _with_replay("faster", "Faster", lambda w: w.playhead.change_speed(1), "]"),
        _with_replay("slower", "Slower", lambda w: w.playhead.change_speed(-1), "["),
        SEPARATOR,
        _with_replay("back", "Step back", lambda w: w.playhead.step(-1), "Left", icon="chevron-left"),
        _with_replay("forward", "Step forward", lambda w: w.playhead.step(1), "Right", icon="chevron-right"),
        _with_replay("previous", "Previous event", lambda w: w.workspace.stage.jump(-1), "Shift+Left"),
        _with_replay("next", "Next event", lambda w: w.workspace.stage.jump(1), "Shift+Right"),
        _with_replay("start", "Go to start", lambda w: w.playhead.stop_at(0), "Home", icon="skip-previous"),
        _with_replay(
            "end", "Go to end", lambda w: w.playhead.stop_at(w.playhead.last), "End", icon="skip-next"
        ),
        SEPARATOR,
        _with_replay(
            "loop",
            "Loop",
            lambda w: w.playhead.toggle_loop(),
            "L",
            icon="repeat",
            checked=lambda w: w.playhead.loop,
        ),
        _with_replay("loop_from", "Loop from here", lambda w: w.playhead.loop_from_here(), "I"),
        _with_replay("loop_to", "Loop to here", lambda w: w.playhead.loop_to_here(), "O"),
        _with_replay("bookmark", "Toggle bookmark", lambda w: w.playhead.toggle_bookmark(), "B"),
    ),
    "&View": (
        _with_replay(
            "follow",
            "Follow the selected unit",
            lambda w: w.arena.toggle_follow(),
            "F",
            icon="crosshairs-gps",
            checked=lambda w: w.arena.camera.following,
        ),
        _with_replay(
            "fit", "Show the whole arena", lambda w: w.arena.fit(), "0", icon="fit-to-screen-outline"
        ),
        _with_replay("next_unit", "Select the next unit", lambda w: w.workspace.stage.select_next(), "U"),
        SEPARATOR,
        _with_replay(
            "time_in", "Zoom the timeline in", lambda w: w.playhead.zoom(2, w.playhead.position), "=", "+"
        ),
        _with_replay(
            "time_out", "Zoom the timeline out", lambda w: w.playhead.zoom(0.5, w.playhead.position), "-"
        ),
        Action("larger", "Larger text", lambda w: w.editor.zoom(1), ("Ctrl+=", "Ctrl++")),
        Action("smaller", "Smaller text", lambda w: w.editor.zoom(-1), ("Ctrl+-",)),
        SEPARATOR,
        *map(_theme, THEMES),
        SEPARATOR,
        Action("reset_layout", "Reset layout", lambda w: w.reset_layout()),
    ),
    "&Help": (
        Action("keys", "Keys and mouse", lambda w: w.show_keys(), ("Ctrl+K",)),
        Action("about", "About Ringside", lambda w: w.show_about()),
    ),
}


def all_actions() -> Iterator[Action]:
    return (action for menu in MENUS.values() for action in menu if action)


class Actions(dict[str, QAction]):
    """The table, alive in one window."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        for action in all_actions():
            made = self[action.id] = QAction(action.title, window)
            made.setShortcuts([QKeySequence(keys) for keys in action.keys])
            made.setCheckable(action.checked is not None)
            made.setIconVisibleInMenu(False)
            keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(tip(action.title.rstrip("…") + (f"  ({keys})" if keys else "")))
            made.triggered.connect(partial(self._trigger, action))
            window.addAction(made)
        self.menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        for title, menu in self.menus.items():
            for entry in MENUS[title]:
                if entry:
                    menu.addAction(self[entry.id])
                else:
                    menu.addSeparator()

    def refresh(self) -> None:
        for action in all_actions():
            if action.enabled:
                self[action.id].setEnabled(bool(action.enabled(self._window)))
            if action.checked:
                self[action.id].setChecked(bool(action.checked(self._window)))

    def restyle(self) -> None:
        for action in all_actions():
            if action.icon:
                colour = "on_accent" if action.id == "run" else "muted"
                self[action.id].setIcon(self._window.look.theme.icon(action.icon, colour))

    def _trigger(self, action: Action, checked: bool = False) -> None:
        with self._window.workspace.reporting():
            action.run(self._window)
        self.refresh()
