"""Small widgets and layouts that several panels share."""

import html
from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QDockWidget,
    QHBoxLayout,
    QLabel,
    QMenu,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.drawing import CENTRE, painting
from workbench.gui.look import UNIT

Margins = tuple[int, int, int, int]
STRETCH = None
TITLE_HEIGHT = 28
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
UP_AND_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def tip(text: str) -> str:
    """Qt takes a tooltip for HTML if it looks like it, so any text is made into HTML that shows it."""
    wrap = "pre-wrap" if len(text) > 80 else "pre"
    return f"<p style='white-space:{wrap}'>{html.escape(text)}</p>"


def without_mnemonics(text: str) -> str:
    """For tabs, menus and buttons, which take & for an underline."""
    return text.replace("&", "&&")


def label(text: str = "", style: str = "") -> QLabel:
    """Always plain text."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    return made


def button(action: QAction, *, with_text: bool = False) -> QToolButton:
    """It never takes the focus, so the keys go on working where they were."""
    made = QToolButton()
    made.setDefaultAction(action)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setIconSize(QSize(18, 18))
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def menu_button(menu: QMenu, hint: str) -> QToolButton:
    made = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(menu)
    made.setToolTip(hint)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def combo(hint: str = "", style: str = "") -> QComboBox:
    made = QComboBox(maxVisibleItems=24, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.setObjectName(style)
    made.setToolTip(hint)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def close_button(hint: str, on_click: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setObjectName("close")
    made.setToolTip(hint)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setFixedSize(20, 20)
    made.clicked.connect(lambda: on_click())
    return made


def row(
    *parts: QWidget | QBoxLayout | None, margins: Margins = (0, 0, 0, 0), spacing: int = UNIT
) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margins, spacing)


def column(
    *parts: QWidget | QBoxLayout | None, margins: Margins = (0, 0, 0, 0), spacing: int = 0
) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margins, spacing)


def _filled(
    layout: QBoxLayout, parts: tuple[QWidget | QBoxLayout | None, ...], margins: Margins, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif part is STRETCH:
            layout.addStretch(1)
        else:
            layout.addLayout(part)
    return layout


class Panel(QWidget):
    """A widget on the panels' own background."""

    def __init__(self, layout: QBoxLayout | None = None) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        if layout:
            self.setLayout(layout)


class Dock(QDockWidget):
    """With a quiet title and the panel's tools. A `header` takes the title's place, to save room."""

    def __init__(self, title: str, content: QWidget, *tools: QWidget, header: QWidget | None = None) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.setWidget(content)
        parts = (header or label(title, "heading"), *tools, close_button(f"Hide {title}", self.close))
        layout = row(*parts, margins=(0 if header else UNIT, 0, UNIT // 2, 0), spacing=2)
        layout.addStrut(TITLE_HEIGHT)
        layout.setStretch(0, 1)
        self.setTitleBarWidget(Panel(layout))


class Hint(QWidget):
    """Words over an empty view, that say what to do next."""

    def __init__(self, view: QAbstractItemView, text: str) -> None:
        super().__init__(view.viewport())
        self.text = text
        self._view = view
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.viewport().setLayout(column(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._view.model().rowCount():
            with painting(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                box = QRectF(self.rect()).adjusted(UNIT, 0, -UNIT, 0)
                painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, self.text)
