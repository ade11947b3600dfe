"""The value of any expression at each of a unit's decisions.

The match is played again with the expression as one more PLOT, and a PLOT never changes a match.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind
from simcore.errors import RingsideError
from simcore.lang import program, syntax
from simcore.lang.diagnostics import Report, Severity, Span
from simcore.lang.lookup import Lookup
from simcore.lang.parser import parse_line
from simcore.lang.program import Assign, Constant, Kind, Name, Program, Rule, Section, Value
from simcore.replay.course import Course, course_of
from simcore.replay.queries import unit_called
from simcore.replay.resuming import resume
from simcore.replay.table import Replay

LONGEST_WATCH = 1000
FRAMES_AT_A_TIME = 4096
_NOWHERE = Span(0, 0)


def watch(replay: Replay, expression: str, unit: str | int = 0) -> NDArray[np.float64]:
    """At each frame, as the decision ends. NaN with no decision, or a LET that it did not reach."""
    course = course_of(replay)
    return watched(replay, course, expression, [unit_called(replay.roster, unit)], lambda _: None)


def watched(
    replay: Replay, course: Course, expression: str, units: Sequence[int], progress: Callable[[float], None]
) -> NDArray[np.float64]:
    """The units share a bot, and take turns. In a branch, only one of its programs need understand it."""
    node, text = _parsed(expression)
    values, errors = np.full(len(replay), np.nan), []
    stretches = replay.header.stretches(len(replay))
    for frames in stretches:
        try:
            lineup = _watching(course.lineup_after(frames.start - 1), units[0], node, text)
        except RingsideError as error:
            errors.append(error)
            continue
        for first, part in _play(replay, course, lineup, units, frames):
            values[first : first + len(part)] = part
            progress(first / len(replay))
    if errors and len(errors) == len(stretches):
        raise errors[-1]
    return values


def _play(
    replay: Replay, course: Course, lineup: Lineup, units: Sequence[int], frames: range
) -> Iterator[tuple[int, NDArray[np.float64]]]:
    tape = blank_tape(lineup, min(FRAMES_AT_A_TIME, len(frames)))
    simulation = Simulation(lineup, course.seed, tape)
    resume(simulation, course, frames.start - 1, replay.frame(frames.start - 1), course.orders)
    channel = len(lineup.bots[lineup.roster[units[0]].bot].program.plots) - 1
    while simulation.frame < frames[-1] and simulation.outcome is None:
        rewind(tape)
        played = simulation.record(tape, 0, frames[-1] - simulation.frame)
        yield (
            simulation.frame + 1 - played,
            np.fmax.reduce(tape.journal.plots[:played, list(units), channel], axis=1),
        )


def _parsed(expression: str) -> tuple[syntax.Expression, str]:
    """And the line that it was read in."""
    if not isinstance(expression, str) or len(expression.strip().splitlines()) != 1:
        raise RingsideError("a watch is one expression, on one line")
    if len(expression) > LONGEST_WATCH:
        raise RingsideError(f"a watch may have at most {LONGEST_WATCH:,} characters")
    text = f"LET watch = {expression.strip()}"
    statement = parse_line(text)
    if isinstance(statement, syntax.Let):
        return statement.value, text
    assert isinstance(statement, syntax.Broken)
    if expression.split()[0].upper() in ("IF", "WHEN"):
        raise RingsideError("a watch is the condition alone; leave out IF or WHEN, and any action")
    raise RingsideError(statement.message.replace("write LET name = expression", "a watch is one expression"))


def _watching(lineup: Lineup, unit: int, node: syntax.Expression, text: str) -> Lineup:
    bots, place = list(lineup.bots), lineup.roster[unit].bot
    bots[place] = replace(bots[place], program=_with_watch(bots[place].program, node, text))
    return Lineup(tuple(bots), lineup.setup)


def _with_watch(source: Program, node: syntax.Expression, text: str) -> Program:
    """Several states may have a LET of one name, so the watch reads a copy that each of them fills."""
    copies = {name.text.upper(): replace(name, read=False) for name in source.declared(Kind.LET)}
    visible = {name.text.upper(): name for name in source.names} | copies
    report = Report()
    value = Lookup(source, visible, {}, report, 1, text).value(node)
    if errors := [found for found in report.in_order() if found.severity is Severity.ERROR]:
        raise RingsideError(errors[0].message)
    used = {key: (copy, replace(copy)) for key, copy in copies.items() if copy.read}
    reached = [flag for _, flag in used.values()]
    epilogue = [
        _rule(program.Junction(True, (Constant(1), *reached)), program.Plot(len(source.plots), value)),
        _rule(None, *(Assign(flag, Constant(0)) for flag in reached)),
    ]
    return replace(
        source,
        common=_copying(source.common, used),
        states=[_copying(state, used) for state in source.states],
        names=[*source.names, *(name for pair in used.values() for name in pair)],
        plots=[*source.plots, "watch"],
        epilogue=epilogue,
    )


def _copying(section: Section, used: Mapping[str, tuple[Name, Name]]) -> Section:
    steps: list[Rule | Assign] = []
    for step in section.steps:
        steps.append(step)
        if isinstance(step, Assign) and step.name.text.upper() in used:
            copy, reached = used[step.name.text.upper()]
            steps += [Assign(copy, step.name), Assign(reached, Constant(1))]
    return replace(section, steps=steps)


def _rule(condition: Value | None, *actions: program.Action) -> Rule:
    return Rule(1, _NOWHERE, condition, _NOWHERE, actions, decides=False)
