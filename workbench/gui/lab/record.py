"""How some matches ended, and how long they took."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from simcore.game import Game
from workbench.gui.drawing import CENTRE, RIGHT, bar, painting, slab, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font

if TYPE_CHECKING:
    from simcore.lab.standings import Record

LINE, MOST_ENDINGS, LEAST_HISTOGRAM, TALLEST_HISTOGRAM = 18, 5, 40, 140
_COLOURS = {"win": "ahead", "draw": "muted", "loss": "behind"}


class RecordView(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.record: Record | None = None
        self._turn_word = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def endings(self) -> list[tuple[str, str, int]]:
        """The commonest first, each with its words, its result and its count."""
        found = sorted(self.record.endings.items() if self.record else (), key=lambda pair: -pair[1])
        rows = [
            (f"{result.title()}: {method.replace('_', ' ')}", str(result), count)
            for (result, method), count in found
        ]
        if len(rows) > MOST_ENDINGS:
            rows[MOST_ENDINGS - 1 :] = [
                ("Other endings", "draw", sum(row[2] for row in rows[MOST_ENDINGS - 1 :]))
            ]
        return rows

    def show_record(self, record: "Record", game: Game) -> None:
        self.record, self._turn_word = record, game.turn_word
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, (MOST_ENDINGS + 2) * LINE + UNIT + LEAST_HISTOGRAM)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (record := self.record) is None:
            return
        theme, font, total = self._look.theme, text_font(SMALL_SIZE + 1), record.count_of()
        line = QRectF(0, 0, self.width(), LINE)
        with painting(self) as painter:
            for words, result, count in self.endings:
                write(painter, line.adjusted(0, 0, -line.width() / 2 - 4, 0), words, theme["text"], font)
                track = QRectF(line.center().x(), line.center().y() - 4, line.width() / 2 - 48, 8)
                bar(painter, track, 1, theme["raised"])
                bar(painter, track, count / total, theme[_COLOURS[result]])
                write(painter, line, f"{count / total:.1%}", theme["muted"], font, RIGHT)
                line.translate(0, LINE)
            line.translate(0, UNIT)
            words = f"Length in {self._turn_word}s: {record.turns / total:,.0f} on average"
            write(painter, line, words, theme["muted"], text_font(SMALL_SIZE + 1, bold=True))
            height = min(self.height() - line.bottom() - LINE, TALLEST_HISTOGRAM)
            self._paint_lengths(painter, QRectF(0, line.bottom(), self.width(), height), record)

    def _paint_lengths(self, painter: QPainter, box: QRectF, record: "Record") -> None:
        theme, font, most = self._look.theme, text_font(SMALL_SIZE - 1), max(record.lengths.values())
        width, labelled_to = min(box.width() / len(record.lengths), 56), 0.0
        for place, (turns, count) in enumerate(record.lengths.items()):
            left, height = place * width, max((box.height() - 4) * count / most, 1.5 * bool(count))
            slab(painter, QRectF(left + 1, box.bottom() - height, width - 2, height), theme["accent"], 1.5)
            text = f"{turns[0]:,}" + "+" * (len(turns) > 1)
            room = max(width_of(text, font) + 4, width)
            if left >= labelled_to - 0.5 and left + room <= box.width() + 0.5:
                write(painter, QRectF(left, box.bottom(), room, LINE), text, theme["muted"], font, CENTRE)
                labelled_to = left + room
