"""Write each game's vocabulary into its page of the docs: `python -m scripts.reference`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from simcore import library, registry
from simcore.game import Game
from simcore.vocabulary import Command, Sensor

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- From here on, `python -m scripts.reference` writes this page. -->"


def main() -> None:
    for game in registry.games().values():
        page_of(game).write_text(up_to_date(game), encoding="utf-8", newline="\n")


def page_of(game: Game) -> Path:
    return DOCS / f"{game.name}.md"


def up_to_date(game: Game) -> str:
    """The page's own text, with all that follows the notice made afresh."""
    written = page_of(game).read_text(encoding="utf-8").partition(NOTICE)[0]
    return "\n\n".join((written + NOTICE, *_commands(game), *_sensors(game), *_bots(game))) + "\n"


def _commands(game: Game) -> Iterator[str]:
    commands = game.vocabulary.commands
    yield "## Commands"
    rows = ((_usage(command), command.help, _words(command.aliases)) for command in commands)
    yield _table(("Command", "Does", "Also written"), rows)
    choices = {each.name: each for command in commands for each in command.parameters if each.choices}
    for name, parameter in choices.items():
        words = parameter.choices
        spellings = (
            [word for word in words if words[word] == code] for code in dict.fromkeys(words.values())
        )
        forms = [*map(_words, spellings), *["or a number"] * parameter.or_number]
        yield f"The `{name}` is one of {'; '.join(forms)}."
    if measured := [command for command in commands if command.facts]:
        yield _facts(measured)


def _facts(commands: Sequence[Command]) -> str:
    columns = list(dict.fromkeys(name for command in commands for name in command.facts))
    rows = ((f"`{each.name}`", *(str(each.facts.get(name, "")) for name in columns)) for each in commands)
    return _table(("Command", *columns), rows)


def _sensors(game: Game) -> Iterator[str]:
    """Sensors that read the same thing of different units share a row."""
    alike: dict[str, list[Sensor]] = {}
    owners: dict[str, list[str]] = {}
    for sensor in game.vocabulary.sensors:
        alike.setdefault(sensor.help, []).append(sensor)
        if " " in sensor.name and (others := _synonyms(sensor, 0)):
            owners[sensor.name.split()[0]] = others
    yield "## Sensors"
    rows = (
        (_words(each.signature for each in row), text, _range(row[0]), _words(_synonyms(row[0], -1)))
        for text, row in alike.items()
    )
    yield _table(("Sensor", "Reads", "Range", "Also written"), rows)
    if owners:
        yield " ".join(f"`{owner}` is also written {_words(others)}." for owner, others in owners.items())


def _bots(game: Game) -> Iterator[str]:
    yield "## Bundled bots"
    bots = {name: library.load_bot(path) for name, path in library.bundled_bots(game).items()}
    rows = (
        (f"`{name}`", bot.program.headers.get("about") or f"`{bot.text.splitlines()[-1]}`, and nothing more.")
        for name, bot in bots.items()
    )
    yield _table(("Bot", "Plan"), rows)


def _usage(command: Command) -> str:
    return f"`{f'{command.name} {command.arguments}'.strip()}`"


def _synonyms(sensor: Sensor, place: int) -> list[str]:
    """For one word of its name; or for all of it, if it has only one."""
    words = sensor.name.split()
    others = (alias.split()[place] if len(words) > 1 else alias for alias in sensor.aliases)
    return [other for other in dict.fromkeys(others) if other != words[place]]


def _range(sensor: Sensor) -> str:
    low, high = (f"{bound:.4g}".replace("-", "−") for bound in (sensor.low, sensor.high))
    if math.isinf(sensor.low):
        span = "" if math.isinf(sensor.high) else f"up to {high}"
    else:
        span = f"from {low}" if math.isinf(sensor.high) else f"{low} to {high}"
    return f"{span} {sensor.unit}".strip()


def _words(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, *rows)]
    return "\n".join((lines[0], "|---" * len(headings) + "|", *lines[1:]))


if __name__ == "__main__":
    main()
