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
    with_tab("find", "Find…", lambda w: w.editor.finder.begin(), "Ctrl+F"),
    with_tab("replace", "Replace…", lambda w: w.editor.finder.begin(replacing=True), "Ctrl+H"),
    with_tab("find_next", "Find next", lambda w: w.editor.finder.step(1), "F3"),
    with_tab("find_previous", "Find previous", lambda w: w.editor.finder.step(-1), "Shift+F3"),
    SEPARATOR,
    with_tab("complete", "Complete the word", lambda w: w.editor.code.completer.ask(), "Ctrl+Space"),
    with_tab("explain", "Explain the word", lambda w: w.editor.code.explain_at_cursor(), "Ctrl+I"),
    with_tab(
        "fix", "Fix the problem", lambda w: w.editor.code.fixer.fix_nearest(), "Alt+Return", "Alt+Enter"
    ),
    with_tab("next_problem", "Go to next problem", lambda w: w.editor.code.go_to_next_problem(), "F8"),
    SEPARATOR,
    with_tab("make_param", "Give the number a slider", lambda w: w.editor.make_slider(), "Ctrl+M"),
    with_tab("comment", "Toggle comment", lambda w: w.editor.code.toggle_comment(), "Ctrl+/"),
    with_tab("line_up", "Move line up", lambda w: w.editor.code.move_lines(-1), "Alt+Up"),
    with_tab("line_down", "Move line down", lambda w: w.editor.code.move_lines(1), "Alt+Down"),
)
