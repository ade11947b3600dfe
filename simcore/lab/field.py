"""Opponents, and the terms on which a bot meets them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from simcore import library
from simcore.engine.lineup import Lineup, common_game, scenario_for
from simcore.errors import RingsideError
from simcore.game import Game, Setup
from simcore.lab.players import Player, as_bots
from simcore.lang.bot import Bot
from simcore.scenario import ScenarioChoice
from simcore.teams import Teams, sides_of
from simcore.variations import varied

MOST_OPPONENTS = 32


def two_sided(
    game: Game,
    rules: str | None,
    max_turns: int | None,
    teams: Teams | None,
    scenario: ScenarioChoice | None = None,
) -> Setup:
    sides = (0, 1) if teams is None else sides_of(teams)
    if max(sides) > 1:
        raise RingsideError("these matches have two sides, so write the teams like 2v2")
    return game.setup(len(sides), rules, max_turns, sides, scenario)


def scenario_with(
    bots: Sequence[Bot], chosen: ScenarioChoice | None, variation: Mapping[str, Any]
) -> ScenarioChoice | None:
    """The chosen one, or the bots' own, with the keywords of a `Variation`."""
    return varied(common_game(bots), scenario_for(bots, chosen), variation)


def pairing(first: Bot, second: Bot, setup: Setup) -> Lineup:
    """Each bot plays every place on its side."""
    return Lineup(tuple((first, second)[side] for side in setup.teams), setup)


@cache
def default_opponents(game: Game) -> tuple[Bot, ...]:
    return tuple(library.load_bot(path, game.name) for path in library.sparring_partners(game).values())


@dataclass(frozen=True)
class Field:
    opponents: tuple[Bot, ...]
    setup: Setup

    @classmethod
    def for_bots(
        cls,
        bots: Sequence[Bot],
        against: Iterable[Player] | None = None,
        rules: str | None = None,
        max_turns: int | None = None,
        teams: Teams | None = None,
        scenario: ScenarioChoice | None = None,
    ) -> Self:
        game = common_game(bots)
        listed = [against] if isinstance(against, str | Bot) else against
        opponents = default_opponents(game) if listed is None else tuple(as_bots(listed, game.name))
        if not 1 <= len(opponents) <= MOST_OPPONENTS:
            raise RingsideError(f"a field has 1 to {MOST_OPPONENTS} opponents, not {len(opponents)}")
        return cls(opponents, two_sided(game, rules, max_turns, teams, scenario_for(bots, scenario)))

    @property
    def round(self) -> int:
        """The matches in one: on one seed, each opponent from both sides."""
        return 2 * len(self.opponents)

    def rounds_in(self, matches: int) -> int:
        """At least one."""
        return max(matches // self.round, 1)

    def pairings(self, bot: Bot) -> list[Lineup]:
        """In the even ones, the bot is on side 0."""
        pairs = (pair for opponent in self.opponents for pair in ((bot, opponent), (opponent, bot)))
        return [pairing(*pair, self.setup) for pair in pairs]
