"""Why a line does not parse, in the author's words and not the parser's."""

import unicodedata
from collections.abc import Collection, Sequence

from simcore.errors import closest
from simcore.lang.diagnostics import Fix, Mistake, Span, miswritten, quote, rewrite
from simcore.lang.tokens import RESERVED, Token
from simcore.lang.unknown_words import NOT_NUMBERS, foreign_keyword, missing_colon

_WRITTEN_AS = {
    "&&": "AND", "&": "AND", "||": "OR", "|": "OR", "!": "NOT", "<>": "!=", "≠": "!=", "=<": "<=", "≤": "<=",
    "=>": ">=", "≥": ">=", "−": "-", "–": "-", "×": "*", "÷": "/", "[": "(", "]": ")",
    "===": "==", "!==": "!=", "...": "..", "…": "..", "—": "-", "{": "(", "}": ")",
}  # fmt: skip
_QUOTES = "\"'“”‘’"  # noqa: RUF001
_ADVICE = {
    "//": "a comment starts with #, not //",
    ".": "a point belongs only in a number; put a space between words",
    ":": "remove this colon; only a header such as name: has one",
    **dict.fromkeys(("^", "**"), "there is no operator for powers; write x * x, or SQRT(x)"),
    **dict.fromkeys(_QUOTES, "write words without quotation marks"),
}
_INSTEAD = {"//": ("#", "Write #"), ".": (" ", "Write a space"), ":": ("", "Remove the colon")}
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
_MISSPELT_THEN = ("THAN", "THEM", "THN", "TEHN", "THNE", "HTEN")
_OPERATORS = {"COMPARE", "EQUALS", "SIGN", "TIMES"}


def explain(tokens: Sequence[Token], position: int, expected: Collection[str]) -> Mistake:
    """The mistake in a line whose parse stopped at `position`, which may be its end."""
    read = tokens[:position]
    found = tokens[position] if position < len(tokens) else None
    return (
        (_stray_symbol(read, found, tokens[position + 1 :]) if found else None)
        or _decimal_comma(tokens, position)
        or _wrong_start(tokens, position)
        or _assignment(tokens, position)
        or _missing_value(read, found, expected)
        or _unbalanced(read, found)
        or _missing_closer(read, found, is_closed_later=_awaited(tokens) is None)
        or _wrong_form(read, found)
        or _unexpected(read, found)
    )


def decimal_comma(span: Span, whole: str, fraction: str) -> Mistake:
    message = f"write decimals with a point: {quote(f'{whole}.{fraction}')}"
    fixes = [rewrite(span, f"{whole}.{fraction}")]
    if len(fraction) == 3 and whole.strip("-0"):
        message += f"; for thousands, write {quote(whole + fraction)}"
        fixes.append(rewrite(span, whole + fraction))
    return Mistake(span, message, *fixes)


def _shown(token: Token) -> str:
    """Bare punctuation would read as a part of the message."""
    return f'"{token.text}"' if token.text in (",", ";", "..") else quote(token.text)


def _place(read: Sequence[Token], found: Token | None) -> Span:
    return found.span if found else Span(read[-1].span.end, read[-1].span.end + 1)


def _stray_symbol(read: Sequence[Token], found: Token, rest: Sequence[Token]) -> Mistake | None:
    if found.kind != "STRAY":
        return None
    if found.text == ":" and (closer := _awaited(read)):
        return miswritten(found.span, f"write {closer} in place of the colon", closer)
    if found.text in _ADVICE:
        return Mistake(found.span, _ADVICE[found.text], *_without_symbol(found, rest))
    if found.text in _WRITTEN_AS:
        meant = _WRITTEN_AS[found.text]
        return miswritten(found.span, f"write {meant} in place of {found.text}", meant)
    if not found.text.isprintable():
        name = unicodedata.name(found.text, "a control code").lower()
        message = f"remove the invisible character here: {name}, U+{ord(found.text):04X}"
        return Mistake(found.span, message, rewrite(found.span, "", "Remove it"))
    return Mistake(found.span, f"{found.text} means nothing in a bot; a comment starts with #")


def _without_symbol(found: Token, rest: Sequence[Token]) -> list[Fix]:
    if found.text in _INSTEAD:
        return [rewrite(found.span, *_INSTEAD[found.text])]
    if found.text in _QUOTES and len(rest) > 1 and rest[1].text in _QUOTES:
        return [rewrite(found.span.to(rest[1].span), rest[0].text)]
    return []


