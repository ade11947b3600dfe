"""A program that writes down each value that it works out, and how to put those back among its words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from simcore.engine.orders import argument_text
from simcore.lang import program
from simcore.lang.bytecode import Op
from simcore.lang.operators import FUNCTIONS, MIRRORED, OPERATORS, UNIT_INDEX
from simcore.lang.program import Name, Noted, Program, Rule, Section, Value
from simcore.vocabulary import Parameter

FEWEST_DIGITS, MOST_DIGITS = 3, 17
MOST_WHOLE_DIGITS = 9

_SYMBOLS = {operator.op: symbol for symbol, operator in reversed(OPERATORS.items())}
_FUNCTION_NAMES = {function.op: name for name, function in FUNCTIONS.items()}


class Role(Enum):
    WORDS = "words"
    VALUE = "value"
    HELD = "held"
    FAILED = "failed"
    UNREAD = "unread"
    """What AND or OR had no need of."""


class Piece(NamedTuple):
    text: str
    role: Role = Role.WORDS


class _Part(NamedTuple):
    """A piece before the values are known. `within` numbers the operand of AND or OR that holds it."""

    role: Role
    text: str = ""
    number: int = 0
    within: int | None = None


@dataclass(frozen=True)
class Wording:
    """One line. `number` is that of its condition, or of a LET's value."""

    line: int
    number: int | None
    is_let: bool
    decides: bool
    condition: Sequence[_Part]
    actions: Sequence[_Part]


