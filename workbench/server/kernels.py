"""Having kernels ready before a request needs them."""

import threading
from collections.abc import Callable
from functools import partial

from simcore.game import Game
from simcore.terrain.kernels.records import is_compiled
from workbench import warm_up
from workbench.server.errors import Refusal


class Kernels:
    """Another process compiles them. A thread would slow every route, and could not be stopped."""

    def __init__(self, closing: threading.Event) -> None:
        self._closing = closing
        self._loaded: set[tuple[str, ...]] = set()
        self._locks: dict[tuple[str, ...], threading.Lock] = {}

    def load_game(self, game: Game, part: warm_up.Part) -> None:
        self._load(
            (game.name, part.name), partial(part.is_compiled, game), partial(warm_up.warm_up, game, part)
        )

    def load_terrain(self) -> None:
        self._load((warm_up.TERRAIN,), is_compiled, warm_up.warm_up_terrain)

    def _load(self, what: tuple[str, ...], is_cached: Callable[[], bool], load: Callable[[], None]) -> None:
        with self._locks.setdefault(what, threading.Lock()):
            if what not in self._loaded:
                if not is_cached():
                    warm_up.in_another_process(what, self._wait)
                self._wait(0)
                load()
                self._loaded.add(what)

    def _wait(self, seconds: float) -> None:
        if self._closing.wait(seconds):
            raise Refusal(503, "the server is closing")
