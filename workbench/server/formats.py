"""A replay as a part of an answer."""

import io
import pkgutil
from collections.abc import Callable
from typing import Any

import msgspec

from simcore.declarations import ForeignFormat
from simcore.game import Game
from simcore.replay.table import Replay

Watch = Callable[[int], None]
"""It is told the bytes so far, and may raise to stop."""


def json_format(game: Game) -> ForeignFormat | None:
    return next((each for each in game.foreign if each.keys and each.writer), None)


def as_foreign(replay: Replay, frames: range | None = None, watch: Watch = lambda size: None) -> bytes:
    """In the JSON of the program that its game follows."""
    foreign, file = json_format(replay.game), _Watched(watch)
    assert foreign and foreign.writer
    pkgutil.resolve_name(foreign.writer)(replay, file, frames or range(len(replay)))
    return file.getvalue()


def as_columns(replay: Replay, watch: Watch) -> bytes:
    """Each column of the file as a list. Little is unpacked at a time, so `watch` bounds the memory too."""
    pieces: dict[str, list[bytes]] = {name: [] for name in replay.columns}
    size = sum(len(name) + len('"":[],') for name in pieces)
    for batch in replay.batches():
        for column, own in zip(batch.columns, pieces.values(), strict=True):
            own.append(msgspec.json.encode(column.to_pylist())[1:-1])  # NaN becomes null.
            watch(size := size + len(own[-1]) + 1)
    columns = {name: msgspec.Raw(b"[%b]" % b",".join(filter(None, own))) for name, own in pieces.items()}
    return msgspec.json.encode({"frames": len(replay), "roster": replay.roster, "columns": columns})


class _Watched(io.BytesIO):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch = watch

    def write(self, data: Any, /) -> int:
        self._watch(self.tell() + len(data))
        return super().write(data)