def _decimal_comma(tokens: Sequence[Token], position: int) -> Mistake | None:
    if not 0 < position < len(tokens) - 1:
        return None
    whole, comma, fraction = tokens[position - 1 : position + 2]
    touching = whole.span.end + 1 == fraction.span.start
    if comma.kind == "COMMA" and touching and whole.text.isdigit() and fraction.text.isdigit():
        return decimal_comma(whole.span.to(fraction.span), whole.text, fraction.text)
    return None


def _wrong_start(tokens: Sequence[Token], position: int) -> Mistake | None:
    first = tokens[0]
    if position == 0:
        if first.key in RESERVED:
            return Mistake(first.span, f"a line cannot start with {first.text}; a rule stays on one line")
        return Mistake(first.span, f"a line starts with a command or a keyword, not {_shown(first)}")
    if first.key in _CLOSERS or first.key in _FORMS or first.key == "DO":
        return None
    stop = tokens[position].key if position < len(tokens) else ""
    equals = tokens[1] if position == 1 and stop == "=" else None
    if mistake := foreign_keyword(first) or missing_colon(first, equals):
        return mistake
    if stop in ("THEN", "DO"):
        opener = "IF" if stop == "THEN" else "WHEN"
        is_misspelt = closest(quote(first.text), _CLOSERS) or first.key == "FI"
        fix = rewrite(first.span, opener) if is_misspelt else _put_before(first, opener)
        return Mistake(first.span, f"a line with {stop} starts with {opener}, not {quote(first.text)}", fix)
    if position == 1 and stop and tokens[1].kind == "COMPARE":
        return Mistake(first.span, "a condition needs IF before it, and THEN and a command after it")
    if stop == "=":
        return None
    if meant := closest(quote(first.text), _FORMS):
        return miswritten(first.span, f"unknown keyword {quote(first.text)}; did you mean {meant}?", meant)
    return None


def _put_before(token: Token, word: str) -> Fix:
    return rewrite(token.span, f"{word} {token.text}", f"Add {word}")


def _assignment(tokens: Sequence[Token], position: int) -> Mistake | None:
    """For `n = 1` without SET, and for `n += 1` with or without it."""
    start = _action_start(tokens[:position])
    has_set = tokens[start].key == "SET"
    name, *rest = tokens[start + has_set : start + has_set + 3] or [tokens[start]]
    if name.kind != "WORD" or name.key in RESERVED or name.key in _FORMS or not rest:
        return None
    text = quote(name.text)
    if rest[0].kind in ("SIGN", "TIMES") and rest[-1].text in ("=", "+", "-") and len(rest) == 2:
        if rest[1].text == "=" or position == len(tokens) == start + has_set + 3:
            fixes = _spelt_out(tokens[start], name, rest, tokens[start + has_set + 3 :])
            return Mistake(name.span.to(rest[1].span), f"write SET {text} = {text} {rest[0].text} …", *fixes)
    elif rest[0].text == "=" and not has_set:
        return Mistake(name.span, f"to change a variable, write SET {text} = …", _put_before(name, "SET"))
    return None


def _spelt_out(first: Token, name: Token, operator: Sequence[Token], after: Sequence[Token]) -> list[Fix]:
    """None where the operand would need brackets, as in `n *= a + b`."""
    span, sign = first.span.to(operator[1].span), operator[0].text
    start = f"SET {name.text} = {name.text} {sign}"
    if operator[1].text == sign:
        return [rewrite(span, f"{start} 1")]
    is_single = len(after) == 1 or (len(after) > 1 and after[1].kind == "SEMICOLON")
    return [rewrite(span, start, f"Write {quote(start)} …")] if operator[1].text == "=" and is_single else []


def _action_start(read: Sequence[Token]) -> int:
    return max((n + 1 for n, token in enumerate(read[:-1]) if token.key in ("THEN", "DO", ";")), default=0)


