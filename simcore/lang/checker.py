"""From parsed lines to a program: headers, declarations, states and rules."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from simcore import registry
from simcore.errors import RingsideError, closest
from simcore.game import Game
from simcore.lang import program, syntax
from simcore.lang.diagnostics import (
    LINE_REMOVAL,
    Mistake,
    Remedy,
    Report,
    Span,
    addition,
    miswritten,
    quote,
    rewrite,
)
from simcore.lang.limits import MAX_NAME_BYTES, MAX_PLOTS, MAX_STATES, MAX_VARIABLES
from simcore.lang.lookup import Lookup
from simcore.lang.operators import FUNCTIONS
from simcore.lang.parser import parse_line
from simcore.lang.program import Kind, Name, OwnScenario, Program, Section
from simcore.lang.tokens import HEADERS, Token
from simcore.lang.unknown_words import NOT_NUMBERS, declaring
from simcore.scenario import bundled_scenarios, load_scenario

_BLANKS = re.compile(r"[^\S ]|[\x00-\x1f\x7f-\x9f]")


class _Line(NamedTuple):
    number: int
    text: str
    statement: syntax.Statement


def check(texts: Sequence[str], game: Game, report: Report, folder: Path | None = None) -> Program:
    """The program in these lines, as far as it can be made out. `game` is for want of a header."""
    report.texts, lines = texts, _parse(texts, report)
    headers = _headers(lines, report)
    if "game" in headers:
        number, named = headers["game"]
        try:
            game = registry.game_named(quote(named.text))
        except RingsideError as error:
            meant = closest(quote(named.text), registry.games())
            report.error(number, named.span, str(error), *([rewrite(named.span, meant)] if meant else []))
            return Program(game, {})  # Without its vocabulary, every other line would be blamed as well.
    result = Program(game, {key: _BLANKS.sub(" ", value.text) for key, (_, value) in headers.items()})
    if "scenario" in headers:
        result.scenario = _own_scenario(game, *headers["scenario"], report, folder)
    _Checker(result, lines, report).run()
    if not report.has_errors and not any(isinstance(line.statement, syntax.Rule) for line in lines):
        example = game.vocabulary.commands[0].name
        report.error(1, Span(0, 1), f"the bot has no rules; give it a line such as {example}")
    return result


def _parse(texts: Sequence[str], report: Report) -> list[_Line]:
    lines: list[_Line] = []
    for number, text in enumerate(texts, start=1):
        statement = parse_line(text)
        if isinstance(statement, syntax.Broken):
            report.error(number, statement.span, statement.message, *statement.fixes)
            statement = statement.intended
        if statement is not None:
            lines.append(_Line(number, text, statement))
    return lines


def _headers(lines: Sequence[_Line], report: Report) -> dict[str, tuple[int, Token]]:
    """The last value of each header that is not empty, with its line."""
    found: dict[str, tuple[int, Token]] = {}
    for number, _, header in lines:
        if not isinstance(header, syntax.Header):
            continue
        key, value = header.key.text.lower(), header.value
        if key not in HEADERS:
            report.mistake(number, _unknown_header(header, report))
        elif value.text:
            if key in found:
                line, earlier = found[key]
                report.warning(line, earlier.span, f"line {number} replaces this {key}", LINE_REMOVAL)
            if key == "name" and len(value.text.encode()) > MAX_NAME_BYTES:
                report.warning(number, value.span, f"a name is cut to {MAX_NAME_BYTES} bytes")
                value = value._replace(text=value.text.encode()[:MAX_NAME_BYTES].decode(errors="ignore"))
            found[key] = number, value
    return found


def _own_scenario(
    game: Game, line: int, named: Token, report: Report, folder: Path | None
) -> OwnScenario | None:
    if not game.scenarios:
        report.warning(line, named.span, "this game has no scenarios, so this changes nothing", LINE_REMOVAL)
        return None
    if named.text.lower() in bundled_scenarios(game.name):
        return None
    try:
        words = tuple(game.scenarios.read(load_scenario(named.text, game.name, folder)).words)
    except RingsideError as error:
        report.warning(line, named.span, str(error).splitlines()[0].replace(" error:", "", 1))
        words = None
    return OwnScenario(quote(named.text), words)


def _unknown_header(header: syntax.Header, report: Report) -> Mistake:
    key, message = header.key, f"unknown header {quote(header.key.text)}"
    if guess := report.guess(key.span, message, key.text, HEADERS):
        return guess
    if header.value.text:
        return Mistake(key.span, f"{message}; the headers are {', '.join(HEADERS)}")
    fix = rewrite(key.span.to(header.value.span), f"STATE {key.text}")
    return Mistake(key.span, f"{message}; to start a state, write STATE {quote(key.text)}", fix)


class _Checker:
    def __init__(self, result: Program, lines: Sequence[_Line], report: Report) -> None:
        self._program = result
        self._lines = lines
        self._report = report
        self._everywhere: dict[str, Name] = {}
        self._visible = self._everywhere
        self._section = result.common
        self._states: dict[str, int] = {}
        self._plots: dict[str, int] = {}
        self._lets: dict[str, list[int]] = {}
        for number, _, statement in lines:
            if isinstance(statement, syntax.Let):
                self._lets.setdefault(statement.name.key, []).append(number)

    def run(self) -> None:
        # Constants, variables and states may be used above the line that declares them.
        for number, text, statement in self._lines:
            if isinstance(statement, syntax.Param):
                self._declare_param(number, text, statement)
            elif isinstance(statement, syntax.Var):
                kind = Kind.TEAM_VAR if statement.shared else Kind.VAR
                self._declare(number, statement.name, kind).value = statement.value.value
            elif isinstance(statement, syntax.State):
                self._declare_state(number, statement.name)
        self._check_counts()
        states, declared = iter(self._program.states), {*self._everywhere, *self._lets}
        remembers = declared.isdisjoint({*FUNCTIONS, *self._program.game.vocabulary.sensor_named})
        for number, text, statement in self._lines:
            lookup = Lookup(self._program, self._visible, self._lets, self._report, number, text, remembers)
            if isinstance(statement, syntax.State):
                self._section = next(states)
                self._visible = dict(self._everywhere)
            elif isinstance(statement, syntax.Let):
                value = lookup.value(statement.value)
                self._section.steps.append(
                    program.Assign(self._declare(number, statement.name, Kind.LET), value)
                )
            elif isinstance(statement, syntax.Rule):
                (self._section.steps if statement.keyword else self._section.plan).append(
                    self._rule(statement, lookup)
                )

    def _declare(self, line: int, word: Token, kind: Kind) -> Name:
        name = Name(quote(word.text), kind, line, word.span)
        if earlier := self._visible.get(word.key):
            self._report.error(line, word.span, f"{name.text} is already declared on line {earlier.line}")
            return name
        if word.key in NOT_NUMBERS:
            self._report.error(line, word.span, f"{name.text} cannot be a name")
        elif word.key in FUNCTIONS or word.key in self._program.game.vocabulary.sensor_named:
            hidden = "function" if word.key in FUNCTIONS else "sensor"
            self._report.hint(line, word.span, f"{name.text} hides the {hidden} {word.key} in this bot")
        name.text = word.text
        self._visible[word.key] = name
        self._program.names.append(name)
        return name

    def _declare_param(self, line: int, text: str, param: syntax.Param) -> None:
        name = self._declare(line, param.name, Kind.PARAM)
        name.value = param.value.value
        if param.bounds is None:
            return
        low, high = param.bounds
        name.bounds = low.value, high.value
        if low.value > high.value:
            message = f"a range runs from low to high: {high.value:g}..{low.value:g}"
            turned = f"{text[slice(*high.span)]}..{text[slice(*low.span)]}"
            self._report.mistake(line, miswritten(low.span.to(high.span), message, turned))
        elif not low.value <= name.value <= high.value:
            message = f"{name.value:g} is outside its range, {low.value:g}..{high.value:g}"
            passed = low if name.value < low.value else high
            wider = rewrite(passed.span, text[slice(*param.value.span)], "Widen the range")
            self._report.error(line, param.value.span, message, wider)

    def _declare_state(self, line: int, word: Token) -> None:
        states = self._program.states
        if word.key and word.key in self._states:
            earlier = states[self._states[word.key]].line
            self._report.error(line, word.span, f"state {quote(word.text)} already starts on line {earlier}")
        self._states.setdefault(word.key, len(states))
        states.append(Section(word.text, line, word.span))

    def _check_counts(self) -> None:
        variables = [name for name in self._program.names if name.kind is not Kind.PARAM]
        for extra in variables[MAX_VARIABLES:][:1]:
            self._report.error(extra.line, extra.span, f"a bot may have at most {MAX_VARIABLES} VARs")
        for state in self._program.states[MAX_STATES:][:1]:
            self._report.error(state.line, state.span, f"a bot may have at most {MAX_STATES} states")

    def _rule(self, rule: syntax.Rule, lookup: Lookup) -> program.Rule:
        text = lookup.text
        condition = lookup.value(rule.condition) if rule.condition else None
        actions: list[program.Action] = []
        kinds: dict[str, str] = {}
        for node in rule.actions:
            try:
                action = self._action(node, lookup)
                if (
                    isinstance(node, syntax.Order)
                    and isinstance(action, program.Order)
                    and action.command.kind
                ):
                    if earlier := kinds.get(action.command.kind):
                        both = f"{earlier} and {node.word.text} cannot share a line"
                        raise Mistake(node.word.span, f"{both}: a decision takes one {action.command.kind}")
                    kinds[action.command.kind] = node.word.text
                actions.append(action)
            except Mistake as mistake:
                self._report.mistake(lookup.line, mistake)
        span = Span(len(text) - len(text.lstrip()), len(text.partition("#")[0].rstrip()))
        where = rule.condition.span if rule.condition else span
        decides = rule.keyword in ("IF", "")
        return program.Rule(lookup.line, span, condition, where, tuple(actions), decides)

    def _action(self, node: syntax.Action, lookup: Lookup) -> program.Action:
        match node:
            case syntax.Order():
                return lookup.order(node)
            case syntax.Assign():
                value = lookup.value(node.value)
                return program.Assign(self._variable(node.name), value)
            case syntax.Goto():
                return program.Goto(self._state(node.name))
            case syntax.Plot():
                return program.Plot(self._channel(node.name, lookup.line), lookup.value(node.value))
            case syntax.Mark():
                return program.Mark(lookup.value(node.x), lookup.value(node.y))

    def _variable(self, word: Token) -> Name:
        name, text = self._visible.get(word.key), quote(word.text)
        if name is None and word.key in self._program.game.vocabulary.sensor_named:
            raise Mistake(word.span, f"{text} is a sensor, and only a VAR can be SET")
        if name is None:
            known = (
                name.text for name in self._everywhere.values() if name.kind in (Kind.VAR, Kind.TEAM_VAR)
            )
            message = f"unknown variable {text}"
            raise self._report.guess(word.span, message, text, known) or Mistake(
                word.span, f"{message}; declare it with VAR {text} = 0", declaring(word)
            )
        if name.kind not in (Kind.VAR, Kind.TEAM_VAR):
            raise Mistake(word.span, f"{text} is a {name.kind.value}, and only a VAR can be SET")
        return name

    def _state(self, word: Token) -> int:
        if word.key not in self._states:
            text = quote(word.text)
            known = (state.name for state in self._program.states)
            message, fix = f"unknown state {text}", addition(Remedy.ADD_AT_END, f"STATE {word.text}")
            raise self._report.guess(word.span, message, text, known) or Mistake(
                word.span, f"{message}; start it with STATE {text}", fix
            )
        return self._states[word.key]

    def _channel(self, word: Token, line: int) -> int:
        if word.key not in self._plots:
            if len(self._plots) == MAX_PLOTS:
                self._report.error(line, word.span, f"a bot may have at most {MAX_PLOTS} PLOT names")
            self._plots[word.key] = len(self._plots)
            self._program.plots.append(word.text)
        return self._plots[word.key]
