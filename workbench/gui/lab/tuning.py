"""The Tune tab."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea

from simcore import folders
from simcore.files import replacing, unused_path
from simcore.lab import limits
from simcore.lang.source import ENDING
from workbench.gui.lab.graph import Graph
from workbench.gui.lab.sheet import Tab
from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Panel, column, combo, label, row

if TYPE_CHECKING:
    from simcore.lab.tuning import Tuning

EFFORTS = {"Quick": 0.2, "Normal": 1, "Thorough": 5}
COLUMNS = 2
_STOPPED = "Stopped before the search was over: the numbers stay as they are."
_EMPTY = """Let the bot in the editor find better numbers for each PARAM that has a range.
To make one, put the cursor on a number in a rule and press Ctrl+M."""


class TuneTab(Tab):
    def __init__(self, workspace: Workspace, look: Look, rewrite: Callable[[str], None]) -> None:
        """`rewrite` makes one edit in the editor."""
        super().__init__(workspace, look, workspace.lab.tuning, "Tune", _EMPTY)
        self._rewrite = rewrite
        self.effort = combo("How many matches to play")
        for name, factor in EFFORTS.items():
            matches = round(factor * limits.TUNE_MATCHES)
            self.effort.addItem(f"{name}: {matches:,} matches", matches)
        self.effort.setCurrentIndex(1)
        self.headline = label(style="headline")
        self.headline.setWordWrap(True)
        self.apply, self.copy = QPushButton("Apply to the bot"), QPushButton("Save as a copy")
        self.apply.clicked.connect(self._apply)
        self.copy.clicked.connect(self._save_copy)
        self._offers = Panel(row(self.apply, self.copy, STRETCH))
        self.progress = Graph()
        self.sweeps: dict[str, Graph] = {}
        self._drawn: object = None
        self._grid = QGridLayout()
        self._grid.setSpacing(UNIT)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addLayout(
            column(label("Score by generation: the mean, and the best", "heading"), self.progress),
            0,
            0,
            1,
            COLUMNS,
        )
        scroller = QScrollArea(widgetResizable=True)
        plots = Panel()
        plots.setLayout(self._grid)
        scroller.setWidget(plots)
        self.lay_out(
            [self.effort],
            Panel(column(self.headline, self._offers, scroller, spacing=UNIT)),
            self._begin,
            self._show,
        )
        workspace.edited.connect(self._offer)

    def _begin(self) -> None:
        self._lab.tune(self.effort.currentData())

    def _show(self, found: "Tuning") -> None:
        from simcore.lab.tuning import GENERATIONS  # This loads numba.

        theme, has_words = self._look.theme, found.gain or self._experiment.is_running
        self.headline.setText(str(replace(found, note="")) if has_words else _STOPPED)
        self._offer()
        self.progress.begin(theme)
        generations = list(range(1, len(found.history) + 1))
        self.progress.add_line(generations, [each.best for each in found.history], theme["faint"])
        self.progress.add_line(generations, [each.mean for each in found.history], theme["accent"], dots=True)
        self.progress.plotItem.setXRange(1, GENERATIONS + 1)
        self._show_sweeps(found)

    def _show_sweeps(self, found: "Tuning") -> None:
        """Those already drawn stay: a plot is slow to make, and they come one at a time."""
        from simcore.lab.tuning import in_full  # This loads numba.

        theme = self._look.theme
        if self._drawn != (found.history, found.text, theme) or len(found.sweeps) < len(self.sweeps):
            for graph in self.sweeps.values():
                if cell := graph.parentWidget():
                    self._grid.removeWidget(cell)
                    cell.hide()
                    cell.deleteLater()
            self.sweeps, self._drawn = {}, (found.history, found.text, theme)
        for place, (name, sweep) in list(enumerate(found.sweeps.items()))[len(self.sweeps) :]:
            graph = self.sweeps[name] = Graph()
            before, after = found.before[name], found.after[name]
            graph.begin(theme)
            graph.add_estimates(*sweep, theme["accent"])
            graph.add_upright(before, theme["muted"], Qt.PenStyle.DashLine)
            if after != before:
                graph.add_upright(after, theme["good"], Qt.PenStyle.SolidLine)
            title = label(
                f"{name}: {in_full(before)} → {in_full(after)}"
                if after != before
                else f"{name} stays {in_full(before)}",
                "heading",
            )
            title.setMinimumWidth(1)
            self._grid.addWidget(Panel(column(title, graph)), 1 + place // COLUMNS, place % COLUMNS)

    def _offer(self) -> None:
        tuning = self._lab.tuning
        self._offers.setHidden(not (tuning.found and tuning.found.improved))
        text = tuning.document.text if tuning.document else ""
        self.apply.setEnabled(self._lab.tuned(text) != text)

    def _apply(self) -> None:
        if document := self._lab.tuning.document:
            self._workspace.show(document)
            self._rewrite(self._lab.tuned(document.text))
            self._workspace.tell("The numbers are in the editor. Undo takes them back.")

    def _save_copy(self) -> None:
        document, found = self._lab.tuning.document, self._lab.tuning.found
        assert document and found
        folder = document.path.parent if document.path and not document.borrowed else folders.bots()
        path = unused_path(folder, f"{document.file.rpartition('.')[0] or document.file}_tuned", ENDING)
        with self._workspace.reporting():
            with replacing(path) as file:
                file.write(replace(document.saved, text=found.text).encode())
            self._workspace.tell(f"Saved {path}")
            self._workspace.files_changed.emit()
