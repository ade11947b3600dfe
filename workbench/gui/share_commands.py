"""Sharing from the window. What takes longer than a frame is drawn on another thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import RingsideError
from simcore.files import safe_stem
from simcore.replay.table import Replay
from workbench.gui.arena.picture import FUTURES, GHOST, overlays_of
from workbench.gui.state import channels
from workbench.gui.state.tasks import Task
from workbench.sharing.style import GIF, HTML, Report, Shade, Style

if TYPE_CHECKING:
    from workbench.gui.window import Window

_KINDS = {GIF: "Animated GIF", HTML: "Web page"}


def export_gif(window: "Window") -> None:
    from workbench.gui.gif_dialog import GifDialog  # These are not worth their time at start-up.
    from workbench.sharing.gif import write_gif

    replay = _replay(window)

    def export(frames: range, style: Style) -> None:
        with window.workspace.reporting():
            if path := _choose(window, "Export GIF", replay.title, GIF):
                _submit(window, "Drawing the GIF", path, partial(write_gif, path, replay, frames, style))

    window.playhead.pause()
    style = Style(Shade.DARK if window.look.theme.dark else Shade.LIGHT, overlays=_overlays(window, replay))
    GifDialog(window, replay, window.playhead, style, export).open()


def export_report(window: "Window") -> None:
    from workbench.sharing.match_report import write_match_report

    replay = _replay(window)
    style = Style(overlays=_overlays(window, replay))
    plots = list(channels.chosen(window.workspace.settings, replay.game)) or None
    if path := _choose(window, "Export report", replay.title, HTML):
        write = partial(write_match_report, path, replay, range(len(replay)), style, plots=plots)
        _submit(window, "Writing the report", path, write)


def export_tournament(window: "Window") -> None:
    from workbench.sharing.tournament_report import write_tournament_report

    table = window.workspace.lab.tournament.found
    assert table is not None
    if path := _choose(window, "Export the tournament", f"{table.draw.setup.game} tournament", HTML):
        _submit(
            window, "Writing the report", path, partial(write_tournament_report, path, table, Style(), True)
        )


def _replay(window: "Window") -> Replay:
    assert window.workspace.stage.replay is not None
    return window.workspace.stage.replay


def _overlays(window: "Window", replay: Replay) -> dict[str, bool]:
    """As in the arena, but for what is not in the replay itself."""
    overlays = overlays_of(window.workspace, replay)
    return {name: is_on for name, is_on in overlays.items() if name not in (GHOST, FUTURES)}


def _choose(window: "Window", title: str, name: str, ending: str) -> Path | None:
    path = window.files.choose(
        title, window.files.folder / f"{safe_stem(name)}{ending}", {ending: _KINDS[ending]}
    )
    if path and path.suffix.lower() != ending:
        raise RingsideError(f"cannot write {path}: the name must end in {ending}")
    return path


def _submit(window: "Window", label: str, path: Path, write: Callable[[Report], None]) -> None:
    workspace = window.workspace
    task = Task(
        f"write {path}",
        lambda task: write(task.check),
        lambda _: window.files.saved(path),
        workspace.complain,
        label,
    )
    workspace.runner.submit(task)
