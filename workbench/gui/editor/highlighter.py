"""Colours for a program, from the language's own tokens and the game's vocabulary."""

from collections.abc import Iterator
from functools import cache

from PySide6.QtGui import QSyntaxHighlighter, QTextDocument

from simcore.game import Game
from simcore.lang.operators import FUNCTIONS, UNIT_INDEX
from simcore.lang.tokens import HEADER, HEADERS, KEYWORDS, tokenize
from workbench.gui.editor.text import utf16_length
from workbench.gui.look import Theme

LONGEST_COLOURED = 2000
"""Characters of one line."""
_BEFORE_AN_ACTION = {"", "THEN", "DO", ";"}


def colours_of(line: str, game: Game) -> Iterator[tuple[int, int, str]]:
    """Where each coloured part starts and ends, and its colour's name."""
    header = HEADER.match(line)
    if header and header["key"].lower() in HEADERS:
        yield header.start("key"), header.start("value"), "keyword"
        yield header.end(), len(line), "comment"
        return
    previous, in_action = "", False
    for token in tokenize(line):
        colour = {"COMMENT": "comment", "NUMBER": "number"}.get(token.kind)
        if previous in _BEFORE_AN_ACTION:
            in_action = token.key in game.vocabulary.command_named
        if in_action and (previous in _BEFORE_AN_ACTION or token.key in _choices(game)):
            colour = "command"
        elif token.key in KEYWORDS:
            colour = "keyword"
        elif token.key in _readings(game):
            colour = "sensor"
        elif token.key in _choices(game):
            colour = "command"
        if colour:
            yield *token.span, colour
        previous = token.key


@cache
def _readings(game: Game) -> frozenset[str]:
    return frozenset(
        word for name in (*game.vocabulary.sensor_named, UNIT_INDEX, *FUNCTIONS) for word in name.split()
    )


@cache
def _choices(game: Game) -> frozenset[str]:
    takers = (*game.vocabulary.commands, *game.vocabulary.sensors)
    return frozenset(word for taker in takers for each in taker.parameters for word in each.choices)  # type: ignore[attr-defined]


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, game: Game, theme: Theme) -> None:
        super().__init__(document)
        self._game, self._theme = game, theme

    def use(self, game: Game, theme: Theme) -> None:
        if (game, theme) != (self._game, self._theme):
            self._game, self._theme = game, theme
            self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        line = text[:LONGEST_COLOURED]
        for start, end, colour in colours_of(line, self._game):
            self.setFormat(utf16_length(line[:start]), utf16_length(line[start:end]), self._theme[colour])
