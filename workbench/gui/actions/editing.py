"""The Edit menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from workbench.gui.actions.action import SEPARATOR, Action, Menu

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPlainTextEdit

    from workbench.gui.window import Window


def has_text(w: "Window") -> bool:
    return w.pages.scenario is not None or w.workspace.documents.current is not None


def _shows_a_bot(w: "Window") -> bool:
    return w.pages.scenario is None and has_text(w)


def _in_a_bot(id: str, title: str, run: "Callable[[Window], object]", *keys: str) -> Action:
    return Action(id, title, run, keys, enabled=_shows_a_bot)


def _in_any_text(id: str, title: str, run: "Callable[[QPlainTextEdit], object]", *keys: str) -> Action:
    return Action(
        id,
        title,
        lambda w: run(w.pages.scenario.toml if w.pages.scenario else w.editor.code),
        keys,
        enabled=lambda w: w.pages.scenario.is_on_text if w.pages.scenario else has_text(w),
    )


def _step(id: str, *keys: str) -> Action:
    back = id == "undo"

    def run(w: "Window") -> None:
        if w.pages.scenario:
            w.workspace.scenarios.travel(w.pages.scenario.file, back=back)
        else:
            w.editor.code.undo() if back else w.editor.code.redo()

    def enabled(w: "Window") -> object:
        if (file := w.workspace.scenarios.current) and w.pages.scenario:
            return file.past if back else file.future
        return has_text(w)

    return Action(id, id.title(), run, keys, id, enabled)


EDIT: Menu = (
    _step("undo", "Ctrl+Z"),
    _step("redo", "Ctrl+Shift+Z", "Ctrl+Y"),
    SEPARATOR,
    _in_any_text("cut", "Cut", lambda text: text.cut(), "Ctrl+X"),
    _in_any_text("copy", "Copy", lambda text: text.copy(), "Ctrl+C"),
    _in_any_text("paste", "Paste", lambda text: text.paste(), "Ctrl+V"),
    SEPARATOR,
    _in_a_bot("find", "Find…", lambda w: w.editor.finder.begin(), "Ctrl+F"),
    _in_a_bot("replace", "Replace…", lambda w: w.editor.finder.begin(replacing=True), "Ctrl+H"),
    _in_a_bot("find_next", "Find next", lambda w: w.editor.finder.step(1), "F3"),
    _in_a_bot("find_previous", "Find previous", lambda w: w.editor.finder.step(-1), "Shift+F3"),
    SEPARATOR,
    _in_a_bot("complete", "Complete the word", lambda w: w.editor.code.completer.ask(), "Ctrl+Space"),
    _in_a_bot("explain", "Explain the word", lambda w: w.editor.code.explain_at_cursor(), "Ctrl+I"),
    _in_a_bot(
        "fix", "Fix the problem", lambda w: w.editor.code.fixer.fix_nearest(), "Alt+Return", "Alt+Enter"
    ),
    _in_a_bot("next_problem", "Go to next problem", lambda w: w.editor.code.go_to_next_problem(), "F8"),
    SEPARATOR,
    _in_a_bot("make_param", "Give the number a slider", lambda w: w.editor.make_slider(), "Ctrl+M"),
    _in_a_bot("comment", "Toggle comment", lambda w: w.editor.code.toggle_comment(), "Ctrl+/"),
    _in_a_bot("line_up", "Move line up", lambda w: w.editor.code.move_lines(-1), "Alt+Up"),
    _in_a_bot("line_down", "Move line down", lambda w: w.editor.code.move_lines(1), "Alt+Down"),
)
