"""The field and the forces of one battle, as its replay keeps them. An imported audit has one too."""

import zlib
from collections import deque
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from simcore.errors import RingsideError
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.limits import MOST_SIZ, USUAL_SIZ
from simcore.terrain.reading import MOST_BYTES, decode
from simcore.terrain.writing import essentials

if TYPE_CHECKING:
    from simcore.replay.table import Replay


class Soldier(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One model, at its place in the roster, where it goes by its call sign. An audit may lack the rest."""

    archetype: str = ""
    lineage: str = ""
    """It names the portrait's sheet; empty is the usual one."""
    siz: int = USUAL_SIZ
    bp: int | None = None
    attributes: dict[str, int] = {}
    """By CCA, RCA and so on."""
    melee: str = ""
    ranged: str = ""
    optimal_range: float = 0
    """Of that weapon, in full light."""
    armour: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    """Of it and all its items, as in `Laden 2`."""
    foreign_id: str = ""


class Muster(msgspec.Struct, frozen=True, kw_only=True):
    field: Battlefield
    lighting: str
    visibility: float
    soldiers: tuple[Soldier, ...]
    notes: tuple[str, ...] = ()
    """For whoever watches, such as that an audit's battlefield was not found."""
    missing_field: str | None = None
    """The name of that battlefield, for which an open `field` stands in."""
    mission_id: str = "QAI_11"
    mission: str = "Elimination"

    def preamble(self) -> bytes:
        table = msgspec.structs.asdict(self) | {"field": essentials(self.field)}
        preamble = zlib.compress(msgspec.json.encode(table, enc_hook=float))
        _latest.append((preamble, self))
        return preamble


_latest: deque[tuple[bytes, Muster]] = deque(maxlen=1)
"""A battle is mostly read just after it is recorded, and its terrain need not then be checked again."""


def muster_of(replay: "Replay") -> Muster:
    preamble = replay.header.preamble or b""
    muster = dict(_latest.copy()).get(preamble) or _muster_in(preamble)
    if muster is None or len(muster.soldiers) != len(replay.roster):
        raise RingsideError("this replay's battlefield and forces are damaged")
    return muster


@lru_cache(8)
def _muster_in(preamble: bytes) -> Muster | None:
    try:
        data = zlib.decompressobj().decompress(preamble, MOST_BYTES)
        table = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
        field = decode(bytes(table.pop("field")))
        rest = {key: msgspec.json.decode(value) for key, value in table.items()}
        muster = msgspec.convert(rest | {"field": field}, Muster)
    except (zlib.error, msgspec.MsgspecError, LookupError, ValueError, RecursionError):
        return None
    is_sound = 0 < muster.visibility < 1e6 and all(0 <= each.siz <= MOST_SIZ for each in muster.soldiers)
    return muster if is_sound else None
