"""Under the arena: the keys for playing by hand."""

import math

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolButton

from simcore.errors import RingsideError
from simcore.game import Game
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.hand import Hand
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, close_button, column, label, row

FIRST_REPEAT = 0.2
LEAST_REPEAT = 0.1
"""Seconds. Where frames are shorter than this, a held key orders several at a time."""
MOST_REPEAT, RETRY = 0.4, 0.02
"""Where a branch takes longer than that to play, the repeat grows to match, so that time keeps its pace."""
KEY_GAP, KEY_PADDING = 2, 14


class Pad(Panel):
    """Time passes only while a key is down."""

    def __init__(self, workspace: Workspace, hand: Hand, look: Look) -> None:
        super().__init__()
        self._workspace, self._hand, self._look = workspace, hand, look
        self._game: Game | None = None
        self._orders: dict[int, str] = {}
        self._held: list[str] = []
        self._stride = LEAST_REPEAT
        self.keys: dict[str, QToolButton] = {}
        self.title = label(style="strong")
        self.title.setToolTip(
            "Step back, and a new order replaces the later ones. After the last, the bot plays on."
        )
        self.field = QLineEdit(placeholderText="or type any command")
        self.field.setObjectName("small")
        self.field.returnPressed.connect(self._take_typed)
        for widget in (self.title, self.field):
            widget.setFont(text_font(SMALL_SIZE + 1))
        self._rows = column(spacing=KEY_GAP)
        top = row(self.title, self.field, close_button("Let the bot play on  (Esc)", hand.let_go))
        layout = column(top, margins=(UNIT, 4, 4, 4), spacing=4)
        layout.addLayout(self._rows)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._repeat = QTimer(self, singleShot=True)
        self._repeat.timeout.connect(self._give_held)
        hand.changed.connect(self._take_over)
        for signal in (workspace.stage.selection_changed, look.changed):
            signal.connect(self._name_unit)
        workspace.stage.replay_changed.connect(self._name_unit)
        workspace.stage.playhead.frame_changed.connect(self._follow_turns)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        """Its keys come before the menus' own."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._order_of(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        order = self._order_of(event)
        if event.key() == Qt.Key.Key_Escape:
            self._hand.let_go()
        elif order and not event.isAutoRepeat():
            self._stride = self._stride if self._held else LEAST_REPEAT
            self._held.append(order)
            self.keys[order].setDown(True)
            if self._give(self._held_text) and not self._workspace.stage.turns:
                self._repeat.start(round(1000 * max(FIRST_REPEAT, self._frame_seconds)))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        order = self._orders.get(event.key())
        if order in self._held and not event.isAutoRepeat():
            self._held.remove(order)
            self.keys[order].setDown(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._release()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @property
    def _frame_seconds(self) -> float:
        stage = self._workspace.stage
        assert stage.replay is not None
        return stage.replay.frame_seconds / stage.playhead.speed

    @property
    def _held_text(self) -> str:
        """Of commands of one kind, the last pressed stands."""
        assert self._game is not None
        commands = self._game.vocabulary.command_named
        return "; ".join({commands[order.split()[0]].kind or order: order for order in self._held}.values())

    def _order_of(self, event: QKeyEvent) -> str | None:
        return (
            None if event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier else self._orders.get(event.key())
        )

    def _give(self, text: str, frames: int = 1) -> bool:
        try:
            self._hand.give(text, frames)
        except RingsideError as error:
            self._release()
            self._workspace.complain(error)
            return False
        return True

    def _give_held(self) -> None:
        if not self._held or self._game is None:
            return
        if self._workspace.branches.pending:
            self._stride = min(self._stride + RETRY, MOST_REPEAT)
            self._repeat.start(round(1000 * RETRY))
            return
        window = self._game.window
        frames = window * math.ceil(self._stride / self._frame_seconds / window - 1e-6)
        playhead = self._workspace.stage.playhead
        if (playhead.goal or 0) - playhead.frame > frames:  # The unit would run on after the key is let go.
            self._repeat.start(round(1000 * RETRY))
        elif self._give(self._held_text, frames):
            self._repeat.start(round(1000 * frames * self._frame_seconds))

    def _take_typed(self) -> None:
        if self._give(self.field.text()):
            self.field.selectAll()

    def _release(self) -> None:
        self._held.clear()
        for key in self.keys.values():
            key.setDown(False)

    def _take_over(self) -> None:
        self._name_unit()
        self.setVisible(self._hand.active)
        if self._hand.active:
            self.setFocus()
        elif focused := self.window().focusWidget():
            focused.clearFocus()  # Qt has passed the focus on, perhaps to the editor.

    def _follow_turns(self) -> None:
        if self._workspace.stage.turns:
            self._name_unit()

    def _name_unit(self) -> None:
        replay = self._workspace.stage.replay
        if replay is None or not self._hand.active:
            return
        if not self._workspace.branches.possible:
            self._hand.let_go()
            return
        unit = replay.roster[self._hand.unit]
        self.title.setText(f"You are {unit.name}")
        self.title.setStyleSheet(f"color: {self._look.theme.side(unit.side).name()}")
        if replay.game is not self._game:
            self._make_keys(replay.game)

    def _make_keys(self, game: Game) -> None:
        for key in self.keys.values():
            key.hide()
            key.deleteLater()
        self._game, self.keys = game, {}
        self._orders = {QKeySequence(name)[0].key(): order for name, order in game.controls.items()}  # type: ignore[index]
        for name, order in game.controls.items():
            key = self.keys[order] = QToolButton()
            key.setText(f"{name}  {order}")
            key.setObjectName("key")
            key.setFont(text_font(SMALL_SIZE))
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            key.clicked.connect(lambda _=False, order=order: self._give(order))
        self._arrange()

    def _arrange(self) -> None:
        """In the fewest rows that show all the words. The keys of a row share it by their lengths."""
        while emptied := self._rows.takeAt(0):
            if layout := emptied.layout():
                while layout.count():
                    layout.takeAt(0)
                layout.deleteLater()
        keys, room = list(self.keys.values()), self.width() - UNIT - 4
        for count in range(1, len(keys) + 1):
            across = math.ceil(len(keys) / count)
            rows = [keys[first : first + across] for first in range(0, len(keys), across)]
            if across == 1 or all(sum(map(_width_of, each)) <= room for each in rows):
                for each in rows:
                    layout = row(spacing=KEY_GAP)
                    self._rows.addLayout(layout)
                    for key in each:
                        layout.addWidget(key, _width_of(key))
                return


def _width_of(key: QToolButton) -> int:
    return key.fontMetrics().horizontalAdvance(key.text()) + KEY_PADDING
