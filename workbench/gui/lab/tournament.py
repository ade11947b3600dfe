"""The Tournament tab."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QPushButton, QSpinBox

from simcore.lab import limits
from simcore.lab.standings import Result
from workbench.gui.lab.record import RecordView
from workbench.gui.lab.sheet import Tab
from workbench.gui.lab.standings import Standings
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Hint, Panel, column, combo, label, row

if TYPE_CHECKING:
    from simcore.lab.tournament import Tournament

ROUNDS = 1000
_RESULTS = {"All results": None, "Wins": Result.WIN, "Draws": Result.DRAW, "Losses": Result.LOSS}
_EMPTY = """Rate the bot in the editor and the field against each other.
Then click any cell to list its matches, and any match to watch it."""


class TournamentTab(Tab):
    def __init__(self, workspace: Workspace, look: Look, export: QAction) -> None:
        super().__init__(workspace, look, workspace.lab.tournament, "Play", _EMPTY)
        self.kind = combo("In a gauntlet, only the bot in the editor meets the others")
        self.kind.addItems(["Round robin", "Gauntlet"])
        self.rounds = QSpinBox(minimum=1, maximum=limits.MOST_ROUNDS, singleStep=ROUNDS, suffix=" rounds")
        self.rounds.setValue(ROUNDS)
        self.rounds.setGroupSeparatorShown(True)
        self.rounds.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.rounds.setToolTip("In each, a pair meets once from each side")
        self.standings, self.record, self.title = Standings(look), RecordView(look), label(style="strong")
        self.title.setMinimumWidth(1)
        self.result, self.order = combo("Which matches", "flat"), combo("In which order", "flat")
        self.title.setFixedHeight(self.result.sizeHint().height())
        self.result.addItems(list(_RESULTS))
        self.order.addItems(["Quickest first", "Longest first"])
        self.bouts = QListWidget()
        self.bouts.setFont(text_font(SMALL_SIZE + 1))
        self.bouts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bouts.setToolTip("Click a match to watch it")
        self._hint = Hint(self.bouts, "")
        details = row(
            column(self.title, self.record, spacing=4),
            column(row(self.result, self.order, STRETCH), self.bouts),
            spacing=3 * UNIT,
        )
        details.setStretch(0, 1)
        details.setStretch(1, 1)
        content = column(self.standings, details, spacing=UNIT)
        content.setStretch(0, 100)
        content.setStretch(1, 1)
        self.standings.currentCellChanged.connect(self._choose)
        for each in (self.result, self.order):
            each.activated.connect(self._choose)
        for signal in (self.bouts.clicked, self.bouts.activated):
            signal.connect(self._watch)
        self._lab.bouts.changed.connect(self._list)
        self.export = QPushButton(export.iconText())
        self.export.setToolTip("Write the results as one web page")
        self.export.clicked.connect(export.trigger)
        self.lay_out([self.kind, self.rounds], Panel(content), self._begin, self._show, [self.export])

    def _begin(self) -> None:
        self.rounds.interpretText()
        self._lab.play_tournament(self.rounds.value(), gauntlet=bool(self.kind.currentIndex()))

    def _show(self, table: "Tournament") -> None:
        if table is not self.standings.table:
            self.standings.show_table(table)

    def _choose(self) -> None:
        table = self.standings.table
        if table is None or self.standings.currentItem() is None:
            return
        bot, opponent = self.standings.chosen
        record, whom = table.record(bot, opponent), "all" if opponent is None else table.labels[opponent]
        self.title.setText(f"{table.labels[bot]} against {whom}")
        self.record.show_record(record, table.draw.bots[0].game)
        self.standings.viewport().update()
        result = _RESULTS[self.result.currentText()]
        self._lab.list_bouts(bot, opponent, result, longest=bool(self.order.currentIndex()))

    def _list(self) -> None:
        self._hint.text = "Reading…" if self._lab.bouts.is_running else "There are none."
        self.bouts.clear()
        labels = self.standings.table.labels if self.standings.table else []
        for bout in self._lab.bouts.found or ():
            length = f"{bout.turns:,} {bout.lineup.game.turn_word}s"
            how = f"{bout.result.title()}, {bout.method.replace('_', ' ')}"
            self.bouts.addItem(f"{length} · {how} · {labels[bout.against]} · seed {bout.seed}")

    def _watch(self, index: QModelIndex) -> None:
        bout = (self._lab.bouts.found or [])[index.row()]
        self._lab.watch(bout.lineup.bots, bout.lineup.setup, bout.seed)
