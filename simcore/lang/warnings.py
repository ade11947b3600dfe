"""What is legal, but cannot be what the author meant."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from simcore.game import Game
from simcore.lang.diagnostics import LINE_REMOVAL, Fix, Remedy, Report, Span, addition, quote
from simcore.lang.intervals import as_range_test
from simcore.lang.limits import MAX_LINES, MAX_STATES
from simcore.lang.program import (
    Assign,
    Fold,
    Goto,
    Junction,
    Kind,
    Not,
    Order,
    Program,
    Reading,
    Rule,
    Section,
    Value,
)
from simcore.lang.regions import Coverage, Region, region
from simcore.lang.tokens import tokenize
from simcore.vocabulary import Sensor

_EVERYWHERE = Region([{}], exact=True)
_Remark = tuple[Span, str]


def warn(program: Program, texts: Sequence[str], report: Report) -> None:
    sections = (program.common, *program.states)
    rules = [rule for section in sections for rule in section.rules]
    if not rules:
        return
    for step in (step for section in sections for step in section.steps):
        if isinstance(step, Assign):
            for span, message in _fixed_comparisons(step.value):
                report.warning(step.name.line, span, message)
    regions = _checked_regions(program, rules, texts, report)
    _rules_that_never_fire(program, regions, texts, report)
    # A line with an error may hold the missing use, GOTO or command, perhaps misspelt.
    in_doubt = report.suggested | {
        token.key
        for line in report.error_lines
        for token in tokenize(texts[line - 1])
        if token.kind == "WORD"
    }
    _unused_names(program, rules, in_doubt, report)
    if len(program.states) <= MAX_STATES:
        _unreachable_states(program, in_doubt, report)
        _silent_states(program, report)
    _advice(program, rules, in_doubt, report)


def _checked_regions(
    program: Program, rules: Sequence[Rule], texts: Sequence[str], report: Report
) -> dict[int, Region]:
    names = tuple((name.text, name.value if name.kind is Kind.PARAM else None) for name in program.names)
    known, regions = _known_conditions(program.game, names), {}
    if len(known) > 2 * MAX_LINES:
        known.clear()
    for rule in rules:
        text, is_sound = texts[rule.line - 1], rule.line not in report.error_lines
        found = (is_sound and known.get(text)) or _checked_region(rule)
        if is_sound:
            known[text] = found
        regions[rule.line], remarks = found
        for span, message in remarks:
            report.warning(rule.line, span, message)
    return regions


@lru_cache(maxsize=4)
def _known_conditions(game: Game, names: object) -> dict[str, tuple[Region, list[_Remark]]]:
    """By their lines' text. While the names stay the same, a keystroke changes only one."""
    return {}


def _checked_region(rule: Rule) -> tuple[Region, list[_Remark]]:
    """Where the rule's condition holds, with a warning if that is everywhere or nowhere."""
    if rule.condition is None:
        return _EVERYWHERE, []
    remarks, where = list(_fixed_comparisons(rule.condition)), region(rule.condition)
    if where.never and not remarks:
        remarks.append((rule.condition_span, "never fires: this can never be true"))
    is_bounded = len(where.boxes) == 1 and where.boxes[0]  # Then it is false outside that box.
    if is_bounded or not region(rule.condition, holds=False).never:
        return where, remarks
    if not remarks and isinstance(rule.condition, Junction):
        remarks.append((rule.condition_span, "always true: this can never be false"))
    return _EVERYWHERE, remarks


def _fixed_comparisons(condition: Value) -> Iterator[_Remark]:
    """Those that a sensor's range settles."""
    for comparison in _comparisons(condition):
        subject, low, high, inside = as_range_test(comparison, with_params=True)
        if isinstance(subject, Reading) and (settled := _settled(subject.sensor, low, high)):
            within, reason = settled
            verdict = "always true" if within == inside else "never true"
            yield comparison.span, f"{verdict}: {subject.sensor.name} is {reason}"


def _settled(sensor: Sensor, low: float, high: float) -> tuple[bool, str] | None:
    """Whether the sensor is always or never from `low` to `high`, and why; None if it may be either."""
    at_most, at_least = f"at most {sensor.high:g}", f"at least {sensor.low:g}"
    if low > sensor.high:
        return False, at_most
    if high < sensor.low:
        return False, at_least
    if low <= sensor.low and sensor.high <= high:
        return True, at_most if high < math.inf else at_least
    if sensor.whole and math.isfinite(low) and math.ceil(low) > high:
        return False, "a whole number"
    return None


