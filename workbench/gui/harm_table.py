"""Who hurt whom, up to the playhead: attackers down the side, and their targets across."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from simcore.game import NOBODY
from workbench.gui.drawing import (
    CENTRE,
    LEFT,
    RIGHT,
    brief_number,
    faded,
    number_text,
    painting,
    unit_tags,
    width_of,
    write,
)
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.harm import Block, Harm
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import tip

ROW_HEIGHT = 17
LEAST_CELL, WIDEST_CELL, TOTAL_WIDTH, WIDEST_NAME = 23, 64, 34, 90
SMALL_CELL = 16
"""Enough for two digits."""
FAINTEST, STRONGEST = 0.12, 0.6
"""The tint of the least damage and of the greatest."""
TOTAL, NO_ATTACKER = "total", "other"


class Cell(NamedTuple):
    box: QRectF
    attacker: int | None
    target: int | None
    """Either is None in a total."""
    amount: float


class HarmTable(QScrollArea):
    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__(widgetResizable=True)
        self.sheet = Sheet(stage, look)
        self.setWidget(self.sheet)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * ROW_HEIGHT)


class Sheet(QWidget):
    """A click on a row selects its unit."""

    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self._harm: Harm | None = None
        self._sums: NDArray[np.float64] = np.zeros((0, 0))
        self._name_width, self._least_cell = 0.0, LEAST_CELL
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        stage.replay_changed.connect(self._read)
        stage.playhead.frame_changed.connect(self._follow)
        for signal in (stage.selection_changed, look.changed):
            signal.connect(self._refresh)

    @property
    def message(self) -> str:
        """What it says in place of a table."""
        if self._harm is None:
            return "Who hurt whom appears with the match."
        return "" if self._harm.blocks else "Nobody is hurt in this match."

    def cells(self) -> Iterator[Cell]:
        for block, top, width in self._places():
            sums = self._sums[np.ix_(block.attackers, block.targets)]
            sums = np.vstack([sums, sums.sum(axis=0)])
            for row, (attacker, amounts) in enumerate(
                zip([*block.attackers, None], sums.tolist(), strict=True), 1
            ):
                box = QRectF(self._name_width, top + row * ROW_HEIGHT, width, ROW_HEIGHT)
                for target, amount in zip(block.targets, amounts, strict=True):
                    yield Cell(box, attacker, target, amount)
                    box = box.translated(width, 0)
                yield Cell(
                    QRectF(box.left(), box.top(), TOTAL_WIDTH, ROW_HEIGHT), attacker, None, sum(amounts)
                )

    def words_at(self, point: QPointF) -> str:
        cell, replay = (
            next((each for each in self.cells() if each.box.contains(point)), None),
            self._stage.replay,
        )
        if cell is None or replay is None:
            return ""
        seconds = max(self._stage.playhead.frame, 1) * replay.frame_seconds
        attacker, target = (
            "all" if unit is None else self._name(unit) for unit in (cell.attacker, cell.target)
        )
        amount, rate = number_text(cell.amount), number_text(cell.amount / seconds)
        return f"{attacker} to {target}: {amount} damage" + f", {rate} a second" * (not self._stage.turns)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        words = self.words_at(QPointF(event.pos()))
        QToolTip.showText(event.globalPos(), words and tip(words), self)
        return True

    def showEvent(self, event: QEvent) -> None:
        self._follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        unit = next((cell.attacker for cell in self.cells() if cell.box.top() <= y < cell.box.bottom()), None)
        if unit is not None and unit != NOBODY:
            self._stage.select(unit)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._look.theme
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme["panel"])
            if self.message or self._harm is None:
                write(painter, QRectF(self.rect()), self.message, theme["faint"], self.font(), CENTRE)
                return
            for block, top, width in self._places():
                self._paint_names(painter, block, top, width)
            greatest, exposed = float(self._harm.whole.max()), QRectF(event.rect())
            for cell in self.cells():
                if exposed.intersects(cell.box):
                    self._paint_cell(painter, cell, greatest)

    def _read(self) -> None:
        replay = self._stage.replay
        assert replay is not None
        self._harm = harm = Harm(replay)
        self._sums = harm.until(self._stage.playhead.frame)
        names = (NO_ATTACKER, *(unit.name for unit in replay.roster))
        widest = max(width_of(name, text_font(SMALL_SIZE, bold=True)) for name in names)
        self._name_width = round(min(widest, WIDEST_NAME)) + UNIT + 3
        self._least_cell = SMALL_CELL if harm.whole.sum(axis=0).max(initial=0) < 100 else LEAST_CELL
        columns = max((len(block.targets) for block in harm.blocks), default=0)
        width = round(self._name_width + columns * self._least_cell + TOTAL_WIDTH) if columns else 0
        self.setMinimumSize(width, sum(map(_height_of, harm.blocks)))
        self.update()

    def _follow(self) -> None:
        if self._harm and self.isVisible():
            before, self._sums = self._sums, self._harm.until(self._stage.playhead.frame)
            if not np.array_equal(before.round(1), self._sums.round(1)):
                self.update()

    def _refresh(self) -> None:
        self.update()

    def _places(self) -> Iterator[tuple[Block, int, float]]:
        """Each block, with its top and the width of its cells."""
        top, room = 0, self.width() - self._name_width - TOTAL_WIDTH - UNIT // 2
        for block in self._harm.blocks if self._harm else ():
            yield block, top, min(max(room // len(block.targets), self._least_cell), WIDEST_CELL)
            top += _height_of(block)

    def _name(self, unit: int) -> str:
        assert self._stage.replay is not None
        return NO_ATTACKER if unit == NOBODY else self._stage.replay.roster[unit].name

    def _colour(self, unit: int) -> QColor:
        assert self._stage.replay is not None
        theme = self._look.theme
        return theme["muted"] if unit == NOBODY else theme.side(self._stage.replay.roster[unit].side)

    def _paint_names(self, painter: QPainter, block: Block, top: int, width: float) -> None:
        assert self._stage.replay is not None
        theme, font, plain = self._look.theme, text_font(SMALL_SIZE, bold=True), text_font(SMALL_SIZE)
        tags, right = unit_tags(self._stage.replay.roster), self._name_width + width * len(block.targets)
        names_fit = all(width_of(unit.name, font) + UNIT / 2 < width for unit in self._stage.replay.roster)
        for place, unit in enumerate(block.targets):
            box = QRectF(self._name_width + place * width, top, width, ROW_HEIGHT)
            name = self._name(unit) if names_fit else tags[unit] or self._name(unit)[:3]
            write(painter, box, name, self._colour(unit), font, CENTRE)
        write(painter, QRectF(right, top, TOTAL_WIDTH, ROW_HEIGHT), TOTAL, theme["muted"], plain, RIGHT)
        line = QRectF(UNIT, top, self._name_width - UNIT, ROW_HEIGHT)
        write(painter, line, "hurt ▸", theme["faint"], text_font(SMALL_SIZE - 1))
        for unit in block.attackers:
            line.translate(0, ROW_HEIGHT)
            if unit == self._stage.selected:
                painter.fillRect(QRectF(2, line.top() + 2, 2, ROW_HEIGHT - 4), theme["text"])
            write(painter, line, self._name(unit), self._colour(unit), font, LEFT)
        write(painter, line.translated(0, ROW_HEIGHT), TOTAL, theme["muted"], plain)

    def _paint_cell(self, painter: QPainter, cell: Cell, greatest: float) -> None:
        theme, text = self._look.theme, brief_number(cell.amount if cell.amount < 1 else round(cell.amount))
        if cell.attacker is None or cell.target is None:
            font, align = text_font(SMALL_SIZE - 1, bold=True), RIGHT if cell.target is None else CENTRE
            write(painter, cell.box, text, theme["text" if cell.amount else "faint"], font, align)
        elif cell.amount > 0:
            tint = faded(
                self._colour(cell.attacker), FAINTEST + (STRONGEST - FAINTEST) * cell.amount / greatest
            )
            painter.fillRect(cell.box.adjusted(0, 0, -1, -1), tint)
            write(painter, cell.box, text, theme["text"], text_font(SMALL_SIZE - 1), CENTRE)
        elif cell.attacker != cell.target:
            painter.fillRect(cell.box.adjusted(0, 0, -1, -1), theme["raised"])


def _height_of(block: Block) -> int:
    return (len(block.attackers) + 2) * ROW_HEIGHT + UNIT // 2
