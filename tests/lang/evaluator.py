"""What a program means, as plainly as it can be said. It shares no code with `simcore.lang`.

An expression is a number, a declared name, or a tuple: an operator, function or sensor, then its operands.
An action is a tuple too: SET, GOTO, PLOT, MARK or a command, then its operands.
"""

import math
import operator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from tests.lang.probe import COLOURS, SCRIPTED, VOCABULARY


class Line(NamedTuple):
    number: int
    kind: str
    """PARAM, VAR, TEAM VAR, LET, STATE, IF, WHEN, DO, or PLAN for a plan line."""
    name: str = ""
    value: object = None
    """The condition, or the value that is declared."""
    actions: tuple = ()


@dataclass
class Decision:
    orders: list = field(default_factory=list)
    fired: list = field(default_factory=list)
    plots: dict = field(default_factory=dict)
    marks: list = field(default_factory=list)


def _wrap(degrees):
    return float((Fraction(degrees) + 180) % 360 - 180)


def _hypot(x, y):
    _, exponent = math.frexp(max(abs(x), abs(y)))
    x, y = math.ldexp(x, -exponent), math.ldexp(y, -exponent)
    return math.ldexp(math.sqrt(x * x + y * y), exponent)


def _equal(a, b):
    return abs(a - b) < 0.0001


PURE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": _equal,
    "=": _equal,
    "!=": lambda a, b: not _equal(a, b),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "NEGATIVE": operator.neg,
    "NOT": operator.not_,
    "ABS": abs,
    "MIN": min,
    "MAX": max,
    "CLAMP": lambda x, low, high: min(max(x, low), high),
    "FLOOR": math.floor,
    "SIGN": lambda x: (x > 0) - (x < 0),
    "SQRT": math.sqrt,
    "HYPOT": _hypot,
    "SIN": lambda degrees: math.sin(math.radians(_wrap(degrees))),
    "COS": lambda degrees: math.cos(math.radians(_wrap(degrees))),
    "ATAN2": lambda y, x: math.degrees(math.atan2(y or 0.0, x or 0.0)),
    "WRAP": _wrap,
    "BLEND": lambda x, y=7: x / 2 - y / 4,
    "PAIR WITH": lambda x, y=7: x / 4 - y / 2,
    "TONE": lambda colour: colour,
}


def _mix(state):
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state = (state ^ state >> shift) * factor % 2**64
    return state ^ state >> 31


def draws(seed, unit):
    """SplitMix64."""
    start = _mix(seed | (unit + 1) << 32)
    return ((_mix((start + n * 0x9E3779B97F4A7C15) % 2**64) >> 11) / 2**53 for n in count(1))


def uses_random(expression):
    return isinstance(expression, tuple) and (expression[0] == "RANDOM" or any(map(uses_random, expression)))


class Mind:
    """One unit running one program. `team` holds its side's TEAM VARs."""

    def __init__(self, lines, index, team, stream):
        self.index, self.team, self.stream = index, team, stream
        self.own = {line.name: line.value for line in lines if line.kind in ("PARAM", "VAR")}
        for line in lines:
            if line.kind == "TEAM VAR":
                team.setdefault(line.name, line.value)
        self.sections, section = {None: []}, None
        for line in lines:
            if line.kind == "STATE":
                section = line.name
            self.sections.setdefault(section, []).append(line)
        self.state = next((line.name for line in lines if line.kind == "STATE"), None)
        self.steps = dict.fromkeys(self.sections, 0)
        self.lets, self.sensors = {}, {}

    def sense(self, readings):
        self.sensors = {sensor.name: value for sensor, value in zip(SCRIPTED, readings, strict=True)}
        self.sensors["SELF INDEX"] = self.index

    def decide(self, readings):
        self.sense(readings)
        self.lets, self.destination, self.decision = {}, None, Decision()
        if not self._read_rules():
            self._follow_plan()
        if self.destination:
            self.state = self.destination
            self.steps[self.state] = 0
        return self.decision

    def _read_rules(self):
        for line in self.sections[None] + (self.sections[self.state] if self.state else []):
            if line.kind == "LET":
                self.lets[line.name] = self.value(line.value)
            elif line.kind == "DO" or (line.kind in ("IF", "WHEN") and self.value(line.value)):
                self._act(line)
                if line.kind == "IF":
                    return True
        return False

    def _follow_plan(self):
        for section in (self.state, None):
            if plan := [line for line in self.sections[section] if line.kind == "PLAN"]:
                self._act(plan[self.steps[section] % len(plan)])
                self.steps[section] += 1
                return

    def _act(self, line):
        self.decision.fired.append(line.number)
        for word, *operands in line.actions:
            if word == "SET":
                name, value = operands
                (self.own if name in self.own else self.team)[name] = self.value(value)
            elif word == "GOTO":
                self.destination = operands[0]
            elif word == "PLOT":
                self.decision.plots[operands[0]] = self._shown(operands[1])
            elif word == "MARK":
                self.decision.marks.append(tuple(map(self._shown, operands)))
            else:
                command = VOCABULARY.command_named[word]
                defaults = [parameter.default for parameter in command.parameters[len(operands) :]]
                values = [*map(self.value, operands), *defaults, 0, 0, 0]
                self.decision.orders.append((command.code, *values[:3]))

    def _shown(self, expression):
        """None for a draw that is only shown: it may be any, so long as the unit's stream is left alone."""
        return None if uses_random(expression) else self.value(expression)

    def value(self, expression):
        if isinstance(expression, str):
            return next(
                names[expression] for names in (self.lets, self.own, self.team) if expression in names
            )
        if not isinstance(expression, tuple):
            return float(expression)
        word, *operands = expression
        if word in ("AND", "OR"):
            return float((all if word == "AND" else any)(self.value(operand) for operand in operands))
        if word == "RANDOM":
            return next(self.stream)
        if word in self.sensors:
            return float(self.sensors[word])
        if word in COLOURS:
            return float(COLOURS[word])
        values = [self.value(operand) for operand in operands]
        try:
            result = float(PURE[word](*values))
        except (ZeroDivisionError, OverflowError, ValueError):
            return 0.0
        return result if math.isfinite(result) else 0.0
