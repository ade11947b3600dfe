"""A battle's summary. It uses only what an audit holds, so a battle and its audit have the same one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY, NOT_RECORDED
from simcore.games.tactics.muster import muster_of
from simcore.games.tactics.names import SIDES
from simcore.replay.events import Event
from simcore.replay.story import Story
from simcore.replay.summary import Moment
from simcore.replay.table import Replay
from simcore.replay.wording import amount, counted, listed, sentences
from simcore.terrain.battlefield import Battlefield

PUT_OUT_WORTH, ACTIVATION_WORTH = 3, 0.5
"""For the MVP, where a hit is worth 1."""
MOMENTS_A_TURN = 3
_FATES = {
    "ko": "ko",
    "eliminated": "eliminated",
    "broken": "eliminated",
    "fled": "eliminated",
    "stand": "in_play",
}
_MANNERS = {"ranged_combat": " with a shot", "close_combat": " in melee", "charge": " on the charge"}
_PIECES = {
    "building": ("building", ""),
    "wall": ("wall", ""),
    "tree": ("tree", ""),
    "rocks": ("outcrop of rocks", "outcrops of rocks"),
    "shrub": ("shrub", ""),
    "area": ("rough patch", "rough patches"),
    "other": ("other piece", ""),
}


class Casualty(NamedTuple):
    event: Event
    fate: str
    was_in_play: bool
    """Or else it lay KO'd, and was finished off."""


