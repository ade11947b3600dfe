"""How thickly each layer is strewn, and its spelling: `A20 B40 W0 R20 S0 T0`."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from simcore.errors import RingsideError
from simcore.game import whole
from simcore.terrain.kinds import LAYERS

MOST_DENSITY = 100
PRESETS = (0, 20, 50, 80, 100)
USUAL_DENSITY = 50
_TERM = re.compile(r"([a-z]+)(-?\d{1,9})", re.ASCII)
LAYER_NAMED = {
    word: layer.name
    for layer in LAYERS
    for word in (layer.letter.lower(), layer.name.removesuffix("s"), layer.name.removesuffix("s") + "s")
}


class Densities(NamedTuple):
    area: int = 0
    building: int = 0
    wall: int = 0
    rocks: int = 0
    shrub: int = 0
    tree: int = 0

    def __str__(self) -> str:
        return " ".join(f"{layer.letter}{density}" for layer, density in zip(LAYERS, self, strict=True))


AnyDensities: TypeAlias = Densities | Mapping[str, int] | str | int

LANDSCAPES = {
    "Open ground": Densities(),
    "Scrub": Densities(0, 0, 0, 50, 50, 50),
    "Farmland": Densities(50, 20, 20, 0, 20, 20),
    "Village": Densities(20, 80, 50, 0, 20, 20),
    "Ruins": Densities(50, 20, 100, 50, 20, 0),
    "Badlands": Densities(80, 0, 0, 100, 20, 0),
    "Forest": Densities(20, 0, 0, 20, 20, 100),
}


def densities_of(given: AnyDensities) -> Densities:
    """Layers that are left out are 0. A lone number sets rocks, shrubs and trees."""
    if isinstance(given, Densities):
        return _from_terms(list(given._asdict().items()))
    if isinstance(given, Mapping):
        return _from_terms(list(given.items()))
    if not isinstance(given, str):
        density = whole("a density", given, 0, MOST_DENSITY)
        return Densities(rocks=density, shrub=density, tree=density)
    given = re.sub(r"(?<=\d)\s*%", "", given)
    if re.fullmatch(r"\s*-?\d{1,9}\s*", given):
        return densities_of(int(given.strip()))
    terms, given = [], re.sub(r"(?<=[A-Za-z])[\s=:]+(?=-?\d)", "", given)
    for word in re.sub(r"(?<=\d)-?(?=[A-Za-z])|[,;]", " ", given).split():
        if not (term := _TERM.fullmatch(word.lower())):
            raise RingsideError(f"{word} is not a density; write a letter and a whole number, as in A20 B40")
        terms.append((term[1], int(term[2])))
    return _from_terms(terms)


def _from_terms(terms: list[tuple[str, int]]) -> Densities:
    found: dict[str, int] = {}
    for word, density in terms:
        if (name := LAYER_NAMED.get(word.lower())) is None:
            known = ", ".join(f"{layer.letter} ({layer.name})" for layer in LAYERS)
            raise RingsideError(f"no layer is called {word.upper()}; there are {known}")
        if name in found:
            raise RingsideError(f"the {name} density is given twice")
        found[name] = whole(f"the {name} density", density, 0, MOST_DENSITY)
    return Densities(**found)
