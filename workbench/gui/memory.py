"""Collecting garbage on the interface thread, and giving the freed memory back to the system."""

import ctypes
import gc
import sys

import pyarrow

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
"""Only glibc has it, and only glibc needs it."""


def collect() -> None:
    """The oldest generation that is due, as the collector would choose it."""
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due := [age for age, (count, limit) in enumerate(counts) if count > limit]:
        gc.collect(max(due))
        if max(due):
            give_back()


def give_back() -> None:
    """The allocators keep what each thread has freed, and every task has a new thread."""
    pyarrow.default_memory_pool().release_unused()
    if _TRIM:
        _TRIM(0)
