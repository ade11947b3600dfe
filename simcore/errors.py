"""The one exception type for mistakes that a user can put right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from os import PathLike


class RingsideError(Exception):
    """The input is at fault. The message is complete, and is shown without a traceback."""


@contextmanager
def explained(action: str, path: str | PathLike[str]) -> Iterator[None]:
    """Turn the system's refusal into 'cannot <action> <path>: <reason>'."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise RingsideError(f"cannot {action} {path}: {reason[:1].lower()}{reason[1:]}") from error


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known spelling nearest to `word`, whatever its case."""
    spellings = {name.upper(): name for name in known}
    found = get_close_matches(word.upper(), spellings, n=1, cutoff=0.66)
    return spellings[found[0]] if found else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word; empty where nothing is near."""
    guess = closest(word, known)
    return f"; did you mean {guess}?" if guess else ""
