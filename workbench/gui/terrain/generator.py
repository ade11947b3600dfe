"""The generator's panel: size, seed, densities, and what came of them."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRegularExpression, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

from simcore.game import LAST_SEED, whole
from simcore.terrain.densities import LANDSCAPES, MOST_DENSITY, PRESETS, Densities, densities_of
from simcore.terrain.kinds import LAYERS, SIZES, Layer, kinds_of
from workbench.gui.drawing import RIGHT
from workbench.gui.look import SMALL_SIZE, UNIT, code_font, text_font
from workbench.gui.state.table import Table
from workbench.gui.state.workspace import Workspace
from workbench.gui.terrain.controls import chooser, slider
from workbench.gui.terrain.scenery import icon_of
from workbench.gui.widgets import STRETCH, Panel, button, column, label, row, tip

SWATCH, PRESET_SIZE = 36, QSize(24, 15)
SEED_WIDTH, SEED_PADDING = 60, 28
FIGURES = {
    "Pieces": "",
    "Coverage": "The pieces' summed area, as a share of the table's",
    "Fitness": "100, less for pieces that overlap, overhang the edge or crowd each other",
    "Time": "To generate it",
}


class LayerRow(QWidget):
    """A picture of the layer, and its slider, with the presets as marks that can be clicked."""

    def __init__(self, layer: Layer, table: Table) -> None:
        super().__init__()
        self._layer, self._table, self._drags = layer, table, 0
        self.slider, self._value, swatch = (
            slider(layer.title, 0, MOST_DENSITY),
            label(style="strong"),
            label(),
        )
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._end_drag)
        swatch.setPixmap(icon_of(kinds_of(layer)[0]).pixmap(SWATCH))
        self._marks = QWidget()
        self._marks.setFixedHeight(PRESET_SIZE.height())
        self.presets = {density: self._preset(density) for density in PRESETS}
        self.setToolTip(tip(kinds_of(layer)[0].rules))
        title = row(label(layer.title), STRETCH, self._value, margins=(6, 0, 6, 0))
        track = row(self.slider, margins=(6, 0, 6, 0))
        self.setLayout(row(swatch, column(title, track, self._marks), spacing=2))

    def display(self, density: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(density)
        self._value.setText(f"{self._layer.letter}{density}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self._marks.width() - PRESET_SIZE.width()
        for density, mark in self.presets.items():
            mark.move(round(room * density / MOST_DENSITY), 0)

    def _preset(self, density: int) -> QToolButton:
        made = QToolButton(self._marks)
        made.setText(str(density))
        made.setObjectName("preset")
        made.setFont(text_font(SMALL_SIZE - 1))
        made.setFixedSize(PRESET_SIZE)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.clicked.connect(lambda: self._set(density, None))
        return made

    def _slide(self, density: int) -> None:
        self._set(density, (self._layer, self._drags))

    def _end_drag(self) -> None:
        self._drags += 1

    def _set(self, density: int, gesture: tuple[Layer, int] | None) -> None:
        self._table.generate(
            gesture, densities=self._table.recipe.densities._replace(**{self._layer.name: density})
        )


class Generator(Panel):
    def __init__(self, workspace: Workspace, table: Table, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._table = workspace, table
        names = (
            f"{size.name.replace('_', ' ').capitalize()}, {size.width} × {size.height}"
            for size in SIZES.values()
        )
        self.sizes = chooser("The table, in MU", names, lambda place: table.generate(size=list(SIZES)[place]))
        landscapes = list(LANDSCAPES.values())
        self.landscapes = chooser(
            "All six densities", LANDSCAPES, lambda n: table.generate(densities=landscapes[n])
        )
        self.landscapes.setPlaceholderText("Landscape…")
        self.seed, self.spelling = QLineEdit(), QLineEdit(placeholderText=str(Densities(20, 40, 0, 20)))
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{0,10}"), self))
        self.seed.textChanged.connect(self._fit_seed)
        self.landscapes.setMinimumWidth(SEED_WIDTH)
        self.seed.setToolTip("The same size, densities and seed always give the same field")
        self.spelling.setToolTip(
            "The densities, as the command line takes them. Type others, and press Return"
        )
        self.spelling.setFont(code_font())
        self.seed.editingFinished.connect(partial(self._take, self.seed))
        self.spelling.editingFinished.connect(partial(self._take, self.spelling))
        self.rows = {layer.name: LayerRow(layer, table) for layer in LAYERS}
        self.figures = {name: label(style="strong") for name in FIGURES}
        self.fight = button(actions["fight_here"], with_text=True)
        self.fight.setObjectName("primary")
        seed = row(
            self.landscapes,
            label("seed", "muted"),
            self.seed,
            button(actions["draw_field"]),
            spacing=UNIT // 2,
        )
        parts = (
            self.sizes,
            seed,
            *self.rows.values(),
            self.spelling,
            self._figures_grid(),
            STRETCH,
            row(self.fight),
        )
        self.setLayout(
            column(label("Generator", "heading"), *parts, margins=(12, UNIT, 12, UNIT), spacing=UNIT)
        )
        table.controls_changed.connect(self._show_recipe)
        table.changed.connect(self._show_figures)
        self._show_recipe()
        self._show_figures()

    def _figures_grid(self) -> QWidget:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for place, (name, hint) in enumerate(FIGURES.items()):
            title = label(name, "muted")
            title.setFont(text_font(SMALL_SIZE))
            for line, part in enumerate((title, self.figures[name])):
                part.setToolTip(hint)
                part.setAlignment(RIGHT if place == len(FIGURES) - 1 else Qt.AlignmentFlag.AlignLeft)
                grid.addWidget(part, line, place)
        return holder

    def _fit_seed(self, text: str) -> None:
        """With its first digits out of sight, it would read as another seed."""
        self.seed.setFixedWidth(
            max(SEED_WIDTH, self.seed.fontMetrics().horizontalAdvance(text) + SEED_PADDING)
        )

    def _take(self, field: QLineEdit) -> None:
        if not field.isModified():
            return
        field.setModified(False)
        with self._workspace.reporting():
            if field is self.spelling:
                self._table.generate(densities=densities_of(field.text()))
            elif field.text():
                self._table.generate(seed=whole("a seed", int(field.text()), 0, LAST_SEED))

    def _show_recipe(self) -> None:
        size, densities, seed = self._table.recipe
        self.sizes.setCurrentIndex(list(SIZES).index(size))
        known = list(LANDSCAPES.values())
        self.landscapes.setCurrentIndex(known.index(densities) if densities in known else -1)
        self.seed.setText(str(seed))
        self.spelling.setText(str(densities))
        for name, density in densities._asdict().items():
            self.rows[name].display(density)

    def _show_figures(self) -> None:
        field, seconds = self._table.field, self._table.now.seconds
        time = "–" if seconds is None else f"{seconds * 1000:.0f} ms"
        texts = (f"{len(field.pieces):,}", f"{field.coverage:.0%}", f"{field.fitness:.0f}", time)
        for figure, text in zip(self.figures.values(), texts, strict=True):
            figure.setText(text)
        self.figures["Pieces"].setToolTip(
            tip("\n".join(f"{n} {name}" for name, n in field.counts.items() if n))
        )
