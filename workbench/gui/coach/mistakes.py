"""The decisions that cost most. A click shows one, and a click on its arrow plays the better move."""

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from simcore.lab.coach.report import Mistake
from workbench.gui.coach.curve import paint_badge
from workbench.gui.drawing import RIGHT, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.coach import Coach
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import ENTER, UP_AND_DOWN, Hint, tip

ROW_HEIGHT, LINE_HEIGHT = 51, 15
BADGE_ROOM, PLAY_ROOM, CHANCE_ROOM, ICON_SIZE = 28, 32, 34, 22


class MistakeList(QListWidget):
    def __init__(self, workspace: Workspace, coach: Coach, look: Look) -> None:
        super().__init__()
        self._workspace, self._coach = workspace, coach
        self.mistakes: tuple[Mistake, ...] = ()
        self.hint = Hint(self, "")
        self.setItemDelegate(_Row(self, look))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, the playback keys go on working.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(ROW_HEIGHT)
        self.setFont(text_font(SMALL_SIZE + 1))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        coach.changed.connect(self._fill)

    def play_box(self, row: int) -> QRect:
        box = self.visualItemRect(self.item(row))
        return box.adjusted(box.width() - PLAY_ROOM, 0, 0, 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (row := self.indexAt(place).row()) >= 0:
            act = self._coach.play_better if self._is_on_arrow(place) else self._coach.select
            with self._workspace.reporting():
                act(self.mistakes[row])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with self._workspace.reporting():
            if self.mistakes and event.key() in ENTER:
                self._coach.play_better()
            elif self.mistakes and (step := UP_AND_DOWN.get(event.key())):
                # Qt makes the first row current when the focus comes, though none is selected.
                row = self.currentRow() + step if self.selectedItems() else 0
                self._coach.select(self.mistakes[min(max(row, 0), self.count() - 1)])
            else:
                event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag must not move the mark off the decision that is selected."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._is_on_arrow(event.pos()):
            better = self.mistakes[self.indexAt(event.pos()).row()].advice
            QToolTip.showText(event.globalPos(), tip(f"Play {better} instead, as a branch"), self)
            return True
        return super().viewportEvent(event)

    def _is_on_arrow(self, place: QPoint) -> bool:
        row = self.indexAt(place).row()
        return row >= 0 and self.play_box(row).contains(place)

    def _fill(self) -> None:
        study = self._coach.study
        if (mistakes := study.mistakes if study else ()) != self.mistakes:
            self.mistakes = mistakes
            self.clear()
            for mistake in mistakes:
                item, gain = QListWidgetItem(self), mistake.gain
                interval = f"The gain is {gain.low:.1f} to {gain.high:.1f} points, with 95% confidence."
                item.setToolTip(tip(f"{mistake}\n{interval}"))
                item.setData(Qt.ItemDataRole.AccessibleTextRole, str(mistake))
        self.setCurrentRow(mistakes.index(study.selected) if study and study.selected else -1)
        if self._coach.is_running:
            self.hint.text = "Looking for better moves…"
        elif study and study.is_finished:
            self.hint.text = "No clearly better move was found. More effort can find smaller mistakes."
        else:
            self.hint.text = "Stopped before any better move was confirmed."
        self.hint.update()


class _Row(QStyledItemDelegate):
    def __init__(self, view: MistakeList, look: Look) -> None:
        super().__init__(view)
        self._view, self._look = view, look

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(UNIT, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        mistake, theme, box = self._view.mistakes[index.row()], self._look.theme, QRectF(option.rect)
        line = QRectF(
            box.left() + BADGE_ROOM, box.top() + 3, box.width() - BADGE_ROOM - PLAY_ROOM, LINE_HEIGHT
        )
        small, gain = text_font(SMALL_SIZE), f"{mistake.gain:+}"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_badge(
            painter, QPointF(box.left() + BADGE_ROOM / 2, line.center().y() + 1), index.row() + 1, theme
        )
        room = line.adjusted(0, 0, -width_of(gain, small) - 4, 0)
        write(painter, room, mistake.where, theme["text"], text_font(SMALL_SIZE + 1))
        write(painter, line, gain, theme["text"], small, RIGHT)
        for command, chance, colour in (
            (mistake.command, mistake.chance, theme["muted"]),
            (mistake.advice, mistake.better_chance, theme["good"]),
        ):
            line.translate(0, LINE_HEIGHT)
            write(painter, line.adjusted(0, 0, -CHANCE_ROOM, 0), command, colour, small)
            write(painter, line, f"{chance:.0f}%", colour, small, RIGHT)
        icon = QRect(0, 0, ICON_SIZE, ICON_SIZE)
        icon.moveCenter(QPoint(round(box.right() - PLAY_ROOM / 2), round(box.center().y())))
        theme.icon("play-circle-outline", "accent").paint(painter, icon)
