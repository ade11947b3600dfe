"""Where the user's files live."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import platformdirs

APPLICATION = "ringside"
_fence = ContextVar[Path | None]("fence", default=None)


def home() -> Path:
    """Holds the user's bots, runs and settings."""
    chosen = _fence.get() or _chosen("RINGSIDE_HOME")
    return chosen or platformdirs.user_data_path(APPLICATION, appauthor=False)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Meanwhile, on this thread, it is the home, and nothing outside it is within reach."""
    token = _fence.set(Path(os.path.realpath(folder)))
    try:
        yield
    finally:
        _fence.reset(token)


def is_within_reach(path: Path) -> bool:
    """Whether a file that another file names may be read. Links are followed."""
    fence = _fence.get()
    return fence is None or Path(os.path.realpath(path)).is_relative_to(fence)


def bots() -> Path:
    return home() / "bots"


def scenarios() -> Path:
    return home() / "scenarios"


def battlefields() -> Path:
    return home() / "battlefields"


def runs() -> Path:
    return home() / "runs"


def reports() -> Path:
    return home() / "reports"


def history() -> Path:
    return home() / "history"


def results() -> Path:
    return home() / "results.sqlite"


def cache() -> Path:
    """Holds compiled kernels. It is safe to delete."""
    return _chosen("RINGSIDE_CACHE") or platformdirs.user_cache_path(APPLICATION, appauthor=False)


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
