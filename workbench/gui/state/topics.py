"""Where the manual explains a word of a bot."""

import re
from collections.abc import Callable, Iterable, Sequence

from simcore.game import Game
from simcore.lang.operators import FUNCTIONS, OPERATORS, UNIT_INDEX
from simcore.lang.tokens import HEADER, HEADERS, KEYWORDS, Token, tokenize
from workbench.gui.state.manual import LANGUAGE, WORKBENCH, Passage, Place, pages

COMMANDS, SENSORS = "Commands", "Sensors"
"""The sections of a game's page that list its vocabulary."""
_BEFORE_AN_ACTION = ("", "THEN", "DO", ";")
_DECLARATION = re.compile(r"^\s*(PARAM|TEAM\s+VAR|VAR|LET)\s+(\w+)", re.IGNORECASE | re.MULTILINE)
_NAMED_BY = {"STATE": "STATE", "GOTO": "STATE", "PLOT": "PLOT"}
"""States and plots have names of their own, known by the word before."""


def places_for(line: str, column: int, game: Game, program: str) -> list[Place]:
    """For the word at that column of one of the program's lines. The first place is the one to go to."""
    found = _explaining(line, column, game, program)
    return [passage.place for passage in found] or [Place(WORKBENCH)]


def _explaining(line: str, column: int, game: Game, program: str) -> list[Passage]:
    header = HEADER.match(line)
    if header and header["key"].lower() in HEADERS and column <= header.end():
        key = header["key"].lower()
        names_the_game = key == "game" and column >= header.start("value") and header["value"]
        return _on(game.name)[:1] if names_the_game else _in_language(f"{key}:")
    tokens = [token for token in tokenize(line) if token.kind != "COMMENT"]
    touched = [at for at, token in enumerate(tokens) if token.span.start <= column <= token.span.end]
    if words := [at for at in touched if tokens[at].kind == "WORD"]:
        return _word(tokens, words[0], game, program)
    if symbols := [tokens[at].text for at in touched if tokens[at].text in OPERATORS]:
        return _in_language(symbols[0])
    return []


def _word(tokens: Sequence[Token], at: int, game: Game, program: str) -> list[Passage]:
    """One word can be a command, a sensor and a name of the user's, so its neighbours decide."""
    keys, vocabulary = [token.key for token in tokens], game.vocabulary
    word, before = keys[at], keys[at - 1] if at else ""
    starts_an_action = before in _BEFORE_AN_ACTION
    declared = {name.upper(): " ".join(kind.upper().split()) for kind, name in _DECLARATION.findall(program)}
    if keys[:2] == ["TEAM", "VAR"] and at < 2:
        return _in_language("TEAM VAR")
    if before in _NAMED_BY and (at == 1 or keys[at - 2] in _BEFORE_AN_ACTION):
        return _in_language(_NAMED_BY[before])
    if starts_an_action and word in vocabulary.command_named:
        return _command(word, game)
    for name in _pairs(keys, at):
        if name == UNIT_INDEX:
            return _in_language(name)
        if name in vocabulary.sensor_named:
            return _sensor(name, game)
    if word in _choices_at(keys, at, game):
        if word in vocabulary.command_named:
            return _command(word, game)
        return _own_row(word, game) or _mention(word, game)
    if word in declared and not (starts_an_action and word in KEYWORDS):
        return _in_language(declared[word])
    if word in KEYWORDS or word in FUNCTIONS:
        return _in_language(word)
    if word in vocabulary.sensor_named:
        return _sensor(word, game)
    if word in vocabulary.command_named:
        return _command(word, game)
    return _mention(word, game) or _first(_on(LANGUAGE), lambda term: term == word)


def _pairs(keys: Sequence[str], at: int) -> list[str]:
    """The sensors of two words that it could be part of. The first may have arguments: `ENEMY(2) HP`."""
    neighbours = []
    for step, inward, outward in ((-1, ")", "("), (1, "(", ")")):
        place, depth = at + step, 0
        while 0 <= place < len(keys) and (depth or keys[place] == inward):
            depth += (keys[place] == inward) - (keys[place] == outward)
            place += step
        neighbours.append(keys[place] if 0 <= place < len(keys) else "")
    return [f"{neighbours[0]} {keys[at]}", f"{keys[at]} {neighbours[1]}"]


def _choices_at(keys: Sequence[str], at: int, game: Game) -> set[str]:
    """The named arguments of the sensor whose brackets it is in, or else of the command that it follows."""
    vocabulary = game.vocabulary
    if at >= 2 and keys[at - 1] == "(":
        names = (keys[at - 2], *_pairs(keys, at - 2))
        sensors = [vocabulary.sensor_named[name] for name in names if name in vocabulary.sensor_named]
        parameters = [each for sensor in sensors for each in sensor.parameters]
    else:
        start = max((place + 1 for place in range(at) if keys[place] in _BEFORE_AN_ACTION), default=0)
        command = vocabulary.command_named.get(keys[start])
        parameters = list(command.parameters) if command else []
    return {word for parameter in parameters for word in parameter.choices}


def _command(word: str, game: Game) -> list[Passage]:
    name = game.vocabulary.command_named[word].name
    return _rows(game, COMMANDS, lambda term: term.split()[0] == name)


def _sensor(words: str, game: Game) -> list[Passage]:
    return _rows(game, SENSORS, game.vocabulary.sensor_named[words].signature.__eq__)


def _rows(game: Game, section: str, fits: Callable[[str], bool]) -> list[Passage]:
    rows = (each for each in _on(game.name) if each.kind == "row" and each.section == section)
    return [row for row in rows if any(map(fits, row.terms[0]))]


def _own_row(word: str, game: Game) -> list[Passage]:
    """A table of the game's page may say what a named argument means."""
    rows = (each for each in _on(game.name) if each.kind == "row" and each.section not in (COMMANDS, SENSORS))
    return [row for row in rows if word in row.terms[0]][:1]


def _mention(word: str, game: Game) -> list[Passage]:
    """A named argument, or half of a sensor. The sentences under the tables list those."""
    listed = [each for each in _on(game.name) if each.section in (COMMANDS, SENSORS)]
    sentences = [each for each in listed if each.kind == "paragraph"]
    return _first(sentences, word.__eq__) or _first(listed, lambda term: word in re.findall(r"\w+", term))


def _in_language(word: str) -> list[Passage]:
    """The row that is about it; failing that, a row or a sentence that has it."""
    pattern, passages = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)"), _on(LANGUAGE)
    rows = [each for each in passages if each.kind == "row"]
    tests: Sequence[Callable[[str], object]] = (pattern.match, pattern.search)
    for fits in (word.__eq__,) if word in OPERATORS else tests:
        if about := [row for row in rows if any(map(fits, row.terms[0]))]:
            return about[:1]
    return _first(rows, fits) or _first(passages, fits)


def _first(passages: Iterable[Passage], fits: Callable[[str], object]) -> list[Passage]:
    return [each for each in passages if any(fits(term) for cell in each.terms for term in cell)][:1]


def _on(page: str) -> list[Passage]:
    return pages()[page].passages if page in pages() else []
