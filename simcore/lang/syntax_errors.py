"""Why a line does not parse, in the author's words and not the parser's."""

import unicodedata
from collections.abc import Collection, Sequence

from simcore.errors import closest
from simcore.lang.diagnostics import Mistake, Span, quote
from simcore.lang.tokens import HEADERS, RESERVED, Token

_WRITTEN_AS = {
    "&&": "AND", "&": "AND", "||": "OR", "|": "OR", "!": "NOT", "<>": "!=", "≠": "!=", "=<": "<=", "≤": "<=",
    "=>": ">=", "≥": ">=", "−": "-", "–": "-", "×": "*", "÷": "/", "[": "(", "]": ")", "//": "# for a comment",
}  # fmt: skip
_FORMS = {
    "PARAM": "PARAM name = number, or PARAM name = number IN low..high",
    "VAR": "VAR name = number",
    "TEAM": "TEAM VAR name = number",
    "LET": "LET name = expression",
    "STATE": "STATE name",
    "SET": "SET name = expression",
    "PLOT": "PLOT name = expression",
    "GOTO": "GOTO state",
    "MARK": "MARK x, y",
}
_CLOSERS = {"IF": "THEN", "WHEN": "DO"}
_OPERATORS = {"COMPARE", "EQUALS", "SIGN", "TIMES"}


def explain(tokens: Sequence[Token], position: int, expected: Collection[str]) -> Mistake:
    """The mistake in a line whose parse stopped at `position`, which may be its end."""
    read = tokens[:position]
    found = tokens[position] if position < len(tokens) else None
    return (
        (_stray_symbol(found) if found else None)
        or _decimal_comma(tokens, position)
        or _wrong_start(tokens, position)
        or _missing_value(read, found, expected)
        or _unbalanced(read, found)
        or _missing_closer(read, found)
        or _wrong_form(read, found)
        or _unexpected(read, found)
    )


def decimal_comma_message(whole: str, fraction: str) -> str:
    return f"write decimals with a point: {quote(f'{whole}.{fraction}')}"


def _place(read: Sequence[Token], found: Token | None) -> Span:
    return found.span if found else Span(read[-1].span.end, read[-1].span.end + 1)


def _stray_symbol(found: Token) -> Mistake | None:
    if found.kind != "STRAY":
        return None
    if found.text in _WRITTEN_AS:
        return Mistake(found.span, f"write {_WRITTEN_AS[found.text]} in place of {found.text}")
    if not found.text.isprintable():
        name = unicodedata.name(found.text, "a control code").lower()
        return Mistake(found.span, f"remove the invisible character here: {name}, U+{ord(found.text):04X}")
    return Mistake(found.span, f"{found.text} means nothing in a bot; a comment starts with #")


def _decimal_comma(tokens: Sequence[Token], position: int) -> Mistake | None:
    if not 0 < position < len(tokens) - 1:
        return None
    whole, comma, fraction = tokens[position - 1 : position + 2]
    touching = whole.span.end + 1 == fraction.span.start
    if comma.kind == "COMMA" and touching and whole.text.isdigit() and fraction.text.isdigit():
        return Mistake(whole.span.to(fraction.span), decimal_comma_message(whole.text, fraction.text))
    return None


def _wrong_start(tokens: Sequence[Token], position: int) -> Mistake | None:
    first = tokens[0]
    if position == 0:
        if first.key in RESERVED:
            return Mistake(first.span, f"a line cannot start with {first.text}; a rule stays on one line")
        return Mistake(first.span, f"a line starts with a command or a keyword, not {quote(first.text)}")
    if first.key in _CLOSERS or first.key in _FORMS or first.key == "DO":
        return None
    if first.key in ("ELSE", "ELIF", "ELSEIF"):
        return Mistake(
            first.span, f"there is no {first.text}: a line is read only if no IF above it was true"
        )
    if first.text.lower() in HEADERS:
        return Mistake(first.span, f"a header needs a colon: {first.text}: …")
    stop = tokens[position].key if position < len(tokens) else ""
    if stop in ("THEN", "DO"):
        opener = "IF" if stop == "THEN" else "WHEN"
        return Mistake(first.span, f"a line with {stop} starts with {opener}, not {quote(first.text)}")
    if position == 1 and stop == "=":
        return Mistake(first.span, f"to change a variable, write SET {quote(first.text)} = …")
    if meant := closest(quote(first.text), _FORMS):
        return Mistake(first.span, f"unknown keyword {quote(first.text)}; did you mean {meant}?")
    return None


def _missing_value(read: Sequence[Token], found: Token | None, expected: Collection[str]) -> Mistake | None:
    last = read[-1]
    if "GOTO" in expected and "$END" not in expected:
        return Mistake(_place(read, found), f"{last.text} needs a command after it")
    wants_value = last.kind in _OPERATORS or last.kind in ("COMMA", "OPEN") or last.key in RESERVED
    if wants_value and "OPEN" in expected:
        return Mistake(_place(read, found), f"a value is missing after {last.text}")
    return None


def _unbalanced(read: Sequence[Token], found: Token | None) -> Mistake | None:
    unclosed: list[Token] = []
    for token in read:
        if token.kind == "OPEN":
            unclosed.append(token)
        elif token.kind == "CLOSE":
            unclosed.pop()
    if found and found.kind == "CLOSE" and not unclosed:
        return Mistake(found.span, "this ) has no ( before it")
    if unclosed and (found is None or found.key in ("THEN", "DO", ";")):
        return Mistake(unclosed[-1].span, "this ( is never closed")
    return None


def _missing_closer(read: Sequence[Token], found: Token | None) -> Mistake | None:
    opener = read[0].key
    closer = _CLOSERS.get(opener)
    if closer is None or any(token.key == closer for token in read):
        return None
    if found is None:
        return Mistake(_place(read, found), f"{opener} needs {closer} and a command after its condition")
    if found.key in _CLOSERS.values():
        return Mistake(found.span, f"{opener} goes with {closer}, not {found.text}")
    if found.kind == "NUMBER":
        return Mistake(found.span, f"an operator such as < or == is missing before {quote(found.text)}")
    return Mistake(found.span, f"expected {closer}, AND or OR before {quote(found.text)}")


def _wrong_form(read: Sequence[Token], found: Token | None) -> Mistake | None:
    starts = [n + 1 for n, token in enumerate(read[:-1]) if token.key in ("THEN", "DO", ";")]
    keyword = read[starts[-1] if starts else 0].key
    if keyword not in _FORMS:
        return None
    problem = f"unexpected {quote(found.text)}" if found else "the line stops short"
    if found and found.key in RESERVED and read[-1].key in _FORMS:
        problem = f"{found.text} is a keyword and cannot be a name"
    return Mistake(_place(read, found), f"{problem}; write {_FORMS[keyword]}")


def _unexpected(read: Sequence[Token], found: Token | None) -> Mistake:
    if found is None:
        return Mistake(_place(read, found), "the line stops short")
    advice = "; separate actions with ;" if found.key == "AND" or found.kind == "COMMA" else ""
    return Mistake(found.span, f"unexpected {quote(found.text)} after {quote(read[-1].text)}{advice}")
