"""The Compare tab."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from simcore.lab.estimates import SAME_WITHIN, Estimate
from workbench.gui.drawing import CENTRE, LEFT, RIGHT, faded, painting, stroke, write
from workbench.gui.lab.ladder import Ladder
from workbench.gui.lab.marks import colour_of, paint_interval, scale_of
from workbench.gui.lab.sheet import Tab
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.documents import label_of
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, column, combo, label

if TYPE_CHECKING:
    from simcore.lab.scoring import Comparison

GAUGE_HEIGHT, RUNG_HEIGHT, LEAST_REACH, LONGEST_NAME = 64, 28, 3, 16
_EMPTY = """Is the bot in the editor better than its last save, or than another bot?
Both play the field on the same seeds, from both sides, until the answer is clear."""


class CompareTab(Tab):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__(workspace, look, workspace.lab.comparison, "Compare", _EMPTY)
        self._paths: list[Path | None] = [None]
        self.old = combo("The old bot")
        self.old.setSizeAdjustPolicy(self.old.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.old.setMinimumContentsLength(LONGEST_NAME)
        self.headline, self.details = label(style="headline"), label(style="muted")
        self.details.setWordWrap(True)
        self.gauge, self.ladder = _Gauge(look), Ladder(look, RUNG_HEIGHT)
        parts = (
            self.headline,
            self.details,
            self.gauge,
            label("By opponent; a tick marks the old bot", "heading"),
            self.ladder,
        )
        self.lay_out(
            [label("The bot in the editor, and"), self.old],
            Panel(column(*parts, spacing=UNIT)),
            self._begin,
            self._show,
        )
        for signal in (workspace.documents.tabs_changed, workspace.files_changed):
            signal.connect(self._offer)

    @property
    def _chosen(self) -> Path | None:
        """By its place, as files in two folders may share a name."""
        return self._paths[self.old.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def _offer(self) -> None:
        if self.isVisible():
            chosen, self._paths = self._chosen, [None, *self._lab.field.offered]
            self.old.clear()
            self.old.addItems([label_of(path) if path else "its last save" for path in self._paths])
            self.old.setCurrentIndex(self._paths.index(chosen) if chosen in self._paths else 0)

    def _begin(self) -> None:
        self._lab.compare(self._chosen)

    def _show(self, found: "Comparison") -> None:
        gap = Estimate(found.difference, found.low, found.high)
        is_same = found.verdict == "same"
        colour = self._look.theme["text"] if is_same or not gap.sign else colour_of(gap, self._look.theme)
        self.headline.setText(found.headline)
        self.headline.setStyleSheet(f"color: {colour.name()}")
        self.details.setText(
            f"{found.evidence}. It scores {found.new.value:.1f}, and the old bot {found.old.value:.1f}."
        )
        self.gauge.show_gap(gap)
        self.ladder.show_rungs(
            sorted(found.opponents, key=lambda rung: -(rung.change.value if rung.change else 0))
        )


class _Gauge(QWidget):
    """The interval, over the band in which two bots count as the same."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._gap = look, Estimate(0, 0, 0)
        self.setFixedHeight(GAUGE_HEIGHT)

    def show_gap(self, gap: Estimate) -> None:
        self._gap = gap
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, gap, small = self._look.theme, self._gap, text_font(SMALL_SIZE)
        reach = math.ceil(max(-gap.low, gap.high, LEAST_REACH) * 1.1)
        box = QRectF(self.rect()).adjusted(4, UNIT, -4, -24)
        x_of, labels = scale_of(box, -reach, reach), QRectF(box.left(), box.bottom() + 2, box.width(), 16)
        with painting(self) as painter:
            painter.fillRect(box, theme["raised"])
            band = QRectF(x_of(-SAME_WITHIN), box.top(), x_of(SAME_WITHIN) - x_of(-SAME_WITHIN), box.height())
            painter.fillRect(band, faded(theme["accent"], 0.25))
            painter.setPen(stroke(theme["faint"]))
            painter.drawLine(QLineF(x_of(0), box.top(), x_of(0), box.bottom()))
            paint_interval(
                painter, x_of, box.center().y(), gap, colour_of(gap, theme) if gap.sign else theme["text"]
            )
            for text, align in (
                (f"{reach} points worse", LEFT),
                ("the same", CENTRE),
                (f"{reach} points better", RIGHT),
            ):
                write(painter, labels, text, theme["muted"], small, align)
