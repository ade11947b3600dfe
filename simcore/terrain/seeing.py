"""The sight check."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.ground import crowd_of, ground_of, records_of, run
from simcore.terrain.kernels import entries
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import MOST_MODELS, NONE, SIGHTING, Cover
from simcore.terrain.limits import ARC_DEGREES, MAP_SCALE, MOST_MOV, USUAL_MOV, USUAL_VISIBILITY, VISIBILITIES
from simcore.terrain.models import Model, check_others, on_table, standing, within
from simcore.terrain.moving import blank_map
from simcore.terrain.pieces import Piece, Point


@dataclass(frozen=True)
class Sight:
    result: Cover
    distance: float
    blocker: Piece | Model | None
    direct: Cover
    direct_piece: Piece | None
    intervening: Cover
    intervener: Piece | Model | None
    seen: tuple[bool, ...]
    """For each of the target's points, clockwise from the east."""
    obscured: int
    """How many other models touch the line of fire."""
    in_arc: tuple[Model, ...]
    """The nearest first. The target is one, if it is a model within Visibility."""
    can_lean: bool
    leans_to: Point | None
    """Where leaning shows more of the target."""

    @property
    def has_los(self) -> bool:
        return self.result is not Cover.BLOCKING

    @property
    def verdict(self) -> str:
        cover = "no" if self.result is Cover.NONE else self.result.name.lower()
        return f"In sight, with {cover} cover" if self.has_los else "No line of sight"

    @property
    def summary(self) -> str:
        return f"{self.verdict}: it is blocked by the {self.blocker}." if self.blocker else f"{self.verdict}."


def sight(
    field: Battlefield,
    viewer: Model | Sequence[float],
    target: Model | Sequence[float],
    *,
    leaning: bool = False,
    mov: float = USUAL_MOV,
    visibility: float = USUAL_VISIBILITY,
    others: Sequence[Model] = (),
) -> Sight:
    """A target that is only x and y is a location. MOV says how far the viewer can lean."""
    viewer = _viewer(field, viewer, others)
    within("Visibility", visibility, *VISIBILITIES)
    if isinstance(target, Model):
        at, pair = standing(field, "the target", target), records_of([viewer, target], MOST_MODELS)
        if math.dist(viewer.at, at) < viewer.radius + target.radius - SLACK:
            raise RingsideError("the viewer's and the target's bases overlap")
    else:
        at = on_table(field, "the target", target)
        pair = records_of([viewer, Model(*at)], MOST_MODELS)
        pair["radius"][1] = 0
    pair["lean"][0] = leaning * min(within("MOV", mov, 0, MOST_MOV) / 2, 2 * viewer.radius)
    sightings = np.zeros(1, SIGHTING)
    can_lean = run(entries.check_sight, ground_of(field), crowd_of(others), pair, sightings)
    found = dict(zip(SIGHTING.names or (), sightings[0].item(), strict=True))
    models = [*others, target] if isinstance(target, Model) else others
    return Sight(
        result=Cover(found["result"]),
        distance=math.dist(viewer.at, at),
        blocker=_of(field.pieces, found["blocking_piece"]) or _of(others, found["blocking_model"]),
        direct=Cover(found["direct"]),
        direct_piece=_of(field.pieces, found["direct_piece"]),
        intervening=Cover(found["intervening"]),
        intervener=_of(field.pieces, found["intervening_piece"]) or _of(others, found["intervening_model"]),
        seen=tuple(bool(found["seen"] >> point & 1) for point in range(found["points"])),
        obscured=found["obscured"],
        in_arc=_in_arc(viewer.at, at, visibility, models),
        can_lean=can_lean,
        leans_to=None if found["eye"] == complex(viewer.at) else Point.of(found["eye"]),
    )


def view(
    field: Battlefield,
    viewer: Model | Sequence[float],
    *,
    leans_to: Sequence[float] | None = None,
    others: Sequence[Model] = (),
    scale: float = MAP_SCALE,
) -> NDArray[np.bool_]:
    """The locations in sight, by row and column, with `scale` cells to an MU."""
    viewer, cells = _viewer(field, viewer, others), ~blank_map(field, scale)
    windings = np.zeros((len(cells), cells.shape[1] + 1), np.int8)
    eye = complex(*(viewer.at if leans_to is None else leans_to))
    viewers = records_of([viewer], MOST_MODELS)
    run(entries.map_view, ground_of(field), crowd_of(others), viewers, eye, float(scale), windings, cells)
    return cells


def _viewer(field: Battlefield, viewer: Model | Sequence[float], others: Sequence[Model]) -> Model:
    check_others(field, others)
    model = viewer if isinstance(viewer, Model) else Model(*on_table(field, "the viewer", viewer))
    standing(field, "the viewer", model)
    return model


def _of(things: Sequence[Any], number: int) -> Any:
    return None if number == NONE else things[number]


def _in_arc(origin: Point, towards: Point, radius: float, models: Sequence[Model]) -> tuple[Model, ...]:
    def is_inside(model: Model) -> bool:
        offset = complex(model.at) - complex(origin)
        aside = cmath.phase(offset * (complex(towards) - complex(origin)).conjugate())
        return abs(offset) <= radius + SLACK and abs(math.degrees(aside)) <= ARC_DEGREES / 2 + SLACK

    return tuple(sorted(filter(is_inside, models), key=lambda model: math.dist(origin, model.at)))
