"""The Match, Playback and View menus."""

from typing import TYPE_CHECKING

from simcore import registry
from simcore.game import Game
from workbench.gui.actions.action import SEPARATOR, Action, Menu, with_replay
from workbench.gui.game_dock import open_window, panels_of
from workbench.gui.look import THEMES

if TYPE_CHECKING:
    from workbench.gui.window import Window


STRIDES = {
    name: place
    for game in registry.games().values()
    for place, name in enumerate(game.turn_taking.strides if game.turn_taking else ())
}
"""The longer steps of every game, each with its place among its game's."""
_STRIDE_KEYS = ({-1: "Ctrl+Left", 1: "Ctrl+Right"}, {-1: "PgUp", 1: "PgDown"})


def stride_id(name: str, direction: int) -> str:
    return f"{'next' if direction > 0 else 'previous'} {name}"


def _stride(name: str, direction: int) -> Action:
    return Action(
        stride_id(name, direction),
        stride_id(name, direction).capitalize(),
        lambda w: w.workspace.stage.stride(name, direction),
        (_STRIDE_KEYS[STRIDES[name]][direction],),
        f"chevron-double-{'right' if direction > 0 else 'left'}",
        lambda w: (turns := w.workspace.stage.turns) and name in turns.starts and not w.pages.is_on_lab,
    )


def _window(title: str, name: str) -> Action:
    return Action(title.lower(), f"{title}…", lambda w: open_window(name, w, w.workspace.stage, w.look))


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


MATCH: Menu = (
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
)

PLAYBACK: Menu = (
    with_replay("play", "Play or pause", lambda w: w.playhead.toggle(), "Space", "F6", icon="play"),
    with_replay("reverse", "Play backwards", lambda w: w.playhead.toggle(backwards=True), "Shift+Space"),
    with_replay("faster", "Faster", lambda w: w.playhead.change_speed(1), "]"),
    with_replay("slower", "Slower", lambda w: w.playhead.change_speed(-1), "["),
    SEPARATOR,
    with_replay("back", "Step back", lambda w: w.playhead.step(-1), "Left", icon="chevron-left"),
    with_replay("forward", "Step forward", lambda w: w.playhead.step(1), "Right", icon="chevron-right"),
    *(_stride(name, direction) for name in STRIDES for direction in (-1, 1)),
    with_replay("previous", "Previous event", lambda w: w.workspace.stage.jump(-1), "Shift+Left"),
    with_replay("next", "Next event", lambda w: w.workspace.stage.jump(1), "Shift+Right"),
    with_replay("start", "Go to start", lambda w: w.playhead.stop_at(0), "Home", icon="skip-previous"),
    with_replay("end", "Go to end", lambda w: w.playhead.stop_at(w.playhead.last), "End", icon="skip-next"),
    SEPARATOR,
    with_replay(
        "loop",
        "Loop",
        lambda w: w.playhead.toggle_loop(),
        "L",
        icon="repeat",
        checked=lambda w: w.playhead.loop,
    ),
    with_replay("loop_from", "Loop from here", lambda w: w.playhead.loop_from_here(), "I"),
    with_replay("loop_to", "Loop to here", lambda w: w.playhead.loop_to_here(), "O"),
    with_replay("bookmark", "Toggle bookmark", lambda w: w.playhead.toggle_bookmark(), "B"),
)

VIEW: Menu = (
    with_replay(
        "follow",
        "Follow the selected unit",
        lambda w: w.arena.toggle_follow(),
        "F",
        icon="crosshairs-gps",
        checked=lambda w: w.arena.camera.following and not w.arena.camera.of_action,
    ),
    Action(
        "follow_action",
        "Follow the action",
        lambda w: w.arena.toggle_follow(of_action=True),
        ("Shift+F",),
        enabled=lambda w: w.workspace.stage.turns and not w.pages.is_on_lab,
        checked=lambda w: w.arena.camera.following and w.arena.camera.of_action,
    ),
    with_replay("fit", "Show the whole arena", lambda w: w.arena.fit(), "0", icon="fit-to-screen-outline"),
    with_replay("next_unit", "Select the next unit", lambda w: w.workspace.stage.select_next(), "U"),
    with_replay(
        "harm",
        "Who hurt whom",
        lambda w: w.events_dock.toggle_table(),
        "H",
        checked=lambda w: w.events_dock.shows_table,
    ),
    with_replay("summary", "Summary of the match", lambda w: w.summary.toggle(), "S"),
    *(_window(*each) for game in registry.games().values() for each in panels_of(game).windows.items()),
    SEPARATOR,
    with_replay(
        "time_in", "Zoom the timeline in", lambda w: w.playhead.zoom(2, w.playhead.position), "=", "+"
    ),
    with_replay(
        "time_out", "Zoom the timeline out", lambda w: w.playhead.zoom(0.5, w.playhead.position), "-"
    ),
    Action("larger", "Larger text", lambda w: w.editor.zoom(1), ("Ctrl+=", "Ctrl++")),
    Action("smaller", "Smaller text", lambda w: w.editor.zoom(-1), ("Ctrl+-",)),
    SEPARATOR,
    *map(_theme, THEMES),
    SEPARATOR,
    Action("next_panel", "Next panel", lambda w: w.keyboard.to_panel(1), ("Ctrl+Tab", "F12")),
    Action(
        "last_panel", "Previous panel", lambda w: w.keyboard.to_panel(-1), ("Ctrl+Shift+Tab", "Shift+F12")
    ),
    Action("reset_layout", "Reset layout", lambda w: w.reset_layout()),
)
