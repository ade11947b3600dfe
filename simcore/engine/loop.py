"""The match loop, for every game. `simcore.jit.compiling` compiles the three entries once for each."""

from typing import Any

from simcore.engine.tape import Tape
from simcore.game import NOBODY, ONGOING, Record
from simcore.jit import hooks
from simcore.jit.memory import copy_bytes, fill_bytes, uint16_at, zero
from simcore.jit.tools import kernel
from simcore.lang.bytecode import Journal, Machine
from simcore.lang.vm import decide, forget

ALL_ONES = 0xFF
"""A float made of such bytes is a NaN."""


def start(worlds: Any, rule_sets: Any, machine: Machine, views: Any, tape: Tape, seed: int) -> None:
    """If the tape has rows, the start becomes its first."""
    _reset(worlds[0], rule_sets[0], machine, seed)
    hooks.observe(worlds[0], rule_sets[0], views[0])
    if len(tape.heads):
        _clear(tape.journal, 0)
        _keep(worlds, views[0], machine, tape, 0)


def advance(
    worlds: Any, rule_sets: Any, machine: Machine, views: Any, tape: Tape, row: int, frames: int
) -> int:
    """Play up to `frames` frames and return how many. If the tape has rows, record them from `row` on."""
    world, rules = worlds[0], rule_sets[0]
    recording = len(tape.heads) > 0
    played = 0
    while played < frames and world.ending == ONGOING and not (recording and _is_full(tape)):
        if recording:
            _clear(tape.journal, row + played)
        _play_frame(world, rules, machine, tape.journal, row + played)
        if recording:
            hooks.observe(world, rules, views[0])
            _keep(worlds, views[0], machine, tape, row + played)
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
def _is_full(tape: Tape) -> bool:
    full = tape.journal.note_count[0] + tape.notes_per_frame > len(tape.journal.notes)
    for reel in tape.reels:
        full |= reel.end > reel.last_start
    return bool(full)


@kernel
def _clear(journal: Journal, row: int) -> None:
    """What is then left as NaN was not read or plotted in this frame."""
    for table in (journal.sensors, journal.plots):
        size = table.shape[1] * table.shape[2] * table.itemsize
        fill_bytes(table, row * size, size, ALL_ONES)


@kernel
def _keep(worlds: Any, view: Record, machine: Machine, tape: Tape, row: int) -> None:
    _copy_row(tape.heads, row, worlds)
    _copy_row(tape.minds, row, machine.minds)
    _copy_row(tape.variables, row, machine.variables)
    for reel in tape.reels:
        used = uint16_at(worlds, reel.count_at) * reel.width
        if used > 0:
            copy_bytes(tape.elements, reel.end, worlds, reel.first_at, used)
            reel.end += used
    tape.views[row] = view


@kernel
def _copy_row(table: Any, row: int, source: Any) -> None:
    size = table.shape[1] * table.itemsize
    copy_bytes(table, row * size, source, 0, size)
