"""Words and values, set in lines that wrap."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from simcore.debug.noting import Piece, Role
from workbench.gui.drawing import faded, slab, stroke, width_of
from workbench.gui.look import SMALL_SIZE, Theme, code_font, text_font

LINE_HEIGHT, BASELINE = 17, 12.5
PADDING, MARK_WIDTH = 3, 13
MOST_PIECES = 300
"""Of one line of a bot. Nobody would read more."""
_WORD = re.compile(r"\s*\S+\s*|\s+")


class Run(NamedTuple):
    x: float
    row: int
    width: float
    piece: Piece


@cache
def font_of(*, prose: bool) -> QFont:
    return text_font(SMALL_SIZE + 1) if prose else code_font(SMALL_SIZE)


def flowed(pieces: Iterable[Piece], width: float, *, prose: bool = False) -> list[Run]:
    """A row breaks before AND or OR if it can, and never between a word and its value."""
    runs: list[Run] = []
    x, row = 0.0, 0
    for group in _groups(islice(pieces, MOST_PIECES), width, prose):
        widths = [_width(piece, prose) for piece in group]
        if x and x + sum(widths) > width:
            x, row = 0.0, row + 1
            group[0] = group[0]._replace(text=group[0].text.lstrip())
            widths[0] = _width(group[0], prose)
        for piece, own in zip(group, widths, strict=True):
            last = runs[-1] if runs else None
            if last and last.row == row and last.piece.role is piece.role is not Role.VALUE:
                runs[-1] = last._replace(
                    width=last.width + own, piece=piece._replace(text=last.piece.text + piece.text)
                )
            else:
                runs.append(Run(x, row, own, piece))
            x += own
    return runs


def paint_runs(
    painter: QPainter,
    at: QPointF,
    runs: Iterable[Run],
    colour: QColor,
    theme: Theme,
    *,
    prose: bool = False,
    signed: bool = False,
) -> None:
    """Values that are `signed` count for or against something, and those against are red."""
    painter.setFont(font_of(prose=prose))
    for x, row, width, (text, role) in runs:
        box = QRectF(at.x() + x, at.y() + row * LINE_HEIGHT, width, LINE_HEIGHT)
        if role in (Role.HELD, Role.FAILED):
            paint_mark(painter, box.center() + QPointF(1, 0), role is Role.HELD, theme, size=2.2)
            continue
        ink = theme["error" if signed and text.startswith("-") else "sensor"]
        if role is Role.VALUE:
            slab(painter, box.adjusted(PADDING, 1.5, 0, -1.5), faded(ink, 0.15))
        painter.setPen({Role.VALUE: ink, Role.UNREAD: faded(theme["faint"], 0.8)}.get(role, colour))
        painter.drawText(QPointF(box.left() + 2 * PADDING * (role is Role.VALUE), box.top() + BASELINE), text)


def paint_mark(painter: QPainter, at: QPointF, held: bool, theme: Theme, size: float = 3.0) -> None:
    """A tick or a cross. Not every font has them."""
    painter.setPen(stroke(theme["good" if held else "faint"], 1.5))
    ticks = (((-1.2, 0), (-0.3, 0.9), (1.3, -1)),)
    crosses = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)))
    for line in ticks if held else crosses:
        painter.drawPolyline([at + QPointF(x, y) * size for x, y in line])


def _groups(pieces: Iterable[Piece], width: float, prose: bool) -> Iterator[list[Piece]]:
    clauses: list[list[Piece]] = [[]]
    for piece in pieces:
        clauses += [[]] * (piece.text in (" AND ", " OR "))
        clauses[-1].append(piece)
    for clause in filter(None, clauses):
        yield from [clause] if sum(_width(piece, prose) for piece in clause) <= width else _unbroken(clause)


def _unbroken(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    group: list[Piece] = []
    for piece in pieces:
        if piece.role not in (Role.WORDS, Role.UNREAD):
            group.append(piece)
            continue
        for word in _WORD.findall(piece.text):
            if group and (word[0] == " " or group[-1].text[-1] in " ("):
                yield group
                group = []
            group.append(piece._replace(text=word))
    if group:
        yield group


@lru_cache(maxsize=4096)
def _width(piece: Piece, prose: bool) -> float:
    if piece.role in (Role.HELD, Role.FAILED):
        return MARK_WIDTH
    return width_of(piece.text, font_of(prose=prose)) + 3 * PADDING * (piece.role is Role.VALUE)
