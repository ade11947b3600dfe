"""One plot, with its legend beside it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QWidget

from simcore.game import Unit
from workbench.gui.drawing import faded, mixed
from workbench.gui.look import Look
from workbench.gui.state.channels import Line, Plottable
from workbench.gui.state.playhead import Playhead
from workbench.gui.telemetry.chart import Chart, curve_of
from workbench.gui.telemetry.legend import LINE_HEIGHT, Legend
from workbench.gui.telemetry.squads import Squads
from workbench.gui.widgets import STRETCH, close_button, column, row

LIT, DIMMED = 0.6, 0.55


class Plot(QWidget):
    hovered = Signal(object)
    """The frame under the mouse, or None."""

    def __init__(self, playhead: Playhead, look: Look, remove: Callable[[], None]) -> None:
        super().__init__()
        self._playhead, self._look = playhead, look
        self.has_teams = False
        self.view = Chart(playhead, look)
        self.axis = self.view.axis
        self.view.viewport().installEventFilter(self)
        self.legend = Legend(look)
        closer = close_button("Remove this plot", remove)
        closer.setFixedHeight(LINE_HEIGHT + 1)
        self.legend.setLayout(row(STRETCH, column(closer, STRETCH), margins=(0, 0, 4, 0)))
        self.setLayout(row(self.view, self.legend, spacing=0))
        self.show_frame(None)

    def draw(
        self,
        about: Plottable,
        lines: Sequence[Line],
        ghosts: Sequence[Line],
        roster: Sequence[Unit],
        selected: int,
    ) -> None:
        """Among teams, the selected unit's line stands out, and only it has a ghost."""
        theme, squads = (
            self._look.theme,
            Squads(roster, [line.unit for line in lines if line.unit is not None]),
        )
        self.has_teams = squads.are_needed

        def colour_of(line: Line) -> QColor:
            if line.unit is None:
                return theme["accent"]
            if not self.has_teams:
                return theme.unit(roster, line.unit % len(roster))
            colour = theme.side(roster[line.unit].side)
            return mixed(colour, theme["text"], LIT) if line.unit == selected else faded(colour, DIMMED)

        if self.has_teams:
            ghosts = [ghost for ghost in ghosts if ghost.unit == selected]
        groups = (
            (ghosts, True),
            (sorted(lines, key=lambda line: self.has_teams and line.unit == selected), False),
        )
        self.view.show_curves(
            [curve_of(each.values, colour_of(each), is_ghost=ghost) for own, ghost in groups for each in own]
        )
        named = [
            ("" if line.unit is None else roster[line.unit].name, colour_of(line), line) for line in lines
        ]
        by_unit = {ghost.unit: ghost for ghost in ghosts}
        self.legend.describe(about, named, by_unit, squads if self.has_teams else None, selected)

    def show_frame(self, hovered: int | None) -> None:
        """The legend gives the values under the mouse, or else at the playhead."""
        self.view.hovered = hovered
        self.view.refresh()
        self.legend.show_frame(self._playhead.frame if hovered is None else hovered)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        elif isinstance(event, QMouseEvent):
            self.hovered.emit(None if event.buttons() else round(self.axis.frame_at(event.position().x())))
        return False
