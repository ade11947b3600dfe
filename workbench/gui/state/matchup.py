"""Who fights whom, and under what."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from simcore import folders, library, registry
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, Game, Setup
from simcore.lang.source import Source
from simcore.replay.header import Entrant
from workbench.gui.state.documents import Document, Documents
from workbench.gui.state.playing import Order


@dataclass(frozen=True)
class Matchup:
    game: Game
    bots: tuple[Document, ...]
    rules: str
    seed: int = DEFAULT_SEED
    max_turns: int | None = None
    """Only an opened replay brings a limit other than its rules'."""
    teams: tuple[int, ...] | None = None
    """The side of each bot, unless each is its own."""

    @property
    def sides(self) -> tuple[int, ...]:
        return self.teams or tuple(range(len(self.bots)))

    @property
    def can_grow(self) -> bool:
        return len(self.bots) < self.game.bots_under(self.rules)[-1]

    @property
    def can_shrink(self) -> bool:
        return len(self.bots) > self.game.bots[0]

    @property
    def order(self) -> Order:
        programs = tuple((bot.text, bot.file, bot.assumed_game.name) for bot in self.bots)
        return Order(programs, self.seed, self.rules, self.max_turns, self.teams)

    def sides_of(self, document: Document) -> list[int]:
        return sorted({side for bot, side in zip(self.bots, self.sides, strict=True) if bot is document})

    def can_join(self, place: int, side: int) -> bool:
        """Whether that would be a change, and leave someone to fight."""
        others = {each for number, each in enumerate(self.sides) if number != place}
        is_change = side != self.sides[place] and (side in others or self.sides[place] in others)
        return self.game.has_teams and is_change and others != {side}

    def with_bot(self, place: int, document: Document) -> Self:
        return replace(self, bots=(*self.bots[:place], document, *self.bots[place + 1 :]))

    def plus(self, document: Document) -> Self:
        return self._of((*self.bots, document), (*self.sides, len(self.bots)))

    def without(self, place: int) -> Self:
        return self._of(
            self.bots[:place] + self.bots[place + 1 :], self.sides[:place] + self.sides[place + 1 :]
        )

    def joining(self, place: int, side: int) -> Self:
        return self._of(self.bots, (*self.sides[:place], side, *self.sides[place + 1 :]))

    def swapped(self) -> Self:
        return self._of(self.bots[::-1], self.sides[::-1])

    def _of(self, bots: tuple[Document, ...], sides: Sequence[int]) -> Self:
        """Sides are numbered as they first appear. With only one left, each bot is its own again."""
        distinct = list(dict.fromkeys(sides))
        teams = tuple(map(distinct.index, sides)) if 1 < len(distinct) < len(bots) else None
        return replace(self, bots=bots, teams=teams)


def matchup_of(
    entrants: Sequence[Entrant], setup: Setup, seed: int, documents: Documents, fighting: Sequence[Document]
) -> Matchup:
    """The one that plays that match again."""
    game = registry.game_named(setup.game)
    found = {entrant: document_of(entrant, game, documents, fighting) for entrant in entrants}
    rules = setup.rules if setup.rules in game.rule_sets else next(iter(game.rule_sets))
    limit = None if setup.max_turns == game.rule_sets[rules].max_turns else setup.max_turns
    return Matchup(game, tuple(found[entrant] for entrant in entrants), rules, seed, limit, setup.teams)


def document_of(entrant: Entrant, game: Game, documents: Documents, fighting: Sequence[Document]) -> Document:
    """One at hand with the same text, or else the replay's own. A bundled bot stands in for a function."""
    if entrant.text is None:
        return documents.load(library.bundled_bots(game)[game.opening[0]])
    candidates = [*documents.tabs, *fighting]
    for path in (*library.bots_in(folders.bots()), *library.bundled_bots(game).values()):
        if path.name == entrant.file:
            with suppress(RingsideError):
                candidates.append(documents.load(path))
    same = (each for each in candidates if (each.file, each.text) == (entrant.file, entrant.text))
    document = next(same, None) or Document(entrant.file, Source(entrant.text), borrowed=True)
    if document.game is not game:
        document.assumed_game = game
    return document
