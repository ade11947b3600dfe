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

_kernels_of: dict[Any, list[ModuleType]] = {}
_OPTIONAL = ("legal_tactics", "tactic_choice")


def bind(game: Game) -> None:
    """Let generic kernels be compiled for this game's world."""
    names = [game.kernels, *([game.search.kernels] if game.search else [])]
    _kernels_of[numba.from_dtype(game.world)] = list(map(importlib.import_module, names))


def _hook(stub: Function) -> Function:
    def choose(world: Any, *others: Any) -> Any:
        own = (vars(module)[stub.__name__] for module in _kernels_of[world] if stub.__name__ in vars(module))
        return next((each.py_func for each in own), stub if stub.__name__ in _OPTIONAL else None)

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


# The rest are for search. A choice is a whole number below `search.records.MOST_CHOICES`.


@_hook
def legal_choices(world: Record, rules: Record, unit: int, choices: Record) -> Any:
    """Write those of a unit that is deciding, at least one, and return how many."""


@_hook
def policy_choice(world: Record, rules: Record, unit: int, policy: int, terms: Record) -> Any:
    """A legal one, by a `Policy`. Take any chance from `draw(terms)`; `terms.legal` is free for use."""


@_hook
def spell_choice(world: Record, rules: Record, unit: int, choice: int, part: int) -> Any:
    """Of the up to four commands that make it, one's code and three arguments; a code of -1 for none."""


@_hook
def take_choice(world: Record, rules: Record, unit: int, choice: int) -> None:
    """Take those commands. By chance the choice may no longer be legal, and must then do no harm."""


@_hook
def choice_bias(world: Record, choice: int) -> Any:
    """Its weight under the attack prior, as a whole number from 1."""


@_hook
def evaluate(world: Record, rules: Record, unit: int, solo: bool) -> Any:
    """How things stand for the unit alone, or for its side, from -1 to 1."""


@_hook
def in_play(world: Record, rules: Record, unit: int) -> Any:
    """Whether it may decide again."""


@_hook
def place_of(world: Record, unit: int) -> Any:
    """The two fields of `Game.floor`, as floats."""


@_hook
def legal_tactics(world: Record, rules: Record, unit: int, choices: Record) -> Any:
    """As `legal_choices`, for its team's tactics. Each is a choice that any of the team can take."""
    return 0


@_hook
def tactic_choice(world: Record, rules: Record, unit: int, tactic: int) -> Any:
    """The legal choice that is most like that tactic."""
    return -1
