"""Where a game's compiled kernels are kept. This module does not import numba."""

import hashlib
import os
import sys
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import NamedTuple

from simcore import folders
from simcore.game import Game

_CORE = Path(__file__).parent.parent
_GENERIC_SOURCES = (
    "declarations.py",
    "game.py",
    "jit/*.py",
    "lang/bytecode.py",
    "lang/vm.py",
    "engine/*.py",
    "search/*.py",
    "vocabulary.py",
)
_BORROWED = "simcore.terrain.kernels"
"""It counts for the games that import it."""


class Package(NamedTuple):
    """Kernels that are compiled and kept as a game's are, but need no game."""

    name: str
    kernels: str


def cache_folder(game: Game | Package) -> Path:
    """A folder named after every source that goes into the kernels.

    numba checks only the file of the cached function, so after an edit to a callee it would run old rules.
    """
    return folders.cache() / f"{game.name}-{_fingerprint(game.kernels)}"


def is_cached(game: Game | Package, entry: str) -> bool:
    try:
        return any(cache_folder(game).glob(f"*/*{entry}-*.nbi"))
    except OSError:  # The cache may be in a folder that cannot even be searched.
        return False


@cache
def source_digest(kernels: str) -> str:
    """Of a game's rules and the engine. It is the same wherever and however they were checked out."""
    spec = util.find_spec(kernels)
    assert spec is not None and spec.origin is not None, f"no module {kernels}"
    generic = [path for pattern in _GENERIC_SOURCES for path in sorted(_CORE.glob(pattern))]
    own = sorted(Path(spec.origin).parent.glob("*.py"))
    if any(_BORROWED in path.read_text("utf-8") for path in own):
        own = sorted({*own, *_CORE.parent.glob(f"{_BORROWED.replace('.', '/')}/*.py")})
    return hashlib.sha256("".join(path.read_text("utf-8") for path in (*generic, *own)).encode()).hexdigest()


@cache
def _fingerprint(kernels: str) -> str:
    settings = (metadata.version("numba"), sys.version, os.environ.get("NUMBA_BOUNDSCHECK"), _CORE)
    return hashlib.sha256(repr((settings, source_digest(kernels))).encode()).hexdigest()[:16]