def _missing_value(read: Sequence[Token], found: Token | None, expected: Collection[str]) -> Mistake | None:
    last, place = read[-1], _place(read, found)
    if "GOTO" in expected and found and found.key in _CLOSERS:
        return Mistake(place, "a line holds one rule; join two conditions with AND")
    if "GOTO" in expected and "$END" not in expected:
        instead = f", not {_shown(found)}" if found else ""
        return Mistake(place, f"{last.text} needs a command after it{instead}")
    wants_value = last.kind in _OPERATORS or last.kind in ("COMMA", "OPEN") or last.key in RESERVED
    if not wants_value or "OPEN" not in expected:
        return None
    if found and found.text == "=" and last.text in ("<", ">", "="):
        return miswritten(last.span.to(place), f"write {last.text}= without a space", f"{last.text}=")
    if found and found.key == "NOT":
        return Mistake(place, f"after {_shown(last)}, put NOT and its condition in brackets")
    if found and found.kind in ("COMPARE", "EQUALS") and last.key in ("AND", "OR"):
        return Mistake(
            place, f"a value is missing before {found.text}; each side of {last.text} needs its own"
        )
    if last.text == "%" and read[-2].kind == "NUMBER":
        message = "% gives the remainder of a division; write a percentage without it"
        return Mistake(last.span, message, rewrite(last.span, "", "Remove %"))
    return Mistake(place, f"a value is missing after {_shown(last)}")


def _unbalanced(read: Sequence[Token], found: Token | None) -> Mistake | None:
    unclosed: list[Token] = []
    for token in read:
        if token.kind == "OPEN":
            unclosed.append(token)
        elif token.kind == "CLOSE":
            unclosed.pop()
    if found and found.kind == "CLOSE" and not unclosed:
        return Mistake(found.span, "this ) has no ( before it", rewrite(found.span, "", "Remove it"))
    if unclosed and (found is None or found.key in ("THEN", "DO", ";")):
        end = Span(read[-1].span.end, read[-1].span.end)
        return Mistake(
            unclosed[-1].span, "this ( is never closed", rewrite(end, ")" * len(unclosed), "Close it")
        )
    return None


def _awaited(read: Sequence[Token]) -> str | None:
    """THEN or DO, while a condition is being read."""
    closer = _CLOSERS.get(read[0].key) if read else None
    return None if any(token.key == closer for token in read) else closer


def _missing_closer(read: Sequence[Token], found: Token | None, *, is_closed_later: bool) -> Mistake | None:
    opener, closer = read[0].key, _awaited(read)
    if closer is None:
        return None
    for word in (*read[-3:], *([found] if found else [])):
        if closer == "THEN" and word.key in _MISSPELT_THEN:
            return miswritten(word.span, f"unknown keyword {word.text}; did you mean THEN?", closer)
    if found is None:
        return Mistake(_place(read, found), f"{opener} needs {closer} and a command after its condition")
    if found.key in _CLOSERS.values():
        return miswritten(found.span, f"{opener} goes with {closer}, not {found.text}", closer)
    if found.kind == "NUMBER":
        return Mistake(found.span, f"an operator such as < or == is missing before {quote(found.text)}")
    if found.key == "NOT":
        return Mistake(found.span, "NOT goes in front of a whole condition; for unequal values, write !=")
    fixes = [_put_before(found, closer)] if found.kind == "WORD" and not is_closed_later else []
    return Mistake(found.span, f"expected {closer}, AND or OR before {_shown(found)}", *fixes)


def _wrong_form(read: Sequence[Token], found: Token | None) -> Mistake | None:
    keyword = read[_action_start(read)].key
    if keyword not in _FORMS:
        return None
    if found and found.key in NOT_NUMBERS:
        return Mistake(found.span, f"{found.text} is not a number that a bot can use")
    if found and keyword in ("VAR", "TEAM", "PARAM") and _starts_formula(read, found):
        return Mistake(found.span, "only a plain number can stand here; a LET can hold a formula")
    problem = f"unexpected {_shown(found)}" if found else "the line stops short"
    if found and found.key in RESERVED and read[-1].key in _FORMS:
        problem = f"{found.text} is a keyword and cannot be a name"
    return Mistake(_place(read, found), f"{problem}; write {_FORMS[keyword]}")


def _starts_formula(read: Sequence[Token], found: Token) -> bool:
    if read[-1].kind == "EQUALS":
        return found.kind in ("WORD", "OPEN")
    return found.kind in ("SIGN", "TIMES") and read[-1].kind == "NUMBER" and read[-2].kind == "EQUALS"


def _unexpected(read: Sequence[Token], found: Token | None) -> Mistake:
    if found is None:
        return Mistake(_place(read, found), "the line stops short")
    advice = "; separate actions with ;" if found.key == "AND" or found.kind == "COMMA" else ""
    return Mistake(found.span, f"unexpected {_shown(found)} after {_shown(read[-1])}{advice}")
