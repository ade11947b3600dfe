"""The telemetry panel: the channel tree, and a plot for each channel that is ticked."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from simcore.replay.table import Replay
from workbench.gui.drawing import CENTRE
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state import channels
from workbench.gui.state.channels import Line, Plottable
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace
from workbench.gui.telemetry.plot import Plot
from workbench.gui.telemetry.strip import Commands, CommandStrip, read_commands
from workbench.gui.telemetry.tree import ChannelTree
from workbench.gui.timeline.axis import LEFT_GUTTER, RIGHT_GUTTER
from workbench.gui.widgets import Panel, column, label, row

CLOSE_BUTTON_ROOM = 28
"""The dock's own, at the end of the header."""


class _Readings(NamedTuple):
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
        self.tree = ChannelTree()
        self.tree.setFixedWidth(LEFT_GUTTER)
        self.tree.toggled.connect(self._toggle)
        self.strip = CommandStrip(workspace.stage, look)
        self.header = self._make_header()
        self._empty = label("Plots appear with the match.", "muted")
        self._empty.setAlignment(CENTRE)
        self._stack = column(self._empty, spacing=2)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(Panel(self._stack))
        self._scroller.verticalScrollBar().rangeChanged.connect(self._allow_for_scroll_bar)
        self.setLayout(row(self.tree, self._scroller, spacing=0))
        playhead = workspace.stage.playhead
        workspace.stage.replay_changed.connect(self._read)
        look.changed.connect(self._read)
        playhead.moved.connect(self._show_playhead)
        playhead.span_changed.connect(self._show_span)
        playhead.frame_changed.connect(self._show_values)

    def _make_header(self) -> QWidget:
        self.search = QLineEdit(placeholderText="Find a channel", clearButtonEnabled=True)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search.setObjectName("small")
        self.search.setFont(text_font(SMALL_SIZE + 1))
        self.search.textChanged.connect(self.tree.search)
        finder = Panel(row(label("Telemetry", "heading"), self.search, margins=(UNIT, 0, 0, 0)))
        finder.setFixedWidth(LEFT_GUTTER)
        self._caption = label(style="muted")
        self._caption.setFont(text_font(SMALL_SIZE + 1))
        self._caption.setFixedWidth(RIGHT_GUTTER - CLOSE_BUTTON_ROOM)
        self._caption.setIndent(UNIT)
        return Panel(row(finder, self.strip, self._caption, spacing=0))

    def _toggle(self, key: str) -> None:
        assert self._workspace.stage.replay is not None
        keys = channels.chosen(self._workspace.settings, self._workspace.stage.replay.game)
        keys[:] = [each for each in keys if each != key] if key in keys else [*keys, key]
        self._read()

    def _read(self) -> None:
        replay, ghost = self._workspace.stage.replay, self._workspace.stage.ghost
        if replay is None:
            return
        keys = list(channels.chosen(self._workspace.settings, replay.game))
        self.tree.offer(channels.plottables(replay).values(), keys)

        def work(task: Task) -> _Readings:
            ghosts = channels.read_lines(ghost, keys) if ghost else {}
            return _Readings(replay, channels.read_lines(replay, keys), ghosts, read_commands(replay))

        self._workspace.runner.submit(Task("plots", work, self._draw, self._workspace.complain))

    def _draw(self, readings: _Readings) -> None:
        offered, playhead = channels.plottables(readings.replay), self._workspace.stage.playhead
        for key in [key for key in self.plots if key not in readings.lines]:
            self.plots.pop(key).deleteLater()
        for key, lines in readings.lines.items():
            if key not in self.plots:
                self.plots[key] = Plot(playhead, self._look, partial(self._toggle, key))
                self.plots[key].hovered.connect(self._hover)
                self._stack.addWidget(self.plots[key], 1)
            about = offered.get(key) or Plottable(key, "", key.rpartition(".")[2])
            self.plots[key].draw(about, lines, readings.ghosts.get(key, ()), readings.replay.roster)
        self._empty.setText("Tick a channel on the left to plot it.")
        self._empty.setVisible(not self.plots)
        self.strip.show_commands(readings.commands)
        self._allow_for_scroll_bar()
        self._show_values()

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
        ghost = "Dashed: the run before" if self._workspace.stage.ghost else "Commands"
        self._caption.setText(ghost if self._hovered is None else f"At frame {self._hovered:,}")

    def _show_playhead(self) -> None:
        for plot in self.plots.values():
            plot.show_playhead()

    def _show_span(self) -> None:
        for plot in self.plots.values():
            plot.show_span()
