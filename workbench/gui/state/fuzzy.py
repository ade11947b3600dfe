"""Finding a command from a few of its letters."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

WORD_START, RUN, GAP = 8, 6, 3
"""What a letter earns by beginning a word or following the one before, and what a jump costs."""
WHOLE_WORD, TITLE_START, IN_MENU = 4, 4, 5


class Fit(NamedTuple):
    score: float
    letters: tuple[int, ...]
    """Where in the title they are."""


def fit(query: str, title: str, menu: str) -> Fit | None:
    """Each word of the query must be in the title or the menu's name, in any order."""
    score = 0.0
    letters: list[int] = []
    for word in query.lower().split():
        in_title, in_menu = _word_fit(word, title), _word_fit(word, menu)
        if in_menu and (not in_title or in_menu.score - IN_MENU * len(word) > in_title.score):
            score += in_menu.score - IN_MENU * len(word)
        elif in_title:
            score += in_title.score
            letters += in_title.letters
        else:
            return None
    return Fit(score, tuple(letters))


def _word_fit(word: str, text: str) -> Fit | None:
    """The best way to find its letters in order."""
    letters: Sequence[str] = [letter.lower() for letter in text]

    def is_edge(place: int) -> bool:
        return not (0 <= place < len(text) and text[place].isalnum())

    @cache
    def rest(done: int, last: int) -> Fit | None:
        if done == len(word):
            return Fit(WHOLE_WORD * is_edge(last + 1), ())
        options = []
        for place in range(last + 1, len(text)):
            if letters[place] == word[done] and (after := rest(done + 1, place)):
                follows = done > 0 and place == last + 1
                gain = max(WORD_START * is_edge(place - 1), RUN * follows) + TITLE_START * (place == 0)
                gain -= GAP * (done > 0 and not follows)
                options.append(Fit(after.score + gain, (place, *after.letters)))
        return max(options, key=lambda option: option.score, default=None)

    best = rest(0, -1)
    return best if best and best.score >= len(word) - 1 else None  # Or else they are merely scattered.
