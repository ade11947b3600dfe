"""One line as it was written, before any word is looked up."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from simcore.lang.diagnostics import Fix, Span
from simcore.lang.tokens import Token


@dataclass(frozen=True, slots=True)
class Number:
    span: Span
    value: float
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Term:
    span: Span
    word: Token
    arguments: "tuple[Expression, ...] | None"
    """None where it has no brackets."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words side by side."""

    span: Span
    terms: tuple[Term, ...]
    depth: int


@dataclass(frozen=True, slots=True)
class Group:
    span: Span
    inner: "Expression"
    depth: int


@dataclass(frozen=True, slots=True)
class Prefixed:
    span: Span
    operator: Token
    operand: "Expression"
    depth: int


@dataclass(frozen=True, slots=True)
class Chain:
    """Operands joined by operators of one precedence. Being flat, a long sum is not a deep tree."""

    span: Span
    operands: "tuple[Expression, ...]"
    operators: tuple[Token, ...]
    depth: int
    meanings: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)
    """By game, if it uses no name and is faultless. Parsed lines are kept, so this outlasts a keystroke."""


Expression: TypeAlias = Number | Phrase | Group | Prefixed | Chain


@dataclass(frozen=True, slots=True)
class Order:
    word: Token
    arguments: tuple[Expression, ...]
    after_comma: tuple[bool, ...]


@dataclass(frozen=True, slots=True)
class Assign:
    name: Token
    value: Expression


@dataclass(frozen=True, slots=True)
class Plot:
    name: Token
    value: Expression


@dataclass(frozen=True, slots=True)
class Goto:
    name: Token


@dataclass(frozen=True, slots=True)
class Mark:
    x: Expression
    y: Expression


Action: TypeAlias = Order | Assign | Plot | Goto | Mark


@dataclass(frozen=True, slots=True)
class Header:
    key: Token
    value: Token


@dataclass(frozen=True, slots=True)
class Param:
    name: Token
    value: Number
    bounds: tuple[Number, Number] | None


@dataclass(frozen=True, slots=True)
class Var:
    name: Token
    value: Number
    shared: bool


@dataclass(frozen=True, slots=True)
class Let:
    name: Token
    value: Expression


@dataclass(frozen=True, slots=True)
class State:
    name: Token


@dataclass(frozen=True, slots=True)
class Rule:
    keyword: str
    """IF, WHEN or DO; empty for a plan line."""
    condition: Expression | None
    actions: tuple[Action, ...]


Statement: TypeAlias = Header | Param | Var | Let | State | Rule


@dataclass(frozen=True, slots=True)
class Broken:
    """A line that does not parse."""

    span: Span
    message: str
    intended: Param | Var | Let | State | None
    """What it was going to declare, so that the lines which use that name are not blamed too."""
    fixes: tuple[Fix, ...] = ()
