"""The kernel decorator, and the few operations that numba lacks or does slowly."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from simcore.jit.parts import PartCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so reference counting (_nrt) is off; with it, every array argument costs two
# atomic operations. numpy's error model drops the test before each division.
OPTIONS = {"error_model": "numpy", "_nrt": False}

# Inlining is needed for more than speed. Processes that cache different games can give a generic helper
# the same symbol name, and a process that loads both would run the first game's rules for each.
HELPER_OPTIONS = {**OPTIONS, "forceinline": True, "no_cfunc_wrapper": True, "pipeline_class": PartCompiler}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **HELPER_OPTIONS)(function))


def routine(function: Function) -> Function:
    """The same for a game's long function with several callers: it is compiled once, not into each."""
    options = {**HELPER_OPTIONS, "forceinline": False}
    return cast(Function, numba.njit(no_cpython_wrapper=True, **options)(function))


def _quotient(typing: Any, dividend: Any, divisor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sdiv(*arguments)

    return numba.int64(numba.int64, numba.int64), emit


def _likely(typing: Any, condition: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flag = cgutils.bool_t
        expect = builder.module.declare_intrinsic("llvm.expect", [flag], ir.FunctionType(flag, [flag, flag]))
        return builder.call(expect, [arguments[0], cgutils.true_bit])

    return numba.boolean(numba.boolean), emit


def _lowest_bit(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return numba.int64(numba.int64), emit


def _bit_count(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), emit


lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The place of the lowest bit that is set."""

bit_count: Callable[[int], int] = intrinsic(_bit_count)

signed: Callable[[Any], int] = numba.int64
"""In a kernel, `int` keeps a narrow type as it is, and a function is compiled again for each type."""

real: Callable[[Any], float] = numba.float64
"""Likewise, `float` keeps a float32."""

quotient: Callable[[int, int], int] = intrinsic(_quotient)
"""Integer division truncated toward zero, as in C. Python's `//` rounds down, and is slower."""

likely: Callable[[Any], bool] = intrinsic(_likely)
"""The condition itself, with a hint to make that branch the quick one."""

unsigned: Callable[[Any], int] = numba.uint64
"""An index of this type is not tested for counting from the end."""


def least_square(length: float) -> float:
    """The least float whose square root reaches `length`, so a test on squares agrees to the last bit."""
    square = length * length
    while math.sqrt(square) >= length:
        square = math.nextafter(square, 0)
    while math.sqrt(square) < length:
        square = math.nextafter(square, math.inf)
    return square


@kernel
def clamp(value: Any, low: Any, high: Any) -> Any:
    return min(max(value, low), high)
