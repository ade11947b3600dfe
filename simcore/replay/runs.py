"""The runs folder: every recorded match, and a note beside any that crashed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from simcore import folders, registry
from simcore.errors import RingsideError, explained
from simcore.files import make_folder, replacing, safe_stem, unused_path, writing
from simcore.replay.crashes import crash_cause as crash_cause
from simcore.replay.crashes import note_of as note_of
from simcore.replay.crashes import noting_a_crash
from simcore.replay.encoding import ENDING
from simcore.replay.exporting import check_ending, export
from simcore.replay.header import Header
from simcore.replay.opening import open_replay
from simcore.replay.table import Replay

MOST_UNNAMED_BYTES = 200_000_000
BOTS_IN_A_NAME = 3
LETTERS_FOR_A_BOT = 16
_UNNAMED = re.compile(r"\d{8}-\d{6}-\w+(-vs-\w+)*-seed-\d+(_\d+)?")


class Run(NamedTuple):
    path: Path
    modified: float
    size: int

    @property
    def named(self) -> bool:
        """A run that its user has renamed is never pruned."""
        return not _UNNAMED.fullmatch(self.path.stem)


def list_runs() -> list[Run]:
    """The newest first. There are none in a folder that cannot be read."""
    found = []
    with suppress(OSError):
        for path in folders.runs().glob(f"*{ENDING}"):
            with suppress(OSError):  # Another process may be pruning.
                status = path.stat()
                found.append(Run(path, status.st_mtime, status.st_size))
    return sorted(found, key=lambda run: (run.modified, run.path), reverse=True)


def keep(header: Header, pieces: Iterable[bytes], *, in_runs: bool = True, out: Path | None = None) -> Path:
    """Write a match as it is played: in the runs folder, at `out`, or both. Returns `out` if it is given."""
    if (
        out is not None and out.suffix.lower() != ENDING
    ):  # Such a file can only be written from a whole match.
        check_ending(out, registry.game_named(header.setup.game))
        with open_replay(keep(header, pieces)) if in_runs else Replay.from_bytes(b"".join(pieces)) as replay:
            export(replay, out)
        return out
    remaining = iter(pieces)
    with ExitStack() as stack:
        files = dict([stack.enter_context(_new_run(header))] if in_runs else [])
        first = next(remaining)
        if out is not None:
            with replacing(out) as file:  # An older file stays until there are frames to take its place.
                file.write(first)
        _append(files, first)
        if out is not None:
            stack.enter_context(noting_a_crash(out))
            files[out] = stack.enter_context(writing(out, "ab"))
        for piece in remaining:
            _append(files, piece)
    if in_runs:
        prune()
    return out or next(iter(files))


def rename(path: Path, name: str) -> Path:
    if path.stem == safe_stem(name):
        return path
    renamed = unused_path(path.parent, safe_stem(name), ENDING)
    with explained("rename", path):
        path.rename(renamed)
        with suppress(FileNotFoundError):
            note_of(path).rename(note_of(renamed))
    return renamed


def delete(path: Path) -> None:
    with explained("delete", path):
        path.unlink(missing_ok=True)
        note_of(path).unlink(missing_ok=True)


def prune(most_bytes: int | None = None) -> None:
    """Delete the oldest unnamed runs, down to the limit. The newest stays, however large it is."""
    limit = MOST_UNNAMED_BYTES if most_bytes is None else most_bytes
    total = 0
    for place, run in enumerate(run for run in list_runs() if not run.named):
        total += run.size
        if total > limit and place > 0:
            with suppress(RingsideError):  # Windows refuses while the run is open; a later run takes it.
                delete(run.path)


def _append(files: dict[Path, BinaryIO], piece: bytes) -> None:
    for path, file in files.items():
        with explained("write", path):
            file.write(piece)
            file.flush()


@contextmanager
def _new_run(header: Header) -> Iterator[tuple[Path, BinaryIO]]:
    path = _claim(header)
    try:
        with noting_a_crash(path), writing(path, "ab") as file:
            yield path, file
    except RingsideError:
        with suppress(OSError, RingsideError):
            if not path.stat().st_size:  # It was refused before it began, which is no crash.
                delete(path)
        raise


def _claim(header: Header) -> Path:
    make_folder(folders.runs())
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{_matchup([bot.name for bot in header.bots])}-seed-{header.seed}"
    with explained("write in", folders.runs()):
        while True:
            path = unused_path(folders.runs(), stem, ENDING)
            with suppress(FileExistsError):  # Another process took the name just now.
                path.touch(exist_ok=False)
                return path


def _matchup(names: Sequence[str]) -> str:
    return "-vs-".join(safe_stem(name)[:LETTERS_FOR_A_BOT] for name in names[:BOTS_IN_A_NAME])
