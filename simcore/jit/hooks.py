"""The kernels that a game supplies.

Generic kernels call these stubs, and numba puts the game's function of the same name in their place,
chosen by the type of the world. Unlike a closure or a function argument, that can be cached on disk.
"""

import importlib
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from simcore.game import Game, Record
from simcore.jit.tools import HELPER_OPTIONS, Function

_kernels_of: dict[Any, ModuleType] = {}


def bind(game: Game) -> None:
    """Let generic kernels be compiled for this game's world."""
    _kernels_of[numba.from_dtype(game.world)] = importlib.import_module(game.kernels)


def _hook(stub: Function) -> Function:
    def choose(world: Any, *others: Any) -> Any:
        return getattr(_kernels_of[world], stub.__name__).py_func

    overload(stub, jit_options={**HELPER_OPTIONS, "no_cpython_wrapper": True}, strict=False)(choose)
    return stub


@_hook
def reset(world: Record, rules: Record, seed: int) -> None:
    """Lay out the start. The world arrives zeroed, with no ending and no winner."""


@_hook
def begin_frame(world: Record, rules: Record) -> None:
    """Do what comes before the decisions, and give the units about to decide their idle order."""


@_hook
def next_unit(world: Record, rules: Record, previous: int) -> Any:
    """The unit that decides after `previous` in this frame. Both are NOBODY where there is none."""


@_hook
def fill_sensors(world: Record, rules: Record, unit: int, values: NDArray[np.float64]) -> None:
    """Write each eager sensor at its code."""


@_hook
def sense(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> Any:
    """The finite value of any other sensor. Only one with a `peek_code` may change the world."""


@_hook
def take_order(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> None:
    """Note a command, to be carried out by `advance`."""


@_hook
def advance(world: Record, rules: Record) -> None:
    """Play the frame out. Set `ending` and `winner` when the match is over, at `max_turns` at the latest."""


@_hook
def settle(world: Record, rules: Record, view: Record) -> Any:
    """After a user's edit, bring the rest of the world and the view into line with it.

    Returns NOBODY, or a place in `Game.objections`. A world that came of play must stay as it is.
    """


@_hook
def observe(world: Record, rules: Record, view: Record) -> None:
    """Bring the view up to date. It holds the previous frame's, or zeros at the start."""
