"""Scenarios: text files that say where, and with whom, a game's matches are played."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from simcore import folders
from simcore.errors import RingsideError, did_you_mean, explained

ENDING = ".toml"
MOST_BYTES = 3_000_000
BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class Scenario:
    """It travels as text, so a replay or a cluster's worker needs no file."""

    file: str
    """The name of its file, without the folder."""
    text: str

    @property
    def stem(self) -> str:
        return Path(self.file).stem


ScenarioChoice: TypeAlias = Scenario | str | os.PathLike[str]
"""A scenario, its path, or the name of a bundled one or of one in the user's folder."""


class Plan(Protocol):
    """What a game makes of a scenario's text."""

    @property
    def title(self) -> str: ...

    @property
    def about(self) -> str: ...

    @property
    def max_turns(self) -> int: ...

    @property
    def numbers(self) -> Mapping[str, float]:
        """They join those of the rule set."""

    @property
    def words(self) -> Sequence[str]:
        """The named arguments that it adds to the vocabulary."""

    @property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        """In place of those in `Game.labels`."""

    def fill(self, rules: Any, sides: Sequence[int]) -> None:
        """Write the rest of a rules record, for units on those sides."""


@dataclass(frozen=True)
class Scenarios:
    """What a game declares. Its bundled ones are in `resources/scenarios/<game>`."""

    usual: str
    """The bundled one that is played unless another is chosen."""
    read: Callable[[Scenario], Plan]
    """Its errors name the file and the key. It is called often, so it should remember."""
    keys: tuple[str, ...] = ()
    """Those that only this game's scenarios have, by which a file is known for one."""
    vary: Callable[[Scenario, Mapping[str, Any]], str] | None = None
    """Its text, with the keywords of a `Variation` (`simcore.variations`) written into it."""
    facts: Callable[[Scenario], Mapping[str, Any]] | None = None
    """What those keywords come to in it, for `run` and `replay info`."""
    warnings: Callable[[Scenario], Sequence[str]] | None = None
    """For `check`: what is probably not meant, in one that can be played."""


@cache
def bundled_scenarios(game: str) -> dict[str, Path]:
    return scenarios_in(Path(str(files("resources") / "scenarios" / game)))


def scenarios_in(folder: Path) -> dict[str, Path]:
    """By name, in small letters. A folder that is missing or cannot be read has none."""
    try:
        return {path.stem.lower(): path for path in sorted(folder.iterdir()) if _is_scenario_file(path)}
    except OSError:
        return {}


def find_scenario(reference: str | os.PathLike[str], game: str, beside: Path | None = None) -> Path:
    """A bare name is that of a bundled scenario, or else of one of the user's. Anything else is a path."""
    if not isinstance(reference, str | os.PathLike):
        raise RingsideError(f"a scenario must be a path or a name, not {reference!r}")
    path = Path(reference)
    places = [*([beside] if beside else []), Path(), folders.scenarios(), folders.bots()]
    if str(reference) != path.name or path.suffix.lower() == ENDING:
        if path.suffix.lower() != ENDING:
            raise RingsideError(f"the name of a scenario's file must end in {ENDING}, unlike {reference}")
        return next((place / path for place in places if _is_scenario_file(place / path)), path)
    known = scenarios_in(folders.scenarios()) | bundled_scenarios(game)
    for among in (known, *map(scenarios_in, places)):
        if path.name.lower() in among:
            return among[path.name.lower()]
    advice = did_you_mean(path.name, known) or f"; the scenarios known by name are {', '.join(known)}"
    raise RingsideError(f"no scenario is called {reference}{advice}")


def load_scenario(choice: ScenarioChoice, game: str, beside: Path | None = None) -> Scenario:
    if isinstance(choice, Scenario):
        return choice
    path = find_scenario(choice, game, beside)
    name, text = path.name.encode(errors="replace").decode(), text_in(path).removeprefix(BYTE_ORDER_MARK)
    return Scenario(name, text.replace("\r\n", "\n").replace("\r", "\n"))


def text_in(path: Path) -> str:
    """A scenario's file just as it is written, with its line ends and any byte-order mark."""
    if os.path.exists(path) and not _is_scenario_file(path):  # noqa: PTH110 (Path.exists can raise)
        raise RingsideError(f"cannot read {path}: it is not an ordinary file")
    with explained("read", path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise RingsideError(f"{path}: error: a scenario may have at most {MOST_BYTES:,} bytes")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RingsideError(f"{path}: error: line {line} is not UTF-8 text; save it as UTF-8") from None


def _is_scenario_file(path: Path) -> bool:
    return path.suffix.lower() == ENDING and os.path.isfile(path)  # noqa: PTH113 (Path.is_file can raise)
