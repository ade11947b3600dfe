"""Who is in an audit: its sides and models, with call signs handed out, and where each starts."""

import re
from collections.abc import Iterator, Sequence

from simcore.game import NOBODY, Unit
from simcore.games.tactics.audit import shape
from simcore.games.tactics.call_signs import call_sign_of
from simcore.games.tactics.muster import Soldier
from simcore.games.tactics.names import ALPHA, BRAVO, SIDES
from simcore.replay.json_files import Misfit
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.limits import USUAL_SIZ

_USUAL_SIDES = {"alpha": ALPHA, "side a": ALPHA, "bravo": BRAVO, "side b": BRAVO}
_RANGED = re.compile(r"\b(bow|crossbow|rifle|pistol|sling|throwing)\b", re.IGNORECASE)


class Cast:
    def __init__(self, turns: Sequence[shape.Turn], entities: shape.Entities) -> None:
        self._turns, self._entities = turns, entities
        self._activations = [each for turn in turns for each in turn.activations or ()]
        self._sides = self._numbered_sides()
        self.characters = self._characters()
        """In the roster's order."""
        self._places = {each.id: place for place, each in enumerate(self.characters)}
        sides = [each.side_index or ALPHA for each in self.characters]
        self.roster = tuple(
            Unit(call_sign_of(side, sides[:place].count(side)), side, side)
            for place, side in enumerate(sides)
        )

    def unit(self, model_id: str | None) -> int:
        return self._places.get(model_id or "", NOBODY)

    def side(self, name: str | None) -> int | None:
        return self._sides.get(_key(name))

    @property
    def doctrines(self) -> list[str]:
        """By side; its name where it has none."""
        decisions = (each for turn in self._turns for each in turn.coordinator_decisions or ())
        given = [(each.side_id, each.doctrine) for each in decisions]
        given += [(each.name, each.tactical_doctrine) for each in self._entities.sides or ()]
        known = {self.side(name): doctrine for name, doctrine in given if doctrine}
        return [known.get(side, name) for side, name in enumerate(SIDES)]

    @property
    def soldiers(self) -> tuple[Soldier, ...]:
        profiles = {each.id: each for each in self._entities.profiles or () if each.id}
        loadouts = {each.id: each for each in self._entities.loadouts or () if each.id}
        soldiers = []
        for unit, character in zip(self.roster, self.characters, strict=True):
            profile = profiles.get(character.profile_id or "", shape.Profile())
            loadout = loadouts.get(character.loadout_id or profile.loadout_id or "", shape.Loadout())
            soldiers.append(_soldier(unit, character, profile, loadout))
        return tuple(soldiers)

    def starts(self, field: Battlefield) -> tuple[list[shape.Point], tuple[str, ...]]:
        """With a note, if the audit never says where some model is."""
        acting: dict[int, shape.Point] = {}
        seen: dict[int, shape.Point] = {}
        for activation in self._activations:
            for step in activation.steps or ():
                acting.setdefault(self.unit(activation.model_id), step.actor_position_before)
                if spot := sighted(step):
                    seen.setdefault(self.target(step), spot)
        starts, unplaced = [], []
        for number, (unit, character) in enumerate(zip(self.roster, self.characters, strict=True)):
            start = character.position or acting.get(number) or seen.get(number)
            if start is None:
                unplaced.append(unit.name)
                start = self._in_zone(field, unit)
            starts.append(start)
        note = f"It gives no position for {', '.join(unplaced)}, so the deployment zone stands in."
        return starts, (note,) if unplaced else ()

    def target(self, step: shape.Step) -> int:
        return self.unit(step.targets[0].model_id) if step.targets else NOBODY

    def _in_zone(self, field: Battlefield, unit: Unit) -> shape.Point:
        force = [each for each in self.roster if each.side == unit.side]
        share, (left, top, right, bottom) = (force.index(unit) + 0.5) / len(force), field.zones[unit.side]
        across, down = (share, 0.5) if right - left >= bottom - top else (0.5, share)
        return shape.Point(left + across * (right - left), top + down * (bottom - top))

    def _numbered_sides(self) -> dict[str, int]:
        """By their usual names, else by the index that the file gives, else in order of appearance."""
        named = [(each.name, each.side_index) for each in self._entities.sides or ()]
        named += [(each.side_name, each.side_index) for each in self._entities.characters or ()]
        named += [(each.side_name, each.side_index) for each in self._activations]
        indices: dict[str, int | None] = {}
        for name, index in named:
            if name is not None and indices.get(_key(name)) is None:
                indices[_key(name)] = _USUAL_SIDES.get(_key(name), index)
        if len(indices) > len(SIDES):
            first = ", ".join(list(dict.fromkeys(name for name, _ in named if name))[: len(SIDES) + 1])
            raise Misfit("", f"there are {len(indices)} sides ({first}), and Ringside's battles have two")
        sides: dict[str, int] = {}
        for key, index in sorted(indices.items(), key=lambda pair: pair[1] not in (ALPHA, BRAVO)):
            free = [side for side in (ALPHA, BRAVO) if side not in sides.values()]
            sides[key] = index if index is not None and index in free else free[0]
        return _USUAL_SIDES | sides

    def _characters(self) -> list[shape.Character]:
        """Those that are listed, then any other that is seen. Each gets its `side_index`."""
        listed = {each.id: each for each in self._entities.characters or ()}
        if len(listed) < len(self._entities.characters or ()):
            raise Misfit(".entities.characters", "two of them have the same id")
        sides: dict[str, int] = {}
        for model_id, side, is_sure in self._sightings():
            if side is not None and sides.setdefault(model_id, side) != side and is_sure:
                raise Misfit(".turns", f"the model {model_id} is on both sides")
        if (count := len(sides.keys() | listed.keys())) > shape.MOST_MODELS:
            raise Misfit("", f"there are {count:,} models, and Ringside reads up to {shape.MOST_MODELS}")
        if not count:
            raise Misfit(".turns", "there are no activations")
        for model_id in sorted(sides.keys() - listed.keys(), key=_naturally):
            listed[model_id] = shape.Character(model_id)
        for model_id, character in listed.items():
            if model_id not in sides:
                raise Misfit(".entities.characters", f"the model {model_id} has no side")
            character.side_index = sides[model_id]
        return sorted(listed.values(), key=lambda each: sides[each.id])

    def _sightings(self) -> Iterator[tuple[str, int | None, bool]]:
        """Ids with their sides, the surest first."""
        for character in self._entities.characters or ():
            index = character.side_index if character.side_index in (ALPHA, BRAVO) else None
            yield character.id, self.side(character.side_name) if character.side_name else index, True
        for activation in self._activations:
            yield activation.model_id, self.side(activation.side_name), True
        for activation in self._activations:
            for step in activation.steps or ():
                for each in (*(step.targets or ()), *(step.affected_models or ())):
                    if each.model_id:
                        yield each.model_id, self.side(each.side), False


