"""The path check and the sight check on the Terrain page: what is asked, and what was found."""

import cmath
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from psygnal import Signal

from simcore import terrain
from simcore.errors import RingsideError
from simcore.terrain import Model, Point, limits
from simcore.terrain.kernels.records import MOST_MODELS, is_compiled
from simcore.terrain.kinds import VISIBILITY
from simcore.terrain.models import has_room
from workbench import warm_up
from workbench.gui.state.kernels import compile_elsewhere
from workbench.gui.state.table import Table
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace

if TYPE_CHECKING:
    from simcore.terrain.leaping import Agility
    from simcore.terrain.moving import Path
    from simcore.terrain.seeing import Sight

VIEW_CELLS = 768
"""Along the longer side of the map of what is seen."""
SPIRAL_STEPS, GOLDEN_ANGLE = 600, 2.4
MOST_CORNERS = 30


class Tool(Enum):
    PIECES = "Pieces"
    PATH = "Path"
    SIGHT = "Sight"


@dataclass(frozen=True)
class Question:
    """The same two places are a path's ends, and the viewer and its target."""

    start: Point
    end: Point
    tool: Tool = Tool.PIECES
    footprint: float = limits.USUAL_FOOTPRINT
    allowance: float = limits.USUAL_ALLOWANCE
    mov: int = 4
    is_straight: bool = False
    corners: tuple[Point, ...] = ()
    """Of a straight route."""
    siz: int = limits.USUAL_SIZ
    target_siz: int = limits.USUAL_SIZ
    is_location: bool = False
    is_leaning: bool = False
    lighting: str = next(iter(VISIBILITY))
    others: tuple[Model, ...] = ()

    @property
    def viewer(self) -> Model:
        return Model(*self.start, self.siz)

    @property
    def target(self) -> Model | Point:
        return self.end if self.is_location else Model(*self.end, self.target_siz)

    @property
    def radii(self) -> tuple[float, float]:
        """At the start and at the end."""
        if self.tool is Tool.SIGHT:
            return self.viewer.radius, self.target.radius if isinstance(self.target, Model) else 0
        return self.footprint / 2, self.footprint / 2


class Findings(NamedTuple):
    path: "Path | None" = None
    agility: "Agility | None" = None
    sight: "Sight | None" = None
    cells: Any = None
    """What is reached, or seen."""
    scale: float = 1
    problem: str = ""


