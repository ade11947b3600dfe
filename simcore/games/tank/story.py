"""A tank battle, summed up: gunnery, collisions and who was left."""

from collections.abc import Sequence

import numpy as np

from simcore.game import NOBODY
from simcore.games.tank import state
from simcore.replay.counting import Numbers
from simcore.replay.events import Event
from simcore.replay.story import Story
from simcore.replay.summary import Moment
from simcore.replay.wording import amount, counted, listed, times


class TankStory(Story):
    attempts = ("fire",)
    blows = ("hit",)
    strength = "energy"
    lead_words = "ahead on energy"

    def field(self) -> str:
        size = (
            f"{self.last.get('arena_width', state.WIDTH):g} × {self.last.get('arena_height', state.HEIGHT):g}"
        )
        return f"in the {size} arena, {super().field()}"

    def course(self) -> Sequence[str]:
        log, bumps = self.log, self.named("ram")
        pairs = np.sort([log.units[bumps], log.others[bumps]], axis=0)  # Head on, each rams the other.
        shots, rams = int(self.tried.sum()), np.unique([log.frames[bumps], *pairs], axis=1).shape[1]
        gunnery = f"They fired {counted(shots, 'shot')}, of which {len(self.hits):,} hit an enemy"
        pace = (gunnery if shots else "Not a shot was fired") + (
            f", and hulls met {times(rams)}" if rams else ""
        )
        dead = self.log.units[self.deaths].tolist()
        losses = f"{listed(map(self.name, dead))} {'was' if len(dead) == 1 else 'were'} destroyed"
        left = listed(
            f"{self.name(number)} with {amount(self.last[f'{unit.name}.energy'])}"
            for number, unit in enumerate(self.roster)
            if self.last[f"{unit.name}.alive"]
        )
        return pace, losses if dead else "No tank was destroyed", left and f"That left {left} energy"

    def figures(self) -> dict[str, str]:
        return self.tabled(
            {
                "Shots fired": self.tried,
                "Hits": self.landed,
                "Damage dealt": self.damage,
                "Bumps into a tank": self.count("ram"),
                "Bumps into a wall": self.count("wall"),
                "Kills": self.put_out,
            }
        )

    def describe(self, event: Event) -> str:
        name = self.name(event.unit)
        if event.kind.name == "ram":
            return f"{name} and {self.name(event.other)} collided"
        if event.kind.name == "hit":
            frame = self.replay.glance(event.frame)
            left = max(frame[f"{self.roster[event.other].name}.energy"], 0)
            return f"{name} shot {self.name(event.other)} down to {amount(left)} energy"
        killer = int(self.killers[self.log.units[self.deaths] == event.unit][0])
        then = self.replay.glance(event.frame)["events"]
        if killer != NOBODY:
            is_shot = any(each["kind"] == "hit" and each["other"] == event.unit for each in then)
            return f"{self.name(killer)} destroyed {name} {'with a shot' if is_shot else 'in a collision'}"
        if any(each["kind"] == "wall" and each["unit"] == event.unit for each in then):
            return f"{name} wrecked itself on the wall"
        return f"{name} ran out of energy"

    def merit(self, unit: int) -> str:
        kills, own = int(self.put_out[unit]), self.roster[unit].name
        gunnery = f"hit with {self.landed[unit]:,} of {counted(self.tried[unit], 'shot')}"
        feats = (
            gunnery if self.tried[unit] else "never fired",
            f"dealt {amount(self.damage[unit])} damage" if self.damage[unit] else "",
            f"destroyed {counted(kills, 'tank')}" if kills else "",
            f"survived with {amount(self.last[f'{own}.energy'])} energy" if self.last[f"{own}.alive"] else "",
        )
        return listed(feats)

    def first_fall(self, moment: Moment) -> str:
        left = self.turns - moment.turn
        rest = f"{counted(left, 'tick')} later" if left else "with it"
        return f"It was the first of its rivals to go, and {self.result_word} won {rest}"

    def landmarks(self) -> Numbers:
        """The first collision, each tank's first hit, and the hit that first took it to half its energy."""
        log, marks = self.log, self.named("ram")[:1].tolist()
        energies = self.replay.table([f"{unit.name}.energy" for unit in self.roster])
        for unit, energy in enumerate(energies.columns):
            taken = self.hits[log.others[self.hits] == unit]
            left = energy.to_numpy()[log.frames[taken]]
            marks += taken[(left > 0) & (left <= state.FULL_ENERGY / 2)][:1].tolist()
            marks += self.hits[log.units[self.hits] == unit][:1].tolist()
        return np.array(marks, np.int64)
