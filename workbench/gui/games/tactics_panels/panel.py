"""The roster, the selected model's statistics, and the latest dice."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from simcore.games.tactics.explaining.dice import Die
from workbench.gui.drawing import painting, width_of, write
from workbench.gui.games.tactics_panels.cards import LEAST_HEIGHT, paint_die
from workbench.gui.games.tactics_panels.profile import Profile
from workbench.gui.games.tactics_panels.roster import Roster
from workbench.gui.games.tactics_panels.tray import Tray
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.widgets import TITLE_HEIGHT, Panel, label, row, tip

ROSTER_SHARE, LEAST_WIDTH = 0.4, 720
"""The most of the width that the roster takes; and in pixels."""
SCROLL_BAR = 9
_KINDS = {"b": "Base", "m": "Modifier", "w": "Wild"}
_RULES = """A score is an attribute plus the successes of the dice, and the first party passes on a tie.
A 4 or a 5 is one success. A 6 is one on a Modifier die, two on a Base die and three on a Wild die.
Each party rolls two Base dice, its bonuses, and the other party's penalties.
Extra dice of one kind cancel in pairs. A ringed die carries over to the damage test."""


class BattlePanel(Panel):
    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__()
        self.roster, self.profile, self.tray = Roster(stage, look), Profile(stage, look), Tray(stage, look)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(self.tray)
        self.setLayout(row(self.roster, self.profile, scroller, spacing=0))
        self._heading, self.who, self.subject = (
            label("Roster", "heading"),
            label(style="heading"),
            label(style="muted"),
        )
        self._heading.setIndent(UNIT)
        self.who.setIndent(UNIT // 2)
        self.who.setFixedWidth(self.profile.width())
        self.subject.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        dice = row(label("Dice", "heading"), self.subject, _Key(look), margins=(UNIT // 2, 0, 0, 0))
        dice.setStretch(1, 1)
        self.header = Panel(row(self._heading, self.who, dice, spacing=0))
        self.header.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.header.setFixedHeight(TITLE_HEIGHT)
        self.tray.subject_changed.connect(self.subject.setText)
        self.subject.setText(self.tray.subject)
        stage.replay_changed.connect(self._share_out)
        for signal in (stage.replay_changed, stage.selection_changed):
            signal.connect(self._name_model)
        self._name_model()

    def minimumSizeHint(self) -> QSize:
        return QSize(LEAST_WIDTH, LEAST_HEIGHT + SCROLL_BAR)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        width = self.roster.width_within(round(self.width() * ROSTER_SHARE), self.height())
        for part in (self.roster, self._heading):
            part.setFixedWidth(width)

    def _name_model(self) -> None:
        self.who.setText(self.profile.words.partition("\n")[0])


class _Key(QWidget):
    """The kinds of dice."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._font = look, text_font(SMALL_SIZE)
        self._widths = [width_of(name, self._font) + 26 for name in _KINDS.values()]
        self.setFixedWidth(round(sum(self._widths)))
        self.setToolTip(tip(_RULES))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._look.theme
        with painting(self) as painter:
            for place, (kind, name) in enumerate(_KINDS.items()):
                box = QRectF(sum(self._widths[:place]), 0, self._widths[place], self.height())
                paint_die(painter, QPointF(box.left() + 7, box.center().y()), 12, Die(kind, 5), theme)
                write(painter, box.adjusted(17, 0, 0, 0), name, theme["muted"], self._font)
