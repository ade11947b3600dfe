"""The gallery: a sheet of portraits for each lineage, and the portrait of any call sign."""

import re
from string import ascii_uppercase as LETTERS

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPushButton, QWidget

from simcore.games.tactics.call_signs import CALL_SIGNS, CELLS, COLUMNS, ROWS, call_sign
from simcore.games.tactics.lineages import LINEAGES
from workbench.gui.drawing import CENTRE, Layer, painting, ring, stroke, write
from workbench.gui.games.tactics.battle import battle_on
from workbench.gui.games.tactics.portraits import paint_face
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import STRETCH, column, label, row

SIZE, LIST_WIDTH, LARGE, ICON, NAME_HEIGHT = QSize(1040, 610), 212, 184, 36, 16
ADVICE = f"Type AA-00 to {call_sign(CALL_SIGNS - 1)}, or a number from 0 to {CALL_SIGNS - 1:,}."
_SIGN = re.compile(rf"([A-Z])([A-Z])[\s\-–]*([0-{COLUMNS - 1}])([0-{ROWS - 1}])")
_STEPS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -COLUMNS,
    Qt.Key.Key_Down: COLUMNS,
    Qt.Key.Key_PageUp: -CELLS,
    Qt.Key.Key_PageDown: CELLS,
}


def number_of(text: str) -> int | None:
    """Of a call sign, or of a number that was typed in its place."""
    text = text.strip().upper().replace(",", "")
    if found := _SIGN.fullmatch(text):
        letters = LETTERS.index(found[1]) * len(LETTERS) + LETTERS.index(found[2])
        return letters * CELLS + int(found[4]) * COLUMNS + int(found[3])
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) and int(text) < CALL_SIGNS else None


class Gallery(QDialog):
    def __init__(self, parent: QWidget, stage: Stage, look: Look) -> None:
        super().__init__(parent)
        self.setWindowTitle("Portrait gallery")
        self.sheets, self.sheet, self.large = QListWidget(), Sheet(look), _Large()
        self.sheets.setObjectName("choices")
        self.sheets.setStyleSheet("QListWidget::item { padding: 3px 4px; }")
        self.sheets.setIconSize(QSize(ICON, ICON))
        self.sheets.setFixedWidth(LIST_WIDTH)
        for each in LINEAGES:
            self.sheets.addItem(
                QListWidgetItem(_icon_of(each.name), f"{each.name}\n{each.ancestry}, SIZ {each.siz}")
            )
        self.field = QLineEdit(placeholderText="Find a call sign")
        self.sign, self.facts, self.advice = (
            label(style="headline"),
            label(style="muted"),
            label(style="muted"),
        )
        for words in (self.sign, self.facts, self.advice):
            words.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            words.setWordWrap(True)
        self.earlier, self.later = QPushButton(autoDefault=False), QPushButton(autoDefault=False)
        self.earlier.clicked.connect(lambda: self._choose(self.sheet.number - CELLS))
        self.later.clicked.connect(lambda: self._choose(self.sheet.number + CELLS))
        side = QWidget()
        side.setFixedWidth(LARGE + UNIT)
        parts = (
            self.field,
            self.large,
            self.sign,
            self.facts,
            self.advice,
            STRETCH,
            row(self.earlier, self.later),
        )
        side.setLayout(column(*parts, spacing=UNIT + 4))
        self.setLayout(row(self.sheets, self.sheet, side, margins=(12, 12, 12, 12), spacing=12))
        self.resize(SIZE.boundedTo(parent.size()))
        self.sheets.currentRowChanged.connect(lambda: self._show(self.sheet.number))
        self.sheet.chosen.connect(self._choose)
        self.field.textEdited.connect(self._look_up)
        self._begin_with(stage)
        self.field.setFocus()

    def _begin_with(self, stage: Stage) -> None:
        """The selected model, if a battle is on show."""
        battle, names = battle_on(stage), [each.name for each in LINEAGES]
        model = battle.models[stage.selected] if battle else None
        lineage = model and model.soldier.lineage
        self.sheets.setCurrentRow(names.index(lineage) if lineage in names else 0)
        self._show(model.sign if model else 0)

    def _look_up(self, text: str) -> None:
        number = number_of(text)
        self.advice.setText(ADVICE if number is None and text.strip() else "")
        if number is not None:
            self._show(number)

    def _choose(self, number: int) -> None:
        self.field.clear()
        self.advice.clear()
        self._show(number % CALL_SIGNS)

    def _show(self, number: int) -> None:
        lineage = LINEAGES[self.sheets.currentRow()]
        for picture in (self.sheet, self.large):
            picture.lineage, picture.number = lineage.name, number
            picture.update()
        self.sign.setText(call_sign(number))
        down, across = divmod(number % CELLS, COLUMNS)
        people = f"{lineage.name}\n{lineage.species} · {lineage.ancestry} · SIZ {lineage.siz}"
        self.facts.setText(f"{people}\n\nNumber {number:,}\nColumn {across}, row {down}")
        self.earlier.setText(f"← {call_sign(number - CELLS)[:2]}")
        self.later.setText(f"{call_sign(number + CELLS)[:2]} →")


class _Portraits(QWidget):
    lineage, number = LINEAGES[0].name, 0


class Sheet(_Portraits):
    """The 48 call signs that share their letters with the chosen one."""

    chosen = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._faces = look, Layer()
        self.setMinimumSize(COLUMNS * 44, ROWS * 52)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def boxes(self) -> dict[int, QRectF]:
        first, width, height = self.number // CELLS * CELLS, self.width() / COLUMNS, self.height() / ROWS
        return {
            first + cell: QRectF(cell % COLUMNS * width, cell // COLUMNS * height, width, height)
            for cell in range(CELLS)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, box in self.boxes().items():
            if box.contains(event.position()):
                self.chosen.emit(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.chosen.emit(self.number + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._look.theme
        with painting(self) as painter:
            self._faces.paint(
                painter, (theme, self.lineage, self.number // CELLS), self._draw, theme["window"]
            )
            at, radius = _disc_in(self.boxes()[self.number])
            ring(painter, at, radius + 2, stroke(theme["accent"], 2.5))

    def _draw(self, painter: QPainter) -> None:
        for number, box in self.boxes().items():
            at, radius = _disc_in(box)
            paint_face(painter, at, radius, self.lineage, number)
            name = QRectF(box.left(), at.y() + radius + 3, box.width(), NAME_HEIGHT - 2)
            write(painter, name, call_sign(number), self._look.theme["muted"], text_font(SMALL_SIZE), CENTRE)


def _disc_in(box: QRectF) -> tuple[QPointF, float]:
    return box.center() - QPointF(0, NAME_HEIGHT / 2), min(box.width(), box.height() - NAME_HEIGHT) / 2 - 4


class _Large(_Portraits):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(LARGE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            paint_face(painter, QRectF(self.rect()).center(), LARGE / 2 - 2, self.lineage, self.number)


def _icon_of(lineage: str) -> QIcon:
    pixmap = QPixmap(3 * ICON, 3 * ICON)
    pixmap.fill(Qt.GlobalColor.transparent)
    with painting(pixmap) as painter:
        paint_face(painter, QRectF(pixmap.rect()).center(), 1.5 * ICON - 1, lineage, 0)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # Or the style would tint it.
    return icon
