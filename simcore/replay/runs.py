"""The runs folder: every recorded match, and a note beside any that crashed."""

import faulthandler
import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from simcore import folders
from simcore.errors import RingsideError, explained
from simcore.files import make_folder, safe_stem, unused_path
from simcore.replay.encoding import ENDING
from simcore.replay.header import Header

MOST_UNNAMED_BYTES = 200_000_000
NOTE_ENDING = ".crash.txt"
BOTS_IN_A_NAME = 3
_UNNAMED = re.compile(r"\d{8}-\d{6}-\w+(-vs-\w+)*-seed-\d+(_\d+)?")
_KILLED = "Ringside was killed, or the machine stopped, while this match was being recorded."


class Run(NamedTuple):
    path: Path
    modified: float
    size: int

    @property
    def named(self) -> bool:
        """A run that its user has renamed is never pruned."""
        return not _UNNAMED.fullmatch(self.path.stem)


def list_runs() -> list[Run]:
    """The newest first."""
    found = []
    for path in folders.runs().glob(f"*{ENDING}"):
        with suppress(OSError):  # Another process may be pruning.
            status = path.stat()
            found.append(Run(path, status.st_mtime, status.st_size))
    return sorted(found, key=lambda run: (run.modified, run.path), reverse=True)


def note_of(path: Path) -> Path:
    return path.with_name(path.stem + NOTE_ENDING)


def crash_cause(path: Path) -> str | None:
    """The first line of the note beside a run, if there is one."""
    with suppress(OSError):
        return note_of(path).read_text(encoding="utf-8", errors="replace").partition("\n")[0]
    return None


def keep(header: Header, pieces: Iterable[bytes], *, in_runs: bool = True, out: Path | None = None) -> Path:
    """Write a match as it is played: in the runs folder, at `out`, or both. Returns `out` if it is given."""
    with ExitStack() as stack:
        files: dict[Path, BinaryIO] = {}
        if out is not None:
            _refuse_other_endings(out)
            make_folder(out.parent)
            files[out] = stack.enter_context(_writing(out, "ab"))  # An old file is kept until all are open.
        if in_runs:
            path, files[path] = stack.enter_context(_new_run(header))
        for path in files:
            stack.enter_context(_noting_a_crash(path))
        _write(files, pieces)
    if in_runs:
        prune()
    return next(iter(files))


def rename(path: Path, name: str) -> Path:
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


def _refuse_other_endings(out: Path) -> None:
    if out.suffix.lower() != ENDING:
        raise RingsideError(f"cannot write {out}: a replay's name must end in {ENDING}")


def _write(files: dict[Path, BinaryIO], pieces: Iterable[bytes]) -> None:
    for number, piece in enumerate(pieces):
        for path, file in files.items():
            with explained("write", path):
                if number == 0:
                    file.truncate(0)
                file.write(piece)
                file.flush()


@contextmanager
def _writing(path: Path, mode: str) -> Iterator[BinaryIO]:
    with explained("write", path):
        file = path.open(mode)
    try:
        yield file  # type: ignore[misc]
    finally:
        with suppress(OSError):  # Each write was flushed, and a failure has been reported there.
            file.close()


@contextmanager
def _new_run(header: Header) -> Iterator[tuple[Path, BinaryIO]]:
    make_folder(folders.runs())
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-{_matchup([bot.name for bot in header.bots])}-seed-{header.seed}"
    with explained("write in", folders.runs()):
        while True:
            path = unused_path(folders.runs(), stem, ENDING)
            with suppress(FileExistsError):  # Another process took the name just now.
                path.touch(exist_ok=False)
                break
    with _writing(path, "ab") as file:
        yield path, file


def _matchup(names: Sequence[str]) -> str:
    return "-vs-".join(safe_stem(name)[:16] for name in names[:BOTS_IN_A_NAME])


@contextmanager
def _noting_a_crash(path: Path) -> Iterator[None]:
    """The note is written first and removed on success, since a killed process can write nothing."""
    with _writing(note_of(path), "wb") as note:
        with explained("write", note_of(path)):
            note.write(f"{_KILLED}\n".encode())
            note.flush()
        catches_faults = not faulthandler.is_enabled()
        if catches_faults:
            faulthandler.enable(note)
        try:
            yield
        except BaseException as error:
            with suppress(OSError):
                note.seek(0)
                note.write(_describe(error).encode(errors="replace"))
                note.truncate()
            raise
        finally:
            if catches_faults:
                faulthandler.disable()
    with explained("delete", note_of(path)):
        note_of(path).unlink(missing_ok=True)


def _describe(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        cause = str(error) or "interrupted with Ctrl+C"
    else:
        cause = str(error) if isinstance(error, RingsideError) else f"{type(error).__name__}: {error}"
    return f"The recording stopped: {cause}\n\n{''.join(traceback.format_exception(error))}"
