"""The bots of the match: a picker for each, and in a melee its team."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QWidget

from simcore import folders, library
from workbench.gui.look import UNIT, Look
from workbench.gui.state.built_in import built_in_players
from workbench.gui.state.documents import Document, label_of
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import column, combo, label, menu_button, row, tip, without_mnemonics

WIDEST, BESIDE_A_SCENARIO, BESIDE_ITS_VARIATION, NARROWEST = 208, 176, 132, 96
MOST_IN_A_ROW, MOST_NAMED, MOST_LISTED = 8, 3, 20


class Seat(QWidget):
    """One place in the match, or all those of a side that one bot fills."""

    def __init__(self, workspace: Workspace, look: Look, unfold: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._look, self._unfold = workspace, look, unfold
        self._places = range(1)
        self._choices: list[Document | Path] = []
        self.picker = combo()
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.setIconSize(QSize(14, 14))
        self.picker.view().setMinimumWidth(WIDEST)
        self.picker.setMaxVisibleItems(MOST_LISTED)
        self.picker.activated.connect(self._take_bot)
        self.options = menu_button(QMenu(self), "")
        self.options.setIconSize(QSize(14, 18))
        self.options.setFixedWidth(2 * UNIT)
        self.options.setObjectName("narrow")
        self.setLayout(row(self.picker, self.options, spacing=0))
        self.setMinimumWidth(NARROWEST)
        self.setMaximumWidth(WIDEST)

    def sizeHint(self) -> QSize:
        return QSize(WIDEST, super().sizeHint().height())

    @property
    def _place(self) -> int:
        return self._places[-1]

    def offer(self, choices: list[Document | Path], places: range) -> None:
        matchup, theme, self._places = self._workspace.matchup, self._look.theme, places
        times = f"{len(places)} × " * (len(places) > 1)
        chosen, self._choices = matchup.bots[self._place], choices
        self.picker.clear()
        for choice in choices:
            icon = theme.dot(*[matchup.sides[self._place]] * (choice is chosen))
            self.picker.addItem(
                icon, times + (label_of(choice) if isinstance(choice, Path) else choice.label)
            )
        self.picker.setCurrentIndex(choices.index(chosen))
        self.picker.setToolTip(tip(chosen.label))
        self.options.setIcon(theme.icon("dots-vertical"))
        self.options.setToolTip(
            "Choose each bot, or remove one" if times else "Choose its team, or remove it"
        )
        self.options.setVisible(matchup.can_shrink)
        self._offer_options(matchup)

    def _offer_options(self, matchup: Matchup) -> None:
        menu = self.options.menu()
        for action in menu.actions():  # One of them may be the cause of this.
            menu.removeAction(action)
            action.deleteLater()
        if len(self._places) > 1:
            menu.addAction("Choose each bot").triggered.connect(self._unfold)
            menu.addAction("Remove one").triggered.connect(self._remove)
        else:
            self._offer_teams(matchup)
            menu.addAction("Remove from the match").triggered.connect(self._remove)
        if len(matchup.bots) > MOST_IN_A_ROW:
            menu.addAction("Go back to two bots").triggered.connect(self._keep_two)

    def _offer_teams(self, matchup: Matchup) -> None:
        menu, place, theme = self.options.menu(), self._place, self._look.theme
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

    def _take_bot(self, number: int) -> None:
        workspace, choice = self._workspace, self._choices[number]
        with workspace.reporting():
            workspace.choose(
                self._places, workspace.documents.load(choice) if isinstance(choice, Path) else choice
            )
        workspace.matchup_changed.emit()  # After a failure, the picker goes back.

    def _join(self, side: int, checked: bool = False) -> None:
        self._workspace.watch(self._workspace.matchup.joining(self._place, side))

    def _keep_two(self) -> None:
        matchup = self._workspace.matchup
        self._workspace.change(bots=(matchup.bots[0], matchup.bots[matchup.rival_place]), teams=None)

    def _remove(self) -> None:
        self._workspace.watch(self._workspace.matchup.without(self._place))


class Pickers(QWidget):
    unfolded = Signal()

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self.seats: list[Seat] = []
        self._versus = label("vs", "muted")
        self._rows = row(self._versus), row()
        self.setLayout(column(*self._rows, spacing=UNIT // 2))
        self._may_fold = True
        self._arranged: tuple[int, int | None, int] | None = None

    @property
    def combos(self) -> list[QComboBox]:
        return [seat.picker for seat in self.seats]

    @property
    def places(self) -> list[range]:
        """Those of each seat. Two large teams of one bot each take two, which leaves the panels room."""
        matchup = self._workspace.matchup
        count, split = len(matchup.bots), matchup.rival_place
        teams = [range(split), range(split, count)]
        is_plain = all(len({(matchup.bots[at], matchup.sides[at]) for at in team}) == 1 for team in teams)
        if is_plain and self._may_fold and count > MOST_IN_A_ROW:
            return teams
        return [range(place, place + 1) for place in range(count)]

    def refresh(self) -> None:
        matchup = self._workspace.matchup
        self._may_fold |= len(matchup.bots) <= MOST_IN_A_ROW
        places = self.places
        count = len(places)
        while len(self.seats) > count:
            self.seats[-1].hide()
            self.seats.pop().deleteLater()
        while len(self.seats) < count:
            self.seats.append(Seat(self._workspace, self._look, self._unfold))
        self._arrange([matchup.sides[each[0]] for each in places], has_scenario=bool(matchup.scenario))
        choices = self._choices()
        for seat, own in zip(self.seats, places, strict=True):
            seat.offer(choices, own)

    def _unfold(self) -> None:
        self._may_fold = False
        self.unfolded.emit()

    def _arrange(self, sides: list[int], *, has_scenario: bool) -> None:
        """Two teams have "vs" between them, and with too many bots for one row they take one each."""
        count, is_two = len(sides), sum(one != other for one, other in pairwise(sides)) == 1
        split = sides.count(sides[0]) if is_two else None
        scenarios = self._workspace.matchup.game.scenarios
        beside = BESIDE_ITS_VARIATION if scenarios and scenarios.vary else BESIDE_A_SCENARIO
        widest = beside if has_scenario and count == 2 else WIDEST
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
        shipped = (*library.bundled_bots(matchup.game).values(), *built_in_players(matchup.game))
        listed = [by_path.get(path, path) for path in (*own, *shipped)]
        return [*(each for each in at_hand if each not in listed), *listed]
