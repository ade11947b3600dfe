"""The half of a world that answers for its field: sight, the grid and paths. It needs no units."""

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.games.skirmish import GAME, sandbox_entries
from simcore.games.skirmish.grid import walkable_cells
from simcore.games.skirmish.parts import Field
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.checks import Point, Vector
from simcore.games.skirmish.sandbox.core import Core
from simcore.games.skirmish.state import FIELD_OF_VIEW, SIGHT
from simcore.jit.compiling import call

_USUAL_WAYPOINTS = 32


class Terrain:
    _core: Core

    @property
    def rules(self) -> NDArray[np.void]:
        """The record that the kernels read, in an array of one. Forks share it, so leave it as it is."""
        return self._core.stage.rules

    @property
    def field(self) -> Field:
        """Its `bounds`, `boxes`, `cell` and `padding`."""
        return self._core.stage.layout.field

    def line_of_sight(self, start: Vector, end: Vector) -> bool:
        return bool(call(GAME, sandbox_entries.look, self.rules, *_ends(start, end), 0.0, 0.0, 0.0)[0])

    def can_see(
        self, start: Vector, end: Vector, facing: float, fov: float = FIELD_OF_VIEW, range: float = SIGHT
    ) -> bool:
        """`fov` is the whole field of view. A range of 0 has no limit."""
        eyes = (
            checks.number("the facing", facing),
            checks.number("fov", fov, 0),
            checks.number("a range", range),
        )
        return bool(call(GAME, sandbox_entries.look, self.rules, *_ends(start, end), *eyes)[1])

    @property
    def grid(self) -> NDArray[np.bool_]:
        """Whether each cell is walkable: a row for each z, and a column for each x."""
        self._need_a_grid()
        return walkable_cells(self.field)

    def walkable(self, at: Vector) -> bool:
        return self.grid_los(at, at)

    def grid_los(self, start: Vector, end: Vector) -> bool:
        self._need_a_grid()
        return bool(call(GAME, sandbox_entries.is_clear, self.rules, *_ends(start, end)))

    def find_path(self, start: Vector, goal: Vector) -> list[Point]:
        """The smoothed waypoints, from the centre of the start's cell; none if there is no way."""
        self._need_a_grid()
        ends, room, count = _ends(start, goal), 0, _USUAL_WAYPOINTS
        while count > room:
            room, (path_x, path_z) = count, np.empty((2, count))
            count = call(GAME, sandbox_entries.search, self.rules, *ends, path_x, path_z)
        return list(zip(path_x[:count].tolist(), path_z[:count].tolist(), strict=True))

    def _need_a_grid(self) -> None:
        if self.field.bounds is None:
            raise RingsideError("this world has no bounds, and so no grid")


def _ends(start: Vector, end: Vector) -> tuple[float, ...]:
    return *checks.point("a point", start), *checks.point("a point", end)
