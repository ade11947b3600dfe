"""The summary's dock: the paragraph, the statistics, the MVP and turning point, and the key moments."""

from html import escape

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QRect, QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDockWidget,
    QMainWindow,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTextBrowser,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from simcore.game import NOBODY
from simcore.replay.summary import Moment, Summary
from workbench.gui.drawing import CENTRE
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.recap import Recap
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import TITLE_HEIGHT, Dock, Hint, Panel, column, label, row, tip

MVP, TURNING_POINT = "mvp", "turning-point"
SHARES = (28, 19, 22, 31)
"""Of the dock, for its four parts."""
HEADINGS = ("Key statistics", "Highlights", "Key moments")
ROOMY_HEIGHT = 196
DOT_ROOM = 34
MOST_WRAPPED = 200
"""More moments than this get a line each, which needs no measuring."""
NARROWEST_ROW = 720
"""In a narrower dock, the parts are stacked."""
_PLACINGS = (QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide)
_FONT_SIZE = SMALL_SIZE + 1


class Passage(QTextBrowser):
    """A click does not give it the focus, so the playback keys go on working."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("summary")
        self.setFont(text_font(_FONT_SIZE))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setDocumentMargin(0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 3 * UNIT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class _Wrapping(QStyledItemDelegate):
    """A tree measures its rows as if they had no right edge."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        size, tree = super().sizeHint(option, index), self.parent()
        assert isinstance(tree, QTreeWidget)
        metrics, room = tree.fontMetrics(), QRect(0, 0, tree.columnWidth(index.column()) - DOT_ROOM, 0)
        wrapped = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data()).height()
        return size if tree.uniformRowHeights() else QSize(size.width(), wrapped + UNIT // 2)


class MomentList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setItemDelegateForColumn(1, _Wrapping(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setObjectName("summary")
        self.setFont(text_font(_FONT_SIZE))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        Hint(self, "Nobody landed a hit.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()  # Or its rows would keep the heights of their old wrapping.

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 3 * UNIT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class SummaryDock(Dock):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        body, header = Panel(), Panel(row(label("Summary", "heading"), margins=(UNIT, 0, 0, 0)))
        self.copy = QToolButton()
        self.copy.setText("Copy")
        self.copy.setObjectName("link")
        self.copy.setToolTip("Copy the summary as text")
        self.copy.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        super().__init__("Summary", body, self.copy, header=header)
        self._workspace, self._stage, self._look = workspace, workspace.stage, look
        self.recap = Recap(workspace.stage, workspace.runner)
        self.paragraph, self.figures, self.honours, self.moments = (
            Passage(),
            Passage(),
            Passage(),
            MomentList(),
        )
        self.empty = label(style="muted")
        self.empty.setAlignment(CENTRE)
        self.empty.setWordWrap(True)
        parts: tuple[QWidget, ...] = self.paragraph, self.figures, self.honours, self.moments
        self._line = row(*parts, margins=(UNIT, 0, 0, UNIT // 2), spacing=2 * UNIT)
        for place, share in enumerate(SHARES):
            self._line.setStretch(place, share)
        self._parts = Panel(self._line)
        self._headings = {
            part: label(name, "heading") for part, name in zip(parts[1:], HEADINGS, strict=True)
        }
        for part, heading in self._headings.items():
            heading.setParent(header)
            part.installEventFilter(self)
        self._heights: dict[QDockWidget, int] = {}
        """Those that the other docks had before it came."""
        body.setLayout(column(self.empty, self._parts))
        self.copy.clicked.connect(self._copy)
        self.honours.anchorClicked.connect(self._follow_link)
        self.moments.itemClicked.connect(self._seek_row)
        self.moments.itemActivated.connect(self._seek_row)
        self.visibilityChanged.connect(self.recap.want)
        for signal in (self.recap.changed, look.changed):
            signal.connect(self._refresh)
        workspace.stage.playhead.frame_changed.connect(self._mark_moment)
        self._refresh()

    def toggle(self) -> None:
        if self.isVisible() and not self.visibleRegion().isEmpty():
            self.close()
            return
        window, was_hidden = self.parentWidget(), self.isHidden()
        assert isinstance(window, QMainWindow)
        heights = {each: each.height() for each in window.findChildren(QDockWidget) if each.isVisible()}
        self.show()
        self.raise_()
        if was_hidden and not self.isFloating():
            self._heights = heights
            behind = (heights.get(each, 0) for each in window.tabifiedDockWidgets(self))
            self._resize({self: max((ROOMY_HEIGHT, *behind))})

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if self._heights and self.height() <= ROOMY_HEIGHT:  # Else the user has made it taller since.
            self.hide()
            self._resize(self._heights)
        self._heights = {}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Each heading stands over its part, in the title bar."""
        if event.type() in _PLACINGS and isinstance(watched, QWidget) and watched in self._headings:
            heading = self._headings[watched]
            heading.setGeometry(watched.x(), 0, heading.sizeHint().width(), TITLE_HEIGHT)
            heading.setVisible(watched.isVisible() and watched.y() == 0)
        return False

    def _resize(self, heights: dict[QDockWidget, int]) -> None:
        if isinstance(window := self.parentWidget(), QMainWindow) and (layout := window.layout()):
            layout.activate()
            docks = [each for each in heights if each.isVisible() and not each.isFloating()]
            window.resizeDocks(docks, [heights[each] for each in docks], Qt.Orientation.Vertical)

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        self._line.setDirection(ways.LeftToRight if self.width() >= NARROWEST_ROW else ways.TopToBottom)
        super().resizeEvent(event)

    def _refresh(self) -> None:
        summary, trouble = self.recap.summary, self.recap.trouble
        self.empty.setVisible(summary is None)
        self.empty.setText(
            trouble or ("Summing up…" if self._stage.replay else "Play a match to see its summary.")
        )
        self._parts.setVisible(summary is not None)
        self.copy.setEnabled(summary is not None)
        self.moments.clear()
        if summary is None:
            return
        self.paragraph.setHtml(f"<p>{escape(summary.paragraph)}</p>")
        lines = (
            f"<tr><td style='white-space:pre'>{self._tinted(name, 'muted')}   </td>"
            f"<td>{escape(value)}</td></tr>"
            for name, value in summary.figures.items()
        )
        self.figures.setHtml(f"<table cellspacing=0 cellpadding=0>{''.join(lines)}</table>")
        self.honours.setHtml(self._honours(summary))
        self.moments.setUniformRowHeights(len(summary.moments) > MOST_WRAPPED)
        self.moments.addTopLevelItems([self._row(summary, each) for each in summary.moments])
        self.moments.resizeColumnToContents(0)
        self._mark_moment()

    def _honours(self, summary: Summary) -> str:
        mvp, point = summary.mvp, summary.turning_point
        best = self._card(MVP, mvp.name, mvp.reason) if mvp else self._tinted("Nobody stood out.", "muted")
        turned = self._tinted("There was none.", "muted")
        if point:
            turned = self._card(TURNING_POINT, summary.when(point), f"{point.description} {point.impact}")
        first, second = (self._tinted(each, "muted") for each in ("MVP", "Turning point"))
        return (
            f"<p style='margin:0'><b>{first}</b>&nbsp; {best}</p>"
            f"<p style='margin:{UNIT}px 0 0 0'><b>{second}</b>&nbsp; {turned}</p>"
        )

    def _card(self, link: str, title: str, words: str) -> str:
        """All of it is the link."""
        inside = f"<b>{self._tinted(title, 'accent')}</b><br>{self._tinted(words, 'text')}"
        return f"<a href='{link}' style='text-decoration:none'>{inside}</a>"

    def _tinted(self, text: str, colour: str) -> str:
        return f"<span style='color:{self._look.theme[colour].name()}'>{escape(text)}</span>"

    def _row(self, summary: Summary, moment: Moment) -> QTreeWidgetItem:
        assert self._stage.replay is not None
        theme, item = self._look.theme, QTreeWidgetItem([summary.when(moment), moment.description])
        item.setForeground(0, theme["muted"])
        item.setToolTip(1, tip(moment.description))
        if moment.unit != NOBODY:
            item.setIcon(1, theme.dot(self._stage.replay.roster[moment.unit].side))
        return item

    def _mark_moment(self) -> None:
        """The latest that the playhead has reached. A clicked one stays marked while it is as late as any."""
        summary, now = self.recap.summary, self._stage.playhead.frame
        if summary is None or not self.isVisible():
            return
        frames, marked = [each.frame for each in summary.moments], self.moments.currentIndex().row()
        latest = max((frame for frame in frames if frame <= now), default=None)
        if latest is None:
            self.moments.setCurrentIndex(self.moments.rootIndex())
        elif marked < 0 or frames[marked] != latest:
            self.moments.setCurrentIndex(self.moments.model().index(frames.index(latest), 0))

    def _seek_row(self, item: QTreeWidgetItem) -> None:
        assert self.recap.summary is not None
        self._stage.playhead.stop_at(self.recap.summary.moments[self.moments.indexOfTopLevelItem(item)].frame)

    def _follow_link(self, link: QUrl) -> None:
        summary = self.recap.summary
        if summary and summary.mvp and link.toString() == MVP:
            self._stage.select(summary.mvp.unit)
        elif summary and summary.turning_point and link.toString() == TURNING_POINT:
            self._stage.playhead.stop_at(summary.turning_point.frame)

    def _copy(self) -> None:
        assert self.recap.summary is not None
        QGuiApplication.clipboard().setText(self.recap.summary.text)
        self._workspace.noticed.emit("Copied the summary", Tone.NEWS)
