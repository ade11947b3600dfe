"""Opening a recording in any format that Ringside reads. The content decides, not the file's name."""

import os
import pkgutil
from contextlib import nullcontext
from pathlib import Path

import pyarrow as pa

from simcore import registry
from simcore.errors import RingsideError, explained
from simcore.game import ForeignFormat
from simcore.replay.archive import Archive
from simcore.replay.crashes import crash_cause
from simcore.replay.encoding import MAGIC
from simcore.replay.exporting import export
from simcore.replay.queries import Answers
from simcore.replay.table import Replay

SNIFFED_BYTES = 4096


def foreign_formats() -> list[ForeignFormat]:
    return [foreign for game in registry.games().values() for foreign in game.foreign]


def open_replay(path: str | os.PathLike[str]) -> Replay:
    """A `.replay` file, or another program's recording. One that was cut off is not `finished`."""
    if not isinstance(path, str | os.PathLike):
        raise RingsideError(f"a replay to open must be a path, not {path!r}")
    path = Path(path)
    return _open_as(_format_of(path), path)


def open_for_queries(path: Path) -> Replay | Answers:
    """A format with queries of its own answers them from the file as it is, or from a replay made of it."""
    foreign = _format_of(path)
    if foreign and foreign.answers:
        return _answers(foreign.answers, path)
    replay = _open_as(foreign, path)
    for origin in replay.game.foreign:
        if origin.answers and origin.name == replay.header.origin:
            return _answers(origin.answers, replay)
    return replay


def _answers(maker: str, source: Path | Replay) -> Answers:
    answers: Answers = pkgutil.resolve_name(maker)(source)
    return answers


def _open_as(foreign: ForeignFormat | None, path: Path) -> Replay:
    if foreign is None:
        with explained("read", path):
            return _open_archive(path)
    replay: Replay = pkgutil.resolve_name(foreign.reader)(path)
    return replay


def _format_of(path: Path) -> ForeignFormat | None:
    """None for Ringside's own."""
    with explained("read", path), path.open("rb") as file:
        start = file.read(SNIFFED_BYTES)
        if start.startswith(MAGIC):
            if not file.seekable():
                raise RingsideError(f"cannot read {path}: a replay must be a file, not a pipe")
            return None
    if not start:
        cause = crash_cause(path)
        raise RingsideError(f"{path} is empty" + (f". {cause}" if cause else ""))
    for foreign in foreign_formats():
        if foreign.recognise(start):
            return foreign
    for foreign in foreign_formats():
        if path.suffix.lower() == foreign.ending:
            raise RingsideError(f"{path} is not a {foreign.name}: it should be {foreign.looks}")
    *others, last = ["replay", *(foreign.name for foreign in foreign_formats())]
    raise RingsideError(f"{path} is not a {', a '.join(others)} or a {last}")


def convert(
    source: Replay | str | os.PathLike[str], target: str | os.PathLike[str], frames: range | None = None
) -> None:
    """Write a replay, or a file that opens as one, in the format that the ending of `target` names."""
    if not isinstance(target, str | os.PathLike) or not isinstance(frames, range | None):
        raise RingsideError(f"convert takes a path and a range of frames, not {target!r} and {frames!r}")
    with nullcontext(source) if isinstance(source, Replay) else open_replay(source) as replay:
        export(replay, Path(target), frames)


def _open_archive(path: Path) -> Replay:
    file = pa.OSFile(os.fsencode(path))
    try:
        return Replay(Archive(file, str(path)), path)
    except BaseException:
        file.close()  # Windows would not let a refused file be deleted while the error is alive.
        raise
