"""What is legal, but cannot be what the author meant."""

from collections.abc import Iterable, Iterator, Sequence

from simcore.lang.diagnostics import Report, Span, quote
from simcore.lang.intervals import as_range_test
from simcore.lang.program import (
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

_EVERYWHERE = Region([{}], exact=True)


def warn(program: Program, texts: Sequence[str], report: Report) -> None:
    rules = [rule for section in (program.common, *program.states) for rule in section.rules]
    for rule in rules:
        _fixed_comparisons(rule, report)
    _rules_that_never_fire(program, rules, texts, report)
    # A line with an error may well hold the missing use, GOTO or command.
    if not report.has_errors:
        _unused_names(program, report)
        _unreachable_states(program, report)
        _silent_states(program, report)
        _advice(program, rules, report)


def _fixed_comparisons(rule: Rule, report: Report) -> None:
    for comparison in _comparisons(rule.condition):
        where = region(comparison)
        subject, low, high, _ = as_range_test(comparison, with_params=True)
        if not (where.always or where.never) or not isinstance(subject, Reading):
            continue
        sensor = subject.sensor
        if low > sensor.high or sensor.high <= high < float("inf"):
            reason = f"is at most {sensor.high:g}"
        elif high < sensor.low or sensor.low >= low > float("-inf"):
            reason = f"is at least {sensor.low:g}"
        else:
            reason = "is a whole number"
        verdict = "always true" if where.always else "never true"
        report.warning(rule.line, comparison.span, f"{verdict}: {sensor.name} {reason}")


def _comparisons(condition: Value | None) -> Iterator[Fold]:
    if isinstance(condition, Fold):
        yield condition
    elif isinstance(condition, Not):
        yield from _comparisons(condition.operand)
    elif isinstance(condition, Junction):
        for operand in condition.operands:
            yield from _comparisons(operand)


def _rules_that_never_fire(
    program: Program, rules: Sequence[Rule], texts: Sequence[str], report: Report
) -> None:
    regions = {rule.line: region(rule.condition) if rule.condition else _EVERYWHERE for rule in rules}
    on_line = {rule.line: rule for rule in rules}
    coverage = Coverage(list(regions.values()))
    common_claims = 0
    for section in (program.common, *program.states):
        coverage.keep_first(common_claims)
        for rule in section.rules:
            where = regions[rule.line]
            if where.never:
                if not any(region(part).never for part in _comparisons(rule.condition)):
                    report.warning(rule.line, rule.condition_span, "never fires: this can never be true")
            elif line := coverage.owner_of(where):
                earlier = quote(texts[line - 1][slice(*on_line[line].condition_span)])
                when = "always true" if regions[line].always else "true whenever this is"
                report.warning(rule.line, rule.span, f"never fires: line {line} ({earlier}) is {when}")
            elif rule.decides and rule.condition:
                coverage.claim(where, rule.line)
        if section is program.common:
            common_claims = len(coverage)
    if program.states and all(state.plan for state in program.states):
        for rule in program.common.plan:
            report.warning(rule.line, rule.span, "never fires: every state has a plan of its own")


def _unused_names(program: Program, report: Report) -> None:
    for name in program.names:
        if not name.read:
            verb = "read" if name.kind in (Kind.VAR, Kind.TEAM_VAR) else "used"
            report.warning(name.line, name.span, f"unused name: {quote(name.text)} is never {verb}")


def _rules_in_force(program: Program, state: Section) -> list[Rule]:
    common = program.common
    return [
        rule for rule in (*common.steps, *state.steps, *(state.plan or common.plan)) if isinstance(rule, Rule)
    ]


def _unreachable_states(program: Program, report: Report) -> None:
    reached = {0}
    waiting = [0] if program.states else []
    while waiting:
        rules = _rules_in_force(program, program.states[waiting.pop()])
        found = {action.state for rule in rules for action in rule.actions if isinstance(action, Goto)}
        waiting += found - reached
        reached |= found
    for number, state in enumerate(program.states):
        if number not in reached:
            report.warning(state.line, state.span, f"unreachable state: no GOTO leads to {quote(state.name)}")


def _commands(rules: Iterable[Rule]) -> frozenset[str]:
    return frozenset(
        action.command.name for rule in rules for action in rule.actions if isinstance(action, Order)
    )


def _silent_states(program: Program, report: Report) -> None:
    for state in program.states or [program.common]:
        if not _commands(_rules_in_force(program, state)):
            subject = f"state {quote(state.name)}" if program.states else "the bot"
            report.warning(state.line, state.span, f"{subject} has no way to give a command")


def _advice(program: Program, rules: Sequence[Rule], report: Report) -> None:
    planless = not program.common.plan and not (
        program.states and all(state.plan for state in program.states)
    )
    may_idle = planless or any(rule.decides and not _commands([rule]) for rule in rules)
    for message in program.game.vocabulary.advise(_commands(rules), may_idle):
        report.warning(1, Span(0, 1), message)
