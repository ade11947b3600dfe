"""Compiling a generic kernel for one game, through that game's disk cache."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, cast

import numba

from simcore.game import Game
from simcore.jit import hooks
from simcore.jit.cache import Package, cache_folder
from simcore.jit.tools import OPTIONS

_compiled: dict[tuple[Game | Package, Callable[..., Any]], Any] = {}
_lock = threading.Lock()


def call(game: Game | Package, entry: Callable[..., Any], *arguments: Any) -> Any:
    """Run `entry` as a kernel, without the GIL. For one game, its arguments must keep their types."""
    return _dispatcher(game, entry, arguments)(*arguments)


def unchecked(game: Game | Package, entry: Callable[..., Any], *arguments: Any) -> Callable[..., Any]:
    """The kernel for arguments just like those. It saves a microsecond a call by trusting their types."""
    (compiled,) = _dispatcher(game, entry, arguments).overloads.values()
    return cast(Callable[..., Any], compiled.entry_point)


def _dispatcher(game: Game | Package, entry: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    key = (game, entry)
    if key not in _compiled:
        with _lock:
            if key not in _compiled:
                _compiled[key] = _load(game, entry, tuple(numba.typeof(value) for value in arguments))
    return _compiled[key]


def _load(game: Game | Package, entry: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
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


def _compile(function: FunctionType, signature: tuple[Any, ...], folder: Path | None) -> Any:
    # numba reads CACHE_DIR while it decorates, so other users of numba keep their own folders.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        dispatcher = numba.njit(nogil=True, cache=folder is not None, no_cfunc_wrapper=True, **OPTIONS)(
            function
        )
    finally:
        numba.config.CACHE_DIR = theirs
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


def _can_write(folder: Path) -> bool:
    """numba would fall back to `__pycache__`, where the kernels could go stale."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
