"""The match loop, for every game. `simcore.jit.compiling` compiles its entries once for each."""

from typing import Any

from simcore.engine.orders import Act
from simcore.engine.tape import Tape
from simcore.game import NOBODY, ONGOING, Record
from simcore.jit import hooks
from simcore.jit.memory import copy_bytes, fill_bytes, uint16_at, zero
from simcore.jit.tools import kernel, unsigned
from simcore.lang.bytecode import Journal, Machine
from simcore.lang.vm import decide, forget
from simcore.vocabulary import PLAN_CODE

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
    worlds: Any,
    rule_sets: Any,
    machine: Machine,
    views: Any,
    tape: Tape,
    row: int,
    frames: int,
    orders: Any,
    first: int,
    waiting: int,
) -> tuple[int, int]:
    """Play up to `frames` frames, from frame `first`. If the tape has rows, record them from `row` on.

    Returns how many, and the unit for whose orders it has paused, or NOBODY. With that unit as
    `waiting` and its orders among `orders`, it goes on.
    """
    world, rules = worlds[0], rule_sets[0]
    recording = len(tape.heads) > 0
    played = end = 0
    while played < frames and world.ending == ONGOING:
        unit = waiting
        if waiting == NOBODY:
            if recording:
                if _is_full(tape):
                    break
                _clear(tape.journal, row + played)
            unit = _begin(world, rules)
        start = end
        while end < len(orders) and orders[end].frame <= first + played:
            end += 1
        waiting = _decide_from(unit, world, rules, machine, orders[start:end], tape.journal, row + played)
        if waiting != NOBODY:
            break
        hooks.advance(world, rules)
        if recording:
            hooks.observe(world, rules, views[0])
            _keep(worlds, views[0], machine, tape, row + played)
        played += 1
    return played, waiting


def play_seeds(worlds: Any, rule_sets: Any, machine: Machine, seeds: Any, results: Any) -> None:
    world, rules = worlds[0], rule_sets[0]
    for number in range(len(seeds)):
        _reset(world, rules, machine, seeds[number])
        while world.ending == ONGOING:
            _play_frame(world, rules, machine)
        result = results[number]
        result.winner, result.ending, result.turns = world.winner, world.ending, world.turn


def settle(worlds: Any, rule_sets: Any, views: Any) -> int:
    """After an edit to the world. Returns the number of the game's objection to it, or NOBODY."""
    return int(hooks.settle(worlds[0], rule_sets[0], views[0]))


def read_sensor(
    worlds: Any, rule_sets: Any, unit: int, values: Any, eager: bool, code: int, a: float, b: float, c: float
) -> float:
    if eager:
        hooks.fill_sensors(worlds[0], rule_sets[0], unit, values)
        return float(values[code])
    return float(hooks.sense(worlds[0], rule_sets[0], unit, code, a, b, c))


@kernel
def _reset(world: Record, rules: Record, machine: Machine, seed: int) -> None:
    zero(world)
    world.ending, world.winner = ONGOING, NOBODY
    hooks.reset(world, rules, seed)
    forget(machine, seed)


@kernel
def _begin(world: Record, rules: Record) -> int:
    """Returns the first unit to decide."""
    world.event_count = 0
    hooks.begin_frame(world, rules)
    return int(hooks.next_unit(world, rules, NOBODY))


@kernel
def _play_frame(world: Record, rules: Record, machine: Machine) -> None:
    """With only programs to ask, and nothing to write down."""
    unit = _begin(world, rules)
    while unit != NOBODY:
        hooks.fill_sensors(world, rules, unit, machine.registers)
        decide(world, rules, unit, machine, machine.seats[unsigned(unit)].entry, None, 0)
        unit = hooks.next_unit(world, rules, unit)
    hooks.advance(world, rules)


@kernel
def _decide_from(
    unit: int, world: Record, rules: Record, machine: Machine, orders: Any, journal: Journal, row: int
) -> int:
    """The rest of a frame's decisions. Returns the first unit that lacks orders from outside, or NOBODY.

    A driver's orders take the place of the program. A planner's start with the PLAN that asked for them.
    """
    while unit != NOBODY:
        seat, supplied, planned = machine.seats[unsigned(unit)], False, False
        for order in orders:
            supplied |= order.unit == unit
            planned |= order.unit == unit and order.code == PLAN_CODE
        if seat.driven and not supplied:
            break
        if machine.request[0] == 0:  # Else its program has run, and the loop paused for the planner.
            hooks.fill_sensors(world, rules, unit, machine.registers)
            decide(
                world,
                rules,
                unit,
                machine,
                seat.listening if supplied and not planned else seat.entry,
                journal,
                row,
            )
        has_asked = machine.request[0] != 0
        if has_asked and not planned:
            break
        machine.request[0] = 0
        if supplied and planned == has_asked:
            _obey(world, rules, unit, orders)
        unit = hooks.next_unit(world, rules, unit)
    return unit


@kernel
def _obey(world: Record, rules: Record, unit: int, orders: Any) -> None:
    for order in orders:
        if order.unit == unit and order.act == Act.COMMAND and order.code != PLAN_CODE:
            hooks.take_order(world, rules, unit, order.code, order.a, order.b, order.c)
        elif order.unit == unit and order.act == Act.SENSE:
            hooks.sense(world, rules, unit, order.code, order.a, order.b, order.c)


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
        if size > 0:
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
    if size > 0:
        copy_bytes(table, row * size, source, 0, size)
