"""The telemetry panel: the channel tree, and a plot for each channel that is ticked."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QScrollArea, QWidget

from simcore.debug.lines import held
from simcore.replay.table import Replay
from workbench.gui.drawing import CENTRE
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state import channels
from workbench.gui.state.channels import Line, Plottable
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace
from workbench.gui.telemetry.strip import Commands, CommandStrip, LineStrip, read_commands
from workbench.gui.telemetry.tree import ChannelTree
from workbench.gui.timeline.axis import LEFT_GUTTER, RIGHT_GUTTER
from workbench.gui.widgets import Panel, column, label, row

if TYPE_CHECKING:
    from workbench.gui.telemetry.plot import Plot

ALWAYS_IN_VIEW, PLOT_GAP = 3, 2
CLOSE_BUTTON_ROOM = 28
"""The dock's own, at the end of the header."""


class _Readings(NamedTuple):
    subject: object
    replay: Replay
    lines: dict[str, list[Line]]
    ghosts: dict[str, list[Line]]
    commands: Commands


class Telemetry(Panel):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self.plots: dict[str, Plot] = {}
        self._hovered: int | None = None
        self._readings: _Readings | None = None
        self._drawn_watches: object = None
        self.tree = ChannelTree()
        self.tree.setFixedWidth(LEFT_GUTTER)
        self.tree.toggled.connect(partial(channels.toggle, workspace))
        self.strip = CommandStrip(workspace.stage, look)
        self.header = self._make_header()
        self._empty = label("Plots appear with the match.", "muted")
        self._empty.setAlignment(CENTRE)
        self._stack = column(self._empty, spacing=PLOT_GAP)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(Panel(self._stack))
        self._scroller.verticalScrollBar().rangeChanged.connect(self._allow_for_scroll_bar)
        self.lines = LineStrip(workspace, look)
        self._lane = Panel(row(self.lines, _caption("Line that fired", RIGHT_GUTTER), spacing=0))
        self._lane.hide()  # Until there is a match.
        self.setLayout(row(self.tree, column(self._lane, self._scroller), spacing=0))
        playhead = workspace.stage.playhead
        workspace.stage.replay_changed.connect(self._read)
        for signal in (workspace.plots_changed, workspace.stage.ghost_changed):
            signal.connect(self._read)
        look.changed.connect(self._restyle)
        workspace.stage.selection_changed.connect(self._follow_selection)
        workspace.debugger.watches.changed.connect(self._read)
        for signal in (playhead.moved, playhead.span_changed):
            signal.connect(self._show_playhead)
        playhead.frame_changed.connect(self._show_values)

    def _make_header(self) -> QWidget:
        self.search = QLineEdit(placeholderText="Find a channel", clearButtonEnabled=True)
        self.search.setObjectName("small")
        self.search.setFont(text_font(SMALL_SIZE + 1))
        self.search.textChanged.connect(self.tree.search)
        finder = Panel(row(label("Telemetry", "heading"), self.search, margins=(UNIT, 0, 0, 0)))
        finder.setFixedWidth(LEFT_GUTTER)
        self._caption = _caption("", RIGHT_GUTTER - CLOSE_BUTTON_ROOM)
        return Panel(row(finder, self.strip, self._caption, spacing=0))

    def _read(self) -> None:
        workspace, replay = self._workspace, self._workspace.stage.replay
        if replay is None:
            return
        keys, ghost = list(channels.chosen(workspace.settings, replay.game)), workspace.stage.ghost
        offered = self._offered(replay)
        self.tree.offer(offered.values(), keys)
        self._lane.setVisible(replay.header.origin is None)
        subject, known = (replay, ghost, keys), self._readings

        def work(task: Task) -> _Readings:
            if known and known.subject == subject:
                return known
            ghosts = channels.read_lines(ghost.replay, keys) if ghost else {}
            return _Readings(
                subject, replay, channels.read_lines(replay, keys), ghosts, read_commands(replay)
            )

        if not (known and known.subject == subject and self._watched() is self._drawn_watches):
            workspace.runner.submit(Task("plots", work, self._draw, workspace.complain))

    def _restyle(self) -> None:
        if self._readings:
            self._draw(self._readings)

    def _select(self, unit: int) -> None:
        """The plots may still be those of the match before."""
        if self._readings and self._readings.replay is self._workspace.stage.replay:
            self._workspace.stage.select(unit)

    def _follow_selection(self) -> None:
        if any(plot.has_teams for plot in self.plots.values()):
            self._restyle()

    def _offered(self, replay: Replay) -> dict[str, Plottable]:
        watches = (each.expression for each in self._workspace.debugger.watches.listed)
        watched = (Plottable(channels.watch_key(text), "Watches", text) for text in watches)
        return channels.plottables(replay) | {each.key: each for each in watched}

    def _watched(self) -> object:
        """What the watches' plots are drawn from."""
        watches = self._workspace.debugger.watches
        return watches.values if watches.listed else None

    def _draw(self, readings: _Readings) -> None:
        from workbench.gui.telemetry.plot import Plot  # It loads pyqtgraph, which start-up does not wait for.

        stage, watches = self._workspace.stage, self._workspace.debugger.watches
        offered, playhead = self._offered(readings.replay), stage.playhead
        is_same_match = self._readings is not None and self._readings.replay is readings.replay
        added = [key for key in readings.lines if key not in self.plots and is_same_match]
        self._readings, self._drawn_watches = readings, self._watched()
        watched = {
            channels.watch_key(text): [Line(stage.selected, held(values, readings.replay.game))]
            for text, values in watches.values.items()
            if not isinstance(values, str)
        }
        for key in [key for key in self.plots if key not in readings.lines]:
            self.plots.pop(key).deleteLater()
        for key, lines in readings.lines.items():
            if key not in self.plots:
                self.plots[key] = Plot(playhead, self._look, partial(channels.toggle, self._workspace, key))
                self.plots[key].hovered.connect(self._hover)
                self.plots[key].legend.picked.connect(self._select)
                self._stack.addWidget(self.plots[key], 1)
            about = offered.get(key) or Plottable(key, "", key.rpartition(".")[2])
            self.plots[key].draw(
                about,
                watched.get(key, lines),
                readings.ghosts.get(key, ()),
                readings.replay.roster,
                stage.selected,
            )
        self._empty.setText("Tick a channel on the left to plot it.")
        self._empty.setVisible(not self.plots)
        self._make_room()
        self.strip.show_commands(readings.commands)
        self._allow_for_scroll_bar()
        self._show_values()
        if added:
            QTimer.singleShot(0, self, partial(self._reveal, added[-1]))

    def _reveal(self, key: str) -> None:
        """A plot that has just been ticked may lie below those in view."""
        if key in self.plots:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._scroller.ensureWidgetVisible(self.plots[key], 0, 0)

    def _make_room(self) -> None:
        """The legends of teams are taller, and the first few should not need scrolling."""
        first = [plot for plot in self.plots.values() if plot.has_teams][:ALWAYS_IN_VIEW]
        self._scroller.setMinimumHeight(sum(plot.legend.minimumHeight() + PLOT_GAP for plot in first))

    def _allow_for_scroll_bar(self) -> None:
        """The legends give up its width, so that the plots stay in line with the timeline."""
        bar = self._scroller.verticalScrollBar()
        for plot in self.plots.values():
            plot.legend.setFixedWidth(RIGHT_GUTTER - bar.sizeHint().width() * (bar.maximum() > 0))

    def _hover(self, frame: int | None) -> None:
        self._hovered = frame
        self._show_values()

    def _show_values(self) -> None:
        for plot in self.plots.values():
            plot.show_frame(self._hovered)
        ghost = self._workspace.stage.ghost
        words = f"Dashed: {ghost.title}" if ghost else "Commands"
        self._caption.setText(words if self._hovered is None else f"At frame {self._hovered:,}")

    def _show_playhead(self) -> None:
        for plot in self.plots.values():
            plot.view.refresh()


def _caption(text: str, width: int) -> QLabel:
    made = label(text, "muted")
    made.setFont(text_font(SMALL_SIZE + 1))
    made.setFixedWidth(width)
    made.setIndent(UNIT)
    return made
