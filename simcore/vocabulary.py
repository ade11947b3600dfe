"""The words that a game adds to the bot language."""

import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

MAX_ARGUMENTS = 3
"""Kernels always receive this many. One that a bot left out arrives as its default."""
WORDS_FROM = 2**32
"""Where an argument may be a word or a number, the words have codes from here on."""
_GAME_WORDS = 256


def scenario_word(word: str) -> int:
    """The code of a word that a scenario adds. It follows from the spelling, so it needs no file."""
    return WORDS_FROM + _GAME_WORDS + zlib.crc32(word.upper().encode())


@dataclass(frozen=True, eq=False)
class Parameter:
    """One argument of a command or sensor: an expression, or a word from `choices`."""

    name: str
    choices: Mapping[str, int] = field(default_factory=dict)
    default: float | None = None
    """None makes it required. NaN lets a kernel see that it was left out, since no bot can compute NaN."""
    ignored: bool = False
    """Accepted for the sake of a foreign format, with a warning."""
    or_number: bool = False
    """An expression may stand in place of a word."""
    from_scenario: bool = False
    """A scenario may add words."""
    follows: tuple[str, ...] = ()
    """It stands in brackets after the argument before, if that is one of these words: the 2 of `ENEMY(2)`."""


@dataclass(frozen=True, eq=False)
class Sensor:
    name: str
    """One or two words, in capitals."""
    code: int
    help: str
    aliases: tuple[str, ...] = ()
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    eager: bool = False
    """`fill_sensors` writes it at index `code` before each decision; `sense` answers the others."""
    parameters: tuple[Parameter, ...] = ()
    """Written after the last word, as in `SELF LAST(GUARD)`."""
    leading: tuple[Parameter, ...] = ()
    """Written after the first of two words, as in `ENEMY(2) HP`. The kernel gets these first."""
    peek_code: int | None = None
    """For a sensor that leaves a trace in the world: the code that reads it without. PLOT and MARK use it."""
    steady: bool = True
    """False if it can change in the course of a decision."""
    recorded: bool | None = None
    """Whether a replay holds its value, with no arguments given. By default, if it is `plain`."""

    @cached_property
    def plain(self) -> bool:
        """Whether it has one value in a decision."""
        return self.steady and not self.parameters and not self.leading

    @property
    def signature(self) -> str:
        """Its name with its arguments in place, as in `ENEMY(n) HP`."""
        first, space, rest = self.name.partition(" ")
        return f"{first}{_bracketed(self.leading)}{space}{rest}{_bracketed(self.parameters)}"


def _bracketed(parameters: tuple[Parameter, ...]) -> str:
    names = ", ".join(parameter.name for parameter in parameters if not parameter.follows)
    return f"({names})" if parameters else ""


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    code: int
    help: str
    aliases: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    kind: str | None = None
    """A decision takes one command of each kind. None may be given any number of times."""
    facts: Mapping[str, str | float] = field(default_factory=dict)
    """Its row in `ringside moves`."""
    summary: str = ""
    """The facts that matter most, with their units, for the editor's list of completions."""

    @property
    def arguments(self) -> str:
        """As in `x, [y]`, where y may be left out."""
        heeded = (each for each in self.parameters if not each.ignored and not each.follows)
        return ", ".join(each.name if each.default is None else f"[{each.name}]" for each in heeded)


PLAN_CODE = 2**16
"""Past the code of any command of a game's own."""
PLAN_METHODS = {
    word: WORDS_FROM + number
    for number, word in enumerate(("SOLO", "DECOUPLED", "TEAM", "TACTIC", "LAYERED"), 1)
}
USUAL_METHOD = WORDS_FROM
USUAL_ITERATIONS, MOST_ITERATIONS = 200, 2_000_000


def plan_command(*, has_tactics: bool = False) -> Command:
    """PLAN, for the vocabulary of a game that declares its `Search`."""
    methods = {
        word: code for word, code in PLAN_METHODS.items() if has_tactics or word not in ("TACTIC", "LAYERED")
    }
    return Command(
        "PLAN",
        PLAN_CODE,
        f"Let the planner decide, with {USUAL_ITERATIONS} iterations unless told. It sees the whole state.",
        parameters=(
            Parameter("method", methods, USUAL_METHOD, or_number=True),
            Parameter("iterations", default=math.nan),
        ),
    )


class Advice(NamedTuple):
    message: str
    rule: str = ""
    """A line that puts it right as the bot's first rule."""


def _no_advice(given: frozenset[str], may_idle: bool) -> Iterable[Advice]:
    return ()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    sensors: tuple[Sensor, ...]
    commands: tuple[Command, ...]
    advise: Callable[[frozenset[str], bool], Iterable[Advice]] = _no_advice
    """Warnings about a whole program, from the commands that it names and whether it can give none."""
    thinking_code: int | None = None
    """Where it matters that a decision did SET or GOTO: each then also gives the order of this code."""

    @cached_property
    def sensor_named(self) -> Mapping[str, Sensor]:
        return {name: sensor for sensor in self.sensors for name in (sensor.name, *sensor.aliases)}

    @cached_property
    def command_named(self) -> Mapping[str, Command]:
        return {name: command for command in self.commands for name in (command.name, *command.aliases)}

    @cached_property
    def recorded_sensors(self) -> tuple[Sensor, ...]:
        return tuple(
            each for each in self.sensors if (each.plain if each.recorded is None else each.recorded)
        )

    @cached_property
    def sensor_slots(self) -> int:
        return 1 + max(
            sensor.code for sensor in self.sensors if sensor.eager or sensor in self.recorded_sensors
        )
