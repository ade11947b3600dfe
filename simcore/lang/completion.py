"""Help at one place in a text: the words that could be typed there, and what the word there means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from simcore import registry
from simcore.game import Game
from simcore.lang import glossary
from simcore.lang.diagnostics import Span
from simcore.lang.glossary import Entry, Sort
from simcore.lang.operators import FUNCTIONS
from simcore.lang.outline import LONGEST_READ, outline
from simcore.lang.positions import Expected, Position
from simcore.lang.tokens import HEADER, KEYWORDS, RESERVED, Token, tokenize
from simcore.scenario import bundled_scenarios

_BETWEEN_PARTS = re.compile("[ _]")


class Suggestion(NamedTuple):
    word: str
    entry: Entry

    def written(self, following: str = "") -> tuple[str, str]:
        """The text to put before the cursor and after it. `following` is the rest of the line."""
        first, space, second = self.word.partition(" ")
        brackets = self.entry.brackets or (False,)
        if following.lstrip().startswith(("(", ":")):
            return self.word.removesuffix(":"), ""
        if space and brackets[0] and len(brackets) > 1:
            return f"{first}(", f") {second}"
        if self.entry.sort is Sort.FUNCTION and not FUNCTIONS[self.word].most:
            return f"{self.word}()", ""
        if self.entry.sort in (Sort.KEYWORD, Sort.HEADER) and not following.startswith(" "):
            return f"{self.word} ", ""
        return self.word + "(" * brackets[-1], ""


class Completions(NamedTuple):
    span: Span
    """The word at the cursor, which a suggestion replaces. It may be empty."""
    suggestions: Sequence[Suggestion] = ()
    """The best first."""
    is_wanted: bool = False
    """Whether to show them unasked. Never where the word is whole already."""


def complete(
    text: str, line: int, column: int, game: Game, scenario_words: Sequence[str] = ()
) -> Completions:
    """`line` counts from 1, and `column` is the number of characters before the cursor."""
    position = Position(game.vocabulary, outline(text), line, scenario_words)
    written = position.outline.lines[line - 1]
    if column > LONGEST_READ or "#" in written[:column]:
        return Completions(Span(column, column))
    tokens = list(tokenize(written[:LONGEST_READ]))
    words = (token for token in tokens if token.kind in ("WORD", "NUMBER"))
    word = next((token for token in words if token.span.start < column <= token.span.end), None)
    span = word.span if word else Span(column, column)
    if word and word.kind == "NUMBER":
        return Completions(span)
    expected = _expected(game, position, written, tokens, span.start)
    typed = written[span.start : column].upper()
    found = sorted(_matching(expected.entries, typed), key=lambda match: match[0])
    whole = written[span.start : span.end].upper()
    is_whole = any(whole == spelling.upper() for entry in expected.entries for spelling in entry.spellings)
    is_wanted = bool(found) and not is_whole and (bool(typed) or expected.is_due)
    return Completions(span, [suggestion for _, suggestion in found], is_wanted)


def explain(
    text: str, line: int, column: int, game: Game, scenario_words: Sequence[str] = ()
) -> tuple[Span, Entry] | None:
    """The word that the character at `column` belongs to, and what it means there."""
    position = Position(game.vocabulary, outline(text), line, scenario_words)
    written = position.outline.lines[line - 1][:LONGEST_READ]
    tokens = list(tokenize(written))
    word = next((token for token in tokens if token.span.start <= column < token.span.end), None)
    if word is None or word.kind != "WORD":
        return None
    for declared in position.outline.declared:
        if declared.line == line and declared.statement.name == word:
            return word.span, glossary.declared_entry(declared)
    entries = _expected(game, position, written, tokens, word.span.start).entries
    second = _second_word(tokens[tokens.index(word) + 1 :])
    for key in (f"{word.key} {second}", word.key, f"{word.key}:"):
        for entry in entries:
            if key in map(str.upper, entry.spellings):
                return word.span, entry
    if word.key in RESERVED and not _header(written):  # It means the same in a line that is wrong.
        return word.span, glossary.KEYWORD_ENTRIES[word.key]
    return None


def _header(written: str) -> re.Match[str] | None:
    header = HEADER.match(written)
    return header if header and header["key"].upper() not in KEYWORDS else None


def _expected(game: Game, position: Position, written: str, tokens: Sequence[Token], start: int) -> Expected:
    before = [token for token in tokens if token.span.end <= start]
    if not (header := _header(written)) or not before:
        return position.after(before)
    if header["key"].lower() == "game" and before[1:] and not before[2:]:
        return Expected(list(map(glossary.game_entry, registry.games().values())), is_due=True)
    if header["key"].lower() == "scenario" and before[1:] and not before[2:]:
        return Expected(list(map(glossary.scenario_entry, bundled_scenarios(game.name))), is_due=True)
    return Expected()


def _matching(entries: Iterable[Entry], typed: str) -> Iterator[tuple[int, Suggestion]]:
    """Each entry once, in the spelling that fits best, with its rank."""
    for entry in entries:
        usual = entry.spellings[0]
        starting = [word for word in entry.spellings if word.upper().startswith(typed)]
        if exact := [word for word in starting if word.upper() == typed]:
            yield 0, Suggestion(exact[0], entry)
        elif usual in starting:
            yield 1, Suggestion(usual, entry)
        elif any(part.startswith(typed) for part in _BETWEEN_PARTS.split(usual.upper())):
            yield 2, Suggestion(usual, entry)
        elif starting:
            yield 3, Suggestion(starting[0], entry)


def _second_word(following: Sequence[Token]) -> str:
    """The next word, past any brackets, as in `ENEMY(2) HP`."""
    depth = 0
    for token in following:
        depth += (token.kind == "OPEN") - (token.kind == "CLOSE")
        if depth <= 0 and token.kind != "CLOSE":
            return token.key
    return ""
