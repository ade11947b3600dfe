"""`ringside [FILE...]`: the workbench."""

from typing import Annotated

import typer

from simcore import library
from simcore.errors import RingsideError, explained
from workbench import system


def open_workbench(
    files: Annotated[list[str] | None, typer.Argument(metavar="FILE", help="Bots and replays.")] = None,
) -> None:
    """Open the workbench. The word "open" may be left out."""
    paths = [library.find_bot(file) for file in files or ()]
    for path in paths:
        with explained("read", path):
            path.stat()
    if obstacle := system.obstacle():
        raise RingsideError(obstacle)
    from workbench.gui.app import run_workbench

    raise typer.Exit(run_workbench(paths))


def names_a_file(word: str) -> bool:
    """Otherwise it is an option, or a mistyped command."""
    if word.startswith("-"):
        return False
    try:
        library.find_bot(word)  # It takes anything that is spelt like a path.
    except RingsideError:
        return False
    return True