class Survey:
    changed = Signal()

    def __init__(self, workspace: Workspace, table: Table) -> None:
        self._workspace, self._table = workspace, table
        self._extent = table.field.width, table.field.height
        middle = complex(*self._extent) / 2
        self.question, self.found = Question(Point.of(middle - 4 + 2j), Point.of(middle + 4 - 2j)), Findings()
        self.opportunity: int | None = None
        self.model: int | None = None
        """Those that are selected."""
        self.is_ready = self._is_loading = False
        self._map: tuple[Hashable, Any] = None, None
        table.changed.connect(self._follow_table)
        self._follow_table()

    def ask(self, **changes: Any) -> None:
        self.question, self.opportunity = replace(self.question, **changes), None
        try:
            self.found = self._find()
        except RingsideError as error:
            self.found = Findings(problem=_sentence(error))
        self.changed.emit()

    def select(self, *, opportunity: int | None = None, model: int | None = None) -> None:
        self.opportunity, self.model = opportunity, model
        self.changed.emit()

    def add_model(self) -> None:
        question = self.question
        if len(question.others) < MOST_MODELS:
            middle = Point.of((complex(question.start) + complex(question.end)) / 2)
            taken = [*question.others, question.viewer, Model(*question.end, question.target_siz)]
            self.model = len(question.others)
            self.ask(others=(*question.others, Model(*self._open_spot(middle, 0.5, taken))))

    def change_model(self, **changes: Any) -> None:
        if self.model is not None:
            others = list(self.question.others)
            others[self.model] = replace(others[self.model], **changes)
            self.ask(others=tuple(others))

    def remove_model(self) -> None:
        number, self.model = self.model, None
        self.ask(others=tuple(each for place, each in enumerate(self.question.others) if place != number))

    def add_corner(self, at: Point) -> None:
        """In the leg that it lengthens least."""
        question = self.question
        route = [question.start, *question.corners, question.end]
        if len(question.corners) < MOST_CORNERS:
            detours = [math.dist(a, at) + math.dist(at, b) - math.dist(a, b) for a, b in pairwise(route)]
            route.insert(detours.index(min(detours)) + 1, at)
            self.ask(corners=tuple(route[1:-1]))

    def load(self) -> None:
        """The kernels, the first time."""
        if self.is_ready or self._is_loading:
            return

        def work(task: Task) -> None:
            if not is_compiled():
                compile_elsewhere([warm_up.TERRAIN], task)
            warm_up.warm_up_terrain()

        def finish(error: RingsideError | None) -> None:
            self.is_ready, self._is_loading = error is None, False
            self.found = Findings(problem=f"The checks are not ready: {error}. Drag a model to try again.")
            self.changed.emit() if error else self.ask()

        self._is_loading = True
        label = f"{'Loading' if is_compiled() else 'Compiling'} the terrain checks"
        self._workspace.runner.submit(Task("kernels terrain", work, finish, finish, label))

    def _find(self) -> Findings:
        if self.question.tool is Tool.PIECES:
            return Findings()
        if not self.is_ready:
            self.load()
            return Findings(problem="Loading the checks…" if is_compiled() else "Compiling the checks, once…")
        return self._find_path() if self.question.tool is Tool.PATH else self._find_sight()

    def _find_path(self) -> Findings:
        field, asked = self._table.field, self.question
        limit, others = (asked.footprint, asked.allowance), asked.others
        cells = self._kept(
            (field, asked.start, limit, others),
            lambda: terrain.reach(field, asked.start, *limit, others=others),
        )
        path = (
            None if asked.is_straight else terrain.path(field, asked.start, asked.end, *limit, others=others)
        )
        route = path.points if path else (asked.start, *asked.corners, asked.end)
        agility = (
            terrain.agility(field, route, asked.mov, diameter=asked.footprint, others=others)
            if route
            else None
        )
        return Findings(path, agility, cells=cells, scale=limits.MAP_SCALE)

    def _find_sight(self) -> Findings:
        field, asked, problem = self._table.field, self.question, ""
        viewer, others, scale = (
            asked.viewer,
            asked.others,
            min(VIEW_CELLS / max(self._extent), limits.SCALES[1]),
        )
        try:
            sight = terrain.sight(
                field,
                viewer,
                asked.target,
                leaning=asked.is_leaning,
                mov=asked.mov,
                visibility=VISIBILITY[asked.lighting],
                others=others,
            )
        except RingsideError as error:  # If only the target is at fault, the map still holds.
            sight, problem = None, _sentence(error)
        eye = sight.leans_to if sight else None
        cells = self._kept(
            (field, viewer, eye, others),
            lambda: terrain.view(field, viewer, leans_to=eye, others=others, scale=scale),
        )
        return Findings(sight=sight, cells=cells, scale=scale, problem=problem)

    def _kept(self, key: Hashable, make: Callable[[], Any]) -> Any:
        """The map does not change as the end is dragged."""
        if key != self._map[0]:
            self._map = key, make()
        return self._map[1]

    def _follow_table(self) -> None:
        """Models keep their share of a table that changes size, and step out of what is put on them."""
        field, asked = self._table.field, self.question
        across, down = field.width / self._extent[0], field.height / self._extent[1]
        self._extent = field.width, field.height

        def carried(point: Point, radius: float) -> Point:
            return self._open_spot(self._table.clamped(Point(point.x * across, point.y * down)), radius, ())

        self.ask(
            start=carried(asked.start, asked.radii[0]),
            end=carried(asked.end, asked.radii[1]),
            corners=tuple(self._table.clamped(Point(x * across, y * down)) for x, y in asked.corners),
            others=tuple(replace(each, **carried(each.at, each.radius)._asdict()) for each in asked.others),
        )

    def _open_spot(self, near: Point, radius: float, taken: Any) -> Point:
        spiral = (
            complex(near) + cmath.rect(0.35 * math.sqrt(n), n * GOLDEN_ANGLE) for n in range(SPIRAL_STEPS)
        )
        spots = map(Point.of, spiral)
        return next((spot for spot in spots if has_room(self._table.field, spot, radius, taken)), near)


def _sentence(error: RingsideError) -> str:
    return f"{str(error)[0].upper()}{str(error)[1:]}."
