"""Playing on from a frame: as a replay has it, or with a change."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.engine.orders import Orders
from simcore.engine.simulation import Simulation, Snapshot
from simcore.engine.tape import Tape
from simcore.errors import RingsideError
from simcore.game import Row, lists_among
from simcore.lang.program import Program
from simcore.replay import names
from simcore.replay.columns import fill_from, state_slots
from simcore.replay.course import Change, Course

KEPT_EVERY = 20_000
"""Frames. Checking an earlier frame of a long match then plays no more than that many."""
TOLERANCE, LOOSE_TOLERANCE = 1e-6, 100
"""Another machine's sine may differ in its last digit."""


def resume(simulation: Simulation, course: Course, number: int, frame: Row, orders: Orders) -> None:
    """Put it where a frame of that course's replay stands."""
    if course.retraced is not None:
        _check(_retrace(course, course.retraced, number), frame)
    simulation.restore(replace(_filled(simulation.snapshot(), frame), frame=number, orders=orders))


def _filled(snapshot: Snapshot, frame: Row) -> Snapshot:
    try:
        fill_from(frame, snapshot)
    except (KeyError, ValueError, TypeError, OverflowError) as error:
        # Fields and labels can be renamed with no new revision.
        change = (
            f"the {snapshot.lineup.game.name} game has changed how it keeps its state since this was recorded"
        )
        raise RingsideError(f"{change}, so it can be watched, but not played on") from error
    return snapshot


def _check(true: Snapshot, frame: Row) -> None:
    """Kernels check no index, so a file's frame is given to them only if the match does come to it."""
    copies = {name: getattr(true, name).copy() for name in ("world", "minds", "variables", "view")}
    with np.errstate(all="ignore"):
        told = _filled(replace(true, **copies), frame)
        fields = true.world.dtype.names or ()
        lists = lists_among(fields)
        if not _agree(true.minds, told.minds) or not all(
            _agree(true.world[field], told.world[field], loosely=field in lists) for field in fields
        ):
            raise _departure(true.frame)


def _departure(number: int) -> RingsideError:
    cause = f"frame {number:,} is not what this replay's bots and seed give"
    return RingsideError(f"{cause}, so it can be watched, but not played on")


def _agree(true: NDArray[Any], told: NDArray[Any], *, loosely: bool = False) -> bool:
    """A list's fractions, such as the scores of an AI's options, may be corrected with no new revision."""
    if true.tobytes() == told.tobytes():
        return True
    if fields := true.dtype.names:
        return all(_agree(true[field], told[field], loosely=loosely) for field in fields)
    if true.dtype.kind != "f":
        return False
    return np.allclose(true, told, TOLERANCE, LOOSE_TOLERANCE if loosely else TOLERANCE, equal_nan=True)


def _retrace(course: Course, kept: dict[int, Snapshot], number: int) -> Snapshot:
    """By playing the match again. `kept` has a state for each stretch of frames, and as -1 the latest."""
    earlier = [each for each in kept.copy().values() if each.frame <= number]
    start = max(earlier, key=lambda each: each.frame, default=None)
    simulation = Simulation(start.lineup if start else course.lineup, course.seed, orders=course.orders)
    if start:
        simulation.restore(start)
    changes = [each for each in course.changes if start is None or each.frame > start.frame]
    while True:
        while changes and changes[0].frame == simulation.frame:
            simulation = changed(simulation, changes.pop(0))
        snapshot = kept[-1] = simulation.snapshot()
        kept.setdefault(simulation.frame // KEPT_EVERY, snapshot)
        if simulation.frame == number:
            return snapshot
        if simulation.outcome is not None:
            raise _departure(number)
        stop = min(number, simulation.frame + KEPT_EVERY, *(each.frame for each in changes[:1]))
        simulation.step(stop - simulation.frame)


def changed(simulation: Simulation, change: Change, tape: Tape | None = None) -> Simulation:
    """The match with that change made. The old one is left as it was."""
    if simulation.outcome is not None:
        raise RingsideError(f"the match is over at frame {simulation.frame:,}; branch from an earlier one")
    old = simulation.snapshot()
    result = Simulation(change.lineup, old.seed if change.seed is None else change.seed, tape)
    result.heartbeat, fresh = simulation.heartbeat, result.snapshot()
    new = replace(old, lineup=change.lineup, variables=fresh.variables)
    if change.seed is not None:
        new.world["dice"], new.minds["stream"] = fresh.world["dice"], fresh.minds["stream"]
    _carry_memory(old, new)
    _edit(new, change)
    result.restore(new)
    if change.edits:
        result.settle()
    return result


def _carry_memory(old: Snapshot, new: Snapshot) -> None:
    """VARs and states go by name, and a plan keeps its place. What is new starts as in any match."""
    for number, mind in enumerate(new.minds):
        before, now = _program(old.lineup, number), _program(new.lineup, number)
        old_slots = old.lineup.quiet_image.slots[number]
        for name, slot in new.lineup.quiet_image.slots[number].items():
            if name in old_slots:
                new.variables[slot] = old.variables[old_slots[name]]
        states = [state.name.upper() for state in now.states]
        state = before.states[mind["state"]].name.upper() if before.states else None
        if state in states:
            mind["state"] = states.index(state)
            mind["state_step"] %= max(len(now.states[mind["state"]].plan), 1)
        else:
            mind["state"] = mind["state_step"] = 0
        mind["common_step"] %= max(len(now.common.plan), 1)


def _program(lineup: Lineup, unit: int) -> Program:
    return lineup.bots[lineup.roster[unit].bot].program


def _edit(snapshot: Snapshot, change: Change) -> None:
    for slot in state_slots(snapshot):
        if slot.name in change.edits:
            value = change.edits[slot.name]
            slot.values[0] = slot.labels.index(value) if slot.labels else value
    for mind, unit in zip(snapshot.minds, change.lineup.roster, strict=True):
        if names.state(unit) in change.edits:
            mind["state_step"] = 0  # As after a GOTO.
