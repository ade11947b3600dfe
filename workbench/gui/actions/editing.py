"""The Edit menu."""

from workbench.gui.actions.action import SEPARATOR, Menu, with_tab

EDIT: Menu = (
    with_tab("undo", "Undo", lambda w: w.editor.code.undo(), "Ctrl+Z"),
    with_tab("redo", "Redo", lambda w: w.editor.code.redo(), "Ctrl+Shift+Z", "Ctrl+Y"),
    SEPARATOR,
    with_tab("cut", "Cut", lambda w: w.editor.code.cut(), "Ctrl+X"),
    with_tab("copy", "Copy", lambda w: w.editor.code.copy(), "Ctrl+C"),
    with_tab("paste", "Paste", lambda w: w.editor.code.paste(), "Ctrl+V"),
    SEPARATOR,
    with_tab("comment", "Toggle comment", lambda w: w.editor.code.toggle_comment(), "Ctrl+/"),
    with_tab("line_up", "Move line up", lambda w: w.editor.code.move_lines(-1), "Alt+Up"),
    with_tab("line_down", "Move line down", lambda w: w.editor.code.move_lines(1), "Alt+Down"),
    with_tab("next_problem", "Go to next problem", lambda w: w.editor.code.go_to_next_problem(), "F8"),
)
