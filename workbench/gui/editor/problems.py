"""The problems of the bot in the editor."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from simcore.lang.diagnostics import Diagnostic, Severity
from workbench.gui.look import SMALL_SIZE, Look, text_font

MOST_PROBLEMS = 200
TALLEST, EDGES = 96, 6
SEVERITY_COLOURS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "muted"}
_ICONS = {Severity.ERROR: "close-circle", Severity.WARNING: "alert", Severity.HINT: "information-outline"}


def foremost(problems: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Those that are shown, errors first."""
    return sorted(problems, key=lambda problem: list(Severity).index(problem.severity))[:MOST_PROBLEMS]


class ProblemList(QListWidget):
    """It always has a row, so that the one error of a half-typed line does not shift the text."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.listed: list[Diagnostic] = []
        self.setObjectName("problems")
        self.setFont(text_font(SMALL_SIZE + 1))
        self.setIconSize(QSize(14, 14))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_problems(self, problems: Sequence[Diagnostic]) -> None:
        theme, self.listed = self._look.theme, foremost(problems)
        self.clear()
        for problem in self.listed:
            icon = theme.icon(_ICONS[problem.severity], SEVERITY_COLOURS[problem.severity])
            self.addItem(QListWidgetItem(icon, f"Line {problem.line}: {problem.message}"))
        if not problems:
            self._remark("check", "good", "No problems")
        elif more := len(problems) - len(self.listed):
            self._remark("dots-horizontal", "muted", f"and {more:,} more")
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _remark(self, icon: str, colour: str, text: str) -> None:
        item = QListWidgetItem(self._look.theme.icon(icon, colour), text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setForeground(self._look.theme["muted"])
        self.addItem(item)

    def _fit(self) -> None:
        self.doItemsLayout()
        needed = sum(self.visualItemRect(self.item(row)).height() for row in range(self.count()))
        self.setFixedHeight(min(needed + EDGES, TALLEST))
