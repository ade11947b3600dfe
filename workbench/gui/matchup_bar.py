"""The bar along the top: who fights, on which seed and rules, and Run."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, QTimer
from PySide6.QtGui import QAction, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QProgressBar, QWidget

from simcore import folders, library
from simcore.game import LAST_SEED, whole
from workbench.gui.jobs import Jobs
from workbench.gui.look import UNIT, Look
from workbench.gui.state.documents import Document, label_of
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, button, combo, label, row, tip

PICKER_WIDTH = 208
SEED_WIDTH = 104
PATIENCE_MS = 250
"""Work that is over sooner than this shows no progress."""


class MatchupBar(QWidget):
    def __init__(self, workspace: Workspace, look: Look, jobs: Jobs, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self._game = label(style="strong")
        self.pickers: list[QComboBox] = []
        self._choices: list[Document | Path] = []
        self._picker_row = row()
        self._shown_seed: int | None = None
        self.seed = QLineEdit()
        self.seed.setFixedWidth(SEED_WIDTH)
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{0,10}"), self))
        self.seed.setToolTip("The same bots, rules and seed always give the same match")
        self.seed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.seed.editingFinished.connect(self.take_seed)
        self.rules = combo()
        self.rules.activated.connect(self._take_rules)
        self.run = button(actions["run"], with_text=True)
        self.run.setObjectName("primary")
        seed = row(label("seed", "muted"), self.seed, button(actions["draw_seed"]), spacing=UNIT // 2)
        sides = row(self._picker_row, button(actions["swap"]), spacing=UNIT // 2)
        parts = (self._game, sides, seed, self.rules, self.run, STRETCH, Activity(jobs, actions["cancel"]))
        self.setLayout(row(*parts, margins=(UNIT + 4, 2, UNIT, UNIT - 2), spacing=2 * UNIT))
        for signal in (workspace.matchup_changed, workspace.files_changed, workspace.documents.tabs_changed):
            signal.connect(self._refresh)
        look.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        matchup = self._workspace.matchup
        self._game.setText(matchup.game.title)
        if matchup.seed != self._shown_seed:  # Otherwise what is being typed stays.
            self._shown_seed = matchup.seed
            self.seed.setText(str(matchup.seed))
        self._refresh_rules()
        self._make_pickers(len(matchup.bots))
        at_hand = dict.fromkeys((*matchup.bots, *self._workspace.documents.tabs))
        by_path = {document.path: document for document in at_hand}
        listed = [*library.bots_in(folders.bots()), *library.bundled_bots(matchup.game).values()]
        self._choices = [each for each in at_hand if each.path not in listed]
        self._choices += [by_path.get(path, path) for path in listed]
        for side, picker in enumerate(self.pickers):
            picker.clear()
            for choice in self._choices:
                icon = self._look.theme.dot(*[side] * (choice is matchup.bots[side]))
                picker.addItem(icon, label_of(choice) if isinstance(choice, Path) else choice.label)
            if matchup.bots[side] in self._choices:
                picker.setCurrentIndex(self._choices.index(matchup.bots[side]))

    def _make_pickers(self, count: int) -> None:
        while len(self.pickers) < count:
            if self.pickers:
                self._picker_row.addWidget(label("vs", "muted"))
            picker = combo()
            picker.setFixedWidth(PICKER_WIDTH)
            picker.activated.connect(partial(self._take_bot, len(self.pickers)))
            self._picker_row.addWidget(picker)
            self.pickers.append(picker)

    def _refresh_rules(self) -> None:
        matchup = self._workspace.matchup
        self.rules.clear()
        for number, (name, rule_set) in enumerate(matchup.game.rule_sets.items()):
            self.rules.addItem(name, (name, None))
            self.rules.setItemData(number, tip(rule_set.help), Qt.ItemDataRole.ToolTipRole)
        self.rules.setCurrentText(matchup.rules)
        if matchup.max_turns:
            limited = f"{matchup.rules}, {matchup.max_turns:,} {matchup.game.turn_word}s"
            self.rules.addItem(limited, (matchup.rules, matchup.max_turns))
            self.rules.setCurrentText(limited)
        self.rules.setToolTip(tip(matchup.game.rule_sets[matchup.rules].help))

    def _take_bot(self, side: int, number: int) -> None:
        choice = self._choices[number]
        with self._workspace.reporting():
            document = self._workspace.documents.load(choice) if isinstance(choice, Path) else choice
            self._workspace.choose(side, document)
        self._refresh()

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
        self._bar = QProgressBar()
        self._bar.setFixedWidth(8 * UNIT)
        self._bar.setTextVisible(False)
        self.setLayout(row(self._label, self._bar, button(cancel)))
        self._timer = QTimer(self, interval=PATIENCE_MS)
        self._timer.timeout.connect(self._show_progress)
        jobs.changed.connect(self._watch)
        self.hide()

    def _watch(self) -> None:
        if not self._jobs.labelled:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        for task in self._jobs.labelled[:1]:
            self._label.setText(task.label)
            self._bar.setRange(0, 0 if task.fraction is None else 100)
            self._bar.setValue(round(100 * (task.fraction or 0)))
            self.setVisible(self.isVisible() or not task.delay or task.fraction is not None)
