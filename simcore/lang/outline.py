"""What a text declares, read from its declarations alone, so that no other line has to be right."""

import re
from functools import lru_cache
from typing import NamedTuple

from simcore.lang import syntax
from simcore.lang.limits import MAX_LINES
from simcore.lang.parser import parse_line

_DECLARES = re.compile(r"\s*(?:PARAM|VAR|TEAM|LET|STATE)\b", re.IGNORECASE)
LONGEST_READ = 2000
"""Characters of one line. The outline is made while the user types."""


class Declared(NamedTuple):
    line: int
    text: str
    """The whole line."""
    statement: syntax.Param | syntax.Var | syntax.Let | syntax.State
    is_sound: bool
    """If not, the line does not parse, and only the name is known."""
    section: int
    """The line of the STATE that it stands in; 0 in the common section."""

    @property
    def key(self) -> str:
        return self.statement.name.key

    def source(self, node: syntax.Expression) -> str:
        return self.text[node.span.start : node.span.end]


class Outline(NamedTuple):
    lines: tuple[str, ...]
    declared: tuple[Declared, ...]

    def of(self, kind: type) -> list[Declared]:
        return [each for each in self.declared if isinstance(each.statement, kind)]

    def visible(self, line: int) -> dict[str, Declared]:
        """The names that an expression on that line may use."""
        section = max((each.line for each in self.of(syntax.State) if each.line < line), default=0)
        lets = [each for each in self.of(syntax.Let) if each.line < line and each.section in (0, section)]
        found: dict[str, Declared] = {}
        for each in (*self.of(syntax.Param), *self.of(syntax.Var), *lets):
            found.setdefault(each.key, each)
        return found


@lru_cache(maxsize=2)  # Completion and the sliders ask after the same keystroke.
def outline(text: str) -> Outline:
    lines, section = tuple(text.split("\n")), 0
    declared = []
    for number, line in enumerate(lines[:MAX_LINES], start=1):
        if not _DECLARES.match(line):
            continue
        parsed = parse_line(line[:LONGEST_READ])
        statement = parsed.intended if isinstance(parsed, syntax.Broken) else parsed
        if isinstance(statement, syntax.State):
            section = number
        if isinstance(statement, syntax.Param | syntax.Var | syntax.Let | syntax.State):
            declared.append(Declared(number, line, statement, statement is parsed, section))
    return Outline(lines, tuple(declared))
