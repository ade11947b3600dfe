"""The table of commands."""

from typing import Annotated

import typer

from simcore.version import __version__
from workbench.cli import (
    analyse,
    battlefield,
    bench,
    bots,
    convert,
    lab,
    matches,
    replay,
    serve,
    tournament,
    validate,
    window,
)
from workbench.cli.options import with_each_opponent_flagged

OPEN = "open"

app = typer.Typer(
    name="ringside",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(OPEN)(window.open_workbench)
app.command()(bots.check)
app.command()(bots.moves)
app.command()(matches.run)
app.command()(tournament.tournament)
for experiment in (lab.score, lab.compare, lab.worth, lab.tune):
    app.command()(experiment)
app.command()(analyse.analyse)
app.command()(convert.convert)
app.command()(bench.bench)
for check in (validate.validate, validate.report, validate.calibrate):
    app.command()(check)
app.command()(serve.serve)
app.add_typer(replay.app)
app.add_typer(battlefield.app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"ringside {__version__}")
        raise typer.Exit


@app.callback()
def ringside(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", is_eager=True, callback=_show_version)
    ] = False,
) -> None:
    """Write fighting bots, watch them, and measure them.

    With no command, or with only bots and replays, the workbench opens.
    """


def dispatch(words: list[str]) -> None:
    group = typer.main.get_group(app)
    if not words or (words[0] not in group.commands and window.names_a_file(words[0])):
        words = [OPEN, *words]
    group(with_each_opponent_flagged(words), prog_name="ringside")
