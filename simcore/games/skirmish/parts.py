"""What a scenario is made of. The fields are the keys of its file, and of the Python side's keywords."""

import math
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from simcore.games.skirmish.state import MOST_BOXES, MOST_UNITS, SLOTS

LARGEST = 1_000_000
FARTHEST = 10_000

Amount: TypeAlias = Annotated[float, Meta(ge=0, le=LARGEST)]
Positive: TypeAlias = Annotated[float, Meta(ge=0.001, le=LARGEST)]
Signed: TypeAlias = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Dt: TypeAlias = Annotated[float, Meta(ge=0.001, le=1)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
HalfSize: TypeAlias = Annotated[float, Meta(gt=0, le=FARTHEST)]
Kind: TypeAlias = Literal["physical", "magical", "true"]
Point: TypeAlias = tuple[Coordinate, Coordinate]
Box: TypeAlias = tuple[Coordinate, Coordinate, HalfSize, HalfSize]
"""Its centre's x and z, and half its width and depth."""


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Field(Part, frozen=True):
    bounds: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    """The least x and z, then the greatest. An open floor has none, and so no grid."""
    boxes: Annotated[tuple[Box, ...], Meta(max_length=MOST_BOXES)] = ()
    cell: Positive = 0.5
    padding: Amount = 0.4


class Shot(Part, frozen=True):
    speed: Positive = 20.0
    radius: Amount = 0.3
    life: Positive = 1.0
    mode: Literal["single", "pierce", "aoe"] = "single"
    splash: Amount = 0.0
    max_hits: Annotated[int, Meta(ge=0, le=MOST_UNITS)] = 0
    homing: bool = False


class Ability(Part, frozen=True):
    """With a range it acts on an enemy, with a shot on whom that hits, and with neither on the caster."""

    name: str
    cooldown: Amount
    mana: Amount = 0.0
    range: Amount = 0.0
    damage: Amount = 0.0
    kind: Kind = "physical"
    heal: Amount = 0.0
    shot: Shot | None = None
    duration: Amount = 0.0
    """Of those that follow, which are in the order of `state.Effect`."""
    armor: Signed = 0.0
    resist: Signed = 0.0
    stealth: Share = 0.0
    damage_factor: Amount = 1.0
    attack_rate_factor: Amount = 1.0
    speed_factor: Amount = 1.0
    damage_per_second: Amount = 0.0
    heal_per_second: Amount = 0.0

    @property
    def strengths(self) -> tuple[float, ...]:
        return tuple(getattr(self, key) for key in EFFECT_KEYS)


EFFECT_KEYS = Ability.__struct_fields__[Ability.__struct_fields__.index("duration") + 1 :]

STOCK_ABILITIES = (
    Ability("FIREBALL", 4, 8, range=6, damage=25, kind="magical"),
    Ability("POISON", 6, 8, range=5, damage_per_second=5, kind="magical", duration=4),
    Ability("HEAL", 5, 8, heal=25),
    Ability("REGEN", 8, 8, heal_per_second=5, duration=5),
    Ability("STONESKIN", 10, 10, armor=25, resist=25, duration=5),
    Ability("FURY", 8, 10, damage_factor=1.5, duration=4),
    Ability("HASTE", 8, 6, speed_factor=1.5, duration=4),
    Ability("SHROUD", 12, 10, stealth=0.5, duration=3),
    Ability("BOLT", 2, 8, damage=18, shot=Shot(20)),
    Ability("LANCE", 5, 8, damage=20, kind="magical", shot=Shot(24, mode="pierce", max_hits=3)),
    Ability("GRENADE", 6, 8, damage=20, shot=Shot(12, mode="aoe", splash=2.5)),
    Ability("SEEKER", 5, 8, damage=15, kind="true", shot=Shot(10, homing=True)),
)


class Stats(Part, frozen=True):
    """Those of the stock fighter."""

    max_hp: Positive = 100.0
    max_mana: Amount = 100.0
    mana_regen: Amount = 1.0
    damage: Amount = 5.0
    kind: Kind = "physical"
    range: Amount = 2.5
    attack_rate: Signed = 2.0
    armor: Signed = 0.0
    resist: Signed = 0.0
    speed: Amount = 6.0
    radius: Positive = 0.4
    max_accel: Signed = 40.0
    max_turn: Signed = 3 * math.pi
    slots: Annotated[tuple[str, ...], Meta(max_length=SLOTS)] = tuple(
        each.name for each in STOCK_ABILITIES[:SLOTS]
    )
    """The names of abilities. An empty name leaves its slot empty."""


BARE = Stats(max_mana=0, damage=10, range=5, attack_rate=1, max_accel=0, max_turn=0, slots=())


class Fighter(Stats, frozen=True, kw_only=True):
    at: Point
    facing: Signed | None = None
    """In degrees. Unless it is given, the first team faces +x and the second -x."""
