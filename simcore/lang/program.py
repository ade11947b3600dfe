"""A program with every word looked up: what the warnings and the compiler work from."""

from dataclasses import dataclass, field
from enum import Enum
from typing import TypeAlias

from simcore.game import Game
from simcore.lang.bytecode import Op
from simcore.lang.diagnostics import Span
from simcore.vocabulary import PLAN_CODE, Command, Sensor


class Kind(Enum):
    PARAM = "PARAM"
    VAR = "VAR"
    TEAM_VAR = "TEAM VAR"
    LET = "LET"


@dataclass(eq=False)
class Name:
    """Something that the program declares."""

    text: str
    kind: Kind
    line: int
    span: Span
    value: float = 0.0
    bounds: tuple[float, float] | None = None
    read: bool = False


@dataclass(frozen=True, slots=True)
class Constant:
    value: float


@dataclass(frozen=True, slots=True)
class UnitIndex:
    pass


@dataclass(frozen=True, slots=True)
class Reading:
    sensor: Sensor
    arguments: "tuple[Value, ...]"

    @property
    def is_usual(self) -> bool:
        """Whether it is the sensor's one value in a decision: that with no arguments given."""
        pairs = zip((*self.sensor.leading, *self.sensor.parameters), self.arguments, strict=False)
        return self.sensor.steady and all(
            isinstance(given, Constant) and given.value == each.default for each, given in pairs
        )


@dataclass(frozen=True, slots=True)
class Call:
    op: Op
    arguments: "tuple[Value, ...]"


@dataclass(frozen=True, slots=True)
class Fold:
    """`first`, then each operation with its operand, from left to right."""

    first: "Value"
    steps: "tuple[tuple[Op, Value], ...]"
    span: Span


@dataclass(frozen=True, slots=True)
class Not:
    operand: "Value"


@dataclass(frozen=True, slots=True)
class Junction:
    needs_all: bool
    """AND, or else OR."""
    operands: "tuple[Value, ...]"


@dataclass(frozen=True, slots=True)
class Noted:
    """No text stands for this: the debugger wraps a value in it to have the machine write that value down."""

    operand: "Value"
    number: int


Value: TypeAlias = Constant | UnitIndex | Name | Reading | Call | Fold | Not | Junction | Noted


@dataclass(frozen=True, slots=True)
class Order:
    command: Command
    arguments: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Assign:
    name: Name
    value: Value


@dataclass(frozen=True, slots=True)
class Goto:
    state: int


@dataclass(frozen=True, slots=True)
class Plot:
    channel: int
    value: Value


@dataclass(frozen=True, slots=True)
class Mark:
    x: Value
    y: Value


Action: TypeAlias = Order | Assign | Goto | Plot | Mark


@dataclass(frozen=True, slots=True)
class Rule:
    """An IF, WHEN, DO or plan line."""

    line: int
    span: Span
    condition: Value | None
    condition_span: Span
    actions: tuple[Action, ...]
    decides: bool
    """Whether acting ends the decision."""


@dataclass
class Section:
    """A state, or the lines above the first one."""

    name: str = ""
    line: int = 1
    span: Span = Span(0, 1)  # noqa: RUF009 (a tuple)
    steps: list[Rule | Assign] = field(default_factory=list)
    """What a decision reads in order; an `Assign` here is a LET."""
    plan: list[Rule] = field(default_factory=list)

    @property
    def rules(self) -> list[Rule]:
        return [step for step in self.steps if isinstance(step, Rule)] + self.plan


@dataclass(frozen=True)
class OwnScenario:
    """One of the user's, which a header names. Files come and go, so it can only ever cause warnings."""

    name: str
    words: tuple[str, ...] | None
    """The named arguments that it adds; None if it cannot be read."""


@dataclass
class Program:
    game: Game
    headers: dict[str, str]
    scenario: OwnScenario | None = None
    common: Section = field(default_factory=Section)
    states: list[Section] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    plots: list[str] = field(default_factory=list)
    epilogue: list[Rule] = field(default_factory=list)
    """The debugger's own lines, which follow every decision."""

    @property
    def scenario_words(self) -> tuple[str, ...]:
        return (self.scenario and self.scenario.words) or ()

    @property
    def rule_lines(self) -> set[int]:
        """Those that can act."""
        return {rule.line for section in (self.common, *self.states) for rule in section.rules}

    @property
    def plans(self) -> bool:
        """Whether any rule gives PLAN."""
        actions = (
            action
            for section in (self.common, *self.states)
            for rule in section.rules
            for action in rule.actions
        )
        return any(isinstance(action, Order) and action.command.code == PLAN_CODE for action in actions)

    def declared(self, kind: Kind) -> list[Name]:
        return [name for name in self.names if name.kind is kind]
