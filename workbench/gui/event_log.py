"""The event log. It follows the playhead, and a click on a row seeks."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QToolTip

from simcore.declarations import Mark
from simcore.game import NOBODY
from simcore.replay.events import Event
from workbench.gui.drawing import CENTRE, RIGHT, disc, painting, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import UP_AND_DOWN, combo, menu_button, tip

ROW_HEIGHT = 20
TOLD_BY_COLOUR = 2
"""With more units than this, a row also names its unit."""


class EventLog(QAbstractScrollArea):
    """It paints only the rows in view, so a million events cost no more than ten."""

    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self._toggled_groups: set[str] = set()
        self._rows = self._frames = np.zeros(0, np.int64)
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.kinds = menu_button(QMenu(self), "Filter by kind")
        self.units = combo("Filter by unit", "flat")
        self.units.activated.connect(self._filter)
        self._clicking = False
        stage.replay_changed.connect(self._offer_filters)
        stage.playhead.frame_changed.connect(self._follow)
        look.changed.connect(self._offer_filters)
        self._offer_filters()

    @property
    def row_count(self) -> int:
        return len(self._rows)

    @property
    def _hidden_groups(self) -> set[str]:
        """At first, those that would flood the log."""
        kinds = self._stage.replay.game.events if self._stage.replay else ()
        flooding = {kind.group for kind in kinds if kind.floods}
        return flooding ^ (self._toggled_groups & {kind.group for kind in kinds})

    def event_in(self, row: int) -> Event:
        assert self._stage.replay is not None
        return self._stage.replay.events[int(self._rows[row])]

    def box_of(self, row: int) -> QRectF:
        top = (row - self.verticalScrollBar().value()) * ROW_HEIGHT
        return QRectF(0, top, self.viewport().width(), ROW_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * ROW_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position().y())) is not None:
            self._clicking = True
            self._stage.playhead.stop_at(self.event_in(row).frame)
            self._clicking = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down go through the frames that are listed."""
        playhead, step = self._stage.playhead, UP_AND_DOWN.get(event.key(), 0)
        row = int(np.searchsorted(self._frames, playhead.frame + (step > 0))) - (step < 0)
        if not step:
            super().keyPressEvent(event)
        elif 0 <= row < len(self._frames):
            playhead.stop_at(int(self._frames[row]))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        row = self._row_at(event.pos().y())
        QToolTip.showText(
            event.globalPos(), "" if row is None else tip(self._sentence(self.event_in(row))), self
        )
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, first = self._look.theme, self.verticalScrollBar().value()
        with painting(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme["panel"])
            for row in range(first, min(first + self._rows_in_view() + 1, len(self._rows))):
                self._paint_row(painter, self.box_of(row), self.event_in(row))
            if not len(self._rows):
                filtered = self._stage.replay and len(self._stage.replay.events)
                words = "The filters hide every event." if filtered else "Hits and falls will be listed here."
                write(painter, QRectF(self.viewport().rect()), words, theme["faint"], self.font(), CENTRE)

    def _paint_row(self, painter: QPainter, box: QRectF, event: Event) -> None:
        assert self._stage.replay is not None
        theme, now = self._look.theme, self._stage.playhead.frame
        if event.frame == now:
            painter.fillRect(box, theme["selection"])
        painter.setOpacity(0.5 if event.frame > now else 1.0)
        small = text_font(SMALL_SIZE)
        left = UNIT + width_of("0" * len(str(self._stage.playhead.last)), small)
        write(painter, QRectF(0, box.top(), left, ROW_HEIGHT), str(event.frame), theme["muted"], small, RIGHT)
        roster, text = self._stage.replay.roster, event.text.strip()
        if event.unit != NOBODY:
            disc(painter, QPointF(left + 10, box.center().y()), 3.5, theme.side(roster[event.unit].side))
            text = text if len(roster) <= TOLD_BY_COLOUR else f"{roster[event.unit].name} {text}"
        is_major = event.kind.mark in (Mark.FALL, Mark.DEATH)
        colour = "error" if event.kind.failed else "text" if event.kind.mark else "muted"
        font = text_font(SMALL_SIZE + 1, bold=is_major)
        write(painter, box.adjusted(left + 20, 0, -2, 0), text, theme[colour], font)
        painter.setOpacity(1.0)

    def _sentence(self, event: Event) -> str:
        replay = self._stage.replay
        assert replay is not None
        bots = replay.header.bots_in(event.frame)
        who = "" if event.unit == NOBODY else f"{bots[replay.roster[event.unit].bot].name}: "
        return who + event.text

    def _offer_filters(self) -> None:
        replay, theme, menu = self._stage.replay, self._look.theme, self.kinds.menu()
        chosen = self.units.currentIndex()
        self.units.clear()
        self.units.addItem("All units")
        menu.clear()
        for unit in replay.roster if replay else ():
            self.units.addItem(theme.dot(unit.side), unit.name)
        self.units.setCurrentIndex(chosen if 0 < chosen < self.units.count() else 0)
        for group in dict.fromkeys(kind.group for kind in (replay.game.events if replay else ())):
            action = menu.addAction(group)
            action.setCheckable(True)
            action.setChecked(group not in self._hidden_groups)
            action.triggered.connect(partial(self._toggle_group, group))
        self.kinds.setEnabled(replay is not None)
        self._filter()

    def _toggle_group(self, group: str, checked: bool = False) -> None:
        self._toggled_groups ^= {group}
        self._filter()

    def _filter(self) -> None:
        icon = ("filter", "accent") if self._hidden_groups else ("filter-outline", "muted")
        self.kinds.setIcon(self._look.theme.icon(*icon))
        if replay := self._stage.replay:
            events, unit = replay.events, self.units.currentIndex() - 1
            hidden = events.of_kinds(
                [kind for kind in replay.game.events if kind.group in self._hidden_groups]
            )
            self._rows = np.flatnonzero(~hidden & ((events.units == unit) | (unit < 0)))
            self._frames = events.frames[self._rows]
        self._follow()

    def _follow(self) -> None:
        """Keep the latest event in view, with a glimpse of the next. A clicked row stays under the mouse."""
        bar, in_view = self.verticalScrollBar(), self._rows_in_view()
        bar.setRange(0, max(len(self._rows) - in_view, 0))
        bar.setPageStep(in_view)
        if not self._clicking:
            past = int(np.searchsorted(self._frames, self._stage.playhead.frame, side="right"))
            bar.setValue(past - in_view + in_view // 4)
        self.viewport().update()

    def _rows_in_view(self) -> int:
        return max(self.viewport().height() // ROW_HEIGHT, 1)

    def _row_at(self, y: float) -> int | None:
        row = self.verticalScrollBar().value() + int(y // ROW_HEIGHT)
        return row if 0 <= row < len(self._rows) else None
