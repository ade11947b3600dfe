"""Reading a scenario, and naming its mistakes by file and key."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

import shapely

from simcore.errors import RingsideError
from simcore.games.tactics.battle.armoury import Armoury, read_table, stock
from simcore.games.tactics.battle.fields import field_in
from simcore.games.tactics.battle.forces import FAIR_GAP, Force, Recruits, bp_of, written_force
from simcore.games.tactics.battle.sizes import SCALES, USUAL_SIZE, Scale
from simcore.games.tactics.battle.tables import Document
from simcore.games.tactics.names import ALPHA, BRAVO, SIDES
from simcore.games.tactics.state import MOST_IN_A_FORCE
from simcore.scenario import Scenario
from simcore.schemas import Fault
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.densities import Densities, densities_of
from simcore.terrain.kernels.records import Movement
from simcore.terrain.kinds import VISIBILITY, Size, plain_words, size_named

MOST_CROWDED = 0.25
"""The share of a field's open ground that the bases may cover, so that there is room to deploy."""


@dataclass(frozen=True, eq=False)
class Battle:
    """A scenario's `Plan`: all of a battle that no seed decides."""

    title: str
    about: str
    max_turns: int
    document: Document
    armoury: Armoury
    size: Size
    densities: Densities
    lighting: str
    field: Battlefield | None
    """Where it is written out."""
    written: tuple[Force, Force]
    """A side that is drawn has none."""
    counts: tuple[int, int]
    recruits: Recruits | None

    @property
    def scale(self) -> Scale:
        return SCALES[self.size.name]

    @property
    def numbers(self) -> Mapping[str, float]:
        """With these in a setup, no result that is kept outlives an edit to the data files."""
        return {"version": stock()[1]}

    @property
    def words(self) -> Sequence[str]:
        return ()

    @property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        return {}

    @property
    def facts(self) -> dict[str, Any]:
        table = self.document.battlefield
        terrain: dict[str, Any] = {"density": density_written(self.densities)}
        if table:
            terrain = {"battlefield": table.name or f"{table.width:g} × {table.height:g} MU"}
        return {"size": self.size.name, **terrain, "lighting": self.lighting, "mirror": self.document.mirror}

    @property
    def warnings(self) -> list[str]:
        """Of the written models on a written field. What a seed deals is not known yet."""
        if self.field is None:
            return []
        ground = _open_ground(self.field)
        return [
            f"{side}'s model {number} has no room anywhere on the field, and counts as lost"
            for side, force in zip(SIDES, self.written, strict=True)
            for number, each in enumerate(force, 1)
            if ground.buffer(1e-6 - each.radius).is_empty
        ]

    def fill(self, rules: Any, sides: Sequence[int]) -> None:
        ai = self.document.ai
        rules["visibility"], rules["trigger_turn"] = VISIBILITY[self.lighting], self.scale.trigger_turn
        rules["headcount"], rules["first_bravo"] = sum(self.counts), self.counts[ALPHA]
        rules["depth"], rules["beam"], rules["samples"] = ai.depth * ai.minimax, ai.beam, ai.samples
        rules["caching"] = ai.caches

    def forces(self, seed: int) -> tuple[Force, Force]:
        chance = random.Random(f"{seed} forces").random  # Only this method is promised never to change.
        forces, least, most = list(self.written), self.scale.least_bp, self.scale.most_bp
        for side, count in enumerate(self.counts):
            if forces[side]:
                continue
            assert self.recruits
            other = forces[1 - side]
            if other and self.document.mirror:
                forces[side] = other
                continue
            low, high = (least * count // self.scale.models, most * count // self.scale.models)
            if any(self.written):
                low, high = bp_of(other) - FAIR_GAP, bp_of(other) + FAIR_GAP
            elif len(other) == count:
                low, high = max(bp_of(other) - FAIR_GAP, low), min(bp_of(other) + FAIR_GAP, high)
            forces[side] = self.recruits.draw(count, low, high, chance)
        return forces[ALPHA], forces[BRAVO]


@lru_cache(maxsize=32)
def battle_of(scenario: Scenario) -> Battle:
    try:
        return _battle(read_table(scenario, Document), scenario.stem)
    except Fault as fault:
        raise RingsideError(f"{scenario.file}: error: {fault}") from None


def lighting_named(name: str) -> str:
    """In full, or by its first word."""
    for known in VISIBILITY:
        if plain_words(name) in (plain_words(known), plain_words(known).split()[0]):
            return known
    choices = ", ".join(plain_words(known).split()[0] for known in VISIBILITY)
    raise RingsideError(f"no lighting is called {name}; there are {choices}")


def density_written(densities: Densities) -> int | str:
    """In its shortest spelling."""
    if densities == densities_of(densities.tree):
        return densities.tree
    return " ".join(term for term in str(densities).split() if term[1:] != "0")


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except RingsideError as error:
        raise Fault(key, str(error)) from None


def _battle(document: Document, stem: str) -> Battle:
    field = field_in(document.battlefield) if document.battlefield else None
    with _at("size"):
        usual = field.nearest_size.name if field else USUAL_SIZE
        size = size_named(usual if document.size is None else document.size)
    with _at("density"):
        densities = densities_of(document.density)
    with _at("lighting"):
        lighting = lighting_named(document.lighting)
    armoury, scale = stock()[0].with_own(document), SCALES[size.name]
    written = _written(document, armoury, field or size)
    recruits = None if all(written) else Recruits(armoury)
    counts = _counts(document, written, recruits, scale)
    _check_room(written, counts, field or size)
    return Battle(
        title=document.name or stem,
        about=document.about,
        max_turns=document.max_turns or scale.last_turn,
        document=document,
        armoury=armoury,
        size=size,
        densities=densities,
        lighting=lighting,
        field=field,
        written=written,
        counts=counts,
        recruits=recruits,
    )


def _written(document: Document, armoury: Armoury, table: Battlefield | Size) -> tuple[Force, Force]:
    alpha = written_force(document.alpha, "alpha", armoury)
    bravo = written_force(document.bravo, "bravo", armoury)
    if not document.mirror:
        return alpha, bravo
    image = tuple(
        replace(each, at=each.at and (table.width - each.at[0], table.height - each.at[1]))
        for each in alpha or bravo
    )
    return (alpha, image) if alpha else (image, bravo)


def _counts(
    document: Document, written: tuple[Force, Force], recruits: Recruits | None, scale: Scale
) -> tuple[int, int]:
    """Against a written force, as many are drawn as its BP would buy."""
    usual = scale.models
    if recruits and any(written):
        usual = min(max(round(sum(map(bp_of, written)) / recruits.mean_bp), 1), MOST_IN_A_FORCE)
    asked = (document.alpha.draw, document.bravo.draw)
    if document.mirror:
        asked = (asked[ALPHA] or asked[BRAVO],) * 2
    alpha, bravo = (len(force) or count or usual for force, count in zip(written, asked, strict=True))
    return alpha, bravo


def _open_ground(table: Battlefield | Size) -> shapely.Geometry:
    pieces = table.pieces if isinstance(table, Battlefield) else ()
    solid = shapely.union_all([each.polygon for each in pieces if each.kind.movement is Movement.IMPASSABLE])
    return shapely.box(0, 0, table.width, table.height).difference(solid)


def _check_room(written: tuple[Force, Force], counts: tuple[int, int], table: Battlefield | Size) -> None:
    room = sum(
        sum((2 * each.radius) ** 2 for each in force) or count
        for force, count in zip(written, counts, strict=True)
    )
    extent = f"{table.width:g} × {table.height:g} MU"
    if room > MOST_CROWDED * _open_ground(table).area:
        raise Fault("", f"a field of {extent} has too little open ground for these {sum(counts)} models")
    placed = [
        (f"{side}'s model {number}", each.at, each.radius)
        for side, force in zip(SIDES, written, strict=True)
        for number, each in enumerate(force, 1)
        if each.at
    ]
    for name, (x, y), radius in placed:
        if min(x, y, table.width - x, table.height - y) < radius:
            raise Fault(
                "", f"{name} starts at ({x:g}, {y:g}), where its base is not all on the field of {extent}"
            )
    for (name, at, radius), (other, other_at, other_radius) in combinations(placed, 2):
        if math.dist(at, other_at) < radius + other_radius - 1e-9:
            raise Fault("", f"the bases of {name} and {other} would overlap at the start")
