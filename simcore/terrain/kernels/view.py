"""Every location that a viewer can see, as a fine map.

Each eye's rays are cut short by the opaque edges. Their ends make a polygon; the map is the union.
"""

import math
from typing import Any

import numpy as np

from simcore.game import Record
from simcore.jit.memory import scratch
from simcore.jit.tools import clamp, kernel, routine, unsigned
from simcore.terrain.kernels.records import LONGEST_SIDE, RAYS, Cover
from simcore.terrain.kernels.shapes import (
    circle_span,
    distance_to,
    dot,
    length,
    quarter_turn,
    scaled,
)
from simcore.terrain.kernels.sight import fill_ring, is_small, new_ring, stands_in

FAR = 2.0 * LONGEST_SIDE
_WAYS = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
_new_rays = scratch(np.dtype([("depths", "f8", RAYS)]))


@kernel
def _first_ray_after(way: complex) -> int:
    return math.ceil(math.atan2(way.imag, way.real) * (RAYS / (2 * math.pi)))


@kernel
def _cut_at_edge(rays: Record, eye: complex, edge: Record, outside: float) -> None:
    one = edge.start - eye
    other = one + scaled(quarter_turn(edge.normal), edge.length)
    first, past = (
        _first_ray_after(other if outside > 0 else one),
        _first_ray_after(one if outside > 0 else other),
    )
    for step in range((past - first) % RAYS):
        ray = unsigned((first + step) & (RAYS - 1))
        rays.depths[ray] = min(rays.depths[ray], abs(outside / dot(_WAYS[ray], edge.normal)))


@kernel
def _cut_at_part(ground: Record, part: Record, eye: complex, rays: Record) -> None:
    """A tall one stops a ray where it enters. A low one does not hide what stands in it."""
    for number in range(part.first, part.past):
        edge = ground.edges[unsigned(number)]
        outside = dot(eye - edge.start, edge.normal)
        if outside > 0 if part.is_tall else outside < 0:
            _cut_at_edge(rays, eye, edge, outside)


@routine
def _cast(ground: Record, viewer: Record, eye: complex, rays: Record) -> bool:
    """False for an eye inside something opaque."""
    for ray in range(RAYS):
        rays.depths[ray] = FAR
    for number in range(ground.count):
        part = ground.parts[number]
        is_screen = part.cover != Cover.NONE and is_small(viewer)
        is_near = length(eye - part.centre) <= part.radius
        if part.is_tall or (is_screen and not stands_in(ground, part.piece, viewer.at)):
            if is_near and distance_to(ground, part, eye) == 0:
                return False
            _cut_at_part(ground, part, eye, rays)
    return True


@kernel
def _add_side(a: complex, b: complex, windings: Any) -> None:
    """In cells. Summed along a row, `windings` counts the polygons round each cell."""
    rows, columns = windings.shape
    upper, lower, change = (a, b, -1) if a.imag < b.imag else (b, a, 1)
    slope = (lower.real - upper.real) / (lower.imag - upper.imag)
    for row in range(max(math.ceil(upper.imag - 0.5), 0), min(math.ceil(lower.imag - 0.5), rows)):
        x = upper.real + (row + 0.5 - upper.imag) * slope
        windings[unsigned(row), unsigned(math.ceil(clamp(x - 0.5, 0.0, columns - 1.0)))] += change


@kernel
def _add_polygon(eye: complex, rays: Record, scale: float, windings: Any) -> None:
    last = scaled(eye + scaled(_WAYS[RAYS - 1], rays.depths[RAYS - 1]), scale)
    for ray in range(RAYS):
        point = scaled(eye + scaled(_WAYS[ray], rays.depths[ray]), scale)
        _add_side(last, point, windings)
        last = point


@kernel
def _cut_at_models(crowd: Record, viewer: Record, rays: Record) -> bool:
    is_any = False
    for ray in range(RAYS):
        rays.depths[ray] = FAR
    for number in range(crowd.count):
        other = crowd.models[number]
        if other.siz > viewer.siz:
            is_any = True
            for ray in range(RAYS):
                enter, leave = circle_span(
                    other.at, other.radius, viewer.at, viewer.at + scaled(_WAYS[ray], FAR)
                )
                if enter <= leave:
                    rays.depths[ray] = min(rays.depths[ray], enter * FAR)
    return is_any


@routine
def _keep_inside(windings: Any, cells: Any) -> None:
    """It leaves `windings` clear."""
    for row in range(cells.shape[0]):
        count = 0
        for column in range(cells.shape[1]):
            count += windings[unsigned(row), unsigned(column)]
            windings[unsigned(row), unsigned(column)] = 0
            cells[unsigned(row), unsigned(column)] &= count > 0


@kernel
def map_view(
    ground: Record, crowd: Record, viewer: Record, lean_to: complex, scale: float, windings: Any, cells: Any
) -> None:
    """Clear the cells whose middle is out of sight. `windings` is zeros, with one more column."""
    eyes, rays = new_ring(), _new_rays()
    fill_ring(viewer, eyes)
    if lean_to != viewer.at:
        eyes.points[eyes.count] = lean_to
        eyes.count += 1
    for number in range(eyes.count):
        if _cast(ground, viewer, eyes.points[number], rays):
            _add_polygon(eyes.points[number], rays, scale, windings)
    _keep_inside(windings, cells)
    if _cut_at_models(crowd, viewer, rays):
        _add_polygon(viewer.at, rays, scale, windings)
        _keep_inside(windings, cells)
