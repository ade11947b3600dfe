"""A world's ticks as a replay, with the state and view columns of a match between bots."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.game import NOBODY, ONGOING, Outcome, lists_among
from simcore.games.skirmish import GAME, sandbox_entries
from simcore.games.skirmish.sandbox.stage import Stage
from simcore.games.skirmish.state import COLOURS, MOST_EVENTS, VIEW, WORLD
from simcore.jit.compiling import call
from simcore.replay.columns import Slot, columns_of, record_slots
from simcore.replay.encoding import Encoder
from simcore.replay.header import Entrant, Header
from simcore.replay.table import Replay

ORIGIN = "sandbox recording"
FRAMES_PER_REEL = 256
_LISTS = lists_among(WORLD.names or ())


class Recorder:
    """Frame 0 is the world as it stands, and each tick adds one. Full reels are compressed at once."""

    def __init__(self, stage: Stage, seed: int, state: NDArray[np.void], by_hand: bytes) -> None:
        self._stage = stage
        self._header = Header(
            setup=stage.setup,
            revision=GAME.revision,
            seed=seed,
            bots=tuple(Entrant(colour.title()) for colour in COLOURS),
            roster=stage.roster,
            origin=ORIGIN,
        )
        self._labels: Mapping[str, Sequence[str]] = {
            **GAME.labels,
            **stage.layout.labels,
            "kind": [kind.name for kind in GAME.events],
        }
        self._reel, self._rows = np.zeros(FRAMES_PER_REEL, WORLD), 0
        self._deeds: dict[int, NDArray[Any]] = {}
        """By row of the reel: the events that came before its tick's own."""
        self._view = np.zeros(1, VIEW)
        self._encoder: Encoder | None = None
        self._pieces: list[bytes] = []
        self._stale = 0
        """The bytes of the log of deeds that came before the recording began."""
        self._still(state, b"")
        self._stale = len(by_hand)

    def film(self) -> NDArray[np.void]:
        """Room for at least one frame. `keep` must be told how many were written."""
        if self._rows == FRAMES_PER_REEL:
            self._encode(is_last=False)
        return self._reel[self._rows :]

    def keep(self, frames: int, by_hand: bytes) -> None:
        """`by_hand` is the log of the deeds before the first of them."""
        if new := by_hand[self._stale :]:
            self._deeds[self._rows] = np.frombuffer(new, sandbox_entries.LOGGED)["event"]
        self._rows, self._stale = self._rows + frames, 0

    def finish(self, state: NDArray[np.void], by_hand: bytes, outcome: Outcome | None) -> Replay:
        """What was done by hand since the last tick gets a frame of its own."""
        if by_hand[self._stale :] or _differ(self._reel[self._rows - 1], state[0]):
            self._still(state, by_hand)
        encoder = self._encode(is_last=True)
        return Replay.from_bytes(b"".join([*self._pieces, encoder.end(outcome)]))

    def _still(self, state: NDArray[np.void], by_hand: bytes) -> None:
        film = self.film()
        film[0] = state[0]
        film["event_count"][0] = 0
        self.keep(1, by_hand)

    def _encode(self, *, is_last: bool) -> Encoder:
        worlds = self._reel[: self._rows]
        # A world can be stepped past its end, but in a replay only the last frame has one.
        earlier = worlds[:-1] if is_last else worlds
        earlier["ending"], earlier["winner"] = ONGOING, NOBODY
        lists = {name: [world[name][: world[count]] for world in worlds] for name, count in _LISTS.items()}
        for row, deeds in self._deeds.items():
            events = lists["events"][row] = np.concatenate([deeds, lists["events"][row]], dtype=deeds.dtype)
            fitting = worlds["event_count"][row] = min(len(events), MOST_EVENTS)
            worlds["events"][row, :fitting] = events[:fitting]  # So that they count as damage per second.
        views = np.zeros(len(worlds), VIEW)
        call(GAME, sandbox_entries.develop, worlds, self._stage.rules, self._view, views)
        columns = columns_of([*self._slots(worlds), *self._slots(views)])
        batch = pa.record_batch(columns | {name: self._list_column(rows) for name, rows in lists.items()})
        self._encoder = self._encoder or Encoder(self._header, batch.schema)
        self._pieces.append(self._encoder.batch(batch))
        self._deeds.clear()
        self._rows = 0
        return self._encoder

    def _slots(self, records: NDArray[Any]) -> Iterator[Slot]:
        return record_slots(GAME, self._header.roster, self._labels, records)

    def _list_column(self, rows: Sequence[NDArray[Any]]) -> pa.Array:
        elements = np.frombuffer(b"".join(row.tobytes() for row in rows), rows[0].dtype)
        fields = columns_of(self._slots(elements))
        offsets = np.cumsum([0, *map(len, rows)]).astype(np.int32)
        return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays([*fields.values()], [*fields]))


def _differ(frame: Any, world: Any) -> bool:
    """In what can be seen. New orders alone are not worth a frame."""
    seen, units = ["x", "z", "hp", "mana", "timers"], slice(world["headcount"])
    return bool(frame["last_shot"] != world["last_shot"]) or not all(
        np.array_equal(frame["units"][field][units], world["units"][field][units]) for field in seen
    )
