"""One-key fixes."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from simcore.lang.diagnostics import Diagnostic, Fix, Severity
from simcore.lang.fixes import fixed
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import without_mnemonics

if TYPE_CHECKING:
    from workbench.gui.editor.code import CodeEdit


class Fixer:
    def __init__(self, code: "CodeEdit", workspace: Workspace) -> None:
        self._code, self._workspace = code, workspace
        self._asked_at: str | None = None
        """The text for which a fix was asked before it had been checked."""

    def fix_nearest(self) -> None:
        """The cursor's line first, then errors. A fix elsewhere is shown, and made at the next press."""
        code = self._code
        if not code.is_checked:
            self._asked_at = code.text
            return
        line, column = code.place_of(code.textCursor())

        def distance(problem: Diagnostic) -> tuple[int, ...]:
            across = max(problem.span.start - column, column - problem.span.end, 0)
            can_wait = problem.line != line and problem.severity is not Severity.ERROR
            return can_wait, abs(problem.line - line), across

        nearest = min((each for each in code.problems if each.fixes), key=distance, default=None)
        if nearest is None:
            self._workspace.noticed.emit("There is nothing here that has a ready fix.", Tone.NEWS)
        elif nearest.line == line:
            self.fix(nearest)
        else:
            code.go_to(nearest)
            self._workspace.noticed.emit(f"Once more to fix it: {nearest.fixes[0].title}", Tone.NEWS)

    def catch_up(self) -> None:
        """The text has been checked."""
        asked_at, self._asked_at = self._asked_at, None
        if asked_at == self._code.text:
            self.fix_nearest()

    def fix(self, problem: Diagnostic) -> None:
        code, checked = self._code, self._code.text
        if not code.is_checked:  # Its place may have moved.
            return

        def make(fix: Fix) -> None:
            if code.text == checked:
                code.become(fixed(checked, problem.line, fix))

        code.setFocus()
        if code.place_of(code.textCursor())[0] != problem.line:
            code.go_to(problem)
        cursor = code.textCursor()
        cursor.clearSelection()
        code.setTextCursor(cursor)
        if len(problem.fixes) == 1:
            make(problem.fixes[0])
            return
        menu = QMenu(code)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for fix in problem.fixes:
            menu.addAction(without_mnemonics(fix.title), partial(make, fix))
        menu.popup(code.viewport().mapToGlobal(code.cursorRect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])
