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
    help: str


FUNCTIONS = {
    "ABS": Function(Op.ABS, "ABS(x)", 1, 1, "x without its sign."),
    "MIN": Function(Op.MIN, "MIN(a, b, …)", 2, ANY_NUMBER, "The least of two or more values."),
    "MAX": Function(Op.MAX, "MAX(a, b, …)", 2, ANY_NUMBER, "The greatest of two or more values."),
    "CLAMP": Function(Op.CLAMP, "CLAMP(x, low, high)", 3, 3, "x, kept from low to high."),
    "FLOOR": Function(Op.FLOOR, "FLOOR(x)", 1, 1, "x rounded down."),
    "SIGN": Function(Op.SIGN, "SIGN(x)", 1, 1, "−1, 0 or 1, as x is negative, zero or positive."),
    "SQRT": Function(Op.SQRT, "SQRT(x)", 1, 1, "The square root; 0 for a negative x."),
    "HYPOT": Function(Op.HYPOT, "HYPOT(x, y)", 2, 2, "The length of the vector (x, y)."),
    "SIN": Function(Op.SIN, "SIN(degrees)", 1, 1, "The sine, from −1 to 1."),
    "COS": Function(Op.COS, "COS(degrees)", 1, 1, "The cosine, from −1 to 1."),
    "ATAN2": Function(Op.ATAN2, "ATAN2(y, x)", 2, 2, "The direction of the vector (x, y), in degrees."),
    "WRAP": Function(Op.WRAP, "WRAP(degrees)", 1, 1, "The same angle, from −180 up to 180."),
    "RANDOM": Function(
        Op.RANDOM, "RANDOM()", 0, 0, "A new number each time, from 0 up to 1. The seed fixes them."
    ),
}

UNIT_INDEX = "SELF INDEX"
"""The one sensor that every game has."""
