"""Archetypes, weapons, armour and kits: the data files', and a scenario's own."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from simcore.errors import RingsideError, did_you_mean
from simcore.games.tactics.battle.notation import Formula, formula, traits
from simcore.games.tactics.battle.tables import ArchetypeTable, ArmourTable, Data, WeaponTable
from simcore.games.tactics.names import Trait
from simcore.scenario import Scenario, load_scenario
from simcore.schemas import Fault, Struct, converted, toml_table
from simcore.terrain.kinds import plain_words

FOLDER = Path(str(files("resources") / "tactics"))
FILES = ("archetypes.toml", "weapons.toml", "armour.toml", "kits.toml")
UNARMED, IMPROVISED = "Unarmed", "Improvised Melee"
MELEE, RANGED = "melee weapon", "ranged weapon"
MOST_DAMAGE, MOST_RANGE = 9, 99

_WORN = {Trait.DEFLECT, Trait.FIGHT, Trait.SHOOT, Trait.GRIT, Trait.LADEN}
_WORN |= {Trait.LEADERSHIP, Trait.LUMBERING, Trait.PROTECTIVE}
_WIELDED = {
    MELEE: set(Trait) - _WORN - {Trait.RELOAD, Trait.LOUD} | {Trait.LADEN},
    RANGED: {Trait.CLEAVE, Trait.IMPALE, Trait.STUN, Trait.RELOAD, Trait.LOUD, Trait.LADEN},
}


@dataclass(frozen=True, eq=False)
class Archetype:
    name: str
    bp: int
    traits: Counter[Trait]
    attributes: tuple[int, ...]
    weight: int
    threat: int


@dataclass(frozen=True, eq=False)
class Item:
    name: str
    bp: int
    traits: Counter[Trait]
    slot: str
    ar: int = 0
    range: Formula = field(default_factory=Formula)
    accuracy: Formula = field(default_factory=Formula)
    damage: Formula = field(default_factory=Formula)
    impact: int = 0


Named = TypeVar("Named", Archetype, Item)


@dataclass(frozen=True)
class Armoury:
    """Its keys are `key_of` a name."""

    archetypes: Mapping[str, Archetype] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    kits: tuple[tuple[tuple[str, ...], int], ...] = ()
    """The names of each one's items, and its weight."""

    def with_own(self, data: Data) -> "Armoury":
        """One with a name that is here takes its place. Kits take the place of all these."""
        archetypes = _by_name(_placed("archetypes", data.archetypes, _archetype))
        items = _by_name(
            [*_placed("weapons", data.weapons, _weapon), *_placed("armour", data.armour, _armour)]
        )
        kits = tuple((kit.items, kit.weight) for kit in data.kits)
        armoury = Armoury({**self.archetypes, **archetypes}, {**self.items, **items}, kits or self.kits)
        for number, (names, _) in enumerate(armoury.kits):
            armoury.equipment(names, f"kits[{number}].items")
        return armoury

    def archetype(self, name: str, key: str) -> Archetype:
        return _called(name, self.archetypes, "archetype", key)

    def item(self, name: str, key: str) -> Item:
        return _called(name, self.items, "item", key)

    def equipment(self, names: Sequence[str], key: str) -> dict[str, Item]:
        """By slot. It always has a melee weapon."""
        slots: dict[str, Item] = {}
        for number, name in enumerate(names):
            item = self.item(name, f"{key}[{number}]")
            if item.slot in slots:
                both = f"{slots[item.slot].name} and {item.name}"
                raise Fault(key, f"a model takes one {item.slot}, not both {both}")
            slots[item.slot] = item
        if MELEE not in slots:
            slots[MELEE] = self.item(IMPROVISED if RANGED in slots else UNARMED, key)
        return slots


def key_of(name: str) -> str:
    """`Sword, Broad` is also `broad sword`, and either spelling of armour will do."""
    return " ".join(sorted(plain_words(name).replace("armour", "armor").split()))


def read_table(file: Scenario, kind: type[Struct]) -> Struct:
    return converted(toml_table(file.text), kind)[0]


@cache
def stock() -> tuple[Armoury, int]:
    """What the data files hold, and a checksum of it."""
    armoury, checksum = Armoury(), 0
    for name in FILES:
        try:
            data = read_table(load_scenario(FOLDER / name, "tactics"), Data)
            armoury, checksum = armoury.with_own(data), zlib.crc32(msgspec.json.encode(data), checksum)
        except Fault as fault:
            raise RingsideError(f"{FOLDER / name}: error: {fault}") from None
    return armoury, checksum


def _called(name: str, known: Mapping[str, Named], what: str, key: str) -> Named:
    """By all the words of its name, or by some that fit no other, such as `sword`."""
    wanted, names = key_of(name), [each.name for each in known.values()]
    if wanted in known:
        return known[wanted]
    fitting = [each for own, each in known.items() if wanted and set(wanted.split()) <= set(own.split())]
    if len(fitting) > 1:
        raise Fault(key, f"{name} could be {' or '.join(each.name for each in fitting)}")
    if not fitting:
        advice = did_you_mean(name, names) or f"; there are {'; '.join(names)}"
        raise Fault(key, f"no {what} is called {name}{advice}")
    return fitting[0]


def _placed(key: str, tables: Iterable[Any], read: Any) -> Iterator[tuple[str, Any]]:
    for number, table in enumerate(tables):
        yield f"{key}[{number}]", read(table, f"{key}[{number}]")


def _by_name(placed: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for place, each in placed:
        if not (key := key_of(each.name)):
            raise Fault(f"{place}.name", "a name needs a letter or a digit")
        if key in found:
            raise Fault(f"{place}.name", f"{each.name} is listed twice")
        found[key] = each
    return found


def _archetype(table: ArchetypeTable, key: str) -> Archetype:
    own = traits(table.traits, f"{key}.traits", _WORN, "an archetype")
    attributes = msgspec.structs.astuple(table.attributes)
    return Archetype(table.name, table.bp, own, attributes, table.weight, table.threat)


def _armour(table: ArmourTable, key: str) -> Item:
    own = traits(table.traits, f"{key}.traits", _WORN, "armour")
    return Item(table.name, table.bp, own, table.slot, table.ar)


def _weapon(table: WeaponTable, key: str) -> Item:
    slot, reach = MELEE, Formula()
    if table.range is not None:
        slot, reach = RANGED, formula(table.range, f"{key}.range", "STR+4")
        if any(reach.dice) or not 1 <= reach.flat <= MOST_RANGE:
            raise Fault(
                f"{key}.range", f"it is 1 to {MOST_RANGE}, with or without STR; melee weapons have none"
            )
        if key_of(table.name) in map(key_of, (UNARMED, IMPROVISED)):
            raise Fault(f"{key}.range", f"{table.name} must stay a melee weapon")
    accuracy = formula(table.accuracy, f"{key}.accuracy", "-1m")
    if accuracy.flat or accuracy.adds_str:
        raise Fault(f"{key}.accuracy", 'it is only dice, as in "+1b" or "-1m"')
    damage = formula(table.damage, f"{key}.damage", "STR+2m")
    if not (-MOST_DAMAGE if damage.adds_str else 0) <= damage.flat <= MOST_DAMAGE:
        raise Fault(f"{key}.damage", f"its flat part is 0 to {MOST_DAMAGE}, or STR and up to that much")
    own = traits(table.traits, f"{key}.traits", _WIELDED[slot], f"a {slot}")
    return Item(table.name, table.bp, own, slot, 0, reach, accuracy, damage, table.impact)
