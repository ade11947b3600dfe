"""Working out a summary. As it stands it suits any game, by the marks and harms of its events.

A game's own `Story` says which events count as what, and words them.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY, NOT_RECORDED
from simcore.replay.counting import Counts, Numbers
from simcore.replay.events import Event
from simcore.replay.summary import Moment, Mvp, Statistics, Summary
from simcore.replay.table import Replay
from simcore.replay.wording import amount, counted, duration, listed, opening, sentences

if TYPE_CHECKING:
    from simcore.terrain import Battlefield

MOST_MOMENTS, HARDEST_BLOWS = 12, 3
REAL_DEFICIT, KILL_WORTH = 0.05, 1 / 3
"""Shares of the starting strength: of a side, for a comeback; and of a unit, as damage, for the MVP."""


class Story(Counts):
    lead_words: ClassVar[str] = "ahead"

    @staticmethod
    def particulars(replay: Replay) -> dict[str, list[Any]]:
        """Who its units are, beyond their names: further columns for the roster."""
        return {}

    @staticmethod
    def battlefield(replay: Replay) -> "Battlefield | None":
        """The table that it was fought on, in a game that has one."""
        return None

    def summary(self) -> Summary:
        return Summary(
            self.paragraph(),
            self.statistics,
            self.figures(),
            self.mvp(),
            self.turning_point(),
            tuple(self.moments()),
            self.game.turn_word,
        )

    @cached_property
    def statistics(self) -> Statistics:
        actions = int(self.tried.sum())
        return Statistics(
            winner=self.result_word,
            turns_completed=self.turns,
            total_actions=actions,
            total_eliminations=self.eliminations(),
            total_knockouts=self.knockouts(),
            actions_per_turn=round(actions / max(self.turns, 1), 4),
            most_active=self.name(int(self.tried.argmax())) if actions else None,
            longest_turn=self.longest_turn(),
        )

    # Names and the result

    def name(self, unit: int) -> str:
        """Its bot's, unless it shares that with another unit."""
        own, bot = self.roster[unit], self._bot_names[unit]
        if self._namesakes[bot] == 1:
            return bot
        return f"{bot} ({own.name})" if (self._side_of == own.side).sum() == 1 else own.name

    def side_name(self, side: int) -> str:
        """With its colour or the like, where its bots' names do not say which units are its own."""
        units = [number for number, unit in enumerate(self.roster) if unit.side == side]
        bots = dict.fromkeys(self._bot_names[each] for each in units)
        if all(self._namesakes[bot] == 1 for bot in bots):
            return " & ".join(bots)
        return f"{' & '.join(bots)} ({self.roster[units[0]].name.rstrip('0123456789')})"

    @cached_property
    def _bot_names(self) -> list[str]:
        return [self.replay.header.bots[unit.bot].name for unit in self.roster]

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(self._bot_names)

    @property
    def result_word(self) -> str:
        if self.outcome is None:
            return "Unfinished"
        if self.winner is not None:
            return self.side_name(self.winner)
        return "Not recorded" if self.outcome.method == NOT_RECORDED else "Draw"

    @property
    def length(self) -> str:
        seconds = (len(self.replay) - 1) * self.replay.frame_seconds
        return f"{counted(self.turns, self.game.turn_word)} ({duration(seconds)})"

    def result(self) -> str:
        if self.outcome is None:
            return f"The recording stops unfinished, after {self.length}"
        if self.outcome.method == NOT_RECORDED:
            return f"The winner is not recorded; it lasted {self.length}"
        phrase = self.game.ending_named(self.outcome.method).phrase
        if self.winner is not None:
            return f"{self.side_name(self.winner)} won {phrase} after {self.length}"
        if all(ending.name != self.outcome.method for ending in self.game.endings):
            return f"Nobody had won {phrase}, after {self.length}"
        return f"It was a draw after {self.length}: {phrase}"

    # Words

    def paragraph(self) -> str:
        return sentences(
            f"{listed(map(self.side_name, self.sides))} met {self.field()}", self.result(), *self.course()
        )

    def field(self) -> str:
        return f"under {self.replay.header.setup.rules} rules"

    def course(self) -> Sequence[str]:
        """Sentences on the pace and the losses."""
        fallen = listed(map(self.name, self.log.units[self.deaths]))
        return f"They landed {counted(len(self.hits), 'hit')} in all", fallen and f"The fallen were {fallen}"

    def figures(self) -> dict[str, str]:
        return self.tabled({"Hits": self.landed, "Damage": self.damage, "Put out": self.put_out})

    def tabled(self, rows: dict[str, NDArray[Any]]) -> dict[str, str]:
        """From figures by unit: two sides' next to each other, or the sum of more. Rows of 0 are left out."""
        is_duel = len(self.sides) == 2
        table = {"Winner": self.result_word, "Length": self.length}
        table |= {"Sides": " – ".join(map(self.side_name, self.sides))} if is_duel else {}
        for label, values in rows.items():
            if values.any():
                table[label] = " – ".join(map(amount, self.by_side(values) if is_duel else [values.sum()]))
        return table

    def describe(self, event: Event) -> str:
        return f"{self.name(event.unit)} {event.text}" if event.unit != NOBODY else event.text

    def merit(self, unit: int) -> str:
        put_out = int(self.put_out[unit])
        dealt = f"dealt {amount(self.damage[unit])} damage in {counted(self.landed[unit], 'hit')}"
        return listed((dealt, f"put out {counted(put_out, 'enemy', 'enemies')}" if put_out else ""))

    # Judging

    def worth(self) -> NDArray[Any]:
        """By unit; the MVP has most. Of two fighters, it is the winner."""
        if len(self.roster) == 2 and self.winner is not None:
            return np.isin(self._side_of[:-1], self.winner)
        worth: NDArray[Any] = self.damage + self.put_out * KILL_WORTH * self.strengths[:, 0].sum() / len(
            self.roster
        )
        return worth

    def mvp(self) -> Mvp | None:
        worth = self.worth()
        if not worth.any():
            return None
        unit = int(worth.argmax())
        counts = (int(each[unit]) for each in (self.tried, self.landed, self.put_out))
        reason = sentences(opening(self.merit(unit)))
        return Mvp(unit, self.name(unit), self.side_name(self.roster[unit].side), reason, *counts)

    def turning_point(self) -> Moment | None:
        """The winner's comeback; else the losers' first fall before the end; else the lasting lead."""
        if self.winner not in self.sides or len(self.sides) < 2:
            return None
        place, winner = self.sides.index(self.winner), self.side_name(self.winner)
        own, best = self.strengths[place], np.delete(self.strengths, place, axis=0).max(axis=0)
        behind, deficit = np.flatnonzero(own <= best), (best - own).max()
        since = int(behind[-1]) + 1 if len(behind) else 0
        has_lead = 0 < since < len(own)
        falls = self.falls[self._side_of[self.log.units[self.falls]] != self.winner]
        early = falls[self.log.frames[falls] < len(own) - 1]
        if has_lead and (deficit > REAL_DEFICIT * own[0] or not len(early)):
            score = f"{amount(own[since])} to {amount(best[since])}"
            trailed = f", having trailed by as much as {amount(deficit)}" if deficit >= 1 else ""
            impact = sentences(f"{winner} went {self.lead_words} for good, {score}{trailed}")
            return self._cause_at(since)._replace(impact=impact)
        if not len(falls):
            return None
        is_upset = bool(self.strength) and since == len(own)
        moment = self.moment(int(falls[-1 if is_upset else 0]))
        impact = f"{winner} won without being {self.lead_words}" if is_upset else self.first_fall(moment)
        return moment._replace(impact=sentences(impact))

    def first_fall(self, moment: Moment) -> str:
        """Its impact."""
        left = self.turns - moment.turn
        rest = f"{counted(left, self.game.turn_word)} later" if left else "there and then"
        return f"It was the first fall against {self.result_word}, who won {rest}"

    def _cause_at(self, frame: int) -> Moment:
        """Of a change in the lead: the heaviest blow then that the winner did not suffer."""
        then = self.harms[self.log.frames[self.harms] == frame]
        if len(then := then[self._side_of[self.log.others[then]] != self.winner]):
            return self.moment(int(then[self.log.amounts[then].argmax()]))
        return Moment(frame, int(self.turn_at[frame]), NOBODY, "The lead changed with no blow struck.")

    def moments(self) -> list[Moment]:
        """The most telling, in order: deaths, the first hit, the first and last falls, the hardest hits."""
        amounts, falls = self.log.amounts[self.hits], np.setdiff1d(self.falls, self.deaths)
        hard = np.flatnonzero(amounts > np.median(amounts)) if len(amounts) else self.hits
        hardest = self.hits[hard[np.argsort(-amounts[hard], kind="stable")[:HARDEST_BLOWS]]]
        some = MOST_MOMENTS // 2
        ranked = (
            self.deaths[-1:],
            self.deaths[:MOST_MOMENTS],
            self.hits[:1],
            self.landmarks()[:MOST_MOMENTS],
        )
        more = (hardest[:1], falls[: some // 2], falls[-some:][::-1], hardest)
        chosen = list(dict.fromkeys(np.concatenate([*ranked, *more]).astype(int).tolist()))[:MOST_MOMENTS]
        asides = {
            **dict.fromkeys(hardest[:1], "the hardest hit"),
            **dict.fromkeys(self.hits[:1], "the first hit"),
        }
        return [self.moment(number, asides.get(number, "")) for number in sorted(chosen)]

    def landmarks(self) -> Numbers:
        """Any further events that a fan would not want left out."""
        return np.zeros(0, np.int64)

    def moment(self, number: int, aside: str = "") -> Moment:
        event = self.log[number]
        words = f"{self.describe(event)}, {aside}" if aside else self.describe(event)
        return Moment(event.frame, int(self.turn_at[event.frame]), event.unit, sentences(words))
