"""Supplied orders as columns of a replay, and back."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from simcore.engine.orders import Act, Deed, Orders, after, as_orders, deed, merged, order_text, up_to
from simcore.errors import RingsideError
from simcore.game import Game, Row
from simcore.replay import names
from simcore.replay.table import Replay
from simcore.vocabulary import MAX_ARGUMENTS, Parameter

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
            try:
                deeds = [_deed(replay.game, each) for each in given]
            except (LookupError, TypeError, ValueError):
                cause = f"the orders in frame {number:,} of this replay are not the game's"
                raise RingsideError(f"{cause}, so it can be watched, but not played on") from None
            yield as_orders(number, place, deeds)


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
        command = game.vocabulary.command_named[given["command"]]
        return deed(Act.COMMAND, command.code, _checked(command.parameters, given["arguments"]))
    sensor = game.vocabulary.sensor_named[given["sensor"]]
    return deed(Act.SENSE, sensor.code, _checked((*sensor.leading, *sensor.parameters), given["arguments"]))


def _checked(parameters: Sequence[Parameter], arguments: Sequence[float]) -> list[float]:
    """A kernel takes a word's number as an index, trusting the compiler."""
    numbers = [float(each) for each in arguments]
    for parameter, number in zip(parameters, numbers, strict=False):
        is_free = (
            not parameter.choices or parameter.or_number or parameter.from_scenario or math.isnan(number)
        )
        if not is_free and number not in (parameter.default or 0, *parameter.choices.values()):
            raise ValueError("no word has that number")
    if len(numbers) > MAX_ARGUMENTS:
        raise ValueError("too many arguments")
    return numbers
