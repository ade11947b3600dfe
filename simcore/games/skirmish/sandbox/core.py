"""What a world and its unit handles share: the state, and the calls that move it on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import NOBODY, ONGOING, Outcome
from simcore.games.skirmish import GAME, sandbox_entries
from simcore.games.skirmish.sandbox.events import Events
from simcore.games.skirmish.sandbox.recording import Recorder
from simcore.games.skirmish.sandbox.stage import Stage
from simcore.games.skirmish.sandbox_entries import LOGGED, Deed
from simcore.games.skirmish.state import MOST_EVENTS, WORLD
from simcore.jit.compiling import call

NO_PILOTS = np.zeros(0, np.int64)
_NO_FILM = np.zeros(0, WORLD)
_LOG_LENGTH = 16 * MOST_EVENTS
_LAST_TICK = 2**31 - 2


@dataclass(frozen=True)
class Snapshot:
    """A whole world at one moment. It never changes, and any world can be restored from it."""

    stage: Stage = field(repr=False)
    state: bytes = field(repr=False)
    seed: int
    played: bytes = field(repr=False)
    by_hand: bytes = field(repr=False)
    dead_before: int = field(repr=False)


class Core:
    def __init__(self, stage: Stage, seed: int) -> None:
        self.stage, self.seed = stage, seed
        self.state = np.zeros(1, WORLD)
        self.recorder: Recorder | None = None
        self.played = b""
        """The log of the latest step."""
        self.by_hand = b""
        """The log of the deeds since then. Kept apart from the state, it has room for any number."""
        self.dead_before = 0
        """The units that were dead when their reward trackers were last read."""
        self._log = np.empty(_LOG_LENGTH, LOGGED)

    def call(self, entry: Callable[..., Any], *arguments: Any) -> Any:
        return call(GAME, entry, self.state, self.stage.rules, *arguments)

    @property
    def tick(self) -> int:
        return int(self.state["turn"][0])

    @property
    def events(self) -> Events:
        return Events(self.by_hand or self.played, self.stage.ability_names)

    @property
    def outcome(self) -> Outcome | None:
        ending, winner = self.call(sandbox_entries.judge)
        if ending == ONGOING:
            return None
        return Outcome(None if winner == NOBODY else winner, GAME.endings[ending].name, self.tick)

    def advance(self, ticks: int, pilots: NDArray[np.int64]) -> Events:
        if self.tick + ticks > _LAST_TICK:
            raise RingsideError(f"a world cannot count past tick {_LAST_TICK:,}")
        if ticks == 0 or (len(pilots) and self.outcome):
            return Events(b"", ())  # Any deeds wait for a tick, or no frame would hold them.
        recorder, logs, played, is_done = self.recorder, [self.by_hand], 0, False
        while not is_done:
            before, film = played, recorder.film() if recorder else _NO_FILM
            played, logged, is_done = self.call(
                sandbox_entries.advance, played, ticks, pilots, self.seed, self._log, film
            )
            logs.append(self._log[:logged].tobytes())
            if recorder:
                recorder.keep(played - before, self.by_hand)
            self.by_hand = b""
        self.played = b"".join(logs)
        return self.events

    def do(self, deed: Deed, unit: int, other: int = NOBODY, detail: int = 0, amount: float = 0.0) -> float:
        result, logged = self.call(
            sandbox_entries.do_deed, deed.value, unit, other, detail, amount, self._log
        )
        self.played = b""
        self.by_hand += self._log[:logged].tobytes()
        return float(result)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.stage, self.state.tobytes(), self.seed, self.played, self.by_hand, self.dead_before
        )

    def restore(self, snapshot: Snapshot) -> None:
        # As bytes, since numpy would copy a record field by field.
        self.state.view(np.uint8)[:] = np.frombuffer(snapshot.state, np.uint8)
        self.stage, self.seed, self.dead_before = snapshot.stage, snapshot.seed, snapshot.dead_before
        self.played, self.by_hand = snapshot.played, snapshot.by_hand
