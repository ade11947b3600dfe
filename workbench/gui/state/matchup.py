"""Who fights whom, and under what."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from simcore import folders, library, registry
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, Game, Setup
from simcore.lang.source import Source
from simcore.replay.header import Entrant
from workbench.gui.state.built_in import built_in_path
from workbench.gui.state.documents import Document, Documents
from workbench.gui.state.playing import Order
from workbench.gui.state.scenario_file import ScenarioFile

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace


@dataclass(frozen=True)
class Matchup:
    game: Game
    bots: tuple[Document, ...]
    rules: str
    seed: int = DEFAULT_SEED
    max_turns: int | None = None
    """Only an opened replay brings a limit other than its rules'."""
    teams: tuple[int, ...] | None = None
    """The side of each bot, unless they are the game's usual ones."""
    scenario: ScenarioFile | None = None
    """In a game that has them."""

    @property
    def sides(self) -> tuple[int, ...]:
        return self.teams or self.game.usual_sides(len(self.bots))

    @property
    def rival_place(self) -> int:
        """That of the first bot's first opponent."""
        return next(place for place, side in enumerate(self.sides) if side != self.sides[0])

    @property
    def can_grow(self) -> bool:
        return len(self.bots) < self.game.bots_under(self.rules)[-1]

    @property
    def can_shrink(self) -> bool:
        return len(self.bots) > self.game.bots[0]

    @property
    def order(self) -> Order:
        programs = tuple(bot.program for bot in self.bots)
        scenario = self.scenario.scenario if self.scenario else None
        return Order(programs, self.seed, self.rules, self.max_turns, self.teams, scenario)

    def sides_of(self, document: Document) -> list[int]:
        return sorted({side for bot, side in zip(self.bots, self.sides, strict=True) if bot is document})

    def can_join(self, place: int, side: int) -> bool:
        """Whether that would be a change, and leave someone to fight."""
        others = {each for number, each in enumerate(self.sides) if number != place}
        if most := self.game.most_sides:
            has_room = side < most and self.sides.count(side) < self.game.bots[-1] // most
            return has_room and side != self.sides[place] and self.sides[place] in others
        is_change = side != self.sides[place] and (side in others or self.sides[place] in others)
        return self.game.has_teams and is_change and others != {side}

    def with_bot(self, place: int, document: Document) -> Self:
        return replace(self, bots=(*self.bots[:place], document, *self.bots[place + 1 :]))

    def plus(self, document: Document) -> Self:
        """On a side of its own, or where the sides are fixed on the smallest."""
        most = self.game.most_sides
        side = min(range(most), key=self.sides.count) if most else len(self.bots)
        return self._of((*self.bots, document), (*self.sides, side))

    def without(self, place: int) -> Self:
        return self._of(
            self.bots[:place] + self.bots[place + 1 :], self.sides[:place] + self.sides[place + 1 :]
        )

    def joining(self, place: int, side: int) -> Self:
        return self._of(self.bots, (*self.sides[:place], side, *self.sides[place + 1 :]))

    def swapped(self) -> Self:
        if most := self.game.most_sides:
            return self._of(self.bots, [most - 1 - side for side in self.sides])
        return self._of(self.bots[::-1], self.sides[::-1])

    def _of(self, bots: tuple[Document, ...], sides: Sequence[int]) -> Self:
        """Sides are numbered as they first appear. With only one left, each bot is its own again."""
        if self.game.most_sides:
            return self._on_fixed_sides(bots, sides)
        distinct = list(dict.fromkeys(sides))
        teams = tuple(map(distinct.index, sides)) if 1 < len(distinct) < len(bots) else None
        return replace(self, bots=bots, teams=teams)

    def _on_fixed_sides(self, bots: tuple[Document, ...], sides: Sequence[int]) -> Self:
        """Each keeps its number, since a scenario may treat them differently. None is left empty."""
        places = sorted(range(len(bots)), key=sides.__getitem__)
        teams = tuple(sorted(sides)) if len(set(sides)) > 1 else None
        return replace(self, bots=tuple(bots[place] for place in places), teams=teams)


def matchup_of(entrants: Sequence[Entrant], setup: Setup, seed: int, workspace: "Workspace") -> Matchup:
    """The one that plays that match again."""
    game, documents, fighting = registry.game_named(setup.game), workspace.documents, workspace.matchup.bots
    found = {entrant: document_of(entrant, game, documents, fighting) for entrant in entrants}
    rules = setup.rules if setup.rules in game.rule_sets else next(iter(game.rule_sets))
    scenarios = workspace.scenarios
    file = scenarios.holding(setup.scenario, game) if setup.scenario else scenarios.usual(game)
    plan = game.plan(file.scenario) if file and not file.mistakes else None
    limit = None if setup.max_turns == (plan or game.rule_sets[rules]).max_turns else setup.max_turns
    return Matchup(game, tuple(found[entrant] for entrant in entrants), rules, seed, limit, setup.teams, file)


def document_of(entrant: Entrant, game: Game, documents: Documents, fighting: Sequence[Document]) -> Document:
    """One at hand with the same text, or else the replay's own. A bundled bot stands in for a function."""
    if entrant.text is None:
        return documents.load(library.bundled_bots(game)[game.opening[0]])
    candidates = [*documents.tabs, *fighting]
    for path in (*library.bots_in(folders.bots()), *library.bundled_bots(game).values()):
        if path.name == entrant.file:
            with suppress(RingsideError):
                candidates.append(documents.load(path))
    if library.is_built_in(entrant.name):
        with suppress(RingsideError):
            candidates.append(documents.load(built_in_path(entrant.name, game)))
    same = (each for each in candidates if (each.file, each.text) == (entrant.file, entrant.text))
    document = next(same, None) or Document(entrant.file, Source(entrant.text), borrowed=True)
    if document.game is not game:
        document.assumed_game = game
    return document
