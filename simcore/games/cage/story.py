"""A bout, as a ringside reporter would sum it up."""

from collections.abc import Sequence

from simcore.games.cage.state import Method, Part
from simcore.games.cage.vocabulary import PART_LABELS
from simcore.replay.counting import Numbers
from simcore.replay.events import Event
from simcore.replay.story import Story
from simcore.replay.summary import Moment
from simcore.replay.wording import amount, counted, listed, times

_KNOCKOUTS = (Method.KNOCKOUT.name.lower(), Method.TECHNICAL_KNOCKOUT.name.lower())
_HANDS = {"L": "left", "R": "right"}


class CageStory(Story):
    attempts = ("hit", "miss", "clinch", "too_far", "too_near", "no_clinch")
    blows = ("hit",)
    strength = "score"
    lead_words = "ahead on points"

    def knockouts(self) -> int:
        return sum(self.last[f"{unit.name}.stopped_by"] in _KNOCKOUTS for unit in self.roster)

    def field(self) -> str:
        return f"in the cage, {super().field()}"

    def course(self) -> Sequence[str]:
        pace = "; ".join(map(self._work, range(len(self.roster)))) if len(self.hits) else "Not a blow landed"
        score = listed(f"{self.name(side)} {amount(self.strengths[side, -1])}" for side in self.sides)
        losses = "; ".join(filter(None, map(self._losses, range(len(self.roster)))))
        return pace, losses or "Neither was knocked down or lost a part", f"The scores were {score}"

    def figures(self) -> dict[str, str]:
        return self.tabled(
            {
                **({"Attacks tried": self.tried} if self._logs_misses else {}),
                "Blows landed": self.landed,
                "Damage dealt": self.damage,
                "Blocks": self.count("block"),
                "Clinches": self.count("clinch"),
                "Times down": self.count("fall"),
                "Parts lost": self.count("detach"),
            }
        )

    def describe(self, event: Event) -> str:
        name, rival = self.name(event.unit), self.name(1 - event.unit)
        match event.kind.name:
            case "hit" | "shield":
                blow = f"{name}'s {_move(event.fields['command'])}"
                return f"{blow} did {amount(event.amount)} damage to {rival}'s {_part(event)}"
            case "fall":
                return f"{name} went down{self._cause(event, 'to')}"
            case "detach":
                return f"{name} lost its {_part(event)}{self._cause(event, 'to')}"
        method = self.game.ending_named(
            self.replay.glance(event.frame)[f"{self.roster[event.unit].name}.stopped_by"]
        )
        return f"{name} was stopped {method.phrase}{self._cause(event, 'after')}"

    def merit(self, unit: int) -> str:
        falls, parts = (int(self.count(kind)[1 - unit]) for kind in ("fall", "detach"))
        feats = (
            f"landed {counted(self.landed[unit], 'blow')} for {amount(self.damage[unit])} damage",
            f"had {self.name(1 - unit)} down {times(falls)}" if falls else "",
            f"took off {counted(parts, 'part')}" if parts else "",
            "won the bout" if unit == self.winner else "",
        )
        return listed(feats)

    def first_fall(self, moment: Moment) -> str:
        left = self.turns - moment.turn
        rest = f"which came {counted(left, 'turn')} before the end" if left else "and it ended the bout"
        return f"It was {self.result_word}'s first breakthrough, {rest}"

    def landmarks(self) -> Numbers:
        return self.named("detach")

    @property
    def _logs_misses(self) -> bool:
        return self.replay.header.origin is None

    def _work(self, unit: int) -> str:
        best = self.commonest("command", self.hits[self.log.units[self.hits] == unit])
        if best is None:
            return f"{self.name(unit)} landed nothing"
        tried = f"{self.landed[unit]:,} of {counted(self.tried[unit], 'attack')}"
        landed = tried if self._logs_misses else counted(self.landed[unit], "blow")
        return f"{self.name(unit)} landed {landed}, doing most harm with the {_move(best[0])}"

    def _losses(self, unit: int) -> str:
        falls, lost = int(self.count("fall")[unit]), self.named("detach")
        parts = listed(dict.fromkeys(_part(self.log[each]) for each in lost[self.log.units[lost] == unit]))
        suffered = listed((f"went down {times(falls)}" if falls else "", parts and f"lost its {parts}"))
        return suffered and f"{self.name(unit)} {suffered}"

    def _cause(self, event: Event, word: str) -> str:
        """The rival's blow in that turn, if it landed one."""
        for blow in self.replay.glance(event.frame)["events"]:
            if blow["kind"] in ("hit", "shield") and blow["unit"] != event.unit:
                return f" {word} {self.name(blow['unit'])}'s {_move(blow['command'])}"
        return ""


def _move(command: str) -> str:
    return " ".join(_HANDS.get(word, word.lower()) for word in command.split("_"))


def _part(event: Event) -> str:
    return PART_LABELS[Part[event.fields["part"]]]
