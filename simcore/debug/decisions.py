"""Why a unit did what it did: the lines that it read, and what became of its command."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from simcore.debug.noting import Noting, Piece, Role, Wording
from simcore.declarations import Remark
from simcore.game import Game, Row, Unit
from simcore.reasons import Option, Reasons
from simcore.replay import names
from simcore.replay.events import Event
from simcore.replay.supplied import is_planned, orders_text
from simcore.replay.table import Replay


@dataclass(frozen=True, eq=False)
class Step:
    """A line that was read. Its words are put together only when they are asked for."""

    _wording: Wording = field(repr=False)
    _noting: Noting = field(repr=False)
    _values: Mapping[int, float] = field(repr=False)

    @property
    def line(self) -> int:
        return self._wording.line

    @property
    def held(self) -> bool | None:
        """Whether it acted; None for a LET."""
        wording = self._wording
        return None if wording.is_let else wording.number is None or bool(self._values[wording.number])

    @property
    def decided(self) -> bool:
        """Whether it ended the decision: a true IF, or the plan's line."""
        return bool(self.held and self._wording.decides)

    @cached_property
    def condition(self) -> tuple[Piece, ...]:
        """Or a LET's formula."""
        return tuple(self._noting.pieces(self._wording.condition, self._values))

    @cached_property
    def actions(self) -> tuple[Piece, ...]:
        """None unless it acted."""
        return tuple(self._noting.pieces(self._wording.actions, self._values)) if self.held else ()

    def __str__(self) -> str:
        words = " → ".join(_plain(pieces) for pieces in (self.condition, self.actions) if pieces)
        return f"{self.line} {({None: '=', True: '✓', False: '✗'})[self.held]} {words}"


class Candidate(NamedTuple):
    """A choice that the planner tried."""

    order: str
    visits: int
    value: float
    """Its mean, from -1 to 1, for the unit that would give it."""


@dataclass(frozen=True)
class Decision:
    frame: int
    unit: str
    bot: str
    made: bool
    """False where the unit did not decide in this frame."""
    steps: tuple[Step, ...]
    supplied: str | None
    """The commands that a person or a function gave in the program's place."""
    state: tuple[str, str] | None
    """Before and after, as is each of `memory`."""
    memory: dict[str, tuple[float, float]]
    did: str | None
    outcome: tuple[Remark, ...]
    """What the game made of it."""
    planned: str | None = None
    """The commands that the planner gave, where the program gave PLAN."""
    candidates: tuple[Candidate, ...] = ()
    """All that it tried, the best first. Only `why` searches again to find them."""
    options: tuple[Option, ...] = ()
    """Those that the game's built-in AI scored, where it chose; the best first."""
    directives: Mapping[str, str] = field(default_factory=dict)
    """What that AI had set for the unit's side."""

    @property
    def line(self) -> int | None:
        """The one that ended the decision."""
        return self.steps[-1].line if self.steps and self.steps[-1].decided else None

    def __str__(self) -> str:
        lines = [f"{self.unit} ({self.bot}), frame {self.frame:,}", *map(str, self.steps)]
        lines += [] if self.made else ["no decision"]
        lines += [] if self.supplied is None else [f"told: {self.supplied or 'nothing'}"]
        lines += [] if self.planned is None else [f"planned: {self.planned}"]
        lines += [f"  {each.order}: {each.visits:,} visits, {each.value:+.2f}" for each in self.candidates]
        lines += [f"  {option}" for option in self.options]
        lines += [f"{name}: {value}" for name, value in self.directives.items()]
        lines += [f"state {change_text(*self.state)}"] if self.state else []
        lines += [f"{name} {change_text(f'{old:g}', f'{new:g}')}" for name, (old, new) in self.memory.items()]
        return "\n".join(
            [*lines, *([f"did {self.did}"] if self.did else []), *(each.text for each in self.outcome)]
        )


def change_text(before: str, after: str) -> str:
    return after if before == after else f"{before} → {after}"


def has_decided(game: Game, unit: Unit, frame: Row) -> bool:
    return not math.isnan(frame.get(names.witness(game, unit), math.nan))


def recorded_decision(replay: Replay, number: int, place: int, before: Row, after: Row) -> Decision:
    """All but the steps. This much needs no kernel, and so serves any replay."""
    game, unit = replay.game, replay.roster[place]
    given, prefix = after.get(names.orders(unit)), names.variable(unit, "")
    state = before.get(names.state(unit)), after.get(names.state(unit))
    reasons = game.reasons(replay, number, place) if game.reasons and not replay.header.origin else Reasons()
    return Decision(
        frame=number,
        unit=unit.name,
        bot=replay.header.bots_in(number)[unit.bot].name,
        made=has_decided(game, unit, after),
        steps=(),
        supplied=None if given is None or is_planned(given) else orders_text(game, given),
        planned=orders_text(game, given[1:]) if given and is_planned(given) else None,
        state=(state[0], state[1]) if state[0] and state[1] else None,
        memory={
            column.removeprefix(prefix): (before[column], after[column])
            for column in after
            if column.startswith(prefix) and not (math.isnan(after[column]) or math.isnan(before[column]))
        },
        did=after.get(f"{unit.name}.{game.command_field}") if number else None,
        outcome=tuple(_outcome(replay, number, place, before, after)) if number else (),
        options=reasons.options,
        directives=reasons.directives,
    )


def standing_decision(
    replay: Replay,
    number: int,
    place: int,
    frame_at: Callable[[int], Row],
    decide: Callable[[int, int, Row, Row], Decision],
) -> Decision:
    """The one in force in that frame, with all that has come of it by then."""
    first = number if replay.header.origin else replay.game.deciding_frame(number)
    decision = decide(first, place, frame_at(max(first - 1, 0)), frame_at(first))
    if first == number:
        return decision
    earlier = (
        each for frame in range(first, number) for each in _events(replay, frame, place, frame_at(frame))
    )
    latest = _outcome(replay, number, place, frame_at(number - 1), frame_at(number))
    return replace(decision, outcome=tuple(dict.fromkeys((*earlier, *latest))))


def _outcome(replay: Replay, number: int, unit: int, before: Row, after: Row) -> Iterator[Remark]:
    if replay.header.origin is None:
        yield from replay.game.remarks(before, after, replay.roster[unit].name)
    yield from _events(replay, number, unit, after)


def _events(replay: Replay, number: int, unit: int, frame: Row) -> Iterator[Remark]:
    for fields in frame["events"] or ():
        event = Event.of(replay.game, replay.roster, number, fields)
        if event.unit == unit:
            explain = event.kind.explain if replay.header.origin is None else None
            if text := explain(fields) if explain else event.text:
                yield Remark(text, event.kind.failed)


def _plain(pieces: Iterable[Piece]) -> str:
    forms = {Role.VALUE: " [{}]", Role.HELD: " {}", Role.FAILED: " {}"}
    return "".join(forms.get(piece.role, "{}").format(piece.text) for piece in pieces)
