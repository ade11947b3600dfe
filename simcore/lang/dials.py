"""A bot's PARAMs as dials: the steps of each, and the text with one of them turned."""

import math
import re
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from simcore.game import Game
from simcore.lang import syntax
from simcore.lang.diagnostics import Span
from simcore.lang.fixes import end_of_preamble, joined
from simcore.lang.operators import FUNCTIONS
from simcore.lang.outline import Declared, outline
from simcore.lang.parser import parse_line
from simcore.lang.tokens import KEYWORDS, Token, tokenize

FEWEST_STEPS = 50
"""A step is the largest power of ten that gives so many."""
FEWEST_WHOLE_STEPS = 5
"""A range at least so wide, and written all in whole numbers, is taken to count things."""
MOST_DIGITS = 15


class Scale(NamedTuple):
    """Notch 0 is `low` and the last is `high`. Those between are round numbers."""

    low: Decimal
    high: Decimal
    step: Decimal

    @property
    def notches(self) -> int:
        return math.ceil(self.high / self.step) - self._first

    @property
    def _first(self) -> int:
        return math.floor(self.low / self.step)

    def notch_of(self, value: float) -> int:
        exact = _exact(value)
        if exact <= self.low or exact >= self.high:
            return 0 if exact <= self.low else self.notches
        return round(exact / self.step) - self._first

    def text_at(self, notch: int) -> str:
        return _written(min(max((self._first + notch) * self.step, self.low), self.high), self.step)


class Dial(NamedTuple):
    name: str
    line: int
    span: Span
    """Of its value."""
    value: float
    written: str
    scale: Scale | None
    """None while its line is wrong, or its range leaves no choice."""
    has_range: bool


def dials_of(text: str) -> list[Dial]:
    declared = outline(text).declared
    return [_dial(each, each.statement) for each in declared if isinstance(each.statement, syntax.Param)]


def turned(text: str, dial: Dial, number: str) -> str:
    lines = text.split("\n")
    old = lines[dial.line - 1]
    lines[dial.line - 1] = old[: dial.span.start] + number + old[dial.span.end :]
    return "\n".join(lines)


def with_dial(text: str, line: int, column: int, game: Game) -> str | None:
    """The text with the number at that place made a PARAM. None if no number that can be is there."""
    lines = text.split("\n")
    old, tokens = lines[line - 1], list(tokenize(lines[line - 1]))
    numbers = (token for token in tokens if token.kind == "NUMBER")
    number = next((token for token in numbers if token.span.start <= column <= token.span.end), None)
    if number is None or not isinstance(parse_line(old), syntax.Rule | syntax.Let):
        return None
    name = _name_for(tokens[: tokens.index(number)], text, game)
    [dial] = dials_of(f"PARAM {name} = {number.text}")
    assert dial.scale is not None
    lines[line - 1] = joined(old[: number.span.start], name, old[number.span.end :])
    ends = f"{dial.scale.text_at(0)}..{dial.scale.text_at(dial.scale.notches)}"
    lines.insert(end_of_preamble(lines), f"PARAM {name} = {number.text} IN {ends}")
    return "\n".join(lines)


def _name_for(before: list[Token], text: str, game: Game) -> str:
    """After what the number is compared with or given to, and like no other word in the bot."""
    words = [token for token in before if token.kind == "WORD" and token.key not in KEYWORDS]
    is_limit = bool(before) and before[-1].kind == "COMPARE"
    stem = f"{words[-1].text.lower()}_{'limit' if is_limit else 'amount'}" if words else "amount"
    stem = re.sub(r"\W", "", stem)  # İ in lower case is i and a combining dot.
    taken = {token.key for token in tokenize(text)} | {*game.vocabulary.sensor_named, *FUNCTIONS}
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name.upper() not in taken)


def _dial(declared: Declared, param: syntax.Param) -> Dial:
    value, written = param.value.value, declared.source(param.value) if declared.is_sound else ""
    scale = _scale(declared, param) if declared.is_sound else None
    return Dial(param.name.text, declared.line, param.value.span, value, written, scale, bool(param.bounds))


def _scale(declared: Declared, param: syntax.Param) -> Scale | None:
    value = _exact(param.value.value)
    if param.bounds:
        low, high = (_exact(bound.value) for bound in param.bounds)
    else:  # From nothing to twice as much.
        far = 2 * value if math.isfinite(2 * param.value.value) else value
        low, high = sorted((Decimal(0), far)) if value else (Decimal(-1), Decimal(1))
    if low >= high:
        return None
    step = Decimal(1).scaleb(((high - low) / FEWEST_STEPS).adjusted())
    is_whole = all(
        declared.source(each).lstrip("+- ").isdigit() for each in (param.value, *(param.bounds or ()))
    )
    return Scale(low, high, max(step, Decimal(1)) if is_whole and high - low >= FEWEST_WHOLE_STEPS else step)


def _exact(value: float) -> Decimal:
    return Decimal(repr(value + 0.0)).normalize()


def _written(value: Decimal, step: Decimal) -> str:
    """With as many decimals as the step has, so that the line does not jitter."""
    decimals = max(-step.adjusted(), -int(value.normalize().as_tuple().exponent), 0)
    text = f"{value:.{decimals}f}"
    return text if len(text) <= MOST_DIGITS else repr(float(value))
