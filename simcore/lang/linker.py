"""Laying the programs of a match out in one machine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcore.game import Unit
from simcore.lang.bot import Bot
from simcore.lang.bytecode import ADDRESS_FIELDS, END, REGISTER_FIELDS, SEAT, STEP_BYTES
from simcore.lang.driven import DrivenBot
from simcore.lang.program import Kind, Name


@dataclass(frozen=True, eq=False)
class Image:
    """All that a machine starts from. It is never written to, so threads share it."""

    code: NDArray[np.void]
    seats: NDArray[np.void]
    registers: NDArray[np.float64]
    variables: slice
    """The registers that are the bots' memory."""
    slots: tuple[dict[str, int], ...]
    """For each unit, where each of its variables is in that memory."""
    most_notes: int


def link(bots: Sequence[Bot], roster: Sequence[Unit], *, traced: bool) -> Image:
    """Give each unit its own copy of its program, so that an instruction names a variable's very register."""
    sensor_count = bots[0].game.vocabulary.sensor_slots
    memory, slots = _allot_memory(bots, roster)
    registers = [np.zeros(sensor_count), np.array(memory)]
    code, seats = [], []
    next_register, next_address = sensor_count + len(memory), 0
    compiled = [bot.traced_code if traced else bot.quiet_code for bot in bots]
    for number, unit in enumerate(roster):
        own = compiled[unit.bot]
        moved_to = np.arange(len(own.registers))
        moved_to[sensor_count:] += next_register - sensor_count
        for name, slot in slots[number].items():
            moved_to[own.register_of[name]] = sensor_count + slot
        values = own.registers.copy()
        values[own.index_register] = sum(other.side == unit.side for other in roster[:number])
        registers.append(values[sensor_count:])
        code.append(_relocated(own.code, moved_to, next_address))
        entries = _addresses(np.array([own.entry, own.listening]), next_address)
        seats.append((*entries, isinstance(bots[unit.bot], DrivenBot)))
        next_register += len(registers[-1])
        next_address += len(own.code)
    return Image(
        code=np.concatenate(code),
        seats=np.array(seats, dtype=SEAT),
        registers=np.concatenate(registers),
        variables=slice(sensor_count, sensor_count + len(memory)),
        slots=tuple({name.text.lower(): slot for name, slot in own.items()} for own in slots),
        most_notes=max(own.most_notes for own in compiled) if traced else 0,
    )


def _allot_memory(bots: Sequence[Bot], roster: Sequence[Unit]) -> tuple[list[float], list[dict[Name, int]]]:
    """A TEAM VAR is one slot for each side, shared by name; the first to declare it gives its value."""
    memory: list[float] = []
    shared: dict[tuple[int, str], int] = {}
    slots: list[dict[Name, int]] = []
    for unit in roster:
        slots.append({})
        for name in bots[unit.bot].program.names:
            if name.kind in (Kind.VAR, Kind.TEAM_VAR):
                slot = len(memory)
                if name.kind is Kind.TEAM_VAR:
                    slot = shared.setdefault((unit.side, name.text.upper()), slot)
                if slot == len(memory):
                    memory.append(name.value)
                slots[-1][name] = slot
    return memory, slots


def _relocated(code: NDArray[np.void], moved_to: NDArray[np.intp], start: int) -> NDArray[np.void]:
    code = code.copy()
    for field in REGISTER_FIELDS:
        code[field] = moved_to[code[field]]
    for field in ADDRESS_FIELDS:
        code[field] = _addresses(code[field], start)
    return code


def _addresses(steps: NDArray[np.integer], start: int) -> NDArray[np.integer]:
    return np.where(steps == END, END, (steps + start) * STEP_BYTES)
