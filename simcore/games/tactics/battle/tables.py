"""The tables of a scenario or a data file, as people write them."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from simcore.game import LAST_SEED, MOST_TURNS
from simcore.games.tactics.state import MOST_IN_A_FORCE
from simcore.terrain.battlefield import MOST_PIECES
from simcore.terrain.densities import USUAL_DENSITY
from simcore.terrain.kinds import VISIBILITY
from simcore.terrain.pieces import FARTHEST, MOST_VERTICES
from simcore.terrain.reading import LONGEST_NAME

MOST_OF_A_KIND = 100
MOST_DEPTH, MOST_BEAM, MOST_SAMPLES = 2, 8, 8
USUAL_LIGHTING = next(iter(VISIBILITY))

Digit: TypeAlias = Annotated[int, Meta(ge=0, le=9)]
Siz: TypeAlias = Annotated[int, Meta(ge=1, le=9)]
Bp: TypeAlias = Annotated[int, Meta(ge=1, le=500)]
Price: TypeAlias = Annotated[int, Meta(ge=-100, le=150)]
Weight: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Count: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_IN_A_FORCE)]
Name: TypeAlias = Annotated[str, Meta(max_length=LONGEST_NAME)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=20)]
Length: TypeAlias = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Slot: TypeAlias = Literal["suit", "shield", "gear", "helmet"]


class Table(msgspec.Struct, frozen=True, kw_only=True, rename=lambda name: name.rstrip("_")):
    pass


class Attributes(Table, frozen=True):
    cca: Digit = 2
    rca: Digit = 2
    ref: Digit = 2
    int_: Digit = 2
    pow: Digit = 2
    str_: Digit = 2
    for_: Digit = 2
    mov: Digit = 2
    siz: Siz = 3


class ArchetypeTable(Table, frozen=True):
    name: Name
    bp: Bp
    attributes: Attributes = Attributes()
    traits: Names = ()
    weight: Weight = 0
    threat: Digit = 0


class WeaponTable(Table, frozen=True):
    name: Name
    damage: Name | int
    bp: Price
    range: Name | int | None = None
    accuracy: Name = "0"
    impact: Digit = 0
    traits: Names = ()


class ArmourTable(Table, frozen=True):
    name: Name
    slot: Slot
    bp: Price
    ar: Digit = 0
    traits: Names = ()


class KitTable(Table, frozen=True):
    items: Names
    weight: Weight = 1


class Data(Table, frozen=True):
    archetypes: Annotated[tuple[ArchetypeTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    weapons: Annotated[tuple[WeaponTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    armour: Annotated[tuple[ArmourTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    kits: Annotated[tuple[KitTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()


class ModelTable(Table, frozen=True):
    archetype: Name
    items: Names = ()
    lineage: Name = ""
    species: Name = ""
    count: Count = 1
    at: tuple[Length, Length] | None = None
    bp: Bp | None = None
    """In place of its archetype's, like the attributes below."""
    cca: Digit | None = None
    rca: Digit | None = None
    ref: Digit | None = None
    int_: Digit | None = None
    pow: Digit | None = None
    str_: Digit | None = None
    for_: Digit | None = None
    mov: Digit | None = None
    siz: Siz | None = None


class SideTable(Table, frozen=True):
    models: Annotated[tuple[ModelTable, ...], Meta(max_length=MOST_IN_A_FORCE)] = ()
    draw: Count | None = None
    """How many, where none are written."""


class Ai(Table, frozen=True):
    minimax: bool = True
    depth: Annotated[int, Meta(ge=1, le=MOST_DEPTH)] = MOST_DEPTH
    beam: Annotated[int, Meta(ge=1, le=MOST_BEAM)] = 3
    samples: Annotated[int, Meta(ge=1, le=MOST_SAMPLES)] = 2
    caches: bool = True


class PieceTable(Table, frozen=True):
    kind: Name
    at: tuple[Length, Length] | None = None
    turn: Annotated[float, Meta(ge=-1e9, le=1e9)] = 0
    outline: Annotated[tuple[tuple[Length, Length], ...], Meta(max_length=MOST_VERTICES)] = ()
    movement: Literal["clear", "rough", "difficult", "impassable"] | None = None
    cover: Literal["none", "soft", "hard", "blocking"] | None = None


class FieldTable(Table, frozen=True):
    width: float
    height: float
    name: str = ""
    pieces: Annotated[tuple[PieceTable, ...], Meta(max_length=MOST_PIECES)] = ()


class Document(Data, frozen=True):
    name: str = ""
    about: str = ""
    size: Name | None = None
    density: Name | int = USUAL_DENSITY
    lighting: Name = USUAL_LIGHTING
    max_turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] | None = None
    mirror: bool = False
    terrain_seed: Annotated[int, Meta(ge=0, le=LAST_SEED)] | None = None
    ai: Ai = Ai()
    alpha: SideTable = SideTable()
    bravo: SideTable = SideTable()
    battlefield: FieldTable | None = None
