"""Writing down what a frame showed."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.models import place
from simcore.jit.events import add_event
from simcore.jit.tools import real
from simcore.jit.wide import kernel, routine


@routine
def _report(world: Record, kind: int, unit: int, other: int, amount: float) -> Record:
    event = add_event(world, kind, unit, other, amount)
    event.action = event.refusal = event.key = NOBODY
    return event


@kernel
def report(world: Record, kind: int, unit: int, other: int, amount: float) -> Record:
    return _report(world, kind, unit, other, real(amount))


@routine
def note_waypoint(world: Record, point: complex) -> None:
    """In a full list it replaces the latest, so the path always ends where the model does."""
    world.waypoint_count = min(world.waypoint_count + 1, len(world.waypoints))
    waypoint = world.waypoints[world.waypoint_count - 1]
    waypoint.x, waypoint.y = point.real, point.imag


@routine
def note_sight(world: Record, unit: int, other: int, sighting: Record, orm: int) -> None:
    sight, end = world.sights[world.sight_count], place(world, other)
    sight.x, sight.y, sight.to_x, sight.to_y = sighting.eye.real, sighting.eye.imag, end.real, end.imag
    sight.unit, sight.other, sight.cover, sight.orm = unit, other, sighting.result, min(orm, 99)
    world.sight_count += 1
