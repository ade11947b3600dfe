"""The tests of the step at the playhead, or else of the latest step that had any."""

import numpy as np
import pyarrow.compute as pc
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from simcore.games.tactics import GAME
from simcore.games.tactics.explaining.dice import Contest, contests_in
from simcore.replay.wording import counted
from workbench.gui.drawing import CENTRE, painting
from workbench.gui.games.tactics.battle import battle_of
from workbench.gui.games.tactics.caption import caption_of
from workbench.gui.games.tactics_panels.cards import LEAST_HEIGHT, TALLEST, paint_card, width_for
from workbench.gui.look import UNIT, Look, text_font
from workbench.gui.state.stage import Stage

GAP = 6
STALE_OPACITY = 0.72


class Tray(QWidget):
    subject_changed = Signal(str)

    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self.tests: list[Contest] = []
        self.subject = ""
        """The step that they belong to."""
        self._rolled = np.zeros(0, np.int64)
        """The frames that have tests."""
        self._shown: object = None
        self._is_stale = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        stage.replay_changed.connect(self._read)
        stage.playhead.frame_changed.connect(self._follow)
        look.changed.connect(self._refresh)
        self._read()

    @property
    def message(self) -> str:
        """What it says in place of dice."""
        replay = self._stage.replay
        if replay is None or replay.game is not GAME or self.tests:
            return ""
        lack = (
            "No dice yet. Step on to see each test." if len(self._rolled) else "This recording holds no dice."
        )
        return "\n".join((*battle_of(replay).muster.notes, lack))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, replay, left = self._look.theme, self._stage.replay, UNIT / 2
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["panel"])
            painter.setPen(theme["muted"])
            painter.setFont(text_font())
            box = QRectF(self.rect()).adjusted(UNIT, 0, -UNIT, 0)
            painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, self.message)
            painter.setOpacity(STALE_OPACITY if self._is_stale else 1)
            for test in self.tests:
                assert replay is not None
                box = QRectF(left, 0, width_for(test), min(max(self.height() - 2, LEAST_HEIGHT), TALLEST))
                if box.intersects(QRectF(event.rect())):
                    paint_card(painter, box, test, replay.roster, theme)
                left = box.right() + GAP

    def _read(self) -> None:
        replay = self._stage.replay
        lists = replay.table(["tests"]).column(0) if replay and replay.game is GAME else None
        self._rolled = np.flatnonzero([] if lists is None else pc.list_value_length(lists).fill_null(0))
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        replay, now = self._stage.replay, self._stage.playhead.frame
        earlier = self._rolled[: np.searchsorted(self._rolled, now, side="right")]
        self.subject, number = "", int(earlier[-1]) if len(earlier) else None
        if replay and number is not None:
            ago = f", {counted(now - number, 'step')} ago" * (now > number)
            self.subject = caption_of(replay, battle_of(replay), self._stage.frame_at(number)).headline + ago
        self.subject_changed.emit(self.subject)
        self._is_stale = number != now and not self._stage.playhead.playing
        if (number, self._is_stale) != self._shown:
            self._shown = number, self._is_stale
            self.tests = [] if number is None else contests_in(self._stage.frame_at(number))
            self.setMinimumSize(
                round(sum(width_for(test) + GAP for test in self.tests)), LEAST_HEIGHT - 2 * UNIT
            )
            self.update()

    def _refresh(self) -> None:
        self.update()
