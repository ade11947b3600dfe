"""What the planner weighed for a decision. A replay holds only its answer, so the search is made again."""

from collections.abc import Callable
from dataclasses import dataclass

from simcore.debug.decisions import Candidate
from simcore.engine.orders import NO_ORDERS
from simcore.engine.planning import Request, search_for, spelled_out
from simcore.engine.simulation import Simulation
from simcore.errors import RingsideError
from simcore.game import Row
from simcore.replay import names
from simcore.replay.course import Course
from simcore.replay.resuming import resume
from simcore.replay.supplied import orders_text
from simcore.search.planner import Futures


@dataclass(frozen=True, eq=False)
class Thought:
    frame: int
    unit: int
    request: Request
    candidates: tuple[Candidate, ...]
    """The best first, which is the one that was played."""
    futures: Futures


def thought_behind(
    course: Course,
    number: int,
    unit: int,
    before: Row,
    after: Row,
    futures: int = 0,
    heartbeat: Callable[[], object] = lambda: None,
) -> Thought:
    """From the frame of that number, in which the unit planned, and the one before it."""
    lineup = course.lineup_after(number - 1)
    asked, *played = after[names.orders(lineup.roster[unit])]
    simulation = Simulation(lineup, 0)
    resume(simulation, course, number - 1, before, NO_ORDERS)
    position, request = simulation.position(), Request.of(lineup, unit, *asked["arguments"][:2])
    found = search_for(lineup, position, number, unit, request, futures, heartbeat)
    candidates = tuple(Candidate(*each) for each in spelled_out(position, unit, found.tried.get(unit, ())))
    if not candidates or candidates[0].order != orders_text(lineup.game, played):
        raise RingsideError("the planner no longer comes to this answer, so its candidates cannot be shown")
    return Thought(number, unit, request, candidates, found.futures)
