"""What each word means, for the editor's completion and its hover help."""

import math
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from simcore.game import Game
from simcore.lang import syntax
from simcore.lang.diagnostics import quote
from simcore.lang.operators import FUNCTIONS, UNIT_INDEX
from simcore.lang.outline import Declared
from simcore.lang.unknown_words import listing
from simcore.vocabulary import Command, Parameter, Sensor, Vocabulary


class Sort(StrEnum):
    KEYWORD = "keyword"
    HEADER = "header"
    GAME = "game"
    SCENARIO = "scenario"
    COMMAND = "command"
    ARGUMENT = "named argument"
    SENSOR = "sensor"
    FUNCTION = "function"
    NAME = "name"
    STATE = "state"


class Entry(NamedTuple):
    spellings: tuple[str, ...]
    """The usual one first."""
    sort: Sort
    usage: str
    help: str
    summary: str = ""
    """A few words, such as its range and unit."""
    facts: tuple[tuple[str, str], ...] = ()
    brackets: tuple[bool, ...] = ()
    """For each of its words, whether arguments in brackets must follow."""


_KEYWORDS = {
    "IF": ("IF condition THEN actions", "When the condition holds, acts and ends the decision."),
    "THEN": ("IF condition THEN actions", "Ends the condition. The actions follow, with ; between them."),
    "WHEN": ("WHEN condition DO actions", "When the condition holds, acts. The decision goes on."),
    "DO": ("DO actions", "Acts, and the decision goes on."),
    "LET": ("LET name = expression", "Names a value for the lines below, worked out at each decision."),
    "VAR": ("VAR name = number", "A number that each unit remembers through the match. SET changes it."),
    "TEAM": ("TEAM VAR name = number", "A number that all units of a side remember together."),
    "PARAM": ("PARAM name = number IN low..high", "A constant with a slider. The range may be left out."),
    "IN": ("IN low..high", "The range within which a PARAM may be tuned."),
    "STATE": ("STATE name", "Starts lines that are read only in this state. A unit begins in the first."),
    "SET": ("SET name = expression", "Changes a VAR at once."),
    "GOTO": ("GOTO state", "Chooses the state for the next decision, and restarts its plan."),
    "PLOT": ("PLOT name = expression", "Records a value for the telemetry. It never changes the match."),
    "MARK": ("MARK x, y", "Draws a dot in the arena. It never changes the match."),
    "AND": ("a AND b", "1 if both are true. If a is false, b is not read."),
    "OR": ("a OR b", "1 if either is true. If a is true, b is not read."),
    "NOT": ("NOT condition", "1 if the condition is false, and 0 if it is true."),
}
_HEADERS = {
    "name": "The bot's name on display. Without it, the file's.",
    "game": "The game whose sensors and commands the bot uses.",
    "author": "Who wrote the bot.",
    "about": "A line on how the bot fights.",
    "scenario": "The scenario that it plays unless another is chosen, and whose own words it may use.",
}
KEYWORD_ENTRIES = {word: Entry((word,), Sort.KEYWORD, *about) for word, about in _KEYWORDS.items()}
HEADER_ENTRIES = {key: Entry((f"{key}:",), Sort.HEADER, f"{key}: …", text) for key, text in _HEADERS.items()}
FUNCTION_ENTRIES = tuple(
    Entry((name,), Sort.FUNCTION, function.usage, function.help, brackets=(True,))
    for name, function in FUNCTIONS.items()
)
_INDEX = Sensor(UNIT_INDEX, 0, "This unit's place in its side.", low=0, whole=True)


def game_entry(game: Game) -> Entry:
    return Entry((game.name,), Sort.GAME, f"game: {game.name}", f"The {game.title} game.")


def scenario_entry(name: str) -> Entry:
    return Entry((name,), Sort.SCENARIO, f"scenario: {name}", "A bundled scenario.")


@cache
def sensor_entries(vocabulary: Vocabulary) -> tuple[Entry, ...]:
    return tuple(map(_sensor_entry, (*vocabulary.sensors, _INDEX)))


@cache
def command_entries(vocabulary: Vocabulary) -> Mapping[Command, Entry]:
    return {command: _command_entry(command) for command in vocabulary.commands}


@cache
def choice_entries(parameter: Parameter, owner: str) -> tuple[Entry, ...]:
    entries = []
    for code in dict.fromkeys(parameter.choices.values()):
        words = tuple(word for word, value in parameter.choices.items() if value == code)
        usual = " It is the one taken when none is given." * (code == parameter.default)
        text = f"The {parameter.name} of {owner}.{usual}"
        entries.append(Entry(words, Sort.ARGUMENT, words[0], text, parameter.name, _also(words[1:])))
    return tuple(entries)


