"""Playing on from a frame: as a replay has it, or with a change."""

from dataclasses import replace

from simcore.engine.lineup import Lineup
from simcore.engine.orders import Orders
from simcore.engine.simulation import Simulation, Snapshot
from simcore.engine.tape import Tape
from simcore.errors import RingsideError
from simcore.game import Row
from simcore.lang.program import Program
from simcore.replay import names
from simcore.replay.columns import fill_from, state_slots
from simcore.replay.course import Change


def resume(simulation: Simulation, number: int, frame: Row, orders: Orders) -> None:
    """Put it where a frame of a replay stands."""
    snapshot = simulation.snapshot()
    try:
        fill_from(frame, snapshot)
    except (
        KeyError,
        ValueError,
        TypeError,
    ) as error:  # Fields and labels can be renamed with no new revision.
        change = (
            f"the {snapshot.lineup.game.name} game has changed how it keeps its state since this was recorded"
        )
        raise RingsideError(f"{change}, so it can be watched, but not played on") from error
    simulation.restore(replace(snapshot, frame=number, orders=orders))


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
