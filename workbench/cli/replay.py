"""`replay`: questions about a recording."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from simcore.cells import one_line
from simcore.replay import queries
from simcore.replay.opening import distrusting, open_for_queries, open_replay
from simcore.replay.queries import Answers
from simcore.replay.summary import summarise
from simcore.replay.table import Replay
from workbench.cli.output import (
    Format,
    FormatOption,
    chosen,
    print_facts,
    print_json,
    print_report,
    print_rows,
    print_sections,
    print_warning,
)

app = typer.Typer(name="replay", help="Read a recording, in any format that Ringside opens.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A .replay file, or another program's recording.")]
UNIT_HELP = "A name or number from the roster; an id, in a format that has its own."
LongFormat = Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="By default TSV.")]
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}
_ID = re.compile(r"[-+]?\d{1,30}", re.ASCII)


def _no_option(word: str | None) -> str | None:
    """Letting negative numbers through lets mistyped options through too."""
    if word and word.startswith("-") and not _ID.fullmatch(word):
        raise typer.BadParameter(f"there is no option {one_line(word)}")
    return word


@app.command()
def info(file: File, style: FormatOption = None) -> None:
    """The setup, the length and the result."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_facts(queries.info(source), style)
        else:
            print_report(source.info(), style)


@app.command()
def roster(file: File, style: FormatOption = None) -> None:
    """The units, and the bot behind each."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_rows(*queries.roster(source), style)
        else:
            print_report(source.roster(), style)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def frame(
    file: File,
    number: Annotated[int, typer.Argument(help="From 0, the start; in a played match, -1 is the last.")],
    style: FormatOption = None,
) -> None:
    """Every column at one frame."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_facts(queries.frame(source, number), style)
        else:
            print_report(source.frame(number), style)


@app.command()
def step(
    file: File,
    turn: Annotated[int, typer.Argument(help="One of the game's own turns or ticks.")],
    style: FormatOption = None,
) -> None:
    """Every column at the end of one turn."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_facts(queries.step(source, turn), style)
        else:
            print_report(source.step(turn), style)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def agent(
    file: File,
    unit: Annotated[str, typer.Argument(help=UNIT_HELP, callback=_no_option)],
    style: LongFormat = None,
) -> None:
    """One unit at every frame."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_rows(*queries.agent(source, unit), style or Format.TSV)
        else:
            print_report(source.agent(_id(unit)), style)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def events(
    file: File,
    unit: Annotated[str | None, typer.Argument(help=UNIT_HELP, callback=_no_option)] = None,
    style: LongFormat = None,
) -> None:
    """Every event, or those of one unit."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_rows(*queries.events(source, unit), style or Format.TSV)
        else:
            print_report(source.events(None if unit is None else _id(unit)), style)


@app.command()
def dps(file: File, style: FormatOption = None) -> None:
    """The damage that each unit did to each other."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_rows(*queries.dps(source), style)
        else:
            print_report(source.dps(), style)


@app.command()
def dump(file: File, style: LongFormat = None) -> None:
    """Every unit at every frame."""
    with _asked(file) as source:
        if isinstance(source, Replay):
            print_rows(*queries.dump(source), style or Format.TSV)
        else:
            print_report(source.dump(), style)


@app.command()
def summary(file: File, style: FormatOption = None) -> None:
    """The match in a paragraph, with its statistics, MVP, turning point and key moments."""
    with opened(file) as replay:
        told = summarise(replay)
    match chosen(style):
        case Format.JSON:
            print_json(told.as_json())
        case Format.TSV:
            lines = ((heading, *line) for heading, lines in told.sections.items() for line in lines)
            print_rows(("section", "label", "text"), [("Summary", "", told.paragraph), *lines], Format.TSV)
        case Format.TABLE:
            print_sections(told.paragraph, told.sections)


@contextmanager
def opened(file: Path) -> Iterator[Replay]:
    with distrusting(file), open_replay(file) as replay:
        _warn(file, replay)
        yield replay


@contextmanager
def _asked(file: Path) -> Iterator[Replay | Answers]:
    with distrusting(file), closing(open_for_queries(file)) as source:
        _warn(file, source)
        yield source


def _warn(file: Path, source: Replay | Answers) -> None:
    if isinstance(source, Replay):
        warning = None if source.finished else f"is unfinished: it stops after frame {len(source) - 1}"
        for note in source.notes:
            print_warning(f"{file}: {note}")
    else:
        warning = source.warning
    if warning:
        print_warning(f"{file} {warning}")


def _id(word: str) -> int:
    if not _ID.fullmatch(word):
        raise typer.BadParameter(f"this recording's units go by the ids in its roster, not {one_line(word)}")
    return int(word)
