"""The values of a plot of teams: a row for each side, in which a unit is known by its number."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simcore.game import Unit
from workbench.gui.drawing import CENTRE, faded, unit_tags, width_of, write
from workbench.gui.look import SMALL_SIZE, Theme, text_font

TOLD_BY_SHADE = 2
"""With more units than this on a side, shades of its colour no longer tell them apart."""
ROW_HEIGHT, WIDEST_CHIP, MOST_IN_A_ROW = 13, 64, 8


class Squads:
    def __init__(self, roster: Sequence[Unit], units: Sequence[int]) -> None:
        self._roster, self._tags = roster, unit_tags(roster)
        sides = sorted({roster[unit].side for unit in units})
        teams = [[unit for unit in units if roster[unit].side == side] for side in sides]
        self._rows = [
            team[at : at + MOST_IN_A_ROW] for team in teams for at in range(0, len(team), MOST_IN_A_ROW)
        ]
        self._columns = max(map(len, self._rows), default=1)
        self.are_needed = self._columns > TOLD_BY_SHADE
        self.height = len(self._rows) * ROW_HEIGHT

    def chips(self, box: QRectF) -> Iterator[tuple[int, QRectF]]:
        width = min(box.width() // self._columns, WIDEST_CHIP)
        for down, units in enumerate(self._rows):
            for across, unit in enumerate(units):
                yield (
                    unit,
                    QRectF(
                        box.left() + across * width, box.top() + down * ROW_HEIGHT, width - 1, ROW_HEIGHT - 1
                    ),
                )

    def paint_chip(
        self, painter: QPainter, chip: QRectF, unit: int, text: str, theme: Theme, *, selected: bool
    ) -> None:
        colour, small = theme.side(self._roster[unit].side), text_font(SMALL_SIZE - 2, bold=True)
        tag = QRectF(
            chip.left(), chip.top(), round(width_of("0" * len(self._tags[unit]), small)) + 3, chip.height()
        )
        painter.fillRect(chip, faded(colour, 0.5 if selected else 0.12))
        painter.fillRect(tag, theme["text"] if selected else colour)
        write(painter, tag, self._tags[unit], theme["panel"], small, CENTRE)
        write(
            painter,
            chip.adjusted(tag.width(), 0, 0, 0),
            text,
            theme["text"],
            text_font(SMALL_SIZE - 1),
            CENTRE,
        )
