"""The kernels that Python calls. Each record comes as an array of one."""

from typing import Any

from simcore.terrain.kernels import cover, grid, paths, reach, sight, view
from simcore.terrain.kernels.nearby import gather, listed, new_list
from simcore.terrain.kernels.records import MATTERS
from simcore.terrain.kernels.shapes import span


def lay_out(grounds: Any) -> None:
    grid.lay_out(grounds[0])


def find_path(
    grounds: Any, crowds: Any, movers: Any, goal: complex, turn_cost: float, searches: Any
) -> float:
    return paths.find_path(grounds[0], crowds[0], movers[0], goal, turn_cost, searches[0])


def cut_path(grounds: Any, crowds: Any, movers: Any, allowance: float, searches: Any) -> None:
    paths.cut_path(grounds[0], crowds[0], movers[0], allowance, searches[0])


def map_reach(
    grounds: Any, crowds: Any, movers: Any, allowance: float, searches: Any, scale: float, cells: Any
) -> None:
    reach.map_reach(grounds[0], crowds[0], movers[0], allowance, searches[0], scale, cells)


def list_crossings(grounds: Any, a: complex, b: complex, crossings: Any) -> int:
    ground, found, count = grounds[0], new_list(), 0
    gather(ground, MATTERS, a, b, 0.0, found)
    for place in range(found.count):
        part, crossing = listed(ground, found, place), crossings[count]
        crossing.piece = part.piece
        crossing.enter, crossing.leave = span(ground, part, a, b)
        count += crossing.enter <= crossing.leave
    return count


def check_sight(grounds: Any, crowds: Any, pair: Any, sightings: Any) -> bool:
    """Returns whether the viewer could lean."""
    cover.sight_and_cover(grounds[0], crowds[0], pair[0], pair[1], sightings[0])
    return sight.touches_terrain(grounds[0], pair[0])


def map_view(
    grounds: Any, crowds: Any, viewers: Any, lean_to: complex, scale: float, windings: Any, cells: Any
) -> None:
    view.map_view(grounds[0], crowds[0], viewers[0], lean_to, scale, windings, cells)
