"""`check` and `moves`, and how a program's problems look in a terminal."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any

import typer
from rich.cells import cell_len

from simcore import library, registry
from simcore.cells import one_line
from simcore.errors import RingsideError
from simcore.lab.players import as_bot, game_among
from simcore.lang.bot import Analysis, Bot, BotError
from simcore.lang.diagnostics import Diagnostic
from simcore.vocabulary import Command, Sensor
from workbench.cli.checking import warnings_about
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_rows

SHOWN_BEFORE, SHOWN_WIDTH = 80, 120
"""Of a very long line."""
MOST_COLUMNS_BESIDE_HELP = 5

GameOption = Annotated[str | None, typer.Option(help="The game of bots that have no game: header.")]


def check(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Bots, by path or name; scenarios, recordings or battlefields."),
    ],
    game: GameOption = None,
    style: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="tsv or json, in place of text.")
    ] = None,
) -> None:
    """Report every problem in bots, scenarios and other files. The exit status is 1 if any has an error."""
    if game:
        registry.game_named(game)  # Refused once, rather than for each file.
    as_text = style in (None, Format.TABLE)
    rows: list[tuple[Any, ...]] = []
    for file in files:
        try:
            warnings = warnings_about(file, game)
            analysis = library.analyse_file(library.find_bot(file, game), game) if warnings is None else None
        except RingsideError as error:
            rows.append((file, None, None, "error", str(error)))
            text = explain(error)
        else:
            found = analysis.diagnostics if analysis else ()
            rows += [(file, d.line, d.column, d.severity.value, d.message) for d in found]
            rows += [(file, None, None, "warning", each) for each in warnings or ()]
            told = [one_line(f"{file}: warning: {each}") for each in warnings or ()]
            told += [_annotated(file, analysis, found)] if analysis and found else []
            text = "\n".join(told) or f"{one_line(file)}: no problems"
        if as_text:
            print(text)
    if not as_text:
        print_rows(("file", "line", "column", "severity", "message"), rows, style)
    if any(severity == "error" for _, _, _, severity, _ in rows):
        raise typer.Exit(1)


def moves(
    game: Annotated[str | None, typer.Argument(help="By default, the first game.")] = None,
    style: FormatOption = None,
) -> None:
    """List a game's commands, with their numbers, and its sensors."""
    vocabulary = (registry.game_named(game) if game else registry.default_game()).vocabulary
    lists = {
        "commands": [_command_row(command) for command in vocabulary.commands],
        "sensors": [_sensor_row(sensor) for sensor in vocabulary.sensors],
    }
    if chosen(style) is Format.JSON:
        print_json(lists)
        return
    for number, rows in enumerate(lists.values()):
        print(end="\n" * number)
        for part, columns in _laid_out(rows, chosen(style)):
            print_rows(columns, ([row.get(name) for name in columns] for row in part), style)
            print(end="\n" * (chosen(style) is Format.TABLE and part[-1] is not rows[-1]))


def load_bots(references: Sequence[str], game: str | None) -> list[Bot]:
    """All of them, or one error that has the problems of each."""
    bots, problems = {}, []
    with suppress(RingsideError):  # It is told below, with any others.
        game = game or game_among(references)
    for reference in dict.fromkeys(references):
        try:
            bots[reference] = as_bot(reference, game)
        except RingsideError as error:
            problems.append(explain(error))
    if problems:
        raise RingsideError("\n".join(dict.fromkeys(problems)))
    return [bots[reference] for reference in references]


def explain(error: RingsideError) -> str:
    if isinstance(error, BotError):
        return _annotated(error.place, error.analysis, error.analysis.errors)
    text = "\n".join(map(one_line, str(error).split("\n")))
    return text if "error: " in text else f"error: {text}"  # Some start with their place.


def _annotated(file: str, analysis: Analysis, diagnostics: Iterable[Diagnostic]) -> str:
    """Each with its line, and carets under the place."""
    lines = analysis.text.split("\n")
    shown = []
    for found in diagnostics:
        line = lines[found.line - 1] if found.line <= len(lines) else ""
        cut = max(0, found.span.start - SHOWN_BEFORE)
        line = one_line(line[cut : cut + SHOWN_WIDTH])
        before, marked = line[: found.span.start - cut], line[found.span.start - cut : found.span.end - cut]
        carets = " " * cell_len(before) + "^" * max(1, cell_len(marked))
        shown += [one_line(found.format(file)), f"    {line}", f"    {carets}"]
    return "\n".join(shown)


def _command_row(command: Command) -> dict[str, Any]:
    prose = {"arguments": command.arguments, "aliases": list(command.aliases), "help": command.help}
    return {"command": command.name, **command.facts, **prose}


def _sensor_row(sensor: Sensor) -> dict[str, Any]:
    low, high = (None if math.isinf(bound) else bound for bound in (sensor.low, sensor.high))
    facts = {"low": low, "high": high, "unit": sensor.unit, "aliases": list(sensor.aliases)}
    return {"sensor": sensor.signature, **facts, "help": sensor.help}


def _laid_out(rows: list[dict[str, Any]], style: Format) -> list[tuple[list[dict[str, Any]], list[str]]]:
    """One table for a pipe. A terminal is narrow, so it gets one for each set of columns, with less prose."""
    prose = [name for name in ("arguments", "aliases", "help") if name in rows[0]]
    if style is Format.TSV:
        return [(rows, [*dict.fromkeys(name for row in rows for name in row if name not in prose), *prose])]
    tables: list[tuple[list[dict[str, Any]], list[str]]] = []
    for row in rows:
        columns = [name for name in row if name not in prose]
        if not tables or not set(columns) <= set(tables[-1][1]):
            tables.append(([], columns))
        tables[-1][0].append(row)
    for part, columns in tables:
        if len(columns) <= MOST_COLUMNS_BESIDE_HELP:
            columns += [name for name in ("arguments", "help") if any(row.get(name) for row in part)]
    return tables
