"""Text to syntax, a line at a time, so that one error hides no other."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

import lark

from simcore.lang import syntax
from simcore.lang.diagnostics import Mistake, Span, miswritten, quote
from simcore.lang.limits import MAX_LINES, MAX_NESTING
from simcore.lang.syntax_errors import explain
from simcore.lang.tokens import HEADER, KEYWORDS, RESERVED, Token, tokenize

_END = "$END"
_LONGEST_KEPT = 400
"""Every edit of a longer line would leave a large tree in the cache."""
_WITH_UNIT = re.compile(r"([0-9.]+)(?:[cm]?m|m?s|deg)", re.IGNORECASE)
_TOO_DEEP = f"this is nested more than {MAX_NESTING} levels deep; move a part into a LET"


def parse_line(line: str) -> syntax.Statement | syntax.Broken | None:
    """None for a blank line or a comment."""
    return _kept_line(line) if len(line) <= _LONGEST_KEPT else _line(line)


def parse_arguments(line: str, span: Span) -> syntax.Order | None:
    """A part of a line, read as all the arguments of a nameless command. None if it is not that."""
    match parse_line("_".ljust(span.start) + line[span.start : span.end]):
        case syntax.Rule(actions=[syntax.Order() as order]):
            return order
    return None


@lru_cache(maxsize=3 * MAX_LINES)  # A keystroke changes one line; the others are not parsed again.
def _kept_line(line: str) -> syntax.Statement | syntax.Broken | None:
    return _line(line)


def _line(line: str) -> syntax.Statement | syntax.Broken | None:
    if (header := HEADER.match(line)) and header["key"].upper() not in KEYWORDS:
        value, start = header["value"].rstrip(), header.start("value")
        key = Token("WORD", header["key"], Span(*header.span("key")))
        return syntax.Header(key, Token("WORD", value, Span(start, start + len(value))))
    tokens = [token for token in tokenize(line) if token.kind != "COMMENT"]
    if not tokens:
        return None
    try:
        return _parse(tokens)
    except Mistake as mistake:
        return syntax.Broken(mistake.span, mistake.message, _intended(tokens), mistake.fixes)


def _parse(tokens: Sequence[Token]) -> syntax.Statement:
    parser = _grammar().parse_interactive()
    brackets = signs = 0
    for position, token in enumerate(tokens):
        # Depth is measured as the tree is built, which for endless openers would be at the line's end.
        brackets += (token.kind == "OPEN") - (token.kind == "CLOSE")
        signs = signs + 1 if token.kind == "SIGN" or token.key == "NOT" else 0
        if max(brackets, signs) > MAX_NESTING + 1:
            raise Mistake(token.span, _TOO_DEEP)
        expected = parser.choices()  # type: ignore[no-untyped-call]
        is_keyword = token.key in RESERVED or (token.key in KEYWORDS and token.key in expected)
        try:
            parser.feed_token(_terminal(token.key if is_keyword else token.kind, token))
        except lark.UnexpectedToken as error:
            raise explain(tokens, position, error.expected) from None
    try:
        statement: syntax.Statement = parser.feed_token(lark.Token(_END, ""))
    except lark.UnexpectedToken as error:
        raise explain(tokens, len(tokens), error.expected) from None
    return statement


def _intended(tokens: Sequence[Token]) -> syntax.Param | syntax.Var | syntax.Let | syntax.State | None:
    if tokens[0].key == "STATE":  # Even with no name it parts the rules above from those below.
        nameless = tokens[0]._replace(text="")
        return syntax.State(next((token for token in tokens[1:] if token.kind == "WORD"), nameless))
    words = tokens[1:] if tokens[0].key == "TEAM" and len(tokens) > 2 and tokens[1].key == "VAR" else tokens
    if len(words) < 2 or words[1].kind != "WORD":
        return None
    name = words[1]
    nothing = syntax.Number(name.span, 0.0)
    declarations: dict[str, syntax.Param | syntax.Var | syntax.Let] = {
        "PARAM": syntax.Param(name, nothing, None),
        "VAR": syntax.Var(name, nothing, shared=False),
        "LET": syntax.Let(name, nothing),
        "TEAM": syntax.Var(name, nothing, shared=True),
    }
    return declarations.get(words[0].key)


def _terminal(kind: str, token: Token) -> lark.Token:
    terminal = lark.Token(kind, token.text)
    terminal.value = token
    return terminal


def _number(token: Token) -> float:
    text = token.text
    try:
        if not text.isascii() or "_" in text:
            raise ValueError(text)
        value = float.fromhex(text) if token.key.startswith("0X") else float(text)
    except ValueError:
        message = f"{quote(text)} is not a number"
        if measure := _WITH_UNIT.fullmatch(text):
            raise miswritten(token.span, f"{message}; write it without a unit", measure[1]) from None
        raise Mistake(token.span, message) from None
    except OverflowError:
        value = math.inf
    if math.isinf(value):
        raise Mistake(token.span, f"{quote(text)} is too large a number")
    return value


def _deeper(span: Span, inner: Sequence[syntax.Expression]) -> int:
    depth = 1 + max((expression.depth for expression in inner), default=0)
    if depth > MAX_NESTING:
        raise Mistake(span, _TOO_DEEP)
    return depth


def _nodes(parts: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(part for part in parts if not isinstance(part, Token))


def _unwrapped(method: Any, name: str, children: list[Any], meta: Any) -> Any:
    return method(*(child.value if isinstance(child, lark.Token) else child for child in children))


@lark.v_args(wrapper=_unwrapped)
class _Builder(lark.Transformer[Any, syntax.Statement]):
    """One method for each rule of the grammar."""

    def param(self, _: Token, name: Token, *rest: Any) -> syntax.Param:
        value, *bounds = _nodes(rest)
        return syntax.Param(name, value, (bounds[0], bounds[1]) if bounds else None)

    def var(self, *parts: Any) -> syntax.Var:
        return syntax.Var(parts[-3], parts[-1], shared=parts[0].key == "TEAM")

    def let(self, _: Token, name: Token, equals: Token, value: syntax.Expression) -> syntax.Let:
        return syntax.Let(name, value)

    def state(self, _: Token, name: Token) -> syntax.State:
        return syntax.State(name)

    def rule(self, *parts: Any) -> syntax.Rule:
        *condition, actions = _nodes(parts)
        return syntax.Rule(
            parts[0].key if len(parts) > 1 else "", condition[0] if condition else None, actions
        )

    def actions(self, *parts: Any) -> tuple[syntax.Action, ...]:
        return _nodes(parts)

    def assign(self, _: Token, name: Token, equals: Token, value: syntax.Expression) -> syntax.Assign:
        return syntax.Assign(name, value)

    def plot(self, _: Token, name: Token, equals: Token, value: syntax.Expression) -> syntax.Plot:
        return syntax.Plot(name, value)

    def goto(self, _: Token, name: Token) -> syntax.Goto:
        return syntax.Goto(name)

    def mark(self, *parts: Any) -> syntax.Mark:
        return syntax.Mark(*_nodes(parts))

    def order(self, word: Token, *rest: Any) -> syntax.Order:
        pairs = pairwise((None, *rest))
        after_comma = tuple(
            isinstance(before, Token) for before, part in pairs if not isinstance(part, Token)
        )
        return syntax.Order(word, _nodes(rest), after_comma)

    def literal(self, *parts: Token) -> syntax.Number:
        value = _number(parts[-1])
        return syntax.Number(parts[0].span.to(parts[-1].span), -value if parts[0].text == "-" else value)

    def either(self, *parts: Any) -> syntax.Chain:
        operands = parts[::2]
        depth = max(operand.depth for operand in operands)
        return syntax.Chain(parts[0].span.to(parts[-1].span), operands, parts[1::2], depth)

    both = comparison = sum = product = either

    def prefixed(self, operator: Token, operand: syntax.Expression) -> syntax.Prefixed:
        return syntax.Prefixed(
            operator.span.to(operand.span), operator, operand, _deeper(operator.span, [operand])
        )

    def group(self, opening: Token, inner: syntax.Expression, closing: Token) -> syntax.Group:
        return syntax.Group(opening.span.to(closing.span), inner, _deeper(opening.span, [inner]))

    def term(self, word: Token, *rest: Any) -> syntax.Term:
        return (
            syntax.Term(word.span.to(rest[-1].span), word, _nodes(rest))
            if rest
            else syntax.Term(word.span, word, None)
        )

    def phrase(self, *terms: syntax.Term) -> syntax.Phrase:
        span = terms[0].span.to(terms[-1].span)
        inner = [argument for term in terms for argument in term.arguments or ()]
        return syntax.Phrase(span, terms, _deeper(terms[0].word.span, inner) if inner else 0)


@cache
def _grammar() -> lark.Lark:
    grammar = files("simcore.lang").joinpath("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer="basic", transformer=_Builder())
