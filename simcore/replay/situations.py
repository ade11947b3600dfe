"""What a branch may set in the state of a match, by the names of a replay's columns."""

import math
import sys
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from simcore.declarations import Channel
from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError, did_you_mean
from simcore.lang.program import Kind
from simcore.replay import names

Edits: TypeAlias = Mapping[str, float | str]
_LARGEST = sys.float_info.max


class Settable(NamedTuple):
    column: str
    owner: int | None
    """A place in the roster; None for a field of the whole match."""
    label: str
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    choices: tuple[str, ...] = ()

    def checked(self, value: Any) -> float | str:
        if self.choices:
            for choice in self.choices:
                if choice.upper() == str(value).upper():
                    return choice
            raise RingsideError(f"{self.column} must be one of {', '.join(self.choices)}, not {value!r}")
        is_number = isinstance(value, Real | np.bool_)
        if (
            not is_number
            or not max(self.low, -_LARGEST) <= value <= min(self.high, _LARGEST)
            or (self.whole and value != int(value))
        ):
            limits = f" from {self.low:g} to {self.high:g}" if math.isfinite(self.low) else ""
            raise RingsideError(
                f"{self.column} must be a {'whole ' * self.whole}number{limits}, not {value!r}"
            )
        return float(value)


def settables(lineup: Lineup) -> dict[str, Settable]:
    return {each.column: each for each in (*_fields(lineup), *_memory(lineup))}


def checked_edits(lineup: Lineup, edits: Edits) -> dict[str, float | str]:
    if not isinstance(edits, Mapping):
        raise RingsideError(f"give the edits as a dict from column names to values, not {edits!r}")
    offered, checked = settables(lineup), {}
    in_any_case = {column.lower(): each for column, each in offered.items()}
    for name, value in edits.items():
        if (settable := in_any_case.get(str(name).lower())) is None:
            raise RingsideError(f"a branch cannot set {name}{did_you_mean(str(name), offered)}")
        checked[settable.column] = settable.checked(value)
    return checked


def _fields(lineup: Lineup) -> Iterator[Settable]:
    game = lineup.game
    arrays = {element: field for field, elements in game.elements.items() for element in elements}
    for key, channel in game.channels.items():
        field = arrays.get(key, key)
        if channel.settable and field in (game.world.names or ()):
            yield _field(key, None, channel, game.world[field])
        elif channel.settable:
            for number, unit in enumerate(lineup.roster):
                yield _field(f"{unit.name}.{key}", number, channel, game.world["units"].base[field])


def _field(column: str, owner: int | None, channel: Channel, kind: np.dtype[Any]) -> Settable:
    assert channel.settable
    return Settable(column, owner, channel.label, channel.unit, *channel.settable, kind.base.kind != "f")


def _memory(lineup: Lineup) -> Iterator[Settable]:
    for number, unit in enumerate(lineup.roster):
        program = lineup.bots[unit.bot].program
        if program.states:
            yield Settable(
                names.state(unit), number, "state", choices=tuple(each.name for each in program.states)
            )
        for name in program.names:
            if name.kind in (Kind.VAR, Kind.TEAM_VAR):
                yield Settable(names.variable(unit, name.text), number, name.text, name.kind.value)
