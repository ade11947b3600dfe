"""Carrying out the fix that a diagnostic offers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from simcore.lang.diagnostics import Fix, Remedy
from simcore.lang.tokens import HEADER

_DECLARATION = re.compile(r"\s*(?:PARAM|VAR|TEAM)\b", re.IGNORECASE)
_RUNS_TOGETHER = re.compile(r"\w\w|\w#")


def fixed(text: str, line: int, fix: Fix) -> str:
    """`text` is the one that was checked, and `line` that of the diagnostic."""
    lines, place = text.split("\n"), line - 1
    match fix.remedy:
        case Remedy.REWRITE:
            old = lines[place]
            lines[place] = joined(old[: fix.span.start], fix.text, old[fix.span.end :])
        case Remedy.REMOVE_LINE:
            del lines[place]
        case Remedy.MOVE_LINE:
            start, to = _with_comments(lines, place), _with_comments(lines, fix.above - 1)
            lines[to:line] = lines[start:line] + lines[to:start]
        case Remedy.ADD_HEADER:
            lines.insert(0, fix.text)
        case Remedy.ADD_DECLARATION:
            lines.insert(end_of_preamble(lines), fix.text)
        case Remedy.ADD_FIRST_RULE:
            lines.insert(_with_comments(lines, _first_rule(lines)), fix.text)
        case Remedy.ADD_AT_END:
            return text.rstrip("\n") + f"\n\n{fix.text}\n"
    return "\n".join(lines)


def joined(before: str, new: str, after: str) -> str:
    """`a&&b` must not become `aANDb`."""
    if not new:
        return before + after
    pairs = pairwise((before, new, after))
    return before + "".join(" " * bool(_RUNS_TOGETHER.match(a[-1:] + b[:1])) + b for a, b in pairs)


def _is_code(line: str) -> bool:
    return bool(line.partition("#")[0].strip())


def _first_rule(lines: Sequence[str]) -> int:
    """The place of the first line that is neither a header nor a PARAM or VAR."""
    rules = (
        place
        for place, line in enumerate(lines)
        if _is_code(line) and not HEADER.match(line) and not _DECLARATION.match(line)
    )
    return next(rules, len(lines))


def end_of_preamble(lines: Sequence[str]) -> int:
    """The place for another declaration."""
    first = _first_rule(lines)
    declared = [place + 1 for place in range(first) if _DECLARATION.match(lines[place])]
    return declared[-1] if declared else _with_comments(lines, first)


def _with_comments(lines: Sequence[str], place: int) -> int:
    """Comments directly above a line belong to it."""
    while place and lines[place - 1].lstrip().startswith("#"):
        place -= 1
    return place
