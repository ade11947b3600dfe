"""Kernel operations on raw memory, which numba lacks or does slowly. They heed NUMBA_BOUNDSCHECK."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from simcore.game import Record


def _zero(typing: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], context.get_constant(numba.intp, record.size), 0)
        return context.get_dummy_value()

    return numba.void(record), emit


def _widen(typing: Any, integers: Any, floats: Any, first: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def pair_at(array: Any, value: Any, *offsets: Any) -> Any:
            place = context.make_array(array)(context, builder, value).data
            for offset in offsets:
                place = builder.gep(place, [offset])
            return builder.bitcast(place, ir.VectorType(place.type.pointee, 2).as_pointer())

        assert integers.nitems % 2 == 0
        for index in map(cgutils.intp_t, range(0, integers.nitems, 2)):
            source, target = pair_at(integers, arguments[0], index), pair_at(floats, *arguments[1:], index)
            builder.store(builder.sitofp(builder.load(source, align=1), target.type.pointee), target, align=1)
        return context.get_dummy_value()

    return numba.void(integers, floats, numba.intp), emit


def _count_down(typing: Any, timers: Any, seconds: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        four, first = (
            ir.VectorType(ir.FloatType(), 4),
            context.make_array(timers)(context, builder, arguments[0]).data,
        )
        step = zeros = four(None)
        for lane in range(4):
            step = builder.insert_element(step, arguments[1], cgutils.int32_t(lane))
        assert timers.dtype == numba.float32 and timers.nitems % 4 == 0
        for index in map(cgutils.intp_t, range(0, timers.nitems, 4)):
            place = builder.bitcast(builder.gep(first, [index]), four.as_pointer())
            left = builder.fsub(builder.load(place, align=1), step)
            builder.store(builder.select(builder.fcmp_ordered(">", left, zeros), left, zeros), place, align=1)
        return context.get_dummy_value()

    return numba.void(timers, numba.float32), emit


def _bytes_at(context: Any, builder: Any, array: Any, value: Any, offset: Any, count: Any) -> Any:
    parts = context.make_array(array)(context, builder, value)
    if context.enable_boundscheck:
        past_end = builder.add(builder.mul(parts.nitems, parts.itemsize), cgutils.intp_t(1))
        for edge in (offset, builder.add(offset, count)):
            cgutils.do_boundscheck(context, builder, edge, past_end)
    return builder.gep(builder.bitcast(parts.data, cgutils.voidptr_t), [offset])


def _copy_bytes(typing: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        into, to, out_of, start, count = arguments
        places = (
            _bytes_at(context, builder, target, into, to, count),
            _bytes_at(context, builder, source, out_of, start, count),
        )
        cgutils.raw_memcpy(builder, *places, count, 1)
        return context.get_dummy_value()

    return numba.void(target, numba.intp, source, numba.intp, numba.intp), emit


def _copy_record_start(typing: Any, target: Any, source: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = (builder.bitcast(record, cgutils.voidptr_t) for record in arguments[:2])
        cgutils.raw_memmove(builder, *places, arguments[2], 1)
        return context.get_dummy_value()

    return numba.void(target, source, numba.intp), emit


def _fill_bytes(typing: Any, target: Any, start: Any, count: Any, byte: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, _bytes_at(context, builder, target, *arguments[:3]), *arguments[2:])
        return context.get_dummy_value()

    return numba.void(target, numba.intp, numba.intp, numba.uint8), emit


def _uint16_at(typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _bytes_at(context, builder, array, arguments[0], arguments[1], cgutils.intp_t(2))
        return builder.load(builder.bitcast(place, ir.IntType(16).as_pointer()))

    return numba.uint16(array, numba.intp), emit


def _record_at(typing: Any, records: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        size = cgutils.intp_t(records.dtype.size)
        place = _bytes_at(context, builder, records, arguments[0], arguments[1], size)
        return builder.bitcast(place, context.get_value_type(records.dtype))

    return records.dtype(records, numba.intp), emit


def scratch(record: np.dtype[np.void]) -> Callable[[], Record]:
    """A kernel that gives its caller such a record on the stack, not cleared, until it returns."""
    kind = numba.from_dtype(record)

    def define(typing: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            with (
                builder.goto_entry_block()
            ):  # numba's own helper would clear it, and take minutes to compile.
                words = builder.alloca(ir.ArrayType(ir.IntType(64), -(-kind.size // 8)))
            return builder.bitcast(words, context.get_value_type(kind))

        return kind(), emit

    return cast(Callable[[], Record], intrinsic(define))


zero: Callable[[Record], None] = intrinsic(_zero)
"""Clear every byte of a record."""

copy_bytes: Callable[[Any, int, Any, int, int], None] = intrinsic(_copy_bytes)
"""To an array at a byte offset, from an array at a byte offset, that many."""

copy_record_start: Callable[[Record, Record, int], None] = intrinsic(_copy_record_start)
"""To a record from a record, its first that many bytes."""

fill_bytes: Callable[[Any, int, int, int], None] = intrinsic(_fill_bytes)
"""In an array from a byte offset, set that many to one value."""

uint16_at: Callable[[Any, int], int] = intrinsic(_uint16_at)
"""The number at a byte offset in any array."""

record_at: Callable[[Any, int], Record] = intrinsic(_record_at)
"""The record at a byte offset in an array of them."""

count_down: Callable[[Any, float], None] = intrinsic(_count_down)
"""Take that from each of a record's array of float32 timers, four at a time. They stop at 0."""

widen: Callable[[Any, Any, int], None] = intrinsic(_widen)
"""Copy a record's array of integers into an array of floats, from that index on, two at a time.

Wider vectors would slow the clock of some processors.
"""
