"""The situation at the playhead, as fields to change. Each change plays the branch again."""

import math
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDoubleSpinBox, QGridLayout, QScrollArea, QWidget

from simcore.game import Row
from simcore.replay.situations import Settable, settables
from workbench.gui.look import UNIT, Look
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Panel, column, combo, label, row

COLUMNS, TALLEST = 2, 440
LARGEST_VAR = 1e12
Field = QCheckBox | QComboBox | QDoubleSpinBox


class Situation(QDialog):
    """It blocks nothing, and follows the playhead and the selection."""

    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        super().__init__(window, Qt.WindowType.Tool)
        self._workspace, self._stage, self._look = workspace, workspace.stage, look
        self.fields: dict[str, Field] = {}
        self._offered: list[Settable] = []
        self.setWindowTitle("Edit the situation")
        self.units = combo("Whose situation")
        self.units.activated.connect(self._stage.select)
        self._when = label(style="muted")
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(
            column(row(self.units, self._when, STRETCH), self._scroller, margins=(UNIT,) * 4, spacing=UNIT)
        )
        for signal in (self._stage.playhead.frame_changed, self._stage.selection_changed):
            signal.connect(self._follow)
        workspace.debugger.changed.connect(self._follow)
        workspace.branches.changed.connect(self._follow)

    def open_beside(self, arena: QWidget) -> None:
        """It starts out clear of the units."""
        self._stage.playhead.pause()
        self._fill()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Moved):
            room = arena.mapTo(arena.window(), QPoint()).x()
            self.move(arena.mapToGlobal(QPoint(-min(self.width() + UNIT, room), UNIT)))
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow(self) -> None:
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        stage, debugger, replay = self._stage, self._workspace.debugger, self._stage.replay
        if replay is None or debugger.trouble:
            self.hide()
            return
        if debugger.explainer is None or self._workspace.branches.pending:
            return
        lineup = debugger.explainer.course.lineup_after(stage.playhead.frame)
        names = [f"{unit.name}: {lineup.bots[unit.bot].name}" for unit in replay.roster]
        self.units.clear()
        for name, unit in zip(names, replay.roster, strict=True):
            self.units.addItem(self._look.theme.dot(unit.side), name)
        self.units.setCurrentIndex(stage.selected)
        self._when.setText(f"at {replay.game.turn_word} {stage.frame['turn']:,}")
        offered = [each for each in settables(lineup).values() if each.owner in (None, stage.selected)]
        if offered != self._offered:
            self._make_fields(offered)
        self._show_values(stage.frame)

    def _make_fields(self, offered: list[Settable]) -> None:
        self._offered, self.fields = offered, {each.column: self._field(each) for each in offered}
        grid = QGridLayout()
        grid.setSpacing(UNIT - 2)
        rows = math.ceil(len(offered) / COLUMNS)
        for place, each in enumerate(offered):
            across, down = divmod(place, rows)
            name = label(each.label[:24], "muted")
            name.setIndent(UNIT * across)
            grid.addWidget(name, down, 2 * across)
            grid.addWidget(self.fields[each.column], down, 2 * across + 1)
        page = Panel()
        page.setLayout(grid)
        self._scroller.setWidget(page)
        self._scroller.setFixedSize(
            page.sizeHint().width() + 2 * UNIT, min(page.sizeHint().height(), TALLEST)
        )
        self.adjustSize()

    def _field(self, settable: Settable) -> Field:
        change = partial(self._change, settable.column)
        if settable.choices:
            choice = combo()
            choice.addItems(settable.choices)
            choice.textActivated.connect(change)
            return choice
        if settable.whole and (settable.low, settable.high) == (0, 1):
            switch = QCheckBox()
            switch.clicked.connect(lambda: change(int(switch.isChecked())))
            return switch
        number = QDoubleSpinBox(decimals=0 if settable.whole else 2)
        number.setKeyboardTracking(False)
        number.setRange(max(settable.low, -LARGEST_VAR), min(settable.high, LARGEST_VAR))
        number.setSingleStep(0.1 if not settable.whole and settable.high - settable.low < 20 else 1)
        number.setFixedWidth(11 * UNIT)
        number.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        limits = f"{settable.low:g} to {settable.high:g} " * math.isfinite(settable.low)
        number.setToolTip(f"{limits}{settable.unit}")
        number.valueChanged.connect(change)
        return number

    def _show_values(self, frame: Row) -> None:
        for each in self._offered:
            name, field = each.column, self.fields[each.column]
            with QSignalBlocker(field):
                if isinstance(field, QComboBox):
                    field.setCurrentText(frame[name])
                elif isinstance(field, QCheckBox):
                    field.setChecked(bool(frame[name]))
                else:  # An angle may have wound beyond the field's range.
                    field.setValue(math.fmod(frame[name], 360) if each.unit == "°" else frame[name])

    def _change(self, name: str, value: float | str) -> None:
        with self._workspace.reporting():
            self._workspace.branches.with_edits({name: value})
        self._follow()
