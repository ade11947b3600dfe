"""The language's operators and functions."""

import sys
from typing import NamedTuple

from simcore.lang.bytecode import Op


class Operator(NamedTuple):
    terminal: str
    """Its name in the grammar, which gives its precedence."""
    op: Op


OPERATORS = {
    "<": Operator("COMPARE", Op.LESS),
    "<=": Operator("COMPARE", Op.AT_MOST),
    ">": Operator("COMPARE", Op.GREATER),
    ">=": Operator("COMPARE", Op.AT_LEAST),
    "==": Operator("COMPARE", Op.EQUAL),
    "=": Operator("EQUALS", Op.EQUAL),
    "!=": Operator("COMPARE", Op.UNEQUAL),
    "+": Operator("SIGN", Op.ADD),
    "-": Operator("SIGN", Op.SUBTRACT),
    "*": Operator("TIMES", Op.MULTIPLY),
    "/": Operator("TIMES", Op.DIVIDE),
    "%": Operator("TIMES", Op.REMAINDER),
}

MIRRORED = {
    Op.LESS: Op.GREATER,
    Op.AT_MOST: Op.AT_LEAST,
    Op.GREATER: Op.LESS,
    Op.AT_LEAST: Op.AT_MOST,
    Op.EQUAL: Op.EQUAL,
    Op.UNEQUAL: Op.UNEQUAL,
}
"""Each comparison, and the one that says the same with its operands swapped."""

ANY_NUMBER = sys.maxsize


class Function(NamedTuple):
    op: Op
    usage: str
    least: int
    most: int


FUNCTIONS = {
    "ABS": Function(Op.ABS, "ABS(x)", 1, 1),
    "MIN": Function(Op.MIN, "MIN(a, b, …)", 2, ANY_NUMBER),
    "MAX": Function(Op.MAX, "MAX(a, b, …)", 2, ANY_NUMBER),
    "CLAMP": Function(Op.CLAMP, "CLAMP(x, low, high)", 3, 3),
    "FLOOR": Function(Op.FLOOR, "FLOOR(x)", 1, 1),
    "SIGN": Function(Op.SIGN, "SIGN(x)", 1, 1),
    "SQRT": Function(Op.SQRT, "SQRT(x)", 1, 1),
    "HYPOT": Function(Op.HYPOT, "HYPOT(x, y)", 2, 2),
    "SIN": Function(Op.SIN, "SIN(degrees)", 1, 1),
    "COS": Function(Op.COS, "COS(degrees)", 1, 1),
    "ATAN2": Function(Op.ATAN2, "ATAN2(y, x)", 2, 2),
    "WRAP": Function(Op.WRAP, "WRAP(degrees)", 1, 1),
    "RANDOM": Function(Op.RANDOM, "RANDOM()", 0, 0),
}

UNIT_INDEX = "SELF INDEX"
"""The one sensor that every game has."""
