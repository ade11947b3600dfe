"""Supplied orders as columns of a replay, and back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from simcore.engine.orders import Act, Deed, Orders, after, as_orders, deed, merged, order_text, up_to
from simcore.game import Game, Row
from simcore.replay import names
from simcore.replay.table import Replay

_ORDER = pa.struct([("command", pa.string()), ("sensor", pa.string()), ("arguments", pa.list_(pa.float64()))])
COLUMN = pa.list_(_ORDER)


def column_of(game: Game, orders: Orders, unit: int, frames: range) -> pa.Array:
    commands = {command.code: command.name for command in game.vocabulary.commands}
    sensors = {sensor.code: sensor.name for sensor in game.vocabulary.sensors}
    due = up_to(after(orders, frames.start - 1), frames.stop - 1)
    rows: dict[int, list[dict[str, Any]]] = {}
    for frame, _, act, code, *arguments in due[due["unit"] == unit].tolist():
        row = rows.setdefault(frame, [])
        if act != Act.NOTHING:
            word = {"command": commands[code]} if act == Act.COMMAND else {"sensor": sensors[code]}
            row.append(word | {"arguments": arguments})
    return pa.array([rows.get(frame) for frame in frames], COLUMN)


def orders_of(replay: Replay) -> Orders:
    columns = [names.orders(unit) for unit in replay.roster if names.orders(unit) in replay.columns]
    rows: Iterable[Row] = replay.rows(columns, range(len(replay))) if columns else ()
    return merged(each for number, row in enumerate(rows) for each in orders_in(replay, number, row))


def orders_in(replay: Replay, number: int, frame: Row) -> Iterator[Orders]:
    for place, unit in enumerate(replay.roster):
        if (given := frame.get(names.orders(unit))) is not None:
            yield as_orders(number, place, [_deed(replay.game, each) for each in given])


def is_planned(given: Sequence[Row] | None) -> bool:
    """Whether one frame of a column is a planner's answer. Its PLAN then comes first."""
    return any(each["command"] == "PLAN" for each in given or ())


def orders_text(game: Game, given: Sequence[Row]) -> str:
    """One frame of a column, as the commands of a line."""
    named = game.vocabulary.command_named
    return order_text(
        game, ((named[each["command"]].code, *each["arguments"]) for each in given if each["command"])
    )


def _deed(game: Game, given: Row) -> Deed:
    if given["command"]:
        return deed(Act.COMMAND, game.vocabulary.command_named[given["command"]].code, given["arguments"])
    return deed(Act.SENSE, game.vocabulary.sensor_named[given["sensor"]].code, given["arguments"])
