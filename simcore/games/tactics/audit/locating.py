"""Finding the battlefield of an audit."""

import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec

from simcore import folders
from simcore.errors import RingsideError
from simcore.games.tactics.audit import shape
from simcore.replay.json_files import Misfit
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.reading import BUNDLED, LONGEST_NAME, decode, load


class Located(NamedTuple):
    field: Battlefield
    notes: tuple[str, ...]
    missing: str | None = None
    """The name that was looked for in vain."""


def locate(table: shape.Table, terrain: list[shape.Piece] | None, folder: Path) -> Located:
    """`folder` holds the audit."""
    try:
        bare = Battlefield(table.width_mu, table.height_mu)
    except RingsideError as error:
        raise Misfit(".battlefield", str(error)) from None
    if terrain is not None:
        field = _of_terrain(bare, terrain)
        return Located(field, _warnings(field))
    name, refusals = PureWindowsPath(table.export_path or "").name, []  # It splits at either slash.
    for path in filter(os.path.isfile, dict.fromkeys(_places(name, bare, folder))):
        if path.parent != BUNDLED and not folders.is_within_reach(path):
            continue
        try:
            field = load(path)
        except RingsideError as error:
            refusals.append(str(error))
            continue
        if (field.width, field.height) == (bare.width, bare.height):
            return Located(field, _warnings(field))
        refusals.append(f"{path} is {_extent(field)}, not {_extent(bare)}")
    cause = (
        f"{name:.200} is not beside the audit, or among the known ones" if name else "the audit names none"
    )
    return Located(
        bare, (f"Battlefield not found, so an open field is shown: {[*refusals, cause][0]}.",), name
    )


def _places(name: str, bare: Battlefield, folder: Path) -> Iterator[Path]:
    """A known one may have its size in front of its name, or as its folder."""
    if not name:
        return
    yield from (folder / name, folder / f"{name}.gz")
    size = bare.size.name if bare.size else ""
    plain = name.removeprefix(f"{size}-")
    for known in (folders.battlefields(), folders.battlefields() / size, BUNDLED):
        for spelling in (name, plain, f"{size}-{plain}"):
            yield from (known / spelling, known / f"{spelling}.gz")


def _of_terrain(bare: Battlefield, terrain: list[shape.Piece]) -> Battlefield:
    instances, types = [], {}
    for piece in terrain:
        meta = piece.meta or shape.PieceMeta()
        name = (meta.name or meta.category or piece.type or "Unnamed")[:LONGEST_NAME]
        instances.append({"typeRef": name, "vertices": piece.vertices, "rotation": meta.rotation_degrees})
        if meta.rules is not None:
            types[name] = meta.rules
    dimensions = {"width": bare.width, "height": bare.height}
    try:
        return decode(
            msgspec.json.encode(
                {"dimensions": dimensions, "terrainTypes": types, "terrainInstances": instances}
            )
        )
    except RingsideError as error:
        raise Misfit(".terrain", str(error)) from None


def _warnings(field: Battlefield) -> tuple[str, ...]:
    return tuple(f"{warning}." for warning in field.warnings)


def _extent(field: Battlefield) -> str:
    return f"{field.width:g} × {field.height:g} MU"
