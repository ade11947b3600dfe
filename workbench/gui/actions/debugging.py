"""The Debug and What if menus."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from simcore import folders
from workbench.gui.actions.action import SEPARATOR, Action, Menu, Test, with_replay

if TYPE_CHECKING:
    from workbench.gui.window import Window


def _has_lines(w: "Window") -> bool:
    replay = w.workspace.stage.replay
    return replay is not None and replay.header.origin is None


def _is_explained(w: "Window") -> bool:
    return _has_lines(w) and w.workspace.debugger.trouble is None


def _toggle_breakpoint(w: "Window") -> None:
    code = w.editor.code
    w.workspace.debugger.toggle_breakpoint(code.bot, code.textCursor().blockNumber() + 1)


def _seek_hit(w: "Window", direction: int) -> None:
    debugger = w.workspace.debugger
    if not debugger.seek_hit(direction):
        where = (
            ("after" if direction > 0 else "before") + " this frame"
            if len(debugger.hits)
            else "in this match"
        )
        w.workspace.tell(f"No breakpoint is hit {where}")


def _begin_watch(w: "Window") -> None:
    selected = w.editor.code.textCursor().selectedText() if w.workspace.documents.current else ""
    w.docks["Watches"].show()
    w.watches.field.begin(" ".join(selected.split()))


def _overlay(w: "Window") -> None:
    start = folders.runs() if folders.runs().is_dir() else Path.cwd()
    if path := QFileDialog.getOpenFileName(w, "Overlay a replay", str(start))[0]:
        w.workspace.overlay(Path(path))


def _on_branch(w: "Window") -> object:
    return w.workspace.branches.current


def _keep_branch(w: "Window") -> None:
    if branch := w.workspace.branches.current:
        w.workspace.branches.keep(branch)


def _what_if(
    id: str, title: str, run: "Callable[[Window], object]", key: str, checked: "Test | None" = None
) -> Action:
    return Action(id, title, run, (key,), enabled=lambda w: w.workspace.branches.possible, checked=checked)


def _hit(id: str, title: str, direction: int, key: str, icon: str) -> Action:
    return Action(
        id,
        title,
        lambda w: _seek_hit(w, direction),
        (key,),
        icon,
        lambda w: _has_lines(w) and w.workspace.debugger.has_breakpoints,
    )


DEBUG: Menu = (
    Action(
        "fired",
        "Go to the line that fired",
        lambda w: w.workspace.debugger.reveal_fired(),
        ("F2",),
        enabled=_is_explained,
    ),
    Action(
        "tall_why",
        "Make Why tall",
        lambda w: w.why_dock.toggle_height(),
        ("Y",),
        "arrow-expand-vertical",
        checked=lambda w: w.why_dock.is_tall,
    ),
    SEPARATOR,
    Action(
        "breakpoint",
        "Toggle breakpoint",
        _toggle_breakpoint,
        ("F9",),
        enabled=lambda w: w.workspace.documents.current,
    ),
    _hit("next_hit", "Next hit of a breakpoint", 1, "F7", "chevron-double-right"),
    _hit("previous_hit", "Previous hit of a breakpoint", -1, "Shift+F7", "chevron-double-left"),
    Action(
        "clear_breakpoints",
        "Remove all breakpoints",
        lambda w: w.workspace.debugger.clear_breakpoints(),
        ("Shift+F9",),
        enabled=lambda w: w.workspace.debugger.has_breakpoints,
    ),
    SEPARATOR,
    Action("watch", "Watch an expression…", _begin_watch, ("Ctrl+Shift+W",), enabled=_is_explained),
)

WHAT_IF: Menu = (
    _what_if(
        "branch_bot", "Go on with the edited bot", lambda w: w.workspace.branches.with_edited_bot(), "Ctrl+E"
    ),
    _what_if(
        "branch_seed",
        "Go on with another seed",
        lambda w: w.workspace.branches.with_another_seed(),
        "Ctrl+Shift+D",
    ),
    _what_if("situation", "Edit the situation…", lambda w: w.situation.open_beside(w.arena), "Ctrl+Shift+E"),
    _what_if("by_hand", "Play by hand", lambda w: w.hand.toggle(), "Ctrl+G", lambda w: w.hand.active),
    SEPARATOR,
    Action(
        "leave_branch",
        "Back to the match",
        lambda w: w.workspace.return_to_match(),
        ("Ctrl+T",),
        "arrow-u-left-top",
        _on_branch,
    ),
    Action(
        "keep_branch",
        "Save this branch in Runs",
        _keep_branch,
        icon="content-save-outline",
        enabled=_on_branch,
    ),
    SEPARATOR,
    Action(
        "difference",
        "Go to the first difference",
        lambda w: w.workspace.stage.go_to_difference(),
        ("D", "F4"),
        "not-equal-variant",
        lambda w: w.workspace.stage.difference is not None,
    ),
    with_replay("overlay", "Overlay a replay…", _overlay),
    Action(
        "no_ghost",
        "Remove the overlay",
        lambda w: w.workspace.stage.overlay(None),
        enabled=lambda w: w.workspace.stage.ghost,
    ),
)
