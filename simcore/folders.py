"""Where the user's files live."""

import os
from pathlib import Path

import platformdirs

APPLICATION = "ringside"


def home() -> Path:
    """Holds the user's bots, runs and settings."""
    return _chosen("RINGSIDE_HOME") or platformdirs.user_data_path(APPLICATION, appauthor=False)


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
