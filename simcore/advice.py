"""Searching from a match in progress, from Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcore.api import Match
from simcore.debug.decisions import Candidate
from simcore.engine.batch import thread_count
from simcore.engine.lineup import Lineup
from simcore.engine.planning import spelled_out
from simcore.errors import RingsideError
from simcore.game import NOBODY
from simcore.lab.players import Player, as_bot
from simcore.replay.queries import unit_called
from simcore.search.planner import Found, Search
from simcore.search.position import Position
from simcore.search.records import Policy
from simcore.search.settings import Settings

_POLICIES = [policy.name.lower() for policy in Policy]


@dataclass(frozen=True)
class Advice:
    candidates: Mapping[str, Sequence[Candidate]]
    """By searched unit, the best first."""
    iterations: int
    nodes: int
    seconds: float = field(compare=False)
    _found: Found = field(repr=False, compare=False)

    @property
    def orders(self) -> dict[str, str]:
        """By unit, as `Match.change` takes them."""
        return {unit: candidates[0].order for unit, candidates in self.candidates.items()}


class Planner:
    """It sees the whole state, but not the match's dice."""

    def __init__(
        self,
        method: str = "solo",
        *,
        rollout: Player = "random",
        opponent: Player = "idle",
        threads: int | None = None,
        **settings: Any,
    ) -> None:
        """A policy is idle, random, aggressive, or program for the units' own; anything else is a bot."""
        given = {"rollout": rollout, "opponent": opponent}
        self._bots = {role: each for role, each in given.items() if str(each).lower() not in _POLICIES}
        policies = {role: "program" if role in self._bots else each for role, each in given.items()}
        self._search = Search(Settings.of(method=method, **policies, **settings), thread_count(threads))

    def search(self, match: Match, unit: str | int | None = None) -> Advice:
        """For that unit's next decision; under a team's methods, for all of its side that decide with it.

        By default it is the first unit, or where units take turns, the one whose turn it is.
        """
        if not isinstance(match, Match) or match.result is not None:
            raise RingsideError(f"a search needs a Match that is not over, not {match!r}")
        lineup = match.snapshot().lineup
        hero, position = unit_called(lineup.roster, 0 if unit is None else unit), match.position()
        if not lineup.game.search:
            raise RingsideError(f"the {lineup.game.name} game has no planner")
        if unit is None and lineup.game.turn_taking:
            hero = position.decider()
            if hero == NOBODY:
                raise RingsideError(f"nobody decides in frame {match.frame + 1:,}")
        if not position.choices(hero):
            raise RingsideError(f"{lineup.roster[hero].name} does not decide in frame {match.frame + 1:,}")
        side = [other for other, own in enumerate(position.sides) if own == position.sides[hero]]
        is_alone = self._search.settings.method in ("solo", "decoupled")
        heroes = [hero] if is_alone else [other for other in side if position.choices(other)]
        found = self._search.run(self._imagined(match, lineup, heroes), heroes)
        candidates = {
            lineup.roster[searched].name: [
                Candidate(*each) for each in spelled_out(position, searched, tried)
            ]
            for searched, tried in found.tried.items()
        }
        return Advice(candidates, found.iterations, found.nodes, found.seconds, found)

    def advance(self, advice: Advice) -> None:
        """Say that its orders were played, so that the next search starts from what is known below them."""
        self._search.advance(advice._found.best)

    def _imagined(self, match: Match, lineup: Lineup, heroes: Sequence[int]) -> Position:
        """With the bots that stand for policies in their places."""
        if not self._bots:
            return match.position()
        searched = {lineup.roster[hero].bot for hero in heroes}
        roles = {each.name: "rollout" if each.bot in searched else "opponent" for each in lineup.roster}
        bots = {role: as_bot(each, lineup.game.name) for role, each in self._bots.items()}
        imagined = match.fork()
        imagined.change(bots={name: bots[role] for name, role in roles.items() if role in bots})
        return imagined.position()