def _comparisons(condition: Value) -> Iterator[Fold]:
    if isinstance(condition, Fold):
        yield condition
    elif isinstance(condition, Not):
        yield from _comparisons(condition.operand)
    elif isinstance(condition, Junction):
        for operand in condition.operands:
            yield from _comparisons(operand)


def _rules_that_never_fire(
    program: Program, regions: dict[int, Region], texts: Sequence[str], report: Report
) -> None:
    unused_plan = (
        program.common.plan if program.states and all(state.plan for state in program.states) else []
    )
    for rule in unused_plan:
        report.warning(rule.line, rule.span, "never fires: every state has a plan of its own")
    conditions: dict[int, str] = {}
    coverage = Coverage(list(regions.values()))
    common_claims = 0
    for section in (program.common, *program.states):
        coverage.keep_first(common_claims)
        for rule in section.rules:
            if unused_plan and section is program.common and rule is unused_plan[0]:
                break
            where = regions[rule.line]
            if line := coverage.owner_of(where):
                when = "always true" if regions[line].always else "true whenever this is"
                message = f"never fires: line {line} ({conditions[line]}) is {when}"
                can_move = rule.condition and line >= section.line
                fixes = [Fix(f"Move it above line {line}", Remedy.MOVE_LINE, above=line)] if can_move else []
                report.warning(rule.line, rule.span, message, *fixes)
            elif rule.decides and rule.condition:
                coverage.claim(where, rule.line)
                conditions[rule.line] = quote(texts[rule.line - 1][slice(*rule.condition_span)])
        if section is program.common:
            common_claims = len(coverage)


def _unused_names(program: Program, rules: Sequence[Rule], in_doubt: set[str], report: Report) -> None:
    written = {action.name for rule in rules for action in rule.actions if isinstance(action, Assign)}
    for name in program.names:
        if not name.read and name.text.upper() not in in_doubt:
            verb = "read" if name.kind in (Kind.VAR, Kind.TEAM_VAR) else "used"
            fixes = [] if name in written else [LINE_REMOVAL]
            report.warning(name.line, name.span, f"unused name: {quote(name.text)} is never {verb}", *fixes)


def _rules_in_force(program: Program, state: Section) -> list[Rule]:
    common = program.common
    return [
        rule for rule in (*common.steps, *state.steps, *(state.plan or common.plan)) if isinstance(rule, Rule)
    ]


def _unreachable_states(program: Program, in_doubt: set[str], report: Report) -> None:
    waiting = [
        number
        for number, state in enumerate(program.states)
        if number == 0 or state.name.upper() in in_doubt or state.line in report.error_lines
    ]
    reached = set(waiting)
    while waiting:
        found = _destinations(_rules_in_force(program, program.states[waiting.pop()]))
        waiting += found - reached
        reached |= found
    named = _destinations(rule for section in (program.common, *program.states) for rule in section.rules)
    for number, state in enumerate(program.states):
        if number not in reached:
            none = "no GOTO that can run" if number in named else "no GOTO"
            report.warning(state.line, state.span, f"unreachable state: {none} leads to {quote(state.name)}")


def _destinations(rules: Iterable[Rule]) -> set[int]:
    return {action.state for rule in rules for action in rule.actions if isinstance(action, Goto)}


def _commands(rules: Iterable[Rule]) -> frozenset[str]:
    return frozenset(
        action.command.name for rule in rules for action in rule.actions if isinstance(action, Order)
    )


def _silent_states(program: Program, report: Report) -> None:
    starts = [state.line for state in program.states]
    flawed = {bisect(starts, line) for line in report.error_lines}  # 0 is the common section.
    for number, state in enumerate(program.states or [program.common], start=1):
        if not flawed & {0, number} and not _commands(_rules_in_force(program, state)):
            subject = f"state {quote(state.name)}" if program.states else "the bot"
            report.warning(state.line, state.span, f"{subject} has no way to give a command")


def _advice(program: Program, rules: Sequence[Rule], in_doubt: set[str], report: Report) -> None:
    vocabulary = program.game.vocabulary
    perhaps = {command.name for word, command in vocabulary.command_named.items() if word in in_doubt}
    sound = [rule for rule in rules if rule.line not in report.error_lines]
    planless = not program.common.plan and not (
        program.states and all(state.plan for state in program.states)
    )
    may_idle = planless or any(rule.decides and not _commands([rule]) for rule in sound)
    for message, rule in vocabulary.advise(_commands(rules) | perhaps, may_idle):
        report.warning(1, Span(0, 1), message, *([addition(Remedy.ADD_FIRST_RULE, rule)] if rule else []))
