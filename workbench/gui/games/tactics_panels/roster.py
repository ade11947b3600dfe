"""Each side's models as portraits, with their call signs and states."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from simcore.games.tactics.names import SIDES
from workbench.gui.drawing import CENTRE, disc, faded, painting, slab, write
from workbench.gui.games.tactics.battle import Battle, actor_in, battle_on
from workbench.gui.games.tactics.tokens import paint_token
from workbench.gui.games.tactics_panels.profile import words_for
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import tip

NAME_HEIGHT, NARROWEST, WIDEST = 13, 31, 66


class Roster(QWidget):
    """A click opens a model's statistics."""

    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (stage.playhead.frame_changed, stage.selection_changed, look.changed):
            signal.connect(self._refresh)

    def width_within(self, width: int, height: int) -> int:
        """It takes more only where the call signs would not fit."""
        columns, cell = self._grid(width, height)
        return round(columns * max(cell, NARROWEST)) + UNIT

    def boxes(self) -> Iterator[tuple[int, QRectF]]:
        columns, cell = self._grid(self.width(), self.height())
        rows = [force[at : at + columns] for force in self._forces() for at in range(0, len(force), columns)]
        height = min((self.height() - 2) / max(len(rows), 1), cell + NAME_HEIGHT)
        for down, units in enumerate(rows):
            for across, unit in enumerate(units):
                yield unit, QRectF(UNIT / 2 + across * cell, down * height, cell, height)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        unit = self._unit_at(QPointF(event.pos()))
        words = (
            tip(words_for(self._battle, self._stage.frame, unit)) if self._battle and unit is not None else ""
        )
        QToolTip.showText(event.globalPos(), words, self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (unit := self._unit_at(event.position())) is not None:
            self._stage.select(unit)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), self._look.theme["panel"])
            for unit, box in self.boxes():
                self._paint_cell(painter, unit, box)

    @property
    def _battle(self) -> Battle | None:
        return battle_on(self._stage)

    def _forces(self) -> list[list[int]]:
        models = self._battle.models if self._battle else ()
        return [
            [unit for unit, model in enumerate(models) if model.side == side] for side in range(len(SIDES))
        ]

    def _grid(self, width: int, height: int) -> tuple[int, float]:
        """The columns, and the width of each, that give the largest portraits."""
        most = max(*map(len, self._forces()), 1)

        def cell(columns: int) -> float:
            rows = len(SIDES) * math.ceil(most / columns)
            return min((width - UNIT) / columns, max(height / rows - NAME_HEIGHT + 4, 0), WIDEST)

        columns = max(range(most, 0, -1), key=cell)
        return columns, max(cell(columns), 1)

    def _paint_cell(self, painter: QPainter, unit: int, box: QRectF) -> None:
        assert self._battle is not None
        theme, frame, model = self._look.theme, self._stage.frame, self._battle.models[unit]
        tokens, is_actor = self._battle.tokens(frame, unit), unit == actor_in(frame)
        if unit == self._stage.selected:
            slab(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), theme["selection"], 6)
        radius = max(min(box.width(), box.height() - NAME_HEIGHT) / 2 - 3, 4)
        at = QPointF(round(box.center().x()), round(box.center().y() - NAME_HEIGHT / 2 + 1))
        if is_actor:
            disc(painter, at, radius + 2.5, theme["text"])
        paint_token(painter, at, radius, model, tokens, theme)
        name = QRectF(box.left() - 2, at.y() + radius + 2, box.width() + 4, NAME_HEIGHT - 1)
        colour = theme["text"] if is_actor else faded(theme.side(model.side), 1 if tokens.in_play else 0.5)
        write(
            painter,
            name,
            model.name,
            colour,
            text_font(SMALL_SIZE - 1 - (box.width() < 40), bold=True),
            CENTRE,
        )

    def _unit_at(self, point: QPointF) -> int | None:
        return next((unit for unit, box in self.boxes() if box.contains(point)), None)

    def _refresh(self) -> None:
        self.update()
