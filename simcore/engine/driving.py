"""Asking a Python function for a unit's orders."""

import math
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from simcore.engine import loop
from simcore.engine.lineup import Lineup
from simcore.engine.orders import Act, Deed, Orders, as_orders, commands_in, deed
from simcore.errors import RingsideError, did_you_mean
from simcore.jit.compiling import call
from simcore.lang.driven import DrivenBot
from simcore.lang.operators import UNIT_INDEX
from simcore.vocabulary import Parameter, Sensor


class Senses:
    """What a driven unit can read as it decides: `see("DISTANCE")`, `see("SCAN", 90)`."""

    def __init__(self, lineup: Lineup, world: NDArray[np.void], unit: int, frame: int) -> None:
        self.unit = lineup.roster[unit].name
        self.frame = frame
        """The one being decided."""
        self._lineup, self._number, self._deal = lineup, unit, lineup.deal_of(world)
        self._world = world.copy()  # The match's own gets any traces along with the orders.
        self._values = np.zeros(lineup.game.vocabulary.sensor_slots)
        self._traces: list[Deed] = []

    def __call__(self, name: str, *arguments: float | str) -> float:
        lineup, key = self._lineup, " ".join(str(name).upper().split())
        sensors, roster = lineup.game.vocabulary.sensor_named, lineup.roster
        if key == UNIT_INDEX:
            return float(sum(other.side == roster[self._number].side for other in roster[: self._number]))
        if key not in sensors:
            raise RingsideError(f"unknown sensor {name}{did_you_mean(key, sensors)}")
        sensor = sensors[key]
        reading = deed(Act.SENSE, int(sensor.code), _numbers(sensor, arguments))
        if sensor.peek_code is not None:
            self._traces.append(reading)
        place = (self._world, self._deal.rule_sets(), self._number, self._values)
        return float(call(lineup.game, loop.read_sensor, *place, sensor.eager, *reading[1:]))


def ask(lineup: Lineup, world: NDArray[np.void], unit: int, frame: int) -> Orders:
    bot = lineup.bots[lineup.roster[unit].bot]
    if not isinstance(bot, DrivenBot) or bot.driver is None:
        raise RingsideError(
            f"{bot.name} was driven from Python, and a replay holds only the orders that it gave; "
            f"to play on differently, give {lineup.roster[unit].name} a bot or a function"
        )
    senses = Senses(lineup, world, unit, frame)
    answer = bot.driver(senses)
    if not isinstance(answer, str | None):
        raise RingsideError(f"{bot.name} must return its commands as text, or None; not {answer!r}")
    return as_orders(frame, unit, [*senses._traces, *commands_in(lineup.game, answer or "")])


def _numbers(sensor: Sensor, given: tuple[float | str, ...]) -> list[float]:
    parameters = (*sensor.leading, *sensor.parameters)
    if len(given) > len(parameters) or any(each.default is None for each in parameters[len(given) :]):
        raise RingsideError(f"{sensor.name} is read as {sensor.signature}, not with {len(given)} arguments")
    defaults = [float(each.default or 0) for each in parameters[len(given) :]]
    return [*map(_number, parameters, given), *defaults]


def _number(parameter: Parameter, value: float | str) -> float:
    if parameter.choices and (isinstance(value, str) or not parameter.or_number):
        if str(value).upper() not in parameter.choices:
            raise RingsideError(
                f"unknown {parameter.name} {value}{did_you_mean(str(value), parameter.choices)}"
            )
        return float(parameter.choices[str(value).upper()])
    if not isinstance(value, Real) or not math.isfinite(value):
        raise RingsideError(f"the {parameter.name} must be a finite number, not {value!r}")
    return float(value)
