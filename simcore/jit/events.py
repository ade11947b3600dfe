"""Logging events from a game's kernels."""

from simcore.game import Record
from simcore.jit.tools import kernel, unsigned


@kernel
def add_event(world: Record, kind: int, unit: int, other: int, amount: float) -> Record:
    """The new event, for the game to fill its own fields. In a full log it replaces the latest."""
    world.event_count = min(world.event_count + 1, len(world.events))
    event = world.events[unsigned(world.event_count - 1)]
    event.kind, event.unit, event.other, event.amount = kind, unit, other, amount
    return event
