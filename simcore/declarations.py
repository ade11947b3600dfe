"""The parts of which a `Game` is declared."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import Any, NamedTuple


@dataclass(frozen=True)
class RuleSet:
    help: str
    max_turns: int
    """A scenario has its own."""
    numbers: Mapping[str, float]
    bots: range | None = None
    """How many bots it takes, where that is fewer than the game does."""


@dataclass(frozen=True)
class Ending:
    name: str
    phrase: str
    """Follows "<bot> wins" or "Draw:"."""
    stoppage: bool = True
    """False where the clock ended the match."""


def endings_of(phrases: Mapping[Any, str], *, by_clock: Collection[IntEnum]) -> tuple[Ending, ...]:
    """From a phrase for each member of the enum that numbers them."""
    return tuple(Ending(each.name.lower(), phrases[each], each not in by_clock) for each in sorted(phrases))


def lower_names(kind: type[IntEnum]) -> tuple[str, ...]:
    """For `Game.labels`."""
    return tuple(member.name.lower() for member in kind)


class Mark(Enum):
    """How the timeline shows an event, from least to most important."""

    HIT = 1
    FALL = 2
    DEATH = 3


@dataclass(frozen=True)
class EventKind:
    name: str
    group: str
    """The log's filter that it belongs to."""
    text: str
    """A format string over the event's fields, in which `other` is that unit's name."""
    mark: Mark | None = None
    failed: bool = False
    harms: bool = False
    """`amount` is damage that `unit` did to `other`."""
    explain: Callable[[Mapping[str, Any]], str] | None = None
    """For the debugger, where there is more to say than `text` does."""
    floods: bool = False
    """It comes so often that the log hides its group at first."""


class Remark(NamedTuple):
    """What became of a unit's command."""

    text: str
    failed: bool = False


@dataclass(frozen=True)
class Channel:
    """A field of the world or the view that is worth plotting."""

    label: str
    unit: str = ""
    gauge: tuple[float, float] | None = None
    """With a range, the inspector shows it as a bar."""
    settable: tuple[float, float] | None = None
    """For a field of the world: what a branch may set it to."""
    full: str = ""
    """The unit's field that takes the place of the gauge's top, where units differ in it."""


@dataclass(frozen=True)
class ForeignFormat:
    """Another program's recording that opens as a replay of this game."""

    name: str
    ending: str
    recognise: Callable[[bytes], bool]
    """Given the first bytes of a file."""
    looks: str
    """What `recognise` wants, to follow "it should be"."""
    reader: str
    """`module:function`, from a path to a `Replay`. It is imported when first needed."""
    writer: str | None = None
    """Likewise, a function of a `Replay`, a binary file and a range of frames."""
    answers: str | None = None
    """Where that program has queries of its own: from a path, or a `Replay` read from one, to `Answers`."""
    keys: tuple[str, ...] = ()
    """Of a JSON format: those that tell it from the others. Such a file may be gzipped."""
    notes: str | None = None
    """From a `Replay` read from it to what its user should be told, such as that a part was not found."""


@dataclass(frozen=True)
class Searching:
    """What the planner needs of a game."""

    kernels: str
    """The module with those of `simcore.jit.hooks` that are for search."""
    held: int = 1
    """The frames that a choice lasts. It is given in the first of them."""
    has_tactics: bool = False
    """Whether a team can be given one order for all."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """For a PLAN in a match, where they differ from those of `simcore.search.settings`."""
    player: str = "{plan}"
    """The rules of the built-in player, around its PLAN."""
    bench: str | None = None
    """`module:function`, from a `Bout` to a `Score`, in the one game that `ringside bench` plays."""
