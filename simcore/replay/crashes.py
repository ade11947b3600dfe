"""The note that says why a recording stopped."""

import faulthandler
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simcore.errors import RingsideError, explained
from simcore.files import writing

NOTE_ENDING = ".crash.txt"
_KILLED = "Ringside was killed or the machine stopped, unless this match is still being recorded."


def note_of(path: Path) -> Path:
    return path.with_name(path.stem + NOTE_ENDING)


def crash_cause(path: Path) -> str | None:
    """One line from the note beside a run, if there is one."""
    with suppress(OSError):
        first, _, rest = note_of(path).read_text(encoding="utf-8", errors="replace").partition("\n")
        fault = rest.partition("\n")[0] if first == _KILLED else ""  # faulthandler appends to the note.
        return fault or first or None
    return None


@contextmanager
def noting_a_crash(path: Path) -> Iterator[None]:
    """The note is written first and removed on success, since a killed process can write nothing."""
    with writing(note_of(path), "wb") as note:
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
