"""Orders that come from outside a unit's program: from a person, or from a Python function."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import Game
from simcore.lang import program
from simcore.lang.checker import check
from simcore.lang.diagnostics import Report, Severity, quote
from simcore.vocabulary import MAX_ARGUMENTS, PLAN_CODE, WORDS_FROM, Parameter, scenario_word

LONGEST_ORDER = 2000


class Act(IntEnum):
    NOTHING = 0
    """Stands for a decision to give no command."""
    COMMAND = 1
    SENSE = 2
    """The reading of a sensor that leaves a trace in the world."""


ORDER = np.dtype(
    [("frame", "i8"), ("unit", "i4"), ("act", "u4"), ("code", "u4"), ("a", "f8"), ("b", "f8"), ("c", "f8")],
    align=True,
)
Orders: TypeAlias = NDArray[np.void]
"""In the order of their frames, and never written to. A unit that has any in a frame does not decide it."""
NO_ORDERS: Orders = np.zeros(0, ORDER)

Deed: TypeAlias = tuple[Any, ...]
"""An order without its frame and unit."""


def deed(act: Act, code: int, arguments: Sequence[float]) -> Deed:
    return (act, code, *arguments, *[0.0] * (MAX_ARGUMENTS - len(arguments)))


def as_orders(frame: int, unit: int, deeds: Sequence[Deed]) -> Orders:
    return np.array([(frame, unit, *each) for each in deeds or [deed(Act.NOTHING, 0, ())]], ORDER)


def merged(parts: Iterable[Orders]) -> Orders:
    orders = np.frombuffer(b"".join(part.tobytes() for part in parts), ORDER)  # `concatenate` is far slower.
    return orders[np.argsort(orders["frame"], kind="stable")]


def after(orders: Orders, frame: int) -> Orders:
    return orders[_count_up_to(orders, frame) :]


def up_to(orders: Orders, frame: int) -> Orders:
    return orders[: _count_up_to(orders, frame)]


def _count_up_to(orders: Orders, frame: int) -> int:
    # numpy's own search would first copy the whole field.
    return bisect_right(orders["frame"], frame) if len(orders) else 0


@lru_cache(maxsize=1024)
def commands_in(game: Game, text: str) -> tuple[Deed, ...]:
    """One line of commands, as in `TURN 6; FIRE`. An empty one has none."""
    if not text.strip():
        return ()
    if len(text) > LONGEST_ORDER or len(text.strip().splitlines()) > 1:
        raise RingsideError(
            f"an order is one line of at most {LONGEST_ORDER:,} characters; put ; between commands"
        )
    report = Report()
    plan = check([text.strip()], game, report).common.plan
    for found in report.in_order():
        if found.severity is Severity.ERROR:
            raise RingsideError(f"in the order {quote(text)}: {found.message}")
    actions = plan[0].actions if plan else ()
    deeds = [
        deed(Act.COMMAND, action.command.code, numbers)
        for action in actions
        if isinstance(action, program.Order)
        and len(numbers := [each.value for each in action.arguments if isinstance(each, program.Constant)])
        == len(action.arguments)
    ]
    if not deeds or len(deeds) < len(actions):
        raise RingsideError(f"an order holds only commands with plain numbers, unlike {quote(text)}")
    if any(each[1] == PLAN_CODE for each in deeds):
        raise RingsideError("only a program can PLAN; an order says what to do")
    return tuple(deeds)


def order_text(game: Game, commands: Iterable[Sequence[float]]) -> str:
    """Commands, each a code and its arguments, as a line of a bot."""
    by_code, texts = {command.code: command for command in game.vocabulary.commands}, []
    for code, *arguments in commands:
        command = by_code[int(code)]
        words = ", ".join(filter(None, map(argument_text, command.parameters, arguments))).replace(", (", "(")
        texts.append(f"{command.name} {words}".strip())
    return "; ".join(texts)


def argument_text(parameter: Parameter, value: float, words: Iterable[str] = ()) -> str:
    """As a bot would write it, given a scenario's words; empty where it would leave it out."""
    if parameter.ignored or math.isnan(value):
        return ""
    if parameter.follows:
        return "" if value == parameter.default else f"({value:.12g})"
    if parameter.choices and not (parameter.or_number and value < WORDS_FROM):
        known = {**{word: scenario_word(word) for word in words}, **parameter.choices}
        return next((word for word, number in known.items() if number == value), "")
    return f"{value:.12g}"
