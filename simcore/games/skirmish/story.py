"""A skirmish, summed up: damage, abilities, kills and survivors."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.replay.events import Event
from simcore.replay.story import Story
from simcore.replay.summary import Moment
from simcore.replay.wording import amount, counted, listed


class SkirmishStory(Story):
    blows = ("attack", "spell", "shot")
    strength = "hp"
    lead_words = "ahead on health"

    @cached_property
    def actions(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Attacks and casts. An attack that was dodged is logged as the dodger's event."""
        log, made, dodged = self.log, self.named("attack", "cast"), self.named("dodge")
        return np.append(log.units[made], log.others[dodged]), np.append(log.frames[made], log.frames[dodged])

    def field(self) -> str:
        scenario, sizes = self.replay.header.setup.scenario, self.by_side(np.ones(len(self.roster), int))
        odds = "one on one" if sizes == [1, 1] else " against ".join(map(str, sizes))
        return f"in the {scenario.stem} scenario, {odds}" if scenario else f"in a recorded skirmish, {odds}"

    def course(self) -> Sequence[str]:
        casts, best = len(self.named("cast")), self.commonest("ability", self.harms)
        pace = f"They dealt {amount(self.damage.sum())} damage in {counted(len(self.hits), 'hit')}"
        pace, link = (pace, "and") if len(self.harms) else ("Nobody hurt an enemy", "though they")
        pace += f", {link} cast {counted(casts, 'ability', 'abilities')}" if casts else ""
        pace += f", of which {_ability(best[0])} did most harm" if best and casts else ""
        return pace, "; ".join(map(self._losses, self.sides)) if len(self.deaths) else "Nobody died"

    def figures(self) -> dict[str, str]:
        return self.tabled(
            {
                "Damage dealt": self.damage,
                "Hits": self.landed,
                "Abilities cast": self.count("cast"),
                "Dodges": self.count("dodge"),
                "Kills": self.put_out,
                "Health left": np.array([max(self.last[f"{unit.name}.hp"], 0) for unit in self.roster]),
            }
        )

    def describe(self, event: Event) -> str:
        means = f" with {_ability(event.fields['ability'])}" if event.fields.get("ability") else ""
        if event.kind.name != "death":
            verb = "wore down" if event.kind.name == "dot" else "hit"
            return (
                f"{self.name(event.unit)} {verb} {self.name(event.other)}{means} for {amount(event.amount)}"
            )
        if event.other == NOBODY:
            return f"{self.name(event.unit)} died"
        return f"{self.name(event.other)} killed {self.name(event.unit)}{means}"

    def merit(self, unit: int) -> str:
        kills, side = int(self.put_out[unit]), self.roster[unit].side
        team = self.by_side(self.damage)[self.sides.index(side)]
        has_mates = sum(each.side == side for each in self.roster) > 1
        share = f" ({self.damage[unit] / team:.0%} of its team's)" if has_mates and team else ""
        feats = (
            f"dealt {amount(self.damage[unit])} damage{share}",
            f"made {counted(kills, 'kill')}" if kills else "",
            "survived" if self._living[unit] else "",
        )
        return listed(feats)

    def first_fall(self, moment: Moment) -> str:
        frame, winner = self.replay.glance(moment.frame), self.sides.index(self.winner or 0)
        living = self.by_side(np.array([frame[f"{unit.name}.hp"] > 0 for unit in self.roster]))
        return f"That left {self.result_word} with {living[winner]} against {sum(living) - living[winner]}"

    @cached_property
    def _living(self) -> NDArray[np.bool_]:
        return np.isin(range(len(self.roster)), self.log.units[self.deaths], invert=True)

    def _losses(self, side: int) -> str:
        own = np.array([unit.side == side for unit in self.roster])
        size, lost = int(own.sum()), int((own & ~self._living).sum())
        if size == 1:
            return f"{self.side_name(side)} {'died' if lost else 'survived'}"
        fate = "was wiped out" if lost == size else f"lost {lost} of {size}" if lost else "lost nobody"
        return f"{self.side_name(side)} {fate}"


def _ability(name: str) -> str:
    return name.replace("_", " ").title()
