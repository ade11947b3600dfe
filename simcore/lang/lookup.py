"""Looking up the words of an expression, and matching arguments to a command or sensor."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from simcore import registry
from simcore.game import Game
from simcore.lang import program, syntax
from simcore.lang.bytecode import Op
from simcore.lang.diagnostics import Mistake, Report, Span, quote
from simcore.lang.operators import ANY_NUMBER, FUNCTIONS, MIRRORED, OPERATORS, UNIT_INDEX
from simcore.lang.program import Name, Value
from simcore.lang.syntax_errors import decimal_comma_message
from simcore.lang.tokens import Token
from simcore.vocabulary import Parameter, Sensor

NOT_NUMBERS = frozenset({"INF", "INFINITY", "NAN"})
PLANNER = "PLAN"
_PLACEHOLDER = program.Call(Op.RANDOM, ())
"""Stands for a value that had an error. Nothing can be concluded from it, so it causes no warning."""


@dataclass
class Lookup:
    """Reads the expressions of one line. It reports each mistake and goes on to find the others."""

    game: Game
    names: Mapping[str, Name]
    """Those that this line can see."""
    lets: Mapping[str, int]
    """The line of each LET in the file, to explain one that it cannot."""
    report: Report
    line: int
    text: str

    def value(self, node: syntax.Expression) -> Value:
        while isinstance(node, syntax.Group):
            node = node.inner
        try:
            match node:
                case syntax.Number():
                    return program.Constant(node.value)
                case syntax.Prefixed():
                    return self._prefixed(node)
                case syntax.Chain():
                    # map, unlike a comprehension, adds no frame to the deepest nesting allowed.
                    return self._chain(node, tuple(map(self.value, node.operands)))
                case syntax.Phrase():
                    return self._phrase(node)
        except Mistake as mistake:
            self.report.error(self.line, mistake.span, mistake.message)
            return _PLACEHOLDER

    def order(self, node: syntax.Order) -> program.Order:
        command = self.game.vocabulary.command_named.get(node.word.key)
        if command is None:
            raise Mistake(node.word.span, self._unknown_command(node))
        given = list(zip(node.arguments, node.after_comma, strict=True))
        return program.Order(command, self._arguments(node.word, command.parameters, given))

    def _prefixed(self, node: syntax.Prefixed) -> Value:
        operand = self.value(node.operand)
        if node.operator.key == "NOT":
            return program.Not(operand)
        if node.operator.text == "+":
            return operand
        if isinstance(operand, program.Constant):
            return program.Constant(-operand.value)
        return program.Call(Op.NEGATE, (operand,))

    def _chain(self, node: syntax.Chain, operands: tuple[Value, ...]) -> Value:
        first = node.operators[0].key
        if first in ("AND", "OR"):
            return program.Junction(first == "AND", operands)
        ops = [OPERATORS[operator.text].op for operator in node.operators]
        if ops[0] in MIRRORED and len(ops) > 1:
            message = "this compares the 1 or 0 of the first comparison; join two comparisons with AND"
            self.report.warning(self.line, node.operators[1].span, message)
        return program.Fold(operands[0], tuple(zip(ops, operands[1:], strict=True)), node.span)

    def _phrase(self, node: syntax.Phrase) -> Value:
        terms = node.terms
        sensors = self.game.vocabulary.sensor_named
        pair = " ".join(term.word.key for term in terms[:2])
        used = 2 if len(terms) > 1 and (pair in sensors or pair == UNIT_INDEX) else 1
        value = self._words(terms[:used]) if used == 2 else self._word(terms[0], node)
        if len(terms) > used:
            stray = terms[used].word
            raise Mistake(
                stray.span, f"stray word {quote(stray.text)} after {self._source(terms[used - 1].span)}"
            )
        return value

    def _words(self, terms: Sequence[syntax.Term]) -> Value:
        key = " ".join(term.word.key for term in terms)
        if key == UNIT_INDEX:
            for term in terms:
                self._bracketed(term, ())
            return program.UnitIndex()
        return self._reading(self.game.vocabulary.sensor_named[key], terms)

    def _word(self, term: syntax.Term, phrase: syntax.Phrase) -> Value:
        key = term.word.key
        if name := self.names.get(key):
            name.read = True
            if term.arguments is not None:
                raise Mistake(
                    term.span,
                    f"{name.text} is the {name.kind.value} of line {name.line}, and takes no arguments",
                )
            return name
        if key in FUNCTIONS:
            return self._call(term)
        if sensor := self.game.vocabulary.sensor_named.get(key):
            return self._reading(sensor, [term])
        raise self._unknown_value(phrase)

    def _call(self, term: syntax.Term) -> Value:
        function = FUNCTIONS[term.word.key]
        if term.arguments is None or not function.least <= len(term.arguments) <= function.most:
            advice = self._decimal_comma(term.arguments or ())
            raise advice or Mistake(term.span, f"write {function.usage}")
        arguments = tuple(map(self.value, term.arguments))
        if function.most == ANY_NUMBER:
            return program.Fold(
                arguments[0], tuple((function.op, other) for other in arguments[1:]), term.span
            )
        return program.Call(function.op, arguments)

    def _reading(self, sensor: Sensor, terms: Sequence[syntax.Term]) -> Value:
        leading = self._bracketed(terms[0], sensor.leading) if len(terms) > 1 else ()
        return program.Reading(sensor, leading + self._bracketed(terms[-1], sensor.parameters))

    def _bracketed(self, term: syntax.Term, parameters: Sequence[Parameter]) -> tuple[Value, ...]:
        return self._arguments(term.word, parameters, [(argument, True) for argument in term.arguments or ()])

    def _arguments(
        self, owner: Token, parameters: Sequence[Parameter], given: Sequence[tuple[syntax.Expression, bool]]
    ) -> tuple[Value, ...]:
        """`given` pairs each argument with whether a comma stands before it."""
        waiting = deque(given)
        values: list[Value] = []
        needs_comma = False
        for parameter in parameters:
            if not waiting:
                if parameter.default is None:
                    raise Mistake(owner.span, f"{owner.text} needs its {parameter.name}")
                values.append(program.Constant(parameter.default))
                continue
            node, after_comma = waiting.popleft()
            if parameter.choices:
                word, rest = _first_word(node)
                values.append(self._choice(owner, parameter, word, node))
                waiting.extendleft([(rest, False)] if rest else [])
            elif needs_comma and not after_comma:
                raise Mistake(node.span, f"a comma is missing before {self._source(node.span)}")
            else:
                values.append(self.value(node))
            needs_comma = not parameter.choices
        if waiting:
            raise self._decimal_comma([node for node, _ in given]) or self._surplus(
                owner, parameters, waiting[0][0]
            )
        return tuple(values)

    def _choice(
        self, owner: Token, parameter: Parameter, word: Token | None, node: syntax.Expression
    ) -> Value:
        if word is None or word.key not in parameter.choices:
            span = word.span if word else node.span
            text = self._source(span)
            first_spellings = {value: name for name, value in reversed(parameter.choices.items())}
            listing = f"; use one of {', '.join(first_spellings[value] for value in sorted(first_spellings))}"
            if word and word.key in self.game.vocabulary.command_named:
                raise Mistake(
                    span, f"{text} is a command, not a {parameter.name}; give each command its own line"
                )
            raise Mistake(
                span,
                f"unknown {parameter.name} {text}{self.report.guess(text, parameter.choices) or listing}",
            )
        if parameter.ignored:
            self.report.warning(self.line, word.span, f"{owner.text} ignores its {parameter.name}")
        return program.Constant(parameter.choices[word.key])

    def _surplus(self, owner: Token, parameters: Sequence[Parameter], extra: syntax.Expression) -> Mistake:
        names = [parameter.name for parameter in parameters if not parameter.ignored]
        takes = f"only its {' and '.join(names)}" if names else "no arguments"
        return Mistake(extra.span, f"stray {self._source(extra.span)}: {owner.text} takes {takes}")

    def _decimal_comma(self, arguments: Sequence[syntax.Expression]) -> Mistake | None:
        for left, right in pairwise(arguments):
            whole, fraction = self._source(left.span), self._source(right.span)
            if whole.isdigit() and fraction.isdigit() and self.text[left.span.end : right.span.start] == ",":
                return Mistake(left.span.to(right.span), decimal_comma_message(whole, fraction))
        return None

    def _unknown_value(self, phrase: syntax.Phrase) -> Mistake:
        word = phrase.terms[0].word
        words = [term.word for term in phrase.terms[:2]]
        span, text = word.span.to(words[-1].span), quote(" ".join(word.text for word in words))
        vocabulary = self.game.vocabulary
        if word.key in NOT_NUMBERS:
            return Mistake(word.span, f"{word.text} is not a number that a bot can use")
        if word.key in self.lets:
            where = f"the LET of line {self.lets[word.key]} serves only the lines below it, in its own state"
            return Mistake(word.span, f"{word.text} has no value here: {where}")
        if owners := [name for name in (s.name for s in vocabulary.sensors) if name.endswith(f" {word.key}")]:
            return Mistake(word.span, f"whose {word.text}? Write {' or '.join(owners)}")
        if word.key in vocabulary.command_named:
            return Mistake(word.span, f"{word.text} is a command, not a value")
        if elsewhere := _other_game(text.upper(), self.game):
            return Mistake(span, elsewhere)
        declared = (self.names[key].text for key in self.names)
        guess = self.report.guess(text, chain(vocabulary.sensor_named, FUNCTIONS, [UNIT_INDEX], declared))
        return Mistake(span, f"unknown {'sensor' if len(words) > 1 else 'name'} {text}{guess}")

    def _unknown_command(self, node: syntax.Order) -> str:
        word = node.word
        if word.key == PLANNER:
            return f"{word.text} needs the planner, which this version of Ringside does not have"
        known = [
            *self.game.vocabulary.command_named,
            "SET",
            "GOTO",
            "PLOT",
            "MARK",
            "STATE",
            "VAR",
            "LET",
            "PARAM",
        ]
        if word.key in ("STATE", "VAR", "LET", "PARAM", "TEAM"):
            return f"{word.text} starts a line of its own"
        text = quote(word.text)
        return _other_game(word.key, self.game) or f"unknown command {text}{self.report.guess(text, known)}"

    def _source(self, span: Span) -> str:
        return quote(self.text[span.start : span.end])


def _other_game(key: str, own: Game) -> str | None:
    for game in registry.games().values():
        if game is not own and (key in game.vocabulary.sensor_named or key in game.vocabulary.command_named):
            return f'{key} belongs to the {game.name} game; add "game: {game.name}"'
    return None


def _first_word(node: syntax.Expression) -> tuple[Token | None, syntax.Expression | None]:
    """Split a named argument from what follows it: the parser read `FAST n + 1` as `(FAST n) + 1`."""
    if isinstance(node, syntax.Phrase) and node.terms[0].arguments is None:
        first, *others = node.terms
        return first.word, replace(
            node, span=others[0].span.to(node.span), terms=tuple(others)
        ) if others else None
    if isinstance(node, syntax.Chain):
        word, rest = _first_word(node.operands[0])
        if rest:
            return word, replace(node, span=rest.span.to(node.span), operands=(rest, *node.operands[1:]))
        if word and node.operators[0].key == "AND":
            raise Mistake(node.operators[0].span, "AND joins conditions; separate actions with ;")
    return None, None
