"""A checked program to bytecode."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcore.lang import program
from simcore.lang.bytecode import END, INSTRUCTION, Op
from simcore.lang.intervals import as_range_test
from simcore.lang.program import Name, Program, Rule, Section, Value
from simcore.vocabulary import MAX_ARGUMENTS, PLAN_CODE

_NOTE_OPS = (Op.NOTE_LINE, Op.NOTE_VALUE, Op.MARK)
_AS_BELOW = {Op.LESS: (1, True), Op.GREATER: (-1, True), Op.AT_LEAST: (1, False), Op.AT_MOST: (-1, False)}
"""The order of the operands, and the sense. No value is NaN, so `a >= b` is exactly `NOT a < b`."""


@dataclass(frozen=True, eq=False)
class Bytecode:
    """One program's code, with its own numbering of registers. The sensors come first."""

    code: NDArray[np.void]
    entry: int
    listening: int
    """The entry for a decision that is made elsewhere. It reads no line, but still notes the sensors."""
    lines: tuple[int, ...]
    """The source line of each instruction; 0 where it has none."""
    registers: NDArray[np.float64]
    """Their starting values. A PARAM is one of these, so changing it changes no code."""
    register_of: dict[Name, int]
    index_register: int

    @property
    def most_notes(self) -> int:
        """That one decision can write to the journal."""
        return int(np.isin(self.code["op"], _NOTE_OPS).sum())

    def disassemble(self) -> str:
        rows = []
        for address, (line, row) in enumerate(zip(self.lines, self.code.tolist(), strict=True)):
            op, number, out, a, b, c, following, otherwise, low, high = row
            operands = (
                f"{low:g} <= r{a} <= {high:g}" if op == Op.IN_RANGE else f"#{number} r{out} r{a} r{b} r{c}"
            )
            jumps = f"{following} else {otherwise}" if op <= Op.BELOW else following
            rows.append(f"{address:4} line {line:<4} {Op(op).name:12} {operands} -> {jumps}")
        return "\n".join(rows[END + 1 :])


def compile_program(source: Program, *, traced: bool) -> Bytecode:
    """Only traced code notes what it does; the other kind leaves out PLOT and MARK altogether."""
    return _Compiler(source, traced).run()


@dataclass(slots=True)
class _Label:
    address: int = END


@dataclass(slots=True)
class _Instruction:
    op: Op
    line: int
    number: int
    out: int
    operands: Sequence[int]
    next: _Label
    otherwise: _Label
    low: float = 0.0
    high: float = 0.0


