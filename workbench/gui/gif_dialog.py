"""Choosing the frames, speed, size and theme of an animated GIF."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from simcore.errors import RingsideError
from simcore.replay.table import Replay
from simcore.replay.wording import duration
from workbench.gui.drawing import CENTRE
from workbench.gui.editor.sheet import Sheet
from workbench.gui.look import UNIT
from workbench.gui.state.playhead import SPEEDS, Playhead
from workbench.gui.widgets import STRETCH, column, combo, label, row
from workbench.sharing.pace import Pace
from workbench.sharing.studio import Studio
from workbench.sharing.style import GIF, USUAL_WIDTHS, Shade, Style

WIDTHS = (360, 480, USUAL_WIDTHS[GIF], 800, 1080)
PREVIEW, FORM_WIDTH, SIZE = QSize(400, 400), 216, QSize(680, 490)


class GifDialog(Sheet):
    """It starts from the loop, the speed, the theme and the overlays of the window."""

    def __init__(
        self,
        window: QWidget,
        replay: Replay,
        playhead: Playhead,
        style: Style,
        export: Callable[[range, Style], None],
    ) -> None:
        page = QWidget()
        super().__init__(window, "Export an animated GIF", page)
        self._replay, self._style, self._pace = replay, style, Pace(replay)
        self.first, self.last = (
            _frame_box(end, playhead.last) for end in playhead.loop or (0, playhead.last)
        )
        self._shown = min(max(playhead.frame, self.first.value()), self.last.value())
        self.speed, self.size_choice, self.theme = combo(), combo(), combo()
        for box, choices, current in (
            (self.speed, {f"{each:g}×": each for each in SPEEDS}, playhead.speed),
            (self.size_choice, {f"{each} pixels": each for each in WIDTHS}, USUAL_WIDTHS[GIF]),
            (self.theme, {each.title(): each.value for each in Shade}, str(style.theme)),
        ):
            for text, value in choices.items():
                box.addItem(text, value)
            box.setCurrentIndex(box.findData(current))
            box.currentIndexChanged.connect(lambda _: self._refresh(self._shown))
        for end in (self.first, self.last):
            end.valueChanged.connect(self._refresh)
        self.preview = label()
        self.preview.setFixedSize(PREVIEW)
        self.preview.setAlignment(CENTRE)
        page.setLayout(row(self.preview, column(self._form(), STRETCH), spacing=2 * UNIT))
        self.add_button("Cancel")
        self.export = self.add_button("Export…", lambda: export(self.frames, self.chosen), default=True)
        self.resize(SIZE)
        self.first.setFocus()
        self._refresh(self._shown)

    @property
    def frames(self) -> range:
        return range(self.first.value(), self.last.value() + 1)

    @property
    def chosen(self) -> Style:
        theme, width = Shade(self.theme.currentData()), self.size_choice.currentData()
        return replace(self._style, theme=theme, width=width, speed=self.speed.currentData())

    def _form(self) -> QWidget:
        made, hint = QWidget(), label("The overlays are those that are on in the arena.", "muted")
        made.setMinimumWidth(FORM_WIDTH)
        hint.setWordWrap(True)
        form = QFormLayout(made, horizontalSpacing=2 * UNIT, verticalSpacing=UNIT)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("&From frame", self.first)
        form.addRow("&To frame", self.last)
        form.addRow("&Speed", self.speed)
        form.addRow("&Width", self.size_choice)
        form.addRow("T&heme", self.theme)
        form.addRow(hint)
        return made

    def _refresh(self, frame: int) -> None:
        """The preview shows the end that was last moved."""
        self._shown, style, ratio = frame, self.chosen, self.devicePixelRatioF()
        film = Studio(self._replay, style, style.width_for(GIF)).shoot(frame)
        small = film.scaled(
            PREVIEW * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        small.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(small))
        try:
            if not self.frames:
                raise RingsideError("the first frame is after the last")
            seconds = self._pace.seconds(self.frames, style.speed)
        except RingsideError as error:
            self.note.setText(f"Cannot export: {error}.")
            self.export.setEnabled(False)
        else:
            self.note.setText(f"{duration(seconds)}, {film.width()} × {film.height()} pixels, looping.")
            self.export.setEnabled(True)


def _frame_box(value: int, last: int) -> QSpinBox:
    box = QSpinBox(maximum=last)
    box.setValue(value)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return box
