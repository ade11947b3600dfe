"""A battlefield and its models, as the records that the kernels take."""

import mmap
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from simcore.jit.compiling import call
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.kernels import entries
from simcore.terrain.kernels.records import CROSSING, CROWD, GROUND, MODEL, MOST_PARTS, TERRAIN, WORD
from simcore.terrain.models import Model
from simcore.terrain.pieces import Piece, Point

FIELDS_KEPT = 4
_ROUNDING = 1e-9

Packed: TypeAlias = dict[str, Any]
"""Of each field of a ground, a copy of the corner that is in use."""


class Crossing(NamedTuple):
    """In MU along a route."""

    enter: float
    leave: float
    piece: int


def run(entry: Callable[..., Any], *arguments: Any) -> Any:
    return call(TERRAIN, entry, *arguments)


@lru_cache(FIELDS_KEPT)
def ground_of(field: Battlefield) -> Any:
    """An array of one."""
    field.check_pieces()
    return laid_out(field)


def laid_out(field: Battlefield, *, are_convex: bool = False) -> Any:
    """As `ground_of`, but not kept. Nominal shapes are convex, and to say so saves most of the time."""
    grounds = _blank()
    ground = grounds[0]
    ground["width"], ground["height"] = field.width, field.height
    if field.pieces:
        _fill_parts(ground, field, are_convex)
    run(entries.lay_out, grounds)
    return grounds


def packed(grounds: Any) -> Packed:
    ground = grounds[0]
    parts, words = ground["parts"][: ground["count"]], ground["count"] // WORD + 1
    used = {name: ground[name] for name in ("width", "height", "columns", "rows", "count")}
    used |= {name: ground[name][..., :words] for name in ("sets", "begun", "unended")}
    used |= {"parts": parts, "edges": ground["edges"][: parts["past"].max(initial=0)]}
    used["nodes"] = ground["nodes"][: ground["columns"] * ground["rows"]]
    return {name: _whole(values).copy().view(values.dtype) for name, values in used.items()}


def unpacked(pack: Packed) -> Any:
    grounds = _blank()
    for name, values in pack.items():
        _whole(grounds[name])[(0, *map(slice, values.shape))] = _whole(values)
    return grounds


def _whole(values: Any) -> Any:
    """numpy would copy records field by field."""
    return values.view(f"V{values.itemsize}") if values.dtype.names else values


def _blank() -> Any:
    """Only the pages that are written take memory. numpy would ask for huge ones."""
    return np.frombuffer(mmap.mmap(-1, GROUND.itemsize, access=mmap.ACCESS_COPY), GROUND)


def _ring(piece: Piece) -> Any:
    """A nominal shape, from the vertex at which its `parts` would start."""
    corners = [(y, x) for x, y in piece.vertices]
    first = corners.index(min(corners))
    return [complex(x, y) for y, x in corners[first:] + corners[:first]]


def _fill_parts(ground: Any, field: Battlefield, are_convex: bool) -> None:
    owned = [
        (number, outline)
        for number, piece in enumerate(field.pieces)
        for outline in ((_ring(piece),) if are_convex else piece.parts)
    ]
    sizes = np.array([len(outline) for _, outline in owned])
    starts, past = np.concatenate([outline for _, outline in owned]), np.cumsum(sizes)
    first, following = past - sizes, np.arange(len(starts)) + 1
    following[past - 1] = first
    sides = starts[following] - starts
    edges, parts = ground["edges"][: len(starts)], ground["parts"][: len(owned)]
    edges["start"], edges["length"], edges["normal"] = starts, abs(sides), -1j * sides / abs(sides)
    parts["first"], parts["past"], parts["centre"] = first, past, np.add.reduceat(starts, first) / sizes
    parts["radius"] = np.maximum.reduceat(abs(starts - parts["centre"].repeat(sizes)), first) + _ROUNDING
    parts["piece"] = [number for number, _ in owned]
    for name in ("movement", "cover", "is_tall"):
        parts[name] = [getattr(field.pieces[number].kind, name) for number, _ in owned]
    ground["count"] = len(owned)


def records_of(models: Sequence[Model], first_number: int = 0) -> Any:
    rows = [
        (complex(model.at), model.radius, 0, model.siz, number, model.enemy, model.distracted)
        for number, model in enumerate(models, first_number)
    ]
    return np.array(rows, MODEL)


def crowd_of(models: Sequence[Model]) -> Any:
    """An array of one."""
    crowds = np.zeros(1, CROWD)
    crowds["count"], crowds["models"][0, : len(models)] = len(models), records_of(models)
    return crowds


def crossings(field: Battlefield, route: Sequence[Point]) -> list[Crossing]:
    """Each passage of the route through a piece that is not Clear, in order."""
    passages: list[Crossing] = []
    for each in sorted(_by_leg(field, route), key=lambda each: (each.piece, each.enter)):
        if passages and passages[-1].piece == each.piece and each.enter <= passages[-1].leave + _ROUNDING:
            passages[-1] = passages[-1]._replace(leave=max(each.leave, passages[-1].leave))
        else:
            passages.append(each)
    return sorted(each for each in passages if each.leave - each.enter > _ROUNDING)


def _by_leg(field: Battlefield, route: Sequence[Point]) -> Iterator[Crossing]:
    grounds, found, before = ground_of(field), np.empty(MOST_PARTS, CROSSING), 0.0
    for a, b in pairwise(map(complex, route)):
        for piece, enter, leave in found[: run(entries.list_crossings, grounds, a, b, found)].tolist():
            yield Crossing(before + enter * abs(b - a), before + leave * abs(b - a), piece)
        before += abs(b - a)