def sighted(step: shape.Step) -> shape.Point | None:
    """Where the simulator's line of sight finds the target. Ringside's names it, and may end on a lean."""
    for each in step.vectors or ():
        if each.kind == "los" and each.start == step.actor_position_before and not each.target_model_id:
            return each.to if step.targets else None
    return None


def _soldier(
    unit: Unit, character: shape.Character, profile: shape.Profile, loadout: shape.Loadout
) -> Soldier:
    weapons = loadout.weapons or ()
    melee = " + ".join(each for each in weapons if not _RANGED.search(each))
    ranged = " + ".join(filter(_RANGED.search, weapons))
    return Soldier(
        archetype=profile.archetype[:100] if isinstance(profile.archetype, str) else "",
        lineage=character.lineage or "",
        siz=USUAL_SIZ if character.siz is None else character.siz,
        bp=None if character.total_bp is None else round(character.total_bp),
        attributes=character.attributes or {},
        melee=melee if loadout.melee is None else loadout.melee,
        ranged=ranged if loadout.ranged is None else loadout.ranged,
        armour=tuple(loadout.armors or ()),
        traits=tuple(character.traits or ()),
        foreign_id=character.source_id or ("" if character.id == unit.name else character.id),
    )


def _key(name: str | None) -> str:
    return (name or "").strip().casefold()


def _naturally(text: str) -> list[str]:
    """So that 2 comes before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", text)] + [text]
