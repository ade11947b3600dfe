"""What is wrong with a program, for the editor and the terminal alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from simcore.errors import closest

# A guess compares a word with every known one, so a file full of mistakes gets only so many of either.
MOST_GUESSES = 100
MOST_COMPARISONS = 20_000
MOST_ERRORS_IN_A_LINE = 20
"""More come only from text that was never meant as a bot, and would swamp the editor."""
LONGEST_QUOTE = 60


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


class Span(NamedTuple):
    """Characters `start` to `end` of one line, counted from 0."""

    start: int
    end: int

    def to(self, last: "Span") -> "Span":
        return Span(self.start, last.end)


class Remedy(Enum):
    """What a fix does. Only `REWRITE` stays within the line of its diagnostic."""

    REWRITE = auto()
    REMOVE_LINE = auto()
    MOVE_LINE = auto()
    ADD_HEADER = auto()
    ADD_DECLARATION = auto()
    ADD_FIRST_RULE = auto()
    ADD_AT_END = auto()


class Fix(NamedTuple):
    """A change that removes a diagnostic. `fixes.fixed` makes it."""

    title: str
    remedy: Remedy
    text: str = ""
    span: Span = Span(0, 0)
    """What `REWRITE` replaces."""
    above: int = 0
    """The line above which `MOVE_LINE` puts it."""


def rewrite(span: Span, text: str, title: str = "") -> Fix:
    return Fix(title or f"Write {quote(text.strip())}", Remedy.REWRITE, text, span)


def addition(remedy: Remedy, line: str) -> Fix:
    return Fix(f"Add {quote(line)}", remedy, line)


LINE_REMOVAL = Fix("Remove the line", Remedy.REMOVE_LINE)


@dataclass(frozen=True)
class Diagnostic:
    line: int
    span: Span
    severity: Severity
    message: str
    fixes: tuple[Fix, ...] = ()
    """More than one only where the author has to choose."""

    @property
    def column(self) -> int:
        return self.span.start + 1

    def format(self, file: str) -> str:
        return f"{file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class Mistake(Exception):
    """Abandons one part of a line, so that one mistake gives one message."""

    def __init__(self, span: Span, message: str, *fixes: Fix) -> None:
        super().__init__(message)
        self.span = span
        self.message = message
        self.fixes = fixes


def miswritten(span: Span, message: str, meant: str) -> Mistake:
    """One that is put right by writing `meant` in its place."""
    return Mistake(span, message, rewrite(span, meant))


class Report:
    """Collects the diagnostics of one file."""

    def __init__(self) -> None:
        self._found: list[Diagnostic] = []
        self._guesses_left = MOST_GUESSES
        self._comparisons_left = MOST_COMPARISONS
        self.error_lines: Counter[int] = Counter()
        self.suggested: set[str] = set()
        """The words, in capitals, that a message has offered in place of a mistake."""
        self.texts: Sequence[str] = ()
        """The lines that are being checked."""

    @cached_property
    def words(self) -> frozenset[str]:
        """Those outside the comments, in capitals."""
        return frozenset(re.findall(r"\w+", " ".join(text.partition("#")[0] for text in self.texts).upper()))

    @property
    def has_errors(self) -> bool:
        return bool(self.error_lines)

    @property
    def complaints(self) -> int:
        return len(self._found)

    def error(self, line: int, span: Span, message: str, *fixes: Fix) -> None:
        if not self.is_full(line):
            self.error_lines[line] += 1
            self._found.append(Diagnostic(line, span, Severity.ERROR, message, fixes))

    def mistake(self, line: int, mistake: Mistake) -> None:
        self.error(line, mistake.span, mistake.message, *mistake.fixes)

    def is_full(self, line: int) -> bool:
        return self.error_lines.get(line, 0) >= MOST_ERRORS_IN_A_LINE

    def warning(self, line: int, span: Span, message: str, *fixes: Fix) -> None:
        self._found.append(Diagnostic(line, span, Severity.WARNING, message, fixes))

    def hint(self, line: int, span: Span, message: str) -> None:
        self._found.append(Diagnostic(line, span, Severity.HINT, message))

    def nearest(self, word: str, known: Iterable[str]) -> str | None:
        if self._guesses_left <= 0 or self._comparisons_left <= 0 or len(word) > LONGEST_QUOTE:
            return None
        candidates = list(known)
        self._guesses_left -= 1
        self._comparisons_left -= len(candidates)
        if meant := closest(word, candidates):
            self.suggested.add(meant.upper())
        return meant

    def guess(self, span: Span, message: str, word: str, known: Iterable[str]) -> Mistake | None:
        """The message about an unknown word, with "did you mean"; None where nothing is near."""
        meant = self.nearest(word, known)
        return miswritten(span, f"{message}; did you mean {quote(meant)}?", meant) if meant else None

    def in_order(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found, key=lambda found: (found.line, found.span.start)))


def quote(text: str) -> str:
    """The author's own words, short enough for a message."""
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
