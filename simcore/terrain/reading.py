"""Reading `battlefield.json`, as the MEST Tactics simulator writes it, and as people do."""

import gzip
import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import msgspec

from simcore.errors import RingsideError, explained
from simcore.game import LAST_SEED
from simcore.schemas import Fault, brackets_in, checked
from simcore.terrain.battlefield import Battlefield, check_extent
from simcore.terrain.densities import Densities, densities_of
from simcore.terrain.kernels.records import Cover, Movement
from simcore.terrain.kinds import SIZES, Kind, plain_words, recognised, size_key
from simcore.terrain.pieces import FARTHEST, Piece, Point

FORMAT_VERSION = "1.0"
MOST_BYTES = 32 << 20
MOST_BRACKETS = 1_000_000
"""The largest table has under half as many, with its mesh. Each takes many times its size in memory."""
LONGEST_NAME = 100
BUNDLED = Path(str(files("resources") / "battlefields"))
MOVEMENTS = {"normal": Movement.CLEAR, "difficult": Movement.ROUGH, "impassable": Movement.IMPASSABLE}
SIGHTS = {"clear": Cover.NONE, "soft": Cover.SOFT, "blocking": Cover.BLOCKING}
COVERS = {"none": Cover.NONE, "soft": Cover.SOFT, "hard": Cover.HARD}
_GZIP = b"\x1f\x8b"
_Number = Annotated[float, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]


class _Place(msgspec.Struct):
    x: _Number
    y: _Number


class _Dimensions(msgspec.Struct):
    width: float
    height: float


class _Type(msgspec.Struct, rename="camel"):
    los: str = "clear"
    movement: str = "normal"
    cover: str = "none"
    base_size: Annotated[float, msgspec.Meta(gt=0, le=FARTHEST)] = 1


class _Instance(msgspec.Struct, rename="camel"):
    type_ref: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]
    vertices: list[_Place] | None = None
    position: _Place | None = None
    rotation: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)] | None = None


class _File(msgspec.Struct, rename="camel"):
    dimensions: _Dimensions
    terrain_instances: list[_Instance]
    terrain_types: Any = None
    metadata: Any = None
    version: Any = FORMAT_VERSION


_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_SPELLINGS = {
    key.lower(): key
    for kind in (_Place, _Dimensions, _Type, _Instance, _File)
    for key in (*kind.__struct_encode_fields__, "seed", "densities")
}


def load(file: str | PathLike[str]) -> Battlefield:
    """From a file, which may be gzipped; or the empty field of a size, by its name."""
    path = Path(file)
    with explained("read", path):
        if size_key(str(file)) in SIZES and not path.is_file():
            path = BUNDLED / f"{size_key(str(file))}.json"
        with path.open("rb") as opened:
            try:
                data = (gzip.GzipFile(fileobj=opened) if opened.peek(2)[:2] == _GZIP else opened).read(
                    MOST_BYTES + 1
                )
            except (gzip.BadGzipFile, EOFError, zlib.error):
                raise RingsideError(f"cannot read {path}: it is a damaged gzip file") from None
    try:
        return decode(data)
    except RingsideError as error:
        raise RingsideError(f"cannot read {path}: {error}") from None


def decode(data: bytes | str) -> Battlefield:
    read = checked(_parsed(data), _File)
    major = str(read.version).partition(".")[0]
    if major.isdecimal() and major.lstrip("0") not in ("", "1"):
        raise RingsideError(
            f"its format is version {read.version!s:.20}, and this Ringside reads {FORMAT_VERSION}"
        )
    check_extent(read.dimensions.width, read.dimensions.height, len(read.terrain_instances))
    types = {plain_words(key): value for key, value in _table(read.terrain_types).items()}
    kinds, warnings = {}, []
    for name in dict.fromkeys(each.type_ref for each in read.terrain_instances):
        if _HALF_CHARACTER.search(name):  # JSON can spell one, but it could not be saved again.
            raise RingsideError(f"the terrain {name!a:.40} holds half of a character")
        kinds[name] = recognised(name) or _described(name, types.get(plain_words(name), {}))
        if kinds[name].layer is None and plain_words(name) not in types:
            warnings.append(f"{name} is no known terrain, so it counts as Clear")
    pieces = (
        _piece(number, each, kinds[each.type_ref]) for number, each in enumerate(read.terrain_instances)
    )
    field = Battlefield(
        read.dimensions.width, read.dimensions.height, tuple(pieces), warnings=tuple(warnings)
    )
    field.check_pieces()
    metadata = _table(read.metadata)
    return replace(field, seed=_seed(metadata.get("seed")), densities=_densities(metadata.get("densities")))


def _parsed(data: bytes | str) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise RingsideError(f"it is larger than {MOST_BYTES >> 20} MB")
    if brackets_in(data) > MOST_BRACKETS:
        raise RingsideError(f"it has more than {MOST_BRACKETS:,} objects and lists")
    if not data.strip():
        raise RingsideError("it is empty")
    try:
        table = json.loads(
            data, object_pairs_hook=lambda pairs: {_SPELLINGS.get(k.lower(), k): v for k, v in pairs}
        )
    except json.JSONDecodeError as error:
        raise RingsideError(f"it is not JSON at line {error.lineno}, column {error.colno}") from None
    except UnicodeError:
        raise RingsideError("it is not text in UTF-8") from None
    except (RecursionError, ValueError):
        raise RingsideError("it is nested too deeply, or has a number that is too long") from None
    if not isinstance(table, dict) or "dimensions" not in table:
        raise RingsideError("it is not a battlefield, as it has no dimensions")
    return table


def _table(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _described(name: str, entry: Any) -> Kind:
    try:
        rules = checked(entry, _Type)
        cover = max(_one_of(SIGHTS, "los", rules.los), _one_of(COVERS, "cover", rules.cover))
        movement = _one_of(MOVEMENTS, "movement", rules.movement)
    except Fault as fault:
        raise RingsideError(f"terrainTypes, {name}: {fault}") from None
    return Kind(name, None, rules.base_size, rules.base_size, 0, movement, cover)


def _one_of(choices: Mapping[str, Any], key: str, word: str) -> Any:
    if word.strip().lower() not in choices:
        raise Fault(key, f"use one of {', '.join(choices)}, not {word:.40}")
    return choices[word.strip().lower()]


def _piece(number: int, read: _Instance, kind: Kind) -> Piece:
    if read.vertices:
        return Piece(kind, tuple(Point(each.x, each.y) for each in read.vertices), read.rotation or 0)
    if read.position is None:
        raise RingsideError(f"piece {number} ({kind.name}): it needs vertices or a position")
    return Piece.of(kind, (read.position.x, read.position.y), read.rotation or 0)


def _seed(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value <= LAST_SEED else None


def _densities(value: Any) -> Densities | None:
    with suppress(RingsideError):  # They only say where the field came from.
        return densities_of(value) if isinstance(value, str) else None
    return None