class Noting:
    def __init__(self, source: Program) -> None:
        self.valued: dict[int, Wording] = {}
        """The lines that are known to have been read when the value of this number is noted."""
        self.unconditional: dict[int, Wording] = {}
        """The others, by line."""
        self._source = source
        self._count = 0
        self._parts: list[_Part] = []
        self._within: int | None = None
        self._rivals: dict[int, int | program.Constant] = {}
        """What each value is compared with: another's number, or a constant."""
        self.program = replace(
            source, common=self._section(source.common), states=list(map(self._section, source.states))
        )

    def pieces(self, parts: Sequence[_Part], values: Mapping[int, float]) -> Iterator[Piece]:
        for role, text, number, within in parts:
            if role is Role.WORDS:
                yield Piece(text, role if within is None or within in values else Role.UNREAD)
            elif number in values and role is Role.VALUE:
                yield Piece(self._shown(number, values), role)
            elif number in values:
                yield Piece("✓", Role.HELD) if values[number] else Piece("✗", Role.FAILED)

    def _shown(self, number: int, values: Mapping[int, float]) -> str:
        """With enough digits to tell it from what it is compared with."""
        value, rival = values[number] + 0.0, self._rivals.get(number, 0)
        other = rival.value if isinstance(rival, program.Constant) else values.get(rival, value)
        whole_digits = min(len(f"{abs(value):.0f}"), MOST_WHOLE_DIGITS)
        for digits in range(max(FEWEST_DIGITS, whole_digits), MOST_DIGITS):
            shown = float(f"{value:.{digits}g}")
            if other == value or (
                shown != float(f"{other:.{digits}g}") and (shown < other) == (value < other)
            ):
                return f"{value:.{digits}g}"
        return repr(value)

    def _section(self, section: Section) -> Section:
        steps = [self._rule(step) if isinstance(step, Rule) else self._let(step) for step in section.steps]
        return replace(section, steps=steps, plan=list(map(self._rule, section.plan)))

    def _let(self, let: program.Assign) -> program.Assign:
        self._parts = []
        self._say(f"LET {let.name.text} = ")
        value = self._noted(self._operand(let.value))
        self.valued[value.number] = Wording(let.name.line, value.number, True, False, self._parts, ())
        return replace(let, value=value)

    def _rule(self, rule: Rule) -> Rule:
        self._parts = []
        condition = None if rule.condition is None else self._noted(self._test(rule.condition))
        test, self._parts = self._parts, []
        actions: list[program.Action] = []
        for action in rule.actions:
            self._say("; " * bool(actions))
            actions.append(self._action(action))
        number = condition.number if condition else None
        wordings = self.valued if condition else self.unconditional
        wordings[number or rule.line] = Wording(rule.line, number, False, rule.decides, test, self._parts)
        return replace(rule, condition=condition, actions=tuple(actions))

    def _action(self, action: program.Action) -> program.Action:
        match action:
            case program.Order(command, arguments):
                self._say(command.name)
                return replace(action, arguments=self._arguments(command.parameters, arguments, " ", ""))
            case program.Assign(name, value):
                self._say(f"SET {name.text} = ")
                return replace(action, value=self._operand(value))
            case program.Plot(channel, value):
                self._say(f"PLOT {self._source.plots[channel]} = ")
                return replace(action, value=self._operand(value))
            case program.Mark(x, y):
                self._say("MARK ")
                return program.Mark(*self._listed((x, y)))
            case program.Goto(state):
                self._say(f"GOTO {self._source.states[state].name}")
                return action

    def _test(self, value: Value) -> Value:
        """A condition, whose own result the caller shows."""
        if isinstance(value, program.Not):
            self._say("NOT ")
            return program.Not(self._inner_test(value.operand))
        if isinstance(value, program.Junction):
            return self._junction(value)
        if not isinstance(value, program.Fold) or value.steps[0][0] not in MIRRORED:
            return self._operand(value)
        operands = [self._operand(value.first)]
        for op, operand in value.steps:
            self._say(f" {_SYMBOLS[op]} ")
            operands.append(self._operand(operand))
        for one, other in (operands[:2], operands[1::-1]):
            if isinstance(one, Noted) and isinstance(other, Noted | program.Constant):
                self._rivals[one.number] = other.number if isinstance(other, Noted) else other
        return _refolded(value, operands)

    def _junction(self, junction: program.Junction) -> Value:
        outer = self._within
        operands: list[Value] = []
        for operand in junction.operands:
            self._within = number = self._number()
            self._say(("", " AND " if junction.needs_all else " OR ")[bool(operands)])
            operands.append(Noted(self._inner_test(operand), number))
            self._parts.append(_Part(Role.HELD, number=number))
        self._within = outer
        return replace(junction, operands=tuple(operands))

    def _inner_test(self, value: Value) -> Value:
        is_compound = isinstance(value, program.Junction)
        self._say("(" * is_compound)
        value = self._test(value)
        self._say(")" * is_compound)
        return value

    def _operand(self, value: Value) -> Value:
        """Its words, and then its value."""
        match value:
            case program.Constant(number):
                self._say(f"{number:.12g}")
                return value
            case Name() | program.UnitIndex():
                self._say(value.text if isinstance(value, Name) else UNIT_INDEX)
            case program.Reading(sensor, arguments):
                first, space, rest = sensor.name.partition(" ")
                self._say(first)
                leading = self._arguments(sensor.leading, arguments[: len(sensor.leading)], "(", ")")
                self._say(space + rest)
                others = self._arguments(sensor.parameters, arguments[len(leading) :], "(", ")")
                value = replace(value, arguments=leading + others)
            case program.Call(op, arguments):
                self._say("-(" if op == Op.NEGATE else f"{_FUNCTION_NAMES[op]}(")
                value = replace(value, arguments=self._listed(arguments))
                self._say(")")
            case program.Fold(first, steps) if steps[0][0] not in MIRRORED:
                function = _FUNCTION_NAMES.get(steps[0][0], "")
                self._say(f"{function}(")
                operands = [self._operand(first)]
                for op, operand in steps:
                    self._say(", " if function else f" {_SYMBOLS[op]} ")
                    operands.append(self._operand(operand))
                value = _refolded(value, operands)
                self._say(")")
            case _:
                self._say("(")
                value = self._test(value)
                self._say(")")
        noted = self._noted(value)
        self._parts.append(_Part(Role.VALUE, number=noted.number))
        return noted

    def _listed(self, values: Sequence[Value]) -> tuple[Value, ...]:
        operands: list[Value] = []
        for value in values:
            self._say(", " * bool(operands))
            operands.append(self._operand(value))
        return tuple(operands)

    def _arguments(
        self, parameters: Sequence[Parameter], values: Sequence[Value], opening: str, closing: str
    ) -> tuple[Value, ...]:
        operands, begun = [], False
        for place, (parameter, value) in enumerate(zip(parameters, values, strict=True)):
            words = _constant_words(parameter, value, self._source.scenario_words)
            if begun and all(map(_is_default, parameters[place:], values[place:])):
                words = ""  # Trailing defaults are seldom written, and may not even apply.
            is_index = bool(parameter.follows) and words is None
            if words != "":
                self._say(
                    ("" if parameter.follows else ", " if begun else opening) + (words or "(" * is_index)
                )
                begun = True
            operands.append(self._operand(value) if words is None else value)
            self._say(")" * is_index)
        self._say(closing * begun)
        return tuple(operands)

    def _noted(self, value: Value) -> Noted:
        return value if isinstance(value, Noted) else Noted(value, self._number())

    def _number(self) -> int:
        self._count += 1
        return self._count

    def _say(self, text: str) -> None:
        if text:
            self._parts.append(_Part(Role.WORDS, text, within=self._within))


def _refolded(fold: program.Fold, operands: Sequence[Value]) -> program.Fold:
    steps = tuple((op, operand) for (op, _), operand in zip(fold.steps, operands[1:], strict=True))
    return replace(fold, first=operands[0], steps=steps)


def _is_default(parameter: Parameter, value: Value) -> bool:
    return isinstance(value, program.Constant) and value.value == parameter.default


def _constant_words(parameter: Parameter, value: Value, words: Sequence[str]) -> str | None:
    """None for what must be worked out. A number that is the default goes unsaid."""
    if not isinstance(value, program.Constant):
        return None
    return (
        ""
        if value.value == parameter.default and not parameter.choices
        else argument_text(parameter, value.value, words)
    )
