"""The bots of the match: a picker for each, and in a melee its team."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QWidget

from simcore import folders, library
from workbench.gui.look import UNIT, Look
from workbench.gui.state.documents import Document, label_of
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import column, combo, label, menu_button, row, tip, without_mnemonics

WIDEST, BESIDE_A_SCENARIO, NARROWEST = 208, 164, 96
MOST_IN_A_ROW, MOST_NAMED = 8, 3


class Seat(QWidget):
    """One place in the match."""

    def __init__(self, workspace: Workspace, look: Look, place: int) -> None:
        super().__init__()
        self._workspace, self._look, self._place = workspace, look, place
        self._choices: list[Document | Path] = []
        self.picker = combo()
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.setIconSize(QSize(14, 14))
        self.picker.view().setMinimumWidth(WIDEST)
        self.picker.activated.connect(self._take_bot)
        self.options = menu_button(QMenu(self), "Choose its team, or remove it")
        self.options.setIconSize(QSize(14, 18))
        self.options.setFixedWidth(2 * UNIT)
        self.options.setObjectName("narrow")
        self.setLayout(row(self.picker, self.options, spacing=0))
        self.setMinimumWidth(NARROWEST)
        self.setMaximumWidth(WIDEST)

    def sizeHint(self) -> QSize:
        return QSize(WIDEST, super().sizeHint().height())

    def offer(self, choices: list[Document | Path]) -> None:
        matchup, theme = self._workspace.matchup, self._look.theme
        chosen, self._choices = matchup.bots[self._place], choices
        self.picker.clear()
        for choice in choices:
            icon = theme.dot(*[matchup.sides[self._place]] * (choice is chosen))
            self.picker.addItem(icon, label_of(choice) if isinstance(choice, Path) else choice.label)
        self.picker.setCurrentIndex(choices.index(chosen))
        self.picker.setToolTip(tip(chosen.label))
        self.options.setIcon(theme.icon("dots-vertical"))
        self.options.setVisible(matchup.can_shrink)
        self._offer_options(matchup)

    def _offer_options(self, matchup: Matchup) -> None:
        menu, place, theme = self.options.menu(), self._place, self._look.theme
        for action in menu.actions():  # One of them may be the cause of this.
            menu.removeAction(action)
            action.deleteLater()
        for side in range(max(matchup.sides) + 2):
            if matchup.can_join(place, side):
                names = [
                    bot.label for bot, own in zip(matchup.bots, matchup.sides, strict=True) if own == side
                ]
                whom = " and ".join(names) if len(names) <= MOST_NAMED else f"{names[0]} and the others"
                title = f"Team up with {whom}" if names else "Fight alone"
                action = menu.addAction(theme.dot(*[side] * bool(names)), without_mnemonics(title))
                action.triggered.connect(partial(self._join, side))
        menu.addSeparator()
        menu.addAction("Remove from the match").triggered.connect(self._remove)

    def _take_bot(self, number: int) -> None:
        workspace, choice = self._workspace, self._choices[number]
        with workspace.reporting():
            workspace.choose(
                self._place, workspace.documents.load(choice) if isinstance(choice, Path) else choice
            )
        workspace.matchup_changed.emit()  # After a failure, the picker goes back.

    def _join(self, side: int, checked: bool = False) -> None:
        self._workspace.watch(self._workspace.matchup.joining(self._place, side))

    def _remove(self) -> None:
        self._workspace.watch(self._workspace.matchup.without(self._place))


class Pickers(QWidget):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self.seats: list[Seat] = []
        self._versus = label("vs", "muted")
        self._rows = row(self._versus), row()
        self.setLayout(column(*self._rows, spacing=UNIT // 2))
        self._arranged: tuple[int, int | None, int] | None = None

    @property
    def combos(self) -> list[QComboBox]:
        return [seat.picker for seat in self.seats]

    def refresh(self) -> None:
        count = len(self._workspace.matchup.bots)
        while len(self.seats) > count:
            self.seats[-1].hide()
            self.seats.pop().deleteLater()
        while len(self.seats) < count:
            self.seats.append(Seat(self._workspace, self._look, len(self.seats)))
        self._arrange(self._workspace.matchup)
        choices = self._choices()
        for seat in self.seats:
            seat.offer(choices)

    def _arrange(self, matchup: Matchup) -> None:
        """Two teams have "vs" between them, and with too many bots for one row they take one each."""
        count, sides = len(matchup.bots), matchup.sides
        split = matchup.rival_place if sum(one != other for one, other in pairwise(sides)) == 1 else None
        widest = BESIDE_A_SCENARIO if matchup.scenario and count == 2 else WIDEST
        if (count, split, widest) == self._arranged:
            return
        self._arranged = count, split, widest
        for layout in self._rows:
            while layout.count():
                layout.takeAt(0)
        upper = count if count <= MOST_IN_A_ROW else split or MOST_IN_A_ROW
        for place, seat in enumerate(self.seats):
            if place == split and place < upper:
                self._rows[0].addWidget(self._versus)
            self._rows[place >= upper].addWidget(seat, 1)
        longest, has_versus = max(upper, count - upper), split is not None and upper == count
        for layout, length in zip(self._rows, (upper, count - upper), strict=True):
            if 0 < length < longest:
                layout.addStretch(longest - length)
        self._versus.setVisible(has_versus)
        self.setMaximumWidth(longest * (widest + UNIT) + self._versus.sizeHint().width() * has_versus)

    def _choices(self) -> list[Document | Path]:
        """The bots of this game: those at hand with no place in the library, then the library's."""
        matchup, tabs = self._workspace.matchup, self._workspace.documents.tabs
        at_hand = dict.fromkeys((*matchup.bots, *(each for each in tabs if each.game is matchup.game)))
        by_path = {document.path: document for document in at_hand}
        own = (path for path in library.bots_in(folders.bots()) if library.game_of(path) is matchup.game)
        listed = [by_path.get(path, path) for path in (*own, *library.bundled_bots(matchup.game).values())]
        return [*(each for each in at_hand if each not in listed), *listed]