class TacticsStory(Story):
    blows = ("hit",)

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self._muster = muster_of(replay)
        steps = replay.table(["actor", "action"])
        self._actors, self._actions = steps["actor"].to_numpy(), steps["action"].to_pylist()
        self._casualties = list(self._fallen())
        self._activations = self.count("activate")

    @staticmethod
    def particulars(replay: Replay) -> dict[str, list[Any]]:
        soldiers = muster_of(replay).soldiers
        fields = (
            "archetype",
            "bp",
            "melee",
            "ranged",
            "armour",
            *(["foreign_id"] if replay.header.origin else []),
        )
        return {
            field: [list(each.armour) if field == "armour" else getattr(each, field) for each in soldiers]
            for field in fields
        }

    @staticmethod
    def battlefield(replay: Replay) -> Battlefield:
        return muster_of(replay).field

    # Counting

    @cached_property
    def actions(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The steps, failed ones too."""
        frames = np.flatnonzero([action is not None for action in self._actions])
        return self._actors[frames].astype(int), frames

    @cached_property
    def put_out(self) -> NDArray[Any]:
        events = (each.event for each in self._casualties if each.was_in_play and each.event.other != NOBODY)
        killers = [
            each.other for each in events if self.roster[each.other].side != self.roster[each.unit].side
        ]
        return self.by_unit(np.array(killers, int))

    def eliminations(self) -> int:
        return sum(each.fate == "eliminated" for each in self._casualties)

    def knockouts(self) -> int:
        return sum(each.fate == "ko" for each in self._casualties)

    def longest_turn(self) -> int | None:
        return self.fullest_turn(self.log.frames[self.named("activate")])

    def worth(self) -> NDArray[Any]:
        worth: NDArray[Any] = (
            PUT_OUT_WORTH * self.put_out + self.landed + ACTIVATION_WORTH * self._activations
        )
        return worth

    def _fallen(self) -> Iterator[Casualty]:
        start = self.replay.glance(0)
        status = [start[f"{unit.name}.status"] for unit in self.roster]
        for event in map(self.log.__getitem__, self.named(*_FATES)):
            fate = _FATES[event.kind.name]
            if event.unit != NOBODY and fate != status[event.unit]:
                if fate != "in_play":
                    yield Casualty(event, fate, status[event.unit] == "in_play")
                status[event.unit] = fate

    def _statuses(self, frame: int, side: int) -> Counter[str]:
        row = self.replay.glance(frame)
        return Counter(row[f"{unit.name}.status"] for unit in self.roster if unit.side == side)

    # Words

    def name(self, unit: int) -> str:
        return self.roster[unit].name

    def side_name(self, side: int) -> str:
        return SIDES[side]

    @property
    def length(self) -> str:
        return counted(self.turns, "turn")

    def paragraph(self) -> str:
        meeting = f"{' met '.join(map(self._force, self.sides))} {self.field()}"
        return sentences(meeting, self.result(), *self.course())

    def field(self) -> str:
        field, lighting = self._muster.field, self._muster.lighting.lower()
        size = f"{field.width:g} × {field.height:g} MU ({lighting})"
        if self._muster.missing_field is not None:
            return f"on a field of {size}, whose terrain was not found"
        pieces = listed(
            counted(field.counts[key], *words) for key, words in _PIECES.items() if field.counts.get(key)
        )
        return f"on a field of {size}, with {pieces}" if pieces else f"on an open field of {size}"

    def result(self) -> str:
        if self.outcome and self.outcome.method == NOT_RECORDED:
            return "The winner is not recorded"
        if self.outcome is None or self.winner is None:
            return super().result()
        phrase = self.game.ending_named(self.outcome.method).phrase
        won, (vp, rp) = (
            f"{SIDES[self.winner]} won {phrase}",
            (self._points(kind, self.winner) for kind in ("vp", "rp")),
        )
        if vp is None:
            return won
        if vp[0] != vp[1] or rp is None:
            return f"{won}: {vp[0]} VP to {vp[1]}"
        tie_break = f"{rp[0]} RP to {rp[1]}" if rp[0] != rp[1] else "the initiative broke the tie"
        return f"{won}: {vp[0]} VP each, and {tie_break}"

    def course(self) -> Sequence[str]:
        hits, attacks = len(self.hits), len(self.hits) + len(self.named("miss"))
        statistics, wounds = self.statistics, self.named("wound")
        pace = f"They took {counted(statistics.total_actions, 'action')} in {self.length}"
        pace += f", about {amount(statistics.actions_per_turn)} a turn" if self.turns > 1 else ""
        pace += f"; {hits:,} of {counted(attacks, 'attack')} hit" if attacks else ", and not one attack"
        if len(wounds):
            pace += f", and the first wound came in turn {self.turn_at[self.log.frames[wounds[0]]]}"
        return pace, "; ".join(map(self._losses, self.sides))

    def figures(self) -> dict[str, str]:
        statistics, longest = self.statistics, self.statistics.longest_turn
        in_longest = int((self.turn_at[self.log.frames[self.named("activate")]] == longest).sum())
        most = f"{statistics.most_active}, with {counted(self.tried.max(), 'action')}"
        return {
            "Winner": statistics.winner,
            "Turns": f"{statistics.turns_completed:,}",
            "Actions": f"{statistics.total_actions:,}, or {statistics.actions_per_turn:.1f} a turn",
            "Eliminations": f"{statistics.total_eliminations:,}",
            "KOs": f"{statistics.total_knockouts:,}",
            "Most active": most if statistics.most_active else "Nobody",
            "Longest turn": "None"
            if longest is None
            else f"{longest}, with {counted(in_longest, 'activation')}",
        }

    def merit(self, unit: int) -> str:
        archetype, side = self._muster.soldiers[unit].archetype, SIDES[self.roster[unit].side]
        put_out, hits = self.put_out[unit], self.landed[unit]
        feats = (
            f"put out {counted(put_out, 'enemy', 'enemies')}" if put_out else "",
            f"landed {counted(hits, 'hit')}" if hits else "landed no hit",
        )
        activations = counted(self._activations[unit], "activation")
        who = f"{side}'s {archetype.partition(',')[0] or 'best model'}"
        return f"{who} {listed(feats)} in {activations}, for a score of {self.worth()[unit]:g}"

    def _force(self, side: int) -> str:
        soldiers = [
            each for each, unit in zip(self._muster.soldiers, self.roster, strict=True) if unit.side == side
        ]
        bot, points = (
            self.replay.header.bots[side].name,
            [each.bp for each in soldiers if each.bp is not None],
        )
        facts = (
            "" if bot == SIDES[side] else bot,
            counted(len(soldiers), "model"),
            f"{sum(points):,} BP" if len(points) == len(soldiers) else "",
        )
        return f"{SIDES[side]} ({', '.join(filter(None, facts))})"

    def _points(self, kind: str, side: int) -> tuple[int, int] | None:
        own, rival = (self.last.get(f"{SIDES[each].lower()}_{kind}") for each in (side, 1 - side))
        return None if own is None or rival is None else (own, rival)

    def _losses(self, side: int) -> str:
        counts = self._statuses(-1, side)
        absent = self._statuses(0, side)["eliminated"]
        lost = {"eliminated": counts["eliminated"] - absent, "KO'd": counts["ko"], "never deployed": absent}
        kinds = ", ".join(f"{count} {how}" for how, count in lost.items() if count)
        losses = f"{sum(lost.values())} of {counts.total()} ({kinds})" if kinds else "nobody"
        revived = sum(
            self.roster[unit].side == side for unit in self.log.units[self.named("stand")] if unit >= 0
        )
        return f"{SIDES[side]} lost {losses}" + f", after {counted(revived, 'revival')}" * bool(revived)

    def _manner(self, attacker: int, frame: int) -> str:
        return _MANNERS.get(self._actions[frame], "") if attacker == self._actors[frame] else " in reaction"

    def _told(self, casualty: Casualty) -> Moment:
        event, fallen = casualty.event, self.name(casualty.event.unit)
        verb = (
            "knocked out"
            if casualty.fate == "ko"
            else "eliminated"
            if casualty.was_in_play
            else "finished off"
        )
        words = {"broken": f"{fallen} was eliminated by fear", "fled": f"{fallen} fled the field"}.get(
            event.kind.name
        )
        if words or event.other == NOBODY:
            return self._moment_of(event, event.unit, words or f"{fallen} was {verb}")
        manner = self._manner(event.other, event.frame)
        return self._moment_of(event, event.other, f"{self.name(event.other)} {verb} {fallen}{manner}")

    def _hit_told(self, hit: Event) -> Moment:
        then = (self.log[each] for each in self.harms[self.log.frames[self.harms] == hit.frame])
        wounds = sum(each.amount for each in then if (each.unit, each.other) == (hit.unit, hit.other))
        effect = f"for {counted(wounds, 'wound')}" if wounds else "without wounding"
        words = (
            f"{self.name(hit.unit)} hit {self.name(hit.other)}{self._manner(hit.unit, hit.frame)}, {effect}"
        )
        return self._moment_of(hit, hit.unit, words)

    def _moment_of(self, event: Event, unit: int, words: str) -> Moment:
        return Moment(event.frame, int(self.turn_at[event.frame]), unit, sentences(words))

    # Judging

    def turning_point(self) -> Moment | None:
        """The earliest turn in which most models went out of play."""
        outs = {
            (int(self.turn_at[each.event.frame]), each.event.unit): each
            for each in self._casualties[::-1]
            if each.was_in_play
        }
        turn = self.fullest_turn(np.array([each.event.frame for each in outs.values()], int))
        if turn is None:
            return None
        fallen = sorted(
            (each for (when, _), each in outs.items() if when == turn), key=self._casualties.index
        )
        names, end = (
            listed(self.name(each.event.unit) for each in fallen),
            int(np.flatnonzero(self.turn_at == turn)[-1]),
        )
        words = f"{counted(len(fallen), 'model')} went out of play: {names}"
        left = listed(f"{SIDES[side]} {self._statuses(end, side)['in_play']}" for side in self.sides)
        first = self._told(fallen[0])
        description = first.description if len(fallen) == 1 else sentences(words)
        return first._replace(description=description, impact=sentences(f"In play after that turn: {left}"))

    def moments(self) -> list[Moment]:
        """Up to three a turn: eliminations, then KOs, then hits. Nothing is told twice."""
        felled = {(each.event.frame, each.event.unit) for each in self._casualties}
        ranked: list[tuple[Event, Casualty | None]] = [
            (each.event, each) for each in sorted(self._casualties, key=lambda each: each.fate == "ko")
        ]
        hits = (hit for hit in map(self.log.__getitem__, self.hits) if (hit.frame, hit.other) not in felled)
        told: dict[tuple[int, str], Event] = {}
        for hit in hits:
            moment = self._hit_told(hit)
            told.setdefault((moment.turn, moment.description), hit)
        ranked += [(hit, None) for hit in told.values()]

        def turn_of(entry: tuple[Event, Casualty | None]) -> int:
            return int(self.turn_at[entry[0].frame])

        return [
            self._told(casualty) if casualty else self._hit_told(event)
            for _, entries in groupby(sorted(ranked, key=turn_of), turn_of)
            for event, casualty in list(entries)[:MOMENTS_A_TURN]
        ]
