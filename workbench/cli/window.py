"""`ringside [FILE...]`: the workbench."""

from pathlib import Path
from typing import Annotated

import typer

from simcore import library, registry, scenario
from simcore.errors import RingsideError, explained
from simcore.lang.source import ENDING
from workbench import system
from workbench.gui.state.built_in import built_in_path


def open_workbench(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Bots, replays and a scenario.")
    ] = None,
) -> None:
    """Open the workbench. The word "open" may be left out."""
    found = {file: _found(file) for file in files or () if not library.is_built_in(file)}
    for path in found.values():
        with explained("read", path):
            path.stat()
    games = (library.game_of(path) for path in found.values() if path.suffix.lower() == ENDING)
    homes = (library.home_of(file) for file in files or () if file not in found)
    game = next(filter(None, (*games, *homes)), registry.default_game())
    paths = [found.get(file) or built_in_path(file, game) for file in files or ()]
    if obstacle := system.obstacle():
        raise RingsideError(obstacle)
    from workbench.gui.app import run_workbench

    raise typer.Exit(run_workbench(paths))


def _found(file: str) -> Path:
    """A scenario may be in the user's folder of them."""
    is_scenario = file.lower().endswith(scenario.ENDING)
    return (
        scenario.find_scenario(file, registry.default_game().name) if is_scenario else library.find_bot(file)
    )


def names_a_file(word: str) -> bool:
    """Otherwise it is an option, or a mistyped command."""
    if word.startswith("-"):
        return False
    if library.is_built_in(word):
        return True
    try:
        library.find_bot(word)  # It takes anything that is spelt like a path.
    except RingsideError:
        return False
    return True
