"""The problems of the bot in the editor."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from simcore.lang.diagnostics import Diagnostic, Severity
from workbench.gui.drawing import CENTRE, saved, slab, write
from workbench.gui.look import SMALL_SIZE, Look, text_font
from workbench.gui.widgets import tip

MOST_PROBLEMS = 200
TALLEST, EDGES = 96, 6
FIX_WIDTH, FIX_HEIGHT = 40, 17
_HAS_FIX = Qt.ItemDataRole.UserRole
SEVERITY_COLOURS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "muted"}
_ICONS = {Severity.ERROR: "close-circle", Severity.WARNING: "alert", Severity.HINT: "information-outline"}


def foremost(problems: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Those that are shown, errors first."""
    return sorted(problems, key=lambda problem: list(Severity).index(problem.severity))[:MOST_PROBLEMS]


def fix_button(row: QRect) -> QRect:
    return QRect(row.right() - FIX_WIDTH + 4, row.top() + 2, FIX_WIDTH - 6, FIX_HEIGHT)


class _Row(QStyledItemDelegate):
    """With a button at the end of a problem that has a fix."""

    def __init__(self, view: QListWidget, look: Look) -> None:
        super().__init__(view)
        self._view, self._look = view, look
        self._heights: dict[tuple[int, str], int] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Remembered, as most rows of a long list are the same from one key to the next."""
        width = self._view.viewport().width() - FIX_WIDTH
        key = width, index.data()
        if key not in self._heights:
            if len(self._heights) > 4 * MOST_PROBLEMS:
                self._heights.clear()
            narrower = QStyleOptionViewItem(option)
            narrower.rect = QRect(0, 0, width, TALLEST)
            self._heights[key] = super().sizeHint(narrower, index).height()
        return QSize(0, self._heights[key])

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        narrower, theme = QStyleOptionViewItem(option), self._look.theme
        narrower.rect = option.rect.adjusted(0, 0, -FIX_WIDTH, 0)
        super().paint(painter, narrower, index)
        if index.data(_HAS_FIX):
            with saved(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                box = QRectF(fix_button(option.rect))
                slab(painter, box, theme["selection"], 4)
                write(painter, box, "Fix", theme["text"], text_font(SMALL_SIZE, bold=True), CENTRE)


class ProblemList(QListWidget):
    """It always has a row, and keeps its height during typing, so that the text does not shift."""

    chosen = Signal(object)
    fix_asked = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.listed: list[Diagnostic] = []
        self._shown: object = None
        self._fitted_width = 0
        self.setObjectName("problems")
        self.setItemDelegate(_Row(self, look))
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFont(text_font(SMALL_SIZE + 1))
        self.setIconSize(QSize(14, 14))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_problems(
        self, problems: Sequence[Diagnostic], unfinished: Sequence[Diagnostic], *, keep_height: bool
    ) -> None:
        if (shown := (problems, unfinished, self._look.theme)) != self._shown:
            self._shown = shown
            self._fill(problems, unfinished)
        if not keep_height:
            self._fit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at = event.position().toPoint()
        index = self.indexAt(at)
        if event.button() == Qt.MouseButton.LeftButton and 0 <= index.row() < len(self.listed):
            problem = self.listed[index.row()]
            is_on_button = problem.fixes and fix_button(self.visualRect(index)).contains(at)
            (self.fix_asked if is_on_button else self.chosen).emit(problem)

    def _fill(self, problems: Sequence[Diagnostic], unfinished: Sequence[Diagnostic]) -> None:
        theme, self.listed = self._look.theme, foremost(problems)
        self.clear()
        icons = {each: theme.icon(_ICONS[each], SEVERITY_COLOURS[each]) for each in Severity}
        for problem in self.listed:
            item = QListWidgetItem(icons[problem.severity], f"Line {problem.line}: {problem.message}")
            if problem in unfinished:
                item.setIcon(theme.icon("pencil-outline", "faint"))
                item.setForeground(theme["muted"])
            if problem.fixes:
                item.setData(_HAS_FIX, True)
                item.setToolTip(tip(f"{' or '.join(fix.title for fix in problem.fixes)}  (Alt+Return)"))
            self.addItem(item)
        if not problems:
            self._remark("check", "good", "No problems")
        elif more := len(problems) - len(self.listed):
            self._remark("dots-horizontal", "muted", f"and {more:,} more")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._fitted_width:  # The event also comes when a scroll bar appears.
            self._fit()

    def _remark(self, icon: str, colour: str, text: str) -> None:
        item = QListWidgetItem(self._look.theme.icon(icon, colour), text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setForeground(self._look.theme["muted"])
        self.addItem(item)

    def _fit(self) -> None:
        self._fitted_width = self.width()
        self.doItemsLayout()
        needed = sum(self.visualItemRect(self.item(row)).height() for row in range(self.count()))
        self.setFixedHeight(min(needed + EDGES, TALLEST))
