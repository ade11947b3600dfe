"""`kernel` and `routine`, for functions that take every whole number as an int64.

numba compiles a function again for each narrower type, constant and enum that it is called with. Beside a
float32 the narrower type gives another result, so the plain decorators leave it alone.
"""

from typing import Any

import numba
from numba.core import types

from simcore.jit import tools
from simcore.jit.tools import Function


def kernel(function: Function) -> Function:
    return _widening(tools.kernel(function))


def routine(function: Function) -> Function:
    return _widening(tools.routine(function))


def _widening(function: Function) -> Function:
    dispatcher: Any = function
    plain = dispatcher.get_call_template
    dispatcher.get_call_template = lambda given, keywords: plain(tuple(map(_widened, given)), keywords)
    return function


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    is_whole = isinstance(kind, types.IntEnumMember) or (isinstance(kind, types.Integer) and kind.signed)
    return numba.int64 if is_whole else kind
