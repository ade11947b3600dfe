"""A battlefield, written out in a scenario."""

import json
from collections.abc import Sequence
from dataclasses import replace

from simcore.errors import RingsideError
from simcore.games.tactics.battle.tables import FieldTable, PieceTable
from simcore.schemas import Fault
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.kernels.records import Cover, Movement
from simcore.terrain.kinds import Kind, kind_named, recognised
from simcore.terrain.pieces import Piece, Point


def field_in(table: FieldTable) -> Battlefield:
    pieces = []
    for number, piece in enumerate(table.pieces):
        try:
            pieces.append(_piece(piece))
        except RingsideError as error:
            raise Fault(f"battlefield.pieces[{number}]", str(error)) from None
    try:
        field = Battlefield(table.width, table.height, tuple(pieces), warnings=_warnings(pieces))
        field.check_pieces()
    except RingsideError as error:
        raise Fault("battlefield", str(error)) from None
    return field


def field_text(field: Battlefield, name: str) -> str:
    """The table that `field_in` reads back as the same pieces."""
    lines = ["[battlefield]", f"name = {quoted(name)}", f"width = {field.width}", f"height = {field.height}"]
    return "\n".join([*lines, "pieces = [", *map(_line, field.pieces), "]", ""])


def quoted(text: str) -> str:
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False).replace("\x7f", r"\u007f")


def _warnings(pieces: Sequence[Piece]) -> tuple[str, ...]:
    kinds = dict.fromkeys(piece.kind for piece in pieces)
    idle = (kind for kind in kinds if (kind.movement, kind.cover) == (Movement.CLEAR, Cover.NONE))
    return tuple(f"{kind.name} is no known terrain, so it counts as Clear" for kind in idle)


def _piece(table: PieceTable) -> Piece:
    kind = recognised(table.kind)
    if table.movement or table.cover:
        if kind:
            raise RingsideError(f"{table.kind} has rules of its own; give movement and cover to a new kind")
        movement, cover = (
            Movement[(table.movement or "clear").upper()],
            Cover[(table.cover or "none").upper()],
        )
        kind = Kind(table.kind, None, 1, 1, 0, movement, cover)
    kind = kind or kind_named(table.kind)
    if bool(table.outline) == bool(table.at):
        raise RingsideError("give either at, for the kind's usual shape, or an outline")
    if table.at:
        return Piece.of(kind, table.at, table.turn)
    return Piece(kind, tuple(map(Point._make, table.outline)), table.turn)


def _line(piece: Piece) -> str:
    kind, keys = piece.kind, [f"kind = {quoted(piece.kind.name)}"]
    if kind.layer and replace(Piece.of(kind, piece.centre, piece.rotation), rotation=piece.rotation) == piece:
        keys.append(f"at = {list(map(float, piece.centre))}")
    else:
        keys.append(f"outline = {[list(map(float, vertex)) for vertex in piece.vertices]}")
    if piece.rotation:
        keys.append(f"turn = {piece.rotation}")
    if kind.layer is None:
        keys += [f'movement = "{kind.movement.name.lower()}"', f'cover = "{kind.cover.name.lower()}"']
    return f"    {{ {', '.join(keys)} }},"
