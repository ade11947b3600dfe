"""Opening a recording in any format that Ringside reads. The content decides, not the file's name."""

import os
import pkgutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import msgspec
import pyarrow as pa

from simcore import registry
from simcore.declarations import ForeignFormat
from simcore.errors import RingsideError, explained
from simcore.replay.archive import Archive
from simcore.replay.crashes import crash_cause
from simcore.replay.encoding import MAGIC
from simcore.replay.exporting import ZIPPED, export
from simcore.replay.json_files import GZIP, decode_file, first_key, unzipping
from simcore.replay.queries import Answers
from simcore.replay.table import Replay

SNIFFED_BYTES = 4096
LONGEST_CAUSE = 100
READ_WHOLE_UNDER = 100_000_000 if sys.platform == "win32" else 0
"""Windows lets nobody rename, replace or delete a file that is held open."""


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


@contextmanager
def distrusting(path: Path) -> Iterator[None]:
    """For work on a recording. Values that each make sense may still not fit together in a `.replay` file.

    Another program's recording is made consistent as it is read, so there such an error is Ringside's own.
    """
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, pa.ArrowException) as error:
        if _format_of(path):
            raise
        cause = textwrap.shorten(f"{type(error).__name__}: {error}", LONGEST_CAUSE, placeholder="…")
        raise RingsideError(f"{path} seems damaged: its frames make no sense ({cause})") from error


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
    formats = foreign_formats()
    if start.startswith(GZIP):
        with unzipping(path) as content:
            start, formats = content.read(SNIFFED_BYTES), [each for each in formats if each.keys]
    if fitting := [each for each in formats if each.recognise(start)]:
        return _by_keys(path, fitting) if len(fitting) > 1 and fitting[0].keys else fitting[0]
    if named := [each for each in formats if path.name.lower().removesuffix(ZIPPED).endswith(each.ending)]:
        raise RingsideError(f"{path} is not a {_either(named)}: it should be {named[-1].looks}")
    raise RingsideError(f"{path} is not a replay, a {_either(foreign_formats())}")


def _by_keys(path: Path, formats: list[ForeignFormat]) -> ForeignFormat:
    owners = {key: each for each in formats for key in each.keys}
    if key := first_key(path, owners):
        return owners[key]
    decode_file(path, msgspec.Raw, _either(formats))  # If it is broken, that is the cause to name.
    wanted = " or ".join(f"`{each.keys[0]}`" for each in formats)
    raise RingsideError(f"{path} is not a {_either(formats)}: it has no field {wanted}")


def _either(formats: list[ForeignFormat]) -> str:
    *others, last = (each.name for each in formats)
    return f"{', a '.join(others)} or a {last}" if others else last


def convert(
    source: Replay | str | os.PathLike[str], target: str | os.PathLike[str], frames: range | None = None
) -> None:
    """Write a replay, or a file that opens as one, in the format that the ending of `target` names."""
    if not isinstance(target, str | os.PathLike) or not isinstance(frames, range | None):
        raise RingsideError(f"convert takes a path and a range of frames, not {target!r} and {frames!r}")
    with nullcontext(source) if isinstance(source, Replay) else open_replay(source) as replay:
        export(replay, Path(target), frames)


def _open_archive(path: Path) -> Replay:
    if path.stat().st_size < READ_WHOLE_UNDER:
        return Replay(Archive(pa.BufferReader(path.read_bytes()), str(path)), path)
    file = pa.OSFile(os.fsencode(path))
    try:
        return Replay(Archive(file, str(path)), path)
    except BaseException:
        file.close()  # Windows would not let a refused file be deleted while the error is alive.
        raise
