"""`replay`: questions about a recording."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from simcore.cells import one_line
from simcore.replay import queries
from simcore.replay.opening import open_replay
from simcore.replay.table import Replay
from workbench.cli.output import Format, FormatOption, print_facts, print_rows

app = typer.Typer(name="replay", help="Read a recording, in any format that Ringside opens.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A .replay file, or another program's recording.")]
UNIT_HELP = "A name or number from the roster."
LongFormat = Annotated[Format, typer.Option("--format", case_sensitive=False)]
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


@app.command()
def info(file: File, style: FormatOption = None) -> None:
    """The setup, the length and the result."""
    print_facts(queries.info(opened(file)), style)


@app.command()
def roster(file: File, style: FormatOption = None) -> None:
    """The units, and the bot behind each."""
    print_rows(*queries.roster(opened(file)), style)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def frame(
    file: File,
    number: Annotated[int, typer.Argument(help="From 0, the start; -1 is the last.")],
    style: FormatOption = None,
) -> None:
    """Every column at one frame."""
    print_facts(queries.frame(opened(file), number), style)


@app.command()
def step(
    file: File,
    turn: Annotated[int, typer.Argument(help="One of the game's own turns or ticks.")],
    style: FormatOption = None,
) -> None:
    """Every column at the end of one turn."""
    print_facts(queries.step(opened(file), turn), style)


@app.command()
def agent(
    file: File, unit: Annotated[str, typer.Argument(help=UNIT_HELP)], style: LongFormat = Format.TSV
) -> None:
    """One unit at every frame."""
    print_rows(*queries.agent(opened(file), unit), style)


@app.command()
def events(
    file: File,
    unit: Annotated[str | None, typer.Argument(help=UNIT_HELP)] = None,
    style: LongFormat = Format.TSV,
) -> None:
    """Every event, or those of one unit."""
    print_rows(*queries.events(opened(file), unit), style)


@app.command()
def dps(file: File, style: FormatOption = None) -> None:
    """The damage that each unit did to each other."""
    print_rows(*queries.dps(opened(file)), style)


@app.command()
def dump(file: File, style: LongFormat = Format.TSV) -> None:
    """Every unit at every frame."""
    print_rows(*queries.dump(opened(file)), style)


def opened(file: Path) -> Replay:
    replay = open_replay(file)
    if not replay.finished:
        warning = f"warning: {file} is unfinished: it stops after frame {len(replay) - 1}"
        print(one_line(warning), file=sys.stderr)
    return replay