def scenario_entries(words: Sequence[str], parameter: Parameter, owner: str) -> list[Entry]:
    text = f"The {parameter.name} of {owner}. The scenario adds it."
    return [
        Entry((word,), Sort.ARGUMENT, word, text, parameter.name) for word in words if parameter.from_scenario
    ]


def declared_entry(declared: Declared) -> Entry:
    statement, name = declared.statement, declared.statement.name.text
    facts: dict[str, str] = {}
    match statement:
        case syntax.State():
            kind, text = "STATE", "A state of this bot. GOTO leads to it."
        case syntax.Param():
            kind, text = "PARAM", "A constant. Its slider is under the code."
            facts["value"] = declared.source(statement.value)
            if statement.bounds:
                facts["range"] = " to ".join(map(declared.source, statement.bounds))
        case syntax.Var():
            kind = "TEAM VAR" if statement.shared else "VAR"
            text = f"Remembered through the match by {'the whole side' if statement.shared else 'each unit'}."
            facts["starts at"] = declared.source(statement.value)
        case syntax.Let():
            kind, text = "LET", "Worked out afresh at each decision."
            facts["value"] = quote(declared.source(statement.value))
    known = (*(facts.items() if declared.is_sound else ()), ("declared on", f"line {declared.line}"))
    sort = Sort.STATE if kind == "STATE" else Sort.NAME
    return Entry((name,), sort, f"{kind} {quote(name)}", text, f"{kind}, line {declared.line}", known)


def _sensor_entry(sensor: Sensor) -> Entry:
    extent = _extent(sensor)
    facts = {"range": extent + ", in whole numbers" * sensor.whole if extent else "", "unit": sensor.unit}
    required = [bool(each) and each[0].default is None for each in (sensor.leading, sensor.parameters)]
    # Of SELF HEAT, ME HEAT and their like, only what differs in a single word is worth listing.
    own = set(sensor.name.split())
    others = [alias for alias in sensor.aliases if len(own) == 1 or own & set(alias.split())]
    return Entry(
        (sensor.name, *sensor.aliases),
        Sort.SENSOR,
        sensor.signature,
        sensor.help,
        _extent(sensor, sensor.unit) or sensor.unit,
        (*_given(facts), *_arguments((*sensor.leading, *sensor.parameters)), *_also(others)),
        tuple(required[-len(sensor.name.split()) :]),
    )


def _command_entry(command: Command) -> Entry:
    named = {parameter.name for parameter in command.parameters}
    facts = {
        name: value if isinstance(value, str) else _number(value)
        for name, value in command.facts.items()
        if name not in named
    }
    return Entry(
        (command.name, *command.aliases),
        Sort.COMMAND,
        f"{command.name} {command.arguments}".strip(),
        command.help,
        command.summary or command.arguments,
        (*_given(facts), *_arguments(command.parameters), *_also(command.aliases)),
    )


def _extent(sensor: Sensor, unit: str = "") -> str:
    low, high = _number(sensor.low), _number(sensor.high)
    unit = f" {unit}" if unit[:1].isalpha() else unit
    if math.isinf(sensor.low):
        return "" if math.isinf(sensor.high) else f"up to {high}{unit}"
    if math.isinf(sensor.high):
        return f"from {low}{unit}"
    return f"{low} {'or' if sensor.whole and sensor.high - sensor.low == 1 else 'to'} {high}{unit}"


def _arguments(parameters: tuple[Parameter, ...]) -> tuple[tuple[str, str], ...]:
    facts = {}
    for each in parameters:
        text = listing(each) + ", or a number" * each.or_number if each.choices else "a number"
        text += f", in brackets after {' or '.join(each.follows)}" * bool(each.follows)
        if each.default is not None and not math.isnan(each.default):
            words = (word for word, code in each.choices.items() if code == each.default)
            text += f"; {next(words, _number(each.default))} if left out"
        facts[each.name] = "" if each.ignored else text
    return _given(facts)


def _also(aliases: tuple[str, ...] | list[str]) -> tuple[tuple[str, str], ...]:
    return _given({"also written": ", ".join(aliases)})


def _given(facts: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in facts.items() if value)


def _number(value: float) -> str:
    return f"{round(value, 3):g}".replace("-", "−")
