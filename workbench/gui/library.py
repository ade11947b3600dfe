"""The lists of bots and of runs."""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from simcore import folders, library
from simcore.errors import RingsideError
from simcore.replay import runs
from simcore.replay.opening import open_replay
from workbench.gui.drawing import write
from workbench.gui.file_commands import FileCommands
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.built_in import built_in_players
from workbench.gui.state.documents import Document, label_of
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Hint, tip

MOST_UNNAMED_LISTED = 100
HEADING_HEIGHT, RUN_HEIGHT = 22, 54


class _List(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(QSize(12, 12))
        self.setFont(text_font(SMALL_SIZE + 1))

    def refill(self, items: list[QListWidgetItem], current: int | None) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        for item in items:
            self.addItem(item)
        self.setCurrentRow(-1 if current is None else current)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)


class BotList(_List):
    """A click opens a bot and puts it in the match."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self._rows: list[Path | Document | str] = []
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        for signal in (workspace.files_changed, workspace.matchup_changed, workspace.documents.tabs_changed):
            signal.connect(self._refresh)
        look.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        saved, current = library.bots_in(folders.bots()), workspace.documents.current
        others = [each for each in workspace.documents.tabs if not each.borrowed and each.path not in saved]
        mine: list[Path | Document | str] = [*saved, *others]
        planners = built_in_players(workspace.matchup.game)
        self._rows = [
            "MINE",
            *(mine or [""]),
            "BUNDLED",
            *library.bundled_bots(workspace.matchup.game).values(),
            *["BUILT IN" if workspace.matchup.game.players else "PLANNERS"] * bool(planners),
            *planners,
        ]
        place = next((place for place, row in enumerate(self._rows) if _stands_for(row, current)), None)
        self.refill([self._item(row) for row in self._rows], place)

    def _item(self, row: Path | Document | str) -> QListWidgetItem:
        theme = self._look.theme
        if isinstance(row, str):
            item = QListWidgetItem(f" {row or 'Edit a bot, or press +'}")
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setForeground(theme["faint"])
            item.setSizeHint(QSize(0, HEADING_HEIGHT))
            item.setFont(text_font(SMALL_SIZE - 1, bold=True) if row else text_font(SMALL_SIZE + 1))
            return item
        matchup = self._workspace.matchup
        sides = next((matchup.sides_of(bot) for bot in matchup.bots if _stands_for(row, bot)), [])
        item = QListWidgetItem(theme.dot(*sides), label_of(row) if isinstance(row, Path) else row.label)
        item.setToolTip(tip(row.name if isinstance(row, Path) else row.whereabouts))
        return item

    def _open(self, index: QModelIndex) -> None:
        row = self._rows[index.row()]
        if isinstance(row, Path):
            self._workspace.open(row)
        elif isinstance(row, Document):
            self._workspace.bring_in(row)


def _stands_for(row: Path | Document | str, document: Document | None) -> bool:
    return document is not None and row in (document, document.path)


class Summary(NamedTuple):
    title: str
    result: str
    details: str
    whole: bool
    file: str = ""


class SummaryList(_List):
    """Matches, in three lines each. `commands` are offered for the one that is right-clicked."""

    def __init__(
        self, workspace: Workspace, look: Look, commands: Mapping[str, Callable[[Any], object]]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self.entries: list[tuple[Any, Summary]] = []
        self._pointed_at: Any = None
        self.menu = QMenu(self)
        for title, command in commands.items():
            self.menu.addAction(title).triggered.connect(partial(self._act, command))
        self.setItemDelegate(_SummaryDelegate(self, look))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)

    def list_entries(self, entries: list[tuple[Any, Summary]], current: object) -> None:
        self.entries, items = entries, [QListWidgetItem() for _ in entries]
        for item, (_, summary) in zip(items, entries, strict=True):
            item.setToolTip(
                tip("\n".join((summary.title, summary.result, summary.details, summary.file)).strip())
            )
        self.refill(items, next((place for place, (each, _) in enumerate(entries) if each == current), None))

    def _offer_menu(self, place: QPoint) -> None:
        if (index := self.indexAt(place)).isValid():
            self._pointed_at = self.entries[index.row()][0]
            self.menu.popup(self.viewport().mapToGlobal(place))

    def _act(self, command: Callable[[Any], object], checked: bool = False) -> None:
        with self._workspace.reporting():
            command(self._pointed_at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:  # The mark stays on the match that is on show.
            super().mousePressEvent(event)


class RunList(SummaryList):
    """A click opens a run."""

    def __init__(self, workspace: Workspace, look: Look, files: FileCommands) -> None:
        commands = {
            "Name this run, to keep it…": files.name_run,
            "Delete this run…": files.delete_run,
            "Lay it over the match on show": workspace.overlay,
        }
        super().__init__(workspace, look, commands)
        self.summaries: dict[runs.Run, Summary] = {}
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        Hint(self, "Press Run to keep a match here.")
        workspace.files_changed.connect(self._reread)
        workspace.stage.replay_changed.connect(self._fill)
        self._reread()

    def _reread(self) -> None:
        known = self.summaries

        def work(task: Task) -> dict[runs.Run, Summary]:
            found = runs.list_runs()
            listed = [run for place, run in enumerate(found) if place < MOST_UNNAMED_LISTED or run.named]
            return {run: known.get(run) or _summarise(run, task) for run in listed}

        def done(summaries: dict[runs.Run, Summary]) -> None:
            self.summaries = summaries
            self._fill()

        self._workspace.runner.submit(Task("list runs", work, done, self._workspace.complain))

    def _fill(self) -> None:
        replay = self._workspace.stage.replay
        self.list_entries([(run.path, each) for run, each in self.summaries.items()], replay and replay.path)

    def _open(self, index: QModelIndex) -> None:
        self._workspace.open(self.entries[index.row()][0])


def _summarise(run: runs.Run, task: Task) -> Summary:
    task.check()
    when = datetime.fromtimestamp(run.modified)
    time = f"{when:%H:%M}" if when.date() == date.today() else f"{when:%d %b %Y}"
    try:
        with open_replay(run.path) as replay:
            title = run.path.stem if run.named else replay.title
            return Summary(
                title, replay.verdict, f"{time} · seed {replay.header.seed}", replay.finished, run.path.name
            )
    except RingsideError:
        return Summary(run.path.stem, "Cannot be read", time, False, run.path.name)


class _SummaryDelegate(QStyledItemDelegate):
    def __init__(self, view: SummaryList, look: Look) -> None:
        super().__init__(view)
        self._view, self._look = view, look

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(UNIT, RUN_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        summary, theme = self._view.entries[index.row()][1], self._look.theme
        line = QRectF(option.rect.left() + UNIT, option.rect.top() + 4, option.rect.width() - 12, 16)
        small = text_font(SMALL_SIZE)
        write(painter, line, summary.title, theme["text"], text_font(SMALL_SIZE + 1))
        write(
            painter,
            line.translated(0, 16),
            summary.result,
            theme["muted" if summary.whole else "error"],
            small,
        )
        write(painter, line.translated(0, 30), summary.details, theme["faint"], small)
