"""The entry point, and the one place where a user's mistake becomes a message and an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from simcore.errors import RingsideError
from simcore.version import __version__
from workbench.cli import bots, matches, replay, window

INPUT_AT_FAULT = 1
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
app.command()(matches.tournament)
app.add_typer(replay.app)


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


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    words = list(sys.argv[1:] if arguments is None else arguments)
    commands = typer.main.get_group(app).commands
    if not words or (words[0] not in commands and window.names_a_file(words[0])):
        words.insert(0, OPEN)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A bot's name may not fit the terminal's encoding.
    try:
        try:
            app(words, prog_name="ringside")
        finally:
            _flush()
    except RingsideError as error:
        print(bots.explain(error), file=sys.stderr)
    except BrokenPipeError:
        pass  # The reader, such as `head`, has had enough.
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG):
            raise
        print(f"error: cannot write the output: {os.strerror(error.errno).lower()}", file=sys.stderr)
    sys.exit(INPUT_AT_FAULT)


def _flush() -> None:
    """Left until Python exits, a failure would be shown as a traceback."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
