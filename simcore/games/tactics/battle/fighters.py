"""A model with its equipment, as the kernels and a replay know it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from simcore.games.tactics.battle.armoury import MELEE, RANGED, Archetype, Item
from simcore.games.tactics.battle.notation import MOST_OF_A_TRAIT, trait_words
from simcore.games.tactics.muster import Soldier
from simcore.games.tactics.names import Trait
from simcore.games.tactics.state import ATTRIBUTES, CCA, PROFILE, RCA, SIZ, STR
from simcore.terrain.kinds import BASE_DIAMETERS

CONCENTRATED_AR = 3
"""What a concentrated attack takes off each armour item."""
THREATENING_SKILLS = (3, 4)


@dataclass(frozen=True, eq=False)
class Fighter:
    archetype: Archetype
    items: Mapping[str, Item]
    """By slot."""
    lineage: str = ""
    at: tuple[float, float] | None = None

    @cached_property
    def bp(self) -> int:
        return max(self.archetype.bp + sum(item.bp for item in self.items.values()), 1)

    @property
    def siz(self) -> int:
        return self.archetype.attributes[SIZ]

    @property
    def radius(self) -> float:
        return BASE_DIAMETERS[self.siz] / 2

    @property
    def armour(self) -> list[Item]:
        return [item for slot, item in self.items.items() if slot not in (MELEE, RANGED)]

    @cached_property
    def profile(self) -> bytes:
        """A PROFILE, but for its side."""
        records, attributes = np.zeros(1, PROFILE), self.archetype.attributes
        record = records[0]
        record["radius"], record["bp"], record["attributes"] = self.radius, self.bp, attributes
        record["start_x"], record["start_y"] = self.at or (math.nan, math.nan)
        skills = sum(attributes[skill] >= least for skill in (CCA, RCA) for least in THREATENING_SKILLS)
        record["threat"] = skills + self.archetype.threat
        record["armour"] = sum(item.ar for item in self.armour)
        record["armour_concentrated"] = sum(max(item.ar - CONCENTRATED_AR, 0) for item in self.armour)
        worn = sum((item.traits for item in self.armour), self.archetype.traits.copy())
        worn[Trait.LADEN] = self._traits[Trait.LADEN]
        record["traits"] = _counts(worn)
        for field, slot in (("melee", MELEE), ("ranged", RANGED)):
            if slot in self.items:
                _fill_weapon(record[field], self.items[slot], attributes[STR])
        return records.tobytes()

    def soldier(self, lineage: str = "") -> Soldier:
        """`lineage` is for want of its own."""
        ranged = self.items.get(RANGED)
        return Soldier(
            archetype=self.archetype.name,
            lineage=self.lineage or lineage,
            siz=self.siz,
            bp=self.bp,
            attributes=dict(zip(map(str.upper, ATTRIBUTES), self.archetype.attributes, strict=True)),
            melee=self.items[MELEE].name,
            ranged=ranged.name if ranged else "",
            optimal_range=ranged.range.value(self.archetype.attributes[STR]) if ranged else 0,
            armour=tuple(item.name for item in self.armour),
            traits=trait_words({trait: min(count, MOST_OF_A_TRAIT) for trait, count in self._traits.items()}),
        )

    @property
    def _traits(self) -> Counter[Trait]:
        return sum((item.traits for item in self.items.values()), self.archetype.traits)


def _counts(traits: Counter[Trait]) -> list[int]:
    return [min(traits[trait], MOST_OF_A_TRAIT) for trait in Trait]


def _fill_weapon(record: Any, weapon: Item, strength: int) -> None:
    record["range"], record["damage"] = weapon.range.value(strength), weapon.damage.value(strength)
    record["accuracy_dice"], record["damage_dice"] = weapon.accuracy.dice, weapon.damage.dice
    record["impact"], record["traits"] = weapon.impact, _counts(weapon.traits)
