"""What the Lab's tabs share: controls, a button to start and stop, and words while there is no result."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from workbench.gui.drawing import CENTRE
from workbench.gui.look import UNIT, Look
from workbench.gui.state.lab import Experiment
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Panel, column, label, row


class Tab(Panel):
    def __init__(
        self, workspace: Workspace, look: Look, experiment: Experiment[Any], verb: str, empty: str
    ) -> None:
        super().__init__()
        self._workspace, self._look, self._lab = workspace, look, workspace.lab
        self._experiment, self._verb, self._empty_words = experiment, verb, empty
        self.start = QPushButton(verb)
        self.start.setObjectName("start")
        self.start.clicked.connect(self._start_or_stop)
        self.empty = label(empty, "muted")
        self.empty.setAlignment(CENTRE)
        self.about = label(style="muted")
        for each in (self.empty, self.about):
            each.setWordWrap(True)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)

    def lay_out(
        self,
        controls: list[QWidget],
        content: QWidget,
        begin: Callable[[], None],
        draw: Callable[[Any], None],
        tools: Sequence[QWidget] = (),
    ) -> None:
        """`draw` is given each result. The `tools` are there only while there is one."""
        self.begin, self._draw, self._tools = begin, draw, tools
        self._pages.addWidget(content)
        layout = column(
            row(*controls, self.start, STRETCH, *tools),
            self._pages,
            self.about,
            margins=(2 * UNIT, UNIT + 4, 2 * UNIT, UNIT),
            spacing=UNIT + 4,
        )
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)
        for signal in (self._experiment.changed, self._look.changed):
            signal.connect(self._refresh)
        for signal in (self._workspace.edited, self._workspace.matchup_changed):
            signal.connect(self._describe)
        self._experiment.counted.connect(self._show_count)
        self._refresh()

    def _start_or_stop(self) -> None:
        with self._workspace.reporting():
            self._experiment.stop() if self._experiment.is_running else self.begin()

    def _refresh(self) -> None:
        experiment = self._experiment
        self.start.setText("Stop" if experiment.is_running else self._verb)
        self._show_count()
        self._pages.setCurrentIndex(experiment.found is not None)
        for tool in self._tools:
            tool.setVisible(experiment.found is not None)
        if experiment.found is not None:
            self._draw(experiment.found)
        self._describe()

    def _show_count(self) -> None:
        """Where matches are long, the first result may be half a minute away."""
        played = self._experiment.played
        playing = "Playing…" + f" {played:,} matches so far" * (played > 1)
        self.empty.setText(playing if self._experiment.is_running else self._empty_words)

    def _describe(self) -> None:
        experiment, subject, document = self._experiment, self._experiment.subject, self._experiment.document
        if subject is None or document is None:
            return
        matchup, sides = self._workspace.matchup, subject.setup.teams
        now = matchup.scenario if matchup.game is subject.game else None
        teams = f"{sides.count(0)}v{sides.count(1)}, " * (len(sides) > 2)
        facts = [
            f"{subject.program[1]}, {subject.setup.terms}, {teams}a field of {len(subject.opponents)}.",
            "The bot has been edited since." * (document.text != subject.program[0]),
            "The scenario has changed since." * (now is not None and now.scenario != subject.setup.scenario),
            "Stopped early." * (not experiment.is_finished and not experiment.is_running),
            experiment.found.note,  # type: ignore[union-attr]
        ]
        self.about.setText(" ".join(filter(None, facts)))
