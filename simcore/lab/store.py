"""Results that have been played, in SQLite. It only saves work, so a failure switches it off."""

import hashlib
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError
from simcore.files import make_folder
from simcore.lab.series import Series

FORMAT_VERSION = 1
SECONDS_PER_WRITE = 0.5
LOCK_SECONDS = 30
LONGEST_PIECE = 65_536
PIECES_PER_READ = 64
_STORED = np.dtype([("turns", "<i4"), ("winner", "i1"), ("ending", "i1")])
_TABLES = (
    "CREATE TABLE programs (digest BLOB PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE pairings (digest BLOB PRIMARY KEY, description TEXT NOT NULL)",
    """CREATE TABLE pieces (pairing BLOB NOT NULL, series TEXT NOT NULL, start INTEGER NOT NULL,
       stop INTEGER NOT NULL, results BLOB NOT NULL, PRIMARY KEY (pairing, series, start))""",
)
_READ = """SELECT start, stop, results FROM pieces WHERE pairing = ? AND series = ?
           AND start > ? AND start < ? AND stop > ? ORDER BY start LIMIT ?"""
_FORGET = "DELETE FROM pieces WHERE pairing = ? AND series = ? AND start = ?"
_WRITE = """INSERT INTO pieces VALUES (?, ?, ?, ?, ?) ON CONFLICT (pairing, series, start)
            DO UPDATE SET stop = excluded.stop, results = excluded.results WHERE excluded.stop >= stop"""


class Store:
    """For one thread. Processes share the file: writes are short transactions, and pieces may overlap."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        self._connection: sqlite3.Connection | None = None
        self._unwritten: list[tuple[Lineup, str, int, int, bytes]] = []
        self._written_at = time.monotonic()
        with self._guarded():
            make_folder(path.parent)
            self._connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
            self._prepare(self._connection)

    def pieces(self, lineup: Lineup, series: Series, rounds: range) -> Iterator[tuple[int, NDArray[np.void]]]:
        """What it holds of those rounds, in order and without overlap. Each has its first round."""
        key, reached, passed = _digest(_description(lineup)), rounds.start, rounds.start - LONGEST_PIECE
        while rows := self._execute(_READ, key, str(series), passed, rounds.stop, reached, PIECES_PER_READ):
            for passed, stop, packed in rows:
                if (results := _unpacked(packed, passed, stop)) is None:
                    self._execute(_FORGET, key, str(series), passed)
                elif (first := max(passed, reached)) < min(stop, rounds.stop):
                    reached = min(stop, rounds.stop)
                    yield first, results[first - passed : reached - passed]

    def keep(self, lineup: Lineup, series: Series, start: int, results: NDArray[np.void]) -> None:
        packed = zlib.compress(results.astype(_STORED).tobytes(), 1)
        self._unwritten.append((lineup, str(series), start, start + len(results), packed))
        if time.monotonic() - self._written_at > SECONDS_PER_WRITE:
            self.flush()

    def flush(self) -> None:
        pieces, self._unwritten, self._written_at = self._unwritten, [], time.monotonic()
        if not pieces or (connection := self._connection) is None:
            return
        described = {lineup: _description(lineup) for lineup, *_ in pieces}
        texts = {bot.text for lineup in described for bot in lineup.bots}
        with self._guarded(), connection:
            connection.execute("BEGIN IMMEDIATE")
            for table, rows in (("programs", texts), ("pairings", described.values())):
                values = [(_digest(text), text) for text in rows]
                connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", values)
            connection.executemany(_WRITE, [(_digest(described[lineup]), *rest) for lineup, *rest in pieces])

    def close(self) -> None:
        self.flush()
        if self._connection:
            self._connection.close()
        self._connection = None

    def _prepare(self, connection: sqlite3.Connection) -> None:
        if not _version(connection):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not _version(connection):  # Another process may have been quicker.
                    if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                        raise RingsideError("it is another program's database")
                    for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT_VERSION}"):
                        connection.execute(statement)
        if (version := _version(connection)) > FORMAT_VERSION:
            raise RingsideError(f"its format, version {version}, is from a later Ringside")

    def _execute(self, statement: str, *values: object) -> list[tuple[int, int, bytes]]:
        with self._guarded():
            if self._connection:
                return self._connection.execute(statement, values).fetchall()
        return []

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        # SQLite's message about a damaged table quotes it, and so may not be text.
        except (sqlite3.Error, RingsideError, UnicodeDecodeError) as error:
            self.trouble = f"results are not being kept in {self.path}: {error}"
            self._unwritten = []
            self.close()


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _description(lineup: Lineup) -> str:
    programs = [_digest(bot.text).hex() for bot in lineup.bots]
    setup = {name: value for name, value in vars(lineup.setup).items() if value is not None}
    facts = {"programs": programs, "setup": setup, "revision": lineup.game.revision}
    return msgspec.json.encode(facts).decode()


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _unpacked(packed: bytes, start: int, stop: int) -> NDArray[np.void] | None:
    """None if it is damaged; those matches are then played again."""
    with suppress(zlib.error, TypeError, ValueError):
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(packed, LONGEST_PIECE * _STORED.itemsize + 1)
        if unpacker.eof and len(data) == (stop - start) * _STORED.itemsize:
            return np.frombuffer(data, _STORED)
    return None
