"""`/api/battlefields`: listing, fetching and generating them."""

import os
import random
import re
import threading
import time
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Response
from fastapi import Path as InPath
from pydantic import Field

from simcore import folders, terrain
from simcore.errors import RingsideError, explained
from simcore.game import LAST_SEED
from simcore.replay.json_files import decode_file
from simcore.terrain import Battlefield, pictures
from simcore.terrain.densities import USUAL_DENSITY, Densities, densities_of
from simcore.terrain.kinds import SIZES
from simcore.terrain.reading import BUNDLED
from simcore.terrain.writing import encode
from workbench.server.limits import Limits
from workbench.server.shapes import PICTURE, SVG, Seed, Shape, Whole, Word, example, failures
from workbench.server.shelf import JSON_ENDINGS, LATEST, File, Shelf

PREFIX = "/api/battlefields"
FIELDS_KEPT = 8
UNKNOWN = failures({404: "No battlefield has that id, or its file cannot be read."})
BAD = failures({400: "A field is missing or bad."})

Id = Annotated[str, InPath(description="A name from the list, or `latest`.", examples=[LATEST])]


class Listed(Shape):
    name: str
    """Its id."""
    game_size: str
    """The nearest, by area."""
    source: str
    """`generated`, `saved` or `bundled`."""
    json_path: str
    svg_path: str


class Order(Shape):
    model_config = example(gameSize="SMALL", args=["A20", "B40", "W20", "R20", "S20", "T20"], seed=7)

    game_size: Word
    terrain_densities: dict[Word, Whole] | None = None
    """0 to 100 for `area`, `building`, `wall`, `tree`, `rocks` and `shrub`. One that is left out is 0."""
    args: list[Word] | None = Field(None, max_length=len(Densities._fields))
    """The same, as in `["A20", "B40"]`. For a layer that is in both, this wins."""
    seed: Seed | None = None
    """By default a random one, which the id tells."""


class LayerDensities(Shape):
    area: int
    buildings: int
    walls: int
    rocks: int
    shrubs: int
    trees: int


class Stats(Shape):
    total_terrain: int
    by_category: dict[str, int]
    fitness_score: float
    coverage_ratio: float
    densities: LayerDensities


class Generated(Shape):
    success: bool
    battlefield_id: str
    json_path: str
    svg_path: str
    generation_time_ms: float
    stats: Stats


class Battlefields:
    """Those in the data folder, and the empty field of each size, which has the size for its id."""

    def __init__(self, data: Path, limits: Limits) -> None:
        self._shelf = Shelf(data, "battlefield", JSON_ENDINGS, "-".join, _size_and_source, SIZES)
        self._limits, self._saving = limits, threading.Lock()
        self._loaded = lru_cache(FIELDS_KEPT)(self._load)

    def listed(self) -> list[Listed]:
        cards = [(id, *card) for id, _, card in self._shelf.cards()]
        return [
            Listed(name=id, game_size=size, source=source, **_paths(id))
            for id, size, source in (*cards, *((name, name, "bundled") for name in SIZES))
        ]

    def field(self, id: str) -> Battlefield:
        return self._loaded(self._find(id))

    def json(self, id: str) -> bytes:
        file = self._find(id)
        try:
            return bytes(decode_file(file.path, msgspec.Raw, "battlefield"))
        except RingsideError:  # A battlefield may be in UTF-16, say, but an answer may not.
            return encode(self._loaded(file))

    def keep(self, field: Battlefield) -> str:
        """Returns its id. It is then the latest."""
        with self._saving, self._shelf.using(507):
            folder = folders.battlefields()
            if Path(os.path.realpath(folder)) != folder:
                raise RingsideError(f"{folder} is a link, and the server follows none")
            own = {file.path for file in self._shelf.files().values() if file.path.parent == folder}
            names = (folder / f"{field.stem}{f'_{n}' * (n > 1)}.json" for n in count(1))
            path = next(each for each in names if not os.path.lexists(each) or _holds(each, own, field))
            if path not in own:
                if len(own) >= self._limits.battlefields:
                    raise RingsideError(f"{folder} already holds {len(own):,} battlefields; delete some")
                terrain.save(field, path)
            with explained("write", path):
                os.utime(path, ns=(now := time.time_ns(), now))  # A file system's own clock is coarser.
            for id, file in self._shelf.files().items():
                if file.path == path:
                    return id
            raise RingsideError(f"{path} was saved, but the data folder holds too much to be searched")

    def _find(self, id: str) -> File:
        return File(0, 0, BUNDLED / f"{id}.json") if id in SIZES else self._shelf.find(id)

    def _load(self, file: File) -> Battlefield:
        with self._shelf.using():
            return terrain.load(file.path)


def routes(fields: Battlefields) -> APIRouter:
    router = APIRouter(prefix=PREFIX, tags=["Battlefields"])

    @router.get("")
    def list_battlefields() -> list[Listed]:
        """The newest first, and then the empty field of each size."""
        return fields.listed()

    @router.get("/{id}.json", response_model=dict[str, Any], responses=UNKNOWN)
    def get_battlefield(id: Id) -> Response:
        """Its `battlefield.json`, as it is stored."""
        return Response(fields.json(id), media_type="application/json")

    @router.get("/{id}.svg", response_class=Response, responses=PICTURE | UNKNOWN)
    def get_battlefield_picture(id: Id) -> Response:
        """The table from above."""
        return Response(pictures.svg(fields.field(id)), media_type=SVG)

    @router.post("/generate", responses=BAD | failures({507: "It cannot be saved."}))
    def generate(order: Order) -> Generated:
        """Strew a table with terrain, and save it. With no densities, rocks, shrubs and trees are at 50."""
        seed = random.randint(0, LAST_SEED) if order.seed is None else order.seed
        densities, make, began = _densities(order), terrain.generate, time.perf_counter()
        field = make(order.game_size, densities, seed)
        milliseconds, id = (time.perf_counter() - began) * 1000, fields.keep(field)
        stats = Stats(
            total_terrain=len(field.pieces),
            by_category=field.counts,
            fitness_score=field.fitness,
            coverage_ratio=field.coverage,
            densities=LayerDensities(**dict(zip(LayerDensities.model_fields, densities, strict=True))),
        )
        return Generated(
            success=True, battlefield_id=id, generation_time_ms=milliseconds, stats=stats, **_paths(id)
        )

    return router


def _paths(id: str) -> dict[str, str]:
    return {f"{kind}_path": f"{PREFIX}/{quote(id)}.{kind}" for kind in ("json", "svg")}


def _size_and_source(path: Path) -> tuple[str, str]:
    field = terrain.load(path)
    return (field.size or field.nearest_size).name, "saved" if field.seed is None else "generated"


def _holds(path: Path, own: set[Path], field: Battlefield) -> bool:
    """The user may have edited a file of that name since."""
    try:
        return path in own and terrain.load(path) == field
    except RingsideError:
        return False


def _densities(order: Order) -> Densities:
    if order.terrain_densities is None and not order.args:
        return densities_of(USUAL_DENSITY)
    args = " ".join(order.args or ())
    lettered = densities_of(args)
    # A 0 in the args counts too, and a layer that they leave out does not.
    named = densities_of(re.sub(r"\d+", "1", args))
    rest = densities_of(order.terrain_densities or {})
    return Densities(
        *(new if is_named else old for new, is_named, old in zip(lettered, named, rest, strict=True))
    )
