"""A scenario as the window's editor holds it: its forces on one seed, and changes to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from simcore.errors import RingsideError
from simcore.games.tactics.battle.armoury import IMPROVISED, UNARMED
from simcore.games.tactics.battle.dealing import soldiers_for
from simcore.games.tactics.battle.editing import models_array, vary, with_keys, with_models
from simcore.games.tactics.battle.fighters import Fighter
from simcore.games.tactics.battle.forces import FAIR_GAP, Force, bp_of
from simcore.games.tactics.battle.scenarios import Battle, battle_of
from simcore.games.tactics.battle.tables import ModelTable
from simcore.games.tactics.lineages import LINEAGES
from simcore.games.tactics.muster import Soldier
from simcore.games.tactics.names import ALPHA, BRAVO, SIDES
from simcore.games.tactics.state import MOST_IN_A_FORCE
from simcore.scenario import Scenario
from simcore.terrain.battlefield import Battlefield

_FILE = "that change"
"""In an error, where a file's name would stand."""

Seat = tuple[int, int]
"""A side, and a place in its force."""


@dataclass(frozen=True)
class Draft:
    """Each change gives the new text, or says why that could not be played."""

    text: str
    seed: int

    @cached_property
    def battle(self) -> Battle:
        return battle_of(Scenario(_FILE, self.text))

    @cached_property
    def forces(self) -> tuple[Force, Force]:
        return self.battle.forces(self.seed)

    @cached_property
    def soldiers(self) -> dict[Seat, Soldier]:
        return dict(zip(self.seats(), soldiers_for(self.battle, self.seed), strict=True))

    @cached_property
    def table(self) -> Battlefield:
        """Bare, unless the field is written out."""
        return self.battle.field or Battlefield(self.battle.size.width, self.battle.size.height)

    def seats(self) -> Iterator[Seat]:
        return ((side, place) for side, count in enumerate(self.battle.counts) for place in range(count))

    def fighter(self, seat: Seat) -> Fighter:
        return self.forces[seat[0]][seat[1]]

    def start_of(self, seat: Seat) -> tuple[float, float]:
        """Where it is put, before it moves to a spot that its base fits."""
        (side, place), table = seat, self.table
        (left, top, right, bottom), share = table.zones[side], (place + 0.5) / self.battle.counts[side]
        if table.height > table.width:
            return self.fighter(seat).at or ((left + right) / 2, share * table.height)
        return self.fighter(seat).at or (share * table.width, (top + bottom) / 2)

    def owner(self, side: int) -> int:
        """The side under which its models are written: under a mirror, one for both."""
        document = self.battle.document
        if not document.mirror:
            return side
        return BRAVO if document.bravo.models and not document.alpha.models else ALPHA

    def model(self, seat: Seat) -> ModelTable:
        """As it is written, or as it would be."""
        side, document = self.owner(seat[0]), self.battle.document
        tables = (document.alpha, document.bravo)[side].models
        if tables:
            return replace([each for each in tables for _ in range(each.count)][seat[1]], count=1)
        fighter, lineage = self.fighter((side, seat[1])), self.soldiers[side, seat[1]].lineage
        items = tuple(item.name for item in fighter.items.values() if item.name not in (UNARMED, IMPROVISED))
        lineage = "" if lineage == LINEAGES[0].name else lineage
        return ModelTable(archetype=fighter.archetype.name, items=items, lineage=lineage)

    @property
    def warnings(self) -> list[str]:
        (alpha, bravo), found = map(bp_of, self.forces), []
        least, most = self.battle.scale.least_bp, self.battle.scale.most_bp
        if abs(alpha - bravo) > FAIR_GAP:
            found.append(f"{SIDES[bravo > alpha]} is the stronger by {abs(alpha - bravo):,} BP.")
        if min(alpha, bravo) < least or max(alpha, bravo) > most:
            found.append(f"At this size, a force usually has {least:,} to {most:,} BP.")
        return [*self.table.warnings, *[" ".join(found)] * bool(found)]

    def varied(self, **variation: Any) -> str:
        try:
            return vary(Scenario(_FILE, self.text), variation)
        except RingsideError as error:
            raise _refusal(error) from None

    def with_keys(self, keys: dict[str, Any]) -> str:
        return _playable(with_keys(self.text, keys))

    def written_out(self) -> str:
        """Both sides, since a drawn one would change along with the other."""
        keys: dict[str, Any] = {}
        for side, count in enumerate(self.battle.counts):
            if self.owner(side) == side and not self.battle.written[side]:
                models = models_array([self.model((side, place)) for place in range(count)])
                keys |= {f"{SIDES[side].lower()}.models": models, f"{SIDES[side].lower()}.draw": None}
        return self.with_keys(keys) if keys else self.text

    def drawn(self, side: int) -> str:
        sides = SIDES if self.battle.document.mirror else SIDES[side : side + 1]
        return self.with_keys({f"{each.lower()}.models": None for each in sides})

    def replaced(self, seat: Seat, *models: ModelTable) -> str:
        if self.battle.counts[seat[0]] + len(models) - 1 not in range(1, MOST_IN_A_FORCE + 1):
            raise RingsideError(f"a side has 1 to {MOST_IN_A_FORCE} models")
        whole = Draft(self.written_out(), self.seed)
        return _playable(with_models(whole.text, whole.owner(seat[0]), seat[1], models, whole.battle))

    def changed(self, seat: Seat, **keys: Any) -> str:
        return self.replaced(seat, replace(self.model(seat), **keys))

    def doubled(self, seat: Seat) -> str:
        return self.replaced(seat, self.model(seat), replace(self.model(seat), at=None))

    def equipped(self, seat: Seat, slot: str, name: str) -> str:
        """An empty name empties the slot."""
        armoury = self.battle.armoury
        kept = [each for each in self.model(seat).items if armoury.item(each, "").slot != slot]
        return self.changed(seat, items=(*kept, name) if name else tuple(kept))

    def placed(self, seat: Seat, x: float, y: float) -> str:
        if self.owner(seat[0]) != seat[0]:
            x, y = round(self.table.width - x, 3), round(self.table.height - y, 3)
        return self.changed(seat, at=(x, y))


def _playable(text: str) -> str:
    try:
        battle_of(Scenario(_FILE, text))
    except RingsideError as error:
        raise _refusal(error) from None
    return text


def _refusal(error: RingsideError) -> RingsideError:
    return RingsideError(str(error).replace(f"{_FILE}: error: ", f"{_FILE} is not made, as "))
