"""The roster, and beside it the latest dice."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from simcore.games.tactics.explaining.dice import Die
from workbench.gui.drawing import painting, width_of, write
from workbench.gui.games.tactics_panels.cards import LEAST_HEIGHT, paint_die
from workbench.gui.games.tactics_panels.roster import Roster
from workbench.gui.games.tactics_panels.tray import Tray
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import Panel, label, row, tip

ROSTER_SHARE = 0.54
"""The most of the width that it takes."""
_KINDS = {"b": "Base", "m": "Modifier", "w": "Wild"}
_RULES = """A score is an attribute plus the successes of the dice, and the first party passes on a tie.
A 4 or a 5 is one success. A 6 is one on a Modifier die, two on a Base die and three on a Wild die.
Each party rolls two Base dice, its bonuses, and the other party's penalties.
Extra dice of one kind cancel in pairs. A ringed die carries over to the damage test."""


class BattlePanel(Panel):
    def __init__(self, stage: Stage, look: Look, inspect: Callable[[int], None]) -> None:
        super().__init__()
        self.roster, self.tray = Roster(stage, look, inspect), Tray(stage, look)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.tray)
        scroller.setMinimumHeight(LEAST_HEIGHT + 2)
        self.setLayout(row(self.roster, scroller, spacing=0))
        self._heading, self.subject = label("Roster", "heading"), label(style="muted")
        self._heading.setIndent(UNIT)
        self.subject.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        dice = row(label("Dice", "heading"), self.subject, _Key(look), margins=(UNIT // 2, 0, 0, 0))
        dice.setStretch(1, 1)
        self.header = Panel(row(self._heading, dice, spacing=0))
        self.tray.subject_changed.connect(self.subject.setText)
        self.subject.setText(self.tray.subject)
        stage.replay_changed.connect(self._share_out)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        width = self.roster.width_within(round(self.width() * ROSTER_SHARE), self.height())
        for part in (self.roster, self._heading):
            part.setFixedWidth(width)


class _Key(QWidget):
    """The kinds of dice."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._font = look, text_font(SMALL_SIZE)
        self._widths = [width_of(name, self._font) + 26 for name in _KINDS.values()]
        self.setFixedWidth(round(sum(self._widths)))
        self.setToolTip(tip(_RULES))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for place, (kind, name) in enumerate(_KINDS.items()):
                box = QRectF(sum(self._widths[:place]), 0, self._widths[place], self.height())
                paint_die(
                    painter, QPointF(box.left() + 7, box.center().y()), 12, Die(kind, 5), self._look.theme
                )
                write(painter, box.adjusted(17, 0, 0, 0), name, self._look.theme["muted"], self._font)
