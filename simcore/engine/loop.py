"""The match loop, for every game. `simcore.jit.compiling` compiles the three entries once for each."""

from typing import Any

from simcore.engine.tape import Tape
from simcore.game import NOBODY, ONGOING, Record
from simcore.jit import hooks
from simcore.jit.tools import kernel, zero
from simcore.lang.bytecode import Journal, Machine
from simcore.lang.vm import decide, forget


def start(worlds: Any, rule_sets: Any, machine: Machine, views: Any, seed: int) -> None:
    _reset(worlds[0], rule_sets[0], machine, seed)
    hooks.observe(worlds[0], rule_sets[0], views[0])


def advance(
    worlds: Any, rule_sets: Any, machine: Machine, views: Any, tape: Tape, row: int, frames: int
) -> int:
    """Play up to `frames` frames and return how many. If the tape has rows, record them from `row` on."""
    world, rules, journal = worlds[0], rule_sets[0], tape.journal
    recording = len(tape.worlds) > 0
    played = 0
    while played < frames and world.ending == ONGOING:
        if recording and journal.note_count[0] + tape.notes_per_frame > len(journal.notes):
            break
        _play_frame(world, rules, machine, journal, row + played)
        if recording:
            hooks.observe(world, rules, views[0])
            _keep(world, views[0], machine, tape, row + played)
        played += 1
    return played


def play_seeds(worlds: Any, rule_sets: Any, machine: Machine, seeds: Any, results: Any) -> None:
    world, rules = worlds[0], rule_sets[0]
    for number in range(len(seeds)):
        _reset(world, rules, machine, seeds[number])
        while world.ending == ONGOING:
            _play_frame(world, rules, machine, None, 0)
        result = results[number]
        result.winner, result.ending, result.turns = world.winner, world.ending, world.turn


@kernel
def _reset(world: Record, rules: Record, machine: Machine, seed: int) -> None:
    zero(world)
    world.ending, world.winner = ONGOING, NOBODY
    hooks.reset(world, rules, seed)
    forget(machine, seed)


@kernel
def _play_frame(world: Record, rules: Record, machine: Machine, journal: Journal | None, row: int) -> None:
    world.event_count = 0
    hooks.begin_frame(world, rules)
    unit = hooks.next_unit(world, rules, NOBODY)
    while unit != NOBODY:
        hooks.fill_sensors(world, rules, unit, machine.registers)
        decide(world, rules, unit, machine, journal, row)
        unit = hooks.next_unit(world, rules, unit)
    hooks.advance(world, rules)


@kernel
def _keep(world: Record, view: Record, machine: Machine, tape: Tape, row: int) -> None:
    tape.worlds[row] = world
    tape.views[row] = view
    for unit in range(len(machine.minds)):
        tape.minds[row, unit] = machine.minds[unit]
    for slot in range(len(machine.variables)):
        tape.variables[row, slot] = machine.variables[slot]
