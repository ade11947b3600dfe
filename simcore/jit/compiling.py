"""Compiling a generic kernel for one game, through that game's disk cache."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

import numba
from numba.core.caching import FunctionCache

from simcore.game import Game
from simcore.jit import hooks
from simcore.jit.cache import Package, cache_folder
from simcore.jit.tools import OPTIONS


class _Kernel(NamedTuple):
    checked: Callable[..., Any]
    unchecked: Callable[..., Any]


_compiled: dict[tuple[Game | Package, Callable[..., Any]], _Kernel] = {}
_lock = threading.Lock()


def call(game: Game | Package, entry: Callable[..., Any], *arguments: Any) -> Any:
    """Run `entry` as a kernel, without the GIL. For one game, its arguments must keep their types."""
    return _kernel(game, entry, arguments).checked(*arguments)


def call_unchecked(game: Game | Package, entry: Callable[..., Any], *arguments: Any) -> Any:
    """The same, for arguments that the caller made itself. Checking a tuple of arrays takes microseconds."""
    return _kernel(game, entry, arguments).unchecked(*arguments)


def unchecked(game: Game | Package, entry: Callable[..., Any], *arguments: Any) -> Callable[..., Any]:
    """The kernel for arguments just like those. It trusts their types."""
    return _kernel(game, entry, arguments).unchecked


def _kernel(game: Game | Package, entry: Callable[..., Any], arguments: tuple[Any, ...]) -> _Kernel:
    key = (game, entry)
    if key not in _compiled:
        with _lock:
            if key not in _compiled:
                _compiled[key] = _load(game, entry, tuple(numba.typeof(value) for value in arguments))
    return _compiled[key]


def _load(game: Game | Package, entry: Callable[..., Any], signature: tuple[Any, ...]) -> _Kernel:
    if not isinstance(game, Package):
        hooks.bind(game)
    # A name of its own gives each game's copy a symbol of its own.
    function = FunctionType(entry.__code__, entry.__globals__)
    function.__qualname__ = f"{game.name}_{entry.__name__}"
    folder = cache_folder(game)
    if not _can_write(folder):
        return _compile(function, signature, None)
    try:
        return _compile(function, signature, folder)
    except Exception:  # Unpickling a damaged file can raise anything. A fault in the kernel comes back below.
        shutil.rmtree(folder, ignore_errors=True)
        return _compile(function, signature, None)


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: FunctionType, folder: Path) -> None:
        # numba reads CACHE_DIR only here, so other users of numba keep their own folders.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = theirs

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import all of its compiler, which takes ten times as long."""
        return self._load_overload(signature, context)


def _compile(function: FunctionType, signature: tuple[Any, ...], folder: Path | None) -> _Kernel:
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    if folder:
        dispatcher._cache = _Cache(function, folder)
    entry_point = dispatcher.compile(signature)
    dispatcher.disable_compile()
    return _Kernel(dispatcher, entry_point)


def _can_write(folder: Path) -> bool:
    """numba would fall back to `__pycache__`, where the kernels could go stale."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
