"""Which words may come next, given the start of a line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from simcore.lang import glossary, syntax
from simcore.lang.glossary import Entry
from simcore.lang.outline import Outline
from simcore.lang.tokens import DECLARATIONS, Token
from simcore.vocabulary import Parameter, Vocabulary

_CLOSERS = {"IF": "THEN", "WHEN": "DO"}
_ACTIONS = ("SET", "GOTO", "PLOT", "MARK")


class Expected(NamedTuple):
    entries: Sequence[Entry] = ()
    is_due: bool = False
    """One of these few has to come next, so they are worth showing before a letter is typed."""


@dataclass
class _Level:
    """How far a list of arguments, or the inside of a bracket, has been read."""

    owner: str = ""
    parameters: Sequence[Parameter] | None = None
    """None where any expressions may stand."""
    place: int = 0
    phrase: str = ""
    """The words of the latest value."""
    has_value: bool = False
    after_named: bool = False
    takes_not: bool = True

    def parameter(self, ahead: int = 0) -> Parameter | None:
        return next(iter((self.parameters or ())[self.place + ahead :]), None)

    def advance(self, places: int, *, named: bool = False, takes_not: bool = True) -> None:
        self.place += places
        self.phrase, self.has_value, self.after_named, self.takes_not = "", False, named, takes_not


@dataclass(frozen=True)
class Position:
    vocabulary: Vocabulary
    outline: Outline
    line: int
    scenario_words: Sequence[str] = ()

    def after(self, tokens: Sequence[Token]) -> Expected:
        keys = [token.key for token in tokens]
        match keys:
            case []:
                starts = _keywords("IF", "WHEN", "DO", *DECLARATIONS)
                return Expected([*starts, *self._actions(()).entries, *glossary.HEADER_ENTRIES.values()])
            case ["TEAM"]:
                return Expected(_keywords("VAR"), is_due=True)
            case ["PARAM", _, "=", *rest] if "IN" not in rest and tokens[-1].kind == "NUMBER":
                return Expected(_keywords("IN"))
            case ["LET", _, "=", *_]:
                return self._expression(tokens[3:], _Level())
            case [first, *_] if first in DECLARATIONS:
                return Expected()
            case [first, *_] if first in _CLOSERS and _CLOSERS[first] not in keys:
                return self._expression(tokens[1:], _Level(), _CLOSERS[first])
        closer = _CLOSERS.get(keys[0], "DO")
        return self._actions(tokens[keys.index(closer) + 1 :] if closer in keys else tokens)

    def _actions(self, tokens: Sequence[Token]) -> Expected:
        starts = [0, *(place + 1 for place, token in enumerate(tokens) if token.kind == "SEMICOLON")]
        action, commands = tokens[starts[-1] :], self.vocabulary.command_named
        match [token.key for token in action]:
            case []:
                given = (commands.get(tokens[start].key) for start in starts[:-1])
                taken = {command.kind for command in given if command and command.kind}
                entries = glossary.command_entries(self.vocabulary).items()
                free = [entry for command, entry in entries if command.kind not in taken]
                return Expected([*free, *_keywords(*_ACTIONS)])
            case ["SET"]:
                return Expected(self._declared(syntax.Var), is_due=True)
            case ["GOTO"]:
                return Expected(self._declared(syntax.State), is_due=True)
            case ["SET" | "PLOT", _, "=", *_]:
                return self._expression(action[3:], _Level())
            case ["MARK", *_]:
                return self._expression(action[1:], _Level())
            case [word, *_] if word in commands:
                return self._expression(action[1:], _Level(commands[word].name, commands[word].parameters))
        return Expected()

    def _declared(self, kind: type) -> list[Entry]:
        return [glossary.declared_entry(each) for each in self.outline.of(kind) if each.key]

    def _expression(self, tokens: Sequence[Token], outermost: _Level, closer: str = "") -> Expected:
        levels = [outermost]
        for token in tokens:
            self._read(token, levels)
        level = levels[-1]
        parameter = level.parameter()
        if level.parameters is not None and (parameter is None or parameter.ignored or parameter.follows):
            return Expected()
        if parameter and _wants_a_word(parameter):
            added = glossary.scenario_entries(self.scenario_words, parameter, level.owner)
            return Expected(
                [*glossary.choice_entries(parameter, level.owner), *added], parameter.default is None
            )
        visible = self.outline.visible(self.line)
        if not level.has_value:
            builtin = (*glossary.sensor_entries(self.vocabulary), *glossary.FUNCTION_ENTRIES)
            own = map(glossary.declared_entry, visible.values())
            named = glossary.choice_entries(parameter, level.owner) if parameter else ()
            return Expected(
                [*named, *own, *_unhidden(builtin, set(visible)), *_keywords("NOT") * level.takes_not]
            )
        seconds = _second_words(self.vocabulary).get(level.phrase, [])
        if seconds and level.phrase not in visible and level.phrase not in self.vocabulary.sensor_named:
            return Expected(seconds, is_due=True)
        following = level.parameter(1)
        named = glossary.choice_entries(following, level.owner) if following else ()
        ends = _keywords(closer) if closer and level is outermost else []
        return Expected([*seconds, *named, *ends, *_keywords("AND", "OR")])

    def _read(self, token: Token, levels: list[_Level]) -> None:
        level = levels[-1]
        if token.kind == "OPEN":
            levels.append(self._inside(level.phrase))
        elif token.kind == "CLOSE":
            del levels[max(len(levels) - 1, 1) :]
            levels[-1].has_value, levels[-1].after_named = True, False
        elif token.kind == "COMMA":
            level.advance(0 if level.after_named else 1)
        elif token.key in ("AND", "OR", "NOT"):
            level.advance(0)
        elif token.kind in ("WORD", "NUMBER"):
            self._read_word(token.key, level)
        else:
            level.advance(0, takes_not=False)

    def _read_word(self, key: str, level: _Level) -> None:
        parameter, following, pair = level.parameter(), level.parameter(1), f"{level.phrase} {key}"
        if parameter and _wants_a_word(parameter):
            level.advance(1, named=True)
        elif any(key in entry.spellings for entry in _second_words(self.vocabulary).get(level.phrase, [])):
            level.phrase = pair
        elif level.has_value and following and key in following.choices:
            level.advance(2, named=True)
        else:
            level.phrase, level.has_value, level.after_named = key, True, False

    def _inside(self, phrase: str) -> _Level:
        """The level that a bracket after these words opens."""
        sensors = self.vocabulary.sensor_named
        if phrase in sensors:
            return _Level(sensors[phrase].name, sensors[phrase].parameters)
        leading = (each for name, each in sensors.items() if each.leading and name.startswith(f"{phrase} "))
        return next((_Level(sensor.name, sensor.leading) for sensor in leading), _Level())


def _wants_a_word(parameter: Parameter) -> bool:
    """A slot may be a number too, but hardly a sensor, so those would only be in the way."""
    return bool(parameter.choices) and (parameter.from_scenario or not parameter.or_number)


def _keywords(*words: str) -> list[Entry]:
    return [glossary.KEYWORD_ENTRIES[word] for word in words]


def _unhidden(entries: Iterable[Entry], own: set[str]) -> Iterable[Entry]:
    for entry in entries:
        if own.isdisjoint(entry.spellings):
            yield entry
        elif left := tuple(word for word in entry.spellings if word not in own):
            yield entry._replace(spellings=left)


@cache
def _second_words(vocabulary: Vocabulary) -> dict[str, list[Entry]]:
    """The two-word sensors by their first word, each spelt with only its second."""
    found: dict[str, list[Entry]] = {}
    for entry in glossary.sensor_entries(vocabulary):
        pairs = [spelling.split() for spelling in entry.spellings if " " in spelling]
        for first in dict.fromkeys(first for first, _ in pairs):
            seconds = tuple(second for own, second in pairs if own == first)
            found.setdefault(first, []).append(
                entry._replace(spellings=seconds, brackets=entry.brackets[-1:])
            )
    return found
