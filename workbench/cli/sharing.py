"""Pictures and reports from the command line. Qt is loaded only once one is to be made."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from simcore.errors import RingsideError
from simcore.replay.table import Replay
from workbench.cli.waiting import unwinding_on_signals
from workbench.sharing.offscreen import start_qt
from workbench.sharing.style import ENDINGS, HTML, Report, Shade, Style
from workbench.sharing.writing import share

if TYPE_CHECKING:
    from simcore.lab.tournament import Tournament

ThemeOption = Annotated[
    Shade | None,
    typer.Option(case_sensitive=False, help="By default a picture is dark, and a report follows its reader."),
]


def is_for_sharing(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def share_match(replay: Replay, path: Path, frames: range | None = None, style: Style | None = None) -> None:
    with _drawing() as report:
        share(replay, path, frames, style, report)


def check_report(path: Path) -> None:
    """Before a tournament is played for it."""
    if path.suffix.lower() != HTML:
        raise RingsideError(f"cannot write {path}: the name of a tournament's report must end in {HTML}")
    start_qt()


def share_tournament(table: "Tournament", path: Path, style: Style, *, store: bool) -> None:
    from workbench.sharing.tournament_report import write_tournament_report

    with _drawing() as report:
        write_tournament_report(path, table, style, store, report)


@contextmanager
def _drawing() -> Iterator[Report]:
    console = Console(stderr=True)
    with (
        unwinding_on_signals(),
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Drawing", total=1)
        yield lambda done: bar.update(task, completed=done)
