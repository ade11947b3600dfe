"""One line of text as tokens, for the parser and for the editor's colours."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simcore.lang.diagnostics import Span
from simcore.lang.operators import OPERATORS

HEADERS = ("name", "game", "author", "about", "scenario")
RESERVED = frozenset({"IF", "THEN", "WHEN", "DO", "AND", "OR", "NOT"})
DECLARATIONS = ("PARAM", "VAR", "TEAM", "LET", "STATE")
KEYWORDS = RESERVED | {*DECLARATIONS, "IN", "SET", "GOTO", "PLOT", "MARK"}
"""Those not reserved are keywords only where the grammar expects them, so `VAR state = 0` is fine."""

HEADER = re.compile(r"\s*(?P<key>\w+)\s*:\s*(?P<value>[^#]*)")

_PUNCTUATION = {"(": "OPEN", ")": "CLOSE", ",": "COMMA", ";": "SEMICOLON", "..": "DOTS"}
_TERMINALS = {symbol: operator.terminal for symbol, operator in OPERATORS.items()} | _PUNCTUATION
# A number takes any letters stuck to it, so that `0.5m` is one mistake and not two tokens.
_TOKEN = re.compile(
    r"""(?P<COMMENT>\#.*)
      | (?P<WORD>[^\W\d]\w*)
      | (?P<NUMBER>0x(?:p[+-](?=[0-9])|\w|\.(?!\.))* | \.?[0-9](?:e[+-](?=[0-9])|\w|\.(?!\.))*)
      | (?P<SYMBOL><>|=<|=>|&&|\|\||//|\*\*|[=!]==|[<>=!]=|\.\.\.?|\S)""",
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    kind: str
    """A terminal of the grammar, COMMENT, or STRAY for a symbol that the language lacks."""
    text: str
    span: Span

    @property
    def key(self) -> str:
        return self.text.upper()


def tokenize(line: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(line):
        kind = _TERMINALS.get(found[0], "STRAY") if found.lastgroup == "SYMBOL" else str(found.lastgroup)
        yield Token(kind, found[0], Span(*found.span()))
