"""Forces: those that a scenario writes out, and those that a seed draws."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import TypeAlias

import msgspec

from simcore.errors import did_you_mean
from simcore.games.tactics.battle.armoury import Armoury, key_of
from simcore.games.tactics.battle.fighters import Fighter
from simcore.games.tactics.battle.tables import ModelTable, SideTable
from simcore.games.tactics.lineages import LINEAGES, Lineage
from simcore.games.tactics.state import ATTRIBUTES, MOST_IN_A_FORCE
from simcore.schemas import Fault

FAIR_GAP = 25
"""The most BP between two forces, where either is drawn."""
MOST_DRAWS = 2000

Force: TypeAlias = tuple[Fighter, ...]
Chance: TypeAlias = Callable[[], float]


def bp_of(force: Iterable[Fighter]) -> int:
    return sum(fighter.bp for fighter in force)


class Recruits:
    """Each archetype with each kit, by weight."""

    def __init__(self, armoury: Armoury) -> None:
        kits = [(armoury.equipment(names, "kits"), weight) for names, weight in armoury.kits if weight]
        archetypes = [each for each in armoury.archetypes.values() if each.weight]
        if not kits or not archetypes:
            raise Fault("kits" if archetypes else "archetypes", "to draw a force, one needs a weight above 0")
        self._fighters = [Fighter(archetype, items) for archetype in archetypes for items, _ in kits]
        weights = [archetype.weight * weight for archetype in archetypes for _, weight in kits]
        self._limits = list(accumulate(weights))
        self.mean_bp = sum(a.bp * b for a, b in zip(self._fighters, weights, strict=True)) / sum(weights)

    def draw(self, count: int, least: int, most: int, chance: Chance) -> Force:
        """The first force within those BP. Where none turns up, the nearest."""
        fighters, limits = self._fighters, self._limits
        best: tuple[float, Force] = (math.inf, ())
        for _ in range(MOST_DRAWS):
            force = tuple(fighters[bisect_right(limits, chance() * limits[-1])] for _ in range(count))
            bp = bp_of(force)
            if (miss := max(least - bp, bp - most)) <= 0:
                return force
            if miss < best[0]:
                best = miss, force
        return best[1]


def written_force(side: SideTable, key: str, armoury: Armoury) -> Force:
    force = tuple(
        fighter
        for number, model in enumerate(side.models)
        for fighter in _fighters(model, f"{key}.models[{number}]", armoury)
    )
    if len(force) > MOST_IN_A_FORCE:
        raise Fault(f"{key}.models", f"a side has at most {MOST_IN_A_FORCE} models, not {len(force)}")
    if force and side.draw:
        raise Fault(f"{key}.draw", "a side is either drawn or written, so leave out this or its models")
    return force


def _fighters(model: ModelTable, key: str, armoury: Armoury) -> Iterator[Fighter]:
    if model.at and model.count > 1:
        raise Fault(f"{key}.at", f"{model.count} models cannot start on one spot")
    archetype, lineage = armoury.archetype(model.archetype, f"{key}.archetype"), _lineage(model, key)
    written = msgspec.to_builtins(model) | {"siz": model.siz or (lineage and lineage.siz)}
    attributes = tuple(
        usual if written[name] is None else written[name]
        for name, usual in zip(ATTRIBUTES, archetype.attributes, strict=True)
    )
    archetype = replace(archetype, attributes=attributes, bp=model.bp or archetype.bp)
    items = armoury.equipment(model.items, f"{key}.items")
    yield from [Fighter(archetype, items, lineage.name if lineage else "", model.at)] * model.count


def _lineage(model: ModelTable, key: str) -> Lineage | None:
    """A species or an ancestry stands for its first lineage."""
    fitting = list(LINEAGES)
    for field, word in (("species", model.species), ("lineage", model.lineage)):
        names = dict.fromkeys(getattr(each, "name" if field == "lineage" else field) for each in fitting)
        if word and not (fitting := [each for each in fitting if _goes_by(each, word)]):
            advice = did_you_mean(word, names) or f"; use one of {', '.join(names)}"
            raise Fault(f"{key}.{field}", f"no {field} here is called {word}{advice}")
    return fitting[0] if model.species or model.lineage else None


def _goes_by(lineage: Lineage, word: str) -> bool:
    return key_of(word) in map(key_of, (lineage.name, lineage.ancestry, lineage.species))
