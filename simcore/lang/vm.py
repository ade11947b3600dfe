"""The virtual machine: one decision of one unit. Code only jumps forward, so a decision always ends."""

import math

import numpy as np

from simcore.game import Record
from simcore.jit import hooks
from simcore.jit.angles import wrap
from simcore.jit.memory import copy_bytes, record_at
from simcore.jit.streams import fraction, next_state, start_stream
from simcore.jit.tools import clamp, kernel, likely, quotient, signed, unsigned
from simcore.lang.bytecode import END, EQUAL_WITHIN, MARK_LINE, STEP_BYTES, VALUE_LINE, Journal, Machine, Op

STAY = -1
_WHOLE_BELOW = 2.0**53
_SQUARABLE = 2.0**500
_RESCALE = 2.0**600


@kernel
def forget(machine: Machine, seed: int) -> None:
    """Give every unit the memory that it starts a match with."""
    for unit in range(len(machine.minds)):
        mind = machine.minds[unit]
        mind.stream = start_stream(seed, unit)
        mind.state = mind.state_step = mind.common_step = 0
    for slot in range(len(machine.variables)):
        machine.variables[slot] = machine.starting_values[slot]


@kernel
def decide(
    world: Record, rules: Record, unit: int, machine: Machine, address: int, journal: Journal | None, row: int
) -> None:
    """Run the unit's code from there. Its eager sensors must be in the registers. Batches have no journal."""
    code, registers = machine.code, machine.registers
    mind = machine.minds[unsigned(unit)]
    destination = STAY
    while address != END:
        step = record_at(code, address)
        # Most of any program is this one instruction, so it comes before the dispatch on the others.
        if likely(step.op == Op.IN_RANGE):
            value = registers[step.a]
            address = step.otherwise if likely((value < step.low) | (value > step.high)) else step.next
            continue
        a, b, c = registers[step.a], registers[step.b], registers[step.c]
        if likely(step.op == Op.ORDER):
            hooks.take_order(world, rules, unit, step.number, a, b, c)
        elif step.op == Op.BELOW:
            address = step.next if likely(a < b) else step.otherwise
            continue
        elif step.op == Op.COMMON_PLAN:
            row_taken, mind.common_step = _take_turn(step, mind.common_step)
            step = record_at(code, address + row_taken * STEP_BYTES)
        elif step.op == Op.STATE_PLAN:
            row_taken, mind.state_step = _take_turn(step, mind.state_step)
            step = record_at(code, address + row_taken * STEP_BYTES)
        elif step.op == Op.IN_STATE:
            step = record_at(code, address + (1 + mind.state) * STEP_BYTES)
        elif step.op == Op.GOTO:
            destination = step.number
        elif step.op == Op.SENSE:
            registers[step.out] = hooks.sense(world, rules, unit, step.number, a, b, c)
        elif step.op == Op.PLAN:
            machine.request[0], machine.request[1], machine.request[2] = 1.0, a, b
        elif step.op == Op.RANDOM:
            mind.stream = next_state(mind.stream)
            registers[step.out] = fraction(mind.stream)
        elif step.op == Op.SHOWN_RANDOM:
            registers[step.out] = fraction(mind.stream ^ start_stream(world.turn, step.number))
        elif journal is not None and step.op < Op.COPY:
            _write_down(step, unit, registers, journal, row)
        else:
            result = registers[step.out] = _calculate(step.op, a, b, c)
            if not likely(math.isfinite(result)):
                registers[step.out] = 0.0
        address = step.next
    if destination != STAY:
        mind.state = destination
        mind.state_step = 0


@kernel
def _take_turn(plan: Record, position: int) -> tuple[int, int]:
    """How far below the plan its table's row for `position` lies, and the position after that one."""
    following = position + 1
    return following, following if following < plan.number else 0


@kernel
def _calculate(op: int, a: float, b: float, c: float) -> float:
    """The commonest come first, where the compiler makes them part of the machine's own dispatch."""
    if op == Op.COPY:
        return a
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.DIVIDE:
        return a / b
    if op == Op.REMAINDER:
        return _remainder(a, b)
    if op == Op.NEGATE:
        return -a
    if op <= Op.UNEQUAL:
        return 1.0 if _compare(op, a, b) else 0.0
    return _function(op, a, b, c) if op <= Op.HYPOT else _angle(op, a, b)


@kernel
def _remainder(a: float, b: float) -> float:
    """Bots mostly count ticks with this, and whole numbers have a much quicker way."""
    if 0 <= a < _WHOLE_BELOW and 0 < b < _WHOLE_BELOW and a == int(a) and b == int(b):
        return a - b * quotient(signed(a), signed(b))
    return a % b


@kernel
def _compare(op: int, a: float, b: float) -> bool:
    if op == Op.LESS:
        return a < b
    if op == Op.AT_MOST:
        return a <= b
    if op == Op.GREATER:
        return a > b
    if op == Op.AT_LEAST:
        return a >= b
    return (abs(a - b) < EQUAL_WITHIN) == (op == Op.EQUAL)


@kernel
def _function(op: int, a: float, b: float, c: float) -> float:
    if op == Op.ABS:
        return abs(a)
    if op == Op.MIN:
        return min(a, b)
    if op == Op.MAX:
        return max(a, b)
    if op == Op.CLAMP:
        return float(clamp(a, b, c))
    if op == Op.FLOOR:
        return float(np.floor(a))
    if op == Op.SIGN:
        return float((a > 0) - (a < 0))
    if op == Op.SQRT:
        return math.sqrt(a)
    return _hypot(a, b)


@kernel
def _hypot(a: float, b: float) -> float:
    """Unlike a library's, this is the same on every platform. Scaling keeps the squares in range."""
    size = max(abs(a), abs(b))
    scale = 1 / _RESCALE if size > _SQUARABLE else _RESCALE if size < 1 / _SQUARABLE else 1.0
    a, b = a * scale, b * scale
    return math.sqrt(a * a + b * b) / scale


@kernel
def _angle(op: int, a: float, b: float) -> float:
    if op == Op.ATAN2:
        return math.degrees(math.atan2(a + 0.0, b + 0.0))  # Adding 0 turns -0, which no bot can see, into 0.
    wrapped = wrap(a)
    if op == Op.SIN:
        return math.sin(math.radians(wrapped))
    if op == Op.COS:
        return math.cos(math.radians(wrapped))
    return wrapped


@kernel
def _write_down(step: Record, unit: int, registers: Record, journal: Journal, row: int) -> None:
    if step.op == Op.NOTE_SENSORS:
        _, units, slots = journal.sensors.shape
        size = slots * registers.itemsize
        copy_bytes(journal.sensors, (row * units + unit) * size, registers, 0, size)
    elif step.op == Op.PLOT:
        journal.plots[row, unit, step.number] = registers[step.a]
    else:
        note = journal.notes[journal.note_count[0]]
        journal.note_count[0] += 1
        note.row, note.unit = row, unit
        note.line = step.number if step.op == Op.NOTE_LINE else MARK_LINE
        note.x, note.y = registers[step.a], registers[step.b]
        if step.op == Op.NOTE_VALUE:
            note.line, note.y = VALUE_LINE, step.number
