"""`convert`: a recording, from one format to another, or as a picture or a report."""

import re
from pathlib import Path
from typing import Annotated

import typer

from simcore.errors import RingsideError
from simcore.game import Game
from simcore.replay.exporting import check_ending, export
from workbench.cli.replay import opened
from workbench.cli.sharing import ThemeOption, is_for_sharing, share_match
from workbench.sharing.style import ENDINGS, EVERY_OVERLAY, GIF, USUAL_WIDTHS, Style

_FRAMES = re.compile(r"(?P<only>\d{1,12})|(?P<first>\d{0,12})\.\.(?P<last>\d{0,12})", re.ASCII)
_SHARED = f"{', '.join(ENDINGS[:-1])} or {ENDINGS[-1]}"
_WIDTHS = ", ".join(f"{width} for {ending}" for ending, width in USUAL_WIDTHS.items())


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="IN", help="A recording, in any format that Ringside opens.")
    ],
    target: Annotated[
        Path,
        typer.Argument(
            metavar="OUT", help=f"Its ending chooses the format: .replay, .csv, a game's own, {_SHARED}."
        ),
    ],
    frames: Annotated[
        str,
        typer.Option(
            metavar="A..B", help="Only these, both included, or one; 0 is the start. A still shows the last."
        ),
    ] = "..",
    theme: ThemeOption = None,
    width: Annotated[int | None, typer.Option(help=f"Of the pictures, in pixels ({_WIDTHS}).")] = None,
    show: Annotated[
        list[str] | None,
        typer.Option(metavar="OVERLAY", help=f"Switch it on: a part of its name, or {EVERY_OVERLAY}."),
    ] = None,
    hide: Annotated[list[str] | None, typer.Option(metavar="OVERLAY", help="Switch it off.")] = None,
    speed: Annotated[float | None, typer.Option(help="Of a GIF; 1 is the game's own pace.")] = None,
) -> None:
    """Write a recording in another format, or as a picture, an animation or a report."""
    ends = _FRAMES.fullmatch(frames.strip())
    if ends is None:
        raise typer.BadParameter("write the first and last frame, as in 10..50", param_hint="--frames")
    if speed is not None and target.suffix.lower() != GIF:
        raise typer.BadParameter(f"it is only for {GIF}", param_hint="--speed")
    style = Style(theme, width, _switches(show or [], hide or []), 1 if speed is None else speed)
    if style != Style() and not is_for_sharing(target):
        raise typer.BadParameter(f"--theme, --width, --show and --hide are only for {_SHARED}")
    with opened(source) as replay:
        first, last = ends["only"] or ends["first"] or 0, ends["only"] or ends["last"] or len(replay) - 1
        chosen = range(int(first), int(last) + 1)
        if is_for_sharing(target):
            share_match(replay, target, chosen, style)
        else:
            check_format(target, replay.game)
            export(replay, target, chosen)


def check_format(path: Path, game: Game) -> None:
    try:
        check_ending(path, game)
    except RingsideError as error:
        raise RingsideError(f"{error}; that of a picture or a report, in {_SHARED}") from None


def _switches(show: list[str], hide: list[str]) -> dict[str, bool]:
    """A name prevails over "all", so that `--hide all --show paths` leaves one."""
    named = [
        (name, is_on)
        for given, is_on in ((show, True), (hide, False))
        for each in given
        for name in each.split(",")
    ]
    return dict(sorted(named, key=lambda pair: pair[0].strip().lower() != EVERY_OVERLAY))
