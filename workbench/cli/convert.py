"""`convert`: a recording, from one format to another."""

import re
from pathlib import Path
from typing import Annotated

import typer

from simcore.replay.exporting import export
from workbench.cli.replay import opened

_FRAMES = re.compile(r"(\d{0,12})\.\.(\d{0,12})", re.ASCII)


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="IN", help="A recording, in any format that Ringside opens.")
    ],
    target: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="Its ending chooses the format: .replay, .csv or a game's own."),
    ],
    frames: Annotated[
        str, typer.Option(metavar="A..B", help="Only these, both included; 0 is the start.")
    ] = "..",
) -> None:
    """Write a recording in another format."""
    ends = _FRAMES.fullmatch(frames.strip())
    if ends is None:
        raise typer.BadParameter("write the first and last frame, as in 10..50", param_hint="--frames")
    with opened(source) as replay:
        export(replay, target, range(int(ends[1] or 0), int(ends[2] or len(replay) - 1) + 1))
