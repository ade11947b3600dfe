"""What is wrong with a program, for the editor and the terminal alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from simcore.errors import did_you_mean

MOST_GUESSES = 100
"""A guess compares a word with every known one, so a file full of mistakes gets only this many."""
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


@dataclass(frozen=True)
class Diagnostic:
    line: int
    span: Span
    severity: Severity
    message: str

    @property
    def column(self) -> int:
        return self.span.start + 1

    def format(self, file: str) -> str:
        return f"{file}:{self.line}:{self.column}: {self.severity}: {self.message}"


class Mistake(Exception):
    """Abandons one part of a line, so that one mistake gives one message."""

    def __init__(self, span: Span, message: str) -> None:
        super().__init__(message)
        self.span = span
        self.message = message


class Report:
    """Collects the diagnostics of one file."""

    def __init__(self) -> None:
        self._found: list[Diagnostic] = []
        self._guesses = 0
        self.has_errors = False

    def error(self, line: int, span: Span, message: str) -> None:
        self.has_errors = True
        self._found.append(Diagnostic(line, span, Severity.ERROR, message))

    def warning(self, line: int, span: Span, message: str) -> None:
        self._found.append(Diagnostic(line, span, Severity.WARNING, message))

    def hint(self, line: int, span: Span, message: str) -> None:
        self._found.append(Diagnostic(line, span, Severity.HINT, message))

    def guess(self, word: str, known: Iterable[str]) -> str:
        self._guesses += 1
        return (
            did_you_mean(word, known) if self._guesses <= MOST_GUESSES and len(word) <= LONGEST_QUOTE else ""
        )

    def in_order(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found, key=lambda found: (found.line, found.span.start)))


def quote(text: str) -> str:
    """The author's own words, short enough for a message."""
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