class _Compiler:
    def __init__(self, source: Program, traced: bool) -> None:
        self._source = source
        self._traced = traced
        self._end, self._decided = _Label(), _Label()
        self._code = [_Instruction(Op.ENTRY, 0, 0, 0, (), self._end, self._end)]
        self._values = [0.0] * source.game.vocabulary.sensor_slots
        self._registers: dict[Hashable, int] = {}
        self._line = 0
        self._depth = 0
        self._only_shown = False
        self._shown_draws = 0

    def run(self) -> Bytecode:
        source = self._source
        names = {name: self._register(name, name.value) for name in source.names}
        index_register = self._register(program.UnitIndex(), 0.0)
        entry = len(self._code)
        self._note_sensors()
        self._steps(source.common)
        common_plan = _Label()
        if source.states:
            for state, start in zip(source.states, self._table(Op.IN_STATE, len(source.states)), strict=True):
                self._place(start)
                self._steps(state)
                self._plan(Op.STATE_PLAN, state, otherwise=common_plan)
        self._place(common_plan)
        self._plan(Op.COMMON_PLAN, source.common, otherwise=self._decided)
        listening = self._ending()
        lines = tuple(instruction.line for instruction in self._code)
        code = self._assemble()
        entries = self._final(entry), self._final(listening)
        return Bytecode(code, *entries, lines, np.array(self._values), names, index_register)

    def _ending(self) -> int:
        """What follows every decision. Returns the way in for one that is made elsewhere."""
        listening, self._line = len(self._code), 0
        self._note_sensors()
        self._place(self._decided)
        for rule in self._source.epilogue:
            self._rule(rule)
        self._jump(self._end)
        return listening

    def _note_sensors(self) -> None:
        if not self._traced:
            return
        for sensor in self._source.game.vocabulary.recorded_sensors:
            if not sensor.eager:
                usual = [self._constant(each.default or 0) for each in (*sensor.leading, *sensor.parameters)]
                self._emit(Op.SENSE, usual, number=sensor.code, out=sensor.code)
        self._emit(Op.NOTE_SENSORS)

    def _steps(self, section: Section) -> None:
        for step in section.steps:
            if isinstance(step, Rule):
                self._rule(step)
            else:
                self._line = step.name.line
                self._action(step)

    def _plan(self, op: Op, section: Section, otherwise: _Label) -> None:
        if not section.plan:
            self._jump(otherwise)
            return
        for rule, start in zip(section.plan, self._table(op, len(section.plan)), strict=True):
            self._place(start)
            self._rule(rule)

    def _rule(self, rule: Rule) -> None:
        self._line = rule.line
        act, skip = _Label(), _Label()
        if rule.condition is not None:
            self._branch(rule.condition, act, skip)
        self._place(act)
        if self._traced:
            self._emit(Op.NOTE_LINE, number=rule.line)
        for action in rule.actions:
            self._action(action)
        thinking = self._source.game.vocabulary.thinking_code
        if thinking is not None and any(
            isinstance(each, program.Goto | program.Assign) for each in rule.actions
        ):
            self._emit(Op.ORDER, number=thinking)
        if rule.decides:
            self._jump(self._decided)
        self._place(skip)

    def _action(self, action: program.Action) -> None:
        self._only_shown = isinstance(action, program.Plot | program.Mark)
        match action:
            case program.Order(command, arguments):
                self._emit(
                    Op.PLAN if command.code == PLAN_CODE else Op.ORDER,
                    self._operands(arguments),
                    number=command.code,
                )
            case program.Assign(name, value):
                self._assign(self._registers[name], value)
            case program.Goto(state):
                self._emit(Op.GOTO, number=state)
            case program.Plot(channel, value) if self._traced:
                self._emit(Op.PLOT, self._operands([value]), number=channel)
            case program.Mark(x, y) if self._traced:
                self._emit(Op.MARK, self._operands([x, y]))
        self._only_shown = False

    def _assign(self, register: int, value: Value) -> None:
        start = len(self._code)
        result = self._value(value)
        if len(self._code) > start and not isinstance(value, program.Not | program.Junction | program.Noted):
            self._code[-1].out = register  # Every path ends in this instruction, so no copy is needed.
        else:
            self._emit(Op.COPY, [result], out=register)

    def _branch(self, condition: Value, yes: _Label, no: _Label) -> None:
        if isinstance(condition, program.Not):
            self._branch(condition.operand, no, yes)
        elif isinstance(condition, program.Junction):
            for operand in condition.operands[:-1]:
                undecided = _Label()
                self._branch(operand, *((undecided, no) if condition.needs_all else (yes, undecided)))
                self._place(undecided)
            self._branch(condition.operands[-1], yes, no)
        else:
            test, holds = self._test(condition)
            test.next, test.otherwise = (yes, no) if holds else (no, yes)

    def _test(self, condition: Value) -> tuple[_Instruction, bool]:
        """A branching instruction, and whether the condition holds when its test does."""
        subject, low, high, inside = as_range_test(condition)
        match subject:
            case program.Fold(left, ((op, right),)) if subject is condition and op in _AS_BELOW:
                step, holds = _AS_BELOW[op]
                return self._emit(Op.BELOW, self._operands([left, right])[::step]), holds
        test = self._emit(Op.IN_RANGE, [self._value(subject)])
        test.low, test.high = low, high
        return test, inside

    def _value(self, value: Value) -> int:
        """Emit what works `value` out, and return the register that then holds it."""
        if isinstance(value, Name | program.UnitIndex):
            return self._registers[value]
        if isinstance(value, program.Constant):
            return self._constant(value.value)
        if isinstance(value, program.Reading) and value.sensor.eager:
            return value.sensor.code
        if isinstance(value, program.Noted):
            register = self._value(value.operand)
            self._emit(Op.NOTE_VALUE, [register], number=value.number)
            return register
        out = self._register(("working", self._depth), 0.0)
        match value:
            case program.Reading(sensor, arguments):
                code = sensor.peek_code if self._only_shown and sensor.peek_code else sensor.code
                self._emit(Op.SENSE, self._operands(arguments), number=code, out=out)
            case program.Call(op, arguments):
                shown = op == Op.RANDOM and self._only_shown
                self._shown_draws += shown
                salt = self._shown_draws if shown else 0
                self._emit(Op.SHOWN_RANDOM if shown else op, self._operands(arguments), number=salt, out=out)
            case program.Fold(first, steps):
                left = self._value(first)
                self._depth += 1
                for op, operand in steps:
                    self._emit(op, [left, self._value(operand)], out=out)
                    left = out
                self._depth -= 1
            case _:
                yes, no, done = _Label(), _Label(), _Label()
                self._branch(value, yes, no)
                for label, truth in ((yes, 1.0), (no, 0.0)):
                    self._place(label)
                    self._emit(Op.COPY, [self._constant(truth)], out=out).next = done
                self._place(done)
        return out

    def _operands(self, values: Sequence[Value]) -> list[int]:
        """Each is worked out one level deeper than the last, so none overwrites another."""
        registers = []
        for value in values:
            registers.append(self._value(value))
            self._depth += 1
        self._depth -= len(values)
        return registers

    def _constant(self, number: float) -> int:
        key = "absent" if math.isnan(number) else float(number).hex()  # hex tells -0 from 0
        return self._register(key, number)

    def _register(self, key: Hashable, start: float) -> int:
        if key not in self._registers:
            self._registers[key] = len(self._values)
            self._values.append(start)
        return self._registers[key]

    def _emit(self, op: Op, operands: Sequence[int] = (), *, number: int = 0, out: int = 0) -> _Instruction:
        following = _Label(len(self._code) + 1)
        self._code.append(_Instruction(op, self._line, number, out, operands, following, self._end))
        return self._code[-1]

    def _jump(self, target: _Label) -> None:
        self._emit(Op.ENTRY).next = target

    def _table(self, op: Op, size: int) -> list[_Label]:
        self._line = 0
        self._emit(op, number=size)
        targets = [_Label() for _ in range(size)]
        for target in targets:
            self._jump(target)
        return targets

    def _place(self, label: _Label) -> None:
        label.address = len(self._code)

    def _final(self, address: int) -> int:
        """Follow jumps now, so that the machine never runs one."""
        while address != END and self._code[address].op == Op.ENTRY:
            address = self._code[address].next.address
        return address

    def _assemble(self) -> NDArray[np.void]:
        rows = []
        zero = self._constant(0.0)  # A kernel gets every operand, so a spare one must not vary with tracing.
        for step in self._code:
            operands = (*step.operands, *[zero] * (MAX_ARGUMENTS - len(step.operands)))
            jumps = self._final(step.next.address), self._final(step.otherwise.address)
            rows.append((step.op, step.number, step.out, *operands, *jumps, step.low, step.high))
        return np.array(rows, dtype=INSTRUCTION)
