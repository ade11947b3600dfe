"""The tables of the tabletop: sizes of field and of model, and kinds of terrain."""

import cmath
import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from simcore.errors import RingsideError, did_you_mean
from simcore.terrain.kernels.records import Cover, Movement

BASE_DIAMETERS = (0.5, 0.6, 0.8, 1.0, 1.2, 1.6, 2.0, 2.4, 2.8, 3.2)
"""By SIZ."""
VISIBILITY = {"Day, Clear": 16.0, "Twilight, Overcast": 8.0, "Night, Clear": 4.0}
ROUND_VERTICES = 16


class Size(NamedTuple):
    name: str
    width: float
    height: float
    zone_depth: float
    most_models: int


SIZES = {
    size.name: size
    for size in (
        Size("VERY_SMALL", 18, 24, 2, 4),
        Size("SMALL", 24, 24, 2, 8),
        Size("MEDIUM", 36, 36, 4, 12),
        Size("LARGE", 48, 48, 8, 16),
        Size("VERY_LARGE", 72, 48, 8, 20),
    )
}


class Layer(NamedTuple):
    name: str
    letter: str
    title: str
    room: float
    """The square MU for each try, at a density of 100."""
    words: str
    """By which other people's names for a piece are known."""


AREA, BUILDING, WALL, ROCKS, SHRUB, TREE = LAYERS = (
    Layer("area", "A", "Rough patches", 100, "rough patch"),
    Layer("building", "B", "Buildings", 25, "building"),
    Layer("wall", "W", "Walls", 25, "wall"),
    Layer("rocks", "R", "Rocks", 20, "rock"),
    Layer("shrub", "S", "Shrubs", 4, "shrub|bush"),
    Layer("tree", "T", "Trees", 8, "tree"),
)


@dataclass(frozen=True)
class Kind:
    name: str
    layer: Layer | None
    """None for one that only its file describes."""
    width: float
    length: float
    height: float
    movement: Movement
    cover: Cover
    weight: int = 0
    """In the generator's draw."""

    @property
    def is_tall(self) -> bool:
        """Opaque to models of any size."""
        return self.layer is TREE or self.cover is Cover.BLOCKING

    @property
    def rules(self) -> str:
        sight = {Cover.NONE: "", Cover.BLOCKING: "blocks sight"}.get(
            self.cover, f"{self.cover.name.lower()} cover"
        )
        height = f"{self.height:g} MU high" if self.height else ""
        return ", ".join(filter(None, (self.movement.name.title(), sight, height)))

    @property
    def outline(self) -> list[complex]:
        """About the origin, and not turned."""
        across, down = self.width / 2, self.length / 2
        if self.layer in (AREA, BUILDING, WALL):
            return [complex(across * x, down * y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        ways = (cmath.rect(1, math.tau * step / ROUND_VERTICES) for step in range(ROUND_VERTICES))
        return [complex(across * way.real, down * way.imag) for way in ways]


KINDS = {
    kind.name: kind
    for kind in (
        Kind("Small Rough Patch", AREA, 6, 9, 0, Movement.ROUGH, Cover.NONE, 2),
        Kind("Medium Rough Patch", AREA, 9, 12, 0, Movement.ROUGH, Cover.NONE, 1),
        Kind("Large Rough Patch", AREA, 12, 15, 0, Movement.ROUGH, Cover.NONE, 1),
        Kind("Small Building", BUILDING, 4, 6, 3, Movement.IMPASSABLE, Cover.BLOCKING, 2),
        Kind("Medium Building", BUILDING, 6, 8, 3, Movement.IMPASSABLE, Cover.BLOCKING, 1),
        Kind("Large Building", BUILDING, 8, 10, 4, Movement.IMPASSABLE, Cover.BLOCKING, 0),
        Kind("Short Wall", WALL, 0.5, 6, 1, Movement.IMPASSABLE, Cover.BLOCKING, 2),
        Kind("Medium Wall", WALL, 1, 8, 1, Movement.IMPASSABLE, Cover.BLOCKING, 1),
        Kind("Large Wall", WALL, 2, 12, 1.5, Movement.IMPASSABLE, Cover.BLOCKING, 0),
        Kind("Small Rocks", ROCKS, 1, 2, 0.5, Movement.ROUGH, Cover.HARD, 2),
        Kind("Medium Rocks", ROCKS, 2, 4, 0.5, Movement.ROUGH, Cover.HARD, 1),
        Kind("Large Rocks", ROCKS, 3, 6, 0.5, Movement.ROUGH, Cover.HARD, 1),
        Kind("Shrub", SHRUB, 1, 1, 0.5, Movement.DIFFICULT, Cover.SOFT, 1),
        Kind("Tree", TREE, 2, 2, 6, Movement.IMPASSABLE, Cover.SOFT, 1),
    )
}


def plain_words(name: str) -> str:
    """`shortWall`, `SHORT_WALL` and `Short  Wall` are all `short wall`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


_BY_WORDS = {plain_words(name): kind for name, kind in KINDS.items()}


def kinds_of(layer: Layer) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.layer is layer]


def recognised(name: str) -> Kind | None:
    """One of the table's; or, for a name such as `Stone wall`, one with that name and those rules."""
    words = plain_words(name)
    if words in _BY_WORDS:
        return _BY_WORDS[words]
    for layer in (BUILDING, WALL, TREE, ROCKS, SHRUB, AREA):
        if re.search(rf"\b({layer.words})", words):
            kinds = kinds_of(layer)
            sized = (kind for kind in kinds if plain_words(kind.name).split()[0] in words.split())
            return replace(next(sized, kinds[0]), name=name)
    return None


def kind_named(name: str) -> Kind:
    if plain_words(name) not in _BY_WORDS:
        advice = did_you_mean(name, KINDS) or f"; there are {', '.join(KINDS)}"
        raise RingsideError(f"no terrain is called {name}{advice}")
    return _BY_WORDS[plain_words(name)]


def size_key(name: str) -> str:
    return plain_words(name).upper().replace(" ", "_")


def size_named(name: str) -> Size:
    if size_key(name) not in SIZES:
        raise RingsideError(f"no size is called {name}; there are {', '.join(SIZES)}")
    return SIZES[size_key(name)]
