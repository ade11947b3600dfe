"""Writing a battlefield: as JSON, or as a picture."""

import gzip
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from simcore.errors import RingsideError
from simcore.files import replacing
from simcore.terrain import pictures
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.kernels.records import Cover, Movement
from simcore.terrain.kinds import Kind
from simcore.terrain.reading import FORMAT_VERSION

_MOVEMENTS = dict(zip(Movement, ("normal", "difficult", "difficult", "impassable"), strict=True))
_SIGHTS = dict(zip(Cover, ("clear", "soft", "soft", "blocking"), strict=True))
_COVERS = dict(zip(Cover, ("none", "soft", "hard", "hard"), strict=True))


def save(field: Battlefield, file: str | PathLike[str]) -> None:
    """The name's ending chooses the format."""
    path = Path(file)
    writers = {
        ".json": encode,
        ".json.gz": lambda field: gzip.compress(encode(field)),
        ".svg": lambda field: pictures.svg(field).encode(),
        ".png": pictures.png,
    }
    write = next((each for ending, each in writers.items() if path.name.lower().endswith(ending)), None)
    if write is None:
        raise RingsideError(f"cannot write {path}: the name must end in one of {', '.join(writers)}")
    field.check_pieces()
    with replacing(path) as opened:
        opened.write(write(field))


def encode(field: Battlefield) -> bytes:
    table = {
        "version": FORMAT_VERSION,
        "exportedAt": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        **essentials(field),
        "delaunayMesh": {
            "vertices": [vertex._asdict() for vertex in field.mesh.vertices],
            "triangles": field.mesh.triangles,
        },
        "stats": {
            "placed": len(field.pieces),
            "density": 100 * len(field.pieces) / (field.width * field.height),
            "fitnessScore": field.fitness,
        },
    }
    return msgspec.json.encode(table, enc_hook=float) + b"\n"


def essentials(field: Battlefield) -> dict[str, Any]:
    """All that `decode` reads."""
    origin = {"seed": field.seed, "densities": None if field.densities is None else str(field.densities)}
    return {
        "dimensions": {"width": field.width, "height": field.height},
        "metadata": {"mode": "balanced", "generator": "Ringside"}
        | {key: value for key, value in origin.items() if value is not None},
        "terrainTypes": {piece.kind.name: type_entry(piece.kind) for piece in field.pieces},
        "terrainInstances": [
            {
                "typeRef": piece.kind.name,
                "position": piece.centre._asdict(),
                "rotation": piece.rotation,
                "vertices": [vertex._asdict() for vertex in piece.vertices],
            }
            for piece in field.pieces
        ],
    }


def type_entry(kind: Kind) -> dict[str, Any]:
    return {
        "name": kind.name,
        "los": _SIGHTS[kind.cover],
        "movement": _MOVEMENTS[kind.movement],
        "cover": _COVERS[kind.cover],
        "baseSize": kind.width,
    }
