"""The themes, and the fonts and icons that go with them."""

import math
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

import qtawesome
from psygnal import Signal
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QWidget

from simcore.game import Outcome, Unit

THEMES = ("system", "dark", "light")
ICONS = files("resources") / "icons"
UNIT = 8
"""The rhythm of all spacing, in pixels."""
TEXT_SIZE, SMALL_SIZE, CODE_SIZE = 13, 11, 12
SHADE_STEP = 45
"""In percent."""

_TEXT_FAMILIES = ["Inter", "Segoe UI", ".AppleSystemUIFont", "Noto Sans", "Cantarell", "Ubuntu"]
_CODE_FAMILIES = ["JetBrains Mono", "Cascadia Mono", "Menlo", "Consolas", "DejaVu Sans Mono"]
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "panel": (_Role.Base,),
    "raised": (_Role.Button, _Role.AlternateBase, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.HighlightedText, _Role.ToolTipText),
    "faint": (_Role.PlaceholderText,),
    "selection": (_Role.Highlight,),
    "accent": (_Role.Accent, _Role.Link),
}


class Theme:
    """One column of the table of colours: `theme["text"]`, `theme.side(0)`."""

    def __init__(self, *, dark: bool) -> None:
        table = tomllib.loads((files("resources") / "themes" / "colours.toml").read_text(encoding="utf-8"))
        column = 0 if dark else 1
        self.dark = dark
        self._icons: dict[tuple[str, str], QIcon] = {}
        self._dots: dict[tuple[int, ...], QIcon] = {}
        self._colours: dict[str, str] = {name: pair[column] for name, pair in table["colours"].items()}
        self._made = {name: QColor(text) for name, text in self._colours.items()}
        self._sides = [QColor(pair[column]) for pair in table["lists"]["sides"]]

    def __getitem__(self, name: str) -> QColor:
        """Shared, so do not change it."""
        return self._made[name]

    def side(self, side: int) -> QColor:
        return self._sides[side % len(self._sides)]

    def unit(self, roster: Sequence[Unit], number: int) -> QColor:
        """Its side's, in a shade that tells it from its teammates."""
        side = roster[number].side
        colour, earlier = self.side(side), sum(unit.side == side for unit in roster[:number])
        shade = 100 + SHADE_STEP * math.ceil(earlier / 2)
        return colour.lighter(shade) if earlier % 2 == self.dark else colour.darker(shade)

    def result(self, outcome: Outcome | None) -> QColor:
        if outcome is None:
            return self["error"]
        return self["text"] if outcome.winner is None else self.side(outcome.winner)

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        if (name, colour) not in self._icons:
            made = qtawesome.icon(f"mdi6.{name}", color=self[colour], color_disabled=self["hover"])
            self._icons[name, colour] = made
        return self._icons[name, colour]

    def dot(self, *sides: int) -> QIcon:
        """The mark of a side, shared out if there are several."""
        if sides not in self._dots:
            self._dots[sides] = self._drawn_dot(sides)
        return self._dots[sides]

    def _drawn_dot(self, sides: tuple[int, ...]) -> QIcon:
        size, whole_turn = 64, 360 * 16
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for number, side in enumerate(sides):
                share = whole_turn // len(sides)
                painter.setBrush(self.side(side))
                painter.drawPie(
                    pixmap.rect().adjusted(14, 14, -14, -14), whole_turn // 4 + number * share, share
                )
        icon = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)  # Or the style would tint it.
        return icon

    def palette(self) -> QPalette:
        palette = QPalette(self["raised"], self["window"])
        for name, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, self[name])
        for role in _ROLES["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, self["faint"])
        return palette

    def style_sheet(self) -> str:
        parts = sorted(Path(str(files("resources") / "themes")).glob("*.qss"))
        sheet = "".join(part.read_text(encoding="utf-8") for part in parts)
        return Template(sheet).substitute(self._colours, icons=str(ICONS).replace("\\", "/"))


class Look(QObject):
    """The theme in force in a window."""

    changed = Signal()
    """The theme."""
    chosen = Signal()
    """The choice, which may leave the theme as it was."""

    def __init__(self, window: QWidget, choice: str) -> None:
        super().__init__(window)
        self._window = window
        self.choice = choice if choice in THEMES else THEMES[0]
        self._put_on(Theme(dark=self._wants_dark))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._follow_system()
        self.chosen.emit()

    @property
    def _wants_dark(self) -> bool:
        system_is_light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        return self.choice == "dark" or (self.choice == "system" and not system_is_light)

    def _follow_system(self) -> None:
        if self._wants_dark != self.theme.dark:  # A style sheet has every widget polished again.
            self._put_on(Theme(dark=self._wants_dark))

    def _put_on(self, theme: Theme) -> None:
        self.theme = theme
        QGuiApplication.setPalette(theme.palette())
        self._window.setStyleSheet(theme.style_sheet())
        self.changed.emit()


@cache
def text_font(size: float = TEXT_SIZE, *, bold: bool = False) -> QFont:
    """Shared, so do not change it."""
    font = QFont(_installed(tuple(_TEXT_FAMILIES), QFontDatabase.SystemFont.GeneralFont))
    font.setPixelSize(round(size))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@cache
def code_font(size: float = CODE_SIZE) -> QFont:
    font = QFont(_installed(tuple(_CODE_FAMILIES), QFontDatabase.SystemFont.FixedFont))
    font.setPixelSize(round(size))
    return font


@cache
def _installed(families: tuple[str, ...], otherwise: QFontDatabase.SystemFont) -> str:
    return next(filter(QFontDatabase.hasFamily, families), QFontDatabase.systemFont(otherwise).family())
