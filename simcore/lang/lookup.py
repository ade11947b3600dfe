"""Looking up the words of an expression, and matching arguments to a command or sensor."""

from bisect import bisect
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from simcore.lang import program, syntax
from simcore.lang.bytecode import Op
from simcore.lang.diagnostics import Fix, Mistake, Report, Span, quote, rewrite
from simcore.lang.operators import ANY_NUMBER, FUNCTIONS, MIRRORED, OPERATORS, UNIT_INDEX
from simcore.lang.parser import parse_arguments
from simcore.lang.program import Name, Program, Value
from simcore.lang.syntax_errors import decimal_comma
from simcore.lang.tokens import Token, tokenize
from simcore.lang.unknown_words import UnknownWords, listing
from simcore.vocabulary import Parameter, Sensor, Vocabulary, scenario_word

_Given = tuple[syntax.Expression, bool]
"""An argument, and whether a comma stands before it."""
_PLACEHOLDER = program.Call(Op.RANDOM, ())
"""Stands for a value that had an error. Nothing can be concluded from it, so it causes no warning."""


@dataclass
class Lookup:
    """Reads the expressions of one line. It reports each mistake and goes on to find the others."""

    whole: Program
    names: Mapping[str, Name]
    """Those that this line can see."""
    lets: Mapping[str, Sequence[int]]
    """The lines of each LET name in the file, to explain one that it cannot."""
    report: Report
    line: int
    text: str
    remembers: bool = False
    """Whether each sensor and function is known to mean itself, as no name hides one."""
    names_used: int = 0

    @property
    def _vocabulary(self) -> Vocabulary:
        return self.whole.game.vocabulary

    @property
    def _unknown(self) -> UnknownWords:
        return UnknownWords(self.whole, self.report)

    def value(self, node: syntax.Expression) -> Value:
        while isinstance(node, syntax.Group):
            node = node.inner
        try:
            if isinstance(node, syntax.Phrase):
                return self._phrase(node)
            if isinstance(node, syntax.Chain):
                found: Value | None = node.meanings.get(self.whole.game) if self.remembers else None
                if found is None:
                    before = self.names_used, self.report.complaints
                    # map, unlike a comprehension, adds no frame to the deepest nesting allowed.
                    found = self._chain(node, tuple(map(self.value, node.operands)))
                    if before == (self.names_used, self.report.complaints) and not self.report.is_full(
                        self.line
                    ):
                        node.meanings[self.whole.game] = found
                return found
            return program.Constant(node.value) if isinstance(node, syntax.Number) else self._prefixed(node)
        except Mistake as mistake:
            self.report.mistake(self.line, mistake)
            return _PLACEHOLDER

    def order(self, node: syntax.Order) -> program.Order:
        command = self._vocabulary.command_named.get(node.word.key)
        if command is None:
            raise self._unknown.command(node)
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
        used = self._words_used(node)
        value = self._words(terms[:used]) if used == 2 else self._word(terms[0], node)
        if len(terms) > used:
            stray = terms[used].word
            message = f"stray word {quote(stray.text)} after {self._source(terms[used - 1].span)}"
            raise Mistake(stray.span, message, self._removal(terms[used].span.to(node.span)))
        return value

    def _words_used(self, node: syntax.Phrase) -> int:
        """How many of its words make one value."""
        if len(node.terms) == 1:
            return 1
        pair = f"{node.terms[0].word.key} {node.terms[1].word.key}"
        return 2 if pair in self._vocabulary.sensor_named or pair == UNIT_INDEX else 1

    def _words(self, terms: Sequence[syntax.Term]) -> Value:
        key = f"{terms[0].word.key} {terms[1].word.key}"
        if key == UNIT_INDEX:
            for term in terms:
                self._bracketed(term, ())
            return program.UnitIndex()
        return self._reading(self._vocabulary.sensor_named[key], terms)

    def _word(self, term: syntax.Term, phrase: syntax.Phrase) -> Value:
        key = term.word.key
        if name := self.names.get(key):
            name.read, self.names_used = True, self.names_used + 1
            if term.arguments is not None:
                what = f"the {name.kind.value} of line {name.line}"
                raise Mistake(term.span, f"{quote(name.text)} is {what}, and takes no arguments")
            return name
        if key in FUNCTIONS:
            return self._call(term)
        if sensor := self._vocabulary.sensor_named.get(key):
            return self._reading(sensor, [term])
        if key in self.lets and len(phrase.terms) == 1:
            raise Mistake(
                term.word.span, f"{quote(term.word.text)} has no value here: {self._let_advice(key)}"
            )
        if self.report.is_full(self.line):
            return _PLACEHOLDER
        raise self._unknown.value(phrase, self._declared())

    def _let_advice(self, key: str) -> str:
        lines = self.lets[key]
        after = bisect(lines, self.line)
        line = min(lines[max(after - 1, 0) : after + 1], key=lambda line: abs(line - self.line))
        if line == self.line:
            return "a LET cannot use itself; only a VAR remembers"
        return f"the LET of line {line} serves only the lines below it, in its own state"

    def _declared(self) -> Iterator[str]:
        for name in self.names.values():
            yield name.text

    def _call(self, term: syntax.Term) -> Value:
        function = FUNCTIONS[term.word.key]
        given = term.arguments or ()
        comma = self._decimal_comma(given)
        if term.arguments is None or not function.least <= len(given) <= function.most:
            one_too_many = len(given) == function.most + 1
            fixes = [] if function.most else [rewrite(term.span, function.usage)]
            raise comma if comma and one_too_many else Mistake(term.span, f"write {function.usage}", *fixes)
        spaced = any(right.span.start - left.span.end > 1 for left, right in pairwise(given))
        if comma and spaced and function.most == ANY_NUMBER:
            self.report.warning(
                self.line, comma.span, f"these are two numbers; {comma.message}", *comma.fixes
            )
        arguments = tuple(map(self.value, given))
        if function.most == ANY_NUMBER:
            return program.Fold(
                arguments[0], tuple((function.op, other) for other in arguments[1:]), term.span
            )
        return program.Call(function.op, arguments)

    def _reading(self, sensor: Sensor, terms: Sequence[syntax.Term]) -> Value:
        if sensor.plain and terms[0].arguments is None and terms[-1].arguments is None:
            return program.Reading(sensor, ())
        leading = self._bracketed(terms[0], sensor.leading) if len(terms) > 1 else ()
        return program.Reading(sensor, leading + self._bracketed(terms[-1], sensor.parameters))

    def _bracketed(self, term: syntax.Term, parameters: Sequence[Parameter]) -> tuple[Value, ...]:
        if term.arguments is None and parameters and parameters[0].default is None:
            usage = f"{term.word.text}({', '.join(parameter.name for parameter in parameters)})"
            raise Mistake(term.span, f"{term.word.text} needs brackets: {usage}")
        return self._arguments(term.word, parameters, [(argument, True) for argument in term.arguments or ()])

    def _arguments(
        self, owner: Token, parameters: Sequence[Parameter], given: Sequence[_Given]
    ) -> tuple[Value, ...]:
        waiting = deque(given)
        values: list[Value] = []
        needs_comma = False
        for position, parameter in enumerate(parameters):
            if parameter.follows:
                continue  # It was read with its word.
            following = parameters[position + 1] if position + 1 < len(parameters) else None
            index = following if following and following.follows else None
            if not waiting:
                if parameter.default is None:
                    raise Mistake(owner.span, f"{owner.text} needs its {parameter.name}")
                values += _defaults(parameter, index)
                continue
            node, after_comma = waiting.popleft()
            is_named = bool(parameter.choices) and not self._is_number(parameter, node)
            if is_named:
                values += self._choice(owner, parameter, index, node, waiting)
            elif needs_comma and not after_comma:
                fix = rewrite(self._gap_before(node.span), ", ", "Add the comma")
                raise Mistake(node.span, f"a comma is missing before {self._source(node.span)}", fix)
            else:
                value = self.value(
                    self._up_to_named(node, waiting) if following and following.choices else node
                )
                values += [value, *_defaults(index)]
                if value is _PLACEHOLDER and waiting and not waiting[0][1]:
                    return tuple(values)  # What follows a mistake with no comma is likely a part of it.
            needs_comma = not is_named
        if waiting:
            comma = self._decimal_comma([node for node, _ in given])
            raise comma or self._surplus(owner, parameters, waiting[0][0].span)
        return tuple(values)

    def _is_number(self, parameter: Parameter, node: syntax.Expression) -> bool:
        """Whether an expression stands where a word might: `AIM ENEMY BEARING`, unlike `AIM ENEMY`."""
        phrase = _leftmost(node)
        if not parameter.or_number or not isinstance(phrase, syntax.Phrase):
            return parameter.or_number
        key, values = (
            phrase.terms[0].word.key,
            (self.names, self.lets, FUNCTIONS, self._vocabulary.sensor_named),
        )
        self.names_used += 1  # The answer may be another in a bot that declares other names.
        return self._words_used(phrase) == 2 or (
            key not in parameter.choices and any(key in known for known in values)
        )

    def _choice(
        self,
        owner: Token,
        parameter: Parameter,
        index: Parameter | None,
        node: syntax.Expression,
        waiting: deque[_Given],
    ) -> list[Value]:
        """The word that `node` starts with. The parser read `FAST -1` as one sum, so the rest goes back."""
        phrase = _leftmost(node)
        terms = phrase.terms[:2] if isinstance(phrase, syntax.Phrase) else ()
        words = [term.word for term in terms]
        if not words or (code := self._code_of(parameter, words[0])) is None:
            if parameter.ignored and not (words and words[0].key in self._vocabulary.command_named):
                raise self._surplus(owner, (), node.span)
            if words:
                raise self._unknown.choice(parameter, words)
            wanted = f"{owner.text} takes its {parameter.name} here, not {self._source(node.span)}"
            raise Mistake(node.span, f"{wanted}; use one of {listing(parameter)}")
        word, values = words[0], [program.Constant(code), *_defaults(index)]
        end = word.span.end
        if index and terms[0].arguments is not None:
            if word.key not in index.follows or len(terms[0].arguments) != 1:
                forms = " or ".join(f"{each}({index.name})" for each in index.follows)
                raise Mistake(terms[0].span, f"write {word.text} alone, or else {forms}")
            values[1], end = self.value(terms[0].arguments[0]), terms[0].span.end
        if end < node.span.end:
            waiting.extendleft(reversed(self._reread(Span(end, node.span.end))))
        if parameter.ignored:
            message = f"{owner.text} ignores its {parameter.name}"
            self.report.warning(self.line, word.span, message, self._removal(word.span))
        return values

    def _code_of(self, parameter: Parameter, word: Token) -> int | None:
        scenario = self.whole.scenario
        if word.key in parameter.choices or not (parameter.from_scenario and scenario):
            return parameter.choices.get(word.key)
        if scenario.words is not None and word.key not in scenario.words:
            message = f"{scenario.name} has no {parameter.name} {quote(word.text)}"
            guess = self.report.guess(word.span, message, word.text, [*parameter.choices, *scenario.words])
            self.report.warning(
                self.line, word.span, *((guess.message, *guess.fixes) if guess else [message])
            )
        return scenario_word(word.key)

    def _up_to_named(self, node: syntax.Expression, waiting: deque[_Given]) -> syntax.Expression:
        """The parser read `n + m FAST` as one sum, so the named argument and what follows it go back."""
        for phrase in _outer_phrases(node):
            used = self._words_used(phrase)
            if used < len(phrase.terms):
                cut = phrase.terms[used].span.start
                waiting.extendleft(reversed(self._reread(Span(cut, node.span.end))))
                return self._reread(Span(node.span.start, cut))[0][0]
        return node

    def _reread(self, span: Span) -> list[_Given]:
        if order := parse_arguments(self.text, span):
            return list(zip(order.arguments, order.after_comma, strict=True))
        first = next(tokenize(self.text[span.start : span.end]))
        place = Span(span.start + first.span.start, span.start + first.span.end)
        if first.key == "AND":
            raise Mistake(place, "AND joins conditions; separate actions with ;")
        raise Mistake(Span(place.start, span.end), f"stray {self._source(Span(place.start, span.end))}")

    def _surplus(self, owner: Token, parameters: Sequence[Parameter], extra: Span) -> Mistake:
        names = [
            parameter.name for parameter in parameters if not parameter.ignored and not parameter.follows
        ]
        takes = f"only its {' and '.join(names)}" if names else "no arguments"
        return Mistake(extra, f"stray {self._source(extra)}: {owner.text} takes {takes}")

    def _decimal_comma(self, arguments: Sequence[syntax.Expression]) -> Mistake | None:
        for left, right in pairwise(arguments):
            whole, fraction = self.text[slice(*left.span)], self.text[slice(*right.span)]
            digits = whole.removeprefix("-").isdigit() and fraction.isdigit()
            if digits and self.text[left.span.end : right.span.start] == ",":
                return decimal_comma(left.span.to(right.span), whole, fraction)
        return None

    def _removal(self, span: Span) -> Fix:
        return rewrite(self._gap_before(span).to(span), "", f"Remove {self._source(span)}")

    def _gap_before(self, span: Span) -> Span:
        return Span(len(self.text[: span.start].rstrip()), span.start)

    def _source(self, span: Span) -> str:
        return quote(self.text[span.start : span.end])


def _defaults(*parameters: Parameter | None) -> list[Value]:
    return [program.Constant(each.default) for each in parameters if each and each.default is not None]


def _leftmost(node: syntax.Expression) -> syntax.Expression:
    while isinstance(node, syntax.Chain):
        node = node.operands[0]
    return node


def _outer_phrases(node: syntax.Expression) -> Iterator[syntax.Phrase]:
    """Those outside any brackets, from left to right."""
    if isinstance(node, syntax.Phrase):
        yield node
    elif isinstance(node, syntax.Prefixed):
        yield from _outer_phrases(node.operand)
    elif isinstance(node, syntax.Chain):
        for operand in node.operands:
            yield from _outer_phrases(operand)
