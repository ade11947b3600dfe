"""The entry point, and the one place where a user's mistake becomes a message and an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from simcore.errors import RingsideError

INPUT_AT_FAULT = 1
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A bot's name may not fit the terminal's encoding.
    try:
        from workbench.cli import bots, commands  # Loading takes long enough for a Ctrl+C to land in it.

        try:
            commands.dispatch(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            _flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except RingsideError as error:
        print(bots.explain(error), file=sys.stderr)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG):
            print(f"error: cannot write the output: {os.strerror(error.errno).lower()}", file=sys.stderr)
        elif not _is_closed_pipe(error):
            raise
    sys.exit(INPUT_AT_FAULT)


def _is_closed_pipe(error: OSError) -> bool:
    """Its reader, such as `head`, has had enough. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _flush() -> None:
    """Left until Python exits, a failure would be shown as a traceback."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
