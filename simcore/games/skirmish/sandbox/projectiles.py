"""Shots launched by hand, and those in flight."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from simcore.errors import RingsideError
from simcore.game import NOBODY
from simcore.games.skirmish.layout import ahead_at
from simcore.games.skirmish.parts import Amount, Kind, Part, Signed
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.checks import Point
from simcore.games.skirmish.sandbox.core import Core
from simcore.games.skirmish.sandbox.events import KINDS, id_of
from simcore.games.skirmish.state import MOST_SHOTS, MOST_UNITS, SHOT, Mode

_MODES = tuple(mode.name.lower() for mode in Mode)


class _Launch(Part, frozen=True):
    velocity: tuple[Signed, Signed] | None = None
    yaw: Signed | None = None
    speed: Amount = 20.0
    radius: Amount = 0.3
    life: Amount = 2.0
    damage: Amount = 0.0
    kind: Kind = "physical"
    mode: Literal["single", "pierce", "aoe"] = "single"
    splash: Amount = 0.0
    max_hits: Annotated[int, Meta(ge=0, le=MOST_UNITS)] = 0


class Projectile(NamedTuple):
    """A shot as it was when it was read."""

    id: int
    owner: int
    team: int
    position: Point
    velocity: Point
    target: int
    """Whom it is homing on, or -1."""
    kind: str
    mode: str
    speed: float
    radius: float
    life: float
    damage: float
    splash: float
    max_hits: int
    hits: int


_AS_STORED = Projectile._fields[Projectile._fields.index("speed") :]


def launch(core: Core, at: Point, owner: int, team: int, target: int, fields: Mapping[str, Any]) -> int:
    """`owner` and `target` are places, or NOBODY. Returns the shot's id."""
    load, _ = checks.keywords(fields, _Launch)
    if load.velocity is not None and load.yaw is not None:
        raise RingsideError("give a shot a velocity or a yaw, not both")
    if load.velocity is None and load.yaw is None and target == NOBODY:
        raise RingsideError("a shot needs a velocity, a yaw, or a target to home on")
    world, shot = core.state[0], np.zeros(1, SHOT)[0]
    if world["shot_count"] == MOST_SHOTS:
        raise RingsideError(f"there is no room for another shot: {MOST_SHOTS} are in flight")
    shot["id"], (shot["x"], shot["z"]) = world["last_shot"] + 1, at
    shot["vx"], shot["vz"] = load.velocity or [load.speed * part for part in ahead_at(load.yaw or 0.0)]
    shot["owner"], shot["team"], shot["target"], shot["ability"] = owner, team, target, NOBODY
    shot["damage_kind"], shot["mode"] = KINDS.index(load.kind), _MODES.index(load.mode)
    for key in ("speed", "radius", "life", "damage", "splash", "max_hits"):
        shot[key] = getattr(load, key)
    world["shots"][world["shot_count"]] = shot
    world["shot_count"], world["last_shot"] = world["shot_count"] + 1, shot["id"]
    return int(shot["id"])


def in_flight(core: Core) -> list[Projectile]:
    world = core.state[0]
    return [
        Projectile(
            int(shot["id"]),
            id_of(shot["owner"]),
            int(shot["team"]),
            (float(shot["x"]), float(shot["z"])),
            (float(shot["vx"]), float(shot["vz"])),
            id_of(shot["target"]),
            KINDS[shot["damage_kind"]],
            _MODES[shot["mode"]],
            *(shot[key].item() for key in _AS_STORED),
        )
        for shot in world["shots"][: world["shot_count"]]
    ]
