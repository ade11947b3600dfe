"""What the server takes on. This module imports no library, so that `--help` works without the extra."""

from dataclasses import dataclass

HOST, PORT = "127.0.0.1", 3001
MOST_BOTS = 16
LONGEST_TEXT = 100_000
"""Of a bot or a scenario, in characters."""
LONGEST_ROUTE = 2000
"""For the Agility analysis, in MU."""
LONGEST_WORD = 300
"""Of an id, a name, or any other short text."""
MOST_DIAGNOSTICS = 100
"""For each bot."""
DEEPEST, MOST_NAMES = 4, 100_000
"""How far the data folder is searched: in folders below it, and in names."""


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1_000_000
    body_seconds: float = 30
    turns: int = 20_000
    iterations: int = 10_000
    """Of one PLAN, in a game whose frames are cheap."""
    match_seconds: float = 30
    replay_bytes: int = 32_000_000
    matches: int = 2
    """Those played at once."""
    waiting: int = 32
    """The matches that may queue behind those."""
    battlefields: int = 2000
    """The files in the battlefields folder, beyond which no more are generated."""
