"""The bar along the top: who fights, on which seed, scenario and rules, and Run."""

from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtCore import QRegularExpression, QTimer
from PySide6.QtGui import QAction, QRegularExpressionValidator, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QProgressBar, QSizePolicy, QWidget

from simcore import registry
from simcore.game import LAST_SEED, Game, whole
from workbench.gui.drawing import RIGHT
from workbench.gui.jobs import Jobs
from workbench.gui.look import UNIT, Look
from workbench.gui.pickers import Pickers
from workbench.gui.scenario_editor.board import quick_for
from workbench.gui.scenario_picker import ScenarioPicker
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, button, column, combo, label, row, tip

MOST_IN_LINE = 2
"""With more bots than this, they get a row of their own."""
SEED_WIDTH = 104
PATIENCE_MS = 250
"""Work that is over sooner than this shows no progress."""


class MatchupBar(QWidget):
    def __init__(self, workspace: Workspace, look: Look, jobs: Jobs, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self.quick: dict[Game, Any] = {}
        self.game = combo("The game")
        for game in registry.games().values():
            self.game.addItem(game.title, game.name)
        self.game.activated.connect(self._take_game)
        self.pickers = Pickers(workspace, look)
        self.add = button(actions["add_bot"])
        self._shown_seed: int | None = None
        self.seed = QLineEdit()
        self.seed.setFixedWidth(SEED_WIDTH)
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{0,10}"), self))
        self.seed.setToolTip("The same bots, rules and seed always give the same match")
        self.seed.editingFinished.connect(self.take_seed)
        self.scenario = ScenarioPicker(workspace, look, actions)
        self.rules = combo()
        self.rules.activated.connect(self._take_rules)
        self.run = button(actions["run"], with_text=True)
        self.run.setObjectName("primary")
        seed = row(label("seed", "muted"), self.seed, button(actions["draw_seed"]), spacing=UNIT // 2)
        self.imported = label(style="muted")
        self.imported.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.imported.hide()
        workspace.stage.replay_changed.connect(self._show_origin)
        self._in_line = row(self.add, button(actions["swap"]), spacing=UNIT // 2)
        self._below = row(STRETCH)
        self.pages = {name: button(actions[name], with_text=True) for name in ("fight", "lab", "terrain")}
        for page in self.pages.values():
            page.setObjectName("page_switch")
        self.activity = Activity(jobs, actions["cancel"])
        self._upper, self._lower, self._instead = QWidget(), QWidget(), row()
        self._terms = row(self.scenario, self.rules)
        parts = (self.game, self._in_line, seed, self._terms, self.run)
        self._upper.setLayout(row(*parts, spacing=UNIT + 4))
        self._lower.setLayout(column(self._below, self.imported, spacing=UNIT // 2))
        switch = row(*self.pages.values(), spacing=2)
        upper = row(self._upper, self._instead, STRETCH, self.activity, switch, spacing=UNIT + 4)
        upper.setStretchFactor(self.activity, 1000)  # Its words take what room is left, and no more.
        upper.setStretchFactor(self._instead, 2000)
        self.setLayout(column(upper, self._lower, margins=(UNIT, 2, UNIT, UNIT - 2), spacing=UNIT // 2))
        for signal in (workspace.matchup_changed, workspace.files_changed, workspace.documents.tabs_changed):
            signal.connect(self._refresh)
        look.changed.connect(self._refresh)
        self.pickers.unfolded.connect(self._refresh)
        self._refresh()

    def show_instead(self, tools: QWidget | None) -> None:
        """Those of a page that has no matchup; or, with none, the matchup again."""
        if (shown := self._instead.takeAt(0)) and (widget := shown.widget()):
            widget.hide()
        for part in (self._upper, self._lower):
            part.setVisible(tools is None)
        if tools:
            self._instead.addWidget(tools)
            tools.show()

    def _refresh(self) -> None:
        matchup = self._workspace.matchup
        self.game.setCurrentText(matchup.game.title)
        if matchup.seed != self._shown_seed:  # Otherwise what is being typed stays.
            self._shown_seed = matchup.seed
            self.seed.setText(str(matchup.seed))
        self._refresh_rules()
        self.scenario.refresh()
        self._refresh_quick()
        self.add.setVisible(len(matchup.game.bots) > 1)
        if (
            len(self.pickers.places) > MOST_IN_LINE
        ):  # Move first: even a moment in line would widen the window.
            self._seat_pickers(self._below)
        self.pickers.refresh()
        if len(self.pickers.seats) <= MOST_IN_LINE:
            self._seat_pickers(self._in_line)

    def _seat_pickers(self, place: QBoxLayout) -> None:
        if place.indexOf(self.pickers) < 0:
            for layout in (self._in_line, self._below):
                layout.removeWidget(self.pickers)
            place.insertWidget(0, self.pickers, stretch=100 * (place is self._below))

    def _show_origin(self) -> None:
        origin = self._workspace.stage.replay and self._workspace.stage.replay.header.origin
        self.imported.setText(
            f"Showing a {origin}, not a match of these bots. Run plays them." if origin else ""
        )
        self.imported.setVisible(bool(origin))

    def _refresh_rules(self) -> None:
        matchup = self._workspace.matchup
        self.rules.clear()
        for number, (name, rule_set) in enumerate(matchup.game.rule_sets.items()):
            self.rules.addItem(name, (name, None))
            item, most = (
                cast(QStandardItemModel, self.rules.model()).item(number),
                matchup.game.bots_under(name)[-1],
            )
            item.setEnabled(len(matchup.bots) <= most)
            item.setToolTip(
                tip(rule_set.help + ("" if item.isEnabled() else f"\nIt takes at most {most} bots."))
            )
        self.rules.setCurrentText(matchup.rules)
        if matchup.max_turns:
            limited = f"{matchup.rules}, {matchup.max_turns:,} {matchup.game.turn_word}s"
            self.rules.addItem(limited, (matchup.rules, matchup.max_turns))
            self.rules.setCurrentText(limited)
        self.rules.setToolTip(tip(matchup.game.rule_sets[matchup.rules].help))

    def _refresh_quick(self) -> None:
        """It takes the place of the rules, where they leave nothing to choose."""
        game = self._workspace.matchup.game
        if game.scenarios and game.scenarios.vary and game not in self.quick:
            self.quick[game] = quick_for(game, self._workspace, self._actions)
            self._terms.insertWidget(1, self.quick[game])
        self.rules.setVisible(game not in self.quick or self.rules.count() > 1)
        for own, quick in self.quick.items():
            quick.setVisible(own is game)
            if own is game:
                quick.refresh()

    def _take_game(self, number: int) -> None:
        self._workspace.switch_game(registry.game_named(self.game.itemData(number)))

    def _take_rules(self, number: int) -> None:
        rules, max_turns = self.rules.itemData(number)
        self._workspace.change(rules=rules, max_turns=max_turns)

    def take_seed(self) -> None:
        typed = self.seed.text()
        with self._workspace.reporting():
            if typed and int(typed) != self._workspace.matchup.seed:
                self._workspace.change(seed=whole("a seed", int(typed), 0, LAST_SEED))
        self.seed.setText(str(self._workspace.matchup.seed))
        self.seed.clearFocus()


class Activity(QWidget):
    """Long work, with its progress and a way to cancel it."""

    def __init__(self, jobs: Jobs, cancel: QAction) -> None:
        super().__init__()
        self._jobs = jobs
        self._label = label(style="muted")
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._label.setAlignment(RIGHT)
        self._bar = QProgressBar()
        self._bar.setFixedWidth(6 * UNIT)
        self._bar.setTextVisible(False)
        self.setLayout(row(self._label, self._bar, button(cancel)))
        self._words = ""
        self._timer = QTimer(self, interval=PATIENCE_MS)
        self._timer.timeout.connect(self._show_progress)
        jobs.changed.connect(self._watch)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """Where they do not fit, the first of them may, as in "Compiling"."""
        metrics, room = self._label.fontMetrics(), self._label.width()
        choices = self._words, self._words.partition(" ")[0]
        self._label.setText(next((each for each in choices if metrics.horizontalAdvance(each) <= room), ""))

    def _watch(self) -> None:
        if not self._jobs.labelled:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        for task in self._jobs.labelled[:1]:
            self._words = task.label
            self._fit_words()
            self.setToolTip(tip(task.label))
            self._bar.setRange(0, 0 if task.fraction is None else 100)
            self._bar.setValue(round(100 * (task.fraction or 0)))
            self.setVisible(self.isVisible() or not task.delay or task.fraction is not None)
