"""All that it takes to play a match again, from its first frame to its last, branches included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from simcore.engine.lineup import Lineup
from simcore.engine.orders import NO_ORDERS, Orders, merged, up_to
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, whole
from simcore.lang.bot import Bot, compile_bot
from simcore.lang.driven import DrivenBot
from simcore.replay.header import Entrant, Header, Segment
from simcore.replay.situations import Edits, checked_edits
from simcore.replay.supplied import orders_of
from simcore.replay.table import Replay

if TYPE_CHECKING:
    from simcore.engine.simulation import Snapshot

_compiled = lru_cache(maxsize=16)(compile_bot)
"""One replay after another holds the same opponents."""


@dataclass(frozen=True, eq=False)
class Change:
    """It is made as soon as `frame` has been played."""

    frame: int
    lineup: Lineup
    """In force from here on."""
    seed: int | None = None
    edits: Mapping[str, float | str] = field(default_factory=dict)
    by_hand: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Course:
    lineup: Lineup
    """At the start."""
    seed: int
    changes: tuple[Change, ...] = ()
    orders: Orders = field(default_factory=lambda: NO_ORDERS)
    retraced: "dict[int, Snapshot] | None" = None
    """Only that of a file has it: the states that `resume` has come to while checking its frames."""

    def lineup_after(self, frame: int) -> Lineup:
        return next((each.lineup for each in reversed(self.changes) if each.frame <= frame), self.lineup)

    def _seed_after(self, frame: int) -> int:
        seeds = [each.seed for each in self.changes if each.frame <= frame and each.seed is not None]
        return seeds[-1] if seeds else self.seed

    def next_change(self, frame: int) -> int | None:
        """The first later frame that has one."""
        return next((change.frame for change in self.changes if change.frame > frame), None)

    def until(self, frame: int) -> Self:
        """Without whatever was changed or ordered later."""
        changes = tuple(change for change in self.changes if change.frame <= frame)
        return replace(self, changes=changes, orders=up_to(self.orders, frame), retraced=None)

    def branched(
        self,
        frame: int,
        *,
        bots: Sequence[Bot] | None = None,
        seed: int | None = None,
        edits: Edits | None = None,
        orders: Orders = NO_ORDERS,
    ) -> Self:
        """The course that leaves this one at that frame. With nothing to change, it is this one."""
        before = self.lineup_after(frame)
        lineup = _with_bots(before, bots) if bots else before
        edits = checked_edits(lineup, {} if edits is None else edits)
        seed = None if seed is None else whole("a seed", seed, 0, LAST_SEED)
        seed = None if seed == self._seed_after(frame) else seed
        if lineup is before and seed is None and not edits and not len(orders):
            return self
        by_hand = tuple(lineup.roster[unit].name for unit in sorted(set(orders["unit"].tolist())))
        kept = self.until(frame)
        changes = (*kept.changes, Change(frame, lineup, seed, edits, by_hand))
        return replace(kept, changes=changes, orders=merged([kept.orders, orders]))

    def header(self) -> Header:
        first = self.lineup
        lineups = [first, *(change.lineup for change in self.changes)]
        segments = [Segment(0, _entrants(first), self.seed)] * bool(self.changes)
        for before, change in zip(lineups, self.changes, strict=False):
            bots = None if change.lineup is before else _entrants(change.lineup)
            segments.append(Segment(change.frame, bots, change.seed, dict(change.edits), change.by_hand))
        numbers = tuple((name, float(value)) for name, value in first.setup.numbers)  # As they read back.
        return Header(
            setup=replace(first.setup, numbers=numbers),
            revision=first.game.revision,
            seed=self.seed,
            bots=_entrants(lineups[-1]),
            roster=first.roster,
            preamble=first.deal(self.seed).preamble(),
            segments=tuple(segments),
        )


def why_not_played(replay: Replay) -> str | None:
    """What keeps its match from being played again."""
    header, game = replay.header, replay.game
    if header.origin is not None:
        return f"a {header.origin} can be watched, but not played on: it holds no programs"
    if header.revision != game.revision:
        change = f"revision {header.revision} then, {game.revision} now"
        return f"the {game.name} rules have changed since this was recorded ({change})"
    return None


def course_of(replay: Replay) -> Course:
    if not isinstance(replay, Replay):
        raise RingsideError(f"give what open_replay returns, not {replay!r}")
    if reason := why_not_played(replay):
        raise RingsideError(reason)
    header = replay.header
    lineup = first = _lineup(replay, header.bots_in(0))
    changes = []
    for segment in header.changes:
        lineup = _lineup(replay, segment.bots) if segment.bots else lineup
        edits = checked_edits(lineup, segment.edits)
        changes.append(Change(segment.frame, lineup, segment.seed, edits, segment.by_hand))
    return Course(first, header.seed, tuple(changes), orders_of(replay), None if replay.is_own else {})


def _lineup(replay: Replay, entrants: Sequence[Entrant]) -> Lineup:
    game = replay.game
    bots = {
        each: DrivenBot.of(game, each.name)
        if each.text is None
        else _compiled(each.text, each.file, game.name)
        for each in set(entrants)
    }
    lineup = Lineup(tuple(bots[each] for each in entrants), replay.header.setup)
    try:
        fits = len(entrants) in game.bots and len(lineup.rules) and lineup.roster == replay.roster
    except (ValueError, OverflowError):  # Its numbers are not this game's.
        fits = False
    if not fits:
        raise RingsideError("this replay's setup is damaged, so it can be watched, but not played on")
    return lineup


def _entrants(lineup: Lineup) -> tuple[Entrant, ...]:
    return tuple(
        Entrant(bot.name, bot.file, None if isinstance(bot, DrivenBot) else bot.text) for bot in lineup.bots
    )


def _with_bots(lineup: Lineup, bots: Sequence[Bot]) -> Lineup:
    for bot in bots:
        if bot.game is not lineup.game:
            raise RingsideError(f"{bot.file} plays {bot.game.name}, not {lineup.game.name}")
    pairs = zip(bots, lineup.bots, strict=True)
    same = all(
        new is old or (new.text and (new.file, new.text) == (old.file, old.text)) for new, old in pairs
    )
    return lineup if same else Lineup(tuple(bots), lineup.setup)
