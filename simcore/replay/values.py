"""Whether the frames of a file make sense, as far as a game's declarations can tell."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from simcore.game import MOST_TURNS, NOBODY, Game
from simcore.replay.header import Header

FURTHEST = 1e12
"""For a place, a gauge or an amount. Other numbers are not bounded, since a bot may ask for any."""
_PROGRAM_FIELDS = {
    "lines": np.dtype(("u2", (1,))),
    "marks": np.dtype(([("x", "f8"), ("y", "f8")], (1,))),
    **dict.fromkeys(("var", "plot", "sees"), np.dtype("f8")),
}
_EVENT_FIELDS = {"kind", "unit", "other", "amount"}


class BadColumn(Exception):
    """Its argument is the column at fault."""


class _Range(NamedTuple):
    low: float
    high: float


class Inspector:
    """A column that the game does not declare may hold anything, and one that it declares may be missing."""

    def __init__(self, game: Game, header: Header) -> None:
        self._game, self._is_import = game, header.origin is not None
        self._shared: dict[str, np.dtype[Any]] = {}
        self._own = dict(_PROGRAM_FIELDS)
        for record in (game.world, game.view):
            self._shared.update(self._fields(record))
            if "units" in (record.names or ()):
                self._own.update(self._fields(record["units"].base))
        self.watched: dict[str, str] = {}
        """The field of each column whose values are checked. Reading every column would take seconds."""
        self._units = {unit.name for unit in header.roster}
        gauges = (field for field, channel in game.channels.items() if channel.gauge and channel.settable)
        self._ranges = {
            **dict.fromkeys((*game.floor, *gauges, "amount"), _Range(-FURTHEST, FURTHEST)),
            **dict.fromkeys(("unit", "other"), _Range(NOBODY, len(header.roster) - 1)),
            "turn": _Range(-(2**63), 2**63) if self._is_import else _Range(0, MOST_TURNS + 1),
        }
        if game.turn_taking:
            self._ranges[game.turn_taking.actor] = self._ranges["unit"]

    def check_schema(self, schema: pa.Schema) -> None:
        for name in {"turn", "events"} - set(schema.names):
            raise BadColumn(name)
        for name, given in zip(schema.names, schema.types, strict=True):
            field, kind = self._declared(name)
            if kind is None:
                continue
            if not self._fits(field, kind, given):
                raise BadColumn(name)
            if field in self._ranges or (kind.base.names and field not in _PROGRAM_FIELDS):
                self.watched[name] = field
        event = schema.field("events").type.value_type
        if pa.types.is_struct(event) and not set(event.names) >= _EVENT_FIELDS:
            raise BadColumn("events")

    def check(self, batch: pa.RecordBatch, columns: Iterable[str]) -> None:
        for name in columns:
            if name in self.watched and not self._is_sound(self.watched[name], batch.column(name)):
                raise BadColumn(name)

    def _fields(self, record: np.dtype[Any]) -> Iterator[tuple[str, np.dtype[Any]]]:
        for field in set(record.names or ()) - {"units"}:
            if elements := self._game.elements.get(field):
                yield from ((element, record[field].base) for element in elements)
            else:
                yield field, record[field]

    def _declared(self, column: str) -> tuple[str, np.dtype[Any] | None]:
        owner, field, *_ = *column.split("."), ""
        return (field, self._own.get(field)) if owner in self._units else (column, self._shared.get(column))

    def _fits(self, field: str, kind: np.dtype[Any], given: pa.DataType) -> bool:
        types = pa.types
        if kind.shape:
            is_list = types.is_list(given) or types.is_fixed_size_list(given)
            return is_list and self._fits(field, kind.base, given.value_type)
        if types.is_null(given):
            return True
        if kind.names:
            return types.is_struct(given) and all(
                self._fits(each.name, kind[each.name], each.type) for each in given if each.name in kind.names
            )
        if field in ("ending", "kind") or field in self._game.labels:
            return bool(types.is_string(given))
        may_be_real = kind.kind == "f" or (self._is_import and field not in ("unit", "other", "turn"))
        return (
            types.is_integer(given) or types.is_boolean(given) or (may_be_real and types.is_floating(given))
        )

    def _is_sound(self, field: str, values: pa.Array) -> bool:
        if isinstance(values, pa.ListArray | pa.FixedSizeListArray):
            return not values.null_count and self._is_sound(field, values.flatten())
        if isinstance(values, pa.StructArray):
            return not values.null_count and all(map(self._is_sound, values.type.names, values.flatten()))
        if not len(values) or field == "ending" or field in self._game.labels:
            return True
        if values.null_count:
            return self._is_import and field not in (*_EVENT_FIELDS, "turn")
        if (allowed := self._ranges.get(field)) is None or isinstance(values, pa.StringArray):
            return True
        numbers = values.to_numpy(zero_copy_only=False)
        return bool(allowed.low <= float(numbers.min()) and float(numbers.max()) <= allowed.high)
