"""The frame that the editor's dialogs share."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPushButton, QWidget

from workbench.gui.look import UNIT
from workbench.gui.widgets import column, label, row

SIZE, LIST_WIDTH = QSize(820, 500), 232


class Sheet(QDialog):
    """A page of text, perhaps beside a list that chooses it, over a note and some buttons."""

    def __init__(
        self, parent: QWidget, title: str, page: QWidget, choices: QListWidget | None = None
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.note = label(style="muted")
        self.note.setWordWrap(True)
        self._foot = row(self.note)
        self._foot.setStretch(0, 1)
        if choices:
            choices.setObjectName("choices")
            choices.setFixedWidth(LIST_WIDTH)
            choices.setWordWrap(True)
            choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = row(choices, page) if choices else row(page)
        self.setLayout(column(body, self._foot, margins=(2 * UNIT,) * 4, spacing=2 * UNIT))
        self.resize(SIZE.boundedTo(self.screen().availableSize()))

    def add_button(
        self, text: str, act: Callable[[], object] | None = None, *, default: bool = False
    ) -> QPushButton:
        """It closes the dialog, and then acts."""
        made = QPushButton(text, autoDefault=False, default=default)
        made.clicked.connect(self.accept if act else self.reject)
        if act:
            made.clicked.connect(lambda: act())
        self._foot.addWidget(made)
        return made
