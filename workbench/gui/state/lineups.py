"""Each game's matchup while another game is on show, and the one that it begins with."""

from simcore import library
from simcore.game import Game
from workbench.gui.state.documents import Document, Documents
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.scenarios import Scenarios


class Lineups:
    def __init__(self, documents: Documents, scenarios: Scenarios) -> None:
        self._documents, self._scenarios = documents, scenarios
        self._parked: dict[Game, Matchup] = {}

    def opening_bots(self, game: Game) -> tuple[Document, ...]:
        return tuple(self._documents.load(library.bundled_bots(game)[name]) for name in game.opening)

    def park(self, matchup: Matchup) -> None:
        self._parked[matchup.game] = matchup

    def take(self, game: Game) -> Matchup:
        """As it was left, or else the game's opening match."""
        if game in self._parked:
            return self.playable(self._parked.pop(game))
        rules = next(iter(game.rule_sets))
        return Matchup(game, self.opening_bots(game), rules, scenario=self._scenarios.usual(game))

    def playable(self, matchup: Matchup) -> Matchup:
        """Bundled bots stand in for those that have been given up or have gone to another game."""
        game, opening = matchup.game, self.opening_bots(matchup.game)
        for place, bot in enumerate(matchup.bots):
            if bot.game is not game or (bot.is_draft and bot not in self._documents.tabs):
                matchup = matchup.with_bot(place, opening[place % len(opening)])
        return matchup
