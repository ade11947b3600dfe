"""Sharing a match in the form that a file's ending names."""

from os import PathLike
from pathlib import Path

from simcore.errors import RingsideError
from simcore.replay.exporting import checked_frames
from simcore.replay.table import Replay
from workbench.sharing.offscreen import start_qt
from workbench.sharing.style import ENDINGS, GIF, HTML, Report, Style, unheard


def share(
    replay: Replay,
    target: str | PathLike[str],
    frames: range | None = None,
    style: Style | None = None,
    report: Report = unheard,
) -> None:
    """Those frames, or all; a still shows the last. A file that is there stays until the new one is whole."""
    path, frames, style = Path(target), checked_frames(replay, frames), style or Style()
    if (ending := path.suffix.lower()) not in ENDINGS:
        raise RingsideError(f"cannot write {path}: the name must end in {' or '.join(ENDINGS)}")
    width = style.width_for(ending)
    start_qt()
    from workbench.sharing.gif import write_gif
    from workbench.sharing.match_report import write_match_report
    from workbench.sharing.studio import Studio

    if ending == GIF:
        write_gif(path, replay, frames, style, report)
    elif ending == HTML:
        write_match_report(path, replay, frames, style, report)
    else:
        Studio(replay, style, width).write(path, frames[-1])
