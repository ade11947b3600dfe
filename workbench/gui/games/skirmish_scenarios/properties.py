"""Beside the field: the scenario's name, and the selection's exact numbers."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit

from simcore.games.skirmish.editing.draft import Draft
from simcore.games.skirmish.editing.sketch import FIELD, Rect
from simcore.games.skirmish.parts import FARTHEST
from workbench.gui.games.skirmish_scenarios.canvas import SMALLEST
from workbench.gui.games.skirmish_scenarios.desk import Desk
from workbench.gui.games.skirmish_scenarios.picture import facing
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.widgets import STRETCH, Panel, column, label, tip

WIDTH = 184
_PLACE = ("x", "z", "width", "depth")
_HINTS = {
    "field": "Drag a box or a start to move it, or a handle to resize the field. The wheel zooms.",
    "box": "Drag a handle to resize it. The arrow keys nudge it, and further with Shift.",
    "start": "The arrow keys nudge it. Its stats and abilities are on the TOML tab.",
}
_TOOL_HINTS = {"box": "Drag on the field to draw a box."}
_PLACING = "Click on the field to place a start."


class _Number(QDoubleSpinBox):
    def __init__(self, low: float, high: float) -> None:
        super().__init__(decimals=3, minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self.setLocale(QLocale.c())  # As in the text.
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)

    def textFromValue(self, value: float) -> str:
        return f"{value + 0.0:.8g}"


class Properties(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setObjectName("properties")
        self.setFixedWidth(WIDTH)
        self.words = {
            "name": QLineEdit(placeholderText="Name"),
            "about": QLineEdit(placeholderText="What it is about"),
        }
        for key, line in self.words.items():
            line.textEdited.connect(partial(self._reword, key))
        self.numbers = {key: _Number(-FARTHEST if key in "xz" else SMALLEST, FARTHEST) for key in _PLACE}
        self.numbers["facing"] = _Number(-360, 360)
        self.numbers["facing"].setSuffix("°")
        self.numbers["facing"].setToolTip("0° is up, and 90° is to the right")
        self._form = QFormLayout(horizontalSpacing=UNIT, verticalSpacing=UNIT // 2)
        for key, number in self.numbers.items():
            self._form.addRow(label(key, "muted"), number)
            number.valueChanged.connect(partial(self._renumber, key))
        self.walls = QCheckBox("Walls around it")
        self.walls.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.walls.setToolTip("An open floor has no grid, so units find no paths around boxes")
        self.walls.clicked.connect(lambda is_on: desk.apply(lambda draft: draft.walled(is_on)))
        self.heading, self._counts, self._hint = (
            label(style="heading"),
            label(style="muted"),
            label(style="muted"),
        )
        for each in (self._counts, self._hint):
            each.setWordWrap(True)
            each.setFont(text_font(SMALL_SIZE + 1))
        top = column(label("Scenario", "heading"), *self.words.values(), self._counts, spacing=UNIT - 2)
        selection = column(self.heading, self.walls, spacing=UNIT - 2)
        selection.insertLayout(1, self._form)
        self.setLayout(column(top, selection, STRETCH, self._hint, margins=(UNIT + 4,) * 4, spacing=2 * UNIT))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        draft, tool = self._desk.draft, self._desk.tool
        self.setEnabled(draft is not None)
        if draft is None:
            return
        sketch, pick, values = draft.sketch, draft.selected, _values(draft)
        for key, line in self.words.items():
            if line.text() != getattr(sketch, key):
                line.setText(getattr(sketch, key))
                line.setCursorPosition(0)
            line.setToolTip(tip(line.text() or line.placeholderText()))
        for key, number in self.numbers.items():
            self._form.setRowVisible(number, key in values)
            number.blockSignals(True)
            number.setValue(values.get(key, 0))
            number.setSingleStep(15 if key == "facing" else sketch.grid.cell)
            number.blockSignals(False)
        self.walls.setVisible(pick == FIELD)
        self.walls.setChecked(sketch.bounds is not None)
        self.heading.setText(
            f"Start of {sketch.name_of(pick)}" if pick.kind == "start" else sketch.name_of(pick).capitalize()
        )
        sizes, boxes = " against ".join(str(len(team)) for team in sketch.teams), len(sketch.boxes)
        self._counts.setText(f"{sizes}, {boxes} box{'es' * (boxes != 1)}")
        doing = f"{_TOOL_HINTS.get(tool, _PLACING)} Hold Shift to add several."
        self._hint.setText(_HINTS[pick.kind] if tool == "select" else doing)

    def _reword(self, key: str, text: str) -> None:
        def edit(draft: Draft) -> Draft:
            sketch = draft.sketch
            return replace(
                draft, sketch=replace(sketch, name=text) if key == "name" else replace(sketch, about=text)
            )

        self._desk.apply(edit, f"typing {key}")

    def _renumber(self, key: str, value: float) -> None:
        def edit(draft: Draft) -> Draft:
            x, z, width, depth = ((_values(draft) | {key: value}).get(each, 0) for each in _PLACE)
            return (
                draft.turned(value)
                if key == "facing"
                else draft.placed(Rect.about(x, z, width / 2, depth / 2))
            )

        self._desk.apply(edit)


def _values(draft: Draft) -> dict[str, float]:
    """Those that can be set. A mirrored field stays centred."""
    if draft.rect is None:
        return {}
    pick, (x, z, half_width, half_depth) = draft.selected, draft.rect.numbers
    if pick.kind == "start":
        return {"x": x, "z": z, "facing": facing(pick, draft.sketch.teams[pick.side][pick.number])}
    size = {"width": 2 * half_width, "depth": 2 * half_depth}
    return size if pick == FIELD and draft.mirror else {"x": x, "z": z, **size}
