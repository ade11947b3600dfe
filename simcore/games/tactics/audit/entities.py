"""The parts of a written audit that surround its turns: the session, the field, the forces and the result."""

from collections.abc import Sequence
from typing import Any

from simcore.game import NOT_RECORDED, Outcome, Row, Unit
from simcore.games.tactics.audit.steps import Fields
from simcore.games.tactics.muster import Muster, Soldier
from simcore.games.tactics.names import SIDES
from simcore.games.tactics.state import MOST_ORM
from simcore.replay.header import Header
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.kernels.records import Movement
from simcore.terrain.pieces import Piece
from simcore.terrain.writing import type_entry

SAMPLE_STEP, LOF_WIDTH = 0.5, 1
_TYPES = {Movement.IMPASSABLE: "Obstacle"}


def session(header: Header, muster: Muster) -> Fields:
    return {
        "missionId": muster.mission_id,
        "missionName": muster.mission,
        **({"seed": header.seed} if header.seed or header.origin is None else {}),
        "lighting": muster.lighting,
        "visibilityOrMu": muster.visibility,
        "maxOrm": MOST_ORM,
        "allowConcentrateRangeExtension": True,
        "perCharacterFovLos": False,
    }


def battlefield(muster: Muster) -> Fields:
    return {
        "widthMu": muster.field.width,
        "heightMu": muster.field.height,
        "movementSampleStepMu": SAMPLE_STEP,
        "lofWidthMu": LOF_WIDTH,
        "exportPath": f"{muster.field.stem}.json" if muster.missing_field is None else muster.missing_field,
    }


def terrain(field: Battlefield) -> list[Fields]:
    return [_piece(number, piece) for number, piece in enumerate(field.pieces, 1)]


def _piece(number: int, piece: Piece) -> Fields:
    kind = piece.kind
    meta: Fields = {
        "name": kind.name,
        "category": kind.layer.name if kind.layer else "other",
        "rotationDegrees": piece.rotation,
        "movement": kind.movement.name.title(),
        "los": kind.cover.name.title() if kind.cover else "Clear",
    }
    return {
        "id": f"piece-{number}",
        "type": _TYPES.get(kind.movement, meta["movement"]),
        "vertices": [{"x": x, "y": y} for x, y in piece.vertices],
        "meta": meta if kind.layer else meta | {"rules": type_entry(kind)},
    }


def entities(header: Header, soldiers: Sequence[Soldier], starts: Sequence[Fields]) -> Fields:
    """`starts` are the models' positions and states before the first step."""
    models = list(zip(header.roster, soldiers, strict=True))
    sides = []
    for side, name in enumerate(SIDES):
        points = [soldier.bp for unit, soldier in models if unit.side == side]
        total = {} if None in points else {"totalBp": sum(filter(None, points))}
        sides.append({"name": name, "sideIndex": side, "tacticalDoctrine": header.bots[side].name, **total})
    return {
        "sides": sides,
        "characters": [_character(*model) | start for model, start in zip(models, starts, strict=True)],
        "profiles": [
            {
                "id": f"profile-{unit.name}",
                "archetype": soldier.archetype,
                "loadoutId": f"loadout-{unit.name}",
            }
            for unit, soldier in models
        ],
        "loadouts": [_loadout(*model) for model in models],
    }


def _character(unit: Unit, soldier: Soldier) -> Fields:
    known: dict[str, Any] = {
        "totalBp": soldier.bp,
        "sourceId": soldier.foreign_id or None,
        "lineage": soldier.lineage or None,
        "siz": soldier.siz,
        "attributes": soldier.attributes or None,
        "traits": soldier.traits or None,
    }
    return {
        "id": unit.name,
        "name": unit.name,
        "sideName": SIDES[unit.side],
        "sideIndex": unit.side,
        "profileId": f"profile-{unit.name}",
        "loadoutId": f"loadout-{unit.name}",
        **{name: value for name, value in known.items() if value is not None},
    }


def _loadout(unit: Unit, soldier: Soldier) -> Fields:
    weapons = [name for names in (soldier.melee, soldier.ranged) for name in names.split(" + ") if name]
    return {
        "id": f"loadout-{unit.name}",
        "itemNames": [*weapons, *soldier.armour],
        "weapons": weapons,
        "armors": soldier.armour,
        "melee": soldier.melee,
        "ranged": soldier.ranged,
    }


def result(outcome: Outcome | None, last: Row, field: Battlefield) -> Fields | None:
    if outcome is None or outcome.method == NOT_RECORDED:
        return None
    return {
        "winner": None if outcome.winner is None else SIDES[outcome.winner],
        "reason": outcome.method,
        "gameSize": (field.size or field.nearest_size).name,
        **{f"{kind}BySide": _by_side(last, kind) for kind in ("vp", "rp") if f"alpha_{kind}" in last},
    }


def _by_side(frame: Row, kind: str) -> dict[str, int]:
    return {side: frame[f"{side.lower()}_{kind}"] for side in SIDES}
